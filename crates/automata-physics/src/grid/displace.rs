//! Moving the cells that a body holds, and finding a place for all that was in the way.

use alloc::vec::Vec;

use lite_automata::Cell;

use super::outlets::Outlets;
use super::{Footprint, Grid, pool};
use crate::math::{low_bits, runs};

#[derive(Clone, Copy)]
struct Run {
    place: [i32; 2],
    length: i32,
}

impl Run {
    fn places(self) -> impl Iterator<Item = [i32; 2]> {
        (0..self.length).map(move |along| [self.place[0] + along, self.place[1]])
    }

    /// Splits off the first cells.
    #[inline(always)]
    const fn take(&mut self, cells: i32) -> [i32; 2] {
        let place = self.place;
        (self.place[0], self.length) = (place[0] + cells, self.length - cells);
        place
    }
}

#[inline(always)]
fn push_runs(list: &mut Vec<Run>, [x, y]: [i32; 2], bits: u64) {
    runs(bits).for_each(|(start, length)| list.push(Run { place: [x + start, y], length }));
}

fn cells_in(list: &[Run]) -> i32 {
    list.iter().map(|run| run.length).sum()
}

/// Scratch memory for moving bodies.
#[derive(Default)]
pub(crate) struct Displacer {
    /// The cells that a body enters: resting liquid, air, and the rest.
    liquid: Vec<Run>,
    air: Vec<Run>,
    other: Vec<Run>,
    /// The cells that it leaves: under liquid, and the rest.
    wet: Vec<Run>,
    dry: Vec<Run>,
    next: Footprint,
    /// What it held before.
    before: Footprint,
}

impl Displacer {
    /// Makes room for a body of `size`.
    pub(crate) fn reserve(&mut self, size: [i32; 2]) {
        self.next.reset([0; 2], size);
        self.before.reset([0; 2], size);
        let most = ((size[0] / 2 + 6) * size[1]) as usize;
        for list in [&mut self.liquid, &mut self.air, &mut self.other, &mut self.wet, &mut self.dry] {
            list.clear();
            list.reserve(most);
        }
    }

    /// Makes `held` as much of `wanted` as can be had: not other solids, nor cells for whose contents there is no room.
    /// `velocity` is in cells a step.
    ///
    /// What was in the way takes the cells that the body leaves. But liquid takes only those under liquid, or it would
    /// pass through a hull; the rest of it goes to the surface beside the body.
    pub(crate) fn relocate(
        &mut self,
        grid: &mut Grid<'_>,
        held: &mut Footprint,
        wanted: &Footprint,
        velocity: [f32; 2],
    ) {
        self.other.clear();
        self.dry.clear();
        let (survey, mut liquid) = (&*grid.survey, 0);
        let is_inside = (0..2).all(|axis| wanted.origin[axis] >= 0 && wanted.end()[axis] <= survey.size()[axis]);
        self.next.clone_from(wanted);
        self.next.edit(|place, bits| {
            let entered = bits & !held.at(place);
            if entered == 0 {
                return bits;
            }
            let outside = if is_inside { 0 } else { entered & !survey.inside(place) };
            let refused = outside | survey.among(place, entered, |row| row.solid);
            liquid |= survey.among(place, entered, pool);
            push_runs(&mut self.other, place, entered & !refused);
            bits & !refused
        });
        held.each(|place, bits| push_runs(&mut self.dry, place, bits & !wanted.at(place)));
        grid.world.prefetch(self.other.iter().chain(&self.dry).map(|run| run.place));

        if liquid == 0 && cells_in(&self.other) <= cells_in(&self.dry) {
            held.clone_from(&self.next);
            trade(grid, &mut self.other, &mut self.dry);
        } else {
            self.before.clone_from(held);
            held.clone_from(&self.next);
            self.sort(grid);
            self.place_sorted(grid, held, velocity);
        }
        self.dry.iter().flat_map(|run| run.places()).for_each(|place| grid.put(place, Cell::AIR));
    }

    fn sort(&mut self, grid: &Grid<'_>) {
        let survey = &*grid.survey;
        for list in [&mut self.liquid, &mut self.air, &mut self.wet] {
            list.clear();
        }
        // `wet` is free for now.
        for &Run { place, length } in &self.other {
            let all = low_bits(length);
            let (liquid, air) = (survey.among(place, all, pool), survey.among(place, all, |row| row.air));
            push_runs(&mut self.liquid, place, liquid);
            push_runs(&mut self.air, place, air);
            push_runs(&mut self.wet, place, all & !liquid & !air);
        }
        core::mem::swap(&mut self.other, &mut self.wet);
        self.wet.clear();
        self.dry.retain(|&run| {
            let Run { place: [x, y], length } = run;
            let ends = [[x - 1, y], [x + length, y]];
            let is_wet = ends.iter().any(|&end| survey.is(end, pool))
                || ends.iter().all(|&end| survey.is(end, |row| row.solid)) && survey.is([x, y + 1], pool);
            if is_wet {
                self.wet.push(run);
            }
            !is_wet
        });
    }

    /// Leaves in `dry` the cells that nothing has taken.
    fn place_sorted(&mut self, grid: &mut Grid<'_>, held: &mut Footprint, velocity: [f32; 2]) {
        trade(grid, &mut self.liquid, &mut self.wet);
        self.dry.append(&mut self.wet);
        let mut outlets = None;
        let mut evict = |grid: &mut Grid<'_>, place: [i32; 2]| {
            outlets
                .get_or_insert_with(|| Outlets::new(grid, &self.before, &self.next, place))
                .evict(grid, place, velocity)
        };
        while let Some(run) = self.liquid.last_mut().filter(|run| evict(grid, run.place)) {
            let place = run.take(1);
            if run.length == 0 {
                self.liquid.pop();
            }
            match self.dry.last_mut() {
                Some(left) => grid.swap(place, left.take(1), 1),
                None => grid.fill(place),
            }
            self.dry.pop_if(|left| left.length == 0);
        }
        for entered in [&mut self.liquid, &mut self.other, &mut self.air] {
            trade(grid, entered, &mut self.dry);
            for place in entered.iter().flat_map(|run| run.places()) {
                if grid.survey.is(place, |row| row.air) || evict(grid, place) {
                    grid.fill(place);
                } else {
                    held.remove(place);
                }
            }
        }
    }
}

/// Swaps the cells of two lists until one is empty.
#[inline]
fn trade(grid: &mut Grid<'_>, entered: &mut Vec<Run>, left: &mut Vec<Run>) {
    while let (Some(a), Some(b)) = (entered.last_mut(), left.last_mut()) {
        let cells = a.length.min(b.length);
        grid.swap(a.take(cells), b.take(cells), cells);
        entered.pop_if(|run| run.length == 0);
        left.pop_if(|run| run.length == 0);
    }
}

impl Grid<'_> {
    /// The first fluid above the grain or drop at `place` in which a column no taller than `reach` ends.
    pub(crate) fn top_of_column(&self, place @ [x, y]: [i32; 2], reach: i32) -> Option<[i32; 2]> {
        let is_liquid = self.survey.is(place, |row| row.liquid);
        let is_column = |place| self.survey.is(place, |row| row.powder | if is_liquid { row.liquid } else { 0 });
        let top = (1..=reach).map(|up| [x, y + up]).find(|&place| !is_column(place))?;
        (top[1] < self.survey.size()[1] && !self.survey.is(top, |row| row.solid)).then_some(top)
    }
}
