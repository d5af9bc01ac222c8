//! Bodies that are jointed wait together.

use lite_automata::MaterialId as M;
use lite_automata_physics::rapier::rapier2d::prelude::*;

use super::{Rig, both_worlds, cuboid};
use crate::support::{Store, fill, world};

/// Five links of 12 cells, hung from `[40, 150]`. The top two are above the row 128.
fn chain(rig: &mut Rig, anchor: RigidBodyBuilder, is_multibody: bool) -> [RigidBodyHandle; 5] {
    let mut above = rig.physics.insert_body(anchor.translation(Vector::new(40.0, 153.0) / 16.0));
    let half = Vector::Y * 6.0 / 16.0;
    [0.0, 1.0, 2.0, 3.0, 4.0].map(|at| {
        let link = rig.add([40.0, 147.0 - 12.0 * at], 0.0, cuboid([4.0, 10.0], 700.0));
        let from = if at == 0.0 { Vector::ZERO } else { -half };
        let joint = RevoluteJointBuilder::new().local_anchor1(from).local_anchor2(half).contacts_enabled(false);
        if is_multibody {
            rig.physics.insert_multibody_joint(above, link, joint).unwrap();
        } else {
            rig.physics.insert_impulse_joint(above, link, joint);
        }
        above = link;
        link
    })
}

fn kinds() -> impl Iterator<Item = (RigidBodyBuilder, bool)> {
    let anchors = [RigidBodyBuilder::fixed(), RigidBodyBuilder::kinematic_velocity_based()];
    anchors.into_iter().flat_map(|anchor| [(anchor.clone(), false), (anchor, true)])
}

impl Rig {
    /// Sets a chain swinging.
    fn swing(&mut self, link: RigidBodyHandle) {
        let force = self.body(link).mass() * 12.0;
        self.body(link).add_force(Vector::X * force, true);
        self.run(12);
        self.body(link).reset_forces(true);
    }

    fn assert_waits(&mut self, links: [RigidBodyHandle; 5]) {
        let before = links.map(|link| self.centre(link));
        self.run(60);
        assert!(links.iter().all(|&link| self.bridge.is_parked(link)), "{}", self.picture());
        assert!(links.iter().zip(before).all(|(&link, before)| self.centre(link).distance(before) < 0.1));
    }

    fn assert_swings_on(&mut self, links: [RigidBodyHandle; 5]) {
        let mut fastest = 0.0_f32;
        for _ in 0..60 {
            self.run(1);
            fastest = links.iter().map(|&link| self.physics.bodies[link].linvel().length()).fold(fastest, f32::max);
            assert!(links.windows(2).all(|pair| self.centre(pair[0]).distance(self.centre(pair[1])) < 12.5));
        }
        assert!((0.2..4.0).contains(&fastest), "{fastest}");
        assert!(links.iter().all(|&link| !self.bridge.is_parked(link)));
        let cells = self.count(self.bridge.material());
        assert!((185..=215).contains(&cells), "{cells}{}", self.picture());
    }
}

#[test]
fn a_chain_that_is_shifted_partly_off_the_grid_waits_whole() {
    for ((anchor, is_multibody), world) in kinds().flat_map(|it| both_worlds([128, 192]).map(|w| (it.clone(), w))) {
        let mut rig = Rig::new(world);
        let mut store = Store::default();
        let links = chain(&mut rig, anchor, is_multibody);
        rig.swing(links[4]);
        rig.world.shift([0, -1], &mut store).unwrap();
        rig.assert_waits(links);
        rig = rig.reloaded();
        rig.world.shift([0, 1], &mut store).unwrap();
        rig.assert_swings_on(links);
    }
}

#[test]
fn so_does_one_with_stone_painted_over_a_link() {
    for (anchor, is_multibody) in kinds() {
        let mut rig = Rig::new(world([128, 192]));
        let links = chain(&mut rig, anchor, is_multibody);
        rig.swing(links[4]);
        fill(&mut rig.world, [0, 115], [60, 16], M::STONE);
        rig.assert_waits(links);
        fill(&mut rig.world, [0, 115], [60, 16], M::AIR);
        rig.assert_swings_on(links);
    }
}

#[test]
fn a_multibody_waits_for_a_link_that_the_game_has_disabled() {
    let mut rig = Rig::new(world([128, 192]));
    let links = chain(&mut rig, RigidBodyBuilder::fixed(), true);
    rig.swing(links[4]);
    rig.body(links[2]).set_enabled(false);
    rig.run(10);
    assert_eq!(links.map(|link| rig.bridge.is_parked(link)), [true, true, false, true, true]);
    rig.body(links[2]).set_enabled(true);
    rig.assert_swings_on(links);
}

#[test]
fn a_fixed_body_or_a_joint_that_is_off_passes_no_waiting_on() {
    let mut rig = Rig::new(world([128, 128]));
    let outside = rig.add([-40.0, 100.0], 0.0, cuboid([4.0; 2], 700.0));
    let [hung, free] = [20.0, 60.0].map(|x| rig.add([x, 100.0], 0.0, cuboid([4.0; 2], 700.0)));
    let wall = rig.physics.insert_body(RigidBodyBuilder::fixed().translation(Vector::new(0.0, 6.0)));
    let rope = || RopeJointBuilder::new(9.0).build();
    let mut switched_off = rope();
    switched_off.data.set_enabled(false);
    for (first, second, joint) in [(wall, outside, rope()), (wall, hung, rope()), (outside, free, switched_off)] {
        rig.physics.insert_impulse_joint(first, second, joint);
    }
    rig.run(5);
    assert_eq!([outside, hung, free].map(|body| rig.bridge.is_parked(body)), [true, false, false]);
}

#[test]
fn a_body_that_is_enabled_again_has_its_shape_at_once() {
    let mut rig = Rig::new(world([64, 64]));
    let body =
        rig.add_boxes(RigidBodyBuilder::fixed(), [20.0; 2], &[[0.0, 0.0, 8.0, 8.0], [8.0, 0.0, 4.0, 4.0]], 700.0);
    let second = rig.body(body).colliders()[1];
    rig.physics.colliders[second].set_enabled(false);
    for (is_enabled, cells) in [(true, 64), (false, 0), (true, 64)] {
        rig.body(body).set_enabled(is_enabled);
        // This is before rapier's step, which is what enables the colliders.
        rig.bridge.step_with(&mut rig.world, &mut rig.physics, |_| {}).unwrap();
        assert_eq!(rig.count(rig.bridge.material()), cells);
        rig.run(2);
    }
}

#[test]
fn an_axle_inside_its_chassis_does_not_stop_it() {
    let mut rig = Rig::new(world([128, 192]));
    let chassis = rig.add([60.0, 150.0], 0.0, cuboid([24.0, 12.0], 700.0));
    rig.run(1);
    let axle = rig.add([60.0, 150.0], 0.0, cuboid([3.0, 3.0], 700.0));
    rig.physics.insert_impulse_joint(chassis, axle, RevoluteJointBuilder::new().contacts_enabled(false));
    rig.run(200);
    for body in [chassis, axle] {
        assert!(!rig.bridge.is_parked(body) && rig.centre(body).y < 8.0, "{}", rig.picture());
    }
}
