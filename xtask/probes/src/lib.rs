//! A small real use of each crate, one file a crate. `cargo xtask size` exports one probe at a time and weighs it.
//!
//! ```text
//! /// Measures a vector.
//! #[cfg_attr(probe = "sample", unsafe(no_mangle))]
//! pub extern "C" fn sample(x: f64, y: f64) -> f64 {
//!     x * x + y * y
//! }
//! ```
//!
//! A probe is all the functions marked with its name; a function may carry several such attributes. Take inputs as
//! arguments and return the results, or the optimiser removes the work. Probes are `no_std` with `alloc`. Each is built
//! alone with simd128, `opt-level = "z"` and LTO, then passed through `wasm-opt -Oz` and gzip at level 9. The module is
//! left in `target/wasm32-unknown-unknown/size/CRATE-PROBE.wasm`. If `lite-probes` has a feature named `CRATE-PROBE`,
//! that probe is built with it.
//!
//! A line of `goldens/CRATE/sizes.txt` is `PROBE BYTES [gzip|raw] [minus PROBE]`. A budget is the original's size where
//! there is one, and else a tenth above the first tuned build. It counts gzipped bytes unless it says `raw`. `sample
//! 2755 minus trig` does not count the size of the probe `trig`, which then needs no budget of its own.
#![no_std]
#![allow(unsafe_code, reason = "exports and an allocator; which of them exist depends on the build")]

extern crate alloc;

#[cfg(target_family = "wasm")]
mod runtime;

#[cfg(feature = "automata")]
pub mod automata;
#[cfg(feature = "automata-physics")]
pub mod automata_physics;
#[cfg(feature = "color")]
pub mod color;
#[cfg(feature = "cpu")]
pub mod cpu;
#[cfg(feature = "geom")]
pub mod geom;
#[cfg(feature = "noise")]
pub mod noise;
#[cfg(feature = "terrain")]
pub mod terrain;
