//! The three phases that gather: each asks a rule of `rules/behaviour` about every cell of the grid as it was before.

use super::Reference;
use crate::Event;
use crate::planes::Plane;
use crate::rules::FACINGS;
use crate::rules::behaviour::kind::{REPORTS_CHANGES, SOAKS};
use crate::rules::behaviour::{ActDice, Acted, Neighbour, Soaker, act, soaked};

impl Reference<'_> {
    #[cfg(feature = "electricity")]
    pub(super) fn circuit(&mut self) {
        use crate::rules::behaviour::{CIRCUIT_PASSES, next_charge};
        for _ in 0..if self.options.electricity { CIRCUIT_PASSES } else { 0 } {
            let before = &self.sheet;
            let habits_at = |place| self.habits.of(before.cell(place).material);
            let mut changes = alloc::vec::Vec::new();
            for here @ [x, y] in before.bounds.places() {
                let look = |[dx, dy]: [i32; 2]| {
                    let other = [x + dx, y + dy];
                    // The charge beyond the edges is 0.
                    (habits_at(other).circuits, before.value(Plane::Charge, other))
                };
                let charge = before.value(Plane::Charge, here);
                let next = next_charge(habits_at(here), charge, look);
                changes.extend((next != charge).then_some((here, next)));
            }
            if changes.is_empty() {
                break;
            }
            changes.into_iter().for_each(|(place, charge)| self.sheet.set_value(Plane::Charge, place, charge));
        }
    }

    pub(super) fn soak(&mut self) {
        if !self.options.heat || !self.materials.iter().any(|(id, _)| self.habits.of(id).is(SOAKS)) {
            return;
        }
        let before = self.sheet.clone();
        let soaker = |place| match before.bounds.contains(place) {
            true => Soaker::new(self.habits.of(before.cell(place).material), before.value(Plane::Heat, place)),
            false => Soaker::WALL,
        };
        for here @ [x, y] in before.bounds.places() {
            let neighbours = FACINGS.map(|[dx, dy]| soaker([x + dx, y + dy]));
            self.sheet.set_value(Plane::Heat, here, soaked(before.value(Plane::Heat, here), soaker(here), neighbours));
        }
    }

    pub(super) fn act(&mut self) {
        if !self.materials.has_behaviours() {
            return;
        }
        let before = self.sheet.clone();
        let table = self.habits;
        let dice = ActDice::new(self.moment);
        let neighbour = |place| match before.bounds.contains(place) {
            true => Neighbour {
                habits: table.of(before.cell(place).material),
                cell: before.cell(place),
                heat: before.value(Plane::Heat, place),
            },
            false => Neighbour::WALL,
        };
        for here @ [x, y] in before.bounds.places() {
            let own = Acted::new(before.cell(here), before.value(Plane::Heat, here));
            let charge = || before.value(Plane::Charge, here);
            let acted = act(own, table, self.options, (&dice, here), charge, |[dx, dy]| neighbour([x + dx, y + dy]));
            self.sheet.set_cell(here, acted.cell);
            self.sheet.set_value(Plane::Heat, here, acted.heat);
            if acted.is_restless {
                self.sheet.wake(here);
            }
            if let Some(material) = acted.ignited.filter(|&id| self.options.heat && table.of(id).is(REPORTS_CHANGES)) {
                self.events.push(Event::Ignition { place: here, material });
            }
        }
    }
}
