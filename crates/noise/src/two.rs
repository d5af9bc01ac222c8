//! Two vectors worked on in step, so that the processor has the one to get on with while the other waits for a result.

use core::ops::{Add, BitXor, Div, Mul, Not, Shl, Shr, Sub};

use crate::kernels::Components;
use crate::lanes::{Lanes, inlined};

#[derive(Clone, Copy)]
pub(crate) struct Two<T>(pub(crate) T, pub(crate) T);

macro_rules! operators {
    ($($operator:ident $method:ident $($scalar:ty)*),*) => {$(
        impl<T: $operator<Output = T>> $operator for Two<T> {
            type Output = Self;
            inlined!(fn $method(self, other: Self) -> Self = Self(self.0.$method(other.0), self.1.$method(other.1)););
        }

        $(impl<T: $operator<$scalar, Output = T>> $operator<$scalar> for Two<T> {
            type Output = Self;
            inlined!(fn $method(self, other: $scalar) -> Self = Self(self.0.$method(other), self.1.$method(other)););
        })*
    )*};
}
operators!(Add add f32 u32, Sub sub f32 u32, Mul mul f32 u32, Div div, BitXor bitxor, Shl shl u32, Shr shr u32);

impl<T: Not<Output = T>> Not for Two<T> {
    type Output = Self;
    inlined!(fn not(self) -> Self = Self(!self.0, !self.1););
}

/// Writes methods that work on each half of all their arguments.
macro_rules! by_halves {
    ($($name:ident($($argument:ident: $type:ident),*) -> $output:ident),*) => {
        inlined!($(fn $name(self $(, $argument: Self::$type)*) -> Self::$output =
            Two(self.0.$name($($argument.0),*), self.1.$name($($argument.1),*));)*);
    };
}

impl<L: Lanes> Lanes for Two<L> {
    type F = Two<L::F>;
    type U = Two<L::U>;
    type M = Two<L::M>;

    by_halves!(less(a: F, b: F) -> M, is_odd(a: U) -> M, bits(a: F) -> U, signed(a: U) -> F);
    by_halves!(pick(mask: M, yes: F, no: F) -> F, pick_word(mask: M, yes: U, no: U) -> U);
    by_halves!(min(a: F, b: F) -> F, max(a: F, b: F) -> F, min_word(a: U, b: U) -> U);
    by_halves!(lower(mask: M, a: F) -> F, positive(a: F) -> F, abs(a: F) -> F, sqrt(a: F) -> F);

    inlined! {
        fn float(self, value: f32) -> Self::F = Two(self.0.float(value), self.1.float(value));
        fn word(self, value: u32) -> Self::U = Two(self.0.word(value), self.1.word(value));
        fn any(self, mask: Self::M) -> bool = self.0.any(mask.0) || self.1.any(mask.1);
        fn look_up(self, table: &Components, index: Self::U) -> Self::F =
            Two(self.0.look_up(table, index.0), self.1.look_up(table, index.1));
    }
}
