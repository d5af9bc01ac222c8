//! Checks against the originals' reference vectors, one file a crate.

#[cfg(feature = "automata")]
mod automata;
#[cfg(feature = "color")]
mod color;
#[cfg(feature = "geom")]
mod geom;
mod harness;
#[cfg(feature = "noise")]
mod noise;
#[cfg(feature = "noise")]
mod noise_three;

pub use harness::{Conform, Tally, conform};

/// A crate's name and its checks.
pub type Crate = (&'static str, fn(&mut Conform));

/// The crates in this build that have reference vectors.
pub const ALL: &[Crate] = &[
    #[cfg(feature = "automata")]
    ("automata", automata::check),
    #[cfg(feature = "color")]
    ("color", color::check),
    #[cfg(feature = "geom")]
    ("geom", geom::check),
    #[cfg(feature = "noise")]
    ("noise", noise::check),
];
