//! The gamut mapping of CSS Color 4: a binary search on Oklch chroma, with local clipping.

use crate::matrix::{self, Matrix};
use crate::space::REC_709;
use crate::transfer::Curve;
use crate::{ColorSpace, SpaceDefinition, oklab};

/// The least distance in Oklab that people notice.
const NOTICEABLE: f64 = 0.02;
/// How near the search comes, in chroma and in that distance.
const SEARCH_PRECISION: f64 = 1e-4;
/// How far past the gamut rounding alone can put a channel.
const ROUNDING: f64 = 1e-5;

/// Converts one colour and brings it inside the target's gamut, so that every channel is in `0.0..=1.0`.
///
/// Clipping each channel shifts hue and lightness. This lowers Oklch chroma instead, until the clipping that remains
/// is too small to see, as CSS Color 4 describes. A colour that fits is only converted. One that is lighter than white
/// becomes white, and one with a channel that is not finite becomes black. [`ColorSpace::None`] changes nothing.
///
/// ```
/// use lite_color::{ColorSpace, map_to_gamut};
///
/// let green = map_to_gamut([0.0, 1.0, 0.0], ColorSpace::DisplayP3, ColorSpace::Srgb);
/// assert!(green.iter().all(|channel| (0.0..=1.0).contains(channel)));
/// ```
#[must_use]
pub fn map_to_gamut(color: [f32; 3], source: ColorSpace, target: ColorSpace) -> [f32; 3] {
    let Some((from, to)) = source.definition().zip(target.definition()) else { return color };
    let linear = from.light_in(to, Curve::STANDARD.decode(from.transfer, matrix::widen(color)));
    matrix::narrow(Curve::STANDARD.encode(to.transfer, Gamut::of(to).fit(linear)))
}

/// A space's unit cube in linear light, with the way to and from Oklab.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Gamut {
    to_cones: Matrix,
    from_cones: Matrix,
}

impl Gamut {
    pub(crate) const SRGB: Self = Self { to_cones: oklab::RGB_TO_CONES, from_cones: oklab::CONES_TO_RGB };

    pub(crate) fn of(space: &SpaceDefinition) -> Self {
        let Some((to_srgb, from_srgb)) = space.matrix_to(&REC_709).zip(REC_709.matrix_to(space)) else {
            // The space has the primaries of sRGB, on which Oklab is defined.
            return Self::SRGB;
        };
        Self {
            to_cones: matrix::product(&oklab::RGB_TO_CONES, &to_srgb),
            from_cones: matrix::product(&from_srgb, &oklab::CONES_TO_RGB),
        }
    }

    /// Linear light, brought inside the cube.
    pub(crate) fn fit(&self, linear: [f64; 3]) -> [f64; 3] {
        // 1. A colour that fits needs only its rounding taken off.
        if contains(linear) {
            return clip(linear);
        }

        // 2. Beyond black and white no chroma fits.
        let [lightness, a, b] = self.lab(linear);
        let chroma = libm::sqrt(a * a + b * b);
        if !chroma.is_finite() || lightness <= 0.0 {
            return [0.0; 3];
        }
        if lightness >= 1.0 {
            return [1.0; 3];
        }

        // 3. Clipping will do if it cannot be seen.
        let mut clipped = clip(linear);
        if distance(self.lab(clipped), [lightness, a, b]) < NOTICEABLE {
            return clipped;
        }

        // 4. Otherwise find the highest chroma, at the same lightness and hue, whose clipping cannot be seen.
        let mut low = 0.0;
        let mut high = chroma;
        while high - low > SEARCH_PRECISION {
            let middle = (low + high) / 2.0;
            // Scaling a and b alike keeps the hue.
            let lab = [lightness, a * (middle / chroma), b * (middle / chroma)];
            let candidate = self.linear(lab);
            clipped = clip(candidate);
            let error = if contains(candidate) { 0.0 } else { distance(self.lab(clipped), lab) };
            if error >= NOTICEABLE {
                high = middle;
            } else if NOTICEABLE - error < SEARCH_PRECISION {
                // Only just unseen: no more chroma is to be had.
                break;
            } else {
                low = middle;
            }
        }
        clipped
    }

    fn lab(&self, linear: [f64; 3]) -> [f64; 3] {
        oklab::from_cones(matrix::apply(&self.to_cones, linear))
    }

    fn linear(&self, lab: [f64; 3]) -> [f64; 3] {
        matrix::apply(&self.from_cones, oklab::to_cones(lab))
    }
}

fn contains(linear: [f64; 3]) -> bool {
    linear.iter().all(|channel| (-ROUNDING..=1.0 + ROUNDING).contains(channel))
}

fn clip(linear: [f64; 3]) -> [f64; 3] {
    linear.map(|channel| channel.clamp(0.0, 1.0))
}

pub(crate) fn distance(from: [f64; 3], to: [f64; 3]) -> f64 {
    let [l, a, b] = [0, 1, 2].map(|axis| to[axis] - from[axis]);
    libm::sqrt(l * l + a * a + b * b)
}
