//! Records steps: which kernels run, and in what order.

use lite_automata::backend::{self, Phase};

use super::kernels::Kernel;
use crate::GpuWorld;

/// There is no `_` arm, so a new phase of the rules does not compile until it has kernels.
const fn kernels_of(phase: Phase) -> &'static [Kernel] {
    match phase {
        Phase::Waves => &[],
        Phase::Fall => &[Kernel::Fall],
        Phase::Spread => &[Kernel::Slide, Kernel::FlowFirst, Kernel::FlowSecond],
        Phase::React => &[Kernel::React, Kernel::ListEvents],
        // `react` has conducted and drained as well, while it had the cells in workgroup memory.
        Phase::Conduct => &[],
    }
}

const AFTER_THE_PHASES: &[Kernel] = &[Kernel::Fly, Kernel::Land, Kernel::CompactDebris, Kernel::FinishStep];

impl GpuWorld {
    /// Records [`sub_steps`](lite_automata::WorldOptions::sub_steps) steps. Call it once a frame.
    pub fn update(&mut self, encoder: &mut wgpu::CommandEncoder) {
        for _ in 0..self.options().sub_steps {
            self.step(encoder);
        }
    }

    /// Records one step. Nothing is uploaded or read back, and sleeping chunks are skipped.
    pub fn step(&mut self, encoder: &mut wgpu::CommandEncoder) {
        let phases = Phase::ALL.into_iter().flat_map(kernels_of);
        self.run(encoder, [Kernel::BeginStep].iter().chain(phases).chain(AFTER_THE_PHASES));
        self.staging.count_step();

        // The GPU counts its own ticks. The model follows, so that `tick` need not ask.
        let tick = self.tick().wrapping_add(1);
        let offset = self.offset();
        backend::set_moment(&mut self.model, tick, offset);
    }

    /// Records kernels that work on the whole world, in turn.
    pub(super) fn run<'a>(&self, encoder: &mut wgpu::CommandEncoder, kernels: impl IntoIterator<Item = &'a Kernel>) {
        self.run_edit(encoder, kernels, 0);
    }

    /// Records kernels that work on an edit of so many rows, in turn.
    pub(super) fn run_edit<'a>(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        kernels: impl IntoIterator<Item = &'a Kernel>,
        rows: u32,
    ) {
        let descriptor = wgpu::ComputePassDescriptor { label: Some("lite simulation"), timestamp_writes: None };
        let mut commands = encoder.begin_compute_pass(&descriptor);
        for &kernel in kernels {
            let [across, up] = kernel.workgroups(&self.layout, rows);
            if across > 0 {
                let (pass, _) = kernel.entry_point();
                commands.set_pipeline(self.simulator.pipeline(kernel));
                commands.set_bind_group(0, self.memory.bind_group(pass), &[]);
                commands.dispatch_workgroups(across, up, 1);
            }
        }
    }
}
