//! The simulation's tests, in one binary so that they share a build.

mod brushes;
mod bulk;
mod chunk_export;
mod chunks;
mod definitions;
mod endless;
mod equality;
mod explosions;
mod floating;
mod heat;
mod laws;
mod materials;
mod planes;
mod queries;
mod reactions;
mod rendering;
mod save_sections;
mod saves;
mod scenes;
mod snapshots;
mod stored;
mod stored_waves;
mod streaming;
mod support;
mod waves;
mod world;
