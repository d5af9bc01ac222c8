//! Simplex noise down the columns of a grid.
//!
//! Along a column, a corner contributes `falloff(closeness - dy²) * (value + slope * dy)`, where `closeness` and `value`
//! hold at the corner's own height. Only `dy` changes from row to row, and it is the same for the whole row.

use fearless_simd::Simd;

use super::tile::{Columns, GridKernel, Tile};
use crate::block::{BLOCK, Block, vector_count};
use crate::kernels::simplex::{Prism, SPACING_2D, SPACING_3D, Simplex, falloff};
use crate::kernels::{gradient, join_keys};
use crate::lanes::{Lanes, optimized_once};
use crate::lattice::Positions;

/// In 2D, the corners that can reach a sample: two of the lattice row below it, and two of the row above.
const CORNERS_2D: usize = 4;
/// In 3D, the corners that can reach a sample: the five nearest in height.
const CORNERS_3D: usize = 5;
/// The slots of the ring that those are kept in: a power of two, so that heights may wrap.
const RING: usize = CORNERS_3D.next_power_of_two();

/// A corner's `value` and `slope` in the formula above, for each column.
type Ramp = [Block<f32>; 2];

impl GridKernel for Simplex {
    const SHARES_2D_AND_3D: bool = true;

    #[inline(always)]
    fn add_tile<S: Simd>(self, simd: S, is_3d: bool, tile: &Tile<'_>, columns: &mut Columns, out: &mut [f32]) {
        if is_3d { add_tile_3d(simd, tile, columns, out) } else { add_tile_2d(simd, tile, columns, out) }
    }
}

/// The formula above, for the `n`th vector of columns.
#[inline(always)]
fn contribution<S: Simd, const D: usize>(
    simd: S,
    n: usize,
    closeness: &Block<f32>,
    [value, slope]: &Ramp,
    dy: S::f32s,
) -> S::f32s {
    optimized_once!(simd, {
        falloff::<S, D>(simd, closeness.at(simd, n) - dy * dy) * (value.at(simd, n) + slope.at(simd, n) * dy)
    })
}

/// A row of the grid lies between an even and an odd row of the lattice. The two corners of each have the slots
/// `2 * parity` and `2 * parity + 1`, so a step into the next cell replaces only one pair.
#[inline(always)]
fn add_tile_2d<S: Simd>(simd: S, tile: &Tile<'_>, columns: &mut Columns, out: &mut [f32]) {
    let octave = &tile.octave;
    let [xs, ys, ..] = tile.positions;
    let x_vectors = vector_count::<S>(tile.size[0]);
    let scale = tile.scale(Simplex::normalizer(2));
    let Columns { floats, keys, more_floats, .. } = columns;
    let (dxs, closenesses) = floats.split_at_mut(CORNERS_2D);
    let ramps: &mut [Ramp] = more_floats.blocks().as_chunks_mut().0;

    // 1. All lattice rows of one parity have their corners at the same x, so a column measures to them only once.
    for n in 0..x_vectors {
        let x = xs.at(simd, n);
        for slot in 0..CORNERS_2D {
            // A row has a corner at every second x. If the cell starts at one, the two are at 0 and 2 from its start,
            // and else at 1 and -1.
            let starts_between = simd.is_odd(x.cell + (slot / 2) as u32);
            let [if_between, otherwise] = if slot % 2 == 0 { [1, 0] } else { [-1, 2] };
            let corner_x = simd.select_uint(starts_between, simd.uint(if_between as u32), simd.uint(otherwise as u32));
            let dx = (x.fraction - simd.signed_float(corner_x)) * SPACING_2D[0];
            // The ramps take the scale along, so that no sample has to be scaled.
            dxs[slot].set(n, dx * scale);
            closenesses[slot].set(n, simd.float(1.0) - dx * dx);
            keys[slot].set(n, octave.finish_key(simd, 0, octave.raw_key::<S>(0, x.cell + corner_x)));
        }
    }

    let mut stored_rows = [None; 2];
    for y in 0..tile.size[1] {
        let cell = ys.cells.0[y];
        let fraction = ys.fractions.0[y];

        // 2. Hash the corners of each lattice row that the last grid row did not have.
        let mut dys = [simd.float(0.0); 2];
        for parity in 0..2 {
            // 0 if the row of this parity is the cell's lower one, and 1 if it is the upper.
            let above = (cell ^ parity as u32) & 1;
            let lattice_row = cell.wrapping_add(above);
            dys[parity] = simd.float(fraction - above as f32);
            if stored_rows[parity].replace(lattice_row) == Some(lattice_row) {
                continue;
            }
            let row_key = octave.key(1, lattice_row);
            for n in 0..x_vectors {
                for slot in [2 * parity, 2 * parity + 1] {
                    let [slope_x, slope_y, ..] = gradient::<S, 2>(simd, keys[slot].at(simd, n) ^ row_key);
                    let [values, slopes] = &mut ramps[slot];
                    values.set(n, slope_x * dxs[slot].at(simd, n));
                    slopes.set(n, slope_y * scale);
                }
            }
        }

        // 3. Sum all four. Where one is out of reach, its falloff is 0.
        tile.add_row(
            simd,
            tile.row(y, 0, out),
            #[inline(always)]
            |n| {
                let even = contribution::<S, 2>(simd, n, &closenesses[0], &ramps[0], dys[0])
                    + contribution::<S, 2>(simd, n, &closenesses[1], &ramps[1], dys[0]);
                let odd = contribution::<S, 2>(simd, n, &closenesses[2], &ramps[2], dys[1])
                    + contribution::<S, 2>(simd, n, &closenesses[3], &ramps[3], dys[1]);
                even + odd
            },
        );
    }
}

/// A column stands in a [`Prism`] between three upright lines of corners. Going up, each line in turn has a corner:
/// line `k` has those whose height, in thirds of a cell, is `k` modulo 3.
#[inline(always)]
fn add_tile_3d<S: Simd>(simd: S, tile: &Tile<'_>, columns: &mut Columns, out: &mut [f32]) {
    let octave = &tile.octave;
    let [xs, ys, zs] = tile.positions;
    let x_vectors = vector_count::<S>(tile.size[0]);
    let scale = tile.scale(Simplex::normalizer(3));
    let Columns { floats, keys, most_floats, .. } = columns;
    // Each of the three lines has three blocks: dx, dz and the closeness.
    let lines = floats.as_chunks_mut::<3>().0;
    let ring: &mut [Ramp] = &mut most_floats.blocks().as_chunks_mut().0[..RING];
    // The ring keeps each corner at its height modulo its length, so going up a row moves nothing.
    let rows = RowCorners::of_rows(ys, tile.size[1]);

    for z in 0..tile.size[2] {
        // 1. Find each column's three lines, and measure to them.
        for n in 0..x_vectors {
            let prism = Prism::around(simd, octave, xs.at(simd, n), simd.float(0.0), zs.splat(simd, z));
            // The prism lists its lines from its lowest corner on. That is at the height 0, -1 or -2, which says how
            // far the list must be rotated.
            let lowest = simd.signed_float(prism.lowest);
            let by_one = simd.less(simd.abs(lowest + 1.0), simd.float(0.5));
            let by_two = simd.less(simd.abs(lowest + 2.0), simd.float(0.5));
            for (line, [dxs, dzs, closenesses]) in lines.iter_mut().enumerate() {
                let next = (line + 1) % 3;
                let last = (line + 2) % 3;
                let dx = simd.select(by_one, prism.dx[next], simd.select(by_two, prism.dx[last], prism.dx[line]));
                let dz = simd.select(by_one, prism.dz[next], simd.select(by_two, prism.dz[last], prism.dz[line]));
                let key = simd.select_uint(by_two, prism.keys[last], prism.keys[line]);
                keys[line].set(n, simd.select_uint(by_one, prism.keys[next], key));
                dxs.set(n, dx * scale);
                dzs.set(n, dz * scale);
                closenesses.set(n, simd.float(1.0) - (dx * dx + dz * dz));
            }
        }

        for (y, row) in rows.iter().enumerate().take(tile.size[1]) {
            let RowCorners { lowest, dy, lowest_line, shared } = *row;
            // Of the row's `k`th corner from below. The table is a quicker remainder by 3.
            let line_of = |k: usize| [0, 1, 2, 0, 1, 2, 0, 1][(usize::from(lowest_line) + k) % 8];
            let slot_of = |k: usize| lowest.wrapping_add(k as u32) as usize % RING;

            // 2. Hash the corners that the last row did not have.
            for k in shared.into()..CORNERS_3D {
                let y_key = simd.uint(octave.key(1, lowest.wrapping_add(k as u32)));
                let [dxs, dzs, _] = &lines[line_of(k)];
                let line_keys = &keys[line_of(k)];
                let [values, slopes] = &mut ring[slot_of(k)];
                for n in 0..x_vectors {
                    let key = join_keys::<S, 3>(y_key, line_keys.at(simd, n));
                    let [slope_x, slope_y, slope_z, _] = gradient::<S, 3>(simd, key);
                    values.set(n, slope_x * dxs.at(simd, n) + slope_z * dzs.at(simd, n));
                    slopes.set(n, slope_y * scale);
                }
            }

            // 3. Sum all five, line by line. Corners 0 and 3 share a line, and so do 1 and 4.
            let closenesses = [&lines[line_of(0)][2], &lines[line_of(1)][2], &lines[line_of(2)][2]];
            let ramps = [&ring[slot_of(0)], &ring[slot_of(1)], &ring[slot_of(2)], &ring[slot_of(3)], &ring[slot_of(4)]];
            let third = SPACING_3D[1];
            let dy = simd.float(dy);
            let dys = [dy + 2.0 * third, dy + third, dy, dy - third, dy - 2.0 * third];
            tile.add_row(
                simd,
                tile.row(y, z, out),
                #[inline(always)]
                |n| {
                    let first_line = contribution::<S, 3>(simd, n, closenesses[0], ramps[0], dys[0])
                        + contribution::<S, 3>(simd, n, closenesses[0], ramps[3], dys[3]);
                    let second_line = contribution::<S, 3>(simd, n, closenesses[1], ramps[1], dys[1])
                        + contribution::<S, 3>(simd, n, closenesses[1], ramps[4], dys[4]);
                    first_line + second_line + contribution::<S, 3>(simd, n, closenesses[2], ramps[2], dys[2])
                },
            );
        }
    }
}

/// The five corners that can reach a row of a 3D grid. Their heights are the same in every column and slice.
#[derive(Clone, Copy, Default)]
struct RowCorners {
    /// The height of the lowest, in thirds of a cell.
    lowest: u32,
    /// The row's offset from the middle one.
    dy: f32,
    lowest_line: u8,
    /// How many of them the row before had too.
    shared: u8,
}

impl RowCorners {
    #[inline(always)]
    fn of_rows(ys: &Positions, len: usize) -> [Self; BLOCK] {
        const CORNERS: i64 = CORNERS_3D as i64;
        let mut rows = [Self::default(); BLOCK];
        // So far below any height that the first row shares nothing.
        let mut last_lowest = i64::MIN / 2;
        for ((row, &cell), &fraction) in rows.iter_mut().zip(&ys.cells.0).zip(&ys.fractions.0).take(len) {
            let thirds = fraction * 3.0;
            // The middle corner is the one nearest to the row: at 0, 1, 2 or 3 thirds of its cell.
            let middle = (thirds + 0.5) as u8;
            let lowest = 3 * i64::from(cell) + i64::from(middle) - CORNERS / 2;
            // A period or a wrapping cell can make the rise negative.
            let rise = lowest - last_lowest;
            *row = Self {
                lowest: lowest as u32,
                dy: (thirds - f32::from(middle)) * SPACING_3D[1],
                // Two lines before the middle one's is one line after it.
                lowest_line: (middle + 1) % 3,
                shared: if (0..CORNERS).contains(&rise) { (CORNERS - rise) as u8 } else { 0 },
            };
            last_lowest = lowest;
        }
        rows
    }
}
