use std::array::from_fn;

use lite_noise::three::{ImprovedNoise, SeededRandom, SimplexNoise};

use crate::{Goldens, Torture};

/// Each noise at a point drawn from `random`.
fn sample(simplex: &SimplexNoise, random: &mut SeededRandom) -> [f64; 4] {
    let [x, y, z, w] = from_fn(|_| random.next_f64() * 600.0 - 300.0);
    [ImprovedNoise.noise([x, y, z]), simplex.noise2([x, y]), simplex.noise3([x, y, z]), simplex.noise4([x, y, z, w])]
        .map(Result::unwrap)
}

pub(super) fn goldens(goldens: &mut Goldens) {
    let mut random = SeededRandom::new(42);
    let simplex = SimplexNoise::new(&mut random);
    let samples: Vec<_> = (0..4096).map(|_| sample(&simplex, &mut random)).collect();
    for (index, name) in ["improved", "simplex 2D", "simplex 3D", "simplex 4D"].into_iter().enumerate() {
        goldens.hash(&format!("three {name}"), &samples.iter().map(|sample| sample[index]).collect::<Vec<_>>());
    }
}

pub(super) fn hot_paths(torture: &mut Torture) {
    let mut random = SeededRandom::new(42);
    torture.run("three.js's noises", || sample(&SimplexNoise::new(&mut random), &mut random));
}
