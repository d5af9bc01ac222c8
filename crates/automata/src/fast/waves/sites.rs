//! Reads a tile's cells, and works out its sites, wet faces and surfaces, as `Field::read` does in the reference.

use fearless_simd::prelude::*;
use fearless_simd::u8x16;

use super::tile::{
    LANES, LEN, MARGIN, Mask, PER_ROW, STEP, Tile, WIDTH, Words, X, Y, index, is_airy, is_liquid, only, row_and_column,
    vector, vectors_in, widen,
};
use crate::Material;
use crate::fast::{Context, SIDE};
use crate::rules::waves::numbers::KEPT_FILL;
use crate::rules::waves::{Kind, Site};
use crate::storage::Ranking;
use crate::storage::lanes::{Lanes, load, ones, store};
use crate::storage::line::{CellLine, RANK};

/// The cells of the world as the field sees them. No thread changes them while the field is updated.
#[derive(Clone, Copy)]
pub(super) struct Cells<'a> {
    pub(super) lines: &'a [CellLine],
    pub(super) is_active: &'a [bool],
    pub(super) pitch: usize,
    pub(super) bands: usize,
    pub(super) context: Context<'a>,
}

impl<'a> Cells<'a> {
    /// The line that holds a place and those above it, if its chunk is active.
    #[inline(always)]
    fn lines_from(&self, [x, y]: [i32; 2]) -> Option<&'a [CellLine]> {
        let strip = usize::try_from(x).ok()? / SIDE;
        let y = usize::try_from(y).ok().filter(|y| y / SIDE < self.bands)?;
        self.is_active.get(strip * self.bands + y / SIDE)?.then(|| &self.lines[strip * self.pitch + y..])
    }

    pub(super) fn rank(&self, place: [i32; 2]) -> u8 {
        self.lines_from(place).map_or(self.context.ranking.wall, |lines| lines[0].0[RANK][place[0] as usize % SIDE])
    }

    pub(super) fn material(&self, rank: u8) -> &'a Material {
        self.context.materials.of(self.context.ranking.id(rank))
    }
}

/// What a tile holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Contents {
    /// No liquid is near enough to its chunk to matter.
    Dry,
    /// All of it is the liquid of this rank, so it needs no masks.
    Plain(u8),
    Mixed,
}

impl Tile {
    /// Copies the ranks, and finds the wet rows.
    #[inline(always)]
    pub(super) fn read_ranks<S: Simd>(&mut self, simd: S, cells: &Cells<'_>) -> Contents {
        /// A grain on liquid is wet, its faces are, and the faces beside those get a speed.
        const NEAR: usize = 4;
        let ranking = cells.context.ranking;
        let [left, bottom] = self.origin;

        // 1. Copy them from the nine chunks. The row under the tile comes too, as a grain in the tile may lie on it.
        for (first_row, count) in [(-1, MARGIN + 1), (MARGIN as i32, SIDE), ((MARGIN + SIDE) as i32, MARGIN)] {
            let rows = &mut self.ranks[index(0, 0).wrapping_add_signed(first_row as isize * WIDTH as isize)..];
            let rows = &mut rows.as_chunks_mut::<WIDTH>().0[..count];
            let lines_at = |column: usize| cells.lines_from([left + column as i32, bottom + first_row]);
            copy_ranks::<MARGIN>(rows, 0, lines_at(0), SIDE - MARGIN, ranking.wall);
            copy_ranks::<SIDE>(rows, MARGIN, lines_at(MARGIN), 0, ranking.wall);
            copy_ranks::<MARGIN>(rows, MARGIN + SIDE, lines_at(MARGIN + SIDE), 0, ranking.wall);
        }

        // 2. Is it all one liquid?
        let first = self.ranks[index(0, 0)];
        let all = &self.ranks[index(0, 0) - WIDTH..index(0, WIDTH)];
        if ranking.is_liquid(first) && all.iter().fold(0, |unlike, rank| unlike | (rank ^ first)) == 0 {
            self.wet_rows = 0..WIDTH;
            return Contents::Plain(first);
        }

        // 3. Find the rows with liquid. Each counts as one higher, which is where grains on it are.
        let mut is_near = false;
        let mut wet_rows = 0_u128;
        for (row, ranks) in all.as_chunks::<WIDTH>().0.iter().enumerate() {
            if has_liquid(simd, ranks, ranking) {
                wet_rows |= 1 << row;
                let is_in_reach = (MARGIN - NEAR..=MARGIN + SIDE + NEAR).contains(&row);
                is_near =
                    is_near || (is_in_reach && has_liquid(simd, &ranks[MARGIN - NEAR..MARGIN + SIDE + NEAR], ranking));
            }
        }
        if !is_near {
            return Contents::Dry;
        }
        let end = (u128::BITS - wet_rows.leading_zeros()) as usize;
        self.wet_rows = (wet_rows.trailing_zeros() as usize).saturating_sub(1)..end.min(WIDTH);
        Contents::Mixed
    }

    /// Works out `kind`, `weight` and `thickness`.
    #[inline(always)]
    pub(super) fn classify<S: Simd>(&mut self, simd: S, cells: &Cells<'_>) {
        let ranking = cells.context.ranking;
        let rows = self.rows(4, MARGIN);

        // 1. Look up the properties of liquids, as bytes.
        let [weights, thicknesses] = bytemuck::cast_mut::<_, [[u8; LEN]; 2]>(&mut self.scratch[0].0);
        for at in (index(0, rows.start)..index(0, rows.end)).step_by(Lanes::<S>::LEN) {
            let rank = load(simd, &self.ranks, at);
            store::<S>(ranking.weight.look_up(simd, rank), weights, at);
            store::<S>(ranking.thickness.look_up(simd, rank), thicknesses, at);
        }

        // 2. Widen them. It goes downward, because it changes the ranks of grains that the row above must still see.
        let [air, first_powder, first_fixed] = [ranking.air, ranking.first_powder, ranking.first_fixed].map(i16::from);
        for at in vectors_in(&rows).rev().map(vector) {
            let [row, column] = row_and_column(at);
            let rank = widen(simd, &self.ranks, at);
            let is_fluid = rank.simd_lt(first_powder);
            self.kind.set(at, only(rank.simd_gt(air), rank + 1) | (!is_fluid).to_vector());
            // A tile starts at a multiple of four rows. This is `weight_in_row`, which keeps 0 at 0.
            self.weight.set(at, (widen(simd, weights, at) + (row & 3) as i16) >> 2);
            self.thickness.set(at, widen(simd, thicknesses, at));

            // 3. Few grains lie on liquid, so they go one at a time.
            let below = widen(simd, &self.ranks, at - WIDTH);
            let is_afloat = !is_fluid & rank.simd_lt(first_fixed) & below.simd_gt(air) & below.simd_lt(first_powder);
            for lane in ones(is_afloat.to_bitmask()) {
                let site = grain_at(cells, [self.origin[0] + (column + lane) as i32, self.origin[1] + row as i32]);
                self.kind.0[at + lane] = site.kind.0;
                self.weight.0[at + lane] = site.weight;
                self.thickness.0[at + lane] = -site.burden;
                if site.kind.is_liquid() {
                    // So that it is labelled as part of the liquid's body.
                    self.ranks[at + lane] = self.ranks[at + lane - WIDTH];
                }
            }
        }
    }

    /// Whether liquid could pass each face, and whether it has liquid on either side.
    #[inline(always)]
    pub(super) fn open_and_wet<S: Simd>(&self, simd: S, axis: usize, at: usize) -> [Mask<S>; 2] {
        let next = at + STEP[axis];
        let is_wet = self.weight.get(simd, at).simd_gt(0);
        let next_is_wet = self.weight.get(simd, next).simd_gt(0);
        let next_kind = self.kind.get(simd, next);
        let next_is_airy = if axis == Y { is_airy(next_kind) } else { next_kind.simd_eq(Kind::AIR.0) };
        let is_open = (is_wet | self.kind.get(simd, at).simd_eq(Kind::AIR.0)) & (next_is_wet | next_is_airy);
        [is_open, is_open & (is_wet | next_is_wet)]
    }

    /// Works out `is_wet` and `surface`, and drops the speeds, pressures and fills that no longer apply.
    #[inline(always)]
    pub(super) fn find_faces<S: Simd>(&mut self, simd: S) {
        self.surface_count = 0;
        self.list_near_vectors(simd);
        let mut listed = self.near.items(&(0..WIDTH));
        for number in vectors_in(&self.rows(3, MARGIN)) {
            let at = vector(number);
            let kind = self.kind.get(simd, at);
            self.pressure.set(at, only(!is_airy(kind), self.pressure.get(simd, at)));
            if listed.is_empty() || self.near.at(listed.start) != at {
                let [wet_x, wet_y] = &mut self.is_wet;
                let [rightward, upward] = &mut self.speed;
                for layer in [wet_x, wet_y, rightward, upward, &mut self.fill] {
                    layer.set(at, Words::splat(simd, 0));
                }
                continue;
            }
            listed.start += 1;
            self.find_faces_along(simd, X, at);
            self.find_faces_along(simd, Y, at);

            // A wall is -1. That is the lowest kind, and without its sign the highest, so it is never picked here.
            let mut highest = kind;
            let mut lowest = kind.cast_unsigned();
            for near in neighbours(at) {
                let other = self.kind.get(simd, near);
                highest = highest.max(other);
                lowest = lowest.min(other.cast_unsigned());
            }
            let is_at_surface = is_liquid(highest) & highest.simd_ne(lowest.cast_signed()) & kind.simd_ne(Kind::WALL.0);
            self.fill.set(at, only(is_at_surface, self.fill.get(simd, at).min(KEPT_FILL)));
            if is_at_surface.any_true() {
                self.surface[self.surface_count] = (number as u16, is_at_surface.to_bitmask() as u16);
                self.surface_count += 1;
            }
        }
    }

    /// Lists the vectors within two sites of a wet one, which is as far as a face can get a speed.
    #[inline(always)]
    fn list_near_vectors<S: Simd>(&mut self, simd: S) {
        // For each row, a bit for each of its vectors. The row is at its number plus two.
        let mut is_near = [0_u8; WIDTH + 4];
        for row in self.wet_rows.clone() {
            let mut bits = 0;
            for number in 0..PER_ROW {
                let at = vector(row * PER_ROW + number);
                // These two loads cover the vector and two sites to each side. At the ends of a row they reach into
                // another row, which can only list too much.
                let weight = self.weight.get(simd, at - 2) | self.weight.get(simd, at + 2);
                bits |= u8::from(weight.simd_ne(0).any_true()) << number;
            }
            is_near[row..][..5].iter_mut().for_each(|near| *near |= bits);
        }
        self.near.fill(&is_near[2..][..WIDTH]);
    }

    #[inline(always)]
    fn find_faces_along<S: Simd>(&mut self, simd: S, axis: usize, at: usize) {
        let [is_open, is_wet] = self.open_and_wet(simd, axis, at);
        self.is_wet[axis].set(at, is_wet.to_vector());
        self.speed[axis].set(at, only(is_open, self.speed[axis].get(simd, at)));
    }
}

/// The eight sites round one, row by row from the bottom.
#[inline(always)]
pub(super) const fn neighbours(at: usize) -> [usize; 8] {
    [at - WIDTH - 1, at - WIDTH, at - WIDTH + 1, at - 1, at + 1, at + WIDTH - 1, at + WIDTH, at + WIDTH + 1]
}

#[inline(never)]
fn grain_at(cells: &Cells<'_>, [x, y]: [i32; 2]) -> Site {
    let near = |[dx, dy]: [i32; 2]| cells.material(cells.rank([x + dx, y + dy]));
    let kind = Kind(i16::from(cells.rank([x, y - 1])) + 1);
    Site::of_grain(near([0, 0]), (near([0, -1]), kind), y, near)
}

/// Copies `COUNT` ranks of each line, from column `from` on, to column `to` of each row. With no lines, it writes walls.
#[inline(always)]
fn copy_ranks<const COUNT: usize>(
    rows: &mut [[u8; WIDTH]],
    to: usize,
    lines: Option<&[CellLine]>,
    from: usize,
    wall: u8,
) {
    match lines {
        Some(lines) => {
            for (row, line) in rows.iter_mut().zip(lines) {
                row[to..][..COUNT].copy_from_slice(&line.0[RANK][from..][..COUNT]);
            }
        }
        None => rows.iter_mut().for_each(|row| row[to..][..COUNT].fill(wall)),
    }
}

/// Whether any of 65 to 80 ranks is a liquid's.
#[inline(always)]
fn has_liquid<S: Simd>(simd: S, ranks: &[u8], ranking: &Ranking) -> bool {
    // As in `Groups::is_liquid`, what is under the first liquid wraps round to a high number.
    let first_liquid = ranking.air + 1;
    let mut lowest = u8x16::splat(simd, u8::MAX);
    for column in [0, LANES, 2 * LANES, 3 * LANES, ranks.len() - LANES] {
        lowest = lowest.min(u8x16::from_slice(simd, &ranks[column..][..LANES]) - first_liquid);
    }
    lowest.simd_lt(ranking.first_powder - first_liquid).any_true()
}
