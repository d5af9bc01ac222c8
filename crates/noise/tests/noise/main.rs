//! The laws of lite-noise.

mod compat;
mod three;
