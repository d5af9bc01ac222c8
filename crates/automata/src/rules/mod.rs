//! The rules of the simulation. `docs/reference/sand-rules.md` tells them in words.
//!
//! Start at [`reference`](mod@reference), the plain stepper that defines them. The other modules hold what every stepper shares.
//!
//! # Adding a rule, such as drying
//!
//! 1. **Declare it.** A rule that moves cells belongs in the fall or the spread. Any other gets a `Phase` in
//!    `phases.rs`, which says how far it wakes. Put it before `Fall` in `Phase::ALL`: the GPU reacts, conducts and
//!    drains in one kernel, so a later phase would find air there where the CPU has yet to drain a cell.
//! 2. **Define it** in a new file of `reference`, as plainly as you can, and call that from `Reference::step`. To read
//!    neighbours, read a clone of the sheet, so that the order of places cannot matter. For chance, add a `Purpose` at
//!    the end of the list in `dice.rs`. Call `sheet.wake(place)` wherever only a roll kept a cell from changing, or its
//!    chunk will fall asleep too soon. Test the rule with `World::step_reference`.
//! 3. **Make the fast stepper equal it.** `tests/automata/equality.rs` names the first place that differs. Start with a
//!    plain loop: call `mark_due` with the phase's `wakes`, and visit the rows that are `due` in each chunk. Then make
//!    it fast: `fast/conduct` shows how to share strips among threads, and `storage/lanes.rs` how to write for vectors.
//!    For a rule inside an existing phase, `fast/mod.rs` says which file mirrors which.
//! 4. **Make the GPU equal it,** as `docs/development/gpu.md` describes.
//! 5. **Record it** in `docs/reference/sand-rules.md`, as a world in `xtask/cases`, and with `cargo xtask api
//!    automata`.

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
