//! Runs the `lite` binary as a user would.

mod demo;
mod directed;
mod gpu;
mod lifelike;
mod noise;
mod sand;
mod support;
mod terrain;
mod tileset;
