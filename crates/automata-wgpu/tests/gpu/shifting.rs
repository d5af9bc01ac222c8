//! A shift on the GPU equals one on the CPU with a store that keeps nothing.

use lite_automata::backend::{self, Carried, Particle};
use lite_automata::{Cell, Edges, Event, Explosion, MaterialId as M, Snapshot, World, lifelike};
use lite_automata_wgpu::GpuSnapshot;

use crate::device::shared;
use crate::equality::{Twins, marble, scene_count};
use crate::scenes::travelled;
use crate::support::{Random, empty, seeded};

#[test]
fn with_every_plane_in_every_direction() {
    let Some(gpu) = shared() else { return };
    let mut moves = [[1, 0], [0, -1], [-1, 1], [-1, 0], [0, 1], [1, -1], [1, 1], [-1, -1]].into_iter().cycle();
    for seed in 0..scene_count(3) {
        let random = &mut Random(seed);
        // Some of these are at the end of the endless world, where a shift is refused.
        let (world, palette) = travelled(random);
        let mut twins = Twins::new(gpu, world);
        for by in moves.by_ref().take(3) {
            twins.touch(random, &palette);
            twins.run(1, seed);
            twins.shift(by);
            twins.check(format_args!("scene {seed} shifted by {by:?}"));
        }
        twins.run(1, seed);
    }
}

#[test]
fn by_any_distance_and_back_by_a_rollback() {
    let Some(shared @ (gpu, _)) = shared() else { return };
    let mut world = empty([192, 64], 1);
    marble(&mut world, &mut Random(1), 9);
    let mut twins = Twins::new(shared, world);
    twins.explode(Explosion::new([128, 40], 20));
    twins.run(1, "blasted");
    let on_cpu = Snapshot::new(&twins.cpu);
    let on_gpu = gpu.submit(|encoder| GpuSnapshot::new(encoder, &twins.twin)).unwrap();
    for by in [[0, 0], [2, 0], [-1, 0], [3, 0], [0, -1], [i32::MIN, 70_000], [i32::MAX - 2, 0]] {
        twins.shift(by);
        twins.check(format_args!("{by:?}"));
        twins.run(1, format_args!("{by:?}"));
        twins.cpu.restore(&on_cpu).unwrap();
        gpu.submit(|encoder| twins.twin.restore(encoder, &on_gpu)).unwrap();
    }

    let mut uneven = Twins::new(shared, empty([64, 65], 0));
    uneven.shift([1, 0]);
    assert_eq!(uneven.twin.offset(), [0, 0]);
}

/// Each piece that leaves takes room from the next, and some find theirs in a chunk that stays.
#[test]
fn debris_that_leaves_lands_in_its_order() {
    let Some(gpu) = shared() else { return };
    for (seed, by, pieces) in [(0, [0, 1], 8400), (1, [1, 0], 1500), (2, [-1, 0], 1500)] {
        let random = &mut Random(seed);
        let options = seeded(seed).with_heat(true).with_edges(Edges::OPEN).with_debris_capacity(pieces);
        let mut world = World::new([128; 2], options).unwrap();
        for place in world.bounds().places() {
            world.set(place, random.pick(&[M::AIR, M::AIR, M::SAND, M::WATER, M::SMOKE, M::STONE])).unwrap();
        }
        for number in 0..pieces {
            // Most of a large pool is in the sky. The rest is near the borders, and in both of its dispatches.
            let along = random.below(128 * 256) as i32;
            let across = 61 * 256 + random.below(6 * 256) as i32;
            let is_near = pieces < 2000 || number % 8 == 0 || number > 8192;
            let near = random.pick(&[[along, across], [across, along], [along, across + 64 * 256]]);
            let position = if is_near { near } else { [along, 140 * 256] };
            let velocity = [(); 2].map(|()| random.below(2000) as i16 - 1000);
            let cell = Cell { material: random.pick(&[M::SAND, M::OIL, M::OIL, M::STONE]), ..Cell::AIR };
            let carried = Carried::from_fn(|_| random.temperature().to_raw());
            backend::push_particle(&mut world, Particle { position, velocity, cell, carried });
        }
        let mut twins = Twins::new(gpu, world);
        twins.shift(by);
        twins.check(format_args!("{by:?}"));
        assert!(twins.cpu.cells().any(|cell| cell.material == M::OIL), "no piece crossed the border for {by:?}");
        twins.run(1, format_args!("{by:?}"));
    }
}

#[test]
fn a_detonation_keeps_its_point_in_the_endless_world() {
    let Some(gpu) = shared() else { return };
    let mut world = World::lifelike([64; 2]).unwrap();
    world.set([20, 30], lifelike::BLAST).unwrap();
    let mut twins = Twins::new(gpu, world);
    twins.run(1, "going off");
    assert!(matches!(twins.cpu.events(), [Event::Explosion(_), ..]), "{:?}", twins.cpu.events());
    twins.shift([-3, 8]);
    twins.check("shifted");
}
