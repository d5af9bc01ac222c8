//! `octree.json`, and the queries of `collision-world.json`.

use anyhow::Result;
use lite_geom::three::{Octree, OctreeOptions};
use lite_geom::{Bvh, Capsule, Mesh, Push};
use serde_json::Value;

use super::read::{capsule, cases, close, fields, float, numbers, ray, rows, sphere};
use crate::conform::Tally;

/// A query that reports its candidates.
type Gather<'a> = &'a dyn Fn(&mut dyn FnMut(u32));

/// The exact collider must touch just when the true distance is below the radius, and must measure that distance.
pub(super) fn true_distance(
    tally: &mut Tally,
    label: &str,
    tree: &Bvh,
    shape: &Capsule,
    case: &Value,
    cap: f32,
) -> Result<()> {
    let expected = float(&case["true_distance"])?;
    for reach in [shape.radius(), shape.radius() + cap] {
        let contact = tree.capsule_contact(&Capsule::new(shape.start(), shape.end(), reach)?);
        let distance = contact.map_or(reach, |contact| (reach - contact.depth).max(0.0));
        close(tally, format_args!("{label}, true distance"), &[distance], &[expected.min(reach).into()], 2e-5);
    }
    tally.equal(
        format_args!("{label}, true overlap"),
        tree.capsule_contact(shape).is_some(),
        expected < shape.radius(),
    );
    Ok(())
}

pub(super) fn octrees(file: &Value, tally: &mut Tally) -> Result<()> {
    let corners = rows(&file["triangles"]);
    let mesh = Mesh::unindexed(&corners)?;
    for (label, case) in cases(file, "trees")? {
        let options = OctreeOptions::default().with_triangles_per_leaf(float(&case["triangles_per_leaf"])? as u32);
        let octree = Octree::from_mesh(&mesh, options.with_max_level(float(&case["max_level"])? as u32));
        let mut leaves = Vec::new();
        octree.for_each_leaf(|depth, triangles| leaves.push((depth, triangles.to_vec())));
        tally.equal(&label, leaves, serde_json::from_value(case["leaves"].clone())?);
        let root = [octree.bounds().min(), octree.bounds().max()].concat();
        close(tally, format_args!("{label}, root"), &root, &fields(&file["root_box"], &["min", "max"]), 1e-4);
    }
    queries(file, &mesh, tally)
}

pub(super) fn queries(file: &Value, mesh: &Mesh<'_>, tally: &mut Tally) -> Result<()> {
    let (octree, tree) = (Octree::from_mesh(mesh, OctreeOptions::default()), Bvh::new(mesh));
    let same_push = |tally: &mut Tally, label: &str, push: Option<Push>, case: &Value| {
        let ours = push.map_or_else(Vec::new, |push| [&push.normal[..], &[push.depth]].concat());
        close(tally, label, &ours, &fields(&case["out"], &["normal", "depth"]), 1e-3);
    };
    let same_candidates = |tally: &mut Tally, label: &str, case: &Value, gather: Gather<'_>| {
        if let Some(expected) = case.get("triangles") {
            let mut ours = Vec::new();
            gather(&mut |triangle| ours.push(f64::from(triangle)));
            tally.equal(format_args!("{label}, candidates"), ours, numbers(expected));
        }
    };
    for (label, case) in cases(file, "capsule")? {
        let capsule = capsule(&case["capsule"])?;
        same_push(tally, &label, octree.capsule_intersect(&capsule), case);
        same_candidates(tally, &label, case, &|visit| octree.capsule_triangles(&capsule, visit));
        true_distance(tally, &label, &tree, &capsule, case, 1.0)?;
    }
    for (label, case) in cases(file, "sphere")? {
        let sphere = sphere(&case["sphere"])?;
        same_push(tally, &label, octree.sphere_intersect(&sphere), case);
        same_candidates(tally, &label, case, &|visit| octree.sphere_triangles(&sphere, visit));
        true_distance(tally, &label, &tree, &sphere.into(), case, 1.0)?;
        let reach = sphere.radius() + 1.0;
        let distance = tree.closest_point(sphere.center(), reach)?.map_or(reach, |closest| closest.distance);
        close(tally, format_args!("{label}, closest point"), &[distance], &numbers(&case["true_distance"]), 2e-5);
    }
    for (label, case) in cases(file, "ray")? {
        let ray = ray(&case["ray"])?;
        let hit = octree.ray_intersect(&ray);
        let ours = hit.map_or_else(Vec::new, |hit| [&hit.position[..], &[hit.distance, hit.triangle as f32]].concat());
        close(tally, &label, &ours, &fields(&case["out"], &["position", "distance", "triangle"]), 1e-4);
        same_candidates(tally, &label, case, &|visit| octree.ray_triangles(&ray, visit));

        // The exact collider also sees back faces, which may come first.
        let expected = float(&case["out"]["distance"]).unwrap_or(f32::INFINITY);
        let agrees = tree.raycast(&ray).map_or(expected.is_infinite(), |hit| {
            hit.distance < expected + 1e-4 && (!hit.front_face || hit.distance > expected - 1e-4)
        });
        tally.check(agrees, format_args!("{label}: the exact collider gives {:?}", tree.raycast(&ray)));
    }
    Ok(())
}
