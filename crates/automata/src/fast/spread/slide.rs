//! The rules of `rules/reference/slide.rs`, for one line: momentum, toppling grains and wandering gas.
//!
//! The same cells show where liquid has an open end, so those are found here too, for [`flow`](super::flow).

use fearless_simd::prelude::*;

use super::view::{FRAME, Rows};
use super::{LEFT, RIGHT};
use crate::fast::SIDE;
use crate::fast::groups::Groups;
use crate::rules::CLIFF_TOP_KICK;
use crate::rules::dice::RowDice;
use crate::storage::Ranking;
use crate::storage::indexing::Indexing;
use crate::storage::lanes::{Lanes, Mask, load, negate, no_lanes, only, roll_in_row, splat, starts, store};
use crate::storage::line::{CellLine, FLAGS, VX};
use crate::{Cell, SHORT_CUTS};

/// How many columns to either side a slide looks.
pub(super) const SIGHT: usize = 1;

/// What the cells of one line want, with a bit for each.
#[derive(Clone, Copy, Default)]
pub(super) struct LinePlan {
    /// By side: it steps one cell that way.
    pub(super) slides: [u64; 2],
    /// By side: it is the open end of a run of liquid.
    pub(super) open_ends: [u64; 2],
    /// Its momentum has changed.
    pub(super) changed: u64,
    /// It is gas that slides, or would on another roll.
    pub(super) gas_with_room: u64,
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
    /// It is a liquid or a powder that could step there.
    is_open: Mask<S>,
    /// It is a resting grain that could step there and go on to fall.
    has_drop: Mask<S>,
    /// The rank two rows down.
    two_below: Lanes<S>,
}

/// Each cell's random bits.
struct Rolls<S: Simd> {
    /// New each step.
    roll: Lanes<S>,
    /// Most vectors do without these, so they are rolled only when asked for.
    ground: RowDice,
    column: i32,
}

impl<S: Simd> Rolls<S> {
    /// The same at this place for ever: the lie of the ground.
    #[inline(always)]
    fn ground(&self) -> Lanes<S> {
        roll_in_row(self.roll.token(), self.ground, self.column)
    }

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
        self.ground() >> 3
    }
}

/// What the resting grains would do if they had no momentum.
struct Topples<S: Simd> {
    is_smooth: Mask<S>,
    /// By side: it could topple that way.
    can: [Mask<S>; 2],
    /// By side: it does.
    goes: [Mask<S>; 2],
}

/// The cells that slide to each side, and the size of their `vx` afterwards.
struct Slides<S: Simd> {
    right: Mask<S>,
    left: Mask<S>,
    momentum: Lanes<S>,
}

/// Plans the line that starts at column `x`, and gives its cells their new momentum.
#[inline(always)]
pub(super) fn plan_line<S: Simd>(
    groups: &Groups<S>,
    line: &mut CellLine,
    rows: &Rows<'_>,
    x: usize,
    ranking: &Ranking,
    [slide_dice, ground_dice]: [RowDice; 2],
) -> LinePlan {
    let simd = groups.air.token();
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

        // 2. Look to both sides. A resting liquid that could step to a side is an open end.
        let sinks_below = ranking.sinks_below.look_up(simd, rank);
        let lifts = if !SHORT_CUTS || groups.has_floating_powder() {
            ranking.lifts.look_up(simd, rank)
        } else {
            splat(simd, 0)
        };
        let sliders = Sliders { rank, vx, is_gas, falls, is_resting, sinks_below, lifts };
        let right = sliders.look(groups, &window, centre + 1);
        let left = sliders.look(groups, &window, centre - 1);
        let is_fluid = groups.is_fluid(rank);
        if !SHORT_CUTS || (is_exposed & is_fluid).any_true() {
            // A bubble is no gap for a flow: liquid above will fill it.
            let flows_right = right.is_open & !window.is_bubble(groups, ranking, centre + 1);
            let flows_left = left.is_open & !window.is_bubble(groups, ranking, centre - 1);
            plan.open_ends[RIGHT] |= (is_resting & is_fluid & flows_right).to_bitmask() << at;
            plan.open_ends[LEFT] |= (is_resting & is_fluid & flows_left).to_bitmask() << at;
        }

        // 3. The dice are dear, so roll them only if something could slide.
        let is_beside_air = right.is_air | left.is_air;
        let gas_has_room = is_gas & is_beside_air;
        if !(right.has_drop | left.has_drop | gas_has_room | has_momentum).any_true() {
            continue;
        }
        let column = (x + at) as i32;
        let rolls = Rolls { roll: roll_in_row(simd, slide_dice, column), ground: ground_dice, column };

        // 4. Inside a mixture, grains only topple. Momentum is gained only beside air, so there is none to work out.
        let topples = sliders.topple(&right, &left, &rolls, ranking);
        let [mut goes_right, mut goes_left] = topples.goes;
        if !SHORT_CUTS || (has_momentum | is_beside_air).any_true() {
            // A cell that does not slide loses its momentum.
            let is_under_air = groups.is_air(load(simd, window.above, centre));
            let slides = sliders.choose(&right, &left, &topples, &rolls, is_under_air, ranking);
            let new_vx = slides.left.select(negate::<S>(slides.momentum), only::<S>(slides.right, slides.momentum));
            store::<S>(new_vx, &mut line.0[VX], at);
            plan.changed |= new_vx.simd_ne(vx).to_bitmask() << at;
            plan.gas_with_room |= gas_has_room.to_bitmask() << at;
            goes_right = slides.right;
            goes_left = slides.left;
        }
        plan.slides[RIGHT] |= goes_right.to_bitmask() << at;
        plan.slides[LEFT] |= goes_left.to_bitmask() << at;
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

    /// For the vector of cells at `start`: a liquid that outweighs it lies on it.
    #[inline(always)]
    fn is_bubble<S: Simd>(&self, groups: &Groups<S>, ranking: &Ranking, start: usize) -> Mask<S> {
        let simd = groups.air.token();
        let above = load(simd, self.above, start);
        groups.is_fluid(above) & above.simd_ge(ranking.heavier_from.look_up(simd, load(simd, self.here, start)))
    }
}

impl<S: Simd> Sliders<S> {
    /// Looks at the vector of neighbours that starts at `start` of the window.
    #[inline(always)]
    fn look(&self, groups: &Groups<S>, window: &Window<'_>, start: usize) -> Side<S> {
        let simd = self.rank.token();
        let beside = load(simd, window.here, start);
        let is_air = groups.is_air(beside);
        let mut is_open = self.falls & self.displaces(beside);
        if !SHORT_CUTS || groups.has_floating_powder() {
            is_open |= groups.is_among_lightest_powders(beside, self.lifts);
        }

        // Of the cells that fall, the fluids are liquids and the others are grains.
        let is_fluid = groups.is_fluid(self.rank);
        Side {
            is_air,
            is_open,
            has_drop: self.is_resting & !is_fluid & is_open & self.displaces(load(simd, window.below, start)),
            two_below: load(simd, window.two_below, start),
        }
    }

    #[inline(always)]
    fn displaces(&self, other: Lanes<S>) -> Mask<S> {
        other.simd_lt(self.sinks_below)
    }

    /// A rough place holds a grain over a drop of one cell. With both sides open, the coin decides.
    #[inline(always)]
    fn topple(&self, right: &Side<S>, left: &Side<S>, rolls: &Rolls<S>, ranking: &Ranking) -> Topples<S> {
        let simd = self.rank.token();
        let mut is_smooth = !no_lanes(simd);
        let mut can_go_right = right.has_drop;
        let mut can_go_left = left.has_drop;
        if !SHORT_CUTS || !ranking.grip.is_all_zeros() {
            is_smooth = rolls.ground().simd_ge(ranking.grip.look_up(simd, self.rank));
            can_go_right &= is_smooth | self.displaces(right.two_below);
            can_go_left &= is_smooth | self.displaces(left.two_below);
        }
        let goes_right = can_go_right & (rolls.coin_is_right() | !can_go_left);
        Topples { is_smooth, can: [can_go_right, can_go_left], goes: [goes_right, can_go_left & !goes_right] }
    }

    /// The rest of the reference's `plan_slide`.
    #[inline(always)]
    fn choose(
        &self,
        right: &Side<S>,
        left: &Side<S>,
        topples: &Topples<S>,
        rolls: &Rolls<S>,
        is_under_air: Mask<S>,
        ranking: &Ranking,
    ) -> Slides<S> {
        let simd = self.rank.token();
        let coin_is_right = rolls.coin_is_right();
        let Topples { is_smooth, can: [can_topple_right, can_topple_left], goes: [topples_right, topples_left] } =
            *topples;

        // 1. Coast. A negative `vx` is a byte of 128 or more, and the smaller of a byte and its negative is its size.
        let heads_left = self.vx.simd_ge(128);
        let size = self.vx.min(negate::<S>(self.vx));
        let coasting_momentum = size.saturating_sub(ranking.drag.look_up(simd, self.rank));
        // Gas moves only into air.
        let is_open_right = right.is_open | (self.is_gas & right.is_air);
        let is_open_left = left.is_open | (self.is_gas & left.is_air);
        let is_open_ahead = (heads_left & is_open_left) | (!heads_left & is_open_right);
        let coasts = coasting_momentum.simd_ne(0) & is_open_ahead;

        // 2. Gas wanders to the side of its coin.
        let wandering_momentum = only::<S>(self.is_gas, ranking.dispersion.look_up(simd, self.rank));
        let sets_off = wandering_momentum.simd_ne(0) & rolls.gas_sets_off();
        let wanders_right = sets_off & coin_is_right & right.is_air;
        let wanders_left = sets_off & !coin_is_right & left.is_air;

        // 3. Coasting comes first. Only grains topple and only gas wanders, so those two never disagree.
        let goes_right = (coasts & !heads_left) | (!coasts & (topples_right | wanders_right));
        let goes_left = (coasts & heads_left) | (!coasts & (topples_left | wanders_left));
        let momentum = coasts.select(coasting_momentum, wandering_momentum);

        // 4. A grain that topples into air gets a kick, and a harder one at a cliff.
        let is_kicked = (goes_right & can_topple_right & right.is_air) | (goes_left & can_topple_left & left.is_air);
        let is_at_cliff = is_smooth & self.displaces(goes_right.select(right.two_below, left.two_below));
        let cliff_kick = is_under_air.select(splat(simd, CLIFF_TOP_KICK), rolls.cliff_kick());
        let kick = only::<S>(is_kicked, rolls.slope_kick() + only::<S>(is_at_cliff, cliff_kick));

        Slides { right: goes_right, left: goes_left, momentum: momentum.max(kick) }
    }
}
