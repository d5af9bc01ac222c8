//! Builds the nodes that read or move the places.

use alloc::format;
use core::mem::replace;

use super::draft::Draft;
use super::{Bounds, Builder, Built, LIMITS};
use crate::recipe::domain::{Measure, Motion};
use crate::recipe::program::{Program, Step};
use crate::recipe::{Axis, LIMIT, Node, RecipeError};

/// Within these, an angle's quarter turns are counted exactly.
const DEGREE_LIMITS: [f64; 2] = [-1e6, 1e6];

impl<'a, const D: usize> Builder<'a, D> {
    pub(super) fn coordinate(&mut self, axis: Axis, target: usize) -> Built {
        let measure = Measure::Coordinate(self.index_of(axis)?);
        self.draft.push(target, Step::Measure(measure));
        Ok(Bounds { range: [-LIMIT, LIMIT], is_endless: true })
    }

    pub(super) fn distance(&mut self, from: &[f64], target: usize) -> Built {
        self.check("the point's number of coordinates", from.len() as f64, [1.0, 4.0])?;
        from.iter().try_for_each(|&coordinate| self.check("a coordinate of the point", coordinate, LIMITS))?;
        self.draft.push(target, Step::Measure(Measure::Distance { from: padded(from, 0.0), axes: from.len().min(D) }));
        Ok(Bounds { range: [0.0, LIMIT], is_endless: true })
    }

    pub(super) fn warp(&mut self, input: &'a Node, shifts: &'a [Node], strength: f64, target: usize) -> Built {
        self.check("the warp's number of shifts", shifts.len() as f64, [1.0, 4.0])?;
        self.check("the warp's strength", strength, LIMITS)?;
        let (program, bounds) = self.moved_child("warp.input", input)?;
        let mut by = [None; 4];
        for (axis, node) in shifts.iter().enumerate() {
            let name = format!("warp.by[{axis}]");
            if axis < D {
                by[axis] = Some(self.child_aside(name, node)?.0);
            } else {
                // The field lacks this axis, so the shift is checked and then dropped.
                self.separate_child(&name, node)?;
            }
        }
        self.draft.push(target, Step::Moved(Motion::Warp { by, strength }, program));
        self.draft.free_buffers(by.into_iter().flatten());
        Ok(bounds)
    }

    pub(super) fn scale(&mut self, input: &'a Node, by: &[f64], target: usize) -> Built {
        // A single factor could be meant for x or for all axes.
        self.check("the scale's number of factors", by.len() as f64, [2.0, 4.0])?;
        by.iter().try_for_each(|&factor| self.check("a factor of the scale", factor, LIMITS))?;
        let (program, bounds) = self.moved_child("scale.input", input)?;
        self.draft.push(target, Step::Moved(Motion::Scale(padded(by, 1.0)), program));
        Ok(bounds)
    }

    pub(super) fn rotate(&mut self, input: &'a Node, degrees: f64, axes: [Axis; 2], target: usize) -> Built {
        self.check("the rotation's angle", degrees, DEGREE_LIMITS)?;
        if axes[0] == axes[1] {
            return Err(RecipeError::SameAxes { path: self.path() });
        }
        let motion = Motion::rotation([self.index_of(axes[0])?, self.index_of(axes[1])?], degrees);
        let (program, bounds) = self.moved_child("rotate.input", input)?;
        self.draft.push(target, Step::Moved(motion, program));
        Ok(bounds)
    }

    /// Builds a child that is sampled at other places.
    fn moved_child(&mut self, name: &str, node: &'a Node) -> Result<(Program<D>, Bounds), RecipeError> {
        self.depth += 1;
        let built = self.separate_child(name, node);
        self.depth -= 1;
        built
    }

    /// Builds a child as a program of its own, which shares no named values with the current one.
    fn separate_child(&mut self, name: &str, node: &'a Node) -> Result<(Program<D>, Bounds), RecipeError> {
        let outer = replace(&mut self.draft, Draft::new());
        let bounds = self.child(name.into(), node, Draft::<D>::RESULT)?;
        Ok((replace(&mut self.draft, outer).program, bounds))
    }

    fn index_of(&self, axis: Axis) -> Result<usize, RecipeError> {
        let index = axis as usize;
        if index < D { Ok(index) } else { Err(RecipeError::NoAxis { path: self.path(), axis }) }
    }
}

fn padded(numbers: &[f64], rest: f64) -> [f64; 4] {
    core::array::from_fn(|axis| numbers.get(axis).copied().unwrap_or(rest))
}
