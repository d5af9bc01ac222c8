//! The steps that read or move the places themselves. Places are `f64`, as one slice of coordinates an axis.

use fearless_simd::dispatch;

use super::LIMIT;
use super::program::Buffers;
use crate::warp::shift;

/// A number that depends on the place alone.
#[derive(Clone, Copy, Debug)]
pub(super) enum Measure {
    /// Along this axis.
    Coordinate(usize),
    /// From a point, over the first so many axes.
    Distance { from: [f64; 4], axes: usize },
}

impl Measure {
    /// For as many places as `out` has values.
    pub(super) fn apply(&self, places: [&[f64]; 4], out: &mut [f32]) {
        dispatch!(lite_cpu::level(), _ => match *self {
            Self::Coordinate(axis) => {
                for (out, &coordinate) in out.iter_mut().zip(places[axis]) {
                    *out = (or_zero(coordinate) as f32).clamp(-LIMIT, LIMIT);
                }
            }
            Self::Distance { from, axes } => {
                // Subtracting in `f64` keeps distances exact around a far point. Their squares then fit an `f32`.
                out.fill(0.0);
                for (coordinates, from) in places.into_iter().zip(from).take(axes) {
                    for (out, &coordinate) in out.iter_mut().zip(coordinates) {
                        let offset = (or_zero(coordinate) - from) as f32;
                        *out += offset * offset;
                    }
                }
                for out in out {
                    *out = libm::sqrtf(*out).min(LIMIT);
                }
            }
        });
    }
}

/// What moves the places before a node is sampled at them.
#[derive(Clone, Copy, Debug)]
pub(super) enum Motion {
    /// Along each axis by `strength` times a buffer, if it has one.
    Warp {
        by: [Option<usize>; 4],
        strength: f64,
    },
    Scale([f64; 4]),
    /// From the first of two different axes towards the second.
    Rotate {
        axes: [usize; 2],
        sine: f64,
        cosine: f64,
    },
}

impl Motion {
    pub(super) fn rotation(axes: [usize; 2], degrees: f64) -> Self {
        // Whole quarter turns are made by swapping, so that they are exact.
        let quarters = libm::floor(degrees / 90.0);
        let (mut sine, mut cosine) = libm::sincos((degrees - 90.0 * quarters).to_radians());
        for _ in 0..(quarters as i64).rem_euclid(4) {
            (sine, cosine) = (cosine, -sine);
        }
        Self::Rotate { axes, sine, cosine }
    }

    /// Moves `places`, which belong to the values of `buffers` from the index `start` on.
    pub(super) fn apply(&self, places: &mut [&mut [f64]], buffers: &Buffers<'_>, start: usize) {
        dispatch!(lite_cpu::level(), _ => match *self {
            Self::Warp { by, strength } => {
                for (coordinates, buffer) in places.iter_mut().zip(by) {
                    let Some(buffer) = buffer else { continue };
                    for (coordinate, &by) in coordinates.iter_mut().zip(&buffers.get(buffer)[start..]) {
                        *coordinate = shift(*coordinate, 0.0, strength, by);
                    }
                }
            }
            Self::Scale(factors) => {
                for (coordinates, factor) in places.iter_mut().zip(factors) {
                    for coordinate in coordinates.iter_mut() {
                        *coordinate = or_zero(*coordinate) * factor;
                    }
                }
            }
            Self::Rotate { axes, sine, cosine } => {
                let [first, second] = places.get_disjoint_mut(axes).expect("the axes were checked");
                for (first, second) in first.iter_mut().zip(second.iter_mut()) {
                    let a = or_zero(*first);
                    let b = or_zero(*second);
                    *first = a * cosine - b * sine;
                    *second = a * sine + b * cosine;
                }
            }
        });
    }
}

/// A coordinate that is no number counts as 0, as it does for a noise.
#[inline(always)]
fn or_zero(coordinate: f64) -> f64 {
    if coordinate.is_finite() { coordinate } else { 0.0 }
}
