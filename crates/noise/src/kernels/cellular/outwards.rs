//! The search of the cells that do not touch a sample's own. It skips a cell only if no lane could gain from it.

use super::{CellOnAxis, Cellular, Closest, Search};
use crate::lanes::{Lanes, optimized_once};
use crate::lattice::{Octave, Position};

/// Cells along an axis, by rising distance; positive is towards the nearer neighbour.
///
/// Three cells each way are enough. By either metric, the points of the own cell and of the nearest neighbour are less
/// than 3 away, and any cell beyond these is at least that far.
const OFFSETS: [i8; 7] = [0, 1, -1, 2, -2, 3, -3];
/// How many of [`OFFSETS`] are the own cell and its neighbours.
const NEIGHBOUR_OFFSETS: usize = 3;

impl<const DEFAULT: bool> Search<DEFAULT> {
    /// The closest of all points, given the closest of the neighbours' and their
    /// [`safe_distance`](Self::safe_distance).
    #[inline(always)]
    pub(crate) fn closest_anywhere<L: Lanes, const D: usize>(
        self,
        lanes: L,
        octave: &Octave,
        [x, y, z, _]: &[Position<L>; 4],
        closest: Closest<L>,
        safe_distance: L::Float,
    ) -> Closest<L> {
        if !self.could_matter(lanes, closest, safe_distance) {
            return closest;
        }
        // Only copies are passed, so that the originals can stay in registers on the usual path.
        let mut found = closest.to_array();
        search::<L, D>(
            self.0,
            lanes,
            *octave,
            [x.cell, y.cell, z.cell],
            [x.fraction, y.fraction, z.fraction],
            &mut found,
        );
        Closest::from_array(found)
    }
}

/// This is large and seldom needed, so points, slices and grids all call one copy, whatever their options.
#[cold]
#[inline(never)]
fn search<L: Lanes, const D: usize>(
    options: Cellular,
    lanes: L,
    octave: Octave,
    cells: [L::Uint; 3],
    fractions: [L::Float; 3],
    closest: &mut [L::Float; 2],
) {
    let position = |axis: usize| Position { cell: cells[axis], fraction: fractions[axis] };
    lanes.with_instruction_set(
        #[inline(always)]
        || {
            let positions = [position(0), position(1), position(2), position(2)];
            *closest =
                search_in_lanes::<L, D>(Search(options), lanes, &octave, &positions, Closest::from_array(*closest))
                    .to_array();
        },
    );
}

#[inline(always)]
fn search_in_lanes<L: Lanes, const D: usize>(
    search: Search<false>,
    lanes: L,
    octave: &Octave,
    positions: &[Position<L>; 4],
    mut closest: Closest<L>,
) -> Closest<L> {
    let along_x = AxisWalk::new(search, lanes, octave, 0, positions[0]);
    let along_y = AxisWalk::new(search, lanes, octave, 1, positions[1]);
    let along_z = AxisWalk::new(search, lanes, octave, 2, positions[2]);

    // The gaps only grow along each axis, so the first cell that is too far ends its loop.
    for z in 0..if D == 2 { 1 } else { OFFSETS.len() } {
        let z_gap = along_z.gaps[z];
        if !search.could_matter(lanes, closest, z_gap) {
            break;
        }
        for x in 0..OFFSETS.len() {
            let xz_gap = z_gap + along_x.gaps[x];
            if !search.could_matter(lanes, closest, xz_gap) {
                break;
            }
            // The neighbours have been seen, and a point that was taken twice would be its own runner-up.
            let first_y = if x.max(z) < NEIGHBOUR_OFFSETS { NEIGHBOUR_OFFSETS } else { 0 };
            for y in first_y..OFFSETS.len() {
                if !search.could_matter(lanes, closest, xz_gap + along_y.gaps[y]) {
                    break;
                }
                let cell =
                    [along_x.cell(lanes, octave, x), along_y.cell(lanes, octave, y), along_z.cell(lanes, octave, z)];
                // Lanes that cannot gain from this cell take it in too, which leaves their result as it is.
                let point = search.candidate::<L, D>(lanes, positions, cell);
                closest = search.consider(lanes, closest, point, positions[1].fraction);
            }
        }
    }
    closest
}

/// The cells along one axis, numbered as in [`OFFSETS`]. Each lane has its own idea of which way is positive.
#[derive(Clone, Copy)]
struct AxisWalk<L: Lanes> {
    axis: usize,
    /// The raw key of the own cell.
    key: L::Uint,
    /// What an offset of 1 adds to the key.
    key_step: L::Uint,
    /// What it adds to the coordinate: 1 or -1.
    direction: L::Float,
    /// For each cell, the least that this axis adds to the distance of anything in it.
    gaps: [L::Float; OFFSETS.len()],
}

impl<L: Lanes> AxisWalk<L> {
    #[inline(always)]
    fn new(search: Search<false>, lanes: L, octave: &Octave, axis: usize, position: Position<L>) -> Self {
        let to_start = position.fraction;
        let to_end = lanes.float(1.0) - to_start;
        let start_is_nearer = lanes.less(to_start, to_end);
        let backwards = lanes.uint(octave.key_step(axis, -1));
        let forwards = lanes.uint(octave.key_step(axis, 1));
        // The way to a cell leads to a face of the own cell, and then through the whole cells between.
        let gaps = optimized_once!(lanes, {
            let near = lanes.min(to_start, to_end);
            let far = lanes.max(to_start, to_end);
            let mut gaps = [lanes.float(0.0), near, far, near + 1.0, far + 1.0, near + 2.0, far + 2.0];
            for gap in &mut gaps {
                *gap = search.term(lanes, *gap);
            }
            gaps
        });
        Self {
            axis,
            key: octave.raw_key::<L>(axis, position.cell),
            key_step: lanes.select_uint(start_is_nearer, backwards, forwards),
            direction: lanes.select(start_is_nearer, lanes.float(-1.0), lanes.float(1.0)),
            gaps,
        }
    }

    #[inline(always)]
    fn cell(&self, lanes: L, octave: &Octave, index: usize) -> CellOnAxis<L> {
        let offset = OFFSETS[index];
        // A negative offset wraps, which multiplies as the signed number would.
        let key = octave.finish_key(lanes, self.axis, self.key + self.key_step * offset as u32);
        CellOnAxis { key, middle: self.direction * f32::from(offset) + 0.5 }
    }
}
