use std::fmt::{Debug, Display};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use serde_json::Value;

use super::Crate;

/// How many wrong cases of one file are spelled out.
const SHOWN: usize = 10;

/// Hands the files of a reference folder to their checks.
#[derive(Debug)]
pub struct Conform {
    dir: PathBuf,
    found: usize,
    failed: usize,
}

impl Conform {
    /// The folder, for a check that needs a second file.
    #[must_use]
    pub fn dir(&self) -> PathBuf {
        self.dir.clone()
    }

    /// Checks the file at `path` in the folder, or lists it as skipped. An error, or no case at all, fails the file.
    pub fn bytes(&mut self, path: &str, check: impl FnOnce(&[u8], &mut Tally) -> Result<()>) {
        let mut tally = Tally::default();
        let outcome = match std::fs::read(self.dir.join(path)) {
            Err(error) if error.kind() == ErrorKind::NotFound => return println!("{path:<32} skipped: absent"),
            Err(error) => Err(error.into()),
            Ok(bytes) => check(&bytes, &mut tally),
        };
        match outcome {
            Err(error) => tally.check(false, format_args!("{error:#}")),
            Ok(()) if tally.passed + tally.failed == 0 => tally.check(false, "the file holds no case"),
            Ok(()) => {}
        }
        println!("{path:<32} {} passed, {} failed", tally.passed, tally.failed);
        tally.examples.iter().for_each(|example| println!("  FAILED {example}"));
        self.found += 1;
        self.failed += usize::from(tally.failed > 0);
    }

    /// As [`bytes`](Self::bytes), for a JSON file. Its numbers keep every bit.
    pub fn json(&mut self, path: &str, check: impl FnOnce(&Value, &mut Tally) -> Result<()>) {
        self.bytes(path, |bytes, tally| check(&serde_json::from_slice(bytes)?, tally));
    }
}

/// Counts the cases of one file. Labels are formatted only on failure, so pass `format_args!`.
#[derive(Debug, Default)]
pub struct Tally {
    passed: usize,
    failed: usize,
    examples: Vec<String>,
}

impl Tally {
    /// One case, which passes if `ok`.
    pub fn check(&mut self, ok: bool, label: impl Display) {
        if ok {
            self.passed += 1;
        } else {
            self.failed += 1;
            if self.failed <= SHOWN {
                self.examples.push(label.to_string());
            }
        }
    }

    /// One case, which passes if the two are equal.
    pub fn equal<T: PartialEq + Debug>(&mut self, label: impl Display, ours: T, expected: T) {
        self.check(ours == expected, format_args!("{label}: got {ours:?}, expected {expected:?}"));
    }

    /// One case, which passes if all bits agree, the sign of zero included.
    pub fn same_bits(&mut self, label: impl Display, ours: &[f64], expected: &[f64]) {
        self.pairwise(label, ours, expected, |a, b| a.to_bits() == b.to_bits());
    }

    /// One case, which passes if no two numbers are further apart than `tolerance`. NaN fails.
    pub fn close(&mut self, label: impl Display, ours: &[f64], expected: &[f64], tolerance: f64) {
        self.pairwise(label, ours, expected, |a, b| a == b || (a - b).abs() <= tolerance);
    }

    fn pairwise(&mut self, label: impl Display, ours: &[f64], expected: &[f64], agree: impl Fn(f64, f64) -> bool) {
        match ours.iter().zip(expected).position(|(&a, &b)| !agree(a, b)) {
            Some(at) => {
                self.check(false, format_args!("{label}[{at}]: got {:?}, expected {:?}", ours[at], expected[at]));
            }
            None => self.equal(format_args!("{label}, length"), ours.len(), expected.len()),
        }
    }
}

/// Runs the checks of `crates` on the files in `dir`.
///
/// # Errors
/// Fails on a wrong value, or if none of the files is there.
pub fn conform(crates: &[Crate], dir: &Path) -> Result<()> {
    let mut conform = Conform { dir: dir.into(), found: 0, failed: 0 };
    crates.iter().for_each(|(_, check)| check(&mut conform));
    ensure!(conform.found > 0, "found no reference file in {}; name the folder that holds them", dir.display());
    ensure!(conform.failed == 0, "{} of {} files failed", conform.failed, conform.found);
    Ok(())
}
