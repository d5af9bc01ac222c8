//! The phases of a step, in the order in which [`Bridge::step_with`](super::Bridge::step_with) runs them:
//!
//! 1. `catch_up` follows what the game and the simulation have done, with `reshape` for the pieces, and `park`
//!    for the bodies that must wait.
//! 2. `break_off` makes pieces of rock that has been cut loose.
//! 3. `exchange` gives rapier the land and the forces, and after its step moves the cells.
//! 4. `settle` turns the pieces that have come to rest back into land.

mod break_off;
mod catch_up;
mod context;
mod exchange;
mod park;
mod reshape;
mod settle;

pub(super) use self::context::Context;
