//! The two noises of three.js 0.180 and its seeded generator, bit for bit.
//!
//! They are for porting a scene that must look the same. All arithmetic is `f64`, in three.js's order.
//!
//! ```
//! use lite_noise::three::{ImprovedNoise, SeededRandom, SimplexNoise};
//!
//! let simplex = SimplexNoise::new(&mut SeededRandom::new(1));
//! assert_eq!(simplex.noise2([2.86328125, 2.86328125])?, 0.20355933763572898);
//! assert_eq!(ImprovedNoise.noise([3.0, -7.0, 12.0])?, 0.0);
//! # Ok::<(), lite_noise::three::PointError>(())
//! ```
//!
//! | three.js | here |
//! |---|---|
//! | `MathUtils.seededRandom(seed)`, `seededRandom()` | [`SeededRandom::new`], [`SeededRandom::next_f64`] |
//! | `new ImprovedNoise().noise(x, y, z)` | [`ImprovedNoise::noise`] |
//! | `new SimplexNoise(random)` | [`SimplexNoise::new`] |
//! | `noise`, `noise3d`, `noise4d` | [`SimplexNoise::noise2`], [`noise3`](SimplexNoise::noise3), [`noise4`](SimplexNoise::noise4) |
//! | `perm` | [`SimplexNoise::permutation`] |
//!
//! Two things differ. Where three.js returns NaN, this returns a [`PointError`]. And the generator's state wraps, so it
//! stays Mulberry32 for ever; that of three.js grows until it loses bits, after about 4.9 million draws.

mod improved;
mod random;
mod simplex;

use core::fmt;

pub use improved::ImprovedNoise;
pub use random::SeededRandom;
pub use simplex::SimplexNoise;

/// Why a point has no noise value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PointError {
    /// A coordinate is NaN or infinite.
    NotFinite {
        /// Which one: 0 is x.
        axis: usize,
    },
    /// The coordinates are so near `f64::MAX` that their sum overflows.
    Overflow,
}

impl fmt::Display for PointError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotFinite { axis } => write!(f, "coordinate {axis} is NaN or infinite; pass a finite point"),
            Self::Overflow => f.write_str("the sum of the coordinates overflows; sample nearer to the origin"),
        }
    }
}

impl core::error::Error for PointError {}

fn check_finite(point: &[f64]) -> Result<(), PointError> {
    point
        .iter()
        .position(|coordinate| !coordinate.is_finite())
        .map_or(Ok(()), |axis| Err(PointError::NotFinite { axis }))
}
