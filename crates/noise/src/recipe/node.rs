use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;

use super::Axis;
use crate::NoiseOptions;

/// One step of a [`Recipe`](super::Recipe). Build it with `from`, `+`, `-`, `*` and the methods below.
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
    /// The node that has this name in the recipe. See [`Recipe::with_named`](super::Recipe::with_named).
    Named(String),
    /// One coordinate of the place, rounded to an `f32`.
    Coordinate(Axis),
    /// The distance of the place from a point, in a straight line.
    #[non_exhaustive]
    Distance {
        /// Its x, y, z and w: one to four numbers. Only the axes that both it and the field have count.
        from: Vec<f64>,
    },
    /// The first of one or more nodes, less the others.
    Subtract(Vec<Node>),
    /// The magnitude of a node.
    Abs(Box<Node>),
    /// Raises the magnitude to a power and keeps the sign, so that -0.5 to the power of 2 is -0.25.
    #[non_exhaustive]
    Power {
        /// What is raised.
        input: Box<Node>,
        /// From 1/64 to 64. Above 1 it flattens what lies near 0, and below 1 it steepens it.
        exponent: f32,
    },
    /// Lowers the input to the multiple of `step` below it.
    #[non_exhaustive]
    Terrace {
        /// What is cut into terraces.
        input: Box<Node>,
        /// The height of one terrace.
        step: f32,
        /// The share of each terrace, at its end, that rises smoothly to the next: 0, for cliffs, to 1.
        #[cfg_attr(feature = "serde", serde(default))]
        ramp: f32,
    },
    /// Samples a node at multiplied coordinates. A factor of 2 makes its features half as long, and 0 endless.
    #[non_exhaustive]
    Scale {
        /// What is sampled.
        input: Box<Node>,
        /// The factors of x, y, z and w: two to four numbers. An axis without one stays as it is.
        by: Vec<f64>,
    },
    /// Samples a node at places that are turned about the origin. Its pattern thus turns the other way.
    #[non_exhaustive]
    Rotate {
        /// What is sampled.
        input: Box<Node>,
        /// The angle.
        degrees: f64,
        /// The places turn from the first of these towards the second. In a file they are x and y by default.
        #[cfg_attr(
            feature = "serde",
            serde(default = "crate::stored::x_and_y", deserialize_with = "crate::stored::axes")
        )]
        axes: [Axis; 2],
    },
}

impl Node {
    /// The [`Named`](Self::Named) node of this name.
    #[must_use]
    pub fn named(name: impl Into<String>) -> Self {
        Self::Named(name.into())
    }

    /// The [`Distance`](Self::Distance) from a point.
    #[must_use]
    pub fn distance(from: impl Into<Vec<f64>>) -> Self {
        Self::Distance { from: from.into() }
    }

    /// The [`Abs`](Self::Abs) of this node.
    #[must_use]
    pub fn abs(self) -> Self {
        Self::Abs(self.into())
    }

    /// A [`Power`](Self::Power) of this node.
    #[must_use]
    pub fn power(self, exponent: f32) -> Self {
        Self::Power { input: self.into(), exponent }
    }

    /// A [`Terrace`](Self::Terrace) of this node.
    #[must_use]
    pub fn terrace(self, step: f32, ramp: f32) -> Self {
        Self::Terrace { input: self.into(), step, ramp }
    }

    /// A [`Scale`](Self::Scale) of this node's places.
    #[must_use]
    pub fn scale(self, by: impl Into<Vec<f64>>) -> Self {
        Self::Scale { input: self.into(), by: by.into() }
    }

    /// A [`Rotate`](Self::Rotate) of this node's places.
    #[must_use]
    pub fn rotate(self, degrees: f64, axes: [Axis; 2]) -> Self {
        Self::Rotate { input: self.into(), degrees, axes }
    }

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

impl From<Axis> for Node {
    fn from(axis: Axis) -> Self {
        Self::Coordinate(axis)
    }
}
