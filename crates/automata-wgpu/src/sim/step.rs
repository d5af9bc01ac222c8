//! Records steps: which kernels run, and in what order.

use lite_automata::backend::{self, Phase};

use super::kernels::{Binding, Kernel, Pass};
use super::layout::waves::BEAT_PITCH;
use crate::GpuWorld;

const SET_OFF_EXPLOSIVE: &[Kernel] =
    &[Kernel::ArmExplosive, Kernel::FindReach, Kernel::CountLoose, Kernel::Blast, Kernel::ReportBlast];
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
        let mut commands = begin(encoder);
        self.dispatch_all(&mut commands, &[Kernel::BeginStep], 0);
        for phase in Phase::ALL {
            self.run_phase(&mut commands, phase);
        }
        self.set_off_explosives(&mut commands);
        self.dispatch_all(&mut commands, AFTER_THE_PHASES, 0);
        drop(commands);
        self.staging.count_step();

        // The GPU counts its own ticks. The model follows, so that `tick` need not ask.
        let tick = self.tick().wrapping_add(1);
        let offset = self.offset();
        backend::set_moment(&mut self.model, tick, offset);
    }

    /// There is no `_` arm, so a new phase of the rules does not compile until it has kernels. Those that the world
    /// does not need are passed over.
    fn run_phase(&self, commands: &mut wgpu::ComputePass<'_>, phase: Phase) {
        let kernels: &[Kernel] = match phase {
            Phase::Waves => return self.run_waves(commands),
            Phase::Circuit => &[Kernel::SpreadPower, Kernel::KeepPower],
            Phase::Soak => &[Kernel::Soak],
            Phase::Act => &[Kernel::Act, Kernel::ListIgnitions],
            Phase::Air => &[
                Kernel::FindRooms,
                Kernel::CarryAir,
                Kernel::SoundFromCopies,
                Kernel::SoundIntoCopies,
                Kernel::SoundFromCopies,
                Kernel::SoundIntoCopies,
                Kernel::FadeAir,
            ],
            Phase::Blow => &[Kernel::BlowUpright, Kernel::BlowSideways, Kernel::LiftGrains, Kernel::SweepGrains],
            Phase::Fall => &[Kernel::Fall],
            // Lifelike liquid takes no part in the flows.
            Phase::Spread if self.options().waves => &[Kernel::Slide],
            Phase::Spread => &[Kernel::Slide, Kernel::FlowFirst, Kernel::FlowSecond],
            Phase::React => &[Kernel::React, Kernel::ListEvents],
            // `react` has conducted and drained as well, while it had the cells in workgroup memory.
            Phase::Conduct => &[Kernel::ListHeatChanges],
        };
        self.dispatch_all(commands, kernels, 0);
    }

    /// Only the GPU knows how many explosives wait, so every turn is recorded, with rows for the widest blast.
    fn set_off_explosives(&self, commands: &mut wgpu::ComputePass<'_>) {
        if self.memory.bind_group(Pass::Explosives).is_some() {
            let radii = self.materials().iter().filter_map(|(_, it)| Some(it.behaviour.explosive?.radius));
            let rows = (2 * u32::from(radii.fold(0, u8::max)) + 1).min(self.size()[1]);
            self.dispatch_all(commands, &[Kernel::FindExplosives], 0);
            (0..backend::BLASTS_PER_STEP).for_each(|_| self.dispatch_all(commands, SET_OFF_EXPLOSIVE, rows));
        }
    }

    fn run_waves(&self, commands: &mut wgpu::ComputePass<'_>) {
        for (index, &(kernel, _)) in (0..).zip(&self.memory.schedule) {
            let beat = kernel.pass().bindings().contains(&Binding::Beat).then_some(index * BEAT_PITCH);
            self.dispatch(commands, kernel, 0, beat);
        }
    }

    /// Records kernels that work on the whole world, in turn.
    pub(super) fn run(&self, encoder: &mut wgpu::CommandEncoder, kernels: &[Kernel]) {
        self.run_edit(encoder, kernels, 0);
    }

    /// Records kernels that work on an edit of so many rows, in turn.
    pub(super) fn run_edit(&self, encoder: &mut wgpu::CommandEncoder, kernels: &[Kernel], rows: u32) {
        self.dispatch_all(&mut begin(encoder), kernels, rows);
    }

    fn dispatch_all(&self, commands: &mut wgpu::ComputePass<'_>, kernels: &[Kernel], edit_rows: u32) {
        for &kernel in kernels {
            self.dispatch(commands, kernel, edit_rows, None);
        }
    }

    /// `beat` is the offset of the kernel's beat, if its pass binds one.
    fn dispatch(&self, commands: &mut wgpu::ComputePass<'_>, kernel: Kernel, edit_rows: u32, beat: Option<u32>) {
        let [across, up] = kernel.workgroups(&self.layout, edit_rows);
        let needed = self.memory.bind_group(kernel.pass()).zip(self.simulator.pipeline(kernel));
        if let Some((bind_group, pipeline)) = needed.filter(|_| across > 0) {
            commands.set_pipeline(pipeline);
            commands.set_bind_group(0, bind_group, beat.as_slice());
            commands.dispatch_workgroups(across, up, 1);
        }
    }
}

fn begin(encoder: &mut wgpu::CommandEncoder) -> wgpu::ComputePass<'_> {
    encoder.begin_compute_pass(&wgpu::ComputePassDescriptor { label: Some("lite simulation"), timestamp_writes: None })
}
