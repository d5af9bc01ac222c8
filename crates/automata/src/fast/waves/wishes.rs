//! Gathers a chunk's wishes. Vectors find the sites that may have one, and the shared rules then look at each.

use fearless_simd::prelude::*;

use super::Report;
use super::bodies::Bodies;
use super::sites::{Cells, neighbours};
use super::tile::{MARGIN, Tile, WIDTH, Words, X, Y, index, is_liquid, only, row_and_column, vector};
use crate::fast::SIDE;
use crate::rules::waves::numbers::{
    HOLLOW_FILL, LEAST_EAGERNESS, LIQUID_TENSION, MOST_HOPS, SPRAY_SPEED, STILL_SPEED, TENSION,
};
use crate::rules::waves::{Kind, Offer, Round, Surroundings, Wish};
use crate::storage::ones;

/// For each row of a tile, a bit for each column.
pub(super) struct Suspects {
    /// It may make an offer, or sink.
    wishing: [u128; WIDTH],
    /// It may be a drop.
    flying: [u128; WIDTH],
}

impl Tile {
    #[inline(always)]
    pub(super) fn suspects<S: Simd>(&self, simd: S) -> Suspects {
        let mut suspects = Suspects { wishing: [0; WIDTH], flying: [0; WIDTH] };
        for &(number, lanes) in &self.surface[..self.surface_count] {
            let at = vector(number.into());
            let own = self.kind.get(simd, at);
            let mut exposure = Words::splat(simd, 1);
            for near in neighbours(at) {
                let other = self.kind.get(simd, near);
                // A mask is -1, so a neighbour adds 1, less 1 if it is a wall and less 2 if it is of this kind.
                exposure += other.simd_eq(Kind::WALL.0).to_vector() + (other.simd_eq(own).to_vector() << 1) + 1;
            }
            let mut open_sides = Words::splat(simd, 0);
            let mut touches_liquid = own.simd_ne(own);
            let mut touches_other_liquid = touches_liquid;
            let mut touches_hollow = touches_liquid;
            for near in [at - 1, at + 1, at - WIDTH, at + WIDTH] {
                let other = self.kind.get(simd, near);
                open_sides -= other.simd_eq(Kind::AIR.0).to_vector();
                touches_liquid |= is_liquid(other);
                touches_other_liquid |= is_liquid(other) & other.simd_ne(own);
                touches_hollow |=
                    is_liquid(other) & other.simd_ne(own) & self.fill.get(simd, near).simd_gt(HOLLOW_FILL);
            }

            let between_liquids = only(is_liquid(own) & touches_other_liquid, exposure.max(0) * LIQUID_TENSION);
            let may_offer = (self.fill.get(simd, at) + exposure * TENSION + between_liquids).simd_ge(LEAST_EAGERNESS);
            let below = self.kind.get(simd, at - WIDTH);
            let from_below = self.speed[Y].get(simd, at - WIDTH);
            let hangs = below.simd_eq(Kind::AIR.0) & (from_below.abs().simd_le(STILL_SPEED) | touches_other_liquid);
            let may_sink = is_liquid(own) & (hangs | (is_liquid(below) & below.simd_lt(own)));
            let rises_fast = (from_below + self.speed[Y].get(simd, at)).simd_gt(2 * SPRAY_SPEED);
            let may_fly = is_liquid(own) & open_sides.simd_ge(2) & (rises_fast | !touches_liquid);

            let [row, column] = row_and_column(at);
            suspects.wishing[row] |=
                u128::from((may_offer | may_sink | touches_hollow).to_bitmask() as u16 & lanes) << column;
            suspects.flying[row] |= u128::from(may_fly.to_bitmask()) << column;
        }
        suspects
    }

    /// Fills in the chunk's hops and offers.
    #[inline(never)]
    pub(super) fn gather(
        &self,
        cells: &Cells<'_>,
        suspects: &mut Suspects,
        bodies: &Bodies,
        report: &mut Report,
        offers: &mut [Offer],
    ) {
        let view = TileView { tile: self, cells };
        let place_of = |column: usize, row: usize| [self.origin[0] + column as i32, self.origin[1] + row as i32];

        // 1. The air that a drop heads for may have a wish too. The drop may be just outside the chunk.
        for row in MARGIN - 1..=MARGIN + SIDE {
            let near_chunk = suspects.flying[row] >> (MARGIN - 1);
            let columns = ones(near_chunk as u64).chain(ones((near_chunk >> SIDE) as u64 & 0b11).map(|bit| SIDE + bit));
            for column in columns.map(|column| column + MARGIN - 1) {
                if let Some(Some(side)) = view.flight(place_of(column, row)) {
                    let [column, row] = side.of([column as i32, row as i32]);
                    suspects.wishing[row as usize] |= 1 << column;
                }
            }
        }

        // 2. Ask each site, in the reference's order.
        for row in (0..SIDE).map(|turn| (self.round.first_row + turn) % SIDE) {
            for column in ones((suspects.wishing[MARGIN + row] >> MARGIN) as u64) {
                let place = place_of(MARGIN + column, MARGIN + row);
                match view.wish(place) {
                    Some(Wish::Hop(side)) if report.hop_count < MOST_HOPS as u16 => {
                        report.hops[usize::from(report.hop_count)] =
                            ((row << 8) | (column << 2) | side as usize) as u16;
                        report.hop_count += 1;
                    }
                    Some(Wish::Offer { invader, eagerness }) if usize::from(report.offer_count) < offers.len() => {
                        let in_chunk = [column as i32, row as i32];
                        let between =
                            [(place, in_chunk), (invader.of(place), invader.of(in_chunk))].map(|(place, in_chunk)| {
                                if view.kind(place).is_liquid() { bodies.label(in_chunk) } else { Offer::AIR }
                            });
                        offers[usize::from(report.offer_count)] =
                            Offer::new(place, between, eagerness, self.round.luck(place));
                        report.offer_count += 1;
                    }
                    _ => {}
                }
            }
        }
    }
}

struct TileView<'a> {
    tile: &'a Tile,
    cells: &'a Cells<'a>,
}

impl TileView<'_> {
    #[inline(always)]
    fn at(&self, [x, y]: [i32; 2]) -> usize {
        let [left, bottom] = self.tile.origin;
        index(0, 0)
            .wrapping_add_signed(y.wrapping_sub(bottom).wrapping_mul(WIDTH as i32).wrapping_add(x - left) as isize)
    }
}

impl Surroundings for TileView<'_> {
    #[inline(always)]
    fn round(&self) -> &Round {
        &self.tile.round
    }

    #[inline(always)]
    fn kind(&self, place: [i32; 2]) -> Kind {
        Kind(self.tile.kind.0[self.at(place)])
    }

    #[inline(always)]
    fn is_grain(&self, place: [i32; 2]) -> bool {
        self.kind(place).is_liquid() && self.tile.thickness.0[self.at(place)] == 0
    }

    #[inline(always)]
    fn fill(&self, place: [i32; 2]) -> i16 {
        self.tile.fill.0[self.at(place)]
    }

    #[inline(always)]
    fn inflows(&self, place: [i32; 2]) -> [i16; 4] {
        let at = self.at(place);
        let rightward = &self.tile.speed[X].0;
        let upward = &self.tile.speed[Y].0;
        [rightward[at - 1], -rightward[at], upward[at - WIDTH], -upward[at]]
    }

    #[inline(always)]
    fn outweighs(&self, liquid: Kind, other: Kind) -> bool {
        (liquid.0 - 1) as u8 >= self.cells.context.ranking.heavier_from.get((other.0 - 1) as u8)
    }

    fn far_kind(&self, place: [i32; 2]) -> Kind {
        let ranking = self.cells.context.ranking;
        match self.cells.rank(place) {
            rank if rank <= ranking.air => Kind::AIR,
            rank if rank < ranking.first_powder => Kind(i16::from(rank) + 1),
            _ => Kind::WALL,
        }
    }
}
