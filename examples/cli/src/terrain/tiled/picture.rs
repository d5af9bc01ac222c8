//! The picture of a tileset, which an artist may have painted and saved in any kind of PNG.

use std::fs::File;
use std::io::{BufReader, Write};
use std::ops::Range;
use std::path::Path;

use anyhow::{Result, ensure};

use super::{COLUMNS, MAX_TILES, TILE};

const WIDTH: usize = COLUMNS * TILE;

/// Rows of [`COLUMNS`] squares, which are numbered from the top left.
pub(super) struct Picture {
    /// Red, green, blue and alpha, as a PNG holds them.
    bytes: Vec<u8>,
    /// The depth and the colour space, which stay as the artist saved them.
    info: png::Info<'static>,
}

impl Picture {
    pub(super) fn new() -> Self {
        let mut info = png::Info::with_size(WIDTH as u32, 0);
        info.color_type = png::ColorType::Rgba;
        Self { bytes: Vec::new(), info }
    }

    pub(super) fn read(path: &Path) -> Result<Self> {
        let mut decoder = png::Decoder::new(BufReader::new(File::open(path)?));
        // This turns palettes into colours, and adds alpha.
        decoder.set_transformations(png::Transformations::ALPHA);
        let mut reader = decoder.read_info()?;
        let (width, height) = reader.info().size();
        let max_height = MAX_TILES / COLUMNS * TILE;
        ensure!(
            width as usize == WIDTH && (height as usize).is_multiple_of(TILE) && height as usize <= max_height,
            "it is {width} by {height} pixels; make it {WIDTH} wide, and a multiple of {TILE} high up to {max_height}"
        );
        let mut bytes = vec![0; reader.output_buffer_size().unwrap_or(0)];
        let frame = reader.next_frame(&mut bytes)?;

        let mut picture = Self::new();
        let saved = reader.info();
        picture.info.bit_depth = frame.bit_depth;
        picture.info.srgb = saved.srgb;
        picture.info.source_gamma = saved.gamma();
        picture.info.source_chromaticities = saved.chromaticities();
        if frame.color_type == png::ColorType::GrayscaleAlpha {
            let channel = picture.channel_bytes();
            bytes = bytes.chunks(2 * channel).flat_map(|pixel| [&pixel[..channel].repeat(2), pixel].concat()).collect();
        } else {
            // The profile of a grey picture would not suit colours.
            picture.info.icc_profile = saved.icc_profile.clone();
        }
        Ok(Self { bytes, ..picture })
    }

    pub(super) fn write(&self, out: impl Write) -> Result<()> {
        let mut info = self.info.clone();
        info.height = self.size()[1] as u32;
        let mut writer = png::Encoder::with_info(out, info)?.write_header()?;
        writer.write_image_data(&self.bytes)?;
        Ok(writer.finish()?)
    }

    fn channel_bytes(&self) -> usize {
        if self.info.bit_depth == png::BitDepth::Sixteen { 2 } else { 1 }
    }

    fn pixel_bytes(&self) -> usize {
        4 * self.channel_bytes()
    }

    pub(super) fn size(&self) -> [usize; 2] {
        [WIDTH, self.bytes.len() / (WIDTH * self.pixel_bytes())]
    }

    pub(super) fn squares(&self) -> usize {
        self.size()[1] / TILE * COLUMNS
    }

    /// Where each row of a square lies in `bytes`.
    fn rows(&self, square: usize) -> impl Iterator<Item = Range<usize>> + use<> {
        let pixel_bytes = self.pixel_bytes();
        let corner = square / COLUMNS * TILE * WIDTH + square % COLUMNS * TILE;
        (0..TILE).map(move |y| corner + y * WIDTH).map(move |first| first * pixel_bytes..(first + TILE) * pixel_bytes)
    }

    /// None, for a square below the picture.
    fn pixels(&self, square: usize) -> impl Iterator<Item = &[u8]> {
        self.rows(square).filter_map(|row| self.bytes.get(row)).flat_map(|row| row.chunks(self.pixel_bytes()))
    }

    fn opaque_pixel(&self, [red, green, blue]: [u8; 3]) -> Vec<u8> {
        // In 16 bits, a value of 8 bits is its byte twice.
        [red, green, blue, u8::MAX].iter().flat_map(|&value| vec![value; self.channel_bytes()]).collect()
    }

    /// Whether nothing shows in a square.
    pub(super) fn is_blank(&self, square: usize) -> bool {
        self.pixels(square).all(|pixel| pixel[3 * self.channel_bytes()..].iter().all(|&alpha| alpha == 0))
    }

    /// Whether a square of the picture is all of this colour.
    pub(super) fn is_filled(&self, square: usize, color: [u8; 3]) -> bool {
        let expected = self.opaque_pixel(color);
        square < self.squares() && self.pixels(square).all(|pixel| pixel == expected)
    }

    /// Adds blank rows until it has this square.
    pub(super) fn grow_to(&mut self, square: usize) {
        let needed = (square / COLUMNS + 1) * TILE * WIDTH * self.pixel_bytes();
        self.bytes.resize(needed.max(self.bytes.len()), 0);
    }

    pub(super) fn fill(&mut self, square: usize, color: [u8; 3]) {
        self.grow_to(square);
        let pixels = self.opaque_pixel(color).repeat(TILE);
        for row in self.rows(square) {
            self.bytes[row].copy_from_slice(&pixels);
        }
    }
}
