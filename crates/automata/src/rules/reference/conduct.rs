//! Conduction: touching cells trade heat, and then each may ignite, melt, boil, freeze or condense.

use super::Reference;
use crate::planes::Plane;
use crate::rules::{FACINGS, heat_flow};

impl Reference<'_> {
    pub(super) fn conduct(&mut self) {
        if !Plane::Heat.is_on(self.options) {
            return;
        }
        // Both cells of a pair work out the same flow from the temperatures before the phase, so no heat is lost.
        let before = self.sheet.clone();
        for here @ [x, y] in before.bounds.places() {
            let own = before.value(Plane::Heat, here);

            // 1. Trade with the four neighbours. The poorer conductor of a pair sets the pace.
            let mut heat = own;
            for [dx, dy] in FACINGS {
                let neighbour = [x + dx, y + dy];
                if before.bounds.contains(neighbour) {
                    let conductance =
                        before.material(here).plain_conductance().min(before.material(neighbour).plain_conductance());
                    let gain = heat_flow(before.value(Plane::Heat, neighbour), own, conductance.into());
                    heat = heat.wrapping_add_signed(gain);
                }
            }

            // 2. Change, if the new temperature calls for it.
            let (cell, new_heat) = self.materials.heated(before.cell(here), heat);
            #[cfg(feature = "behaviours")]
            self.events.extend(self.materials.heat_event(here, before.cell(here).material, cell.material, heat));
            self.sheet.set_cell(here, cell);
            self.sheet.set_value(Plane::Heat, here, new_heat);
        }
    }
}
