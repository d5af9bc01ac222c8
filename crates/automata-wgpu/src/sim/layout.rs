//! How a world lies in GPU memory, and how its work is cut into workgroups.

use bytemuck::{Pod, Zeroable};
use lite_automata::backend::{self, Piece};
use lite_automata::{Chunk, Edge, Event, MaterialId, World, WorldOptions};

use crate::GpuError;
use crate::device::require;

/// The threads of a workgroup: the most that WebGPU promises.
pub(super) const THREADS: u32 = 256;
/// The columns that a workgroup lets fall. Fewer would waste memory reads, and more would leave a large GPU idle.
pub(super) const FALL_COLUMNS: u32 = 16;
pub(super) const SLIDE_ROWS: u32 = 16;
pub(super) const FLOW_WINDOW: u32 = 2048;
pub(super) const REACT_TILE: u32 = 32;
/// The rows whose events are also counted together.
pub(super) const TALLY_GROUP: u32 = 64;

// The flags of a chunk. Drawing relies on the first.
pub(super) const AWAKE: u32 = 1;
const WAS_AWAKE: u32 = 2;
/// To be visited by the next step, without counting as awake.
pub(super) const UNCHECKED: u32 = 4;
pub(super) const UNHASHED: u32 = 8;

const REACTION: u32 = 0;
const EXPLOSION: u32 = 1;

pub(super) const NUMBERS: [(&str, u32); 14] = [
    ("CHUNK", Chunk::SIDE),
    ("MAX_SIDE", World::MAX_SIDE),
    ("THREADS", THREADS),
    ("FALL_COLUMNS", FALL_COLUMNS),
    ("SLIDE_ROWS", SLIDE_ROWS),
    ("FLOW_WINDOW", FLOW_WINDOW),
    ("REACT_TILE", REACT_TILE),
    ("TALLY_GROUP", TALLY_GROUP),
    ("AWAKE", AWAKE),
    ("WAS_AWAKE", WAS_AWAKE),
    ("UNCHECKED", UNCHECKED),
    ("UNHASHED", UNHASHED),
    ("REACTION", REACTION),
    ("EXPLOSION", EXPLOSION),
];

/// The sizes of `Line` and `Flight` in `common.wgsl`.
const LINE_BYTES: u64 = 32;
const FLIGHT_BYTES: u64 = 36;

/// The start of `State` in `common.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Header {
    /// With the next three words, the arguments of a draw call.
    pub(super) debris_count: u32,
    rest_of_draw_call: [u32; 3],
    pub(super) seed: u64,
    pub(super) tick: u64,
    pub(super) offset: [i32; 2],
    pub(super) missed_events: u64,
    pub(super) event_count: u32,
    /// Counters, which are 0 between steps and edits, and dice.
    scratch: [u32; 21],
}

impl Header {
    pub(super) fn of(world: &World) -> Self {
        Self {
            debris_count: world.debris().len() as u32,
            rest_of_draw_call: [1, 0, 0],
            seed: world.options().seed,
            tick: world.tick(),
            offset: world.offset(),
            missed_events: world.missed_events(),
            event_count: world.events().len() as u32,
            scratch: [0; 21],
        }
    }
}

pub(super) type EventRecord = [u32; 8];

pub(super) fn event_record(event: &Event) -> EventRecord {
    match *event {
        Event::Reaction { places, reactants: [actor, target], products: [first, second], .. } => {
            let [a, b, c, d] = bytemuck::cast(places);
            [REACTION, a, b, c, d, actor.0.into(), target.0.into(), u32::from_le_bytes([first.0, 0, second.0, 0])]
        }
        Event::Explosion(blast) => {
            let [x, y, radius, power] = [blast.center[0], blast.center[1], blast.radius, blast.power].map(f32::to_bits);
            [EXPLOSION, x, y, radius, power, blast.carved, blast.thrown, blast.ignited]
        }
        _ => unreachable!("the two crates are released together, and know the same events"),
    }
}

pub(super) fn event_from([kind, a, b, c, d, e, f, g]: EventRecord) -> Event {
    let ids = |words: [u32; 2]| words.map(|word| MaterialId(word as u8));
    match kind {
        REACTION => backend::reaction_event(bytemuck::cast([a, b, c, d]), ids([e, f]), ids([g, g >> 16])),
        _ => backend::explosion_event([a, b, c, d].map(f32::from_bits), [e, f, g]),
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Layout {
    pub(super) size: [u32; 2],
    pub(super) options: WorldOptions,
}

impl Layout {
    pub(super) fn chunk_counts(&self) -> [u32; 2] {
        self.size.map(|side| side.div_ceil(Chunk::SIDE))
    }

    /// The words from one row of chunk flags to the next, such that they can be copied to a texture.
    pub(super) fn chunk_pitch(&self) -> u32 {
        padded_row(self.chunk_counts()[0]) / 4
    }

    pub(super) fn flag_count(&self) -> u32 {
        self.chunk_pitch() * self.chunk_counts()[1]
    }

    /// Each chunk, row by row, and the index of its flags.
    pub(super) fn chunks(&self) -> impl Iterator<Item = ([usize; 2], usize)> + use<> {
        let ([strips, bands], pitch) = (self.chunk_counts().map(|count| count as usize), self.chunk_pitch() as usize);
        (0..bands).flat_map(move |band| (0..strips).map(move |strip| ([strip, band], band * pitch + strip)))
    }

    pub(super) fn heat_size(&self) -> [u32; 2] {
        if self.options.heat { self.size } else { [1; 2] }
    }

    /// A row has a list of events for each of the eight turns.
    pub(super) fn event_lists(&self) -> u32 {
        8 * self.size[1]
    }

    pub(super) fn tally_count(&self) -> u32 {
        let of_events = self.event_lists().div_ceil(TALLY_GROUP) + self.event_lists();
        of_events.max(self.options.debris_capacity.div_ceil(THREADS))
    }

    pub(super) fn state_bytes(&self) -> u64 {
        let [strips, bands] = self.chunk_counts();
        size_of::<Header>() as u64 + 4 * u64::from(self.flag_count() + 2 * strips * bands)
    }

    pub(super) fn line_bytes(&self) -> u64 {
        u64::from(self.chunk_counts()[0] * Chunk::SIDE / 32) * u64::from(self.size[1]) * LINE_BYTES
    }

    // No binding may be empty.

    pub(super) fn debris_bytes(&self) -> u64 {
        u64::from(self.options.debris_capacity.max(1)) * size_of::<Piece>() as u64
    }

    pub(super) fn flight_bytes(&self) -> u64 {
        u64::from(self.options.debris_capacity.max(1)) * FLIGHT_BYTES
    }

    pub(super) fn event_bytes(&self) -> u64 {
        u64::from(self.options.event_capacity.max(1)) * size_of::<EventRecord>() as u64
    }

    /// `Setup` in `common.wgsl`.
    pub(super) fn setup(&self) -> [[u32; 4]; 4] {
        let (Self { size: [width, height], options }, [strips, bands]) = (*self, self.chunk_counts());
        let (edges, top_speed) = (options.edges, backend::top_speed(options.max_fall));
        [
            [width, height, strips, bands],
            [self.chunk_pitch(), top_speed.into(), options.ambient.to_raw().into(), options.heat.into()],
            [edges.left, edges.right, edges.bottom, edges.top].map(|edge| (edge == Edge::Open).into()),
            [options.debris_capacity, options.event_capacity, self.event_lists().div_ceil(TALLY_GROUP), 0],
        ]
    }

    pub(super) fn check(&self, limits: &wgpu::Limits) -> Result<(), GpuError> {
        let [width, height] = self.size;
        let largest = self.line_bytes().max(self.flight_bytes()).max(self.event_bytes());
        let workgroups = height.max(width.div_ceil(FALL_COLUMNS)).max(self.options.debris_capacity.div_ceil(THREADS));
        require("max_texture_dimension_2d", width.max(height), limits.max_texture_dimension_2d)?;
        require("max_storage_buffer_binding_size", largest, limits.max_storage_buffer_binding_size)?;
        require("max_buffer_size", largest, limits.max_buffer_size)?;
        require("max_compute_workgroups_per_dimension", workgroups, limits.max_compute_workgroups_per_dimension)
    }
}

/// The bytes of a row of words in a copy between a buffer and a texture.
pub(super) const fn padded_row(words: u32) -> u32 {
    (4 * words).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_largest_world_of_the_default_limits_is_8192_square_with_every_option() {
        let options =
            WorldOptions::default().with_heat(true).with_debris_capacity(1 << 20).with_event_capacity(1 << 20);
        let limits = wgpu::Limits::default();
        assert_eq!(Layout { size: [8192; 2], options }.check(&limits), Ok(()));
        assert_eq!(u64::from(padded_row(8192)) * 8192, limits.max_buffer_size, "so it can be read back whole");
        assert!(Layout { size: [8193, 1], options }.check(&limits).is_err());
    }
}
