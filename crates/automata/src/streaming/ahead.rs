//! A thread that generates chunks before they are needed. Nobody waits for it: what it has not finished in time is
//! generated again by the caller.

extern crate std;

use alloc::sync::Arc;
use alloc::vec::Vec;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{Builder, JoinHandle};

use super::error::StreamError;
use super::generator::{Generator, Land, Source, generate};
use super::window;
use crate::Rect;

/// What the thread and its owner hand each other.
#[derive(Default)]
struct Tray {
    generator: Option<Arc<dyn Generator>>,
    /// The most urgent is last.
    wanted: Vec<[i32; 2]>,
    done: Vec<([i32; 2], Land)>,
    is_closed: bool,
}

#[derive(Default)]
struct Shared {
    tray: Mutex<Tray>,
    has_news: Condvar,
}

impl Shared {
    fn tray(&self) -> MutexGuard<'_, Tray> {
        // The generator runs without the lock, so its panic leaves the tray whole.
        self.tray.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The life of the thread.
    fn work(&self) {
        loop {
            let is_idle = |tray: &mut Tray| tray.wanted.is_empty() && !tray.is_closed;
            let mut tray = self.has_news.wait_while(self.tray(), is_idle).unwrap_or_else(PoisonError::into_inner);
            let (Some(chunk), Some(generator)) = (tray.wanted.pop(), tray.generator.clone()) else { return };
            drop(tray);

            let land = generate(&*generator, chunk);

            // The generator may have been replaced meanwhile.
            let mut tray = self.tray();
            if tray.generator.as_ref().is_some_and(|current| Arc::ptr_eq(current, &generator)) {
                tray.done.push((chunk, land));
            }
        }
    }
}

pub(super) struct Ahead {
    shared: Arc<Shared>,
    thread: Option<JoinHandle<()>>,
    /// The window for which the thread was last given work.
    planned_for: Option<Rect>,
}

impl Ahead {
    pub(super) fn start() -> Result<Self, StreamError> {
        let shared = Arc::new(Shared::default());
        let theirs = shared.clone();
        let thread = Builder::new().name("lite-generator".into()).spawn(move || theirs.work());
        Ok(Self { shared, thread: Some(thread.or(Err(StreamError::NoThread))?), planned_for: None })
    }

    /// Moves the finished chunks into the cache.
    pub(super) fn collect(&self, source: &mut Source) {
        source.cache.extend(self.shared.tray().done.drain(..));
    }

    /// Has the thread generate what the cache lacks on and round `window`, unless it has been told already.
    pub(super) fn plan(&mut self, window: Rect, source: &mut Source) {
        if self.planned_for.replace(window) == Some(window) {
            return;
        }
        self.collect(source);
        // The window's own chunks are missing only after a load or a long rollback. The ring is needed sooner.
        let ring = window::with_ring(window).places().filter(|&chunk| !window.contains(chunk));
        let wanted = window.places().chain(ring).filter(|chunk| !source.cache.contains_key(chunk)).collect();
        let mut tray = self.shared.tray();
        tray.generator = Some(source.generator.clone());
        tray.wanted = wanted;
        self.shared.has_news.notify_one();
    }

    /// Drops all work of the present generator, finished or not.
    pub(super) fn forget(&mut self) {
        *self.shared.tray() = Tray::default();
        self.planned_for = None;
    }
}

impl Drop for Ahead {
    /// Waits for the chunk in hand, so that the generator is never called once its streamer is gone.
    fn drop(&mut self) {
        *self.shared.tray() = Tray { is_closed: true, ..Tray::default() };
        self.shared.has_news.notify_one();
        // If the generator has panicked there, it does so for the caller too when the chunk is needed.
        _ = self.thread.take().map(JoinHandle::join);
    }
}
