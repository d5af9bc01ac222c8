//! The options and controls of a body that is steered. `motion/steering.rs` acts on them.

use lite_cpu::builders;

use super::options::{BodyOptions, BodyShape};
use crate::error::{PhysicsError, require_amount};

/// What a character is made with. Lengths are in world units and times in seconds; each is 0 to 1,000,000.
///
/// ```
/// use lite_automata_physics::{BodyOptions, BodyShape, CharacterOptions};
///
/// let body = BodyOptions::new(BodyShape::Box([0.75, 1.5])).with_density(950.0).with_step_height(0.5);
/// let giant = CharacterOptions::default().with_body(body).with_walk_speed(2.0).with_jump_speed(14.0);
/// # assert_eq!(giant.walk_speed, 2.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CharacterOptions {
    /// Its shape, density and step height. Default: a box of 0.375 by 0.875 and density 950 that steps up 0.25.
    pub body: BodyOptions,
    /// The steepest ground that it walks up, as rise over run. On steeper ground it slides. Default: 1.5, or 56°.
    ///
    /// On a grid, a steep slope is a flight of low ledges. The character takes a ledge only if some stretch of the next
    /// twelve columns is within this limit.
    pub max_slope: f32,
    /// Its top speed on land. Default: 4.
    pub walk_speed: f32,
    /// How fast it gains speed on ground with a friction of 0.4 or more. In the air it gains half as much.
    /// Default: 50.
    pub acceleration: f32,
    /// The speed at which a jump starts. Default: 10.
    pub jump_speed: f32,
    /// Its top speed in liquid. Default: 2.5.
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

    pub(super) fn check(&self) -> Result<(), PhysicsError> {
        require_amount(self.max_slope, "max_slope")?;
        require_amount(self.walk_speed, "walk_speed")?;
        require_amount(self.acceleration, "acceleration")?;
        require_amount(self.jump_speed, "jump_speed")?;
        require_amount(self.swim_speed, "swim_speed")?;
        require_amount(self.dig_speed, "dig_speed")
    }
}

/// What the player holds down.
///
/// A character is buried when powder lies on it deeper than it can lift, or stands higher than a step on both sides. It
/// then digs by moving grains from in front of it to behind. If a solid has been painted over it, `jump` raises it
/// through that. The controls never remove a cell: to mine, paint air ahead of the character.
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

/// What a character has that other bodies do not.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Character {
    pub(super) options: CharacterOptions,
    pub(super) controls: Controls,
    /// The seconds left in which it may jump, though it has left the ground.
    pub(super) coyote_time: f32,
    pub(super) is_jumping: bool,
}
