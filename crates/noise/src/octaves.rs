//! The octaves of one noise: their checked options, and the frequency, weight and seed of each.

use crate::error::check_range;
use crate::kernels::Cellular;
use crate::lattice::{Axis, Lattice, Octave, round};
use crate::{Fractal, Kind, NoiseError, NoiseOptions};

const MIN_FREQUENCY: f64 = 1e-18;
const MAX_FREQUENCY: f64 = 1e18;
/// With more, [`Octave::finish_keys`] would overflow.
const MAX_FEATURES_IN_PERIOD: f64 = 1e7;
/// What the weights of several octaves add up to. With 1, rounding could carry a sum of crests past 1.
const TOTAL_WEIGHT: f64 = 0.999_996;
/// A period far below one feature can make a slope infinite, and a damping of 0 times that would be NaN.
const MIN_DAMPING: f32 = 1e-30;

/// What each octave and each component adds to the seed of each axis. They are digits of π, so they have no pattern.
const SEED_PER_OCTAVE: [u64; 4] =
    [0x243F_6A88_85A3_08D3, 0x1319_8A2E_0370_7344, 0xA409_3822_299F_31D0, 0x082E_FA98_EC4E_6C89];
const SEED_PER_COMPONENT: [u64; 4] =
    [0x4528_21E6_38D0_1377, 0xBE54_66CF_34E9_0C6C, 0xC0AC_29B7_C97C_50DD, 0x3F84_D5B5_B547_0917];

/// Checked options with their seed: all of a noise but its warp.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Octaves {
    pub(crate) kind: Kind,
    pub(crate) fractal: Fractal,
    pub(crate) cellular: Cellular,
    pub(crate) count: u32,
    pub(crate) period: [f64; 4],
    pub(crate) periodic: bool,
    pub(crate) damping: f32,
    lattice: Lattice,
    seeds: [u64; 4],
    frequency: f64,
    lacunarity: f64,
    first_weight: f32,
    gain: f32,
}

impl Octaves {
    pub(crate) fn new(seed: u64, options: NoiseOptions, dimensions: usize) -> Result<Self, NoiseError> {
        let NoiseOptions { kind, frequency, octaves, lacunarity, gain, fractal, damping, mut period, .. } = options;
        // `with_kernel!` counts on this.
        if dimensions == 4 && kind != Kind::Simplex {
            return Err(NoiseError::NoFourthDimension { kind });
        }
        check_range("frequency", frequency, [MIN_FREQUENCY, MAX_FREQUENCY])?;
        check_range("octaves", octaves, [1.0, NoiseOptions::MAX_OCTAVES.into()])?;
        check_range("lacunarity", lacunarity, [0.001, 1000.0])?;
        check_range("gain", gain, [0.0, 4.0])?;
        check_range("damping", damping, [0.0, 1000.0])?;
        check_range("jitter", options.jitter, [0.0, 1.0])?;

        let mut last_frequency = frequency;
        let mut weight = 1.0;
        let mut sum_of_weights = 1.0;
        for _ in 1..octaves {
            last_frequency *= lacunarity;
            weight *= f64::from(gain);
            sum_of_weights += weight;
        }
        check_range("the last octave's frequency", last_frequency, [MIN_FREQUENCY, MAX_FREQUENCY])?;
        // With a lacunarity below 1, the first octave is the finest.
        let longest_period = MAX_FEATURES_IN_PERIOD / frequency.max(last_frequency);
        for length in period.into_iter().filter(|&length| length != 0.0) {
            check_range("period", length, [1.0 / MAX_FREQUENCY, longest_period])?;
        }
        period[dimensions..].fill(0.0);

        let total_weight = if octaves == 1 { 1.0 } else { TOTAL_WEIGHT };
        let channel_seed = split_mix(seed ^ split_mix(options.channel.into()));
        Ok(Self {
            kind,
            fractal,
            cellular: Cellular { value: options.cell_value, metric: options.metric, jitter: options.jitter },
            count: octaves,
            period,
            periodic: period != [0.0; 4],
            damping: damping.max(MIN_DAMPING),
            lattice: Lattice::of(kind, dimensions),
            seeds: [0, 1, 2, 3].map(|axis| split_mix(channel_seed.wrapping_add(axis))),
            frequency,
            lacunarity,
            first_weight: (total_weight / sum_of_weights) as f32,
            gain,
        })
    }

    /// The octaves of one component, from first to last.
    ///
    /// Component 0 is the noise itself. A warp and a 3D curl need one unrelated field for each axis, and number them.
    #[inline(always)]
    pub(crate) fn iter<const D: usize>(&self, component: usize) -> OctaveIter<'_, D> {
        let component = component as u64;
        OctaveIter { octaves: self, component, index: 0, frequency: self.frequency, weight: self.first_weight }
    }

    /// For a caller that has checked that there is no period. The compiler then drops the code for one.
    #[inline(always)]
    pub(crate) fn without_period(&self) -> Self {
        Self { periodic: false, ..*self }
    }

    pub(crate) fn highest_frequency(&self) -> f64 {
        self.iter::<0>(0).fold(0.0, |highest, octave| octave.frequency.max(highest))
    }

    /// Whether the kernels' slopes give that of the sum.
    pub(crate) fn has_analytic_slope(&self) -> bool {
        match self.kind {
            Kind::Simplex | Kind::Perlin | Kind::Value => self.fractal != Fractal::SlopeDamped,
            Kind::Cellular => false,
        }
    }

    /// Bounds that no sum passes.
    pub(crate) fn range(&self, dimensions: usize) -> [f32; 2] {
        let [low, high] = match self.kind {
            Kind::Simplex | Kind::Perlin | Kind::Value => [-1.0, 1.0],
            Kind::Cellular => self.cellular.range(dimensions),
        };
        match self.fractal {
            Fractal::Fbm | Fractal::SlopeDamped => [low, high],
            // A crest is 1, but a cellular distance of more than 2 gives more.
            Fractal::Ridged => [-1.0, (2.0 * (high - 1.0) * (high - 1.0) - 1.0).max(1.0)],
            Fractal::Billow => [-1.0, 2.0 * high - 1.0],
        }
    }
}

/// One step of Steele, Lea and Flood's `SplitMix64`.
pub(crate) fn split_mix(state: u64) -> u64 {
    let z = state.wrapping_add(0x9E37_79B9_7F4A_7C15);
    let z = (z ^ (z >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let z = (z ^ (z >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    z ^ (z >> 31)
}

/// Derives each octave when it is needed, so that a noise stays small however many it has.
pub(crate) struct OctaveIter<'a, const D: usize> {
    octaves: &'a Octaves,
    component: u64,
    index: u32,
    frequency: f64,
    weight: f32,
}

impl<const D: usize> OctaveIter<'_, D> {
    /// The octave that `next` would return.
    #[inline(always)]
    pub(crate) fn current(&self) -> Octave {
        let Self { octaves, component, index, frequency, weight } = *self;
        let lattice = &octaves.lattice;
        let mut octave = Octave { axes: [Axis::default(); 4], periodic: octaves.periodic, frequency, weight };
        for axis in 0..D {
            let seed = octaves.seeds[axis]
                .wrapping_add(SEED_PER_OCTAVE[axis].wrapping_mul(index.into()))
                .wrapping_add(SEED_PER_COMPONENT[axis].wrapping_mul(component));
            let scale = frequency * lattice.cells_per_feature[axis];
            let period = octaves.period[axis];
            octave.axes[axis] = if octaves.periodic && period != 0.0 {
                // Round the frequency so that the lattice repeats a whole number of times, and at least once.
                let cells_per_repeat = f64::from(lattice.cells_per_repeat);
                let cells = round(period * scale / cells_per_repeat).max(1.0) * cells_per_repeat;
                Axis::new(cells / period, seed, period, cells as u32 * lattice.coordinates_per_cell[axis])
            } else {
                Axis::new(scale, seed, 0.0, 0)
            };
        }
        octave
    }
}

impl<const D: usize> Iterator for OctaveIter<'_, D> {
    type Item = Octave;

    #[inline(always)]
    fn next(&mut self) -> Option<Octave> {
        if self.index == self.octaves.count {
            return None;
        }
        let octave = self.current();
        self.index += 1;
        self.frequency *= self.octaves.lacunarity;
        self.weight *= self.octaves.gain;
        Some(octave)
    }
}
