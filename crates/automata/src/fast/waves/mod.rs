//! Lifelike liquids. Read `rules/reference/waves` first.
//!
//! A round copies each active chunk, with a margin, into a [`tile`] that stays in the cache while all passes run on it.
//! Tiles are shared among threads by strips, in [`share`]. Each also notes its [`wishes`] and labels its [`bodies`].
//! One thread then joins the labels across chunks, and moves the cells.

mod active;
mod ahead;
mod bodies;
mod copy;
mod drift;
mod fill;
mod flow;
mod notice;
mod places;
mod share;
mod sites;
mod tile;
mod wishes;

use alloc::boxed::Box;

use self::bodies::BORDER;
use self::copy::Rim;
use self::places::GridPlaces;
use super::{Context, SIDE};
use crate::WorldError;
use crate::rules::waves::numbers::{MOST_HOPS, MOST_OFFERS, ROUNDS};
use crate::rules::waves::{Offer, Round, Side, hop, settle};
use crate::storage::Grid;
use crate::storage::bounded::zeroed;

/// The working memory, which is under two bytes a cell. What is by chunk is in the order of [`Grid::chunks`].
#[derive(Clone)]
pub(super) struct Waves {
    /// By chunk: it is awake and has liquid, it has a timer, and it has just got one from its border.
    has_awake_liquid: Box<[bool]>,
    is_restless: Box<[bool]>,
    has_started: Box<[bool]>,
    /// By chunk: the field runs in it, and its heat differs enough to be carried.
    is_active: Box<[bool]>,
    is_uneven: Box<[bool]>,
    reports: Box<[Report]>,
    /// Room for [`MOST_OFFERS`] from each chunk.
    offers: Box<[Offer]>,
    /// For each cell on the border of each chunk, another of the same body: a union-find forest.
    parents: Box<[u32]>,
    /// For each share of the strips, the columns to its left and to its right as they were before the round.
    rims: Box<[Rim]>,
}

/// What a round has found in an active chunk, besides its offers.
#[derive(Clone, Copy, bytemuck::Zeroable)]
struct Report {
    /// For each hop: the row, the column and the [`Side`], in six, six and two bits.
    hops: [u16; MOST_HOPS as usize],
    /// The rank of each cell on its border if that is liquid, or else 0.
    border: [u8; BORDER],
    hop_count: u16,
    offer_count: u16,
    /// The rows of its tile that were worked out. With none, there is no liquid in or near the chunk.
    rows: u8,
    /// Whether its tile was all one liquid.
    is_plain: bool,
}

impl Waves {
    pub(super) fn new(grid: &Grid) -> Result<Self, WorldError> {
        let chunks = grid.chunks.len();
        Ok(Self {
            has_awake_liquid: zeroed(chunks)?,
            is_restless: zeroed(chunks)?,
            has_started: zeroed(chunks)?,
            is_active: zeroed(chunks)?,
            is_uneven: zeroed(chunks)?,
            reports: zeroed(chunks)?,
            offers: zeroed(chunks * MOST_OFFERS as usize)?,
            parents: zeroed(chunks * BORDER)?,
            rims: zeroed(share::most_shares(grid) * 2 * grid.pitch)?,
        })
    }

    pub(super) fn run(&mut self, grid: &mut Grid, context: Context<'_>) {
        notice::run(grid, context);
        if self.choose_chunks(grid, context) {
            for parity in 0..ROUNDS {
                self.update_field(grid, context, Round::new(context.moment, parity));
                self.trade(&mut GridPlaces { grid, context });
            }
            self.drift(grid, context);
        }
        // The fall looks only at what changed before this step, so make this phase count as that.
        for chunk in &mut grid.chunks {
            chunk.touched_before |= chunk.touched;
        }
    }

    fn trade(&mut self, places: &mut GridPlaces<'_>) {
        let bands = places.grid.bands;
        let mut offer_count = 0;
        for (index, report) in self.reports.iter().enumerate().filter(|&(index, _)| self.is_active[index]) {
            for &packed in &report.hops[..report.hop_count.into()] {
                let packed = usize::from(packed);
                let x = index / bands * SIDE + (packed >> 2) % SIDE;
                let y = index % bands * SIDE + (packed >> 8);
                let place = [x as i32, y as i32];
                hop(places, place, Side::ALL[packed % 4].of(place));
            }
            // Bring the offers of all chunks together at the front.
            let first = index * MOST_OFFERS as usize;
            self.offers.copy_within(first..first + usize::from(report.offer_count), offer_count);
            offer_count += usize::from(report.offer_count);
        }
        if offer_count > 0 {
            self.join_bodies(bands, offer_count);
            settle(places, &mut self.offers[..offer_count]);
        }
    }
}
