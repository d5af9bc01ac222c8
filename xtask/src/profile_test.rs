//! The dev profile turns debug assertions off to save compile time. This holds that it never silences one.

use std::fs;
use std::path::{Path, PathBuf};

use crate::{crates, tools};

/// Starts `debug_assert!` and `cfg(debug_assertions)` alike.
const MARK: &str = "debug_assert";

/// The text of a file, less any mark that starts a string: that one is only data.
fn code_of(path: &Path) -> String {
    fs::read_to_string(path).unwrap().replace(&format!("\"{MARK}"), "")
}

/// Adds the Rust files under `path` that depend on debug assertions.
fn find_users(path: &Path, found: &mut Vec<PathBuf>) {
    // xtask's own folder holds other packages, and perhaps their builds.
    if path.is_dir() && !path.ends_with("target") {
        fs::read_dir(path).unwrap().for_each(|entry| find_users(&entry.unwrap().path(), found));
    } else if path.extension().is_some_and(|extension| extension == "rs")
        && !path.ends_with(file!())
        && code_of(path).contains(MARK)
    {
        found.push(path.into());
    }
}

#[test]
fn every_package_that_has_debug_assertions_is_tested_with_them() {
    let manifest = fs::read_to_string(tools::root().join("Cargo.toml")).unwrap();
    let mut users = 0;
    for package in crates::packages().unwrap() {
        let name = package["name"].as_str().unwrap();
        let mut files = Vec::new();
        find_users(Path::new(package["manifest_path"].as_str().unwrap()).parent().unwrap(), &mut files);
        let turns_them_on =
            |line: &str| line.starts_with(&format!("{name} =")) && line.contains("debug-assertions = true");
        assert!(
            files.is_empty() || manifest.lines().any(turns_them_on),
            "{files:?} use debug assertions; turn them on for {name} under [profile.dev.package] in Cargo.toml"
        );
        users += files.len();
    }
    assert!(users > 0, "lite-noise has a warning for debug builds, and the search must find it");
}
