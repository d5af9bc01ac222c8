//! Indexing that shares one panic. Each plain `[]` costs a wasm build some 40 bytes for its own message and place,
//! and the step has dozens.

#[cold]
pub(crate) fn out_of_range() -> ! {
    panic!("an index of the simulation is out of range")
}

pub(crate) trait Indexing<T> {
    fn at(&self, index: usize) -> &T;
    fn at_mut(&mut self, index: usize) -> &mut T;
    fn span(&self, start: usize, len: usize) -> &[T];
    fn span_mut(&mut self, start: usize, len: usize) -> &mut [T];
}

impl<T> Indexing<T> for [T] {
    #[inline(always)]
    fn at(&self, index: usize) -> &T {
        if index < self.len() { &self[index] } else { out_of_range() }
    }

    #[inline(always)]
    fn at_mut(&mut self, index: usize) -> &mut T {
        if index < self.len() { &mut self[index] } else { out_of_range() }
    }

    #[inline(always)]
    fn span(&self, start: usize, len: usize) -> &[T] {
        let Some(span) = self.get(start..start.wrapping_add(len)) else { out_of_range() };
        span
    }

    #[inline(always)]
    fn span_mut(&mut self, start: usize, len: usize) -> &mut [T] {
        let Some(span) = self.get_mut(start..start.wrapping_add(len)) else { out_of_range() };
        span
    }
}
