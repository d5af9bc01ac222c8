//! The simulation's tests, in one binary so that they share a build.

mod brushes;
mod bulk;
mod chunks;
mod definitions;
mod endless;
mod equality;
mod explosions;
mod heat;
mod laws;
mod materials;
mod planes;
mod queries;
mod reactions;
mod rendering;
mod saves;
mod scenes;
mod snapshots;
mod support;
mod world;
