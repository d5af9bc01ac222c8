//! Shares the strips among threads, and takes each share through one round, chunk by chunk and in place.

use core::ops::Range;

use fearless_simd::prelude::*;

use super::ahead::Ahead;
use super::bodies::{BORDER, Bodies};
use super::copy::{Kept, PLANES, Planes, rim_of};
use super::sites::{Cells, Contents};
use super::tile::{MARGIN, Tile, WIDTH};
use super::{Report, Waves};
use crate::fast::{Context, SIDE};
use crate::rules::waves::numbers::MOST_OFFERS;
use crate::rules::waves::{Offer, Round};
use crate::storage::Grid;
use crate::storage::across::cut;

/// Rims for every strip would take two bytes a cell, so a share has at least four strips on average.
pub(super) fn most_shares(grid: &Grid) -> usize {
    grid.strips.div_ceil(4)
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
                self.rims[(2 * number - 1) * pitch + y] = rim_of(&planes, strip * pitch + y, 0);
                self.rims[2 * number * pitch + y] = rim_of(&planes, (strip - 1) * pitch + y, SIDE - MARGIN);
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
                planes: Planes {
                    lines: planes.each_mut().map(|lines| cut(lines, strips.len() * pitch)),
                    left_rims: cut(&mut rims, pitch),
                    right_rims: cut(&mut rims, pitch),
                    pitch,
                    bands,
                },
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
    planes: Planes<'a>,
    reports: &'a mut [Report],
    offers: &'a mut [Offer],
    parents: &'a mut [u32],
}

impl Share<'_> {
    /// The lines that the tile above a chunk has, and the chunk's own tile has not.
    #[inline(always)]
    fn above(&self, [strip, band]: [usize; 2]) -> Ahead {
        let line = strip * self.cells.pitch + (band + 1) * SIDE + MARGIN;
        Ahead {
            planes: self.planes.lines.each_ref().map(|lines| lines.as_ptr().wrapping_add(line)),
            cells: self.cells.lines.as_ptr().wrapping_add(self.strips.start * self.cells.pitch + line),
        }
    }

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
                    self.planes.clear_rows(tile, at, 0..SIDE, ranking.air);
                }
                continue;
            }

            let has_kept = kept_under == Some(chunk) && chunk % bands != 0;
            self.planes.read(simd, tile, at, &mut kept, has_kept, contents == Contents::Mixed);
            kept_under = Some(chunk + 1);
            let ahead = [self.above([at[0] + 1, at[1]]), self.above(at)];

            let report = &mut self.reports[own];
            let parents = &mut self.parents[own * BORDER..][..BORDER];
            if let Contents::Plain(rank) = contents {
                tile.carry::<S, true>(simd, ranking.thickness.get(rank).into(), &ahead);
                tile.weigh_plain(simd, ranking.weight.get(rank).into());
                tile.press::<S, true>(simd);
                report.border.fill(rank);
                parents.fill((chunk * BORDER) as u32);
                self.planes.write_surface::<S, true>(simd, tile, at);
            } else {
                tile.classify(simd, &self.cells);
                tile.find_faces(simd);
                tile.carry::<S, false>(simd, 0, &ahead);
                tile.weigh(simd);
                tile.press::<S, false>(simd);
                tile.extend(simd);
                tile.move_fill(simd);
                bodies.find(simd, tile, ranking, chunk, &mut report.border, parents);
                if tile.surface_count > 0 {
                    let offers = &mut self.offers[own * MOST_OFFERS as usize..][..MOST_OFFERS as usize];
                    tile.gather(&self.cells, &mut tile.suspects(simd), bodies, report, offers);
                }
                self.planes.write_surface::<S, false>(simd, tile, at);
            }
            self.planes.write_flow(simd, tile, at, ranking.air);
        }
    }
}
