//! A game on either back end, with its history and its step times.

use std::collections::VecDeque;

use anyhow::{Context, Result};
use eframe::wgpu;
use lite_automata::World;
use lite_automata_physics::Controls;
use lite_automata_wgpu::{GpuSnapshot, GpuWorld, Readback, Renderer, Simulator, Summary, View};
use web_time::Instant;

use super::history::History;
use super::stopwatch::Stopwatch;
use crate::game::{Edit, Game, Moment};

pub(super) const TIMES_KEPT: usize = 120;

pub(super) struct Session {
    /// While the GPU has the cells, those here are stale.
    pub(super) game: Game,
    history: History<Moment>,
    /// The milliseconds of the latest steps.
    pub(super) times: VecDeque<f32>,
    device: wgpu::Device,
    queue: wgpu::Queue,
    simulator: Option<Simulator>,
    gpu: Option<OnGpu>,
}

struct OnGpu {
    world: GpuWorld,
    history: History<GpuSnapshot>,
    stopwatch: Option<Stopwatch>,
    summary: Readback<Summary>,
    latest: Summary,
    /// Whether the cells have changed since a summary was last asked for.
    has_changed: bool,
    /// The way back to the CPU. While it is busy the world stands still, and edits wait.
    whole: Readback<World>,
    waiting: Vec<Edit>,
}

/// What the title and the panel say of a game.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Status {
    pub(super) tick: u64,
    pub(super) hash: u64,
    pub(super) awake_chunks: usize,
}

impl Session {
    pub(super) fn new(game: Game, device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        let device = device.clone();
        let queue = queue.clone();
        Self { game, history: History::new(), times: VecDeque::new(), device, queue, simulator: None, gpu: None }
    }

    pub(super) fn replace(&mut self, game: Game) {
        self.game = game;
        self.history = History::new();
        self.gpu = None;
    }

    pub(super) const fn is_on_gpu(&self) -> bool {
        self.gpu.is_some()
    }

    pub(super) fn is_returning(&self) -> bool {
        self.gpu.as_ref().is_some_and(|gpu| gpu.whole.is_busy())
    }

    /// Whether later frames have something to collect.
    pub(super) fn is_awaiting_gpu(&self) -> bool {
        self.gpu.as_ref().is_some_and(|gpu| gpu.whole.is_busy() || gpu.summary.is_busy())
    }

    pub(super) fn move_to_gpu(&mut self) -> Result<()> {
        // Compiling the shaders takes a while, so it is done once, and only if the GPU is asked for.
        let simulator = match &self.simulator {
            Some(simulator) => simulator,
            None => self.simulator.insert(Simulator::new(&self.device, &self.queue)?),
        };
        // Until the first summary comes back, the CPU's figures are the right ones.
        let mut latest = Summary::default();
        latest.tick = self.game.world.tick();
        latest.state_hash = self.game.world.state_hash();
        self.gpu = Some(OnGpu {
            world: GpuWorld::new(simulator, &self.game.world)?,
            history: History::new(),
            stopwatch: Stopwatch::new(&self.device, &self.queue),
            summary: Readback::new(),
            latest,
            has_changed: true,
            whole: Readback::new(),
            waiting: Vec::new(),
        });
        Ok(())
    }

    /// Starts or continues bringing the cells to the CPU, and returns whether they are there.
    pub(super) fn move_to_cpu(&mut self) -> Result<bool> {
        let Some(gpu) = &mut self.gpu else { return Ok(true) };
        if !gpu.whole.is_busy() {
            submit(&self.device, &self.queue, |encoder| gpu.world.read_world(encoder, &mut gpu.whole))?;
        }
        if let Err(error) = gpu.whole.poll() {
            self.gpu = None;
            return Err(error).context("the game goes on from where it left the CPU");
        }
        let Some(world) = gpu.whole.take() else { return Ok(false) };
        // The CPU's history ends where the GPU took over, so rewinding into it would jump. It starts anew.
        self.game.world = world;
        self.history = History::new();
        // Edits that were made while the cells were on their way are applied now.
        self.gpu.take().into_iter().flat_map(|gpu| gpu.waiting).try_for_each(|edit| self.game.apply(edit))?;
        Ok(true)
    }

    pub(super) fn apply(&mut self, edit: Edit) -> Result<()> {
        let Some(gpu) = &mut self.gpu else { return self.game.apply(edit) };
        if gpu.whole.is_busy() {
            // The copy for the CPU has been taken, so an edit on the GPU would be lost.
            gpu.waiting.push(edit);
            return Ok(());
        }
        gpu.has_changed = true;
        Ok(submit(&self.device, &self.queue, |encoder| match edit {
            Edit::Paint(shape, brush) => gpu.world.paint(encoder, shape, brush),
            Edit::Explode(explosion) => gpu.world.explode(encoder, explosion),
        })?)
    }

    pub(super) fn step(&mut self, controls: Controls) -> Result<()> {
        let milliseconds = match &mut self.gpu {
            None => {
                self.history.record(self.game.world.tick(), |old| self.game.moment(old))?;
                let started = Instant::now();
                self.game.step(controls)?;
                Some(started.elapsed().as_secs_f32() * 1000.0)
            }
            Some(gpu) if gpu.whole.is_busy() => None,
            Some(gpu) => submit(&self.device, &self.queue, |encoder| gpu.step(encoder))?,
        };
        self.times.extend(milliseconds);
        self.times.drain(..self.times.len().saturating_sub(TIMES_KEPT));
        Ok(())
    }

    /// Goes back a fifth of a second, if the history reaches that far.
    pub(super) fn rewind(&mut self) -> Result<()> {
        match &mut self.gpu {
            None => self.history.back().map_or(Ok(()), |moment| Ok(self.game.restore(moment)?)),
            Some(OnGpu { world, history, whole, has_changed, .. }) if !whole.is_busy() => {
                *has_changed = true;
                history.back().map_or(Ok(()), |snapshot| {
                    Ok(submit(&self.device, &self.queue, |encoder| world.restore(encoder, snapshot))?)
                })
            }
            Some(_) => Ok(()),
        }
    }

    /// The tick, the hash and the awake chunks. On the GPU they are a frame or two old.
    pub(super) fn status(&mut self) -> Result<Status> {
        let Some(gpu) = &mut self.gpu else {
            let world = &mut self.game.world;
            return Ok(Status { tick: world.tick(), hash: world.state_hash(), awake_chunks: world.awake_chunks() });
        };
        gpu.latest = gpu.summary.poll()?.copied().unwrap_or(gpu.latest);
        if !gpu.summary.is_busy() && std::mem::take(&mut gpu.has_changed) {
            submit(&self.device, &self.queue, |encoder| gpu.world.read_summary(encoder, &mut gpu.summary))?;
        }
        Ok(Status { tick: gpu.latest.tick, hash: gpu.latest.state_hash, awake_chunks: gpu.latest.awake_chunks })
    }

    pub(super) fn prepare(&mut self, renderer: &mut Renderer, view: View) -> Result<()> {
        Ok(submit(&self.device, &self.queue, |encoder| match &self.gpu {
            Some(gpu) => renderer.prepare_gpu(encoder, &gpu.world, view),
            None => renderer.prepare(encoder, &mut self.game.world, view).map(drop),
        })?)
    }
}

impl OnGpu {
    /// Records a step, and returns the milliseconds of an earlier one if they have arrived.
    fn step(&mut self, encoder: &mut wgpu::CommandEncoder) -> Result<Option<f32>> {
        self.has_changed = true;
        self.history.record(self.world.tick(), |old| match old {
            Some(mut snapshot) => Ok(self.world.take_snapshot(encoder, &mut snapshot).map(|()| snapshot)?),
            None => Ok(GpuSnapshot::new(encoder, &self.world)?),
        })?;
        let milliseconds = self.stopwatch.as_mut().and_then(Stopwatch::poll);
        match &mut self.stopwatch {
            Some(stopwatch) => stopwatch.time(encoder, |encoder| self.world.step(encoder)),
            None => self.world.step(encoder),
        }
        // The sandbox has no use for events.
        self.world.clear_events(encoder);
        Ok(milliseconds)
    }
}

fn submit<T>(device: &wgpu::Device, queue: &wgpu::Queue, record: impl FnOnce(&mut wgpu::CommandEncoder) -> T) -> T {
    let mut encoder = device.create_command_encoder(&wgpu::CommandEncoderDescriptor::default());
    let outcome = record(&mut encoder);
    queue.submit([encoder.finish()]);
    outcome
}
