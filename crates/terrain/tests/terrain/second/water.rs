//! Rivers reach the sea, wind, and stay in their beds.

use std::collections::HashMap;
use std::f64::consts::TAU;
use std::iter::successors;
use std::sync::LazyLock;

use lite_terrain::{Landscape, Reach, Reader, Terrain, Tile};

use super::{SCALE, SEEDS, around, bare, distance, median, pairs, reaches};
use crate::support::{mean, square, tiles};

/// The default landscape of one of the seeds, and its rivers. Several tests share them.
fn survey(seed: u64) -> (Terrain, Vec<Reach>) {
    static SURVEYS: LazyLock<[(Terrain, Vec<Reach>); 4]> = LazyLock::new(|| {
        SEEDS.map(|seed| {
            let terrain = bare(seed, Landscape::second());
            let all = reaches(&terrain, square([-12_000; 2], 24_000));
            assert!(all.len() > 1000);
            (terrain, all)
        })
    });
    SURVEYS[SEEDS.iter().position(|&own| own == seed).unwrap()].clone()
}

fn follow(reader: &mut Reader, reach: &Reach) -> Vec<Reach> {
    successors(Some(*reach), |reach| reader.downstream(reach)).collect()
}

fn tile_at(terrain: &Terrain, reader: &mut Reader, place: [f64; 2]) -> (Tile, String) {
    let mut tile = [Tile::default()];
    let region = square(place.map(|at| at.round() as i32), 1);
    reader.fill(region, lite_terrain::Planes::default().with_tiles(&mut tile)).unwrap();
    (tile[0], terrain.name(tile[0].biome.unwrap()).into())
}

#[test]
fn rivers_fall_and_widen_through_lakes_to_the_sea() {
    for seed in SEEDS {
        let (terrain, all) = survey(seed);
        let mut reader = terrain.reader();
        let mut through_lakes = 0;
        for (n, reach) in all.iter().enumerate() {
            assert!(reach.levels[0] >= reach.levels[1], "{reach:?}");
            let end = terrain.course(reach)[8];
            let next = reader.downstream(reach);
            assert_eq!(next.is_none(), reach.is_mouth);
            if let Some(next) = next {
                assert!(next.levels[0] == reach.levels[1] && next.width >= reach.width - 1e-4, "{reach:?}, {next:?}");
                assert!(distance(terrain.course(&next)[0], end) < 0.01);
            }
            if next.is_none() || n % 16 == 0 {
                let (tile, biome) = tile_at(&terrain, &mut reader, end);
                assert!(tile.water_level > tile.height, "{reach:?} ends in {biome}");
                through_lakes += usize::from(next.is_some() && biome == "lake");
            }
        }
        let ends = all.iter().step_by(11).map(|reach| follow(&mut reader, reach).last().unwrap().levels[1]);
        let to_sea = mean(ends.map(|level| u8::from(level == 0.0)));
        println!("seed {seed}: {to_sea:.3} reach the sea");
        assert!(to_sea >= 0.9 && through_lakes > 0, "seed {seed}: {to_sea}, {through_lakes}");
    }
}

#[test]
fn few_confluences_have_more_than_two_inflows() {
    for seed in SEEDS {
        let (terrain, all) = survey(seed);
        let mut reader = terrain.reader();
        // The inflows of a point: the reaches that end there, and the river itself if it passes in mid-reach.
        let key = |place: [f64; 2]| place.map(|at| (at / 2.0).round() as i64);
        let starts: HashMap<_, _> = all.iter().map(|reach| (key(terrain.course(reach)[0]), ())).collect();
        let mut inflows = HashMap::new();
        for next in all.iter().filter_map(|reach| reader.downstream(reach)) {
            let place = key(terrain.course(&next)[0]);
            *inflows.entry(place).or_insert(usize::from(!starts.contains_key(&place))) += 1;
        }
        let crowded = mean(inflows.values().filter(|&&count| count >= 2).map(|&count| u8::from(count > 2)));
        println!("seed {seed}: {crowded:.3} of confluences are crowded");
        assert!(crowded < 0.1, "seed {seed}: {crowded}");
    }
}

#[test]
fn lowland_rivers_meander_deepen_and_end_in_estuaries() {
    for seed in SEEDS {
        let (terrain, all) = survey(seed);
        let mut reader = terrain.reader();
        let mut sinuosities = Vec::new();
        let mut depths = [Vec::new(), Vec::new()];
        let mut flares = Vec::new();
        for reach in all.iter().step_by(7) {
            let stretch: Vec<_> = successors(Some(*reach), |reach| reader.downstream(reach)).take(5).collect();
            let points: Vec<_> = stretch.iter().take(4).flat_map(|reach| terrain.course(reach)).collect();
            let length: f64 = points.array_windows().map(|&[from, to]| distance(from, to)).sum();
            let fall = f64::from((reach.levels[0] - stretch[stretch.len().min(4) - 1].levels[1]) * SCALE);
            let (tile, biome) = tile_at(&terrain, &mut reader, points[4]);
            if biome == "river" && stretch.len() > 4 && reach.width > 4.0 && fall / length < 0.01 {
                sinuosities.push(length / distance(points[0], points[points.len() - 1]));
            }
            if biome == "river" && !(4.0..10.0).contains(&reach.width) {
                depths[usize::from(reach.width > 4.0)].push(f64::from((tile.water_level - tile.height) * SCALE));
            }
        }
        for mouth in all.iter().filter(|reach| reach.is_mouth && reach.levels[0] == 0.0 && reach.width > 6.0) {
            // The water across the river, where its last reach starts.
            let [at, ahead, ..] = terrain.course(mouth);
            let across = [at[1] - ahead[1], ahead[0] - at[0]].map(|by| by / distance(at, ahead));
            let wet = (-20..=20).filter(|&n| {
                let place = [0, 1].map(|axis| at[axis] + across[axis] * 2.0 * f64::from(n));
                tile_at(&terrain, &mut reader, place).0.height < 0.0
            });
            flares.push(2.0 * wet.count() as f64 / f64::from(mouth.width));
        }
        let [sinuosity, flare] = [sinuosities, flares].map(median);
        let [brook, river] = depths.map(median);
        println!("seed {seed}: sinuosity {sinuosity:.2}, depths {brook:.1} and {river:.1}, mouths {flare:.1} as wide");
        assert!(sinuosity >= 1.3 && river > 2.0 && river > 2.0 * brook && flare > 2.0, "seed {seed}");
    }
}

#[test]
fn valleys_have_no_favoured_bearing_or_spacing() {
    let landscape = Landscape::second().with_continent_size(1e5).with_land(1.0);
    for seed in [3, 42] {
        let terrain = bare(seed, landscape.clone());
        let all = reaches(&terrain, square([-16_000; 2], 32_000));
        let lines: Vec<_> = all.iter().map(|reach| terrain.course(reach)).map(|[from, .., to]| [from, to]).collect();
        let strength = |phase: &dyn Fn(&[[f64; 2]; 2]) -> f64| {
            mean(lines.iter().map(|line| phase(line).cos())).hypot(mean(lines.iter().map(|line| phase(line).sin())))
        };
        // A square lattice would show as the fourth harmonic of the bearings, and one of triangles as the sixth.
        for harmonic in [4.0, 6.0, 8.0] {
            let bias = strength(&|[from, to]| harmonic * (to[1] - from[1]).atan2(to[0] - from[0]));
            assert!(bias < 0.07, "seed {seed}: harmonic {harmonic} is {bias}");
        }
        for (axis, period) in [0, 1].into_iter().flat_map(|axis| [256.0, 512.0, 1024.0].map(|period| (axis, period))) {
            let bias = strength(&|[from, _]| TAU * from[axis] / period);
            assert!(bias < 0.1, "seed {seed}: a period of {period} is {bias}");
        }
    }
}

#[test]
fn water_is_held_by_its_banks_and_steps_only_at_waterfalls() {
    const SIDE: usize = 120;
    let wild = Landscape::second().with_mountains(2.0).with_rivers(2.0).with_erosion(2.0).with_continent_size(3000.0);
    let mut falls = 0;
    for (seed, landscape) in
        SEEDS.into_iter().zip([Landscape::second(), Landscape::island(), wild, Landscape::second()])
    {
        let terrain = crate::support::build(&lite_terrain::Config::default().with_seed(seed).with_model(landscape));
        let waterfall = terrain.id("waterfall");
        let mut reader = terrain.reader();
        // The steepest reaches are the hardest, and the rest are spread over the land.
        let mut all = reaches(&terrain, square([-8000; 2], 16_000));
        all.sort_by(|a, b| (b.levels[0] - b.levels[1]).total_cmp(&(a.levels[0] - a.levels[1])));
        let mut near = vec![Tile::default(); SIDE * SIDE];
        for reach in all[..20].iter().chain(all.iter().step_by(all.len() / 30)) {
            let region = around(terrain.course(reach)[2], SIDE as u32);
            reader.fill(region, lite_terrain::Planes::default().with_tiles(&mut near)).unwrap();
            for [high, low] in pairs(SIDE).flat_map(|[a, b]| [[near[a], near[b]], [near[b], near[a]]]) {
                let step = (high.water_level - low.water_level) * SCALE;
                if high.water_level > high.height && low.water_level == low.height {
                    assert!(step <= 0.01, "seed {seed}, {region:?}: {high:?} spills over {low:?}");
                } else if high.water_level > high.height && step > 1.0 {
                    assert_eq!(low.biome, waterfall, "seed {seed}, {region:?}: a step of {step}");
                    falls += 1;
                }
            }
        }
    }
    assert!(falls > 100);
}

#[test]
fn the_thinnest_streams_have_no_gaps() {
    for seed in SEEDS {
        let (terrain, all) = survey(seed);
        let thin: Vec<_> = all.iter().filter(|reach| reach.width < 2.5).collect();
        for reach in thin.iter().step_by(thin.len() / 12) {
            // Flood the wet tiles from one end, by their sides alone, and arrive at the other.
            let course = terrain.course(reach);
            let side = 2 * course.iter().map(|&point| distance(point, course[4]) as usize).max().unwrap() + 12;
            let region = around(course[4], side as u32);
            let mut is_wet: Vec<_> =
                tiles(&terrain, region).iter().map(|tile| tile.water_level > tile.height).collect();
            let [first, last] = [course[0], course[8]].map(|point| {
                let [x, y] = [0, 1].map(|axis| (point[axis].round() as i32 - region.origin[axis]) as usize);
                y * side + x
            });
            assert!(is_wet[last]);
            let mut open = vec![first];
            while let Some(n) = open.pop() {
                if is_wet.get_mut(n).is_some_and(std::mem::take) {
                    open.extend([n + 1, n.wrapping_sub(1), n + side, n.wrapping_sub(side)]);
                }
            }
            assert!(!is_wet[last], "seed {seed}: {reach:?}");
        }
    }
}
