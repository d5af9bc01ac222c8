//! three.js's colour maps.

use alloc::vec::Vec;
use core::fmt;
use core::str::FromStr;

use crate::matrix::narrow;
use crate::names::{find_name, names};
use crate::{ColorError, rgb};

/// One of three.js's four colour maps.
///
/// An unknown name is an error here. three.js takes the rainbow instead, as `name.parse().unwrap_or_default()` does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LutPreset {
    /// Blue, cyan, green, yellow, red.
    #[default]
    Rainbow,
    /// Blue through grey to red.
    CoolToWarm,
    /// Black through red and yellow to white.
    Blackbody,
    /// Black to white. The middle stop, `0x7F7F80`, is not quite grey.
    Grayscale,
}

impl LutPreset {
    /// Every preset.
    pub const ALL: &[Self] = &[Self::Rainbow, Self::CoolToWarm, Self::Blackbody, Self::Grayscale];
    const NAMES: &[&str] = &names!(LutPreset::ALL, name);

    /// The name that three.js uses, which [`str::parse`] reads back.
    #[must_use]
    pub const fn name(self) -> &'static str {
        match self {
            Self::Rainbow => "rainbow",
            Self::CoolToWarm => "cooltowarm",
            Self::Blackbody => "blackbody",
            Self::Grayscale => "grayscale",
        }
    }

    pub(crate) fn stops(self) -> [LutStop; 5] {
        let colors = match self {
            Self::Rainbow => [0x0000ff, 0x00ffff, 0x00ff00, 0xffff00, 0xff0000],
            Self::CoolToWarm => [0x3c4ec2, 0x9bbcff, 0xdcdcdc, 0xf6a385, 0xb40426],
            Self::Blackbody => [0x000000, 0x780000, 0xe63200, 0xffff00, 0xffffff],
            Self::Grayscale => [0x000000, 0x404040, 0x7f7f80, 0xbfbfbf, 0xffffff],
        };
        core::array::from_fn(|index| LutStop::new([0.0, 0.2, 0.5, 0.8, 1.0][index], colors[index]))
    }
}

impl fmt::Display for LutPreset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for LutPreset {
    type Err = ColorError;

    fn from_str(name: &str) -> Result<Self, ColorError> {
        find_name("colour map", Self::NAMES, name).map(|index| Self::ALL[index])
    }
}

/// A colour at a place in a [`Lut`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LutStop {
    /// From 0 to 1. It is an `f64`, as in JavaScript, because its last bits decide bytes of the canvas.
    pub position: f64,
    /// `0xRRGGBB`.
    pub color: u32,
}

impl LutStop {
    /// The colour `0xRRGGBB` at `position`.
    #[must_use]
    pub const fn new(position: f64, color: u32) -> Self {
        Self { position, color }
    }

    fn channels(self) -> [f64; 3] {
        let [red, green, blue, _] = rgb(self.color);
        [red, green, blue].map(|byte| f64::from(byte) / 255.0)
    }
}

/// three.js's `Lut`: a colour map sampled at `count + 1` points.
///
/// As in three.js, the first and last samples are decoded from sRGB and those between are not, so the ends jump.
///
/// ```
/// use lite_color::three::{Lut, LutPreset};
///
/// let mut lut = Lut::new(LutPreset::Rainbow, 32)?;
/// lut.set_min(10.0).set_max(30.0);
/// assert_eq!(lut.color(20.0)?, [0.0, 1.0, 0.0]);
/// # Ok::<(), lite_color::ColorError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Lut {
    stops: Vec<LutStop>,
    samples: Vec<[f32; 3]>,
    min: f32,
    max: f32,
}

impl Default for Lut {
    /// The rainbow with a count of 32.
    fn default() -> Self {
        Self::from_checked(&LutPreset::default().stops(), 32)
    }
}

impl Lut {
    /// The largest count.
    pub const MAX_COUNT: u32 = 1 << 20;

    /// Samples a preset, for values from 0 to 1.
    ///
    /// # Errors
    /// Fails if `count` is 0 or above [`MAX_COUNT`](Self::MAX_COUNT).
    pub fn new(preset: LutPreset, count: u32) -> Result<Self, ColorError> {
        Self::from_stops(&preset.stops(), count)
    }

    /// Samples a custom map, for values from 0 to 1.
    ///
    /// # Errors
    /// Fails on a bad `count` as [`new`](Self::new) does, on a colour above `0xFFFFFF`, or unless the positions start
    /// at 0, rise strictly and end at 1.
    pub fn from_stops(stops: &[LutStop], count: u32) -> Result<Self, ColorError> {
        if !(1..=Self::MAX_COUNT).contains(&count) {
            return Err(ColorError::Count { got: count });
        }
        let [first, .., last] = stops else { return Err(ColorError::TooFewStops { needed: 2 }) };
        // Strictly rising positions keep `blend` from dividing by 0, and ends at 0 and 1 keep it between two stops.
        for (index, stop) in stops.iter().enumerate() {
            if !(0.0..=1.0).contains(&stop.position) {
                return Err(ColorError::StopPosition { index });
            }
            if index > 0 && stop.position <= stops[index - 1].position {
                return Err(ColorError::StopOrder { index });
            }
            if stop.color > 0xff_ffff {
                return Err(ColorError::StopColor { index });
            }
        }
        if first.position != 0.0 || last.position != 1.0 {
            return Err(ColorError::StopEnds);
        }
        Ok(Self::from_checked(stops, count))
    }

    fn from_checked(stops: &[LutStop], count: u32) -> Self {
        let step = 1.0 / f64::from(count);
        let sample = |index: u32| {
            // Only the two ends are decoded, as in three.js.
            if index == 0 {
                stops[0].channels().map(super::decode)
            } else if index == count {
                stops[stops.len() - 1].channels().map(super::decode)
            } else {
                let position = f64::from(index) * step;
                blend(stops, stops.partition_point(|stop| stop.position < position), position)
            }
        };
        Self { stops: stops.to_vec(), samples: (0..=count).map(sample).map(narrow).collect(), min: 0.0, max: 1.0 }
    }

    /// Sets the value that has the first colour. The ends may be set in either order; a lookup checks them.
    pub fn set_min(&mut self, min: f32) -> &mut Self {
        self.min = min;
        self
    }

    /// Sets the value that has the last colour.
    pub fn set_max(&mut self, max: f32) -> &mut Self {
        self.max = max;
        self
    }

    /// The value that has the first colour.
    #[must_use]
    pub fn min(&self) -> f32 {
        self.min
    }

    /// The value that has the last colour.
    #[must_use]
    pub fn max(&self) -> f32 {
        self.max
    }

    /// The number of steps between samples, and of pixels in the canvas.
    #[must_use]
    pub fn count(&self) -> u32 {
        self.samples.len() as u32 - 1
    }

    /// The map that was sampled.
    #[must_use]
    pub fn stops(&self) -> &[LutStop] {
        &self.stops
    }

    /// The `count + 1` colours.
    #[must_use]
    pub fn samples(&self) -> &[[f32; 3]] {
        &self.samples
    }

    /// The sample nearest to `value`, which is first clamped to the range. A tie goes to the higher sample.
    ///
    /// # Errors
    /// Fails if `value` is NaN, or unless the ends are finite with min below max.
    pub fn color(&self, value: f32) -> Result<[f32; 3], ColorError> {
        let Self { min, max, .. } = *self;
        if !(min.is_finite() && max.is_finite() && min < max) {
            return Err(ColorError::Range { min, max });
        }
        if value.is_nan() {
            return Err(ColorError::NanValue);
        }
        let [value, min, max] = [value.clamp(min, max), min, max].map(f64::from);
        Ok(self.samples[libm::round((value - min) / (max - min) * f64::from(self.count())) as usize])
    }

    /// The RGBA picture of three.js's `updateCanvas`: one pixel wide and `count` high, from the top.
    ///
    /// As in three.js it never shows the last stop's colour, and for some counts rounding leaves the bottom row black.
    pub fn canvas_pixels(&self) -> impl ExactSizeIterator<Item = [u8; 4]> {
        let step = 1.0 / f64::from(self.count());
        let mut position = 1.0;
        (0..self.count()).map(move |_| {
            // three.js subtracts over and over, and the rounding that this gathers shows in its bytes.
            position -= step;
            if position < 0.0 {
                return rgb(0);
            }
            let next = self.stops.partition_point(|stop| stop.position <= position);
            let [red, green, blue] =
                blend(&self.stops, next, position).map(|channel| libm::round(channel * 255.0) as u8);
            [red, green, blue, u8::MAX]
        })
    }
}

/// The undecoded colour at `position`, which lies between stop `next` and the one before it.
fn blend(stops: &[LutStop], next: usize, position: f64) -> [f64; 3] {
    let from = stops[next - 1];
    let to = stops[next];
    let along = (position - from.position) / (to.position - from.position);
    let from = from.channels();
    let to = to.channels();
    [0, 1, 2].map(|channel| from[channel] + (to[channel] - from[channel]) * along)
}
