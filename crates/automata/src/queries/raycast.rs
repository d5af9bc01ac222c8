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

/// A segment, in cells.
#[derive(Clone, Copy)]
struct Ray {
    start: [f64; 2],
    /// From the start to the end.
    travel: [f64; 2],
}

impl Ray {
    /// The step from cell to cell along an axis: 1 or -1.
    fn heading(&self, axis: usize) -> i32 {
        if self.travel[axis] < 0.0 { -1 } else { 1 }
    }

    /// The share of the ray that lies before a coordinate along an axis.
    fn share_at(&self, axis: usize, coordinate: f64) -> f64 {
        if self.travel[axis] == 0.0 { f64::INFINITY } else { (coordinate - self.start[axis]) / self.travel[axis] }
    }

    /// The side through which it enters a cell by a step along an axis.
    fn face(&self, axis: usize) -> Option<[i32; 2]> {
        let backward = -self.heading(axis);
        Some(if axis == 0 { [backward, 0] } else { [0, backward] })
    }
}

/// Where a ray enters a cell.
struct Crossing {
    place: [i32; 2],
    /// The share of the ray that lies before it.
    share: f64,
    /// The direction that the side it came through faces, or `None` if it starts in the cell.
    face: Option<[i32; 2]>,
}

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
        self.raycast_past(from, to, &filter.into(), &|_| false)
    }

    /// As [`raycast`](Self::raycast), through the places that it `passes`.
    ///
    /// # Errors
    /// As [`raycast`](Self::raycast).
    #[doc(hidden)]
    pub fn raycast_past(
        &self,
        from: [f32; 2],
        to: [f32; 2],
        filter: &Filter,
        passes: &dyn Fn([i32; 2]) -> bool,
    ) -> Result<Option<RayHit>, WorldError> {
        let units = self.units();
        let start = units.in_cells(from)?;
        let end = units.in_cells(to)?;
        let travel = [end[0] - start[0], end[1] - start[1]];
        let matches = |place| self.cell(place).is_some_and(|cell| filter.matches(cell.material, &self.materials));
        let stops = |place| matches(place) && !passes(place);
        let Some(Crossing { place, share, face }) = self.traverse(Ray { start, travel }, &stops) else {
            return Ok(None);
        };

        let length = libm::sqrt(travel[0] * travel[0] + travel[1] * travel[1]);
        let backward = travel.map(|along| -along);
        let slope = face.map(|face| {
            let smooth = self.open_side(place, face, &stops);
            // In a crevice the smooth normal can point away from the ray. The cell's own face never does.
            let faces_the_ray = smooth[0] * backward[0] + smooth[1] * backward[1] > 0.0;
            if faces_the_ray { smooth } else { face.map(f64::from) }
        });
        Ok(Some(RayHit {
            place,
            cell: self.storage.get(place),
            point: units.in_units([0, 1].map(|axis| start[axis] + share * travel[axis])),
            distance: (share * length / f64::from(self.options.cells_per_unit)) as f32,
            normal: unit(slope.unwrap_or(backward)).unwrap_or([0.0, 1.0]),
        }))
    }

    /// Walks along a ray to the first place that stops it.
    fn traverse(&self, ray: Ray, stops: &dyn Fn([i32; 2]) -> bool) -> Option<Crossing> {
        let mut at = self.first_crossing(ray)?;
        while at.share <= 1.0 && self.contains(at.place) {
            if stops(at.place) {
                return Some(at);
            }
            // The ray leaves a cell through whichever of its two far sides it reaches first.
            let exit = |axis: usize| ray.share_at(axis, f64::from(at.place[axis] + ray.heading(axis).max(0)));
            let exits = [exit(0), exit(1)];
            let axis = usize::from(exits[1] < exits[0]);
            at.place[axis] += ray.heading(axis);
            // Rounding must not take it backward.
            at.share = exits[axis].max(at.share);
            at.face = ray.face(axis);
        }
        None
    }

    /// The first cell of the world on a ray, or `None` if it passes by.
    fn first_crossing(&self, ray: Ray) -> Option<Crossing> {
        let size = self.size.map(f64::from);

        // 1. A ray from outside enters where it crosses the last of the edges that it starts beyond.
        let mut share = 0.0;
        let mut face = None;
        for axis in (0..2).filter(|&axis| !(0.0..size[axis]).contains(&ray.start[axis])) {
            let is_before = ray.start[axis] < 0.0;
            let entry = ray.share_at(axis, if is_before { 0.0 } else { size[axis] });
            let heads_away = is_before != (ray.heading(axis) > 0);
            if heads_away || entry > 1.0 {
                return None;
            }
            if entry >= share {
                share = entry;
                face = ray.face(axis);
            }
        }

        // 2. Find the cell there. Along the axis of entry it is known exactly, however the share was rounded.
        let mut place = [0; 2];
        for axis in 0..2 {
            let coordinate = if face == ray.face(axis) {
                if ray.heading(axis) > 0 { 0.0 } else { size[axis] }
            } else {
                ray.start[axis] + share * ray.travel[axis]
            };
            if !(0.0..=size[axis]).contains(&coordinate) {
                return None;
            }
            place[axis] = (coordinate as i32).min(self.size[axis] as i32 - 1);
        }
        Some(Crossing { place, share, face })
    }

    /// The sum of the directions to the free cells near `hit` that can be reached from its `face`. Cells behind a
    /// thin wall cannot, so they do not cancel those before it.
    fn open_side(&self, hit: [i32; 2], face: [i32; 2], stops: &dyn Fn([i32; 2]) -> bool) -> [f64; 2] {
        let mut sum = [0.0; 2];
        if !self.contains([hit[0] + face[0], hit[1] + face[1]]) {
            return sum;
        }
        // A flood fill over offsets from the hit. `seen` has a bit for each cell of the window.
        let mut seen = 0_u64;
        let mut stack = [face; WINDOW * WINDOW];
        let mut stacked = 1;
        while stacked > 0 {
            stacked -= 1;
            let [x, y] = stack[stacked];
            for next @ [dx, dy] in [[x, y], [x + 1, y], [x - 1, y], [x, y + 1], [x, y - 1]] {
                // A round window favours no direction.
                if dx * dx + dy * dy > SMOOTHING * SMOOTHING + 1 {
                    continue;
                }
                let bit = 1 << ((dy + SMOOTHING) * WINDOW as i32 + dx + SMOOTHING);
                // The surface is taken to go on beyond the edge of the world.
                let place = [0, 1].map(|axis| (hit[axis] + next[axis]).clamp(0, self.size[axis] as i32 - 1));
                if seen & bit == 0 && !stops(place) {
                    seen |= bit;
                    sum = [sum[0] + f64::from(dx), sum[1] + f64::from(dy)];
                    stack[stacked] = next;
                    stacked += 1;
                }
            }
        }
        sum
    }
}
