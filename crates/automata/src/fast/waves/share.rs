//! Takes a thread's share of the strips through one round, chunk by chunk and in place.
//!
//! A tile's margin must show the planes as they were before the round, but the chunks to its left and under it have
//! been written by then. So the columns to the left are kept in *rims*, and the rows under it in [`Kept`]. The columns
//! just beyond both ends of a share are copied to rims before any thread starts.

use core::ops::Range;

use fearless_simd::prelude::*;

use super::bodies::{BORDER, Bodies};
use super::sites::{Cells, Contents};
use super::tile::{LANES, Layer, MARGIN, Tile, WIDTH, Words, X, Y, index, is_liquid, only, widen};
use super::{Report, Waves};
use crate::WorldOptions;
use crate::fast::{Context, SIDE};
use crate::planes::Plane;
use crate::rules::waves::numbers::{FULL_TIMER, LEAST_FILL, MOST_OFFERS, STILL_SPEED, STILL_SURFACE_SPEED};
use crate::rules::waves::{Kind, Offer, Round, Surface};
use crate::storage::Grid;
use crate::storage::across::cut;
use crate::storage::line::{HIGH, LOW, PlaneLine};

/// The planes of the field, in the order of the arrays here.
const PLANES: [Plane; 4] = [Plane::FlowX, Plane::FlowY, Plane::Pressure, Plane::Surface];
const PRESSURE: usize = 2;
const SURFACE: usize = 3;

/// For each plane, the columns of a margin in one row, as a tile holds them.
pub(super) type Rim = [[i16; MARGIN]; PLANES.len()];

/// For each plane, the rows of a tile that are the bottom margin of the tile above it.
type Kept = [[i16; MARGIN * WIDTH]; PLANES.len()];

/// Rims for every strip would take two bytes a cell, so a share has at least four strips on average.
pub(super) fn most_shares(grid: &Grid) -> usize {
    grid.strips.div_ceil(4)
}

/// What a tile keeps of a plane's values: these bits, less this number. Of the last plane, that is only the fill.
#[inline(always)]
fn mask_and_bias(number: usize, options: &WorldOptions) -> [i16; 2] {
    let mask = if number == SURFACE { (1 << Surface::SEEN_SHIFT) - 1 } else { -1 };
    [mask, PLANES[number].at_rest(options) as i16]
}

fn rim_of(planes: &[&mut [PlaneLine]; PLANES.len()], line: usize, first_column: usize, options: &WorldOptions) -> Rim {
    core::array::from_fn(|number| {
        let [mask, bias] = mask_and_bias(number, options);
        let line = &planes[number][line];
        core::array::from_fn(|column| (line.get(first_column + column) as i16 & mask).wrapping_sub(bias))
    })
}

impl Waves {
    pub(super) fn update_field(&mut self, grid: &mut Grid, context: Context<'_>, round: Round) {
        let Grid { strips, bands, pitch, .. } = *grid;
        let is_active = &*self.is_active;

        // 1. Cut the strips into shares of about equal work, going by the last round.
        const MOST_THREADS: usize = 64;
        /// Less work than four whole tiles does not repay waking a thread.
        const LEAST_WORK: usize = 4 * WIDTH;
        let work_of = |strip: usize| {
            let chunks = (strip * bands..(strip + 1) * bands).filter(|&chunk| is_active[chunk]);
            chunks.map(|chunk| self.reports[chunk].work()).sum::<usize>()
        };
        let total: usize = (0..strips).map(work_of).sum();
        let count = context.workers.count().min(most_shares(grid)).min(MOST_THREADS).min(total / LEAST_WORK).max(1);
        let mut starts = [strips; MOST_THREADS + 1];
        starts[0] = 0;
        let mut done = 0;
        let mut next = 1;
        for strip in 0..strips {
            let work = work_of(strip);
            if next < count && strip > 0 && (2 * done + work) * count >= 2 * total * next {
                starts[next] = strip;
                next += 1;
            }
            done += work;
        }

        let mut fields = grid.planes.iter_mut().filter(|(plane, _)| PLANES.contains(plane));
        let mut planes = PLANES.map(|_| fields.next().map_or(&mut [][..], |(_, lines)| lines));

        // 2. Copy the columns on both sides of each cut.
        for (number, &strip) in starts.iter().enumerate().take(next).skip(1) {
            let rows =
                (0..bands).filter(|band| is_active[strip * bands + band] || is_active[(strip - 1) * bands + band]);
            for y in rows.flat_map(|band| band * SIDE..(band + 1) * SIDE) {
                self.rims[(2 * number - 1) * pitch + y] = rim_of(&planes, strip * pitch + y, 0, context.options);
                self.rims[2 * number * pitch + y] =
                    rim_of(&planes, (strip - 1) * pitch + y, SIDE - MARGIN, context.options);
            }
        }

        // 3. Work through each share.
        let cells = Cells { lines: &grid.lines, is_active, pitch, bands, context };
        let mut rims = &mut *self.rims;
        let mut reports = &mut *self.reports;
        let mut offers = &mut *self.offers;
        let mut parents = &mut *self.parents;
        let next_share = |number: usize| {
            let strips = starts[number]..starts[number + 1];
            let chunks = strips.len() * bands;
            Share {
                planes: planes.each_mut().map(|lines| cut(lines, strips.len() * pitch)),
                left_rims: cut(&mut rims, pitch),
                right_rims: cut(&mut rims, pitch),
                reports: cut(&mut reports, chunks),
                offers: cut(&mut offers, chunks * MOST_OFFERS as usize),
                parents: cut(&mut parents, chunks * BORDER),
                strips,
                cells,
            }
        };
        let workers = if next > 1 { context.workers } else { &crate::fast::Workers::NONE };
        workers.share(next, next_share, |mut share| vectorised!(simd => share.run(simd, round)));
    }
}

impl Report {
    /// How long its chunk took, in rows of a plain tile.
    fn work(&self) -> usize {
        6 + usize::from(self.rows) * if self.is_plain { 1 } else { 2 }
    }
}

/// Its slices begin with its first strip.
struct Share<'a> {
    strips: Range<usize>,
    cells: Cells<'a>,
    planes: [&'a mut [PlaneLine]; PLANES.len()],
    /// By row: the columns to the left of the strip under way.
    left_rims: &'a mut [Rim],
    /// By row: the columns to the right of the last strip.
    right_rims: &'a [Rim],
    reports: &'a mut [Report],
    offers: &'a mut [Offer],
    parents: &'a mut [u32],
}

impl Share<'_> {
    #[inline(always)]
    fn run<S: Simd>(&mut self, simd: S, round: Round) {
        let Cells { bands, is_active, context: Context { ranking, .. }, .. } = self.cells;
        let tile = &mut Tile::new(round);
        let bodies = &mut Bodies::new(bands);
        let mut kept: Kept = bytemuck::Zeroable::zeroed();
        let mut kept_under = None;
        for chunk in (self.strips.start * bands..self.strips.end * bands).filter(|&chunk| is_active[chunk]) {
            let own = chunk - self.strips.start * bands;
            let at = [own / bands, own % bands];
            tile.origin = [chunk / bands, chunk % bands].map(|at| (at * SIDE) as i32 - MARGIN as i32);
            let contents = tile.read_ranks(simd, &self.cells);
            let report = &mut self.reports[own];
            let is_cleared = round.parity > 0 && report.rows == 0;
            report.hop_count = 0;
            report.offer_count = 0;
            report.rows = if contents == Contents::Dry { 0 } else { tile.rows(2, MARGIN).len() as u8 };
            report.is_plain = matches!(contents, Contents::Plain(_));
            if contents == Contents::Dry {
                if !is_cleared {
                    self.clear_rows(tile, at, 0..SIDE);
                }
                continue;
            }

            self.read_planes(simd, tile, at, &mut kept, kept_under == Some(chunk) && chunk % bands != 0);
            kept_under = Some(chunk + 1);

            let report = &mut self.reports[own];
            let parents = &mut self.parents[own * BORDER..][..BORDER];
            if let Contents::Plain(rank) = contents {
                tile.carry::<S, true>(simd, ranking.thickness.get(rank).into());
                tile.weigh_plain(simd, ranking.weight.get(rank).into());
                tile.press::<S, true>(simd);
                report.border.fill(rank);
                parents.fill((chunk * BORDER) as u32);
            } else {
                tile.classify(simd, &self.cells);
                tile.find_faces(simd);
                tile.carry::<S, false>(simd, 0);
                tile.weigh(simd);
                tile.press::<S, false>(simd);
                tile.extend(simd);
                tile.move_fill(simd);
                bodies.find(simd, tile, ranking, chunk, &mut report.border, parents);
                if tile.surface_count > 0 {
                    let offers = &mut self.offers[own * MOST_OFFERS as usize..][..MOST_OFFERS as usize];
                    tile.gather(&self.cells, &mut tile.suspects(simd), bodies, report, offers);
                }
            }
            self.write_planes(simd, tile, at, contents != Contents::Mixed);
        }
    }

    /// Copies the planes into a tile, and saves what the chunks above and to the right will need of them. Rows that are
    /// far from liquid, and chunks that are not active, may leave garbage in a tile, which no rule reads.
    #[inline(always)]
    fn read_planes<S: Simd>(&mut self, simd: S, tile: &mut Tile, at: [usize; 2], kept: &mut Kept, has_kept: bool) {
        let Cells { pitch, bands, context, .. } = self.cells;
        let [strip, band] = at;
        let rows = tile.rows(4, MARGIN);
        let first = rows.start.max(if band == 0 || has_kept { MARGIN } else { 0 });
        let end = rows.end.min(if band + 1 == bands { MARGIN + SIDE } else { WIDTH }).max(first);
        let ys = band * SIDE + first - MARGIN..band * SIDE + end - MARGIN;

        let [rightward, upward] = &mut tile.speed;
        for (number, layer) in [rightward, upward, &mut tile.pressure, &mut tile.fill].into_iter().enumerate() {
            if has_kept {
                layer.0[index(0, 0)..index(0, MARGIN)].copy_from_slice(&kept[number]);
            }
            let coding = mask_and_bias(number, context.options);
            let lines = &self.planes[number][strip * pitch..];
            for (row, y) in (first..end).zip(ys.clone()) {
                // The right margin is half a vector. The other half spills into the next row, which is written later.
                let values = &mut layer.0[index(0, row)..][..WIDTH + MARGIN];
                values[..MARGIN].copy_from_slice(&self.left_rims[y][number]);
                for column in (0..SIDE).step_by(LANES) {
                    unpack(simd, &lines[y], column, coding).store_slice(&mut values[MARGIN + column..][..LANES]);
                }
                match lines.get(pitch + y) {
                    Some(next) => unpack(simd, next, 0, coding).store_slice(&mut values[MARGIN + SIDE..]),
                    None => values[MARGIN + SIDE..WIDTH].copy_from_slice(&self.right_rims[y][number]),
                }
            }

            kept[number].copy_from_slice(&layer.0[index(0, SIDE)..index(0, SIDE + MARGIN)]);
            for (row, rim) in (MARGIN..).zip(&mut self.left_rims[band * SIDE..][..SIDE]) {
                rim[number].copy_from_slice(&layer.0[index(SIDE, row)..][..MARGIN]);
            }
        }
    }

    /// Copies the chunk of a tile back, and updates its timers.
    #[inline(always)]
    fn write_planes<S: Simd>(&mut self, simd: S, tile: &mut Tile, at @ [strip, band]: [usize; 2], is_plain: bool) {
        let rows = tile.rows(2, 0);
        self.clear_rows(tile, at, 0..(rows.start - MARGIN).min(SIDE));
        self.clear_rows(tile, at, rows.end - MARGIN..SIDE);
        for row in rows {
            let line = strip * self.cells.pitch + band * SIDE + row - MARGIN;
            let [rightward, upward, pressure, surface] = &mut self.planes;
            let lines = [&mut rightward[line], &mut upward[line], &mut pressure[line]];
            let layers: [&Layer; 3] = [&tile.speed[X], &tile.speed[Y], &tile.pressure];
            let first = index(MARGIN, row.min(WIDTH - 1));
            for (number, (line, layer)) in lines.into_iter().zip(layers).enumerate() {
                let [_, bias] = mask_and_bias(number, self.cells.context.options);
                for column in [0, 2 * LANES] {
                    let at = first + column;
                    pack(line, column, [layer.get(simd, at) + bias, layer.get(simd, at + LANES) + bias]);
                }
            }
            let line = &mut surface[line];
            for column in [0, 2 * LANES] {
                let left = tile.surface_bits(first + column, widen(simd, &line.0[HIGH], column), is_plain);
                let column_after = column + LANES;
                let right = tile.surface_bits(first + column_after, widen(simd, &line.0[HIGH], column_after), is_plain);
                pack(line, column, [left, right]);
            }
        }
    }

    /// Puts the field at rest in rows of a chunk that are far from any liquid. What is solid keeps its pressure.
    #[inline(always)]
    fn clear_rows(&mut self, tile: &Tile, [strip, band]: [usize; 2], rows: Range<usize>) {
        let Context { options, ranking, .. } = self.cells.context;
        for row in rows {
            let line = strip * self.cells.pitch + band * SIDE + row;
            for number in [X, Y, SURFACE] {
                self.planes[number][line] = PlaneLine::filled(PLANES[number].at_rest(options));
            }
            let ranks = &tile.ranks[index(MARGIN, MARGIN + row)..][..SIDE];
            let at_rest = Plane::Pressure.at_rest(options).to_le_bytes();
            for (bytes, at_rest) in self.planes[PRESSURE][line].0.iter_mut().zip(at_rest) {
                for (byte, &rank) in bytes.iter_mut().zip(ranks) {
                    *byte = if rank <= ranking.air { at_rest } else { *byte };
                }
            }
        }
    }
}

impl Tile {
    /// The new bits of [`Surface`] for a vector of sites, from their `old` high bytes.
    #[inline(always)]
    fn surface_bits<S: Simd>(&self, at: usize, old: Words<S>, is_plain: bool) -> Words<S> {
        let simd = old.token();
        let seen = (old << 8) & (0b1111 << Surface::SEEN_SHIFT);
        if !is_plain && !is_liquid(self.kind.get(simd, at)).any_true() {
            return (self.fill.get(simd, at) - LEAST_FILL) | seen;
        }
        let [rightward, upward] = &self.speed;
        let sideways = rightward.get(simd, at).abs().max(rightward.get(simd, at - 1).abs());
        let fastest = sideways.max(upward.get(simd, at).abs()).max(upward.get(simd, at - WIDTH).abs());
        let old_timer = old >> (Surface::TIMER_SHIFT - 8);
        let mut still = Words::splat(simd, STILL_SPEED);
        if !is_plain {
            let own = self.kind.get(simd, at);
            for near in [at - 1, at + 1, at - WIDTH, at + WIDTH] {
                let other = self.kind.get(simd, near);
                let is_other = other.simd_ne(own) & other.simd_ne(Kind::WALL.0);
                still = still.max(only(is_other, Words::splat(simd, STILL_SURFACE_SPEED)));
            }
        }
        let starts = fastest.simd_gt(still) & old_timer.simd_gt(-i16::from(self.round.stirs));
        let counted_down = (old_timer - i16::from(self.round.counts_down)).max(0);
        let mut timer = counted_down | only(starts, Words::splat(simd, FULL_TIMER));
        let mut fill = Words::splat(simd, -LEAST_FILL);
        if !is_plain {
            timer = only(is_liquid(self.kind.get(simd, at)), timer);
            fill += self.fill.get(simd, at);
        }
        fill | seen | (timer << Surface::TIMER_SHIFT)
    }
}

/// A vector of a line's values, from `column` on, by [`mask_and_bias`].
#[inline(always)]
fn unpack<S: Simd>(simd: S, line: &PlaneLine, column: usize, [mask, bias]: [i16; 2]) -> Words<S> {
    ((widen(simd, &line.0[LOW], column) | (widen(simd, &line.0[HIGH], column) << 8)) & mask) - bias
}

/// Stores two vectors of values in a line, from `column` on.
#[inline(always)]
fn pack<S: Simd>(line: &mut PlaneLine, column: usize, [left, right]: [Words<S>; 2]) {
    let (low, high) = left.to_bytes().deinterleave(right.to_bytes());
    low.store_slice(&mut line.0[LOW][column..][..2 * LANES]);
    high.store_slice(&mut line.0[HIGH][column..][..2 * LANES]);
}
