use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;
use core::ops::{Add, Mul};

use crate::NoiseOptions;

/// One step of a [`Recipe`](super::Recipe). Build it with `from`, `+`, `*` and the methods below.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case", deny_unknown_fields))]
#[non_exhaustive]
pub enum Node {
    /// The same everywhere.
    Constant(f32),
    /// A noise.
    #[cfg_attr(feature = "serde", serde(deserialize_with = "crate::stored::table"))]
    Noise(NoiseOptions),
    /// The sum of one or more nodes.
    Add(Vec<Node>),
    /// The product of one or more nodes.
    Multiply(Vec<Node>),
    /// The least of one or more nodes.
    Min(Vec<Node>),
    /// The greatest of one or more nodes.
    Max(Vec<Node>),
    /// Stretches and shifts, without clamping.
    #[non_exhaustive]
    Remap {
        /// What is remapped.
        input: Box<Node>,
        /// Two different values of the input.
        #[cfg_attr(feature = "serde", serde(deserialize_with = "crate::stored::pair"))]
        from: [f32; 2],
        /// What they become.
        #[cfg_attr(feature = "serde", serde(deserialize_with = "crate::stored::pair"))]
        to: [f32; 2],
    },
    /// Looks the input up on a curve, which is level before its first point and after its last.
    #[non_exhaustive]
    Curve {
        /// What is looked up.
        input: Box<Node>,
        /// Two or more `[input, output]` pairs, by rising input.
        #[cfg_attr(feature = "serde", serde(deserialize_with = "crate::stored::pairs"))]
        points: Vec<[f32; 2]>,
        /// Whether to round the corners. The curve still passes through every point and never overshoots.
        #[cfg_attr(feature = "serde", serde(default))]
        smooth: bool,
    },
    /// Fades between two nodes.
    #[non_exhaustive]
    Blend {
        /// The value where `by` is 0 or less.
        from: Box<Node>,
        /// The value where `by` is 1 or more.
        to: Box<Node>,
        /// How far to fade.
        by: Box<Node>,
    },
    /// Samples a node at shifted places.
    #[non_exhaustive]
    Warp {
        /// What is sampled.
        input: Box<Node>,
        /// The shifts along x, y, z and w: one to four nodes. Those for axes that the field lacks are not used.
        by: Vec<Node>,
        /// The distance that a shift of 1 stands for.
        strength: f64,
    },
}

impl Node {
    /// A [`Min`](Self::Min) of the two.
    #[must_use]
    pub fn min(self, other: impl Into<Self>) -> Self {
        Self::Min(vec![self, other.into()])
    }

    /// A [`Max`](Self::Max) of the two.
    #[must_use]
    pub fn max(self, other: impl Into<Self>) -> Self {
        Self::Max(vec![self, other.into()])
    }

    /// A [`Remap`](Self::Remap) of this node.
    #[must_use]
    pub fn remap(self, from: [f32; 2], to: [f32; 2]) -> Self {
        Self::Remap { input: self.into(), from, to }
    }

    /// This node through a [`Curve`](Self::Curve) of straight lines.
    #[must_use]
    pub fn curve(self, points: impl Into<Vec<[f32; 2]>>) -> Self {
        Self::Curve { input: self.into(), points: points.into(), smooth: false }
    }

    /// This node through a [`Curve`](Self::Curve) without corners.
    #[must_use]
    pub fn smooth_curve(self, points: impl Into<Vec<[f32; 2]>>) -> Self {
        Self::Curve { input: self.into(), points: points.into(), smooth: true }
    }

    /// A [`Blend`](Self::Blend) from this node.
    #[must_use]
    pub fn blend(self, to: impl Into<Self>, by: impl Into<Self>) -> Self {
        Self::Blend { from: self.into(), to: Box::new(to.into()), by: Box::new(by.into()) }
    }

    /// A [`Warp`](Self::Warp) of this node.
    #[must_use]
    pub fn warp(self, by: impl IntoIterator<Item = impl Into<Self>>, strength: f64) -> Self {
        Self::Warp { input: self.into(), by: by.into_iter().map(Into::into).collect(), strength }
    }
}

impl From<f32> for Node {
    fn from(value: f32) -> Self {
        Self::Constant(value)
    }
}

impl From<NoiseOptions> for Node {
    fn from(options: NoiseOptions) -> Self {
        Self::Noise(options)
    }
}

/// A chain of sums is one node, so it counts as one level.
impl<T: Into<Self>> Add<T> for Node {
    type Output = Self;

    fn add(self, other: T) -> Self {
        let mut terms = if let Self::Add(terms) = self { terms } else { vec![self] };
        terms.push(other.into());
        Self::Add(terms)
    }
}

/// A chain of products is one node, so it counts as one level.
impl<T: Into<Self>> Mul<T> for Node {
    type Output = Self;

    fn mul(self, other: T) -> Self {
        let mut factors = if let Self::Multiply(factors) = self { factors } else { vec![self] };
        factors.push(other.into());
        Self::Multiply(factors)
    }
}
