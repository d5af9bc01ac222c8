//! The octaves of one noise, and how they are summed.

use crate::error::check_range;
use crate::kernels::{Cells, Lattice, Sample};
use crate::lanes::Lanes;
use crate::layer::{Axis, Layer, round};
use crate::{Fractal, Kind, NoiseError, NoiseOptions};

const FREQUENCIES: [f64; 2] = [1e-18, 1e18];
/// Features in a period. With more, [`Layer::seal`] would overflow.
const MOST_IN_PERIOD: f64 = 1e7;

/// What each octave and each part adds to the seed of each axis: digits of π, for want of any pattern.
const PER_OCTAVE: [u64; 4] =
    [0x243F_6A88_85A3_08D3, 0x1319_8A2E_0370_7344, 0xA409_3822_299F_31D0, 0x082E_FA98_EC4E_6C89];
const PER_PART: [u64; 4] = [0x4528_21E6_38D0_1377, 0xBE54_66CF_34E9_0C6C, 0xC0AC_29B7_C97C_50DD, 0x3F84_D5B5_B547_0917];

/// Checked options with their seed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Stack {
    pub(crate) kind: Kind,
    pub(crate) fractal: Fractal,
    pub(crate) cells: Cells,
    pub(crate) octaves: u32,
    pub(crate) period: [f64; 4],
    pub(crate) periodic: bool,
    lattice: Lattice,
    seeds: [u64; 4],
    frequency: f64,
    lacunarity: f64,
    first_weight: f32,
    gain: f32,
    damping: f32,
}

impl Stack {
    pub(crate) fn new(seed: u64, options: NoiseOptions, dimensions: usize) -> Result<Self, NoiseError> {
        let NoiseOptions { kind, frequency, octaves, lacunarity, gain, fractal, damping, mut period, .. } = options;
        if dimensions == 4 && kind != Kind::Simplex {
            return Err(NoiseError::NoFourthDimension { kind });
        }
        check_range("frequency", frequency, FREQUENCIES)?;
        check_range("octaves", octaves, [1.0, NoiseOptions::MAX_OCTAVES.into()])?;
        check_range("lacunarity", lacunarity, [0.001, 1000.0])?;
        check_range("gain", gain, [0.0, 4.0])?;
        check_range("damping", damping, [0.0, 1000.0])?;
        check_range("jitter", options.jitter, [0.0, 1.0])?;

        let (mut last_frequency, mut weight, mut total_weight) = (frequency, 1.0, 1.0);
        for _ in 1..octaves {
            last_frequency *= lacunarity;
            weight *= f64::from(gain);
            total_weight += weight;
        }
        check_range("the last octave's frequency", last_frequency, FREQUENCIES)?;
        for length in period.into_iter().filter(|&length| length != 0.0) {
            check_range("period", length, [1.0 / FREQUENCIES[1], MOST_IN_PERIOD / frequency.max(last_frequency)])?;
        }
        period[dimensions..].fill(0.0);

        // Rounding must not carry a sum of ridges at their crests past 1.
        let headroom = if octaves == 1 { 1.0 } else { 0.999_996 };
        let stream = mix(seed ^ mix(options.channel.into()));
        Ok(Self {
            kind,
            fractal,
            cells: Cells { value: options.cell_value, metric: options.metric, jitter: options.jitter },
            octaves,
            period,
            periodic: period != [0.0; 4],
            lattice: Lattice::of(kind, dimensions),
            seeds: [0, 1, 2, 3].map(|axis| mix(stream.wrapping_add(axis))),
            frequency,
            lacunarity,
            first_weight: (headroom / total_weight) as f32,
            gain,
            // A period far below one feature can make the steepness infinite, and 0 times that is NaN.
            damping: damping.max(1e-30),
        })
    }

    /// The octaves of one of several unrelated fields, such as the axes of a warp. Part 0 is the noise itself.
    #[inline(always)]
    pub(crate) fn layers<const D: usize>(&self, part: usize) -> Layers<'_, D> {
        Layers { stack: self, part: part as u64, octave: 0, frequency: self.frequency, weight: self.first_weight }
    }

    /// Tells the compiler what the caller has checked.
    #[inline(always)]
    pub(crate) fn without_period(&self) -> Self {
        Self { periodic: false, ..*self }
    }

    pub(crate) fn highest_frequency(&self) -> f64 {
        self.layers::<0>(0).fold(0.0, |highest, layer| layer.frequency.max(highest))
    }

    /// Whether the kernels' slopes give that of the sum.
    pub(crate) fn has_analytic_slope(&self) -> bool {
        self.kind != Kind::Cellular && self.fractal != Fractal::SlopeDamped
    }

    pub(crate) fn range(&self, dimensions: usize) -> [f32; 2] {
        let [low, high] = if self.kind == Kind::Cellular { self.cells.range(dimensions) } else { [-1.0, 1.0] };
        match self.fractal {
            Fractal::Fbm | Fractal::SlopeDamped => [low, high],
            Fractal::Ridged => [-1.0, (2.0 * (high - 1.0) * (high - 1.0) - 1.0).max(1.0)],
            Fractal::Billow => [-1.0, 2.0 * high - 1.0],
        }
    }

    /// Adds an octave, whose slope is per cell. The sum's slope is per unit of distance, but for a slope-damped sum,
    /// where it is what damps the next octave.
    #[inline(always)]
    pub(crate) fn add<L: Lanes, const D: usize>(&self, l: L, layer: &Layer, octave: Sample<L>, sum: &mut Sample<L>) {
        let (mut value, mut steepening, mut distance) = (octave.value, l.float(layer.weight), 1.0);
        match self.fractal {
            Fractal::Fbm => {}
            Fractal::Ridged | Fractal::Billow => {
                let fold = l.pick(l.less(value, l.float(0.0)), l.float(-2.0), l.float(2.0)) * steepening;
                steepening = if self.fractal == Fractal::Billow { fold } else { (l.abs(value) - 1.0) * fold * 2.0 };
                value = shape(l, self.fractal, value);
            }
            Fractal::SlopeDamped => {
                let mut steepness = l.float(0.0);
                for &slope in &sum.slope[..D] {
                    steepness = steepness + slope * slope;
                }
                value = value / (steepness * self.damping + 1.0);
                (steepening, distance) = (l.float(1.0), 1.0 / layer.frequency);
            }
        }
        sum.value = sum.value + value * layer.weight;
        for axis in 0..D {
            sum.slope[axis] =
                sum.slope[axis] + octave.slope[axis] * steepening * (layer.axes[axis].scale * distance) as f32;
        }
    }
}

#[inline(always)]
pub(crate) fn shape<L: Lanes>(l: L, fractal: Fractal, value: L::F) -> L::F {
    // Not a `match`, which would become a jump table in the middle of every kernel.
    if !matches!(fractal, Fractal::Ridged | Fractal::Billow) {
        return value;
    }
    let folded = if fractal == Fractal::Ridged { (l.abs(value) - 1.0) * (l.abs(value) - 1.0) } else { l.abs(value) };
    folded * 2.0 - 1.0
}

/// One step of Steele, Lea and Flood's `SplitMix64`.
pub(crate) fn mix(state: u64) -> u64 {
    let z = state.wrapping_add(0x9E37_79B9_7F4A_7C15);
    let z = (z ^ z >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let z = (z ^ z >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    z ^ z >> 31
}

pub(crate) struct Layers<'a, const D: usize> {
    stack: &'a Stack,
    part: u64,
    octave: u32,
    frequency: f64,
    weight: f32,
}

impl<const D: usize> Layers<'_, D> {
    #[inline(always)]
    pub(crate) fn current(&self) -> Layer {
        let Self { stack, part, octave, frequency, weight } = *self;
        let mut layer = Layer { axes: [Axis::default(); 4], periodic: stack.periodic, frequency, weight };
        for axis in 0..D {
            let seed = stack.seeds[axis]
                .wrapping_add(PER_OCTAVE[axis].wrapping_mul(octave.into()))
                .wrapping_add(PER_PART[axis].wrapping_mul(part));
            let (scale, period) = (frequency * stack.lattice.cells_per_feature[axis], stack.period[axis]);
            layer.axes[axis] = if stack.periodic && period != 0.0 {
                let repeat = f64::from(stack.lattice.cells_per_repeat);
                let cells = round(period * scale / repeat).max(1.0) * repeat;
                Axis::new(cells / period, seed, period, cells as u32 * stack.lattice.coordinates_per_cell[axis])
            } else {
                Axis::new(scale, seed, 0.0, 0)
            };
        }
        layer
    }
}

impl<const D: usize> Iterator for Layers<'_, D> {
    type Item = Layer;

    #[inline(always)]
    fn next(&mut self) -> Option<Layer> {
        if self.octave == self.stack.octaves {
            return None;
        }
        let layer = self.current();
        self.octave += 1;
        self.frequency *= self.stack.lacunarity;
        self.weight *= self.stack.gain;
        Some(layer)
    }
}
