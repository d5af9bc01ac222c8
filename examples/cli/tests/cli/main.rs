//! Runs the `lite` binary as a user would.

mod demo;
mod directed;
mod gallery;
mod gpu;
mod inputs;
mod land_manual;
mod lifelike;
mod noise;
#[cfg(unix)]
mod outputs;
mod sand;
mod scene_files;
mod support;
mod terrain;
mod tileset;
