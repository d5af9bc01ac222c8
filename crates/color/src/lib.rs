#![doc = include_str!("../README.md")]
// On docs.rs, each item then names the features that it needs.
#![cfg_attr(docsrs, feature(doc_cfg))]
#![no_std]

extern crate alloc;

mod color_map;
mod converter;
#[cfg(feature = "css")]
pub mod css;
mod error;
mod gamut;
mod gradient;
mod hex;
mod hsl;
mod lanes;
mod matrix;
mod names;
mod oklab;
mod overlay;
pub mod slices;
mod space;
pub mod three;
mod transfer;

pub use color_map::ColorMap;
pub use converter::{Converter, OutOfGamut};
pub use error::ColorError;
pub use gamut::map_to_gamut;
pub use gradient::{Blend, Gradient, Preset};
pub use hex::{HexError, parse_hex, rgb};
pub use hsl::{Hsl, Hsv};
pub use lite_cpu::InstructionSet;
pub use oklab::{Oklab, Oklch};
pub use overlay::over;
pub use space::{ColorSpace, SpaceDefinition, conversion_matrix, convert};
pub use transfer::{Transfer, linear_to_srgb, srgb_to_linear};
