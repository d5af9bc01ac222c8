//! Paints the sheets of an atlas without holding up a frame: on other threads, or in a browser in slices of time.

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use anyhow::Result;
use eframe::egui::{self, Color32};

/// The pixels along a sheet.
pub(super) const SIDE: u32 = 128;
const MAX_THREADS: usize = 8;
/// Without threads, painting takes a third of a frame's time, but within these bounds.
const MIN_SLICE_SECONDS: f32 = 0.008;
const MAX_SLICE_SECONDS: f32 = 0.1;

/// A square of the endless picture. Its pixels are `1 << level` units apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Sheet {
    pub(super) level: u32,
    pub(super) place: [i32; 2],
}

impl Sheet {
    pub(super) fn origin(self) -> [i32; 2] {
        self.place.map(|at| at * (SIDE << self.level) as i32)
    }
}

/// Does a millisecond or two of work on a sheet. It is called until it gives the pixels.
pub(super) type PaintSheet = Box<dyn FnMut(Sheet) -> Result<Option<Vec<Color32>>>>;
/// What is painted, such as one terrain. Each thread calls it for a [`PaintSheet`] of its own.
pub(super) type Source = Arc<dyn Fn() -> PaintSheet + Send + Sync>;

pub(super) struct Finished {
    pub(super) sheet: Sheet,
    /// Counts the changes of source.
    pub(super) version: u64,
    pub(super) pixels: Result<Vec<Color32>>,
}

/// The work that the frames and the threads hand each other.
struct Queue {
    source: Source,
    version: u64,
    /// The most urgent last.
    wanted: Vec<Sheet>,
    /// Of this version, and not yet collected.
    begun: Vec<Sheet>,
    finished: Vec<Finished>,
    /// Tells the threads to end.
    is_closed: bool,
}

struct Shared {
    queue: Mutex<Queue>,
    has_work: Condvar,
    ctx: egui::Context,
}

impl Shared {
    fn queue(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Returns false if there will be no more.
    fn wait_for_work(&self) -> bool {
        let queue = self.has_work.wait_while(self.queue(), |queue| queue.wanted.is_empty() && !queue.is_closed);
        !queue.unwrap_or_else(PoisonError::into_inner).is_closed
    }
}

#[derive(Default)]
struct Worker {
    /// With the version of the source that it was made from.
    paint: Option<(u64, PaintSheet)>,
    /// The one that is half painted.
    sheet: Option<Sheet>,
}

impl Worker {
    /// Returns whether there was anything to do.
    fn work(&mut self, shared: &Shared) -> bool {
        let mut queue = shared.queue();
        let Some(sheet) = self.sheet.or_else(|| queue.wanted.pop().inspect(|&sheet| queue.begun.push(sheet))) else {
            return false;
        };
        // A sheet is finished from the source that it was begun with, so that a dragged slider shows something.
        let latest = queue.version;
        let source = queue.source.clone();
        drop(queue);
        self.paint.take_if(|(version, _)| self.sheet.is_none() && *version != latest);
        let (version, paint) = self.paint.get_or_insert_with(|| (latest, source()));
        self.sheet = Some(sheet);
        if let Some(pixels) = paint(sheet).transpose() {
            shared.queue().finished.push(Finished { sheet, version: *version, pixels });
            shared.ctx.request_repaint();
            self.sheet = None;
        }
        true
    }
}

pub(super) struct SheetPainter {
    shared: Arc<Shared>,
    /// Works within frames, where there are no threads.
    own: Option<Worker>,
}

impl SheetPainter {
    pub(super) fn new(ctx: &egui::Context, source: Source) -> Self {
        let queue =
            Queue { source, version: 0, wanted: Vec::new(), begun: Vec::new(), finished: Vec::new(), is_closed: false };
        let shared = Arc::new(Shared { queue: queue.into(), has_work: Condvar::new(), ctx: ctx.clone() });
        // One core is left for the frames. A browser gives no count, and has no threads.
        let threads = std::thread::available_parallelism().map_or(0, |cores| (cores.get() - 1).clamp(1, MAX_THREADS));
        for shared in std::iter::repeat_n(shared.clone(), threads) {
            std::thread::spawn(move || {
                let mut worker = Worker::default();
                while shared.wait_for_work() {
                    while worker.work(&shared) {}
                }
            });
        }
        Self { shared, own: (threads == 0).then(Worker::default) }
    }

    pub(super) fn version(&self) -> u64 {
        self.shared.queue().version
    }

    pub(super) fn change(&self, source: Source) {
        let mut queue = self.shared.queue();
        queue.source = source;
        queue.version += 1;
        queue.begun.clear();
    }

    pub(super) fn collect(&self) -> Vec<Finished> {
        let Queue { finished, begun, version, .. } = &mut *self.shared.queue();
        begun.retain(|&sheet| !finished.iter().any(|done| (done.sheet, done.version) == (sheet, *version)));
        std::mem::take(finished)
    }

    /// Replaces the list of sheets to paint, which has the most urgent last.
    pub(super) fn request(&mut self, mut wanted: Vec<Sheet>) {
        let mut queue = self.shared.queue();
        wanted.retain(|sheet| !queue.begun.contains(sheet));
        queue.wanted = wanted;
        drop(queue);
        self.shared.has_work.notify_all();
        // Where drawing is slow anyway, a short slice would only put the picture off.
        let slice = self.shared.ctx.input(|input| input.stable_dt / 3.0).clamp(MIN_SLICE_SECONDS, MAX_SLICE_SECONDS);
        let started = web_time::Instant::now();
        while self.own.as_mut().is_some_and(|worker| worker.work(&self.shared)) {
            if started.elapsed().as_secs_f32() >= slice {
                return self.shared.ctx.request_repaint();
            }
        }
    }
}

impl Drop for SheetPainter {
    fn drop(&mut self) {
        let mut queue = self.shared.queue();
        queue.wanted.clear();
        queue.is_closed = true;
        self.shared.has_work.notify_all();
    }
}
