/// A rectangle of cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rect {
    /// The cell at the bottom left.
    pub origin: [i32; 2],
    /// The width and the height.
    pub size: [u32; 2],
}

impl Rect {
    /// The rectangle of `size` whose bottom left cell is `origin`.
    #[must_use]
    pub const fn new(origin: [i32; 2], size: [u32; 2]) -> Self {
        Self { origin, size }
    }

    /// Whether the cell at `place` is inside.
    #[must_use]
    pub fn contains(self, place: [i32; 2]) -> bool {
        (0..2).all(|axis| self.span(axis).contains(&i64::from(place[axis])))
    }

    /// Every place inside, row by row from the bottom.
    pub fn places(self) -> impl Iterator<Item = [i32; 2]> {
        // Places beyond the range of `i32` have no name, so they are left out.
        let [columns, rows] = [0, 1].map(|axis| self.span(axis).start..self.span(axis).end.min(1 << 31));
        rows.flat_map(move |y| columns.clone().map(move |x| [x as i32, y as i32]))
    }

    /// Its coordinates along an axis, in a type wide enough that the end cannot overflow.
    pub(crate) fn span(self, axis: usize) -> core::ops::Range<i64> {
        let start = i64::from(self.origin[axis]);
        start..start + i64::from(self.size[axis])
    }

    pub(crate) fn area(self) -> u64 {
        u64::from(self.size[0]) * u64::from(self.size[1])
    }

    /// The cells from `low` up to but without `high` that are inside a world of `size`.
    pub(crate) fn clipped(low: [i64; 2], high: [i64; 2], size: [u32; 2]) -> Self {
        let clip = |at: i64, axis: usize| at.max(0).min(i64::from(size[axis])) as u32;
        let x = clip(low[0], 0);
        let y = clip(low[1], 1);
        Self::new([x as i32, y as i32], [clip(high[0], 0).saturating_sub(x), clip(high[1], 1).saturating_sub(y)])
    }
}
