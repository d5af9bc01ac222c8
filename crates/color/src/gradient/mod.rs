//! Gradients: stops, and the colours between them.

mod blend;
mod preset;
mod viridis_family;

use alloc::vec::Vec;

pub use blend::Blend;
pub use preset::Preset;

use crate::ColorError;

/// Colours at positions from 0 to 1, and the way to blend between them.
///
/// Alpha is premultiplied while blending, so a transparent stop does not tint its neighbours. To colour many values,
/// bake the gradient into a [`ColorMap`](crate::ColorMap).
///
/// ```
/// use lite_color::{Blend, Gradient, rgb};
///
/// let ramp = Gradient::new(&[(0.0, rgb(0x000000)), (1.0, rgb(0xffffff))], Blend::Linear)?;
/// assert_eq!(ramp.bytes_at(0.5), [188, 188, 188, 255]); // half the light
/// # Ok::<(), lite_color::ColorError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Gradient {
    stops: Vec<Stop>,
    blend: Blend,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Stop {
    position: f32,
    color: [u8; 4],
    /// The colour in the space of the blend.
    coordinates: [f64; 3],
}

impl Gradient {
    /// A gradient through `(position, RGBA)` stops.
    ///
    /// The first and last colours go on to the ends. Two stops at one position make a hard edge, and the position
    /// itself has the later colour.
    ///
    /// # Errors
    /// Fails if there is no stop, or a position is outside `0.0..=1.0` or below the one before it.
    pub fn new(stops: &[(f32, [u8; 4])], blend: Blend) -> Result<Self, ColorError> {
        if stops.is_empty() {
            return Err(ColorError::TooFewStops { needed: 1 });
        }
        if let Some(index) = stops.iter().position(|(position, _)| !(0.0..=1.0).contains(position)) {
            return Err(ColorError::StopPosition { index });
        }
        if let Some(before) = stops.windows(2).position(|pair| pair[1].0 < pair[0].0) {
            return Err(ColorError::StopOrder { index: before + 1 });
        }
        Ok(Self::from_checked(stops.iter().copied(), blend))
    }

    /// A gradient through evenly spaced RGBA colours.
    ///
    /// # Errors
    /// Fails if there is no colour.
    pub fn even(colors: &[[u8; 4]], blend: Blend) -> Result<Self, ColorError> {
        if colors.is_empty() {
            return Err(ColorError::TooFewStops { needed: 1 });
        }
        Ok(Self::from_checked(spread(colors.iter().copied()), blend))
    }

    /// One of the built-in gradients.
    #[must_use]
    pub fn preset(preset: Preset) -> Self {
        preset.gradient()
    }

    fn from_checked(stops: impl Iterator<Item = (f32, [u8; 4])>, blend: Blend) -> Self {
        let stops = stops.map(|(position, color)| Stop { position, color, coordinates: blend.coordinates(color) });
        Self { stops: stops.collect(), blend }
    }

    /// The same stops, blended another way.
    #[must_use]
    pub fn with_blend(self, blend: Blend) -> Self {
        Self::from_checked(self.stops(), blend)
    }

    /// The same colours from the other end.
    #[must_use]
    pub fn reversed(mut self) -> Self {
        self.stops.reverse();
        self.stops.iter_mut().for_each(|stop| stop.position = 1.0 - stop.position);
        self
    }

    /// The `(position, RGBA)` stops, in order.
    pub fn stops(&self) -> impl ExactSizeIterator<Item = (f32, [u8; 4])> {
        self.stops.iter().map(|stop| (stop.position, stop.color))
    }

    /// How the stops are blended.
    #[must_use]
    pub fn blend(&self) -> Blend {
        self.blend
    }

    /// The sRGB colour and straight alpha at `position`, each in `0.0..=1.0`.
    ///
    /// Positions beyond the ends have the ends' colours. NaN gives transparent black.
    #[must_use]
    pub fn at(&self, position: f32) -> [f32; 4] {
        if position.is_nan() {
            return [0.0; 4];
        }

        // 1. Find the stops on either side. On a stop, or beyond an end, there is nothing to blend.
        let next = self.stops.partition_point(|stop| stop.position <= position);
        let from = &self.stops[next.saturating_sub(1)];
        let Some(to) = self.stops.get(next).filter(|_| from.position < position) else {
            return from.color.map(|byte| f32::from(byte) / 255.0);
        };
        let start = f64::from(from.position);
        let along = (f64::from(position) - start) / (f64::from(to.position) - start);

        // 2. Blend. Premultiplying and then dividing by alpha again comes to weighing each stop by its own alpha.
        let [from_alpha, to_alpha] = [from, to].map(|stop| f64::from(stop.color[3]) / 255.0);
        let alpha = from_alpha + (to_alpha - from_alpha) * along;
        // Between two clear stops there is nothing to weigh by.
        let weight = if alpha > 0.0 { to_alpha * along / alpha } else { along };
        let [red, green, blue] = self.blend.mix(from.coordinates, to.coordinates, weight, along);
        [red, green, blue, alpha].map(|channel| channel.clamp(0.0, 1.0) as f32)
    }

    /// [`at`](Self::at), rounded to bytes.
    #[must_use]
    pub fn bytes_at(&self, position: f32) -> [u8; 4] {
        self.at(position).map(|channel| (channel * 255.0 + 0.5) as u8)
    }
}

/// Gives colours evenly spaced positions from 0 to 1.
fn spread(colors: impl ExactSizeIterator<Item = [u8; 4]>) -> impl Iterator<Item = (f32, [u8; 4])> {
    // A single colour stands at 0.
    let last = colors.len().saturating_sub(1).max(1) as f32;
    colors.enumerate().map(move |(index, color)| (index as f32 / last, color))
}
