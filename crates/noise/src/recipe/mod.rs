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
//!
//! # Placing shapes
//!
//! Coordinates and distances put a feature at a chosen place. Warping a node by constants moves it.
//!
//! ```
//! use lite_noise::NoiseOptions;
//! use lite_noise::recipe::{Node, Recipe};
//!
//! // An island around (500, 300), with terraced hills.
//! let dome = (1.0 - Node::distance([500.0, 300.0]) * 0.004).max(0.0);
//! let hills = Node::from(NoiseOptions::default()).abs() * Node::named("dome");
//! let height = Node::named("dome") + hills.terrace(0.1, 0.3) - 0.1;
//!
//! let island = Recipe::new(height).with_named("dome", dome).build::<2>(42)?;
//! assert!(island.sample([500.0, 300.0]) > 0.8);
//! assert_eq!(island.sample([0.0, 0.0]), -0.1);
//! # Ok::<(), lite_noise::recipe::RecipeError>(())
//! ```
//!
//! # Coming from noise-rs
//!
//! Its `Add`, `Multiply`, `Min`, `Max`, `Abs` and `Curve` are the nodes of those names. `ScaleBias` is `n * a + b`,
//! `ScalePoint` is [`Node::scale`], `RotatePoint` is [`Node::rotate`], `Displace` is [`Node::warp`], and `Cache` is a
//! [named node](Recipe::with_named). In its `RidgedMulti<Perlin>` each octave weights the next:
//!
//! ```
//! use lite_noise::recipe::{Node, Recipe};
//! use lite_noise::{Kind, NoiseOptions};
//!
//! let octaves = (0..6).map(|octave| Node::named(octave.to_string()));
//! let mut ridged_multi = Recipe::new(Node::Add(octaves.collect()) * 1.22 - 1.0);
//! let mut frequency = 1.0;
//! let mut weight = Node::from(1.0);
//! for octave in 0..6 {
//!     let perlin = Node::from(NoiseOptions::new(Kind::Perlin).with_frequency(frequency).with_channel(octave));
//!     ridged_multi = ridged_multi.with_named(octave.to_string(), (1.0 - perlin.abs() * 1.33).power(2.0) * weight);
//!     frequency *= 2.09;
//!     weight = Node::named(octave.to_string()) * 0.5;
//! }
//! let mountains = ridged_multi.build::<2>(1)?;
//! # Ok::<(), lite_noise::recipe::RecipeError>(())
//! ```

mod arithmetic;
mod build;
mod curve;
mod domain;
mod error;
mod field;
mod node;
mod operators;
mod places;
mod program;
mod shape;
#[cfg(feature = "serde")]
mod stored;

use alloc::collections::BTreeMap;
use alloc::string::String;

pub use error::RecipeError;
pub use field::Field;
pub use node::Node;

pub use crate::choices::Axis;

/// No value of a node passes this, either way. The product of two such numbers still fits an `f32`.
const LIMIT: f32 = 1e18;

/// A tree of [`Node`]s, without a seed or a number of dimensions. This is what a recipe file holds.
#[derive(Clone, Debug, PartialEq)]
pub struct Recipe {
    root: Node,
    named: BTreeMap<String, Node>,
}

impl Recipe {
    /// The most levels of nesting: the root, and 15 warps, scales or rotations inside one another. Other nodes nest
    /// freely.
    pub const MAX_DEPTH: usize = 16;
    /// The most nodes. Each use of a name counts as one. The named node itself counts once, and once more for each
    /// warp, scale or rotation that it is used under.
    pub const MAX_NODES: usize = 256;
    /// The most points of a curve.
    pub const MAX_CURVE_POINTS: usize = 32;

    /// The recipe whose value is that of `root`.
    #[must_use]
    pub fn new(root: Node) -> Self {
        Self { root, named: BTreeMap::new() }
    }

    /// Gives a node a name, by which [`Node::named`] uses it. A later node of the same name replaces it.
    ///
    /// It is worked out once however often it is used. A warp, a scale or a rotation samples at other
    /// coordinates, so each works it out once more. A name that is never used is not built.
    ///
    /// ```
    /// use lite_noise::NoiseOptions;
    /// use lite_noise::recipe::{Node, Recipe};
    ///
    /// let hills = || Node::named("hills");
    /// let recipe = Recipe::new(hills() - hills().terrace(0.25, 0.0)).with_named("hills", NoiseOptions::default());
    /// assert!((0.0..=0.25).contains(&recipe.build::<2>(7)?.sample([3.0, 4.0])));
    /// # Ok::<(), lite_noise::recipe::RecipeError>(())
    /// ```
    #[must_use]
    pub fn with_named(mut self, name: impl Into<String>, node: impl Into<Node>) -> Self {
        self.named.insert(name.into(), node.into());
        self
    }

    /// The named nodes, in the order of their names.
    pub fn named(&self) -> impl Iterator<Item = (&str, &Node)> {
        self.named.iter().map(|(name, node)| (name.as_str(), node))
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
    /// Fails if the recipe is too deep or too large, a number is out of range, some node's value could pass ±1e18, a
    /// name is unknown or made of itself, or a node needs an axis that the field lacks.
    pub fn build<const D: usize>(&self, seed: u64) -> Result<Field<D>, RecipeError> {
        build::build(self, seed)
    }
}
