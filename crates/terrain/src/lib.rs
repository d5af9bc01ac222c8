#![doc = include_str!("../README.md")]
// On docs.rs, each item then names the features that it needs.
#![cfg_attr(docsrs, feature(doc_cfg))]
#![no_std]

extern crate alloc;

mod biome_map;
mod cache;
mod cells;
mod chance;
mod chunk;
mod config;
#[cfg(feature = "edition-2")]
mod distant;
#[cfg(feature = "edition-2")]
mod edits;
#[cfg(feature = "edition-2")]
mod entities;
mod error;
mod formula;
mod ground;
mod gullies;
mod landscape;
mod math;
mod memo;
mod mesh;
mod names;
#[cfg(feature = "threads")]
mod parallel;
mod planes;
mod quantize;
mod reader;
mod rect;
mod region;
mod rules;
mod scatter;
mod search;
#[cfg(feature = "edition-2")]
mod second;
mod sheet;
mod side;
#[cfg(feature = "edition-2")]
mod spawn;
mod structures;
mod surface;
mod terrain;
#[cfg(feature = "edition-2")]
mod weights;
mod window;

pub use chance::Chance;
pub use chunk::{Chunk, ChunkId};
pub use config::{
    Biome, Config, Formula, Landscape, Model, Placement, Rotation, Scatter, Shape, Share, Structure, Variant,
};
#[cfg(feature = "edition-2")]
pub use config::{Guide, GuideFunction, Guides, Picture};
pub use error::TerrainError;
pub use landscape::Reach;
pub use lite_cpu::InstructionSet;
#[cfg(feature = "threads")]
pub use lite_cpu::{ThreadPool, ThreadPoolError};
pub use mesh::{Mesh, Patch};
pub use names::Id;
#[cfg(feature = "threads")]
pub use parallel::fill_parallel;
pub use planes::{Planes, Tile};
pub use quantize::{dequantize, quantize};
pub use reader::Reader;
pub use region::Region;
pub use side::{Layer, Pocket, SideOptions, SideView};
#[cfg(feature = "edition-2")]
pub use side::{Room, RoomSite, SideBiome};
pub use structures::{Building, Canvas};
pub use surface::Surface;
pub use terrain::Terrain;
#[cfg(feature = "edition-2")]
pub use {edits::Edits, entities::Entity, mesh::WaterMesh, structures::Road, weights::Weights};
