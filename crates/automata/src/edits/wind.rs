//! Reading and pushing the wind.

use crate::rules::air::{CELL_A_STEP, NODE, SPEED_LIMIT, room_of};
use crate::{Rect, World, WorldError};

impl World {
    /// How fast the air at `place` moves to the right and upward, in cells a step. It is `[0.0, 0.0]` where there is no
    /// air, and `None` outside the world and where [air](crate::WorldOptions::air) is off.
    ///
    /// The field has one value for each 4 x 4 cells.
    #[must_use]
    pub fn wind(&self, place: [i32; 2]) -> Option<[f32; 2]> {
        if !self.contains(place) || !self.options.air {
            return None;
        }
        let passes_air = |at| self.cell(at).is_some_and(|cell| self.materials.of(cell.material).passes_air());
        Some(wind_at(place, passes_air, |node, axis| self.storage.grid.air.get(node).speeds[axis]))
    }

    /// Adds `speed`, in cells a step, to the air in `area`. Call it once for a puff, or each step with a small speed for
    /// a steady draught. The wind is capped at two cells a step, and carries gas at up to one.
    ///
    /// ```
    /// use lite_automata::{Rect, World};
    ///
    /// let mut world = World::lifelike([128, 64])?;
    /// world.push_air(Rect::new([40, 20], [16, 16]), [1.0, 0.0])?;
    /// assert_eq!(world.wind([48, 28]), Some([1.0, 0.0]));
    /// # Ok::<(), lite_automata::WorldError>(())
    /// ```
    ///
    /// # Errors
    /// Fails if [air](crate::WorldOptions::air) is off, or the speed is not finite.
    pub fn push_air(&mut self, area: Rect, speed: [f32; 2]) -> Result<(), WorldError> {
        self.require_air()?;
        let pushes = [air_speed(speed[0])?, air_speed(speed[1])?];
        let pushed = nodes_in(area, self.size);
        for node in pushed.places() {
            for (axis, push) in pushes.into_iter().enumerate() {
                self.push_face_of_node(node, axis, push);
                // The faces to the left of the area and under it are kept by the nodes there.
                let mut before = node;
                before[axis] -= 1;
                if before[axis] >= 0 && !pushed.contains(before) {
                    self.push_face_of_node(before, axis, push);
                }
            }
        }
        Ok(())
    }

    fn push_face_of_node(&mut self, node: [i32; 2], axis: usize, push: i16) {
        let mut numbers = self.storage.grid.air.get(node);
        numbers.speeds[axis] = (numbers.speeds[axis] + push).clamp(-SPEED_LIMIT, SPEED_LIMIT);
        self.storage.set_air(node, numbers);
        self.storage.wake(node.map(|at| at * NODE));
    }

    /// The wind under the open sky, in cells a step to the right. It is 0 at first.
    #[must_use]
    pub fn prevailing_wind(&self) -> f32 {
        f32::from(self.storage.grid.air.prevailing) / f32::from(CELL_A_STEP)
    }

    /// Sets the wind under the open sky, in cells a step to the right, capped at 2. A breeze is 0.2 and a gale 1.
    ///
    /// It comes down from the top of the world by 16 cells a step, wherever nothing is overhead, and keeps those chunks
    /// awake. Open the left and right [edges](crate::Edges), or it will blow against them.
    ///
    /// # Errors
    /// As [`push_air`](Self::push_air).
    pub fn set_prevailing_wind(&mut self, speed: f32) -> Result<(), WorldError> {
        self.require_air()?;
        self.storage.grid.air.prevailing = air_speed(speed)?;
        let [width, height] = self.size.map(|side| side as i32);
        (0..width).step_by(crate::storage::SIDE).for_each(|x| self.storage.wake([x, height - 1]));
        Ok(())
    }

    fn require_air(&self) -> Result<(), WorldError> {
        if self.options.air { Ok(()) } else { Err(WorldError::NoAir) }
    }
}

/// The nodes that have a cell of `area`, in a world of `size`.
pub fn nodes_in(area: Rect, size: [u32; 2]) -> Rect {
    let [columns, rows] = [0, 1].map(|axis| area.span(axis));
    let inside = Rect::clipped([columns.start, rows.start], [columns.end, rows.end], size);
    if inside.area() == 0 {
        return Rect::default();
    }
    let first = inside.origin.map(|at| at / NODE);
    let last = [0, 1].map(|axis| (inside.origin[axis] + inside.size[axis] as i32 - 1) / NODE);
    Rect::new(first, [0, 1].map(|axis| (last[axis] - first[axis] + 1) as u32))
}

/// A speed in cells a step, as the field counts it.
///
/// # Errors
/// Fails if it is not finite.
pub fn air_speed(speed: f32) -> Result<i16, WorldError> {
    if !speed.is_finite() {
        return Err(WorldError::OutOfRange { name: "the speed of the wind", allowed: "finite" });
    }
    Ok((libm::roundf(speed * f32::from(CELL_A_STEP)) as i16).clamp(-SPEED_LIMIT, SPEED_LIMIT))
}

/// [`World::wind`], from whether air passes each cell, and from the speed through each node's face along an axis.
pub fn wind_at(
    place @ [x, y]: [i32; 2],
    passes_air: impl Fn([i32; 2]) -> bool,
    speed: impl Fn([i32; 2], usize) -> i16,
) -> [f32; 2] {
    let node = place.map(|at| at / NODE);
    let cells = Rect::new(node.map(|at| at * NODE), [NODE as u32; 2]);
    let open = cells.places().enumerate().map(|(bit, at)| u16::from(passes_air(at)) << bit).sum();
    if (room_of(open) >> (y % NODE * NODE + x % NODE)) & 1 == 0 {
        return [0.0; 2];
    }
    [0, 1].map(|axis| {
        let mut before = node;
        before[axis] -= 1;
        f32::from(speed(before, axis) + speed(node, axis)) / f32::from(2 * CELL_A_STEP)
    })
}
