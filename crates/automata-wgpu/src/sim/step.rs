//! Records steps, and the kernels of edits.

use lite_automata::backend;

use super::kernels::{Kernel, Workgroups};
use super::layout::lists::launch_offset;
use super::schedule::Dispatch;
use crate::GpuWorld;

impl GpuWorld {
    /// Records [`sub_steps`](lite_automata::WorldOptions::sub_steps) steps. Call it once a frame.
    pub fn update(&mut self, encoder: &mut wgpu::CommandEncoder) {
        for _ in 0..self.options().sub_steps {
            self.step(encoder);
        }
    }

    /// Records one step. Nothing is uploaded or read back, and sleeping chunks are skipped.
    pub fn step(&mut self, encoder: &mut wgpu::CommandEncoder) {
        self.record(encoder, self.schedule.iter().copied(), None);
        self.count_step();
    }

    /// For the benchmark: the kernel of each dispatch of a step.
    #[doc(hidden)]
    pub fn kernel_names(&self) -> impl Iterator<Item = &'static str> {
        self.schedule.iter().map(|dispatch| dispatch.kernel.entry_point().1)
    }

    /// For the benchmark: a step that writes a timestamp before and after each dispatch. Each gets a pass of its own,
    /// because not every device can write one inside a pass.
    #[doc(hidden)]
    pub fn step_timed(&mut self, encoder: &mut wgpu::CommandEncoder, query_set: &wgpu::QuerySet) {
        for (index, &dispatch) in (0..).zip(&self.schedule) {
            let timestamps = wgpu::ComputePassTimestampWrites {
                query_set,
                beginning_of_pass_write_index: Some(2 * index),
                end_of_pass_write_index: Some(2 * index + 1),
            };
            self.record(encoder, [dispatch], Some(timestamps));
        }
        self.count_step();
    }

    /// The GPU counts its own ticks. The model follows, so that `tick` need not ask.
    fn count_step(&mut self) {
        let tick = self.tick().wrapping_add(1);
        let offset = self.offset();
        backend::set_moment(&mut self.model, tick, offset);
        self.staging.count_step();
    }

    /// Records kernels that work on the whole world, in turn.
    pub(super) fn run(&self, encoder: &mut wgpu::CommandEncoder, kernels: &[Kernel]) {
        self.run_edit(encoder, kernels, 0);
    }

    /// Records kernels that work on an edit of so many rows, in turn.
    pub(super) fn run_edit(&self, encoder: &mut wgpu::CommandEncoder, kernels: &[Kernel], rows: u32) {
        self.record(encoder, Dispatch::each_of(kernels, rows), None);
    }

    /// Records one compute pass.
    fn record(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        dispatches: impl IntoIterator<Item = Dispatch>,
        timestamp_writes: Option<wgpu::ComputePassTimestampWrites<'_>>,
    ) {
        let descriptor = wgpu::ComputePassDescriptor { label: Some("lite simulation"), timestamp_writes };
        let mut commands = encoder.begin_compute_pass(&descriptor);
        for dispatch in dispatches {
            self.dispatch(&mut commands, dispatch);
        }
    }

    fn dispatch(&self, commands: &mut wgpu::ComputePass<'_>, Dispatch { kernel, edit_rows, beat }: Dispatch) {
        let needed = self.memory.bind_group(kernel.pass()).zip(self.simulator.pipeline(kernel));
        let Some((bind_group, pipeline)) = needed else { return };
        commands.set_pipeline(pipeline);
        commands.set_bind_group(0, bind_group, beat.as_slice());
        match kernel.workgroups(&self.layout, edit_rows) {
            Workgroups::Fixed([0, _]) => {}
            Workgroups::Fixed([across, up]) => commands.dispatch_workgroups(across, up, 1),
            Workgroups::Listed { list, each } => {
                commands.dispatch_workgroups_indirect(&self.memory.launches, launch_offset(list, each));
            }
        }
    }
}
