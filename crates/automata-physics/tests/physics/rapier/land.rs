//! The colliders of the land.

use lite_automata::{Edges, Explosion, MaterialId as M, World, WorldOptions, standard};
use lite_automata_physics::PhysicsError;
use lite_automata_physics::rapier::rapier2d::prelude::*;
use lite_automata_physics::rapier::{Bridge, BridgeOptions};

use super::{Rig, ball, cuboid};
use crate::support::{count_in, fill, ground, world};

#[test]
fn a_rolling_ball_and_a_sliding_box_do_not_catch_on_borders() {
    for (floor, collider) in [0, 10, 31, 32, 64]
        .into_iter()
        .flat_map(|it| [(it, ball(5.0, 700.0)), (it, cuboid([10.0; 2], 700.0).friction(0.0))])
    {
        let mut rig = Rig::new(world([640, 96]));
        ground(&mut rig.world, M::STONE, |_| floor);
        let is_ball = collider.shape.as_ball().is_some();
        let id = rig.add([20.0, floor as f32 + 5.0], 0.0, collider);
        rig.run(10);
        rig.body(id).set_linvel(Vector::new(6.0, 0.0), true);
        rig.body(id).set_angvel(if is_ball { -19.2 } else { 0.0 }, true);
        for _ in 0..350 {
            rig.run(1);
            let velocity = rig.body(id).linvel();
            assert!(
                (velocity.x - 6.0).abs() < 0.03 && (rig.centre(id).y - floor as f32 - 5.0).abs() < 0.2,
                "{floor} {is_ball}: {velocity} at {}",
                rig.centre(id)
            );
        }
    }
}

/// A disc that rolls from rest without slipping has `v² = 4 g h / 3`.
#[test]
fn a_ball_rolls_down_a_slope_of_cells_as_down_a_plane() {
    for run in [1, 2, 4] {
        let height = |x: i32| (400 - x).max(0) / run;
        let mut rig = Rig::new(world([448, 448]));
        ground(&mut rig.world, M::STONE, height);
        let start = [20.0, height(20) as f32 + 9.0];
        let id = rig.add(start, 0.0, ball(6.0, 700.0).friction(0.9));
        for _ in 0..2000 {
            rig.run(usize::from(rig.centre(id).x < 370.0));
        }
        let kept = rig.body(id).linvel().length_squared() / (4.0 / 3.0 * 9.81 * (start[1] - rig.centre(id).y) / 16.0);
        assert!(kept > 0.85, "1 in {run}: {kept}");
    }
}

#[test]
fn no_speed_takes_a_body_through_a_floor_one_cell_thick() {
    for (kind, speed) in (0..4).flat_map(|kind| [5.0, 60.0, 390.0, 1e9].map(|speed| (kind, speed))) {
        let mut rig = Rig::new(world([192, 320]));
        fill(&mut rig.world, [0, 70], [192, 1], M::STONE);
        fill(&mut rig.world, [150, 300], [9, 5], standard::WOOD);
        let id = match kind {
            0 => rig.add([96.0, 300.0], 0.0, ball(1.0, 700.0)),
            1 => rig.add([96.0, 300.0], 0.0, ball(7.0, 7000.0)),
            2 => rig.add([96.0, 300.0], 0.4, cuboid([12.0, 4.0], 700.0)),
            _ => rig.loosen([150, 300]).unwrap(),
        };
        rig.body(id).set_linvel(Vector::new(0.1, -1.0) * speed, true);
        for _ in 0..40 {
            rig.run(1);
            assert!(rig.centre(id).y > 70.0, "{kind} at {speed}: {}", rig.centre(id));
        }
    }
}

#[test]
fn colliders_are_made_near_bodies_only_and_follow_the_land() {
    let mut rig = Rig::new(world([1024, 256]));
    ground(&mut rig.world, M::STONE, |_| 40);
    rig.run(2);
    assert_eq!(rig.physics.colliders.len(), 0);
    let id = rig.add([112.0, 50.0], 0.0, cuboid([8.0; 2], 700.0));
    rig.run(120);
    let land: Vec<_> = rig.bridge.land_colliders().collect();
    assert!(land.len() == 1 && rig.is_asleep() && (rig.centre(id).y - 44.0).abs() < 0.2);

    let shape = rig.physics.colliders[land[0]].shared_shape().clone();
    fill(&mut rig.world, [800, 100], [40, 40], M::SAND);
    rig.run(60);
    assert!(
        std::sync::Arc::ptr_eq(&shape.0, &rig.physics.colliders[land[0]].shared_shape().0)
            && rig.body(id).is_sleeping()
    );

    fill(&mut rig.world, [100, 20], [24, 20], M::AIR);
    rig.run(90);
    assert!((rig.centre(id).y - 24.0).abs() < 0.2);
    rig.physics.remove_body(id);
    rig.run(70);
    assert_eq!((rig.physics.colliders.len(), rig.count(rig.bridge.material())), (0, 0));
}

#[test]
fn a_body_stands_on_sand_and_sand_piles_on_it() {
    let mut rig = Rig::new(world([128, 128]));
    ground(&mut rig.world, M::SAND, |_| 20);
    let id = rig.add([64.0, 40.0], 0.0, cuboid([40.0, 12.0], 700.0));
    rig.run(100);
    fill(&mut rig.world, [54, 60], [20, 20], M::SAND);
    rig.run(500);
    assert!(rig.centre(id).distance(Vector::new(64.0, 26.0)) < 1.0 && rig.is_asleep(), "{}", rig.picture());
    assert!(count_in(&rig.world, [44, 32], [40, 30], M::SAND) > 250 && rig.count(M::SAND) == 2960);
    assert_eq!(rig.bridge.body_at([64, 26]), Some(id));
    assert_eq!(rig.bridge.touches(&rig.world, id).map(|it| it.material).max(), Some(M::SAND));
}

#[test]
fn sand_tips_a_seesaw_and_lies_on_fixed_bodies() {
    let mut rig = Rig::new(world([256, 128]));
    let pivot = rig.physics.insert_body(RigidBodyBuilder::fixed().translation(Vector::new(4.0, 2.0)));
    let plank = rig.add([64.0, 32.0], 0.0, cuboid([80.0, 6.0], 700.0));
    rig.physics.insert_impulse_joint(pivot, plank, RevoluteJointBuilder::new());
    rig.physics.insert(RigidBodyBuilder::fixed().translation(Vector::new(12.0, 2.0)), cuboid([100.0, 4.0], 1.0));
    rig.run(60);
    fill(&mut rig.world, [85, 40], [10, 10], M::SAND);
    fill(&mut rig.world, [162, 34], [60, 12], M::SAND);
    let crate_ = rig.add([192.0, 70.0], 0.0, cuboid([8.0; 2], 700.0));
    rig.run(60);
    assert!(rig.body(plank).rotation().angle() < -0.2);
    rig.run(60);
    assert!((rig.centre(crate_).y - 50.0).abs() < 0.5 && rig.count(M::SAND) == 820, "{}", rig.picture());
}

#[test]
fn the_land_has_the_friction_of_its_material() {
    let [on_stone, on_ice] = [M::STONE, standard::ICE].map(|material| {
        let mut rig = Rig::new(world([512, 64]));
        ground(&mut rig.world, material, |_| 8);
        let id = rig.add([50.0, 11.0], 0.0, cuboid([12.0, 6.0], 700.0).friction(1.0));
        rig.body(id).set_linvel(Vector::new(3.0, 0.0), true);
        rig.run(700);
        (rig.centre(id).x - 50.0) / 16.0
    });
    for (slid, friction) in [(on_stone, 0.9), (on_ice, 0.03)] {
        assert!((slid / (9.0 / (2.0 * friction * 9.81)) - 1.0).abs() < 0.1, "{slid} at {friction}");
    }
}

#[test]
fn a_blast_under_one_end_spins_a_plank() {
    let mut rig = Rig::new(world([256, 128]));
    let [plank, far] = [80.0, 200.0].map(|x| rig.add([x, 30.0], 0.0, cuboid([48.0, 4.0], 700.0)));
    let blast = rig.world.explode(Explosion::new([60, 20], 30)).unwrap();
    rig.bridge.apply_blast(&mut rig.world, &mut rig.physics, &blast).unwrap();
    assert!(rig.body(plank).linvel().y > 1.0 && rig.body(plank).angvel() < -1.0);
    assert!(!rig.body(far).is_moving());
}

#[test]
fn the_forces_of_the_game_are_left_as_they_were() {
    let mut rig = Rig::new(world([128, 128]));
    fill(&mut rig.world, [0, 0], [128, 60], M::WATER);
    let id = rig.add([64.0, 30.0], 0.3, cuboid([16.0; 2], 700.0));
    rig.body(id).add_force(Vector::new(0.1, 3.0), true);
    rig.run(20);
    assert_eq!((rig.body(id).user_force(), rig.body(id).user_torque()), (Vector::new(0.1, 3.0), 0.0));
}

#[test]
fn a_body_in_solid_rock_waits_to_be_dug_out() {
    let mut rig = Rig::new(world([128, 128]));
    ground(&mut rig.world, M::STONE, |_| 90);
    let id = rig.add([64.0, 50.0], 0.0, cuboid([8.0; 2], 700.0));
    rig.run(60);
    assert_eq!((rig.centre(id), rig.count(M::STONE)), (Vector::new(64.0, 50.0), 128 * 90));
    fill(&mut rig.world, [50, 30], [30, 30], M::AIR);
    rig.run(90);
    assert!((rig.centre(id).y - 34.0).abs() < 0.3);
}

#[test]
fn bad_bodies_are_passed_over_and_bad_worlds_refused() {
    let mut rig = Rig::new(World::new([70, 70], WorldOptions::default().with_edges(Edges::OPEN)).unwrap());
    fill(&mut rig.world, [20, 20], [6, 6], M::STONE);
    rig.loosen([20, 20]).unwrap();
    let faller = rig.add([50.0, 50.0], 0.0, ball(3.0, 700.0));
    for centre in [[f32::NAN, 0.0], [f32::INFINITY, 9.0], [1e30, -1e30], [-500.0, 30.0]] {
        rig.add(centre, 0.0, ball(3.0, 700.0));
    }
    rig.add([10.0, 60.0], f32::NAN, cuboid([3.0; 2], 700.0));
    rig.add([10.0, 50.0], 0.0, cuboid([0.0; 2], 700.0));
    rig.add([60.0, 50.0], 0.0, ball(0.0, 0.0));
    rig.physics.insert_body(RigidBodyBuilder::dynamic());
    rig.run(200);
    assert!(rig.bridge.is_parked(faller) && rig.pieces().is_empty());
    assert_eq!([rig.count(rig.bridge.material()), rig.count(M::STONE)], [0, 0]);
    assert_eq!([[-1, 0], [i32::MAX, i32::MIN], [5, 5]].map(|place| rig.loosen(place)), [None; 3]);

    assert_eq!(rig.bridge.step(&mut world([64, 64]), &mut rig.physics), Err(PhysicsError::WrongWorld));
    for options in [
        BridgeOptions::default().with_max_piece_cells(1 << 20),
        BridgeOptions::default().with_settle_after(Some(f32::NAN)),
    ] {
        assert!(Bridge::new(&mut rig.world, options).is_err());
    }
}
