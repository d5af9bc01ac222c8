//! Copies a world from the CPU into fresh memory.

use lite_automata::{Cell, Chunk, Rect, World, WorldError, backend};

use super::layout::Layout;
use super::layout::air::AirNode;
use super::layout::events::EventRecord;
use super::layout::records::{AWAKE, State, UNCHECKED, UNHASHED};
use super::memory::Memory;
use crate::device::Gpu;
use crate::grid::{Grid, layers};

pub(super) fn upload(gpu: &Gpu, memory: &Memory, layout: &Layout, world: &World) -> Result<(), WorldError> {
    // A row of chunks at a time, so that a large world is not held twice on the CPU.
    let [width, height] = layout.size;
    for y in (0..height).step_by(Chunk::SIDE as usize) {
        let band = Rect::new([0, y as i32], [width, Chunk::SIDE.min(height - y)]);
        upload_band(gpu, &memory.contents.grid, world, band)?;
    }

    // The spread textures are empty, so the first step must visit every chunk.
    let mut flags = vec![0; layout.flag_count() as usize];
    for ((_, index), chunk) in layout.chunks().zip(world.chunks()) {
        flags[index] = UNCHECKED | UNHASHED | if chunk.is_awake { AWAKE } else { 0 };
    }
    let state = &memory.contents.state;
    gpu.queue.write_buffer(state, 0, bytemuck::bytes_of(&State::of(world)));
    gpu.queue.write_buffer(state, size_of::<State>() as u64, bytemuck::cast_slice(&flags));

    let debris: Vec<_> = world.debris().iter().map(backend::particle).collect();
    gpu.queue.write_buffer(&memory.contents.debris, 0, bytemuck::cast_slice(&debris));
    let air: Vec<_> = layout.nodes().places().map(|node| AirNode::of(backend::air(world, node))).collect();
    gpu.queue.write_buffer(&memory.contents.air, 0, bytemuck::cast_slice(&air));
    let events: Vec<_> = world.events().iter().copied().map(EventRecord::of).collect();
    gpu.queue.write_buffer(&memory.events, 0, bytemuck::cast_slice(&events));
    Ok(())
}

fn upload_band(gpu: &Gpu, grid: &Grid, world: &World, band: Rect) -> Result<(), WorldError> {
    let area = (band.size[0] * band.size[1]) as usize;
    let mut cells = vec![Cell::AIR; area];
    world.copy_cells(band, &mut cells)?;
    gpu.write_texture(&grid.cells, 0, band, bytemuck::cast_slice(&cells));

    for (layer, plane) in (0..).zip(layers(world.options())) {
        let mut values = vec![0; area];
        backend::copy_plane(world, plane, band, &mut values)?;
        let words: Vec<u32> = values.into_iter().map(u32::from).collect();
        gpu.write_texture(&grid.planes, layer, band, bytemuck::cast_slice(&words));
    }
    Ok(())
}
