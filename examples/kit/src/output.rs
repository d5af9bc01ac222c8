//! Files that appear whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

/// A file that is written beside its path and moved there by [`finish`](Self::finish). Dropped before that, it leaves
/// the path as it was. Create it before long work, so that a bad path fails early.
#[derive(Debug)]
pub struct Output {
    path: PathBuf,
    /// `None` once moved, and for a pipe or a device, which is written directly.
    partial: Option<PathBuf>,
    writer: BufWriter<File>,
}

impl Output {
    /// Starts the file.
    ///
    /// # Errors
    /// Fails if `path` is a folder, or its folder is missing or cannot be written.
    pub fn create(path: &Path) -> Result<Self> {
        ensure!(!path.is_dir(), "{} is a folder; name a file", path.display());
        // These lead to a file when the shell redirects them, and that file is not ours to replace.
        let is_redirected = ["/dev/stdout", "/dev/stderr", "/dev/fd"].iter().any(|name| path.starts_with(name));
        let is_stream = is_redirected || (path.exists() && !path.is_file());
        // Replace the file that a link points to, not the link.
        let target = if is_stream { path.into() } else { path.canonicalize().unwrap_or_else(|_| path.into()) };
        let partial = (!is_stream).then(|| target.with_added_extension(format!("{}.partial", std::process::id())));
        let file = match &partial {
            Some(partial) => File::create_new(partial),
            None => File::options().append(true).open(&target),
        };
        let file = file.with_context(|| format!("cannot write {}", path.display()))?;
        Ok(Self { path: target, partial, writer: BufWriter::new(file) })
    }

    /// Puts the file in place.
    ///
    /// # Errors
    /// Fails if the data cannot be written out or the file cannot be moved.
    pub fn finish(mut self) -> Result<()> {
        self.put_in_place().with_context(|| format!("cannot write {}", self.path.display()))
    }

    fn put_in_place(&mut self) -> io::Result<()> {
        self.writer.flush()?;
        if let Some(partial) = &self.partial {
            // The data must be on the disk before the name is, or a crash could leave an empty file.
            self.writer.get_ref().sync_all()?;
            fs::rename(partial, &self.path)?;
        }
        self.partial = None;
        Ok(())
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        if let Some(partial) = &self.partial {
            // The error that brought us here is the one to report.
            let _ = fs::remove_file(partial);
        }
    }
}

/// The extension of `path` in lower case, or an empty string.
#[must_use]
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
