//! The player: a [`Character`] that walks, swims and flies.

use anyhow::Result;
use glam::{DVec3, Vec2, Vec3, vec3};
use lite_geom::{Character, CharacterController, CharacterOptions};

use super::stream::Stream;

pub(super) const EYE_HEIGHT: f64 = 1.65;
/// In metres and seconds.
const WALKING_SPEED: f32 = 5.0;
const JUMP_SPEED: f32 = 6.0;
const GRAVITY: f32 = 18.0;
/// A flier goes this fast at the ground, and faster by this much for each metre above it.
const FLYING_SPEED: f32 = 16.0;
const SPEED_BY_HEIGHT: f32 = 0.7;
const HURRY: f32 = 2.5;
pub(super) const CEILING: f64 = 3000.0;
/// The share of the difference from the wanted velocity that is made up in a second.
const AGILITY: f32 = 9.0;
/// Below this speed the player stops, so that the frames can.
const LEAST_SPEED: f32 = 0.05;
/// How far under the water a swimmer's feet are.
const DRAUGHT: f64 = 1.1;
/// Feet that are further under the ground than this are lifted onto it.
const BURIED: f64 = 0.05;
const STEEPEST_GROUND_DEGREES: f32 = 58.0;
const LONGEST_STEP_SECONDS: f32 = 1.0 / 60.0;
pub(super) const MAX_PITCH: f32 = 1.5;

/// What the player asks for.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Controls {
    /// To the right and ahead, no longer than 1.
    pub(super) stride: Vec2,
    /// From -1 to 1. Upwards, a walker jumps.
    pub(super) rise: f32,
    pub(super) hurries: bool,
}

/// Where the eye is, and which way it looks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Camera {
    pub(super) eye: DVec3,
    /// Clockwise from north, which is -z, and up from level.
    pub(super) heading: f32,
    pub(super) pitch: f32,
}

impl Camera {
    /// Right, up and ahead.
    pub(super) fn axes(&self) -> [Vec3; 3] {
        let (east, north) = self.heading.sin_cos();
        let right = vec3(north, 0.0, east);
        let ahead = vec3(east, 0.0, -north) * self.pitch.cos() + Vec3::Y * self.pitch.sin();
        [right, right.cross(ahead), ahead]
    }

    /// How far to the right and up the edges of a canvas are, one metre ahead.
    pub(super) fn spread(size: Vec2) -> Vec2 {
        // It is the diagonal that is fixed, so an upright phone sees as much as a wide window.
        size.normalize() * 0.85
    }
}

pub(super) struct Walker {
    controller: CharacterController,
    character: Character,
    velocity: Vec3,
    heading: f32,
    pitch: f32,
    pub(super) is_flying: bool,
    /// On the ground or afloat.
    is_borne: bool,
    /// The version of the stream on which the player last came to rest.
    rested_on: Option<u64>,
}

impl Walker {
    pub(super) fn flying_at(camera: Camera) -> Result<Self> {
        let options = CharacterOptions::default().with_max_slope_angle(STEEPEST_GROUND_DEGREES.to_radians());
        Ok(Self {
            controller: CharacterController::new(options.with_step_height(0.5).with_snap_distance(0.5))?,
            character: Character::new((camera.eye - DVec3::Y * EYE_HEIGHT).into())?,
            velocity: Vec3::ZERO,
            heading: camera.heading,
            pitch: camera.pitch,
            is_flying: true,
            is_borne: false,
            rested_on: None,
        })
    }

    pub(super) fn feet(&self) -> DVec3 {
        self.character.position().into()
    }

    pub(super) fn camera(&self) -> Camera {
        Camera { eye: self.feet() + DVec3::Y * EYE_HEIGHT, heading: self.heading, pitch: self.pitch }
    }

    /// To the right and up, in radians.
    pub(super) fn turn(&mut self, by: Vec2) {
        self.heading += by.x;
        self.pitch = (self.pitch + by.y).clamp(-MAX_PITCH, MAX_PITCH);
    }

    /// Whether the player stays where it is until a control or the ground changes.
    pub(super) const fn is_at_rest(&self) -> bool {
        self.rested_on.is_some() && (self.is_flying || self.is_borne)
    }

    pub(super) fn advance<P>(&mut self, stream: &Stream<P>, controls: Controls, seconds: f32) -> Result<()> {
        let is_idle = controls.stride == Vec2::ZERO && controls.rise == 0.0;
        if is_idle && self.is_at_rest() && self.rested_on == Some(stream.version) {
            return Ok(());
        }
        let steps = (seconds / LONGEST_STEP_SECONDS).ceil().max(1.0);
        for _ in 0..steps as u32 {
            self.step(stream, controls, seconds / steps)?;
        }
        self.rested_on = (is_idle && self.velocity == Vec3::ZERO).then_some(stream.version);
        Ok(())
    }

    fn step<P>(&mut self, stream: &Stream<P>, controls: Controls, seconds: f32) -> Result<()> {
        let Some([ground, _]) = stream.heights_at(self.feet()) else { return Ok(()) };

        // 1. Choose a velocity.
        let [right, _, ahead] = self.camera().axes();
        let pace = if controls.hurries { HURRY } else { 1.0 };
        let wanted = if self.is_flying {
            let speed = FLYING_SPEED + SPEED_BY_HEIGHT * (self.feet().y - ground.max(0.0)).max(0.0) as f32;
            (right * controls.stride.x + ahead * controls.stride.y + Vec3::Y * controls.rise) * speed * pace
        } else {
            let level = right * controls.stride.x + Vec3::Y.cross(right) * controls.stride.y;
            let jumps = self.is_borne && controls.rise > 0.0;
            self.velocity.y = if jumps { JUMP_SPEED } else { self.velocity.y - GRAVITY * seconds };
            (level * WALKING_SPEED * pace).with_y(self.velocity.y)
        };
        self.velocity = self.velocity.lerp(wanted, AGILITY * seconds);

        // 2. Move as far as the ground, the trees and the houses allow.
        let motion = (self.velocity * seconds).into();
        let moved = self.controller.move_in_scene(&stream.scene.query(), &mut self.character, motion)?;
        self.is_borne = moved.ground.is_some();

        // 3. Water is not in the scene, and a finer chunk may have come in over the player's head.
        let feet = self.feet();
        let [ground, water] = stream.heights_at(feet).unwrap_or([feet.y; 2]);
        let is_lifted = feet.y < (ground - BURIED).max(water - DRAUGHT);
        if is_lifted || feet.y > CEILING {
            self.character =
                Character::new(feet.with_y(if is_lifted { ground.max(water - DRAUGHT) } else { CEILING }).into())?;
        }
        self.is_borne |= is_lifted;

        // 4. Stop where there is no going on.
        let is_blocked = if self.velocity.y < 0.0 { self.is_borne } else { moved.ceiling.is_some() };
        if is_blocked && !self.is_flying {
            self.velocity.y = 0.0;
        }
        if self.velocity.length() < LEAST_SPEED && (self.is_flying || self.is_borne) && controls.stride == Vec2::ZERO {
            self.velocity = Vec3::ZERO;
        }
        Ok(())
    }
}
