//! The simulation in compute shaders. `docs/gpu-design.md` explains the kernels.

mod answers;
mod edit;
mod layout;
mod readback;
mod simulator;
#[cfg(all(test, feature = "headless"))]
mod sleep_test;
mod snapshot;
mod staging;
mod tables;
mod world;

pub use self::answers::{Cells, Events, Summary};
pub use self::readback::Readback;
pub use self::simulator::Simulator;
#[cfg(test)]
pub(crate) use self::simulator::{WORKGROUP_BYTES, sources};
pub use self::snapshot::GpuSnapshot;
pub use self::world::GpuWorld;

const _: () = assert!(lite_automata::RULES_VERSION == 1, "the kernels must follow the new rules");
