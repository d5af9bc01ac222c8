//! A body that is steered.

use lite_cpu::builders;

use crate::error::require_amount;
use crate::grid::pile;
use crate::math::approach;
use crate::motion::{Gait, Turn};
use crate::sweep::UP;
use crate::{Body, BodyOptions, BodyShape, PhysicsError};

/// For how many seconds after walking off a ledge a jump still works.
const GRACE: f32 = 0.08;
/// Deeper than this share of its body, a character swims.
const SWIM_DEPTH: f32 = 0.55;
/// Shallower than this, a swimmer can leap out.
const LEAP_DEPTH: f32 = 0.8;
/// Ground with this friction or more gives a full grip.
const FULL_GRIP: f32 = 0.4;

/// What a character is made with. Lengths are in world units and times in seconds; each is 0 to 1,000,000.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CharacterOptions {
    /// Its shape, density and step height. Default: a box of 0.375 by 0.875 and density 950 that steps up 0.25.
    pub body: BodyOptions,
    /// The steepest ground that it walks up, as rise over run. On steeper ground it slides. Default: 1.5, or 56°.
    pub max_slope: f32,
    /// Default: 4.
    pub walk_speed: f32,
    /// On ground with a friction of 0.4 or more. It is half of this in the air. Default: 50.
    pub acceleration: f32,
    /// The speed at which a jump starts. Default: 10.
    pub jump_speed: f32,
    /// Default: 2.5.
    pub swim_speed: f32,
    /// How fast it moves when buried. Default: 1.5.
    pub dig_speed: f32,
}

impl Default for CharacterOptions {
    fn default() -> Self {
        Self {
            body: BodyOptions::new(BodyShape::Box([0.375, 0.875])).with_density(950.0).with_step_height(0.25),
            max_slope: 1.5,
            walk_speed: 4.0,
            acceleration: 50.0,
            jump_speed: 10.0,
            swim_speed: 2.5,
            dig_speed: 1.5,
        }
    }
}

impl CharacterOptions {
    builders! {
        with_body => body: BodyOptions,
        with_max_slope => max_slope: f32,
        with_walk_speed => walk_speed: f32,
        with_acceleration => acceleration: f32,
        with_jump_speed => jump_speed: f32,
        with_swim_speed => swim_speed: f32,
        with_dig_speed => dig_speed: f32,
    }

    /// Sets the [`step_height`](BodyOptions::step_height) of the body.
    #[must_use]
    pub const fn with_step_height(self, step_height: f32) -> Self {
        self.with_body(self.body.with_step_height(step_height))
    }

    pub(crate) fn check(&self) -> Result<(), PhysicsError> {
        require_amount(self.max_slope, "max_slope")?;
        require_amount(self.walk_speed, "walk_speed")?;
        require_amount(self.acceleration, "acceleration")?;
        require_amount(self.jump_speed, "jump_speed")?;
        require_amount(self.swim_speed, "swim_speed")?;
        require_amount(self.dig_speed, "dig_speed")
    }
}

/// What the player holds down.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Controls {
    /// -1 for left to 1 for right: walks, swims or digs sideways.
    pub walk: f32,
    /// Jumps, higher the longer it is held; swims up, and leaps out at the surface; digs up when buried.
    pub jump: bool,
    /// Swims down.
    pub dive: bool,
}

impl Controls {
    builders! { with_walk => walk: f32, with_jump => jump: bool, with_dive => dive: bool }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Character {
    pub(crate) options: CharacterOptions,
    pub(crate) controls: Controls,
    /// The seconds left in which it may jump.
    pub(crate) grace: f32,
    pub(crate) is_jumping: bool,
}

impl Turn<'_, '_> {
    /// Turns the controls into velocity. Gravity and liquids have already acted.
    pub(crate) fn steer(&self, body: &mut Body, mut character: Character, is_overlapping: bool) -> Gait {
        let (options, Controls { walk, jump, dive }, seconds) = (character.options, character.controls, self.seconds);
        let (ground, was_at_wall) = (body.state.contacts.ground, body.state.contacts.wall.is_some());
        let (depth, is_buried) = (body.state.submerged, is_overlapping || self.is_shut_in(body));
        let mut gait = Gait { max_slope: Some(options.max_slope), is_buried, ..Gait::of(body) };
        let [vx, vy] = &mut body.state.velocity;

        if is_buried && (jump || walk != 0.0) {
            (*vx, *vy) = (walk * options.dig_speed, if jump { options.dig_speed } else { vy.min(0.0) });
            return Gait { digs: true, snaps: false, ..gait };
        }

        // The normal is measured to half a cell in six, and must not put ground that can be climbed over the limit.
        let steep = ground.filter(|it| it.normal[0].abs() > (options.max_slope + 0.2) * it.normal[1]);
        let footing = ground.filter(|_| steep.is_none() || was_at_wall);
        character.grace = if footing.is_some() { GRACE } else { (character.grace - seconds).max(0.0) };
        let push = options.acceleration * seconds;
        if depth > SWIM_DEPTH && !character.is_jumping {
            gait.climbs = true;
            *vx = approach(*vx, walk * options.swim_speed, 0.5 * push);
            if jump && depth < LEAP_DEPTH {
                character.grace = GRACE;
            } else if jump != dive {
                *vy = approach(*vy, if jump { options.swim_speed } else { -options.swim_speed }, push);
            }
        } else if let Some(steep) = steep {
            *vx = approach(*vx, options.walk_speed.copysign(steep.normal[0]), 0.5 * push);
        } else {
            let grip = ground.map_or(0.5, |_| (body.state.ground_friction / FULL_GRIP).clamp(0.05, 1.0));
            *vx = approach(*vx, self.speed_of(ground) + walk * options.walk_speed, grip * push);
            gait.climbs |= depth > 0.0;
        }

        if jump && character.grace > 0.0 {
            (*vy, character.grace, character.is_jumping) = (vy.max(options.jump_speed), 0.0, true);
            (gait.climbs, gait.snaps) = (false, false);
        } else if character.is_jumping && (!jump || *vy <= 0.0) {
            (*vy, character.is_jumping) = (vy.min(0.5 * *vy), false);
        }
        body.state.character = Some(character);
        gait
    }

    /// Whether powder lies on the body deeper than it can lift, or stands higher than a step on both sides.
    fn is_shut_in(&self, body: &Body) -> bool {
        let (at @ [left, bottom], [right, top]) = (body.outline.origin, body.outline.end());
        let is_powder = |x| self.grid.survey.is([x, bottom + body.step_cells.min((top - bottom) / 2)], pile);
        is_powder(left - 1) && is_powder(right)
            || body.probe(self.grid, at, UP).is_some() && !body.can_lift(self.grid, at)
    }
}
