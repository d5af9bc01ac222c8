//! A game on either back end, with its history and its step times.

use std::collections::VecDeque;

use anyhow::{Context, Result};
use lite_automata_physics::Controls;
use lite_automata_wgpu::{Renderer, Simulator, Summary, View};
use web_time::Instant;

use super::gpu::{Gpu, OnGpu};
use super::history::{Change, History};
use crate::game::{Edit, Game, Moment};

pub(super) const TIMES_KEPT: usize = 120;

pub(super) struct Session {
    /// While the GPU has the cells, those here are stale.
    pub(super) game: Game,
    history: History<Moment>,
    /// The milliseconds of the latest steps.
    pub(super) times: VecDeque<f32>,
    /// How often the player has changed the game since it was begun, loaded or saved.
    pub(super) unsaved_edits: u32,
    gpu: Option<OnGpu>,
}

/// What the title and the panel say of a game.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Status {
    pub(super) tick: u64,
    pub(super) hash: u64,
    pub(super) awake_chunks: usize,
}

impl Session {
    pub(super) const fn new(game: Game) -> Self {
        Self { game, history: History::new(), times: VecDeque::new(), unsaved_edits: 0, gpu: None }
    }

    /// Frees the memory of the moments.
    pub(super) fn forget_history(&mut self) {
        self.history = History::new();
        if let Some(gpu) = &mut self.gpu {
            gpu.history = History::new();
        }
    }

    pub(super) const fn is_on_gpu(&self) -> bool {
        self.gpu.is_some()
    }

    /// While the cells are on their way to the CPU, the world stands still.
    pub(super) fn is_returning(&self) -> bool {
        self.gpu.as_ref().is_some_and(OnGpu::is_returning)
    }

    /// Whether later frames have something to collect.
    pub(super) fn is_awaiting_gpu(&self) -> bool {
        self.gpu.as_ref().is_some_and(OnGpu::is_awaited)
    }

    pub(super) fn move_to_gpu(&mut self, gpu: &Gpu, simulator: &Simulator) -> Result<()> {
        self.gpu = Some(OnGpu::new(gpu, simulator, &mut self.game.world)?);
        Ok(())
    }

    /// Starts or continues bringing the cells to the CPU, and returns whether they are there.
    pub(super) fn move_to_cpu(&mut self) -> Result<bool> {
        let Some(gpu) = &mut self.gpu else { return Ok(true) };
        let fetched = gpu.fetch().inspect_err(|_| self.gpu = None);
        let Some(world) = fetched.context("the game goes on from where it left the CPU")? else { return Ok(false) };
        // The CPU's history ends where the GPU took over, so rewinding into it would jump. It starts anew.
        self.game.world = world;
        self.history = History::new();
        // Edits that were made while the cells were on their way are applied now.
        self.gpu.take().into_iter().flat_map(|gpu| gpu.waiting).try_for_each(|edit| self.game.apply(edit))?;
        Ok(true)
    }

    fn record(&mut self, change: Change) -> Result<()> {
        match &mut self.gpu {
            None => self.history.record(change, self.game.world.tick(), |old| self.game.moment(old)),
            Some(gpu) => gpu.record(change),
        }
    }

    /// Call it before a stroke, a blast or anything else that the player changes, so that rewinding undoes that.
    pub(super) fn begin_edit(&mut self) -> Result<()> {
        self.unsaved_edits += 1;
        self.record(Change::Edit)
    }

    /// Rewinds to just before the latest edit, if the history still has that moment.
    pub(super) fn take_back_edit(&mut self) -> Result<()> {
        let depth = self.gpu.as_ref().map_or(self.history.depth_of_edit(), |gpu| gpu.history.depth_of_edit());
        if depth > 0 && !self.is_returning() {
            self.unsaved_edits = self.unsaved_edits.saturating_sub(1);
        }
        (0..depth).try_for_each(|_| self.rewind())
    }

    pub(super) fn apply(&mut self, edit: Edit) -> Result<()> {
        // A stroke can go on after a save.
        self.unsaved_edits = self.unsaved_edits.max(1);
        match &mut self.gpu {
            None => self.game.apply(edit),
            Some(gpu) => gpu.apply(edit),
        }
    }

    pub(super) fn step(&mut self, controls: Controls) -> Result<()> {
        if self.is_returning() {
            return Ok(());
        }
        self.record(Change::Step)?;
        let milliseconds = match &mut self.gpu {
            None => {
                let started = Instant::now();
                self.game.step(controls)?;
                Some(started.elapsed().as_secs_f32() * 1000.0)
            }
            Some(gpu) => gpu.step(),
        };
        self.times.extend(milliseconds);
        self.times.drain(..self.times.len().saturating_sub(TIMES_KEPT));
        Ok(())
    }

    /// Goes back a fifth of a second or one edit, if the history reaches that far.
    pub(super) fn rewind(&mut self) -> Result<()> {
        match &mut self.gpu {
            None => self.history.back().map_or(Ok(()), |moment| Ok(self.game.restore(moment)?)),
            Some(gpu) if gpu.is_returning() => Ok(()),
            Some(gpu) => gpu.rewind(),
        }
    }

    /// On the GPU it is a frame or two old.
    pub(super) fn status(&mut self) -> Result<Status> {
        let Some(gpu) = &mut self.gpu else {
            let world = &mut self.game.world;
            return Ok(Status { tick: world.tick(), hash: world.state_hash(), awake_chunks: world.awake_chunks() });
        };
        let Summary { tick, state_hash, awake_chunks, .. } = gpu.summary()?;
        Ok(Status { tick, hash: state_hash, awake_chunks })
    }

    pub(super) fn prepare(&mut self, gpu: &Gpu, renderer: &mut Renderer, view: View) -> Result<()> {
        Ok(gpu.submit(|encoder| match &self.gpu {
            Some(on_gpu) => renderer.prepare_gpu(encoder, &on_gpu.world, view),
            None => renderer.prepare(encoder, &mut self.game.world, view).map(drop),
        })?)
    }
}
