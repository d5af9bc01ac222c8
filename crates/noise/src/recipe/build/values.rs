//! Builds the nodes that make and combine values.

use alloc::boxed::Box;
use alloc::format;

use super::{Bounds, Builder, Built, GAP_LIMITS, LIMITS};
use crate::recipe::arithmetic::{Operator, bounds};
use crate::recipe::curve::Curve;
use crate::recipe::program::Step;
use crate::recipe::shape::Shape;
use crate::recipe::{Node, Recipe};
use crate::{Noise, NoiseOptions};

const EXPONENT_LIMITS: [f64; 2] = [1.0 / 64.0, 64.0];

impl<'a, const D: usize> Builder<'a, D> {
    pub(super) fn constant(&mut self, value: f32, target: usize) -> Built {
        self.draft.push(target, Step::Constant(value));
        Ok(Bounds::new([value; 2]))
    }

    // A noise is large, so it stays out of the frames of the recursion.
    #[inline(never)]
    pub(super) fn noise(&mut self, options: &NoiseOptions, target: usize) -> Built {
        let noise = Noise::new(self.seed, *options).map_err(|error| self.at_this_node(error))?;
        let range = noise.range();
        self.draft.push(target, Step::Noise(Box::new(noise)));
        Ok(Bounds::new(range))
    }

    pub(super) fn fold(&mut self, name: &str, operator: Operator, nodes: &'a [Node], target: usize) -> Built {
        self.check("the number of inputs", nodes.len() as f64, [1.0, Recipe::MAX_NODES as f64 - 1.0])?;
        let mut so_far = self.child(format!("{name}[0]"), &nodes[0], target)?;
        for (n, node) in nodes.iter().enumerate().skip(1) {
            let (buffer, next) = self.child_aside(format!("{name}[{n}]"), node)?;
            self.combine(operator, buffer, target);
            let range = operator.range(so_far.range, next.range);
            // A partial product can overflow although the whole would not.
            so_far = self.limit(Bounds { range, is_endless: so_far.is_endless || next.is_endless }, target)?;
        }
        Ok(so_far)
    }

    /// Combines `target` with a buffer that the last step has written, and frees that.
    fn combine(&mut self, operator: Operator, buffer: usize, target: usize) {
        match self.draft.program.steps.last_mut() {
            // A constant need not be written out.
            Some(last @ &mut (_, Step::Constant(value))) => *last = (target, Step::CombineConstant(operator, value)),
            _ => self.draft.push(target, Step::Combine(operator, buffer)),
        }
        self.draft.free_buffers([buffer]);
    }

    pub(super) fn remap(&mut self, input: &'a Node, from: [f32; 2], to: [f32; 2], target: usize) -> Built {
        from.into_iter().chain(to).try_for_each(|end| self.check("an end of the remap", end, LIMITS))?;
        self.check("the gap between the ends of `from`", (from[1] - from[0]).abs(), GAP_LIMITS)?;
        let input = self.child("remap.input".into(), input, target)?;
        let stretch = (to[1] - to[0]) / (from[1] - from[0]);
        self.draft.push(target, Step::Remap { from: from[0], stretch, to: to[0] });
        Ok(Bounds { range: bounds(input.range.map(|value| (value - from[0]) * stretch + to[0])), ..input })
    }

    pub(super) fn curve(&mut self, input: &'a Node, points: &[[f32; 2]], smooth: bool, target: usize) -> Built {
        self.check("the curve's number of points", points.len() as f64, [2.0, Recipe::MAX_CURVE_POINTS as f64])?;
        for &number in points.as_flattened() {
            self.check("a number of the curve", number, LIMITS)?;
        }
        for pair in points.windows(2) {
            self.check("the rise from one input of the curve to the next", pair[1][0] - pair[0][0], GAP_LIMITS)?;
        }
        self.child("curve.input".into(), input, target)?;
        let curve = Curve::new(points, smooth);
        let range = curve.range;
        self.draft.push(target, Step::Curve(curve));
        Ok(Bounds::new(range))
    }

    pub(super) fn blend(&mut self, [from, to, by]: [&'a Node; 3], target: usize) -> Built {
        let from_bounds = self.child("blend.from".into(), from, target)?;
        let (to, to_bounds) = self.child_aside("blend.to".into(), to)?;
        let (by, _) = self.child_aside("blend.by".into(), by)?;
        let range = bounds(from_bounds.range.into_iter().chain(to_bounds.range));
        self.draft.push(target, Step::Blend { to, by, range });
        self.draft.free_buffers([to, by]);
        Ok(Bounds { range, is_endless: from_bounds.is_endless || to_bounds.is_endless })
    }

    pub(super) fn power(&mut self, input: &'a Node, exponent: f32, target: usize) -> Built {
        self.check("the exponent", exponent, EXPONENT_LIMITS)?;
        self.shape("power.input", input, Shape::Power(exponent), target)
    }

    pub(super) fn terrace(&mut self, input: &'a Node, step: f32, ramp: f32, target: usize) -> Built {
        self.check("the terrace's step", step, GAP_LIMITS)?;
        self.check("the terrace's ramp", ramp, [0.0, 1.0])?;
        self.shape("terrace.input", input, Shape::terrace(step, ramp), target)
    }

    pub(super) fn shape(&mut self, name: &str, input: &'a Node, shape: Shape, target: usize) -> Built {
        let input = self.child(name.into(), input, target)?;
        let range = shape.range(input.range);
        self.draft.push(target, Step::Shape(shape, range));
        Ok(Bounds { range, ..input })
    }
}
