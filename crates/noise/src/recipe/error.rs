use alloc::string::String;
use core::fmt;

use super::{Axis, Recipe};
use crate::NoiseError;

/// Why a [`Recipe`] could not be built. A `path` leads to the node at fault, as in `root.add[1].remap.input`
/// or `named.hills.abs`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum RecipeError {
    /// Its warps, scales and rotations make more than [`Recipe::MAX_DEPTH`] levels.
    #[non_exhaustive]
    TooDeep {
        /// The first node that lies too deep.
        path: String,
    },
    /// It has more than [`Recipe::MAX_NODES`] nodes.
    TooLarge,
    /// One node is wrong.
    #[non_exhaustive]
    Node {
        /// The node.
        path: String,
        /// What is wrong with it.
        error: NoiseError,
    },
    /// A node uses a name that the recipe does not have.
    #[non_exhaustive]
    UnknownName {
        /// The node.
        path: String,
        /// The name.
        name: String,
    },
    /// A named node uses itself, directly or through others.
    #[non_exhaustive]
    Cycle {
        /// The use that closes the circle.
        path: String,
        /// The name.
        name: String,
    },
    /// A node needs an axis that the field does not have.
    #[non_exhaustive]
    NoAxis {
        /// The node.
        path: String,
        /// The axis.
        axis: Axis,
    },
    /// A rotation names one axis twice.
    #[non_exhaustive]
    SameAxes {
        /// The node.
        path: String,
    },
}

impl fmt::Display for RecipeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooDeep { path } => {
                let most = Recipe::MAX_DEPTH - 1;
                write!(f, "{path}: nested too deep; put at most {most} warps, scales and rotations around a node")
            }
            Self::TooLarge => write!(f, "the recipe is too large; use at most {} nodes", Recipe::MAX_NODES),
            Self::Node { path, error } => write!(f, "{path}: {error}"),
            Self::UnknownName { path, name } => write!(f, "{path}: no node is named {name:?}; add it under `named`"),
            Self::Cycle { path, name } => write!(f, "{path}: {name:?} is made of itself; use another node here"),
            Self::NoAxis { path, axis } => {
                write!(f, "{path}: the field has no {axis} axis; use another, or build it with more dimensions")
            }
            Self::SameAxes { path } => write!(f, "{path}: the rotation has one axis twice; use two different ones"),
        }
    }
}

impl core::error::Error for RecipeError {}
