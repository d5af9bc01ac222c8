//! Reading files, within limits.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::de::DeserializeOwned;

pub(crate) fn read_bytes(path: &Path, max_bytes: u64) -> Result<Vec<u8>> {
    let file = File::open(path)?;
    let check = |length: u64| -> Result<()> {
        ensure!(length <= max_bytes, "it is longer than {max_bytes} bytes; shorten it");
        Ok(())
    };
    check(file.metadata()?.len())?;
    // A pipe has no length to check beforehand, so one byte too many is read if there is one.
    let mut bytes = Vec::new();
    check(file.take(max_bytes + 1).read_to_end(&mut bytes)? as u64)?;
    Ok(bytes)
}

pub(crate) fn as_text(bytes: &[u8]) -> Result<&str> {
    // Editors on Windows may start a file with a byte order mark.
    Ok(str::from_utf8(bytes).context("save it as UTF-8 text")?.trim_start_matches('\u{feff}'))
}

/// Reads JSON if the file starts with a brace, and else TOML.
pub(crate) fn read_data<T: DeserializeOwned>(path: &Path, max_bytes: u64) -> Result<T> {
    let bytes = read_bytes(path, max_bytes)?;
    let text = as_text(&bytes)?;
    ensure!(!text.trim().is_empty(), "it is empty; check that it was saved");
    Ok(if text.trim_start().starts_with('{') { serde_json::from_str(text)? } else { toml::from_str(text)? })
}
