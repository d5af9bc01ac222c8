#![doc = include_str!("../README.md")]
#![no_std]

extern crate alloc;

mod bodies;
mod body;
mod character;
mod contact;
mod envelope;
mod error;
mod grid;
mod math;
mod motion;
mod neighbours;
#[cfg(feature = "rapier")]
pub mod rapier;
mod save;
mod sweep;
mod touch;

pub use bodies::{Bodies, BodiesOptions, BodyId};
pub use body::{Body, BodyOptions, BodyShape};
pub use character::{CharacterOptions, Controls};
pub use contact::{Contact, Contacts};
pub use error::PhysicsError;
pub use touch::Touch;
