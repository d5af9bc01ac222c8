//! Arrays that hold one number for each of a block of points, and are read and written a vector at a time.

use fearless_simd::prelude::*;

use crate::lanes::{Lanes, optimized_once};

/// How many points are worked on at once, and the longest side of a tile.
pub(crate) const BLOCK: usize = 128;

/// One number for each point of a block, aligned for vectors.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(crate) struct Block<T>(pub(crate) [T; BLOCK]);

impl<T: Copy + Default> Default for Block<T> {
    #[inline]
    fn default() -> Self {
        Self([T::default(); BLOCK])
    }
}

impl<T> Block<T> {
    /// The `n`th vector.
    #[inline(always)]
    pub(crate) fn get<S: Simd, V: SimdBase<S, Element = T>>(&self, simd: S, n: usize) -> V {
        // The remainder changes no index that we use, and spares a bounds check.
        optimized_once!(simd, { V::from_slice(simd, &self.0[n * V::LEN % BLOCK..][..V::LEN]) })
    }

    /// Replaces the `n`th vector.
    #[inline(always)]
    pub(crate) fn set<S: Simd, V: SimdBase<S, Element = T>>(&mut self, n: usize, vector: V) {
        optimized_once!(vector.token(), { vector.store_slice(&mut self.0[n * V::LEN % BLOCK..][..V::LEN]) });
    }
}

impl Block<f32> {
    /// [`get`](Self::get) at the native width.
    #[inline(always)]
    pub(crate) fn at<S: Simd>(&self, simd: S, n: usize) -> S::f32s {
        self.get(simd, n)
    }
}

impl Block<u32> {
    /// [`get`](Self::get) at the native width.
    #[inline(always)]
    pub(crate) fn at<S: Simd>(&self, simd: S, n: usize) -> S::u32s {
        self.get(simd, n)
    }
}

/// How many vectors cover the first `len` points of a block.
#[inline(always)]
pub(crate) fn vector_count<S: Simd>(len: usize) -> usize {
    len.min(BLOCK).div_ceil(S::f32s::LEN)
}
