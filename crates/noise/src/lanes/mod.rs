//! One arithmetic for a single point and for a vector of points, so that both give the same bits from the same source.

mod pair;
mod scalar;
mod vector;

use core::ops::{Add, BitXor, Div, Mul, Not, Shl, Shr, Sub};

pub(crate) use pair::Pair;
pub(crate) use scalar::{Scalar, WrappingU32};

use crate::kernels::GradientTable;

/// The most lanes of any instruction set, which are those of AVX-512.
pub(crate) const MAX_LANES: usize = 16;

/// `+`, `-` and `*` with a `T` on the right.
pub(crate) trait Arithmetic<T>:
    Copy + Add<T, Output = Self> + Sub<T, Output = Self> + Mul<T, Output = Self>
{
}
impl<T, A: Copy + Add<T, Output = A> + Sub<T, Output = A> + Mul<T, Output = A>> Arithmetic<T> for A {}

/// The operations that kernels are written in: for a [`Scalar`], for any instruction set, or for a [`Pair`] of those.
///
/// `min` and `max` must never see a NaN or zeros of both signs, on which machines disagree.
pub(crate) trait Lanes: Copy {
    /// An `f32` in each lane.
    type Float: Arithmetic<Self::Float> + Arithmetic<f32> + Div<Output = Self::Float>;
    /// A `u32` in each lane, which wraps on overflow.
    type Uint: Arithmetic<Self::Uint>
        + Arithmetic<u32>
        + BitXor<Output = Self::Uint>
        + Shl<u32, Output = Self::Uint>
        + Shr<u32, Output = Self::Uint>;
    /// A `bool` in each lane.
    type Mask: Copy + BitXor<Output = Self::Mask> + Not<Output = Self::Mask>;

    fn float(self, value: f32) -> Self::Float;
    fn uint(self, value: u32) -> Self::Uint;
    fn less(self, a: Self::Float, b: Self::Float) -> Self::Mask;
    fn is_odd(self, a: Self::Uint) -> Self::Mask;
    fn any(self, mask: Self::Mask) -> bool;
    fn select(self, mask: Self::Mask, yes: Self::Float, no: Self::Float) -> Self::Float;
    fn select_uint(self, mask: Self::Mask, yes: Self::Uint, no: Self::Uint) -> Self::Uint;
    fn min(self, a: Self::Float, b: Self::Float) -> Self::Float;
    fn max(self, a: Self::Float, b: Self::Float) -> Self::Float;
    /// `a - 1` where the mask is set, and `a` elsewhere. `a` must not be -0.
    fn decrement_if(self, mask: Self::Mask, a: Self::Float) -> Self::Float;
    /// `max(a, 0.0)`.
    fn max_zero(self, a: Self::Float) -> Self::Float;
    fn min_uint(self, a: Self::Uint, b: Self::Uint) -> Self::Uint;
    fn abs(self, a: Self::Float) -> Self::Float;
    fn sqrt(self, a: Self::Float) -> Self::Float;
    fn bits(self, a: Self::Float) -> Self::Uint;
    /// `a as i32 as f32`.
    fn signed_float(self, a: Self::Uint) -> Self::Float;
    /// The entry of `table` for an index below 16.
    fn look_up(self, table: &GradientTable, index: Self::Uint) -> Self::Float;
    /// Calls `body` from a function that has this instruction set enabled. See [`optimized_once`].
    fn with_instruction_set<R>(self, body: impl FnOnce() -> R) -> R;
}

/// Wraps the body of a small function that kernels call many times, to shorten the build.
///
/// A vector operation stays a call until it is in a function that has its instruction set enabled. Without this, every
/// use of a helper is pasted into its kernel as dozens of calls, and the compiler cleans up each paste on its own. With
/// this, it reduces the helper to a few instructions once, and inlines those.
///
/// That last inlining is the compiler's choice, so keep the body to a few dozen operations.
macro_rules! optimized_once {
    ($lanes:expr, $body:block) => {
        $lanes.with_instruction_set(
            #[inline(always)]
            || $body,
        )
    };
}
pub(crate) use optimized_once;

/// Writes one-line methods that must be inlined into the function that enables the instruction set.
macro_rules! inlined {
    ($(fn $name:ident($self:ident $(, $argument:ident: $type:ty)*) -> $output:ty = $body:expr;)*) => {$(
        #[inline(always)]
        fn $name($self $(, $argument: $type)*) -> $output {
            $body
        }
    )*};
}
use inlined;
