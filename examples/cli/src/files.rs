//! The files of one run: no output may land on its settings, on another output or among the status lines.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::ValueEnum;
use lite_kit::output::{Output, extension};

#[derive(Default)]
pub(crate) struct Files {
    /// The inputs that must not be replaced, and what each is to the run.
    protected: Vec<(PathBuf, &'static str)>,
    /// Where the outputs will be put.
    targets: Vec<PathBuf>,
    is_standard_output_taken: bool,
}

impl Files {
    /// Refuses later outputs that are this file, by whatever name. `role` is such as "config".
    pub(crate) fn protect(&mut self, path: &Path, role: &'static str) {
        // A pipe cannot be replaced, and opening it again to compare it could wait for ever.
        if path.is_file() {
            self.protected.push((path.into(), role));
        }
    }

    /// Starts an output.
    pub(crate) fn create(&mut self, path: &Path) -> Result<Output> {
        let shown = path.display();
        let is_same = |input| path.is_file() && same_file::is_same_file(input, path).unwrap_or(false);
        if let Some((_, role)) = self.protected.iter().find(|(input, _)| is_same(input)) {
            bail!("{shown} is this run's {role}, and would be overwritten; give the output another name");
        }
        let out = Output::create(path)?;
        let is_taken = match out.target() {
            Some(target) => self.targets.iter().any(|other| other == target),
            None => out.is_standard_output() && self.is_standard_output_taken,
        };
        ensure!(!is_taken, "two outputs would be written to {shown}; give each its own name");
        self.targets.extend(out.target().map(PathBuf::from));
        self.is_standard_output_taken |= out.is_standard_output();
        Ok(out)
    }

    /// Starts an output that belongs with `main`, and is named after it.
    pub(crate) fn create_beside(&mut self, main: &Output, path: &Path) -> Result<Output> {
        ensure!(main.target().is_some(), "this format is several files, so it cannot go to a pipe; name a file");
        self.create(path)
    }

    /// Prints a line of results, on standard error if an output has taken standard output. Unlike `println!`, it does
    /// not panic when the reader has gone.
    pub(crate) fn report(&self, line: impl Display) -> Result<()> {
        if self.is_standard_output_taken {
            tell(line);
            return Ok(());
        }
        writeln!(io::stdout(), "{line}").context("cannot write to standard output")
    }
}

/// The format that was `given`, or else the one whose name is the extension of `path`.
pub(crate) fn format_of<F: ValueEnum>(path: &Path, given: Option<F>, extensions: &str) -> Result<F> {
    given.or_else(|| F::from_str(&extension(path), false).ok()).with_context(|| {
        format!("cannot tell what to write to {}; end its name with {extensions}, or give --format", path.display())
    })
}

/// Prints a line on standard error. If that fails, there is nowhere left to say so.
pub(crate) fn tell(line: impl Display) {
    let _ = writeln!(io::stderr(), "{line}");
}
