//! An ambient effect: motes whose behaviour is looked up by name. With "curl" they swirl for ever and never bunch up.
//! `cargo run --release -p lite-recipes --example ambient_curl [OUT.gif]`

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Result, ensure};
use lite_kit::movie::Movie;
use lite_noise::{Noise3, NoiseOptions};

const SIZE: [u32; 2] = [320, 192];
const MOTES: usize = 600;
const TICKS: u32 = 600;
const TICKS_PER_FRAME: u32 = 4;
/// How many times larger the GIF is.
const ZOOM: u32 = 2;

/// Turns the noise's slope, which is small, into pixels a tick.
const SPEED: f32 = 12.0;
/// How far a tick moves along the noise's third axis, which makes the flow change.
const CHANGE_PER_TICK: f32 = 0.1;
/// How much of a trail's 255 levels of light go each tick.
const FADE: u8 = 8;
/// The side of the squares in which motes are counted, in pixels. A square has ten on average.
const SQUARE: u32 = 32;

/// The velocity at a place and a time.
type Behaviour = Box<dyn Fn([f32; 2], f32) -> [f32; 2]>;

fn behaviours() -> Result<HashMap<&'static str, Behaviour>> {
    // It repeats as the screen wraps, and its third axis is time.
    let options = NoiseOptions::default().with_frequency(0.0125).with_period([SIZE[0].into(), SIZE[1].into(), 0.0]);
    let noise = Noise3::new(5, options)?;
    let steered_by = |direction: fn([f32; 3]) -> [f32; 2]| -> Behaviour {
        let noise = noise.clone();
        Box::new(move |[x, y], time| {
            let (_, slope) = noise.sample_with_gradient([x, y, time * CHANGE_PER_TICK]);
            direction(slope).map(|part| part * SPEED)
        })
    };
    // The slope turned by a right angle is the curl. Following the slope itself gathers the motes on the peaks.
    let curl = steered_by(|[x, y, _]| [y, -x]);
    let climb = steered_by(|[x, y, _]| [x, y]);
    Ok(HashMap::from([("curl", curl), ("climb", climb)]))
}

/// The `n`th of a series of points that cover the screen evenly: Martin Roberts's R2 sequence.
fn spread_evenly(n: usize) -> [f32; 2] {
    const STEP: [f32; 2] = [0.754_877_7, 0.569_840_3];
    [0, 1].map(|axis| (n as f32 * STEP[axis]).fract() * SIZE[axis] as f32)
}

/// Runs a behaviour, calling `show` after each tick, and returns where the motes end.
fn run(behaviour: &Behaviour, mut show: impl FnMut(&[[f32; 2]], u32) -> Result<()>) -> Result<Vec<[f32; 2]>> {
    let mut motes: Vec<_> = (0..MOTES).map(spread_evenly).collect();
    for tick in 0..TICKS {
        for mote in &mut motes {
            let velocity = behaviour(*mote, tick as f32);
            // The screen wraps. Adding its size first keeps the remainder positive.
            *mote = [0, 1].map(|axis| (mote[axis] + velocity[axis] + SIZE[axis] as f32) % SIZE[axis] as f32);
        }
        show(&motes, tick)?;
    }
    Ok(motes)
}

fn most_in_one_square(motes: &[[f32; 2]]) -> usize {
    let mut counts = HashMap::new();
    for mote in motes {
        *counts.entry(mote.map(|at| at as u32 / SQUARE)).or_insert(0) += 1;
    }
    counts.into_values().max().unwrap_or(0)
}

/// From dark blue to pale yellow.
fn glow_color(&light: &u8) -> [u8; 3] {
    [10 + light / 5 * 4, 16 + light / 8 * 7, 30 + light / 3]
}

fn animate(out: &Path) -> Result<()> {
    let behaviours = behaviours()?;
    let mut movie = Movie::create(out, SIZE, ZOOM)?;
    let area = (SIZE[0] * SIZE[1]) as usize;
    let mut glow = vec![0_u8; area];
    let mut is_visited = vec![false; area];

    let swirled = run(&behaviours["curl"], |motes, tick| {
        // Old light fades and each mote lights its pixel anew, which leaves trails.
        glow.iter_mut().for_each(|light| *light = light.saturating_sub(FADE));
        for &[x, y] in motes {
            let pixel = y as usize * SIZE[0] as usize + x as usize;
            glow[pixel] = u8::MAX;
            is_visited[pixel] = true;
        }
        if tick % TICKS_PER_FRAME == 0 {
            movie.push(&glow.iter().map(glow_color).collect::<Vec<_>>())?;
        }
        Ok(())
    })?;

    // Motes that stood still would not bunch up either, so they must also have roamed.
    let visited = is_visited.iter().filter(|&&is_visited| is_visited).count();
    ensure!(visited > area / 2, "the motes reached only {visited} pixels");
    // The other behaviour shows that the count can tell when motes do bunch up.
    let with_curl = most_in_one_square(&swirled);
    let with_climb = most_in_one_square(&run(&behaviours["climb"], |_, _| Ok(()))?);
    ensure!(
        with_curl < 25 && with_climb > 40,
        "the fullest square has {with_curl} motes with curl, and {with_climb} when they climb"
    );
    movie.finish()
}

fn main() -> Result<()> {
    animate(Path::new(&std::env::args_os().nth(1).unwrap_or("ambient_curl.gif".into())))
}

#[test]
fn motes_roam_and_stay_evenly_spread() {
    animate(&tempfile::tempdir().unwrap().path().join("out.gif")).unwrap();
}
