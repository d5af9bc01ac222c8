//! Zahary Shinikchiev's `@zakkster/lite-noise` 1.5.2, bit for bit, for worlds that were made with it.
//!
//! It keeps that package's faults: 3D noise jumps by up to 0.01 at some cell faces, 2D noise repeats every 148 units
//! along the diagonal, every octave is zero at the origin, and tiles lose contrast in the middle.
//!
//! ```
//! use lite_noise::compat::{self, Noise, Octaves};
//!
//! let noise = Noise::new(42);
//! assert_eq!(noise.simplex2([0.7, 0.7]), 0.4204193495801274);
//!
//! // The free functions sample one table that the whole process shares.
//! compat::seed_noise(42);
//! let six = Octaves::default().with_count(6);
//! assert_eq!(compat::fbm2([0.3, 1.7], six), noise.fbm2([0.3, 1.7], six));
//! ```
//!
//! As in the original, a NaN or infinite coordinate counts as a place where simplex noise is 0.

mod bake;
mod derived;
mod error;
mod field;
mod octaves;
mod row;
mod shared;
mod simplex;
mod trig;

pub use error::CompatError;
pub use field::{Field, Model, Sample, TileableField};
pub use octaves::Octaves;
pub use shared::{
    billow2, curl2, curl3, fbm2, fbm3, fill_field2, noise_loop, ridged2, seed_noise, simplex2, simplex3,
    tileable_field2, tileable2, warp2,
};
pub use simplex::Noise;
pub(crate) use simplex::floor_and_index;
