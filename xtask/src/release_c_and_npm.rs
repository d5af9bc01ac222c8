//! Builds the C library and the npm package in a clone of the last commit, as their READMEs say.

use std::process::Command;

use anyhow::{Context, Result};

use crate::tools;

pub(crate) fn run() -> Result<()> {
    let outside = tempfile::tempdir()?;
    tools::run(Command::new("git").args(["clone", "--quiet"]).arg(tools::root()).arg(outside.path()))?;

    // The scripts call whichever cargo is on the path, so they get the surroundings of the oldest one.
    let cargo = tools::cargo_for(tools::WASM, "build", "")?;
    let run = |folder: &str, program: &str, arguments: &[&str]| {
        let mut command = Command::new(program);
        for (name, value) in cargo.get_envs() {
            match value {
                Some(value) => command.env(name, value),
                None => command.env_remove(name),
            };
        }
        command.env_remove("CARGO_ENCODED_RUSTFLAGS").env("CARGO_TARGET_DIR", tools::target_dir().join("stranger-c"));
        tools::run(command.args(arguments).current_dir(outside.path().join(folder)))
            .with_context(|| format!("in {folder}"))
    };

    // Each of the two installs what was built in yet another folder, and tests it there.
    println!("the C library");
    run("engines/c", "bash", &["test.sh", "--release"])?;
    println!("the npm package");
    run("engines/npm", "npm", &["install", "--silent", "--no-audit", "--no-fund"])?;
    run("engines/npm", "npm", &["run", "--silent", "build"])?;
    run("engines/npm", "npm", &["test", "--silent"])
}
