//! Makes chunks without holding up a frame: on other threads, or in a browser a short step at a time.

use std::collections::VecDeque;
use std::pin::Pin;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::task::{Context, Poll, Waker};

use anyhow::Result;
use lite_terrain::Reader;

use super::chunk::Chunk;
use super::land::Land;
use super::place::Place;

const MAX_THREADS: usize = 4;

/// One core is left for the frames. A browser gives no count, and has no threads.
pub(super) fn spare_threads() -> usize {
    std::thread::available_parallelism().map_or(0, |cores| (cores.get() - 1).clamp(1, MAX_THREADS))
}

/// Ends a step. Making a chunk is an `async fn` only so that it can stop here, and go on in a later frame.
pub(super) async fn pause() {
    let mut has_paused = false;
    std::future::poll_fn(|_| if std::mem::replace(&mut has_paused, true) { Poll::Ready(()) } else { Poll::Pending })
        .await;
}

/// The work that the frames and the workers hand each other.
struct Queue {
    land: Land,
    /// The most urgent last.
    wanted: Vec<Place>,
    /// And not yet collected.
    begun: Vec<Place>,
    finished: VecDeque<(Place, Result<Chunk>)>,
    is_closed: bool,
}

struct Shared {
    queue: Mutex<Queue>,
    has_work: Condvar,
}

impl Shared {
    fn queue(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Begins the most urgent chunk.
    fn begin(&self) -> Option<(Place, Land)> {
        let mut queue = self.queue();
        let place = queue.wanted.pop()?;
        queue.begun.push(place);
        Some((place, queue.land.clone()))
    }
}

/// Makes a chunk, and then hands back the reader that it was lent.
type Task = Pin<Box<dyn Future<Output = Reader>>>;

struct Worker {
    shared: Arc<Shared>,
    reader: Option<Reader>,
    task: Option<Task>,
}

impl Worker {
    fn new(shared: Arc<Shared>) -> Self {
        let reader = Some(shared.queue().land.terrain.reader());
        Self { shared, reader, task: None }
    }

    /// Returns whether there was anything to do.
    fn step(&mut self) -> bool {
        if self.task.is_none()
            && let Some((place, land)) = self.shared.begin()
            && let Some(mut reader) = self.reader.take()
        {
            let shared = self.shared.clone();
            self.task = Some(Box::pin(async move {
                let chunk = Chunk::make(&land, &mut reader, place).await;
                shared.queue().finished.push_back((place, chunk));
                reader
            }));
        }
        let Some(task) = &mut self.task else { return false };
        if let Poll::Ready(reader) = task.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            self.reader = Some(reader);
            self.task = None;
        }
        true
    }
}

pub(super) struct Workers {
    shared: Arc<Shared>,
    /// Works within frames, where there are no threads.
    own: Option<Worker>,
}

impl Workers {
    pub(super) fn new(land: Land, threads: usize) -> Self {
        let queue = Queue { land, wanted: Vec::new(), begun: Vec::new(), finished: VecDeque::new(), is_closed: false };
        let shared = Arc::new(Shared { queue: queue.into(), has_work: Condvar::new() });
        for shared in std::iter::repeat_n(shared.clone(), threads) {
            std::thread::spawn(move || {
                let mut worker = Worker::new(shared.clone());
                while !shared.queue().is_closed {
                    while worker.step() {}
                    let is_idle = |queue: &mut Queue| queue.wanted.is_empty() && !queue.is_closed;
                    drop(shared.has_work.wait_while(shared.queue(), is_idle));
                }
            });
        }
        Self { own: (threads == 0).then(|| Worker::new(shared.clone())), shared }
    }

    /// Chunks that are begun from now on are of this land.
    pub(super) fn change(&self, land: Land) {
        self.shared.queue().land = land;
    }

    /// Replaces the list of chunks to make, which has the most urgent last.
    pub(super) fn request(&self, mut wanted: Vec<Place>) {
        let mut queue = self.shared.queue();
        wanted.retain(|place| !queue.begun.contains(place));
        queue.wanted = wanted;
        if !queue.wanted.is_empty() {
            self.shared.has_work.notify_all();
        }
    }

    pub(super) fn collect(&self) -> Option<Result<Chunk>> {
        let mut queue = self.shared.queue();
        let (place, chunk) = queue.finished.pop_front()?;
        queue.begun.retain(|&other| other != place);
        Some(chunk)
    }

    /// Takes one step on this thread, unless there are others for that. Returns whether it did.
    pub(super) fn step(&mut self) -> bool {
        self.own.as_mut().is_some_and(Worker::step)
    }
}

impl Drop for Workers {
    fn drop(&mut self) {
        let mut queue = self.shared.queue();
        queue.wanted.clear();
        queue.is_closed = true;
        self.shared.has_work.notify_all();
    }
}
