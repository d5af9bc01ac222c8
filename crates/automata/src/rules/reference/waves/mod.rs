//! Lifelike liquids. [`rules::waves`](crate::rules::waves) explains the idea and the words.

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
