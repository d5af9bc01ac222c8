//! Adds a grid kernel's vectors to the caller's buffer.
//!
//! A sample of a grid costs only a few operations, so even a predicted branch for each would show. The usual cases
//! therefore have loops of their own, each with a copy of the kernel's innermost closure.

use fearless_simd::prelude::*;

use super::ahead::Ahead;
use super::tile::Tile;
use crate::Fractal;
use crate::block::BLOCK;
use crate::fractal::shape;
use crate::lanes::{Lanes, optimized_once};

impl Tile<'_> {
    /// What a kernel multiplies its noise by. For an fbm this includes the octave's weight, which then costs nothing
    /// for each sample. The other sums must shape a value before they weight it.
    #[inline(always)]
    pub(super) fn scale(&self, normalizer: f32) -> f32 {
        if self.fractal == Fractal::Fbm { normalizer * self.octave.weight } else { normalizer }
    }

    #[inline(always)]
    pub(super) fn row<'a>(&self, y: usize, z: usize, out: &'a mut [f32]) -> &'a mut [f32] {
        &mut out[self.left + y * self.row_pitch + z * self.slice_pitch..][..self.size[0].min(BLOCK)]
    }

    /// Adds the octave to a row, given its `n`th vector for each `n`.
    #[inline(always)]
    pub(super) fn add_row<S: Simd>(&self, simd: S, row: &mut [f32], vector: impl Fn(usize) -> S::f32s) {
        let lanes = S::f32s::LEN;
        let mut done = row.len() / lanes;
        // The vectors of an fbm come weighted, so they only have to be stored or added.
        if self.fractal == Fractal::Fbm && self.is_first {
            for (n, out) in row.chunks_exact_mut(lanes).enumerate() {
                vector(n).store_slice(out);
            }
        } else if self.fractal == Fractal::Fbm {
            for (n, out) in row.chunks_exact_mut(lanes).enumerate() {
                (S::f32s::from_slice(simd, out) + vector(n)).store_slice(out);
            }
        } else if cfg!(target_family = "wasm") {
            // Here a further copy of the kernel costs too many bytes, so the last loop does the whole row.
            done = 0;
        } else {
            for (n, out) in row.chunks_exact_mut(lanes).enumerate() {
                self.store(simd, self.shaped(simd, vector(n)), out);
            }
        }
        // What is left: as a rule one partial vector, or nothing.
        for n in done..row.len().div_ceil(lanes) {
            self.add_vector(simd, vector(n), &mut row[n * lanes..]);
        }
    }

    /// The buffer from the start of the row `y` on, for [`add_strip`](Self::add_strip).
    #[inline(always)]
    pub(super) fn rows_from<'a>(&self, y: usize, z: usize, out: &'a mut [f32]) -> &'a mut [f32] {
        &mut out[y * self.row_pitch + z * self.slice_pitch..]
    }

    /// Adds the octave to the first `height` of `rows`, in a strip `WIDTH` vectors wide from the `first` vector on.
    ///
    /// `vectors(0)` gives those of the first row, and so on. Only a strip of one vector may be partial.
    #[inline(always)]
    pub(super) fn add_strip<S: Simd, const WIDTH: usize>(
        &self,
        simd: S,
        first: usize,
        rows: &mut [f32],
        height: usize,
        mut ahead: Ahead,
        vectors: impl Fn(usize) -> [S::f32s; WIDTH],
    ) {
        let lanes = S::f32s::LEN;
        let left = self.left + first * lanes;
        let len = if WIDTH == 1 { lanes.min(self.size[0] - first * lanes) } else { WIDTH * lanes };
        // These limits change neither number. They show that the product cannot overflow, which spares a division.
        let pitch = self.row_pitch as u32 as usize;
        let height = height.min(BLOCK);
        // Whole rows all have one length, so the compiler checks the strip's bounds only once.
        let rows = rows[..height * pitch].chunks_exact_mut(pitch).zip(0..height);
        // The first loop does every case, and the other two only whole vectors of an fbm.
        if self.fractal != Fractal::Fbm || len < lanes {
            for (out, y) in rows {
                let out = &mut out[left..][..len];
                let values = vectors(y);
                if const { WIDTH == 1 } {
                    self.add_vector(simd, values[0], out);
                } else {
                    for n in 0..WIDTH {
                        self.store(simd, self.shaped(simd, values[n]), &mut out[n * lanes..][..lanes]);
                    }
                }
            }
        } else if self.is_first {
            for (out, y) in rows {
                // Only here, as later octaves find the tile in the cache.
                ahead.fetch(WIDTH * lanes);
                let out = &mut out[left..][..WIDTH * lanes];
                let values = vectors(y);
                for n in 0..WIDTH {
                    values[n].store_slice(&mut out[n * lanes..][..lanes]);
                }
            }
        } else {
            for (out, y) in rows {
                let out = &mut out[left..][..WIDTH * lanes];
                let values = vectors(y);
                for n in 0..WIDTH {
                    let out = &mut out[n * lanes..][..lanes];
                    (S::f32s::from_slice(simd, out) + values[n]).store_slice(out);
                }
            }
        }
    }

    /// Adds a vector of the octave to the start of `out`, which may be shorter.
    #[inline(always)]
    pub(super) fn add_vector<S: Simd>(&self, simd: S, mut value: S::f32s, out: &mut [f32]) {
        if self.fractal != Fractal::Fbm {
            value = self.shaped(simd, value);
        }
        match out.get_mut(..S::f32s::LEN) {
            Some(out) => self.store(simd, value, out),
            None => store_partial(simd, value, self.is_first, out),
        }
    }

    /// What a ridged or billow sum adds for the kernel's value.
    #[inline(always)]
    fn shaped<S: Simd>(&self, simd: S, value: S::f32s) -> S::f32s {
        let fractal = self.fractal;
        let weight = self.octave.weight;
        optimized_once!(simd, { shape(simd, fractal, value) * weight })
    }

    #[inline(always)]
    fn store<S: Simd>(&self, simd: S, value: S::f32s, out: &mut [f32]) {
        if self.is_first {
            value.store_slice(out);
        } else {
            (S::f32s::from_slice(simd, out) + value).store_slice(out);
        }
    }
}

/// [`Tile::store`] at the end of a row, where `out` is shorter than a vector.
#[inline(always)]
fn store_partial<S: Simd>(simd: S, value: S::f32s, is_first: bool, out: &mut [f32]) {
    // Pieces of falling fixed sizes. The compiler would unroll a loop into several times as much code.
    optimized_once!(simd, {
        let values = value.to_array();
        let mut rest = (values.as_ref(), out);
        if const { S::f32s::LEN > 8 } {
            rest = store_piece::<8>(rest, is_first);
        }
        if const { S::f32s::LEN > 4 } {
            rest = store_piece::<4>(rest, is_first);
        }
        rest = store_piece::<2>(rest, is_first);
        store_piece::<1>(rest, is_first);
    });
}

/// Stores the next `N` values if `out` has room for them, and returns what is left of both.
#[inline(always)]
fn store_piece<'a, const N: usize>(
    (values, out): (&'a [f32], &'a mut [f32]),
    is_first: bool,
) -> (&'a [f32], &'a mut [f32]) {
    if out.len() < N {
        return (values, out);
    }
    let (piece, values) = values.split_at(N);
    let (target, out) = out.split_at_mut(N);
    if is_first {
        target.copy_from_slice(piece);
    } else {
        for n in 0..N {
            target[n] += piece[n];
        }
    }
    (values, out)
}
