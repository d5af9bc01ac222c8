#![doc = include_str!("../README.md")]
#![no_std]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

mod block;
pub mod compat;
mod error;
mod gradient;
mod grid;
mod kernels;
mod lanes;
mod layer;
mod noise;
mod options;
mod point;
#[cfg(feature = "alloc")]
pub mod recipe;
mod stack;
#[cfg(feature = "serde")]
mod stored;
mod stream;
pub mod three;
mod two;

pub use error::NoiseError;
pub use grid::Region;
pub use lite_cpu::InstructionSet;
#[cfg(feature = "threads")]
pub use lite_cpu::{ThreadPool, ThreadPoolError};
pub use noise::{Coordinate, Noise, Noise2, Noise3, Noise4};
pub use options::{CellValue, Fractal, Kind, Metric, NoiseOptions, Warp};
