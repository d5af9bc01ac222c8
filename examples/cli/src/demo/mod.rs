//! The main job: a generated landscape, three pours and a fire, and a map.

mod landscape;
mod stage;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use lite_automata::{Brush, InstructionSet, MaterialId, Shape, ThreadPool, World};

use self::stage::Stage;
use crate::progress;
use crate::progress::report;
use lite_kit::movie::Movie;
use lite_kit::output::extension;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Decides the landscape and every roll of chance
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// How many steps to run
    #[arg(long, value_name = "N", default_value_t = 1200, value_parser = clap::value_parser!(u32).range(1..))]
    steps: u32,
    /// Threads for the simulation
    #[arg(long, value_name = "N", default_value_t = 1)]
    threads: usize,
    /// Where to write the animation. The map goes beside it, as FILE.png
    #[arg(long, value_name = "FILE.gif", default_value = "lite-world.gif")]
    out: PathBuf,
}

const SIZE: [u32; 2] = [480, 270];
const STEPS_A_FRAME: u32 = 4;

pub(crate) fn run(&Arguments { seed, steps, threads, ref out }: &Arguments) -> Result<()> {
    ensure!(extension(out) == "gif", "the animation is a GIF; end the name {} with .gif", out.display());
    let pool = ThreadPool::new(threads)?;
    let mut movie = Movie::create(out, SIZE, 2)?;
    let map_path = out.with_extension("png");
    let map = landscape::write_map(seed, threads, &map_path)?;
    let (mut world, ground) = landscape::generate(SIZE, seed)?;
    world.set_thread_pool(Some(&pool));
    let mut stage = Stage::new(SIZE, &ground, seed);

    let (bar, mut stepping) = (progress::bar(steps.into(), "steps"), Duration::ZERO);
    for step in 0..steps {
        direct(&mut world, step, steps)?;
        let started = Instant::now();
        world.step();
        stepping += started.elapsed();
        if step % STEPS_A_FRAME == 0 {
            movie.push(stage.draw(&mut world)?)?;
        }
        bar.inc(1);
    }
    bar.finish_and_clear();
    movie.finish()?;

    let rate = f64::from(steps) / stepping.as_secs_f64();
    let ([x, y], [width, height]) = (map.origin, map.size.map(|side| side * map.stride));
    report(format_args!("wrote {}: the map of region {x},{y},{width},{height}", map_path.display()))?;
    report(format_args!("wrote {}: seed {seed}, {} x {} cells, {steps} steps", out.display(), SIZE[0], SIZE[1]))?;
    report(format_args!("{rate:.0} steps a second ({:.3} ms a step) on {}", 1000.0 / rate, InstructionSet::active()))
}

/// Pours for the first half of the run, and lights the oil once it has pooled.
fn direct(world: &mut World, step: u32, steps: u32) -> Result<()> {
    let [width, height] = SIZE.map(|side| side as i32);
    if step < steps / 2 {
        for (material, twentieths) in [(MaterialId::SAND, 4), (MaterialId::WATER, 10), (MaterialId::OIL, 15)] {
            // A few drops a step from a spout that sways, so that the stream is loose.
            let sway = (step as i32 / 12 + twentieths * 3) % 32;
            for drop in 0..if material == MaterialId::WATER { 7 } else { 5 } {
                let scatter = (step * 16 + drop).wrapping_mul(0x9E37_79B9);
                let [dx, dy] = [(scatter >> 16) % 7, (scatter >> 8) % 5].map(|it| it as i32);
                let place = [width * twentieths / 20 + (sway - 16).abs() + dx, height - 1 - dy];
                world.paint(Shape::circle(place, 0), Brush::new(material).only_replacing(MaterialId::AIR))?;
            }
        }
    }
    if step >= steps - steps / 8 * 3 && step.is_multiple_of((steps / 12).max(1)) {
        light_the_deepest_oil(world)?;
    }
    Ok(())
}

fn light_the_deepest_oil(world: &mut World) -> Result<()> {
    let is = |place, material| world.cell(place).is_some_and(|cell| cell.material == material);
    let oil_under = |[x, y]: [i32; 2]| (1..).take_while(|depth| is([x, y - depth], MaterialId::OIL)).count();
    let surface = world.bounds().places().filter(|&place| is(place, MaterialId::AIR) && oil_under(place) > 0);
    if let Some(place) = surface.max_by_key(|&place| oil_under(place)) {
        world.paint(Shape::circle(place, 1), Brush::new(MaterialId::FIRE).only_replacing(MaterialId::AIR))?;
    }
    Ok(())
}
