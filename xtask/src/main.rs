//! The gates. This program depends on none of the crates: it builds and runs only those that it is asked about.

mod api;
mod bench;
mod bench_wasm;
mod cases;
mod crates;
mod cross;
mod goldens;
#[cfg(test)]
mod manual_test;
#[cfg(test)]
mod profile_test;
mod release;
mod release_bevy;
mod release_c_and_npm;
mod release_readmes;
mod size;
mod tools;
mod web;

use std::ffi::OsString;
use std::process::{Command, ExitCode};

use anyhow::{Context, Result, bail};
use lexopt::prelude::*;

const USAGE: &str = "\
usage: cargo xtask COMMAND

  goldens [CRATE] [--check]    rewrite the hashes in goldens/, or only check them
  api [CRATE] [--check]        fail if the public API has lost anything; record what it has gained, or only check
  torture [CRATE]              fail if a hot path allocates
  size [CRATE]                 hold the wasm size of each probe to its budget
  cross [CRATE]                check the hashes at every x86 level, on aarch64 and on wasm
  conform DIR [CRATE]          check against the reference vectors in DIR
  bench [CRATE] [--json FILE]  time us beside the peers; also --case TEXT, --rounds N, --shared DIR, --check,
                               --features LIST and --build-only
  bench-wasm [--check]         time each crate natively and in wasm, or also hold lifelike water to its target
  features [CRATE]             lint each crate with each set of its features
  clippy-wasm                  lint the code that only wasm builds have
  no-std [CRATE]               build for a target that has no std
  web                          build the sandbox as a static page in target/site
  release                      use the crates and the command from outside the checkout; check Windows and macOS
  release-readmes [CRATE]      a part of `release` alone: follow each crate's README in a new project
  release-c-and-npm            a part of `release` alone: build, install and test the C library and the npm package
  release-bevy                 the last part of `release` alone: build the Bevy plug-ins from git, and run them

CRATE is a name such as `noise`; only that crate is then compiled. See docs/development/gates.md.";

fn main() -> ExitCode {
    let Err(error) = run() else { return ExitCode::SUCCESS };
    eprintln!("error: {error:#}");
    ExitCode::FAILURE
}

fn run() -> Result<()> {
    let mut parser = lexopt::Parser::from_env();
    let command = match parser.next()?.context(USAGE)? {
        Value(command) => command.string()?,
        Short('h') | Long("help") => "help".into(),
        other => bail!("{}\n\n{USAGE}", other.unexpected()),
    };
    // It has options of its own.
    if command == "bench" {
        return bench::run(parser);
    }
    let mut check = false;
    let mut dir = None::<OsString>;
    let mut only = None;
    while let Some(argument) = parser.next()? {
        match argument {
            Long("check") if ["goldens", "api", "bench-wasm"].contains(&command.as_str()) => check = true,
            Value(value) if command == "conform" && dir.is_none() => dir = Some(value),
            Value(value) if only.is_none() => only = Some(crates::named(&value.string()?)?),
            other => bail!("{}\n\n{USAGE}", other.unexpected()),
        }
    }
    let only = only.as_deref();
    match command.as_str() {
        "goldens" => goldens::run(only, check),
        "api" => api::run(only, check),
        "torture" => tools::run(Command::new(cases::build_for_host(only)?).arg("torture")),
        "size" => size::run(only),
        "cross" => cross::run(only),
        "conform" => {
            let dir = dir.context("name the folder of reference vectors: cargo xtask conform DIR")?;
            tools::run(Command::new(cases::build_for_host(only)?).arg("conform").arg(dir))
        }
        "bench-wasm" => bench_wasm::run(check),
        "features" => crates::check_features(only),
        "clippy-wasm" => crates::lint_for_wasm(),
        "no-std" => crates::build_without_std(only),
        "web" => web::run(),
        "release" => release::run(),
        "release-readmes" => release_readmes::run(only),
        "release-c-and-npm" => release_c_and_npm::run(),
        "release-bevy" => release_bevy::run(),
        "help" => {
            println!("{USAGE}");
            Ok(())
        }
        _ => bail!("unknown command `{command}`\n\n{USAGE}"),
    }
}
