//! The last few seconds, for rewinding.

use std::collections::VecDeque;

use anyhow::Result;

/// Eight seconds at 60 steps a second. Each edit takes a moment too.
const TICKS_APART: u64 = 12;
const MOMENTS: usize = 40;

pub(super) struct History<T> {
    /// Each with its tick.
    kept: VecDeque<(u64, T)>,
    /// Moments that were rewound past, whose memory is used again.
    spare: Vec<T>,
    /// How often to go back to be before the latest edit. It is zero if that cannot be done.
    depth_of_edit: usize,
}

/// What is about to change the game.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Change {
    Step,
    Edit,
}

impl<T> History<T> {
    pub(super) const fn new() -> Self {
        Self { kept: VecDeque::new(), spare: Vec::new(), depth_of_edit: 0 }
    }

    /// Call it before each change. If the moment is one to keep, it keeps what `take` gives. That gets an old moment to
    /// overwrite, if there is one.
    pub(super) fn record(
        &mut self,
        change: Change,
        tick: u64,
        take: impl FnOnce(Option<T>) -> Result<T>,
    ) -> Result<()> {
        // The first moment is always kept, or rewinding could not undo all that came after it.
        let is_due = self.kept.back().is_none_or(|&(latest, _)| tick.is_multiple_of(TICKS_APART) && tick != latest);
        if !is_due && change == Change::Step {
            return Ok(());
        }
        let old = if self.kept.len() == MOMENTS { self.kept.pop_front().map(|(_, old)| old) } else { self.spare.pop() };
        self.kept.push_back((tick, take(old)?));
        if change == Change::Edit {
            self.depth_of_edit = 1;
        } else if self.depth_of_edit > 0 {
            self.depth_of_edit += 1;
        }
        Ok(())
    }

    /// Takes the latest moment out of the history, and lends it.
    pub(super) fn back(&mut self) -> Option<&T> {
        self.depth_of_edit = self.depth_of_edit.saturating_sub(1);
        self.spare.push(self.kept.pop_back()?.1);
        self.spare.last()
    }

    pub(super) const fn depth_of_edit(&self) -> usize {
        self.depth_of_edit
    }
}

#[test]
fn it_gives_back_the_latest_moments_newest_first_and_reuses_their_memory() {
    let mut history = History::new();
    let mut made = 0;
    for _ in 0..2 {
        for tick in 0..1000 {
            let take = |old: Option<u64>| {
                made += usize::from(old.is_none());
                Ok(tick)
            };
            history.record(Change::Step, tick, take).unwrap();
        }
        let ticks: Vec<u64> = std::iter::from_fn(|| history.back().copied()).collect();
        assert_eq!(ticks, (0..40).map(|back| 996 - 12 * back).collect::<Vec<_>>());
    }
    assert_eq!(made, MOMENTS);
}
