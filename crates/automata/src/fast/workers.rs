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

    /// Does `count` numbered pieces of work, each on what `next` hands out for it.
    pub(super) fn share<T: Send>(
        &self,
        count: usize,
        mut next: impl FnMut() -> T + Send,
        work: impl Fn(usize, T) + Sync,
    ) {
        #[cfg(feature = "threads")]
        if let Some(pool) = &self.pool {
            return pool.for_each((0..count).map(|number| (number, next())), |(number, item)| work(number, item));
        }
        for number in 0..count {
            work(number, next());
        }
    }
}
