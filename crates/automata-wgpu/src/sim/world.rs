use std::fmt;
use std::mem::offset_of;

use lite_automata::{Cell, Chunk, Materials, Rect, Temperature, Units, World, WorldOptions, backend};
use wgpu::{BufferUsages, TextureFormat, TextureUsages};

use super::layout::{
    AWAKE, FALL_COLUMNS, FLOW_WINDOW, Header, Layout, REACT_TILE, SLIDE_ROWS, TALLY_GROUP, THREADS, UNCHECKED,
    UNHASHED, event_record,
};
use super::staging::{PAGE_BYTES, Staging};
use super::tables;
use crate::device::{Gpu, Plane, extent, rows_of};
use crate::draw::Grid;
use crate::{GpuError, Simulator};

/// A world that lives on the GPU, and gives the same bits as a [`World`].
///
/// Its methods record into the game's encoder and return at once. Submit every such encoder, in the order that they
/// were recorded.
pub struct GpuWorld {
    pub(super) simulator: Simulator,
    pub(super) layout: Layout,
    /// A world of one cell with the same options, materials, tick and offset. It checks edits as the CPU would.
    pub(super) model: World,
    pub(super) memory: Memory,
    pub(super) events: wgpu::Buffer,
    bindings: wgpu::BindGroup,
    /// Room for the rows of a shape.
    pub(super) spans: Vec<u32>,
    pub(super) staging: Staging,
    pub(super) edit: wgpu::Buffer,
    pub(super) edit_bindings: wgpu::BindGroup,
}

/// All that a moment of a world consists of.
#[derive(Debug)]
pub(super) struct Memory {
    pub(super) grid: Grid,
    pub(super) state: wgpu::Buffer,
    pub(super) debris: wgpu::Buffer,
}

const COPIED: BufferUsages = BufferUsages::STORAGE.union(BufferUsages::COPY_SRC).union(BufferUsages::COPY_DST);

fn grid(gpu: &Gpu, layout: &Layout) -> Grid {
    let usage = TextureUsages::STORAGE_BINDING | TextureUsages::COPY_SRC | TextureUsages::COPY_DST;
    Grid {
        cells: gpu.plane("lite cells", layout.size, TextureFormat::R32Uint, usage),
        temperatures: gpu.plane("lite temperatures", layout.heat_size(), TextureFormat::R32Uint, usage),
    }
}

impl Memory {
    pub(super) fn new(gpu: &Gpu, layout: &Layout) -> Self {
        Self {
            grid: grid(gpu, layout),
            state: gpu.buffer("lite state", layout.state_bytes(), COPIED | BufferUsages::INDIRECT),
            debris: gpu.buffer("lite debris", layout.debris_bytes(), COPIED | BufferUsages::VERTEX),
        }
    }
}

impl GpuWorld {
    /// Uploads `world` as it is now, with its debris and events. The two then go on identically.
    ///
    /// # Errors
    /// Fails if the world is beyond the device's limits or memory, or the device is lost.
    pub fn new(simulator: &Simulator, world: &World) -> Result<Self, GpuError> {
        let (gpu, layout) = (&simulator.gpu, Layout { size: world.size(), options: *world.options() });
        layout.check(&gpu.device.limits())?;
        let model = backend::blank_like(world, [1; 2])?;
        let uploaded = gpu.catch(|| {
            let filled = |label, usage, bytes: &[u8]| {
                let buffer = gpu.buffer(label, bytes.len() as u64, usage | BufferUsages::COPY_DST);
                gpu.queue.write_buffer(&buffer, 0, bytes);
                buffer
            };
            let setup = filled("lite setup", BufferUsages::UNIFORM, bytemuck::bytes_of(&layout.setup()));
            let rules = filled("lite rules", COPIED, bytemuck::cast_slice(&tables::rules(world.materials())));
            let (memory, spread) = (Memory::new(gpu, &layout), grid(gpu, &layout));
            let lines = gpu.buffer("lite lines", layout.line_bytes(), BufferUsages::STORAGE);
            let tallies = gpu.buffer("lite tallies", 4 * u64::from(layout.tally_count()), BufferUsages::STORAGE);
            let events = gpu.buffer("lite events", layout.event_bytes(), COPIED);
            let flights = gpu.buffer("lite flights", layout.flight_bytes(), BufferUsages::STORAGE);
            let bindings = gpu.bind(
                &simulator.kernels.world_layout,
                [
                    setup.as_entire_binding(),
                    rules.as_entire_binding(),
                    memory.grid.cells.binding(),
                    memory.grid.temperatures.binding(),
                    spread.cells.binding(),
                    spread.temperatures.binding(),
                    memory.state.as_entire_binding(),
                    lines.as_entire_binding(),
                    tallies.as_entire_binding(),
                    events.as_entire_binding(),
                    memory.debris.as_entire_binding(),
                    flights.as_entire_binding(),
                ],
            );
            let spans = Vec::with_capacity(layout.size[1] as usize);
            let edit = gpu.buffer("lite edit", PAGE_BYTES, COPIED);
            let edit_bindings = gpu.bind(&simulator.kernels.order_layout, [edit.as_entire_binding()]);
            Self {
                simulator: simulator.clone(),
                layout,
                model,
                memory,
                events,
                bindings,
                spans,
                staging: Staging::new(gpu),
                edit,
                edit_bindings,
            }
        })?;
        gpu.catch(|| uploaded.upload(world))??;
        Ok(uploaded)
    }

    fn upload(&self, world: &World) -> Result<(), GpuError> {
        let (gpu, Memory { grid, state, debris }, [width, height]) = (self.gpu(), &self.memory, self.size());
        for y in (0..height).step_by(Chunk::SIDE as usize) {
            let band = Rect::new([0, y as i32], [width, Chunk::SIDE.min(height - y)]);
            let mut cells = vec![Cell::AIR; (width * band.size[1]) as usize];
            world.copy_cells(band, &mut cells)?;
            gpu.write_plane(&grid.cells, [0, y], band.size, bytemuck::cast_slice(&cells));
            if world.options().heat {
                let mut temperatures = vec![Temperature::MIN; cells.len()];
                world.copy_temperatures(band, &mut temperatures)?;
                let words: Vec<u32> = temperatures.iter().map(|it| it.to_raw().into()).collect();
                gpu.write_plane(&grid.temperatures, [0, y], band.size, bytemuck::cast_slice(&words));
            }
        }
        let mut flags = vec![0; self.layout.flag_count() as usize];
        for ((_, at), chunk) in self.layout.chunks().zip(world.chunks()) {
            flags[at] = UNCHECKED | UNHASHED | if chunk.is_awake { AWAKE } else { 0 };
        }
        let pieces: Vec<_> = world.debris().iter().map(backend::piece).collect();
        let events: Vec<_> = world.events().iter().map(event_record).collect();
        gpu.queue.write_buffer(state, 0, bytemuck::bytes_of(&Header::of(world)));
        gpu.queue.write_buffer(state, size_of::<Header>() as u64, bytemuck::cast_slice(&flags));
        gpu.queue.write_buffer(debris, 0, bytemuck::cast_slice(&pieces));
        gpu.queue.write_buffer(&self.events, 0, bytemuck::cast_slice(&events));
        Ok(())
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

    /// Records [`sub_steps`](WorldOptions::sub_steps) steps. Call it once a frame.
    pub fn update(&mut self, encoder: &mut wgpu::CommandEncoder) {
        (0..self.options().sub_steps).for_each(|_| self.step(encoder));
    }

    /// Records one step. Nothing is uploaded or read back, and sleeping chunks are skipped.
    pub fn step(&mut self, encoder: &mut wgpu::CommandEncoder) {
        let (kernels, layout, [width, height]) = (&*self.simulator.kernels, &self.layout, self.size());
        let pieces = layout.options.debris_capacity.div_ceil(THREADS);
        let lists = if layout.options.event_capacity == 0 { 0 } else { layout.event_lists().div_ceil(TALLY_GROUP) };
        self.dispatch(
            encoder,
            None,
            &[
                (&kernels.begin_step, [layout.flag_count().max(layout.tally_count()).div_ceil(THREADS), 1]),
                (&kernels.fall, [width.div_ceil(FALL_COLUMNS), 1]),
                (&kernels.slide, [width.div_ceil(Chunk::SIDE), height.div_ceil(SLIDE_ROWS)]),
                (&kernels.flow_first, [width.div_ceil(FLOW_WINDOW), height]),
                (&kernels.flow_second, [width.div_ceil(FLOW_WINDOW), height]),
                (&kernels.react, [width.div_ceil(REACT_TILE), height.div_ceil(REACT_TILE)]),
                (&kernels.list_events, [lists, 1]),
                (&kernels.fly, [pieces, 1]),
                (&kernels.land, [pieces, 1]),
                (&kernels.close_ranks, [pieces, 1]),
                (&kernels.finish_step, [1, 1]),
            ],
        );
        self.staging.count_step();
        let (tick, offset) = (self.tick().wrapping_add(1), self.model.offset());
        backend::set_moment(&mut self.model, tick, offset);
    }

    /// Records that the events and the count of missed ones are forgotten. Call it after
    /// [`read_events`](Self::read_events).
    pub fn clear_events(&mut self, encoder: &mut wgpu::CommandEncoder) {
        let (start, last) = (offset_of!(Header, missed_events) as u64, offset_of!(Header, event_count) as u64);
        encoder.clear_buffer(&self.memory.state, start, Some(last + 4 - start));
    }

    /// Records a pass that runs each kernel on so many workgroups, in turn.
    pub(super) fn dispatch(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        order: Option<&wgpu::BindGroup>,
        kernels: &[(&wgpu::ComputePipeline, [u32; 2])],
    ) {
        let descriptor = wgpu::ComputePassDescriptor { label: Some("lite simulation"), timestamp_writes: None };
        let mut pass = encoder.begin_compute_pass(&descriptor);
        pass.set_bind_group(0, &self.bindings, &[]);
        if let Some(order) = order {
            pass.set_bind_group(1, order, &[]);
        }
        for &(kernel, [across, up]) in kernels.iter().filter(|(_, [across, _])| *across > 0) {
            pass.set_pipeline(kernel);
            pass.dispatch_workgroups(across, up, 1);
        }
    }

    pub(crate) const fn gpu(&self) -> &Gpu {
        &self.simulator.gpu
    }

    /// The part of `rect` that is in the world, and how far its origin is from that of `rect`.
    pub(super) fn clip(&self, rect: Rect) -> Option<(Rect, [usize; 2])> {
        let start = rect.origin.map(|at| at.max(0));
        let [width, height] = [0, 1].map(|axis| {
            let end = (i64::from(rect.origin[axis]) + i64::from(rect.size[axis])).min(self.size()[axis].into());
            u32::try_from(end - i64::from(start[axis])).ok().filter(|&length| length > 0)
        });
        let skipped = [0, 1].map(|axis| start[axis].abs_diff(rect.origin[axis]) as usize);
        Some((Rect::new(start, [width?, height?]), skipped))
    }
}

/// For drawing.
impl GpuWorld {
    pub(crate) const fn grid(&self) -> &Grid {
        &self.memory.grid
    }

    pub(crate) const fn model(&self) -> &World {
        &self.model
    }

    pub(crate) fn draw_debris(&self, pass: &mut wgpu::RenderPass<'_>) {
        pass.set_vertex_buffer(0, self.memory.debris.slice(..));
        pass.draw_indirect(&self.memory.state, offset_of!(Header, debris_count) as u64);
    }

    pub(crate) fn copy_chunk_flags(&self, encoder: &mut wgpu::CommandEncoder, plane: &Plane) {
        let layout = wgpu::TexelCopyBufferLayout {
            offset: size_of::<Header>() as u64,
            ..rows_of(4 * self.layout.chunk_pitch())
        };
        let flags = wgpu::TexelCopyBufferInfo { buffer: &self.memory.state, layout };
        encoder.copy_buffer_to_texture(flags, plane.at([0; 2]), extent(self.layout.chunk_counts()));
    }
}

impl fmt::Debug for GpuWorld {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GpuWorld").field("size", &self.size()).field("tick", &self.tick()).finish_non_exhaustive()
    }
}
