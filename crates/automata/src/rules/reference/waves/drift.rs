//! What a current carries besides the surface: grains, and heat.

use alloc::vec::Vec;

use super::active::Chunks;
use super::field::{X, Y, along};
use crate::planes::Plane;
use crate::rules::reference::Reference;
use crate::rules::waves::numbers::{ALIKE_HEAT, HEAT_STEP};
use crate::rules::waves::{Places, Round, drift_speed, nudge_grain};

impl Reference<'_> {
    pub(super) fn drift(&mut self, active: &Chunks) {
        let least_speed = drift_speed(&Round::new(self.moment, 0));
        for place in self.sheet.bounds.places().filter(|&place| active.contains(place)) {
            nudge_grain(&mut self.sheet, place, least_speed);
        }
        if Plane::Heat.is_on(self.options) {
            for axis in [X, Y] {
                self.carry_heat(active, axis, least_speed);
            }
        }
    }

    /// Cells inside a liquid stay, so their temperatures move instead. A *run* is cells of one liquid in a line, whose
    /// faces all flow one way. Each temperature moves one cell downstream, and the last goes back to the start. That
    /// keeps the sum of heat, and does not show if the two ends are alike. If they are not, the run stays as it is.
    fn carry_heat(&mut self, active: &Chunks, axis: usize, least_speed: i32) {
        for way in [1, -1] {
            let sheet = self.sheet.clone();
            let flows_on = |place: [i32; 2]| {
                let next = along(axis, place, way);
                let speed = way * sheet.signed([Plane::FlowX, Plane::FlowY][axis], if way > 0 { place } else { next });
                let is_one_liquid = sheet.is_liquid(place) && sheet.cell(place).material == sheet.cell(next).material;
                is_one_liquid && speed > least_speed && active.contains(place) && active.contains(next)
            };
            for first in sheet.bounds.places().filter(|&place| flows_on(place) && !flows_on(along(axis, place, -way))) {
                let faces = (0..).take_while(|&count| flows_on(along(axis, first, way * count))).count() as i32;
                let run: Vec<_> = (0..=faces).map(|count| along(axis, first, way * count)).collect();
                let mut heats: Vec<_> = run.iter().map(|&place| sheet.value(Plane::Heat, place)).collect();
                let ends_are_alike = heats[0].abs_diff(heats[heats.len() - 1]) <= ALIKE_HEAT as u16;
                if ends_are_alike && heats.windows(2).any(|pair| pair[0].abs_diff(pair[1]) >= HEAT_STEP as u16) {
                    heats.rotate_right(1);
                    for (place, heat) in run.into_iter().zip(heats) {
                        self.sheet.set_value(Plane::Heat, place, heat);
                    }
                }
            }
        }
    }
}
