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

    pub(super) fn for_each<I: Iterator + Send>(&self, items: I, work: impl Fn(I::Item) + Sync) {
        #[cfg(feature = "threads")]
        if let Some(pool) = &self.pool {
            return pool.for_each(items, work);
        }
        items.for_each(work);
    }
}
