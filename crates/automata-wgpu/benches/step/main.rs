//! Times steps on the GPU beside all of the CPU's threads, and checks that both reach the same state.

use std::error::Error;
use std::time::Instant;

use lite_automata::{MaterialId as M, ThreadPool, World, WorldOptions};
use lite_automata_wgpu::{GpuSnapshot, GpuWorld, Headless, Readback, Simulator};

const STEPS: u32 = 100;
const ROUNDS: usize = 9;

/// Its name, its side, whether it has heat, and the target in milliseconds a step.
type Case = (&'static str, u32, bool, Option<f64>);

const CASES: [Case; 4] = [
    ("mixed", 1024, false, None),
    ("mixed", 4096, false, Some(1.0)),
    ("mixed", 8192, false, Some(1000.0 / 240.0)),
    ("mixed, burning, with heat", 4096, true, None),
];

/// A quarter sand, a quarter water and a tenth oil, from the floor to the ceiling.
fn scene(side: u32, burns: bool) -> Result<World, Box<dyn Error>> {
    let mut world = World::new([side; 2], WorldOptions::default().with_heat(burns))?;
    for place in world.bounds().places() {
        let material = match world.roll(place, 0) % 100 {
            0..25 => M::SAND,
            25..50 => M::WATER,
            50..60 => M::OIL,
            60 if burns => M::FIRE,
            _ => continue,
        };
        world.set(place, material)?;
    }
    Ok(world)
}

fn measure(gpu: &Headless, simulator: &Simulator, (name, side, burns, target): Case) -> Result<(), Box<dyn Error>> {
    let mut cpu = scene(side, burns)?;
    let mut world = GpuWorld::new(simulator, &cpu)?;
    let start = gpu.submit(|encoder| GpuSnapshot::new(encoder, &world))?;
    let mut readback = Readback::new();
    let mut finish = |world: &GpuWorld| {
        gpu.submit(|encoder| world.read_summary(encoder, &mut readback))?;
        readback.wait().copied()
    };
    let mut times = Vec::new();
    for _ in 0..=if gpu.is_software() { 0 } else { ROUNDS } {
        gpu.submit(|encoder| world.restore(encoder, &start))?;
        finish(&world)?;
        let began = Instant::now();
        (0..STEPS).for_each(|_| gpu.submit(|encoder| world.step(encoder)));
        gpu.device.poll(lite_automata_wgpu::wgpu::PollType::wait_indefinitely())?;
        times.push(began.elapsed().as_secs_f64() * 1e3 / f64::from(STEPS));
    }

    let threads = std::thread::available_parallelism()?.get();
    cpu.set_thread_pool(Some(&ThreadPool::new(threads)?));
    let began = Instant::now();
    (0..STEPS).for_each(|_| cpu.step());
    let on_cpu = began.elapsed().as_secs_f64() * 1e3 / f64::from(STEPS);
    let summary = finish(&world)?;
    if summary.state_hash != cpu.state_hash() {
        return Err(format!("{name} at {side}: the GPU and the CPU differ").into());
    }

    print!("{name}, {side} x {side}: same state, {} of {} chunks awake", summary.awake_chunks, cpu.chunks().count());
    // The first round warms up.
    times[1..].sort_by(f64::total_cmp);
    if let Some(median) = times.get(1 + ROUNDS / 2) {
        print!("; {median:.3} ms a step, {:.1} times as fast as {threads} threads", on_cpu / median);
        target.inspect(|&most| print!("; target {most:.2} ms {}", if *median <= most { "met" } else { "MISSED" }));
    }
    println!();
    Ok(())
}

fn run() -> Result<(), Box<dyn Error>> {
    let gpu = Headless::new()?;
    println!(
        "adapter: {} ({}, {} {})",
        gpu.adapter.name, gpu.adapter.backend, gpu.adapter.driver, gpu.adapter.driver_info
    );
    let simulator = Simulator::new(&gpu.device, &gpu.queue)?;
    if gpu.is_software() {
        println!("NOT MEASURED: this adapter runs on the CPU, so a small scene is only checked");
        return measure(&gpu, &simulator, (CASES[3].0, 256, true, None));
    }
    CASES.into_iter().try_for_each(|case| measure(&gpu, &simulator, case))
}

fn main() -> std::process::ExitCode {
    u8::from(run().inspect_err(|error| eprintln!("error: {error}")).is_err()).into()
}
