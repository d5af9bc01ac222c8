//! Reading and pushing the flow of lifelike liquid.

use crate::planes::Plane;
use crate::rules::waves::numbers::{FULL_TIMER, ONE_CELL, ROUNDS, SPEED_LIMIT};
use crate::rules::waves::{Side, Surface};
use crate::{Archetype, Rect, World, WorldError};

/// The speed of one cell a step, as the field counts it.
const CELL_A_STEP: f32 = (ONE_CELL / ROUNDS) as f32;
/// For each axis, the plane of its speeds, and the side whose face a place does not keep itself.
const AXES: [(Plane, Side); 2] = [(Plane::FlowX, Side::Left), (Plane::FlowY, Side::Below)];

impl World {
    /// How fast the liquid at `place` flows to the right and upward, in cells a step. It is `[0.0, 0.0]` where there is
    /// no liquid, and `None` outside the world and where [waves](crate::WorldOptions::waves) are off.
    #[must_use]
    pub fn flow(&self, place: [i32; 2]) -> Option<[f32; 2]> {
        if !self.contains(place) || !self.options.has_waves() {
            return None;
        }
        let mean = |(plane, side): (Plane, Side)| {
            let sum = self.speed_through(plane, place) + self.speed_through(plane, side.of(place));
            sum as f32 / (2.0 * CELL_A_STEP)
        };
        Some(if self.holds_liquid(place) { AXES.map(mean) } else { [0.0; 2] })
    }

    /// Adds `speed`, in cells a step, to the flow of all liquid in `area`. Call it once for a paddle's stroke, or each
    /// step with a small speed for a pump. The flow is capped at about three cells a step.
    ///
    /// ```
    /// use lite_automata::{MaterialId, Rect, Shape, World};
    ///
    /// let mut world = World::lifelike([128, 64])?;
    /// world.paint(Shape::rect(Rect::new([0, 0], [128, 30])), MaterialId::WATER)?;
    /// world.push_liquid(Rect::new([40, 10], [20, 20]), [1.0, 0.0])?;
    /// assert_eq!(world.flow([50, 20]), Some([1.0, 0.0]));
    /// # Ok::<(), lite_automata::WorldError>(())
    /// ```
    ///
    /// # Errors
    /// Fails if [waves](crate::WorldOptions::waves) are off, or the speed is not finite.
    pub fn push_liquid(&mut self, area: Rect, speed: [f32; 2]) -> Result<(), WorldError> {
        if !self.options.has_waves() {
            return Err(WorldError::NoWaves);
        }
        let pushes = field_speed(speed)?;
        let [columns, rows] = [0, 1].map(|axis| area.span(axis));
        let area = Rect::clipped([columns.start, rows.start], [columns.end, rows.end], self.size);
        for place in area.places() {
            if !self.holds_liquid(place) {
                continue;
            }
            for ((plane, side), push) in AXES.into_iter().zip(pushes) {
                self.push_face(plane, place, push);
                // Its other face too, unless the neighbour that keeps it is pushed itself.
                let before = side.of(place);
                if self.contains(before) && !(area.contains(before) && self.holds_liquid(before)) {
                    self.push_face(plane, before, push);
                }
            }
            let surface = Surface::from_bits(self.storage.value(Plane::Surface, place).unwrap_or_default());
            self.storage.set_value(Plane::Surface, place, Surface { timer: FULL_TIMER as u8, ..surface }.to_bits());
        }
        Ok(())
    }

    fn holds_liquid(&self, place: [i32; 2]) -> bool {
        self.materials.of(self.storage.get(place).material).archetype == Archetype::Liquid
    }

    /// It is 0 beyond the edges.
    fn speed_through(&self, plane: Plane, place: [i32; 2]) -> i32 {
        let stored = if self.contains(place) { self.storage.value(plane, place) } else { None };
        stored.map_or(0, |value| i32::from(value) - i32::from(SPEED_LIMIT))
    }

    fn push_face(&mut self, plane: Plane, place: [i32; 2], push: i32) {
        let stored = self.speed_through(plane, place) + push + i32::from(SPEED_LIMIT);
        self.storage.set_value(plane, place, stored.clamp(0, plane.max().into()) as u16);
    }
}

/// A push in cells a step, as the field counts it.
///
/// # Errors
/// Fails if it is not finite.
pub fn field_speed(speed: [f32; 2]) -> Result<[i32; 2], WorldError> {
    if !speed.iter().all(|along| along.is_finite()) {
        return Err(WorldError::OutOfRange { name: "the speed of a push", allowed: "finite" });
    }
    let most = 2.0 * f32::from(SPEED_LIMIT);
    Ok(speed.map(|along| libm::roundf((along * CELL_A_STEP).clamp(-most, most)) as i32))
}
