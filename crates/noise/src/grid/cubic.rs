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

use core::ops::Range;

use fearless_simd::prelude::*;

use super::tile::{Columns, GridKernel, Tile};
use crate::block::{Block, vector_count};
use crate::kernels::cubic::{Cubic, Interval, fade, lerp};
use crate::kernels::{gradient, hash, join_keys};
use crate::lanes::{Lanes, MAX_LANES, optimized_once};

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
        let [xs, ys, zs, _] = tile.positions;
        let scale = tile.scale(Self::normalizer(if is_3d { 3 } else { 2 }));
        let [left_keys, right_keys, ..] = &mut columns.keys;
        let [x_fades, y_fades, z_fades, of_lower_slope, of_upper_slope, rest @ ..] = &mut columns.floats;
        // By the parity of the lattice row, so that a cell's upper edges stay where they are to be the next one's
        // lower edges. Then front and back.
        let edges = rest.as_chunks_mut::<3>().0.as_chunks_mut::<2>().0;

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
            for n in 0..vector_count::<S>(tile.size[2]) {
                z_fades.set(n, fade(simd, zs.fractions.at(simd, n)));
            }
        }
        let along_x =
            AlongX { fractions: &xs.fractions, fades: x_fades, left_keys, right_keys, vector_count: x_vectors };

        // 2. Go through the cells along z and y. In 2D there is one slice, and only the front edges are used.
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
            while bottom < tile.size[1] {
                let top = tile.end_of_cell(simd, 1, bottom);
                let cell = ys.cells.0[bottom];

                // 3. Hash the edges that the last cell did not have.
                for lattice_row in [cell, cell.wrapping_add(1)] {
                    let parity = lattice_row as usize % 2;
                    if stored_rows[parity].replace(lattice_row) != Some(lattice_row) {
                        let y_key = octave.key(1, lattice_row);
                        if is_3d {
                            for (edge, z_key) in edges[parity].iter_mut().zip(&z_keys) {
                                Self::blend_along_x::<S, 3>(simd, &along_x, y_key ^ z_key, scale, edge);
                            }
                        } else {
                            Self::blend_along_x::<S, 2>(simd, &along_x, y_key, scale, &mut edges[parity][0]);
                        }
                    }
                }

                // 4. Write the samples, in strips of as many columns as can keep their factors in registers.
                let weights = RowWeights {
                    of_difference: &y_fades.0[bottom..top],
                    of_lower_slope: &of_lower_slope.0[bottom..top],
                    of_upper_slope: &of_upper_slope.0[bottom..top],
                };
                let lower = &edges[cell as usize % 2];
                let upper = &edges[1 - cell as usize % 2];
                for z in front..back {
                    let band =
                        Band::<GRADIENTS> { is_3d, lower, upper, weights, rows: bottom..top, z, z_fade: z_fades.0[z] };
                    // AVX-512 has 32 registers, and the other sets of x86 have 16.
                    let done = if const { S::f32s::LEN == MAX_LANES } {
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

/// The rows of one slice that lie in one cell.
struct Band<'a, const GRADIENTS: bool> {
    is_3d: bool,
    /// Front and back.
    lower: &'a [Edge; 2],
    upper: &'a [Edge; 2],
    weights: RowWeights<'a>,
    rows: Range<usize>,
    z: usize,
    z_fade: f32,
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
        let dz = simd.float(tile.positions[2].fractions.0[self.z]);
        let z_fade = simd.float(self.z_fade);
        let zero = simd.float(0.0);
        // Only a strip of one vector may be partial.
        let end = if WIDTH == 1 { vector_count::<S>(tile.size[0]) } else { tile.size[0] / S::f32s::LEN };
        while first + WIDTH <= end {
            let blank =
                ColumnFactors::<S> { lower_value: zero, difference: zero, lower_slope: zero, upper_slope: zero };
            // These stay in registers while the strip goes down the rows.
            let mut factors = [blank; WIDTH];
            for (n, factors) in factors.iter_mut().enumerate() {
                let [lower_value, lower_slope] =
                    Self::blend_along_z(simd, self.is_3d, first + n, self.lower, dz, z_fade);
                let [upper_value, upper_slope] =
                    Self::blend_along_z(simd, self.is_3d, first + n, self.upper, dz, z_fade);
                *factors =
                    ColumnFactors { lower_value, difference: upper_value - lower_value, lower_slope, upper_slope };
            }
            let weights = self.weights;
            tile.add_strip::<S, WIDTH>(
                simd,
                first,
                self.rows.clone(),
                self.z,
                out,
                #[inline(always)]
                |y| {
                    let mut values = [zero; WIDTH];
                    for n in 0..WIDTH {
                        values[n] = Self::sample(simd, factors[n], weights, y);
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

    /// The value and the slope along y, `dz` of the way from the front edge to the back one, for the `n`th vector.
    #[inline(always)]
    fn blend_along_z<S: Simd>(
        simd: S,
        is_3d: bool,
        n: usize,
        [front, back]: &[Edge; 2],
        dz: S::f32s,
        fade: S::f32s,
    ) -> [S::f32s; 2] {
        optimized_once!(simd, {
            let mut near = front[0].at(simd, n);
            if !is_3d {
                return [near, front[1].at(simd, n)];
            }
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
