//! Draws four scenes with the lifelike looks:
//! `cargo run -p lite-automata-wgpu --example light -- docs/images/light.png`.

#[expect(dead_code, reason = "the tests' stand-in for a window, with helpers that only those use")]
#[path = "../tests/gpu/pictures.rs"]
mod pictures;

use std::error::Error;

use lite_automata::standard::{GLASS, LAVA, OBSIDIAN, TORCH, WOOD};
use lite_automata::{
    Archetype, Brush, Light, Material, MaterialId as M, Materials, Palette, Rect, Shape, World, WorldError,
    WorldOptions,
};
use lite_automata_wgpu::{Camera, Headless, Lamp, Lighting, View, wgpu};

const SIZE: [u32; 2] = [256, 144];
const PANEL: [u32; 2] = [768, 432];
/// The side of the texture of stone.
const TILE: u32 = 64;
/// What the game has drawn behind the cells, in linear light.
const CAVE_WALL: wgpu::Color = wgpu::Color { r: 0.06, g: 0.055, b: 0.06, a: 1.0 };
const SKY: wgpu::Color = wgpu::Color { r: 0.3, g: 0.45, b: 0.7, a: 1.0 };

fn block(origin: [i32; 2], size: [u32; 2]) -> Shape {
    Shape::rect(Rect::new(origin, size))
}

/// Paints `shapes` in their order, pours `fluids` into the air that is left, and takes `steps`.
fn scene(shapes: &[(Shape, M)], fluids: &[(Shape, M)], steps: u32) -> Result<World, WorldError> {
    let mut world = World::with_materials(SIZE, WorldOptions::default().with_waves(true), Materials::standard())?;
    for &(shape, material) in shapes {
        world.paint(shape, material)?;
    }
    for &(shape, material) in fluids {
        world.paint(shape, Brush::new(material).only_replacing(M::AIR))?;
    }
    (0..steps).for_each(|_| world.step());
    Ok(world)
}

/// Rock with round hollows, each a centre and a radius.
fn hollows(circles: &[([i32; 2], u32)]) -> Vec<(Shape, M)> {
    let hollows = circles.iter().map(|&(center, radius)| (Shape::circle(center, radius), M::AIR));
    [(block([0, 0], SIZE), M::STONE)].into_iter().chain(hollows).collect()
}

/// A torch and a lamp, and a wall one cell thick between them and a dark cave.
fn torches() -> Result<World, WorldError> {
    let mut shapes = hollows(&[([44, 76], 38), ([92, 70], 52), ([146, 62], 40), ([208, 74], 42)]);
    shapes.extend([
        (Shape::line([168, 20], [184, 120], 0), M::STONE),
        (Shape::circle([72, 78], 5), M::STONE),
        (block([118, 20], [5, 42]), M::STONE),
        (block([104, 92], [22, 2]), WOOD),
        (Shape::circle([94, 62], 2), TORCH),
    ]);
    scene(&shapes, &[(block([0, 0], [118, 36]), M::WATER)], 40)
}

fn lava() -> Result<World, WorldError> {
    let mut shapes = hollows(&[([50, 56], 42), ([104, 76], 48), ([160, 84], 36), ([210, 62], 40)]);
    shapes.extend([(block([56, 62], [36, 5]), OBSIDIAN), (block([170, 20], [3, 62]), GLASS)]);
    scene(&shapes, &[(block([0, 0], [140, 38]), LAVA), (block([173, 0], [83, 66]), M::WATER)], 10)
}

/// A dam has just broken, over a cave with a shaft.
fn dam() -> Result<World, WorldError> {
    let shapes = [
        (block([0, 0], [256, 44]), M::STONE),
        (Shape::circle([240, 30], 62), M::STONE),
        (Shape::circle([132, 42], 12), M::STONE),
        (Shape::circle([222, 36], 24), M::AIR),
        (Shape::line([222, 40], [232, 100], 5), M::AIR),
    ];
    scene(&shapes, &[(block([0, 44], [70, 76]), M::WATER)], 84)
}

fn campfire() -> Result<World, Box<dyn Error>> {
    let shapes = [
        (block([0, 0], [256, 30]), M::STONE),
        (Shape::circle([10, 20], 44), M::STONE),
        (block([176, 30], [4, 40]), M::STONE),
        (block([160, 70], [70, 4]), M::STONE),
        (Shape::line([100, 31], [130, 35], 2), WOOD),
        (Shape::line([130, 31], [100, 35], 2), WOOD),
    ];
    let mut world = scene(&shapes, &[], 0)?;
    let soot = Material::new("soot", Archetype::Gas)
        .with_lifetime(110)
        .with_palette(Palette::from_rgba([0xA0A0A0BB, 0x70707099]));
    let soot = world.add_material(soot)?;
    let flame = Material::new("flame", Archetype::Gas)
        .with_lifetime(24)
        .with_dispersion(1)
        .with_decays_into(soot)
        .with_palette(Palette::from_rgba([0xFF5A1AFF, 0xFFD060FF]))
        .with_light(Some(Light::new([0xFF, 0x90, 0x40, 0xFF], 3.0)));
    let flame = world.add_material(flame)?;
    for _ in 0..130 {
        world.paint(block([106, 37], [18, 3]), Brush::new(flame).only_replacing(M::AIR))?;
        world.step();
    }
    Ok(world)
}

/// Cobbles: each pixel has the shade of the nearest of some scattered points, and is dark where two are as near.
fn cobbles() -> Vec<[u8; 4]> {
    let hash =
        |value: u32| (value.wrapping_mul(0x9E37_79B9).rotate_left(15).wrapping_mul(0x85EB_CA6B) >> 16) as f32 / 65536.0;
    let side = TILE as f32;
    let pixel = |at: u32| {
        let distance = |stone: u32| {
            let x = ((stone % 5) as f32 + hash(2 * stone + 1)) * side / 5.0;
            let y = ((stone / 5) as f32 + hash(2 * stone + 2)) * side / 7.0;
            // The shorter way round, so that the texture tiles.
            let [across, down] =
                [(at % TILE) as f32 - x, (at / TILE) as f32 - y].map(|away| away.abs().min(side - away.abs()));
            (across.hypot(1.3 * down), stone)
        };
        let mut stones: Vec<_> = (0..35).map(distance).collect();
        stones.sort_by(|a, b| a.0.total_cmp(&b.0));
        let joint = ((stones[1].0 - stones[0].0) / 2.5).min(1.0);
        let shade = (0.55 + 0.45 * joint) * (0.8 + 0.3 * hash(stones[0].1 + 99));
        [(140.0 * shade) as u8, (132.0 * shade) as u8, (124.0 * shade) as u8, 205]
    };
    (0..TILE * TILE).map(pixel).collect()
}

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args().nth(1).ok_or("name the PNG to write")?;
    let gpu = Headless::new()?;
    let mut screen = pictures::Screen::new(&gpu, wgpu::TextureFormat::Rgba8UnormSrgb);
    screen.renderer.set_texture(M::STONE, [TILE; 2], &cobbles())?;

    let day = View::lifelike(Camera::fit(SIZE, PANEL));
    let night = day.with_lighting(Some(Lighting::lifelike().with_sky([0.08, 0.11, 0.2])));
    let lamp = Lamp::new([24.0, 84.0], [0.4, 0.7, 1.0], 40.0);
    let mut panels = Vec::new();
    for (mut world, view, lamps, background) in [
        (torches()?, night, [lamp].as_slice(), CAVE_WALL),
        (lava()?, night, &[], CAVE_WALL),
        (dam()?, day, &[], SKY),
        (campfire()?, night, &[], CAVE_WALL),
    ] {
        screen.background = background;
        screen.renderer.set_lamps(lamps)?;
        panels.push(screen.show(&mut world, view));
    }

    let mut pixels = Vec::new();
    for pair in panels.chunks(2) {
        for (left, right) in pair[0].chunks(PANEL[0] as usize).zip(pair[1].chunks(PANEL[0] as usize)) {
            pixels.extend(left.iter().chain(right).flat_map(|pixel| &pixel[..3]));
        }
    }
    let mut png = png::Encoder::new(std::fs::File::create(path)?, 2 * PANEL[0], 2 * PANEL[1]);
    png.set_color(png::ColorType::Rgb);
    png.set_compression(png::Compression::High);
    Ok(png.write_header()?.write_image_data(&pixels)?)
}
