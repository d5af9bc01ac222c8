//! Archimedes, with torque.

use lite_automata::{MaterialId as M, standard};
use lite_automata_physics::rapier::BridgeOptions;
use lite_automata_physics::rapier::rapier2d::prelude::*;

use super::{Rig, ball, cuboid};
use crate::support::{count_in, fill, level, world};

fn lake(width: u32, depth: u32) -> Rig {
    let mut rig = Rig::with_options(world([width, 160]), BridgeOptions::default().with_settle_after(None));
    fill(&mut rig.world, [0, 0], [width, depth], M::WATER);
    rig
}

#[test]
fn density_500_floats_half_under_and_lets_both_worlds_sleep() {
    let capsule = ColliderBuilder::capsule_x(1.0, 0.6).density(500.0);
    for (gravity, (collider, height)) in [9.81, 30.0].into_iter().flat_map(|it| {
        [it; 4].into_iter().zip([
            (cuboid([48.0, 20.0], 500.0), 20.0),
            (cuboid([20.0; 2], 500.0), 20.0),
            (ball(12.0, 500.0), 24.0),
            (capsule.clone(), 19.2),
        ])
    }) {
        let mut rig = lake(160, 60);
        rig.physics.gravity.y = -gravity;
        let id = rig.add([80.0, 90.0], 0.1, collider);
        rig.run(1500);
        // Each shape is symmetric about its centre, so however it lies it is half under when that is at the surface.
        let surface = (level(&rig.world, 0..8) + level(&rig.world, 152..160)) / 2.0;
        assert!(
            (rig.centre(id).y - surface).abs() <= 0.05 * height,
            "{gravity} {} {surface}{}",
            rig.centre(id),
            rig.picture()
        );
        assert!(rig.is_asleep(), "{gravity} {height}: {:?}", rig.body(id).vels());
        assert_eq!(rig.count(M::WATER), 9600);
    }
}

#[test]
fn density_2000_sinks_with_a_splash() {
    let mut rig = lake(128, 60);
    let id = rig.add([64.0, 140.0], 0.0, cuboid([20.0, 12.0], 2000.0));
    let mut most_in_flight = 0;
    for _ in 0..600 {
        rig.run(1);
        most_in_flight = most_in_flight.max(rig.world.debris().len());
        assert_eq!(rig.count(M::WATER), 128 * 60);
    }
    assert!(most_in_flight > 30 && rig.centre(id).y < 10.5 && rig.is_asleep(), "{most_in_flight}{}", rig.picture());
}

#[test]
fn a_plank_rights_itself() {
    for angle in [0.5, 1.4, 1.7, -1.2] {
        let mut rig = lake(160, 70);
        let id = rig.add([80.0, 75.0], angle, cuboid([56.0, 6.0], 500.0));
        rig.run(1200);
        assert!(rig.body(id).rotation().sin().abs() < 0.04 && rig.is_asleep(), "{angle}{}", rig.picture());
    }
}

#[test]
fn a_hollow_boat_floats_dry_and_raises_the_level_by_its_mass() {
    for is_piece in [false, true] {
        let mut rig = lake(160, 40);
        // 64 x 3 and twice 3 x 25 cells of glass, at 2,500.
        let id = if is_piece {
            fill(&mut rig.world, [48, 42], [64, 28], standard::GLASS);
            fill(&mut rig.world, [51, 45], [58, 25], M::AIR);
            rig.loosen([48, 42]).unwrap()
        } else {
            let id = rig.add([80.0, 43.5], 0.0, cuboid([64.0, 3.0], 2500.0));
            for side in [-30.5, 30.5] {
                rig.physics
                    .insert_collider(cuboid([3.0, 25.0], 2500.0).translation(Vector::new(side, 14.0) / 16.0), Some(id));
            }
            id
        };
        rig.run(1200);
        let x = rig.centre(id).x as i32;
        // Only spray gets in.
        assert!(count_in(&rig.world, [x - 27, 36], [54, 30], M::WATER) < 30 && rig.is_asleep(), "{}", rig.picture());
        for columns in [0..10, 150..160] {
            assert!((level(&rig.world, columns) - 40.0 - 342.0 * 2.5 / 160.0).abs() <= 1.0, "{}", rig.picture());
        }

        let afloat = rig.centre(id).y;
        for _ in 0..8 {
            let x = rig.centre(id).x as i32;
            fill(&mut rig.world, [x - 15, 75], [30, 6], M::WATER);
            rig.run(60);
        }
        rig.run(600);
        assert!(rig.centre(id).y < afloat - 20.0, "a flooded boat sinks{}", rig.picture());
        assert_eq!(rig.count(M::WATER), 6400 + 1440);
    }
}

#[test]
fn a_sleeping_raft_follows_the_level() {
    let mut rig = lake(160, 30);
    let id = rig.add([80.0, 34.0], 0.0, cuboid([48.0, 10.0], 500.0));
    rig.run(600);
    assert!(rig.is_asleep());
    let before = rig.centre(id).y;
    for _ in 0..10 {
        fill(&mut rig.world, [0, 100], [16, 20], M::WATER);
        rig.run(60);
    }
    rig.run(600);
    assert!((rig.centre(id).y - before - 20.0).abs() < 1.5, "{}", rig.picture());
}

#[test]
fn a_body_as_light_as_air_lies_on_the_water() {
    let mut rig = lake(128, 60);
    let id = rig.add([64.0, 20.0], 0.0, ball(6.0, 1.0));
    let highest = (0..900).map(|_| (rig.run(1), rig.centre(id).y).1).fold(0.0, f32::max);
    assert!(
        highest < 110.0 && (rig.centre(id).y - 66.0).abs() < 2.0 && rig.is_asleep(),
        "{highest} {}",
        rig.centre(id)
    );
}

#[test]
fn displaced_liquid_does_not_cross_a_wall() {
    for collider in [super::ball(12.0, 3000.0), cuboid([19.2; 2], 3000.0)] {
        let mut rig = Rig::new(crate::support::funnel(M::BEDROCK));
        let body = rig.add([64.5, 78.4], 0.785, collider);
        rig.body(body).set_linear_damping(8.0);
        rig.run(500);
        assert!(rig.centre(body).y < 62.0);
        assert_eq!((crate::support::leaked(&rig.world), rig.count(M::WATER)), (0, 441), "{}", rig.picture());
    }
}
