//! The lattice of one octave: its shape, where a point lies on it, and the keys from which its corners are hashed.

mod axis;
mod octave;

use core::f64::consts::{FRAC_1_SQRT_2, SQRT_2};

pub(crate) use axis::{Axis, Position, Positions, all_near, into_period, round};
pub(crate) use octave::Octave;

use crate::Kind;

/// How a kind's lattice is cut into the boxes, or cells, that points are located in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Lattice {
    /// Along each axis, at a frequency of 1.
    pub(crate) cells_per_feature: [f64; 4],
    /// Corners have whole lattice coordinates. In 3D and 4D simplex noise, a cell spans several.
    pub(crate) coordinates_per_cell: [u32; 4],
    /// The fewest cells after which the lattice looks the same again.
    pub(crate) cells_per_repeat: u32,
}

impl Lattice {
    pub(crate) fn of(kind: Kind, dimensions: usize) -> Self {
        match kind {
            Kind::Simplex => Self::simplex(dimensions),
            Kind::Perlin | Kind::Value | Kind::Cellular => {
                Self { cells_per_feature: [1.0; 4], coordinates_per_cell: [1; 4], cells_per_repeat: 1 }
            }
        }
    }

    /// The features are as large as those of Ken Perlin's simplex noise, where a corner has a radius of `√0.5`.
    fn simplex(dimensions: usize) -> Self {
        const SQRT_5: f64 = 2.236_067_977_499_79;
        const SQRT_6: f64 = 2.449_489_742_783_178;
        match dimensions {
            // The corners form a chequerboard, which repeats every second cell.
            2 => Self {
                cells_per_feature: [SQRT_6, SQRT_2, 0.0, 0.0],
                coordinates_per_cell: [1; 4],
                cells_per_repeat: 2,
            },
            3 => Self {
                cells_per_feature: [FRAC_1_SQRT_2, 2.0 * SQRT_2 / SQRT_6, 1.0 / SQRT_6, 0.0],
                coordinates_per_cell: [2, 3, 6, 0],
                cells_per_repeat: 1,
            },
            _ => Self {
                cells_per_feature: [0.5, 0.5, 0.5, SQRT_5 / 2.0],
                coordinates_per_cell: [4; 4],
                cells_per_repeat: 1,
            },
        }
    }
}
