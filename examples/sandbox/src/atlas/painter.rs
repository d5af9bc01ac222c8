//! Paints the sheets of an atlas without holding up a frame: on other threads, or in a browser in slices of time.

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use anyhow::Result;
use eframe::egui::{self, Color32};

/// The pixels along a sheet.
pub(super) const SIDE: u32 = 128;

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
pub(super) type Brush = Box<dyn FnMut(Sheet) -> Result<Option<Vec<Color32>>>>;
/// Makes a brush for a thread.
pub(super) type Subject = Arc<dyn Fn() -> Brush + Send + Sync>;

pub(super) struct Finished {
    pub(super) sheet: Sheet,
    /// Counts the changes of subject.
    pub(super) edition: u64,
    pub(super) pixels: Result<Vec<Color32>>,
}

struct Board {
    subject: Subject,
    edition: u64,
    /// The most urgent last.
    wanted: Vec<Sheet>,
    /// Of this edition, and not yet collected.
    begun: Vec<Sheet>,
    finished: Vec<Finished>,
}

struct Shared {
    board: Mutex<Board>,
    has_work: Condvar,
    ctx: egui::Context,
}

impl Shared {
    fn board(&self) -> MutexGuard<'_, Board> {
        self.board.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[derive(Default)]
struct Painter {
    brush: Option<(u64, Brush)>,
    sheet: Option<Sheet>,
}

impl Painter {
    /// Returns whether there was anything to do.
    fn work(&mut self, shared: &Shared) -> bool {
        let mut board = shared.board();
        let Some(sheet) = self.sheet.or_else(|| board.wanted.pop().inspect(|&sheet| board.begun.push(sheet))) else {
            return false;
        };
        // A sheet that was begun is finished in its own edition, so that a dragged slider shows something.
        let change = (board.edition, board.subject.clone());
        drop(board);
        self.brush.take_if(|(edition, _)| self.sheet.is_none() && *edition != change.0);
        let (edition, brush) = self.brush.get_or_insert_with(|| (change.0, change.1()));
        self.sheet = Some(sheet);
        if let Some(pixels) = brush(sheet).transpose() {
            shared.board().finished.push(Finished { sheet, edition: *edition, pixels });
            shared.ctx.request_repaint();
            self.sheet = None;
        }
        true
    }
}

pub(super) struct Studio {
    shared: Arc<Shared>,
    /// Works within frames, where there are no threads.
    own: Option<Painter>,
}

impl Studio {
    pub(super) fn new(ctx: &egui::Context, subject: Subject) -> Self {
        let board = Board { subject, edition: 0, wanted: Vec::new(), begun: Vec::new(), finished: Vec::new() };
        let shared = Arc::new(Shared { board: board.into(), has_work: Condvar::new(), ctx: ctx.clone() });
        let threads = std::thread::available_parallelism().map_or(0, |cores| (cores.get() - 1).clamp(1, 8));
        for shared in std::iter::repeat_n(shared.clone(), threads) {
            std::thread::spawn(move || {
                let mut painter = Painter::default();
                loop {
                    while painter.work(&shared) {}
                    drop(shared.has_work.wait_while(shared.board(), |board| board.wanted.is_empty()));
                }
            });
        }
        Self { shared, own: (threads == 0).then(Painter::default) }
    }

    pub(super) fn edition(&self) -> u64 {
        self.shared.board().edition
    }

    pub(super) fn change(&self, subject: Subject) {
        let mut board = self.shared.board();
        (board.subject, board.edition) = (subject, board.edition + 1);
        board.begun.clear();
    }

    pub(super) fn collect(&self) -> Vec<Finished> {
        let Board { finished, begun, edition, .. } = &mut *self.shared.board();
        begun.retain(|&sheet| !finished.iter().any(|done| (done.sheet, done.edition) == (sheet, *edition)));
        std::mem::take(finished)
    }

    /// Replaces the list of sheets to paint, which has the most urgent last.
    pub(super) fn order(&mut self, mut wanted: Vec<Sheet>) {
        let mut board = self.shared.board();
        wanted.retain(|sheet| !board.begun.contains(sheet));
        board.wanted = wanted;
        drop(board);
        self.shared.has_work.notify_all();
        // Where drawing is slow anyway, a short slice would only put the picture off.
        let slice = self.shared.ctx.input(|input| input.stable_dt / 3.0).clamp(0.008, 0.1);
        let started = web_time::Instant::now();
        while self.own.as_mut().is_some_and(|painter| painter.work(&self.shared)) {
            if started.elapsed().as_secs_f32() >= slice {
                return self.shared.ctx.request_repaint();
            }
        }
    }
}
