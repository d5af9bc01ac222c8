//! What holds for every plane in the list, whatever it means. A new plane is covered with no edit here.

use std::collections::HashSet;

use lite_automata::backend::{self, Carried, Plane};
use lite_automata::{Cell, ChunkStore, Filter, MaterialId as M, Rect, Snapshot, World};

use crate::support::{Random, State, planes_at, seeded, with_every_plane, with_plane};

/// Stone, with random values in every plane.
fn speckled() -> World {
    let mut random = Random(5);
    let mut world = World::new([128, 128], with_every_plane(seeded(1))).unwrap();
    for place in world.bounds().places() {
        world.set(place, M::STONE).unwrap();
        for plane in Plane::ALL {
            backend::set_value(&mut world, plane, place, random.below(u32::from(plane.max()) + 1) as u16);
        }
    }
    world
}

/// What a place holds after a cell has come to it: the carried planes of `from`, and its own fixed ones.
fn after_a_move(before: &World, from: [i32; 2], to: [i32; 2]) -> [Option<u16>; Plane::COUNT] {
    Plane::ALL.map(|plane| backend::value(before, plane, if plane.is_carried() { from } else { to }))
}

fn at_rest(world: &World) -> [Option<u16>; Plane::COUNT] {
    Plane::ALL.map(|plane| Some(plane.at_rest(world.options())))
}

#[test]
fn each_has_its_own_name_and_switch_and_starts_at_rest() {
    assert_eq!(Plane::ALL.map(Plane::name).iter().collect::<HashSet<_>>().len(), Plane::COUNT);
    for plane in Plane::ALL {
        let on = World::new([70, 3], with_plane(seeded(0), plane, true)).unwrap();
        assert_eq!(backend::value(&on, plane, [69, 2]), Some(plane.at_rest(on.options())), "{plane:?}");
        assert!(plane.at_rest(on.options()) <= plane.max(), "{plane:?}");
        // It is off by default, so worlds that were written without it stay as they were.
        assert_eq!(backend::value(&World::new([1, 1], seeded(0)).unwrap(), plane, [0, 0]), None, "{plane:?}");
    }
}

#[test]
fn a_swap_moves_the_carried_ones_and_leaves_the_fixed() {
    let before = speckled();
    let mut world = before.clone();
    world.swap([3, 4], [100, 90]).unwrap();
    world.swap_runs([50, 10], [59, 70], 20).unwrap();
    let runs = (0..20).map(|along| ([50 + along, 10], [59 + along, 70]));
    for (a, b) in runs.chain([([3, 4], [100, 90])]) {
        assert_eq!(planes_at(&world, a), after_a_move(&before, b, a), "{a:?}");
        assert_eq!(planes_at(&world, b), after_a_move(&before, a, b), "{b:?}");
    }
}

#[test]
fn a_new_cell_resets_the_carried_ones_and_leaves_the_fixed() {
    let before = speckled();
    let mut world = before.clone();
    world.set([9, 9], M::FIRE).unwrap();
    let fire = world.materials().get(M::FIRE).unwrap();
    let expected = Plane::ALL.map(|plane| match plane.is_carried() {
        true => Some(plane.of_new_cell(fire, world.options())),
        false => backend::value(&before, plane, [9, 9]),
    });
    assert_eq!(planes_at(&world, [9, 9]), expected);
}

#[test]
fn debris_takes_the_carried_ones_along_and_lands_with_them() {
    let mut world = speckled();
    world.set([20, 21], M::AIR).unwrap();
    let before = world.clone();
    assert!(world.throw_cell([20, 20], [0.0; 2]).unwrap());
    let carried = backend::particle(&world.debris()[0]).carried;
    assert!(Plane::carried().all(|plane| Some(carried.get(plane)) == backend::value(&before, plane, [20, 20])));

    // A shift lands the debris of a chunk that leaves, with no step that could change the values.
    struct Landed([Option<u16>; Plane::COUNT]);
    impl ChunkStore for Landed {
        fn leave(&mut self, world: &World, chunk: [i32; 2], _: Rect) {
            if chunk == [0, 0] {
                self.0 = planes_at(world, [20, 21]);
            }
        }
        fn enter(&mut self, _: &mut World, _: [i32; 2], _: Rect) {}
    }
    let mut landed = Landed([None; Plane::COUNT]);
    world.relocate_debris(0, [20, 21]).unwrap();
    world.shift([1, 0], &mut landed).unwrap();
    assert_eq!(landed.0, after_a_move(&before, [20, 20], [20, 21]));
}

#[test]
fn a_shift_moves_them_all_and_a_store_that_keeps_only_cells_finds_them_at_rest() {
    struct Stones;
    impl ChunkStore for Stones {
        fn leave(&mut self, _: &World, _: [i32; 2], _: Rect) {}
        fn enter(&mut self, world: &mut World, _: [i32; 2], bounds: Rect) {
            world.stamp(bounds, Filter::ALL, &[Cell { material: M::STONE, ..Cell::AIR }; 4096]).unwrap();
        }
    }
    let before = speckled();
    let mut world = before.clone();
    world.shift([1, -1], &mut Stones).unwrap();
    for place @ [x, y] in world.bounds().places() {
        let source = [x + 64, y - 64];
        let expected = if before.bounds().contains(source) { planes_at(&before, source) } else { at_rest(&world) };
        assert_eq!(planes_at(&world, place), expected, "{place:?}");
    }
}

#[test]
fn a_change_to_one_value_is_hashed_saved_and_undone() {
    for plane in Plane::ALL {
        let mut world = speckled();
        let before = State::of(&world);
        let snapshot = Snapshot::new(&world);
        let hash = world.state_hash();

        let old = backend::value(&world, plane, [127, 64]).unwrap();
        backend::set_value(&mut world, plane, [127, 64], if old == 0 { 1 } else { old - 1 });
        assert_ne!(world.state_hash(), hash, "{plane:?}");
        State::of(&world).assert_is_that_of(&World::load(&world.save()).unwrap(), plane.name());

        world.restore(&snapshot).unwrap();
        before.assert_is_that_of(&world, plane.name());
        assert_eq!(world.state_hash(), hash, "{plane:?}");
    }
}

#[test]
fn what_debris_carries_is_hashed_and_saved() {
    for plane in Plane::carried() {
        let hashes = [0, plane.max()].map(|value| {
            let mut world = speckled();
            backend::set_value(&mut world, plane, [5, 5], value);
            world.throw_cell([5, 5], [1.0, 1.0]).unwrap();
            assert_eq!(World::load(&world.save()).unwrap().debris(), world.debris(), "{plane:?}");
            world.state_hash()
        });
        assert_ne!(hashes[0], hashes[1], "{plane:?}");
    }
}

#[test]
fn carried_values_above_a_planes_range_are_not_valid() {
    assert!(Carried::from_fn(Plane::max).is_valid());
    for plane in Plane::carried().filter(|plane| plane.max() < u16::MAX) {
        let mut carried = Carried::from_fn(Plane::max);
        carried.set(plane, plane.max() + 1);
        assert!(!carried.is_valid(), "{plane:?}");
    }
}
