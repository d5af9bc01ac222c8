//! Builds `xtask/peers`, once with no compiler flag and once for this very processor, and runs it.

use std::ffi::OsString;
use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::Result;
use lexopt::prelude::*;

use crate::{crates, tools};

fn build(program: &Path, rustflag: &str, features: &[String]) -> Result<()> {
    // Each flag has a folder of its own, so that neither build undoes the other.
    let target_dir = program.with_extension("build");
    let mut cargo = tools::cargo();
    cargo.args(["build", "--quiet", "--release", "--manifest-path", "xtask/peers/Cargo.toml"]).args(features);
    tools::run(cargo.env("CARGO_TARGET_DIR", &target_dir).env("CARGO_ENCODED_RUSTFLAGS", rustflag))?;
    fs::copy(tools::executable(&target_dir.join("release"), "peers"), program)?;
    Ok(())
}

pub(crate) fn run(mut parser: lexopt::Parser) -> Result<()> {
    let mut build_only = false;
    let mut features = Vec::new();
    let mut passed_on = Vec::<OsString>::new();
    while let Some(argument) = parser.next()? {
        match argument {
            Long("build-only") => build_only = true,
            Long("features") => features.extend(["--features".into(), parser.value()?.string()?]),
            Long("check") => passed_on.push("--check".into()),
            Long(option @ ("json" | "case" | "rounds" | "shared")) => {
                passed_on.extend([format!("--{option}").into(), parser.value()?]);
            }
            Value(name) => {
                let name = crates::named(&name.string()?)?;
                features.extend(["--no-default-features".into(), "--features".into(), name.clone()]);
                passed_on.push(name.into());
            }
            other => return Err(other.unexpected().into()),
        }
    }
    // The scalar kernels are left out otherwise, as they are in a user's build.
    if std::env::var("LITE_SIMD").is_ok_and(|level| level.trim().eq_ignore_ascii_case("scalar")) {
        features.push("--features=lite-cpu/scalar".into());
    }
    let dir = tools::target_dir().join("bench");
    let plain = tools::executable(&dir, "peers");
    let native = tools::executable(&dir, "peers-native");
    // A native build from older source must never be timed.
    if native.exists() {
        fs::remove_file(&native)?;
    }
    build(&plain, "", &features)?;
    // The second build takes as long again, and only some peers need it.
    if tools::output(Command::new(&plain).args(&passed_on).arg("--needs-native"))?.trim() == "true" {
        build(&native, "-Ctarget-cpu=native", &features)?;
    }
    if build_only {
        println!("{}", plain.display());
        return Ok(());
    }
    tools::run(Command::new(plain).args(passed_on))
}
