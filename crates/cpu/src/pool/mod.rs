//! The thread pool: how a call's items are shared between the threads.

mod error;
mod hosted;
mod mailbox;
mod spin_lock;
mod workers;

use core::fmt;
use core::sync::atomic::{AtomicPtr, AtomicU8};
use std::boxed::Box;
use std::sync::Arc;
use std::thread::{Thread, park};

pub use error::ThreadPoolError;
use hosted::Hosted;
use spin_lock::{SpinLock, wait_until};
use workers::{Attendance, Workers};

/// The most items that [`ThreadPool::for_each`] divides between the threads beforehand.
const MAX_DIVIDED_ITEMS: usize = 64;
/// The largest item that it does that for. With the count, this bounds the stack that they take.
const MAX_DIVIDED_ITEM_BYTES: usize = 256;

/// Worker threads that run borrowed jobs without allocating.
///
/// The calling thread is one of the threads. Clones share the workers, which end with the last clone. A call made
/// while the pool is busy, from a job or from another thread, runs on its own thread alone.
///
/// ```
/// let pool = lite_cpu::ThreadPool::new(2)?;
/// let mut numbers = [1; 1000];
/// pool.for_each(numbers.chunks_mut(100), |chunk| chunk.fill(7));
/// assert_eq!(numbers, [7; 1000]);
/// # Ok::<(), lite_cpu::ThreadPoolError>(())
/// ```
#[derive(Clone)]
pub struct ThreadPool(Arc<Threads>);

/// Whose threads a pool runs on.
enum Threads {
    Own(Workers),
    Hosted(Hosted),
}

impl Threads {
    fn run(&self, attendance: Attendance, work: &(dyn Fn(usize) + Sync)) {
        match self {
            Self::Own(workers) => workers.run(attendance, work),
            Self::Hosted(hosted) => hosted.run(work),
        }
    }
}

impl ThreadPool {
    /// The most threads that a pool can have.
    pub const MAX_THREADS: usize = 256;

    /// Starts `threads - 1` workers.
    ///
    /// # Errors
    /// Fails if `threads` is not in `1..=MAX_THREADS`, or the system refuses a thread.
    pub fn new(threads: usize) -> Result<Self, ThreadPoolError> {
        Self::check_count(threads)?;
        let mut workers = Workers::new();
        for _ in 1..threads {
            workers.spawn(|| {}).map_err(|error| ThreadPoolError::Spawn { kind: error.kind() })?;
        }
        let pool = Self(Arc::new(Threads::Own(workers)));
        // A thread allocates while it starts; an empty job waits that out.
        pool.broadcast(&|_| {});
        Ok(pool)
    }

    /// A pool that starts no thread, and runs on up to `threads` of an engine's own, the caller's included.
    ///
    /// For each call, `host` gets a job to run on several threads at once, and returns when all have left it. It may
    /// use any number of threads, even none: the caller does what is left. Such a pool allocates only if `host` does.
    ///
    /// ```
    /// let pool = lite_cpu::ThreadPool::hosted(2, |job| {
    ///     std::thread::scope(|scope| {
    ///         scope.spawn(job);
    ///         job();
    ///     });
    /// })?;
    /// let mut numbers = [1; 1000];
    /// pool.for_each(numbers.chunks_mut(100), |chunk| chunk.fill(7));
    /// assert_eq!(numbers, [7; 1000]);
    /// # Ok::<(), lite_cpu::ThreadPoolError>(())
    /// ```
    ///
    /// # Errors
    /// Fails if `threads` is not in `1..=MAX_THREADS`.
    pub fn hosted(
        threads: usize,
        host: impl Fn(&(dyn Fn() + Sync)) + Send + Sync + 'static,
    ) -> Result<Self, ThreadPoolError> {
        Self::check_count(threads)?;
        Ok(Self(Arc::new(Threads::Hosted(Hosted::new(threads, Box::new(host))))))
    }

    fn check_count(threads: usize) -> Result<(), ThreadPoolError> {
        if (1..=Self::MAX_THREADS).contains(&threads) { Ok(()) } else { Err(ThreadPoolError::Count { threads }) }
    }

    /// The number of threads, the caller's included.
    #[must_use]
    pub fn threads(&self) -> usize {
        match &*self.0 {
            Threads::Own(workers) => workers.count() + 1,
            Threads::Hosted(hosted) => hosted.threads,
        }
    }

    /// Hands each item to `work` on some thread, in no fixed order, and returns when all are done.
    ///
    /// Of a few dozen items, each thread takes the same part in every call, which keeps their data in its core's cache,
    /// and then helps the others. A worker that has not turned up by the time the items run out is not waited for.
    ///
    /// # Panics
    /// Panics if `work` does.
    pub fn for_each<I>(&self, items: I, work: impl Fn(I::Item) + Sync)
    where
        I: Iterator<Item: Send> + Send,
    {
        let is_few = items.size_hint().1.is_some_and(|most| most <= MAX_DIVIDED_ITEMS);
        if const { size_of::<I::Item>() <= MAX_DIVIDED_ITEM_BYTES } && is_few {
            return self.for_each_divided(items.fuse(), &work);
        }
        let queue = SpinLock::new(items.fuse());
        self.0.run(Attendance::Optional, &|_| {
            while let Some(item) = queue.with(Iterator::next) {
                work(item);
            }
        });
    }

    /// Gives each thread a run of the items, and lets it take what is left of the other runs afterwards.
    // Not inlined, so that only this path has the array on its stack.
    #[inline(never)]
    fn for_each_divided<T: Send>(&self, mut items: impl Iterator<Item = T>, work: &(impl Fn(T) + Sync)) {
        let mut count = 0;
        let slots: [_; MAX_DIVIDED_ITEMS] =
            core::array::from_fn(|_| SpinLock::new(items.next().inspect(|_| count += 1)));
        let threads = self.threads();
        self.0.run(Attendance::Optional, &|thread| {
            let start = thread * count / threads;
            let end = (thread + 1) * count / threads;
            // Others' runs are taken from the back, away from where their owners work. Every thread visits every
            // slot, so the caller alone is enough to finish.
            for slot in (start..end).chain((0..start).rev()).chain((end..count).rev()) {
                if let Some(item) = slots[slot].with(Option::take) {
                    work(item);
                }
            }
        });
        // There are more only if the iterator's hint was wrong.
        items.for_each(work);
    }

    /// Calls `job` once for each index below [`threads`](Self::threads), and returns when all are done.
    ///
    /// Unless the pool is [hosted](Self::hosted), an index keeps to one thread, so its data stays in that core's cache.
    /// The calls may run one after another, in rising order, so none may wait for a higher one. This waits for every
    /// worker, even one that the system has set aside, so prefer [`for_each`](Self::for_each) in a frame.
    ///
    /// # Panics
    /// Panics if `job` does.
    pub fn broadcast(&self, job: &(dyn Fn(usize) + Sync)) {
        self.0.run(Attendance::Required, job);
    }
}

impl fmt::Debug for ThreadPool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ThreadPool").field("threads", &self.threads()).finish()
    }
}

#[cfg(test)]
mod tests {
    use core::time::Duration;
    use std::sync::mpsc;
    use std::vec;

    use super::*;

    /// Only ends a hang: a pool that works never waits for it.
    const GIVE_UP: Duration = Duration::from_secs(60);

    #[test]
    fn for_each_does_not_wait_for_a_worker_that_took_no_work() {
        // The worker is held up, as if the system had given its core to another program.
        let (release, held) = mpsc::channel();
        let mut workers = Workers::new();
        workers.spawn(move || _ = held.recv_timeout(GIVE_UP)).unwrap();
        let pool = ThreadPool(Arc::new(Threads::Own(workers)));

        for count in [0, 1, MAX_DIVIDED_ITEMS, MAX_DIVIDED_ITEMS + 1] {
            let mut visits = vec![0; count];
            pool.for_each(visits.iter_mut(), |visits| *visits += 1);
            assert_eq!(visits, vec![1; count]);
        }
        release.send(()).expect("the calls returned while the worker was still held up");

        // The worker has missed those jobs, and takes the next one once.
        let calls = SpinLock::new([0; 2]);
        pool.broadcast(&|thread| calls.with(|calls| calls[thread] += 1));
        assert_eq!(calls.with(|calls| *calls), [1, 1]);
    }
}
