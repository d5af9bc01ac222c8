//! Noises combined into one field, described in code or, with the feature `serde`, in a file.
//!
//! ```
//! use lite_noise::recipe::{Node, Recipe};
//! use lite_noise::{Fractal, Region, NoiseOptions};
//!
//! let plains = Node::from(NoiseOptions::default().with_octaves(3)) * 0.1;
//! let peaks = Node::from(NoiseOptions::default().with_octaves(6).with_fractal(Fractal::Ridged).with_channel(1));
//! let uplift = Node::from(NoiseOptions::default().with_frequency(0.002).with_channel(2)).remap([-0.2, 0.4], [0.0, 1.0]);
//! let land = Recipe::new(plains.blend(peaks, uplift)).build::<2>(42)?;
//!
//! let mut heights = vec![0.0; 64 * 64];
//! land.fill(Region::new([0, 0], [64, 64]), &mut heights)?;
//! assert!((heights[3] - land.sample([3.0, 0.0])).abs() < 1e-5);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod arithmetic;
mod build;
mod curve;
mod error;
mod field;
mod node;
mod step;

pub use error::RecipeError;
pub use field::Field;
pub use node::Node;

/// A tree of [`Node`]s, without a seed or a number of dimensions. This is what a recipe file holds.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
pub struct Recipe {
    #[cfg(feature = "serde")]
    version: crate::stored::Version,
    root: Node,
}

impl Recipe {
    /// The most levels of nodes. Each takes up to 55 KB of stack while a grid is filled.
    pub const MAX_DEPTH: usize = 16;
    /// The most nodes.
    pub const MAX_NODES: usize = 256;
    /// The most points of a curve.
    pub const MAX_CURVE_POINTS: usize = 32;

    /// The recipe whose value is that of `root`.
    #[must_use]
    pub fn new(root: Node) -> Self {
        Self {
            #[cfg(feature = "serde")]
            version: crate::stored::Version,
            root,
        }
    }

    /// The node that gives the value.
    #[must_use]
    pub fn root(&self) -> &Node {
        &self.root
    }

    /// Checks the recipe and makes its field in `D` dimensions. Every noise in it gets `seed`, so give those that
    /// should be unrelated a [`channel`](crate::NoiseOptions::channel) each.
    ///
    /// # Errors
    /// Fails if the recipe is too deep or too large, a number is out of range, or some node's value could pass ±1e18.
    pub fn build<const D: usize>(&self, seed: u64) -> Result<Field<D>, RecipeError> {
        build::build(&self.root, seed)
    }
}
