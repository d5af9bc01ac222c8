//! Range, detail and randomness.

use std::array::from_fn;
use std::f64::consts::TAU;

use lite_noise::{Fractal, Kind, Noise, Noise2, NoiseOptions, Region, Warp};

use crate::support::{
    Random, correlation, deviation, fill, law, mean, plain_kinds, sample_all, smooth_kinds, varieties,
};

fn sheet<const D: usize>(side: u32) -> Region<D> {
    Region::new([0; _], from_fn(|axis| if axis < 2 { side } else { 1 }))
}

law! {
    fn smooth_noise_stays_within_one_and_nearly_reaches_both_ends<D in 2, 3, 4>() {
        for kind in smooth_kinds::<D>() {
            let noise = Noise::<D>::new(1, kind.with_frequency(0.37)).unwrap();
            let values = fill(&noise, Region::new([0; D], [[0, 0, 2000, 200, 40][D]; D]));
            let (low, high) = values.iter().fold((0.0_f32, 0.0_f32), |(low, high), &v| (low.min(v), high.max(v)));
            assert!((-1.0..-0.9).contains(&low) && (0.9..=1.0).contains(&high), "{low} to {high}, {kind:?}");
            assert!(mean(values.into_iter()).abs() < 0.005, "{kind:?}");
        }
    }
}

law! {
    fn every_variety_stays_within_its_range<D in 2, 3, 4>() {
        let points = Random(1).points::<D>(5000, 1e4);
        for options in varieties::<D>() {
            let noise = Noise::<D>::new(1, options).unwrap();
            let [low, high] = noise.range();
            assert!(sample_all(&noise, &points).iter().all(|value| (low..=high).contains(value)), "{options:?}");
        }
    }
}

law! {
    fn far_grids_are_as_smooth_and_detailed_as_near_ones<D in 2, 3>() {
        for (kind, frequency) in plain_kinds::<D>().into_iter().flat_map(|kind| [(kind, 0.01), (kind, 0.1)]) {
            let noise = Noise::<D>::new(3, kind.with_frequency(frequency).with_octaves(3)).unwrap();
            // The sizes of the first and the third differences. Rounded coordinates would swell the third.
            let [near, far] = [0, 2_000_000_000].map(|origin| {
                let strip = Region::new([origin; D], from_fn(|axis| [100_000, 2, 1][axis]));
                let differences = |values: &[f32]| values.windows(2).map(|v| v[1] - v[0]).collect::<Vec<_>>();
                let first = differences(&fill(&noise, strip)[..100_000]);
                [deviation(&first), deviation(&differences(&differences(&first)))]
            });
            // A strip along one lattice row can be calmer than one along another.
            assert!((0..2).all(|n| (0.6..1.6).contains(&(far[n] / near[n]))), "{near:?} and {far:?}, {kind:?}");
        }
    }
}

law! {
    fn every_seed_bit_and_the_next_seed_give_an_unrelated_field<D in 2, 3, 4>() {
        for kind in plain_kinds::<D>().into_iter().map(|kind| kind.with_frequency(0.9)) {
            let field = |seed, channel| fill(&Noise::<D>::new(seed, kind.with_channel(channel)).unwrap(), sheet(128));
            let flipped = (0..64).map(|bit| (field(0, 0), field(1 << bit, 0)));
            let counted = (0..16).flat_map(|n| [(field(n, 0), field(n + 1, 0)), (field(n, 1), field(n + 1, 0))]);
            for (a, b) in flipped.chain(counted).chain([(field(5, 0), field(5, 1))]) {
                assert!(correlation(&a, &b).abs() < 0.05, "{kind:?}");
            }
        }
    }
}

#[test]
fn octaves_are_unrelated_and_do_not_vanish_at_the_origin() {
    let one = NoiseOptions::default().with_frequency(0.9);
    let twice = one.with_octaves(2).with_lacunarity(1.0).with_gain(1.0);
    let [one_field, two_fields] = [one, twice].map(|options| fill(&Noise2::new(1, options).unwrap(), sheet(256)));
    assert!((deviation(&two_fields) / deviation(&one_field) - 0.5_f64.sqrt()).abs() < 0.02);

    let at_origin: Vec<_> = (0..2000).map(|seed| Noise2::new(seed, one).unwrap().sample([0.0; 2])).collect();
    assert!((deviation(&at_origin) / deviation(&one_field) - 1.0).abs() < 0.05);
}

#[test]
fn fractals_shape_their_octaves() {
    let at = |options: NoiseOptions, point| Noise2::new(1, options).unwrap().sample::<f64>(point);
    let one = NoiseOptions::default();
    let many = NoiseOptions::default().with_octaves(4);
    let damped = many.with_fractal(Fractal::SlopeDamped);
    let mut plain_detail = 0.0;
    let mut damped_detail = 0.0;
    for point in Random(1).points(200, 1e4) {
        let value = at(one, point);
        assert!(
            (at(one.with_fractal(Fractal::Ridged), point) - (2.0 * (1.0 - value.abs()).powi(2) - 1.0)).abs() < 1e-6
        );
        assert!((at(one.with_fractal(Fractal::Billow), point) - (2.0 * value.abs() - 1.0)).abs() < 1e-6);
        assert_eq!(at(damped.with_damping(0.0), point), at(many, point));
        assert_eq!(at(many.with_warp(Warp::default().with_strength(0.0)), point), at(many, point));
        assert_ne!(at(many.with_warp(Warp::default()), point), at(many, point));
        plain_detail += (at(many, point) - value / 1.875).abs();
        damped_detail += (at(damped, point) - value / 1.875).abs();
    }
    assert!(damped_detail < 0.6 * plain_detail);
}

law! {
    fn the_lattice_does_not_repeat<D in 2, 3>() {
        // At frequency 1, value noise shows the hash of the lattice that all kinds share.
        let noise = Noise::<D>::new(8, NoiseOptions::new(Kind::Value).with_frequency(1.0)).unwrap();
        let here = fill(&noise, sheet(96));
        for distance in (1..28).map(|power| 1 << power).chain(3..300) {
            for axes in 1..1 << D {
                let shift = from_fn(|axis| distance * ((axes >> axis) & 1));
                let likeness = correlation(&here, &fill(&noise, sheet(96).with_origin(shift)));
                assert!(likeness.abs() < 0.1, "{likeness} after {shift:?}");
            }
        }
    }
}

fn fourier(values: &[(f64, f64)]) -> Vec<(f64, f64)> {
    if values.len() == 1 {
        return values.to_vec();
    }
    let [even, odd] = [0, 1].map(|first| fourier(&values[first..].iter().step_by(2).copied().collect::<Vec<_>>()));
    let combine = |k: usize| {
        let (sin, cos) = (-TAU * k as f64 / values.len() as f64).sin_cos();
        let (a, b) = even[k % even.len()];
        let (c, d) = odd[k % odd.len()];
        (a + c * cos - d * sin, b + c * sin + d * cos)
    };
    (0..values.len()).map(combine).collect()
}

law! {
    fn the_spectrum_has_no_streaks_or_spikes<D in 2, 3, 4>() {
        const SIDE: usize = 64;
        const SHEETS: u64 = 48;
        for kind in smooth_kinds::<D>() {
            let mut power = vec![0.0; SIDE * SIDE];
            for seed in 0..SHEETS {
                let noise = Noise::<D>::new(seed, kind.with_frequency(0.31)).unwrap();
                let values = fill(&noise, sheet(SIDE as u32));
                let level = mean(values.iter().copied());
                let hann = |n: usize| 1.0 - (TAU * n as f64 / SIDE as f64).cos();
                let windowed = |x, y| ((f64::from(values[y * SIDE + x]) - level) * hann(x) * hann(y), 0.0);
                let rows: Vec<_> = (0..SIDE).map(|y| fourier(&from_fn::<_, SIDE, _>(|x| windowed(x, y)))).collect();
                for x in 0..SIDE {
                    for (y, (re, im)) in fourier(&from_fn::<_, SIDE, _>(|y| rows[y][x])).into_iter().enumerate() {
                        power[y * SIDE + x] += re * re + im * im;
                    }
                }
            }
            // A streak or a spike stands out from the bins on both sides of it.
            let floor = power.iter().sum::<f64>() / power.len() as f64;
            let at = |x: usize, y: usize| power[y % SIDE * SIDE + x % SIDE] + 0.3 * floor;
            for (x, y) in (0..SIDE * SIDE).map(|n| (n % SIDE + SIDE, n / SIDE + SIDE)) {
                let sides = (at(x - 2, y) + at(x + 2, y)).min(at(x, y - 2) + at(x, y + 2)) / 2.0;
                assert!(at(x, y) < 2.2 * sides, "{} at {x}, {y} of {kind:?}", at(x, y) / sides);
            }
        }
    }
}
