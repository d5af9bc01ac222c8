//! The simulation in compute shaders. `docs/gpu-design.md` explains the kernels.
//!
//! | module | holds |
//! |---|---|
//! | `wgsl` | the kernels, a file for each pass, and what they share |
//! | `waves` | the order of the kernels of lifelike liquids |
//! | `kernels` | the list of passes and kernels, what each binds, and the WGSL that Rust writes |
//! | `layout` | how a world's sizes, state, materials and events lie in buffers |
//! | `read` | bringing answers back |

mod edit;
pub(crate) mod kernels;
pub(crate) mod layout;
mod memory;
mod read;
mod schedule;
mod simulator;
#[cfg(all(test, feature = "headless"))]
mod sleep_test;
mod snapshot;
mod staging;
mod step;
mod upload;
mod waves;
mod world;

pub use self::read::{Cells, Events, Flow, Readback, Summary, Wind};
pub use self::simulator::Simulator;
pub use self::snapshot::GpuSnapshot;
pub use self::world::GpuWorld;

const _: () = assert!(lite_automata::RULES_VERSION == 2, "the kernels must follow the new rules");
