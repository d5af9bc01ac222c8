//! Asks [`next_charge`] about the cells near power in the first pass, and then only about those near a change.

use alloc::boxed::Box;

use super::Tables;
use super::delay::Delay;
use super::marks::{Around, Marks};
use crate::WorldError;
use crate::fast::schedule::mark_due;
use crate::fast::{Context, SIDE};
use crate::planes::Plane;
use crate::rules::behaviour::{CIRCUIT_PASSES, next_charge};
use crate::rules::{FACINGS, Phase};
use crate::storage::bounded::zeroed;
use crate::storage::{Grid, bit_of, ones};

#[derive(Clone)]
pub(super) struct Circuits {
    charges: Delay<u16>,
    /// For each line, the cells to ask about in this pass and in the next. All zeros between steps.
    now: Box<[u64]>,
    next: Box<[u64]>,
    /// For each chunk, the lines that have such a cell in `next`.
    next_lines: Box<[u64]>,
}

impl Circuits {
    pub(super) fn new(grid: &Grid) -> Result<Self, WorldError> {
        Ok(Self {
            charges: Delay::new(grid.size[0])?,
            now: zeroed(grid.lines.len())?,
            next: zeroed(grid.lines.len())?,
            next_lines: zeroed(grid.chunks.len())?,
        })
    }

    pub(super) fn run(&mut self, grid: &mut Grid, marks: &[Marks], tables: &Tables, context: Context<'_>) {
        let habits_at = |grid: &Grid, place| tables.habits.of(grid.get(place, context.ranking).material);
        let charge_at = |grid: &Grid, place| grid.value(Plane::Charge, place).unwrap_or(0);

        // Later passes follow the changes by themselves, so the first need look only one cell from what is new.
        mark_due(grid, Phase::Act.wakes());
        for pass in 0..CIRCUIT_PASSES {
            let mut has_changed = false;
            self.charges.sweep(
                grid,
                |grid, start @ [_, y], outcomes| {
                    let cells = if pass == 0 {
                        let around = Around::new(marks, grid, start);
                        around.here.live | around.touching(|it| it.live)
                    } else {
                        core::mem::take(&mut self.now[grid.line_index(start)])
                    };
                    for x in ones(cells).map(|column| start[0] + column as i32).filter(|&x| grid.contains([x, y])) {
                        let look = |[dx, dy]: [i32; 2]| match grid.contains([x + dx, y + dy]) {
                            true => (habits_at(grid, [x + dx, y + dy]).circuits, charge_at(grid, [x + dx, y + dy])),
                            false => (0, 0),
                        };
                        let charge = charge_at(grid, [x, y]);
                        let next = next_charge(habits_at(grid, [x, y]), charge, look);
                        if next != charge {
                            outcomes.push(([x, y], next));
                        }
                    }
                },
                |grid, place @ [x, y], charge| {
                    grid.set_value(Plane::Charge, place, charge);
                    has_changed = pass + 1 < CIRCUIT_PASSES;
                    let near = FACINGS.into_iter().chain([[0, 0]]).map(|[dx, dy]| [x + dx, y + dy]);
                    for place in near.filter(|&place| has_changed && grid.contains(place)) {
                        self.next[grid.line_index(place)] |= bit_of(place[0]);
                        self.next_lines[grid.chunk_index(place.map(|at| at as usize / SIDE))] |= bit_of(place[1]);
                    }
                },
            );
            if !has_changed {
                return;
            }
            core::mem::swap(&mut self.now, &mut self.next);
            for (chunk, lines) in grid.chunks.iter_mut().zip(&mut self.next_lines) {
                chunk.due = core::mem::take(lines);
            }
        }
    }
}
