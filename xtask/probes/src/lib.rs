//! A small real use of each crate, one file a crate. `cargo xtask size` exports one probe at a time and weighs it.
#![no_std]
#![allow(unsafe_code, reason = "exports and an allocator; which of them exist depends on the build")]

extern crate alloc;

#[cfg(target_family = "wasm")]
mod runtime;

#[cfg(feature = "automata")]
pub mod automata;
#[cfg(feature = "automata-physics")]
pub mod automata_physics;
#[cfg(feature = "color")]
pub mod color;
#[cfg(feature = "cpu")]
pub mod cpu;
#[cfg(feature = "geom")]
pub mod geom;
#[cfg(feature = "noise")]
pub mod noise;
#[cfg(feature = "automata-lifelike")]
pub mod sloshing;
#[cfg(feature = "terrain")]
pub mod terrain;
