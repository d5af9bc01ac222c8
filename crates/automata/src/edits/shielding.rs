//! Which cells a shielded blast reaches: those that its centre can see past all that it cannot break.

use crate::{Archetype, Blast, Explosion, Rect, Shape, World};

/// The cells along a side of the widest shielded blast.
const SPAN: usize = 2 * Explosion::MAX_SHIELDED_RADIUS as usize + 1;

/// A bit for each cell round the centre of a blast. It is worked out before the blast changes anything, so that the
/// order of its cells cannot matter.
pub(super) struct Reach {
    corner: [i32; 2],
    rows: [[u64; SPAN.div_ceil(64)]; SPAN],
}

impl Reach {
    pub(super) fn new(world: &World, explosion: &Explosion, circle: Shape) -> Self {
        let corner = explosion.center.map(|at| at.wrapping_sub(Explosion::MAX_SHIELDED_RADIUS as i32));
        let mut reach = Self { corner, rows: [[0; _]; _] };
        let mut shields = [false; 256];
        for (id, material) in world.materials.iter() {
            shields[usize::from(id.0)] = material.shields_from(explosion.power);
        }
        let is_shield = |place| world.cell(place).is_some_and(|cell| shields[usize::from(cell.material.0)]);
        let rows = circle.rows(world.size).into_iter().flatten();
        for place in rows.flat_map(Rect::places).filter(|&place| !is_hidden(explosion.center, place, is_shield)) {
            let [column, row] = reach.position_of(place);
            reach.rows[row][column / 64] |= 1 << (column % 64);
        }
        reach
    }

    /// The place must be within the blast's circle.
    pub(super) fn contains(&self, place: [i32; 2]) -> bool {
        let [column, row] = self.position_of(place);
        (self.rows[row][column / 64] >> (column % 64)) & 1 == 1
    }

    fn position_of(&self, place: [i32; 2]) -> [usize; 2] {
        [0, 1].map(|axis| (place[axis] - self.corner[axis]) as usize)
    }
}

impl crate::Material {
    fn shields_from(&self, power: f32) -> bool {
        self.archetype == Archetype::Solid && self.blast_strength() > power
    }
}

/// Whether a shield lies on the straight line between two cells. The two themselves do not count.
fn is_hidden(from: [i32; 2], to: [i32; 2], is_shield: impl Fn([i32; 2]) -> bool) -> bool {
    let [run, rise] = [0, 1].map(|axis| (to[axis] - from[axis]).abs());
    let [step_x, step_y] = [0, 1].map(|axis| (to[axis] - from[axis]).signum());
    let [mut x, mut y] = from;
    // Below 0 the line leaves its cell by the side, above 0 by the top or bottom, and at 0 by the very corner.
    let mut error = rise - run;
    while [x, y] != to {
        // A wall that is only joined at its corners still seals.
        if error == 0 && is_shield([x + step_x, y]) && is_shield([x, y + step_y]) {
            return true;
        }
        let [moves_across, moves_up] = [error <= 0, error >= 0];
        if moves_across {
            x += step_x;
            error += 2 * rise;
        }
        if moves_up {
            y += step_y;
            error -= 2 * run;
        }
        if [x, y] != to && is_shield([x, y]) {
            return true;
        }
    }
    false
}

impl World {
    /// Whether something that a blast could not break lies between its centre and `point`, in world units. Ask it before
    /// giving a body the blast's [impulse](Blast::impulse_at). It is false for a blast that is not shielded, and for a
    /// point beyond its radius.
    #[must_use]
    pub fn is_shielded(&self, blast: &Blast, point: [f32; 2]) -> bool {
        self.is_shielded_except(blast, point, |_| false)
    }

    /// [`is_shielded`](Self::is_shielded), where the cells for which `is_ignored` holds shield nothing.
    pub(crate) fn is_shielded_except(
        &self,
        blast: &Blast,
        point: [f32; 2],
        is_ignored: impl Fn([i32; 2]) -> bool,
    ) -> bool {
        let units = self.units();
        let (Ok(from), Ok(to)) = (units.place_of(blast.center), units.place_of(point)) else { return false };
        let is_near = (0..2).all(|axis| from[axis].abs_diff(to[axis]) <= Explosion::MAX_SHIELDED_RADIUS + 1);
        let is_within = blast.way_to(point).is_some();
        let shields =
            |place| self.cell(place).is_some_and(|it| self.materials.of(it.material).shields_from(blast.power));
        blast.is_shielded && is_near && is_within && is_hidden(from, to, |place| shields(place) && !is_ignored(place))
    }
}
