//! Zahary Shinikchiev's `@zakkster/lite-noise` 1.5.2, bit for bit, for worlds that were made with it.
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
//!
//! For new work, use [the crate's own noise](crate::Noise): it is faster, and has none of the faults below.
//!
//! # Names
//!
//! | original | `compat` |
//! |---|---|
//! | `createNoise(seed)`, `new Noise(seed)`, `noise.seed(seed)` | `Noise::new`, `Noise::seed`; a negative seed is `seed as u32` |
//! | `seedNoise` and the module's functions | `seed_noise`, and free functions named as the methods |
//! | `simplex2`, `simplex3` | the same, with the point as an array |
//! | `fbm2`, `fbm3`, `ridged2`, `billow2` | the same; `octaves, lacunarity, gain` are an `Octaves`, of up to 255 |
//! | `noiseLoop` | `noise_loop` |
//! | `tileable2` | the same; a bad period is an error |
//! | `curl2`, `curl3`, `warp2` | the same; they return an array |
//! | `fillField2(out, w, h, opts)` | `fill_field2([w, h], &Field, out)`, into `f32` or `f64` |
//! | `tileableField2(out, w, h, opts)` | `tileable_field2([w, h], &TileableField, out)` |
//! | `ox`, `oy`; `periodX`, `periodY`; `model` | `origin`; `period`; `Model` |
//!
//! # Differences
//!
//! - A short buffer, a bad period or an option that is not finite is a [`CompatError`], before anything is written.
//! - The shared table is safe to use from any thread: see [`seed_noise`].
//! - The bakes are vectorised, except on wasm without the feature `std`, to keep that build small.
//!
//! # Faults that are kept
//!
//! Mending them would change the original's values.
//!
//! | fault | size |
//! |---|---|
//! | `simplex3` jumps at some cell faces, and `curl3` has spikes there | up to 0.01 |
//! | `simplex2` repeats along the diagonal, and so does `simplex3` | every 147.8 and 128 units |
//! | all octaves share the origin | `fbm2` is 0 there for every seed |
//! | tiles lose contrast, their slope breaks at the seam, and an `origin` opens it | half the contrast in mid-tile |
//! | `fill_field2` steps by repeated addition, so chunks differ from one large bake | about 1e-13 |
//! | billow has two meanings | 0 to 1 in `billow2`, -1 to 1 in a tile |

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
