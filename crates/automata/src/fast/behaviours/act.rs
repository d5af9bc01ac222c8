//! Finds the cells that may act, and asks [`act`] about each.

use super::Behaviours;
use super::marks::Around;
use crate::Event;
use crate::events::Events;
use crate::fast::Context;
use crate::fast::schedule::mark_due;
use crate::planes::Plane;
use crate::rules::Phase;
use crate::rules::behaviour::kind::REPORTS_CHANGES;
use crate::rules::behaviour::{ActDice, Acted, Neighbour, act};
use crate::storage::{Grid, Presence, bit_of, ones};

impl Behaviours {
    pub(super) fn act(&mut self, grid: &mut Grid, presence: &mut Presence, context: Context<'_>, events: &mut Events) {
        let Context { options, ranking, .. } = context;
        let table = &self.tables.habits;
        let dice = ActDice::new(context.moment);
        let heat_at = |grid: &Grid, place| grid.value(Plane::Heat, place).unwrap_or(options.ambient.0);
        let neighbour = |grid: &Grid, place: [i32; 2]| {
            if !grid.contains(place) {
                return Neighbour::WALL;
            }
            let cell = grid.get(place, ranking);
            Neighbour { habits: table.of(cell.material), cell, heat: heat_at(grid, place) }
        };

        mark_due(grid, Phase::Act.wakes());
        self.acted.sweep(
            grid,
            |grid, start @ [_, y], outcomes| {
                for x in ones(candidates(&Around::new(&self.marks, grid, start))).map(|column| start[0] + column as i32)
                {
                    if !grid.contains([x, y]) {
                        break;
                    }
                    let before = Acted::new(grid.get([x, y], ranking), heat_at(grid, [x, y]));
                    let charge = || grid.value(Plane::Charge, [x, y]).unwrap_or(0);
                    let look = |[dx, dy]: [i32; 2]| neighbour(grid, [x + dx, y + dy]);
                    let acted = act(before, table, options, dice.roll([x, y]), charge, look);
                    if acted.is_restless || acted.cell != before.cell || acted.heat != before.heat {
                        outcomes.push(([x, y], acted));
                    }
                }
            },
            |grid, place, acted| {
                presence.admit(acted.cell.material);
                grid.set(place, acted.cell, ranking);
                grid.set_value(Plane::Heat, place, acted.heat);
                if acted.is_restless {
                    grid.chunk_at(place).touched |= bit_of(place[1]);
                }
                if let Some(material) = acted.ignited.filter(|&id| options.heat && table.of(id).is(REPORTS_CHANGES)) {
                    events.push(Event::Ignition { place, material });
                }
            },
        );
    }
}

/// The cells of a line for which [`act`] may do anything.
#[inline(always)]
fn candidates(around: &Around<'_>) -> u64 {
    let here = around.here;
    let burning = here.hot_fuel & around.touching(|it| it.air | it.dousers);
    let catching = here.fuel & around.touching(|it| it.igniters);
    let flaring = here.air & (around.touching(|it| it.hot_fuel) | around.over_or_beside(|it| it.young_flames));
    let conveyed = around.below.conveyors & !here.air;
    here.actors | burning | catching | flaring | conveyed
}
