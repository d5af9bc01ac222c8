//! A checked recipe: a list of steps, each of which works on a whole buffer of values.
//!
//! The buffers are numbered, and lie side by side in one piece of the stack. A list needs no recursion however deeply
//! its nodes were nested, and a named node is just a buffer that is kept.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::ops::Range;

use super::arithmetic::{Operator, blend, remap};
use super::curve::Curve;
use super::domain::{Measure, Motion};
use super::shape::Shape;
use crate::Noise;
use crate::lanes::MAX_LANES;

/// The most values that all buffers hold together: enough to give every node a block of its own.
pub(super) const MAX_MEMORY: usize = super::Recipe::MAX_NODES * crate::block::BLOCK;

/// The steps that run at one set of places. They leave their result in buffer 0.
#[derive(Clone, Debug)]
pub(super) struct Program<const D: usize> {
    /// Each with the buffer that it writes.
    pub(super) steps: Vec<(usize, Step<D>)>,
    /// How many buffers the steps use.
    pub(super) buffers: usize,
}

#[derive(Clone, Debug)]
pub(super) enum Step<const D: usize> {
    // These fill their buffer.
    Constant(f32),
    Noise(Box<Noise<D>>),
    Measure(Measure),
    Copy(usize),
    /// Runs a program at places that the motion has moved.
    Moved(Motion, Program<D>),

    // These change what it holds.
    Combine(Operator, usize),
    CombineConstant(Operator, f32),
    /// `(value - from) * stretch + to`.
    Remap {
        from: f32,
        stretch: f32,
        to: f32,
    },
    Curve(Curve),
    /// With the range that rounding must not leave.
    Shape(Shape, [f32; 2]),
    /// Likewise.
    Blend {
        to: usize,
        by: usize,
        range: [f32; 2],
    },
}

/// Where a program runs.
pub(super) trait Places<const D: usize> {
    fn count(&self) -> usize;
    fn noise(&mut self, noise: &Noise<D>, out: &mut [f32]);
    fn measure(&mut self, measure: &Measure, out: &mut [f32]);
    /// Runs `program` at these places after `motion`, into the buffer `target`.
    fn run_moved(&mut self, motion: &Motion, program: &Program<D>, buffers: &mut Buffers<'_>, target: usize);
}

impl<const D: usize> Program<D> {
    /// How many buffers are in use at once, with those of the programs that it runs.
    pub(super) fn all_buffers(&self) -> usize {
        let inner = self.steps.iter().map(|(_, step)| match step {
            Step::Moved(_, program) => program.all_buffers(),
            _ => 0,
        });
        self.buffers + inner.max().unwrap_or(0)
    }

    /// The value at each place. `memory` has room for [`all_buffers`](Self::all_buffers).
    pub(super) fn run<'a>(&self, at: &mut impl Places<D>, memory: &'a mut [f32]) -> &'a [f32] {
        let count = at.count();
        let (own, spare) = memory.split_at_mut(self.buffers * pitch(count));
        let mut buffers = Buffers { own, spare, count };
        for &(target, ref step) in &self.steps {
            match *step {
                Step::Constant(value) => buffers.get_mut(target).fill(value),
                Step::Noise(ref noise) => at.noise(noise, buffers.get_mut(target)),
                Step::Measure(ref measure) => at.measure(measure, buffers.get_mut(target)),
                Step::Copy(source) => {
                    let [out, values] = buffers.several([target, source]);
                    out.copy_from_slice(values);
                }
                Step::Moved(ref motion, ref program) => at.run_moved(motion, program, &mut buffers, target),
                Step::Combine(operator, other) => {
                    let [out, values] = buffers.several([target, other]);
                    operator.apply_all(values, out);
                }
                Step::CombineConstant(operator, value) => operator.apply_constant(value, buffers.get_mut(target)),
                Step::Remap { from, stretch, to } => remap(from, stretch, to, buffers.get_mut(target)),
                Step::Curve(ref curve) => curve.apply(buffers.get_mut(target)),
                Step::Shape(shape, range) => shape.apply(range, buffers.get_mut(target)),
                Step::Blend { to, by, range } => {
                    let [out, to, by] = buffers.several([target, to, by]);
                    blend(to, by, range, out);
                }
            }
        }
        &memory[..count]
    }
}

/// The buffers of a running program, each with one value for each place.
pub(super) struct Buffers<'a> {
    own: &'a mut [f32],
    /// What is left for the programs that it runs.
    spare: &'a mut [f32],
    count: usize,
}

impl Buffers<'_> {
    fn span(&self, buffer: usize) -> Range<usize> {
        let start = buffer * pitch(self.count);
        start..start + self.count
    }

    pub(super) fn get(&self, buffer: usize) -> &[f32] {
        &self.own[self.span(buffer)]
    }

    fn get_mut(&mut self, buffer: usize) -> &mut [f32] {
        let span = self.span(buffer);
        &mut self.own[span]
    }

    fn several<const N: usize>(&mut self, buffers: [usize; N]) -> [&mut [f32]; N] {
        let spans = buffers.map(|buffer| self.span(buffer));
        self.own.get_disjoint_mut(spans).expect("a step's buffers differ")
    }

    /// Runs another program, and writes its values to the buffer `target` from the index `start` on.
    pub(super) fn run<const D: usize>(
        &mut self,
        program: &Program<D>,
        at: &mut impl Places<D>,
        target: usize,
        start: usize,
    ) {
        let span = self.span(target);
        let values = program.run(at, self.spare);
        self.own[span][start..][..values.len()].copy_from_slice(values);
    }
}

/// How far apart buffers of `count` values lie. Each starts on a cache line, so that no vector straddles two.
#[inline]
pub(super) fn pitch(count: usize) -> usize {
    if count == 1 { 1 } else { count.next_multiple_of(MAX_LANES) }
}

/// Lends `work` at least `len` values of the stack, and at most [`MAX_MEMORY`].
///
/// The memory must be cleared first, so a small job gets a small piece.
pub(super) fn with_memory(len: usize, work: &mut dyn FnMut(&mut [f32])) {
    #[repr(align(64))]
    struct Aligned<const N: usize>([f32; N]);

    #[inline(never)]
    fn lend<const N: usize>(work: &mut dyn FnMut(&mut [f32])) {
        work(&mut Aligned([0.0; N]).0);
    }

    match len {
        0..=16 => lend::<16>(work),
        17..=512 => lend::<512>(work),
        513..=4096 => lend::<4096>(work),
        4097..=12_288 => lend::<12_288>(work),
        _ => lend::<MAX_MEMORY>(work),
    }
}
