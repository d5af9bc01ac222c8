use core::array::from_fn;
use std::vec::Vec;

use super::*;
use crate::lanes::{Scalar, WrappingU32};
use crate::octaves::{Octaves, split_mix};
use crate::{Kind, Noise, NoiseOptions};

/// One more than the search ever looks.
const REACH: i32 = 4;
const SIDE: i32 = 2 * REACH + 1;

/// Measures to the point of every cell within [`REACH`], in f64, and sorts.
fn brute_force<const D: usize>(octaves: &Octaves, point: [f64; D]) -> f64 {
    let octave = octaves.iter::<D>(0).current();
    let Cellular { value, metric, jitter } = octaves.cellular;
    let positions: [_; D] = from_fn(|axis| octave.axes[axis].locate(point[axis]));
    let distance_and_id = |n: i32| {
        let offsets: [i32; D] = from_fn(|axis| n / SIDE.pow(axis as u32) % SIDE - REACH);
        let key = |axis: usize| octave.key(axis, positions[axis].cell.0.wrapping_add_signed(offsets[axis]));
        let xz_key = if D == 3 { key(0) ^ key(2) } else { key(0) };
        let key = scramble::<Scalar>(join_keys::<Scalar, D>(WrappingU32(key(1)), WrappingU32(xz_key)));
        let random = |multiplier: u32| f64::from((key * multiplier).0 as i32) / 2_f64.powi(32);
        let apart = (0..D).map(|axis| {
            let feature = f64::from(offsets[axis]) + 0.5 + random(COORDINATE_MULTIPLIERS[axis]) * f64::from(jitter);
            feature - f64::from(positions[axis].fraction)
        });
        let distance = match metric {
            Metric::Euclidean => apart.map(|d| d * d).sum::<f64>().sqrt(),
            Metric::Manhattan => apart.map(f64::abs).sum(),
        };
        (distance, 2.0 * random(ID_MULTIPLIER))
    };
    let mut found: Vec<_> = (0..SIDE.pow(D as u32)).map(distance_and_id).collect();
    found.select_nth_unstable_by(1, |a, b| a.0.total_cmp(&b.0));
    match value {
        CellValue::Nearest => found[0].0,
        CellValue::Second => found[1].0,
        CellValue::Difference => found[1].0 - found[0].0,
        CellValue::Id => found[0].1,
    }
}

fn compare<const D: usize>(options: NoiseOptions, count: u64) {
    let noise = Noise::<D>::new(6, options).unwrap();
    for n in 0..count {
        let point = from_fn(|axis| (split_mix(n * 4 + axis as u64) >> 30) as f64 / 1024.0 - 8e6);
        let expected = brute_force::<D>(&noise.octaves, point);
        assert!((f64::from(noise.sample(point)) - expected).abs() < 2e-6, "{point:?}, {options:?}");
    }
}

#[test]
fn equals_a_brute_force_search() {
    for value in [CellValue::Nearest, CellValue::Second, CellValue::Difference, CellValue::Id] {
        for metric in [Metric::Euclidean, Metric::Manhattan] {
            let options =
                NoiseOptions::new(Kind::Cellular).with_frequency(0.77).with_cell_value(value).with_metric(metric);
            for options in [options, options.with_jitter(0.4).with_period([4.0, 0.0, 9.0])] {
                compare::<2>(options, 10_000);
                compare::<3>(options, 2000);
            }
        }
    }
}
