//! The rules of `rules/reference/slide.rs`, for one line: momentum, toppling grains and wandering gas.
//!
//! The same cells show where liquid has an open end, so those are found here too, for [`flow`](super::flow).

use fearless_simd::prelude::*;

use super::band::SpreadDice;
use super::view::{FRAME, Rows};
use super::{LEFT, RIGHT};
use crate::Cell;
use crate::fast::SIDE;
use crate::fast::groups::Groups;
use crate::rules::CLIFF_TOP_KICK;
use crate::storage::Ranking;
use crate::storage::indexing::Indexing;
use crate::storage::lanes::{Lanes, Mask, load, negate, only, roll, splat, starts, store};
use crate::storage::line::{CellLine, FLAGS, VX};

/// How many columns to either side a slide looks.
pub(super) const SIGHT: usize = 1;

/// What the cells of one line want, with a bit for each.
#[derive(Clone, Copy, Default)]
pub(super) struct LinePlan {
    /// By side: it steps one cell that way.
    pub(super) slides: [u64; 2],
    /// By side: it may be the open end of a run of liquid.
    pub(super) open_ends: [u64; 2],
    /// Its momentum has changed.
    pub(super) changed: u64,
    /// It slides, or would on another roll.
    pub(super) could_slide: u64,
}

/// A vector of cells, and what they know of themselves.
struct Sliders<S: Simd> {
    rank: Lanes<S>,
    vx: Lanes<S>,
    is_gas: Mask<S>,
    /// It is a liquid or a powder.
    falls: Mask<S>,
    /// It is one of those, with a fall speed of 0.
    is_resting: Mask<S>,
    /// It can displace the fluids whose ranks are below this.
    sinks_below: Lanes<S>,
    /// And so many of the lightest powders.
    lifts: Lanes<S>,
}

/// What each of them finds to one side.
struct Side<S: Simd> {
    is_air: Mask<S>,
    /// It could step there.
    is_open: Mask<S>,
    /// It is a resting liquid that could flow there.
    is_open_end: Mask<S>,
    /// It is a resting grain that could step there and go on to fall.
    has_drop: Mask<S>,
    /// It could displace the cell two rows down.
    has_deep_drop: Mask<S>,
}

/// Each cell's random bits.
struct Rolls<S: Simd> {
    /// New each step.
    roll: Lanes<S>,
    /// The same at this place for ever: the lie of the ground.
    ground: Lanes<S>,
}

impl<S: Simd> Rolls<S> {
    /// Bit 0.
    #[inline(always)]
    fn coin_is_right(&self) -> Mask<S> {
        (self.roll & 1).simd_eq(0)
    }

    /// Bit 1: one step in two.
    #[inline(always)]
    fn gas_sets_off(&self) -> Mask<S> {
        (self.roll & 0b10).simd_eq(0)
    }

    /// Bits 3 to 7: 0 to 31.
    #[inline(always)]
    fn cliff_kick(&self) -> Lanes<S> {
        self.roll >> 3
    }

    /// Bits 3 to 7 of the ground.
    #[inline(always)]
    fn slope_kick(&self) -> Lanes<S> {
        self.ground >> 3
    }
}

/// The cells that slide to each side, and the size of their `vx` afterwards.
struct Slides<S: Simd> {
    right: Mask<S>,
    left: Mask<S>,
    momentum: Lanes<S>,
}

/// Plans the line that starts at `[x, y]`, and gives its cells their new momentum.
#[inline(always)]
pub(super) fn plan_line<S: Simd>(
    simd: S,
    line: &mut CellLine,
    rows: &Rows<'_>,
    [x, y]: [usize; 2],
    ranking: &Ranking,
    dice: &SpreadDice,
) -> LinePlan {
    let groups = Groups::new(simd, ranking);
    let window = Window::new(rows, x);
    let mut plan = LinePlan::default();
    for at in starts::<S>() {
        let centre = SIGHT + at;
        let rank = load(simd, window.here, centre);
        let vx = load(simd, &line.0[VX], at);
        let is_gas = groups.wanders(rank);
        let falls = groups.falls(rank);
        let is_resting = falls & (load(simd, &line.0[FLAGS], at) & Cell::SPEED_MASK).simd_eq(0);
        let has_momentum = vx.simd_ne(0);

        // 1. Most vectors lie deep in a heap or a lake, and are passed over without a look-up.
        let to_left = load(simd, window.here, centre - 1);
        let to_right = load(simd, window.here, centre + 1);
        let mut may_displace = groups.may_sink_through(rank, to_left.min(to_right));
        if groups.has_floating_powder() {
            may_displace |= groups.may_lift(rank, to_left) | groups.may_lift(rank, to_right);
        }
        let is_exposed = is_resting & may_displace;
        if !(is_exposed | is_gas | has_momentum).any_true() {
            continue;
        }

        // 2. Look to both sides.
        let sinks_below = ranking.sinks_below.look_up(simd, rank);
        let lifts = ranking.lifts.look_up(simd, rank);
        let sliders = Sliders { rank, vx, is_gas, falls, is_resting, sinks_below, lifts };
        let right = sliders.look(&groups, &window, centre + 1);
        let left = sliders.look(&groups, &window, centre - 1);
        plan.open_ends[RIGHT] |= right.is_open_end.to_bitmask() << at;
        plan.open_ends[LEFT] |= left.is_open_end.to_bitmask() << at;

        // 3. The dice are dear, so roll them only if something could slide.
        let gas_has_room = is_gas & (right.is_open | left.is_open);
        if !(right.has_drop | left.has_drop | gas_has_room | has_momentum).any_true() {
            continue;
        }
        let place = [(x + at) as i32, y as i32];
        let rolls = Rolls { roll: roll(simd, dice.slide, place), ground: roll(simd, dice.ground, place) };

        // 4. Choose the slides. A cell that does not slide loses its momentum.
        let is_under_air = groups.is_air(load(simd, window.above, centre));
        let slides = sliders.choose(simd, &right, &left, &rolls, is_under_air, ranking);
        let new_vx = slides.left.select(negate::<S>(slides.momentum), only::<S>(slides.right, slides.momentum));
        store::<S>(new_vx, &mut line.0[VX], at);

        plan.slides[RIGHT] |= slides.right.to_bitmask() << at;
        plan.slides[LEFT] |= slides.left.to_bitmask() << at;
        plan.changed |= new_vx.simd_ne(vx).to_bitmask() << at;
        plan.could_slide |= (slides.right | slides.left | gas_has_room).to_bitmask() << at;
    }
    plan
}

/// The ranks of one line, of those over and under it, and of [`SIGHT`] cells at each end. The lengths are known, so
/// loads from it need no bounds checks.
struct Window<'a> {
    above: &'a [u8],
    here: &'a [u8],
    below: &'a [u8],
    two_below: &'a [u8],
}

impl<'a> Window<'a> {
    #[inline(always)]
    fn new(rows: &Rows<'a>, x: usize) -> Self {
        let start = FRAME + x - SIGHT;
        let len = SIDE + 2 * SIGHT;
        Self {
            above: rows.above.span(start, len),
            here: rows.here.span(start, len),
            below: rows.below.span(start, len),
            two_below: rows.two_below.span(start, len),
        }
    }
}

impl<S: Simd> Sliders<S> {
    /// Looks at the vector of neighbours that starts at `start` of the window.
    #[inline(always)]
    fn look(&self, groups: &Groups<S>, window: &Window<'_>, start: usize) -> Side<S> {
        let simd = self.rank.token();
        let beside = load(simd, window.here, start);
        let is_air = groups.is_air(beside);
        let is_lifted = groups.is_among_lightest_powders(beside, self.lifts);
        // Gas moves only into air.
        let is_open = (self.is_gas & is_air) | (self.falls & self.displaces(beside)) | is_lifted;

        // A bubble is no gap for a flow: liquid above will fill it. Any liquid outweighs air or gas, and one of at
        // least this cell's rank outweighs whatever this cell does. The flow checks for the rare liquid in between.
        let above = load(simd, window.above, start);
        let is_bubble = groups.is_liquid(above) & (beside.simd_le(groups.air) | above.simd_ge(self.rank));

        // Of the cells that fall, the fluids are liquids and the others are grains.
        let is_fluid = groups.is_fluid(self.rank);
        Side {
            is_air,
            is_open,
            is_open_end: self.is_resting & is_fluid & is_open & !is_bubble,
            has_drop: self.is_resting & !is_fluid & is_open & self.displaces(load(simd, window.below, start)),
            has_deep_drop: self.displaces(load(simd, window.two_below, start)),
        }
    }

    #[inline(always)]
    fn displaces(&self, other: Lanes<S>) -> Mask<S> {
        other.simd_lt(self.sinks_below)
    }

    /// The reference's `plan_slide`.
    #[inline(always)]
    fn choose(
        &self,
        simd: S,
        right: &Side<S>,
        left: &Side<S>,
        rolls: &Rolls<S>,
        is_under_air: Mask<S>,
        ranking: &Ranking,
    ) -> Slides<S> {
        let coin_is_right = rolls.coin_is_right();

        // 1. Coast. A negative `vx` is a byte of 128 or more, and the smaller of a byte and its negative is its size.
        let heads_left = self.vx.simd_ge(128);
        let size = self.vx.min(negate::<S>(self.vx));
        let coasting_momentum = size.saturating_sub(ranking.drag.look_up(simd, self.rank));
        let is_open_ahead = (heads_left & left.is_open) | (!heads_left & right.is_open);
        let coasts = coasting_momentum.simd_ne(0) & is_open_ahead;

        // 2. Topple. A rough place holds a grain over a drop of one cell. With both sides open, the coin decides.
        let is_smooth = rolls.ground.simd_ge(ranking.grip.look_up(simd, self.rank));
        let can_topple_right = right.has_drop & (is_smooth | right.has_deep_drop);
        let can_topple_left = left.has_drop & (is_smooth | left.has_deep_drop);
        let topples_right = can_topple_right & (coin_is_right | !can_topple_left);
        let topples_left = can_topple_left & !topples_right;

        // 3. Gas wanders to the side of its coin.
        let wandering_momentum = only::<S>(self.is_gas, ranking.dispersion.look_up(simd, self.rank));
        let sets_off = wandering_momentum.simd_ne(0) & rolls.gas_sets_off();
        let wanders_right = sets_off & coin_is_right & right.is_open;
        let wanders_left = sets_off & !coin_is_right & left.is_open;

        // 4. Coasting comes first. Only grains topple and only gas wanders, so those two never disagree.
        let goes_right = (coasts & !heads_left) | (!coasts & (topples_right | wanders_right));
        let goes_left = (coasts & heads_left) | (!coasts & (topples_left | wanders_left));
        let momentum = coasts.select(coasting_momentum, wandering_momentum);

        // 5. A grain that topples into air gets a kick, and a harder one at a cliff.
        let is_kicked = (goes_right & can_topple_right & right.is_air) | (goes_left & can_topple_left & left.is_air);
        let is_at_cliff = is_smooth & ((goes_right & right.has_deep_drop) | (goes_left & left.has_deep_drop));
        let cliff_kick = is_under_air.select(splat(simd, CLIFF_TOP_KICK), rolls.cliff_kick());
        let kick = only::<S>(is_kicked, rolls.slope_kick() + only::<S>(is_at_cliff, cliff_kick));

        Slides { right: goes_right, left: goes_left, momentum: momentum.max(kick) }
    }
}
