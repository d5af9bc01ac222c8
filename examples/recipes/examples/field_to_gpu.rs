//! A baked field as a GPU's instance buffer, one point a sample, and back again with every bit in place.
//! `cargo run --release -p lite-recipes --example field_to_gpu`

use anyhow::{Result, ensure};
use bytemuck::{Pod, Zeroable};
use lite_automata_wgpu::Headless;
use lite_automata_wgpu::wgpu::util::{BufferInitDescriptor, DeviceExt};
use lite_automata_wgpu::wgpu::{self, BufferUsages};
use lite_color::{ColorMap, Gradient, Preset};
use lite_noise::{Noise2, NoiseOptions, Region};

/// The vertex formats `Float32x3` and `Unorm8x4`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Point {
    position: [f32; 3],
    color: [u8; 4],
}

fn round_trip(gpu: &Headless) -> Result<()> {
    let noise = Noise2::new(3, NoiseOptions::default().with_octaves(5))?;
    let mut heights = vec![0.0; 256 * 256];
    noise.fill(Region::new([0, 0], [256, 256]), &mut heights)?;
    let map = ColorMap::new(&Gradient::preset(Preset::Terrain)).with_range(noise.range())?;
    let point = |(&height, n): (&f32, u32)| Point {
        position: [(n % 256) as f32, height, (n / 256) as f32],
        color: map.color(height),
    };
    let points: Vec<_> = heights.iter().zip(0..).map(point).collect();

    // A game would now draw with `set_vertex_buffer(0, instances.slice(..))`.
    let (contents, usage) = (bytemuck::cast_slice(&points), BufferUsages::VERTEX | BufferUsages::COPY_SRC);
    let instances = gpu.device.create_buffer_init(&BufferInitDescriptor { label: None, contents, usage });

    let (size, usage) = (instances.size(), BufferUsages::MAP_READ | BufferUsages::COPY_DST);
    let back =
        gpu.device.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false });
    gpu.submit(|encoder| encoder.copy_buffer_to_buffer(&instances, 0, &back, 0, size));
    back.map_async(wgpu::MapMode::Read, .., drop);
    gpu.device.poll(wgpu::PollType::wait_indefinitely())?;
    let returned: Vec<Point> = bytemuck::cast_slice(&back.get_mapped_range(..)?).to_vec();

    let is_exact =
        returned.iter().map(|point| point.position[1].to_bits()).eq(heights.iter().map(|height| height.to_bits()));
    ensure!(is_exact && bytemuck::cast_slice::<_, u8>(&returned) == contents, "the field came back changed");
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
