//! The laws of the terrain.

mod chances;
mod config;
mod formula;
mod landscape;
mod meshes;
mod rivers;
mod sameness;
mod side;
mod structures;
mod support;
