//! Reading files, within limits.

use std::borrow::Cow;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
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

/// A buffer whose length a file has decided, so that it may not fit.
pub(crate) fn zeroed<T: Clone + Default>(length: usize) -> Result<Vec<T>> {
    let mut buffer = Vec::new();
    buffer.try_reserve_exact(length).ok().context("there is no memory for so large a picture; use a smaller one")?;
    buffer.resize(length, T::default());
    Ok(buffer)
}

/// UTF-8, or UTF-16 with a byte order mark, which is what `>` writes in Windows PowerShell.
pub(crate) fn as_text(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let (text, _, is_damaged) = encoding_rs::UTF_8.decode(bytes);
    if is_damaged {
        let line = text.lines().take_while(|line| !line.contains(char::REPLACEMENT_CHARACTER)).count() + 1;
        bail!("line {line} is in an unknown encoding; save the file as UTF-8 text");
    }
    Ok(text)
}

/// Reads JSON if the file starts with a brace, comments apart, and else TOML. JSON may have trailing commas.
pub(crate) fn read_data<T: DeserializeOwned>(path: &Path, max_bytes: u64) -> Result<T> {
    let bytes = read_bytes(path, max_bytes)?;
    let text = as_text(&bytes)?;
    ensure!(!text.trim().is_empty(), "it is empty; check that it was saved");
    // Comments become spaces. Their line breaks are put back, so that an error names the right line.
    let mut json = text.as_bytes().to_vec();
    let stripped = json_strip_comments::strip_slice(&mut json);
    if !json.trim_ascii_start().starts_with(b"{") {
        return Ok(toml::from_str(&text)?);
    }
    ensure!(stripped.is_ok(), "it has a stray slash; start a comment with // or /*");
    text.match_indices('\n').for_each(|(at, _)| json[at] = b'\n');
    Ok(serde_json::from_slice(&json)?)
}
