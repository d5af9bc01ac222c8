//! A lock for a few instructions' work. `std::sync::Mutex` allocates on first use on some systems.
#![expect(unsafe_code, reason = "a lock hands out `&mut` from `&`")]

use core::cell::UnsafeCell;
use core::sync::atomic::{AtomicBool, Ordering};

/// A few microseconds of spinning: longer than a lock is held, and far shorter than a time slice.
const SPINS_BEFORE_YIELD: u32 = 256;

pub(super) struct SpinLock<T> {
    held: AtomicBool,
    value: UnsafeCell<T>,
}

// SAFETY: `with` lets one thread at a time reach the value, so sharing the lock only ever sends it.
unsafe impl<T: Send> Sync for SpinLock<T> {}

/// Clears a flag when dropped, also while a panic unwinds.
pub(super) struct ClearOnDrop<'a>(pub(super) &'a AtomicBool);

impl Drop for ClearOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(false, Ordering::Release);
    }
}

impl<T> SpinLock<T> {
    pub(super) const fn new(value: T) -> Self {
        Self { held: AtomicBool::new(false), value: UnsafeCell::new(value) }
    }

    pub(super) fn with<R>(&self, work: impl FnOnce(&mut T) -> R) -> R {
        wait_until(|| !self.held.swap(true, Ordering::Acquire));
        let _release = ClearOnDrop(&self.held);
        // SAFETY: this thread set `held`, and no other gets past the line above until it is cleared.
        work(unsafe { &mut *self.value.get() })
    }
}

/// Spins briefly, then gives the core away between looks in case the awaited thread needs it.
pub(super) fn wait_until(mut ready: impl FnMut() -> bool) {
    let mut spins = 0;
    while !ready() {
        if spins < SPINS_BEFORE_YIELD {
            spins += 1;
            core::hint::spin_loop();
        } else {
            std::thread::yield_now();
        }
    }
}
