//! What a site at a surface wants, once the field has been updated.
//!
//! Most make an *offer* to change their kind, which `pairing.rs` matches with one elsewhere on the same body. Cells
//! that are too small to have a surface *hop* to the next site instead. No site takes part in two moves.

use super::numbers::{
    HOLLOW_EAGERNESS, HOLLOW_FILL, HOLLOW_SPEED, LEAST_EAGERNESS, LIQUID_TENSION, ONE_CELL, SETTLING_SLACK,
    SETTLING_SPEED, SPRAY_SPEED, STILL_SPEED, TALLEST_RAFT, TENSION,
};
use super::{Kind, Round};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    Left,
    Right,
    Below,
    Above,
}

impl Side {
    pub(crate) const ALL: [Self; 4] = [Self::Left, Self::Right, Self::Below, Self::Above];

    /// The neighbour on this side.
    #[inline(always)]
    pub(crate) const fn of(self, [x, y]: [i32; 2]) -> [i32; 2] {
        const STEPS: [[i32; 2]; 4] = [[-1, 0], [1, 0], [0, -1], [0, 1]];
        [x + STEPS[self as usize][0], y + STEPS[self as usize][1]]
    }

    #[inline(always)]
    pub(crate) const fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Wish {
    /// To trade places with the neighbour on this side, now.
    Hop(Side),
    /// To become the kind of the neighbour on the side `invader`.
    Offer { invader: Side, eagerness: i16 },
}

/// The field near a site. The rules read no further than two sites, but for the stack of grains on a raft.
pub(crate) trait Surroundings {
    fn round(&self) -> &Round;
    fn kind(&self, place: [i32; 2]) -> Kind;
    /// Whether a site that counts as liquid is really a sinking grain, which the field never moves.
    fn is_grain(&self, place: [i32; 2]) -> bool;
    fn fill(&self, place: [i32; 2]) -> i16;
    /// The speed into a site through each of its faces, by [`Side`].
    fn inflows(&self, place: [i32; 2]) -> [i16; 4];
    /// Whether the first liquid is denser than the second.
    fn outweighs(&self, liquid: Kind, other: Kind) -> bool;
    /// [`kind`](Self::kind) at any distance, but any grain is a wall.
    fn far_kind(&self, place: [i32; 2]) -> Kind;

    #[inline(always)]
    fn wish(&self, place: [i32; 2]) -> Option<Wish> {
        if self.is_grain(place) {
            return None;
        }
        // 1. A cell that sinks trades places with what is under it.
        if self.sinks(place) {
            return Some(Wish::Hop(Side::Below));
        }
        // 2. What it sinks into does nothing else. Nor does a drop, which is fetched by the air that it flies to.
        if self.sinks(Side::Above.of(place)) || self.flight(place).is_some() {
            return None;
        }

        // 3. Air takes in a drop that heads for it.
        let own = self.kind(place);
        let side = self.invader(place)?;
        let invader = side.of(place);
        if let Some(heading) = self.flight(invader) {
            let is_free = !self.sinks(invader) && !self.sinks(Side::Above.of(invader));
            let arrives = own == Kind::AIR && heading == Some(side.opposite()) && is_free;
            return arrives.then_some(Wish::Hop(side));
        }

        // 4. Any other site offers to give way to its invader.
        let eagerness = self.eagerness(place, side);
        let can_give_way = own != Kind::RAFT || self.can_lift(place);
        (eagerness >= LEAST_EAGERNESS && can_give_way).then_some(Wish::Offer { invader: side, eagerness })
    }

    /// How much a site wants to give way to its invader: its fill, corrected for tension.
    #[inline(always)]
    fn eagerness(&self, place: [i32; 2], side: Side) -> i16 {
        let invader = side.of(place);
        let exposure = self.exposure(place, invader);
        // Near rest the fills wander, and a step of one cell stirs them. Only a large one then means anything.
        let is_settling = self.inflows(place).iter().all(|speed| speed.abs() <= SETTLING_SPEED);
        let eagerness = self.fill(place) + TENSION * exposure - if is_settling { SETTLING_SLACK } else { 0 };
        if !self.kind(invader).is_liquid() {
            return eagerness;
        }
        // A hollow cell has nothing left to fill the site ahead of it with. Without this, it would hang where it is.
        if self.fill(invader) > HOLLOW_FILL && self.inflows(place)[side as usize] > HOLLOW_SPEED {
            return eagerness + HOLLOW_EAGERNESS;
        }
        if !self.kind(place).is_liquid() || self.fill(place) > HOLLOW_FILL {
            return eagerness;
        }
        // Where liquids are nearly at rest, all that is left to do is to lie in order.
        if is_settling {
            return if self.would_be_top_heavy(place, side) { 0 } else { eagerness };
        }
        // Between liquids that move there is more tension. It leaves corners alone, or they would trade places for ever. So would
        // the teeth and the gaps of a comb if all gave way at once, so only every other one feels it.
        match exposure {
            ..0 => eagerness + LIQUID_TENSION * exposure,
            2.. if (self.round().luck(place) & 0x100) != 0 => eagerness + LIQUID_TENSION * (exposure - 1),
            _ => eagerness,
        }
    }

    /// Whether the liquid on one side would, at this place, lie on a lighter liquid or under a heavier one. That does not
    /// count if it is on its way down through a lighter one, or up through a heavier one.
    #[inline(always)]
    fn would_be_top_heavy(&self, place: [i32; 2], side: Side) -> bool {
        let own = self.kind(place);
        let liquid = self.kind(side.of(place));
        if (side == Side::Above && self.outweighs(liquid, own)) || (side == Side::Below && self.outweighs(own, liquid))
        {
            return false;
        }
        let below = self.kind(Side::Below.of(place));
        let above = self.kind(Side::Above.of(place));
        (below.is_liquid() && self.outweighs(liquid, below)) || (above.is_liquid() && self.outweighs(above, liquid))
    }

    /// The side of the neighbour of another kind from which the most flows in, if there is any such neighbour.
    #[inline(always)]
    fn invader(&self, place: [i32; 2]) -> Option<Side> {
        let own = self.kind(place);
        let inflows = self.inflows(place);
        let mut strongest = None;
        let mut strongest_claim = i32::MIN;
        for side in Side::ALL {
            let other = self.kind(side.of(place));
            let is_other = other != own && other != Kind::WALL && own != Kind::WALL;
            // Only the underside of a raft is open.
            let is_open = (own != Kind::RAFT || side == Side::Below) && (other != Kind::RAFT || side == Side::Above);
            // Ties go to one side in the first round and to the other in the second.
            let claim = i32::from(inflows[side as usize]) * 4 + (side as i32 ^ i32::from(self.round().parity));
            if is_other && is_open && claim > strongest_claim {
                strongest = Some(side);
                strongest_claim = claim;
            }
        }
        strongest
    }

    /// How far a site sticks out into its invader: from -7 when all eight neighbours are its own kind, to 9 when all are
    /// the invader's. On a flat surface it is -1.
    #[inline(always)]
    fn exposure(&self, place @ [x, y]: [i32; 2], invader: [i32; 2]) -> i16 {
        let fluid = |place| if self.kind(place) == Kind::RAFT { Kind::AIR } else { self.kind(place) };
        let mut exposure = 1;
        for [dx, dy] in [[-1, -1], [0, -1], [1, -1], [-1, 0], [1, 0], [-1, 1], [0, 1], [1, 1]] {
            let other = fluid([x + dx, y + dy]);
            exposure += i16::from(other == fluid(invader)) - i16::from(other == fluid(place));
        }
        exposure
    }

    /// How many of the four neighbours are of a kind.
    #[inline(always)]
    fn count(&self, place: [i32; 2], kind: Kind) -> usize {
        Side::ALL.into_iter().filter(|side| self.kind(side.of(place)) == kind).count()
    }

    /// `Some` if the cell is a drop, or is thrown off as one. It then holds the side that it heads for in this round.
    #[inline(always)]
    fn flight(&self, place: [i32; 2]) -> Option<Option<Side>> {
        let open_sides = self.count(place, Kind::AIR);
        if !self.kind(place).is_liquid() || open_sides < 2 {
            return None;
        }
        let [from_left, from_right, from_below, from_above] = self.inflows(place).map(i32::from);
        let rightward = (from_left - from_right) / 2;
        let upward = (from_below - from_above) / 2;

        let is_alone = Side::ALL.into_iter().all(|side| !self.kind(side.of(place)).is_liquid());
        if is_alone && open_sides >= 3 {
            // A drop rises at twice its speed, which gets it clear of the crest that threw it.
            let upward = if upward > 0 { 2 * upward } else { upward };
            // It steps along one axis a round, each as often as its speed that way deserves.
            let total = rightward.abs() + upward.abs();
            let pick = i32::from(self.round().dither) * total.max(ONE_CELL.into()) / i32::from(ONE_CELL);
            return Some(if pick < rightward.abs() {
                Some(if rightward > 0 { Side::Right } else { Side::Left })
            } else if pick < total {
                Some(if upward > 0 { Side::Above } else { Side::Below })
            } else {
                None
            });
        }

        // A corner of a crest becomes spray, the more often the faster it rises.
        let excess = upward - i32::from(SPRAY_SPEED);
        let is_corner = self.kind(Side::Above.of(place)) == Kind::AIR;
        let is_thrown = is_corner && excess > 0 && excess > i32::from(self.round().luck(place) >> 4);
        is_thrown.then_some(Some(Side::Above))
    }

    /// Whether a cell of liquid trades places with a lighter fluid under it. The field sorts whole blobs. This sorts
    /// what the field cannot turn over: single cells, a pipe one cell wide, and layers that lie perfectly flat.
    #[inline(always)]
    fn sinks(&self, place: [i32; 2]) -> bool {
        let below = Side::Below.of(place);
        let upper = self.kind(place);
        let lower = self.kind(below);
        // Rows take turns, so that no cell both sinks and is sunk through.
        let is_its_turn = ((place[1] + i32::from(self.round().parity)) & 1) == 1;
        if !is_its_turn || !upper.is_liquid() || upper == lower || self.is_grain(place) || self.is_grain(below) {
            return false;
        }
        if lower != Kind::AIR && !(lower.is_liquid() && self.outweighs(upper, lower)) {
            return false;
        }

        let is_single = self.count(place, upper) == 0 || self.count(below, lower) == 0;
        let is_in_pipe =
            self.kind(Side::Left.of(place)) == Kind::WALL && self.kind(Side::Right.of(place)) == Kind::WALL;
        let is_still = self.inflows(place)[Side::Below as usize].abs() <= STILL_SPEED;
        // A hollow cell is one that the field has failed to move, as in an eddy in a narrow pipe.
        let is_stuck = lower.is_liquid() && self.fill(place).max(self.fill(below)) > HOLLOW_FILL;
        // A lone cell that hangs from another liquid is no drop, and has no body of its own to trade within.
        let is_dangling =
            lower == Kind::AIR && self.count(place, upper) == 0 && self.kind(Side::Above.of(place)).is_liquid();
        let odds_in_256 = if is_dangling || (lower.is_liquid() && (is_single || (is_in_pipe && is_still))) {
            128
        } else if is_still || is_stuck {
            2
        } else {
            return false;
        };
        (self.round().luck(place) & 0xFF) < odds_in_256
    }

    /// Whether the air on top of a raft is free to be taken: no liquid touches it, so it has no wish of its own.
    #[inline]
    fn can_lift(&self, [x, y]: [i32; 2]) -> bool {
        let mut stack = (1..=i32::from(TALLEST_RAFT)).map(|height| [x, y + height]);
        let top = stack.find(|&place| self.far_kind(place) == Kind::AIR);
        let is_liquid = |place| self.far_kind(place).is_liquid();
        // A grain on liquid may count as that liquid. The one under the top is the raft's own.
        let is_wet = |near, side| {
            is_liquid(near)
                || (side != Side::Below && self.far_kind(near) == Kind::WALL && is_liquid(Side::Below.of(near)))
        };
        top.is_some_and(|top| Side::ALL.into_iter().all(|side| !is_wet(side.of(top), side)))
    }
}
