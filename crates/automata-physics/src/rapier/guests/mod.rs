//! The bodies of [`Bodies`](crate::Bodies), which are *guests* here, among rapier's own.
//!
//! What a guest does is found from the cells, which are what stops it: its weight on the body under its feet, and its
//! impact on what it runs into. What is done to it is left to rapier, which meets a *stand-in* in its place.

mod answer;
mod stand_in;
mod visit;

pub(super) use self::stand_in::is_stand_in;
pub(super) use self::visit::Guests;
