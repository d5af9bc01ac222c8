//! Perlin and value noise down the columns of a grid.
//!
//! Blended along x, the two corners of a cell's edge become one plane for each column: a level, and a rise along y and
//! z. Blending edges along z and then y leaves a sum of four products for each sample.

use core::ops::Range;

use fearless_simd::prelude::*;

use super::tile::{Columns, Tile, Walker};
use crate::kernels::cubic::{Cubic, Span, fade, lerp};
use crate::kernels::{direction, hash, join};
use crate::lanes::{BLOCK, Lanes, Line, WIDEST, vectors};

impl<const GRADIENTS: bool> Walker for Cubic<GRADIENTS> {
    #[inline(always)]
    fn walk<S: Simd, const D: usize>(self, simd: S, tile: &Tile<'_>, columns: &mut Columns, out: &mut [f32]) {
        let (layer, [xs, ys, zs, _], count) = (&tile.layer, tile.spots, vectors::<S>(tile.size[0]));
        let Columns { floats: [x_fades, y_fades, z_fades, from_below, from_above, rest @ ..], keys } = columns;
        // By the parity of y, then by z.
        let edges = rest.as_chunks_mut::<3>().0.as_chunks_mut::<2>().0;
        let gain = tile.gain(Self::to_unit(D));
        for n in 0..count {
            let x = Span::new(simd, layer, 0, xs.at(simd, n));
            x_fades.set(n, x.fade);
            keys[0].set(n, x.keys[0]);
            keys[1].set(n, x.keys[1]);
        }
        for n in 0..vectors::<S>(tile.size[1]) {
            let (dy, fade) = (ys.fractions.at(simd, n), fade::<S>(ys.fractions.at(simd, n)));
            y_fades.set(n, fade);
            from_below.set(n, dy - dy * fade);
            from_above.set(n, (dy - 1.0) * fade);
        }
        for n in 0..if D == 2 { 0 } else { vectors::<S>(tile.size[2]) } {
            z_fades.set(n, fade::<S>(zs.fractions.at(simd, n)));
        }

        let mut front = 0;
        while front < tile.size[2] {
            let back = if D == 2 { 1 } else { tile.run_end(simd, 2, front) };
            let z_keys =
                if D == 2 { [0; 2] } else { [0, 1].map(|dz| layer.sealed(2, zs.cells.0[front].wrapping_add(dz))) };
            let (mut bottom, mut held) = (0, [None; 2]);
            while bottom < tile.size[1] {
                let (top, cell) = (tile.run_end(simd, 1, bottom), ys.cells.0[bottom]);
                for lattice_row in [cell, cell.wrapping_add(1)] {
                    let parity = lattice_row as usize % 2;
                    if held[parity].replace(lattice_row) != Some(lattice_row) {
                        for side in 0..D - 1 {
                            let key = layer.sealed(1, lattice_row) ^ z_keys[side];
                            let x = (&xs.fractions, &*x_fades, &*keys);
                            Self::blend_edge::<S, D>(simd, x, count, key, gain, &mut edges[parity][side]);
                        }
                    }
                }
                let edges = [&edges[cell as usize % 2], &edges[1 - cell as usize % 2]];
                for z in front..back {
                    let band = Band {
                        edges,
                        weights: [y_fades, from_below, from_above],
                        rows: bottom..top,
                        z,
                        z_fade: z_fades.0[z],
                    };
                    // As many columns as leave their sums in registers.
                    let done = if const { S::f32s::LEN == WIDEST } {
                        band.add::<S, D, 4, GRADIENTS>(simd, tile, 0, out)
                    } else {
                        band.add::<S, D, 2, GRADIENTS>(simd, tile, 0, out)
                    };
                    band.add::<S, D, 1, GRADIENTS>(simd, tile, done, out);
                }
                bottom = top;
            }
            front = back;
        }
    }
}

/// A level, and the rises along y and z.
type Edge = [Line<f32>; 3];

/// The rows of one slice that lie in one cell.
struct Band<'a> {
    /// Below and above, then front and back.
    edges: [&'a [Edge; 2]; 2],
    /// For each row: of the step between the levels, and of the two rises.
    weights: [&'a Line<f32>; 3],
    rows: Range<usize>,
    z: usize,
    z_fade: f32,
}

impl Band<'_> {
    /// Adds strips of `W` vectors, from the `first` vector on, and returns the first that is left. Only a strip of one
    /// may be partial.
    #[inline(always)]
    fn add<S: Simd, const D: usize, const W: usize, const GRADIENTS: bool>(
        &self,
        simd: S,
        tile: &Tile<'_>,
        mut first: usize,
        out: &mut [f32],
    ) -> usize {
        let (dz, z_fade) = (simd.float(tile.spots[2].fractions.0[self.z]), simd.float(self.z_fade));
        while first + W <= if W == 1 { vectors::<S>(tile.size[0]) } else { tile.size[0] / S::f32s::LEN } {
            let mut terms = [[dz; 4]; W];
            for (n, terms) in (first..).zip(&mut terms) {
                let [level, rise] = Cubic::<GRADIENTS>::blend_depth::<S, D>(simd, n, self.edges[0], dz, z_fade);
                let [upper, upper_rise] = Cubic::<GRADIENTS>::blend_depth::<S, D>(simd, n, self.edges[1], dz, z_fade);
                *terms = [level, upper - level, rise, upper_rise];
            }
            let [fades, from_below, from_above] = self.weights;
            tile.add_strip::<S, W>(
                simd,
                first,
                self.rows.clone(),
                self.z,
                out,
                #[inline(always)]
                |y| {
                    let (fade, below, above) = (fades.0[y % BLOCK], from_below.0[y % BLOCK], from_above.0[y % BLOCK]);
                    let mut values = [dz; W];
                    for (value, [level, step, rise, upper_rise]) in values.iter_mut().zip(terms) {
                        *value = level + step * fade;
                        if GRADIENTS {
                            *value += rise * below + upper_rise * above;
                        }
                    }
                    values
                },
            );
            first += W;
        }
        first
    }
}

impl<const GRADIENTS: bool> Cubic<GRADIENTS> {
    #[inline(always)]
    fn blend_edge<S: Simd, const D: usize>(
        simd: S,
        (fractions, fades, keys): (&Line<f32>, &Line<f32>, &[Line<u32>; 4]),
        count: usize,
        key: u32,
        gain: f32,
        edge: &mut Edge,
    ) {
        for n in 0..count {
            let left = join::<S, D>(keys[0].at(simd, n), simd.word(key));
            let right = join::<S, D>(keys[1].at(simd, n), simd.word(key));
            let (dx, of_right) = (fractions.at(simd, n), fades.at(simd, n) * gain);
            let of_left = simd.float(gain) - of_right;
            if GRADIENTS {
                let (left, right) = (direction::<S, D>(simd, left), direction::<S, D>(simd, right));
                edge[0].set(n, left[0] * dx * of_left + right[0] * (dx - 1.0) * of_right);
                for axis in 1..D {
                    edge[axis].set(n, left[axis] * of_left + right[axis] * of_right);
                }
            } else {
                edge[0].set(n, simd.signed(hash::<S>(left)) * of_left + simd.signed(hash::<S>(right)) * of_right);
            }
        }
    }

    /// The level and the rise along y, at one depth between two edges.
    #[inline(always)]
    fn blend_depth<S: Simd, const D: usize>(
        simd: S,
        n: usize,
        [front, back]: &[Edge; 2],
        dz: S::f32s,
        fade: S::f32s,
    ) -> [S::f32s; 2] {
        let (mut near, mut far) = (front[0].at(simd, n), back[0].at(simd, n));
        if D == 2 {
            return [near, front[1].at(simd, n)];
        }
        if GRADIENTS {
            near += front[2].at(simd, n) * dz;
            far += back[2].at(simd, n) * (dz - 1.0);
        }
        [lerp::<S>(near, far, fade), lerp::<S>(front[1].at(simd, n), back[1].at(simd, n), fade)]
    }
}
