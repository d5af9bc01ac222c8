//! The time of each kernel, from timestamp queries.

use lite_automata_wgpu::wgpu::{self, BufferUsages};
use lite_automata_wgpu::{GpuWorld, Headless};

use crate::Result;

/// All of a step's dispatches of one kernel.
pub(crate) struct KernelTime {
    name: &'static str,
    dispatches: u32,
    milliseconds: f64,
}

/// The mean of so many steps, the dearest kernel first.
pub(crate) fn time(gpu: &Headless, world: &mut GpuWorld, steps: u32) -> Result<Vec<KernelTime>> {
    let mut kernels: Vec<KernelTime> = Vec::new();
    let times = time_dispatches(gpu, world, steps)?;
    for (name, milliseconds) in world.kernel_names().zip(times) {
        if let Some(kernel) = kernels.iter_mut().find(|kernel| kernel.name == name) {
            kernel.dispatches += 1;
            kernel.milliseconds += milliseconds;
        } else {
            kernels.push(KernelTime { name, dispatches: 1, milliseconds });
        }
    }
    kernels.sort_by(|a, b| b.milliseconds.total_cmp(&a.milliseconds));
    Ok(kernels)
}

/// The mean milliseconds of each dispatch of a step.
fn time_dispatches(gpu: &Headless, world: &mut GpuWorld, steps: u32) -> Result<Vec<f64>> {
    let dispatches = world.kernel_names().count();
    let count = 2 * dispatches as u32;
    let queries =
        gpu.device.create_query_set(&wgpu::QuerySetDescriptor { label: None, ty: wgpu::QueryType::Timestamp, count });
    let step_bytes = u64::from(count * wgpu::QUERY_SIZE);
    let buffer = |size, usage| {
        gpu.device.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false })
    };
    let resolved = buffer(step_bytes, BufferUsages::QUERY_RESOLVE | BufferUsages::COPY_SRC);
    let all = buffer(step_bytes * u64::from(steps), BufferUsages::COPY_DST | BufferUsages::MAP_READ);

    // Nothing is read until the end, because a card that waits for the CPU lowers its clock.
    for step in 0..u64::from(steps) {
        gpu.submit(|encoder| {
            world.step_timed(encoder, &queries);
            encoder.resolve_query_set(&queries, 0..count, &resolved, 0);
            encoder.copy_buffer_to_buffer(&resolved, 0, &all, step * step_bytes, step_bytes);
        });
    }
    // If it fails, so does asking for the range.
    all.map_async(wgpu::MapMode::Read, .., drop);
    gpu.device.poll(wgpu::PollType::wait_indefinitely())?;
    let bytes = all.get_mapped_range(..)?;

    let milliseconds_a_tick = f64::from(gpu.queue.get_timestamp_period()) / 1e6;
    let mut means = vec![0.0; dispatches];
    for step in bytemuck::cast_slice::<u8, [u64; 2]>(&bytes).chunks_exact(dispatches) {
        // A dispatch counts from the end of the one before. So it pays for the wait between them, and the times add up
        // to the step's. Lavapipe also writes the start of a pass too late.
        let [mut last_end, _] = step[0];
        for (mean, &[_, end]) in means.iter_mut().zip(step) {
            *mean += end.saturating_sub(last_end) as f64 * milliseconds_a_tick / f64::from(steps);
            // On Metal, the timestamps of a pass that does nothing read 0.
            last_end = last_end.max(end);
        }
    }
    Ok(means)
}

pub(crate) fn print(kernels: &[KernelTime]) {
    let total: f64 = kernels.iter().map(|kernel| kernel.milliseconds).sum();
    let dispatches: u32 = kernels.iter().map(|kernel| kernel.dispatches).sum();
    println!("  kernels  {total:9.3} ms a step of the dearest stretch, in {dispatches} dispatches:");
    for KernelTime { name, dispatches, milliseconds } in kernels {
        println!("           {milliseconds:9.3} {:5.1}% {dispatches:3} x {name}", 100.0 * milliseconds / total);
    }
}
