//! The shape of the ground, and that it is the same however it is read.

use lite_terrain::{Config, InstructionSet, Landscape, Planes, Region, Terrain};

use super::{SCALE, SEEDS, bare, median, pairs, world};
use crate::support::{build, heights, mean, random, square, tiles};

/// The highest place of a distant view.
pub(super) fn highest(terrain: &Terrain, region: Region) -> [i32; 2] {
    let mut all = vec![0.0; region.count() as usize];
    terrain.reader().fill_approximate(region, Planes::default().with_height(&mut all)).unwrap();
    region.places().zip(all).max_by(|a, b| a.1.total_cmp(&b.1)).unwrap().0
}

#[test]
fn summits_are_single_and_as_steep_as_the_slopes_below() {
    const SIDE: usize = 300;
    for seed in SEEDS {
        let terrain = bare(seed, Landscape::second().with_volcanoes(0.0));
        let peak = highest(&terrain, square([-16_000; 2], 250).with_stride(128));
        let all = heights(&terrain, square(peak.map(|at| at - 600), SIDE as u32).with_stride(4));
        let top = all.iter().copied().fold(0.0, f32::max) * SCALE;
        let degrees_within = |below: std::ops::Range<f32>| {
            let inside = (0..SIDE * (SIDE - 1) - 1).filter(|&n| below.contains(&(top - all[n] * SCALE)));
            let slope = |n: usize| (all[n + 1] - all[n]).hypot(all[n + SIDE] - all[n]) * SCALE / 4.0;
            Vec::from_iter(inside.map(|n| f64::from(slope(n).atan().to_degrees())))
        };
        let summit = degrees_within(0.0..40.0);
        let area = summit.len() * 16;
        let [summit, flank] = [summit, degrees_within(100.0..200.0)].map(median);
        println!("seed {seed}: {top} tiles high, {summit:.0} degrees at the top and {flank:.0} below, {area} tiles");
        assert!(top > 400.0 && summit > 30.0 && summit > 0.65 * flank && area < 30_000, "seed {seed}");
    }
}

#[test]
fn valleys_have_no_seams() {
    for seed in SEEDS {
        // Without gullies, which leave crags of a few tiles on ridges, or rivers, whose banks can leave a step.
        let terrain = bare(seed, Landscape::second().with_land(0.5).with_mesas(0.0).with_rivers(0.0).with_erosion(0.0));
        for place in square([-9000; 2], 3).with_stride(7001).places() {
            // A channel that a search missed, or a cut that ended too soon, would leave a cliff in a smooth slope.
            let all = tiles(&terrain, square(place, 256));
            for [a, b] in pairs(256).filter(|&[a, b]| a % 256 > 0 && b % 256 < 255 && a >= 256 && b < 255 * 256) {
                let four = [2 * a - b, a, b, 2 * b - a].map(|n| all[n]);
                let [before, step, after] = [0, 1, 2].map(|n| (four[n + 1].height - four[n].height).abs() * SCALE);
                let is_dry = four.iter().all(|tile| tile.water_level == tile.height);
                assert!(!is_dry || step < 1.0 + 2.0 * before.max(after), "seed {seed}, {place:?}, {a}: {step}");
            }
        }
    }
}

#[test]
fn a_tile_is_the_same_in_any_region_order_and_instruction_set() {
    let mut chance = random(5);
    for (seed, origin) in [(1, [-1400, -1100]), (2, [i32::MAX - 299, i32::MIN]), (3, [500, 500])] {
        let landscape = if seed == 3 { Landscape::island() } else { Landscape::second().with_land(0.4) };
        let terrain = build(&Config::default().with_seed(seed).with_model(landscape));
        let whole = tiles(&terrain, square(origin, 300));
        let mut reader = terrain.reader();
        for stride in [1, 1, 2, 3, 7, 13, 40, 99, 290] {
            // Reading far away first moves the square in which basins are drained.
            let away = [0; 2].map(|_| chance.below(40_000) as i32 - 20_000);
            reader.tile([0, 1].map(|axis| origin[axis].saturating_add(away[axis])));
            let start = [0; 2].map(|_| chance.below(9));
            let size = start.map(|at| 1 + chance.below((299 - at) / stride + 1).min(90));
            let region = Region::new([0, 1].map(|axis| origin[axis] + start[axis] as i32), size).with_stride(stride);
            let mut part = vec![Default::default(); region.count() as usize];
            let mut only_heights = vec![0.0; part.len()];
            reader.fill(region, Planes::default().with_tiles(&mut part)).unwrap();
            reader.fill(region, Planes::default().with_height(&mut only_heights)).unwrap();
            for (([x, y], tile), height) in region.places().zip(part).zip(only_heights) {
                let wanted = whole[((y - origin[1]) * 300 + (x - origin[0])) as usize];
                assert_eq!((tile, height), (wanted, wanted.height), "seed {seed}, {x}, {y}, stride {stride}");
            }
        }
    }
    let terrain = world(1);
    let wide = square([-30_000; 2], 12).with_stride(5003);
    let forwards = tiles(&terrain, wide);
    let mut reader = terrain.reader();
    let places: Vec<_> = wide.places().collect();
    assert!(places.iter().zip(&forwards).rev().all(|(&place, &tile)| reader.tile(place) == tile));
    let near = square([11_000, 4500], 40).with_stride(9);
    let wanted = tiles(&terrain, near);
    InstructionSet::with_each(|level| assert!(tiles(&terrain, near) == wanted, "{level:?}"));
}

#[test]
fn an_approximate_view_keeps_its_stated_error() {
    for seed in SEEDS {
        let terrain = world(seed);
        let peak = highest(&terrain, square([-16_000; 2], 125).with_stride(256));
        let mut reader = terrain.reader();
        for stride in [1, 2, 4, 8, 16, 32, 64, 128, 256] {
            // Around the highest peak, where the error is greatest.
            let region = square(peak.map(|at| at - 12 * stride as i32), 24).with_stride(stride);
            let mut exact = [0.0; 24 * 24];
            let mut rough = exact;
            reader.fill(region, Planes::default().with_height(&mut exact)).unwrap();
            reader.fill_approximate(region, Planes::default().with_height(&mut rough)).unwrap();
            let errors = exact.iter().zip(rough).map(|(exact, rough)| (exact - rough).abs() * SCALE / stride as f32);
            let [usual, worst] = [mean(errors.clone()) as f32, errors.fold(0.0, f32::max)];
            assert!(
                usual < 0.5 && worst < 4.0 && (stride > 2 || worst == 0.0),
                "seed {seed}, {stride}: {usual}, {worst}"
            );

            // A part of it agrees with the whole.
            let part = square(peak.map(|at| at - 7 * stride as i32), 1).with_stride(stride);
            reader.fill_approximate(part, Planes::default().with_height(&mut exact[..1])).unwrap();
            assert_eq!(exact[0], rough[5 * 24 + 5]);
        }
    }
}
