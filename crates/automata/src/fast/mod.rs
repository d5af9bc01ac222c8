//! The stepper that games use. It equals the reference stepper in `rules/reference` cell for cell, so read that first.
//!
//! Each phase hands whole strips or whole bands of the [grid](crate::storage) to threads, works on a vector of cells at
//! a time, and visits only the lines near a change. In a phase's folder, `mod.rs` chooses the lines and shares them
//! out. The rules are in these files, in the reference's order and with its names:
//!
//! | in `rules/reference` | here |
//! |---|---|
//! | `waves` | `waves`, with the same file names |
//! | `air.rs`, `blow.rs` | `air/sites.rs`, `air/field.rs`; `air/wishes.rs`, `air/blow.rs` |
//! | `behaviours.rs` | `behaviours`, with a file for each phase |
//! | `age.rs`, `fall.rs` | `fall/step.rs`, with short cuts in `fall/free.rs` and `fall/packed.rs` |
//! | `slide.rs`, `flow.rs` | `spread/slide.rs`, `spread/flow.rs`, and `spread/batch.rs` for many flows at once |
//! | `spread.rs` | `spread/band.rs`, `spread/moves.rs` |
//! | `react.rs` | `react/search.rs`, `react/turns.rs` |
//! | `conduct.rs` | `conduct/trade.rs`, `conduct/strip.rs` |
//!
//! [`lanes`](crate::storage::lanes) shows how a rule is written for vectors, and [`groups`] how it asks what a cell is.
//!
//! Much of the speed comes from skipping, so a new rule must also say when it has work:
//!
//! - A kernel passes over a vector in which no lane can act (`if !mask.any_true()`). Add the rule's cells to that mask.
//! - The spread visits only the lines in which the fall has seen a cell that `may_spread`.
//! - Where the reference calls `wake`, set the line's bit in [`Activity::touched`]. After a write, call
//!   [`Activity::mark_changed`].
//!
//! If one of these is forgotten, the tests in `tests/automata/equality.rs` name the first cell that differs.

#[cfg(any(feature = "behaviours", feature = "waves"))]
#[macro_use]
mod vectorised;

#[cfg(feature = "air")]
mod air;
#[cfg(feature = "behaviours")]
mod behaviours;
mod conduct;
mod fall;
mod groups;
mod react;
mod schedule;
mod spread;
#[cfg(feature = "waves")]
mod waves;
mod workers;

use self::conduct::Conductor;
use self::react::Reactor;
use self::spread::Spreader;
#[cfg(feature = "waves")]
use self::waves::Waves;
pub(crate) use self::workers::Workers;
use crate::events::Events;
use crate::rules::dice::Moment;
use crate::storage::{Activity, Ranking, SIDE, Storage};
use crate::{Materials, WorldError, WorldOptions};

/// The working memory of the phases. None of it is state: the storage alone decides what a step does.
#[derive(Clone)]
pub(crate) struct Stepper {
    /// `None` in a world without them.
    #[cfg(feature = "waves")]
    waves: Option<Waves>,
    /// `None` in a world without air, electricity or any material with a behaviour.
    #[cfg(feature = "behaviours")]
    behaviours: Option<behaviours::Behaviours>,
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
    pub(crate) fn new(storage: &Storage, materials: &Materials, options: &WorldOptions) -> Result<Self, WorldError> {
        #[cfg(not(feature = "behaviours"))]
        let _ = materials;
        let Storage { grid, ranking, .. } = storage;
        Ok(Self {
            #[cfg(feature = "waves")]
            waves: options.waves.then(|| Waves::new(grid)).transpose()?,
            #[cfg(feature = "behaviours")]
            behaviours: behaviours::Behaviours::if_needed(storage, materials, options)?,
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
        #[cfg(feature = "behaviours")]
        if let Some(behaviours) = &self.behaviours {
            behaviours.pause_lives(ranking, materials, moment.tick);
        }
        let few_workers = if awake_lines < LINES_WORTH_THREADS { &Workers::NONE } else { workers };
        let context = Context { materials, options, ranking, moment, workers: few_workers };
        #[cfg(feature = "electricity")]
        if let Some(behaviours) = &mut self.behaviours {
            behaviours.run_circuits(grid, context);
        }
        #[cfg(feature = "waves")]
        if let Some(waves) = &mut self.waves {
            // One awake line stands for a whole chunk of waves.
            waves.run(grid, Context { workers, ..context });
        }
        #[cfg(feature = "behaviours")]
        if let Some(behaviours) = &mut self.behaviours {
            behaviours.run(grid, presence, context, events);
        }
        fall::run(grid, context);
        self.spreader.run(grid, context);
        self.reactor.run(grid, presence, context, events);
        if options.has_heat() {
            self.conductor.run(grid, context);
            #[cfg(feature = "behaviours")]
            self.conductor.change_and_report(grid, context, events);
        }
        true
    }

    /// Follows a change to the registered materials.
    pub(crate) fn adopt(&mut self, storage: &Storage, materials: &Materials, options: &WorldOptions) {
        #[cfg(not(feature = "behaviours"))]
        let _ = (materials, options);
        #[cfg(feature = "behaviours")]
        {
            self.behaviours = behaviours::Behaviours::if_needed(storage, materials, options)
                .expect("there is memory for a small part of what the world has");
        }
        self.spreader.reset(&storage.ranking);
    }
}
