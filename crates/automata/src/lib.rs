#![doc = include_str!("../README.md")]
#![no_std]

extern crate alloc;

const _: () = assert!(cfg!(target_endian = "little"), "dice and saves read words as little-endian bytes");

#[doc(hidden)]
pub mod backend;
mod behaviour;
mod bounded;
mod brush;
mod cell;
mod chunks;
mod color;
mod debris;
mod defaults;
#[cfg(feature = "serde")]
mod definitions;
mod dice;
mod edges;
mod error;
mod events;
#[cfg_attr(not(feature = "debris"), allow(dead_code, unused_imports, reason = "`Blast` is part of `Event`"))]
mod explosion;
mod fast;
mod filter;
mod from_picture;
mod hash;
mod heat;
mod indexing;
mod light;
mod material;
mod materials;
mod notes;
mod options;
mod raycast;
mod reaction;
mod rect;
mod reference;
mod regions;
mod render;
mod rules;
mod save;
mod shape;
mod shift;
mod snapshot;
pub mod standard;
mod temperature;
mod text;
mod units;
mod world;

pub use brush::Brush;
pub use cell::Cell;
pub use chunks::Chunk;
pub use color::Palette;
pub use debris::Debris;
#[cfg(feature = "serde")]
pub use definitions::{DefinitionError, Definitions};
pub use edges::{Edge, Edges};
pub use error::{MaterialError, WorldError};
pub use events::Event;
pub use explosion::{Blast, Explosion};
pub use filter::Filter;
pub use heat::Transition;
pub use light::{Light, LightSource};
pub use lite_cpu::InstructionSet;
#[cfg(feature = "threads")]
pub use lite_cpu::{ThreadPool, ThreadPoolError};
pub use material::{Archetype, Material, MaterialId};
pub use materials::Materials;
pub use options::WorldOptions;
pub use raycast::RayHit;
pub use reaction::Reaction;
pub use rect::Rect;
pub use rules::RULES_VERSION;
pub use save::{LJCA_MAGIC, LoadError, LoadOptions, SAVE_MAGIC};
pub use shape::Shape;
pub use shift::ChunkStore;
pub use snapshot::Snapshot;
pub use temperature::Temperature;
pub use text::TextError;
pub use units::{Sample, Units};
pub use world::World;
