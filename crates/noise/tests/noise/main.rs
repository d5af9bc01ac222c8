//! The laws of lite-noise.

mod bad_input;
mod compat;
mod kinds;
mod look;
mod periodic;
mod porting;
mod recipe;
mod recipe_nodes;
mod sameness;
mod smoothness;
mod support;
mod three;
