//! Arithmetic on nodes. A chain such as `a + b + c` is one node.

use alloc::vec;
use core::ops::{Add, Mul, Neg, Sub};

use super::Node;

macro_rules! operator {
    ($operator:ident, $method:ident, $variant:ident) => {
        impl<T: Into<Self>> $operator<T> for Node {
            type Output = Self;

            fn $method(self, other: T) -> Self {
                let mut operands = if let Self::$variant(operands) = self { operands } else { vec![self] };
                operands.push(other.into());
                Self::$variant(operands)
            }
        }

        impl $operator<Node> for f32 {
            type Output = Node;

            fn $method(self, other: Node) -> Node {
                Node::from(self).$method(other)
            }
        }
    };
}
operator!(Add, add, Add);
operator!(Sub, sub, Subtract);
operator!(Mul, mul, Multiply);

impl Neg for Node {
    type Output = Self;

    fn neg(self) -> Self {
        self * -1.0
    }
}
