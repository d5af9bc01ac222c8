//! Runs the Rust examples of the README and of `docs/` as doctests.

#[doc = include_str!("../../../README.md")]
struct Readme;

#[doc = include_str!("../../../docs/color.md")]
struct Color;
