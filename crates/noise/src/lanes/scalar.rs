//! The lanes of a single point.

use core::hint::select_unpredictable;
use core::ops::{Add, BitXor, Mul, Shl, Shr, Sub};

use super::{Lanes, inlined};
use crate::kernels::GradientTable;

/// One lane of plain numbers.
#[derive(Clone, Copy)]
pub(crate) struct Scalar;

/// Unlike `core::num::Wrapping`, this takes a plain `u32` on the right of its operators, as vectors do.
#[derive(Clone, Copy)]
pub(crate) struct WrappingU32(pub(crate) u32);

macro_rules! wrapping_operators {
    ($($operator:ident $method:ident $wrapping:ident),*) => {$(
        impl $operator<u32> for WrappingU32 {
            type Output = Self;
            inlined!(fn $method(self, other: u32) -> Self = Self(self.0.$wrapping(other)););
        }

        impl $operator for WrappingU32 {
            type Output = Self;
            inlined!(fn $method(self, other: Self) -> Self = Self(self.0.$wrapping(other.0)););
        }
    )*};
}
wrapping_operators!(Add add wrapping_add, Sub sub wrapping_sub, Mul mul wrapping_mul);
wrapping_operators!(BitXor bitxor bitxor, Shl shl wrapping_shl, Shr shr wrapping_shr);

impl Lanes for Scalar {
    type Float = f32;
    type Uint = WrappingU32;
    type Mask = bool;

    inlined! {
        fn float(self, value: f32) -> f32 = value;
        fn uint(self, value: u32) -> WrappingU32 = WrappingU32(value);
        fn less(self, a: f32, b: f32) -> bool = a < b;
        fn is_odd(self, a: WrappingU32) -> bool = (a.0 & 1) == 1;
        fn any(self, mask: bool) -> bool = mask;
        // x86 has no conditional move for floats, and a branch here would be mispredicted half the time.
        fn select(self, mask: bool, yes: f32, no: f32) -> f32 = [no, yes][usize::from(mask)];
        fn select_uint(self, mask: bool, yes: WrappingU32, no: WrappingU32) -> WrappingU32 =
            select_unpredictable(mask, yes, no);
        fn min(self, a: f32, b: f32) -> f32 = if a < b { a } else { b };
        fn max(self, a: f32, b: f32) -> f32 = if a > b { a } else { b };
        // These two avoid choosing +0 and comparing with it, which the compiler would turn into branches.
        fn decrement_if(self, mask: bool, a: f32) -> f32 = a - [-0.0, 1.0][usize::from(mask)];
        fn max_zero(self, a: f32) -> f32 = a.max(0.0);
        fn min_uint(self, a: WrappingU32, b: WrappingU32) -> WrappingU32 = WrappingU32(a.0.min(b.0));
        fn abs(self, a: f32) -> f32 = a.abs();
        fn sqrt(self, a: f32) -> f32 = libm::sqrtf(a);
        fn bits(self, a: f32) -> WrappingU32 = WrappingU32(a.to_bits());
        fn signed_float(self, a: WrappingU32) -> f32 = a.0 as i32 as f32;
        fn look_up(self, table: &GradientTable, index: WrappingU32) -> f32 = table.entry(index.0);
    }

    #[inline(always)]
    fn with_instruction_set<R>(self, body: impl FnOnce() -> R) -> R {
        body()
    }
}
