//! Shares the strips or the bands of a phase among threads.

/// The threads that a phase may use: a pool, or only the caller's.
#[derive(Clone, Debug)]
pub(crate) struct Workers {
    #[cfg(feature = "threads")]
    pub(crate) pool: Option<lite_cpu::ThreadPool>,
}

impl Workers {
    pub(crate) const NONE: Self = Self {
        #[cfg(feature = "threads")]
        pool: None,
    };

    #[cfg(feature = "waves")]
    pub(super) fn count(&self) -> usize {
        #[cfg(feature = "threads")]
        if let Some(pool) = &self.pool {
            return pool.threads();
        }
        1
    }

    /// Calls `next` with each number below `count` in turn, to cut off a piece of the grid, and does `work` on each.
    pub(super) fn share<T: Send>(
        &self,
        count: usize,
        mut next: impl FnMut(usize) -> T + Send,
        work: impl Fn(T) + Sync,
    ) {
        #[cfg(feature = "threads")]
        if let Some(pool) = &self.pool {
            return pool.for_each((0..count).map(next), |piece| call(&work, piece));
        }
        for number in 0..count {
            call(&work, next(number));
        }
    }
}

/// Keeps the work, which holds a whole kernel, from being compiled again for each of its callers.
#[cfg_attr(feature = "threads", inline(never))]
fn call<T>(work: &impl Fn(T), piece: T) {
    work(piece);
}
