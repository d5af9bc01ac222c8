#![expect(unsafe_code, reason = "long-lived workers run a job that borrows from the caller's stack")]

use core::fmt;
use core::panic::AssertUnwindSafe;
use core::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use core::time::Duration;
use std::panic::{catch_unwind, resume_unwind};
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::Instant;
use std::vec::Vec;

use crate::spin_lock::{ClearOnDrop, SpinLock, wait_until};

type Job<'a> = &'a (dyn Fn(usize) + Sync);

/// How long a worker stays awake for the next job: the phases of one step follow each other within this.
const LINGER: Duration = Duration::from_micros(200);

/// The most items that [`ThreadPool::for_each`] deals out beforehand. They lie on the stack.
const DEALT: usize = 64;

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
pub struct ThreadPool(Arc<Workers>);

struct Workers {
    board: Arc<Board>,
    handles: Vec<JoinHandle<()>>,
    busy: AtomicBool,
}

/// Where the caller posts a job for the workers.
struct Board {
    /// `None` at a new round tells the workers to end.
    job: SpinLock<Option<Job<'static>>>,
    round: AtomicUsize,
    running: AtomicUsize,
    panicked: AtomicBool,
}

impl ThreadPool {
    /// The most threads that a pool can have.
    pub const MAX_THREADS: usize = 256;

    /// Starts `threads - 1` workers.
    ///
    /// # Errors
    /// Fails if `threads` is not in `1..=MAX_THREADS`, or the system refuses a thread.
    pub fn new(threads: usize) -> Result<Self, ThreadPoolError> {
        if !(1..=Self::MAX_THREADS).contains(&threads) {
            return Err(ThreadPoolError::Count { threads });
        }
        let board = Arc::new(Board {
            job: SpinLock::new(None),
            round: AtomicUsize::new(0),
            running: AtomicUsize::new(0),
            panicked: AtomicBool::new(false),
        });
        let mut workers = Workers { board, handles: Vec::with_capacity(threads - 1), busy: AtomicBool::new(false) };
        for index in 1..threads {
            let board = Arc::clone(&workers.board);
            let spawned = thread::Builder::new().name("lite worker".into()).spawn(move || board.serve(index));
            workers.handles.push(spawned.map_err(|error| ThreadPoolError::Spawn { kind: error.kind() })?);
        }
        let pool = Self(Arc::new(workers));
        // A thread allocates while it starts; an empty job waits that out.
        pool.broadcast(&|_| {});
        Ok(pool)
    }

    /// The number of threads, the caller's included.
    #[must_use]
    pub fn threads(&self) -> usize {
        self.0.handles.len() + 1
    }

    /// Hands each item to `work` on some thread, in no fixed order, and returns when all are done.
    ///
    /// Of a few dozen items, each thread takes the same part in every call, which keeps their data in its core's cache,
    /// and then helps the others.
    ///
    /// # Panics
    /// Panics if `work` does.
    pub fn for_each<I>(&self, items: I, work: impl Fn(I::Item) + Sync)
    where
        I: Iterator<Item: Send> + Send,
    {
        if const { size_of::<I::Item>() <= 256 } && items.size_hint().1.is_some_and(|most| most <= DEALT) {
            return self.deal(items.fuse(), &work);
        }
        let items = SpinLock::new(items.fuse());
        self.broadcast(&|_| {
            while let Some(item) = items.with(Iterator::next) {
                work(item);
            }
        });
    }

    #[inline(never)]
    fn deal<T: Send>(&self, mut items: impl Iterator<Item = T>, work: &(impl Fn(T) + Sync)) {
        let mut count = 0;
        let dealt: [_; DEALT] = core::array::from_fn(|_| SpinLock::new(items.next().inspect(|_| count += 1)));
        self.broadcast(&|thread| {
            let [start, end] = [thread, thread + 1].map(|thread| thread * count / self.threads());
            // Others' parts are taken from the back, away from where their owners work.
            for n in (start..end).chain((0..start).rev()).chain((end..count).rev()) {
                dealt[n].with(Option::take).into_iter().for_each(work);
            }
        });
        // There are more only if the iterator's hint was wrong.
        items.for_each(work);
    }

    /// Calls `job` once for each index below [`threads`](Self::threads), and returns when all are done.
    ///
    /// An index keeps to one thread, so its data stays in that core's cache. The calls may run one after another, in
    /// rising order, so none may wait for a higher one.
    ///
    /// # Panics
    /// Panics if `job` does.
    pub fn broadcast(&self, job: &(dyn Fn(usize) + Sync)) {
        let Workers { board, handles, busy } = &*self.0;
        if handles.is_empty() || busy.swap(true, Ordering::Acquire) {
            return (0..self.threads()).for_each(job);
        }
        let _idle = ClearOnDrop(busy);
        // SAFETY: only the lifetime changes. Workers use the job before they lower `running`, and this call neither
        // returns nor unwinds until `running` is zero and the job is off the board.
        let posted = unsafe { core::mem::transmute::<Job<'_>, Job<'static>>(job) };
        board.job.with(|slot| *slot = Some(posted));
        board.running.store(handles.len(), Ordering::Relaxed);
        self.0.start_round();
        let own = catch_unwind(AssertUnwindSafe(|| job(0)));
        wait_until(|| board.running.load(Ordering::Acquire) == 0);
        board.job.with(|slot| *slot = None);

        let worker_panicked = board.panicked.swap(false, Ordering::Relaxed);
        if let Err(panic) = own {
            resume_unwind(panic);
        }
        assert!(!worker_panicked, "a job panicked on a worker thread");
    }
}

impl Workers {
    fn start_round(&self) {
        self.board.round.fetch_add(1, Ordering::Release);
        self.handles.iter().for_each(|handle| handle.thread().unpark());
    }
}

impl Drop for Workers {
    fn drop(&mut self) {
        self.start_round();
        for handle in self.handles.drain(..) {
            // Workers catch their jobs' panics, so there is nothing to report.
            let _ = handle.join();
        }
    }
}

impl Board {
    fn serve(&self, index: usize) {
        let mut served = 0;
        loop {
            let idle_since = Instant::now();
            let posted = || self.round.load(Ordering::Acquire) != served;
            wait_until(|| posted() || idle_since.elapsed() > LINGER);
            while !posted() {
                thread::park();
            }
            served = served.wrapping_add(1);
            let Some(job) = self.job.with(|slot| *slot) else { return };
            if catch_unwind(AssertUnwindSafe(|| job(index))).is_err() {
                self.panicked.store(true, Ordering::Relaxed);
            }
            self.running.fetch_sub(1, Ordering::Release);
        }
    }
}

impl fmt::Debug for ThreadPool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ThreadPool").field("threads", &self.threads()).finish()
    }
}

/// Why a [`ThreadPool`] could not be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ThreadPoolError {
    /// The count is zero or above [`ThreadPool::MAX_THREADS`].
    Count {
        /// The count that was asked for.
        threads: usize,
    },
    /// The system would not start a thread.
    Spawn {
        /// The system's reason.
        kind: std::io::ErrorKind,
    },
}

impl fmt::Display for ThreadPoolError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Count { threads } => write!(f, "cannot run {threads} threads; use 1 to {}", ThreadPool::MAX_THREADS),
            Self::Spawn { kind } => write!(f, "the system would not start a thread ({kind}); use fewer threads"),
        }
    }
}

impl core::error::Error for ThreadPoolError {}
