//! The cases of `lite-automata` with fire, wind, electricity, explosives and latent heat.

use std::hint::black_box;

use lite_automata::lifelike::{
    BATTERY, BLAST, COIL, CONVEYOR_RIGHT, DUST, FAN_RIGHT, FUSE, HEATER, INVERTER, KEG, LEAVES, WIRE,
};
use lite_automata::standard::{ICE, WOOD};
use lite_automata::{Edge, Edges, Explosion, Filter, MaterialId as M, Materials, Rect, Snapshot, World, WorldOptions};

use super::automata_waves::{fill, record, run};
use crate::{Goldens, Torture, pools};

/// A yard in which every lifelike rule but the waves has work, under an open sky. Its sides are no multiples of a node's.
fn yard(size: [u32; 2]) -> World {
    let edges = Edges { bottom: Edge::Wall, ..Edges::OPEN };
    let options = WorldOptions::lifelike().with_waves(false).with_seed(31).with_edges(edges);
    let mut materials = Materials::lifelike();
    materials.report_only(Filter::from(WOOD) | M::WATER | ICE);
    let mut world = World::with_materials(size, options, materials).unwrap();
    let parts = [
        // A tree on fire, and a fuse from it to a keg in stone.
        ([8, 0], [4, 50], WOOD),
        ([2, 50], [18, 18], LEAVES),
        ([12, 44], [6, 6], M::FIRE),
        ([14, 0], [20, 12], M::STONE),
        ([21, 4], [1, 2], KEG),
        ([21, 6], [1, 4], FUSE),
        ([21, 10], [1, 1], M::FIRE),
        // A heater under water and ice, and a clock.
        ([46, 0], [1, 12], M::BEDROCK),
        ([47, 0], [1, 1], BATTERY),
        ([48, 0], [20, 1], HEATER),
        ([68, 0], [1, 12], M::BEDROCK),
        ([47, 1], [21, 3], M::WATER),
        ([47, 4], [6, 2], ICE),
        ([56, 62], [13, 4], WIRE),
        ([57, 63], [11, 2], M::AIR),
        ([61, 62], [1, 1], COIL),
        ([62, 62], [1, 1], INVERTER),
        // Dust in front of a fan, and sand on a belt.
        ([36, 40], [2, 10], FAN_RIGHT),
        ([42, 42], [6, 8], DUST),
        ([40, 30], [28, 1], CONVEYOR_RIGHT),
        ([52, 31], [6, 2], M::SAND),
    ];
    parts.into_iter().for_each(|(origin, size, material)| fill(&mut world, origin, size, material));
    world.set_prevailing_wind(0.4).unwrap();
    world
}

pub(super) fn goldens(goldens: &mut Goldens) {
    for pool in pools() {
        let mut world = yard([141, 130]);
        world.set_thread_pool(Some(&pool));
        run(&mut world, 60);
        record(goldens, "lifelike_yard", &mut world);
        let winds: Vec<_> = world.bounds().places().filter_map(|place| world.wind(place)).collect();
        goldens.hash("lifelike_wind", &winds);
        goldens.hash("lifelike_events", format!("{:?}", world.events()).as_bytes());
    }
    for step in [World::step, World::step_reference] {
        let mut world = yard([70, 69]);
        (0..3).for_each(|_| step(&mut world));
        record(goldens, "lifelike_either_stepper", &mut world);
    }

    // Stored half way, it must end as it does without a stop.
    let mut world = yard([141, 130]);
    run(&mut world, 30);
    let save = world.save();
    goldens.hash("lifelike_save", &save);
    let mut loaded = World::load(&save).unwrap();
    run(&mut loaded, 30);
    record(goldens, "lifelike_yard", &mut loaded);
}

pub(super) fn hot_paths(torture: &mut Torture) {
    for pool in pools() {
        let mut world = yard([128, 80]);
        world.set_thread_pool(Some(&pool));
        torture.run(&format!("step with fire, wind and power, {} threads", pool.threads()), || world.update());
    }
    let mut world = yard([128, 80]);
    let mut snapshot = Snapshot::new(&world);
    torture.run("wind, shielded blasts, explosives, snapshot and restore", || {
        world.take_snapshot(&mut snapshot).unwrap();
        world.push_air(Rect::new([20, 40], [60, 30]), [-1.0, 2.0]).unwrap();
        world.explode(Explosion::new([44, 6], 9)).unwrap();
        fill(&mut world, [90, 20], [3, 2], BLAST);
        world.step();
        black_box((world.wind([30, 55]), world.state_hash()));
        world.restore(&snapshot).unwrap();
    });
}
