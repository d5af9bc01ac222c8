//! The rules of `rules/reference/waves/flow.rs`, for a tile.
//!
//! Most of a deep lake is tiles of one liquid. For those, `PLAIN` is true, and the masks and tables are not read.

use core::ops::Range;

use fearless_simd::prelude::*;

use super::ahead::Ahead;
use super::tile::{
    Layer, MARGIN, STEP, Tile, WIDTH, Words, X, Y, is_airy, is_liquid, only, row_and_column, vectors, with_sign,
};
use crate::rules::waves::numbers::{
    CRUISING_SPEED, FLIGHT_SPEED, HOLLOW_FILL, MOST_VISCOSITY, PRESSURE_LIMIT, SOUND_PASSES, SPEED_LIMIT,
    STILL_SURFACE_SPEED, SUCTION_LIMIT, SURFACE_FRICTION, WEIGHTLESS_PRESSURE,
};
use crate::rules::waves::{Kind, Round};

/// The rows of margin that the passes start with. A plain tile has no fill to move, so it needs fewer.
const fn reach(is_plain: bool) -> usize {
    if is_plain { MARGIN - 2 } else { MARGIN }
}

/// What the carry reads besides the speeds.
#[derive(Clone, Copy)]
struct Faces<'a, const PLAIN: bool> {
    is_wet: &'a [Layer; 2],
    thickness: &'a Layer,
    /// The thickness of a plain tile.
    plain_thickness: i16,
    round: Round,
}

impl<const PLAIN: bool> Faces<'_, PLAIN> {
    /// `words` at wet faces, and 0 at the others.
    #[inline(always)]
    fn if_wet<S: Simd>(&self, axis: usize, at: usize, words: Words<S>) -> Words<S> {
        if PLAIN { words } else { words & self.is_wet[axis].get(words.token(), at) }
    }

    #[inline(always)]
    fn thickness<S: Simd>(&self, simd: S, axis: usize, at: usize) -> Words<S> {
        if PLAIN {
            return Words::splat(simd, self.plain_thickness);
        }
        self.thickness.get(simd, at).max(self.thickness.get(simd, at + STEP[axis]))
    }

    #[inline(always)]
    fn carried<S: Simd>(&self, simd: S, speed: &[Layer], axis: usize, at: usize, direction: usize) -> Words<S> {
        let parity = self.round.parity;
        let step = STEP[direction];
        let own = speed[axis].get(simd, at);

        let pace = if direction == axis {
            (own + (31 + parity)) >> 6
        } else {
            let next = at + STEP[axis];
            let across = &speed[direction];
            let ahead = across.get(simd, at) + across.get(simd, next);
            let behind = across.get(simd, at - step) + across.get(simd, next - step);
            (ahead + behind + (127 + parity)) >> 8
        };

        let viscosity = self.thickness(simd, axis, at).min(MOST_VISCOSITY);
        let most = Words::splat(simd, 64) - viscosity - viscosity;
        let base = own - (15 + parity);
        let before = self.if_wet(axis, at - step, (speed[axis].get(simd, at - step) - base) >> 5);
        let after = self.if_wet(axis, at + step, (speed[axis].get(simd, at + step) - base) >> 5);
        let taken = before * (viscosity + pace.max(0).min(most)) + after * (viscosity + (-pace).max(0).min(most));
        own + self.if_wet(axis, at, (taken + parity) >> 1)
    }

    #[inline(always)]
    fn dragged<S: Simd>(&self, axis: usize, at: usize, speed: Words<S>) -> Words<S> {
        let dither = self.round.dither;
        let speed = self.if_wet(axis, at, speed);
        let size = speed.abs();
        let mut lost = (size + (dither >> 3)) >> 9;
        lost += (size - CRUISING_SPEED).max(0) >> 3;
        if !PLAIN || self.plain_thickness > MOST_VISCOSITY {
            let drag = (self.thickness(speed.token(), axis, at) - MOST_VISCOSITY).max(0);
            let to_thickness = (((size + (dither >> 6)) >> 6) * drag) >> 2;
            lost += if axis == X { to_thickness } else { only(speed.simd_gt(0), to_thickness) };
        }
        with_sign((size - lost).max(0), speed)
    }
}

impl Tile {
    /// The carry and the drag.
    #[inline(always)]
    pub(super) fn carry<S: Simd, const PLAIN: bool>(&mut self, simd: S, plain_thickness: i16, ahead: &[Ahead; 2]) {
        // Each order gets its own loops, in which the steps to the neighbours are constants.
        if self.sweeps()[0] == X {
            self.carry_in_order::<S, PLAIN>(simd, plain_thickness, ahead, [X, Y]);
        } else {
            self.carry_in_order::<S, PLAIN>(simd, plain_thickness, ahead, [Y, X]);
        }
    }

    #[inline(always)]
    fn carry_in_order<S: Simd, const PLAIN: bool>(
        &mut self,
        simd: S,
        plain_thickness: i16,
        ahead: &[Ahead; 2],
        order: [usize; 2],
    ) {
        let faces =
            Faces::<PLAIN> { is_wet: &self.is_wet, thickness: &self.thickness, plain_thickness, round: self.round };
        for (turn, at) in self.near.within::<PLAIN>(&self.rows(2, reach(PLAIN))).enumerate() {
            ahead[0].fetch(turn);
            self.scratch[X].set(at, faces.carried(simd, &self.speed, X, at, order[0]));
            self.scratch[Y].set(at, faces.carried(simd, &self.speed, Y, at, order[0]));
        }
        for (turn, at) in self.near.within::<PLAIN>(&self.rows(2, reach(PLAIN) - 1)).enumerate() {
            ahead[1].fetch(turn);
            self.speed[X].set(at, faces.dragged(X, at, faces.carried(simd, &self.scratch, X, at, order[1])));
            self.speed[Y].set(at, faces.dragged(Y, at, faces.carried(simd, &self.scratch, Y, at, order[1])));
        }
    }

    /// Puts the forces of a plain tile in `scratch`. Only the upward one is needed.
    #[inline(always)]
    pub(super) fn weigh_plain<S: Simd>(&mut self, simd: S, weight: i16) {
        for at in vectors(&self.rows(0, reach(true) - 1)) {
            let upper_row = row_and_column(at)[0] + 1;
            let upper_weight = Words::splat(simd, (weight + (upper_row & 3) as i16) >> 2);
            self.scratch[Y].set(at, -self.load(at + WIDTH, upper_weight));
        }
    }

    /// Puts the forces on the faces in `scratch`, by axis.
    #[inline(always)]
    pub(super) fn weigh<S: Simd>(&mut self, simd: S) {
        for at in self.near.within::<false>(&self.rows(1, MARGIN - 1)) {
            let kind = self.kind.get(simd, at);
            let is_inside = is_liquid(kind)
                & kind.simd_eq(self.kind.get(simd, at + 1))
                & kind.simd_eq(self.kind.get(simd, at + WIDTH));
            let is_wet = self.is_wet[X].get(simd, at) | self.is_wet[Y].get(simd, at);
            if (is_inside | is_wet.simd_eq(0)).all_true() {
                self.scratch[X].set(at, Words::splat(simd, 0));
                self.scratch[Y].set(at, -self.load(at + WIDTH, self.weight.get(simd, at + WIDTH)));
            } else {
                let sideways = self.outward_force(simd, at, at + 1) - self.outward_force(simd, at + 1, at);
                self.scratch[X].set(at, sideways + self.resistance(simd, X, at));
                let minus_burden = self.thickness.get(simd, at + WIDTH).min(0);
                self.scratch[Y].set(at, self.upward_force(simd, at) + minus_burden + self.resistance(simd, Y, at));
            }
        }
    }

    #[inline(always)]
    fn load<S: Simd>(&self, at: usize, weight: Words<S>) -> Words<S> {
        weight.min((-self.pressure.get(weight.token(), at) + WEIGHTLESS_PRESSURE).max(0))
    }

    #[inline(always)]
    fn resistance<S: Simd>(&self, simd: S, axis: usize, at: usize) -> Words<S> {
        let next = at + STEP[axis];
        let own_kind = self.kind.get(simd, at);
        let next_kind = self.kind.get(simd, next);
        let forward = only(is_liquid(next_kind), (self.fill.get(simd, at) - HOLLOW_FILL).max(0) >> 1);
        let back = only(is_liquid(own_kind), (self.fill.get(simd, next) - HOLLOW_FILL).max(0) >> 1);
        let speed = self.speed[axis].get(simd, at);
        let is_slow = speed.abs().simd_le(STILL_SURFACE_SPEED);
        let force = only(speed.simd_le(0), forward) - only(speed.simd_ge(0), back);
        only(own_kind.simd_ne(next_kind) & is_slow, force)
    }

    #[inline(always)]
    fn outward_force<S: Simd>(&self, simd: S, heavy: usize, light: usize) -> Words<S> {
        let support = self.kind.get(simd, heavy - WIDTH);
        let weight = (self.weight.get(simd, heavy) - self.weight.get(simd, light)).max(0);
        let drained = (weight * self.fill.get(simd, heavy).max(0) + 128) >> 8;
        let is_at_brink = support.simd_eq(Kind::WALL.0) & self.kind.get(simd, light - WIDTH).simd_eq(Kind::AIR.0);
        let is_surface = self.kind.get(simd, heavy).simd_ne(self.kind.get(simd, light));
        only(support.simd_ne(Kind::AIR.0) & is_surface, drained + only(is_at_brink, weight))
    }

    #[inline(always)]
    fn upward_force<S: Simd>(&self, simd: S, lower: usize) -> Words<S> {
        let upper = lower + WIDTH;
        let lower_weight = self.weight.get(simd, lower);
        let upper_weight = self.weight.get(simd, upper);
        let speed = self.speed[Y].get(simd, lower);
        let height = self.fill.get(simd, upper) - self.fill.get(simd, lower);
        let sliver = ((lower_weight - upper_weight) * height + 128) >> 8;

        let kind = self.kind.get(simd, lower);
        let is_between_liquids = is_liquid(kind) & kind.simd_ne(self.kind.get(simd, upper));
        let under_liquid = self.load(upper, upper_weight) + only(is_between_liquids, sliver);
        let is_in_flight = self.kind.get(simd, lower - WIDTH).simd_eq(Kind::AIR.0) | speed.abs().simd_gt(FLIGHT_SPEED);
        let friction = ((speed + 2) >> 2).max(-SURFACE_FRICTION).min(SURFACE_FRICTION);
        -upper_weight.simd_gt(0).select(under_liquid, is_in_flight.select(lower_weight, sliver + friction))
    }

    /// The passes of sound. `scratch` holds the forces.
    #[inline(always)]
    pub(super) fn press<S: Simd, const PLAIN: bool>(&mut self, simd: S) {
        // All passes go up the tile together, a few rows at a time, so that those rows stay in the first cache. Each
        // keeps one row behind the pass before it.
        const BLOCK: usize = 21;
        for top in (BLOCK..=WIDTH + SOUND_PASSES as usize).step_by(BLOCK) {
            for pass in 0..SOUND_PASSES as usize {
                let block = |near: usize, lag: usize| {
                    let rows = self.rows(near, reach(PLAIN) - 1 - pass);
                    rows.start.max(top.saturating_sub(BLOCK + lag))..rows.end.min(top - lag)
                };
                self.pass_of_sound::<S, PLAIN>(simd, 1 + pass as i16 % 2, block(2, pass), block(1, pass + 1));
            }
        }
    }

    /// Compresses the sites of some rows, and then pushes the faces of some.
    #[inline(always)]
    fn pass_of_sound<S: Simd, const PLAIN: bool>(
        &mut self,
        simd: S,
        half: i16,
        cells: Range<usize>,
        faces: Range<usize>,
    ) {
        let [force_x, force_y, felt, _] = &mut self.scratch;
        let [rightward, upward] = &mut self.speed;

        for at in self.near.within::<PLAIN>(&cells) {
            let sideways = rightward.get(simd, at - 1) - rightward.get(simd, at);
            let mut inflow = sideways + upward.get(simd, at - WIDTH) - upward.get(simd, at);
            if !PLAIN {
                // Air has a pressure of 0 already, and so keeps it.
                inflow = only(!is_airy(self.kind.get(simd, at)), inflow);
            }
            let pressure = self.pressure.get(simd, at) + ((inflow + ((inflow + half) >> 2) + half) >> 2);
            let pressure = pressure.max(-SUCTION_LIMIT).min(PRESSURE_LIMIT);
            self.pressure.set(at, pressure);
            felt.set(at, pressure + ((inflow + 8) >> 4));
        }

        for at in self.near.within::<PLAIN>(&faces) {
            let own = felt.get(simd, at);
            let mut push_x = own - felt.get(simd, at + 1);
            let mut push_y = own - felt.get(simd, at + WIDTH) + force_y.get(simd, at);
            if !PLAIN {
                push_x = (push_x + force_x.get(simd, at)) & self.is_wet[X].get(simd, at);
                push_y &= self.is_wet[Y].get(simd, at);
            }
            rightward.set(at, (rightward.get(simd, at) + push_x).max(-SPEED_LIMIT).min(SPEED_LIMIT));
            upward.set(at, (upward.get(simd, at) + push_y).max(-SPEED_LIMIT).min(SPEED_LIMIT));
        }
    }

    #[inline(always)]
    pub(super) fn extend<S: Simd>(&mut self, simd: S) {
        for item in self.near.items(&self.rows(2, 2)) {
            let at = self.near.at(item);
            self.extend_along(simd, X, at);
            self.extend_along(simd, Y, at);
        }
    }

    #[inline(always)]
    fn extend_along<S: Simd>(&mut self, simd: S, axis: usize, at: usize) {
        let is_wet = &self.is_wet[axis];
        let is_dry = is_wet.get(simd, at).simd_eq(0);
        if !is_dry.any_true() {
            return;
        }
        let mut sum = Words::splat(simd, 0);
        let mut count = sum;
        for near in [at - 1, at + 1, at - WIDTH, at + WIDTH] {
            sum += self.speed[axis].get(simd, near) & is_wet.get(simd, near);
            count -= is_wet.get(simd, near);
        }
        if !(is_dry & count.simd_gt(0)).any_true() {
            return;
        }
        let size = sum.abs();
        let third = (size >> 2) + (size >> 4) + (size >> 6);
        let of_many = count.simd_eq(3).select(third, size >> 2);
        let size = count.simd_lt(2).select(size, count.simd_eq(2).select(size >> 1, of_many));
        let [is_open, _] = self.open_and_wet(simd, axis, at);
        self.speed[axis].set(at, (is_open & is_dry).select(with_sign(size, sum), self.speed[axis].get(simd, at)));
    }
}
