//! Runs the `lite` binary as a user would.

mod demo;
mod sand;
mod support;
