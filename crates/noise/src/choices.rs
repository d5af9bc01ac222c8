//! The options that are chosen by name, as on a command line or in a recipe file.
//!
//! # Adding a kind of noise
//!
//! Add its variant to [`Kind`]. The compiler then asks for its kernel (in `with_kernel!`, which needs a `Kernel` and a
//! `GridKernel`), its lattice, its range, whether its slope is analytic, and its button in the sandbox. The tests run
//! every law on it. They fail until it has golden hashes and is listed in `docs/guides/noise.md`, the crate's README
//! and the help of `lite noise`.
//!
//! On x86 every vector loop is compiled for four instruction sets, so each copy of a kernel shows in the build time.
//! That is why slices of `f32` and `f64` share one loop, and small helpers are wrapped in `optimized_once!`. Entry
//! points are declared with `compiled_here!`, so that a user's crate compiles no kernel again. Kernels use no fused
//! multiply-add, which some machines lack.

use core::fmt;
use core::str::FromStr;

use crate::NoiseError;

/// Joins names as `a, b or c`.
macro_rules! alternatives {
    ($first:literal, $last:literal) => { concat!($first, " or ", $last) };
    ($first:literal, $($rest:literal),+) => { concat!($first, ", ", alternatives!($($rest),+)) };
}

/// Declares an enum whose variants have lower-case names, which are read in either letter case.
macro_rules! named {
    ($(#[$doc:meta])* $type:ident, $what:literal: $($(#[$note:meta])* $variant:ident $name:literal),*) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $type {
            $($(#[$note])* $variant),*
        }

        impl $type {
            /// Every variant, so that the workspace's tests and examples cannot miss a new one. Not part of the
            /// stable interface.
            #[doc(hidden)]
            pub const ALL: &[Self] = &[$(Self::$variant),*];
        }

        impl fmt::Display for $type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(match self {
                    $(Self::$variant => $name),*
                })
            }
        }

        impl FromStr for $type {
            type Err = NoiseError;

            fn from_str(text: &str) -> Result<Self, NoiseError> {
                let named = [$(($name, Self::$variant)),*].into_iter().find(|(name, _)| is_spelling_of(text, name));
                let unknown = NoiseError::UnknownName { of: $what, choices: alternatives!($($name),*) };
                named.map(|(_, variant)| variant).ok_or(unknown)
            }
        }
    };
}

/// Case and separators do not count, so `SlopeDamped` and `slope-damped` both spell `slope_damped`.
fn is_spelling_of(text: &str, name: &str) -> bool {
    let letters = |byte: u8| (!matches!(byte, b'-' | b'_' | b' ')).then_some(byte.to_ascii_lowercase());
    text.bytes().filter_map(letters).eq(name.bytes().filter_map(letters))
}

named! {
    /// The noise of one octave.
    Kind, "kind":
    /// Gradient noise on triangles or tetrahedra, which favours no direction. The only kind that has 4D.
    #[default]
    Simplex "simplex",
    /// Gradient noise on squares or cubes: the quickest grids, with a slight grain along the axes.
    Perlin "perlin",
    /// Blended random values: soft and blocky.
    Value "value",
    /// Distances to scattered points (Worley noise). See [`CellValue`]. It has one point in each cell of a grid,
    /// which leaves faint dots in its spectrum.
    Cellular "cellular"
}

named! {
    /// How octaves are summed.
    Fractal, "fractal":
    /// As they are: fractal Brownian motion.
    #[default]
    Fbm "fbm",
    /// Each as `2 (1 - |v|)² - 1`: sharp crests.
    Ridged "ridged",
    /// Each as `2 |v| - 1`: round lumps.
    Billow "billow",
    /// Each divided by `1 + damping * slope²`, of the octaves before it: smooth slopes between rough tops and floors.
    /// Cellular noise has no continuous slope, so there the sum of the values stands in for it.
    SlopeDamped "slope_damped"
}

named! {
    /// What cellular noise reports. Distances are in cells, so they start at 0 and seldom pass 1.5.
    CellValue, "cell value":
    /// The distance to the nearest point.
    #[default]
    Nearest "nearest",
    /// The distance to the second nearest point.
    Second "second",
    /// The second distance less the first, which is 0 on the borders.
    Difference "difference",
    /// A random value in `-1.0..=1.0` that belongs to the nearest point.
    Id "id"
}

named! {
    /// How cellular noise measures distance.
    Metric, "metric":
    /// In a straight line.
    #[default]
    Euclidean "euclidean",
    /// As the sum over the axes.
    Manhattan "manhattan"
}

#[cfg(feature = "alloc")]
named! {
    /// An axis of a field.
    Axis, "axis":
    /// The first.
    #[default]
    X "x",
    /// The second.
    Y "y",
    /// The third, in 3D and 4D.
    Z "z",
    /// The fourth, in 4D.
    W "w"
}
