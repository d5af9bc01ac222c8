//! Turns the bytes of a read into its answer.

use bytemuck::Pod;
use lite_automata::backend::{self, Particle, Plane, StateHasher};
use lite_automata::{Event, Temperature, World};

use super::copies::{BUFFERS, CELLS, PARTS, part_of};
use super::{Cells, Events, Summary};
use crate::device::padded_row;
use crate::sim::layout::Layout;
use crate::sim::layout::air::AirNode;
use crate::sim::layout::events::EventRecord;
use crate::sim::layout::records::{AWAKE, State};

/// The bytes of each part. One that was not read is empty.
pub(super) type Parts<'a> = [&'a [u8]; PARTS];

pub(super) type Decode<T> = fn(&mut T, &Layout, Parts<'_>);

/// The debris was copied after the state.
pub(super) fn summary(summary: &mut Summary, layout: &Layout, parts: Parts<'_>) {
    let Buffers { state, flags, chunk_hashes, rest: debris } = Buffers::split(layout, parts);
    let mut hasher = StateHasher::new(layout.size, state.seed, state.tick, state.offset);
    for hash in items(chunk_hashes) {
        hasher.add_chunk(hash);
    }
    for piece in particles(&state, debris) {
        hasher.add_debris(&piece, &layout.options);
    }
    *summary = Summary {
        tick: state.tick,
        state_hash: hasher.finish(),
        awake_chunks: items::<u32>(flags).filter(|flags| flags & AWAKE != 0).count(),
        debris: state.debris_count as usize,
    };
}

/// The events were copied after the state.
pub(super) fn events(answer: &mut Events, layout: &Layout, parts: Parts<'_>) {
    let Buffers { state, rest: list, .. } = Buffers::split(layout, parts);
    answer.tick = state.tick;
    answer.missed = state.missed_events;
    answer.events.extend(event_list(layout, &state, list));
}

pub(super) fn cells(region: &mut Cells, _: &Layout, parts: Parts<'_>) {
    let pitch = region.rect.size[0] as usize;
    for ([x, y], word) in texels(parts[CELLS], region.width_inside) {
        region.cells[region.first_inside + y * pitch + x] = bytemuck::cast(word);
    }
    for ([x, y], word) in texels(parts[part_of(Plane::Heat)], region.width_inside) {
        let index = region.first_inside + y * pitch + x;
        let [coldest, hottest] = region.ranges[usize::from(region.cells[index].material.0)];
        region.temperatures[index] = Temperature::from_raw((word as u16).clamp(coldest, hottest));
    }
}

/// The debris, the air and then the events were copied after the state.
pub(super) fn world(world: &mut World, layout: &Layout, parts: Parts<'_>) {
    let width = layout.size[0] as usize;
    for ([x, y], word) in texels(parts[CELLS], width) {
        backend::put_cell(world, [x as i32, y as i32], bytemuck::cast(word));
    }
    for plane in Plane::on(&layout.options) {
        for ([x, y], word) in texels(parts[part_of(plane)], width) {
            backend::set_value(world, plane, [x as i32, y as i32], word as u16);
        }
    }

    // Writing has woken the chunks, so only now can they be told whether they sleep.
    let Buffers { state, flags, rest, .. } = Buffers::split(layout, parts);
    for (chunk, index) in layout.chunks() {
        let own_flags = u32::from_le_bytes(flags.as_chunks().0[index]);
        backend::resume(world, chunk, own_flags & AWAKE != 0);
    }
    let (debris, rest) = rest.split_at(layout.debris_bytes() as usize);
    let (air, events) = rest.split_at(layout.air_bytes() as usize);
    for (node, numbers) in layout.nodes().places().zip(items::<AirNode>(air)) {
        backend::set_air(world, node, numbers.to_node());
    }
    backend::set_prevailing(world, state.prevailing_wind as i16);
    for piece in particles(&state, debris) {
        backend::push_particle(world, piece);
    }
    backend::push_events(world, event_list(layout, &state, events), state.missed_events);
    backend::set_moment(world, state.tick, state.offset);
}

/// The part with the world's buffers, which starts with that of the state.
struct Buffers<'a> {
    state: State,
    flags: &'a [u8],
    chunk_hashes: &'a [u8],
    /// The buffers that were copied after it.
    rest: &'a [u8],
}

impl<'a> Buffers<'a> {
    fn split(layout: &Layout, parts: Parts<'a>) -> Self {
        let (first_buffer, rest) = parts[BUFFERS].split_at(layout.state_bytes() as usize);
        let (state, chunks) = first_buffer.split_at(size_of::<State>());
        let (flags, chunk_hashes) = chunks.split_at(layout.flag_count() as usize * size_of::<u32>());
        Self { state: bytemuck::pod_read_unaligned(state), flags, chunk_hashes, rest }
    }
}

fn particles(state: &State, bytes: &[u8]) -> impl Iterator<Item = Particle> {
    items(bytes).take(state.debris_count as usize)
}

fn event_list(layout: &Layout, state: &State, bytes: &[u8]) -> impl Iterator<Item = Event> {
    items(bytes).take(state.event_count as usize).filter_map(|record: EventRecord| record.to_event(&layout.options))
}

/// A browser's mapped bytes need not be aligned, so they cannot be cast as a slice.
fn items<T: Pod>(bytes: &[u8]) -> impl Iterator<Item = T> {
    bytes.chunks_exact(size_of::<T>()).map(bytemuck::pod_read_unaligned)
}

/// Each word of padded rows, with its column and row.
pub(super) fn texels(bytes: &[u8], width: usize) -> impl Iterator<Item = ([usize; 2], u32)> {
    let rows = bytes.chunks_exact(padded_row(width.max(1) as u32) as usize).enumerate();
    rows.flat_map(move |(y, row)| items(row).take(width).enumerate().map(move |(x, word)| ([x, y], word)))
}
