//! Finds the cells that may act, and asks [`act`] about each. Where flames only spread, [`flare`](super::flare) is faster.

use core::cell::RefCell;

use super::Behaviours;
use super::marks::Around;
use super::window::Window;
use crate::Event;
use crate::events::Events;
use crate::fast::Context;
use crate::fast::schedule::mark_due;
use crate::planes::Plane;
use crate::rules::Phase;
use crate::rules::behaviour::kind::REPORTS_CHANGES;
use crate::rules::behaviour::{ActDice, Acted, Neighbour, act};
use crate::storage::line::PlaneLine;
use crate::storage::{Grid, Presence, SIDE, bit_of, ones};

/// What is to be written at a place.
#[derive(Clone, Copy)]
pub(super) enum Outcome {
    Cell(Acted),
    /// The flames for the line that starts there, by their index in [`Behaviours::flared`].
    Flames(usize),
}

impl Behaviours {
    pub(super) fn act(&mut self, grid: &mut Grid, presence: &mut Presence, context: Context<'_>, events: &mut Events) {
        let Context { options, ranking, .. } = context;
        let table = &self.tables.habits;
        let dice = ActDice::new(context.moment);
        let ambient = PlaneLine::filled(Plane::Heat, options.ambient.0);
        // Both closures use it, though never at once.
        let flared = RefCell::new((&mut *self.flared, 0));

        mark_due(grid, Phase::Act.wakes());
        self.acted.sweep(
            grid,
            |grid, start @ [left, y], outcomes| {
                let around = Around::new(&self.marks, grid, start);
                let (actors, flaring) = candidates(&around);
                if actors | flaring == 0 {
                    return;
                }
                let window = Window::new(grid, start, &ambient);
                if flaring != 0 {
                    // Those of at most two rows wait at a time, so there is room to take the slots in turn.
                    let (slots, next) = &mut *flared.borrow_mut();
                    vectorised!(simd => slots[*next].find(simd, &window, &around, flaring, &dice, start));
                    if slots[*next].columns != 0 {
                        outcomes.push((start, Outcome::Flames(*next)));
                        *next = (*next + 1) % slots.len();
                    }
                }
                for column in
                    ones(actors).map(|column| column as i32).filter(|column| grid.contains([left + column, y]))
                {
                    let place = [left + column, y];
                    let look = |[dx, dy]: [i32; 2]| {
                        if !grid.contains([place[0].wrapping_add(dx), y.wrapping_add(dy)]) {
                            return Neighbour::WALL;
                        }
                        let (line, heat) = window.line(column + dx, dy);
                        let at = (column + dx) as usize % SIDE;
                        let cell = line.get(at, ranking);
                        Neighbour { habits: table.of(cell.material), cell, heat: heat.get(at) }
                    };
                    let Neighbour { cell, heat, .. } = look([0, 0]);
                    let charge = || grid.value(Plane::Charge, place).unwrap_or(0);
                    let acted = act(Acted::new(cell, heat), table, options, (&dice, place), charge, look);
                    if acted.is_restless || acted.cell != cell || acted.heat != heat {
                        outcomes.push((place, Outcome::Cell(acted)));
                    }
                }
            },
            |grid, place, outcome| match outcome {
                Outcome::Flames(slot) => vectorised!(simd => flared.borrow().0[slot].write(simd, grid, place)),
                Outcome::Cell(acted) => {
                    presence.admit(acted.cell.material);
                    grid.set_with_heat(place, acted.cell, acted.heat, ranking);
                    grid.chunk_at(place).touched |= if acted.is_restless { bit_of(place[1]) } else { 0 };
                    if let Some(material) = acted.ignited.filter(|&id| options.heat && table.of(id).is(REPORTS_CHANGES))
                    {
                        events.push(Event::Ignition { place, material });
                    }
                }
            },
        );
    }
}

/// The cells of a line for which [`act`] may do anything, and the others into which a flame may spread.
#[inline(always)]
fn candidates(around: &Around<'_>) -> (u64, u64) {
    let here = around.here;
    let burning = here.hot_fuel & around.touching(|it| it.air | it.dousers);
    let catching = here.fuel & around.touching(|it| it.igniters);
    let fed = here.air & around.touching(|it| it.hot_fuel);
    let conveyed = around.below.conveyors & !here.air;
    let actors = here.actors | burning | catching | fed | conveyed;
    let near_flame =
        around.at_sides(|it| it.young_flames).into_iter().fold(around.below.young_flames, |all, side| all | side);
    (actors, here.air & near_flame & !actors)
}
