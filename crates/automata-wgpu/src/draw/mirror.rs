//! Keeps textures equal to a world on the CPU.

use std::fmt;

use lite_automata::backend::{self, Piece};
use lite_automata::{Cell, Chunk, Rect, Temperature, World, WorldError};
use wgpu::{BufferUsages, TextureFormat, TextureUsages};

use super::layers::Grid;
use crate::device::{Gpu, Plane};

/// All that a mirror's memory is sized by: a world's size, whether it has heat, and its room for debris.
type Shape = ([u32; 2], bool, u32);

const fn shape_of(world: &World) -> Shape {
    (world.size(), world.options().heat, world.options().debris_capacity)
}

/// Room for one band of chunks on its way to a texture.
pub(super) struct Mirror {
    shape: Shape,
    cells: Vec<Cell>,
    temperatures: Vec<Temperature>,
    /// Each chunk's revision when it was last sent.
    revisions: Vec<u64>,
    /// The world's count of clearings after ours.
    clearings: u32,
    /// Temperatures are sent only while they are shown.
    has_temperatures: bool,
    awake: Vec<u32>,
    pieces: Vec<Piece>,
    pub(super) debris: wgpu::Buffer,
}

impl Mirror {
    pub(super) fn new(gpu: &Gpu, world: &World) -> (Self, Grid) {
        let (size, options, chunks) = (world.size(), world.options(), world.chunks().count());
        let (band, capacity) = ((size[0] * Chunk::SIDE) as usize, options.debris_capacity.max(1) as usize);
        let heat_size = if options.heat { size } else { [1; 2] };
        let grid = Grid {
            cells: gpu.plane("lite cells", size, TextureFormat::R32Uint, TextureUsages::COPY_DST),
            temperatures: gpu.plane("lite temperatures", heat_size, TextureFormat::R16Uint, TextureUsages::COPY_DST),
        };
        let usage = BufferUsages::VERTEX | BufferUsages::COPY_DST;
        let mirror = Self {
            shape: shape_of(world),
            cells: vec![Cell::AIR; band],
            temperatures: vec![Temperature::MIN; if options.heat { band } else { 0 }],
            revisions: vec![0; chunks],
            clearings: 0,
            has_temperatures: false,
            awake: vec![0; chunks],
            pieces: Vec::with_capacity(capacity),
            debris: gpu.buffer("lite debris", (capacity * size_of::<Piece>()) as u64, usage),
        };
        (mirror, grid)
    }

    pub(super) fn fits(&self, world: &World) -> bool {
        self.shape == shape_of(world)
    }

    /// Sends what is dirty, or with `all` everything, clears the rectangles, and returns the bytes sent.
    pub(super) fn send_cells(
        &mut self,
        gpu: &Gpu,
        grid: &Grid,
        world: &mut World,
        all: bool,
        shows_heat: bool,
    ) -> Result<u64, WorldError> {
        let had_temperatures = std::mem::replace(&mut self.has_temperatures, shows_heat && world.options().heat);
        let all = all || self.has_temperatures && !had_temperatures;
        // Once someone else has cleared them, the rectangles no longer cover all that we have missed.
        let trusts_rectangles = !all && self.clearings == backend::clearings(world);
        let (mut sent, mut run) = (0, None::<Rect>);
        for (index, chunk) in world.chunks().enumerate() {
            let has_changed = std::mem::replace(&mut self.revisions[index], chunk.revision) != chunk.revision;
            let Some(dirty) = chunk
                .dirty
                .filter(|_| trusts_rectangles)
                .or((all || has_changed || chunk.dirty.is_some()).then_some(chunk.bounds))
            else {
                continue;
            };
            match &mut run {
                Some(Rect { origin, size })
                    if [origin[0] + size[0] as i32, origin[1]] == dirty.origin && size[1] == dirty.size[1] =>
                {
                    size[0] += dirty.size[0];
                }
                _ => sent += run.replace(dirty).map_or(Ok(0), |rect| self.send(gpu, grid, world, rect))?,
            }
        }
        sent += run.map_or(Ok(0), |rect| self.send(gpu, grid, world, rect))?;
        world.clear_dirty();
        self.clearings = backend::clearings(world);
        Ok(sent)
    }

    fn send(&mut self, gpu: &Gpu, grid: &Grid, world: &World, rect: Rect) -> Result<u64, WorldError> {
        let (origin, area) = (rect.origin.map(i32::cast_unsigned), (rect.size[0] * rect.size[1]) as usize);
        world.copy_cells(rect, &mut self.cells[..area])?;
        let mut sent = gpu.write_plane(&grid.cells, origin, rect.size, bytemuck::cast_slice(&self.cells[..area]));
        if self.has_temperatures {
            let temperatures = &mut self.temperatures[..area];
            world.copy_temperatures(rect, temperatures)?;
            sent += gpu.write_plane(&grid.temperatures, origin, rect.size, bytemuck::cast_slice(temperatures));
        }
        Ok(sent)
    }

    /// Sends which chunks are awake, if that has changed, and returns the bytes sent.
    pub(super) fn send_awake(&mut self, gpu: &Gpu, plane: &Plane, world: &World) -> u64 {
        let mut has_changed = false;
        for (chunk, sent) in world.chunks().zip(&mut self.awake) {
            has_changed |= std::mem::replace(sent, chunk.is_awake.into()) != u32::from(chunk.is_awake);
        }
        let size = [plane.texture.width(), plane.texture.height()];
        if has_changed { gpu.write_plane(plane, [0; 2], size, bytemuck::cast_slice(&self.awake)) } else { 0 }
    }

    /// Sends the debris if it has changed, and then returns the bytes sent.
    pub(super) fn send_debris(&mut self, gpu: &Gpu, world: &World) -> Option<u64> {
        let pieces = world.debris().iter().map(backend::piece);
        if pieces.clone().eq(self.pieces.iter().copied()) {
            return None;
        }
        self.pieces.clear();
        self.pieces.extend(pieces);
        gpu.queue.write_buffer(&self.debris, 0, bytemuck::cast_slice(&self.pieces));
        Some(size_of_val(&self.pieces[..]) as u64)
    }
}

impl fmt::Debug for Mirror {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Mirror").finish_non_exhaustive()
    }
}
