//! The last few seconds, for rewinding.

use std::collections::VecDeque;

use anyhow::Result;

/// Eight seconds at 60 steps a second.
const TICKS_APART: u64 = 12;
const MOMENTS: usize = 40;

pub(super) struct History<T> {
    kept: VecDeque<T>,
    /// Moments that were rewound past, whose memory is used again.
    spare: Vec<T>,
}

impl<T> History<T> {
    pub(super) const fn new() -> Self {
        Self { kept: VecDeque::new(), spare: Vec::new() }
    }

    /// Keeps what `take` gives, if `tick` is one to keep. It gets an old moment to overwrite, if there is one.
    pub(super) fn record(&mut self, tick: u64, take: impl FnOnce(Option<T>) -> Result<T>) -> Result<()> {
        if tick.is_multiple_of(TICKS_APART) {
            let old = if self.kept.len() == MOMENTS { self.kept.pop_front() } else { self.spare.pop() };
            self.kept.push_back(take(old)?);
        }
        Ok(())
    }

    /// Takes the latest moment out of the history, and lends it.
    pub(super) fn back(&mut self) -> Option<&T> {
        self.spare.push(self.kept.pop_back()?);
        self.spare.last()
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
            history.record(tick, take).unwrap();
        }
        let ticks: Vec<u64> = std::iter::from_fn(|| history.back().copied()).collect();
        assert_eq!(ticks, (0..40).map(|back| 996 - 12 * back).collect::<Vec<_>>());
    }
    assert_eq!(made, MOMENTS);
}
