use anyhow::Result;
use lite_automata::World;
use lite_automata_wgpu::{GpuWorld, Headless, Readback, Simulator};

use super::Stepper;
use crate::files::Files;

/// The steps in one submission. Waiting for each bounds the queue, and keeps the progress bar true.
const BATCH: u64 = 32;

pub(super) fn start(world: &World, files: &Files) -> Result<Stepper> {
    let gpu = Headless::new()?;
    files.report(format_args!("adapter: {}", gpu.adapter.name))?;
    let mut on_gpu = GpuWorld::new(&Simulator::new(&gpu.device, &gpu.queue)?, world)?;
    let mut done = Readback::new();
    Ok(Box::new(move |world, mut steps, bar| {
        while steps > 0 {
            let batch = steps.min(BATCH);
            gpu.submit(|encoder| {
                (0..batch).for_each(|_| on_gpu.step(encoder));
                // The events are not used. Reading something small is the way to wait for the batch.
                on_gpu.read_events(encoder, &mut done)
            })?;
            done.wait()?;
            bar.inc(batch);
            steps -= batch;
        }
        *world = on_gpu.to_world()?;
        Ok(())
    }))
}
