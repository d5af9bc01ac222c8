#![doc = include_str!("../README.md")]

mod device;
mod draw;
mod error;
#[cfg(all(feature = "headless", not(target_family = "wasm")))]
mod headless;
#[cfg(test)]
mod shader_tests;
mod sim;

pub use draw::{Camera, Lighting, Renderer, Target, View};
pub use error::GpuError;
#[cfg(all(feature = "headless", not(target_family = "wasm")))]
pub use headless::Headless;
pub use sim::{Cells, Events, GpuSnapshot, GpuWorld, Readback, Simulator, Summary};
pub use wgpu;
