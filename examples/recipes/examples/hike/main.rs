//! A character walks over a mesh of generated terrain, between trees that the surface sampler has planted.
//! `cargo run --release -p lite-recipes --example hike [OUT.png]`

mod scene;

use std::array::from_fn;
use std::path::Path;

use anyhow::{Result, ensure};
use lite_geom::{Bvh, CharacterController, CharacterOptions, Mesh, SamplerOptions, SeededRandom};
use lite_geom::{SurfaceSampler, WeightAttribute};
use lite_terrain::{Config, Patch, Reader, Terrain};

use self::scene::{Color, Point, Scene, along};

/// The tile at the corner of the mesh, and the tiles along each side. A tile is a metre.
const ORIGIN: [i32; 2] = [-3420, 1560];
const TILES: [u32; 2] = [256, 256];

const TREES: usize = 500;
/// The least upward part of the ground's normal where a tree grows: a slope of about 26 degrees.
const MIN_FLATNESS: f32 = 0.9;

const STEPS: u32 = 1200;
const HEADING: Point = [0.6, 0.0, 0.8];
/// The metres that a step goes along the heading, and the fall that keeps it on a downward slope.
const STRIDE: f32 = 0.05;
const FALL: Point = [0.0, -0.1, 0.0];
/// The walk leaves a marker every so many steps.
const STEPS_PER_MARKER: u32 = 16;
/// How far the flat triangles of the mesh may be from the terrain's smooth surface, in metres.
const TOLERANCE: f32 = 0.2;

const GREY: Color = [0.5; 3];
const BARK: Color = [0.36, 0.25, 0.17];
const MARKER: Color = [1.0, 0.9, 0.6];

/// The terrain's triangles, each in the colour of the biome at its first corner.
fn scene_of(terrain: &Terrain, land: &lite_terrain::Mesh) -> Scene {
    let color_at = |&vertex: &u32| {
        let rgba = land.biomes[vertex as usize].and_then(|biome| terrain.color(biome));
        rgba.map_or(GREY, |rgba| from_fn(|channel| f32::from(rgba[channel]) / 255.0))
    };
    Scene {
        corners: land.indices.iter().map(|&vertex| land.positions[vertex as usize]).collect(),
        colors: land.indices.iter().step_by(3).map(color_at).collect(),
    }
}

/// Where trees stand: on gentle ground where no river runs, and at a distance from each other.
fn place_trees(terrain: &Terrain, land: &lite_terrain::Mesh) -> Result<Vec<Point>> {
    // The sampler takes a weight for each vertex, and puts nothing where that is zero.
    let river = terrain.id("river");
    let weight = |(normal, &biome): (&Point, _)| f32::from(normal[1] > MIN_FLATNESS && biome != river);
    let weights: Vec<_> = land.normals.iter().zip(&land.biomes).map(weight).collect();
    let options = SamplerOptions::default().with_weight_attribute(WeightAttribute::Values(&weights));

    let ground = Mesh::indexed(&land.positions, &land.indices)?;
    let samples = SurfaceSampler::new(&ground, options)?.sample_evenly(&mut SeededRandom::new(1), TREES)?;
    Ok(samples.iter().map(|sample| sample.position).collect())
}

/// A trunk and three cones. `number` varies its size and its green.
fn add_pine(scene: &mut Scene, foot: Point, number: usize) {
    let size = 0.7 + (number * 7 % 10) as f32 * 0.06;
    let needles = [0.13, 0.3 * size + 0.1, 0.2];
    // The trunk starts below the ground, so that no gap shows on a slope.
    scene.add_tube(foot, [-0.5, 3.0], [0.25; 2], BARK);
    for tier in [0.0, 1.0, 2.0] {
        let heights = [0.0, 2.8].map(|up| 2.4 + (up + 1.5 * tier) * size);
        scene.add_tube(foot, heights, [(2.0 - 0.45 * tier) * size, 0.0], needles);
    }
}

fn add_walker(scene: &mut Scene, feet: Point) {
    scene.add_tube(feet, [0.0, 0.8], [0.2, 0.26], [0.2, 0.3, 0.6]); // Trousers
    scene.add_tube(feet, [0.8, 1.4], [0.34, 0.24], [0.95, 0.2, 0.2]); // Jacket
    scene.add_tube(feet, [1.4, 1.65], [0.16, 0.18], [1.0, 0.8, 0.65]); // Face
    scene.add_tube(feet, [1.65, 1.9], [0.36, 0.0], [1.0, 0.8, 0.2]); // Hat
}

/// The height of the ground at a point of the mesh. The terrain itself gives it, so the mesh can be checked against it.
fn ground_height(reader: &mut Reader, [x, _, z]: Point) -> Result<f32> {
    let place = [f64::from(x) + f64::from(ORIGIN[0]), f64::from(z) + f64::from(ORIGIN[1])];
    Ok(reader.surface(place)?.height * reader.terrain().height_scale())
}

/// Walks through the scene, leaves markers in it, and returns where the feet end.
fn walk(scene: &mut Scene, reader: &mut Reader) -> Result<Point> {
    // The level is built once, of the ground and the trees. The markers that come later are only drawn.
    let level = Bvh::new(&Mesh::unindexed(&scene.corners)?);
    let controller = CharacterController::new(CharacterOptions::default())?;
    let mut start = [100.0, 0.0, 150.0];
    start[1] = ground_height(reader, start)?;

    let mut feet = start;
    for step in 0..STEPS {
        // The controller takes the move that is wanted, and slides along whatever is in the way.
        let moved = controller.move_and_slide(&level, feet, along(FALL, HEADING, STRIDE))?;
        feet = moved.position;
        let gap = feet[1] - ground_height(reader, feet)?;
        ensure!(moved.ground.is_some() && gap.abs() < TOLERANCE, "off the ground at {feet:?}");
        if step % STEPS_PER_MARKER == 0 {
            scene.add_tube(feet, [0.0, 0.22], [0.22, 0.0], MARKER);
        }
    }
    // With nothing in the way it would be 60 metres.
    ensure!((feet[0] - start[0]).hypot(feet[2] - start[2]) > 55.0, "the walk ended early, at {feet:?}");
    Ok(feet)
}

fn hike(out: &Path) -> Result<()> {
    let terrain = Terrain::new(&Config::default().with_seed(1))?;
    let mut reader = terrain.reader();
    let mut land = lite_terrain::Mesh::default();
    reader.mesh(Patch::new(ORIGIN, TILES), &mut land)?;

    let mut scene = scene_of(&terrain, &land);
    for (number, foot) in place_trees(&terrain, &land)?.into_iter().enumerate() {
        let gap = foot[1] - ground_height(&mut reader, foot)?;
        ensure!(gap.abs() < TOLERANCE, "a tree floats at {foot:?}");
        add_pine(&mut scene, foot, number);
    }

    let feet = walk(&mut scene, &mut reader)?;
    add_walker(&mut scene, feet);
    // From above and in front of the walker, looking back along the way.
    scene.photograph(along(feet, [4.0, 8.0, 17.0], 1.0), out)
}

fn main() -> Result<()> {
    hike(Path::new(&std::env::args_os().nth(1).unwrap_or("hike.png".into())))
}

#[test]
fn the_walker_and_the_trees_stay_on_the_ground() {
    hike(&tempfile::tempdir().unwrap().path().join("out.png")).unwrap();
}
