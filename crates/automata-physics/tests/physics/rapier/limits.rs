//! Pieces that stay loose, rapier's character controller, far places, crowds, rays and saves that do not belong.

use lite_automata::{Archetype, MaterialId as M, Rect, World, WorldOptions, standard};
use lite_automata_physics::rapier::Bridge;
use lite_automata_physics::rapier::rapier2d::control::KinematicCharacterController;
use lite_automata_physics::rapier::rapier2d::prelude::*;
use lite_automata_physics::{Bodies, BodiesOptions, PhysicsError};

use super::{Rig, ball, cuboid};
use crate::support::{Scene, Store, crate_of, fill, fixture, ground, units, world};

#[test]
fn settling_is_reported_and_a_piece_can_be_kept_from_it() {
    let mut rig = Rig::new(world([128, 64]));
    let [plain, kept, jointed] = [10, 50, 100].map(|x| {
        fill(&mut rig.world, [x, 2], [20, 8], standard::WOOD);
        rig.loosen([x, 2]).unwrap()
    });
    let post = rig.physics.insert_body(RigidBodyBuilder::fixed().translation(Vector::new(7.0, 1.0)));
    rig.physics.insert_impulse_joint(post, jointed, RopeJointBuilder::new(3.0));
    let before = rig.hashes();
    assert!(rig.bridge.set_settles(kept, false) && !rig.bridge.set_settles(post, false));
    assert_ne!(rig.hashes(), before);

    assert!((0..200).any(|_| (rig.run(1), rig.bridge.settled().count() > 0).1));
    let (stored, physics) = Bridge::load(&fixture("bridge-v2.bin")).unwrap();
    assert!(stored.save(&physics).unwrap() == fixture("bridge-v2.bin"), "a new layout needs a new version");
    rig = rig.reloaded();
    for bridge in [&rig.bridge, &stored] {
        assert_eq!(bridge.settled().collect::<Vec<_>>(), [(plain, Rect::new([10, 0], [20, 8]))]);
    }

    // Both halves of a piece that is cut stay loose.
    fill(&mut rig.world, [59, 0], [2, 12], M::AIR);
    rig.run(300);
    assert_eq!((rig.pieces().len(), rig.bridge.settled().count()), (3, 0));
    rig.bridge.set_settles(kept, true);
    rig.run(1);
    assert_eq!(rig.bridge.settled().map(|(piece, _)| piece).collect::<Vec<_>>(), [kept]);
}

#[test]
fn rapiers_character_controller_walks_on_the_land() {
    let mut rig = Rig::new(world([256, 128]));
    ground(&mut rig.world, M::STONE, |x| 20 + (x - 80).max(0) / 4);
    let start = RigidBodyBuilder::kinematic_position_based().translation(Vector::new(2.0, 6.0));
    let (hero, collider) = rig.physics.insert(start, ColliderBuilder::capsule_y(0.25, 0.2));
    let mut is_grounded = false;
    for step in 0..200 {
        rig.run(1);
        let wish = if step < 40 { Vector::new(0.0, -0.3) } else { Vector::new(0.06, -0.01) };
        let queries = rig.physics.query_pipeline_with_filter(QueryFilter::default().exclude_rigid_body(hero));
        let collider = &rig.physics.colliders[collider];
        let controller = KinematicCharacterController::default();
        let movement = controller.move_shape(1.0 / 60.0, &queries, collider.shape(), collider.position(), wish, |_| {});
        let next = rig.body(hero).translation() + movement.translation;
        rig.body(hero).set_next_kinematic_translation(next);
        is_grounded = movement.grounded;
    }
    let [x, y] = rig.centre(hero).to_array();
    assert!(is_grounded && x > 150.0 && (y - 7.2 - 20.0 - (x - 80.0) / 4.0).abs() < 1.5, "{x} {y}");
}

#[test]
fn a_body_too_far_out_to_move_is_refused_and_another_origin_mends_that() {
    for (chunks, origin, is_in_range) in [(4000, 0.0, true), (100_000, 0.0, false), (100_000, -400_000.0, true)] {
        let mut world = World::new([128, 64], WorldOptions::default().with_origin([origin, 0.0])).unwrap();
        world.fill_from([chunks, 0], &mut Store::default()).unwrap();
        let start = world.units().center_of([20, 12]);
        let mut rig = Rig::new(world);
        let body = RigidBodyBuilder::dynamic().translation(start.into()).linvel(Vector::X * 2.0).angvel(-8.0);
        let (body, _) = rig.physics.insert(body, ball(4.0, 700.0));
        if is_in_range {
            rig.run(60);
            assert!((rig.body(body).translation().x - start[0] - 2.0).abs() < 0.2, "{chunks}");
        } else {
            let before = rig.hashes();
            let error = rig.bridge.step(&mut rig.world, &mut rig.physics).unwrap_err();
            assert!(error.to_string().contains("within 1048576 cells") && rig.hashes() == before, "{error}");
        }
    }
}

#[test]
fn rock_that_is_cut_loose_too_far_out_stays_up_and_the_game_goes_on() {
    for (chunks, pieces) in [(4000, 1), (100_000, 0)] {
        let mut world = world([128, 64]);
        world.fill_from([chunks, 0], &mut Store::default()).unwrap();
        fill(&mut world, [60, 0], [8, 40], M::STONE);
        let mut rig = Rig::new(world);
        rig.run(1);
        fill(&mut rig.world, [60, 10], [8, 15], M::AIR);
        rig.run(5);
        assert_eq!(rig.pieces().len(), pieces);
    }
}

#[test]
fn a_crowd_at_one_spot_enters_by_turns() {
    let mut rig = Rig::new(world([256, 128]));
    let crowd: Vec<_> =
        (0..200_u8).map(|at| rig.add([128.0 + f32::from(at % 7) / 100.0, 90.0], 0.0, ball(3.0, 700.0))).collect();
    rig.run(1);
    // All at once they would make 19,900 pairs.
    assert!(rig.physics.contact_pairs().count() < 600);
    rig.run(400);
    assert!(crowd.iter().all(|&body| !rig.bridge.is_parked(body) && rig.centre(body).y < 70.0), "{}", rig.picture());
}

#[test]
fn a_body_as_light_as_air_does_not_bounce_on_water() {
    for (side, gravity, world) in [(16.0, 9.81), (16.0, 30.0), (1.0, 9.81), (1.0, 30.0), (3.0, 30.0)]
        .into_iter()
        .flat_map(|(side, gravity)| super::both_worlds([96, 128]).map(|world| (side, gravity, world)))
    {
        let mut rig = Rig::new(world);
        rig.physics.gravity.y = -gravity;
        fill(&mut rig.world, [0, 0], [96, 30], M::WATER);
        let body = rig.add([48.3, 62.0], 0.0, cuboid([side; 2], 1.0));
        let above = |rig: &Rig| {
            let collider = rig.physics.bodies[body].colliders()[0];
            rig.physics.colliders[collider].compute_aabb().mins.y * 16.0 - 30.0
        };
        while above(&rig) > 0.0 {
            rig.run(1);
        }
        let mut highest = |steps| (0..steps).map(|_| (rig.run(1), above(&rig)).1).fold(f32::MIN, f32::max);
        let [first, later] = [highest(180), highest(120)];
        // It has dropped from 24 cells up, or more.
        assert!(first < 8.0 && (-2.0..1.0).contains(&later), "{side} {gravity}: {first} {later}{}", rig.picture());
    }
}

#[test]
fn a_ray_names_the_body_that_it_hits() {
    let mut rig = Rig::new(world([256, 64]));
    let mut bodies = Bodies::new(&mut rig.world, BodiesOptions::default()).unwrap();
    let [near, far] = [80.0, 200.0].map(|x| bodies.add(units([x, 4.0]), crate_of([8.0; 2], 700.0)).unwrap());
    let block = rig.add([110.0, 4.0], 0.0, cuboid([8.0; 2], 700.0));
    fill(&mut rig.world, [140, 1], [8, 8], M::STONE);
    let piece = rig.loosen([140, 1]).unwrap();
    fill(&mut rig.world, [170, 0], [2, 8], M::STONE);
    bodies.step(&mut rig.world).unwrap();
    rig.run(20);

    // A shift changes the places of cells, and neither the points nor the names.
    for by in [0, 1] {
        rig.world.shift([by, 0], &mut Store::default()).unwrap();
        let ray = |x: f32| [units([x, 4.0]), units([250.0, 4.0])];
        let own = |x, ignored| {
            let found = bodies.raycast(&rig.world, ray(x)[0], ray(x)[1], Archetype::Solid, ignored).unwrap().unwrap();
            (found.body, found.hit.point[0] * 16.0)
        };
        let rigid = |x, ignored| {
            let found =
                rig.bridge.raycast(&rig.world, ray(x)[0], ray(x)[1], Archetype::Solid, ignored).unwrap().unwrap();
            (found.body, found.hit.point[0] * 16.0)
        };
        assert_eq!(
            [own(70.0, None), own(80.0, Some(near)), own(180.0, None)],
            [(Some(near), 76.0), (None, 106.0), (Some(far), 196.0)]
        );
        assert_eq!(
            [rigid(90.0, None), rigid(110.0, Some(block)), rigid(144.0, Some(piece))],
            [(Some(block), 106.0), (Some(piece), 140.0), (None, 170.0)]
        );
    }
    assert!(bodies.raycast(&rig.world, [f32::NAN; 2], [0.0; 2], Archetype::Solid, None).is_err());
    assert_eq!(bodies.raycast(&rig.world, [5.0, 3.0], [9.0, 3.0], Archetype::Solid, None), Ok(None));
}

#[test]
fn bodies_that_were_saved_with_another_world_or_moment_are_refused() {
    let play = |x: f32, steps| {
        let mut scene = Scene::new(world([128, 128]));
        scene.add([x, 100.0], crate_of([8.0; 2], 700.0));
        scene.run(steps);
        let mut rig = Rig::new(world([128, 128]));
        rig.add([x, 100.0], 0.0, ball(5.0, 700.0));
        rig.run(steps);
        (scene, rig)
    };
    let (scene, rig) = play(30.0, 20);
    let try_with = |[for_bodies, for_bridge]: [&World; 2]| {
        let mut worlds = [for_bodies, for_bridge].map(|world| World::load(&world.save()).unwrap());
        let Rig { mut bridge, mut physics, .. } = rig.reloaded();
        let mut bodies = Bodies::load(&scene.bodies.save()).unwrap().clone();
        [bodies.step(&mut worlds[0]), bridge.step(&mut worlds[1], &mut physics)]
    };
    for (other_scene, other_rig) in [play(90.0, 20), play(30.0, 30), play(30.0, 0)] {
        assert_eq!(try_with([&other_scene.world, &other_rig.world]), [const { Err(PhysicsError::WrongWorld) }; 2]);
    }

    // Their own world may have been painted over since their last step.
    let mut erased = [scene.world.clone(), rig.world.clone()];
    erased.iter_mut().for_each(|world| fill(world, [0, 0], [128, 128], M::AIR));
    assert_eq!(try_with([&erased[0], &erased[1]]), [Ok(()), Ok(())]);
}
