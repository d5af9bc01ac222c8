//! A kinematic character: an upright capsule that moves only by sweeps, and so cannot pass through anything.

mod in_scene;
mod mover;
mod options;

pub use in_scene::{Character, SceneMovement};
use mover::Mover;
pub use options::{CharacterError, CharacterOptions};

use crate::bvh::Bvh;
use crate::segment::Segment;
use crate::shape::{Capsule, ShapeError, check_length, check_point, unit_direction};
use crate::vector::Vec3;

/// The share by which a slope's normal may miss the limit and still be ground.
const SLOPE_TOLERANCE: f64 = 1e-5;
/// What each unit of the largest coordinate adds to the skin, where the position is rounded to `f32`.
const SKIN_BY_COORDINATE: f32 = 2.0 * f32::EPSILON;

/// What a character stands on.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ground {
    /// The point that bears the character.
    pub point: [f32; 3],
    /// The unit normal of the ground there.
    pub normal: [f32; 3],
    /// The triangle's number.
    pub triangle: u32,
}

/// How a move ended.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Movement {
    /// Where the feet are now.
    pub position: [f32; 3],
    /// What they stand on; `None` in the air and on a slope that is too steep.
    pub ground: Option<Ground>,
    /// The unit normal of the last wall or steep slope that was in the way.
    pub wall: Option<[f32; 3]>,
    /// The unit normal of the last ceiling that was in the way.
    pub ceiling: Option<[f32; 3]>,
}

/// Moves a character through a level: it slides along walls, climbs slopes and steps, and keeps to the ground.
///
/// It holds no state, so one controller serves every character of its size, and a move can be replayed.
/// Velocity and gravity are the caller's.
///
/// [`move_and_slide`](Self::move_and_slide) moves through one mesh, and [`move_in_scene`](Self::move_in_scene) through
/// a world of chunks and platforms. Both have examples.
///
/// # What a move does
///
/// 1. A character that starts in a wall is pushed out, so a floor that rises by less than the radius carries it.
/// 2. The motion is swept, so no speed passes through a wall.
/// 3. Walls are slid along. Walkable ground is followed at the same heading and horizontal speed, and gravity does not
///    drag the character down it. A steeper slope acts as a wall, and is slid down.
/// 4. A blocked character tries going up, across and down, and keeps that if it ends on ground at most a step higher.
/// 5. A character that has walked off the ground is snapped back down to it, unless the motion points upward.
///
/// Long moves are cut into at most 32 strides of half a radius, so stairs work alike at any frame rate.
///
/// # Limits
///
/// - The edge of a ledge counts as ground while it is within a step of the feet, so a character can stand almost a
///   radius beyond it.
/// - The round bottom rolls over edges lower than `radius × (1 − cos max_slope_angle)`, even with a step height of 0.
/// - Steep sides that wedge a falling character count as ground, so that it can jump out.
/// - `move_and_slide` rounds each position to `f32`. At 1.4 m/s and 144 Hz, a step is off by up to 0.3% at 1 km from
///   the origin, 5% at 10 km and 40% at 100 km. It does not ride platforms.
#[derive(Clone, Copy, Debug)]
pub struct CharacterController {
    options: CharacterOptions,
    up: Vec3,
    /// The least upward part of a normal that can be stood on.
    least_ground_rise: f64,
}

impl CharacterController {
    /// A controller for characters of one size.
    ///
    /// # Errors
    /// Fails if an option is outside the range that its documentation gives.
    pub fn new(options: CharacterOptions) -> Result<Self, CharacterError> {
        let radius = check_length("radius", options.radius)?;
        let height = check_length("height", options.height)?;
        check_length("step height", options.step_height)?;
        check_length("snap distance", options.snap_distance)?;
        if radius == 0.0 || height < 2.0 * radius {
            return Err(CharacterError::Proportions { radius, height });
        }
        if !(0.0..core::f32::consts::FRAC_PI_2).contains(&options.max_slope_angle) {
            return Err(CharacterError::Slope { radians: options.max_slope_angle });
        }
        // A ramp built at exactly the limit is ground, however its corners were rounded.
        let least_ground_rise = f64::from(libm::cosf(options.max_slope_angle)) * (1.0 - SLOPE_TOLERANCE);
        Ok(Self { options, up: unit_direction("up direction", options.up)?, least_ground_rise })
    }

    /// The options.
    #[must_use]
    pub const fn options(&self) -> CharacterOptions {
        self.options
    }

    /// The capsule of a character whose feet are at `position`.
    ///
    /// # Errors
    /// Fails if the capsule is out of range.
    pub fn capsule_at(&self, position: [f32; 3]) -> Result<Capsule, ShapeError> {
        let axis = self.axis_at(check_point("position", position)?.into());
        Capsule::new(axis.start.narrow(), axis.end.narrow(), self.options.radius)
    }

    /// Moves the feet from `position` by as much of `motion` as the level allows, without allocating.
    ///
    /// A character that starts in a wall is first pushed out. It comes to rest a hair's breadth from what it touches:
    /// a ten-thousandth of its radius, plus four `f32` roundings of its coordinates. Those roundings also bend a
    /// slow walk once it is kilometres from the origin: use [`move_in_scene`](Self::move_in_scene) there.
    ///
    /// ```
    /// use lite_geom::{Bvh, CharacterController, CharacterOptions, Mesh};
    ///
    /// let floor = Bvh::new(&Mesh::unindexed(&[[-9.0, 0.0, -9.0], [0.0, 0.0, 9.0], [9.0, 0.0, -9.0]])?);
    /// let controller = CharacterController::new(CharacterOptions::default())?;
    /// let landed = controller.move_and_slide(&floor, [0.0, 1.0, 0.0], [0.0, -5.0, 0.0])?;
    /// assert!(landed.ground.is_some() && landed.position[1] < 0.001);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// Fails if the position or the motion is out of range.
    pub fn move_and_slide(&self, level: &Bvh, position: [f32; 3], motion: [f32; 3]) -> Result<Movement, ShapeError> {
        let feet = Vec3::from(check_point("position", position)?);
        let motion = Vec3::from(check_point("motion", motion)?);
        // The level bounds where a contact can be, however long the move.
        let (center, half_size) = level.bounds().center_and_half_size();
        let furthest = (feet.magnitude() + motion.magnitude()).min((center.abs() + half_size).magnitude());
        let largest_coordinate = furthest + f64::from(self.options.height);
        let mut mover = Mover::new(self, level, feet, largest_coordinate * f64::from(SKIN_BY_COORDINATE));
        mover.settle();
        mover.travel(motion);
        Ok(Movement {
            position: mover.feet.narrow(),
            ground: mover.footing.map(|footing| footing.ground()),
            wall: mover.wall.map(|((), normal)| normal.narrow()),
            ceiling: mover.ceiling.map(|((), normal)| normal.narrow()),
        })
    }

    fn axis_at(&self, feet: Vec3) -> Segment {
        let radius = f64::from(self.options.radius);
        let height = f64::from(self.options.height);
        Segment { start: feet + self.up * radius, end: feet + self.up * (height - radius) }
    }
}
