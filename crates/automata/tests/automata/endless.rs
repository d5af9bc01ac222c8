//! Open edges and shifting.

use std::collections::HashMap;

use lite_automata::{Cell, ChunkStore, Edge, Edges, Explosion, Filter, MaterialId as M, Rect, Temperature, World};

use crate::support::{Random, State, count, empty, fill, run, seeded, settle};

/// Keeps every chunk that leaves. A new one has a floor.
#[derive(Clone, Default)]
struct Store(HashMap<[i32; 2], (Vec<Cell>, Vec<Temperature>)>);

impl ChunkStore for Store {
    fn leave(&mut self, world: &World, chunk: [i32; 2], bounds: Rect) {
        let (mut cells, mut temperatures) = (vec![Cell::AIR; 4096], vec![Temperature::MIN; 4096]);
        world.copy_cells(bounds, &mut cells).unwrap();
        world.copy_temperatures(bounds, &mut temperatures).unwrap();
        assert!(self.0.insert(chunk, (cells, temperatures)).is_none());
    }

    fn enter(&mut self, world: &mut World, chunk: [i32; 2], bounds: Rect) {
        assert!(bounds.places().all(|place| world.cell(place) == Some(Cell::AIR)));
        let Some((cells, temperatures)) = self.0.remove(&chunk) else {
            return fill(world, bounds.origin, [40, 1], M::STONE);
        };
        world.stamp(bounds, Filter::ALL, &cells).unwrap();
        _ = world.stamp_temperatures(bounds, &temperatures);
    }
}

#[test]
fn a_walk_that_comes_home_finds_the_world_as_it_was() {
    let (random, mut store) = (&mut Random(4), Store::default());
    let mut world = World::new([192, 128], seeded(1).with_heat(true)).unwrap();
    for place in world.bounds().places() {
        world.set(place, random.pick(&[M::AIR, M::SAND, M::FIRE])).unwrap();
    }
    let (home, point) = (State::of(&world), world.units().center_of([70, 70]));
    let marked = world.cell([70, 70]).unwrap();
    world.shift([1, 1], &mut store).unwrap();
    assert_eq!((world.sample(point).unwrap().place, world.cell([6, 6]), store.0.len()), ([6, 6], Some(marked), 4));
    for by in [[-1, 0], [0, -2], [900, 3], [-902, -1], [2, -1]] {
        world.shift(by, &mut store).unwrap();
    }
    assert_eq!(world.offset(), [0, 0]);
    home.assert_is_that_of(&world, "at home");
}

#[test]
fn filling_from_a_store_gives_what_a_far_shift_would_and_keeps_nothing() {
    let mut shifted = World::new([192, 128], seeded(1).with_heat(true)).unwrap();
    let (mut filled, mut store) = (shifted.clone(), Store::default());
    shifted.shift([-7, 9], &mut Store::default()).unwrap();
    fill(&mut filled, [0, 0], [192, 60], M::SAND);
    filled.explode(Explosion::new([90, 55], 20)).unwrap();
    assert!(filled.fill_from([i32::MAX, 0], &mut store).is_err() && !filled.debris().is_empty());
    filled.fill_from([-7, 9], &mut store).unwrap();
    assert_eq!((filled.offset(), count(&filled, M::STONE), store.0.len()), ([-7, 9], 6 * 40, 0));
    assert_eq!(filled.state_hash(), shifted.state_hash());
}

#[test]
fn a_shift_does_not_change_how_a_pile_falls_or_debris_flies() {
    let mut still = empty([320, 192], 7);
    fill(&mut still, [64, 64], [192, 128], M::BEDROCK);
    fill(&mut still, [65, 65], [190, 126], M::AIR);
    fill(&mut still, [120, 100], [40, 40], M::SAND);
    fill(&mut still, [170, 100], [40, 40], M::WATER);
    still.explode(Explosion::new([160, 110], 12)).unwrap();
    let mut moved = still.clone();
    moved.shift([1, 1], &mut Store::default()).unwrap();
    let mut reference = moved.clone();
    for _ in 0..60 {
        still.step();
        moved.step();
        reference.step_reference();
    }
    assert!(Rect::new([0, 0], [192, 128]).places().all(|[x, y]| moved.cell([x, y]) == still.cell([x + 64, y + 64])));
    State::of(&reference).assert_is_that_of(&moved, "after a shift");
}

#[test]
fn a_world_of_part_chunks_or_an_overflow_cannot_shift() {
    assert!(empty([100, 64], 0).shift([1, 0], &mut Store::default()).is_err());
    let mut world = empty([64, 64], 0);
    world.shift([i32::MAX - 1, i32::MIN], &mut Store::default()).unwrap();
    assert!(
        world.shift([1, 0], &mut Store::default()).is_err() && world.shift([0, -1], &mut Store::default()).is_err()
    );
    world.set([3, 9], M::SAND).unwrap();
    settle(&mut world, 50);
}

#[test]
fn each_open_edge_lets_its_own_things_out() {
    let walls = Edges::default();
    for (edges, material, leaves) in [
        (Edges { bottom: Edge::Open, ..walls }, M::SAND, true),
        (Edges { left: Edge::Open, ..walls }, M::WATER, true),
        (Edges { right: Edge::Open, ..walls }, M::WATER, true),
        (Edges { top: Edge::Open, ..walls }, M::SMOKE, true),
        (Edges { top: Edge::Open, ..walls }, M::WATER, false),
        (Edges::OPEN, M::STONE, false),
    ] {
        let mut world = World::new([12, 20], seeded(0).with_edges(edges)).unwrap();
        world.stamp(world.bounds(), Filter::ALL, &[Cell { material, ..Cell::AIR }; 240]).unwrap();
        run(&mut world, 400);
        // A film one cell deep has no pressure and sees no drop.
        let left = count(&world, material);
        assert!(if leaves { left < 12 } else { left == 240 }, "{edges:?} leaves {left}");
    }
}
