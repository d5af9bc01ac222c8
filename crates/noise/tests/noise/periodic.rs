//! Tiles and loops.

use std::array::from_fn;

use lite_noise::{Noise, Noise2, NoiseOptions, Region, Warp};

use crate::support::{Random, bits, correlation, deviation, fill, kinds, law, plain_kinds, sample_all, smooth_kinds};

law! {
    fn tiles_repeat_exactly<D in 2, 3, 4>() {
        let period: [i64; D] = from_fn(|axis| [30, 17, 64, 9][axis]);
        for options in kinds::<D>().into_iter().flat_map(|kind| [kind, kind.with_warp(Warp::default())]) {
            let options = options.with_frequency(0.06).with_octaves(3).with_period(period.map(|length| length as f64));
            let noise = Noise::<D>::new(2, options).unwrap();
            let grid = Region::new([0; _], from_fn(|axis| [33, 20, 3, 2][axis]));
            let tile = fill(&noise, grid);
            assert!(deviation(&tile) > 0.02, "{options:?}");
            for tiles in [1, -1, 10, 70_000_000] {
                assert!(bits(&fill(&noise, grid.with_origin(period.map(|length| tiles * length)))) == bits(&tile));
            }
        }
    }
}

law! {
    fn value_and_slope_match_at_the_seam<D in 2, 3, 4>() {
        for (kind, period) in smooth_kinds::<D>().into_iter().flat_map(|kind| [0.4, 2.5, 13.0].map(|p| (kind, p))) {
            let noise = Noise::<D>::new(2, kind.with_frequency(1.0).with_octaves(2).with_period([period; D])).unwrap();
            for (n, mut point) in Random(1).points::<D>(300, 20.0).into_iter().enumerate() {
                let [(before, rise_before), (after, rise_after)] = [period - 1e-7, 1e-7].map(|place| {
                    point[n % D] = place;
                    noise.sample_with_gradient(point)
                });
                assert!((before - after).abs() < 1e-4, "{kind:?}");
                assert!(rise_before.iter().zip(rise_after).all(|(a, b)| (a - b).abs() < 0.01), "{kind:?}");
            }
        }
    }
}

law! {
    fn a_tile_has_full_contrast_at_its_edge_and_in_its_middle<D in 2, 3, 4>() {
        for kind in plain_kinds::<D>().into_iter().map(|kind| kind.with_frequency(1.0)) {
            let open = deviation(&sample_all(&Noise::<D>::new(0, kind).unwrap(), &Random(1).points(20_000, 1e3)));
            for place in [0.0, 2.0, 4.0] {
                let at_place = |seed| Noise::<D>::new(seed, kind.with_period([8.0; D])).unwrap().sample([place; D]);
                let tiled = deviation(&(0..5000).map(at_place).collect::<Vec<_>>());
                assert!((tiled / open - 1.0).abs() < 0.05, "{tiled} and {open}, {kind:?}");
            }
        }
    }
}

#[test]
fn an_axis_without_a_period_does_not_repeat() {
    let noise = Noise2::new(2, NoiseOptions::default().with_frequency(0.5).with_period([128.0, 0.0])).unwrap();
    let [here, above] = [0, 128].map(|y| fill(&noise, Region::new([0, y], [128; 2])));
    assert!(correlation(&here, &above).abs() < 0.04);
}
