//! Threads that an engine owns, and lends for one call at a time.

use core::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::boxed::Box;

use super::spin_lock::ClearOnDrop;

/// Runs a job on some of the host's threads, and returns when none is still in it.
type Host = dyn Fn(&(dyn Fn() + Sync)) + Send + Sync;

pub(super) struct Hosted {
    pub(super) threads: usize,
    host: Box<Host>,
    is_busy: AtomicBool,
}

impl Hosted {
    pub(super) fn new(threads: usize, host: Box<Host>) -> Self {
        Self { threads, host, is_busy: AtomicBool::new(false) }
    }

    /// Calls `work` once for each number below `threads`, on whichever threads the host sends.
    pub(super) fn run(&self, work: &(dyn Fn(usize) + Sync)) {
        // Not every host can be called from inside one of its own jobs.
        if self.threads == 1 || self.is_busy.swap(true, Ordering::Acquire) {
            return (0..self.threads).for_each(work);
        }
        let _not_busy = ClearOnDrop(&self.is_busy);

        // The numbers are handed out here, so a host that runs the job too often or too seldom changes only the speed.
        let taken = AtomicUsize::new(0);
        let finished = AtomicUsize::new(0);
        let job = || {
            loop {
                let number = taken.fetch_add(1, Ordering::Relaxed);
                if number >= self.threads {
                    break;
                }
                work(number);
                finished.fetch_add(1, Ordering::Relaxed);
            }
        };
        (self.host)(&job);
        job();
        // A host may catch a panic and carry on, which would leave work undone in silence.
        assert!(finished.into_inner() == self.threads, "a job panicked on one of the host's threads");
    }
}
