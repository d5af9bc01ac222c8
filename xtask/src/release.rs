//! Uses the last commit from outside the checkout, as a stranger would.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::{crates, tools};

const OTHER_SYSTEMS: [&str; 2] = ["x86_64-pc-windows-msvc", "aarch64-apple-darwin"];

pub(crate) fn run() -> Result<()> {
    // Git installs from the last commit, so changes beyond it would go unchecked.
    let git = |arguments: &[&str]| tools::output(Command::new("git").current_dir(tools::root()).args(arguments));
    ensure!(git(&["status", "--porcelain"])?.is_empty(), "the checkout has changes; commit them first");
    let commit = git(&["rev-parse", "HEAD"])?;
    let url = format!("file://{}", tools::root().display());
    let commit = commit.trim();
    let outside = tempfile::tempdir()?;
    let packages: Vec<_> = crates::names(None)?.iter().map(|name| format!("lite-{name}")).collect();

    // 1. Each README must run, from git and from the archives. Patches stand in for a registry.
    let archives = outside.path().join("archives");
    unpack_archives(&packages, &archives)?;
    let patches: String =
        packages.iter().map(|name| format!("{name} = {{ path = {:?} }}\n", archives.join(name))).collect();
    for package in &packages {
        check_contents(&archives.join(package)).with_context(|| format!("the archive of {package} is not complete"))?;
        let readme = fs::read_to_string(archives.join(package).join("README.md"))?;
        // An example may also name a crate that this one builds on.
        let used = || {
            packages
                .iter()
                .filter(|name| *name == package || readme.contains(&format!("use {}::", name.replace('-', "_"))))
        };
        let dependencies = |source: &str| used().map(|name| format!("{name} = {{ {source} }}\n")).collect::<String>();
        let user = outside.path().join("user");
        println!("{package} from git");
        run_example(&user, &readme, &dependencies(&format!("git = {url:?}, rev = {commit:?}")))?;
        println!("{package} from its archive");
        run_example(&user, &readme, &format!("{}[patch.crates-io]\n{patches}", dependencies("version = \"*\"")))?;
    }

    // 2. The command must install, and do its main job.
    println!("cargo install --git");
    let mut install = cargo_in(outside.path());
    tools::run(
        install.args(["install", "--quiet", "--locked", "--git", &url, "--rev", commit, "--root", ".", "lite-cli"]),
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
fn cargo_in(dir: &Path) -> Command {
    let mut cargo = tools::installed_cargo_with(tools::OLDEST, "src").unwrap_or_else(tools::cargo);
    cargo.current_dir(dir).env("CARGO_TARGET_DIR", tools::target_dir().join("stranger"));
    cargo
}

/// Packages the crates, and unpacks each in a folder of its name.
fn unpack_archives(packages: &[String], into: &Path) -> Result<()> {
    let mut cargo = tools::cargo();
    tools::run(
        cargo.args(["package", "--quiet", "--no-verify"]).args(packages.iter().flat_map(|name| ["--package", name])),
    )?;
    for package in packages {
        let name = format!("{package}-{}", env!("CARGO_PKG_VERSION"));
        let archive = File::open(tools::target_dir().join("package").join(format!("{name}.crate")))?;
        tar::Archive::new(flate2::read::GzDecoder::new(archive)).unpack(into)?;
        fs::rename(into.join(name), into.join(package))?;
    }
    Ok(())
}

fn check_contents(dir: &Path) -> Result<()> {
    for licence in ["LICENSE-APACHE", "LICENSE-MIT"] {
        let is_whole = fs::read(dir.join(licence)).ok() == Some(fs::read(tools::root().join(licence))?);
        ensure!(is_whole, "it lacks {licence}; link that file into the crate's folder");
    }
    let metadata = tools::output(cargo_in(dir).args(["metadata", "--no-deps", "--format-version", "1"]))?;
    let package = &serde_json::from_str::<Value>(&metadata)?["packages"][0];
    for key in ["description", "license", "rust_version", "readme", "keywords", "categories"] {
        ensure!(package[key].is_string() || package[key][0].is_string(), "it lacks `{key}`; add that to its manifest");
    }
    Ok(())
}

/// Runs the examples of a README in a new project.
fn run_example(dir: &Path, readme: &str, dependencies: &str) -> Result<()> {
    _ = fs::remove_dir_all(dir);
    fs::create_dir_all(dir.join("src"))?;
    let package = "[package]\nname = \"user\"\nedition = \"2024\"\n[profile.dev]\ndebug = false";
    fs::write(dir.join("Cargo.toml"), format!("{package}\n[dependencies]\n{dependencies}"))?;
    fs::write(dir.join("src/lib.rs"), format!("#![doc = {readme:?}]"))?;
    let mut cargo = cargo_in(dir);
    let report = tools::output(cargo.args(["test", "--quiet", "--doc"]))?;
    ensure!(!report.contains(" 0 passed"), "the README has no example that runs");
    Ok(())
}

#[test]
fn an_archive_without_its_licence_or_metadata_is_refused() {
    let dir = tempfile::tempdir().unwrap();
    fs::write(dir.path().join("Cargo.toml"), "[package]\nname = 'bare'\n[lib]\npath = 'lib.rs'").unwrap();
    assert!(check_contents(dir.path()).unwrap_err().to_string().contains("lacks LICENSE-APACHE"));
    for licence in ["LICENSE-APACHE", "LICENSE-MIT"] {
        fs::copy(tools::root().join(licence), dir.path().join(licence)).unwrap();
    }
    assert!(check_contents(dir.path()).unwrap_err().to_string().contains("lacks `description`"));
}
