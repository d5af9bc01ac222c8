//! Indexing for the step and the edits. In most builds it is plain `[]`, and a panic names the caller's line.
//!
//! Each such panic costs a wasm module some 40 bytes, and the step has dozens. So in [the small build](SMALL_BUILD)
//! they all share one.

use crate::SMALL_BUILD;

/// Panics, at the caller's line unless this is the small build.
#[inline(always)]
#[track_caller]
pub(crate) fn out_of_range() -> ! {
    if SMALL_BUILD { shared_panic() } else { panic!("an index of the simulation is out of range") }
}

#[cold]
fn shared_panic() -> ! {
    panic!("an index of the simulation is out of range")
}

pub(crate) trait Indexing<T> {
    /// `&self[index]`.
    fn at(&self, index: usize) -> &T;
    /// `&mut self[index]`.
    fn at_mut(&mut self, index: usize) -> &mut T;
    /// `&self[start..start + len]`.
    fn span(&self, start: usize, len: usize) -> &[T];
    /// `&mut self[start..start + len]`.
    fn span_mut(&mut self, start: usize, len: usize) -> &mut [T];
}

impl<T> Indexing<T> for [T] {
    #[inline(always)]
    #[track_caller]
    fn at(&self, index: usize) -> &T {
        if SMALL_BUILD && index >= self.len() { shared_panic() } else { &self[index] }
    }

    #[inline(always)]
    #[track_caller]
    fn at_mut(&mut self, index: usize) -> &mut T {
        if SMALL_BUILD && index >= self.len() { shared_panic() } else { &mut self[index] }
    }

    #[inline(always)]
    #[track_caller]
    fn span(&self, start: usize, len: usize) -> &[T] {
        // An end that wraps round lies before the start, which is out of range too.
        let Some(span) = self.get(start..start.wrapping_add(len)) else { out_of_range() };
        span
    }

    #[inline(always)]
    #[track_caller]
    fn span_mut(&mut self, start: usize, len: usize) -> &mut [T] {
        let Some(span) = self.get_mut(start..start.wrapping_add(len)) else { out_of_range() };
        span
    }
}
