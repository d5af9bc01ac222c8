//! The options of a character, and why they may be refused.

use core::fmt;

/// The size of a character and what it can walk on. Lengths are in world units; the defaults suit metres.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CharacterOptions {
    /// The capsule's radius. The default is 0.35.
    pub radius: f32,
    /// From the feet to the top of the head, at least twice the radius. The default is 1.7.
    pub height: f32,
    /// The direction against gravity. The default is +y.
    pub up: [f32; 3],
    /// The steepest ground, in radians, below a right angle. The default is 45 degrees.
    pub max_slope_angle: f32,
    /// The highest ledge that is stepped onto; 0 turns stepping off. The default is 0.3.
    pub step_height: f32,
    /// How far a walking character is pulled down to stay on the ground; 0 turns that off. The default is 0.3.
    pub snap_distance: f32,
}

impl Default for CharacterOptions {
    fn default() -> Self {
        Self {
            radius: 0.35,
            height: 1.7,
            up: [0.0, 1.0, 0.0],
            max_slope_angle: core::f32::consts::FRAC_PI_4,
            step_height: 0.3,
            snap_distance: 0.3,
        }
    }
}

impl CharacterOptions {
    /// Sets [`radius`](Self::radius).
    #[must_use]
    pub const fn with_radius(self, radius: f32) -> Self {
        Self { radius, ..self }
    }

    /// Sets [`height`](Self::height).
    #[must_use]
    pub const fn with_height(self, height: f32) -> Self {
        Self { height, ..self }
    }

    /// Sets [`up`](Self::up).
    #[must_use]
    pub const fn with_up(self, up: [f32; 3]) -> Self {
        Self { up, ..self }
    }

    /// Sets [`max_slope_angle`](Self::max_slope_angle).
    #[must_use]
    pub const fn with_max_slope_angle(self, max_slope_angle: f32) -> Self {
        Self { max_slope_angle, ..self }
    }

    /// Sets [`step_height`](Self::step_height).
    #[must_use]
    pub const fn with_step_height(self, step_height: f32) -> Self {
        Self { step_height, ..self }
    }

    /// Sets [`snap_distance`](Self::snap_distance).
    #[must_use]
    pub const fn with_snap_distance(self, snap_distance: f32) -> Self {
        Self { snap_distance, ..self }
    }
}

/// Why [`CharacterOptions`] were refused.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum CharacterError {
    /// The radius is zero, or the height is less than twice the radius.
    Proportions {
        /// The radius.
        radius: f32,
        /// The height.
        height: f32,
    },
    /// The steepest slope is not from 0 up to a right angle.
    Slope {
        /// The angle given.
        radians: f32,
    },
    /// A length or the up direction is faulty.
    Shape(crate::ShapeError),
}

impl From<crate::ShapeError> for CharacterError {
    fn from(error: crate::ShapeError) -> Self {
        Self::Shape(error)
    }
}

impl fmt::Display for CharacterError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Proportions { radius, height } => write!(
                f,
                "no capsule has radius {radius:?} and height {height:?}; give a radius above 0 and at most half the height"
            ),
            Self::Slope { radians } => {
                write!(f, "the steepest slope is {radians:?}; give radians, from 0 up to a right angle")
            }
            Self::Shape(error) => error.fmt(f),
        }
    }
}

impl core::error::Error for CharacterError {}
