//! The tests of both layers, in one binary so that they share a build.

mod bad_input;
mod character;
mod contacts;
mod game;
mod imports;
mod lifelike;
mod liquids;
mod planes;
mod rapier;
mod rays;
mod replay;
mod support;
mod versions;
mod waves;
