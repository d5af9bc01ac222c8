//! Whole pictures from one colour space to another.

use crate::error::check_lengths;
use crate::gamut::Gamut;
use crate::lanes::planes::{self, Planes, Step, with_planes};
use crate::lanes::rgba8::{self, Mixing};
use crate::lanes::{self, LANES, curve};
use crate::matrix::{narrow, widen};
use crate::{ColorError, ColorSpace, SpaceDefinition, Transfer, slices};

/// The pixels that go through floats at once. They fit one batch of planes, on the stack.
const FLOAT_BATCH: usize = 15 * LANES;

/// What a [`Converter`] does with a colour that its target cannot show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum OutOfGamut {
    /// Floats get channels outside `0.0..=1.0`. Bytes cannot, and are clipped.
    #[default]
    Keep,
    /// Each channel is limited to `0.0..=1.0`, and NaN becomes 0. Fast, but hues shift.
    Clip,
    /// As [`map_to_gamut`](crate::map_to_gamut). Each such pixel costs a search, hundreds of times a plain conversion.
    Map,
}

/// Converts whole pictures from one [`ColorSpace`] to another, without allocating. Alpha is left as it is.
///
/// ```
/// use lite_color::{ColorSpace, Converter};
///
/// let mut wide = [[0; 4]];
/// Converter::new(ColorSpace::Srgb, ColorSpace::DisplayP3).convert_rgba8(&[[255, 0, 0, 128]], &mut wide)?;
/// assert_eq!(wide, [[234, 51, 35, 128]]);
/// # Ok::<(), lite_color::ColorError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Converter {
    /// Absent when a side is [`ColorSpace::None`].
    spaces: Option<[&'static SpaceDefinition; 2]>,
    /// Absent when the primaries are the same.
    matrix: Option<[[f32; 3]; 3]>,
    out_of_gamut: OutOfGamut,
}

impl Converter {
    /// A converter that keeps colours outside the target's gamut.
    #[must_use]
    pub fn new(source: ColorSpace, target: ColorSpace) -> Self {
        let spaces = source.definition().zip(target.definition()).map(<[_; 2]>::from);
        let matrix = spaces.and_then(|[source, target]| source.matrix_to(target)).map(|matrix| matrix.map(narrow));
        Self { spaces, matrix, out_of_gamut: OutOfGamut::Keep }
    }

    /// The same converter with another treatment of colours outside the target's gamut.
    #[must_use]
    pub fn with_out_of_gamut(self, out_of_gamut: OutOfGamut) -> Self {
        Self { out_of_gamut, ..self }
    }

    /// Converts RGB (`N` = 3) or RGBA (`N` = 4) floats in place.
    ///
    /// # Precision
    /// For channels in `0.0..=1.0` the result is within 1.5e-6 of [`convert`](crate::convert) when the target is
    /// linear. The steep start of the sRGB curve makes that 1e-5 when it is not.
    pub fn convert<const N: usize>(&self, pixels: &mut [[f32; N]]) {
        let Some([source, target]) = self.spaces else { return };
        let is_plain = self.out_of_gamut == OutOfGamut::Keep;
        match &self.matrix {
            // Nothing would change.
            None if is_plain && source == target => {}
            // The usual case has a kernel of its own.
            Some(matrix) if is_plain && N == 3 && self.both_curved() => {
                lanes::in_place(pixels.as_flattened_mut(), |trios| planes::convert_curved_rgb(matrix, trios));
            }
            Some(_) | None => with_planes(pixels, |batch| self.convert_planes(source, target, batch)),
        }
    }

    fn both_curved(&self) -> bool {
        self.spaces.is_some_and(|spaces| spaces.iter().all(|space| space.transfer == Transfer::Srgb))
    }

    fn convert_planes(&self, source: &SpaceDefinition, target: &SpaceDefinition, batch: &mut [Planes]) {
        // 1. To linear light, in the target's primaries.
        match source.transfer {
            Transfer::Srgb => curve::decode(batch),
            Transfer::Linear => {}
        }
        if let Some(matrix) = &self.matrix {
            planes::multiply(matrix, batch);
        }

        // 2. Into its gamut.
        match self.out_of_gamut {
            OutOfGamut::Keep => {}
            OutOfGamut::Clip => planes::each(Step::Clip, batch),
            OutOfGamut::Map => map_planes(&Gamut::of(target), batch),
        }

        // 3. To its numbers.
        match target.transfer {
            Transfer::Srgb => curve::encode(batch),
            Transfer::Linear => {}
        }
    }

    /// Converts RGBA bytes.
    ///
    /// # Precision
    /// Each channel is less than one byte from the exact result, where rounding alone makes 0.5. Greys stay the same
    /// between spaces with one transfer function.
    ///
    /// # Errors
    /// Fails if the lengths differ.
    pub fn convert_rgba8(&self, pixels: &[[u8; 4]], output: &mut [[u8; 4]]) -> Result<(), ColorError> {
        check_lengths(pixels, output)?;
        if self.spaces.is_none_or(|[source, target]| source == target) {
            output.copy_from_slice(pixels);
            return Ok(());
        }
        // The fixed-point kernel can only clip, and only between two spaces that have the sRGB curve.
        let may_clip = match self.out_of_gamut {
            OutOfGamut::Keep | OutOfGamut::Clip => true,
            OutOfGamut::Map => false,
        };
        match self.matrix.as_ref().and_then(Mixing::new) {
            Some(mixing) if may_clip && self.both_curved() => {
                lanes::across(pixels, output, |pixels, output| rgba8::convert(mixing, pixels, output));
            }
            Some(_) | None => self.convert_through_floats(pixels, output),
        }
        Ok(())
    }

    fn convert_through_floats(&self, pixels: &[[u8; 4]], output: &mut [[u8; 4]]) {
        let mut floats = [[0.0; 4]; FLOAT_BATCH];
        for (pixels, output) in pixels.chunks(floats.len()).zip(output.chunks_mut(floats.len())) {
            let floats = &mut floats[..pixels.len()];
            for (float, &byte) in floats.as_flattened_mut().iter_mut().zip(pixels.as_flattened()) {
                *float = f32::from(byte) / 255.0;
            }
            self.convert(floats);
            // The floats are encoded already, so this only scales and rounds them.
            slices::encode_bytes([Transfer::Linear; 4], floats.as_flattened(), output.as_flattened_mut());
        }
    }
}

/// Maps each pixel alone: the search takes its own number of steps for each.
fn map_planes(gamut: &Gamut, batch: &mut [Planes]) {
    for planes in batch {
        for lane in 0..LANES {
            let places = [lane, LANES + lane, 2 * LANES + lane];
            let fitted = narrow(gamut.fit(widen(places.map(|place| planes[place]))));
            places.into_iter().zip(fitted).for_each(|(place, channel)| planes[place] = channel);
        }
    }
}
