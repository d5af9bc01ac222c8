//! One arithmetic for a single point and for a vector of points, so that both give the same bits from the same source.

use core::ops::{Add, BitXor, Div, Mul, Not, Shl, Shr, Sub};

use fearless_simd::prelude::*;

use crate::kernels::Components;

pub(crate) trait Ring<T>: Copy + Add<T, Output = Self> + Sub<T, Output = Self> + Mul<T, Output = Self> {}
impl<T, R: Copy + Add<T, Output = R> + Sub<T, Output = R> + Mul<T, Output = R>> Ring<T> for R {}

/// `min` and `max` must never see a NaN or zeros of both signs, on which machines disagree.
pub(crate) trait Lanes: Copy {
    type F: Ring<Self::F> + Ring<f32> + Div<Output = Self::F>;
    /// Wraps on overflow.
    type U: Ring<Self::U>
        + Ring<u32>
        + BitXor<Output = Self::U>
        + Shl<u32, Output = Self::U>
        + Shr<u32, Output = Self::U>;
    type M: Copy + BitXor<Output = Self::M> + Not<Output = Self::M>;

    fn float(self, value: f32) -> Self::F;
    fn word(self, value: u32) -> Self::U;
    fn less(self, a: Self::F, b: Self::F) -> Self::M;
    fn is_odd(self, a: Self::U) -> Self::M;
    fn any(self, mask: Self::M) -> bool;
    fn pick(self, mask: Self::M, yes: Self::F, no: Self::F) -> Self::F;
    fn pick_word(self, mask: Self::M, yes: Self::U, no: Self::U) -> Self::U;
    fn min(self, a: Self::F, b: Self::F) -> Self::F;
    fn max(self, a: Self::F, b: Self::F) -> Self::F;
    /// `a`, which is not -0, less 1 where the mask is set.
    fn lower(self, mask: Self::M, a: Self::F) -> Self::F;
    /// `max(a, 0.0)`.
    fn positive(self, a: Self::F) -> Self::F;
    fn min_word(self, a: Self::U, b: Self::U) -> Self::U;
    fn abs(self, a: Self::F) -> Self::F;
    fn sqrt(self, a: Self::F) -> Self::F;
    fn bits(self, a: Self::F) -> Self::U;
    /// The value of the word as an `i32`.
    fn signed(self, a: Self::U) -> Self::F;
    /// The entry of `table` for an index below 16.
    fn look_up(self, table: &Components, index: Self::U) -> Self::F;
}

/// The lanes of a single point.
#[derive(Clone, Copy)]
pub(crate) struct One;

#[derive(Clone, Copy)]
pub(crate) struct Word(pub(crate) u32);

macro_rules! word_operators {
    ($($operator:ident $method:ident $wrapping:ident),*) => {$(
        impl $operator<u32> for Word {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: u32) -> Self {
                Self(self.0.$wrapping(other))
            }
        }

        impl $operator for Word {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$wrapping(other.0))
            }
        }
    )*};
}
word_operators!(Add add wrapping_add, Sub sub wrapping_sub, Mul mul wrapping_mul);
word_operators!(BitXor bitxor bitxor, Shl shl wrapping_shl, Shr shr wrapping_shr);

/// Writes methods that must be inlined into the function that enables the instruction set.
macro_rules! inlined {
    ($(fn $name:ident($self:ident $(, $argument:ident: $type:ty)*) -> $output:ty = $body:expr;)*) => {$(
        #[inline(always)]
        fn $name($self $(, $argument: $type)*) -> $output {
            $body
        }
    )*};
}
pub(crate) use inlined;

impl Lanes for One {
    type F = f32;
    type U = Word;
    type M = bool;

    inlined! {
        fn float(self, value: f32) -> f32 = value;
        fn word(self, value: u32) -> Word = Word(value);
        fn less(self, a: f32, b: f32) -> bool = a < b;
        fn is_odd(self, a: Word) -> bool = a.0 & 1 == 1;
        fn any(self, mask: bool) -> bool = mask;
        // x86 has no conditional move for floats, and a branch here would be a coin toss.
        fn pick(self, mask: bool, yes: f32, no: f32) -> f32 = [no, yes][usize::from(mask)];
        fn pick_word(self, mask: bool, yes: Word, no: Word) -> Word = core::hint::select_unpredictable(mask, yes, no);
        fn min(self, a: f32, b: f32) -> f32 = if a < b { a } else { b };
        fn max(self, a: f32, b: f32) -> f32 = if a > b { a } else { b };
        // The compiler would turn a choice of +0, or a comparison with it, into a branch.
        fn lower(self, mask: bool, a: f32) -> f32 = a - [-0.0, 1.0][usize::from(mask)];
        fn positive(self, a: f32) -> f32 = a.max(0.0);
        fn min_word(self, a: Word, b: Word) -> Word = Word(a.0.min(b.0));
        fn abs(self, a: f32) -> f32 = a.abs();
        fn sqrt(self, a: f32) -> f32 = libm::sqrtf(a);
        fn bits(self, a: f32) -> Word = Word(a.to_bits());
        fn signed(self, a: Word) -> f32 = a.0 as i32 as f32;
        fn look_up(self, table: &Components, index: Word) -> f32 = table.floats[index.0 as usize % 16];
    }
}

impl<S: Simd> Lanes for S {
    type F = S::f32s;
    type U = S::u32s;
    type M = S::mask32s;

    inlined! {
        fn float(self, value: f32) -> Self::F = S::f32s::splat(self, value);
        fn word(self, value: u32) -> Self::U = S::u32s::splat(self, value);
        fn less(self, a: Self::F, b: Self::F) -> Self::M = a.simd_lt(b);
        fn is_odd(self, a: Self::U) -> Self::M = (a << 31).bitcast::<S::i32s>().simd_lt(0);
        fn any(self, mask: Self::M) -> bool = mask.any_true();
        fn pick(self, mask: Self::M, yes: Self::F, no: Self::F) -> Self::F = mask.select(yes, no);
        fn pick_word(self, mask: Self::M, yes: Self::U, no: Self::U) -> Self::U = mask.select(yes, no);
        fn min(self, a: Self::F, b: Self::F) -> Self::F = a.min(b);
        fn max(self, a: Self::F, b: Self::F) -> Self::F = a.max(b);
        fn lower(self, mask: Self::M, a: Self::F) -> Self::F = mask.select(a - 1.0, a);
        fn positive(self, a: Self::F) -> Self::F = a.max(0.0);
        fn min_word(self, a: Self::U, b: Self::U) -> Self::U = a.min(b);
        fn abs(self, a: Self::F) -> Self::F = a.abs();
        fn sqrt(self, a: Self::F) -> Self::F = a.sqrt();
        fn bits(self, a: Self::F) -> Self::U = a.bitcast();
        fn signed(self, a: Self::U) -> Self::F = a.bitcast::<S::i32s>().to_float();
    }

    #[inline(always)]
    fn look_up(self, table: &Components, index: Self::U) -> Self::F {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx512) = self.level().as_avx512() {
            use core::arch::x86_64::{__m512, __m512i, _mm512_permutexvar_ps};
            use fearless_simd::{f32x16, u32x16};
            fearless_simd::kernel!(
                #[inline(always)]
                fn permute(avx512: Avx512, index: __m512i, table: __m512) -> __m512 {
                    _mm512_permutexvar_ps(index, table)
                }
            );
            let (index, table) =
                (u32x16::from_slice(avx512, index.as_slice()), f32x16::from_slice(avx512, &table.floats));
            let entries: f32x16<_> = permute(avx512, index.into(), table.into()).simd_into(avx512);
            return S::f32s::from_slice(self, entries.as_slice());
        }
        let bytes = S::u8s::block_splat(table.bytes.simd_into(self));
        bytes.swizzle_dyn_within_blocks(index.bitcast::<S::u8s>()).bitcast::<S::f32s>() - table.bias
    }
}

/// How many points are worked on at once, and the longest side of a tile.
pub(crate) const BLOCK: usize = 128;
/// The most lanes of any instruction set.
pub(crate) const WIDEST: usize = 16;

/// One number for each point of a block, aligned for vectors.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(crate) struct Line<T>(pub(crate) [T; BLOCK]);

impl<T: Copy + Default> Default for Line<T> {
    #[inline]
    fn default() -> Self {
        Self([T::default(); BLOCK])
    }
}

impl<T> Line<T> {
    /// The `n`th vector. The remainder spares a bounds check.
    #[inline(always)]
    pub(crate) fn get<S: Simd, V: SimdBase<S, Element = T>>(&self, simd: S, n: usize) -> V {
        V::from_slice(simd, &self.0[n * V::LEN % BLOCK..][..V::LEN])
    }

    #[inline(always)]
    pub(crate) fn set<S: Simd, V: SimdBase<S, Element = T>>(&mut self, n: usize, vector: V) {
        vector.store_slice(&mut self.0[n * V::LEN % BLOCK..][..V::LEN]);
    }
}

impl Line<f32> {
    #[inline(always)]
    pub(crate) fn at<S: Simd>(&self, simd: S, n: usize) -> S::f32s {
        self.get(simd, n)
    }
}

impl Line<u32> {
    #[inline(always)]
    pub(crate) fn at<S: Simd>(&self, simd: S, n: usize) -> S::u32s {
        self.get(simd, n)
    }
}

/// How many vectors cover `len` points.
#[inline(always)]
pub(crate) fn vectors<S: Simd>(len: usize) -> usize {
    len.min(BLOCK).div_ceil(S::f32s::LEN)
}
