//! The rigid body that rapier meets in the place of a guest.

use rapier2d::prelude::{
    CoefficientCombineRule, ColliderBuilder, LockedAxes, PhysicsWorld, RigidBody, RigidBodyBuilder, RigidBodyHandle,
    Vector,
};

use crate::board::Guest;
use crate::grid::Frame;

/// The upper half of a stand-in's user data. The lower is its guest's id, so rapier's world has all there is to keep.
const MARK: u64 = u64::from_be_bytes(*b"lite-gst");
/// It is this many cells taller than its guest. The cells of what lies on it must not hang down beside the guest's
/// head, where they would be a wall that goes along with it.
const HEADROOM: f32 = 0.9;
/// One that has moved by fewer cells than this is left where it is, so that it can sleep.
const SLACK: f32 = 0.02;

pub(crate) const fn is_stand_in(body: &RigidBody) -> bool {
    (body.user_data >> 64) as u64 == MARK
}

pub(super) fn user_data(guest: &Guest) -> u128 {
    let [index, generation] = guest.sender.id.map(u128::from);
    (u128::from(MARK) << 64) | (generation << 32) | index
}

pub(super) fn insert(guest: &Guest, frame: &Frame, physics: &mut PhysicsWorld) -> RigidBodyHandle {
    let scale = frame.cells_per_unit;
    let [width, height] = guest.size.map(|side| side as f32);
    // It has no feet: the guest finds its ground by itself, and steps onto what is low.
    let feet = (f32::from(guest.step_height) + 1.0).min(0.5 * height);
    let (shape, rise) = if guest.is_round {
        let radius = (0.5 * width - 0.5).max(0.25);
        (ColliderBuilder::ball(radius / scale), 0.5 + HEADROOM)
    } else {
        (
            ColliderBuilder::cuboid(0.5 * width / scale, 0.5 * (height - feet + HEADROOM) / scale),
            0.5 * (feet + HEADROOM),
        )
    };
    // With no friction, what lies on a guest stays behind when it walks on.
    let collider = shape
        .translation(Vector::Y * rise / scale)
        .mass(guest.mass / (scale * scale))
        .friction(0.0)
        .friction_combine_rule(CoefficientCombineRule::Min);
    let body = RigidBodyBuilder::dynamic().gravity_scale(0.0).user_data(user_data(guest));
    physics.insert(body.translation(centre(guest, frame)), collider).0
}

fn centre(guest: &Guest, frame: &Frame) -> Vector {
    let corner = guest.sender.corner(frame);
    frame.in_units([0, 1].map(|axis| f64::from(corner[axis]) + 0.5 * f64::from(guest.size[axis]))).into()
}

/// Puts a stand-in where its guest is, with a velocity.
pub(super) fn place(
    handle: RigidBodyHandle,
    guest: &Guest,
    velocity: Vector,
    frame: &Frame,
    physics: &mut PhysicsWorld,
) {
    let centre = centre(guest, frame);
    // The ground of a guest that stands bears any load.
    let lock = if guest.is_standing { LockedAxes::TRANSLATION_LOCKED_Y } else { LockedAxes::empty() };
    let lock = lock | LockedAxes::ROTATION_LOCKED;
    let body = &physics.bodies[handle];
    let offset = body.translation().distance(centre) * frame.cells_per_unit;
    let has_changed = offset > 0.5 || velocity != Vector::ZERO || body.locked_axes() != lock;
    // rapier counts any mutable access as a change.
    if has_changed || offset > SLACK || body.linvel() != velocity {
        let body = &mut physics.bodies[handle];
        body.set_locked_axes(lock, has_changed);
        body.set_translation(centre, has_changed);
        body.set_linvel(velocity, has_changed);
    }
}
