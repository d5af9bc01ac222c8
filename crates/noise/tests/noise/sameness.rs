//! A value depends on its place alone.

use std::array::from_fn;
use std::collections::HashMap;

use lite_noise::{InstructionSet, Kind, Noise, NoiseOptions, Region, ThreadPool};

use crate::support::{Random, bits, cellular_kinds, fill, law, places, plain_kinds, sample_all, varieties};

/// Sizes that cross a tile's edge along each axis in turn.
fn long_sizes<const D: usize>() -> impl Iterator<Item = [u32; D]> {
    (0..D).map(|long| from_fn(|axis| if axis == long { 141 } else { [0, 0, 19, 5, 2][D] }))
}

law! {
    fn any_window_equals_the_larger_grid_on_every_instruction_set<D in 2, 3, 4>() {
        let mut random = Random(1);
        for (options, size) in varieties::<D>().iter().flat_map(|options| long_sizes::<D>().map(move |size| (options, size))) {
            let noise = Noise::<D>::new(7, *options).unwrap();
            // At frequency 0.07 the second origin straddles the place where locating takes the long way.
            let start = [-50, 7_489_760, -2_000_000_000][random.below(3) as usize];
            let whole = Region::new([start; D], size);
            let expected: HashMap<_, _> = places(whole).zip(bits(&fill(&noise, whole))).collect();
            InstructionSet::with_each(|set| {
                let skip = size.map(|side| random.below(side.min(20)));
                let stride = 1 + random.below(3);
                let window = Region::new([0; _], from_fn(|axis| 1 + random.below((size[axis] - skip[axis]).div_ceil(stride))));
                let window = window.with_origin(skip.map(|skip| start + i64::from(skip))).with_stride(stride);
                for (place, value) in places(window).zip(bits(&fill(&noise, window))) {
                    assert_eq!(value, expected[&place], "{set} at {place:?} of {window:?}, {options:?}");
                }
            });
        }
    }
}

law! {
    fn threads_do_not_change_a_grid<D in 2, 3>() {
        let pools = [1, 2, 3].map(|threads| ThreadPool::new(threads).unwrap());
        // Threads only cut the grid, so one cell value and metric is enough.
        let is_plain = |options: &&NoiseOptions| (options.cell_value, options.metric) == Default::default();
        for options in varieties::<D>().iter().filter(is_plain) {
            let noise = Noise::<D>::new(7, *options).unwrap();
            for size in [[131, 67, 3], [9001, 1, 1], [5, 1700, 1]] {
                let grid = Region::new([-70; D], from_fn(|axis| size[axis])).with_stride(2);
                let expected = fill(&noise, grid);
                for pool in &pools {
                    let mut values = vec![f32::NAN; expected.len()];
                    noise.fill_parallel(pool, grid, &mut values).unwrap();
                    assert!(bits(&values) == bits(&expected), "{pool:?}, {size:?}, {options:?}");
                }
            }
        }
    }
}

law! {
    fn a_slice_equals_single_points_on_every_instruction_set<D in 2, 3, 4>() {
        let mut random = Random(2);
        let mut points = [random.points::<D>(150, 500.0), random.points(40, 3e9), random.points(10, 1e17)].concat();
        points.extend([0.0, -0.0, 0.5, 1e300, f64::NAN, f64::INFINITY].map(|place| [place; D]));
        for options in varieties::<D>() {
            let noise = Noise::<D>::new(3, options).unwrap();
            let singles: Vec<_> = points.iter().map(|&point| noise.sample(point)).collect();
            let slopes: Vec<_> = points.iter().map(|&point| noise.sample_with_gradient(point).1).collect();
            InstructionSet::with_each(|set| {
                assert_eq!(bits(&sample_all(&noise, &points)), bits(&singles), "{set}, {options:?}");
                let mut values = vec![0.0; points.len()];
                let mut gradients = vec![[0.0; D]; points.len()];
                noise.sample_slice_with_gradients(&points, &mut values, &mut gradients).unwrap();
                assert_eq!(bits(&values), bits(&singles), "{set}, {options:?}");
                assert_eq!(bits(gradients.as_flattened()), bits(slopes.as_flattened()), "{set}, {options:?}");
            });
        }
    }
}

law! {
    fn f32_slices_equal_single_points_and_f64_slices<D in 2, 3, 4>() {
        let near: Vec<_> = Random(3).points::<D>(1111, 1e4).iter().map(|point| point.map(|x| x as f32)).collect();
        // Late in the slice: one point that is far for the last octave alone, or for all, or is no number.
        for (options, odd) in varieties::<D>().iter().zip([1.0, 2e6, -3e9, f32::NAN, 0.0].into_iter().cycle()) {
            let noise = Noise::<D>::new(3, *options).unwrap();
            let mut narrow = near.clone();
            narrow[1070][D - 1] = odd;
            let singles: Vec<_> = narrow.iter().map(|&point| noise.sample(point)).collect();
            let wide: Vec<_> = narrow.iter().map(|point| point.map(f64::from)).collect();
            assert!(bits(&sample_all(&noise, &wide)) == bits(&singles), "{options:?}");
            InstructionSet::with_each(|set| {
                let mut values = vec![f32::NAN; narrow.len()];
                noise.sample_slice(&narrow, &mut values).unwrap();
                assert!(bits(&values) == bits(&singles), "{set}, {odd}, {options:?}");
            });
        }
    }
}

law! {
    fn a_cellular_grid_has_the_bits_of_the_search_at_each_point<D in 2, 3>() {
        // Long runs of rows prune their neighbours, and enough cells hold the rare ones that need a wider search.
        for options in cellular_kinds().flat_map(|kind| [0.004, 0.02, 0.06].map(|frequency| kind.with_frequency(frequency))) {
            let noise = Noise::<D>::new(12, options).unwrap();
            let grid = Region::new([0; _], from_fn(|axis| [150, [600, 200][D - 2], 3][axis])).with_stride(D as u32 - 1);
            let points: Vec<_> = places(grid).map(|place| place.map(|x| x as f64)).collect();
            assert!(fill(&noise, grid) == sample_all(&noise, &points), "{options:?}");
        }
    }
}

law! {
    fn a_grid_steps_to_its_points_exactly_where_floats_run_out_of_whole_numbers<D in 2, 3>() {
        // Features so wide that these places are still near the origin. A cellular grid has the bits of points.
        let options = NoiseOptions::new(Kind::Cellular).with_frequency(1e-11);
        let noise = Noise::<D>::new(12, options).unwrap();
        for start in [(1 << 52) - 1, -(1 << 52) - 1, (1 << 53) - 77, -(1 << 54) + 1] {
            for size in long_sizes::<D>() {
                let grid = Region::new([start; D], size).with_stride(u32::MAX);
                let points: Vec<_> = places(grid).map(|place| place.map(|x| x as f64)).collect();
                let expected = sample_all(&noise, &points);
                InstructionSet::with_each(|set| assert!(fill(&noise, grid) == expected, "{set}, {grid:?}"));
            }
        }
    }
}

law! {
    fn a_grid_agrees_with_points<D in 2, 3, 4>() {
        for (options, origin) in varieties::<D>().iter().flat_map(|options| [(options, -60), (options, 2_000_000_000)]) {
            let noise = Noise::<D>::new(11, *options).unwrap();
            let grid = Region::new([origin; D], from_fn(|axis| [37, 131, 3, 2][axis]));
            let points: Vec<_> = places(grid).map(|place| place.map(|x| x as f64)).collect();
            for ((point, single), value) in points.iter().zip(sample_all(&noise, &points)).zip(fill(&noise, grid)) {
                assert!((value - single).abs() <= 1e-5, "{value} and {single} at {point:?}, {options:?}");
            }
        }
    }
}

law! {
    fn a_grid_of_gradients_equals_points<D in 2, 3>() {
        let noise = Noise::<D>::new(11, NoiseOptions::default().with_octaves(3)).unwrap();
        let grid = Region::new([-9; D], from_fn(|axis| [37, 11, 3][axis])).with_stride(5);
        let count = places(grid).count();
        let mut values = vec![0.0; count];
        let mut gradients = vec![[0.0; D]; count];
        noise.fill_with_gradients(grid, &mut values, &mut gradients).unwrap();
        for (n, place) in places(grid).enumerate() {
            assert_eq!((values[n], gradients[n]), noise.sample_with_gradient(place.map(|x| x as f64)));
        }
    }
}

law! {
    fn every_length_works<D in 2, 3>() {
        let narrow: Vec<_> = Random(4).points::<D>(270, 100.0).iter().map(|point| point.map(|x| x as f32)).collect();
        let points: Vec<_> = narrow.iter().map(|point| point.map(f64::from)).collect();
        for options in plain_kinds::<D>() {
            let noise = Noise::<D>::new(5, options.with_frequency(0.1).with_octaves(2)).unwrap();
            let line = |axis, len| Region::new([0; _], from_fn(|other| if other == axis { len } else { 1 }));
            let scattered = sample_all(&noise, &points);
            let lines = from_fn::<_, D, _>(|axis| fill(&noise, line(axis, 270)));
            InstructionSet::with_each(|set| {
                for len in 0..=270 {
                    assert_eq!(sample_all(&noise, &points[..len]), scattered[..len], "{set}");
                    let mut values = vec![f32::NAN; len];
                    noise.sample_slice(&narrow[..len], &mut values).unwrap();
                    assert_eq!(values, scattered[..len], "{set}");
                    for (axis, whole) in lines.iter().enumerate() {
                        assert_eq!(fill(&noise, line(axis, len as u32)), whole[..len], "{set}");
                    }
                }
            });
        }
    }
}
