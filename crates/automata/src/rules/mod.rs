//! The rules of the simulation. `docs/automata-rules.md` tells them in words.
//!
//! Start at [`reference`](mod@reference), the plain stepper that defines them. The other modules hold what every stepper shares.

#[cfg(feature = "air")]
#[cfg_attr(not(feature = "lifelike"), allow(dead_code, unreachable_pub, reason = "some of it serves only the GPU"))]
pub(crate) mod air;
#[cfg(feature = "behaviours")]
#[cfg_attr(not(feature = "lifelike"), allow(dead_code, unreachable_pub, reason = "some of it serves only the GPU"))]
pub(crate) mod behaviour;
mod changes;
pub(crate) mod debris;
pub(crate) mod dice;
mod edges;
mod numbers;
mod phases;
mod reference;
pub(crate) mod waves;

pub use self::debris::Debris;
pub use self::edges::{Edge, Edges};
pub(crate) use self::numbers::*;
pub use self::phases::{Phase, Wakes};

/// Names the rules of the simulation. A world gives the same cells on every build with the same version.
pub const RULES_VERSION: u32 = 2;
