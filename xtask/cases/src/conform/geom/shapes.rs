//! `obb.json`, `capsule.json` and `triangle.json`.

use anyhow::Result;
use lite_geom::three::{TriangleContact, triangle_capsule_intersect, triangle_sphere_intersect};
use lite_geom::{Bvh, Capsule, Mesh, Obb, Plane};
use serde_json::Value;

use super::levels::true_distance;
use super::read::{
    aabb, capsule, cases, close, fields, float, matrix, numbers, obb, point, ray, same_truth, sphere, triangle,
};
use crate::conform::Tally;

fn same_obb(tally: &mut Tally, label: String, ours: &Obb, case: &Value) -> Result<()> {
    let mut axes = ours.rotation();
    if case["kind"] == "mirror" {
        for (axis, theirs) in axes.iter_mut().zip(matrix::<3>(&case["out"]["rotation"])?) {
            let sign = (0..3).map(|i| axis[i] * theirs[i]).sum::<f32>().signum();
            *axis = axis.map(|x| x * sign);
        }
    }
    let ours = [&ours.center(), &ours.half_size(), axes.as_flattened()].concat();
    close(tally, label, &ours, &fields(&case["out"], &["center", "half_size", "rotation"]), 1e-4);
    Ok(())
}

pub(super) fn obbs(file: &Value, tally: &mut Tally) -> Result<()> {
    for (label, case) in cases(file, "from_box3")? {
        same_obb(tally, label, &Obb::from_aabb(&aabb(&case["box"])?)?, case)?;
    }
    for (label, case) in cases(file, "size_axes")? {
        let obb = obb(&case["obb"])?;
        let ours: Vec<f32> =
            [obb.size()].into_iter().chain((0..3).filter_map(|axis| obb.axis(axis))).flatten().collect();
        close(tally, label, &ours, &fields(&case["out"], &["size", "axes"]), 1e-4);
    }
    for (label, case) in cases(file, "point")? {
        let (obb, point) = (obb(&case["obb"])?, point(&case["point"])?);
        close(tally, &label, &obb.clamp_point(point), &numbers(&case["out"]["clamp"]), 1e-4);
        same_truth(tally, label, obb.contains_point(point), &case["out"]["contains"]);
    }
    for (label, case) in cases(file, "intersects_box3")?.chain(cases(file, "intersects_empty_box3")?) {
        same_truth(tally, label, obb(&case["obb"])?.intersects_aabb(&aabb(&case["box"])?), &case["out"]);
    }
    for (label, case) in cases(file, "intersects_sphere")? {
        same_truth(tally, label, obb(&case["obb"])?.intersects_sphere(&sphere(&case["sphere"])?), &case["out"]);
    }
    for (label, case) in cases(file, "intersects_obb")? {
        let (a, b) = (obb(&case["a"])?, obb(&case["b"])?);
        let meets =
            float(&case["epsilon"]).map_or(a.intersects_obb(&b), |epsilon| a.intersects_obb_with_epsilon(&b, epsilon));
        same_truth(tally, label, meets, &case["out"]);
    }
    for (label, case) in cases(file, "intersects_plane")? {
        let plane = Plane::new(point(&case["plane"]["normal"])?, float(&case["plane"]["constant"])?)?;
        same_truth(tally, label, obb(&case["obb"])?.intersects_plane(&plane), &case["out"]);
    }
    for (label, case) in cases(file, "intersect_ray")? {
        let (obb, ray) = (obb(&case["obb"])?, ray(&case["ray"])?);
        close(tally, &label, obb.intersect_ray(&ray).as_slice().as_flattened(), &numbers(&case["out"]), 1e-4);
        same_truth(tally, label, obb.intersects_ray(&ray), &case["intersects"]);
    }
    for (label, case) in cases(file, "apply_matrix4")? {
        let mut obb = obb(&case["obb"])?;
        obb.apply_matrix4(&matrix(&case["matrix"])?)?;
        same_obb(tally, label, &obb, case)?;
    }
    for (label, case) in cases(file, "equals")? {
        same_truth(tally, label, obb(&case["a"])? == obb(&case["b"])?, &case["out"]);
    }
    Ok(())
}

pub(super) fn capsules(file: &Value, tally: &mut Tally) -> Result<()> {
    tally.equal("default", Capsule::default(), capsule(&file["default"])?);
    for (label, case) in cases(file, "center")? {
        close(tally, label, &capsule(&case["capsule"])?.center(), &numbers(&case["out"]), 1e-6);
    }
    for (label, case) in cases(file, "translate")? {
        let mut moved = capsule(&case["capsule"])?;
        moved.translate(point(&case["offset"])?)?;
        let ours = [&moved.start()[..], &moved.end(), &[moved.radius()]].concat();
        close(tally, label, &ours, &fields(&case["out"], &["start", "end", "radius"]), 1e-6);
    }
    for (label, case) in cases(file, "intersects_box")? {
        same_truth(tally, label, capsule(&case["capsule"])?.intersects_aabb(&aabb(&case["box"])?), &case["out"]);
    }
    Ok(())
}

pub(super) fn triangles(file: &Value, tally: &mut Tally) -> Result<()> {
    for (label, case) in cases(file, "box")? {
        same_truth(tally, label, aabb(&case["box"])?.intersects_triangle(&triangle(&case["triangle"])?), &case["out"]);
    }
    let mut check = |label: String, case: &Value, shape: Capsule, ours: Option<TriangleContact>| {
        let ours = ours.map_or_else(Vec::new, |ours| [&ours.normal[..], &ours.point, &[ours.depth]].concat());
        close(tally, &label, &ours, &fields(&case["out"], &["normal", "point", "depth"]), 1e-4);
        true_distance(tally, &label, &Bvh::new(&Mesh::unindexed(&matrix::<3>(&case["triangle"])?)?), &shape, case, 99.0)
    };
    for (label, case) in cases(file, "capsule")? {
        let capsule = capsule(&case["capsule"])?;
        check(label, case, capsule, triangle_capsule_intersect(&capsule, &triangle(&case["triangle"])?))?;
    }
    for (label, case) in cases(file, "sphere")? {
        let sphere = sphere(&case["sphere"])?;
        check(label, case, sphere.into(), triangle_sphere_intersect(&sphere, &triangle(&case["triangle"])?))?;
    }
    Ok(())
}
