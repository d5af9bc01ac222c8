//! The stepper that games use. It equals the reference stepper in `rules/reference` cell for cell, so read that first.
//!
//! Each phase hands whole strips or whole bands of the [grid](crate::storage) to threads, works on a vector of cells at
//! a time, and visits only the lines near a change.

mod chemistry;
mod conduct;
mod fall;
mod flow;
mod react;
mod schedule;
mod slide;
mod spread;
mod view;
mod workers;

use self::conduct::Conductor;
use self::react::Reactor;
use self::spread::Spreader;
pub(crate) use self::workers::Workers;
use crate::events::Events;
use crate::rules::dice::Moment;
use crate::storage::{Activity, Ranking, SIDE, Storage};
use crate::{Materials, WorldError, WorldOptions};

/// The working memory of the phases. None of it is state: the storage alone decides what a step does.
#[derive(Clone)]
pub(crate) struct Stepper {
    spreader: Spreader,
    reactor: Reactor,
    conductor: Conductor,
}

/// What a phase reads besides the grid.
#[derive(Clone, Copy)]
struct Context<'a> {
    materials: &'a Materials,
    options: &'a WorldOptions,
    ranking: &'a Ranking,
    moment: Moment,
    workers: &'a Workers,
}

/// Lines that a step must have to do before threads repay their waking.
const LINES_WORTH_THREADS: u32 = 256;

impl Stepper {
    pub(crate) fn new(storage: &Storage, options: &WorldOptions) -> Result<Self, WorldError> {
        let Storage { grid, ranking, .. } = storage;
        Ok(Self {
            spreader: Spreader::new(grid, ranking)?,
            reactor: Reactor::new(grid)?,
            conductor: if options.has_heat() { Conductor::new(grid)? } else { Conductor::default() },
        })
    }

    /// Runs every phase. Returns whether anything was awake.
    pub(crate) fn step(
        &mut self,
        storage: &mut Storage,
        materials: &Materials,
        options: &WorldOptions,
        moment: Moment,
        workers: &Workers,
        events: &mut Events,
    ) -> bool {
        let Storage { grid, ranking, presence } = storage;
        let awake_lines = grid.chunks.iter_mut().map(Activity::begin_step).sum::<u32>();
        if awake_lines == 0 {
            return false;
        }
        let workers = if awake_lines < LINES_WORTH_THREADS { &Workers::NONE } else { workers };
        let context = Context { materials, options, ranking, moment, workers };
        fall::run(grid, context);
        self.spreader.run(grid, context);
        self.reactor.run(grid, presence, context, events);
        if options.has_heat() {
            self.conductor.run(grid, context);
        }
        true
    }

    /// Follows a change to the registered materials.
    pub(crate) fn adopt(&mut self, ranking: &Ranking) {
        self.spreader.reset(ranking);
    }
}
