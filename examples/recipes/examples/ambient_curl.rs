//! An ambient effect: motes whose behaviour is looked up by name. With "curl" they swirl for ever and never bunch up.
//! `cargo run --release -p lite-recipes --example ambient_curl [OUT.gif]`

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Result, ensure};
use lite_kit::movie::Movie;
use lite_noise::{Noise3, NoiseOptions};

const SIZE: [u32; 2] = [320, 192];
const MOTES: usize = 600;

/// The velocity at a place and a time.
type Behaviour = Box<dyn Fn([f32; 2], f32) -> [f32; 2]>;

fn behaviours() -> Result<HashMap<&'static str, Behaviour>> {
    // It repeats as the screen wraps, and its third axis is time.
    let options = NoiseOptions::default().with_frequency(0.0125).with_period([SIZE[0].into(), SIZE[1].into(), 0.0]);
    let noise = Noise3::new(5, options)?;
    let along_slope = |turn: fn([f32; 3]) -> [f32; 2]| -> Behaviour {
        let noise = noise.clone();
        Box::new(move |[x, y], time| turn(noise.sample_with_gradient([x, y, time * 0.1]).1).map(|rise| rise * 12.0))
    };
    // The slope turned by a right angle is the curl. Following the slope itself gathers the motes on the peaks.
    let (curl, climb) = (along_slope(|[x, y, _]| [y, -x]), along_slope(|[x, y, _]| [x, y]));
    Ok(HashMap::from([("curl", curl), ("climb", climb)]))
}

/// Runs a behaviour, and returns the most motes that end in one square of 32 pixels. There are ten on average.
fn run(behaviour: &Behaviour, mut show: impl FnMut(&[[f32; 2]], u32) -> Result<()>) -> Result<usize> {
    let mut motes: Vec<_> = (0..MOTES)
        .map(|n| [(n as f32 * 0.754_877_7).fract() * 320.0, (n as f32 * 0.569_840_3).fract() * 192.0])
        .collect();
    for tick in 0..600 {
        for mote in &mut motes {
            let velocity = behaviour(*mote, tick as f32);
            *mote = [0, 1].map(|axis| (mote[axis] + velocity[axis] + SIZE[axis] as f32) % SIZE[axis] as f32);
        }
        show(&motes, tick)?;
    }
    let square = |mote: &[f32; 2]| mote.map(|at| at as u32 / 32);
    Ok(motes.iter().map(|mote| motes.iter().filter(|other| square(other) == square(mote)).count()).max().unwrap_or(0))
}

fn animate(out: &Path) -> Result<()> {
    let (behaviours, mut movie) = (behaviours()?, Movie::create(out, SIZE, 2)?);
    let (mut glow, mut is_visited) =
        (vec![0_u8; (SIZE[0] * SIZE[1]) as usize], vec![false; (SIZE[0] * SIZE[1]) as usize]);
    let crowd = run(&behaviours["curl"], |motes, tick| {
        glow.iter_mut().for_each(|light| *light = light.saturating_sub(8));
        for pixel in motes.iter().map(|&[x, y]| y as usize * SIZE[0] as usize + x as usize) {
            (glow[pixel], is_visited[pixel]) = (255, true);
        }
        let color = |&light: &u8| [10 + light / 5 * 4, 16 + light / 8 * 7, 30 + light / 3];
        if tick % 4 == 0 { movie.push(&glow.iter().map(color).collect::<Vec<_>>()) } else { Ok(()) }
    })?;
    let (visited, gathered) = (is_visited.iter().filter(|&&it| it).count(), run(&behaviours["climb"], |_, _| Ok(()))?);
    ensure!(visited > is_visited.len() / 2, "the motes reached only {visited} pixels");
    ensure!(
        crowd < 25 && gathered > 40,
        "the fullest square has {crowd} motes with curl, and {gathered} when they climb"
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
