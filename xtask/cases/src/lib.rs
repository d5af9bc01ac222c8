//! What the gates run of each crate: a file in `crates` for its hashes and hot paths, and one in `conform` for its
//! reference vectors. Each has a row in the table of the `mod.rs` beside it.
//!
//! # Hashes and hot paths
//!
//! ```rust
//! use lite_cases::{Goldens, Torture, pools};
//!
//! fn goldens(goldens: &mut Goldens) {
//!     for pool in pools() {
//!         let mut field = vec![2.0_f32; 64 * 64];
//!         pool.for_each(field.iter_mut(), |value| *value = value.sqrt());
//!         goldens.hash("roots", &field); // any slice of plain numbers
//!     }
//! }
//!
//! fn hot_paths(torture: &mut Torture) {
//!     let mut field = vec![0.0; 64 * 64]; // set-up may allocate
//!     torture.run("fill", || field.fill(1.0));
//! }
//! ```
//!
//! - A hash is the 64-bit FNV-1a of the slice's bytes.
//! - A name recorded twice must hash the same, which ties thread counts or two implementations together. `pools()` has
//!   one, two and three threads, and on wasm only one.
//! - `goldens.published(name, hash)` records a hash that was computed in an original's way, for `published.txt`.
//! - Golden cases also run under qemu and node, so keep a crate's to about a tenth of a second natively. Hash no
//!   `usize` and no NaN, and make inputs without `std`'s `sin`, `powf` and the like: their bits differ between
//!   machines.
//! - `hot_paths` is called anew at each level. There is no warm-up: the first call counts.
//!
//! # Reference vectors
//!
//! ```rust
//! # #[cfg(feature = "host")]
//! fn check(conform: &mut lite_cases::conform::Conform) {
//!     conform.json("roots.json", |file, tally| {
//!         for (input, root) in serde_json::from_value::<Vec<(f64, f64)>>(file["sqrt"].clone())? {
//!             tally.same_bits(format_args!("sqrt({input})"), &[input.sqrt()], &[root]);
//!         }
//!         Ok(())
//!     });
//! }
//! ```
//!
//! The row is `("CRATE", CRATE::check)`. `Tally` also has `close`, `equal` and `check`; `Conform::bytes` reads other
//! formats. A file that gives an error or no case fails.

#[cfg(feature = "host")]
pub mod conform;
pub mod crates;
mod goldens;
#[cfg(feature = "noise")]
mod noise_published;
mod torture;

pub use goldens::Goldens;
pub use torture::{CountingAllocator, Torture, torture};

use lite_cpu::ThreadPool;

/// Pools of one, two and three threads; on wasm, which has no threads, only the first.
#[must_use]
pub fn pools() -> Vec<ThreadPool> {
    let most = if cfg!(target_family = "wasm") { 1 } else { 3 };
    (1..=most).map(|threads| ThreadPool::new(threads).expect("three threads can be started")).collect()
}
