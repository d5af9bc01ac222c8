use super::Reference;
use crate::Temperature;
use crate::rules::{FACINGS, heat_flow};

impl Reference<'_> {
    /// Every two touching cells trade heat, from the temperatures that they had before. Then each feels its own.
    pub(super) fn conduct(&mut self) {
        let before = self.clone();
        for place @ [x, y] in self.bounds.places().take(self.temperatures.len()) {
            let temperature = |place| before.temperatures[before.index(place)].0;
            let mut heat = temperature(place);
            for other in
                FACINGS.map(|[dx, dy]| [x + dx, y + dy]).into_iter().filter(|&other| self.bounds.contains(other))
            {
                let conductance = before.material(place).conductance().min(before.material(other).conductance());
                heat = heat.wrapping_add_signed(heat_flow(temperature(other), temperature(place), conductance.into()));
            }
            let (cell, temperature) = self.materials.heated(self.at(place), Temperature(heat));
            self.put(place, cell);
            self.put_temperature(place, temperature);
        }
    }
}
