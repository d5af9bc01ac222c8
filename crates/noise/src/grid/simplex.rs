//! Simplex noise down the columns of a grid.
//!
//! Within reach of a column, a corner's share is `falloff(reach - dy²) * (level + rise * dy)`. Only `dy` changes from
//! row to row, and it is the same for the whole row.

use fearless_simd::Simd;

use super::tile::{Columns, Tile, Walker};
use crate::kernels::simplex::{PLANE, Prism, SPACE, Simplex, TO_UNIT, falloff};
use crate::kernels::{direction, join};
use crate::lanes::{BLOCK, Lanes, Line, vectors};
use crate::layer::Spots;

impl Walker for Simplex {
    #[inline(always)]
    fn walk<S: Simd, const D: usize>(self, simd: S, tile: &Tile<'_>, columns: &mut Columns, out: &mut [f32]) {
        if const { D == 2 } { plane(simd, tile, columns, out) } else { space(simd, tile, columns, out) }
    }
}

/// `level` and `rise`.
type Ramp = [Line<f32>; 2];

#[inline(always)]
fn share<S: Simd, const D: usize>(simd: S, n: usize, reach: &Line<f32>, [level, rise]: &Ramp, dy: S::f32s) -> S::f32s {
    falloff::<S, D>(simd, reach.at(simd, n) - dy * dy) * (level.at(simd, n) + rise.at(simd, n) * dy)
}

/// A row of the grid lies between an even and an odd row of the lattice, and a column is within reach of two corners
/// of each. Those have the slots `2 * parity` and `2 * parity + 1`.
#[inline(always)]
fn plane<S: Simd>(simd: S, tile: &Tile<'_>, Columns { floats, keys }: &mut Columns, out: &mut [f32]) {
    let (layer, [xs, ys, ..], count) = (&tile.layer, tile.spots, vectors::<S>(tile.size[0]));
    let gain = tile.gain(TO_UNIT[0]);
    let (lines, _) = floats.as_chunks_mut::<4>();
    let [dxs, reaches, ..] = &mut lines[..2] else { return };
    for n in 0..count {
        let x = xs.at(simd, n);
        for slot in 0..4 {
            let between = simd.is_odd(x.cell + (slot / 2) as u32);
            let (if_between, otherwise) = if slot % 2 == 0 { (1, 0) } else { (-1, 2) };
            let along = simd.pick_word(between, simd.word(if_between as u32), simd.word(otherwise));
            let dx = (x.fraction - simd.signed(along)) * PLANE[0];
            dxs[slot].set(n, dx * gain);
            reaches[slot].set(n, simd.float(1.0) - dx * dx);
            keys[slot].set(n, layer.seal(simd, 0, [layer.key::<S>(0, x.cell + along)])[0]);
        }
    }

    let (fixed, ramps) = floats.split_at_mut(8);
    let ((dxs, reaches), ramps) = (fixed.split_at(4), ramps.as_chunks_mut::<2>().0);
    let mut held = [None; 2];
    for y in 0..tile.size[1] {
        let (cell, fraction) = (ys.cells.0[y], ys.fractions.0[y]);
        let mut dys = [simd.float(0.0); 2];
        for parity in 0..2 {
            let above = (cell ^ parity as u32) & 1;
            let lattice_row = cell.wrapping_add(above);
            dys[parity] = simd.float(fraction - above as f32);
            if held[parity].replace(lattice_row) == Some(lattice_row) {
                continue;
            }
            let key = layer.sealed(1, lattice_row);
            for n in 0..count {
                for slot in [2 * parity, 2 * parity + 1] {
                    let [gx, gy, ..] = direction::<S, 2>(simd, keys[slot].at(simd, n) ^ key);
                    ramps[slot][0].set(n, gx * dxs[slot].at(simd, n));
                    ramps[slot][1].set(n, gy * gain);
                }
            }
        }
        tile.add_row(
            simd,
            tile.row(y, 0, out),
            #[inline(always)]
            |n| {
                (share::<S, 2>(simd, n, &reaches[0], &ramps[0], dys[0])
                    + share::<S, 2>(simd, n, &reaches[1], &ramps[1], dys[0]))
                    + (share::<S, 2>(simd, n, &reaches[2], &ramps[2], dys[1])
                        + share::<S, 2>(simd, n, &reaches[3], &ramps[3], dys[1]))
            },
        );
    }
}

/// A column stands in a prism between three upright lines of corners. Going up, each line in turn has a corner, and
/// the five nearest are within reach. They are kept in a ring, at their height modulo 8.
#[inline(always)]
fn space<S: Simd>(simd: S, tile: &Tile<'_>, Columns { floats, keys }: &mut Columns, out: &mut [f32]) {
    let (layer, [xs, ys, zs, _], count) = (&tile.layer, tile.spots, vectors::<S>(tile.size[0]));
    let gain = tile.gain(TO_UNIT[1]);
    let (fixed, ramps) = floats.split_at_mut(9);
    let (lines, ramps) = (fixed.as_chunks_mut::<3>().0, ramps.as_chunks_mut::<2>().0);

    let ramps = &mut ramps[..8];
    let rungs = Rung::of_rows(ys, tile.size[1]);

    for z in 0..tile.size[2] {
        // Line k gets the corners whose height is k modulo 3.
        for n in 0..count {
            let prism = Prism::around(simd, layer, xs.at(simd, n), simd.float(0.0), zs.splat(simd, z));
            let lowest = simd.signed(prism.lowest);
            let is_second = simd.less(simd.abs(lowest + 1.0), simd.float(0.5));
            let is_third = simd.less(simd.abs(lowest + 2.0), simd.float(0.5));
            for (line, [dxs, dzs, reaches]) in lines.iter_mut().enumerate() {
                let (a, b, c) = (line % 3, (line + 1) % 3, (line + 2) % 3);
                let dx = simd.pick(is_second, prism.dx[b], simd.pick(is_third, prism.dx[c], prism.dx[a]));
                let dz = simd.pick(is_second, prism.dz[b], simd.pick(is_third, prism.dz[c], prism.dz[a]));
                let key =
                    simd.pick_word(is_second, prism.keys[b], simd.pick_word(is_third, prism.keys[c], prism.keys[a]));
                dxs.set(n, dx * gain);
                dzs.set(n, dz * gain);
                reaches.set(n, simd.float(1.0) - (dx * dx + dz * dz));
                keys[line].set(n, key);
            }
        }

        for (y, &Rung { bottom, dy, line, kept }) in rungs.iter().enumerate().take(tile.size[1]) {
            let line_of = |k: usize| [0, 1, 2, 0, 1, 2, 0, 1][(usize::from(line) + k) % 8];
            let slot_of = |k: usize| bottom.wrapping_add(k as u32) as usize % 8;
            for k in kept.into()..5 {
                let key = simd.word(layer.sealed(1, bottom.wrapping_add(k as u32)));
                let ([dxs, dzs, _], keys) = (&lines[line_of(k)], &keys[line_of(k)]);
                let [levels, rises] = &mut ramps[slot_of(k)];
                for n in 0..count {
                    let [gx, gy, gz, _] = direction::<S, 3>(simd, join::<S, 3>(key, keys.at(simd, n)));
                    levels.set(n, gx * dxs.at(simd, n) + gz * dzs.at(simd, n));
                    rises.set(n, gy * gain);
                }
            }

            let reaches = [&lines[line_of(0)][2], &lines[line_of(1)][2], &lines[line_of(2)][2]];
            let ring =
                [&ramps[slot_of(0)], &ramps[slot_of(1)], &ramps[slot_of(2)], &ramps[slot_of(3)], &ramps[slot_of(4)]];
            let dy = simd.float(dy);
            tile.add_row(
                simd,
                tile.row(y, z, out),
                #[inline(always)]
                |n| {
                    (share::<S, 3>(simd, n, reaches[0], ring[0], dy + 2.0 * SPACE[1])
                        + share::<S, 3>(simd, n, reaches[0], ring[3], dy - SPACE[1]))
                        + (share::<S, 3>(simd, n, reaches[1], ring[1], dy + SPACE[1])
                            + share::<S, 3>(simd, n, reaches[1], ring[4], dy - 2.0 * SPACE[1]))
                        + share::<S, 3>(simd, n, reaches[2], ring[2], dy)
                },
            );
        }
    }
}

/// Where a row stands among the corners of a prism, which is the same in every slice.
#[derive(Clone, Copy, Default)]
struct Rung {
    /// The height of the lowest of its five corners.
    bottom: u32,
    /// From the middle one.
    dy: f32,
    /// The line of the lowest.
    line: u8,
    /// How many of them the row before had too.
    kept: u8,
}

impl Rung {
    #[inline(always)]
    fn of_rows(ys: &Spots, rows: usize) -> [Self; BLOCK] {
        let (mut rungs, mut before) = ([Self::default(); BLOCK], i64::MIN / 2);
        for ((rung, &cell), fraction) in rungs.iter_mut().zip(&ys.cells.0).zip(ys.fractions.0).take(rows) {
            let thirds = fraction * 3.0;
            let nearest = (thirds + 0.5) as u8;
            let bottom = 3 * i64::from(cell) + i64::from(nearest) - 2;
            let kept = if (0..5).contains(&(bottom - before)) { 5 - (bottom - before) as u8 } else { 0 };
            let dy = (thirds - f32::from(nearest)) * SPACE[1];
            (*rung, before) = (Self { bottom: bottom as u32, dy, line: (nearest + 1) % 3, kept }, bottom);
        }
        rungs
    }
}
