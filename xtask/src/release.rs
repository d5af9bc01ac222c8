//! Uses the last commit from outside the checkout, as a stranger would.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::{crates, tools};

const OTHER_SYSTEMS: [&str; 2] = ["x86_64-pc-windows-msvc", "aarch64-apple-darwin"];

/// Where cargo finds a commit of this repository.
pub(crate) struct Commit {
    pub(crate) url: String,
    pub(crate) hash: String,
}

impl Commit {
    pub(crate) fn last() -> Result<Self> {
        let git = |arguments: &[&str]| tools::output(Command::new("git").current_dir(tools::root()).args(arguments));
        // Git installs from the last commit, so changes beyond it would go unchecked.
        ensure!(git(&["status", "--porcelain"])?.is_empty(), "the checkout has changes; commit them first");
        Ok(Self {
            url: format!("file://{}", tools::root().display()),
            hash: git(&["rev-parse", "HEAD"])?.trim().into(),
        })
    }
}

pub(crate) fn run() -> Result<()> {
    let Commit { url, hash } = Commit::last()?;
    let outside = tempfile::tempdir()?;
    let packages: Vec<_> = crates::names(None)?.iter().map(|name| format!("lite-{name}")).collect();

    // 1. Each README must run, from git and from the archives.
    crate::release_readmes::run(None)?;

    // 2. The command must install, and do its main job.
    println!("cargo install --git");
    let mut install = cargo_in(outside.path());
    tools::run(
        install.args(["install", "--quiet", "--locked", "--git", &url, "--rev", &hash, "--root", ".", "lite-cli"]),
    )?;
    tools::run(Command::new(tools::executable(&outside.path().join("bin"), "lite")).current_dir(&outside))?;
    for (file, magic) in [("lite-world.gif", &b"GIF89a"[..]), ("lite-world.png", b"\x89PNG")] {
        ensure!(fs::read(outside.path().join(file))?.starts_with(magic), "the main job wrote a bad {file}");
    }

    // 3. So must the C library and the npm package.
    crate::release_c_and_npm::run()?;

    // 4. The code must at least check for the systems that cannot be run here.
    for target in OTHER_SYSTEMS {
        println!("everything for {target}: checked, not linked or run");
        let mut cargo = tools::cargo_of(tools::NEWER, target, "check", "-Dwarnings")?;
        cargo.args(
            packages
                .iter()
                .map(String::as_str)
                .chain(["lite-cli", "lite-sandbox"])
                .flat_map(|name| ["--package", name]),
        );
        tools::run(cargo.args(["--locked", "--all-features"]))?;
    }
    crate::release_bevy::run()
}

/// The oldest cargo that we support, in `dir`.
pub(crate) fn cargo_in(dir: &Path) -> Command {
    let mut cargo = tools::installed_cargo_with(tools::OLDEST, "src").unwrap_or_else(tools::cargo);
    cargo.current_dir(dir).env("CARGO_TARGET_DIR", tools::target_dir().join("stranger"));
    cargo
}
