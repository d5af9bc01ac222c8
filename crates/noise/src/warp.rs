//! Domain warps, which move each point before it is sampled.

use fearless_simd::dispatch;

use crate::batch::{self, Points, Sums};
use crate::block::Block;
use crate::error::check_range;
use crate::lattice::into_period;
use crate::octaves::{Octaves, split_mix};
use crate::{NoiseError, NoiseOptions, Warp, point};

const MAX_STRENGTH: f64 = 1e18;

/// A checked [`Warp`] with its seed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct WarpField {
    /// Component `n` gives the shift along axis `n`.
    pub(crate) shifts: Octaves,
    strength: f64,
}

impl WarpField {
    /// The warp of a noise that has this seed and these options.
    #[inline]
    pub(crate) fn new(seed: u64, warp: Warp, noise: &NoiseOptions, dimensions: usize) -> Result<Self, NoiseError> {
        check_range("the warp's strength", warp.strength, [-MAX_STRENGTH, MAX_STRENGTH])?;
        // The shifts must repeat with the noise, and be unrelated to it.
        let options = NoiseOptions { period: noise.period, channel: noise.channel, ..NoiseOptions::default() };
        let options = options.with_frequency(warp.frequency).with_octaves(warp.octaves);
        let shifts = Octaves::new(split_mix(!seed), options, dimensions).map_err(name_the_warp)?;
        Ok(Self { shifts, strength: warp.strength })
    }

    #[inline]
    pub(crate) fn move_point<const D: usize>(&self, point: &[f64; 4]) -> [f64; 4] {
        let mut moved = *point;
        for (axis, moved) in moved.iter_mut().enumerate().take(D) {
            let by = point::value::<D>(&self.shifts, axis, point);
            *moved = shift(*moved, self.shifts.period[axis], self.strength, by);
        }
        moved
    }

    /// Moves `moved`, which starts as a copy of `points`. `sums` is scratch memory.
    #[inline]
    pub(crate) fn move_points<const D: usize>(&self, points: &Points, moved: &mut Points, sums: &mut Sums) {
        for axis in 0..D {
            batch::sum::<D>(&self.shifts, axis, points, false, sums);
            let by = &sums.values.0[..points.len];
            shift_all(&mut moved.coordinates[axis], self.shifts.period[axis], self.strength, by);
        }
    }
}

/// Moves a coordinate by `strength * by`. `period` is 0 on an axis that does not repeat.
#[inline(always)]
pub(crate) fn shift(coordinate: f64, period: f64, strength: f64, by: f32) -> f64 {
    // The sum is rounded by its size, so wrap first: every period then gets the same bits.
    let coordinate = if period == 0.0 { coordinate } else { into_period(coordinate, period) };
    // A coordinate that is no number counts as 0, as it did for the noise of the shift.
    let coordinate = if coordinate.is_finite() { coordinate } else { 0.0 };
    coordinate + strength * f64::from(by)
}

/// [`shift`] for as many coordinates as `by` has values.
pub(crate) fn shift_all(coordinates: &mut Block<f64>, period: f64, strength: f64, by: &[f32]) {
    #[inline(always)]
    fn each(coordinates: &mut Block<f64>, period: f64, strength: f64, by: &[f32]) {
        for (coordinate, &by) in coordinates.0.iter_mut().zip(by) {
            *coordinate = shift(*coordinate, period, strength, by);
        }
    }
    dispatch!(lite_cpu::level(), _ => {
        // The constant gives the usual case a loop without the wrapping.
        if period == 0.0 { each(coordinates, 0.0, strength, by) } else { each(coordinates, period, strength, by) }
    });
}

/// Makes an error in the options of the shifts name the option of the warp that caused it.
fn name_the_warp(mut error: NoiseError) -> NoiseError {
    if let NoiseError::OutOfRange { name, .. } = &mut error {
        *name = match *name {
            "octaves" => "the warp's number of octaves",
            "period" => "the period, at the warp's frequency,",
            _ => "the warp's frequency",
        };
    }
    error
}
