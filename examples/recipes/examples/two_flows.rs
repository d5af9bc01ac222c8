//! Two noises in one program share nothing: stepped in turn, each gives the path that it gives alone.
//! `cargo run --release -p lite-recipes --example two_flows`

use anyhow::{Result, ensure};
use lite_noise::{Noise2, NoiseOptions, compat};

type Point = [f64; 2];

const START: Point = [0.3, 0.7];
const STEPS: usize = 1000;
const TIME_STEP: f64 = 0.01;

/// The path of a particle in `flow`. Each point is worked out only when it is asked for.
fn path(flow: impl Fn(Point) -> Point) -> impl Iterator<Item = Point> {
    let step = move |&[x, y]: &Point| {
        let [dx, dy] = flow([x, y]);
        Some([x + TIME_STEP * dx, y + TIME_STEP * dy])
    };
    std::iter::successors(Some(START), step).take(STEPS)
}

/// Checks the flows that `make` gives for the seeds 1 and 2.
fn compare<Flow: Fn(Point) -> Point>(name: &str, make: impl Fn(u32) -> Result<Flow>) -> Result<()> {
    let alone: [Vec<_>; 2] = [path(make(1)?).collect(), path(make(2)?).collect()];
    // `zip` asks each path for one point in turn.
    let interleaved: (Vec<_>, Vec<_>) = path(make(1)?).zip(path(make(2)?)).unzip();
    ensure!(<[_; 2]>::from(interleaved) == alone, "{name}: one instance disturbed the other");
    ensure!(alone[0] != alone[1], "{name}: two seeds gave one path");
    println!("{name}: they end at {:.3?} and {:.3?}, alone or in turn", alone[0][STEPS - 1], alone[1][STEPS - 1]);
    Ok(())
}

fn main() -> Result<()> {
    compare("Noise2", |seed| {
        let noise = Noise2::new(seed.into(), NoiseOptions::default().with_frequency(1.0))?;
        Ok(move |point| noise.curl(point).map(f64::from))
    })?;
    compare("compat::Noise", |seed| {
        let noise = compat::Noise::new(seed);
        Ok(move |point| noise.curl2(point))
    })
}

#[test]
fn interleaved_instances_give_the_paths_that_each_gives_alone() {
    main().unwrap();
}
