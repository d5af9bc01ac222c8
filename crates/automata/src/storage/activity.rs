/// What is known about the 64 lines of a chunk, so that steps, drawing and copies can skip what has not changed.
/// Unless it says otherwise, a field has a bit for each line, bottom first.
#[derive(Clone, Copy, bytemuck::Zeroable)]
#[repr(align(64))]
pub(crate) struct Activity {
    /// Changed, or had a chance to, in this step or in edits since. A chunk with no such line is asleep.
    pub(crate) touched: u64,
    /// `touched` as the step before left it.
    pub(crate) touched_before: u64,
    /// To be looked at in the next step, without counting as awake.
    recheck: u64,
    /// May hold something that spreads: a loose cell at rest, a cell with momentum, or gas.
    pub(crate) may_spread: u64,
    /// May hold the open end of a run of liquid, which a change far along the row can free.
    pub(crate) open_ends: u64,
    /// Changed since the spread phase last copied it.
    pub(crate) stale_for_spread: u64,
    /// Changed since the conduct phase last copied its first and last cell.
    pub(crate) stale_for_conduct: u64,
    /// Changed since the act phase last looked at what it holds.
    #[cfg(feature = "behaviours")]
    pub(crate) stale_for_act: u64,
    /// Changed since the air phase last looked at what it holds.
    #[cfg(feature = "air")]
    pub(crate) stale_for_air: u64,
    /// Its air has moved in this step, and in the one before. That keeps it awake, but gives the other phases no work.
    #[cfg(feature = "air")]
    pub(crate) is_windy: bool,
    #[cfg(feature = "air")]
    pub(crate) was_windy: bool,
    /// A speed of lifelike liquid may have been written since the field last found none here.
    #[cfg(feature = "waves")]
    pub(crate) may_flow: bool,
    /// To be visited by the phase under way. All zeros between phases.
    pub(crate) due: u64,
    /// Changed since last drawn.
    dirty_rows: u64,
    /// The same, with a bit for each column.
    dirty_columns: u64,
    /// A count that rises with every change.
    revision: u64,
    /// The revision when the dirty rows and columns were last cleared. They cover every change after it.
    pub(crate) cleared_at: u64,
}

impl Activity {
    /// Returns how many lines are awake.
    pub(crate) fn begin_step(&mut self) -> u32 {
        self.touched_before = core::mem::take(&mut self.touched) | core::mem::take(&mut self.recheck);
        #[cfg(feature = "air")]
        {
            self.was_windy = core::mem::take(&mut self.is_windy);
            if self.was_windy {
                return self.touched_before.count_ones().max(1);
            }
        }
        // Most chunks sleep, and without an instruction for it a count costs more than this test.
        if self.touched_before == 0 { 0 } else { self.touched_before.count_ones() }
    }

    /// Puts the chunk to sleep, and assumes the worst about what its lines hold.
    pub(crate) fn forget(&mut self) {
        self.touched = 0;
        #[cfg(feature = "air")]
        {
            self.is_windy = false;
        }
        self.may_spread = u64::MAX;
        self.open_ends = u64::MAX;
    }

    /// For a chunk of which only one bit of activity is known. The next step looks at all of its lines.
    pub(crate) fn resume(&mut self, is_awake: bool) {
        self.touched = is_awake.into();
        #[cfg(feature = "air")]
        {
            self.is_windy = false;
        }
        self.recheck = u64::MAX;
    }

    /// For cells that have gone back to what they were when `kept` was copied.
    pub(crate) fn restore(&mut self, kept: &Self) {
        self.touched = kept.touched;
        #[cfg(feature = "air")]
        {
            self.is_windy = kept.is_windy;
        }
        self.recheck = kept.recheck;
        self.may_spread = kept.may_spread;
        self.open_ends = kept.open_ends;
    }

    /// The lines that were touched in this step or the last. Every phase has run since the others last changed.
    #[inline(always)]
    pub(crate) fn recent(&self) -> u64 {
        self.touched | self.touched_before
    }

    /// Records a change to cells or planes in these rows and columns.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn mark_changed(&mut self, rows: u64, columns: u64) {
        if rows != 0 {
            self.mark_dirty(rows, columns);
            self.stale_for_spread |= rows;
            self.stale_for_conduct |= rows;
            #[cfg(feature = "behaviours")]
            {
                self.stale_for_act |= rows;
            }
            #[cfg(feature = "air")]
            {
                self.stale_for_air |= rows;
            }
            self.revision += 1;
        }
    }

    #[inline(always)]
    pub(crate) fn mark_all_changed(&mut self) {
        self.mark_changed(u64::MAX, u64::MAX);
        #[cfg(feature = "waves")]
        {
            self.may_flow = true;
        }
    }

    /// Records a change to planes that only the field of lifelike liquids reads, so nothing need be redrawn. The first
    /// line stands for the whole chunk.
    #[cfg(feature = "waves")]
    pub(crate) fn mark_field_changed(&mut self) {
        self.touched |= 1;
        self.may_flow = true;
        self.revision += 1;
    }

    /// Wakes these rows and has them redrawn, without counting as a change.
    #[inline(always)]
    pub(crate) fn mark_dirty(&mut self, rows: u64, columns: u64) {
        self.touched |= rows;
        self.dirty_rows |= rows;
        self.dirty_columns |= columns;
    }

    pub(crate) fn is_awake(&self) -> bool {
        #[cfg(feature = "air")]
        if self.is_windy {
            return true;
        }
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
        self.dirty_rows = 0;
        self.dirty_columns = 0;
        self.cleared_at = self.revision;
    }
}
