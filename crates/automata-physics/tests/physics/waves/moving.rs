//! What a body does to liquid.

use lite_automata::MaterialId as M;
use lite_automata_physics::rapier::rapier2d::prelude::{ColliderBuilder, RigidBodyBuilder};

use super::{Lake, Layer, TWO_WAYS, WAYS};
use crate::support::units;

#[test]
fn a_ball_that_drops_in_makes_a_crater_spray_and_ripples_that_reach_the_far_shore() {
    for way in WAYS {
        let mut lake = Lake::new(way, [256, 140], 60);
        lake.run(1);
        lake.add_ball([90.0, 118.0], 26.0, 1500.0);
        let mut crater = 0;
        let mut spray = 0;
        let mut ripples = [0.0_f32; 2];
        for _ in 0..260 {
            lake.run(1);
            assert_eq!(lake.count(M::WATER), 256 * 60, "{}", lake.show());
            crater = crater.max(lake.count_in([70, 0], [40, 60], M::AIR));
            spray = spray.max(lake.world.debris().iter().filter(|drop| drop.place()[1] > 70).count());
            ripples = [ripples[0].max(lake.level(188..192)), ripples[1].max(lake.level(252..256))];
        }
        // The ball raises the whole lake by 2 cells, which is no ripple.
        assert!(crater > 200 && spray > 20, "{way:?}: {crater} {spray}");
        assert!(ripples.iter().all(|&crest| crest >= 64.0), "{way:?}: {ripples:?}");
        assert!((lake.centre(0)[0] - 90.0).abs() < 6.0 && lake.centre(0)[1] < 15.0, "{}", lake.show());
    }
}

#[test]
fn a_boat_under_way_has_a_bow_wave_and_a_dip_astern() {
    for way in WAYS {
        let mut lake = Lake::new(way, [192, 64], 40);
        lake.add_box([70.0, 41.0], [40.0, 20.0], 500.0);
        lake.run(100);
        for _ in 0..60 {
            lake.drive(0, 0.6);
            lake.run(1);
        }
        let x = lake.centre(0)[0] as i32;
        assert!(lake.level(x + 23..x + 35) > lake.level(x - 35..x - 23) + 2.0, "{}", lake.show());
        assert!(lake.flow([x + 34, 38])[0] > 0.05, "{:?} {}", lake.flow([x + 34, 38]), lake.show());
    }
}

#[test]
fn a_body_under_water_pulls_a_wake_along_and_leaves_no_air() {
    for way in WAYS {
        let mut lake = Lake::new(way, [128, 128], 100);
        lake.add_box([36.0, 50.0], [16.0, 16.0], 1000.0);
        lake.run(100);
        for _ in 0..60 {
            lake.drive(0, 0.8);
            lake.run(1);
            assert_eq!(lake.count_in([0, 0], [128, 90], M::AIR), 0, "{}", lake.show());
        }
        let [x, y] = lake.centre(0).map(|along| along as i32);
        assert!(lake.flow([x - 20, y])[0] > 0.1, "{:?} {}", lake.flow([x - 20, y]), lake.show());
    }
}

#[test]
fn a_kinematic_wheel_drives_a_current() {
    for way in WAYS.into_iter().filter(|way| way.is_rapier) {
        let mut lake = Lake::new(way, [192, 110], 44);
        lake.fill([24, 16], [144, 1], M::STONE);
        // Anticlockwise, so the blade that is in the water goes to the right.
        let wheel = RigidBodyBuilder::kinematic_velocity_based().angvel(2.0 * lake.sign());
        let wheel = wheel.translation(units(lake.point([96.0, 52.0])).into());
        let Layer::Rapier(_, physics, _) = &mut lake.layer else { unreachable!() };
        physics.insert(wheel, ColliderBuilder::cuboid(30.0 / 16.0, 2.0 / 16.0));
        lake.run(300);
        let back = (0..200).map(|_| (lake.run(1), lake.flow([96, 8])[0]).1).sum::<f32>() / 200.0;
        assert!(back < -0.05, "{back} {}", lake.show());
    }
}

#[test]
fn a_body_that_sinks_through_a_deep_lake_raises_no_froth() {
    for way in TWO_WAYS {
        let mut lake = Lake::new(way, [64, 440], 400);
        lake.run(1);
        lake.add_box([28.0, 340.0], [16.0, 16.0], 3000.0);
        lake.run(100);
        for _ in 0..50 {
            lake.run(10);
            assert_eq!(lake.count_in([0, 0], [64, 395], M::AIR), 0, "{}", lake.show());
        }
        assert!(lake.centre(0)[1] < 12.0, "{}", lake.show());
    }
}

#[test]
fn a_boat_does_not_mix_oil_into_water() {
    for way in TWO_WAYS {
        let mut lake = Lake::new(way, [160, 96], 36);
        lake.fill([0, 36], [160, 6], M::OIL);
        lake.run(1);
        lake.add_box([70.0, 54.0], [40.0, 24.0], 700.0);
        for _ in 0..150 {
            lake.run(1);
            assert_eq!([M::WATER, M::OIL].map(|liquid| lake.count(liquid)), [160 * 36, 160 * 6]);
        }
        lake.run(500);
        assert_eq!(lake.count_in([0, 0], [160, 36], M::OIL), 0, "{}", lake.show());
    }
}

#[test]
fn nothing_that_a_body_does_passes_a_thin_wall() {
    for way in WAYS {
        // A full-height wall, and a lower pool with a boat behind it.
        let mut lake = Lake::new(way, [128, 128], 20);
        lake.fill([0, 0], [80, 50], M::WATER);
        lake.fill([80, 0], [1, 128], M::BEDROCK);
        lake.add_box([90.0, 21.0], [16.0, 8.0], 500.0);
        lake.run(300);
        let before = lake.centre(0);
        lake.add_box([66.0, 100.0], [24.0, 16.0], 700.0);
        lake.add_ball([30.0, 110.0], 20.0, 2500.0);
        for _ in 0..200 {
            lake.drive(1, 0.5);
            lake.run(1);
            assert_eq!(lake.count_in([81, 0], [47, 128], M::WATER), 47 * 20, "{}", lake.show());
            let after = lake.centre(0);
            assert!((0..2).all(|axis| (after[axis] - before[axis]).abs() < 0.2), "{after:?} {}", lake.show());
        }
    }
}
