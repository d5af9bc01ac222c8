//! The tetrahedron around a point in space.
//!
//! The corners lie on upright lines, along y, which form triangles when seen from above. Each line has one corner a
//! cell, and neighbouring lines are staggered by a third of a cell. So a tetrahedron has its corners at four heights in
//! a row, the first and the last on the same line.

use super::{add, corner, split_nearest};
use crate::kernels::{Sample, join_keys};
use crate::lanes::Lanes;
use crate::lattice::{Octave, Position};

/// The length of one lattice coordinate along x, y and z: 1, `1/√6` and `1/√3`.
pub(crate) const SPACING_3D: [f32; 3] = [1.0, 0.408_248_3, 0.577_350_26];
pub(super) const CELL_SIZE: [f32; 4] = [2.0 * SPACING_3D[0], 3.0 * SPACING_3D[1], 6.0 * SPACING_3D[2], 0.0];

/// The three upright lines around a point, in the order of their corners in its tetrahedron, lowest first.
pub(crate) struct Prism<L: Lanes> {
    /// The combined x and z keys of the lines.
    pub(crate) keys: [L::Uint; 3],
    /// The point's offsets from the lines.
    pub(crate) dx: [L::Float; 3],
    pub(crate) dz: [L::Float; 3],
    /// The height of the lowest corner in thirds of a cell, from the bottom of the point's cell.
    pub(crate) lowest: L::Uint,
    /// The point's offset from the lowest corner.
    dy: L::Float,
}

impl<L: Lanes> Prism<L> {
    #[inline(always)]
    pub(crate) fn around(lanes: L, octave: &Octave, x: Position<L>, y_fraction: L::Float, z: Position<L>) -> Self {
        let [_, spacing_y, spacing_z] = SPACING_3D;

        // 1. Change to Perlin's skewed coordinates u, v and w, in which six tetrahedra form a cube. The lattice's
        // coordinates are x = v - w, y = u + v + w and z = 2u - v - w. Less a half, the nearest whole numbers are the
        // cube's lowest corner, and the remainders are measured from its middle.
        let y = y_fraction - 0.5;
        let (whole_u, u) = split_nearest(lanes, y + (z.fraction + z.fraction));
        let (whole_v, v) = split_nearest(lanes, y - z.fraction + x.fraction);
        let (whole_w, w) = split_nearest(lanes, y - z.fraction - x.fraction);
        let dx = v - w;
        let dz = (u + u - (v + w)) * spacing_z;

        // 2. The corners follow each other by one step along each skewed axis, that of the largest remainder first.
        let u_is_first = lanes.less(lanes.max(v, w), u);
        let u_is_last = lanes.less(u, lanes.min(v, w));
        let v_is_before_w = lanes.less(w, v);

        // 3. Along x, a step along u does nothing, one along v goes right, and one along w goes left.
        let side = lanes.select(v_is_before_w, lanes.float(1.0), lanes.float(-1.0));
        let to_side =
            lanes.select_uint(v_is_before_w, lanes.uint(octave.key_step(0, 1)), lanes.uint(octave.key_step(0, -1)));
        let first = octave.raw_key::<L>(0, x.cell + x.cell + whole_v - whole_w);
        let to_second = lanes.select_uint(u_is_first, lanes.uint(0), to_side);
        let to_third = lanes.select_uint(u_is_last, lanes.uint(0), to_side);
        let x_keys = octave.finish_keys(lanes, 0, [first, first + to_second, first + to_third]);

        // 4. Along z, a step along u adds 2, and the other two each take off 1.
        let first = octave.raw_key::<L>(2, z.cell * 6 + (whole_u + whole_u) - (whole_v + whole_w));
        let to_second =
            lanes.select_uint(u_is_first, lanes.uint(octave.key_step(2, 2)), lanes.uint(octave.key_step(2, -1)));
        let to_third =
            lanes.select_uint(u_is_last, lanes.uint(octave.key_step(2, -2)), lanes.uint(octave.key_step(2, 1)));
        let z_keys = octave.finish_keys(lanes, 2, [first, first + to_second, first + to_third]);

        Self {
            // The second corner is one step on from the first. The third is one step back from the last, which is on
            // the first one's line.
            keys: [x_keys[0] ^ z_keys[0], x_keys[1] ^ z_keys[1], x_keys[2] ^ z_keys[2]],
            dx: [
                dx,
                dx - lanes.select(u_is_first, lanes.float(0.0), side),
                dx - lanes.select(u_is_last, lanes.float(0.0), side),
            ],
            dz: [
                dz,
                dz - lanes.select(u_is_first, lanes.float(2.0 * spacing_z), lanes.float(-spacing_z)),
                dz - lanes.select(u_is_last, lanes.float(-2.0 * spacing_z), lanes.float(spacing_z)),
            ],
            lowest: whole_u + (whole_v + whole_w),
            // The middle of the cube is a half along each of the three axes from its lowest corner.
            dy: (u + (v + w) + 1.5) * spacing_y,
        }
    }

    /// What the corner that is `height` thirds above the lowest contributes.
    #[inline(always)]
    fn corner(&self, lanes: L, height: usize, y_key: L::Uint) -> Sample<L> {
        let line = height % 3;
        let dy = self.dy - height as f32 * SPACING_3D[1];
        let offset = [self.dx[line], dy, self.dz[line], lanes.float(0.0)];
        corner::<L, 3>(lanes, join_keys::<L, 3>(y_key, self.keys[line]), offset)
    }
}

#[inline(always)]
pub(super) fn sum_corners<L: Lanes>(lanes: L, octave: &Octave, [x, y, z, _]: [Position<L>; 4]) -> Sample<L> {
    let prism = Prism::around(lanes, octave, x, y.fraction, z);
    // A cell has three lattice coordinates along y, and the corners are at four in a row.
    let key = octave.raw_key::<L>(1, y.cell * 3 + prism.lowest);
    let raw_keys = [key, key + octave.key_step(1, 1), key + octave.key_step(1, 2), key + octave.key_step(1, 3)];
    let y_keys = octave.finish_keys(lanes, 1, raw_keys);
    // The lowest and the highest go together, since they share their line and so their `dx` and `dz`.
    let ends = add(lanes, prism.corner(lanes, 0, y_keys[0]), prism.corner(lanes, 3, y_keys[3]));
    let middles = add(lanes, prism.corner(lanes, 1, y_keys[1]), prism.corner(lanes, 2, y_keys[2]));
    add(lanes, ends, middles)
}
