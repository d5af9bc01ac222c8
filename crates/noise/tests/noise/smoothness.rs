//! No jumps, true gradients, and curl without divergence.

use std::array::from_fn;

use lite_noise::{CellValue, Fractal, InstructionSet, Kind, Noise, Noise2, Noise3, NoiseOptions, Warp};

use crate::support::{Random, kinds, law, sample_all, smooth_kinds};

fn difference<const D: usize>(field: impl Fn([f64; D]) -> f32, point: [f64; D], axis: usize, step: f64) -> f64 {
    let at = |step: f64| f64::from(field(from_fn(|other| point[other] + if other == axis { step } else { 0.0 })));
    (at(step) - at(-step)) / (2.0 * step)
}

law! {
    fn nothing_jumps_along_a_line<D in 2, 3, 4>() {
        const STEP: f64 = 2e-4;
        let mut random = Random(5);
        let continuous = kinds::<D>().into_iter().filter(|options| options.cell_value != CellValue::Id);
        for options in continuous.flat_map(|kind| [kind, kind.with_period([3.0; 4])]) {
            let noise = Noise::<D>::new(9, options.with_frequency(1.0)).unwrap();
            // The diagonal, each axis, and some lines at random.
            let axes = (0..D).map(|axis| from_fn(|other| f64::from(u8::from(axis == other))));
            for direction in [[1.0; D]].into_iter().chain(axes).chain(random.points(4, 1.0)) {
                let line: Vec<_> = (-15_000..15_000).map(|n| direction.map(|x| x * STEP * f64::from(n))).collect();
                let longest = sample_all(&noise, &line).windows(2).map(|v| (v[1] - v[0]).abs()).fold(0.0, f32::max);
                assert!(f64::from(longest) < 12.0 * STEP, "a step of {longest} along {direction:?}, {options:?}");
            }
        }
    }
}

law! {
    fn gradients_agree_with_differences<D in 2, 3, 4>() {
        for kind in smooth_kinds::<D>() {
            let one = kind.with_frequency(0.3);
            let layered = one.with_octaves(3).with_lacunarity(1.7);
            for options in [one, layered, layered.with_period([11.0, 5.0]), one.with_fractal(Fractal::Ridged), one.with_fractal(Fractal::Billow)] {
                let noise = Noise::<D>::new(1, options).unwrap();
                let plain = Noise::<D>::new(1, one).unwrap();
                let clear_of_creases = |point: &[f64; D]| plain.sample(*point).abs() > 0.02;
                for point in Random(6).points::<D>(500, 1e6).into_iter().filter(clear_of_creases) {
                    let (value, gradient) = noise.sample_with_gradient(point);
                    assert_eq!(value, noise.sample(point));
                    for (axis, &slope) in gradient.iter().enumerate() {
                        let expected = difference(|point| noise.sample(point), point, axis, 4e-3);
                        assert!((f64::from(slope) - expected).abs() < 2e-3, "{slope} and {expected}, {options:?}");
                    }
                }
            }
        }
    }
}

#[test]
fn noise_without_an_analytic_gradient_still_has_a_fair_one() {
    let base = NoiseOptions::default().with_frequency(0.3).with_octaves(2);
    let warp = Warp::default().with_strength(0.5).with_frequency(0.2);
    for options in [base.with_fractal(Fractal::SlopeDamped), base.with_warp(warp), base.with_kind(Kind::Cellular)] {
        let noise = Noise2::new(1, options).unwrap();
        let is_close = |point: &[f64; 2]| {
            let expected = difference(|point| noise.sample(point), *point, 1, 2e-3);
            (f64::from(noise.sample_with_gradient(*point).1[1]) - expected).abs() < 0.02
        };
        assert!(Random(7).points(1000, 100.0).into_iter().filter(is_close).count() > 900, "{options:?}");
    }
}

fn assert_no_divergence<const D: usize>(curl: impl Fn([f64; D]) -> [f32; D]) {
    let mut net = 0.0;
    let mut gross = 0.0;
    for point in Random(8).points::<D>(2000, 1000.0) {
        let parts: [f64; D] = from_fn(|axis| difference(|point| curl(point)[axis], point, axis, 1e-3));
        net += parts.iter().sum::<f64>().abs();
        gross += parts.iter().map(|part| part.abs()).sum::<f64>();
    }
    assert!(gross > 100.0 && net < 1e-3 * gross, "{net} of {gross}");
}

#[test]
fn curl_has_no_divergence() {
    for options in smooth_kinds::<3>().into_iter().map(|kind| kind.with_frequency(0.5).with_octaves(2)) {
        let plane = Noise2::new(4, options).unwrap();
        let space = Noise3::new(4, options).unwrap();
        assert_no_divergence(|point| plane.curl(point));
        assert_no_divergence(|point| space.curl(point));
    }
}

#[test]
fn a_slice_of_curls_equals_single_points() {
    let options = NoiseOptions::default().with_octaves(2);
    let plane = Noise2::new(4, options).unwrap();
    let space = Noise3::new(4, options).unwrap();
    let flat = Random(9).points(150, 1000.0);
    let deep = Random(9).points(150, 1000.0);
    InstructionSet::with_each(|set| {
        let mut flat_flows = [[0.0; 2]; 150];
        let mut deep_flows = [[0.0; 3]; 150];
        plane.curl_slice(&flat, &mut flat_flows).unwrap();
        space.curl_slice(&deep, &mut deep_flows).unwrap();
        assert_eq!(flat_flows, from_fn(|n| plane.curl(flat[n])), "{set}");
        assert_eq!(deep_flows, from_fn(|n| space.curl(deep[n])), "{set}");
    });
}
