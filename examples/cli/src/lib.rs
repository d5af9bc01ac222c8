//! The `lite` command. It is a library so that the manual's examples can run as its doctests.

mod demo;
mod files;
mod input;
mod interrupt;
#[cfg(doctest)]
mod manual;
mod noise;
mod progress;
mod sand;
mod scene;
mod stepper;
mod terrain;

use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::{Parser, Subcommand};
use lite_cpu::InstructionSet;

/// Builds worlds from a seed. Without a command, generates a landscape, breaks a dam in it, pours sand and oil, lights
/// the oil and writes an animation, and a map of the same seed.
#[derive(Parser)]
#[command(name = "lite", version, args_conflicts_with_subcommands = true)]
#[command(after_help = "LITE_SIMD=scalar|sse2|sse|avx2|avx512 caps the instruction set. Results do not depend on it.")]
struct CommandLine {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    demo: demo::Arguments,
}

#[derive(Subcommand)]
enum Command {
    /// Bakes a field of noise.
    Noise(noise::Arguments),
    /// Runs a falling-sand scene.
    Sand(sand::Arguments),
    /// Exports a region of an endless world.
    Terrain(terrain::Arguments),
}

/// Runs the command line.
#[must_use]
pub fn main() -> ExitCode {
    match run(CommandLine::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            files::tell(format_args!("error: {error:#}"));
            ExitCode::FAILURE
        }
    }
}

fn run(line: CommandLine) -> Result<()> {
    if let Some(name) = std::env::var_os("LITE_SIMD").filter(|name| !name.is_empty()) {
        let name = name.to_string_lossy();
        InstructionSet::set_limit(Some(name.parse().with_context(|| format!("LITE_SIMD is {name:?}"))?));
    }
    interrupt::watch().context("cannot watch for Ctrl-C")?;
    match line.command {
        None => demo::run(&line.demo),
        Some(Command::Noise(arguments)) => noise::run(&arguments),
        Some(Command::Sand(arguments)) => sand::run(&arguments),
        Some(Command::Terrain(arguments)) => terrain::run(&arguments),
    }
}
