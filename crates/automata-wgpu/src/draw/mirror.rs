//! Keeps textures equal to a world on the CPU.

use std::fmt;

use lite_automata::backend::{self, Particle};
use lite_automata::{Cell, Chunk, Rect, Temperature, World, WorldError};
use wgpu::{BufferUsages, TextureFormat, TextureUsages};

use crate::device::{Gpu, Texture};
use crate::grid::{Grid, HEAT_LAYER};
use crate::sim::layout::records::AWAKE;

/// All that a mirror's memory is sized by.
#[derive(PartialEq)]
struct Capacity {
    size: [u32; 2],
    has_heat: bool,
    debris: u32,
}

impl Capacity {
    const fn of(world: &World) -> Self {
        Self { size: world.size(), has_heat: world.options().heat, debris: world.options().debris_capacity }
    }
}

/// What was last sent, and room for what is on its way.
pub(super) struct Mirror {
    capacity: Capacity,
    /// Room for one row of chunks.
    cells: Vec<Cell>,
    temperatures: Vec<Temperature>,
    /// Each chunk's revision when it was last sent.
    revisions: Vec<u64>,
    /// How often the world's dirty rectangles had been cleared when this last did so.
    clearings: u32,
    /// Temperatures are sent only while they are shown.
    has_temperatures: bool,
    awake: Vec<u32>,
    pieces: Vec<Particle>,
    pub(super) debris: wgpu::Buffer,
}

impl Mirror {
    /// Of the planes, only heat is drawn.
    pub(super) fn grid_for(gpu: &Gpu, world: &World) -> Grid {
        Grid::new(gpu, world.size(), world.options().heat.into(), TextureFormat::R16Uint, TextureUsages::COPY_DST)
    }

    pub(super) fn new(gpu: &Gpu, world: &World) -> Self {
        let capacity = Capacity::of(world);
        let chunks = world.chunks().count();
        let band = (capacity.size[0] * Chunk::SIDE) as usize;
        let pieces = capacity.debris.max(1) as usize;
        let usage = BufferUsages::VERTEX | BufferUsages::COPY_DST;
        Self {
            cells: vec![Cell::AIR; band],
            temperatures: vec![Temperature::MIN; if capacity.has_heat { band } else { 0 }],
            revisions: vec![0; chunks],
            clearings: 0,
            has_temperatures: false,
            awake: vec![0; chunks],
            pieces: Vec::with_capacity(pieces),
            debris: gpu.buffer("lite debris", (pieces * size_of::<Particle>()) as u64, usage),
            capacity,
        }
    }

    pub(super) fn fits(&self, world: &World) -> bool {
        self.capacity == Capacity::of(world)
    }

    /// Sends what is dirty, or all of a world that `is_new`, clears the rectangles, and returns the bytes sent.
    pub(super) fn send_cells(
        &mut self,
        gpu: &Gpu,
        grid: &Grid,
        world: &mut World,
        is_new: bool,
        shows_heat: bool,
    ) -> Result<u64, WorldError> {
        let needs_temperatures = shows_heat && world.options().heat;
        let sends_all = is_new || (needs_temperatures && !self.has_temperatures);
        self.has_temperatures = needs_temperatures;
        // Once someone else has cleared them, the rectangles no longer cover all that we have missed.
        let trusts_rectangles = !sends_all && self.clearings == backend::clearings(world);

        let mut sent = 0;
        let mut pending: Option<Rect> = None;
        for (index, chunk) in world.chunks().enumerate() {
            let has_changed = self.revisions[index] != chunk.revision || chunk.dirty.is_some();
            self.revisions[index] = chunk.revision;
            let dirty = match chunk.dirty {
                Some(dirty) if trusts_rectangles => dirty,
                _ if sends_all || has_changed => chunk.bounds,
                _ => continue,
            };
            // Each write has a cost of its own, so rectangles that line up side by side go as one.
            if let Some(rect) = pending.as_mut().filter(|rect| continues(**rect, dirty)) {
                rect.size[0] += dirty.size[0];
            } else if let Some(rect) = pending.replace(dirty) {
                sent += self.send(gpu, grid, world, rect)?;
            }
        }
        if let Some(rect) = pending {
            sent += self.send(gpu, grid, world, rect)?;
        }
        world.clear_dirty();
        self.clearings = backend::clearings(world);
        Ok(sent)
    }

    fn send(&mut self, gpu: &Gpu, grid: &Grid, world: &World, rect: Rect) -> Result<u64, WorldError> {
        let area = (rect.size[0] * rect.size[1]) as usize;
        let cells = &mut self.cells[..area];
        world.copy_cells(rect, cells)?;
        let mut sent = gpu.write_texture(&grid.cells, 0, rect, bytemuck::cast_slice(cells));
        if self.has_temperatures {
            let temperatures = &mut self.temperatures[..area];
            world.copy_temperatures(rect, temperatures)?;
            sent += gpu.write_texture(&grid.planes, HEAT_LAYER, rect, bytemuck::cast_slice(temperatures));
        }
        Ok(sent)
    }

    /// Sends which chunks are awake, if that has changed, and returns the bytes sent.
    pub(super) fn send_awake(&mut self, gpu: &Gpu, texture: &Texture, world: &World) -> u64 {
        let mut has_changed = false;
        for (chunk, sent) in world.chunks().zip(&mut self.awake) {
            let flags = if chunk.is_awake { AWAKE } else { 0 };
            has_changed |= *sent != flags;
            *sent = flags;
        }
        if has_changed { gpu.write_texture(texture, 0, texture.bounds(), bytemuck::cast_slice(&self.awake)) } else { 0 }
    }

    /// Sends the debris if it has changed, and then returns the bytes sent.
    pub(super) fn send_debris(&mut self, gpu: &Gpu, world: &World) -> Option<u64> {
        let pieces = world.debris().iter().map(backend::particle);
        if pieces.clone().eq(self.pieces.iter().copied()) {
            return None;
        }
        self.pieces.clear();
        self.pieces.extend(pieces);
        gpu.queue.write_buffer(&self.debris, 0, bytemuck::cast_slice(&self.pieces));
        Some(size_of_val(&self.pieces[..]) as u64)
    }
}

/// Whether `right` starts where `left` ends, and has the same rows.
fn continues(left: Rect, right: Rect) -> bool {
    let end = left.origin[0] + left.size[0] as i32;
    right.origin == [end, left.origin[1]] && right.size[1] == left.size[1]
}

impl fmt::Debug for Mirror {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Mirror").finish_non_exhaustive()
    }
}
