//! A character walks over a mesh of generated terrain, between trees that the surface sampler has planted.
//! `cargo run --release -p lite-recipes --example hike [OUT.png]`

use std::array::from_fn;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use lite_geom::{Bvh, CharacterController, CharacterOptions, Mesh, Ray, SamplerOptions, SeededRandom};
use lite_geom::{SurfaceSampler, WeightAttribute};
use lite_terrain::{Config, Patch, Terrain};

type Point = [f32; 3];

/// A tile is a metre.
const ORIGIN: [i32; 2] = [-3420, 1560];
const SIZE: [u32; 2] = [880, 440];
const SUN: Point = [-0.6, 0.56, 0.57];

fn along(point: Point, direction: Point, distance: f32) -> Point {
    from_fn(|axis| point[axis] + direction[axis] * distance)
}

/// Triangles, each with a colour.
#[derive(Default)]
struct Scene(Vec<Point>, Vec<Point>);

impl Scene {
    /// An upright tube from `foot`, with a radius at each end.
    fn tube(&mut self, foot: Point, heights: [f32; 2], radii: [f32; 2], color: Point) {
        let corner = |(side, end): (u8, usize)| {
            let (sin, cos) = (f32::from(side) * std::f32::consts::TAU / 7.0).sin_cos();
            along(foot, [radii[end] * cos, heights[end], radii[end] * sin], 1.0)
        };
        self.0.extend((0..7).flat_map(|n| [(n, 0), (n, 1), (n + 1, 0), (n + 1, 0), (n, 1), (n + 1, 1)]).map(corner));
        self.1.extend([color; 14]);
    }
}

fn hike(out: &Path) -> Result<()> {
    let terrain = Terrain::new(&Config::default().with_seed(1))?;
    let (mut reader, mut land) = (terrain.reader(), lite_terrain::Mesh::default());
    reader.mesh(Patch::new(ORIGIN, [256, 256]), &mut land)?;
    let ground = Mesh::indexed(&land.positions, &land.indices)?;
    let color = |&vertex: &u32| {
        land.biomes[vertex as usize]
            .and_then(|id| terrain.color(id))
            .map_or([0.5; 3], |it| from_fn(|c| f32::from(it[c]) / 255.0))
    };
    let corners = land.indices.iter().map(|&vertex| land.positions[vertex as usize]);
    let mut scene = Scene(corners.collect(), land.indices.iter().step_by(3).map(color).collect());

    // Trees grow where the ground is gentle and no river runs, and keep their distance.
    let is_fertile = |(normal, &biome): (&Point, _)| f32::from(normal[1] > 0.9 && biome != terrain.id("river"));
    let weights: Vec<_> = land.normals.iter().zip(&land.biomes).map(is_fertile).collect();
    let options = SamplerOptions::default().with_weight_attribute(WeightAttribute::Values(&weights));
    let trees = SurfaceSampler::new(&ground, options)?.sample_evenly(&mut SeededRandom::new(1), 500)?;
    for (n, tree) in trees.iter().enumerate() {
        let size = 0.7 + (n * 7 % 10) as f32 * 0.06;
        scene.tube(tree.position, [-0.5, 3.0], [0.25; 2], [0.36, 0.25, 0.17]);
        for tier in [0.0, 1.0, 2.0] {
            let heights = [0.0, 2.8].map(|up| 2.4 + (up + 1.5 * tier) * size);
            scene.tube(tree.position, heights, [(2.0 - 0.45 * tier) * size, 0.0], [0.13, 0.3 * size + 0.1, 0.2]);
        }
    }

    let (level, controller) =
        (Bvh::new(&Mesh::unindexed(&scene.0)?), CharacterController::new(CharacterOptions::default())?);
    let mut height_at = |[x, _, z]: Point| -> Result<f32> {
        let place = [f64::from(x) + f64::from(ORIGIN[0]), f64::from(z) + f64::from(ORIGIN[1])];
        Ok(reader.surface(place)?.height * terrain.height_scale())
    };
    let (start, heading) = ([100.0, height_at([100.0, 0.0, 150.0])?, 150.0], [0.6, 0.0, 0.8]);
    let mut feet = start;
    for step in 0..1200 {
        let moved = controller.move_and_slide(&level, feet, along([0.0, -0.1, 0.0], heading, 0.05))?;
        feet = moved.position;
        // The terrain itself, not its mesh, says where the ground is.
        ensure!(moved.ground.is_some() && (feet[1] - height_at(feet)?).abs() < 0.2, "off the ground at {feet:?}");
        if step % 16 == 0 && step < 1190 {
            scene.tube(feet, [0.0, 0.22], [0.22, 0.0], [1.0, 0.9, 0.6]);
        }
    }
    ensure!((feet[0] - start[0]).hypot(feet[2] - start[2]) > 55.0, "the walk ended early, at {feet:?}");
    for tree in &trees {
        ensure!((tree.position[1] - height_at(tree.position)?).abs() < 0.2, "a tree floats at {:?}", tree.position);
    }
    scene.tube(feet, [0.0, 0.8], [0.2, 0.26], [0.2, 0.3, 0.6]);
    scene.tube(feet, [0.8, 1.4], [0.34, 0.24], [0.95, 0.2, 0.2]);
    scene.tube(feet, [1.4, 1.65], [0.16, 0.18], [1.0, 0.8, 0.65]);
    scene.tube(feet, [1.65, 1.9], [0.36, 0.0], [1.0, 0.8, 0.2]);
    photograph(&scene, along(feet, [4.0, 8.0, 17.0], 1.0), out)
}

/// Looks north and a little down, with four rays a pixel and a ray to the sun from each hit.
fn photograph(scene: &Scene, eye: Point, out: &Path) -> Result<()> {
    let all = Bvh::new(&Mesh::unindexed(&scene.0)?);
    let see = |[x, y]: [f32; 2]| -> Result<Point> {
        let (right, up) = ((x - 440.0) / 700.0, (220.0 - y) / 700.0);
        let sky = along([0.84, 0.89, 0.94], [-1.6, -1.0, -0.2], (up - 0.15).max(0.0));
        let ray =
            Ray::new(eye, along(along([-0.35, -0.2, -0.92], [0.93, 0.0, -0.36], right), [-0.07, 0.98, -0.19], up))?;
        let Some(hit) = all.raycast(&ray) else { return Ok(sky) };
        let is_lit = !all.intersects_ray(&Ray::new(along(hit.point, hit.normal, 0.01), SUN)?);
        let sun = f32::from(is_lit) * (0..3).map(|axis| hit.normal[axis] * SUN[axis]).sum::<f32>().max(0.0);
        let (color, clear) =
            (scene.1.get(hit.triangle as usize).context("no such triangle")?, (-hit.distance / 330.0).exp());
        Ok(from_fn(|c| {
            color[c] * ([0.46, 0.52, 0.62][c] + sun * [0.85, 0.75, 0.55][c]) * clear + sky[c] * (1.0 - clear)
        }))
    };
    let mut pixels = Vec::new();
    for (x, y) in (0..SIZE[1]).flat_map(|y| (0..SIZE[0]).map(move |x| (x as f32, y as f32))) {
        let mut sum = [0.0; 3];
        for [dx, dy] in [[0.1, 0.4], [0.6, 0.1], [0.4, 0.9], [0.9, 0.6]] {
            sum = along(sum, see([x + dx, y + dy])?, 255.0 / 4.0);
        }
        pixels.push([sum[0] as u8, sum[1] as u8, sum[2] as u8, 255]);
    }
    lite_kit::picture::save_png(out, SIZE, &pixels)
}

fn main() -> Result<()> {
    hike(Path::new(&std::env::args_os().nth(1).unwrap_or("hike.png".into())))
}

#[test]
fn the_walker_and_the_trees_stay_on_the_ground() {
    hike(&tempfile::tempdir().unwrap().path().join("out.png")).unwrap();
}
