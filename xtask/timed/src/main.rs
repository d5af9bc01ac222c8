//! Times a typical case of each crate on one thread, and prints a line for each: its name, a tab, and milliseconds.

mod host;
#[allow(dead_code, reason = "the simulation's scenes, of which one is needed")]
#[path = "../../../crates/automata/benches/step/scenes.rs"]
mod scenes;

use std::array::from_fn;
use std::hint::black_box;

use lite_automata::{MaterialId, Rect, Shape, World, WorldOptions};
use lite_automata_physics::{Bodies, BodiesOptions, BodyOptions, BodyShape};
use lite_color::{ColorMap, ColorSpace, Converter, Gradient, Preset};
use lite_geom::{Bvh, Mesh, Ray, SeededRandom};
use lite_noise::{Kind, Noise, NoiseOptions, Region};
use lite_terrain::{Config, Landscape, Planes, Terrain};

const SIDE: u32 = 512;
const SAMPLES: usize = (SIDE * SIDE) as usize;

fn time(work: impl FnOnce()) -> f64 {
    let start = host::milliseconds();
    work();
    host::milliseconds() - start
}

/// The median of nine calls.
fn repeat(name: &str, mut work: impl FnMut()) {
    let mut times = [(); 9].map(|()| time(&mut work));
    times.sort_by(f64::total_cmp);
    host::print(&format!("{name}\t{}", times[4]));
}

/// A step's mean over 800 steps, and over the dearest of their eight hundreds.
fn whole_life(name: &str, mut step: impl FnMut()) {
    let hundreds = [(); 8].map(|()| time(|| (0..100).for_each(|_| step())) / 100.0);
    host::print(&format!("{name}, a step\t{}", hundreds.iter().sum::<f64>() / 8.0));
    host::print(&format!("{name}, dearest hundred\t{}", hundreds.into_iter().fold(0.0, f64::max)));
}

fn sand() {
    let mut world = scenes::MIXED.world(WorldOptions::default());
    whole_life("mixed", || world.step());

    let mut world = scenes::MIXED.world(WorldOptions::default());
    let mut bodies = Bodies::new(&mut world, BodiesOptions::default()).unwrap();
    for number in 0..100_u16 {
        let place = [number % 10, number / 10].map(|index| 3.0 + 6.0 * f32::from(index));
        let density = f32::from(400 + number * 37 % 1600);
        bodies.add(place, BodyOptions::new(BodyShape::Box([0.5; 2])).with_density(density)).unwrap();
    }
    whole_life("mixed with 100 boxes", || {
        world.step();
        bodies.step(&mut world).unwrap();
    });

    // The sandbox's size. A third of it is a block of water in a corner.
    let mut world = World::lifelike([768, 512]).unwrap();
    world.paint(Shape::rect(Rect::new([0, 0], [328, 400])), MaterialId::WATER).unwrap();
    whole_life("sloshing", || {
        world.step();
        assert!(world.awake_chunks() > 0, "the water came to rest, so nothing was left to time");
    });
}

fn grid<const D: usize>(name: &str, kind: Kind, size: [u32; D]) -> Vec<f32> {
    let noise = Noise::<D>::new(1, NoiseOptions::new(kind).with_frequency(0.01)).unwrap();
    let mut samples = vec![0.0; SAMPLES];
    repeat(name, || noise.fill(Region::new([0; D], size), black_box(&mut samples)).unwrap());
    samples
}

fn terrain() {
    let terrain = Terrain::new(&Config::default().with_seed(1).with_model(Landscape::second())).unwrap();
    // Hills, rivers, woods and roads, with no sea.
    let inland = lite_terrain::Region::new([-1800, -1400], [SIDE; 2]);
    let mut heights = vec![0.0; SAMPLES];
    let mut biomes = vec![None; SAMPLES];
    repeat("terrain, heights and biomes", || {
        let planes = Planes::default().with_height(black_box(&mut heights)).with_biome(black_box(&mut biomes));
        terrain.reader().fill(inland, planes).unwrap();
    });
}

/// Casts rays from the air at hills of 51,200 triangles.
fn rays(field: &[f32]) {
    const CELLS: usize = 160;
    let corner = |[x, z]: [usize; 2]| [x as f32, 10.0 * field[3 * (z * SIDE as usize + x)], z as f32];
    let square = |[x, z]: [usize; 2]| [[x, z], [x, z + 1], [x + 1, z + 1], [x, z], [x + 1, z + 1], [x + 1, z]];
    let corners: Vec<_> =
        (0..CELLS * CELLS).flat_map(|cell| square([cell % CELLS, cell / CELLS])).map(corner).collect();
    let hills = Bvh::new(&Mesh::unindexed(&corners).unwrap());

    let mut random = SeededRandom::new(1);
    let ray = |_| {
        let [x, z, to_x, to_z] = from_fn(|_| CELLS as f32 * random.next_f64() as f32);
        Ray::new([x, 20.0, z], [to_x - x, -20.0, to_z - z]).unwrap()
    };
    let rays: Vec<_> = (0..10_000).map(ray).collect();
    repeat("10,000 nearest rays", || rays.iter().for_each(|ray| _ = black_box(hills.raycast(ray))));
}

fn color(field: &[f32]) {
    let field: Vec<_> = field.iter().map(|value| 0.5 + 0.5 * value).collect();
    let map = ColorMap::new(&Gradient::preset(Preset::Terrain));
    let mut pixels = vec![[0; 4]; SAMPLES];
    repeat("a field through a gradient", || map.paint(&field, black_box(&mut pixels)).unwrap());

    let converter = Converter::new(ColorSpace::Srgb, ColorSpace::DisplayP3);
    let mut converted = pixels.clone();
    repeat("sRGB to P3, bytes", || converter.convert_rgba8(&pixels, black_box(&mut converted)).unwrap());
}

fn main() {
    sand();
    let field = grid("simplex grid, 2D", Kind::Simplex, [SIDE; 2]);
    grid("simplex grid, 3D", Kind::Simplex, [64; 3]);
    grid("Perlin grid, 2D", Kind::Perlin, [SIDE; 2]);
    grid("Perlin grid, 3D", Kind::Perlin, [64; 3]);
    terrain();
    rays(&field);
    color(&field);
}
