/// What is known about 64 x 64 cells. Unless it says otherwise, a field has a bit for each line, bottom first.
#[derive(Clone, Copy, bytemuck::Zeroable)]
#[repr(align(64))]
pub(crate) struct Chunk {
    /// Changed, or could have by chance, in this step or in edits since. A chunk with none is asleep.
    pub(super) touched: u64,
    /// `touched` as the step before left it.
    pub(super) touched_before: u64,
    /// To be looked at in the next step, without counting as awake.
    recheck: u64,
    /// May hold something that spreads: a cell at rest, one with momentum, or gas.
    pub(super) lively: u64,
    /// May hold the open end of a run of liquid, which a change far along the row can free.
    pub(super) open_ends: u64,
    /// Differs from its copy in the [`View`](super::view::View).
    pub(super) unseen: u64,
    /// Its end cells differ from their copies in the [`Conductor`](super::heat::Conductor).
    pub(super) unmeasured: u64,
    /// To be visited by the phase under way.
    pub(super) due: u64,
    /// Changed since last drawn.
    dirty_rows: u64,
    /// The same, with a bit for each column.
    dirty_columns: u64,
    /// Rises with every change.
    revision: u64,
}

impl Chunk {
    /// Returns how many lines are awake.
    pub(super) fn begin_step(&mut self) -> u32 {
        self.touched_before = core::mem::take(&mut self.touched) | core::mem::take(&mut self.recheck);
        if self.touched_before == 0 { 0 } else { self.touched_before.count_ones() }
    }

    pub(super) fn forget_activity(&mut self) {
        (self.touched, self.lively, self.open_ends) = (0, u64::MAX, u64::MAX);
    }

    pub(super) fn resume(&mut self, is_awake: bool) {
        (self.touched, self.recheck) = (is_awake.into(), u64::MAX);
    }

    /// For cells that have gone back to what they were in `kept`.
    pub(super) fn take_activity(&mut self, kept: &Self) {
        let Self { touched, recheck, lively, open_ends, .. } = *kept;
        *self = Self { touched, recheck, lively, open_ends, ..*self };
    }

    /// Every phase has run at least once since the other lines last changed.
    #[inline(always)]
    pub(super) fn recent(&self) -> u64 {
        self.touched | self.touched_before
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn mark_changed(&mut self, rows: u64, columns: u64) {
        if rows != 0 {
            self.mark_dirty(rows, columns);
            self.unseen |= rows;
            self.unmeasured |= rows;
            self.revision += 1;
        }
    }

    #[inline(always)]
    pub(super) fn mark_dirty(&mut self, rows: u64, columns: u64) {
        self.touched |= rows;
        self.dirty_rows |= rows;
        self.dirty_columns |= columns;
    }

    pub(crate) fn is_awake(&self) -> bool {
        self.touched != 0
    }

    pub(crate) fn revision(&self) -> u64 {
        self.revision
    }

    /// The dirty columns and rows.
    pub(crate) fn dirty(&self) -> [u64; 2] {
        [self.dirty_columns, self.dirty_rows]
    }

    pub(crate) fn clear_dirty(&mut self) {
        (self.dirty_rows, self.dirty_columns) = (0, 0);
    }
}

/// The lines of the chunk `at` from one below to `up` (1 or 2) above a recent line of its strip.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(super) fn near_recent(chunks: &[Chunk], at: usize, [band, bands]: [usize; 2], up: u32) -> u64 {
    let recent = |at: usize, is_in_strip: bool| chunks.get(at).filter(|_| is_in_strip).map_or(0, Chunk::recent);
    let (below, here) = (recent(at.wrapping_sub(1), band > 0), recent(at, true));
    let above = recent(at + 1, band + 1 < bands);
    here | here >> 1 | above << 63 | here << 1 | below >> 63 | here << up | below >> (64 - up)
}
