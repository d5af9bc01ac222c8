//! Fields of numbers to pixels.

use alloc::boxed::Box;
use alloc::vec;
use core::fmt;

use crate::error::check_lengths;
use crate::lanes::field::{self, LAST_LEVEL, NAN_LEVEL, Scale, TABLE_LEN};
use crate::lanes::{self, Block};
use crate::{ColorError, Gradient};

/// The side of the dither's matrix. A block of pixels is as wide, so every block of a row has the same thresholds.
const DITHER_SIDE: usize = 16;

/// A [`Gradient`] baked into a table, which turns fields of floats into RGBA bytes without allocating.
///
/// Values beyond the range, infinities too, get the colours of its ends. NaN gets transparent black, unless
/// [`with_nan_color`](Self::with_nan_color) says otherwise.
///
/// ```
/// use lite_color::{Blend, ColorMap, Gradient, rgb};
///
/// let gradient = Gradient::even(&[rgb(0x003366), rgb(0xffffff)], Blend::Oklab)?;
/// let map = ColorMap::new(&gradient).with_range([-1.0, 1.0])?;
/// let mut pixels = [[0; 4]; 2];
/// map.paint(&[-1.0, 5.0], &mut pixels)?;
/// assert_eq!(pixels, [rgb(0x003366), rgb(0xffffff)]);
/// # Ok::<(), lite_color::ColorError>(())
/// ```
///
/// To paint on several threads, share the map and give each thread some rows.
///
/// # Precision
/// A value is rounded to one of 4,081 evenly spaced positions, which moves it by at most 1/8,150 of the range. It then
/// gets [`Gradient::bytes_at`] of that position exactly. The tables take 48 KiB.
#[derive(Clone)]
pub struct ColorMap {
    bytes: Box<[[u8; 4]; TABLE_LEN]>,
    /// The same colours in 256ths of a byte, for dithering.
    fine: Box<[[u16; 4]; TABLE_LEN]>,
    scale: Scale,
    max: f32,
}

impl ColorMap {
    /// Bakes `gradient`, for values from 0 to 1.
    #[must_use]
    pub fn new(gradient: &Gradient) -> Self {
        let mut map =
            Self { bytes: table(), fine: table(), scale: Scale { min: 0.0, per_unit: LAST_LEVEL as f32 }, max: 1.0 };
        for level in 0..=LAST_LEVEL {
            let color = gradient.at(level as f32 / LAST_LEVEL as f32);
            // Adding a half makes the cast round to the nearest.
            map.bytes[level] = color.map(|channel| (channel * 255.0 + 0.5) as u8);
            map.fine[level] = color.map(|channel| (channel * (255.0 * 256.0) + 0.5) as u16);
        }
        map
    }

    /// The same map for values from `min` to `max`.
    ///
    /// # Errors
    /// As [`set_range`](Self::set_range).
    pub fn with_range(mut self, [min, max]: [f32; 2]) -> Result<Self, ColorError> {
        self.set_range([min, max])?;
        Ok(self)
    }

    /// Makes `min` and `max` the values at the gradient's ends. Nothing is baked again.
    ///
    /// # Errors
    /// Fails unless `max - min` is finite and at least 1.2e-35. To flip a map, use [`Gradient::reversed`].
    pub fn set_range(&mut self, [min, max]: [f32; 2]) -> Result<(), ColorError> {
        let per_unit = LAST_LEVEL as f32 / (max - min);
        // One test covers NaN, infinite ends, a range that is backwards, and one that is too narrow.
        if !(per_unit.is_finite() && per_unit > 0.0) {
            return Err(ColorError::Range { min, max });
        }
        self.scale = Scale { min, per_unit };
        self.max = max;
        Ok(())
    }

    /// The values at the gradient's ends.
    #[must_use]
    pub fn range(&self) -> [f32; 2] {
        [self.scale.min, self.max]
    }

    /// The same map with another colour for NaN.
    #[must_use]
    pub fn with_nan_color(mut self, color: [u8; 4]) -> Self {
        self.bytes[NAN_LEVEL] = color;
        self.fine[NAN_LEVEL] = color.map(|byte| u16::from(byte) << 8);
        self
    }

    /// The colour that [`paint`](Self::paint) gives `value`.
    #[must_use]
    pub fn color(&self, value: f32) -> [u8; 4] {
        self.bytes[self.scale.level(value)]
    }

    /// Writes the colour of each value. `pixels.as_flattened()` is then the bytes that an image encoder takes.
    ///
    /// # Errors
    /// Fails if the lengths differ.
    pub fn paint(&self, field: &[f32], pixels: &mut [[u8; 4]]) -> Result<(), ColorError> {
        check_lengths(field, pixels)?;
        lanes::across(field, pixels, |field, pixels| field::paint(&self.bytes, self.scale, field, pixels));
        Ok(())
    }

    /// [`paint`](Self::paint) with an ordered dither, which hides the bands in a slow gradient.
    ///
    /// Each channel is rounded up or down by Bayer's 16 x 16 matrix, so that a flat area averages to the unrounded
    /// colour within 1/500 of a byte. `origin` is the place of the first pixel: chunks painted apart match one picture.
    ///
    /// ```
    /// use lite_color::{Blend, ColorMap, Gradient, rgb};
    ///
    /// // Halfway between two neighbouring greys, half of the pixels get each.
    /// let map = ColorMap::new(&Gradient::even(&[rgb(0x101010), rgb(0x111111)], Blend::Srgb)?);
    /// let mut pixels = [[0; 4]; 16 * 16];
    /// map.paint_dithered([0, 0], [16, 16], &[0.5; 16 * 16], &mut pixels)?;
    /// assert_eq!(pixels.iter().filter(|&&pixel| pixel == rgb(0x111111)).count(), 128);
    /// # Ok::<(), lite_color::ColorError>(())
    /// ```
    ///
    /// # Errors
    /// Fails unless `field` and `pixels` each hold width times height entries.
    pub fn paint_dithered(
        &self,
        origin: [i32; 2],
        size: [u32; 2],
        field: &[f32],
        pixels: &mut [[u8; 4]],
    ) -> Result<(), ColorError> {
        if u64::from(size[0]) * u64::from(size[1]) != field.len() as u64 {
            return Err(ColorError::FieldSize { size, got: field.len() });
        }
        check_lengths(field, pixels)?;
        // An empty picture has no rows, but `chunks` refuses a width of 0.
        let width = (size[0] as usize).max(1);
        // A negative place wraps by a power of two, so the pattern runs on unbroken through 0.
        let [left, top] = origin.map(|place| place as usize % DITHER_SIDE);
        for (y, (field, pixels)) in (top..).zip(field.chunks(width).zip(pixels.chunks_mut(width))) {
            let thresholds: Block<_> =
                core::array::from_fn(|x| [BAYER[y % DITHER_SIDE][(left + x) % DITHER_SIDE].into(); 4]);
            lanes::across(field, pixels, |field, pixels| {
                field::paint_dithered(&self.fine, self.scale, &thresholds, field, pixels);
            });
        }
        Ok(())
    }
}

impl fmt::Debug for ColorMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ColorMap")
            .field("range", &self.range())
            .field("nan_color", &self.bytes[NAN_LEVEL])
            .finish_non_exhaustive()
    }
}

/// Goes through a `Vec`, since a small stack has no room for the array.
fn table<T: Copy + Default>() -> Box<[T; TABLE_LEN]> {
    vec![T::default(); TABLE_LEN].try_into().unwrap_or_else(|_| unreachable!())
}

/// Each of 0 to 255 once: the bits of `x ^ y` and `y`, interleaved in reverse.
const BAYER: [[u8; DITHER_SIDE]; DITHER_SIDE] = {
    let mut matrix = [[0; DITHER_SIDE]; DITHER_SIDE];
    let mut cell = 0;
    while cell < DITHER_SIDE * DITHER_SIDE {
        let x = cell % DITHER_SIDE;
        let y = cell / DITHER_SIDE;
        // The lowest bits of the place end up highest, so neighbours differ most.
        let mut bit = 0;
        while bit < DITHER_SIDE.ilog2() {
            let high = ((x ^ y) >> bit) & 1;
            let low = (y >> bit) & 1;
            matrix[y][x] = (matrix[y][x] << 2) | ((high << 1) | low) as u8;
            bit += 1;
        }
        cell += 1;
    }
    matrix
};
