//! Cellular noise on a grid. The rows that lie in one cell have the same neighbours, so a column hashes them once.

mod strip;

use core::array::from_mut;

use fearless_simd::prelude::*;

use self::strip::{GROUP, Strip};
use super::tile::{Columns, GridKernel, Tile};
use crate::Metric;
use crate::block::vector_count;
use crate::kernels::cellular::{Candidate, Cellular, Layer, Search};
use crate::lanes::Lanes;
use crate::lattice::Position;

/// The most rows that share one pruned list of points. Over more rows, more points could be the nearest.
const MAX_BAND: usize = 48;
/// The fewest rows for which pruning saves more than it costs.
const MIN_PRUNED_2D: usize = 4 * GROUP;
const MIN_PRUNED_3D: usize = 2 * GROUP;

impl GridKernel for Cellular {
    const SHARES_2D_AND_3D: bool = true;

    #[inline(always)]
    fn add_tile<S: Simd>(self, simd: S, is_3d: bool, tile: &Tile<'_>, _: &mut Columns, out: &mut [f32]) {
        let [xs, ys, zs] = tile.positions;
        let min_pruned = if is_3d { MIN_PRUNED_3D } else { MIN_PRUNED_2D };
        // Both are cleared once a tile, and overwritten for every strip.
        let mut layers = [Candidate::blank_layer(simd); 3];
        let mut buffer = [simd.float(0.0); MAX_BAND];

        for z in 0..tile.size[2] {
            let mut bottom = 0;
            while bottom < tile.size[1] {
                // 1. A band is some rows that lie in one cell.
                let top = tile.end_of_cell(simd, 1, bottom).min(bottom + MAX_BAND);
                let [low, high] = least_and_greatest(&ys.fractions.0[bottom..top]);
                let y_range = [simd.float(low), simd.float(high)];

                for n in 0..vector_count::<S>(tile.size[0]) {
                    // 2. Find the points around a vector of its columns.
                    let positions = [xs.at(simd, n), ys.splat(simd, bottom), zs.splat(simd, z), zs.splat(simd, z)];
                    let (mut points, safe_distance) = match self.metric {
                        Metric::Euclidean => self.with_metric(Metric::Euclidean).around(
                            simd,
                            is_3d,
                            tile,
                            &positions,
                            y_range,
                            &mut layers,
                        ),
                        Metric::Manhattan => self.with_metric(Metric::Manhattan).around(
                            simd,
                            is_3d,
                            tile,
                            &positions,
                            y_range,
                            &mut layers,
                        ),
                    };

                    // 3. Drop those that no row can need.
                    if top - bottom >= min_pruned {
                        let kept = self.prune(simd, points, y_range);
                        points = &mut points[..kept];
                    }

                    // 4. Measure from each row to them.
                    let strip = Strip { tile, is_3d, n, rows: bottom..top, z, safe_distance };
                    strip.add(simd, self, points, &mut buffer, out);
                }
                bottom = top;
            }
        }
    }
}

/// The first and the last need not be these: a period or a long stride can return to a lower place in the same cell.
#[inline(always)]
fn least_and_greatest(fractions: &[f32]) -> [f32; 2] {
    // Fractions are ordered as their bits are, and the compiler can compare whole numbers in vectors.
    let mut least = u32::MAX;
    let mut greatest = 0;
    for fraction in fractions {
        least = least.min(fraction.to_bits());
        greatest = greatest.max(fraction.to_bits());
    }
    [f32::from_bits(least), f32::from_bits(greatest)]
}

impl Cellular {
    /// A constant here gives the code that follows without the choice of metric.
    #[inline(always)]
    fn with_metric(self, metric: Metric) -> Self {
        Self { metric, ..self }
    }

    #[inline(always)]
    fn prune<S: Simd>(self, simd: S, points: &mut [Candidate<S>], y_range: [S::f32s; 2]) -> usize {
        if self.is_default() {
            Search::<true>(self).prune(simd, points, y_range)
        } else {
            Search::<false>(self).prune(simd, points, y_range)
        }
    }

    /// The neighbours' points, which it writes to `layers`, and their [safe distance](Search::safe_distance).
    #[inline(always)]
    fn around<'a, S: Simd>(
        self,
        simd: S,
        is_3d: bool,
        tile: &Tile<'_>,
        positions: &[Position<S>; 4],
        y_range: [S::f32s; 2],
        layers: &'a mut [Layer<S>; 3],
    ) -> (&'a mut [Candidate<S>], S::f32s) {
        let search = Search::<false>(self);
        if is_3d {
            search.neighbours::<S, 3, 3>(simd, &tile.octave, positions, layers);
            (layers.as_flattened_mut().as_flattened_mut(), search.safe_distance::<S, 3>(simd, positions, y_range))
        } else {
            search.neighbours::<S, 2, 1>(simd, &tile.octave, positions, from_mut(&mut layers[0]));
            (layers[0].as_flattened_mut(), search.safe_distance::<S, 2>(simd, positions, y_range))
        }
    }
}
