//! The laws of the terrain.

mod chances;
mod config;
mod formula;
mod landscape;
mod meshes;
mod original;
mod rivers;
mod sameness;
mod second;
mod side;
mod side_second;
mod structures;
mod support;
