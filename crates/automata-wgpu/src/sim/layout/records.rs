//! The Rust side of the structs in `records.wgsl`, which says what their fields mean.

use bytemuck::Zeroable;
use lite_automata::backend::{self, Carried, Plane};
use lite_automata::{Edge, World, WorldOptions};

use super::Layout;
use super::tables::MaterialSet;
use crate::grid::layer_of;
use crate::shared_struct::shared_struct;

/// A chunk's flag: something in it changed in this step, or could have. Drawing reads it too.
pub(crate) const AWAKE: u32 = 1;
/// It was awake in the last step.
const WAS_AWAKE: u32 = 2;
/// The next step must visit it, though it does not count as awake.
pub(crate) const UNCHECKED: u32 = 4;
/// It was woken since it was last hashed.
pub(crate) const UNHASHED: u32 = 8;

// The bits of `Setup::open_edges`.
const OPEN_LEFT: u32 = 1;
const OPEN_RIGHT: u32 = 2;
const OPEN_BOTTOM: u32 = 4;
const OPEN_TOP: u32 = 8;

/// The layer of a plane that is off, and the slot of one that is fixed.
const NONE: u32 = u32::MAX;
/// Room for the dice of each purpose.
pub(crate) const DICE_KEYS: usize = 24;

pub(crate) const NUMBERS: &[(&str, u32)] = &[
    ("AWAKE", AWAKE),
    ("WAS_AWAKE", WAS_AWAKE),
    ("UNCHECKED", UNCHECKED),
    ("UNHASHED", UNHASHED),
    ("OPEN_LEFT", OPEN_LEFT),
    ("OPEN_RIGHT", OPEN_RIGHT),
    ("OPEN_BOTTOM", OPEN_BOTTOM),
    ("OPEN_TOP", OPEN_TOP),
    ("NONE", NONE),
    ("DICE_KEYS", DICE_KEYS as u32),
];

shared_struct! {
    /// What never changes about a world.
    pub(crate) struct Setup {
        size: [u32; 2],
        chunk_counts: [u32; 2],
        chunk_pitch: u32,
        top_speed: u32,
        debris_capacity: u32,
        event_capacity: u32,
        open_edges: u32,
        first_list_count: u32,
        first_debris_count: u32,
        has_waves: u32,
        node_counts: [u32; 2],
        first_change_count: u32,
        first_reach_word: u32,
        planes: [PlaneSetup; Plane::COUNT],
    }
}

impl Setup {
    pub(crate) fn of(layout: &Layout) -> Self {
        let options = &layout.options;
        let edges = options.edges;
        let bit_if_open = |edge: Edge, bit: u32| if edge == Edge::Open { bit } else { 0 };
        Self {
            size: layout.size,
            chunk_counts: layout.chunk_counts(),
            chunk_pitch: layout.chunk_pitch(),
            top_speed: backend::top_speed(options.max_fall).into(),
            debris_capacity: options.debris_capacity,
            event_capacity: options.event_capacity,
            open_edges: bit_if_open(edges.left, OPEN_LEFT)
                | bit_if_open(edges.right, OPEN_RIGHT)
                | bit_if_open(edges.bottom, OPEN_BOTTOM)
                | bit_if_open(edges.top, OPEN_TOP),
            first_list_count: layout.list_groups(),
            first_debris_count: layout.first_debris_count(),
            has_waves: options.waves.into(),
            node_counts: layout.nodes().size,
            first_change_count: layout.first_change_count(),
            first_reach_word: layout.cleared_counts(),
            planes: Plane::ALL.map(|plane| PlaneSetup::of(plane, options)),
        }
    }
}

shared_struct! {
    pub(crate) struct PlaneSetup {
        layer: u32,
        slot: u32,
        at_rest: u32,
        hash_factor: u32,
    }
}

impl PlaneSetup {
    fn of(plane: Plane, options: &WorldOptions) -> Self {
        Self {
            layer: layer_of(plane, options).unwrap_or(NONE),
            slot: Carried::slot(plane).map_or(NONE, |slot| slot as u32),
            at_rest: plane.at_rest(options).into(),
            hash_factor: plane.hash_factor(),
        }
    }
}

shared_struct! {
    /// The start of the state's buffer. The flags and the hashes of the chunks follow it.
    pub(crate) struct State {
        /// With the next three words, the arguments of a call that draws the debris.
        pub(crate) debris_count: u32,
        rest_of_draw_call: [u32; 3],
        pub(crate) seed: u64,
        pub(crate) tick: u64,
        pub(crate) offset: [i32; 2],
        /// `clear_events` clears this and the next field as one range.
        pub(crate) missed_events: u64,
        pub(crate) event_count: u32,
        /// This and the four after it are 0 between steps and edits.
        new_events: u32,
        next_debris_count: u32,
        carved: u32,
        thrown: u32,
        ignited: u32,
        pub(crate) prevailing_wind: i32,
        /// These two are 0 between steps too.
        explosives: [u32; backend::BLASTS_PER_STEP],
        explosives_done: u32,
        keys: [u32; DICE_KEYS],
    }
}

impl State {
    pub(crate) fn of(world: &World) -> Self {
        Self {
            debris_count: world.debris().len() as u32,
            // One instance, from the first vertex and the first instance.
            rest_of_draw_call: [1, 0, 0],
            seed: world.options().seed,
            tick: world.tick(),
            offset: world.offset(),
            missed_events: world.missed_events(),
            event_count: world.events().len() as u32,
            prevailing_wind: backend::air_speed(world.prevailing_wind()).unwrap_or_default().into(),
            ..Self::zeroed()
        }
    }
}

shared_struct! {
    /// The start of an edit. The rows of its stamp or shape follow it.
    #[derive(Default)]
    pub(crate) struct Edit {
        pub(crate) chosen: MaterialSet,
        pub(crate) origin: [i32; 2],
        pub(crate) size: [u32; 2],
        pub(crate) center: [i32; 2],
        pub(crate) radius: u32,
        pub(crate) launch_speed: u32,
        pub(crate) report: [f32; 4],
        pub(crate) material: u32,
        pub(crate) plane: u32,
        pub(crate) push: [i32; 2],
        pub(crate) radius_squared: u32,
        pub(crate) power: f32,
        pub(crate) is_shielded: u32,
        pub(crate) spare: u32,
    }
}

shared_struct! {
    /// Where in a step a dispatch of the waves is.
    #[derive(Default)]
    pub(crate) struct Beat {
        pub(crate) parity: u32,
        pub(crate) turn: u32,
        pub(crate) list: u32,
    }
}
