use alloc::string::String;
use core::fmt;

use super::Recipe;
use crate::NoiseError;

/// Why a [`Recipe`] could not be built. A `path` leads to the node at fault, as in `root.add[1].remap.input`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum RecipeError {
    /// It has more than [`Recipe::MAX_DEPTH`] levels.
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
}

impl fmt::Display for RecipeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooDeep { path } => write!(f, "{path}: nested too deep; use at most {} levels", Recipe::MAX_DEPTH),
            Self::TooLarge => write!(f, "the recipe is too large; use at most {} nodes", Recipe::MAX_NODES),
            Self::Node { path, error } => write!(f, "{path}: {error}"),
        }
    }
}

impl core::error::Error for RecipeError {}
