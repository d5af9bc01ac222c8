use anyhow::{Context, Result};
use lite_noise::three::{ImprovedNoise, PointError, SeededRandom, SimplexNoise};
use serde_json::{Value, from_value};

use super::{Conform, Tally};

pub(super) fn check(conform: &mut Conform) {
    conform.json("three/random.json", |file, tally| {
        for stream in file["streams"].as_array().context("no streams")? {
            let seed = from_value(stream["seed"].clone())?;
            let first: Vec<u32> = from_value(stream["u32"].clone())?;
            let mut random = SeededRandom::new(seed);
            let draws: Vec<u32> = (0..1_000_000).map(|_| random.next_u32()).collect();
            tally.check(draws.starts_with(&first), format_args!("the first draws of seed {seed}"));
            tally.equal(
                format_args!("draw 1,000,000 of seed {seed}"),
                draws[999_999],
                from_value(stream["millionth_u32"].clone())?,
            );
        }
        Ok(())
    });
    conform.json("three/noise.json", |file, tally| {
        values(&file["improved"], "improved", |point| ImprovedNoise.noise(point), tally)?;
        for field in file["simplex"].as_array().context("no simplex fields")? {
            let seed = from_value(field["seed"].clone())?;
            let noise = SimplexNoise::new(&mut SeededRandom::new(seed));
            tally.equal(
                format_args!("the table of seed {seed}"),
                noise.permutation().to_vec(),
                from_value(field["perm"].clone())?,
            );
            values(&field["noise2d"], "simplex", |point| noise.noise2(point), tally)?;
            values(&field["noise3d"], "simplex", |point| noise.noise3(point), tally)?;
            values(&field["noise4d"], "simplex", |point| noise.noise4(point), tally)?;
        }
        Ok(())
    });
}

fn values<const D: usize>(
    cases: &Value,
    name: &str,
    noise: impl Fn([f64; D]) -> Result<f64, PointError>,
    tally: &mut Tally,
) -> Result<()> {
    for case in cases.as_array().context("no cases")? {
        let point = from_value::<Vec<f64>>(case["p"].clone())?[..].try_into()?;
        let bits = u64::from_str_radix(case["bits"].as_str().context("no bits")?, 16)?;
        tally.same_bits(format_args!("{name} at {point:?}"), &[noise(point)?], &[f64::from_bits(bits)]);
    }
    Ok(())
}
