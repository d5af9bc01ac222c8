#![doc = include_str!("../README.md")]
#![no_std]

extern crate alloc;

// The two layers. Neither uses the other.
mod bodies;
#[cfg(feature = "rapier")]
pub mod rapier;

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
pub use touch::Touch;
