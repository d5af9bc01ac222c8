//! The simulation's tests, in one binary so that they share a build.

mod brushes;
mod chunks;
mod equality;
mod laws;
mod materials;
mod reactions;
mod rendering;
mod scenes;
mod support;
mod world;
