use std::fmt;
use std::mem::offset_of;

use lite_automata::{Materials, Rect, Units, World, WorldOptions, backend};

use super::layout::records::State;
use super::layout::{Layout, WORD};
use super::memory::Memory;
use super::schedule::{self, Dispatch};
use super::staging::Staging;
use super::upload::upload;
use crate::device::{Gpu, Texture, extent, rows_of};
use crate::grid::Grid;
use crate::{GpuError, Simulator};

/// A world that lives on the GPU, and gives the same bits as a [`World`].
///
/// Its methods record into the game's encoder and return at once. Submit every such encoder, in the order that they
/// were recorded.
///
/// ```
/// use lite_automata::{MaterialId, Shape};
/// use lite_automata_wgpu::{GpuError, GpuWorld, wgpu};
///
/// fn frame(device: &wgpu::Device, queue: &wgpu::Queue, world: &mut GpuWorld) -> Result<(), GpuError> {
///     let mut encoder = device.create_command_encoder(&Default::default());
///     world.paint(&mut encoder, Shape::circle([64, 60], 3), MaterialId::SAND)?;
///     world.update(&mut encoder);
///     queue.submit([encoder.finish()]);
///     Ok(())
/// }
/// ```
///
/// Steps, edits and snapshots have the names that they have on a [`World`]. For the rest:
///
/// | on a `World` | here |
/// |---|---|
/// | `set` | [`paint`](Self::paint) with a circle of radius 0 |
/// | `state_hash`, `awake_chunks` | [`read_summary`](Self::read_summary) |
/// | `events` | [`read_events`](Self::read_events) |
/// | `cell`, `copy_cells`, `copy_temperatures` | [`read_cells`](Self::read_cells) |
/// | `flow`, `wind` | [`read_flow`](Self::read_flow), [`read_wind`](Self::read_wind) |
/// | `save`, `register_material` and the like | [`read_world`](Self::read_world), and then [`new`](Self::new) again |
///
/// # Limits and memory
///
/// WebGPU's default limits allow 8192 x 8192 cells, or 8192 x 4096 with waves or air. For more, raise the limit that
/// [`GpuError::Limit`] names. A cell takes 9 bytes of GPU memory. Heat adds 8, waves 47, air 3.5 and electricity 4.
///
/// Edits travel through a buffer of 512 KiB. If those that have not run yet need more, as a large stamp does, the world
/// takes more, and gives it back after 600 steps without use.
pub struct GpuWorld {
    pub(super) simulator: Simulator,
    pub(super) layout: Layout,
    /// A world of one cell with the same options, materials, tick and offset. It checks edits as the CPU would.
    pub(super) model: World,
    pub(super) memory: Memory,
    pub(super) staging: Staging,
    /// The dispatches of a step.
    pub(super) schedule: Vec<Dispatch>,
    /// Room for the rows of a shape.
    pub(super) spans: Vec<u32>,
}

/// The part of a rectangle that is in the world.
#[derive(Clone, Copy, Default)]
pub(super) struct Clipped {
    pub(super) inside: Rect,
    /// The columns on the left and the rows at the bottom that were cut off.
    pub(super) skipped: [usize; 2],
}

impl GpuWorld {
    /// Uploads `world` as it is now, with its debris and events. The two then go on identically. A simulator's first
    /// [lifelike](WorldOptions::lifelike) world compiles more kernels, which can take a few seconds.
    ///
    /// # Errors
    /// Fails if the world is beyond the device's limits or memory, or the device is lost.
    pub fn new(simulator: &Simulator, world: &World) -> Result<Self, GpuError> {
        let gpu = &simulator.gpu;
        let layout = Layout { size: world.size(), options: *world.options() };
        layout.check(&gpu.device.limits())?;
        let model = backend::blank_like(world, [1; 2])?;
        simulator.prepare_for(&layout.options, world.materials())?;
        let memory = gpu.catch(|| Memory::new(simulator, &layout, world.materials()))?;
        let staging = gpu.catch(|| Staging::new(gpu))?;
        gpu.catch(|| upload(gpu, &memory, &layout, world))??;
        let spans = Vec::with_capacity(layout.size[1] as usize);
        let schedule = schedule::of_step(&layout, world.materials());
        Ok(Self { simulator: simulator.clone(), layout, model, memory, staging, schedule, spans })
    }

    /// The width and the height, in cells.
    #[must_use]
    pub const fn size(&self) -> [u32; 2] {
        self.layout.size
    }

    /// All of the world's cells.
    #[must_use]
    pub const fn bounds(&self) -> Rect {
        Rect::new([0, 0], self.size())
    }

    /// The options that it was built with.
    #[must_use]
    pub const fn options(&self) -> &WorldOptions {
        &self.layout.options
    }

    /// The registered materials and reactions.
    #[must_use]
    pub const fn materials(&self) -> &Materials {
        self.model.materials()
    }

    /// Converts between a game's coordinates and cells.
    #[must_use]
    pub fn units(&self) -> Units {
        self.model.units()
    }

    /// As [`World::offset`].
    #[must_use]
    pub const fn offset(&self) -> [i32; 2] {
        self.model.offset()
    }

    /// The tick that it has once all that is recorded has run.
    #[must_use]
    pub const fn tick(&self) -> u64 {
        self.model.tick()
    }

    /// Records that the events and the count of missed ones are forgotten. Call it after
    /// [`read_events`](Self::read_events).
    pub fn clear_events(&mut self, encoder: &mut wgpu::CommandEncoder) {
        let start = offset_of!(State, missed_events) as u64;
        let end = offset_of!(State, event_count) as u64 + WORD;
        encoder.clear_buffer(&self.memory.contents.state, start, Some(end - start));
    }

    pub(crate) const fn gpu(&self) -> &Gpu {
        &self.simulator.gpu
    }

    /// `None` if no cell of `rect` is in the world.
    pub(super) fn clip(&self, rect: Rect) -> Option<Clipped> {
        let start = rect.origin.map(|at| at.max(0));
        let length_along = |axis: usize| {
            // The far end of a rectangle need not fit 32 bits.
            let end = (i64::from(rect.origin[axis]) + i64::from(rect.size[axis])).min(self.size()[axis].into());
            u32::try_from(end - i64::from(start[axis])).ok().filter(|&length| length > 0)
        };
        let inside = Rect::new(start, [length_along(0)?, length_along(1)?]);
        let skipped = [0, 1].map(|axis| start[axis].abs_diff(rect.origin[axis]) as usize);
        Some(Clipped { inside, skipped })
    }
}

/// For drawing.
impl GpuWorld {
    pub(crate) const fn grid(&self) -> &Grid {
        &self.memory.contents.grid
    }

    pub(crate) const fn model(&self) -> &World {
        &self.model
    }

    /// Only the GPU knows how many pieces there are, so the draw call takes its arguments from the state.
    pub(crate) fn draw_debris(&self, pass: &mut wgpu::RenderPass<'_>) {
        pass.set_vertex_buffer(0, self.memory.contents.debris.slice(..));
        pass.draw_indirect(&self.memory.contents.state, offset_of!(State, debris_count) as u64);
    }

    /// Records a copy of each chunk's flags to a texel.
    pub(crate) fn copy_chunk_flags(&self, encoder: &mut wgpu::CommandEncoder, texture: &Texture) {
        let rows = rows_of(WORD as u32 * self.layout.chunk_pitch());
        let layout = wgpu::TexelCopyBufferLayout { offset: size_of::<State>() as u64, ..rows };
        let flags = wgpu::TexelCopyBufferInfo { buffer: &self.memory.contents.state, layout };
        encoder.copy_buffer_to_texture(flags, texture.at([0; 2], 0), extent(self.layout.chunk_counts()));
    }
}

impl fmt::Debug for GpuWorld {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GpuWorld").field("size", &self.size()).field("tick", &self.tick()).finish_non_exhaustive()
    }
}
