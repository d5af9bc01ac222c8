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

/// Defines a `with_*` method for each field.
macro_rules! builders {
    ($($method:ident => $field:ident: $type:ty),* $(,)?) => {$(
        #[doc = concat!("Sets [`", stringify!($field), "`](Self::", stringify!($field), ").")]
        #[must_use]
        pub const fn $method(mut self, $field: $type) -> Self {
            self.$field = $field;
            self
        }
    )*};
}
pub(crate) use builders;
