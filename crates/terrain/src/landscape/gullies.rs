//! Erosion without simulation: stripes that run down the slope, each octave steered by those before it, so that they
//! branch. The idea is Clay John's, as developed by Fewes and by Rune Skovbo Johansen.

use super::{PADDED, Piece};
use crate::math::{ease, max, min, round, vectorized};

/// Stripes on a grid of cells. The grid is turned by whole numbers, which is exact anywhere, so that it does not show.
#[derive(Clone, Copy)]
struct Octave {
    /// The grid's first axis.
    axis: [u32; 2],
    /// A cell is `2^power` over the length of `axis` wide.
    power: u32,
    /// In tiles, on a slope of 1.
    depth: f32,
}

/// Cells of 39, 18, 9 and 4.5 tiles.
const OCTAVES: [Octave; 4] = [
    Octave { axis: [12, 5], power: 9, depth: 3.0 },
    Octave { axis: [7, 12], power: 8, depth: 1.4 },
    Octave { axis: [11, 9], power: 7, depth: 0.5 },
    Octave { axis: [14, 3], power: 6, depth: 0.18 },
];

/// A wave like the cosine of `turns` whole turns.
#[inline(always)]
fn wave(turns: f32) -> f32 {
    let triangle = 1.0 - 4.0 * (turns - round(turns)).abs();
    triangle * (1.5 - 0.5 * triangle * triangle)
}

/// The length of a vector to a thousandth, without a square root, which would keep the loop from being vectorised.
#[inline(always)]
fn length(x: f32, y: f32) -> f32 {
    let guess = max(x.abs(), y.abs()) * 0.96 + min(x.abs(), y.abs()) * 0.4 + 1e-6;
    0.5 * (guess + (x * x + y * y) / guess)
}

/// Writes `piece.gullies`, and turns `piece.valleys.uphill` with them.
pub(super) fn carve(salt: u32, len: usize, piece: &mut Piece) {
    piece.gullies[..len].fill(0.0);
    for octave in OCTAVES {
        vectorized!(add(octave, salt.rotate_left(7 * octave.power), len.min(PADDED), piece));
    }
}

#[inline(always)]
fn add(Octave { axis: [a, b], power, depth }: Octave, salt: u32, len: usize, piece: &mut Piece) {
    let (mask, to_cell) = ((1 << power) - 1, 1.0 / (1 << power) as f32);
    let scale = libm::sqrtf((a * a + b * b) as f32);
    let (axis_x, axis_y, branching) = (a as f32 / scale, b as f32 / scale, 6.0 * depth * scale * to_cell);
    for n in 0..len {
        let (x, y) = (piece.tiles[0][n].wrapping_add(salt), piece.tiles[1][n]);
        let (x, y) =
            (x.wrapping_mul(a).wrapping_add(y.wrapping_mul(b)), y.wrapping_mul(a).wrapping_sub(x.wrapping_mul(b)));
        let (fx, fy) = ((x & mask) as i32 as f32 * to_cell, (y & mask) as i32 as f32 * to_cell);
        let (up_x, up_y) = (piece.valleys.uphill[0][n], piece.valleys.uphill[1][n]);
        let slope = length(up_x, up_y);
        let to_unit = 1.0 / (slope + 0.05);
        let (across_x, across_y) = (-up_y * to_unit, up_x * to_unit);

        // Each corner of the cell is the pivot of a wave of its own phase.
        let (key_x, key_y) = ((x >> power).wrapping_mul(0x9E37_79B1), (y >> power).wrapping_mul(0x85EB_CA77) ^ salt);
        // The next cell wraps round where the coordinates do.
        let next_x = (x.wrapping_add(1 << power) >> power).wrapping_mul(0x9E37_79B1);
        let next_y = (y.wrapping_add(1 << power) >> power).wrapping_mul(0x85EB_CA77) ^ salt;
        let (blend_x, blend_y) = (fx * fx * (3.0 - 2.0 * fx), fy * fy * (3.0 - 2.0 * fy));
        let (step_x, step_y) = (across_x * axis_x + across_y * axis_y, across_y * axis_x - across_x * axis_y);
        let turns = fx * step_x + fy * step_y;
        let (mut cosine, mut sine) = (0.0, 0.0);
        for (key_y, back_y, share_y) in [(key_y, 0.0, 1.0 - blend_y), (next_y, step_y, blend_y)] {
            for (key_x, back_x, share_x) in [(key_x, 0.0, 1.0 - blend_x), (next_x, step_x, blend_x)] {
                let key = key_x ^ key_y;
                let phase = f32::from_bits((key ^ key >> 15).wrapping_mul(0x2C1B_3C6D) >> 9 | 0x3F80_0000);
                let turns = turns - back_x - back_y + phase;
                cosine += wave(turns) * (share_x * share_y);
                sine += wave(turns - 0.25) * (share_x * share_y);
            }
        }
        // Where the waves cancel they are partly restored. On crests and floors, which have no way down, they fade.
        let strength = ease(slope, 0.0, 0.6) / max(length(cosine, sine), 0.5);
        piece.gullies[n] += cosine * strength * depth;
        let turn = sine * strength * branching;
        piece.valleys.uphill[0][n] = up_x - across_x * turn;
        piece.valleys.uphill[1][n] = up_y - across_y * turn;
    }
}
