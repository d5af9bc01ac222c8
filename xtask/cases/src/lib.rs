//! What the gates run of each crate. `docs/gates.md` says how to add to it.

#[cfg(feature = "host")]
pub mod conform;
pub mod crates;
mod goldens;
#[cfg(feature = "noise")]
mod noise_published;
mod torture;

pub use goldens::Goldens;
pub use torture::{CountingAllocator, Torture, torture};

use lite_cpu::ThreadPool;

#[cfg(all(doctest, feature = "host"))]
#[doc = include_str!("../../../docs/gates.md")]
struct Manual;

/// Pools of one, two and three threads; on wasm, which has no threads, only the first.
#[must_use]
pub fn pools() -> Vec<ThreadPool> {
    let most = if cfg!(target_family = "wasm") { 1 } else { 3 };
    (1..=most).map(|threads| ThreadPool::new(threads).expect("three threads can be started")).collect()
}
