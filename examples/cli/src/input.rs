//! Reading files, within limits.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::de::DeserializeOwned;

pub(crate) fn read_bytes(path: &Path, max_bytes: u64) -> Result<Vec<u8>> {
    let (file, mut bytes) = (File::open(path)?, Vec::new());
    // A pipe has no length to check beforehand.
    let fits =
        file.metadata()?.len() <= max_bytes && file.take(max_bytes + 1).read_to_end(&mut bytes)? as u64 <= max_bytes;
    ensure!(fits, "it is longer than {max_bytes} bytes; shorten it");
    Ok(bytes)
}

pub(crate) fn as_text(bytes: &[u8]) -> Result<&str> {
    Ok(str::from_utf8(bytes).context("save it as UTF-8 text")?.trim_start_matches('\u{feff}'))
}

/// Reads JSON if the file starts with a brace, and else TOML.
pub(crate) fn read_data<T: DeserializeOwned>(path: &Path, max_bytes: u64) -> Result<T> {
    let bytes = read_bytes(path, max_bytes)?;
    let text = as_text(&bytes)?;
    ensure!(!text.trim().is_empty(), "it is empty; check that it was saved");
    Ok(if text.trim_start().starts_with('{') { serde_json::from_str(text)? } else { toml::from_str(text)? })
}
