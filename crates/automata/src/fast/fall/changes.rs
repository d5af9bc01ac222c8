//! What a sweep has done in one chunk. It is gathered in registers, and written to the chunk's [`Activity`] once.

use crate::fast::SIDE;
use crate::storage::Activity;

/// Unless it says otherwise, a field has a bit for each row, and a cell counts for the row in which it started.
#[derive(Default)]
pub(super) struct Changes {
    /// A cell changed in any way.
    pub(super) changed: u64,
    /// A cell dropped through air.
    pub(super) dropped: u64,
    /// A cell traded places with the fluid under it.
    pub(super) sank: u64,
    /// A cell sank, or would have on another roll.
    pub(super) could_sink: u64,
    /// A cell is one that the spread must look at.
    pub(super) may_spread: u64,
    /// A bit for each column in which a cell changed.
    pub(super) columns: u64,
    /// A cell dropped out of the chunk's bottom.
    pub(super) has_dropped_out: bool,
}

/// Rows of a chunk, and of the chunk under it.
struct Rows {
    own: u64,
    below: u64,
}

impl Changes {
    /// Marks the chunk, which is the last of `chunks`, and the one under it, into which cells may have fallen.
    pub(super) fn record(&self, chunks: &mut [Activity], visited: u64, max_fall: u8) {
        let [lower_chunks @ .., chunk] = chunks else { return };
        chunk.touched |= self.could_sink;
        chunk.may_spread = (chunk.may_spread & !visited) | self.may_spread;
        if self.changed == 0 {
            return;
        }

        let changed = self.follow(self.changed, max_fall);
        // A fluid that is pushed up may spread from its new row.
        let may_spread = self.follow(self.may_spread | self.sank, max_fall);
        chunk.mark_changed(changed.own, self.columns);
        chunk.may_spread |= may_spread.own;

        let has_sunk_out = (self.sank & 1) != 0;
        if let Some(chunk_below) = lower_chunks.last_mut()
            && (self.has_dropped_out || has_sunk_out)
        {
            chunk_below.mark_changed(changed.below, self.columns);
            chunk_below.may_spread |= may_spread.below;
        }
    }

    /// Where the cells that started in `rows` may be now. How far each dropped is not noted, so every depth counts.
    fn follow(&self, rows: u64, max_fall: u8) -> Rows {
        // A shift to the right moves rows down. The bits that it loses are the top rows of the chunk below.
        let sank = self.sank & rows;
        let mut own = rows | (sank >> 1);
        let mut below = sank << (SIDE - 1);
        let dropped = self.dropped & rows;
        for depth in 1..usize::from(max_fall) + 1 {
            own |= dropped >> depth;
            below |= dropped << (SIDE - depth);
        }
        Rows { own, below }
    }
}
