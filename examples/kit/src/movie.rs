//! Animated pictures.

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::output::Output;

/// The index of a pixel that keeps its colour from the frame before.
const UNCHANGED: u8 = 0;
/// A palette has 256 entries, and one of them is that.
const MAX_COLORS: usize = 255;
/// The time that a frame is shown, in hundredths of a second.
const DELAY: u16 = 4;

/// A looping GIF at 25 frames a second. Each frame stores the pixels that changed, with a palette of its own.
pub struct Movie {
    encoder: gif::Encoder<Output>,
    size: [u16; 2],
    zoom: usize,
    shown: Vec<[u8; 3]>,
}

impl Movie {
    /// Starts a movie whose frames have `size`, with each of their pixels drawn `zoom` wide.
    ///
    /// # Errors
    /// Fails if the picture is too large for a GIF, or as [`Output::create`] does.
    pub fn create(path: &Path, size: [u32; 2], zoom: u32) -> Result<Self> {
        Self::new(Output::create(path)?, size, zoom)
    }

    /// As [`create`](Self::create), in a file that has been started.
    ///
    /// # Errors
    /// Fails if the picture is too large for a GIF, or the file cannot be written.
    pub fn new(out: Output, size: [u32; 2], zoom: u32) -> Result<Self> {
        let [width, height] = size.map(|side| u16::try_from(side.saturating_mul(zoom)).ok().filter(|&side| side > 0));
        let (width, height) = width.zip(height).context("a GIF has 1 to 65,535 pixels a side")?;
        let mut encoder = gif::Encoder::new(out, width, height, &[]).map_err(cause)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(cause)?;
        Ok(Self { encoder, size: [width, height], zoom: zoom as usize, shown: Vec::new() })
    }

    /// Adds a frame of sRGB pixels, top row first.
    ///
    /// # Errors
    /// Fails if the frame has another size, or the file cannot be written.
    pub fn push(&mut self, pixels: &[[u8; 3]]) -> Result<()> {
        let [columns, rows] = self.size.map(|side| usize::from(side) / self.zoom);
        ensure!(pixels.len() == columns * rows, "a frame must have {columns} x {rows} pixels");
        // Unchanged pixels become transparent, and long runs of those compress well.
        let changes: Vec<_> =
            pixels.iter().enumerate().map(|(at, &now)| (self.shown.get(at) != Some(&now)).then_some(now)).collect();
        let (palette, indices) = quantise(&changes);
        // Zoom by repeating each row, and each pixel within it.
        let mut buffer = Vec::with_capacity(indices.len() * self.zoom * self.zoom);
        for row in indices.chunks(columns).flat_map(|row| std::iter::repeat_n(row, self.zoom)) {
            buffer.extend(row.iter().flat_map(|&index| std::iter::repeat_n(index, self.zoom)));
        }
        self.encoder
            .write_frame(&gif::Frame {
                delay: DELAY,
                dispose: gif::DisposalMethod::Keep,
                transparent: Some(UNCHANGED),
                width: self.size[0],
                height: self.size[1],
                palette: Some(palette),
                buffer: buffer.into(),
                ..gif::Frame::default()
            })
            .map_err(cause)?;
        pixels.clone_into(&mut self.shown);
        Ok(())
    }

    /// Puts the file in place.
    ///
    /// # Errors
    /// As [`Output::finish`].
    pub fn finish(self) -> Result<()> {
        self.end()?.finish()
    }

    /// Ends the movie, and hands its file back to be [put in place with others](Output::finish_all).
    ///
    /// # Errors
    /// Fails if the file cannot be written.
    pub fn end(self) -> Result<Output> {
        self.encoder.into_inner().map_err(cause)
    }
}

impl fmt::Debug for Movie {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Movie").field("size", &self.size).finish_non_exhaustive()
    }
}

/// The encoder repeats the words of an error of the file, which would then be printed twice.
fn cause(error: gif::EncodingError) -> anyhow::Error {
    match error {
        gif::EncodingError::Io(error) => error.into(),
        other => other.into(),
    }
}

/// A palette and an index for each pixel. Colours are merged in ever larger cubes until 255 are left, so a frame with
/// few colours is exact.
fn quantise(changes: &[Option<[u8; 3]>]) -> (Vec<u8>, Vec<u8>) {
    // 1. List each colour once, sorted so that it can be found again.
    let mut colors: Vec<[u8; 3]> = changes.iter().flatten().copied().collect();
    colors.sort_unstable();
    colors.dedup();

    // 2. Group them by the cube that they lie in, with the smallest edge that gives few enough cubes.
    let cubes_of = |edge: u8| {
        let mut cubes = BTreeMap::<[u8; 3], Vec<usize>>::new();
        colors
            .iter()
            .enumerate()
            .for_each(|(at, color)| cubes.entry(color.map(|channel| channel / edge)).or_default().push(at));
        cubes
    };
    let cubes = (1..=u8::MAX).map(cubes_of).find(|cubes| cubes.len() <= MAX_COLORS).unwrap_or_default();

    // 3. Each cube's entry is the mean of its colours. Entry 0 is never shown.
    let mut palette = vec![0; 3];
    let mut index_of = vec![UNCHANGED; colors.len()];
    for (index, members) in (1..=u8::MAX).zip(cubes.values()) {
        for channel in [0, 1, 2] {
            let sum: usize = members.iter().map(|&at| usize::from(colors[at][channel])).sum();
            palette.push((sum / members.len()) as u8);
        }
        members.iter().for_each(|&at| index_of[at] = index);
    }
    let index = |change: &Option<[u8; 3]>| {
        change.and_then(|color| colors.binary_search(&color).ok()).map_or(UNCHANGED, |at| index_of[at])
    };
    (palette, changes.iter().map(index).collect())
}
