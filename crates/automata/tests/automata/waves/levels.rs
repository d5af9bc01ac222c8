//! Sloshing, pipes and rest.

use lite_automata::{Edge, Edges, MaterialId as M, World, WorldOptions};

use super::{Scene, both_ways};
use crate::support::{count, fill, heights, run, settle};

#[test]
fn a_dam_climbs_the_far_wall_sends_a_wave_back_and_sleeps_flat() {
    both_ways([200, 130], |scene| {
        scene.fill([0, 0], [60, 100], M::WATER);
        let mut far = 0;
        scene.watch(250, |scene| far = far.max(scene.level(198, 0)));
        scene.check(far >= 45, far);
        let drained = scene.level(5, 0);
        let mut near = 0;
        scene.watch(250, |scene| near = near.max(scene.level(5, 0)));
        scene.check(drained < 30 && near >= 38, [drained, near]);

        scene.settle(1500);
        let [lowest, highest] = scene.levels(0..200, 0);
        scene.check(highest - lowest <= 1 && (lowest..=highest).contains(&30), [lowest, highest]);
    });
}

#[test]
fn a_deep_lake_neither_froths_nor_rings() {
    both_ways([70, 440], |scene| {
        scene.fill([0, 0], [70, 400], M::WATER);
        let start = scene.places_of(M::WATER);
        scene.watch(100, |scene| assert_eq!(scene.world.flow(scene.place([30, 200])), Some([0.0; 2])));
        scene.settle(50);
        assert_eq!(scene.places_of(M::WATER), start);

        // A splash leaves no bubbles in it, and dies down.
        scene.ball([30, 420], 6, M::WATER);
        scene.watch(300, |scene| scene.check(scene.levels(20..50, 300)[0] > 375, "a bubble"));
        scene.settle(2500);
        let [lowest, highest] = scene.levels(0..70, 0);
        scene.check(highest - lowest <= 1, [lowest, highest]);
    });
}

#[test]
fn a_lake_falls_asleep_however_full_its_top_row_is() {
    for seed in 0..12 {
        let width = 50 + seed * 37 % 60;
        let mut world =
            World::new([width, 64], WorldOptions::default().with_waves(true).with_seed(seed.into())).unwrap();
        fill(&mut world, [0, 0], [width, 10 + seed * 13 % 25], M::WATER);
        fill(&mut world, [20, 48], [5 + seed, 9], M::WATER);
        settle(&mut world, 1500);
        let heights = heights(&world, M::WATER);
        assert!(heights.iter().max().unwrap() - heights.iter().min().unwrap() <= 1, "scene {seed}: {heights:?}");
    }
}

#[test]
fn a_lake_deeper_than_any_pressure_rests() {
    let mut world = World::lifelike([8, 2500]).unwrap();
    fill(&mut world, [0, 0], [8, 2400], M::WATER);
    settle(&mut world, 150);
    assert_eq!(heights(&world, M::WATER), [2400; 8]);
}

/// Two vessels 12 wide with their floors at 30, joined by a pipe that winds up and down under them.
fn vessels(scene: &mut Scene, bore: i32) {
    scene.fill([0, 0], [140, 110], M::BEDROCK);
    scene.fill([0, 30], [12, 80], M::AIR);
    scene.fill([128, 30], [12, 80], M::AIR);
    let corners = [[4, 30], [4, 4], [30, 4], [30, 24], [60, 24], [60, 2], [90, 2], [90, 20], [132, 20], [132, 30]];
    for pair in corners.windows(2) {
        let low = [0, 1].map(|axis| pair[0][axis].min(pair[1][axis]));
        scene.fill(low, [0, 1].map(|axis| (pair[0][axis] - pair[1][axis]).abs() + bore), M::AIR);
    }
}

fn check_level(scene: &Scene) {
    let levels = [scene.levels(0..12, 30), scene.levels(128..140, 30)];
    let levels = levels.as_flattened();
    scene.check(levels.iter().max().unwrap() - levels.iter().min().unwrap() <= 2 && levels[2] > 33, levels);
}

#[test]
fn two_vessels_level_through_a_winding_pipe_that_starts_empty() {
    for bore in [1, 2, 4] {
        both_ways([140, 110], |scene| {
            vessels(scene, bore);
            scene.fill([0, 30], [12, 76], M::WATER);
            if bore == 4 {
                scene.run(500);
                scene.fill([0, 70], [12, 36], M::WATER);
            }
            scene.settle(6000);
            check_level(scene);
        });
    }
}

#[test]
fn a_vessel_that_is_filled_drop_by_drop_wakes_its_pipe() {
    both_ways([140, 110], |scene| {
        vessels(scene, 1);
        scene.fill([0, 30], [12, 40], M::WATER);
        scene.settle(6000);
        for drop in 0..120 {
            scene.fill([drop % 12, scene.level(drop % 12, 30)], [1, 1], M::WATER);
            scene.run(25);
        }
        scene.settle(4000);
        check_level(scene);
    });
}

#[test]
fn a_siphon_drains_a_tank_and_then_breaks() {
    both_ways([130, 120], |scene| {
        scene.fill([0, 60], [52, 1], M::BEDROCK);
        scene.fill([51, 60], [1, 45], M::BEDROCK);
        scene.fill([0, 61], [51, 35], M::WATER);
        // A primed hose, from 6 cells over the floor of the tank to 15 under it.
        scene.fill([46, 67], [5, 43], M::BEDROCK);
        scene.fill([51, 45], [6, 65], M::BEDROCK);
        scene.fill([47, 67], [3, 42], M::WATER);
        scene.fill([47, 106], [9, 3], M::WATER);
        scene.fill([53, 45], [3, 64], M::WATER);
        scene.settle(5000);
        let [lowest, highest] = scene.levels(0..45, 61);
        scene.check(lowest >= 63 && highest <= 70, [lowest, highest]);
        scene.check(scene.at([51, 108]) == M::AIR && scene.at([54, 80]) == M::AIR, "the hose is still full");
    });
}

#[test]
fn liquid_leaves_by_open_edges_and_does_not_hang_from_a_ceiling() {
    for edges in [Edges { bottom: Edge::Open, ..Edges::default() }, Edges::OPEN] {
        let mut world = World::new([90, 70], WorldOptions::lifelike().with_edges(edges)).unwrap();
        fill(&mut world, [0, 64], [90, 6], M::WATER);
        settle(&mut world, 2500);
        assert_eq!(count(&world, M::WATER), 0);
    }
}

#[test]
fn a_stone_in_a_wide_sea_does_not_wake_the_far_end_before_a_wave_could() {
    let mut world = World::lifelike([4000, 128]).unwrap();
    fill(&mut world, [0, 0], [4000, 80], M::WATER);
    settle(&mut world, 150);
    fill(&mut world, [20, 100], [16, 16], M::SAND);
    // A long wave runs at the root of gravity times depth, which is under 2 cells a step here. So it is not half way
    // when this ends, though the sound that stands in for pressure would be.
    for step in 0..600 {
        world.step();
        let furthest = world.chunks().filter(|chunk| chunk.is_awake).map(|chunk| chunk.bounds.origin[0]).max();
        assert!(furthest.unwrap() < 1600, "{furthest:?} at step {step}");
    }
}

#[test]
fn it_does_not_drift_to_one_side() {
    let mut lean = 0;
    for seed in 0..4 {
        let mut world = World::new([192, 100], WorldOptions::lifelike().with_seed(seed)).unwrap();
        fill(&mut world, [71, 0], [50, 80], M::WATER);
        for _ in 0..10 {
            run(&mut world, 40);
            let sum: i32 = crate::support::places_of(&world, M::WATER).iter().map(|[x, _]| 2 * x - 191).sum();
            lean += sum;
        }
    }
    // The mean distance of the centre of mass from the middle, in cells.
    let lean = f64::from(lean) / (2.0 * 4000.0 * 40.0);
    assert!(lean.abs() < 0.5, "{lean}");
}
