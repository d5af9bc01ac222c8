//! Cellular noise on a grid. The rows that lie in one cell have the same neighbours, so a column hashes them once.

use core::ops::Range;

use fearless_simd::prelude::*;

use super::tile::{Columns, GridKernel, Tile};
use crate::block::vector_count;
use crate::kernels::cellular::{Candidate, Cellular, Closest, Layer, Search};
use crate::lanes::Lanes;
use crate::lattice::Position;
use crate::{CellValue, Metric};

/// The most rows that share one pruned list of points. Over more rows, more points could be the nearest.
const MAX_BAND: usize = 48;
/// The rows that are measured together.
const GROUP: usize = 4;
/// The fewest rows for which pruning saves more than it costs.
const MIN_PRUNED_2D: usize = 4 * GROUP;
const MIN_PRUNED_3D: usize = 2 * GROUP;

impl GridKernel for Cellular {
    #[inline(always)]
    fn add_tile<S: Simd>(self, simd: S, is_3d: bool, tile: &Tile<'_>, _: &mut Columns, out: &mut [f32]) {
        let [xs, ys, zs, _] = tile.positions;
        let scale = tile.scale(1.0);
        let min_pruned = if is_3d { MIN_PRUNED_3D } else { MIN_PRUNED_2D };
        let mut layers = [Candidate::blank_layer(simd); 3];
        let mut values = [simd.float(0.0); MAX_BAND];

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
                    if self.is_default() {
                        strip.measure(simd, Search::<true>(self), points, &mut values);
                    } else {
                        strip.measure_any(simd, self, points, &mut values);
                    }

                    let values = &values[..top - bottom];
                    tile.add_strip(
                        simd,
                        n,
                        bottom..top,
                        z,
                        out,
                        #[inline(always)]
                        |y| [values[y] * scale],
                    );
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
            search.neighbours::<S, 2, 1>(simd, &tile.octave, positions, core::array::from_mut(&mut layers[0]));
            (layers[0].as_flattened_mut(), search.safe_distance::<S, 2>(simd, positions, y_range))
        }
    }
}

/// The `n`th vector of columns of a band.
struct Strip<'a, S: Simd> {
    tile: &'a Tile<'a>,
    is_3d: bool,
    n: usize,
    rows: Range<usize>,
    z: usize,
    safe_distance: S::f32s,
}

impl<S: Simd> Strip<'_, S> {
    /// [`measure`](Self::measure) for any options. Constants in each arm keep the choices out of its loops.
    #[inline(never)]
    fn measure_any(&self, simd: S, options: Cellular, points: &[Candidate<S>], values: &mut [S::f32s; MAX_BAND]) {
        simd.with_instruction_set(
            #[inline(always)]
            || match options.metric {
                Metric::Euclidean => {
                    self.measure_any_value(simd, options.with_metric(Metric::Euclidean), points, values);
                }
                Metric::Manhattan => {
                    self.measure_any_value(simd, options.with_metric(Metric::Manhattan), points, values);
                }
            },
        );
    }

    #[inline(always)]
    fn measure_any_value(&self, simd: S, options: Cellular, points: &[Candidate<S>], values: &mut [S::f32s; MAX_BAND]) {
        let search = |value| Search::<false>(Cellular { value, ..options });
        match options.value {
            CellValue::Nearest => self.measure(simd, search(CellValue::Nearest), points, values),
            CellValue::Id => self.measure(simd, search(CellValue::Id), points, values),
            // These two differ only in what they report.
            value @ (CellValue::Second | CellValue::Difference) => self.measure(simd, search(value), points, values),
        }
    }

    /// Writes the noise of each row to the start of `values`.
    #[inline(always)]
    fn measure<const DEFAULT: bool>(
        &self,
        simd: S,
        search: Search<DEFAULT>,
        points: &[Candidate<S>],
        values: &mut [S::f32s; MAX_BAND],
    ) {
        let fractions = &self.tile.positions[1].fractions.0[self.rows.clone()];
        let values = &mut values[..fractions.len()];
        let mut row = 0;
        while row + GROUP <= fractions.len() {
            self.measure_rows::<DEFAULT, GROUP>(simd, search, points, &fractions[row..], &mut values[row..]);
            row += GROUP;
        }
        while row < fractions.len() {
            self.measure_rows::<DEFAULT, 1>(simd, search, points, &fractions[row..], &mut values[row..]);
            row += 1;
        }
    }

    /// Writes the first `ROWS` of `values`, for rows with these `fractions`.
    #[inline(always)]
    fn measure_rows<const DEFAULT: bool, const ROWS: usize>(
        &self,
        simd: S,
        search: Search<DEFAULT>,
        points: &[Candidate<S>],
        fractions: &[f32],
        values: &mut [S::f32s],
    ) {
        let fractions = &fractions[..ROWS];
        let values = &mut values[..ROWS];
        let mut ys = [simd.float(0.0); ROWS];
        for row in 0..ROWS {
            ys[row] = simd.float(fractions[row]);
        }
        let closest = search.closest_of(simd, points, ys);

        // One test serves all the rows.
        let mut limit = search.limit(closest[0]);
        for &closest in &closest[1..] {
            limit = limit.max(search.limit(closest));
        }
        if limit.simd_lt(self.safe_distance).all_true() {
            for row in 0..ROWS {
                values[row] = search.report(simd, closest[row]);
            }
        } else {
            let mut copies = [[limit; 2]; ROWS];
            for row in 0..ROWS {
                copies[row] = closest[row].to_array();
            }
            self.search_outwards(simd, search.0, &copies, fractions, values);
        }
    }

    /// Finishes rows of which some may have a closer point beyond their neighbours.
    #[cold]
    #[inline(never)]
    fn search_outwards(
        &self,
        simd: S,
        options: Cellular,
        closest: &[[S::f32s; 2]],
        fractions: &[f32],
        values: &mut [S::f32s],
    ) {
        simd.with_instruction_set(
            #[inline(always)]
            || {
                let search = Search::<false>(options);
                let [xs, ys, zs, _] = self.tile.positions;
                let z = zs.splat(simd, self.z);
                let mut positions = [xs.at(simd, self.n), ys.splat(simd, self.rows.start), z, z];
                for row in 0..values.len() {
                    positions[1].fraction = simd.float(fractions[row]);
                    let closest = Closest::from_array(closest[row]);
                    let octave = &self.tile.octave;
                    let closest = if self.is_3d {
                        search.closest_anywhere::<S, 3>(simd, octave, &positions, closest, self.safe_distance)
                    } else {
                        search.closest_anywhere::<S, 2>(simd, octave, &positions, closest, self.safe_distance)
                    };
                    values[row] = search.report(simd, closest);
                }
            },
        );
    }
}
