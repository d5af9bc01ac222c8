//! Counts, snapshots and saves, in the middle of a wave.

use lite_automata::{MaterialId as M, Snapshot, ThreadPool, World};
use lite_automata_physics::Bodies;
use lite_automata_physics::rapier::Bridge;

use super::{Lake, Layer, WAYS, Way};

/// Bodies of many sizes and densities fall onto a beach, while a wall of water comes in under a slick of oil.
fn storm(way: Way, seed: u32) -> Lake {
    let mut lake = Lake::new(way, [192, 128], 30);
    lake.fill([0, 30], [40, 40], M::WATER);
    lake.fill([60, 30], [60, 4], M::OIL);
    lake.fill([150, 0], [42, 36], M::SAND);
    for at in 0..8 {
        let rolls = lake.world.roll([at, 0], seed).to_le_bytes().map(|byte| f32::from(byte) / 255.0);
        let centre = [16.0 + 23.0 * at as f32, 85.0 + 25.0 * rolls[0]];
        let size = [4.0 + 17.0 * rolls[1], 4.0 + 17.0 * rolls[2]];
        let density = 200.0 + 1600.0 * rolls[3];
        if at % 2 == 0 { lake.add_box(centre, size, density) } else { lake.add_ball(centre, size[0], density) }
    }
    lake
}

fn hashes(lake: &mut Lake) -> [u64; 2] {
    let bodies = match &mut lake.layer {
        Layer::Own(bodies, _) => bodies.state_hash(),
        Layer::Rapier(bridge, physics, _) => bridge.state_hash(physics),
    };
    [lake.world.state_hash(), bodies]
}

#[test]
fn every_count_is_kept_on_every_step() {
    for (way, seed) in WAYS.into_iter().zip(0..) {
        let mut lake = storm(way, seed);
        let counts = |lake: &Lake| [M::WATER, M::OIL, M::SAND].map(|material| lake.count(material));
        let before = counts(&lake);
        for _ in 0..200 {
            lake.run(1);
            assert_eq!(counts(&lake), before, "seed {seed}, {}", lake.show());
        }
    }
}

#[test]
fn threads_snapshots_and_saves_resume_exactly_in_mid_wave() {
    for way in WAYS {
        let mut lake = storm(way, 1);
        lake.run(45);
        assert!(!lake.world.debris().is_empty() && lake.flow([50, 20]) != [0.0; 2], "it is not in mid-wave");

        let cells = Snapshot::new(&lake.world);
        let mut loaded = Lake {
            world: World::load(&lake.world.save()).unwrap(),
            layer: match &lake.layer {
                Layer::Own(bodies, ids) => Layer::Own(Bodies::load(&bodies.save()).unwrap().into(), ids.clone()),
                Layer::Rapier(bridge, physics, handles) => {
                    let (bridge, physics) = Bridge::load(&bridge.save(physics).unwrap()).unwrap();
                    Layer::Rapier(bridge.into(), physics.into(), handles.clone())
                }
            },
            way,
        };
        let roll_back: Box<dyn Fn(&mut Layer)> = match &lake.layer {
            Layer::Own(bodies, _) => {
                let kept = bodies.clone();
                Box::new(move |layer| {
                    let Layer::Own(bodies, _) = layer else { unreachable!() };
                    bodies.clone_from(&kept);
                })
            }
            Layer::Rapier(bridge, physics, _) => {
                let kept = bridge.snapshot(physics);
                Box::new(move |layer| {
                    let Layer::Rapier(bridge, physics, _) = layer else { unreachable!() };
                    bridge.restore(physics, &kept);
                })
            }
        };
        lake.run(100);
        let expected = hashes(&mut lake);

        loaded.world.set_thread_pool(Some(&ThreadPool::new(2).unwrap()));
        loaded.run(100);
        assert_eq!(hashes(&mut loaded), expected, "{way:?}");

        lake.world.restore(&cells).unwrap();
        roll_back(&mut lake.layer);
        assert_ne!(hashes(&mut lake), expected);
        lake.run(100);
        assert_eq!(hashes(&mut lake), expected, "{way:?}");
    }
}
