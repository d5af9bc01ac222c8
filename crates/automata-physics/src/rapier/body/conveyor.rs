//! The pull of a conveyor.

use rapier2d::prelude::{PhysicsWorld, Vector};

use super::tracked::Tracked;
use crate::grid::{Frame, Grid};
use crate::math::approach;

/// A conveyor pulls with up to this many times a body's weight. To rapier it is land that stands still, so this must
/// also make up for the friction of that.
const GRIP: f32 = 1.5;

impl Tracked {
    /// Brings a dynamic body that lies on a conveyor nearer to its speed.
    pub(crate) fn ride_conveyor(&self, grid: &Grid<'_>, frame: &Frame, physics: &mut PhysicsWorld) {
        // A collider is thinned, so a body may rest with a gap of one cell under it.
        let under = |depth| grid.conveyor_under(&self.outline, depth);
        let seconds = physics.integration_parameters.dt;
        let Some(cells) = under(1).or_else(|| under(2)).filter(|&cells| cells != 0.0 && seconds > 0.0) else { return };
        let most = GRIP * physics.gravity.length() * seconds;
        let body = &mut physics.bodies[self.handle];
        let speed = body.linvel().x;
        let gain = approach(speed, cells / (frame.cells_per_unit * seconds), most) - speed;
        body.apply_impulse(Vector::X * gain * body.mass(), true);
    }
}
