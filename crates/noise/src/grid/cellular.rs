//! Cellular noise on a grid: the rows that lie in one cell share their neighbours.

use fearless_simd::prelude::*;

use super::tile::{Columns, Tile, Walker};
use crate::kernels::cellular::{Candidate, Cells};
use crate::lanes::{Lanes, vectors};

/// The most rows that share one pruned list. More would leave it longer.
const BAND: usize = 48;
/// The rows that are measured together.
const GROUP: usize = 4;

impl Walker for Cells {
    #[inline(always)]
    fn walk<S: Simd, const D: usize>(self, simd: S, tile: &Tile<'_>, _: &mut Columns, out: &mut [f32]) {
        match self.is_usual() {
            true if const { D == 2 } => self.usual().add_runs::<S, D, 1>(simd, tile, out),
            false if const { D == 2 } => self.add_runs::<S, D, 1>(simd, tile, out),
            true => self.usual().add_runs::<S, D, 3>(simd, tile, out),
            false => self.add_runs::<S, D, 3>(simd, tile, out),
        }
    }
}

impl Cells {
    #[inline(always)]
    fn add_runs<S: Simd, const D: usize, const N: usize>(self, simd: S, tile: &Tile<'_>, out: &mut [f32]) {
        let ([xs, ys, zs, _], gain) = (tile.spots, tile.gain(1.0));
        for z in 0..tile.size[2] {
            let mut bottom = 0;
            while bottom < tile.size[1] {
                let top = tile.run_end(simd, 1, bottom).min(bottom + BAND);
                // A period or a long stride can return to a place lower down in the same cell.
                // Fractions are ordered as their bits are, and whole numbers are compared in vectors.
                let bits = || ys.fractions.0[bottom..top].iter().map(|height| height.to_bits());
                let (low, high) = (bits().fold(u32::MAX, u32::min), bits().fold(0, u32::max));
                let heights = [simd.float(f32::from_bits(low)), simd.float(f32::from_bits(high))];
                for n in 0..vectors::<S>(tile.size[0]) {
                    let spots = [xs.at(simd, n), ys.splat(simd, bottom), zs.splat(simd, z), zs.splat(simd, z)];
                    let mut planes = self.neighbours::<S, D, N>(simd, &tile.layer, &spots);
                    let mut points = planes.as_flattened_mut().as_flattened_mut();
                    if top - bottom >= if D == 2 { 4 * GROUP } else { 2 * GROUP } {
                        let kept = self.prune(simd, points, heights);
                        points = &mut points[..kept];
                    }
                    let beyond = self.beyond::<S, D>(simd, &spots, heights);
                    let mut y = bottom;
                    while y < top {
                        if y + GROUP <= top
                            && let Some(values) = self.group(simd, points, beyond, &ys.fractions.0[y..y + GROUP])
                        {
                            tile.add_strip(
                                simd,
                                n,
                                y..y + GROUP,
                                z,
                                out,
                                #[inline(always)]
                                |row| [values[(row - y) % GROUP] * gain],
                            );
                            y += GROUP;
                            continue;
                        }
                        let spots = [spots[0], ys.splat(simd, y), spots[2], spots[3]];
                        let [mut best] = self.best_of(simd, points, [spots[1].fraction]);
                        if simd.any(!simd.less(self.limit(best), beyond)) {
                            best = self.sweep::<S, D>(simd, &tile.layer, &spots, best);
                        }
                        tile.add_vector(
                            simd,
                            self.report(simd, best) * gain,
                            &mut tile.row(y, z, out)[n * S::f32s::LEN..],
                        );
                        y += 1;
                    }
                }
                bottom = top;
            }
        }
    }

    /// The noise at a group of heights, unless one of them needs a search beyond `points`.
    #[inline(always)]
    fn group<S: Simd>(
        self,
        simd: S,
        points: &[Candidate<S>],
        beyond: S::f32s,
        heights: &[f32],
    ) -> Option<[S::f32s; GROUP]> {
        let (mut values, mut limit) = ([beyond; GROUP], simd.float(0.0));
        for (value, &height) in values.iter_mut().zip(heights) {
            *value = simd.float(height);
        }
        let bests = self.best_of(simd, points, values);
        for row in 0..GROUP {
            limit = limit.max(self.limit(bests[row]));
            values[row] = self.report(simd, bests[row]);
        }
        limit.simd_lt(beyond).all_true().then_some(values)
    }
}
