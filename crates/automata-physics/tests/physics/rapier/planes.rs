//! What a cell carries goes with it in a piece. The simulation does not run here, so nothing else changes it.

use lite_automata::{MaterialId as M, standard};
use lite_automata_physics::rapier::rapier2d::prelude::{RigidBodyHandle, Vector};

use super::Rig;
use crate::planes::{mark, marks, world_with_planes};
use crate::support::fill;

/// A marked plank in the air, beside a pillar of bedrock.
fn plank() -> (Rig, RigidBodyHandle) {
    let mut world = world_with_planes([128, 128]);
    fill(&mut world, [100, 0], [10, 128], M::BEDROCK);
    fill(&mut world, [30, 80], [20, 4], standard::WOOD);
    mark(&mut world, standard::WOOD);
    let mut rig = Rig::new(world);
    let plank = rig.loosen([30, 80]).unwrap();
    (rig, plank)
}

/// Puts a body at a place in cells, and has its cells follow with no step of rapier's.
fn put(rig: &mut Rig, body: RigidBodyHandle, place: [f32; 2]) {
    rig.body(body).set_translation(Vector::from(place) / 16.0, true);
    rig.bridge.step_with(&mut rig.world, &mut rig.physics, |_| {}).unwrap();
}

#[test]
fn a_piece_that_falls_and_turns_keeps_what_its_cells_carry() {
    let (mut rig, plank) = plank();
    let before = marks(&rig.world, standard::WOOD);
    rig.body(plank).set_angvel(3.0, true);
    for _ in 0..30 {
        rig.bridge.step(&mut rig.world, &mut rig.physics).unwrap();
    }
    assert!(rig.centre(plank).y < 70.0 && rig.body(plank).rotation().angle() > 1.0);
    assert_eq!(marks(&rig.world, standard::WOOD), before);
}

#[test]
fn hidden_cells_keep_what_they_carry_through_a_snapshot_and_a_save() {
    let (mut rig, plank) = plank();
    let before = marks(&rig.world, standard::WOOD);
    put(&mut rig, plank, [100.5, 80.5]);
    assert!(rig.bridge.hidden_cells().count() >= 40);
    let mut loaded = rig.reloaded();

    let snapshot = rig.bridge.snapshot(&rig.physics);
    rig.bridge.restore(&mut rig.physics, &snapshot);
    put(&mut rig, plank, [40.5, 80.5]);
    assert_eq!(marks(&rig.world, standard::WOOD), before);

    put(&mut loaded, plank, [40.5, 80.5]);
    assert_eq!(marks(&loaded.world, standard::WOOD), before);
}
