//! Lifelike liquids. [`rules::waves`](crate::rules::waves) explains the idea and the words.
//!
//! First the field *notices* edits and the other phases. Liquid starts its timer if it is new, has new air beside it or
//! lies on something lighter. New liquid that stands on something gets the pressure of its depth, so a lake starts at
//! rest. The field runs in each chunk that has a timer and in the eight around it, and treats all others as walls.
//!
//! Then come two rounds of:
//!
//! 1. **Carry.** Speed travels with the flow, evens out by viscosity, and loses a little to drag.
//! 2. **Press.** Four passes of sound stand in for a pressure solve. Pressure gains each cell's inflow, and each face
//!    gains the difference in pressure, and gravity. Air is at 0 and walls close their faces, so a pipe one cell wide
//!    is exact.
//! 3. **Fill.** The flow moves the fills, by the volume-of-fluid method with the slope of the surface weighed in.
//! 4. **Trade.** A site at a surface offers to become the fluid that flows into it, more eagerly the higher its fill is
//!    and the further it sticks out. Along the border of two bodies, the most eager sites of each side trade cells. The
//!    remaining offers form chains, as when water pushes oil up a pipe. A cell only goes to a place beside its own
//!    body, so it passes no wall and no other liquid. Fire never moves: a flooded flame goes out, and burning liquid
//!    that gives way to air leaves a flame behind.
//!
//! Liquid that is too small to have a surface *hops* by one cell instead: drops, spray, and single cells in a lighter
//! liquid. A chunk makes at most 192 offers and 512 hops a round, which bounds the memory and makes foam separate more
//! slowly.
//!
//! A stack of grains on liquid, with air on top, is a *raft*. The liquid under it has a free surface and lifts it.
//! Denser grains press that surface down into a crater, and once under it they count as heavier liquid.
//!
//! Last, a current carries the grains that lie on it, and the temperatures along each run of liquid whose ends are
//! within 2 °C of each other.
//!
//! A timer lasts about 100 steps. A trade restarts it, and so does a speed above a sixtieth of a cell a step, or a
//! fifth at a surface. Speed, or a difference in pressure against a sleeping chunk, starts a new timer only every 48th
//! step, so sound alone does not wake a whole sea.

mod active;
mod drift;
mod field;
mod fill;
mod flow;
mod trade;

use self::field::Field;
use super::Reference;
use crate::rules::waves::numbers::ROUNDS;
use crate::rules::waves::{Round, notice};

impl Reference<'_> {
    pub(super) fn waves(&mut self) {
        if !self.options.has_waves() {
            return;
        }
        // 1. See what edits and the other phases have done, and choose the chunks in which the field runs.
        for place in self.sheet.bounds.places() {
            notice(&mut self.sheet, place);
        }
        let active = self.active_chunks();
        self.still_the_rest(&active);

        for parity in 0..ROUNDS {
            // 2. Update the field.
            let mut field = Field::read(&self.sheet, &active, Round::new(self.moment, parity));
            field.carry();
            field.drag();
            field.press();
            field.extend();
            field.move_fill();
            field.write(&mut self.sheet);

            // 3. Move cells to where it says that the surface is.
            field.trade(&mut self.sheet);
        }

        // 4. Let the current carry what is not at the surface.
        self.drift(&active);
    }
}
