//! How each [`Fractal`] adds an octave to the sum.

use crate::Fractal;
use crate::kernels::Sample;
use crate::lanes::Lanes;
use crate::lattice::Octave;
use crate::octaves::Octaves;

/// What a ridged or billow sum makes of an octave's value. The others take it as it is.
#[inline(always)]
pub(crate) fn shape<L: Lanes>(lanes: L, fractal: Fractal, value: L::Float) -> L::Float {
    // Not a `match`, which would become a jump table in the middle of every kernel.
    if !matches!(fractal, Fractal::Ridged | Fractal::Billow) {
        return value;
    }
    let magnitude = lanes.abs(value);
    let folded = if fractal == Fractal::Ridged { (magnitude - 1.0) * (magnitude - 1.0) } else { magnitude };
    folded * 2.0 - 1.0
}

/// Adds `sample`, whose slope is per cell, to `sum`.
///
/// The slope of `sum` is per unit of distance. In a slope-damped sum it is instead what damps the next octave.
#[inline(always)]
pub(crate) fn add_sample<L: Lanes, const D: usize>(
    lanes: L,
    octaves: &Octaves,
    octave: &Octave,
    sample: Sample<L>,
    sum: &mut Sample<L>,
) {
    let mut value = sample.value;
    // By the chain rule, the sum's slope gains this times the sample's.
    let mut slope_factor = lanes.float(octave.weight);
    // The distance over which that slope is measured.
    let mut unit = 1.0;
    match octaves.fractal {
        Fractal::Fbm => {}
        Fractal::Ridged | Fractal::Billow => {
            // The derivative of 2 |v| is ±2, and that of 2 (|v| - 1)² is 2 (|v| - 1) times as much.
            let is_negative = lanes.less(value, lanes.float(0.0));
            slope_factor = lanes.select(is_negative, lanes.float(-2.0), lanes.float(2.0)) * slope_factor;
            if octaves.fractal == Fractal::Ridged {
                slope_factor = (lanes.abs(value) - 1.0) * slope_factor * 2.0;
            }
            value = shape(lanes, octaves.fractal, value);
        }
        Fractal::SlopeDamped => {
            let mut slope_squared = lanes.float(0.0);
            for &slope in &sum.slope[..D] {
                slope_squared = slope_squared + slope * slope;
            }
            value = value / (slope_squared * octaves.damping + 1.0);
            // Every octave damps alike: its slope counts unweighted, and over one of its own features.
            slope_factor = lanes.float(1.0);
            unit = 1.0 / octave.frequency;
        }
    }
    sum.value = sum.value + value * octave.weight;
    for axis in 0..D {
        let cells_per_unit = (octave.axes[axis].scale * unit) as f32;
        sum.slope[axis] = sum.slope[axis] + sample.slope[axis] * slope_factor * cells_per_unit;
    }
}
