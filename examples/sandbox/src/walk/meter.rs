//! Measures what streaming costs the thread that draws.

use std::time::Duration;

/// The processor time that this thread has used, so that being put aside for another does not count.
#[cfg(unix)]
fn now() -> Duration {
    let time = rustix::time::clock_gettime(rustix::time::ClockId::ThreadCPUTime);
    Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
}

/// A browser has no such clock, and that of Windows is too coarse. The time gone by is never less.
#[cfg(not(unix))]
fn now() -> Duration {
    static START: std::sync::LazyLock<web_time::Instant> = std::sync::LazyLock::new(web_time::Instant::now);
    START.elapsed()
}

#[derive(Default)]
pub(super) struct Meter {
    pub(super) frames: u32,
    pub(super) longest: Duration,
    total: Duration,
}

impl Meter {
    /// Times a frame's work, which can ask how long it has taken so far.
    pub(super) fn time<T>(&mut self, work: impl FnOnce(&dyn Fn() -> Duration) -> T) -> T {
        let start = now();
        let outcome = work(&|| now() - start);
        let taken = now() - start;
        self.frames += 1;
        self.longest = self.longest.max(taken);
        self.total += taken;
        outcome
    }

    pub(super) fn mean(&self) -> Duration {
        self.total / self.frames.max(1)
    }
}
