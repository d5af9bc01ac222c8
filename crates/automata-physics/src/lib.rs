#![doc = include_str!("../README.md")]
// On docs.rs, each item then names the features that it needs.
#![cfg_attr(docsrs, feature(doc_cfg))]
#![no_std]
// Hot helpers are forced inline everywhere but on wasm, where that would cost a small build several kilobytes.

extern crate alloc;

// The two layers. Neither uses the other: they leave word in the world, as `board` describes.
mod bodies;
#[cfg(feature = "rapier")]
pub mod rapier;

// Both of them, with their world, as one value.
#[cfg(feature = "game")]
mod game;

// What they share.
mod bits;
mod board;
mod envelope;
mod error;
mod fnv;
mod grid;
mod math;
mod ray;
mod touch;

pub use bodies::{
    Bodies, BodiesOptions, Body, BodyId, BodyOptions, BodyShape, CharacterOptions, Contact, Contacts, Controls,
};
pub use error::PhysicsError;
#[cfg(all(feature = "game", feature = "rapier"))]
pub use game::Rapier;
#[cfg(feature = "game")]
pub use game::{GAME_MAGIC, Game, GameError, GameSnapshot, MAX_GAME_BYTES};
pub use ray::BodyHit;
pub use touch::Touch;
