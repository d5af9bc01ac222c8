//! Compares the hashes of a run with those in `goldens/`.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};

use crate::{cases, tools};

/// The only file of a crate's folder that is ever written.
const OURS: &str = "hashes.txt";
const PUBLISHED: &str = "published.txt";

/// Hashes by the name of their case.
type Hashes = BTreeMap<String, String>;

/// What one run of the cases gave.
#[derive(Debug)]
pub(crate) struct Run {
    pub(crate) level: String,
    /// By the file that holds them, within `goldens/`.
    files: BTreeMap<PathBuf, Hashes>,
}

impl Run {
    pub(crate) fn parse(report: &str) -> Result<Self> {
        // The first line is the level. Each other is `CRATE KIND HASH NAME`, and a name may have spaces.
        let mut lines = report.lines();
        let mut run = Self { level: lines.next().context("the cases gave no report")?.into(), files: BTreeMap::new() };
        for line in lines {
            let [krate, kind, hash, name] = line.splitn(4, ' ').collect::<Vec<_>>()[..] else {
                bail!("the cases printed `{line}`, which is not a hash");
            };
            let file = run.files.entry(Path::new(krate).join(format!("{kind}.txt"))).or_default();
            // A case is recorded once for each thread count or implementation, and all must agree.
            if let Some(first) = file.insert(name.trim().into(), hash.into()) {
                ensure!(first == hash, "{krate}: `{name}` gave both {first} and {hash} at level {}", run.level);
            }
        }
        ensure!(!run.files.is_empty(), "there is no golden case; xtask/cases/src/lib.rs says how to add one");
        Ok(run)
    }

    pub(crate) fn count(&self) -> usize {
        self.files.values().map(Hashes::len).sum()
    }

    /// Each file of `dir` that differs from this run, with its changed, missing and stale entries.
    pub(crate) fn differences(&self, dir: &Path, only: Option<&str>) -> Result<BTreeMap<PathBuf, Vec<String>>> {
        // Files that the run did not mention are compared too, or a crate could lose its cases unnoticed.
        let mut files: BTreeSet<_> = self.files.keys().cloned().collect();
        for entry in fs::read_dir(dir).with_context(|| format!("cannot read {}", dir.display()))? {
            let entry = entry?;
            if entry.path().is_dir() && only.is_none_or(|name| entry.file_name() == name) {
                files.extend([OURS, PUBLISHED].map(|file| Path::new(&entry.file_name()).join(file)));
            }
        }
        let mut differences = BTreeMap::<_, Vec<_>>::new();
        let none = Hashes::new();
        for file in files {
            let stored = read_hashes(&dir.join(&file))?;
            let computed = self.files.get(&file).unwrap_or(&none);
            for name in stored.keys().chain(computed.keys()).collect::<BTreeSet<_>>() {
                let difference = match (stored.get(name), computed.get(name)) {
                    (Some(old), Some(new)) if old == new => continue,
                    (Some(old), Some(new)) => format!("changed from {old} to {new}"),
                    (None, Some(new)) => format!("is missing from the file ({new})"),
                    (_, None) => "is stale: no case gives it".into(),
                };
                differences.entry(file.clone()).or_default().push(format!("{}: `{name}` {difference}", file.display()));
            }
        }
        Ok(differences)
    }
}

/// The lines of a file in `goldens/` with their numbers, less blank lines and comments. An absent file has none.
pub(crate) fn read_lines(path: &Path) -> Result<Vec<(usize, String)>> {
    let text = match fs::read_to_string(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => String::new(),
        read => read.with_context(|| format!("cannot read {}", path.display()))?,
    };
    let lines = (1..).zip(text.trim_start_matches('\u{feff}').lines().map(|line| line.trim().to_owned()));
    // An item of an API may start with an attribute.
    let is_comment = |line: &str| line.starts_with('#') && !line.starts_with("#[");
    Ok(lines.filter(|(_, line)| !line.is_empty() && !is_comment(line)).collect())
}

fn read_hashes(path: &Path) -> Result<Hashes> {
    let mut hashes = Hashes::new();
    for (number, line) in read_lines(path)? {
        let place = format!("{}:{number}", path.display());
        let (hash, name) = line.split_once([' ', '\t']).with_context(|| format!("{place}: write `HASH NAME`"))?;
        let earlier = hashes.insert(name.trim().into(), hash.to_ascii_lowercase());
        ensure!(earlier.is_none(), "{place}: `{}` is listed twice; remove one", name.trim());
    }
    Ok(hashes)
}

fn check_or_rewrite(run: &Run, dir: &Path, only: Option<&str>, check: bool) -> Result<()> {
    let differences = run.differences(dir, only)?;
    differences.values().flatten().for_each(|difference| println!("{difference}"));
    ensure!(
        !differences.keys().any(|file| file.ends_with(PUBLISHED)),
        "a published hash differs, and those are never rewritten; correct the code"
    );
    ensure!(!check || differences.is_empty(), "the goldens differ; if that is meant, run `cargo xtask goldens`");
    for file in differences.keys() {
        let path = dir.join(file);
        if let Some(hashes) = run.files.get(file) {
            fs::create_dir_all(path.parent().unwrap_or(dir))?;
            fs::write(path, hashes.iter().map(|(name, hash)| format!("{hash} {name}\n")).collect::<String>())?;
        } else {
            fs::remove_file(path)?;
        }
    }
    println!("{} hashes at level {}, {} rewritten", run.count(), run.level, differences.values().flatten().count());
    Ok(())
}

pub(crate) fn run(only: Option<&str>, check: bool) -> Result<()> {
    let run = Run::parse(&tools::output(&mut Command::new(cases::build_for_host(only)?))?)?;
    check_or_rewrite(&run, &tools::root().join("goldens"), only, check)
}

#[cfg(test)]
mod tests {
    use super::*;

    const REPORT: &str = "avx2\nnoise hashes 0a flat field\nnoise hashes 0b curl\nnoise published ff loop\n";
    const STORED: &str = "0b curl\n0a flat field\n";
    const KEPT: [(&str, &str); 3] =
        [(PUBLISHED, "\u{feff}# Theirs\r\nFF\tloop\r\n"), ("sizes.txt", "all 9 gzip\n"), ("v1.save", "fixture")];

    /// Settles `report` against a folder that holds `stored`; gives the error, if any, and the hash file afterwards.
    fn gate(stored: &str, report: &str, check: bool) -> (Option<String>, String) {
        let dir = tempfile::tempdir().unwrap();
        let noise = dir.path().join("noise");
        fs::create_dir(&noise).unwrap();
        for (file, text) in KEPT.into_iter().chain([(OURS, stored)]) {
            fs::write(noise.join(file), text).unwrap();
        }
        let error = Run::parse(report).and_then(|run| check_or_rewrite(&run, dir.path(), None, check)).err();
        for (file, text) in KEPT {
            assert_eq!(fs::read_to_string(noise.join(file)).unwrap(), text);
        }
        (error.map(|error| error.to_string()), fs::read_to_string(noise.join(OURS)).unwrap())
    }

    #[test]
    fn a_changed_missing_or_stale_hash_fails_the_check_and_is_rewritten_without_it() {
        assert_eq!(gate(STORED, REPORT, true), (None, STORED.into()));
        for stored in ["0c curl\n0a flat field\n", "0b curl\n", "0b curl\n0a flat field\n0d gone\n"] {
            let (error, after) = gate(stored, REPORT, true);
            assert!(error.unwrap().starts_with("the goldens differ"));
            assert_eq!(after, stored);
            assert_eq!(gate(stored, REPORT, false), (None, STORED.into()));
        }
    }

    #[test]
    fn a_wrong_or_dropped_published_hash_fails_before_anything_is_written() {
        for report in [REPORT.replace("ff", "fe"), REPORT.replace("noise published ff loop\n", "")] {
            let (error, after) = gate("0c curl\n", &report, false);
            assert!(error.unwrap().starts_with("a published hash differs"));
            assert_eq!(after, "0c curl\n");
        }
    }

    #[test]
    fn a_case_must_agree_with_itself() {
        assert_eq!(gate(STORED, &format!("{REPORT}noise hashes 0b curl\n"), true).0, None);
        assert!(gate(STORED, &format!("{REPORT}noise hashes 0c curl\n"), false).0.unwrap().contains("both 0b and 0c"));
    }
}
