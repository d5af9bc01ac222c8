//! Checks a recipe and turns it into steps. Each node's bounds are worked out on the way, so no value can overflow.

use alloc::boxed::Box;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::arithmetic::{Operator, bounds};
use super::curve::Curve;
use super::step::Step;
use super::{Field, Node, Recipe, RecipeError};
use crate::error::check_range;
use crate::{Noise, NoiseError};

/// The product of two numbers within these still fits an `f32`.
const LIMITS: [f64; 2] = [-1e18, 1e18];
/// For a difference that is divided by.
const GAP_LIMITS: [f64; 2] = [1e-18, 2e18];

pub(super) fn build<const D: usize>(root: &Node, seed: u64) -> Result<Field<D>, RecipeError> {
    let (root, range) = Builder { seed, nodes: 0, path: Vec::new() }.child("root".into(), root)?;
    Ok(Field { root, range })
}

/// A step, and bounds that its values do not pass.
type Built<const D: usize> = Result<(Step<D>, [f32; 2]), RecipeError>;

struct Builder {
    seed: u64,
    nodes: usize,
    /// One name for each level.
    path: Vec<String>,
}

impl Builder {
    /// Builds a node that is called `name` in the paths of errors.
    fn child<const D: usize>(&mut self, name: String, node: &Node) -> Built<D> {
        self.path.push(name);
        self.nodes += 1;
        if self.path.len() > Recipe::MAX_DEPTH {
            return Err(RecipeError::TooDeep { path: self.path.join(".") });
        }
        if self.nodes > Recipe::MAX_NODES {
            return Err(RecipeError::TooLarge);
        }
        let (step, range) = self.node(node)?;
        self.check_values(range)?;
        self.path.pop();
        Ok((step, range))
    }

    fn node<const D: usize>(&mut self, node: &Node) -> Built<D> {
        match node {
            &Node::Constant(value) => Ok((Step::Constant(value), [value; 2])),
            Node::Noise(options) => {
                let noise = Noise::new(self.seed, *options).map_err(|error| self.at_this_node(error))?;
                let range = noise.range();
                Ok((Step::Noise(Box::new(noise)), range))
            }
            Node::Add(nodes) => self.fold("add", Operator::Add, nodes),
            Node::Multiply(nodes) => self.fold("multiply", Operator::Multiply, nodes),
            Node::Min(nodes) => self.fold("min", Operator::Min, nodes),
            Node::Max(nodes) => self.fold("max", Operator::Max, nodes),
            Node::Remap { input, from, to } => self.remap(input, *from, *to),
            Node::Curve { input, points, smooth } => {
                let curve = self.curve(points, *smooth)?;
                let (input, _) = self.child("curve.input".into(), input)?;
                let range = curve.range;
                Ok((Step::Curve(Box::new(input), curve), range))
            }
            Node::Blend { from, to, by } => {
                let (from, from_range) = self.child("blend.from".into(), from)?;
                let (to, to_range) = self.child("blend.to".into(), to)?;
                let (by, _) = self.child("blend.by".into(), by)?;
                let range = bounds(from_range.into_iter().chain(to_range));
                Ok((Step::Blend(Box::new([from, to, by]), range), range))
            }
            Node::Warp { input, by, strength } => {
                self.check("the warp's number of shifts", by.len() as f64, [1.0, 4.0])?;
                self.check("the warp's strength", *strength, LIMITS)?;
                let (input, range) = self.child("warp.input".into(), input)?;
                let shifts = by.iter().enumerate().map(|(n, node)| Ok(self.child(format!("warp.by[{n}]"), node)?.0));
                Ok((Step::Warp(Box::new(input), shifts.collect::<Result<_, _>>()?, *strength), range))
            }
        }
    }

    fn fold<const D: usize>(&mut self, name: &str, operator: Operator, nodes: &[Node]) -> Built<D> {
        self.check("the number of inputs", nodes.len() as f64, [1.0, Recipe::MAX_NODES as f64 - 1.0])?;
        let mut steps = Vec::new();
        let mut range = [0.0; 2];
        for (n, node) in nodes.iter().enumerate() {
            let (step, next) = self.child(format!("{name}[{n}]"), node)?;
            range = if n == 0 { next } else { operator.range(range, next) };
            // A partial product can overflow although the whole would not.
            self.check_values(range)?;
            steps.push(step);
        }
        Ok((Step::Fold(operator, steps), range))
    }

    fn remap<const D: usize>(&mut self, input: &Node, from: [f32; 2], to: [f32; 2]) -> Built<D> {
        from.into_iter().chain(to).try_for_each(|end| self.check("an end of the remap", end.into(), LIMITS))?;
        self.check("the gap between the ends of `from`", (from[1] - from[0]).abs().into(), GAP_LIMITS)?;
        let (input, range) = self.child("remap.input".into(), input)?;
        let stretch = (to[1] - to[0]) / (from[1] - from[0]);
        let range = bounds(range.map(|value| (value - from[0]) * stretch + to[0]));
        Ok((Step::Remap { input: Box::new(input), from: from[0], stretch, to: to[0] }, range))
    }

    fn curve(&self, points: &[[f32; 2]], smooth: bool) -> Result<Curve, RecipeError> {
        self.check("the curve's number of points", points.len() as f64, [2.0, Recipe::MAX_CURVE_POINTS as f64])?;
        for &number in points.as_flattened() {
            self.check("a number of the curve", number.into(), LIMITS)?;
        }
        for pair in points.windows(2) {
            self.check(
                "the rise from one input of the curve to the next",
                (pair[1][0] - pair[0][0]).into(),
                GAP_LIMITS,
            )?;
        }
        Ok(Curve::new(points, smooth))
    }

    fn check_values(&self, range: [f32; 2]) -> Result<(), RecipeError> {
        range.into_iter().try_for_each(|end| self.check("a value that the node can take", end.into(), LIMITS))
    }

    fn check(&self, name: &'static str, value: f64, limits: [f64; 2]) -> Result<(), RecipeError> {
        check_range(name, value, limits).map_err(|error| self.at_this_node(error))
    }

    fn at_this_node(&self, error: NoiseError) -> RecipeError {
        RecipeError::Node { path: self.path.join("."), error }
    }
}
