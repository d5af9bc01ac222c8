//! Turning a character's controls into velocity.

use super::mover::{MoveRules, Mover};
use crate::bodies::body::Body;
use crate::bodies::character::{Character, Controls};
use crate::grid::mask;
use crate::math::{UP, approach};

/// For how many seconds after walking off a ledge a jump still works.
const COYOTE_TIME: f32 = 0.08;
/// The share of its upward speed that a jump keeps when the button is let go.
const JUMP_CUT: f32 = 0.5;
/// Deeper than this share of its body, a character swims.
const SWIM_DEPTH: f32 = 0.55;
/// Shallower than this, a swimmer can leap out.
const LEAP_DEPTH: f32 = 0.8;
/// Ground with this friction or more gives a full grip.
const FULL_GRIP_FRICTION: f32 = 0.4;
/// The share of its acceleration that a character has on the most slippery ground.
const LEAST_GRIP: f32 = 0.05;
/// The share that it has with no footing: in the air, in liquid, or on ground that is too steep.
const LOOSE_GRIP: f32 = 0.5;
/// A slope is measured to half a cell in six. This keeps that error from putting walkable ground over the limit.
const SLOPE_TOLERANCE: f32 = 0.2;

impl Mover<'_, '_> {
    /// Gravity and liquids have already acted. `overlaps_firm` says that something firm is inside the body.
    pub(super) fn steer(
        &self,
        body: &mut Body,
        mut character: Character,
        overlaps_firm: bool,
        current: Option<[f32; 2]>,
    ) -> MoveRules {
        let options = character.options;
        let Controls { walk, jump, dive } = character.controls;
        let seconds = self.options.time_step;
        let is_buried = overlaps_firm || self.is_shut_in(body);
        let mut rules = MoveRules { max_slope: Some(options.max_slope), ..MoveRules::passive(body, is_buried) };
        let [vx, vy] = &mut body.state.velocity;

        // 1. Digging takes the place of all other movement.
        if is_buried && (jump || walk != 0.0) {
            *vx = walk * options.dig_speed;
            *vy = if jump { options.dig_speed } else { vy.min(0.0) };
            return MoveRules { digs: true, snaps: false, ..rules };
        }

        // 2. Find whether it has a footing. Wedged against a wall, it has one on any slope, or it could not jump out.
        let ground = body.state.contacts.ground;
        let steepest = options.max_slope + SLOPE_TOLERANCE;
        let steep_ground = ground.filter(|ground| ground.normal[0].abs() > steepest * ground.normal[1]);
        let has_footing = ground.is_some() && (steep_ground.is_none() || body.state.contacts.wall.is_some());
        character.coyote_time = if has_footing { COYOTE_TIME } else { (character.coyote_time - seconds).max(0.0) };

        // 3. Swim, slide or walk.
        let depth = body.state.submerged;
        let push = options.acceleration * seconds;
        // A swimmer's speed is through the liquid, which may be moving itself.
        let adrift = |axis: usize, speed: f32| current.map_or(speed, |current| current[axis] + speed);
        if depth > SWIM_DEPTH && !character.is_jumping {
            rules.climbs = true;
            *vx = approach(*vx, adrift(0, walk * options.swim_speed), LOOSE_GRIP * push);
            if jump && depth < LEAP_DEPTH {
                // The surface counts as ground for the jump below.
                character.coyote_time = COYOTE_TIME;
            } else if jump != dive {
                *vy = approach(*vy, adrift(1, if jump { options.swim_speed } else { -options.swim_speed }), push);
            }
        } else if let Some(slope) = steep_ground {
            *vx = approach(*vx, options.walk_speed.copysign(slope.normal[0]), LOOSE_GRIP * push);
        } else {
            let grip = match ground {
                Some(_) => (body.state.ground_friction / FULL_GRIP_FRICTION).clamp(LEAST_GRIP, 1.0),
                None => LOOSE_GRIP,
            };
            let speed = self.ground_speed(ground, &body.outline) + walk * options.walk_speed;
            // One that floats high drifts too. One that wades stands firm.
            *vx = approach(*vx, if ground.is_none() { adrift(0, speed) } else { speed }, grip * push);
            // In the shallows it may be off the ground, and must still get up the bank.
            rules.climbs |= depth > 0.0;
        }

        // 4. Start a jump, or end one.
        if jump && character.coyote_time > 0.0 {
            *vy = vy.max(options.jump_speed + self.carrier_velocity()[1].max(0.0));
            character.coyote_time = 0.0;
            character.is_jumping = true;
            rules.climbs = false;
            rules.snaps = false;
        } else if character.is_jumping && (!jump || *vy <= 0.0) {
            // Only a rise is cut short: the `min` leaves a fall as it is.
            *vy = vy.min(JUMP_CUT * *vy);
            character.is_jumping = false;
        }
        body.state.character = Some(character);
        rules
    }

    /// Whether powder stands higher than a step on both sides of the body, or lies on it deeper than it can lift.
    fn is_shut_in(&self, body: &Body) -> bool {
        let corner @ [left, bottom] = body.outline.origin;
        let [width, height] = body.outline.size;
        let above_step = bottom + body.step_cells.min(height / 2);
        let is_powder = |x| self.grid.occupancy.is([x, above_step], mask::resting_powder);
        (is_powder(left - 1) && is_powder(left + width))
            || (body.probe(self.grid, corner, UP).is_some() && !body.can_lift_powder(self.grid, corner))
    }
}
