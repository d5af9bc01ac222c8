//! Checks against the originals' reference vectors, one file a crate.

mod harness;
#[cfg(feature = "noise")]
mod noise;

pub use harness::{Conform, Tally, conform};

/// A crate's name and its checks.
pub type Crate = (&'static str, fn(&mut Conform));

/// The crates in this build that have reference vectors.
pub const ALL: &[Crate] = &[
    #[cfg(feature = "noise")]
    ("noise", noise::check),
];
