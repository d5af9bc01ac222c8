//! A world whose cells are on the GPU.

use anyhow::Result;
use eframe::wgpu;
use lite_automata::World;
use lite_automata_wgpu::{GpuSnapshot, GpuWorld, Readback, Simulator, Summary};

use super::history::{Change, History};
use super::stopwatch::Stopwatch;
use crate::game::Edit;

#[derive(Clone)]
pub(super) struct Gpu {
    pub(super) device: wgpu::Device,
    pub(super) queue: wgpu::Queue,
}

impl Gpu {
    pub(super) fn submit<T>(&self, record: impl FnOnce(&mut wgpu::CommandEncoder) -> T) -> T {
        let mut encoder = self.device.create_command_encoder(&wgpu::CommandEncoderDescriptor::default());
        let outcome = record(&mut encoder);
        self.queue.submit([encoder.finish()]);
        outcome
    }
}

pub(super) struct OnGpu {
    gpu: Gpu,
    pub(super) world: GpuWorld,
    pub(super) history: History<GpuSnapshot>,
    stopwatch: Option<Stopwatch>,
    summary: Readback<Summary>,
    latest: Summary,
    /// Whether the cells have changed since a summary was last asked for.
    has_changed: bool,
    /// The way back to the CPU. While it is busy the world stands still, and edits wait.
    whole: Readback<World>,
    pub(super) waiting: Vec<Edit>,
}

impl OnGpu {
    pub(super) fn new(gpu: &Gpu, simulator: &Simulator, world: &mut World) -> Result<Self> {
        // Until the first summary comes back, the CPU's figures are the right ones.
        let mut latest = Summary::default();
        latest.tick = world.tick();
        latest.state_hash = world.state_hash();
        Ok(Self {
            gpu: gpu.clone(),
            world: GpuWorld::new(simulator, world)?,
            history: History::new(),
            stopwatch: Stopwatch::new(&gpu.device, &gpu.queue),
            summary: Readback::new(),
            latest,
            has_changed: true,
            whole: Readback::new(),
            waiting: Vec::new(),
        })
    }

    pub(super) fn is_returning(&self) -> bool {
        self.whole.is_busy()
    }

    /// Whether later frames have something to collect.
    pub(super) fn is_awaited(&self) -> bool {
        self.whole.is_busy() || self.summary.is_busy()
    }

    /// Starts or continues the way back to the CPU, and returns the world once it is there.
    pub(super) fn fetch(&mut self) -> Result<Option<World>> {
        if !self.is_returning() {
            self.gpu.submit(|encoder| self.world.read_world(encoder, &mut self.whole))?;
        }
        self.whole.poll()?;
        Ok(self.whole.take())
    }

    pub(super) fn record(&mut self, change: Change) -> Result<()> {
        self.history.record(change, self.world.tick(), |old| {
            Ok(self.gpu.submit(|encoder| match old {
                Some(mut snapshot) => self.world.take_snapshot(encoder, &mut snapshot).map(|()| snapshot),
                None => GpuSnapshot::new(encoder, &self.world),
            })?)
        })
    }

    pub(super) fn apply(&mut self, edit: Edit) -> Result<()> {
        if self.is_returning() {
            // The copy for the CPU has been taken, so an edit on the GPU would be lost.
            self.waiting.push(edit);
            return Ok(());
        }
        self.has_changed = true;
        Ok(self.gpu.submit(|encoder| match edit {
            Edit::Paint(shape, brush) => self.world.paint(encoder, shape, brush),
            Edit::Explode(explosion) => self.world.explode(encoder, explosion),
        })?)
    }

    /// Returns the milliseconds of an earlier step, if they have arrived.
    pub(super) fn step(&mut self) -> Option<f32> {
        self.has_changed = true;
        let milliseconds = self.stopwatch.as_mut().and_then(Stopwatch::poll);
        self.gpu.submit(|encoder| {
            match &mut self.stopwatch {
                Some(stopwatch) => stopwatch.time(encoder, |encoder| self.world.step(encoder)),
                None => self.world.step(encoder),
            }
            // The sandbox has no use for events.
            self.world.clear_events(encoder);
        });
        milliseconds
    }

    pub(super) fn rewind(&mut self) -> Result<()> {
        let Some(snapshot) = self.history.back() else { return Ok(()) };
        self.has_changed = true;
        Ok(self.gpu.submit(|encoder| self.world.restore(encoder, snapshot))?)
    }

    /// It is a frame or two old.
    pub(super) fn summary(&mut self) -> Result<Summary> {
        self.latest = self.summary.poll()?.copied().unwrap_or(self.latest);
        if !self.summary.is_busy() && std::mem::take(&mut self.has_changed) {
            self.gpu.submit(|encoder| self.world.read_summary(encoder, &mut self.summary))?;
        }
        Ok(self.latest)
    }
}
