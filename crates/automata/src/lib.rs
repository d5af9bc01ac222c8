#![doc = include_str!("../README.md")]
// On docs.rs, each item then names the features that it needs.
#![cfg_attr(docsrs, feature(doc_cfg))]
#![no_std]

extern crate alloc;

const _: () = assert!(cfg!(target_endian = "little"), "dice and saves read words as little-endian bytes");

// What a world is made of.
mod board;
mod cell;
mod error;
mod events;
#[cfg(feature = "behaviours")]
pub mod lifelike;
mod materials;
mod options;
mod planes;
mod space;
pub mod standard;
mod storage;
mod world;

// How it moves: `rules` defines a step, and `fast` takes the same step quickly.
mod fast;
mod rules;

// What a game does with it between steps.
mod drawing;
mod edits;
mod persistence;
mod queries;
#[cfg(feature = "save-v2")]
mod streaming;

#[doc(hidden)]
pub mod backend;

pub use cell::Cell;
pub use drawing::Watcher;
pub use edits::{Blast, Brush, ChunkStore, Explosion};
pub use error::{MaterialError, WorldError};
pub use events::Event;
pub use lite_cpu::InstructionSet;
#[cfg(feature = "threads")]
pub use lite_cpu::{ThreadPool, ThreadPoolError};
pub use materials::{
    Archetype, Filter, Light, Material, MaterialId, Materials, Palette, Reaction, Temperature, Transition,
};
#[cfg(feature = "behaviours")]
pub use materials::{
    Behaviour, Conditions, Conductor, CustomValue, Direction, Explosive, Fuel, Reactant, Reports, Wildcard,
};
#[cfg(feature = "serde")]
pub use materials::{DefinitionError, Definitions};
pub use options::WorldOptions;
#[cfg(feature = "save-v2")]
pub use persistence::StoredName;
pub use persistence::{LJCA_MAGIC, LoadError, LoadOptions, SAVE_MAGIC, Snapshot, TextError};
pub use queries::{Chunk, LightSource, RayHit};
pub use rules::{Debris, Edge, Edges, RULES_VERSION};
pub use space::{Rect, Sample, Shape, Units};
#[cfg(feature = "save-v2")]
pub use streaming::{Generator, Pager, PagerError, StreamError, Streamer, StreamerSnapshot};
pub use world::World;

/// Whether the size of the code counts, as it does in wasm. With `--cfg lite_as_wasm`, native tests take those paths.
const SAVES_BYTES: bool = cfg!(any(target_family = "wasm", lite_as_wasm));

/// Whether this is the build that is held to 37,000 bytes: wasm, with no features. It gives up the most speed to save
/// bytes, and the locations of panics too.
const SMALL_BUILD: bool = SAVES_BYTES
    && !cfg!(any(feature = "debris", feature = "heat", feature = "save-v2", feature = "serde", feature = "std"));

/// Whether the step has its short cuts for falling, landed and mixed cells. They change no result, but add two kilobytes to a
/// gzipped wasm module. A wasm build that leaves out the default feature `lifelike` is taken to want the bytes more.
const SHORT_CUTS: bool = !SAVES_BYTES || cfg!(feature = "lifelike");
