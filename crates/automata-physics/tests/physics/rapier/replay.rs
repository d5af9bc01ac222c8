//! The same run again: on other threads, and after a snapshot, a save or a shift.

use lite_automata::{Explosion, MaterialId as M, Shape, Snapshot, ThreadPool, World, standard};
use lite_automata_physics::rapier::Bridge;
use lite_automata_physics::rapier::rapier2d::prelude::Vector;
use lite_automata_physics::{Bodies, BodiesOptions, CharacterOptions, Controls, PhysicsError};

use super::{Rig, ball, cuboid};
use crate::support::{Store, fill, fixture, ground, world};

/// Bodies and rocks that fall into sand and water, under a burning bridge.
fn havoc() -> Rig {
    let mut world = world([256, 192]);
    ground(&mut world, M::WATER, |_| 40);
    ground(&mut world, M::SAND, |x| 60 - x / 2);
    fill(&mut world, [0, 120], [256, 5], standard::WOOD);
    fill(&mut world, [200, 125], [9, 1], standard::EMBER);
    let mut rig = Rig::new(world);
    for at in 0..24_u8 {
        let size = f32::from(4 + at % 9);
        let density = 300.0 + 90.0 * f32::from(at);
        let x = 12.0 + 10.0 * f32::from(at);
        rig.add(
            [x, 75.0 + f32::from(at % 3 * 14)],
            f32::from(at),
            if at % 2 == 0 { ball(size / 2.0, density) } else { cuboid([size, 6.0], density) },
        );
        if at % 3 == 0 {
            rig.world.paint(Shape::line([x as i32, 150], [x as i32 + 9, 165], 4), standard::METAL).unwrap();
            rig.loosen([x as i32, 150]).unwrap();
        }
    }
    rig
}

/// Bombs go off at fixed ticks.
fn play(rig: &mut Rig, until: u64) {
    while rig.world.tick() < until {
        if rig.world.tick() % 50 == 20 {
            let blast = rig.world.explode(Explosion::new([30 + rig.world.tick() as i32, 120], 12)).unwrap();
            rig.bridge.apply_blast(&mut rig.world, &mut rig.physics, &blast).unwrap();
        }
        rig.run(1);
    }
}

#[test]
fn every_cell_is_kept_through_splashes_turning_and_settling() {
    let mut rig = havoc();
    fill(&mut rig.world, [0, 120], [256, 6], M::AIR);
    let counts = |rig: &Rig| [M::SAND, M::WATER, standard::METAL].map(|it| rig.count(it));
    let before = counts(&rig);
    for _ in 0..300 {
        rig.run(5);
        assert_eq!(counts(&rig), before);
    }
    (0..30).for_each(|_| rig.run(if rig.is_asleep() { 0 } else { 100 }));
    assert!(rig.is_asleep(), "{} are awake", rig.physics.islands.num_active_bodies());
    // A piece that lies on other bodies settles only once they are gone.
    let others: Vec<_> = rig.physics.bodies.iter().map(|it| it.0).filter(|it| !rig.pieces().contains(it)).collect();
    others.into_iter().for_each(|it| _ = rig.physics.remove_body(it));
    rig.run(900);
    assert_eq!(rig.pieces(), [], "{}", rig.picture());
    assert_eq!((counts(&rig), rig.count(rig.bridge.material())), (before, 0));
}

#[test]
fn threads_snapshots_and_saves_do_not_change_a_run() {
    let mut plain = havoc();
    play(&mut plain, 400);
    let mut rig = havoc();
    rig.world.set_thread_pool(Some(&ThreadPool::new(3).unwrap()));
    let moments = [0, 21, 90, 171, 300].map(|tick| {
        play(&mut rig, tick);
        (
            Snapshot::new(&rig.world),
            rig.bridge.snapshot(&rig.physics),
            rig.world.save(),
            rig.bridge.save(&rig.physics).unwrap(),
        )
    });
    play(&mut rig, 400);
    assert_eq!(rig.hashes(), plain.hashes());
    for (cells, bodies, saved_cells, saved_bodies) in moments {
        rig.world.restore(&cells).unwrap();
        rig.bridge.restore(&mut rig.physics, &bodies);
        assert_ne!(rig.hashes()[1], plain.hashes()[1]);
        play(&mut rig, 400);
        assert_eq!(rig.hashes(), plain.hashes(), "restored at {}", cells.tick());

        let (bridge, physics) = Bridge::load(&saved_bodies).unwrap();
        let mut loaded = Rig { world: World::load(&saved_cells).unwrap(), physics, bridge };
        play(&mut loaded, 400);
        assert_eq!(loaded.hashes(), plain.hashes(), "loaded at {}", cells.tick());
    }
}

#[test]
fn the_first_format_still_opens_and_damage_is_refused() {
    let mut bytes = fixture("bridge-v1.bin");
    let (bridge, physics) = Bridge::load(&bytes).unwrap();
    let masses: Vec<_> = physics.bodies.iter().map(|(_, body)| (body.mass() * 256.0 / 700.0).round()).collect();
    assert_eq!((masses, bridge.pieces().count()), (vec![64.0, 32.0], 1));
    // The fixture has one of each stored record, so no field can come or go unseen.
    assert!(bridge.save(&physics).unwrap() == bytes, "a new layout needs a new version");

    let mut foreign = bytes.clone();
    assert_eq!(&foreign[8..15], b"\x060.36.1");
    foreign[14] = b'9';
    crate::bad_input::reseal(&mut foreign);
    assert_eq!(Bridge::load(&foreign).err(), Some(PhysicsError::OtherRapier));

    assert_eq!(Bridge::load(&bytes[..bytes.len() - 1]).err(), Some(PhysicsError::Corrupt));
    assert_eq!(Bridge::load(&fixture("bodies-v1.bin")).err(), Some(PhysicsError::NotASave));
    assert_eq!(Bodies::load(&bytes).err(), Some(PhysicsError::NotASave));
    bytes[500] ^= 1;
    assert_eq!(Bridge::load(&bytes).err(), Some(PhysicsError::Corrupt));
}

#[test]
fn bodies_and_pieces_wait_off_the_grid_and_go_on_when_it_returns() {
    let mut rig = Rig::new(world([256, 128]));
    let mut store = Store::default();
    ground(&mut rig.world, M::STONE, |_| 8);
    let crates = [20.0, 64.0, 150.0].map(|x| rig.add([x, 60.0], 0.0, cuboid([8.0; 2], 700.0)));
    let removed = rig.add([40.0, 60.0], 0.0, ball(4.0, 700.0));
    for x in [10, 55, 170] {
        fill(&mut rig.world, [x, 100], [20, 4], standard::WOOD);
        rig.loosen([x, 100]).unwrap();
    }
    rig.run(10);
    rig.world.shift([1, 0], &mut store).unwrap();
    rig.run(200);
    assert_eq!(crates.map(|id| rig.centre(id).round().to_array()), [[20.0, 58.0], [64.0, 58.0], [150.0, 12.0]]);
    rig.physics.remove_body(removed);
    for by in [5, -6] {
        rig.world.shift([by, 0], &mut store).unwrap();
        rig.run(300);
    }
    assert_eq!(crates.map(|id| rig.centre(id).y.round()), [12.0; 3], "{}", rig.picture());
    assert_eq!([standard::WOOD, rig.bridge.material()].map(|it| rig.count(it)), [240, 192]);
    assert_eq!(crate::support::count_in(&rig.world, [0, 0], [256, 40], standard::WOOD), 240);
}

#[test]
fn a_character_and_rapier_bodies_share_a_world() {
    let mut rig = Rig::new(world([256, 64]));
    let mut bodies = Bodies::new(&mut rig.world, BodiesOptions::default()).unwrap();
    let hero = bodies.add_character([1.0, 0.5], CharacterOptions::default()).unwrap();
    bodies.get_mut(hero).unwrap().set_controls(Controls::default().with_walk(1.0)).unwrap();
    let block = rig.add([100.0, 8.0], 0.0, cuboid([16.0; 2], 20_000.0));
    for _ in 0..200 {
        rig.run(1);
        bodies.step(&mut rig.world).unwrap();
    }
    let wall = bodies.get(hero).unwrap().contacts().wall.unwrap();
    assert_eq!((wall.place[0], rig.bridge.body_at(wall.place)), (92, Some(block)));
    assert_eq!(rig.count(bodies.material()), 256 + 84);
}

#[test]
fn the_hash_shows_gravity_and_colliders() {
    let mut rig = Rig::new(world([64, 64]));
    let mut hashes = std::collections::BTreeSet::from([rig.hashes()]);
    rig.physics.gravity = Vector::ZERO;
    assert!(hashes.insert(rig.hashes()));
    let collider = rig.physics.colliders.insert(ball(4.0, 700.0));
    assert!(hashes.insert(rig.hashes()));
    rig.physics.colliders[collider].set_friction(0.9);
    assert!(hashes.insert(rig.hashes()));
    rig.physics.colliders[collider].set_shape(ball(5.0, 700.0).shape);
    assert!(hashes.insert(rig.hashes()));
}
