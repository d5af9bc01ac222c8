//! What liquid does to a body.

use lite_automata::{MaterialId as M, Materials, World, WorldOptions, standard};
use lite_automata_physics::{CharacterOptions, Controls};

use super::{Lake, Layer, TWO_WAYS, WAYS, Way};
use crate::support::units;

/// A ring: the water goes left under a shelf, and so comes back to the right over it.
fn mill_race(way: Way, sub_steps: u8) -> Lake {
    let options = WorldOptions::lifelike().with_sub_steps(sub_steps);
    let mut lake = Lake::in_world(way, World::with_materials([192, 64], options, Materials::lifelike()).unwrap());
    lake.fill([0, 0], [192, 44], M::WATER);
    lake.fill([16, 16], [160, 1], M::STONE);
    lake
}

fn pump_race(lake: &mut Lake, steps: usize) {
    for _ in 0..steps {
        lake.pump([76, 0], [40, 16], -0.03);
        lake.run(1);
    }
}

#[test]
fn a_lake_falls_asleep_around_a_boat_and_stays_so() {
    for way in WAYS {
        let mut lake = Lake::new(way, [128, 64], 30);
        lake.add_box([60.0, 45.0], [20.0, 12.0], 500.0);
        (0..40).for_each(|_| lake.run(if lake.is_asleep() { 0 } else { 50 }));
        for _ in 0..300 {
            assert!(lake.is_asleep(), "{}", lake.show());
            lake.run(1);
        }
    }
}

#[test]
fn a_boat_comes_to_rest_at_its_draught_in_level_water() {
    for way in WAYS {
        for (size, density) in [([20.0, 12.0], 500.0), ([64.0, 20.0], 600.0)] {
            let mut lake = Lake::new(way, [128, 64], 30);
            lake.add_box([60.0, 42.0], size, density);
            lake.run(700);
            assert!(lake.bodies_rest(), "{}", lake.show());

            // Archimedes: the level is that of the water and the boat's mass in water together.
            let draught = size[1] * density / 1000.0;
            let level = 30.0 + size[0] * draught / 128.0;
            for columns in [0..16, 112..128] {
                assert!((lake.level(columns) - level).abs() <= 1.0, "{}", lake.show());
            }
            let centre = lake.centre(0);
            assert!((centre[1] - size[1] / 2.0 + draught - level).abs() <= 1.5, "{centre:?} {}", lake.show());
            assert!((centre[0] - 60.0).abs() < 4.0, "it has drifted to {centre:?}, {way:?}");
            lake.run(100);
            assert!(lake.bodies_rest() && lake.centre(0) == centre, "{}", lake.show());
        }
    }
}

#[test]
fn water_poured_on_one_side_of_a_boat_ends_level_on_both() {
    for way in WAYS {
        let mut lake = Lake::new(way, [128, 64], 26);
        lake.add_box([64.0, 32.0], [48.0, 24.0], 300.0);
        lake.run(100);
        lake.fill([0, 32], [20, 16], M::WATER);
        lake.run(800);
        assert!((lake.level(0..10) - lake.level(118..128)).abs() <= 1.0, "{}", lake.show());
        assert!(lake.comes_to_rest(), "{}", lake.show());
    }
}

#[test]
fn a_boat_at_rest_bobs_with_the_waves_that_reach_it() {
    for way in WAYS {
        // The same lake with no boat tells where the surface would be.
        let mut open = Lake::new(way, [192, 64], 40);
        let mut lake = Lake::new(way, [192, 64], 40);
        lake.add_box([150.0, 40.0], [16.0, 8.0], 500.0);
        lake.run(200);
        assert!(lake.bodies_rest(), "{}", lake.show());
        [&mut open, &mut lake].into_iter().for_each(|lake| lake.fill([0, 41], [50, 16], M::WATER));

        let mut heights = Vec::new();
        for _ in 0..80 {
            [&mut open, &mut lake].into_iter().for_each(|lake| lake.run(5));
            let [x, y] = lake.centre(0);
            let surface = open.level(x as i32 - 8..x as i32 + 8);
            assert!((y - surface).abs() < 4.0, "{y} is not at {surface}: {}", lake.show());
            heights.push(y);
        }
        let crest = (0..heights.len()).max_by(|&a, &b| heights[a].total_cmp(&heights[b])).unwrap();
        let trough = heights[crest..].iter().copied().fold(f32::MAX, f32::min);
        assert!(heights[crest] > 46.0 && trough < heights[crest] - 4.0, "{way:?}: {heights:?}");
    }
}

#[test]
fn a_hollow_boat_pitches_with_a_wave_and_stays_dry() {
    for way in WAYS.into_iter().filter(|way| way.is_rapier) {
        let mut lake = Lake::new(way, [240, 110], 45);
        lake.fill([108, 46], [64, 26], standard::GLASS);
        lake.fill([110, 48], [60, 24], M::AIR);
        let keel = lake.rect([108, 46], [1, 1]).origin;
        let Layer::Rapier(bridge, physics, handles) = &mut lake.layer else { unreachable!() };
        handles.push(bridge.loosen(&mut lake.world, physics, keel).unwrap().unwrap());
        lake.run(200);
        lake.fill([0, 48], [50, 20], M::WATER);

        let mut angles = Vec::new();
        for _ in 0..200 {
            lake.run(1);
            let Layer::Rapier(_, physics, handles) = &lake.layer else { unreachable!() };
            angles.push(physics.bodies[handles[0]].rotation().angle() * lake.sign());
        }
        // The wave lifts the left end first, which turns the boat clockwise.
        let first_tilt = angles.iter().find(|angle| angle.abs() > 0.04);
        assert!(first_tilt.is_some_and(|&angle| angle < 0.0), "{way:?}: {angles:?}");
        let [x, y] = lake.centre(0).map(|along| along as i32);
        assert!(lake.count_in([x - 26, y - 2], [52, 12], M::WATER) < 10, "{}", lake.show());
    }
}

#[test]
fn a_current_carries_a_floating_body_at_about_its_own_speed() {
    for (way, sub_steps) in WAYS.into_iter().zip([1, 2, 2, 1]) {
        let mut open = mill_race(way, sub_steps);
        let mut lake = mill_race(way, sub_steps);
        [&mut open, &mut lake].into_iter().for_each(|lake| pump_race(lake, 200));
        lake.add_box([40.0, lake.level(32..48) + 1.0], [16.0, 8.0], 500.0);
        [&mut open, &mut lake].into_iter().for_each(|lake| pump_race(lake, 90));

        // A speck in the lake without a boat goes with the flow there.
        let start = lake.centre(0)[0];
        let mut speck = start;
        while speck < start + 50.0 {
            assert!(open.world.tick() < 2000, "there is no current");
            [&mut open, &mut lake].into_iter().for_each(|lake| pump_race(lake, 1));
            speck += open.flow([speck as i32, 38])[0] * f32::from(sub_steps);
        }
        let share = (lake.centre(0)[0] - start) / (speck - start);
        assert!((0.7..1.2).contains(&share), "{share} with {sub_steps}: {}", lake.show());
    }
}

#[test]
fn a_current_carries_a_swimmer_who_can_swim_against_it() {
    for way in WAYS.into_iter().filter(|way| !way.is_rapier) {
        let [idle, upstream] = [0.0, -1.0].map(|walk| {
            let mut lake = mill_race(way, 1);
            pump_race(&mut lake, 200);
            let position = units(lake.point([96.0, 40.0]));
            let controls = Controls::default().with_walk(walk * lake.sign());
            let Layer::Own(bodies, ids) = &mut lake.layer else { unreachable!() };
            ids.push(bodies.add_character(position, CharacterOptions::default()).unwrap());
            bodies.get_mut(ids[0]).unwrap().set_controls(controls).unwrap();
            pump_race(&mut lake, 90);
            lake.centre(0)[0] - 96.0
        });
        assert!(idle > 15.0 && upstream < 0.0, "{way:?}: {idle} {upstream}");
    }
}

#[test]
fn a_flood_sweeps_a_crate_off_dry_ground() {
    for way in WAYS {
        let mut lake = Lake::new(way, [240, 96], 0);
        lake.fill([0, 0], [60, 80], M::WATER);
        lake.add_box([110.0, 8.0], [16.0, 16.0], 600.0);
        lake.run(150);
        assert!(lake.centre(0)[0] > 150.0, "{}", lake.show());
    }
}

#[test]
fn a_pour_does_not_lift_a_light_crate() {
    for way in WAYS {
        let mut lake = Lake::new(way, [96, 192], 0);
        lake.fill([44, 0], [8, 90], M::STONE);
        lake.add_box([48.0, 96.0], [12.0, 12.0], 150.0);
        lake.run(10);
        [34, 54].into_iter().for_each(|x| lake.fill([x, 125], [8, 60], M::WATER));
        let mut has_passed = false;
        for _ in 0..70 {
            lake.run(1);
            has_passed |= lake.count_in([34, 90], [28, 12], M::WATER) > 120;
            assert!(lake.centre(0)[1] < 96.5, "{}", lake.show());
        }
        assert!(has_passed);
    }
}

#[test]
fn a_crowd_of_boxes_comes_to_rest() {
    for way in TWO_WAYS {
        let mut lake = Lake::new(way, [128, 96], 40);
        (0..6_u8).map(f32::from).for_each(|at| lake.add_box([19.0 + 18.0 * at, 50.0 + 3.0 * at], [16.0, 10.0], 500.0));
        lake.run(500);
        assert!(lake.comes_to_rest(), "{}", lake.show());
        assert!((0..6).all(|body| (lake.centre(body)[1] - 43.75).abs() < 2.0), "{}", lake.show());
    }
}
