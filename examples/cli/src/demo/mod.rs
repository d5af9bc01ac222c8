//! The main job: a generated landscape, a dam that breaks, two pours and a fire, and a map.

mod dam;
mod landscape;
mod stage;

use std::ops::Range;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use lite_automata::{Brush, InstructionSet, MaterialId, Shape, ThreadPool, World};

use self::dam::Dam;
use self::stage::Stage;
use crate::files::Files;
use crate::progress;
use lite_kit::movie::Movie;
use lite_kit::output::{Output, extension};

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
/// How many times larger the GIF is.
const ZOOM: u32 = 2;
const STEPS_PER_FRAME: u32 = 4;

/// Pours a material from the top of the world.
struct Spout {
    material: MaterialId,
    /// Where it hangs, in twentieths of the width.
    twentieths: i32,
    drops_per_step: u32,
    /// When it is open, in eighths of the run.
    eighths: Range<u64>,
}

/// The oil lies in the way of the wave. The sand comes after it, or its heap would be a second dam.
const SPOUTS: [Spout; 2] = [
    Spout { material: MaterialId::OIL, twentieths: 16, drops_per_step: 6, eighths: 0..4 },
    Spout { material: MaterialId::SAND, twentieths: 2, drops_per_step: 5, eighths: 4..7 },
];
/// A spout sways to and fro over this many cells, and takes so many steps over each.
const SWAY_CELLS: i32 = 16;
const SWAY_STEPS_PER_CELL: i32 = 12;
/// The width and height of the box in which its drops appear.
const SPRAY: [u32; 2] = [7, 5];

pub(crate) fn run(&Arguments { seed, steps, threads, ref out }: &Arguments) -> Result<()> {
    ensure!(extension(out) == "gif", "the animation is a GIF; end the name {} with .gif", out.display());
    let pool = ThreadPool::new(threads)?;
    let mut files = Files::default();
    let mut movie = Movie::new(files.create(out)?, SIZE, ZOOM)?;
    let map_path = out.with_extension("png");
    let mut map_file = files.create(&map_path)?;
    let map = landscape::write_map(seed, threads, &mut map_file)?;
    let (mut world, ground) = landscape::generate(SIZE, seed)?;
    let dam = Dam::build(&mut world, &ground)?;
    world.set_thread_pool(Some(&pool));
    let mut stage = Stage::new(SIZE, &ground, seed);

    let bar = progress::bar(steps.into(), "steps");
    let mut time_stepping = Duration::ZERO;
    for step in 0..steps {
        if step == steps / 40 {
            dam.leak(&mut world)?;
        }
        if step == steps / 6 {
            dam.burst(&mut world)?;
        }
        pour_and_light(&mut world, step, steps)?;
        // Only the simulation is timed. Drawing and encoding take far longer.
        let started = Instant::now();
        world.step();
        time_stepping += started.elapsed();
        if step % STEPS_PER_FRAME == 0 {
            movie.push(stage.draw(&mut world)?)?;
        }
        bar.inc(1);
    }
    bar.finish_and_clear();
    Output::finish_all([movie.end()?, map_file])?;

    let rate = f64::from(steps) / time_stepping.as_secs_f64();
    let [x, y] = map.origin;
    let [width, height] = map.size.map(|side| side * map.stride);
    files.report(format_args!("wrote {}: the map of region {x},{y},{width},{height}", map_path.display()))?;
    files.report(format_args!(
        "wrote {}: seed {seed}, {} x {} cells, {steps} steps",
        out.display(),
        SIZE[0],
        SIZE[1]
    ))?;
    files.report(format_args!(
        "{rate:.0} steps a second ({:.3} ms a step) on {}",
        1000.0 / rate,
        InstructionSet::active()
    ))
}

/// Pours from the spouts that are open, and lights the oil once it has pooled.
fn pour_and_light(world: &mut World, step: u32, steps: u32) -> Result<()> {
    let eighth = u64::from(step) * 8 / u64::from(steps);
    for spout in SPOUTS.iter().filter(|spout| spout.eighths.contains(&eighth)) {
        spout.pour(world, step)?;
    }
    // For the last three eighths of the run it is lit again and again, since there may be several pools.
    let has_pooled = step >= steps - steps / 8 * 3;
    let steps_between_lights = (steps / 12).max(1);
    if has_pooled && step.is_multiple_of(steps_between_lights) {
        light_the_deepest_oil(world)?;
    }
    Ok(())
}

impl Spout {
    /// Lets a few scattered drops fall, so that the stream is loose.
    fn pour(&self, world: &mut World, step: u32) -> Result<()> {
        let [width, height] = SIZE.map(|side| side as i32);
        // Each spout starts at another point of its sway, so that they do not move as one.
        let phase = (step as i32 / SWAY_STEPS_PER_CELL + self.twentieths * 3) % (2 * SWAY_CELLS);
        let left = width * self.twentieths / 20 + (phase - SWAY_CELLS).abs();
        for drop in 0..self.drops_per_step {
            // Multiplying by 2^32 over the golden ratio is a cheap hash, and the same in every run.
            let hash = (step * 16 + drop).wrapping_mul(0x9E37_79B9);
            let across = (hash >> 16) % SPRAY[0];
            let down = (hash >> 8) % SPRAY[1];
            let place = [left + across as i32, height - 1 - down as i32];
            world.paint(Shape::circle(place, 0), Brush::new(self.material).only_replacing(MaterialId::AIR))?;
        }
        Ok(())
    }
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
