//! The crates of the workspace as cargo describes them: their features, and what they may depend on.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::tools;

const NO_STD: [&str; 7] = ["cpu", "noise", "terrain", "automata", "automata-physics", "geom", "color"];
const BARE_METAL: &str = "thumbv7em-none-eabihf";

/// The folders of `crates/`, or `only` that one.
pub(crate) fn names(only: Option<&str>) -> Result<Vec<String>> {
    let mut names = Vec::new();
    for entry in fs::read_dir(tools::root().join("crates"))? {
        let entry = entry?;
        if entry.path().is_dir() && only.is_none_or(|name| entry.file_name() == name) {
            names.push(entry.file_name().display().to_string());
        }
    }
    names.sort();
    Ok(names)
}

/// The crate that a user means, with or without `lite-`.
pub(crate) fn named(name: &str) -> Result<String> {
    let name = name.trim_start_matches("lite-").to_owned();
    let all = names(None)?;
    ensure!(all.contains(&name), "there is no crate `{name}`; use one of {}", all.join(", "));
    Ok(name)
}

pub(crate) fn packages() -> Result<Vec<Value>> {
    let metadata = tools::output(tools::cargo().args(["metadata", "--no-deps", "--format-version", "1"]))?;
    Ok(serde_json::from_value(serde_json::from_str::<Value>(&metadata)?["packages"].take())?)
}

/// Each feature of a package, and what it turns on.
pub(crate) type Features = BTreeMap<String, Vec<String>>;

pub(crate) fn features(package: &str) -> Result<Features> {
    let found = packages()?.into_iter().find(|found| found["name"] == package);
    Ok(serde_json::from_value(found.with_context(|| format!("there is no package {package}"))?["features"].take())?)
}

/// The crates that a gate's `package` has a feature for, and those that it has none for.
pub(crate) fn split_by_registration(package: &str, only: Option<&str>) -> Result<(Vec<String>, Vec<String>)> {
    let features = features(package)?;
    let (registered, others): (Vec<_>, _) = names(only)?.into_iter().partition(|name| features.contains_key(name));
    ensure!(
        !registered.is_empty(),
        "{package} has nothing for that crate; docs/development/gates.md says how to add it"
    );
    Ok((registered, others))
}

/// Every distinct set of features: those that hold whatever their members turn on.
fn feature_sets(features: &Features) -> Vec<Vec<&str>> {
    // Each feature doubles the sets: every one so far, without it and with it.
    let mut sets = vec![Vec::new()];
    for feature in features.keys().filter(|&feature| feature != "default") {
        sets.extend(sets.clone().into_iter().map(|set| [set, vec![feature.as_str()]].concat()));
    }
    // `threads` alone is the same build as `std,threads`, so only the second is kept.
    sets.retain(|set| {
        let mut implied = set.iter().flat_map(|&feature| &features[feature]);
        implied.all(|feature| !features.contains_key(feature) || set.contains(&feature.as_str()))
    });
    sets
}

pub(crate) fn check_features(only: Option<&str>) -> Result<()> {
    for name in names(only)? {
        let package = format!("lite-{name}");
        for set in feature_sets(&features(&package)?).iter().map(|set| set.join(",")) {
            println!("{package} [{set}]");
            // Clippy is `cargo check` that can also refuse the dead code which a feature leaves behind.
            let mut cargo = tools::cargo_for_feature_sets();
            cargo.args(["clippy", "--quiet", "--package", &package, "--no-default-features", "--features", &set]);
            tools::run(cargo.args(["--", "-D", "warnings"]))?;
        }
    }
    Ok(())
}

pub(crate) fn lint_for_wasm() -> Result<()> {
    // One at a time, since together the probes would be given `std`.
    for package in ["lite-cases", "lite-probes", "lite-automata-wgpu"] {
        let mut cargo = tools::cargo_for(tools::WASM, "clippy", tools::SIMD128)?;
        tools::run(cargo.args(["--package", package, "--", "-D", "warnings"]))?;
    }
    let mut cargo = tools::cargo_of(tools::NEWER, tools::WASM, "clippy", tools::SIMD128)?;
    tools::run(cargo.args(["--package", "lite-sandbox", "--", "-D", "warnings"]))
}

pub(crate) fn build_without_std(only: Option<&str>) -> Result<()> {
    for name in names(only)?.into_iter().filter(|name| NO_STD.contains(&name.as_str())) {
        let package = format!("lite-{name}");
        let features = features(&package)?;
        // The last such set is the largest.
        let portable = feature_sets(&features).into_iter().rfind(|set| !set.contains(&"std")).unwrap_or_default();
        for set in BTreeSet::from([String::new(), portable.join(",")]) {
            println!("{package} [{set}] for {BARE_METAL}");
            let mut cargo = match tools::installed_cargo_with(tools::OLDEST, "src") {
                // conda-forge has no library for this target, so it is built from source, which is unstable.
                Some(mut cargo) => {
                    cargo.args(["build", "--quiet", "-Zbuild-std=core,alloc", "--target", BARE_METAL]);
                    cargo.env("RUSTC_BOOTSTRAP", "1").env("CARGO_TARGET_DIR", tools::target_dir().join("no-std"));
                    cargo
                }
                None => tools::cargo_for(BARE_METAL, "build", "")?,
            };
            // Nothing is run, so optimising would only take time.
            cargo.env("CARGO_PROFILE_DEV_OPT_LEVEL", "0");
            tools::run(cargo.args(["--package", &package, "--no-default-features", "--features", &set]))?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    /// Besides these, every crate may use `lite-cpu`.
    const ARROWS: [(&str, &str); 3] = [
        ("lite-terrain", "lite-noise"),
        ("lite-automata-wgpu", "lite-automata"),
        ("lite-automata-physics", "lite-automata"),
    ];

    /// Dependencies of any kind from one of `crates` to something else in the repository, against the arrows.
    fn wrong_dependencies(crates: &[Value]) -> Vec<String> {
        let mut wrong = Vec::new();
        for package in crates {
            let from = package["name"].as_str().unwrap();
            for dependency in package["dependencies"].as_array().unwrap() {
                let to = dependency["name"].as_str().unwrap();
                let ours = to.starts_with("lite-") || dependency["path"].is_string();
                if ours && to != from && to != "lite-cpu" && !ARROWS.contains(&(from, to)) {
                    wrong.push(format!("{from} -> {to}"));
                }
            }
        }
        wrong
    }

    #[test]
    fn each_feature_set_is_listed_once() {
        let features = json!({ "default": ["std"], "serde": ["dep:serde"], "std": ["libm/std"], "threads": ["std"] });
        let features = serde_json::from_value(features).unwrap();
        let sets: Vec<_> = feature_sets(&features).iter().map(|set| set.join(",")).collect();
        assert_eq!(sets, ["", "serde", "std", "serde,std", "std,threads", "serde,std,threads"]);
    }

    #[test]
    fn dependencies_follow_the_arrows() {
        let names = names(None).unwrap();
        let mut crates = packages().unwrap();
        crates.retain(|package| names.iter().any(|name| package["name"] == format!("lite-{name}")));
        assert_eq!(crates.len(), names.len(), "the package in crates/NAME is called lite-NAME");
        assert_eq!(wrong_dependencies(&crates), [""; 0]);
    }

    #[test]
    fn a_dependency_against_the_arrows_is_found() {
        let uses = |from, to| json!({ "name": from, "dependencies": [{ "name": to }, { "name": "libm" }] });
        let crates = [
            uses("lite-terrain", "lite-noise"),
            uses("lite-geom", "lite-cpu"),
            uses("lite-noise", "lite-terrain"),
            uses("lite-cpu", "lite-color"),
        ];
        assert_eq!(wrong_dependencies(&crates), ["lite-noise -> lite-terrain", "lite-cpu -> lite-color"]);
    }
}
