//! Perlin and value noise down the columns of a grid.
//!
//! Blended along x, the two corners of a cell's edge become one linear function for each column: a value, and a slope
//! along y and z. Blending edges along z and then y leaves this for each sample, where the lower edge gives `a` and the
//! upper `b`:
//!
//! ```text
//! a.value + (b.value - a.value) * fade + a.slope_y * dy * (1 - fade) + b.slope_y * (dy - 1) * fade
//! ```
//!
//! In each product, the first factor depends on the column alone and the rest on the row alone.

use fearless_simd::prelude::*;

use super::ahead::Ahead;
use super::tile::{Columns, GridKernel, Tile};
use crate::block::{BLOCK, Block, vector_count};
use crate::kernels::cubic::{Cubic, Interval, fade, lerp};
use crate::kernels::{gradient, hash, join_keys};
use crate::lanes::{Lanes, MAX_LANES, optimized_once};

/// The most rows of a band in a grid that is wider than a tile. Rows that lie far apart compete for a few sets of the
/// cache, so a taller strip would push out the lines that were fetched for the next.
const MAX_WIDE_BAND: usize = 16;

/// For each column: an edge's value, and its slopes along y and z. Value noise has no slopes.
type Edge = [Block<f32>; 3];

/// Where each column lies between the two ends of its edges.
struct AlongX<'a> {
    fractions: &'a Block<f32>,
    fades: &'a Block<f32>,
    left_keys: &'a Block<u32>,
    right_keys: &'a Block<u32>,
    vector_count: usize,
}

/// For each row of a band: its factors in the formula above.
#[derive(Clone, Copy)]
struct RowWeights<'a> {
    of_difference: &'a [f32],
    of_lower_slope: &'a [f32],
    of_upper_slope: &'a [f32],
}

impl<const GRADIENTS: bool> GridKernel for Cubic<GRADIENTS> {
    // A sample is so cheap that a shared copy was up to a tenth slower in 2D.
    const SHARES_2D_AND_3D: bool = false;

    #[inline(always)]
    fn add_tile<S: Simd>(self, simd: S, is_3d: bool, tile: &Tile<'_>, columns: &mut Columns, out: &mut [f32]) {
        let octave = &tile.octave;
        let [xs, ys, zs] = tile.positions;
        let scale = tile.scale(Self::normalizer(if is_3d { 3 } else { 2 }));
        let [left_keys, right_keys, ..] = &mut columns.keys;
        let [x_fades, y_fades, of_lower_slope, of_upper_slope, fronts @ ..] = &mut columns.floats;
        // Edges are kept by the parity of their lattice row, so that a cell's upper edges stay where they are to be the
        // next one's lower edges.
        let fronts: &mut [Edge] = fronts.as_chunks_mut().0;
        // Only 3D has these.
        let mut z_fades: &[f32] = &[];
        let mut backs: &mut [Edge] = &mut [];

        // 1. What depends on one axis alone.
        let x_vectors = vector_count::<S>(tile.size[0]);
        for n in 0..x_vectors {
            let x = Interval::new(simd, octave, 0, xs.at(simd, n));
            x_fades.set(n, x.fade);
            left_keys.set(n, x.keys[0]);
            right_keys.set(n, x.keys[1]);
        }
        for n in 0..vector_count::<S>(tile.size[1]) {
            let dy = ys.fractions.at(simd, n);
            let fade = fade(simd, dy);
            y_fades.set(n, fade);
            of_lower_slope.set(n, dy - dy * fade);
            of_upper_slope.set(n, (dy - 1.0) * fade);
        }
        if is_3d {
            let [fades, rest @ ..] = columns.more_floats.blocks();
            for n in 0..vector_count::<S>(tile.size[2]) {
                fades.set(n, fade(simd, zs.fractions.at(simd, n)));
            }
            z_fades = &fades.0;
            backs = rest.as_chunks_mut().0;
        }
        let along_x =
            AlongX { fractions: &xs.fractions, fades: x_fades, left_keys, right_keys, vector_count: x_vectors };

        // 2. Go through the cells along z and y. In 2D there is one slice, and only the front edges are used.
        let max_band = if tile.row_pitch > BLOCK { MAX_WIDE_BAND } else { BLOCK };
        let mut front = 0;
        while front < tile.size[2] {
            let mut back = 1;
            let mut z_keys = [0; 2];
            if is_3d {
                back = tile.end_of_cell(simd, 2, front);
                let cell = zs.cells.0[front];
                z_keys = [octave.key(2, cell), octave.key(2, cell.wrapping_add(1))];
            }
            let mut stored_rows = [None; 2];
            let mut bottom = 0;
            let mut end_of_cell = 0;
            while bottom < tile.size[1] {
                if bottom == end_of_cell {
                    end_of_cell = tile.end_of_cell(simd, 1, bottom);
                }
                let top = end_of_cell.min(bottom + max_band);
                let cell = ys.cells.0[bottom];

                // 3. Hash the edges that the last cell did not have.
                for lattice_row in [cell, cell.wrapping_add(1)] {
                    let parity = lattice_row as usize % 2;
                    if stored_rows[parity].replace(lattice_row) != Some(lattice_row) {
                        let y_key = octave.key(1, lattice_row);
                        if is_3d {
                            for (edge, z_key) in [&mut fronts[parity], &mut backs[parity]].into_iter().zip(z_keys) {
                                Self::blend_along_x::<S, 3>(simd, &along_x, y_key ^ z_key, scale, edge);
                            }
                        } else {
                            Self::blend_along_x::<S, 2>(simd, &along_x, y_key, scale, &mut fronts[parity]);
                        }
                    }
                }

                // 4. Write the samples, in strips of as many columns as can keep their factors in registers.
                let weights = RowWeights {
                    of_difference: &y_fades.0[bottom..top],
                    of_lower_slope: &of_lower_slope.0[bottom..top],
                    of_upper_slope: &of_upper_slope.0[bottom..top],
                };
                let lower = cell as usize % 2;
                let upper = 1 - lower;
                #[expect(clippy::needless_range_loop, reason = "`z_fades` is empty in 2D")]
                for z in front..back {
                    let mut band = Band::<GRADIENTS> { fronts: [&fronts[lower], &fronts[upper]], depth: None, weights };
                    if is_3d {
                        let backs = [&backs[lower], &backs[upper]];
                        band.depth = Some(Depth { backs, dz: zs.fractions.0[z], fade: z_fades[z] });
                    }
                    let out = tile.rows_from(bottom, z, out);
                    // AVX-512 has 32 registers, and the other sets of x86 have 16. Value noise needs half as many.
                    let done = if const { S::f32s::LEN == MAX_LANES || !GRADIENTS } {
                        band.add_strips::<S, 4>(simd, tile, 0, out)
                    } else {
                        band.add_strips::<S, 2>(simd, tile, 0, out)
                    };
                    band.add_strips::<S, 1>(simd, tile, done, out);
                }
                bottom = top;
            }
            front = back;
        }
    }
}

impl<const GRADIENTS: bool> Cubic<GRADIENTS> {
    /// Works out, for each column, the edge whose y and z have this `key`.
    #[inline(always)]
    fn blend_along_x<S: Simd, const D: usize>(simd: S, x: &AlongX<'_>, key: u32, scale: f32, edge: &mut Edge) {
        for n in 0..x.vector_count {
            let left = join_keys::<S, D>(x.left_keys.at(simd, n), simd.uint(key));
            let right = join_keys::<S, D>(x.right_keys.at(simd, n), simd.uint(key));
            // The weights carry the scale, so that no sample has to.
            let of_right = x.fades.at(simd, n) * scale;
            let of_left = simd.float(scale) - of_right;
            if GRADIENTS {
                let dx = x.fractions.at(simd, n);
                let left = gradient::<S, D>(simd, left);
                let right = gradient::<S, D>(simd, right);
                // A column's x is fixed, so the x part of each gradient becomes part of the value.
                edge[0].set(n, left[0] * dx * of_left + right[0] * (dx - 1.0) * of_right);
                for axis in 1..D {
                    edge[axis].set(n, left[axis] * of_left + right[axis] * of_right);
                }
            } else {
                let left = simd.signed_float(hash::<S>(left));
                let right = simd.signed_float(hash::<S>(right));
                edge[0].set(n, left * of_left + right * of_right);
            }
        }
    }
}

/// Some rows of one slice that lie in one cell.
struct Band<'a, const GRADIENTS: bool> {
    /// The cell's lower and upper edge. In 3D, those of its front face.
    fronts: [&'a Edge; 2],
    /// `None` in 2D.
    depth: Option<Depth<'a>>,
    weights: RowWeights<'a>,
}

/// Where a slice lies between the front face of its cell and the back one.
#[derive(Clone, Copy)]
struct Depth<'a> {
    /// The lower and upper edge of the back face.
    backs: [&'a Edge; 2],
    dz: f32,
    fade: f32,
}

/// A vector of columns' factors in the formula above.
#[derive(Clone, Copy)]
struct ColumnFactors<S: Simd> {
    lower_value: S::f32s,
    difference: S::f32s,
    lower_slope: S::f32s,
    upper_slope: S::f32s,
}

impl<const GRADIENTS: bool> Band<'_, GRADIENTS> {
    /// Adds strips of `WIDTH` vectors, from the `first` vector on, and returns the first that is left.
    #[inline(always)]
    fn add_strips<S: Simd, const WIDTH: usize>(
        &self,
        simd: S,
        tile: &Tile<'_>,
        mut first: usize,
        out: &mut [f32],
    ) -> usize {
        let lanes = S::f32s::LEN;
        let height = self.weights.of_difference.len();
        let zero = simd.float(0.0);
        // Only a strip of one vector may be partial.
        let end = if WIDTH == 1 { vector_count::<S>(tile.size[0]) } else { tile.size[0] / lanes };
        while first + WIDTH <= end {
            let blank =
                ColumnFactors::<S> { lower_value: zero, difference: zero, lower_slope: zero, upper_slope: zero };
            // These stay in registers while the strip goes down the rows.
            let mut factors = [blank; WIDTH];
            for (n, factors) in factors.iter_mut().enumerate() {
                let [lower_value, lower_slope] = self.crossing(simd, 0, first + n);
                let [upper_value, upper_slope] = self.crossing(simd, 1, first + n);
                *factors =
                    ColumnFactors { lower_value, difference: upper_value - lower_value, lower_slope, upper_slope };
            }
            let ahead = Ahead::of(tile, self.depth.is_some(), out, first * lanes, [WIDTH * lanes, height]);
            tile.add_strip::<S, WIDTH>(
                simd,
                first,
                out,
                height,
                ahead,
                #[inline(always)]
                |y| {
                    let mut values = [zero; WIDTH];
                    for n in 0..WIDTH {
                        values[n] = Self::sample(simd, factors[n], self.weights, y);
                    }
                    values
                },
            );
            first += WIDTH;
        }
        first
    }

    /// The formula above.
    #[inline(always)]
    fn sample<S: Simd>(simd: S, column: ColumnFactors<S>, weights: RowWeights<'_>, y: usize) -> S::f32s {
        let of_difference = weights.of_difference[y];
        let of_lower_slope = weights.of_lower_slope[y];
        let of_upper_slope = weights.of_upper_slope[y];
        optimized_once!(simd, {
            let mut value = column.lower_value + column.difference * of_difference;
            if GRADIENTS {
                value += column.lower_slope * of_lower_slope + column.upper_slope * of_upper_slope;
            }
            value
        })
    }

    /// The value and the slope along y of the `n`th vector of columns, at the lower side (0) or the upper (1).
    #[inline(always)]
    fn crossing<S: Simd>(&self, simd: S, side: usize, n: usize) -> [S::f32s; 2] {
        let front = self.fronts[side];
        let Some(Depth { backs, dz, fade }) = self.depth else {
            return [front[0].at(simd, n), front[1].at(simd, n)];
        };
        let back = backs[side];
        optimized_once!(simd, {
            let dz = simd.float(dz);
            let fade = simd.float(fade);
            let mut near = front[0].at(simd, n);
            let mut far = back[0].at(simd, n);
            if GRADIENTS {
                // A slice's z is fixed, so the z slopes become part of the values too.
                near += front[2].at(simd, n) * dz;
                far += back[2].at(simd, n) * (dz - 1.0);
            }
            [lerp::<S>(near, far, fade), lerp::<S>(front[1].at(simd, n), back[1].at(simd, n), fade)]
        })
    }
}
