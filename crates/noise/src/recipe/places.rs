//! The three kinds of places that a recipe is sampled at.

use core::slice;

use super::domain::{Measure, Motion};
use super::program::{Buffers, Places, Program};
use crate::Noise;
use crate::batch::{Points, Sums};
use crate::block::BLOCK;
use crate::grid::{Scratch, Window};

/// A single point.
impl<const D: usize> Places<D> for [f64; 4] {
    fn count(&self) -> usize {
        1
    }

    fn noise(&mut self, noise: &Noise<D>, out: &mut [f32]) {
        out[0] = noise.value_at(0, self);
    }

    fn measure(&mut self, measure: &Measure, out: &mut [f32]) {
        measure.apply(self.each_ref().map(slice::from_ref), out);
    }

    fn run_moved(&mut self, motion: &Motion, program: &Program<D>, buffers: &mut Buffers<'_>, target: usize) {
        let mut moved = *self;
        motion.apply(&mut moved.each_mut().map(slice::from_mut)[..D], buffers, 0);
        buffers.run(program, &mut moved, target, 0);
    }
}

/// A block of scattered points.
pub(super) struct InBlock<'a> {
    pub(super) points: &'a Points,
    pub(super) sums: &'a mut Sums,
}

impl<const D: usize> Places<D> for InBlock<'_> {
    fn count(&self) -> usize {
        self.points.len
    }

    fn noise(&mut self, noise: &Noise<D>, out: &mut [f32]) {
        noise.values_at(0, self.points, self.sums);
        out.copy_from_slice(&self.sums.values.0[..out.len()]);
    }

    fn measure(&mut self, measure: &Measure, out: &mut [f32]) {
        measure_block(measure, self.points, out);
    }

    // The copy of the points is large, so it stays out of the frame of a program that moves none.
    #[inline(never)]
    fn run_moved(&mut self, motion: &Motion, program: &Program<D>, buffers: &mut Buffers<'_>, target: usize) {
        let mut moved = self.points.clone();
        move_block(motion, &mut moved, D, buffers, 0);
        buffers.run(program, &mut InBlock { points: &moved, sums: self.sums }, target, 0);
    }
}

/// A tile of a grid.
pub(super) struct InTile<'a> {
    pub(super) window: &'a Window,
    pub(super) scratch: &'a mut Scratch,
}

impl<const D: usize> Places<D> for InTile<'_> {
    fn count(&self) -> usize {
        self.window.len()
    }

    fn noise(&mut self, noise: &Noise<D>, out: &mut [f32]) {
        noise.fill_window(self.window, self.scratch, out);
    }

    fn measure(&mut self, measure: &Measure, out: &mut [f32]) {
        let (points, _) = self.scratch.for_points();
        for (start, out) in (0..).step_by(BLOCK).zip(out.chunks_mut(BLOCK)) {
            self.window.load(start, points);
            measure_block(measure, points, out);
        }
    }

    fn run_moved(&mut self, motion: &Motion, program: &Program<D>, buffers: &mut Buffers<'_>, target: usize) {
        // Once moved, the points are no grid, so they go on as blocks.
        let (points, sums) = self.scratch.for_points();
        for start in (0..self.window.len()).step_by(BLOCK) {
            self.window.load(start, points);
            move_block(motion, points, D, buffers, start);
            buffers.run(program, &mut InBlock { points, sums }, target, start);
        }
    }
}

fn measure_block(measure: &Measure, points: &Points, out: &mut [f32]) {
    measure.apply(points.coordinates.each_ref().map(|block| &block.0[..]), out);
}

fn move_block(motion: &Motion, points: &mut Points, dimensions: usize, buffers: &Buffers<'_>, start: usize) {
    let mut places = points.coordinates.each_mut().map(|block| &mut block.0[..points.len]);
    motion.apply(&mut places[..dimensions], buffers, start);
}
