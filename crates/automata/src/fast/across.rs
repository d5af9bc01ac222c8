//! Splits storage that is laid out strip by strip into bands, so that each band can go to a thread.
#![expect(unsafe_code, reason = "a band is not contiguous, so slices cannot show that bands are disjoint")]

use core::marker::PhantomData;

/// The same few items of every strip, borrowed exclusively.
pub(super) struct Across<'a, T> {
    start: *mut T,
    pitch: usize,
    strips: usize,
    rows: usize,
    borrow: PhantomData<&'a mut [T]>,
}

// SAFETY: an `Across` is a set of `&mut T` that nothing else can reach.
unsafe impl<T: Send> Send for Across<'_, T> {}

impl<T> Across<'_, T> {
    #[inline(always)]
    pub(super) fn at(&mut self, strip: usize, row: usize) -> &mut T {
        assert!(strip < self.strips && row < self.rows);
        // SAFETY: `Bands::next` gave this value sole use of `rows` items in each of `strips` strips, the line above
        // keeps within those, and the result borrows `self` exclusively.
        unsafe { &mut *self.start.add(strip * self.pitch + row) }
    }
}

/// Bands of equal height, bottom first.
pub(super) struct Bands<'a, T> {
    rest: Across<'a, T>,
    height: usize,
}

/// Cuts `items`, which holds strips of `pitch` items, into bands of `height` items from each strip.
pub(super) fn bands<T>(items: &mut [T], pitch: usize, height: usize) -> Bands<'_, T> {
    let strips = items.len() / pitch;
    Bands { rest: Across { start: items.as_mut_ptr(), pitch, strips, rows: pitch, borrow: PhantomData }, height }
}

impl<'a, T> Iterator for Bands<'a, T> {
    type Item = Across<'a, T>;

    fn next(&mut self) -> Option<Self::Item> {
        self.rest.rows = self.rest.rows.checked_sub(self.height)?;
        let band = Across { rows: self.height, ..self.rest };
        self.rest.start = self.rest.start.wrapping_add(self.height);
        Some(band)
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn bands_cover_each_item_once_and_leave_the_remainder() {
        let mut items = [0; 15];
        for (number, mut band) in (1..).zip(super::bands(&mut items, 5, 2)) {
            (0..3).for_each(|strip| (0..2).for_each(|row| *band.at(strip, row) += number));
        }
        assert_eq!(items, [1, 1, 2, 2, 0, 1, 1, 2, 2, 0, 1, 1, 2, 2, 0]);
    }

    #[test]
    #[should_panic(expected = "row < self.rows")]
    fn a_band_cannot_reach_the_next() {
        super::bands(&mut [0; 4], 4, 2).next().unwrap().at(0, 2);
    }
}
