//! Two noises in one program share nothing: stepped in turn, each gives the path that it gives alone.
//! `cargo run --release -p lite-recipes --example two_flows`

use anyhow::{Result, ensure};
use lite_noise::{Noise2, NoiseOptions, compat};

type Point = [f64; 2];

/// The path of a particle in `flow`.
fn path(flow: impl Fn(Point) -> Point) -> impl Iterator<Item = Point> {
    let step = move |&[x, y]: &Point| Some(flow([x, y])).map(|[dx, dy]| [x + 0.01 * dx, y + 0.01 * dy]);
    std::iter::successors(Some([0.3, 0.7]), step).take(1000)
}

fn compare<Flow: Fn(Point) -> Point>(name: &str, make: impl Fn(u32) -> Result<Flow>) -> Result<()> {
    let alone: [Vec<_>; 2] = [path(make(1)?).collect(), path(make(2)?).collect()];
    let interleaved: (Vec<_>, Vec<_>) = path(make(1)?).zip(path(make(2)?)).unzip();
    ensure!(<[_; 2]>::from(interleaved) == alone, "{name}: one instance disturbed the other");
    ensure!(alone[0] != alone[1], "{name}: two seeds gave one path");
    println!("{name}: they end at {:.3?} and {:.3?}, alone or in turn", alone[0][999], alone[1][999]);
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
