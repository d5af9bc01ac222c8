//! The same run again: on other threads, and after a snapshot, a save or a shift.

use lite_automata::{MaterialId as M, Snapshot, ThreadPool, World, standard};
use lite_automata_physics::{Bodies, BodyId, BodyOptions, BodyShape, CharacterOptions, Controls};

use crate::support::{Scene, Store, count, crate_of, fill, fixture, ground, renumbered, world};

/// Sixty bodies in a downpour of sand, water and oil.
fn storm() -> Scene {
    let mut scene = Scene::new(world([320, 192]));
    for place in scene.world.bounds().places().filter(|place| place[1] > 90) {
        let material =
            [M::SAND, M::WATER, M::WATER, M::OIL, M::AIR, M::AIR, M::AIR][scene.world.roll(place, 0) as usize % 7];
        scene.world.set(place, material).unwrap();
    }
    for at in 0..60_u16 {
        let size = f32::from(3 + at % 13);
        let density = f32::from(200 + at * 97 % 1500);
        let options = if at % 3 == 0 {
            BodyOptions::new(BodyShape::Circle(size / 32.0)).with_bounce(0.4)
        } else {
            crate_of([size, 7.0], 1.0)
        };
        let id = scene.add([f32::from(12 + at % 15 * 20), f32::from(20 + at / 15 * 40)], options.with_density(density));
        scene.body(id).set_velocity([f32::from(at % 7) - 3.0, 0.0]).unwrap();
    }
    let hero = scene.bodies.add_character([1.0, 2.5], CharacterOptions::default()).unwrap();
    scene.body(hero).set_controls(Controls::default().with_walk(0.8).with_jump(true)).unwrap();
    scene
}

#[test]
fn every_cell_is_kept_and_every_held_cell_has_one_body() {
    let mut scene = storm();
    let counts = |world: &World| [M::SAND, M::WATER, M::OIL].map(|it| count(world, it));
    let before = counts(&scene.world);
    for _ in 0..100 {
        scene.run(5);
        assert_eq!(counts(&scene.world), before);
        for (place, _) in
            scene.world.bounds().places().zip(scene.world.cells()).filter(|it| it.1.material == scene.bodies.material())
        {
            assert_eq!(scene.bodies.iter().filter(|(_, body)| body.covers(place)).count(), 1);
        }
    }
}

#[test]
fn threads_snapshots_and_saves_do_not_change_a_run() {
    let mut plain = storm();
    plain.run(200);
    let mut scene = storm();
    scene.world.set_thread_pool(Some(&ThreadPool::new(3).unwrap()));
    scene.run(70);
    let snapshot = Snapshot::new(&scene.world);
    let kept = scene.bodies.clone();
    let saves = (scene.world.save(), scene.bodies.save());
    scene.run(130);
    assert_eq!(scene.hashes(), plain.hashes());

    scene.add([100.0, 150.0], crate_of([20.0, 20.0], 500.0));
    scene.run(9);
    assert_ne!(scene.hashes()[1], plain.hashes()[1]);
    scene.world.restore(&snapshot).unwrap();
    scene.bodies.clone_from(&kept);
    scene.run(130);
    assert_eq!(scene.hashes(), plain.hashes());

    let mut loaded = Scene { world: World::load(&saves.0).unwrap(), bodies: Bodies::load(&saves.1).unwrap() };
    loaded.run(130);
    assert_eq!(loaded.hashes(), plain.hashes());
}

#[test]
fn the_first_format_still_opens() {
    let bodies = Bodies::load(&fixture("bodies-v1.bin")).unwrap();
    let found: Vec<_> = bodies.iter().map(|(_, body)| (body.options().shape, body.position())).collect();
    let shapes = [BodyShape::Box([0.75, 0.5]), BodyShape::Circle(0.25), BodyShape::Box([0.375, 0.875])];
    assert_eq!(found, shapes.into_iter().zip([[1.25, 0.25], [1.25, 0.75], [3.0, 0.4375]]).collect::<Vec<_>>());
    assert_eq!(bodies.save(), fixture("bodies-v1.bin"), "a new layout needs a new version");
}

#[test]
fn bodies_keep_their_points_through_shifts_and_wait_off_the_grid() {
    let mut scene = Scene::new(world([256, 64]));
    let mut store = Store::default();
    ground(&mut scene.world, M::STONE, |_| 8);
    // One that leaves, one that is cut by the edge, one that is removed while away and one that is called back.
    let [left, cut, removed, called] =
        [20.0, 64.0, 35.0, 50.0].map(|x| scene.add([x, 12.0], crate_of([8.0, 8.0], 700.0)));
    let hero = scene.bodies.add_character([10.0, 15.0 / 16.0], CharacterOptions::default()).unwrap();
    scene.body(hero).set_controls(Controls::default().with_walk(1.0)).unwrap();
    scene.run(20);
    let start = scene.body(hero).position()[0];
    for _ in 0..10 {
        scene.world.shift([1, 0], &mut store).unwrap();
        scene.run(60);
        assert!([left, cut].iter().all(|&id| scene.body(id).is_outside()));
    }
    let [x, y] = scene.body(hero).position();
    assert!((x - start - 40.0).abs() < 0.01 && y == 15.0 / 16.0, "{x} {y}");

    scene.bodies.remove(removed);
    scene.body(called).set_position([45.0, 2.0]).unwrap();
    scene.run(40);
    assert_eq!(scene.body(called).position(), [45.0, 0.75]);
    scene.world.shift([-10, 0], &mut store).unwrap();
    fill(&mut scene.world, [0, 4], [128, 4], M::AIR);
    scene.run(30);
    assert_eq!([left, cut].map(|id| scene.body(id).position()), [[1.25, 0.5], [4.0, 0.5]]);
    assert_eq!(count(&scene.world, scene.bodies.material()), 128);
}

#[test]
fn a_save_goes_on_in_a_world_whose_materials_are_renumbered() {
    let mut scene = Scene::new(world([128, 64]));
    ground(&mut scene.world, standard::WOOD, |_| 8);
    let id = scene.add([20.0, 12.0], crate_of([8.0, 8.0], 700.0));
    scene.body(id).set_velocity([8.0, 0.0]).unwrap();
    scene.run(3);
    let mut loaded = Scene { world: renumbered(&scene.world), bodies: Bodies::load(&scene.bodies.save()).unwrap() };
    scene.run(60);
    loaded.run(60);
    let same = BodyId::from_bits(id.to_bits());
    assert_eq!(loaded.body(same).position(), scene.body(id).position());
    assert_ne!(loaded.bodies.material(), scene.bodies.material());
    assert_eq!(count(&loaded.world, loaded.bodies.material()), 64);
}

#[test]
fn the_bits_of_an_id_name_no_other_body() {
    let mut scene = Scene::new(world([64, 64]));
    let first = scene.add([20.0, 12.0], crate_of([8.0, 8.0], 700.0));
    scene.bodies.remove(first);
    let successor = scene.add([20.0, 12.0], crate_of([8.0, 8.0], 700.0));
    assert_eq!(BodyId::from_bits(successor.to_bits()), successor);
    for id in [first.to_bits(), 0, u64::MAX].map(BodyId::from_bits) {
        assert!(scene.bodies.get(id).is_none() && !scene.bodies.remove(id));
    }
}

#[test]
fn a_body_whose_cells_are_erased_still_bears_another() {
    let mut scene = Scene::new(world([64, 128]));
    let crates = [64.0, 4.0].map(|y| scene.add([32.0, y], crate_of([8.0, 8.0], 700.0)));
    for _ in 0..60 {
        fill(&mut scene.world, [0, 0], [64, 10], M::AIR);
        scene.run(1);
    }
    assert_eq!(crates.map(|id| scene.corner(id)), [[28, 8], [28, 0]]);
    assert_eq!(count(&scene.world, scene.bodies.material()), 128);
}

#[test]
fn no_shift_is_too_far_to_come_back_from() {
    for by in [1 << 25, 1 << 26, -(1 << 30)] {
        let mut scene = Scene::new(world([128, 64]));
        let mut store = Store::default();
        let id = scene.add([32.0, 4.0], crate_of([8.0, 8.0], 700.0));
        scene.run(1);
        scene.world.shift([by, 0], &mut store).unwrap();
        scene.run(1);
        assert!(scene.body(id).is_outside() && count(&scene.world, scene.bodies.material()) == 0);
        scene.bodies = Bodies::load(&scene.bodies.save()).unwrap();
        scene.world.shift([-by, 0], &mut store).unwrap();
        scene.run(1);
        assert!(!scene.body(id).is_outside());
        assert_eq!((scene.corner(id), count(&scene.world, scene.bodies.material())), ([28, 0], 64));
    }
}
