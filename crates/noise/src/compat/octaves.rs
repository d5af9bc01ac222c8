//! Sums of octaves, as the original has them.

use super::Noise;

/// How copies of the noise are layered, each finer and fainter than the last.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Octaves {
    /// The number of layers, 4 by default. With none the sum is 0.
    pub count: u8,
    /// Each layer's frequency over that of the one before, 2 by default.
    pub lacunarity: f64,
    /// Each layer's weight over that of the one before, 0.5 by default. Below 0 the sum can leave its range.
    pub gain: f64,
}

impl Default for Octaves {
    fn default() -> Self {
        Self { count: 4, lacunarity: 2.0, gain: 0.5 }
    }
}

impl Octaves {
    /// Sets [`count`](Self::count).
    #[must_use]
    pub const fn with_count(self, count: u8) -> Self {
        Self { count, ..self }
    }

    /// Sets [`lacunarity`](Self::lacunarity).
    #[must_use]
    pub const fn with_lacunarity(self, lacunarity: f64) -> Self {
        Self { lacunarity, ..self }
    }

    /// Sets [`gain`](Self::gain).
    #[must_use]
    pub const fn with_gain(self, gain: f64) -> Self {
        Self { gain, ..self }
    }

    /// Calls `layer` with each frequency and weight, and returns the total weight.
    #[inline]
    pub(super) fn each(&self, mut frequency: f64, mut layer: impl FnMut(f64, f64)) -> f64 {
        let mut weight = 1.0;
        let mut total = 0.0;
        for _ in 0..self.count {
            layer(frequency, weight);
            total += weight;
            weight *= self.gain;
            frequency *= self.lacunarity;
        }
        total
    }
}

/// What an octave does to its sample before it is weighted.
#[derive(Clone, Copy)]
pub(super) enum Shape {
    Plain,
    Ridged,
    /// As in [`Noise::billow2`], from 0 to 1.
    Billow,
    /// As in a tile, from -1 to 1.
    SignedBillow,
}

impl Shape {
    #[inline]
    pub(super) fn apply(self, value: f64) -> f64 {
        match self {
            Self::Plain => value,
            Self::Ridged => (1.0 - value.abs()) * (1.0 - value.abs()),
            Self::Billow => value.abs(),
            Self::SignedBillow => value.abs() * 2.0 - 1.0,
        }
    }
}

/// It is 0 if there are no octaves, or their weights cancel.
#[inline]
pub(super) fn weighted_mean(sum: f64, total_weight: f64) -> f64 {
    if total_weight.abs() > 0.0 { sum / total_weight } else { 0.0 }
}

impl Noise {
    /// Fractal Brownian motion in 2D, within about `-1.0..=1.0`.
    #[must_use]
    pub fn fbm2(&self, point: [f64; 2], octaves: Octaves) -> f64 {
        self.layered2(point, &octaves, Shape::Plain)
    }

    /// Fractal Brownian motion in 3D, within about `-1.0..=1.0`.
    #[must_use]
    pub fn fbm3(&self, [x, y, z]: [f64; 3], octaves: Octaves) -> f64 {
        let mut sum = 0.0;
        let total = octaves.each(1.0, |frequency, weight| {
            sum += self.simplex3([x * frequency, y * frequency, z * frequency]) * weight;
        });
        weighted_mean(sum, total)
    }

    /// Layers of `(1 - |simplex|)²`, within `0.0..=1.0`: sharp crests, as of mountains.
    #[must_use]
    pub fn ridged2(&self, point: [f64; 2], octaves: Octaves) -> f64 {
        self.layered2(point, &octaves, Shape::Ridged)
    }

    /// Layers of `|simplex|`, within `0.0..=1.0`: round lumps, as of clouds.
    #[must_use]
    pub fn billow2(&self, point: [f64; 2], octaves: Octaves) -> f64 {
        self.layered2(point, &octaves, Shape::Billow)
    }

    fn layered2(&self, [x, y]: [f64; 2], octaves: &Octaves, shape: Shape) -> f64 {
        let mut sum = 0.0;
        let total = octaves.each(1.0, |frequency, weight| {
            sum += shape.apply(self.simplex2([x * frequency, y * frequency])) * weight;
        });
        weighted_mean(sum, total)
    }
}
