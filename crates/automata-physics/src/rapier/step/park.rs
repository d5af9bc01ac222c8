//! Which bodies sit out rapier's step, besides those that are off the grid or inside the land.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use rapier2d::prelude::{ImpulseJoint, JointEnabled, PhysicsWorld, RigidBodyHandle};

use super::context::Context;
use crate::rapier::body::Tracked;
use crate::rapier::state::State;

/// In a square of this many cells, so many bodies that others have left no cell to may take part at once. rapier's work
/// grows with the square of the number of bodies that overlap.
const CROWD_SQUARE: i32 = 16;
const MAX_CROWD: u32 = 32;

impl Context<'_> {
    /// Takes the parked bodies out of rapier's world for its step, or puts them back.
    pub(super) fn set_parked_enabled(&mut self, is_enabled: bool) {
        let PhysicsWorld { bodies, impulse_joints, .. } = self.physics;
        let joints = &mut self.scratch.parked_joints;
        if !is_enabled {
            joints.clear();
        }
        for tracked in self.state.tracked.iter().filter(|tracked| tracked.is_parked) {
            if let Some(body) = bodies.get_mut(tracked.handle) {
                body.set_enabled(is_enabled);
            }
            if !is_enabled {
                let attached = impulse_joints.attached_joints(tracked.handle);
                joints.extend(attached.filter(|(.., joint)| is_on(joint)).map(|(_, _, handle, _)| handle));
            }
        }
        // rapier would see to the joints, but enables one again if its other end is new, and then panics.
        for &handle in &*joints {
            if let Some(joint) = impulse_joints.get_mut(handle, false) {
                joint.data.set_enabled(is_enabled);
            }
        }
    }

    /// A jointed body wholly inside one that moves, such as an axle in a chassis, looks buried. It is not, and parking
    /// it would stop the whole machine.
    pub(super) fn free_inner_parts(&mut self) {
        let State { frame, tracked: all_tracked, .. } = &mut *self.state;
        for slot in 0..all_tracked.slots.len() {
            let Some(part) = all_tracked.slots[slot].as_ref().filter(|it| it.is_parked && it.held.is_empty()) else {
                continue;
            };
            let centre = frame.in_cells(self.physics.bodies[part.handle].center_of_mass().to_array());
            let moves = |holder: &Tracked| !holder.is_parked && !self.physics.bodies[holder.handle].is_fixed();
            let is_inner_part = jointed_to(self.physics, part.handle).next().is_some()
                && all_tracked.holder(centre.map(|at| at as i32)).is_some_and(moves);
            if let Some(part) = &mut all_tracked.slots[slot] {
                part.is_parked = !is_inner_part;
            }
        }
    }

    /// Of a crowd at one spot, the later bodies wait until the earlier have moved off.
    pub(super) fn park_crowds(&mut self) {
        let mut crowds = BTreeMap::<[i32; 2], u32>::new();
        for tracked in self.state.tracked.iter_mut().filter(|tracked| !tracked.is_parked && tracked.held.is_empty()) {
            let body = &self.physics.bodies[tracked.handle];
            // The outline of a body in the sky is cut off, and empty.
            if body.is_dynamic() && body.is_enabled() && !tracked.outline.is_empty() {
                let count = crowds.entry(tracked.outline.origin.map(|at| at.div_euclid(CROWD_SQUARE))).or_default();
                *count += 1;
                tracked.is_parked = *count > MAX_CROWD;
            }
        }
    }

    /// Parks all that is jointed to a parked body. Otherwise the rest would drop, and snap back when it returned.
    pub(super) fn park_jointed(&mut self) {
        let physics = &*self.physics;
        // rapier cannot step a multibody of which only some links are disabled, whoever has done that.
        let links = physics.multibody_joints.multibodies().flat_map(|multibody| multibody.links());
        let is_disabled = |&link: &RigidBodyHandle| physics.bodies.get(link).is_some_and(|body| !body.is_enabled());
        let mut parked: Vec<_> = links.map(|link| link.rigid_body_handle()).filter(is_disabled).collect();
        parked.extend(self.state.tracked.iter().filter(|tracked| tracked.is_parked).map(|tracked| tracked.handle));

        while let Some(handle) = parked.pop() {
            for other in jointed_to(physics, handle) {
                // A fixed body passes nothing on: two chains on one wall do not know of each other.
                let moves = physics.bodies.get(other).is_some_and(|body| body.is_enabled() && !body.is_fixed());
                if let Some(tracked) = self.state.tracked.get_mut(other).filter(|tracked| moves && !tracked.is_parked) {
                    tracked.is_parked = true;
                    parked.push(other);
                }
            }
        }
    }
}

/// Whether the game has left a joint enabled. That of a disabled body counts.
fn is_on(joint: &ImpulseJoint) -> bool {
    joint.data.enabled != JointEnabled::Disabled
}

/// The bodies that a body has a joint with, and all the links of its multibody.
pub(super) fn jointed_to(physics: &PhysicsWorld, body: RigidBodyHandle) -> impl Iterator<Item = RigidBodyHandle> {
    let joints = physics.impulse_joints.attached_joints(body).filter(|(.., joint)| is_on(joint));
    let link = physics.multibody_joints.rigid_body_link(body);
    let multibody = link.and_then(|link| physics.multibody_joints.get_multibody(link.multibody));
    let links = multibody.into_iter().flat_map(|multibody| multibody.links()).map(|link| link.rigid_body_handle());
    joints.flat_map(|(first, second, ..)| [first, second]).chain(links).filter(move |&other| other != body)
}
