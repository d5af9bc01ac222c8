//! What a vector of ranks says about its cells. The reference asks each cell's material for its archetype.

use fearless_simd::prelude::*;

use crate::storage::Ranking;
use crate::storage::lanes::{Lanes, Mask, splat};

/// The ranks at which the groups of a [`Ranking`] meet, in every lane.
#[derive(Clone, Copy)]
pub(super) struct Groups<S: Simd> {
    pub(super) air: Lanes<S>,
    /// The gases under this rank rise and wander by the classic rules: all of them, or none where there is wind.
    first_blown: Lanes<S>,
    /// Where there is wind only liquids and powders sink.
    first_sinking: Lanes<S>,
    first_liquid: Lanes<S>,
    first_falling: Lanes<S>,
    first_powder: Lanes<S>,
    first_fixed: Lanes<S>,
    most_lifted: u8,
}

impl<S: Simd> Groups<S> {
    #[inline(always)]
    pub(super) fn new(simd: S, ranking: &Ranking) -> Self {
        Self {
            air: splat(simd, ranking.air),
            first_blown: splat(simd, if ranking.has_air() { 0 } else { ranking.air }),
            first_sinking: splat(simd, if ranking.has_air() { ranking.air + 1 } else { 0 }),
            first_liquid: splat(simd, ranking.air + 1),
            first_falling: splat(simd, if ranking.has_waves() { ranking.first_powder } else { ranking.air + 1 }),
            first_powder: splat(simd, ranking.first_powder),
            first_fixed: splat(simd, ranking.first_fixed),
            most_lifted: ranking.most_lifted,
        }
    }

    #[inline(always)]
    pub(super) fn is_air(&self, rank: Lanes<S>) -> Mask<S> {
        rank.simd_eq(self.air)
    }

    #[inline(always)]
    pub(super) fn is_gas(&self, rank: Lanes<S>) -> Mask<S> {
        rank.simd_lt(self.air)
    }

    /// Gas, unless the wind moves it.
    #[inline(always)]
    pub(super) fn wanders(&self, rank: Lanes<S>) -> Mask<S> {
        rank.simd_lt(if cfg!(feature = "air") { self.first_blown } else { self.air })
    }

    /// Gas, air or liquid.
    #[inline(always)]
    pub(super) fn is_fluid(&self, rank: Lanes<S>) -> Mask<S> {
        rank.simd_lt(self.first_powder)
    }

    #[inline(always)]
    pub(super) fn is_liquid(&self, rank: Lanes<S>) -> Mask<S> {
        // The ranks under the first liquid wrap round to high numbers, so one compare tests both ends of the range.
        (rank - self.first_liquid).simd_lt(self.first_powder - self.first_liquid)
    }

    /// Powder, and liquid unless it is lifelike.
    #[inline(always)]
    pub(super) fn falls(&self, rank: Lanes<S>) -> Mask<S> {
        (rank - self.first_falling).simd_lt(self.first_fixed - self.first_falling)
    }

    /// Anything but solids and energy, and but air and gas where there is wind.
    #[inline(always)]
    pub(super) fn can_sink(&self, rank: Lanes<S>) -> Mask<S> {
        let first = if cfg!(feature = "air") { self.first_sinking } else { splat(rank.token(), 0) };
        (rank - first).simd_lt(self.first_fixed - first)
    }

    /// Whether `other` is a fluid of a lower rank. A cell sinks through no other fluid, so this quick test often
    /// saves the look-up in [`Ranking::sinks_below`].
    #[inline(always)]
    pub(super) fn may_sink_through(&self, rank: Lanes<S>, other: Lanes<S>) -> Mask<S> {
        other.simd_lt(rank.min(self.first_powder))
    }

    /// Whether any powder floats on any liquid. If none does, kernels skip the next two tests.
    #[inline(always)]
    pub(super) fn has_floating_powder(&self) -> bool {
        self.most_lifted != 0
    }

    /// Whether `rank` is a liquid and `other` a powder that some liquid lifts: the quick test for [`Ranking::lifts`].
    #[inline(always)]
    pub(super) fn may_lift(&self, rank: Lanes<S>, other: Lanes<S>) -> Mask<S> {
        self.is_liquid(rank) & self.is_among_lightest_powders(other, splat(rank.token(), self.most_lifted))
    }

    /// Whether it is one of the first `count` powders.
    #[inline(always)]
    pub(super) fn is_among_lightest_powders(&self, rank: Lanes<S>, count: Lanes<S>) -> Mask<S> {
        (rank - self.first_powder).simd_lt(count)
    }
}
