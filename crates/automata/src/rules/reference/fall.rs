//! Falling: cells drop through air, and sink through lighter fluids. Liquid also sinks through lighter powder.
//!
//! No column reads another. Each is swept from the bottom up, so a cell sees the one below it after that one has
//! moved, and a block falls as a whole.

use super::Reference;
use crate::rules::dice::Purpose;
use crate::rules::{LIQUID_START_SPEED, SPEED_IN_GAS, SPLASH_SPEED, top_speed};
use crate::{Archetype, Cell, Edge};

/// A cell's eight random bits for this phase.
#[derive(Clone, Copy)]
struct FallRoll(u8);

impl FallRoll {
    /// Bits 0 and 1: three times in four.
    fn sinks(self) -> bool {
        self.0 & 0b11 != 0
    }

    /// Bit 2.
    fn splashes_right(self) -> bool {
        self.0 & 0b100 == 0
    }

    /// Bits 3 to 7: 0 to 31.
    fn splash_limit(self) -> u8 {
        self.0 >> 3
    }
}

impl Reference<'_> {
    pub(super) fn fall(&mut self) {
        for x in 0..self.sheet.width() {
            self.fall_in_column(x);
        }
    }

    fn fall_in_column(&mut self, x: i32) {
        let dice = self.moment.dice(Purpose::Fall);
        let mut below_was_pushed_up = false;
        for y in 0..self.sheet.height() {
            let here = [x, y];
            let below = [x, y - 1];
            let roll = FallRoll(dice.byte(here));
            let material = self.sheet.material(here);
            // Lifelike liquid has moved already. All that is left for it is to sink through powder that floats.
            let is_lifelike = self.options.has_waves() && material.archetype == Archetype::Liquid;
            let lower = self.sheet.material(below);
            let may_enter = if is_lifelike { lower.archetype == Archetype::Powder } else { !self.sheet.is_air(below) };
            // Where there is wind, gas has moved already too.
            let is_blown = self.options.has_air() && !material.archetype.falls();
            let can_sink = may_enter && !is_blown && material.sinks_through(lower);

            // 1. Drop through air. A cell that can sink has no air below it, so it only changes its speed here.
            if material.archetype.falls() && !is_lifelike {
                self.drop_through_air(here, can_sink, roll);
            }

            // 2. Sink by one cell. A cell is pushed up once a step, or it would jump to the top of a column of sand.
            // Into lifelike liquid it sinks one time in four instead, which gives the liquid time to make way.
            let is_slowed = self.options.has_waves() && lower.archetype == Archetype::Liquid;
            let sinks = can_sink && !below_was_pushed_up && roll.sinks() != is_slowed;
            if can_sink {
                self.sheet.wake(here);
            }
            if sinks {
                self.sheet.swap(here, below);
            }
            below_was_pushed_up = sinks;
        }
    }

    fn drop_through_air(&mut self, here @ [x, y]: [i32; 2], can_sink: bool, roll: FallRoll) {
        let cell = self.sheet.cell(here);

        // 1. Gravity adds one to the speed, which counts quarters of a cell a step.
        let is_liquid = self.sheet.material(here).archetype == Archetype::Liquid;
        let least_speed = if is_liquid { LIQUID_START_SPEED } else { 0 };
        let free_speed = (cell.fall_speed() + 1).max(least_speed).min(top_speed(self.options.max_fall));

        // 2. It goes down one cell at a time and through air only, so it cannot tunnel through a thin floor.
        let furthest_y = y - i32::from(free_speed.div_ceil(4));
        let mut new_y = y;
        while new_y > furthest_y && self.is_open([x, new_y - 1]) {
            new_y -= 1;
        }
        if new_y < 0 {
            self.sheet.remove(here);
            return;
        }

        // 3. What it now touches slows it down.
        let speed = free_speed.min(self.speed_limit_on([x, new_y - 1], can_sink));
        let mut moved = cell.with_fall_speed(speed);

        // 4. A hard stop turns into sideways momentum: a splash.
        if speed == 0 && cell.fall_speed() >= SPLASH_SPEED && cell.vx == 0 {
            moved = splashed(moved, cell.fall_speed(), roll);
        }

        self.sheet.set_cell(here, moved);
        self.sheet.swap(here, [x, new_y]);
    }

    /// Whether a cell can fall into a place: it is air, or the void under an open bottom.
    fn is_open(&self, place @ [_, y]: [i32; 2]) -> bool {
        self.sheet.is_air(place) || (y < 0 && self.options.edges.bottom == Edge::Open)
    }

    /// The highest speed of a cell that has `support` directly below it.
    fn speed_limit_on(&self, support: [i32; 2], can_sink: bool) -> u8 {
        if self.is_open(support) {
            u8::MAX
        } else if self.sheet.material(support).archetype == Archetype::Gas {
            SPEED_IN_GAS
        } else if can_sink {
            // A cell that sinks through liquid or powder counts as resting, so that it can also spread.
            0
        } else {
            // Taking the speed of what is below keeps a falling block whole. The ground's speed is 0.
            self.sheet.cell(support).fall_speed()
        }
    }
}

/// A cell that has stopped from `impact_speed`, with momentum to a random side.
fn splashed(cell: Cell, impact_speed: u8, roll: FallRoll) -> Cell {
    let strength = impact_speed.min(roll.splash_limit()) as i8;
    Cell { vx: if roll.splashes_right() { strength } else { -strength }, ..cell }
}
