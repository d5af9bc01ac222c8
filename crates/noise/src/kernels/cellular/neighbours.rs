//! The feature points of a sample's own cell and of the 8 or 26 cells that touch it.

use super::{Candidate, CellOnAxis, Closest, Layer, Search};
use crate::lanes::Lanes;
use crate::lattice::{Octave, Position};

impl<const DEFAULT: bool> Search<DEFAULT> {
    /// Writes the points: one layer in 2D, and three along z in 3D. They serve a sample at any y within the cell.
    #[inline(always)]
    pub(crate) fn neighbours<L: Lanes, const D: usize, const LAYERS: usize>(
        self,
        lanes: L,
        octave: &Octave,
        positions: &[Position<L>; 4],
        layers: &mut [Layer<L>; LAYERS],
    ) {
        let [left, middle, right] = cells_along(lanes, octave, 0, positions[0].cell);
        let ys = cells_along(lanes, octave, 1, positions[1].cell);
        // In 2D nothing reads these.
        let zs = if const { D == 3 } { cells_along(lanes, octave, 2, positions[2].cell) } else { ys };
        for (z, layer) in layers.iter_mut().enumerate() {
            for (y, row) in layer.iter_mut().enumerate() {
                // Written out, so that the three hashes overlap even where the loops are not unrolled.
                *row = [
                    self.candidate::<L, D>(lanes, positions, [left, ys[y], zs[z]]),
                    self.candidate::<L, D>(lanes, positions, [middle, ys[y], zs[z]]),
                    self.candidate::<L, D>(lanes, positions, [right, ys[y], zs[z]]),
                ];
            }
        }
    }

    /// Copies to the front those of `points` that could matter at some y from `low` to `high`, and counts them.
    #[inline(always)]
    pub(crate) fn prune<L: Lanes>(self, lanes: L, points: &mut [Candidate<L>], [low, high]: [L::Float; 2]) -> usize {
        // No sample can do worse than to find each point at its farthest, which is from one end of the range.
        let mut worst = Closest::none(lanes);
        for point in &*points {
            let farthest = point.xz_distance + self.term(lanes, lanes.max(high - point.y, point.y - low));
            worst = worst.with_distance(lanes, farthest);
        }

        // A point that loses to those even at its nearest is of no use.
        let mut kept = 0;
        for n in 0..points.len() {
            let point = points[n];
            // The y of the range that is nearest to the point: its own, clamped.
            let nearest_y = lanes.min(lanes.max(point.y, low), high);
            if self.could_matter(lanes, worst, point.xz_distance + self.term(lanes, nearest_y - point.y)) {
                points[kept] = point;
                kept += 1;
            }
        }
        kept
    }

    /// The distance within which there are no points but the neighbours', for samples at any y from `low` to `high`.
    #[inline(always)]
    pub(crate) fn safe_distance<L: Lanes, const D: usize>(
        self,
        lanes: L,
        positions: &[Position<L>; 4],
        [low, high]: [L::Float; 2],
    ) -> L::Float {
        // Only the extreme fractions matter, whichever axes they are on.
        let mut lowest = lanes.min(low, positions[0].fraction);
        let mut highest = lanes.max(high, positions[0].fraction);
        if const { D == 3 } {
            lowest = lanes.min(lowest, positions[2].fraction);
            highest = lanes.max(highest, positions[2].fraction);
        }
        // The shortest way out is to the nearest face of the own cell, and then through one whole neighbour.
        let to_nearest_face = lanes.min(lowest, lanes.float(1.0) - highest);
        self.term(lanes, to_nearest_face + 1.0)
    }
}

/// Along one axis: the cell before the sample's, its own, and the one after.
#[inline(always)]
fn cells_along<L: Lanes>(lanes: L, octave: &Octave, axis: usize, cell: L::Uint) -> [CellOnAxis<L>; 3] {
    let own = octave.raw_key::<L>(axis, cell);
    // A neighbour's key is one addition away, so an axis costs one multiplication and not three.
    let raw_keys = [own + octave.key_step(axis, -1), own, own + octave.key_step(axis, 1)];
    let [before, own, after] = octave.finish_keys(lanes, axis, raw_keys);
    [
        CellOnAxis { key: before, middle: lanes.float(-0.5) },
        CellOnAxis { key: own, middle: lanes.float(0.5) },
        CellOnAxis { key: after, middle: lanes.float(1.5) },
    ]
}
