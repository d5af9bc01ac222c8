//! Blowing: the wind carries gas, hot air and light grains, by one cell along one axis in each [`Gust`].
//!
//! There are four gusts: upright, sideways, and both again for grains alone. A cell trades places with its target,
//! unless that wishes to move too or is wanted from both sides.
//!
//! - Gas enters air or another gas, by the wind, its buoyancy and a random stray. If it cannot rise or sink, it spreads
//!   along its row. Its moves are spaced evenly in time, because a roll for each would blur a plume.
//! - Air enters air that is over 32 degrees cooler.
//! - Powder with windage enters air or gas, by the wind at its open side less a grip. Wind along the ground makes it
//!   hop.

use alloc::vec::Vec;

use super::Reference;
use crate::Archetype;
use crate::planes::Plane;
use crate::rules::air::{GRAIN_SIDES, Gust, HOT_AIR_RISE, SPREADING, SPREADING_BITS};
use crate::rules::behaviour::kind::IS_LIGHT;
use crate::rules::dice::Purpose;

/// The place so many cells further along an axis.
fn along(mut place: [i32; 2], axis: usize, steps: i32) -> [i32; 2] {
    place[axis] += steps;
    place
}

impl Reference<'_> {
    pub(super) fn blow(&mut self) {
        for gust in Gust::all().filter(|_| self.options.air) {
            // 1. Each cell wishes to go one way, or to stay.
            let bounds = self.sheet.bounds;
            let wishes: Vec<i32> = bounds.places().map(|place| self.wish(place, gust)).collect();

            // 2. It trades places with its target, unless that wishes to move too, or is wanted from both sides.
            for place in bounds.places() {
                let wish_at = |place| if bounds.contains(place) { wishes[self.sheet.index(place)] } else { 0 };
                let way = wish_at(place);
                let target = along(place, gust.axis, way);
                if way != 0 && wish_at(target) == 0 && wish_at(along(target, gust.axis, way)) != -way {
                    self.sheet.swap(place, target);
                }
            }
        }
    }

    /// 1 or -1 to move along the axis, or 0. It wakes a cell that could have moved.
    fn wish(&mut self, place: [i32; 2], gust: Gust) -> i32 {
        let material = self.sheet.material(place);
        if self.habits.of(self.sheet.cell(place).material).is(IS_LIGHT) {
            return self.wish_of_grain(place, gust);
        }
        if !gust.moves_gas || !material.is_airy() {
            return 0;
        }
        let may_go = |way: i32| self.may_enter(place, along(place, gust.axis, way));
        if !may_go(1) && !may_go(-1) {
            return 0;
        }

        // A roll each step would blur a plume. So each cell's moves are spaced evenly, offset by its variant.
        let speed = self.speed_of_gas(place, gust.axis);
        let threshold = (gust.threshold(self.moment.tick) + 16 * self.sheet.cell(place).variant()) % 128;
        let way = if speed.abs() > threshold.into() && may_go(speed.signum()) { speed.signum() } else { 0 };
        self.sheet.wake(place);
        way
    }

    /// Gas displaces air and other gases. Air displaces air that is two steps of 32 degrees cooler.
    fn may_enter(&self, place: [i32; 2], target: [i32; 2]) -> bool {
        let sheet = &self.sheet;
        if sheet.is_air(place) {
            let [own, other] = [place, target].map(|at| sheet.value(Plane::Heat, at) >> 8);
            return sheet.is_air(target) && own > other + 1;
        }
        sheet.material(target).is_airy() && sheet.cell(target).material != sheet.cell(place).material
    }

    /// In 128ths of a cell a step.
    fn speed_of_gas(&self, place @ [_, y]: [i32; 2], axis: usize) -> i32 {
        let habits = self.habits.of(self.sheet.cell(place).material);
        let wind = i32::from(self.air.wind(place)[axis]);
        if self.sheet.material(place).archetype == Archetype::Empty {
            return wind + if axis == 1 { HOT_AIR_RISE.into() } else { 0 };
        }
        let coin = (self.moment.dice(Purpose::Blow).byte(place) >> axis) & 1 == 1;
        let stray = if coin { i32::from(habits.stray) } else { -i32::from(habits.stray) };
        let buoyancy = i32::from(habits.rise) - i32::from(habits.sink);
        if axis == 1 {
            return wind + buoyancy + stray;
        }

        // Gas that can neither rise nor sink spreads. A whole row goes the same way for a while, or its cells would
        // block each other, and a heavy gas would stand in a heap.
        let is_blocked = buoyancy != 0 && !self.sheet.is_air(along(place, 1, buoyancy.signum()));
        let held = self.moment.held_for(SPREADING_BITS);
        let spreading = if held.dice(Purpose::Blow).row(y) & 1 == 1 { SPREADING.into() } else { -i32::from(SPREADING) };
        wind + if is_blocked { spreading } else { stray }
    }

    fn wish_of_grain(&mut self, place @ [x, y]: [i32; 2], gust: Gust) -> i32 {
        let is_airy = |at| self.sheet.material(at).is_airy();
        let Some(open_side) = GRAIN_SIDES.into_iter().map(|[dx, dy]| [x + dx, y + dy]).find(|&at| is_airy(at)) else {
            return 0;
        };
        let windage = self.habits.of(self.sheet.cell(place).material).windage;
        let pull = gust.pull_on_grain(self.air.wind(open_side), windage);
        let way = i32::from(pull.signum());
        if !is_airy(along(place, gust.axis, way)) {
            return 0;
        }
        self.sheet.wake(place);
        if gust.takes_grain(pull, self.moment.dice(Purpose::Blow).word(place)) { way } else { 0 }
    }
}
