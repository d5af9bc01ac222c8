#![doc = include_str!("../README.md")]
// On docs.rs, each item then names the features that it needs.
#![cfg_attr(docsrs, feature(doc_cfg))]
#![no_std]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

mod batch;
mod block;
mod choices;
pub mod compat;
mod curl;
mod dimensions;
mod error;
mod fractal;
mod gradient;
mod grid;
mod kernels;
mod lanes;
mod lattice;
mod noise;
mod octaves;
mod options;
mod point;
#[cfg(feature = "alloc")]
pub mod recipe;
#[cfg(feature = "serde")]
mod stored;
pub mod three;
mod warp;

pub use choices::{CellValue, Fractal, Kind, Metric};
pub use error::NoiseError;
pub use grid::Region;
pub use lite_cpu::InstructionSet;
#[cfg(feature = "threads")]
pub use lite_cpu::{ThreadPool, ThreadPoolError};
pub use noise::{Coordinate, Noise, Noise2, Noise3, Noise4};
pub use options::{NoiseOptions, Warp};
