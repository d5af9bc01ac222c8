//! A baked field as a GPU's instance buffer, one point a sample, and back again with every bit in place.
//! `cargo run --release -p lite-recipes --example field_to_gpu`

use anyhow::{Result, ensure};
use bytemuck::{Pod, Zeroable};
use lite_automata_wgpu::Headless;
use lite_automata_wgpu::wgpu::util::{BufferInitDescriptor, DeviceExt};
use lite_automata_wgpu::wgpu::{self, BufferUsages};
use lite_color::{ColorMap, Gradient, Preset};
use lite_noise::{Noise2, NoiseOptions, Region};

/// The samples along each side of the field.
const SIDE: u32 = 256;

/// The vertex formats `Float32x3` and `Unorm8x4`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Point {
    position: [f32; 3],
    color: [u8; 4],
}

/// Copies a buffer's points to the CPU, and waits for them.
fn read_back(gpu: &Headless, buffer: &wgpu::Buffer) -> Result<Vec<Point>> {
    // A vertex buffer cannot be mapped, so its bytes go through one that can.
    let readable = gpu.device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: buffer.size(),
        usage: BufferUsages::MAP_READ | BufferUsages::COPY_DST,
        mapped_at_creation: false,
    });
    gpu.submit(|encoder| encoder.copy_buffer_to_buffer(buffer, 0, &readable, 0, buffer.size()));
    readable.map_async(wgpu::MapMode::Read, .., drop);
    gpu.device.poll(wgpu::PollType::wait_indefinitely())?;
    Ok(bytemuck::cast_slice(&readable.get_mapped_range(..)?).to_vec())
}

fn round_trip(gpu: &Headless) -> Result<()> {
    // 1. Bake the field.
    let noise = Noise2::new(3, NoiseOptions::default().with_octaves(5))?;
    let mut heights = vec![0.0; (SIDE * SIDE) as usize];
    noise.fill(Region::new([0, 0], [SIDE; 2]), &mut heights)?;

    // 2. Make a point of each sample. The field lies row by row, and y is up.
    let map = ColorMap::new(&Gradient::preset(Preset::Terrain)).with_range(noise.range())?;
    let point = |(&height, index): (&f32, u32)| Point {
        position: [(index % SIDE) as f32, height, (index / SIDE) as f32],
        color: map.color(height),
    };
    let points: Vec<_> = heights.iter().zip(0..).map(point).collect();

    // 3. Upload them. A game would now draw with `set_vertex_buffer(0, instances.slice(..))`.
    let contents = bytemuck::cast_slice(&points);
    let usage = BufferUsages::VERTEX | BufferUsages::COPY_SRC;
    let instances = gpu.device.create_buffer_init(&BufferInitDescriptor { label: None, contents, usage });

    // 4. Check what the GPU holds. Bits are compared, since `==` takes -0.0 for 0.0.
    let returned = read_back(gpu, &instances)?;
    let returned_heights = returned.iter().map(|point| point.position[1].to_bits());
    let is_exact = returned_heights.eq(heights.iter().map(|height| height.to_bits()));
    ensure!(is_exact && bytemuck::cast_slice::<_, u8>(&returned) == contents, "the field came back changed");
    let size = instances.size();
    println!("{} points, {size} bytes, came back from {} unchanged", points.len(), gpu.adapter.name);
    Ok(())
}

fn main() -> Result<()> {
    round_trip(&Headless::new()?)
}

#[test]
fn the_field_comes_back_exactly() {
    match Headless::new() {
        Err(_) if std::env::var("LITE_REQUIRE_GPU").as_deref() != Ok("1") => eprintln!("SKIPPED"),
        gpu => round_trip(&gpu.unwrap()).unwrap(),
    }
}
