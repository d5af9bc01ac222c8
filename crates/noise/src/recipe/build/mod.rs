//! Checks a recipe and turns it into steps. Each node's bounds are worked out on the way, so no value can overflow.
//!
//! Every function that builds a node adds the steps that leave its value in the buffer `target`.

mod domain;
mod draft;
mod values;

use alloc::string::String;
use alloc::vec::Vec;

use self::draft::Draft;
use super::arithmetic::{Operator, bounds};
use super::program::Step;
use super::shape::Shape;
use super::{Field, LIMIT, Node, Recipe, RecipeError};
use crate::NoiseError;
use crate::error::check_range;

const LIMITS: [f64; 2] = [-1e18, 1e18];
/// For a difference that is divided by.
const GAP_LIMITS: [f64; 2] = [1e-18, 2e18];

pub(super) fn build<const D: usize>(recipe: &Recipe, seed: u64) -> Result<Field<D>, RecipeError> {
    let mut builder =
        Builder { recipe, seed, draft: Draft::new(), nodes: 0, depth: 1, path: Vec::new(), open_names: Vec::new() };
    let bounds = builder.child("root".into(), &recipe.root, Draft::<D>::RESULT)?;
    Ok(Field::new(builder.draft.program, bounds.range))
}

/// What is known of a node's values.
#[derive(Clone, Copy)]
struct Bounds {
    /// No value passes these.
    range: [f32; 2],
    /// Whether they come from a coordinate or a distance, which grow without end.
    is_endless: bool,
}

impl Bounds {
    fn new(range: [f32; 2]) -> Self {
        Self { range, is_endless: false }
    }
}

type Built = Result<Bounds, RecipeError>;

struct Builder<'a, const D: usize> {
    recipe: &'a Recipe,
    seed: u64,
    draft: Draft<'a, D>,
    /// How many have been built. This also bounds the recursion.
    nodes: usize,
    /// One more than the number of motions around the current node.
    depth: usize,
    /// One name for each level.
    path: Vec<String>,
    /// The named nodes that are being built, each inside the one before.
    open_names: Vec<&'a str>,
}

impl<'a, const D: usize> Builder<'a, D> {
    /// Builds a node that is called `name` in the paths of errors.
    fn child(&mut self, name: String, node: &'a Node, target: usize) -> Built {
        self.path.push(name);
        self.nodes += 1;
        if self.depth > Recipe::MAX_DEPTH {
            return Err(RecipeError::TooDeep { path: self.path() });
        }
        if self.nodes > Recipe::MAX_NODES {
            return Err(RecipeError::TooLarge);
        }
        let bounds = self.node(node, target)?;
        let bounds = self.limit(bounds, target)?;
        self.path.pop();
        Ok(bounds)
    }

    /// Builds a child into a buffer of its own, which the caller frees.
    fn child_aside(&mut self, name: String, node: &'a Node) -> Result<(usize, Bounds), RecipeError> {
        let buffer = self.draft.take_buffer();
        Ok((buffer, self.child(name, node, buffer)?))
    }

    fn node(&mut self, node: &'a Node, target: usize) -> Built {
        match node {
            Node::Constant(value) => self.constant(*value, target),
            Node::Noise(options) => self.noise(options, target),
            Node::Named(name) => self.named(name, target),
            Node::Add(nodes) => self.fold("add", Operator::Add, nodes, target),
            Node::Subtract(nodes) => self.fold("subtract", Operator::Subtract, nodes, target),
            Node::Multiply(nodes) => self.fold("multiply", Operator::Multiply, nodes, target),
            Node::Min(nodes) => self.fold("min", Operator::Min, nodes, target),
            Node::Max(nodes) => self.fold("max", Operator::Max, nodes, target),
            Node::Remap { input, from, to } => self.remap(input, *from, *to, target),
            Node::Curve { input, points, smooth } => self.curve(input, points, *smooth, target),
            Node::Blend { from, to, by } => self.blend([from, to, by], target),
            Node::Abs(input) => self.shape("abs", input, Shape::Abs, target),
            Node::Power { input, exponent } => self.power(input, *exponent, target),
            Node::Terrace { input, step, ramp } => self.terrace(input, *step, *ramp, target),
            Node::Coordinate(axis) => self.coordinate(*axis, target),
            Node::Distance { from } => self.distance(from, target),
            Node::Warp { input, by, strength } => self.warp(input, by, *strength, target),
            Node::Scale { input, by } => self.scale(input, by, target),
            Node::Rotate { input, degrees, axes } => self.rotate(input, *degrees, *axes, target),
        }
    }

    /// Builds a named node where it is first used at these places, and copies its values from then on.
    fn named(&mut self, name: &'a str, target: usize) -> Built {
        let known = self.draft.named.iter().find(|known| known.0 == name);
        let (buffer, bounds) = match known {
            Some(&(_, buffer, bounds)) => (buffer, bounds),
            None => self.define(name)?,
        };
        self.draft.push(target, Step::Copy(buffer));
        Ok(bounds)
    }

    fn define(&mut self, name: &'a str) -> Result<(usize, Bounds), RecipeError> {
        let Some(node) = self.recipe.named.get(name) else {
            return Err(RecipeError::UnknownName { path: self.path(), name: name.into() });
        };
        if self.open_names.contains(&name) {
            return Err(RecipeError::Cycle { path: self.path(), name: name.into() });
        }
        // A fault in the node is reported where the node is written, not where it is used.
        let path = core::mem::take(&mut self.path);
        self.open_names.push(name);
        let (buffer, bounds) = self.child_aside(["named.", name].concat(), node)?;
        self.open_names.pop();
        self.path = path;
        self.draft.named.push((name, buffer, bounds));
        Ok((buffer, bounds))
    }

    /// Refuses values that may pass the limits. Endless ones could never be built then, so they are held there instead.
    fn limit(&mut self, built: Bounds, target: usize) -> Built {
        let range = bounds(built.range.map(|end| end.clamp(-LIMIT, LIMIT)));
        if built.is_endless && range != built.range {
            self.draft.push(target, Step::Shape(Shape::Hold, range));
            return Ok(Bounds { range, ..built });
        }
        for end in built.range {
            self.check("a value that the node can take", end, LIMITS)?;
        }
        Ok(built)
    }

    fn check(&self, name: &'static str, value: impl Into<f64>, limits: [f64; 2]) -> Result<(), RecipeError> {
        check_range(name, value, limits).map_err(|error| self.at_this_node(error))
    }

    fn at_this_node(&self, error: NoiseError) -> RecipeError {
        RecipeError::Node { path: self.path(), error }
    }

    fn path(&self) -> String {
        self.path.join(".")
    }
}
