//! Runs the Rust examples of `docs/` as doctests.

mod land;
mod sand;
