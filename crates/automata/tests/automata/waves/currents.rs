//! What a flow carries, and how a game reads and pushes it.

use lite_automata::standard::SAWDUST;
use lite_automata::{MaterialId as M, Rect, Temperature, World, WorldError, WorldOptions};

use super::{Scene, both_ways};

fn sum_of_heat(world: &World) -> f64 {
    let capacity = |place| world.materials().get(world.cell(place).unwrap().material).unwrap().behaviour.heat_capacity;
    let heat = |place| f64::from(world.temperature(place).unwrap().to_celsius()) * f64::from(capacity(place));
    world.bounds().places().map(heat).sum()
}

fn warm(scene: &mut Scene, origin: [i32; 2], size: [i32; 2]) {
    for place in scene.rect(origin, size).places() {
        scene.world.set_temperature(place, Temperature::from_celsius(90)).unwrap();
    }
}

/// The mean column of the heat in the water, above 20 degrees.
fn centre_of_heat(scene: &Scene) -> f32 {
    let excess = |place| scene.world.temperature(scene.place(place)).unwrap().to_celsius() - 20.0;
    let water = scene.places_of(M::WATER);
    water.iter().map(|&place| place[0] as f32 * excess(place)).sum::<f32>()
        / water.iter().map(|&place| excess(place)).sum::<f32>()
}

/// A channel with a floor across its middle, round which a pump in the lower half drives the upper half to the right.
fn flume(scene: &mut Scene) -> impl Fn(&mut Scene, u32) + use<> {
    scene.fill([0, 0], [240, 50], M::WATER);
    scene.fill([25, 22], [190, 2], M::BEDROCK);
    |scene, steps| {
        for _ in 0..steps {
            scene.world.push_liquid(scene.rect([80, 0], [80, 22]), [-0.01 * scene.rightward(), 0.0]).unwrap();
            scene.world.step();
        }
    }
}

#[test]
fn a_pump_drives_a_current_that_carries_warmth_and_floating_powder() {
    both_ways([240, 80], |scene| {
        let pump = flume(scene);
        pump(scene, 600);
        let [rightward, _] = scene.world.flow(scene.place([120, 38])).unwrap();
        let speed = rightward * scene.rightward();
        scene.check(speed > 0.2, speed);

        warm(scene, [84, 32], [12, 8]);
        scene.fill([88, scene.level(90, 24) + 1], [4, 1], SAWDUST);
        let heat = sum_of_heat(&scene.world);
        pump(scene, 100);
        assert_eq!(sum_of_heat(&scene.world), heat);

        // Both go with the water, give or take the shear across the channel.
        let raft = scene.places_of(SAWDUST).iter().map(|&[x, _]| x as f32).sum::<f32>() / 4.0;
        let expected = 100.0 * speed;
        for moved in [centre_of_heat(scene) - 90.0, raft - 90.0] {
            scene.check(moved > 0.5 * expected && moved < 1.5 * expected, (centre_of_heat(scene), raft, expected));
        }
    });
}

#[test]
fn hot_water_is_still_hot_where_it_arrives() {
    both_ways([160, 70], |scene| {
        scene.fill([0, 0], [40, 60], M::WATER);
        warm(scene, [0, 0], [40, 60]);
        let heat = sum_of_heat(&scene.world);
        scene.watch(150, |scene| assert_eq!(sum_of_heat(&scene.world), heat));
        let arrived = scene.world.temperature(scene.place([150, 5])).unwrap().to_celsius();
        scene.check(scene.at([150, 5]) == M::WATER && arrived > 75.0, arrived);
    });
}

#[test]
fn a_ball_of_water_falls_as_on_earth() {
    let mut world = World::lifelike([40, 120]).unwrap();
    crate::support::fill(&mut world, [10, 90], [20, 20], M::WATER);
    crate::support::run(&mut world, 30);
    // 9.8 m/s², at 16 cells a metre and 60 steps a second.
    let expected = -9.8 * 16.0 / 3600.0 * 30.0;
    let [rightward, upward] = world.flow([20, 82]).unwrap();
    assert!(rightward.abs() < 0.02 && (upward / expected - 1.0).abs() < 0.2, "{rightward}, {upward}");
    assert_eq!(world.flow([2, 2]), Some([0.0; 2]));
    assert_eq!(world.flow([40, 2]), None);
}

#[test]
fn a_push_is_refused_without_waves_or_a_finite_speed_and_is_clipped_to_the_world() {
    let everywhere = Rect::new([i32::MIN; 2], [u32::MAX; 2]);
    let mut classic = World::new([8, 8], WorldOptions::default()).unwrap();
    assert_eq!(classic.push_liquid(everywhere, [1.0, 0.0]), Err(WorldError::NoWaves));
    assert_eq!(classic.flow([1, 1]), None);

    let mut world = World::lifelike([8, 8]).unwrap();
    crate::support::fill(&mut world, [0, 0], [8, 4], M::WATER);
    let hash = world.state_hash();
    for speed in [f32::NAN, f32::INFINITY] {
        assert!(matches!(world.push_liquid(everywhere, [0.0, speed]), Err(WorldError::OutOfRange { .. })));
    }
    assert_eq!(world.state_hash(), hash);
    world.push_liquid(everywhere, [f32::MAX, -0.5]).unwrap();
    let [rightward, upward] = world.flow([4, 2]).unwrap();
    assert!((2.5..3.0).contains(&rightward) && upward == -0.5, "{rightward}, {upward}");
}
