//! Measures from the rows of a band to the points around it.

use core::array::from_ref;
use core::ops::Range;

use fearless_simd::prelude::*;

use super::MAX_BAND;
use crate::grid::ahead::Ahead;
use crate::grid::tile::Tile;
use crate::kernels::cellular::{Candidate, Cellular, Closest, Search};
use crate::lanes::Lanes;
use crate::{CellValue, Metric};

/// The rows that are measured together.
pub(super) const GROUP: usize = 4;

/// The `n`th vector of columns of a band.
pub(super) struct Strip<'a, S: Simd> {
    pub(super) tile: &'a Tile<'a>,
    pub(super) is_3d: bool,
    pub(super) n: usize,
    pub(super) rows: Range<usize>,
    pub(super) z: usize,
    /// See [`Search::safe_distance`].
    pub(super) safe_distance: S::f32s,
}

impl<S: Simd> Strip<'_, S> {
    /// Adds the noise to `out`. `buffer` is scratch memory.
    #[inline(always)]
    pub(super) fn add(
        &self,
        simd: S,
        options: Cellular,
        points: &[Candidate<S>],
        buffer: &mut [S::f32s; MAX_BAND],
        out: &mut [f32],
    ) {
        let Range { start: mut y, end } = self.rows;
        let fractions = &self.tile.positions[1].fractions.0[y..end];
        if options.is_default() {
            let search = Search::<true>(options);
            let (groups, rest) = fractions.as_chunks::<GROUP>();
            // These go straight to `out`, so that the stores of one group overlap the square roots of the next.
            for group in groups {
                self.add_values(simd, y, &self.measure_rows(simd, search, points, group), out);
                y += GROUP;
            }
            // The last few rows share the general way out, which spares a copy of its code.
            for row in 0..rest.len() {
                [buffer[row]] = self.measure_rows(simd, search, points, from_ref(&rest[row]));
            }
        } else {
            self.measure_any(simd, options, points, fractions, buffer);
        }
        if y < end {
            self.add_values(simd, y, &buffer[..end - y], out);
        }
    }

    /// Adds one of `values` to each row from `y` on.
    #[inline(always)]
    fn add_values(&self, simd: S, y: usize, values: &[S::f32s], out: &mut [f32]) {
        let scale = self.tile.scale(1.0);
        self.tile.add_strip(
            simd,
            self.n,
            self.tile.rows_from(y, self.z, out),
            values.len(),
            Ahead::NOWHERE,
            #[inline(always)]
            |row| [values[row] * scale],
        );
    }

    /// Writes the noise of rows with these `fractions` to the start of `values`, for any options.
    #[inline(never)]
    fn measure_any(
        &self,
        simd: S,
        options: Cellular,
        points: &[Candidate<S>],
        fractions: &[f32],
        values: &mut [S::f32s],
    ) {
        // Constants in each arm, here and below, keep the choices out of the loops.
        simd.with_instruction_set(
            #[inline(always)]
            || match options.metric {
                // On wasm, a copy for each metric costs too many bytes.
                _ if cfg!(target_family = "wasm") => self.measure_any_value(simd, options, points, fractions, values),
                Metric::Euclidean => {
                    self.measure_any_value(simd, options.with_metric(Metric::Euclidean), points, fractions, values);
                }
                Metric::Manhattan => {
                    self.measure_any_value(simd, options.with_metric(Metric::Manhattan), points, fractions, values);
                }
            },
        );
    }

    #[inline(always)]
    fn measure_any_value(
        &self,
        simd: S,
        options: Cellular,
        points: &[Candidate<S>],
        fractions: &[f32],
        values: &mut [S::f32s],
    ) {
        let search = |value| Search::<false>(Cellular { value, ..options });
        match options.value {
            CellValue::Nearest => self.measure(simd, search(CellValue::Nearest), points, fractions, values),
            CellValue::Second => self.measure(simd, search(CellValue::Second), points, fractions, values),
            CellValue::Difference => self.measure(simd, search(CellValue::Difference), points, fractions, values),
            CellValue::Id => self.measure(simd, search(CellValue::Id), points, fractions, values),
        }
    }

    #[inline(always)]
    fn measure(
        &self,
        simd: S,
        search: Search<false>,
        points: &[Candidate<S>],
        fractions: &[f32],
        values: &mut [S::f32s],
    ) {
        let (groups, rest) = fractions.as_chunks::<GROUP>();
        let (group_values, rest_values) = values[..fractions.len()].as_chunks_mut::<GROUP>();
        for group in 0..groups.len() {
            group_values[group] = self.measure_rows(simd, search, points, &groups[group]);
        }
        for row in 0..rest.len() {
            [rest_values[row]] = self.measure_rows(simd, search, points, from_ref(&rest[row]));
        }
    }

    /// The noise of rows with these `fractions`.
    #[inline(always)]
    fn measure_rows<const DEFAULT: bool, const ROWS: usize>(
        &self,
        simd: S,
        search: Search<DEFAULT>,
        points: &[Candidate<S>],
        fractions: &[f32; ROWS],
    ) -> [S::f32s; ROWS] {
        let mut ys = [simd.float(0.0); ROWS];
        for row in 0..ROWS {
            ys[row] = simd.float(fractions[row]);
        }
        let mut closest = search.closest_of(simd, points, ys);

        // One test serves all the rows.
        let mut limit = search.limit(closest[0]);
        for &closest in &closest[1..] {
            limit = simd.max(limit, search.limit(closest));
        }
        if !limit.simd_lt(self.safe_distance).all_true() {
            // Only copies are passed, so that `closest` can stay in registers on the usual path.
            let mut copies = [[limit; 2]; ROWS];
            for row in 0..ROWS {
                copies[row] = closest[row].to_array();
            }
            self.search_outwards(simd, search.0, fractions, &mut copies);
            for row in 0..ROWS {
                closest[row] = Closest::from_array(copies[row]);
            }
        }

        let mut values = ys;
        for row in 0..ROWS {
            values[row] = search.report(simd, closest[row]);
        }
        values
    }

    /// Looks beyond the neighbours for those rows that may have a closer point there.
    #[cold]
    #[inline(never)]
    fn search_outwards(&self, simd: S, options: Cellular, fractions: &[f32], rows: &mut [[S::f32s; 2]]) {
        simd.with_instruction_set(
            #[inline(always)]
            || {
                let search = Search::<false>(options);
                let octave = &self.tile.octave;
                let [xs, ys, zs] = self.tile.positions;
                let z = zs.splat(simd, self.z);
                // All rows of a band have one cell along y, and differ only in their fractions.
                let mut positions = [xs.at(simd, self.n), ys.splat(simd, self.rows.start), z, z];
                for (row, &fraction) in rows.iter_mut().zip(fractions) {
                    positions[1].fraction = simd.float(fraction);
                    let closest = Closest::from_array(*row);
                    let closest = if self.is_3d {
                        search.closest_anywhere::<S, 3>(simd, octave, &positions, closest, self.safe_distance)
                    } else {
                        search.closest_anywhere::<S, 2>(simd, octave, &positions, closest, self.safe_distance)
                    };
                    *row = closest.to_array();
                }
            },
        );
    }
}
