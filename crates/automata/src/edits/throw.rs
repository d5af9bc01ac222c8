use crate::rules::DEBRIS_TOP_SPEED;
use crate::rules::debris::FRACTION_BITS;
use crate::{Cell, World, WorldError};

impl World {
    /// Takes the cell at `place` out of the grid as [debris](Self::debris), at a velocity in cells a step that is
    /// capped at 8 along each axis. Returns false, and leaves the cell, if it is air or the pool is full.
    ///
    /// # Errors
    /// Fails if the place is outside the world or the velocity is not finite.
    pub fn throw_cell(&mut self, place: [i32; 2], velocity: [f32; 2]) -> Result<bool, WorldError> {
        self.require_inside(place)?;
        if !velocity.iter().all(|speed| speed.is_finite()) {
            return Err(WorldError::OutOfRange { name: "a velocity", allowed: "finite" });
        }
        let fixed = |speed| ((speed * (1 << FRACTION_BITS) as f32) as i16).clamp(-DEBRIS_TOP_SPEED, DEBRIS_TOP_SPEED);
        let cell = self.storage.get(place);
        Ok(cell != Cell::AIR && self.throw(place, cell, velocity.map(fixed)))
    }
}
