//! Holds each crate to the public API recorded in `goldens/CRATE/api.txt`, which may only grow.

mod listing;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};

use crate::{crates, goldens, tools};

const BARE: &str = "no features";
const ALL: &str = "all features";

/// What a crate offers with no feature, with each one alone, and with all.
type Api = BTreeMap<String, BTreeSet<String>>;

pub(crate) fn run(only: Option<&str>, check: bool) -> Result<()> {
    let mut failed = Vec::new();
    for name in crates::names(only)? {
        let package = format!("lite-{name}");
        let file = tools::root().join("goldens").join(&name).join("api.txt");
        let api = list_api(&tools::root().join("Cargo.toml"), &package, &crates::features(&package)?)?;
        if let Err(error) = check_or_record(&file, &api, check) {
            eprintln!("{package}: {error:#}");
            failed.push(package);
        } else {
            println!("{package}: {} items", api[ALL].len());
        }
    }
    ensure!(failed.is_empty(), "the API of {} is not as recorded", failed.join(", "));
    Ok(())
}

fn list_api(manifest: &Path, package: &str, features: &crates::Features) -> Result<Api> {
    let names: Vec<_> = features.keys().map(String::as_str).collect();
    let all = names.join(",");
    let sets = [(BARE, ""), (ALL, &all)].into_iter().chain(names.iter().map(|&name| (name, name)));
    let docs = tools::feature_sets_dir().join("doc");
    let mut api = Api::new();
    for (section, set) in sets {
        let mut cargo = tools::cargo_for_feature_sets();
        cargo.args(["rustdoc", "--quiet", "--lib", "--package", package, "--no-default-features", "--features", set]);
        cargo
            .arg("--manifest-path")
            .arg(manifest)
            .args(["--", "-Zunstable-options", "--output-format=json"])
            .arg("--cap-lints=allow");
        tools::run(&mut cargo)?;
        let mut lines = listing::read(&docs.join(package.replace('-', "_")).with_extension("json"))?;
        // The names of features are promises too, and so is what `default` turns on.
        let implied = features.get(section).into_iter().flatten().filter(|name| features.contains_key(*name));
        lines.extend(implied.map(|name| format!("{section} turns on {name}")));
        if section == BARE {
            lines.extend(names.iter().map(|name| format!("feature {name}")));
        }
        api.insert(section.into(), lines);
    }
    Ok(api)
}

/// Fails if anything in `file` is gone. What is new gets recorded, or with `check` fails too.
fn check_or_record(file: &Path, api: &Api, check: bool) -> Result<()> {
    // 1. Every recorded line must still be there, under the features that it was recorded with.
    let mut section = String::new();
    let mut recorded = BTreeSet::new();
    let mut broken = String::new();
    for (_, line) in goldens::read_lines(file)? {
        if let Some(name) = line.strip_prefix("== ") {
            section = name.into();
        } else if api.get(&section).is_some_and(|lines| lines.contains(&line)) {
            recorded.insert((section.clone(), line));
        } else {
            write!(broken, "\n  with {section}: {line}")?;
        }
    }
    ensure!(broken.is_empty(), "programs may rely on these, which were removed or changed; restore them:{broken}");

    // 2. Write the file as it would be now, and note the lines that it did not have.
    let mut text = "# Written by `cargo xtask api`. No line may go or change.\n".to_owned();
    let mut added = String::new();
    for (section, lines) in without_repeats(api) {
        writeln!(text, "\n== {section}")?;
        for line in lines {
            writeln!(text, "{line}")?;
            if !recorded.contains(&(section.into(), line.into())) {
                write!(added, "\n  with {section}: {line}")?;
            }
        }
    }
    if !added.is_empty() {
        // 3. What is new becomes a promise, so it is never recorded unasked.
        ensure!(!check, "these are new; if they are to be kept for ever, record them with `cargo xtask api`:{added}");
        fs::create_dir_all(file.parent().unwrap_or(file))?;
        fs::write(file, text)?;
        println!("recorded {} new items in {}", added.lines().count() - 1, file.display());
    }
    Ok(())
}

/// Each section without the lines that a smaller set of features already gives.
fn without_repeats(api: &Api) -> Vec<(&str, Vec<&str>)> {
    let single = || api.iter().filter(|(section, _)| ![BARE, ALL].contains(&section.as_str()));
    let bare = &api[BARE];
    let implies = |by: &str, name: &str| api[by].contains(&format!("{by} turns on {name}"));
    let mut sections = vec![(BARE, bare.iter().map(String::as_str).collect::<Vec<_>>())];
    for (section, lines) in single() {
        // For example, `threads` turns on `std`, so it does not list what `std` adds.
        let inherited = |line| single().any(|(other, lines)| implies(section, other) && lines.contains(line));
        sections.push((section, lines.difference(bare).filter(|&line| !inherited(line)).map(String::as_str).collect()));
    }
    // What is left needs two or more features together.
    let joint = api[ALL].difference(bare).filter(|&line| single().all(|(_, lines)| !lines.contains(line)));
    sections.push((ALL, joint.map(String::as_str).collect()));
    sections.retain(|(_, lines)| !lines.is_empty());
    sections
}

#[cfg(test)]
mod tests {
    use super::*;

    const RELEASED: &str = "
        #[repr(C)] pub struct Point { pub x: i32 }
        #[non_exhaustive] pub struct Options { pub seed: u64 }
        #[derive(Clone)] pub struct World(u8);
        pub enum Edge { Wall }
        #[non_exhaustive] pub enum Fault { Size { got: u32 } }
        pub trait Store { fn leave(&self); }
        pub fn step(count: u32) { _ = (count, World(0).0); }";

    #[test]
    fn breaks_fail_and_additions_wait_to_be_recorded() {
        let dir = tempfile::tempdir().unwrap();
        let manifest = dir.path().join("Cargo.toml");
        let file = dir.path().join("api.txt");
        let package = "[package]\nname = 'sample'\nedition = '2024'\n[lib]\npath = 'lib.rs'\n[workspace]";
        fs::write(&manifest, package).unwrap();
        let edited = |old: &str, new: &str| {
            assert!(RELEASED.contains(old));
            fs::write(dir.path().join("lib.rs"), RELEASED.replace(old, new)).unwrap();
            list_api(&manifest, "sample", &crates::Features::new()).unwrap()
        };
        check_or_record(&file, &edited("count", "count"), false).unwrap();
        check_or_record(&file, &edited("count", "steps"), true).unwrap();

        let record = fs::read(&file).unwrap();
        for (old, new, culprit) in [
            ("pub fn step", "#[allow(unused)] fn step", "step"),
            ("count: u32", "count: u64", "step"),
            ("pub x: i32", "pub x: i32, pub y: i32", "Point"),
            ("#[repr(C)]", "", "Point"),
            ("Wall", "Wall, Open", "Edge"),
            ("got: u32", "got: u32, most: u32", "Size"),
            ("fn leave(&self);", "fn leave(&self); fn enter(&self);", "Store"),
            ("#[derive(Clone)]", "", "Clone"),
            ("World(u8)", "World(core::cell::Cell<u8>)", "Sync"),
        ] {
            let error = check_or_record(&file, &edited(old, new), false).unwrap_err().to_string();
            assert!(error.contains("removed or changed") && error.contains(culprit), "{new}: {error}");
            assert_eq!(fs::read(&file).unwrap(), record);
        }

        let grown = edited("pub seed: u64", "pub seed: u64, pub heat: bool");
        assert!(check_or_record(&file, &grown, true).unwrap_err().to_string().contains("are new"));
        check_or_record(&file, &grown, false).unwrap();
        check_or_record(&file, &grown, true).unwrap();
    }

    #[test]
    fn an_item_may_not_move_behind_a_feature() {
        let dir = tempfile::tempdir().unwrap();
        let api = |bare: &[&str]| {
            let lines = |lines: &[&str]| lines.iter().map(|&line| line.into()).collect();
            Api::from([
                (BARE.into(), lines(bare)),
                ("std".into(), lines(&["a", "b"])),
                (ALL.into(), lines(&["a", "b"])),
            ])
        };
        let file = dir.path().join("api.txt");
        check_or_record(&file, &api(&["a"]), false).unwrap();
        assert!(check_or_record(&file, &api(&[]), false).is_err());
        check_or_record(&file, &api(&["a", "b"]), false).unwrap();
    }
}
