//! Erosion without simulation: stripes that run down the slope, each octave steered by those before it, so that they
//! branch. The idea is Clay John's, as developed by Fewes and by Rune Skovbo Johansen.

use crate::math::{ease, max, min, smoothstep, vectorized, wave};

/// How strongly an octave turns `uphill` for the next ones, for each unit of its depth over its cell's width.
const BRANCHING: f32 = 6.0;
/// The length of `uphill` from which gullies have their full depth.
const FULL_DEPTH_SLOPE: f32 = 0.6;
/// Added to that length before it divides, so that stripes widen on flat ground instead of spinning.
const LEAST_SLOPE: f32 = 0.05;
/// Waves that have cancelled to less than this are not scaled back up to 1.
const LEAST_AMPLITUDE: f32 = 0.5;
/// Odd multipliers that hash a cell's column, its row, and the two together.
const HASH_X: u32 = 0x9E37_79B1;
const HASH_Y: u32 = 0x85EB_CA77;
const HASH_CORNER: u32 = 0x2C1B_3C6D;

/// Stripes on a grid of cells. The grid is turned by whole numbers, which is exact anywhere, so that it does not show.
#[derive(Clone, Copy)]
pub(crate) struct Octave {
    /// The grid's first axis.
    pub(crate) axis: [u32; 2],
    /// A cell is `2^power` over the length of `axis` wide.
    pub(crate) power: u32,
    /// In tiles, on a slope of 1.
    pub(crate) depth: f32,
}

/// A random number of turns, from 1 to 2: 23 bits of a hash as the mantissa of a float.
#[inline(always)]
fn phase(key: u32) -> f32 {
    let hash = (key ^ (key >> 15)).wrapping_mul(HASH_CORNER);
    f32::from_bits((hash >> 9) | 1.0_f32.to_bits())
}

/// The length of a vector to a thousandth, without a square root, which would keep the loop from being vectorised.
#[inline(always)]
pub(crate) fn length(x: f32, y: f32) -> f32 {
    // The "alpha max plus beta min" estimate, then one step of Heron's method.
    let guess = max(x.abs(), y.abs()) * 0.96 + min(x.abs(), y.abs()) * 0.4 + 1e-6;
    0.5 * (guess + (x * x + y * y) / guess)
}

/// Adds an octave to `gullies` at each of the `tiles`, and turns the way uphill with it.
pub(crate) fn add(
    octave: Octave,
    salt: u32,
    [xs, ys]: [&[u32]; 2],
    up_xs: &mut [f32],
    up_ys: &mut [f32],
    gullies: &mut [f32],
) {
    // Each octave turns the salt another way, so that their grids and phases are unrelated.
    vectorized!(add_octave(octave, salt.rotate_left(7 * octave.power), xs, ys, up_xs, up_ys, gullies));
}

#[inline(always)]
fn add_octave(
    Octave { axis: [a, b], power, depth }: Octave,
    salt: u32,
    xs: &[u32],
    ys: &[u32],
    up_xs: &mut [f32],
    up_ys: &mut [f32],
    gullies: &mut [f32],
) {
    // Equal lengths save the checks of bounds.
    let len = xs.len();
    let ys = &ys[..len];
    let up_xs = &mut up_xs[..len];
    let up_ys = &mut up_ys[..len];
    let gullies = &mut gullies[..len];
    let within_cell = (1 << power) - 1;
    let to_cell = 1.0 / (1 << power) as f32;
    let axis_length = libm::sqrtf((a * a + b * b) as f32);
    let axis_x = a as f32 / axis_length;
    let axis_y = b as f32 / axis_length;
    let branching = BRANCHING * depth * axis_length * to_cell;
    for n in 0..len {
        // 1. Turn the tile onto the grid, and find how far across its cell it lies.
        let tile_x = xs[n].wrapping_add(salt);
        let tile_y = ys[n];
        let x = tile_x.wrapping_mul(a).wrapping_add(tile_y.wrapping_mul(b));
        let y = tile_y.wrapping_mul(a).wrapping_sub(tile_x.wrapping_mul(b));
        // By way of `i32`, which every instruction set converts in one step.
        let fraction_x = (x & within_cell) as i32 as f32 * to_cell;
        let fraction_y = (y & within_cell) as i32 as f32 * to_cell;

        // 2. A wave that travels along the contour has crests that run down the slope.
        let up_x = up_xs[n];
        let up_y = up_ys[n];
        let slope = length(up_x, up_y);
        let to_unit = 1.0 / (slope + LEAST_SLOPE);
        let contour_x = -up_y * to_unit;
        let contour_y = up_x * to_unit;
        // The turns that the wave makes over one cell, along each axis of the grid.
        let step_x = contour_x * axis_x + contour_y * axis_y;
        let step_y = contour_y * axis_x - contour_x * axis_y;
        let turns = fraction_x * step_x + fraction_y * step_y;

        // 3. Blend four such waves, each with its own phase at one corner of the cell. Adding a cell before the shift
        //    makes the next cell wrap round where the coordinates do.
        let key_x = (x >> power).wrapping_mul(HASH_X);
        let key_y = (y >> power).wrapping_mul(HASH_Y) ^ salt;
        let next_key_x = (x.wrapping_add(1 << power) >> power).wrapping_mul(HASH_X);
        let next_key_y = (y.wrapping_add(1 << power) >> power).wrapping_mul(HASH_Y) ^ salt;
        let blend_x = smoothstep(fraction_x);
        let blend_y = smoothstep(fraction_y);
        let mut cosine = 0.0;
        let mut sine = 0.0;
        for (key_y, corner_turns_y, share_y) in [(key_y, 0.0, 1.0 - blend_y), (next_key_y, step_y, blend_y)] {
            for (key_x, corner_turns_x, share_x) in [(key_x, 0.0, 1.0 - blend_x), (next_key_x, step_x, blend_x)] {
                let turns = turns - corner_turns_x - corner_turns_y + phase(key_x ^ key_y);
                cosine += wave(turns) * (share_x * share_y);
                sine += wave(turns - 0.25) * (share_x * share_y);
            }
        }

        // 4. Where the waves cancel they are partly restored. On crests and floors, which have no way down, they fade.
        let strength = ease(slope, 0.0, FULL_DEPTH_SLOPE) / max(length(cosine, sine), LEAST_AMPLITUDE);
        gullies[n] += cosine * strength * depth;

        // 5. The sine is the slope of the gully's sides. Adding it makes the next octave run down them, as branches.
        let turn = sine * strength * branching;
        up_xs[n] = up_x - contour_x * turn;
        up_ys[n] = up_y - contour_y * turn;
    }
}
