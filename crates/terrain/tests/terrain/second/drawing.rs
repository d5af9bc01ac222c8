//! Weights, water meshes, skirts and lists of entities.

use std::collections::HashMap;

use lite_terrain::{Mesh, Patch, Planes, Weights};

use super::{SCALE, around, pairs, reaches, world};
use crate::support::{square, tiles};

/// The middle of a large river of seed 1.
fn riverside() -> [f64; 2] {
    let terrain = world(1);
    let all = reaches(&terrain, square([0, -2000], 6000));
    terrain.course(all.iter().find(|reach| reach.width > 8.0 && reach.levels[0] > reach.levels[1]).unwrap())[4]
}

fn normal_of([a, b, c]: [[f32; 3]; 3]) -> [f32; 3] {
    let [u, v] = [b, c].map(|to| [0, 1, 2].map(|axis| to[axis] - a[axis]));
    [u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]]
}

#[test]
fn weights_are_the_blurred_biomes() {
    let terrain = world(1);
    let region = around(riverside(), 150);
    let [mut weights, mut approximate] = [0; 2].map(|_| vec![Weights::default(); 150 * 150]);
    terrain.reader().fill(region, Planes::default().with_weights(&mut weights)).unwrap();
    terrain.reader().fill_approximate(region, Planes::default().with_weights(&mut approximate)).unwrap();
    assert!(weights == approximate);
    let wide = tiles(&terrain, square(region.origin.map(|at| at - 2), 154));
    let river = terrain.id("river").unwrap();
    for (n, own) in weights.iter().enumerate().filter(|(_, own)| own.ids[3].is_none()) {
        let kernel = [1.0, 4.0, 6.0, 4.0, 1.0];
        let wet = (0..25).filter(|k| wide[(n / 150 + k / 5) * 154 + n % 150 + k % 5].biome == Some(river));
        assert_eq!(own.of(river), wet.map(|k| kernel[k / 5] * kernel[k % 5] / 256.0).sum::<f32>());
        assert!(own.shares.iter().sum::<f32>() == 1.0 && own.shares.is_sorted_by(|a, b| a >= b));
    }
    let steepest = pairs(150).map(|[a, b]| (weights[a].of(river) - weights[b].of(river)).abs()).fold(0.0, f32::max);
    assert!((0.2..0.45).contains(&steepest), "{steepest}");
}

#[test]
fn the_water_mesh_covers_the_water_and_meets_its_neighbour() {
    let terrain = world(1);
    let mut reader = terrain.reader();
    let middle = riverside().map(|at| at as i32);
    let mut edges = Vec::new();
    for left in [-64, 0] {
        let patch = Patch::new([middle[0] + left, middle[1] - 32], [64, 64]).with_water(true);
        let mut mesh = Mesh::default();
        reader.mesh(patch, &mut mesh).unwrap();
        let levels: HashMap<_, _> =
            mesh.water.positions.iter().map(|&[x, level, y]| ([x as i32, y as i32], level)).collect();
        let mut edge = Vec::new();
        for (place, tile) in square([0, 0], 65).places().zip(tiles(&terrain, patch.vertices().unwrap())) {
            let level = levels.get(&place).copied();
            if tile.water_level > tile.height {
                assert_eq!(level, Some(tile.water_level * SCALE));
            } else {
                assert!(level.is_none_or(|level| level <= tile.height * SCALE));
            }
            if place[0] == -left {
                edge.push((level, tile.water_level > tile.height));
            }
        }
        // The water's vertices on the shared edge, and those next to them.
        edges.push(Vec::from_iter(edge.array_windows().filter(|[a, b]| a.1 || b.1).map(|[a, b]| [a.0, b.0])));
        assert!(levels.len() < 65 * 65 / 2 && mesh.water.depths.iter().any(|&depth| depth > 1.0));
        let triangles = mesh.water.indices.as_chunks::<3>().0;
        assert!(triangles.iter().all(|corners| normal_of(corners.map(|n| mesh.water.positions[n as usize]))[1] > 0.0));
    }
    assert!(!edges[0].is_empty() && edges[0] == edges[1]);
}

#[test]
fn skirts_face_outwards_and_close_the_seams_between_levels() {
    let terrain = world(1);
    let mut reader = terrain.reader();
    let peak = super::relief::highest(&terrain, square([-16_000; 2], 125).with_stride(256));
    for lod in 0..9 {
        let side = 16_u32 << lod;
        let fine = Patch::new([peak[0] - side as i32, peak[1]], [side; 2]).with_lod(lod).with_neighbor_lods([
            0,
            lod + 1,
            0,
            0,
        ]);
        let coarse = Patch::new(peak, [side; 2]).with_lod(lod + 1);
        // The top and the bottom of each patch's wall, at the places along the seam.
        let walls = [(fine, side as f32), (coarse, 0.0)].map(|(patch, x)| {
            let mut mesh = Mesh::default();
            reader.mesh_approximate(patch.with_weights(true), &mut mesh).unwrap();
            assert!([mesh.normals.len(), mesh.biomes.len(), mesh.weights.len()] == [mesh.positions.len(); 3]);
            for corners in
                mesh.indices.as_chunks::<3>().0.iter().map(|corners| corners.map(|n| mesh.positions[n as usize]))
            {
                let normal = normal_of(corners);
                let outwards =
                    normal[0] * (corners[0][0] - side as f32 / 2.0) + normal[2] * (corners[0][2] - side as f32 / 2.0);
                assert!(normal[1] > 0.0 || (normal[1] == 0.0 && outwards > 0.0));
            }
            let at =
                |n: u32| mesh.positions.iter().filter(move |point| point[0] == x && point[2] == (n * side / 8) as f32);
            Vec::from_iter(
                (0..=8).map(|n| [f32::max, f32::min].map(|pick| at(n).map(|point| point[1]).reduce(pick).unwrap())),
            )
        });
        assert!(walls[0].iter().zip(&walls[1]).all(|(fine, coarse)| fine[1] <= coarse[0] && coarse[1] <= fine[0]));
    }
}

#[test]
fn lists_hold_the_entities_of_the_tiles_near_and_far() {
    let terrain = world(1);
    let mut reader = terrain.reader();
    let forest = [-1800, -1400];
    let region = square(forest, 320);
    let on_tiles = region.places().zip(tiles(&terrain, region));
    let wanted: HashMap<_, _> =
        on_tiles.filter_map(|(place, tile)| Some((place, (tile.entity?, tile.height)))).collect();
    let mut listed = Vec::new();
    reader.entities(square(forest, 30).with_stride(11), |entity| listed.push(entity)).unwrap();
    assert!(listed.len() > 300 && listed.len() == wanted.len(), "{} of {}", listed.len(), wanted.len());
    assert!(listed.iter().all(|entity| wanted[&entity.place] == (entity.id, entity.height)));

    for (stride, least) in [(1, 0.99), (4, 0.8), (16, 0.6)] {
        listed.clear();
        reader
            .entities_approximate(square(forest, 320 / stride + 1).with_stride(stride), |entity| listed.push(entity))
            .unwrap();
        let places: std::collections::HashSet<_> = listed.iter().map(|entity| entity.place).collect();
        assert_eq!(places.len(), listed.len(), "two share a tile");
        let is_right = |entity: &&lite_terrain::Entity| {
            wanted
                .get(&entity.place)
                .is_some_and(|&(id, height)| id == entity.id && (height - entity.height).abs() * SCALE < stride as f32)
        };
        let right = listed.iter().filter(is_right).count() as f64;
        assert!(right > least * wanted.len().max(listed.len()) as f64, "stride {stride}: {right} of {}", wanted.len());
    }
}
