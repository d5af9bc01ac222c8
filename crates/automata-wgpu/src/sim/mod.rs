//! The simulation in compute shaders. `docs/development/gpu.md` says how to add to it.
//!
//! A step is one compute pass, of 14 dispatches under the classic rules and about 130 in a lifelike world. The tick,
//! the dice and the lists of where there is work all live on the GPU, so nothing is uploaded or read back.
//!
//! The order of threads never shows in a result. Atomics only take sums, minima, maxima and unions, or build lists that
//! are sorted, searched whole, or only share out work. Where a cell depends on its neighbours, a kernel reads one
//! texture and writes another: `slide` copies the world into the *spread* textures, and `react` copies it back.
//! Neighbouring threads read neighbouring cells of a row, except where a flow follows its run.
//!
//! | module | holds |
//! |---|---|
//! | `wgsl` | the kernels, a file for each pass, and what they share |
//! | `schedule`, `waves` | the order of the kernels in a step |
//! | `kernels` | the list of passes and kernels, what each binds, and the WGSL that Rust writes |
//! | `layout`, `memory` | how a world's sizes, state, materials and events lie in buffers |
//! | `step`, `edit`, `shift`, `snapshot` | recording a game's calls |
//! | `read` | bringing answers back |

mod edit;
pub(crate) mod kernels;
pub(crate) mod layout;
mod memory;
mod read;
mod schedule;
mod shift;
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
