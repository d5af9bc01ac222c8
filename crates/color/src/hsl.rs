//! The two cylinders of colour pickers, after Joblove and Greenberg, and Smith.

use crate::matrix::{narrow, widen};

/// An sRGB colour by hue, saturation and lightness, as in CSS.
///
/// It only rearranges the encoded channels, so equal lightness does not look equally light; [`Oklch`](crate::Oklch)'s
/// does.
///
/// ```
/// use lite_color::Hsl;
///
/// let orange = Hsl::from_srgb([1.0, 0.5, 0.0]);
/// assert_eq!(orange, Hsl { hue: 30.0, saturation: 1.0, lightness: 0.5 });
/// assert_eq!(Hsl { hue: orange.hue + 180.0, ..orange }.to_srgb(), [0.0, 0.5, 1.0]);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Hsl {
    /// In degrees: red is 0, green 120 and blue 240. It wraps round. A grey gets 0.
    pub hue: f32,
    /// 0 is grey, and 1 is the most colour that this lightness allows.
    pub saturation: f32,
    /// 0 is black, 0.5 the pure hue and 1 white.
    pub lightness: f32,
}

/// An sRGB colour by hue, saturation and value, which is also called HSB.
///
/// ```
/// use lite_color::Hsv;
///
/// assert_eq!(Hsv { hue: 120.0, saturation: 0.5, value: 1.0 }.to_srgb(), [0.5, 1.0, 0.5]);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Hsv {
    /// As in [`Hsl`].
    pub hue: f32,
    /// 0 is grey, and at 1 the weakest channel is 0.
    pub saturation: f32,
    /// The strongest channel.
    pub value: f32,
}

impl Hsl {
    /// The colour that has these encoded channels, each from 0 to 1.
    #[must_use]
    pub fn from_srgb(color: [f32; 3]) -> Self {
        let [hue, saturation, lightness] = narrow(to_hsl(widen(color)));
        // A hue just short of a full turn rounds up to one.
        Self { hue: if hue == 360.0 { 0.0 } else { hue }, saturation, lightness }
    }

    /// The encoded channels. Nothing is clamped.
    #[must_use]
    pub fn to_srgb(self) -> [f32; 3] {
        narrow(from_hsl(widen([self.hue, self.saturation, self.lightness])))
    }
}

impl Hsv {
    /// The colour that has these encoded channels, each from 0 to 1.
    #[must_use]
    pub fn from_srgb(color: [f32; 3]) -> Self {
        let [hue, least, greatest] = hue_and_range(widen(color));
        let saturation = if greatest > 0.0 { (greatest - least) / greatest } else { 0.0 };
        let [hue, saturation, value] = narrow([hue, saturation, greatest]);
        Self { hue: if hue == 360.0 { 0.0 } else { hue }, saturation, value }
    }

    /// The encoded channels. Nothing is clamped.
    #[must_use]
    pub fn to_srgb(self) -> [f32; 3] {
        let [hue, saturation, value] = widen([self.hue, self.saturation, self.value]);
        narrow(from_hue_and_range(hue, value * (1.0 - saturation), value))
    }
}

pub(crate) fn to_hsl(color: [f64; 3]) -> [f64; 3] {
    let [hue, least, greatest] = hue_and_range(color);
    let lightness = (least + greatest) / 2.0;
    // How far a channel can be from the lightness. Black and white have no room.
    let room = lightness.min(1.0 - lightness);
    [hue, if room > 0.0 { (greatest - lightness) / room } else { 0.0 }, lightness]
}

pub(crate) fn from_hsl([hue, saturation, lightness]: [f64; 3]) -> [f64; 3] {
    let spread = saturation * lightness.min(1.0 - lightness);
    from_hue_and_range(hue, lightness - spread, lightness + spread)
}

/// The hue, the weakest channel and the strongest.
fn hue_and_range([red, green, blue]: [f64; 3]) -> [f64; 3] {
    // Adding 0 drops the sign of a zero, which `min` and `max` choose differently from machine to machine.
    let least = red.min(green).min(blue) + 0.0;
    let greatest = red.max(green).max(blue) + 0.0;
    let range = greatest - least;
    // The strongest channel picks a third of the circle, and the other two pull to either side.
    let sixths = if range == 0.0 {
        0.0
    } else if greatest == red {
        (green - blue) / range + if green < blue { 6.0 } else { 0.0 }
    } else if greatest == green {
        (blue - red) / range + 2.0
    } else {
        (red - green) / range + 4.0
    };
    [60.0 * sixths, least, greatest]
}

pub(crate) fn from_hue_and_range(hue: f64, least: f64, greatest: f64) -> [f64; 3] {
    [0.0, 120.0, 240.0].map(|own_hue| {
        // A channel is full within 60 degrees of its own hue, and gone beyond 120.
        let turns = (hue - own_hue) / 360.0;
        let away = (hue - own_hue - 360.0 * libm::round(turns)).abs();
        least + (greatest - least) * (2.0 - away / 60.0).clamp(0.0, 1.0)
    })
}
