//! What can be read back from a world, and how each is decoded.

use bytemuck::Pod;
use lite_automata::backend::{self, Piece};
use lite_automata::{Cell, Event, Rect, Temperature, World, WorldError};

use super::layout::{AWAKE, EventRecord, Header, Layout, event_from, padded_row};
use super::readback::{Decode, PARTS};
use crate::device::{extent, rows_of};
use crate::{GpuError, GpuWorld, Readback};

/// A few numbers about a world.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// The tick at which they were taken.
    pub tick: u64,
    /// What [`World::state_hash`] gives for the same world.
    pub state_hash: u64,
    /// How many chunks were awake.
    pub awake_chunks: usize,
    /// How many pieces of debris were in flight.
    pub debris: usize,
}

/// The events since [`GpuWorld::clear_events`].
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Events {
    /// The tick at which they were read.
    pub tick: u64,
    /// As [`World::events`], in the same order.
    pub events: Vec<Event>,
    /// As [`World::missed_events`].
    pub missed: u64,
}

/// A rectangle of a world, row by row from the bottom.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cells {
    /// The tick at which it was read.
    pub tick: u64,
    /// Where it is.
    pub rect: Rect,
    /// As [`World::copy_cells`] gives them, with air outside the world.
    pub cells: Vec<Cell>,
    /// As [`World::copy_temperatures`] gives them, or empty where heat is off.
    pub temperatures: Vec<Temperature>,
    /// The width of the part that is in the world, and the index of its first cell.
    inside: [usize; 2],
}

impl Cells {
    /// The cell at a place in the world, or `None` outside the rectangle.
    #[must_use]
    pub fn cell(&self, place: [i32; 2]) -> Option<Cell> {
        let [x, y] = [0, 1].map(|axis| place[axis].abs_diff(self.rect.origin[axis]) as usize);
        self.rect.contains(place).then(|| self.cells.get(y * self.rect.size[0] as usize + x).copied())?
    }
}

/// Each records a read, whose answer is the world as all that was recorded before has left it.
impl GpuWorld {
    /// Records a read of the state hash and a few counts. Only chunks that were awake since the last are hashed again.
    ///
    /// # Errors
    /// Fails if `readback` is busy, or the device is lost or out of memory.
    pub fn read_summary(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        readback: &mut Readback<Summary>,
    ) -> Result<(), GpuError> {
        let read = Read { records: &[&self.memory.state, &self.memory.debris], inside: None };
        readback.reserve(self.gpu(), read.sizes(self))?;
        readback.answer.get_or_insert_default();
        self.dispatch(encoder, None, &[(&self.simulator.kernels.hash_chunks, self.layout.chunk_counts())]);
        read.record(encoder, self, readback, |summary, layout, [records, ..]| {
            let (header, flags, sums, debris) = split_state(layout, records);
            let debris = items(debris).take(header.debris_count as usize);
            *summary = Summary {
                tick: header.tick,
                state_hash: backend::state_hash(
                    layout.size,
                    header.seed,
                    header.tick,
                    header.offset,
                    items(sums),
                    debris,
                ),
                awake_chunks: items::<u32>(flags).filter(|flags| flags & AWAKE != 0).count(),
                debris: header.debris_count as usize,
            };
        });
        Ok(())
    }

    /// Records a read of the events. Follow it with [`clear_events`](Self::clear_events) to get each once.
    ///
    /// # Errors
    /// As [`read_summary`](Self::read_summary).
    pub fn read_events(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        readback: &mut Readback<Events>,
    ) -> Result<(), GpuError> {
        let read = Read { records: &[&self.memory.state, &self.events], inside: None };
        readback.reserve(self.gpu(), read.sizes(self))?;
        let list = &mut readback.answer.get_or_insert_default().events;
        list.clear();
        list.reserve(self.options().event_capacity as usize);
        read.record(encoder, self, readback, |events, layout, [records, ..]| {
            let (header, .., list) = split_state(layout, records);
            (events.tick, events.missed) = (header.tick, header.missed_events);
            events.events.extend(decode_events(&header, list));
        });
        Ok(())
    }

    /// Records a read of the cells and temperatures of `rect`, any part of which may lie outside the world.
    ///
    /// # Errors
    /// As [`read_summary`](Self::read_summary), or if the rectangle has more cells than a world can or than fit in
    /// one of the device's buffers.
    pub fn read_cells(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        rect: Rect,
        readback: &mut Readback<Cells>,
    ) -> Result<(), GpuError> {
        let area = u64::from(rect.size[0]) * u64::from(rect.size[1]);
        if area > World::MAX_CELLS {
            return Err(WorldError::Size { size: rect.size }.into());
        }
        let clipped = self.clip(rect);
        let read = Read { records: &[], inside: clipped.map(|(inside, _)| inside) };
        readback.reserve(self.gpu(), read.sizes(self))?;
        let region = readback.answer.get_or_insert_default();
        let (inside, [left, below]) = clipped.unwrap_or_default();
        (region.tick, region.rect) = (self.tick(), rect);
        region.inside = [inside.size[0] as usize, below * rect.size[0] as usize + left];
        refill(&mut region.cells, area as usize, Cell::AIR)?;
        refill(&mut region.temperatures, if self.options().heat { area as usize } else { 0 }, self.options().ambient)?;
        read.record(encoder, self, readback, |region, _, [_, cells, temperatures]| {
            let ([width, first], pitch) = (region.inside, region.rect.size[0] as usize);
            texels(cells, width).for_each(|([x, y], word)| region.cells[first + y * pitch + x] = bytemuck::cast(word));
            for ([x, y], word) in texels(temperatures, width) {
                region.temperatures[first + y * pitch + x] = Temperature::from_raw(word as u16);
            }
        });
        Ok(())
    }

    /// Records a read of everything, as a new [`World`] that goes on identically. It allocates that world.
    ///
    /// # Errors
    /// As [`read_cells`](Self::read_cells).
    pub fn read_world(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        readback: &mut Readback<World>,
    ) -> Result<(), GpuError> {
        let read =
            Read { records: &[&self.memory.state, &self.memory.debris, &self.events], inside: Some(self.bounds()) };
        readback.reserve(self.gpu(), read.sizes(self))?;
        readback.answer = Some(backend::blank_like(&self.model, self.size())?);
        read.record(encoder, self, readback, decode_world);
        Ok(())
    }

    /// Blocks until all that was submitted has run, and gives the world as it then is. A browser lacks it.
    ///
    /// # Errors
    /// As [`read_world`](Self::read_world).
    #[cfg(not(target_family = "wasm"))]
    pub fn to_world(&self) -> Result<World, GpuError> {
        let mut encoder = self.gpu().device.create_command_encoder(&wgpu::CommandEncoderDescriptor::default());
        let mut readback = Readback::new();
        self.read_world(&mut encoder, &mut readback)?;
        self.gpu().queue.submit([encoder.finish()]);
        readback.wait()?;
        readback.take().ok_or(GpuError::NotSubmitted)
    }
}

/// What to copy: buffers, end to end, and a rectangle of the grid.
struct Read<'a> {
    records: &'a [&'a wgpu::Buffer],
    inside: Option<Rect>,
}

impl Read<'_> {
    fn sizes(&self, world: &GpuWorld) -> [u64; PARTS] {
        let plane = self.inside.map_or(0, |rect| u64::from(padded_row(rect.size[0])) * u64::from(rect.size[1]));
        [self.records.iter().map(|buffer| buffer.size()).sum(), plane, if world.options().heat { plane } else { 0 }]
    }

    fn record<T>(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        world: &GpuWorld,
        readback: &mut Readback<T>,
        decode: Decode<T>,
    ) {
        let planes = [None, Some(&world.memory.grid.cells), Some(&world.memory.grid.temperatures)];
        readback.request(encoder, (world.gpu(), world.layout), self.sizes(world), decode, |encoder, part, buffer| {
            if let (Some(plane), Some(Rect { origin, size })) = (planes[part], self.inside) {
                let rows = wgpu::TexelCopyBufferInfo { buffer, layout: rows_of(padded_row(size[0])) };
                encoder.copy_texture_to_buffer(plane.at(origin.map(i32::cast_unsigned)), rows, extent(size));
            } else {
                self.records.iter().fold(0, |at, record| {
                    encoder.copy_buffer_to_buffer(record, 0, buffer, at, record.size());
                    at + record.size()
                });
            }
        });
    }
}

fn decode_world(world: &mut World, layout: &Layout, [records, cells, temperatures]: [&[u8]; PARTS]) {
    let (header, flags, _, rest) = split_state(layout, records);
    let (debris, events) = rest.split_at(layout.debris_bytes() as usize);
    let mut temperatures = texels(temperatures, layout.size[0] as usize);
    for (place, cell) in texels(cells, layout.size[0] as usize) {
        let temperature = temperatures.next().map_or(Temperature::MIN, |(_, word)| Temperature::from_raw(word as u16));
        backend::put(world, place.map(|at| at as i32), bytemuck::cast(cell), temperature);
    }
    for (chunk, at) in layout.chunks() {
        backend::resume(world, chunk, bytemuck::pod_read_unaligned::<u32>(&flags[4 * at..][..4]) & AWAKE != 0);
    }
    items::<Piece>(debris).take(header.debris_count as usize).for_each(|piece| backend::push_piece(world, piece));
    backend::push_events(world, decode_events(&header, events), header.missed_events);
    backend::set_moment(world, header.tick, header.offset);
}

fn decode_events(header: &Header, bytes: &[u8]) -> impl Iterator<Item = Event> {
    items::<EventRecord>(bytes).take(header.event_count as usize).map(event_from)
}

/// The header, the chunks' flags, their sums, and what was copied after the state.
fn split_state<'a>(layout: &Layout, records: &'a [u8]) -> (Header, &'a [u8], &'a [u8], &'a [u8]) {
    let (state, rest) = records.split_at(layout.state_bytes() as usize);
    let (header, chunks) = state.split_at(size_of::<Header>());
    let (flags, sums) = chunks.split_at(4 * layout.flag_count() as usize);
    (bytemuck::pod_read_unaligned(header), flags, sums, rest)
}

/// A browser's mapped bytes need not be aligned.
fn items<T: Pod>(bytes: &[u8]) -> impl Iterator<Item = T> {
    bytes.chunks_exact(size_of::<T>()).map(bytemuck::pod_read_unaligned)
}

/// Each word of padded rows, with its column and row.
fn texels(bytes: &[u8], width: usize) -> impl Iterator<Item = ([usize; 2], u32)> {
    let rows = bytes.chunks_exact(padded_row(width.max(1) as u32) as usize).enumerate();
    rows.flat_map(move |(y, row)| items(row).take(width).enumerate().map(move |(x, word)| ([x, y], word)))
}

fn refill<T: Copy>(list: &mut Vec<T>, len: usize, value: T) -> Result<(), WorldError> {
    list.clear();
    list.try_reserve(len).map_err(|_| WorldError::OutOfMemory)?;
    list.resize(len, value);
    Ok(())
}
