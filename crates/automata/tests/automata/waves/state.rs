//! The field is state: every stepper agrees on it, and it survives snapshots, saves, exports and shifts.

use std::collections::HashMap;

use lite_automata::standard::SAWDUST;
use lite_automata::{
    ChunkStore, InstructionSet, MaterialId as M, Rect, Shape, Snapshot, Temperature, ThreadPool, World,
};

use crate::support::{State, fill, heights, run, settle};

/// A dam of two liquids, with a warm patch, a raft and a heap of sand on its way down.
fn breaking_dam(size: [u32; 2]) -> World {
    let mut world = World::lifelike(size).unwrap();
    let [width, height] = size;
    fill(&mut world, [0, 0], [width, 20], M::WATER);
    fill(&mut world, [0, 0], [width / 2, height - 24], M::WATER);
    world.paint(Shape::circle([30, 30], 10), M::OIL).unwrap();
    fill(&mut world, [width as i32 - 50, 20], [20, 2], SAWDUST);
    world.paint(Shape::circle([width as i32 - 16, 50], 8), M::SAND).unwrap();
    world.stamp_temperatures(Rect::new([50, 8], [10, 10]), &[Temperature::from_celsius(80); 100]).unwrap();
    world
}

/// Steps both, and compares them.
fn assert_follows_the_reference(start: &World, steps: u32) {
    let mut reference = start.clone();
    let mut history = Vec::new();
    for _ in 0..steps {
        reference.step_reference();
        history.push(State::of(&reference));
    }
    InstructionSet::with_each(|set| {
        let mut fast = start.clone();
        for (step, state) in history.iter().enumerate() {
            fast.step();
            state.assert_is_that_of(&fast, format_args!("{set}, step {step} after {}", start.tick()));
        }
    });
}

#[test]
fn the_fast_stepper_equals_the_reference_from_the_break_until_sleep() {
    let mut world = breaking_dam([150, 90]);
    assert_follows_the_reference(&world, 40);
    // Then a few steps whenever the chunks that are awake change, and now and then.
    let mut before = world.clone();
    while world.tick() == 0 || world.awake_chunks() > 0 {
        assert!(world.tick() < 6000, "it does not fall asleep");
        before.clone_from(&world);
        run(&mut world, 4);
        if world.awake_chunks() != before.awake_chunks() || world.tick().is_multiple_of(300) {
            assert_follows_the_reference(&before, 5);
        }
    }
}

#[test]
fn in_a_deep_lake_and_on_any_number_of_threads() {
    let mut alone = breaking_dam([600, 200]);
    run(&mut alone, 30);
    assert_follows_the_reference(&alone, 2);
    let start = alone.clone();
    run(&mut alone, 40);
    for threads in [2, 3] {
        let mut shared = start.clone();
        shared.set_thread_pool(Some(&ThreadPool::new(threads).unwrap()));
        run(&mut shared, 40);
        State::of(&alone).assert_is_that_of(&shared, threads);
    }
}

/// Keeps every chunk that leaves. New ones are sea, 70 deep.
#[derive(Default)]
struct Sea(HashMap<[i32; 2], Vec<u8>>);

impl ChunkStore for Sea {
    fn leave(&mut self, world: &World, chunk: [i32; 2], bounds: Rect) {
        let bytes = self.0.entry(chunk).or_default();
        bytes.clear();
        world.export_chunk(bounds, bytes).unwrap();
    }

    fn enter(&mut self, world: &mut World, chunk: [i32; 2], bounds: Rect) {
        match self.0.get(&chunk) {
            Some(bytes) => world.import_chunk(bounds, bytes).unwrap(),
            None => fill(world, bounds.origin, [64, (70 - 64 * chunk[1]).clamp(0, 64) as u32], M::WATER),
        }
    }
}

#[test]
fn a_run_in_mid_wave_resumes_exactly() {
    let mut world = breaking_dam([192, 128]);
    run(&mut world, 70);
    let snapshot = Snapshot::new(&world);
    let mut loaded = World::load(&world.save()).unwrap();
    let mut travelled = world.clone();
    let sea = &mut Sea::default();
    travelled.shift([3, 0], sea).unwrap();
    travelled.shift([-3, 0], sea).unwrap();

    run(&mut world, 60);
    let expected = State::of(&world);
    world.restore(&snapshot).unwrap();
    for (name, world) in [("snapshot", &mut world), ("save", &mut loaded), ("exported chunks", &mut travelled)] {
        run(world, 60);
        expected.assert_is_that_of(world, name);
    }
}

#[test]
fn a_sea_across_the_edge_of_a_shifting_grid_stays_calm() {
    let mut world = World::lifelike([192, 128]).unwrap();
    let sea = &mut Sea::default();
    world.fill_from([0, 0], sea).unwrap();
    for by in [[1, 0], [2, 0], [0, -1], [-1, 0], [0, 1], [-3, 0], [0, -2], [0, 1], [0, 1]] {
        run(&mut world, 30);
        world.shift(by, sea).unwrap();
        for _ in 0..30 {
            world.step();
            let level = (70 - 64 * world.offset()[1]).min(128);
            assert_eq!(heights(&world, M::WATER), [level; 192], "after {by:?}");
        }
    }
    settle(&mut world, 2000);
}
