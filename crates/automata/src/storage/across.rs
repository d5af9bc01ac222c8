//! Splits storage that is laid out strip by strip into bands, so that each band can go to a thread.
#![expect(unsafe_code, reason = "a band is not contiguous, so slices cannot show that bands are disjoint")]

use core::marker::PhantomData;

/// The same few items of every strip, borrowed exclusively.
pub(crate) struct Across<'a, T> {
    start: *mut T,
    pitch: usize,
    strips: usize,
    rows: usize,
    borrow: PhantomData<&'a mut [T]>,
}

// SAFETY: an `Across` is a set of `&mut T` that nothing else can reach.
unsafe impl<T: Send> Send for Across<'_, T> {}

impl<T> Across<'_, T> {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn at(&mut self, strip: usize, row: usize) -> &mut T {
        if strip >= self.strips || row >= self.rows {
            crate::storage::indexing::out_of_range();
        }
        // SAFETY: `Bands::cut` gave this value sole use of `rows` items in each of `strips` strips, the check above
        // keeps within those, and the result borrows `self` exclusively.
        unsafe { &mut *self.start.add(strip * self.pitch + row) }
    }

    /// One of its rows, as row 0. A loop keeps this copy in registers, where it would read `self` again after each store.
    #[inline(always)]
    pub(crate) fn row(&mut self, row: usize) -> Across<'_, T> {
        if row >= self.rows {
            crate::storage::indexing::out_of_range();
        }
        Across { start: self.start.wrapping_add(row), rows: 1, ..*self }
    }
}

/// Takes the first `len` items off `items`, or none if there are too few.
pub(crate) fn cut<'a, T>(items: &mut &'a mut [T], len: usize) -> &'a mut [T] {
    items.split_off_mut(..len).unwrap_or_default()
}

/// Bands of equal height, bottom first.
pub(crate) struct Bands<'a, T> {
    rest: Across<'a, T>,
    height: usize,
}

impl<'a, T> Bands<'a, T> {
    /// Cuts `items`, which holds strips of `pitch` items, into bands of `height` items from each strip.
    pub(crate) fn new(items: &'a mut [T], pitch: usize, height: usize) -> Self {
        let strips = items.len().checked_div(pitch).unwrap_or(0);
        Self { rest: Across { start: items.as_mut_ptr(), pitch, strips, rows: pitch, borrow: PhantomData }, height }
    }

    /// The next band. After the last whole one come the rows left over, and then empty bands.
    pub(crate) fn cut(&mut self) -> Across<'a, T> {
        let band = Across { rows: self.height.min(self.rest.rows), ..self.rest };
        (self.rest.start, self.rest.rows) = (self.rest.start.wrapping_add(band.rows), self.rest.rows - band.rows);
        band
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn bands_cover_each_item_once_and_leave_the_remainder() {
        let mut items = [0; 15];
        let mut bands = super::Bands::new(&mut items, 5, 2);
        for (number, mut band) in [(1, bands.cut()), (2, bands.cut())] {
            (0..3).for_each(|strip| (0..2).for_each(|row| *band.at(strip, row) += number));
        }
        assert_eq!(items, [1, 1, 2, 2, 0, 1, 1, 2, 2, 0, 1, 1, 2, 2, 0]);
    }

    #[test]
    fn a_row_is_the_same_item_of_each_strip() {
        let mut items = [0; 6];
        let mut band = super::Bands::new(&mut items, 3, 3).cut();
        let mut row = band.row(1);
        (0..2).for_each(|strip| *row.at(strip, 0) = 7);
        assert_eq!(items, [0, 7, 0, 0, 7, 0]);
    }

    #[test]
    #[should_panic(expected = "out of range")]
    fn a_band_cannot_reach_the_next() {
        super::Bands::new(&mut [0; 4], 4, 2).cut().at(0, 2);
    }
}
