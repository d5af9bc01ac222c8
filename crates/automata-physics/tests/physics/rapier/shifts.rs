//! Bodies and pieces that are partly or wholly off the grid.

use lite_automata::{MaterialId as M, standard};
use lite_automata_physics::rapier::BridgeOptions;
use lite_automata_physics::rapier::rapier2d::prelude::*;

use super::{Rig, ball, cuboid};
use crate::support::{Store, count_in, fill, ground, renumbered, world};

/// A weightless slab of 120 cells across the first chunk border, with a part hidden in bedrock at `rock_x`.
fn half_hidden(material: M, rock_x: i32, options: BridgeOptions) -> (Rig, RigidBodyHandle) {
    let mut rig = Rig::with_options(world([256, 128]), options);
    fill(&mut rig.world, [54, 80], [20, 6], material);
    fill(&mut rig.world, [rock_x, 40], [20, 20], M::BEDROCK);
    let piece = rig.loosen([54, 80]).unwrap();
    let lower = rig.body(piece).translation() - Vector::new(0.0, 2.0);
    rig.body(piece).set_translation(lower, true);
    rig.body(piece).set_body_type(RigidBodyType::Fixed, true);
    rig.run(1);
    assert_eq!((rig.count(material), rig.bridge.hidden_cells().count()), (120, 24));
    (rig, piece)
}

#[test]
fn a_fixed_or_kinematic_body_is_drawn_in_the_chunks_that_enter() {
    for body in [RigidBodyBuilder::fixed(), RigidBodyBuilder::kinematic_position_based()] {
        let mut rig = Rig::new(world([256, 128]));
        let mut store = Store::default();
        let (platform, _) = rig.physics.insert(body.translation(Vector::new(16.0, 4.0)), cuboid([512.0, 8.0], 700.0));
        for by in [0, 1, 2, -3] {
            rig.world.shift([by, 0], &mut store).unwrap();
            rig.run(1);
            assert_eq!(count_in(&rig.world, [0, 60], [256, 8], rig.bridge.material()), 2048);
        }
        rig.physics.remove_body(platform);
        for by in [0, 3] {
            rig.world.shift([by, 0], &mut store).unwrap();
            rig.run(1);
            assert_eq!(rig.count(rig.bridge.material()), 0);
        }
    }
}

#[test]
fn a_piece_that_is_removed_across_the_edge_is_land_with_or_without_a_save() {
    let mut rig = Rig::new(world([256, 128]));
    fill(&mut rig.world, [54, 80], [20, 6], M::STONE);
    let piece = rig.loosen([54, 80]).unwrap();
    rig.world.shift([1, 0], &mut Store::default()).unwrap();
    rig.run(2);
    rig.physics.remove_body(piece);
    rig.run(2);
    let [loaded, plain] = [rig.reloaded(), rig].map(|mut rig| {
        rig.run(1);
        fill(&mut rig.world, [2, 20], [2, 100], M::AIR);
        rig.run(30);
        (rig.pieces().len(), rig.hashes())
    });
    assert_eq!((plain.0, plain), (1, loaded));
}

#[test]
fn a_piece_that_is_removed_off_the_grid_keeps_its_hidden_cells() {
    for (rock_x, by) in [(70, 1), (38, 1), (70, 3), (70, 1 << 26)] {
        let (mut rig, piece) = half_hidden(standard::WOOD, rock_x, BridgeOptions::default());
        let mut store = Store::default();
        rig.world.shift([by, 0], &mut store).unwrap();
        rig.run(1);
        rig.physics.remove_body(piece);
        rig.run(1);
        rig = rig.reloaded();
        rig.world.shift([-by, 0], &mut store).unwrap();
        rig.run(1);
        assert_eq!(count_in(&rig.world, [30, 20], [80, 60], standard::WOOD), 120, "{rock_x} {by}");
    }
}

#[test]
fn hidden_cells_and_anchors_follow_their_names_into_other_materials() {
    let (mut rig, piece) = half_hidden(standard::WOOD, 70, BridgeOptions::default().with_anchor(standard::METAL));
    rig = Rig { world: renumbered(&rig.world), ..rig.reloaded() };
    let [wood, metal] = ["wood", "metal"].map(|name| rig.world.materials().id_of(name).unwrap());
    rig.physics.remove_body(piece);
    fill(&mut rig.world, [150, 80], [5, 5], metal);
    rig.run(1);
    assert_eq!((rig.count(wood), rig.loosen([150, 80])), (120, None));
}

#[test]
fn cells_erased_from_a_piece_across_the_edge_do_not_come_back() {
    let mut rig = Rig::new(world([256, 128]));
    let mut store = Store::default();
    ground(&mut rig.world, M::BEDROCK, |_| 8);
    fill(&mut rig.world, [54, 20], [60, 12], M::STONE);
    rig.loosen([54, 20]).unwrap();
    rig.run(1);
    rig.world.shift([1, 0], &mut store).unwrap();
    rig.run(2);
    fill(&mut rig.world, [10, 24], [50, 10], M::AIR);
    fill(&mut rig.world, [20, 40], [10, 4], M::STONE);
    rig.loosen([20, 40]).unwrap();
    rig.run(45);
    rig.world.shift([-1, 0], &mut store).unwrap();
    let before = rig.count(M::STONE);
    rig.run(300);
    assert_eq!(rig.count(M::STONE), before);
}

#[test]
fn parking_leaves_the_enabled_flag_to_the_game() {
    let mut rig = Rig::new(world([128, 128]));
    let [outside, inside] = [-80.0, 20.0].map(|x| rig.add([x, 100.0], 0.0, ball(5.0, 500.0)));
    rig.run(2);
    rig.body(outside).set_enabled(true);
    rig.run(20);
    assert!(rig.bridge.is_parked(outside) && rig.centre(outside).y == 100.0 && rig.centre(inside).y < 95.0);

    rig.body(outside).set_enabled(false);
    rig.body(outside).set_translation(Vector::new(4.0, 4.0), false);
    rig.run(5);
    assert!(!rig.body(outside).is_enabled() && rig.centre(outside).y == 64.0);
    rig.body(outside).set_enabled(true);
    rig.run(20);
    assert!(!rig.bridge.is_parked(outside) && rig.centre(outside).y < 60.0);
}

#[test]
fn a_piece_whose_pose_is_not_finite_keeps_its_cells_where_they_were() {
    let mut rig = Rig::new(world([128, 128]));
    fill(&mut rig.world, [40, 80], [20, 6], M::STONE);
    let piece = rig.loosen([40, 80]).unwrap();
    rig.body(piece).set_translation(Vector::NAN, true);
    rig.run(5);
    assert_eq!(count_in(&rig.world, [40, 80], [20, 6], M::STONE), 120);
}

#[test]
fn a_piece_behind_a_wall_of_the_world_waits_with_its_cells() {
    let mut rig = Rig::new(world([128, 128]));
    fill(&mut rig.world, [40, 80], [20, 6], M::STONE);
    let piece = rig.loosen([40, 80]).unwrap();
    for (x, hidden) in [(-3.0, 120), (4.0, 0)] {
        rig.body(piece).set_translation(Vector::new(x, 4.0), true);
        rig.run(3);
        assert_eq!((rig.count(M::STONE), rig.bridge.hidden_cells().count()), (120, hidden));
    }
}
