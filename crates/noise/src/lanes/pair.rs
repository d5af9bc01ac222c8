//! Two vectors worked on in step, so that the processor can work on one while the other waits for a result.

use core::ops::{Add, BitXor, Div, Mul, Not, Shl, Shr, Sub};

use super::{Lanes, inlined};
use crate::kernels::GradientTable;

#[derive(Clone, Copy)]
pub(crate) struct Pair<T>(pub(crate) T, pub(crate) T);

/// Writes each operator for two pairs, and for a pair and each of the listed plain types.
macro_rules! operators {
    ($($operator:ident $method:ident $($scalar:ty)*),*) => {$(
        impl<T: $operator<Output = T>> $operator for Pair<T> {
            type Output = Self;
            inlined!(fn $method(self, other: Self) -> Self = Self(self.0.$method(other.0), self.1.$method(other.1)););
        }

        $(impl<T: $operator<$scalar, Output = T>> $operator<$scalar> for Pair<T> {
            type Output = Self;
            inlined!(fn $method(self, other: $scalar) -> Self = Self(self.0.$method(other), self.1.$method(other)););
        })*
    )*};
}
operators!(Add add f32 u32, Sub sub f32 u32, Mul mul f32 u32, Div div, BitXor bitxor, Shl shl u32, Shr shr u32);

impl<T: Not<Output = T>> Not for Pair<T> {
    type Output = Self;
    inlined!(fn not(self) -> Self = Self(!self.0, !self.1););
}

/// Writes methods that work on each half of all their arguments.
macro_rules! by_halves {
    ($($name:ident($($argument:ident: $type:ident),*) -> $output:ident;)*) => {
        inlined!($(fn $name(self $(, $argument: Self::$type)*) -> Self::$output =
            Pair(self.0.$name($($argument.0),*), self.1.$name($($argument.1),*));)*);
    };
}

impl<L: Lanes> Lanes for Pair<L> {
    type Float = Pair<L::Float>;
    type Uint = Pair<L::Uint>;
    type Mask = Pair<L::Mask>;

    by_halves! {
        less(a: Float, b: Float) -> Mask;
        is_odd(a: Uint) -> Mask;
        select(mask: Mask, yes: Float, no: Float) -> Float;
        select_uint(mask: Mask, yes: Uint, no: Uint) -> Uint;
        min(a: Float, b: Float) -> Float;
        max(a: Float, b: Float) -> Float;
        decrement_if(mask: Mask, a: Float) -> Float;
        max_zero(a: Float) -> Float;
        min_uint(a: Uint, b: Uint) -> Uint;
        abs(a: Float) -> Float;
        sqrt(a: Float) -> Float;
        bits(a: Float) -> Uint;
        signed_float(a: Uint) -> Float;
    }

    inlined! {
        fn float(self, value: f32) -> Self::Float = Pair(self.0.float(value), self.1.float(value));
        fn uint(self, value: u32) -> Self::Uint = Pair(self.0.uint(value), self.1.uint(value));
        fn any(self, mask: Self::Mask) -> bool = self.0.any(mask.0) || self.1.any(mask.1);
        fn look_up(self, table: &GradientTable, index: Self::Uint) -> Self::Float =
            Pair(self.0.look_up(table, index.0), self.1.look_up(table, index.1));
    }

    #[inline(always)]
    fn with_instruction_set<R>(self, body: impl FnOnce() -> R) -> R {
        self.0.with_instruction_set(body)
    }
}
