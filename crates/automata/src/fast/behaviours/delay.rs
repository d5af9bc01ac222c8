//! Holds back what a gathering rule writes, until no cell that reads the old value is left.

use crate::WorldError;
use crate::fast::schedule::for_each_due_line;
use crate::storage::Grid;
use crate::storage::bounded::Bounded;

/// What a rule has worked out for some places of one row.
pub(super) type Outcomes<T> = Bounded<([i32; 2], T)>;

/// The outcomes of the row under way, and of the one before.
#[derive(Clone)]
pub(super) struct Delay<T> {
    newer: Outcomes<T>,
    older: Outcomes<T>,
}

impl<T> Delay<T> {
    pub(super) fn new(most_in_a_row: usize) -> Result<Self, WorldError> {
        Ok(Self { newer: Bounded::new(most_in_a_row)?, older: Bounded::new(most_in_a_row)? })
    }

    /// Has `judge` look at each due line, by its first place, and `write` each outcome. Both go row by row from the
    /// bottom, and `judge` sees its own row and the two beside it as they were.
    #[inline(always)]
    pub(super) fn sweep(
        &mut self,
        grid: &mut Grid,
        mut judge: impl FnMut(&Grid, [i32; 2], &mut Outcomes<T>),
        mut write: impl FnMut(&mut Grid, [i32; 2], T),
    ) {
        let mut row = 0;
        for_each_due_line(grid, |grid, start @ [_, y]| {
            if y != row {
                row = y;
                self.advance(grid, &mut write);
            }
            judge(grid, start, &mut self.newer);
        });
        self.advance(grid, &mut write);
        self.advance(grid, &mut write);
    }

    fn advance(&mut self, grid: &mut Grid, write: &mut impl FnMut(&mut Grid, [i32; 2], T)) {
        self.older.items.drain(..).for_each(|(place, outcome)| write(grid, place, outcome));
        core::mem::swap(&mut self.older, &mut self.newer);
    }
}
