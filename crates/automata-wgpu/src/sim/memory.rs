//! The buffers and textures of a world.
//!
//! Cells are `R32Uint` textures, not buffers. 8192 x 8192 cells are 256 MiB, twice WebGPU's default for a storage
//! binding, but a texture of that size is allowed, and drawing can read it as it is. Reading and writing a texture in
//! one shader takes WGSL's `readonly_and_readwrite_storage_textures`, and no thread reads back a texel that its
//! dispatch wrote.
//!
//! Each plane that is on is a layer of one array texture, so planes take no bindings of their own. A layer costs 4
//! bytes a cell, and a carried plane has a second one for the spread.

use std::cell::LazyCell;

use lite_automata::Materials;
use lite_automata::backend::Plane;
use wgpu::{BufferUsages, TextureFormat, TextureUsages};

use super::kernels::{Binding, Pass};
use super::layout::records::{Beat, Setup};
use super::layout::waves::{BEAT_PITCH, FIELD_LAYERS, LISTS_PER_ROUND, ROUNDS};
use super::layout::{Layout, WORD, lists, tables};
use super::staging::PAGE_BYTES;
use super::waves::schedule;
use crate::device::{Gpu, Texture, extent};
use crate::grid::Grid;
use crate::{Simulator, variants};

/// The usage of a buffer that kernels bind, and that is also copied to and from.
const COPIED: BufferUsages = BufferUsages::STORAGE.union(BufferUsages::COPY_SRC).union(BufferUsages::COPY_DST);

/// All that one step hands to the next, and so all that a snapshot holds.
#[derive(Debug)]
pub(super) struct Contents {
    pub(super) grid: Grid,
    pub(super) state: wgpu::Buffer,
    pub(super) debris: wgpu::Buffer,
    pub(super) air: wgpu::Buffer,
}

impl Contents {
    pub(super) fn new(gpu: &Gpu, layout: &Layout) -> Self {
        Self {
            grid: grid(gpu, layout, Plane::on(&layout.options).count()),
            // The renderer draws the debris from these two as they are.
            state: gpu.buffer("lite state", layout.state_bytes(), COPIED | BufferUsages::INDIRECT),
            debris: gpu.buffer("lite debris", layout.debris_bytes(), COPIED | BufferUsages::VERTEX),
            air: gpu.buffer("lite air", layout.air_bytes(), COPIED),
        }
    }

    /// Records a copy over `other`. Both must have been made for `layout`.
    pub(super) fn copy_to(&self, encoder: &mut wgpu::CommandEncoder, other: &Self, layout: &Layout) {
        let size = extent(layout.size);
        encoder.copy_texture_to_texture(self.grid.cells.at([0; 2], 0), other.grid.cells.at([0; 2], 0), size);
        for layer in 0..Plane::on(&layout.options).count() as u32 {
            let source = self.grid.planes.at([0; 2], layer);
            encoder.copy_texture_to_texture(source, other.grid.planes.at([0; 2], layer), size);
        }
        encoder.copy_buffer_to_buffer(&self.state, 0, &other.state, 0, self.state.size());
        encoder.copy_buffer_to_buffer(&self.debris, 0, &other.debris, 0, self.debris.size());
        encoder.copy_buffer_to_buffer(&self.air, 0, &other.air, 0, self.air.size());
    }
}

/// Only 32-bit formats can be read and written in one shader, so a plane's 16 bits take a whole word.
fn grid(gpu: &Gpu, layout: &Layout, planes: usize) -> Grid {
    let usage = TextureUsages::STORAGE_BINDING | TextureUsages::COPY_SRC | TextureUsages::COPY_DST;
    Grid::new(gpu, layout.size, planes as u32, TextureFormat::R32Uint, usage)
}

/// What only the kernels of lifelike liquids use. A snapshot needs none of it.
struct WaveMemory {
    beats: wgpu::Buffer,
    field: Texture,
    marks: wgpu::Buffer,
    labels: wgpu::Buffer,
    offers: wgpu::Buffer,
    lengths: wgpu::Buffer,
}

impl WaveMemory {
    fn new(gpu: &Gpu, layout: &Layout) -> Self {
        let schedule = schedule(layout);
        let mut bytes = vec![0; schedule.len() * BEAT_PITCH as usize];
        for (slot, (_, beat)) in bytes.chunks_exact_mut(BEAT_PITCH as usize).zip(&schedule) {
            slot[..size_of::<Beat>()].copy_from_slice(bytemuck::bytes_of(beat));
        }
        let usage = TextureUsages::STORAGE_BINDING;
        Self {
            beats: filled(gpu, "lite beats", BufferUsages::UNIFORM, &bytes),
            field: gpu.texture_array("lite field", layout.size, FIELD_LAYERS, TextureFormat::R32Uint, usage),
            marks: gpu.buffer("lite marks", WORD * u64::from(layout.flag_count()), BufferUsages::STORAGE),
            labels: gpu.buffer("lite labels", layout.label_bytes(), BufferUsages::STORAGE),
            offers: gpu.buffer("lite offers", layout.offer_bytes(), BufferUsages::STORAGE),
            lengths: gpu.buffer("lite lengths", WORD * u64::from(ROUNDS * LISTS_PER_ROUND), BufferUsages::STORAGE),
        }
    }

    /// The first beat. A dispatch moves the binding on to its own.
    fn beat(&self) -> wgpu::BindingResource<'_> {
        let size = wgpu::BufferSize::new(BEAT_PITCH.into());
        wgpu::BindingResource::Buffer(wgpu::BufferBinding { buffer: &self.beats, offset: 0, size })
    }
}

fn filled(gpu: &Gpu, label: &str, usage: BufferUsages, bytes: &[u8]) -> wgpu::Buffer {
    let buffer = gpu.buffer(label, bytes.len() as u64, usage | BufferUsages::COPY_DST);
    gpu.queue.write_buffer(&buffer, 0, bytes);
    buffer
}

pub(super) struct Memory {
    pub(super) contents: Contents,
    pub(super) events: wgpu::Buffer,
    pub(super) edit: wgpu::Buffer,
    pub(super) launches: wgpu::Buffer,
    /// A shift borrows this and the next two. It wakes every chunk, so the next step writes them anew.
    pub(super) spread_cells: Texture,
    pub(super) segments: wgpu::Buffer,
    pub(super) air_sites: wgpu::Buffer,
    /// By [`Pass`], or `None` for one that the world does not need. They keep alive all that only the kernels use.
    bind_groups: Vec<Option<wgpu::BindGroup>>,
}

impl Memory {
    /// The setup, the rules, the lists and the launches are filled in, and the rest is zero.
    pub(super) fn new(simulator: &Simulator, layout: &Layout, materials: &Materials) -> Self {
        let gpu = &simulator.gpu;
        let setup = filled(gpu, "lite setup", BufferUsages::UNIFORM, bytemuck::bytes_of(&Setup::of(layout)));
        let rules = filled(gpu, "lite rules", BufferUsages::STORAGE, &tables::rules(materials, &layout.options));
        let contents = Contents::new(gpu, layout);
        let spread = grid(gpu, layout, Plane::on(&layout.options).filter(|plane| plane.is_carried()).count());
        let segments = gpu.buffer("lite segments", layout.segment_bytes(), COPIED);
        let counts = gpu.buffer("lite counts", WORD * u64::from(layout.counts_length()), BufferUsages::STORAGE);
        let events = gpu.buffer("lite events", layout.event_bytes(), COPIED);
        let flights = gpu.buffer("lite flights", layout.flight_bytes(), BufferUsages::STORAGE);
        let edit = gpu.buffer("lite edit", PAGE_BYTES, COPIED);
        let air_sites = gpu.buffer("lite air sites", layout.air_site_bytes(), COPIED);
        let lists = filled(gpu, "lite lists", BufferUsages::STORAGE, bytemuck::cast_slice(&layout.empty_lists()));
        let usage = BufferUsages::STORAGE | BufferUsages::INDIRECT;
        let launches = filled(gpu, "lite launches", usage, bytemuck::cast_slice(&lists::empty_launches()));
        // Only the passes of the waves ask for it, and a world without waves has none of those.
        let waves = LazyCell::new(|| WaveMemory::new(gpu, layout));

        let entry = |&binding: &Binding| wgpu::BindGroupEntry {
            binding: binding as u32,
            resource: match binding {
                Binding::Setup => setup.as_entire_binding(),
                Binding::State => contents.state.as_entire_binding(),
                Binding::Rules => rules.as_entire_binding(),
                Binding::Cells => contents.grid.cells.binding(),
                Binding::Planes => contents.grid.planes.binding(),
                Binding::SpreadCells => spread.cells.binding(),
                Binding::SpreadPlanes => spread.planes.binding(),
                Binding::Segments | Binding::Landed => segments.as_entire_binding(),
                Binding::Counts => counts.as_entire_binding(),
                Binding::Events => events.as_entire_binding(),
                Binding::Debris => contents.debris.as_entire_binding(),
                Binding::Flights => flights.as_entire_binding(),
                Binding::Edit | Binding::Armed => edit.as_entire_binding(),
                Binding::Air => contents.air.as_entire_binding(),
                Binding::AirSites => air_sites.as_entire_binding(),
                Binding::Lists | Binding::NewLists => lists.as_entire_binding(),
                Binding::Launches => launches.as_entire_binding(),
                Binding::Beat => waves.beat(),
                Binding::Field => waves.field.binding(),
                Binding::Marks => waves.marks.as_entire_binding(),
                Binding::Labels => waves.labels.as_entire_binding(),
                Binding::Offers => waves.offers.as_entire_binding(),
                Binding::Lengths => waves.lengths.as_entire_binding(),
            },
        };
        let bind = |pass: Pass| {
            let entries: Vec<_> = pass.bindings().iter().map(entry).collect();
            Some(gpu.bind_group(simulator.layout(pass)?, &entries))
        };
        let bind_groups = variants()
            .map(|pass: Pass| pass.part().is_needed(&layout.options, materials).then(|| bind(pass))?)
            .collect();
        Self { contents, events, edit, launches, spread_cells: spread.cells, segments, air_sites, bind_groups }
    }

    pub(super) fn bind_group(&self, pass: Pass) -> Option<&wgpu::BindGroup> {
        self.bind_groups[pass as usize].as_ref()
    }
}
