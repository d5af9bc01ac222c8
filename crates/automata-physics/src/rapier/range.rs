//! How far from rapier's origin bodies can be.

use rapier2d::prelude::{PhysicsWorld, RigidBody};

use super::guests::is_stand_in;
use crate::error::{PhysicsError, require};
use crate::grid::Frame;

/// How many cells from rapier's origin a dynamic body may be. Its coordinates are `f32`s, which are up to a sixteenth of
/// a cell apart there, so that a slow body already stands still.
const MAX_DISTANCE: f32 = 1_048_576.0;

fn is_far(frame: &Frame, point: [f32; 2]) -> bool {
    point.iter().any(|along| along.abs() * frame.cells_per_unit > MAX_DISTANCE)
}

/// Whether any of the grid is too far out for rapier.
pub(super) fn reaches_far(frame: &Frame, size: [i32; 2]) -> bool {
    is_far(frame, frame.in_units([0.0; 2])) || is_far(frame, frame.in_units(size.map(f64::from)))
}

/// Fails if rapier would have to move a body that is too far out. Those off the grid wait, however far they are.
pub(super) fn check_range(physics: &PhysicsWorld, frame: &Frame, size: [i32; 2]) -> Result<(), PhysicsError> {
    let is_stuck = |body: &RigidBody| {
        let point = body.translation().to_array();
        let is_on_grid = (0..2).all(|axis| (0.0..f64::from(size[axis])).contains(&frame.in_cells(point)[axis]));
        body.is_dynamic() && body.is_enabled() && !is_stand_in(body) && is_on_grid && is_far(frame, point)
    };
    require(
        !(reaches_far(frame, size) && physics.bodies.iter().any(|(_, body)| is_stuck(body))),
        "a dynamic body on the grid",
        "within 1048576 cells of rapier's origin; choose the world's `origin` so that the game is played near 0",
    )
}
