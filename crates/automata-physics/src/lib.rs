#![doc = include_str!("../README.md")]
#![no_std]

extern crate alloc;

// The two layers. Neither uses the other.
mod bodies;
#[cfg(feature = "rapier")]
pub mod rapier;

// Both of them, with their world, as one value.
#[cfg(feature = "game")]
mod game;

// What they share.
mod bits;
mod envelope;
mod error;
mod fnv;
mod grid;
mod math;
mod touch;

pub use bodies::{
    Bodies, BodiesOptions, Body, BodyId, BodyOptions, BodyShape, CharacterOptions, Contact, Contacts, Controls,
};
pub use error::PhysicsError;
#[cfg(all(feature = "game", feature = "rapier"))]
pub use game::Rapier;
#[cfg(feature = "game")]
pub use game::{GAME_MAGIC, Game, GameError, GameSnapshot, MAX_GAME_BYTES};
pub use touch::Touch;
