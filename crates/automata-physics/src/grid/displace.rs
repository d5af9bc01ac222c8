//! Moving the cells that a body holds, and finding a place for all that was in the way.
//!
//! Cells are only ever swapped or thrown, never copied. So none is made or lost, and each keeps what it carries.

use alloc::vec::Vec;

use lite_automata::Cell;

use super::detour::{Detour, search_area};
use super::editor::Grid;
use super::flood::Flood;
use super::footprint::Footprint;
use super::immersion::ImmersionMeter;
use super::mask;
use super::outlets::Outlets;
#[cfg(feature = "rapier")]
use super::walls::{Hollows, carry_debris, keep_to_near_side};
use super::waves::Passage;
use crate::bits::{low_bits, places, runs};

/// A row has at most one run for every two cells, and this many more where runs are cut at the ends of words.
const SPARE_RUNS_PER_ROW: i32 = 6;

/// Cells side by side, from `start` rightward.
#[derive(Clone, Copy)]
struct Run {
    start: [i32; 2],
    length: i32,
}

impl Run {
    fn places(self) -> impl Iterator<Item = [i32; 2]> {
        (0..self.length).map(move |along| [self.start[0] + along, self.start[1]])
    }

    /// Splits off the first cells, and returns where they start.
    #[inline(always)]
    const fn take(&mut self, cells: i32) -> [i32; 2] {
        let start = self.start;
        self.start[0] += cells;
        self.length -= cells;
        start
    }
}

#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn push_runs(list: &mut Vec<Run>, [x, y]: [i32; 2], bits: u64) {
    runs(bits).for_each(|(start, length)| list.push(Run { start: [x + start, y], length }));
}

fn cells_in(list: &[Run]) -> i32 {
    list.iter().map(|run| run.length).sum()
}

/// How a body moves.
#[derive(Clone, Copy)]
pub(crate) struct Motion {
    /// In cells a step.
    pub(crate) velocity: [f32; 2],
    /// Solids stop it. Otherwise it is put or driven where it goes, and may lie across a wall.
    pub(crate) collides: bool,
    pub(crate) is_convex: bool,
}

impl Motion {
    /// That of a box or a circle of [`Bodies`](crate::Bodies).
    pub(crate) const fn swept(velocity: [f32; 2]) -> Self {
        Self { velocity, collides: true, is_convex: true }
    }
}

/// What is in the cells that a body enters.
#[derive(Clone, Copy)]
struct Entered {
    #[cfg_attr(not(feature = "rapier"), expect(dead_code, reason = "only rapier lets a body sink into one"))]
    has_solid: bool,
    has_loose: bool,
    has_resting_liquid: bool,
}

/// Moves the cells of bodies. It holds only scratch memory.
#[derive(Default)]
pub(crate) struct Displacer {
    /// The cells that a body enters. Where it matters, resting liquid and air are sorted out into their own lists.
    entered: Vec<Run>,
    entered_liquid: Vec<Run>,
    entered_air: Vec<Run>,
    /// The cells that it leaves. Where it matters, those under liquid are sorted out.
    vacated: Vec<Run>,
    vacated_wet: Vec<Run>,
    /// What it holds before the move, and what it is to hold after.
    before: Footprint,
    after: Footprint,
    flood: Flood,
    #[cfg(feature = "rapier")]
    hollows: Hollows,
}

impl Displacer {
    /// Makes room for a body of `size`.
    pub(crate) fn reserve(&mut self, size: [i32; 2]) {
        self.before.reset([0; 2], size);
        self.after.reset([0; 2], size);
        let [_, widest_search] = search_area([0; 2], size, 1);
        self.flood.reserve(widest_search);
        let most_runs = ((size[0] / 2 + SPARE_RUNS_PER_ROW) * size[1]) as usize;
        let Self { entered, entered_liquid, entered_air, vacated, vacated_wet, .. } = self;
        for list in [entered, entered_liquid, entered_air, vacated, vacated_wet] {
            list.clear();
            list.reserve(most_runs);
        }
    }

    /// Makes `held` as much of `wanted` as can be had: not other solids, nor cells for whose contents there is no room.
    ///
    /// What was in the way takes the cells that the body leaves. But liquid takes only those under liquid, or it would
    /// pass through a hull; the rest of it goes to the surface beside the body. Where a wall or the body itself may
    /// stand between those places, each cell takes a [`Detour`] instead.
    pub(crate) fn relocate(&mut self, grid: &mut Grid<'_>, held: &mut Footprint, wanted: &Footprint, motion: Motion) {
        // 1. List the cells that the body enters and leaves.
        self.after.clone_from(wanted);
        let entered = self.list_runs(grid, held);
        let may_seep = motion.collides && motion.is_convex;
        #[cfg(feature = "rapier")]
        let Some(entered) = self.mind_walls(grid, held, motion, entered) else { return };
        // These cells are scattered over the world, and the swaps below would wait for each in turn.
        grid.world.prefetch(self.entered.iter().chain(&self.vacated).map(|run| run.start));

        // 2. Move what is in the way. For most bodies it all fits into the cells that they leave.
        let makes_waves = grid.has_waves()
            && (entered.has_resting_liquid || (!self.vacated.is_empty() && ImmersionMeter::is_wet(grid, held)));
        if (entered.has_loose || makes_waves) && grid.is_parted_around(held, &self.after) {
            return self.move_by_detours(grid, held, may_seep);
        } else if makes_waves {
            return self.move_with_waves(grid, held, motion.velocity);
        }
        if !entered.has_resting_liquid && cells_in(&self.entered) <= cells_in(&self.vacated) {
            held.clone_from(&self.after);
            trade(grid, &mut self.entered, &mut self.vacated);
        } else {
            self.before.clone_from(held);
            held.clone_from(&self.after);
            self.sort_runs(grid);
            self.move_sorted(grid, held, motion.velocity);
        }

        // 3. If it has left more than it has entered, the rest is still filler.
        self.clear_vacated(grid);
    }

    /// Fills in `entered` and `vacated`, and takes out of `after` the cells that cannot be had.
    #[inline(always)]
    fn list_runs(&mut self, grid: &Grid<'_>, held: &Footprint) -> Entered {
        self.entered.clear();
        self.vacated.clear();
        let occupancy = &*grid.occupancy;
        let after = &mut self.after;
        let is_inside = (0..2).all(|axis| after.origin[axis] >= 0 && after.end()[axis] <= occupancy.size()[axis]);
        let mut any_refused = 0;
        let mut any_loose = 0;
        let mut any_liquid = 0;
        after.edit_words(|place, bits| {
            let entered = bits & !held.word_at(place);
            if entered == 0 {
                return bits;
            }
            let outside = if is_inside { 0 } else { entered & !occupancy.inside(place) };
            // Solids are never pushed aside. The body overlaps them, and does without those cells.
            let refused = outside | occupancy.select(place, entered, mask::solid);
            any_refused |= refused;
            any_loose |= occupancy.select(place, entered, mask::loose) & !refused;
            any_liquid |= occupancy.select(place, entered, mask::resting_liquid);
            push_runs(&mut self.entered, place, entered & !refused);
            bits & !refused
        });
        held.for_each_word(|place, bits| push_runs(&mut self.vacated, place, bits & !after.word_at(place)));
        Entered { has_solid: any_refused != 0, has_loose: any_loose != 0, has_resting_liquid: any_liquid != 0 }
    }

    /// Sees to a body that has dipped through a wall, or has walls of its own. `None` if that has finished the move.
    #[cfg(feature = "rapier")]
    #[inline(always)]
    fn mind_walls(
        &mut self,
        grid: &mut Grid<'_>,
        held: &mut Footprint,
        motion: Motion,
        mut entered: Entered,
    ) -> Option<Entered> {
        // 1. rapier lets a fast body sink in by a cell or two. It must not come out on the other side.
        if entered.has_solid && motion.collides && !held.is_empty() && grid.is_parted_around(held, &self.after) {
            keep_to_near_side(grid, held, &mut self.after, &mut self.flood);
            entered = self.list_runs(grid, held);
        }
        if motion.is_convex || !self.hollows.find(held, &self.after) {
            return Some(entered);
        }

        // 2. Only a hull at the surface of a lake has an outside that goes as that of any other body, with waves and
        //    a splash. Anywhere else, what is outside may be pouring out of it or into it.
        carry_debris(grid, held, &self.after, &mut self.flood);
        self.before.clone_from(held);
        let [left, bottom] = self.after.origin;
        let [right, top] = self.after.end();
        let is_between_liquid = |y| [left - 1, right].iter().all(|&x| grid.occupancy.is([x, y], mask::resting_liquid));
        let is_at_surface = is_between_liquid(bottom) && !is_between_liquid(top);
        if is_at_surface {
            self.hollows.carry(grid, &self.before, held, &mut self.after, &mut self.flood);
        } else {
            self.move_by_detours(grid, held, false);
        }
        self.hollows.lower_contents(grid, &self.before, &self.after);
        is_at_surface.then(|| self.list_runs(grid, held))
    }

    /// If it `may_seep`, what is shut in with no room at all squeezes past the body, as past a loose piston.
    fn move_by_detours(&mut self, grid: &mut Grid<'_>, held: &mut Footprint, may_seep: bool) {
        self.clear_vacated(grid);
        Detour::new(held, &self.after, &mut self.flood).evict_all(grid, &|_| u64::MAX);

        held.clone_from(&self.after);
        let mut left_behind = self.vacated.iter().flat_map(|run| run.places());
        for &Run { start, length } in &self.entered {
            for place in places(start, grid.occupancy.select(start, low_bits(length), mask::loose)) {
                match left_behind.find(|&room| may_seep && grid.occupancy.is(room, mask::air)) {
                    Some(room) => grid.swap(place, room, 1),
                    None => held.remove(place),
                }
            }
            places(start, grid.occupancy.select(start, low_bits(length), mask::air))
                .for_each(|place| grid.put_filler(place));
        }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn clear_vacated(&self, grid: &mut Grid<'_>) {
        self.vacated.iter().flat_map(|run| run.places()).for_each(|place| grid.put(place, Cell::AIR));
    }

    /// Trades liquid with the surface on each side of the body. What finds no room there goes the usual way.
    fn move_with_waves(&mut self, grid: &mut Grid<'_>, held: &mut Footprint, velocity: [f32; 2]) {
        // A new body leaves no cells for liquid to go round to, however deep it is.
        let is_at_surface = held.is_empty() || grid.is_at_surface(held) || grid.is_at_surface(&self.after);
        self.before.clone_from(held);
        held.clone_from(&self.after);
        if !is_at_surface {
            // Under the surface, liquid goes round the body. Only what is left over changes the level.
            self.sort_runs(grid);
            trade(grid, &mut self.entered_liquid, &mut self.vacated_wet);
        }
        Passage { before: &self.before, after: &self.after, velocity, is_at_surface }.raise_surface(grid);
        if is_at_surface {
            self.sort_runs(grid);
        }
        self.move_sorted(grid, held, velocity);
        self.clear_vacated(grid);
        Passage { before: &self.before, after: &self.after, velocity, is_at_surface }.lower_surface(grid);
    }

    /// Sorts liquid and air out of `entered`, and the cells under liquid out of `vacated`.
    fn sort_runs(&mut self, grid: &Grid<'_>) {
        let occupancy = &*grid.occupancy;
        self.entered_liquid.clear();
        self.entered_air.clear();
        // This list is not needed yet, so it lends its memory.
        let rest = &mut self.vacated_wet;
        rest.clear();
        for &Run { start, length } in &self.entered {
            let all = low_bits(length);
            let liquid = occupancy.select(start, all, mask::resting_liquid);
            let air = occupancy.select(start, all, mask::air);
            push_runs(&mut self.entered_liquid, start, liquid);
            push_runs(&mut self.entered_air, start, air);
            push_runs(rest, start, all & !liquid & !air);
        }
        core::mem::swap(&mut self.entered, rest);

        self.vacated_wet.clear();
        self.vacated.retain(|&run| {
            let [x, y] = run.start;
            let ends = [[x - 1, y], [x + run.length, y]];
            // A run between two solids has no liquid beside it, and is judged by what is above.
            let is_shut_in = || ends.iter().all(|&end| occupancy.is(end, mask::solid));
            let is_wet = ends.iter().any(|&end| occupancy.is(end, mask::resting_liquid))
                || (is_shut_in() && occupancy.is([x, y + 1], mask::resting_liquid));
            if is_wet {
                self.vacated_wet.push(run);
            }
            !is_wet
        });
    }

    /// Leaves in `vacated` the cells that nothing has taken.
    fn move_sorted(&mut self, grid: &mut Grid<'_>, held: &mut Footprint, velocity: [f32; 2]) {
        // 1. Liquid flows round the body, into the cells that it leaves under the surface.
        trade(grid, &mut self.entered_liquid, &mut self.vacated_wet);
        self.vacated.append(&mut self.vacated_wet);

        // 2. The rest of the liquid goes to the surface, which is searched for only now that it is needed.
        let mut outlets = None;
        let mut evict = |grid: &mut Grid<'_>, place: [i32; 2]| {
            if grid.occupancy.is(place, mask::air) {
                return true;
            }
            let outlets = outlets.get_or_insert_with(|| Outlets::new(grid, &self.before, &self.after, place));
            outlets.evict(grid, place, velocity)
        };
        while let Some(run) = self.entered_liquid.last_mut()
            && evict(grid, run.start)
        {
            let place = run.take(1);
            if run.length == 0 {
                self.entered_liquid.pop();
            }
            // The cell is air now. It gets its filler from a cell that the body leaves, while there are any.
            match self.vacated.last_mut() {
                Some(vacated) => grid.swap(place, vacated.take(1), 1),
                None => grid.put_filler(place),
            }
            self.vacated.pop_if(|vacated| vacated.length == 0);
        }

        // 3. All else takes the cells that are left. Air comes last, as it needs no room.
        let mut detour = Detour::new(&self.before, &self.after, &mut self.flood);
        for entered in [&mut self.entered_liquid, &mut self.entered, &mut self.entered_air] {
            trade(grid, entered, &mut self.vacated);
            for place in entered.iter().flat_map(|run| run.places()) {
                if evict(grid, place) || detour.evict(grid, place) {
                    grid.put_filler(place);
                } else {
                    // There is no room anywhere, so the body does without the cell and overlaps it.
                    held.remove(place);
                }
            }
        }
    }
}

/// Swaps the cells of two lists until one is empty.
#[inline]
fn trade(grid: &mut Grid<'_>, entered: &mut Vec<Run>, vacated: &mut Vec<Run>) {
    while let Some(a) = entered.last_mut()
        && let Some(b) = vacated.last_mut()
    {
        // Runs are taken from the end, so a list shrinks without moving the rest.
        let cells = a.length.min(b.length);
        grid.swap(a.take(cells), b.take(cells), cells);
        entered.pop_if(|run| run.length == 0);
        vacated.pop_if(|run| run.length == 0);
    }
}
