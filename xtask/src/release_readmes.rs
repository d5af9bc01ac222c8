//! Follows each crate's README in a new project, with the crate taken from git and from its archive.

use std::fs::{self, File};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::release::{Commit, cargo_in};
use crate::{crates, tools};

pub(crate) fn run(only: Option<&str>) -> Result<()> {
    let Commit { url, hash } = Commit::last()?;
    let outside = tempfile::tempdir()?;
    let user = outside.path().join("user");
    let packages: Vec<_> = crates::names(None)?.iter().map(|name| format!("lite-{name}")).collect();
    let archives = outside.path().join("archives");
    unpack_archives(&packages, &archives)?;
    // Patches stand in for a registry.
    let patches: String =
        packages.iter().map(|name| format!("{name} = {{ path = {:?} }}\n", archives.join(name))).collect();

    for name in crates::names(only)? {
        let package = &format!("lite-{name}");
        check_contents(&archives.join(package)).with_context(|| format!("the archive of {package} is not complete"))?;
        let readme = fs::read_to_string(archives.join(package).join("README.md"))?;
        // An example may also name a crate that this one builds on.
        let is_used =
            |name: &&String| *name == package || readme.contains(&format!("use {}::", name.replace('-', "_")));
        let dependencies = |source: &str| -> String {
            packages.iter().filter(is_used).map(|name| format!("{name} = {{ {source} }}\n")).collect()
        };
        println!("{package} from git");
        follow(&user, &readme, &dependencies(&format!("git = {url:?}, rev = {hash:?}")))?;
        println!("{package} from its archive");
        follow(&user, &readme, &format!("{}[patch.crates-io]\n{patches}", dependencies("version = \"*\"")))?;
    }
    Ok(())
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

/// Makes a new project with the README's profile, and runs the README's examples in it.
fn follow(dir: &Path, readme: &str, dependencies: &str) -> Result<()> {
    _ = fs::remove_dir_all(dir);
    fs::create_dir_all(dir.join("src"))?;
    let package = "[package]\nname = \"user\"\nedition = \"2024\"\n[profile.dev]\ndebug = false";
    let profile = profile_in(readme);
    fs::write(dir.join("Cargo.toml"), format!("{package}\n{profile}\n[dependencies]\n{dependencies}"))?;
    fs::write(dir.join("src/lib.rs"), format!("#![doc = {readme:?}]"))?;
    check_optimised(dir)?;
    let report = tools::output(cargo_in(dir).args(["test", "--quiet", "--doc"]))?;
    ensure!(!report.contains(" 0 passed"), "the README has no example that runs");
    Ok(())
}

/// The lines that a README gives for the profile, up to the end of their table or their block.
fn profile_in(readme: &str) -> String {
    let from_heading = readme.lines().skip_while(|line| !line.starts_with("[profile."));
    let table: Vec<_> = from_heading.take_while(|line| !line.is_empty() && !line.starts_with("```")).collect();
    table.join("\n")
}

/// Asks cargo how a plain `cargo build` compiles our crates. Unoptimised, they are too slow for a game.
fn check_optimised(dir: &Path) -> Result<()> {
    let messages = tools::output(cargo_in(dir).args(["build", "--quiet", "--message-format=json-render-diagnostics"]))?;
    for line in messages.lines() {
        let message: Value = serde_json::from_str(line)?;
        if let Some(name) = message["target"]["name"].as_str().filter(|name| name.starts_with("lite_")) {
            let profile = &message["profile"];
            // These checks keep vector operations from being inlined.
            let has_checks = profile["debug_assertions"] == true || profile["overflow_checks"] == true;
            let is_optimised = profile["opt_level"] == "3" && !has_checks;
            ensure!(is_optimised, "a debug build leaves {name} unoptimised; give the profile's lines in the README");
        }
    }
    Ok(())
}

#[test]
fn a_readme_must_give_a_profile_that_optimises_the_crate() {
    let dir = tempfile::tempdir().unwrap();
    fs::create_dir(dir.path().join("library")).unwrap();
    fs::write(dir.path().join("library/Cargo.toml"), "[package]\nname = 'lite-bare'\n[lib]\npath = 'lib.rs'").unwrap();
    fs::write(dir.path().join("library/lib.rs"), "pub fn start() {}").unwrap();
    let try_profile = |profile: &str| {
        let readme = format!("```toml\n{profile}\n```\n\n```rust\nlite_bare::start();\n```");
        follow(&dir.path().join("user"), &readme, "lite-bare.path = '../library'")
    };
    let with_checks = "[profile.dev.package.'*']\nopt-level = 3";
    try_profile(&format!("{with_checks}\ndebug-assertions = false\noverflow-checks = false")).unwrap();
    for useless in ["", with_checks, "[profile.release]\nopt-level = 3"] {
        assert!(try_profile(useless).unwrap_err().to_string().contains("leaves lite_bare unoptimised"));
    }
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
