//! Files that appear whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{self, Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result, ensure};
use same_file::Handle;
use tempfile::TempPath;

/// The partial files of this process. Whoever makes or moves one holds the lock, so an interrupt never comes between.
static PARTIALS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn partials() -> MutexGuard<'static, Vec<PathBuf>> {
    PARTIALS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A file that is written beside its path and moved there by [`finish`](Self::finish). Dropped before that, it leaves
/// the path as it was. Create it before long work, so that a bad path fails early. Its errors name the file.
#[derive(Debug)]
pub struct Output {
    /// The path as it was given.
    name: PathBuf,
    writer: BufWriter<File>,
    destination: Destination,
}

#[derive(Debug)]
enum Destination {
    File {
        partial: TempPath,
        target: PathBuf,
    },
    StandardOutput,
    /// Any other pipe or device.
    Stream,
}

impl Output {
    /// Starts the file. One that replaces another gets its permissions. A pipe or a device is written directly.
    ///
    /// # Errors
    /// Fails if `path` is a folder, or its folder is missing or cannot be written.
    pub fn create(path: &Path) -> Result<Self> {
        let is_folder = path.is_dir() || path.to_string_lossy().ends_with(path::is_separator);
        ensure!(!is_folder, "{} is a folder; name a file", path.display());
        let (file, destination) = open(path).with_context(|| cannot_write(path))?;
        Ok(Self { name: path.into(), writer: BufWriter::new(file), destination })
    }

    /// The full path at which the file will be put, with links followed. A pipe or a device has none.
    #[must_use]
    pub fn target(&self) -> Option<&Path> {
        match &self.destination {
            Destination::File { target, .. } => Some(target),
            Destination::StandardOutput | Destination::Stream => None,
        }
    }

    /// Whether it goes where standard output goes, so that anything printed there would corrupt it.
    #[must_use]
    pub fn is_standard_output(&self) -> bool {
        matches!(self.destination, Destination::StandardOutput)
    }

    /// Puts the file in place.
    ///
    /// # Errors
    /// Fails if the data cannot be written out or the file cannot be moved.
    pub fn finish(self) -> Result<()> {
        Self::finish_all([self])
    }

    /// Puts several files in place. None is moved until all are on the disk, so a full disk or an interrupt leaves
    /// either all the old files or all the new.
    ///
    /// # Errors
    /// As [`finish`](Self::finish).
    pub fn finish_all(outputs: impl IntoIterator<Item = Self>) -> Result<()> {
        let mut moves = Vec::new();
        for Self { name, mut writer, destination } in outputs {
            writer.flush().with_context(|| cannot_write(&name))?;
            if let Destination::File { partial, target } = destination {
                // The data must be on the disk before the name is, or a crash could leave an empty file.
                writer.get_ref().sync_all().with_context(|| cannot_write(&name))?;
                moves.push((name, partial, target));
            }
        }
        let mut partials = partials();
        for (name, partial, target) in moves {
            partials.retain(|other| *other != *partial);
            partial.persist(target).map_err(io::Error::from).with_context(|| cannot_write(&name))?;
        }
        Ok(())
    }

    fn named(&self, error: &io::Error) -> io::Error {
        io::Error::new(error.kind(), format!("{}: {error}", cannot_write(&self.name)))
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes).map_err(|error| self.named(&error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush().map_err(|error| self.named(&error))
    }
}

/// Removes the partial file of every unfinished output, and then calls `exit`, which should end the process. Until it
/// returns, no file is started or put in place.
pub fn abandon_all(exit: impl FnOnce()) {
    let partials = partials();
    for partial in partials.iter() {
        // That of a dropped output is gone already.
        let _ = fs::remove_file(partial);
    }
    exit();
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

fn open(path: &Path) -> io::Result<(File, Destination)> {
    // These lead to a file when the shell redirects them, and that file is not ours to replace.
    let is_redirected = ["/dev/stdout", "/dev/stderr", "/dev/fd"].iter().any(|name| path.starts_with(name));
    let is_stream = is_redirected || (path.exists() && !path.is_file());
    let existing = if path == "/dev/stdout" {
        // It cannot be opened by its name when it is a socket, as under Node.js.
        Some(Handle::stdout()?)
    } else if is_stream {
        Some(Handle::from_file(File::options().append(true).open(path)?)?)
    } else {
        Handle::from_path(path).ok()
    };
    let standard_output = Handle::stdout().ok().filter(|_| path != "/dev/null");
    match (existing, standard_output) {
        (Some(own), Some(out)) if own == out || path == "/dev/stdout" => {
            Ok((out.as_file().try_clone()?, Destination::StandardOutput))
        }
        (Some(own), _) if is_stream => Ok((own.as_file().try_clone()?, Destination::Stream)),
        _ => open_beside(path),
    }
}

fn open_beside(path: &Path) -> io::Result<(File, Destination)> {
    // Replace the file that a link points to, not the link.
    let path = path.canonicalize().or_else(|_| path::absolute(path))?;
    let (folder, name) = path.parent().zip(path.file_name()).ok_or(io::ErrorKind::NotFound)?;
    let folder = folder.canonicalize()?;
    let target = folder.join(name);

    let mut partials = partials();
    // A new file gets the usual permissions this way, and not the private ones of a temporary file.
    let file =
        tempfile::Builder::new().prefix("lite-").suffix(".partial").make_in(folder, |at| File::create_new(at))?;
    let (file, partial) = file.into_parts();
    partials.push(partial.to_path_buf());
    if let Ok(old) = target.metadata() {
        // Some file systems have no permissions to set.
        let _ = file.set_permissions(old.permissions());
    }
    Ok((file, Destination::File { partial, target }))
}

/// The extension of `path` in lower case, or an empty string.
#[must_use]
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
