//! The cases of `lite-automata` with lifelike liquids.

use std::hint::black_box;

use lite_automata::{
    Explosion, MaterialId as M, Materials, Rect, Shape, Snapshot, Temperature, World, WorldOptions, standard,
};

use super::automata::ExportingTreadmill;
use crate::{Goldens, Torture, pools};

pub(super) fn fill(world: &mut World, origin: [i32; 2], size: [u32; 2], material: M) {
    world.paint(Shape::rect(Rect::new(origin, size)), material).unwrap();
}

pub(super) fn run(world: &mut World, steps: u32) {
    (0..steps).for_each(|_| world.step());
}

/// A block of water that is about to fall over a weir, with waves alone. Its sides are no multiples of a chunk's.
fn dam() -> World {
    let mut world = World::new([150, 100], WorldOptions::default().with_seed(21).with_waves(true)).unwrap();
    fill(&mut world, [0, 0], [50, 90], M::WATER);
    world.paint(Shape::line([85, 0], [100, 14], 1), M::STONE).unwrap();
    world
}

/// Liquids in the wrong order, warm and cold, with powders that sink and float, lava and a blast.
/// They meet around [64, 64], where four chunks do.
fn brew(size: [u32; 2]) -> World {
    let options = WorldOptions::default().with_seed(22).with_heat(true).with_waves(true);
    let mut world = World::with_materials(size, options, Materials::standard()).unwrap();
    fill(&mut world, [0, 0], [size[0], 40], M::STONE);
    fill(&mut world, [0, 40], [40, 10], M::OIL);
    fill(&mut world, [0, 50], [66, 18], M::WATER);
    fill(&mut world, [10, 68], [40, 2], standard::SAWDUST);
    for (center, material) in [([30, 60], standard::BRINE), ([50, 45], standard::MUD), ([58, 74], M::SAND)] {
        world.paint(Shape::circle(center, 5), material).unwrap();
    }
    fill(&mut world, [70, 40], [8, 12], standard::LAVA);
    for place in Rect::new([0, 50], [20, 18]).places() {
        world.set_temperature(place, Temperature::from_celsius(80)).unwrap();
    }
    world.explode(Explosion::new([8, 66], 6)).unwrap();
    world.push_liquid(Rect::new([40, 50], [26, 18]), [0.75, 0.25]).unwrap();
    world
}

/// A state's hash covers the cells and the whole field.
pub(super) fn record(goldens: &mut Goldens, name: &str, world: &mut World) {
    goldens.hash(name, &[world.state_hash()]);
}

pub(super) fn goldens(goldens: &mut Goldens) {
    for pool in pools() {
        let mut world = dam();
        world.set_thread_pool(Some(&pool));
        run(&mut world, 70);
        record(goldens, "waves_dam", &mut world);
        let flows: Vec<_> = world.bounds().places().filter_map(|place| world.flow(place)).collect();
        goldens.hash("waves_flow", &flows);

        let mut world = brew([192, 128]);
        world.set_thread_pool(Some(&pool));
        run(&mut world, 30);
        record(goldens, "waves_brew", &mut world);
    }
    for step in [World::step, World::step_reference] {
        let mut world = brew([80, 80]);
        (0..3).for_each(|_| step(&mut world));
        record(goldens, "waves_either_stepper", &mut world);
    }
    resumed(goldens);
}

/// The brew is stored in mid-wave, and must end as it does without a stop.
fn resumed(goldens: &mut Goldens) {
    let mut world = brew([192, 128]);
    run(&mut world, 20);
    let save = world.save();
    goldens.hash("waves_save", &save);
    let mut chunk = Vec::new();
    world.export_chunk(Rect::new([0, 0], [64, 64]), &mut chunk).unwrap();
    goldens.hash("waves_exported_chunk", &chunk);

    let mut loaded = World::load(&save).unwrap();
    run(&mut loaded, 10);
    record(goldens, "waves_brew", &mut loaded);
}

pub(super) fn hot_paths(torture: &mut Torture) {
    for pool in pools() {
        let mut world = brew([128, 80]);
        world.set_thread_pool(Some(&pool));
        torture.run(&format!("step with waves and heat, {} threads", pool.threads()), || world.update());
    }
    let mut world = dam();
    torture.run("step with waves alone", || world.update());

    // Foam makes more offers, hops and bodies than a chunk has room for.
    let mut world = World::lifelike([128, 64]).unwrap();
    for [x, y] in world.bounds().places() {
        world.set([x, y], [M::WATER, M::AIR, M::OIL, standard::BRINE][(x + 2 * y) as usize % 4]).unwrap();
    }
    torture.run("step with waves, foam", || world.step());

    let mut world = brew([128, 128]);
    let mut snapshot = Snapshot::new(&world);
    torture.run("push, flow, snapshot and restore with waves", || {
        world.take_snapshot(&mut snapshot).unwrap();
        world.push_liquid(Rect::new([20, 40], [60, 30]), [-1.0, 2.0]).unwrap();
        world.step();
        black_box((world.flow([30, 55]), world.state_hash()));
        world.restore(&snapshot).unwrap();
    });

    // With every plane, no chunk takes 18 bytes a cell.
    let mut store = ExportingTreadmill(Vec::with_capacity(18 * 64 * 64));
    torture.run("shift, export, import and step with waves", || {
        world.shift([1, 0], &mut store).unwrap();
        world.step();
    });
}
