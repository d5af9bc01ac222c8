//! Builds the program in `xtask/cases`.

use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;

use crate::{crates, tools};

const NAME: &str = "lite-cases";

pub(crate) fn build_for_host(only: Option<&str>) -> Result<PathBuf> {
    for name in crates::split_by_registration(NAME, only)?.1 {
        println!("NOT COVERED: {name} has no cases");
    }
    let mut cargo = tools::cargo();
    cargo.args(["build", "--quiet", "--bin", NAME]);
    match only {
        Some(name) => cargo.args(["--package", NAME, "--no-default-features", "--features", &format!("host,{name}")]),
        // Naming a test makes cargo choose the features that `cargo test --workspace` does, so they share one build.
        None => cargo.args(["--workspace", "--test", "failing"]),
    };
    tools::run(&mut cargo)?;
    Ok(tools::executable(&tools::target_dir().join("debug"), NAME))
}

/// Finishes a `cargo build` for `target`, and gives the program's path less any extension.
pub(crate) fn build_with(cargo: &mut Command, target: &str, only: Option<&str>) -> Result<PathBuf> {
    let features = crates::split_by_registration(NAME, only)?.0.join(",");
    cargo.args(["--profile", "cross"]);
    tools::run(cargo.args(["--package", NAME, "--no-default-features", "--features", &features]))?;
    Ok(tools::target_dir().join(target).join("cross").join(NAME))
}
