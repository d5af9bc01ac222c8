//! Patches meet bit for bit, at any levels of detail.

use std::collections::{BTreeSet, HashSet};

use lite_terrain::{Config, Mesh, Patch, Reader};

use crate::support::{build, original, random};

fn mesh(reader: &mut Reader, patch: Patch) -> Mesh {
    let mut mesh = Mesh::default();
    reader.mesh(patch, &mut mesh).unwrap();
    mesh
}

/// The edges that belong to one triangle only, each end as its tile and the bits of its height and normal.
fn outline(mesh: &Mesh, patch: Patch) -> BTreeSet<[([i32; 2], [u32; 4]); 2]> {
    let edges: Vec<_> = mesh.indices.as_chunks().0.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]).collect();
    let unique: HashSet<_> = edges.iter().collect();
    assert_eq!(unique.len(), edges.len());
    let vertex = |index: u32| {
        let [x, height, y] = mesh.positions[index as usize];
        let [a, b, c] = mesh.normals[index as usize];
        ([patch.origin[0] + x as i32, patch.origin[1] + y as i32], [height, a, b, c].map(f32::to_bits))
    };
    edges.iter().filter(|&&[a, b]| !unique.contains(&[b, a])).map(|edge| edge.map(vertex)).collect()
}

#[test]
fn patches_of_any_levels_leave_no_crack_and_no_fold() {
    for (config, corner) in [(Config::default(), [-48, -48]), (original(), [2_000_000_000, -7])] {
        let mut reader = build(&config).reader();
        let mut random = random(6);
        for _ in 0..20 {
            let lods = [[0; 5]; 5].map(|row| row.map(|_| random.below(6)));
            let mut edges = BTreeSet::new();
            for (x, y) in (1..4).flat_map(|y| (1..4).map(move |x| (x, y))) {
                let patch = Patch::new([corner[0] + 32 * (x as i32 - 1), corner[1] + 32 * (y as i32 - 1)], [32; 2])
                    .with_lod(lods[y][x])
                    .with_neighbor_lods([lods[y][x - 1], lods[y][x + 1], lods[y - 1][x], lods[y + 1][x]]);
                let mesh = mesh(&mut reader, patch);
                let areas = mesh.indices.as_chunks::<3>().0.iter().map(|corners| {
                    let [a, b, c] = corners.map(|index| mesh.positions[index as usize]);
                    ((b[2] - a[2]) * (c[0] - a[0]) - (b[0] - a[0]) * (c[2] - a[2])) / 2.0
                });
                assert!(areas.clone().all(|area| area > 0.0) && areas.sum::<f32>() == 1024.0, "{patch:?}");
                edges.extend(outline(&mesh, patch));
            }
            for &[from, to] in edges.iter().filter(|&&[from, to]| !edges.contains(&[to, from])) {
                let is_on_rim = |axis: usize| from.0[axis] == to.0[axis] && (from.0[axis] - corner[axis]) % 96 == 0;
                assert!(is_on_rim(0) || is_on_rim(1), "a crack from {from:?} to {to:?}");
            }
        }
    }
}

#[test]
fn the_surface_passes_through_the_vertices_and_its_normal_is_square_to_it() {
    let terrain = build(&original());
    let mut reader = terrain.reader();
    let scale = terrain.height_scale();
    for lod in [0, 3] {
        let mesh = mesh(&mut reader, Patch::new([-20, 300], [40, 24]).with_lod(lod));
        for ([x, height, y], normal) in mesh.positions.into_iter().zip(mesh.normals) {
            let surface = reader.surface([f64::from(x) - 20.0, f64::from(y) + 300.0]).unwrap();
            assert_eq!((surface.height * scale, surface.normal), (height, normal));
        }
    }
    let mut random = random(7);
    for _ in 0..500 {
        let [x, y] = [0; 2].map(|_| 2e9 - random.next_f64() * 300.0);
        let normal = reader.surface([x, y]).unwrap().normal;
        let mut height = |dx, dy| reader.surface([x + dx, y + dy]).unwrap().height * scale;
        let slopes =
            [height(1.0, 0.0) - height(-1.0, 0.0), height(0.0, 1.0) - height(0.0, -1.0)].map(|rise| rise / 2.0);
        assert!((normal[0] + slopes[0] * normal[1]).abs() < 1e-4 && (normal[2] + slopes[1] * normal[1]).abs() < 1e-4);
        assert!((normal.iter().map(|part| part * part).sum::<f32>() - 1.0).abs() < 1e-5);
        assert!((height(1e-3, 0.0) - height(0.0, 0.0)).abs() < 5e-3);
    }
}

#[test]
fn a_bad_patch_leaves_the_mesh_alone() {
    let mut reader = build(&original()).reader();
    let good = Patch::new([0, 0], [12, 8]);
    let before = mesh(&mut reader, good);
    let mut after = before.clone();
    let sized = |size| Patch::new([0, 0], size);
    for patch in [
        good.with_lod(3),
        good.with_lod(99),
        good.with_neighbor_lods([0, 0, 3, 0]),
        sized([0, 1]),
        sized([9999, 1]),
        Patch::new([i32::MAX, 0], [1, 1]),
    ] {
        assert!(reader.mesh(patch, &mut after).is_err() && after == before, "{patch:?}");
    }
}
