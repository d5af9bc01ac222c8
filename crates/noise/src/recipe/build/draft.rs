//! A program while it is written.

use alloc::vec::Vec;

use super::Bounds;
use crate::recipe::program::{Program, Step};

/// The steps so far at one set of places, and what their buffers hold.
pub(super) struct Draft<'a, const D: usize> {
    pub(super) program: Program<D>,
    /// The buffers whose values are no longer needed.
    free: Vec<usize>,
    /// The named nodes that have been worked out at these places. Their buffers are never freed.
    pub(super) named: Vec<(&'a str, usize, Bounds)>,
}

impl<const D: usize> Draft<'_, D> {
    /// The buffer of the result, which is taken from the start.
    pub(super) const RESULT: usize = 0;

    pub(super) fn new() -> Self {
        Self { program: Program { steps: Vec::new(), buffers: 1 }, free: Vec::new(), named: Vec::new() }
    }

    pub(super) fn push(&mut self, target: usize, step: Step<D>) {
        self.program.steps.push((target, step));
    }

    pub(super) fn take_buffer(&mut self) -> usize {
        self.free.pop().unwrap_or_else(|| {
            self.program.buffers += 1;
            self.program.buffers - 1
        })
    }

    pub(super) fn free_buffers(&mut self, buffers: impl IntoIterator<Item = usize>) {
        self.free.extend(buffers);
    }
}
