//! Times steps on the GPU, and each kernel of a step. It also checks that the GPU reaches the CPU's state.
//!
//! ```text
//! cargo bench -p lite-automata-wgpu -- [PART OF A SCENE'S NAME] [--side CELLS] [--steps MOST] [--stretch STEPS]
//! ```

mod kernels;
mod scenes;

use std::error::Error;
use std::time::{Duration, Instant};

use lite_automata::{ThreadPool, World};
use lite_automata_wgpu::{GpuSnapshot, GpuWorld, Headless, Readback, Simulator, Summary, wgpu};

use crate::scenes::Scene;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Each scene, its side, and its target on an H100 in milliseconds a step.
const CASES: [(Scene, u32, Option<f64>); 7] = [
    (scenes::MIXED, 4096, Some(1.0)),
    (scenes::QUIET, 4096, None),
    (scenes::LIFELIKE_MIXED, 4096, Some(4.0)),
    (scenes::LIFELIKE_QUIET, 4096, None),
    (scenes::MIXED, 1024, None),
    (scenes::LIFELIKE_MIXED, 1024, None),
    (scenes::MIXED, 8192, Some(1000.0 / 240.0)),
];

/// A scene that is still awake after this long is cut short, so that a run takes a few minutes on any card.
const LONGEST_LIFE: Duration = Duration::from_secs(30);
/// These are not timed. The first step after an upload visits every chunk, and a driver may compile kernels then.
const WARM_UP_STEPS: u32 = 3;

struct Options {
    filter: String,
    /// One side for every scene, in place of those of `CASES`.
    side: Option<u32>,
    most_steps: u32,
    /// The steps that are timed together.
    stretch: u32,
}

impl Options {
    fn parse(is_software: bool) -> Result<Self> {
        let mut options = Self { filter: String::new(), side: None, most_steps: u32::MAX, stretch: 100 };
        if is_software {
            options = Self { side: Some(256), most_steps: 20, stretch: 10, ..options };
        }
        let mut arguments = std::env::args().skip(1);
        while let Some(argument) = arguments.next() {
            let mut number = || {
                let number = arguments.next().and_then(|text| text.parse().ok()).filter(|&number| number > 1);
                number.ok_or(format!("{argument} needs a number above 1"))
            };
            match argument.as_str() {
                "--side" => options.side = Some(number()?),
                "--steps" => options.most_steps = number()?,
                "--stretch" => options.stretch = number()?,
                // Cargo adds this one.
                "--bench" => {}
                _ => options.filter = argument,
            }
        }
        Ok(options)
    }
}

/// Steps that were timed together. Its times are in milliseconds a step.
#[derive(Clone, Copy)]
struct Stretch {
    first_tick: u64,
    /// From the start of recording until the last step has run.
    time: f64,
    /// The part of that in which the CPU was recording and submitting.
    recording: f64,
    /// At its end.
    summary: Summary,
}

fn milliseconds_a_step(since: Instant, steps: u32) -> f64 {
    since.elapsed().as_secs_f64() * 1e3 / f64::from(steps)
}

/// Submits the steps one by one, as a game does, once the queue is idle.
fn run_stretch(gpu: &Headless, world: &mut GpuWorld, steps: u32) -> Result<Stretch> {
    gpu.device.poll(wgpu::PollType::wait_indefinitely())?;
    let first_tick = world.tick();
    let began = Instant::now();
    (0..steps).for_each(|_| gpu.submit(|encoder| world.step(encoder)));
    let recording = milliseconds_a_step(began, steps);
    gpu.device.poll(wgpu::PollType::wait_indefinitely())?;
    let time = milliseconds_a_step(began, steps);
    Ok(Stretch { first_tick, time, recording, summary: summary(gpu, world)? })
}

fn summary(gpu: &Headless, world: &GpuWorld) -> Result<Summary> {
    let mut readback = Readback::new();
    gpu.submit(|encoder| world.read_summary(encoder, &mut readback))?;
    Ok(*readback.wait()?)
}

/// Runs a world until it sleeps. Returns its stretches, and the dearest with a snapshot of its start.
fn run_life(
    gpu: &Headless,
    world: &mut GpuWorld,
    most_steps: u32,
    steps: u32,
) -> Result<(Vec<Stretch>, Stretch, GpuSnapshot)> {
    let mut before_dearest = gpu.submit(|encoder| GpuSnapshot::new(encoder, world))?;
    let mut before_latest = gpu.submit(|encoder| GpuSnapshot::new(encoder, world))?;
    let began = Instant::now();
    let mut dearest = run_stretch(gpu, world, steps)?;
    let mut latest = dearest;
    let mut life = vec![latest];
    while latest.summary.awake_chunks > 0 && life.len() < (most_steps / steps) as usize {
        if began.elapsed() > LONGEST_LIFE {
            break;
        }
        gpu.submit(|encoder| world.take_snapshot(encoder, &mut before_latest))?;
        latest = run_stretch(gpu, world, steps)?;
        life.push(latest);
        if latest.time > dearest.time {
            dearest = latest;
            std::mem::swap(&mut before_dearest, &mut before_latest);
        }
    }
    Ok((life, dearest, before_dearest))
}

/// Takes the first stretch on all of the CPU's threads too. Fails unless it ends in the same state.
fn compare_with_cpu(mut cpu: World, first: &Stretch, steps: u32) -> Result<()> {
    let threads = std::thread::available_parallelism()?.get();
    cpu.set_thread_pool(Some(&ThreadPool::new(threads)?));
    (0..WARM_UP_STEPS).for_each(|_| cpu.step());
    let began = Instant::now();
    (0..steps).for_each(|_| cpu.step());
    let time = milliseconds_a_step(began, steps);
    if first.summary.state_hash != cpu.state_hash() {
        return Err("the GPU and the CPU differ".into());
    }
    println!("  first    {:9.3} ms a step; {threads} CPU threads reach the same state at {time:.3}", first.time);
    Ok(())
}

fn measure(simulator: &Simulator, gpu: &Headless, options: &Options, case: (Scene, u32, Option<f64>)) -> Result<()> {
    let (scene, side, target) = case;
    println!("\n{}, {side} x {side}", scene.name);
    let cpu = scene.build(side)?;
    let chunks = cpu.chunks().count();
    let mut world = GpuWorld::new(simulator, &cpu)?;
    run_stretch(gpu, &mut world, WARM_UP_STEPS)?;
    let steps = options.stretch;
    let (life, dearest, before_dearest) = run_life(gpu, &mut world, options.most_steps.min(scene.most_steps), steps)?;

    // 1. Whole steps, by the wall clock.
    let mean = |of: fn(&Stretch) -> f64| life.iter().map(of).sum::<f64>() / life.len() as f64;
    let time = mean(|it| it.time);
    println!(
        "  mean     {time:9.3} ms a step over {} steps, with {} of {chunks} chunks awake at the end; recording takes {:.3}",
        life.len() * steps as usize,
        life[life.len() - 1].summary.awake_chunks,
        mean(|it| it.recording),
    );
    println!(
        "  dearest  {:9.3} ms a step over {steps} steps from tick {}, with {} chunks awake",
        dearest.time, dearest.first_tick, dearest.summary.awake_chunks
    );
    if let Some(most) = target {
        let verdict = |time: f64| if time <= most { "meets it" } else { "MISSES it" };
        println!("  target   {most:9.3} on an H100: the mean {}, the dearest {}", verdict(time), verdict(dearest.time));
    }
    compare_with_cpu(cpu, &life[0], steps)?;

    // 2. The dearest stretch again, kernel by kernel.
    if !gpu.device.features().contains(wgpu::Features::TIMESTAMP_QUERY) {
        println!("  this adapter has no timestamps, so the kernels are not timed");
        return Ok(());
    }
    gpu.submit(|encoder| world.restore(encoder, &before_dearest))?;
    // The step after a restore visits every chunk, so it is not timed.
    gpu.submit(|encoder| world.step(encoder));
    kernels::print(&kernels::time(gpu, &mut world, steps - 1)?);
    if summary(gpu, &world)?.state_hash != dearest.summary.state_hash {
        return Err("the steps with timestamps reached another state than those without".into());
    }
    Ok(())
}

fn run() -> Result<()> {
    let gpu = Headless::new()?;
    let wgpu::AdapterInfo { name, backend, driver, driver_info, .. } = &gpu.adapter;
    println!("adapter: {name} ({backend}, {driver} {driver_info})");
    if gpu.is_software() {
        println!("This adapter runs on the CPU, so its times say nothing of a GPU's.");
    }
    let options = Options::parse(gpu.is_software())?;
    let mut cases = match options.side {
        Some(side) => scenes::ALL.map(|scene| (scene, side, None)).to_vec(),
        None => CASES.to_vec(),
    };
    cases.retain(|(scene, ..)| scene.name.contains(&options.filter));
    if cases.is_empty() {
        return Err(
            format!("no scene has `{}` in its name; try mixed, quiet, classic or lifelike", options.filter).into()
        );
    }
    let simulator = Simulator::new(&gpu.device, &gpu.queue)?;
    cases.into_iter().try_for_each(|case| measure(&simulator, &gpu, &options, case))
}

fn main() -> std::process::ExitCode {
    u8::from(run().inspect_err(|error| eprintln!("error: {error}")).is_err()).into()
}
