//! One body's part of a step. `step.rs` runs the phases in order, and each has a file: `forces`, `steering`, `sweep`
//! (which goes one `cell_move` at a time) and `collide`.

mod cell_move;
mod collide;
mod forces;
mod mover;
mod shove;
mod steering;
mod step;
mod sweep;

pub(super) use self::mover::Mover;
