#![doc = include_str!("../README.md")]
// On docs.rs, each item then names the features that it needs.
#![cfg_attr(docsrs, feature(doc_cfg))]

mod device;
mod draw;
mod error;
mod grid;
#[cfg(all(feature = "headless", not(target_family = "wasm")))]
mod headless;
#[cfg(test)]
mod shader_tests;
mod shared_struct;
mod sim;

pub use draw::{Camera, Lamp, Lighting, Renderer, Target, View};
pub use error::GpuError;
#[cfg(all(feature = "headless", not(target_family = "wasm")))]
pub use headless::Headless;
pub use sim::{Cells, Events, Flow, GpuSnapshot, GpuWorld, Readback, Simulator, Summary, Wind};
pub use wgpu;

/// Every variant of an enum, in order. Unlike a list, it cannot miss a new one.
fn variants<T: bytemuck::Contiguous<Int = u8>>() -> impl Iterator<Item = T> {
    (T::MIN_VALUE..=T::MAX_VALUE).filter_map(T::from_integer)
}
