//! Mistakes are errors or documented no-ops.

use lite_automata::{Archetype, Edges, Material, World, WorldOptions, backend};
use lite_automata_physics::{Bodies, BodiesOptions, BodyOptions, BodyShape, CharacterOptions, Controls, PhysicsError};

use crate::support::{Scene, count, crate_of, fixture, world};

#[test]
fn numbers_out_of_range_are_refused_and_change_nothing() {
    let mut scene = Scene::new(world([64, 64]));
    let good = crate_of([8.0, 8.0], 700.0);
    let id = scene.add([32.0, 32.0], good);
    let before = scene.hashes();
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
        assert!(scene.bodies.add([bad, 1.0], good).is_err());
        assert!(scene.body(id).set_position([1.0, bad]).is_err() && scene.body(id).set_velocity([bad, 0.0]).is_err());
        assert!(scene.body(id).set_controls(Controls::default().with_walk(bad)).is_err());
    }
    for bad in [f32::NAN, f32::INFINITY, -1.0] {
        for options in
            [good.with_density(bad), good.with_friction(bad), good.with_bounce(bad), good.with_step_height(bad)]
        {
            assert!(scene.bodies.add([1.0; 2], options).is_err());
        }
        assert!(scene.bodies.add_character([1.0; 2], CharacterOptions::default().with_max_slope(bad)).is_err());
        assert!(Bodies::new(&mut scene.world, BodiesOptions::default().with_time_step(bad)).is_err());
    }
    for side in [0.0, 0.01, -1.0, 17.0, f32::NAN] {
        for shape in [BodyShape::Box([1.0, side]), BodyShape::Circle(side)] {
            let error = scene.bodies.add([1.0; 2], BodyOptions::new(shape)).unwrap_err();
            assert_eq!(
                error.to_string(),
                "the size of a body must be 1 to 256 cells each way, at the world's cells_per_unit"
            );
        }
    }
    assert_eq!(scene.hashes(), before);
}

#[test]
fn a_body_outside_the_world_is_left_alone() {
    let mut scene = Scene::new(world([64, 64]));
    for position in [[-5.0, 1.0], [1.0, 9.0], [1.0, -1e30], [f32::MAX, f32::MIN]] {
        let id = scene.bodies.add(position, crate_of([8.0, 8.0], 700.0)).unwrap();
        scene.run(3);
        assert!(scene.body(id).is_outside() && scene.body(id).position() == position);
        assert_eq!(scene.bodies.get(id).unwrap().touches(&scene.world).count(), 0);
    }
    assert_eq!(count(&scene.world, scene.bodies.material()), 0);
}

#[test]
fn a_body_leaves_by_an_open_edge_and_returns_through_an_open_top() {
    let mut scene = Scene::new(World::new([70, 70], WorldOptions::default().with_edges(Edges::OPEN)).unwrap());
    for velocity in [[0.0, 0.0], [9.0, 3.0], [-1e30, 0.0], [0.0, 25.0]] {
        let id = scene.add([35.0, 35.0], crate_of([8.0, 8.0], 700.0));
        scene.body(id).set_velocity(velocity).unwrap();
        scene.run(200);
        assert!(scene.body(id).is_outside() && scene.corner(id)[1] < 70, "{velocity:?}");
        assert_eq!(count(&scene.world, scene.bodies.material()), 0);
    }
}

#[test]
fn a_body_larger_than_the_world_is_buried_in_its_walls() {
    let mut scene = Scene::new(world([20, 20]));
    let id = scene.add([10.0, 10.0], crate_of([256.0, 256.0], 700.0));
    scene.run(5);
    assert!(scene.body(id).contacts().is_buried);
}

#[test]
fn another_world_or_a_full_one_is_refused() {
    let mut scene = Scene::new(world([64, 64]));
    assert_eq!(scene.bodies.step(&mut world([64, 64])), Err(PhysicsError::WrongWorld));
    let mut full = world([8, 8]);
    (34..256).for_each(|id| _ = full.add_material(Material::new(format!("m{id}"), Archetype::Solid)).unwrap());
    assert!(matches!(Bodies::new(&mut full, BodiesOptions::default()), Err(PhysicsError::Material(_))));
}

/// Gives altered bytes a valid checksum, as a faulty writer would.
pub(crate) fn reseal(bytes: &mut [u8]) {
    let (contents, checksum) = bytes.split_last_chunk_mut().unwrap();
    let fnv = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3);
    *checksum = contents.iter().fold(0xCBF2_9CE4_8422_2325, fnv).to_le_bytes();
}

#[test]
fn a_damaged_save_is_refused_and_an_altered_one_never_panics() {
    let good = fixture("bodies-v1.bin");
    // A world from format 1 cannot tell that these are not its own bodies, so they do step in it.
    let mut world = World::load(&backend::save_in_format_1(&Scene::new(world([64, 64])).world)).unwrap();
    for at in 0..good.len() {
        assert_eq!(Bodies::load(&good[..at]).err(), Some(PhysicsError::Corrupt));
        for flip in [0x01, 0x40, 0x7F, 0xFF] {
            let mut bytes = good.clone();
            bytes[at] ^= flip;
            assert_eq!(
                matches!(Bodies::load(&bytes).unwrap_err(), PhysicsError::Newer { .. }),
                (4..8).contains(&at) && bytes[4..8] != [0; 4]
            );
            reseal(&mut bytes);
            if let Ok(mut bodies) = Bodies::load(&bytes) {
                (0..3).for_each(|_| _ = bodies.step(&mut world));
            }
        }
    }
}
