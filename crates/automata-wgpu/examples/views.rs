//! Steps a cave on the GPU and draws it plain, lit, by heat and with its awake chunks:
//! `cargo run -p lite-automata-wgpu --example views -- docs/images/gpu.png`.

#[expect(dead_code, reason = "the tests' stand-in for a window, with helpers that only those use")]
#[path = "../tests/gpu/pictures.rs"]
mod pictures;

use std::error::Error;

use lite_automata::standard::{ICE, LAVA, TORCH, WOOD};
use lite_automata::{Brush, Explosion, MaterialId as M, Materials, Rect, Shape, World, WorldOptions};
use lite_automata_wgpu::{Camera, GpuWorld, Headless, Lighting, Simulator, View, wgpu};

const SIZE: [u32; 2] = [256, 128];
const PANEL: [u32; 2] = [512, 256];

fn cave() -> Result<World, Box<dyn Error>> {
    let mut world = World::with_materials(SIZE, WorldOptions::default().with_heat(true), Materials::standard())?;
    let block = |origin, size| Shape::rect(Rect::new(origin, size));
    world.paint(Shape::rect(world.bounds()), M::STONE)?;
    for (center, radius) in [([42, 50], 36), ([85, 78], 36), ([135, 72], 40), ([180, 78], 34), ([214, 52], 36)] {
        world.paint(Shape::circle(center, radius), M::AIR)?;
    }
    for (shape, material) in [
        (block([0, 0], [84, 32]), LAVA),
        (block([176, 0], [80, 38]), M::WATER),
        (Shape::circle([145, 40], 24), M::SAND),
        (Shape::line([88, 44], [100, 74], 2), WOOD),
        (Shape::line([112, 40], [96, 72], 2), WOOD),
        (Shape::circle([101, 52], 9), M::FIRE),
        (Shape::circle([186, 108], 12), ICE),
        (Shape::circle([246, 62], 2), TORCH),
    ] {
        world.paint(shape, Brush::new(material).only_replacing(M::AIR))?;
    }
    Ok(world)
}

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args().nth(1).ok_or("name the PNG to write")?;
    let gpu = Headless::new()?;
    let mut world = GpuWorld::new(&Simulator::new(&gpu.device, &gpu.queue)?, &cave()?)?;
    gpu.submit(|encoder| {
        (0..150).for_each(|_| world.step(encoder));
        world.explode(encoder, Explosion::new([150, 52], 9).with_power(0.7))?;
        (0..9).for_each(|_| world.step(encoder));
        Ok::<_, Box<dyn Error>>(())
    })?;

    let mut screen = pictures::Screen::new(&gpu, wgpu::TextureFormat::Rgba8UnormSrgb);
    screen.background = wgpu::Color { r: 0.008, g: 0.01, b: 0.02, a: 1.0 };
    let plain = View::new(Camera::fit(SIZE, PANEL));
    let night = plain.with_lighting(Some(Lighting::default().with_ambient([0.06, 0.07, 0.12])));
    let mut pixels = Vec::new();
    for pair in [[plain, night], [plain.with_heat(true), plain.with_awake_chunks(true)]] {
        let [left, right] = pair.map(|view| screen.show_gpu(&world, view));
        for (left, right) in left.chunks(PANEL[0] as usize).zip(right.chunks(PANEL[0] as usize)) {
            pixels.extend(left.iter().chain(right).flat_map(|pixel| &pixel[..3]));
        }
    }
    let mut png = png::Encoder::new(std::fs::File::create(path)?, 2 * PANEL[0], 2 * PANEL[1]);
    png.set_color(png::ColorType::Rgb);
    png.set_compression(png::Compression::High);
    Ok(png.write_header()?.write_image_data(&pixels)?)
}
