//! The drainage network: channels that lead from the ridges to the sea.
//!
//! | file | job |
//! |---|---|
//! | [`basins`] | the nodes of the main valleys: which way each drains, and how much water it carries |
//! | [`channel`] | one channel: its spine, along which its valley is cut, and its river's course |
//! | [`trunks`] | tier 0: the channel from a node to the next |
//! | [`branches`] | the finer tiers: a channel from a random head to the nearest one of an earlier tier |
//!
//! The tiers are the idea of Dendry (Gaillard and others, 2019).
//!
//! # What a change must keep
//!
//! - **A channel is a pure function of its tier and cell.** It reads only nodes and earlier tiers, within a bounded
//!   distance, and the [`NetworkCache`] may forget any of them.
//! - **A channel ends on another at that one's level, or in the sea, or in a lake that has no way out.** It never
//!   climbs, and it holds water only if the one that it joins does.
//! - **A channel stays within its tier's [`Tier::length`] of its cell,** or [`Network::each`] misses it.

mod basins;
mod branches;
mod channel;
mod trunks;

use alloc::boxed::Box;
use core::array::from_fn;

use self::basins::{Basins, Node};
pub(crate) use self::channel::Link;
pub(super) use self::channel::{Channel, Kind, ROOM, STEPS, Station};
use super::land::{Continents, Land};
use crate::chance::Dice;
use crate::math::per_axis;
use crate::memo::Memo;
use crate::rect::Rect;

/// One size of channel. Its cells are half as wide as those of the tier before, and the distances are in cells.
pub(super) struct Tier {
    /// The straight pieces of a spine.
    spans: usize,
    /// How far a channel may stray from its head. A trunk may stray that far from its cell, along each axis.
    length: f32,
    /// How far from its floor a valley is cut.
    pub(super) cut: f32,
    /// How far from its floor it shapes the land in any way.
    pub(super) influence: f32,
}

pub(super) const TIERS: [Tier; 4] = [
    Tier { spans: 8, length: 1.7, cut: 0.3, influence: 0.8 },
    Tier { spans: 5, length: 1.8, cut: 0.6, influence: 0.6 },
    Tier { spans: 3, length: 1.3, cut: 0.6, influence: 0.6 },
    Tier { spans: 2, length: 1.3, cut: 0.6, influence: 0.6 },
];
/// The tiers that may hold water.
pub(super) const WET_TIERS: usize = 3;
/// The greatest half width of a lake or a fjord, in distances between main valleys.
const MAX_LAKE: f32 = 0.15;

/// What a reader remembers of the network. It only saves time.
pub(super) struct NetworkCache {
    nodes: Memo<Node, 64>,
    channels: [Memo<Channel, 32>; TIERS.len()],
    /// The bounds of each channel, or none for no channel. Searches read these first, as they lie close together.
    bounds: [Memo<Option<Rect>, 32>; TIERS.len()],
    basins: Basins,
    /// The land at the nodes, or along the channel that is being made.
    land: Box<Land>,
}

impl NetworkCache {
    pub(super) fn new() -> Self {
        Self {
            nodes: Memo::new(),
            channels: from_fn(|_| Memo::new()),
            bounds: from_fn(|_| Memo::new()),
            basins: Basins::new(),
            land: bytemuck::zeroed_box(),
        }
    }
}

/// What a landscape's network is made from.
#[derive(Debug)]
pub(super) struct Drainage {
    pub(super) continents: Continents,
    pub(super) dice: Dice,
    /// The side of the cells of tier 0, in tiles.
    pub(super) spacing: i64,
    /// The option of that name.
    pub(super) rivers: f32,
}

impl Drainage {
    /// The side of a tier's cells.
    pub(super) fn cell(&self, tier: usize) -> i64 {
        self.spacing >> tier
    }

    fn roll(&self, tier: usize, cell: [i64; 2]) -> Roll {
        Roll(Dice(self.dice.0.wrapping_add((tier as u64) << 56)).roll(cell))
    }

    /// Where the channel of a cell starts. It takes the first two bytes of the cell's roll.
    fn head(&self, tier: usize, cell: [i64; 2], roll: Roll) -> [i64; 2] {
        // Nearly anywhere in the cell, so that no rows show, but never right beside a neighbour's.
        let side = self.cell(tier);
        per_axis(|axis| cell[axis] * side + ((0.08 + 0.84 * roll.share(axis)) * side as f32) as i64)
    }
}

/// One landscape's network, seen through one reader's cache.
pub(super) struct Network<'a> {
    pub(super) drainage: &'a Drainage,
    pub(super) cache: &'a mut NetworkCache,
}

impl Network<'_> {
    #[inline]
    fn node(&mut self, cell: [i64; 2]) -> Node {
        self.cache.nodes.get(cell).unwrap_or_else(|| {
            let NetworkCache { nodes, basins, land, .. } = &mut *self.cache;
            basins.drain(self.drainage, cell, land, nodes);
            nodes.get(cell).expect("the nodes around a cell include its own")
        })
    }

    #[inline]
    pub(super) fn channel(&mut self, tier: usize, cell: [i64; 2]) -> &Channel {
        if self.cache.channels[tier].peek(cell).is_none() {
            let channel = if tier == 0 { self.trunk(cell) } else { self.branch(tier, cell) };
            self.cache.bounds[tier].set(cell, (channel.kind != Kind::None).then_some(channel.bounds));
            self.cache.channels[tier].set(cell, channel);
        }
        self.cache.channels[tier].peek(cell).expect("it has just been set")
    }

    /// Visits each channel of a tier whose floor comes within `margin` tiles of `rect`.
    ///
    /// It also visits some that pass further off, and which those are depends on the cache. They must have no effect.
    pub(super) fn each(&mut self, tier: usize, rect: Rect, margin: f32, visit: &mut dyn FnMut([i64; 2], &Channel)) {
        let side = self.drainage.cell(tier);
        let near = rect.grown(margin as i64 + 2);
        let cells = near.grown((TIERS[tier].length * side as f32) as i64 + 1);
        let [columns, rows] = per_axis(|axis| cells.min[axis].div_euclid(side)..=cells.max[axis].div_euclid(side));
        for row in rows {
            for column in columns.clone() {
                let cell = [column, row];
                let may_meet = match self.cache.bounds[tier].peek(cell) {
                    Some(bounds) => bounds.is_some_and(|bounds| bounds.meets(&near)),
                    None => self.may_meet(tier, cell, &near),
                };
                if may_meet {
                    let channel = self.channel(tier, cell);
                    if channel.kind != Kind::None && channel.bounds.meets(&near) {
                        visit(cell, channel);
                    }
                }
            }
        }
    }

    /// Whether a channel that has not been made could reach into a rectangle. Most of those around one cannot.
    #[inline(never)]
    fn may_meet(&mut self, tier: usize, cell: [i64; 2], rect: &Rect) -> bool {
        if tier == 0 {
            // These loose bounds stand in until it is made.
            let bounds = self.trunk_bounds(cell);
            self.cache.bounds[0].set(cell, Some(bounds));
            return bounds.meets(rect);
        }
        let head = self.drainage.head(tier, cell, self.drainage.roll(tier, cell));
        let [x, y] = per_axis(|axis| head[axis].clamp(rect.min[axis], rect.max[axis]) - head[axis]);
        let longest = (TIERS[tier].length * self.drainage.cell(tier) as f32) as i64 + 1;
        x * x + y * y <= longest * longest
    }
}

/// The random bits of a cell. Each random choice takes a byte of its own.
#[derive(Clone, Copy)]
pub(super) struct Roll(pub(super) u64);

impl Roll {
    /// One of the eight bytes, as a number between 0 and 1.
    #[inline]
    pub(super) fn share(self, byte: usize) -> f32 {
        (f32::from((self.0 >> (8 * byte)) as u8) + 0.5) / 256.0
    }

    /// The same between -1 and 1.
    #[inline]
    fn signed(self, byte: usize) -> f32 {
        2.0 * self.share(byte) - 1.0
    }

    /// Eight more bytes.
    fn again(self) -> Self {
        Self(crate::chance::mix(self.0))
    }
}
