#![doc = include_str!("../README.md")]
#![no_std]

extern crate alloc;

mod brush;
mod cell;
mod chunks;
mod color;
mod defaults;
mod dice;
mod error;
mod fast;
mod filter;
mod material;
mod materials;
mod options;
mod reaction;
mod rect;
mod reference;
mod render;
mod rules;
mod shape;
mod text;
mod world;

pub use brush::Brush;
pub use cell::Cell;
pub use chunks::Chunk;
pub use color::Palette;
pub use error::{MaterialError, WorldError};
pub use filter::Filter;
pub use lite_cpu::InstructionSet;
#[cfg(feature = "threads")]
pub use lite_cpu::{ThreadPool, ThreadPoolError};
pub use material::{Archetype, Material, MaterialId};
pub use materials::Materials;
pub use options::WorldOptions;
pub use reaction::Reaction;
pub use rect::Rect;
pub use rules::RULES_VERSION;
pub use shape::Shape;
pub use text::TextError;
pub use world::World;
