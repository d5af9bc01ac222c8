//! Bad input gives a typed error or a finite value.

use lite_noise::{Fractal, Kind, Noise, Noise2, Noise4, NoiseError, NoiseOptions, Region, ThreadPool, Warp};

use crate::support::{fill, law, varieties};

#[test]
fn bad_options_name_the_cause_and_the_limits() {
    let base = NoiseOptions::default();
    let warp = Warp::default();
    let cases = [
        (base.with_octaves(40), "octaves is 40; use 1 to 32"),
        (base.with_octaves(0), "octaves is 0; use 1 to 32"),
        (base.with_frequency(0.0), "frequency is 0; use 1e-18 to 1e18"),
        (base.with_frequency(f64::NAN), "frequency is NaN; use 1e-18 to 1e18"),
        (base.with_frequency(-0.1), "frequency is -0.1; use 1e-18 to 1e18"),
        (base.with_lacunarity(f64::INFINITY), "lacunarity is inf; use 0.001 to 1000"),
        (
            base.with_lacunarity(1000.0).with_frequency(1.0).with_octaves(8),
            "the last octave's frequency is 1e21; use 1e-18 to 1e18",
        ),
        (base.with_gain(-0.3), "gain is -0.3; use 0 to 4"),
        (base.with_damping(f32::NAN), "damping is NaN; use 0 to 1000"),
        (base.with_jitter(1.5), "jitter is 1.5; use 0 to 1"),
        (base.with_period([8.0, -8.0]), "period is -8; use 1e-18 to 1e9"),
        (base.with_warp(warp.with_strength(f64::NAN)), "the warp's strength is NaN; use -1e18 to 1e18"),
        (base.with_warp(warp.with_frequency(0.0)), "the warp's frequency is 0; use 1e-18 to 1e18"),
        (base.with_warp(warp.with_octaves(40)), "the warp's number of octaves is 40; use 1 to 32"),
    ];
    for (options, message) in cases {
        assert_eq!(Noise2::new(0, options).unwrap_err().to_string(), message);
    }
    assert!(matches!(Noise4::new(0, NoiseOptions::new(Kind::Value)), Err(NoiseError::NoFourthDimension { .. })));
}

#[test]
fn names_are_read_in_any_letter_case() {
    assert_eq!(" Perlin".parse(), Ok(Kind::Perlin));
    assert_eq!("Slope-Damped".parse(), Ok(Fractal::SlopeDamped));
    assert_eq!(
        "worley".parse::<Kind>().unwrap_err().to_string(),
        "unknown kind; use simplex, perlin, value or cellular"
    );
}

#[test]
fn a_wrong_buffer_is_refused_before_any_write() {
    let noise = Noise2::new(0, NoiseOptions::default()).unwrap();
    let pool = ThreadPool::new(2).unwrap();
    let mut values = [9.0; 4];
    let mut vectors = [[9.0; 2]; 3];
    assert_eq!(noise.sample_slice(&[[0.0; 2]; 3], &mut values), Err(NoiseError::Length { needed: 3, got: 4 }));
    assert_eq!(noise.fill(Region::new([0, 0], [5, 1]), &mut values), Err(NoiseError::Length { needed: 5, got: 4 }));
    assert!(noise.fill(Region::new([0; 2], [u32::MAX; 2]), &mut values).is_err());
    assert!(noise.fill(Region::new([0, 0], [2, 2]).with_stride(0), &mut values).is_err());
    assert!(noise.fill_parallel(&pool, Region::new([0, 0], [5, 1]), &mut values).is_err());
    assert!(noise.sample_slice_with_gradients(&[[0.0; 2]; 4], &mut values, &mut vectors).is_err());
    assert!(noise.fill_with_gradients(Region::new([0, 0], [2, 2]), &mut values, &mut vectors).is_err());
    assert!(noise.curl_slice(&[[0.0; 2]; 4], &mut vectors).is_err());
    assert_eq!((values, vectors), ([9.0; 4], [[9.0; 2]; 3]));
    assert_eq!(noise.fill(Region::new([0, 0], [0, u32::MAX]), &mut []), Ok(()));
}

#[test]
fn no_damping_is_plain_fbm_and_stays_finite_on_any_slope() {
    let plain = NoiseOptions::default().with_octaves(3);
    let undamped = plain.with_fractal(Fractal::SlopeDamped).with_damping(0.0);
    let sample = |options: NoiseOptions| Noise2::new(0, options).unwrap().sample([3.0, 4.0]);
    assert_eq!(sample(undamped), sample(plain));
    assert!(sample(undamped.with_frequency(1e-18).with_period([1e-18])).abs() <= 1.0);
}

law! {
    fn a_coordinate_that_is_not_finite_counts_as_zero<D in 2, 3, 4>() {
        for options in varieties::<D>() {
            let noise = Noise::<D>::new(0, options).unwrap();
            let mut point = [3.7; D];
            point[1] = 0.0;
            let expected = noise.sample(point);
            for bad in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY] {
                point[1] = bad;
                assert_eq!(noise.sample(point), expected, "{options:?}");
                assert!(noise.sample_with_gradient(point).1.iter().all(|slope| slope.is_finite()));
            }
        }
    }
}

law! {
    fn the_limits_of_options_and_coordinates_give_values_in_range<D in 2, 3>() {
        let extremes = |options: NoiseOptions| {
            let open = options.with_period([]).with_lacunarity(2.0);
            let thin = options.with_frequency(1e-18).with_period([1e-18, 1e20]);
            [thin, open.with_frequency(1e17), open.with_octaves(32).with_gain(4.0), open.with_gain(0.0).with_jitter(0.0)]
        };
        for options in varieties::<D>().into_iter().flat_map(extremes) {
            let Ok(noise) = Noise::<D>::new(0, options) else {
                assert!(options.warp.is_some() && options.period[1] == 1e20, "{options:?}");
                continue;
            };
            let [low, high] = noise.range();
            for (origin, stride) in [(i64::MAX - 2, 1), (i64::MIN, u32::MAX), (0, u32::MAX)] {
                let values = fill(&noise, Region::new([origin; D], [5; D]).with_stride(stride));
                assert!(values.iter().all(|value| (low..=high).contains(value)), "{options:?}");
            }
            assert!(noise.sample_with_gradient([f64::MAX; D]).1.iter().all(|slope| slope.is_finite()), "{options:?}");
        }
    }
}
