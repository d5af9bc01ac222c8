//! The number types that points can be given in.

/// What a point can be given in: `f32`, or `f64` for far places. Equal numbers give equal noise.
pub trait Coordinate: Copy + Into<f64> + sealed::Sealed {}
impl Coordinate for f32 {}
impl Coordinate for f64 {}

mod sealed {
    pub trait Sealed: Sized {
        /// The points, if they are `f32`.
        fn as_f32<const D: usize>(points: &[[Self; D]]) -> Option<&[[f32; D]]>;
    }

    impl Sealed for f32 {
        fn as_f32<const D: usize>(points: &[[Self; D]]) -> Option<&[[f32; D]]> {
            Some(points)
        }
    }

    impl Sealed for f64 {
        fn as_f32<const D: usize>(_: &[[Self; D]]) -> Option<&[[f32; D]]> {
            None
        }
    }
}

/// The point in `f64`, padded with zeros to four axes.
#[inline(always)]
pub(crate) fn widen<T: Coordinate, const D: usize>(point: [T; D]) -> [f64; 4] {
    core::array::from_fn(|axis| point.get(axis).map_or(0.0, |&coordinate| coordinate.into()))
}
