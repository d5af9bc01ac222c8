//! Ken Perlin's simplex noise, on lattices turned so that they line up with the axes, as in Stefan Gustavson and Ian
//! `McEwan`'s tiling variant. That lets them repeat, and lets a column of a grid keep its corners from row to row.
//!
//! Offsets are in units of a corner's reach, which is exactly the height of a simplex, so nothing jumps at a face.

use super::{Kernel, Sample, dot, join};
use crate::lanes::Lanes;
use crate::layer::{Layer, Spot};

/// One over the highest value that the best choice of gradients gives, in 2D, 3D and 4D.
pub(crate) const TO_UNIT: [f32; 3] = [0.9999 / 15.084_069, 0.9999 / 18.484_573, 0.9999 / 25.046_475];
/// The length of one lattice coordinate along each axis.
pub(crate) const PLANE: [f32; 4] = [0.577_350_26, 1.0, 0.0, 0.0];
pub(crate) const SPACE: [f32; 4] = [1.0, 0.408_248_3, 0.577_350_26, 0.0];
const HYPERSPACE: [f32; 4] = [HALF_DIAGONAL, HALF_DIAGONAL, HALF_DIAGONAL, 0.316_227_76];
const HALF_DIAGONAL: f32 = core::f32::consts::FRAC_1_SQRT_2;

/// Adding this rounds a small number, and leaves it in the low bits of the sum.
const TO_WHOLE: f32 = (3 << 22) as f32;

#[derive(Clone, Copy)]
pub(crate) struct Simplex;

impl Kernel for Simplex {
    #[inline(always)]
    fn sample<L: Lanes, const D: usize>(self, l: L, layer: &Layer, spots: [Spot<L>; 4]) -> Sample<L> {
        let (mut sum, cell) = match D {
            2 => (plane(l, layer, spots), PLANE),
            3 => (space(l, layer, spots), [2.0 * SPACE[0], 3.0 * SPACE[1], 6.0 * SPACE[2], 0.0]),
            _ => (hyperspace(l, layer, spots), HYPERSPACE.map(|length| 4.0 * length)),
        };
        sum.value = sum.value * TO_UNIT[D - 2];
        for (slope, length) in sum.slope.iter_mut().zip(cell) {
            *slope = *slope * (length * TO_UNIT[D - 2]);
        }
        sum
    }
}

/// How much of a corner is left, from 1 less the squared distance. The fourth power gives an even contrast in 2D. In
/// more dimensions it would leave calm gaps between the corners, which the third fills.
#[inline(always)]
pub(crate) fn falloff<L: Lanes, const D: usize>(l: L, reach: L::F) -> L::F {
    let reach = l.positive(reach);
    if D == 2 { (reach * reach) * (reach * reach) } else { reach * reach * reach }
}

#[inline(always)]
fn corner<L: Lanes, const D: usize>(l: L, key: L::U, offset: [L::F; 4]) -> Sample<L> {
    let reach = l.float(1.0) - dot::<L, D>(offset, offset);
    let (ramp, weight) = (Sample::ramp::<D>(l, key, offset), falloff::<L, D>(l, reach));
    let reach = l.positive(reach);
    let fading = ramp.value * (reach * reach) * if D == 2 { reach * 8.0 } else { l.float(6.0) };
    let mut share = Sample::flat(l, weight * ramp.value);
    for (axis, &offset) in offset.iter().enumerate().take(D) {
        share.slope[axis] = weight * ramp.slope[axis] - fading * offset;
    }
    share
}

#[inline(always)]
fn plus<L: Lanes>(Sample { value, slope: a }: Sample<L>, other: Sample<L>) -> Sample<L> {
    let b = other.slope;
    Sample { value: value + other.value, slope: [a[0] + b[0], a[1] + b[1], a[2] + b[2], a[3] + b[3]] }
}

/// Corners are where x + y is even, so a cell has one on its left side and one on its right, diagonally opposite. The
/// third is two cells along from whichever of them shares the point's side of that diagonal.
#[inline(always)]
fn plane<L: Lanes>(l: L, layer: &Layer, [x, y, ..]: [Spot<L>; 4]) -> Sample<L> {
    let left_is_up = l.is_odd(x.cell ^ y.cell);
    let (dy_left, dy_right) = (l.lower(left_is_up, y.fraction), l.lower(!left_is_up, y.fraction));
    let zero = l.float(0.0);
    let third_is_right = l.less(l.abs(dy_left), x.fraction);
    let dx = x.fraction * PLANE[0];
    let dx_third = dx + l.pick(third_is_right, l.float(-2.0 * PLANE[0]), l.float(PLANE[0]));

    let left = layer.key::<L>(0, x.cell);
    let third = left + l.pick_word(third_is_right, l.word(layer.step(0, 2)), l.word(layer.step(0, -1)));
    let [left, right, third] = layer.seal(l, 0, [left, left + layer.step(0, 1), third]);
    let [down, up] = layer.ends(l, 1, y.cell);
    let left_row = l.pick_word(left_is_up, up, down);
    let right_row = left_row ^ (up ^ down);
    let third = third ^ l.pick_word(third_is_right, left_row, right_row);

    let sides = plus(
        corner::<L, 2>(l, left ^ left_row, [dx, dy_left, zero, zero]),
        corner::<L, 2>(l, right ^ right_row, [dx - PLANE[0], dy_right, zero, zero]),
    );
    let dy_third = l.lower(!(left_is_up ^ third_is_right), y.fraction);
    plus(sides, corner::<L, 2>(l, third, [dx_third, dy_third, zero, zero]))
}

/// The whole part of `value + 0.5`, and what is left of `value` without it, in `-0.5..=0.5`.
#[inline(always)]
fn split<L: Lanes>(l: L, value: L::F) -> (L::U, L::F) {
    let whole = value + TO_WHOLE;
    (l.bits(whole) - TO_WHOLE.to_bits(), value - (whole - TO_WHOLE))
}

/// In 3D the corners lie on upright lines, which form triangles when seen from above. Neighbouring lines are staggered
/// by a third, so a tetrahedron has its corners at four heights in a row, the first and last on the same line.
pub(crate) struct Prism<L: Lanes> {
    /// The combined x and z keys of the three lines, lowest corner first.
    pub(crate) keys: [L::U; 3],
    pub(crate) dx: [L::F; 3],
    pub(crate) dz: [L::F; 3],
    /// The height of the lowest corner in thirds of a cell, from the bottom of the point's cell.
    pub(crate) lowest: L::U,
    dy: L::F,
}

impl<L: Lanes> Prism<L> {
    /// In Perlin's skewed coordinates, the lattice's are x = v - w, y = u + v + w and z = 2u - v - w.
    #[inline(always)]
    pub(crate) fn around(l: L, layer: &Layer, x: Spot<L>, y_fraction: L::F, z: Spot<L>) -> Self {
        let y = y_fraction - 0.5;
        let (whole_u, u) = split(l, y + (z.fraction + z.fraction));
        let (whole_v, v) = split(l, y - z.fraction + x.fraction);
        let (whole_w, w) = split(l, y - z.fraction - x.fraction);
        let (dx, dz) = (v - w, (u + u - (v + w)) * SPACE[2]);
        let (u_is_first, u_is_last, right) = (l.less(l.max(v, w), u), l.less(u, l.min(v, w)), l.less(w, v));

        let side = l.pick(right, l.float(1.0), l.float(-1.0));
        let side_key = l.pick_word(right, l.word(layer.step(0, 1)), l.word(layer.step(0, -1)));
        let key = layer.key::<L>(0, x.cell + x.cell + whole_v - whole_w);
        let (second, third) =
            (l.pick_word(u_is_first, l.word(0), side_key), l.pick_word(u_is_last, l.word(0), side_key));
        let x_keys = layer.seal(l, 0, [key, key + second, key + third]);

        let key = layer.key::<L>(2, z.cell * 6 + (whole_u + whole_u) - (whole_v + whole_w));
        let second = l.pick_word(u_is_first, l.word(layer.step(2, 2)), l.word(layer.step(2, -1)));
        let third = l.pick_word(u_is_last, l.word(layer.step(2, -2)), l.word(layer.step(2, 1)));
        let z_keys = layer.seal(l, 2, [key, key + second, key + third]);
        Self {
            keys: [x_keys[0] ^ z_keys[0], x_keys[1] ^ z_keys[1], x_keys[2] ^ z_keys[2]],
            dx: [dx, dx - l.pick(u_is_first, l.float(0.0), side), dx - l.pick(u_is_last, l.float(0.0), side)],
            dz: [
                dz,
                dz - l.pick(u_is_first, l.float(2.0 * SPACE[2]), l.float(-SPACE[2])),
                dz - l.pick(u_is_last, l.float(-2.0 * SPACE[2]), l.float(SPACE[2])),
            ],
            lowest: whole_u + (whole_v + whole_w),
            dy: (u + (v + w) + 1.5) * SPACE[1],
        }
    }

    #[inline(always)]
    fn corner(&self, l: L, height: usize, y_key: L::U) -> Sample<L> {
        let (line, dy) = (height % 3, self.dy - height as f32 * SPACE[1]);
        corner::<L, 3>(l, join::<L, 3>(y_key, self.keys[line]), [self.dx[line], dy, self.dz[line], l.float(0.0)])
    }
}

#[inline(always)]
fn space<L: Lanes>(l: L, layer: &Layer, [x, y, z, _]: [Spot<L>; 4]) -> Sample<L> {
    let prism = Prism::around(l, layer, x, y.fraction, z);
    let key = layer.key::<L>(1, y.cell * 3 + prism.lowest);
    let keys = layer.seal(l, 1, [key, key + layer.step(1, 1), key + layer.step(1, 2), key + layer.step(1, 3)]);
    plus(
        plus(prism.corner(l, 0, keys[0]), prism.corner(l, 3, keys[3])),
        plus(prism.corner(l, 1, keys[1]), prism.corner(l, 2, keys[2])),
    )
}

/// Multiplies by a Hadamard matrix, which is its own transpose. It links Perlin's skewed coordinates with the
/// lattice's, and puts the short diagonal of the skewed cube along w.
macro_rules! hadamard {
    ($values:expr) => {{
        let [a, b, c, d] = $values;
        [(a + d) - (b + c), (b + d) - (a + c), (c + d) - (a + b), (a + d) + (b + c)]
    }};
}

#[inline(always)]
fn hyperspace<L: Lanes>(l: L, layer: &Layer, spots: [Spot<L>; 4]) -> Sample<L> {
    let skewed = hadamard!([spots[0].fraction, spots[1].fraction, spots[2].fraction, spots[3].fraction - 0.5]);
    let (mut wholes, mut rests, mut ranks) = ([l.word(0); 4], skewed, [l.float(0.0); 4]);
    for axis in 0..4 {
        (wholes[axis], rests[axis]) = split(l, skewed[axis]);
        for earlier in 0..axis {
            let ahead = l.pick(l.less(rests[earlier], rests[axis]), l.float(1.0), l.float(0.0));
            ranks[earlier] = ranks[earlier] + ahead;
            ranks[axis] = ranks[axis] - ahead + 1.0;
        }
    }
    let mut sum = Sample::flat(l, l.float(0.0));
    for steps in 0..5_u8 {
        let (mut corner_at, mut from_corner) = (wholes, rests);
        for axis in 0..4 {
            let stepped = l.less(ranks[axis], l.float(steps.into()));
            corner_at[axis] = wholes[axis] + l.pick_word(stepped, l.word(1), l.word(0));
            from_corner[axis] = rests[axis] + l.pick(stepped, l.float(-0.5), l.float(0.5));
        }
        let (coordinates, mut offset, mut keys) = (hadamard!(corner_at), hadamard!(from_corner), wholes);
        for axis in 0..4 {
            offset[axis] = offset[axis] * HYPERSPACE[axis];
            keys[axis] = layer.seal(l, axis, [layer.key::<L>(axis, (spots[axis].cell << 2) + coordinates[axis])])[0];
        }
        sum = plus(sum, corner::<L, 4>(l, join::<L, 4>(keys[0] ^ keys[1], keys[2] ^ keys[3]), offset));
    }
    sum
}
