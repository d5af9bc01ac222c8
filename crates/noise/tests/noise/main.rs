//! The laws of lite-noise.

mod bad_input;
mod compat;
mod kinds;
mod look;
mod periodic;
mod recipe;
mod sameness;
mod smoothness;
mod support;
mod three;
