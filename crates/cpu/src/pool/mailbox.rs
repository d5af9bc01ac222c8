//! How the caller hands a job to one worker, and learns that the worker has let go of it.
//!
//! ```text
//! IDLE ──offer──> OFFERED ──receive──> WORKING ──finish──> IDLE
//! IDLE <─withdraw─┘
//! IDLE ──receive, with no offer for a while──> ASLEEP ──offer──> OFFERED
//! ```
//!
//! `tests/mailbox.rs` compiles this file against loom's atomics, which is why it takes them from `super`.

use core::ptr;
use core::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use super::{AtomicPtr, AtomicU8, Thread, park, wait_until};

/// The worker is awake and has no job.
const IDLE: u8 = 0;
/// The worker is parked, or about to be.
const ASLEEP: u8 = 1;
/// A job waits for the worker, which has not touched it.
const OFFERED: u8 = 2;
/// The worker may be using the job.
const WORKING: u8 = 3;

/// One worker's mailbox. Only one caller at a time may use it.
// Each has its own cache lines, so that a worker that watches its mailbox does not slow the others.
#[repr(align(128))]
pub(super) struct Mailbox<J> {
    state: AtomicU8,
    job: AtomicPtr<J>,
}

impl<J> Mailbox<J> {
    pub(super) fn new() -> Self {
        Self { state: AtomicU8::new(IDLE), job: AtomicPtr::new(ptr::null_mut()) }
    }

    /// Offers `job` to `worker`. The caller must have waited for the job before, with [`Self::wait_until_free`].
    pub(super) fn offer(&self, job: *const J, worker: &Thread) {
        self.job.store(job.cast_mut(), Relaxed);
        // `Release` shows the pointer, and all that the job borrows, to the worker that accepts it.
        if self.state.swap(OFFERED, Release) == ASLEEP {
            worker.unpark();
        }
    }

    /// Takes the offer back, unless the worker has accepted it.
    pub(super) fn withdraw(&self) {
        // This races with the exchange in `receive`, and exactly one of the two succeeds.
        _ = self.state.compare_exchange(OFFERED, IDLE, Relaxed, Relaxed);
    }

    /// Returns once the job is finished or withdrawn. The worker will not touch it again.
    pub(super) fn wait_until_free(&self) {
        // `Acquire` shows the caller what the job wrote.
        wait_until(|| matches!(self.state.load(Acquire), IDLE | ASLEEP));
    }

    /// Waits for an offer and accepts it. The job stays in place until [`Self::finish`].
    ///
    /// `linger` watches the condition that it is given, for as long as the worker should stay awake.
    pub(super) fn receive(&self, linger: impl Fn(&dyn Fn() -> bool)) -> *const J {
        loop {
            linger(&|| self.state.load(Relaxed) == OFFERED);
            if self.state.compare_exchange(OFFERED, WORKING, Acquire, Relaxed).is_ok() {
                return self.job.load(Relaxed);
            }
            if self.state.compare_exchange(IDLE, ASLEEP, Relaxed, Relaxed).is_ok() {
                // `park` may return for no reason. A worker that wakes too late for its offer lingers again, so that
                // it is awake for the next phase.
                while self.state.load(Relaxed) == ASLEEP {
                    park();
                }
            }
        }
    }

    /// Tells the caller that the worker has let go of the job.
    pub(super) fn finish(&self) {
        self.state.store(IDLE, Release);
    }
}
