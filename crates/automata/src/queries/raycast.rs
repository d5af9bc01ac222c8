use crate::{Cell, Filter, World, WorldError};

/// Where a ray met a cell.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RayHit {
    /// The place of the cell.
    pub place: [i32; 2],
    /// The cell.
    pub cell: Cell,
    /// Where the ray entered it, in world units.
    pub point: [f32; 2],
    /// From the start of the ray to that point, in world units.
    pub distance: f32,
    /// The direction of length 1 that the surface faces, smoothed over the cells around so that a staircase counts as
    /// a slope. For a ray that starts in a hit it points back along the ray, or up if the ray has no length.
    pub normal: [f32; 2],
}

/// How many cells around a hit its normal is taken from.
const SMOOTHING: i32 = 3;
const WINDOW: usize = 2 * SMOOTHING as usize + 1;

fn unit(vector: [f64; 2]) -> Option<[f32; 2]> {
    let length = libm::sqrt(vector[0] * vector[0] + vector[1] * vector[1]);
    (length > 0.0).then(|| vector.map(|along| (along / length) as f32))
}

impl World {
    /// The first cell that `filter` matches on the segment between two points in world units.
    ///
    /// The ray goes from cell to cell through their sides, never their corners, so it cannot slip through a diagonal
    /// wall (Amanatides and Woo's traversal).
    ///
    /// ```
    /// use lite_automata::{Archetype, World, WorldOptions};
    ///
    /// let world = World::from_text("...\nwww\n###", WorldOptions::default().with_cells_per_unit(1.0))?;
    /// let floor = world.raycast([1.5, 2.5], [1.5, -9.0], Archetype::Solid)?.ok_or("missed")?;
    /// assert_eq!((floor.distance, floor.normal), (1.5, [0.0, 1.0]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// Fails if a point is not finite.
    pub fn raycast(
        &self,
        from: [f32; 2],
        to: [f32; 2],
        filter: impl Into<Filter>,
    ) -> Result<Option<RayHit>, WorldError> {
        let (units, filter) = (self.units(), filter.into());
        let (start, end) = (units.in_cells(from)?, units.in_cells(to)?);
        let travel = [end[0] - start[0], end[1] - start[1]];
        let stops = |place| self.cell(place).is_some_and(|cell| filter.matches(cell.material, &self.materials));
        let Some((place, share, face)) = self.traverse(start, travel, &stops) else { return Ok(None) };

        let length = libm::sqrt(travel[0] * travel[0] + travel[1] * travel[1]);
        let backward = travel.map(|along| -along);
        let slope = face.map(|face| {
            let smooth = self.open_side(place, face, &stops);
            if smooth[0] * backward[0] + smooth[1] * backward[1] > 0.0 { smooth } else { face.map(f64::from) }
        });
        Ok(Some(RayHit {
            place,
            cell: self.storage.get(place),
            point: units.in_units([0, 1].map(|axis| start[axis] + share * travel[axis])),
            distance: (share * length / f64::from(self.options.cells_per_unit)) as f32,
            normal: unit(slope.unwrap_or(backward)).unwrap_or([0.0, 1.0]),
        }))
    }

    /// The first place that stops the ray, the share of the ray before it, and the side through which it was entered.
    fn traverse(
        &self,
        start: [f64; 2],
        travel: [f64; 2],
        stops: &dyn Fn([i32; 2]) -> bool,
    ) -> Option<([i32; 2], f64, Option<[i32; 2]>)> {
        let (size, heading) = (self.size.map(f64::from), travel.map(|along| if along < 0.0 { -1 } else { 1 }));
        let share_at = |axis: usize, line: f64| {
            if travel[axis] == 0.0 { f64::INFINITY } else { (line - start[axis]) / travel[axis] }
        };
        let face_of = |axis: usize| Some([0, 1].map(|other| if other == axis { -heading[axis] } else { 0 }));

        let (mut share, mut face) = (0.0, None);
        for axis in (0..2).filter(|&axis| !(0.0..size[axis]).contains(&start[axis])) {
            let is_before = start[axis] < 0.0;
            let entry = share_at(axis, if is_before { 0.0 } else { size[axis] });
            if is_before != (heading[axis] > 0) || entry > 1.0 {
                return None;
            }
            if entry >= share {
                (share, face) = (entry, face_of(axis));
            }
        }
        let mut place = [0; 2];
        for axis in 0..2 {
            let along = start[axis] + share * travel[axis];
            if face != face_of(axis) && !(0.0..=size[axis]).contains(&along) {
                return None;
            }
            let far_side = if heading[axis] > 0 { 0.0 } else { size[axis] };
            place[axis] = (if face == face_of(axis) { far_side } else { along } as i32).min(self.size[axis] as i32 - 1);
        }

        while share <= 1.0 && self.contains(place) {
            if stops(place) {
                return Some((place, share, face));
            }
            let exits = [0, 1].map(|axis| share_at(axis, f64::from(place[axis] + heading[axis].max(0))));
            let axis = usize::from(exits[1] < exits[0]);
            place[axis] += heading[axis];
            (share, face) = (exits[axis].max(share), face_of(axis));
        }
        None
    }

    /// The sum of the directions to the free cells near `hit` that can be reached from its `face`. Cells behind a
    /// thin wall cannot, so they do not cancel those before it.
    fn open_side(&self, hit: [i32; 2], face: [i32; 2], stops: &dyn Fn([i32; 2]) -> bool) -> [f64; 2] {
        let (mut seen, mut pending, mut waiting, mut sum) = (0_u64, [face; WINDOW * WINDOW], 1, [0.0; 2]);
        if !self.contains([hit[0] + face[0], hit[1] + face[1]]) {
            return sum;
        }
        while waiting > 0 {
            waiting -= 1;
            let [x, y] = pending[waiting];
            for next @ [dx, dy] in [[x, y], [x + 1, y], [x - 1, y], [x, y + 1], [x, y - 1]] {
                if dx * dx + dy * dy > SMOOTHING * SMOOTHING + 1 {
                    continue;
                }
                let bit = 1 << ((dy + SMOOTHING) * WINDOW as i32 + dx + SMOOTHING);
                // The surface is taken to go on beyond the edge of the world.
                let place = [0, 1].map(|axis| (hit[axis] + next[axis]).clamp(0, self.size[axis] as i32 - 1));
                if seen & bit == 0 && !stops(place) {
                    seen |= bit;
                    sum = [sum[0] + f64::from(dx), sum[1] + f64::from(dy)];
                    pending[waiting] = next;
                    waiting += 1;
                }
            }
        }
        sum
    }
}
