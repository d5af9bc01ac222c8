//! Slides: one cell sideways, by momentum, by toppling off a heap, or by the wandering of gas.

use super::sheet::Sheet;
use super::spread::Side;
use crate::rules::CLIFF_TOP_KICK;
use crate::rules::dice::{Moment, Purpose};
use crate::{Archetype, Cell, Material};

/// A cell's wish to step aside.
#[derive(Clone, Copy)]
pub(super) struct Slide {
    pub(super) side: Side,
    /// The size of its `vx` afterwards.
    pub(super) momentum: u8,
}

/// The slide that the cell at `place` wants, if any.
pub(super) fn plan_slide(sheet: &Sheet<'_>, moment: Moment, place: [i32; 2]) -> Option<Slide> {
    let material = sheet.material(place);
    if sheet.is_air(place) || material.archetype.is_fixed() || sheet.is_blown(place) {
        return None;
    }
    let slider = Slider {
        sheet,
        place,
        material,
        cell: sheet.cell(place),
        roll: moment.dice(Purpose::Slide).byte(place),
        ground: moment.dice(Purpose::Ground).byte(place),
    };
    // The first reason that applies decides the side.
    let slide = slider.coast().or_else(|| slider.topple()).or_else(|| slider.wander())?;
    Some(Slide { momentum: slide.momentum.max(slider.kick(slide.side)), ..slide })
}

/// Whether the cell at a place is gas with air beside it.
pub(super) fn gas_has_room(sheet: &Sheet<'_>, [x, y]: [i32; 2]) -> bool {
    let is_gas = sheet.material([x, y]).archetype == Archetype::Gas;
    is_gas && !sheet.is_blown([x, y]) && (sheet.is_air([x - 1, y]) || sheet.is_air([x + 1, y]))
}

/// A loose cell, and what it can see.
struct Slider<'a> {
    sheet: &'a Sheet<'a>,
    place: [i32; 2],
    cell: Cell,
    material: &'a Material,
    /// Eight random bits, new each step. Bit 0 picks a side, bit 1 makes gas wait, and bits 3 to 7 size a kick.
    roll: u8,
    /// Eight random bits that this place has for ever: the lie of the ground.
    ground: u8,
}

impl Slider<'_> {
    /// A cell with momentum goes on while the way is open. Each step uses up its drag.
    fn coast(&self) -> Option<Slide> {
        let side = if self.cell.vx > 0 { Side::Right } else { Side::Left };
        let momentum = self.cell.vx.unsigned_abs().saturating_sub(self.material.drag());
        (momentum > 0 && self.is_open(side)).then_some(Slide { side, momentum })
    }

    /// A resting grain topples to a side where it could go on to fall. With both open its coin decides.
    fn topple(&self) -> Option<Slide> {
        let sides = [self.coin(), self.coin().opposite()];
        let side = sides.into_iter().find(|&side| self.can_topple(side))?;
        Some(Slide { side, momentum: 0 })
    }

    /// Gas sets off to a random side, one step in two.
    fn wander(&self) -> Option<Slide> {
        let side = self.coin();
        let momentum = self.material.dispersion;
        let sets_off = self.is_gas() && self.roll & 0b10 == 0 && momentum > 0;
        (sets_off && self.is_open(side)).then_some(Slide { side, momentum })
    }

    /// The momentum that a grain gains by toppling into air. Without it, a pour would build a tower.
    fn kick(&self, side: Side) -> u8 {
        if !self.can_topple(side) || !self.sheet.is_air(self.beside(side, 0)) {
            return 0;
        }
        let [x, y] = self.place;
        let is_at_cliff = !self.is_rough() && self.gives_way(side, 2);
        let is_top_grain = self.sheet.is_air([x, y + 1]);
        let cliff_kick = if !is_at_cliff {
            0
        } else if is_top_grain {
            CLIFF_TOP_KICK
        } else {
            self.roll >> 3
        };
        let slope_kick = self.ground >> 3;
        slope_kick + cliff_kick
    }

    fn can_topple(&self, side: Side) -> bool {
        let is_resting_grain = self.material.archetype == Archetype::Powder && self.cell.fall_speed() == 0;
        let drop_needed = if self.is_rough() { 2 } else { 1 };
        is_resting_grain && (0..=drop_needed).all(|depth| self.gives_way(side, depth))
    }

    /// A rough place holds a grain over a drop of one cell, which makes heaps steeper. Roughness belongs to the place:
    /// with a new roll each step every grain would slide in the end, and all heaps would stand at 45 degrees.
    fn is_rough(&self) -> bool {
        self.ground < self.material.grip()
    }

    /// Whether the cell could step to a side. Gas moves only into air.
    fn is_open(&self, side: Side) -> bool {
        if self.is_gas() { self.sheet.is_air(self.beside(side, 0)) } else { self.gives_way(side, 0) }
    }

    /// Whether the cell could displace what is to one side and `depth` rows down.
    fn gives_way(&self, side: Side, depth: i32) -> bool {
        self.material.sinks_through(self.sheet.material(self.beside(side, depth)))
    }

    fn beside(&self, side: Side, depth: i32) -> [i32; 2] {
        let [x, y] = self.place;
        [x + side.step(), y - depth]
    }

    fn coin(&self) -> Side {
        if self.roll & 1 == 0 { Side::Right } else { Side::Left }
    }

    fn is_gas(&self) -> bool {
        self.material.archetype == Archetype::Gas
    }
}
