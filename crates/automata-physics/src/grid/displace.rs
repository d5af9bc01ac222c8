//! Moving the cells that a body holds, and finding a place for all that was in the way.

use alloc::vec::Vec;

use lite_automata::{Archetype, Cell};

use super::{Footprint, Grid, pool};
use crate::math::{low_bits, places, runs};

/// How far up displaced liquid looks for the surface.
const CLIMB: i32 = 512;
/// How far along the surface it is spread.
const SPREAD: i32 = 48;
/// A body that enters at this many cells a step, or more, throws some of what it displaces.
const SPLASH_SPEED: f32 = 0.6;
/// The most cells that pass under a floating body in a step.
const LEVELLING_RATE: u32 = 6;
const SPLASH_DICE: u32 = 0x5B1A_5400;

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
}

impl Displacer {
    /// Makes room for a body of `size`.
    pub(crate) fn reserve(&mut self, size: [i32; 2]) {
        self.next.reset([0; 2], size);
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
        held.clone_from(&self.next);
        grid.world.prefetch(self.other.iter().chain(&self.dry).map(|run| run.place));

        if liquid == 0 && cells_in(&self.other) <= cells_in(&self.dry) {
            trade(grid, &mut self.other, &mut self.dry);
        } else {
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
        let mut evict = |grid: &mut Grid<'_>, held: &Footprint, place: [i32; 2]| {
            outlets.get_or_insert_with(|| Outlets::new(grid, held, place[1])).evict(grid, place, velocity)
        };
        while let Some(run) = self.liquid.last_mut().filter(|run| evict(grid, held, run.place)) {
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
                if grid.survey.is(place, |row| row.air) || evict(grid, held, place) {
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

/// The surface on each side of a body.
struct Outlets {
    /// The column beside the body, to the left and to the right.
    columns: [i32; 2],
    /// The next air to fill, where the side is not shut.
    next: [Option<[i32; 2]>; 2],
    top: i32,
}

impl Outlets {
    const OUTWARD: [i32; 2] = [-1, 1];

    fn new(grid: &Grid<'_>, body: &Footprint, y: i32) -> Self {
        let mut outlets = Self { columns: [body.origin[0] - 1, body.end()[0]], next: [None; 2], top: body.end()[1] };
        outlets.next = [0, 1].map(|side| outlets.climb(grid, side, y));
        outlets
    }

    /// The first air in a side's column. It follows a bank as high as the body reaches, and passes no ceiling above.
    fn climb(&self, grid: &Grid<'_>, side: usize, from: i32) -> Option<[i32; 2]> {
        let column = (from..from + CLIMB).map(|y| [self.columns[side], y]);
        let mut open = column.take_while(|&it| it[1] < self.top || !grid.survey.is(it, |row| row.solid & !row.chosen));
        open.find(|&place| grid.survey.is(place, |row| row.air))
    }

    /// Turns the cell at `place` into air by moving it to the lower side. Returns whether there was room.
    fn evict(&mut self, grid: &mut Grid<'_>, place: [i32; 2], velocity: [f32; 2]) -> bool {
        let nearness = |side: usize| self.next[side].map(|[x, y]| (-y, -(x - self.columns[side]).abs()));
        let side = usize::from(nearness(1) > nearness(0));
        let Some(outlet @ [x, y]) = self.next[side] else { return false };
        let is_liquid = grid.survey.is(place, |row| row.liquid);
        grid.swap(place, outlet, 1);
        let speed = velocity[1].abs().max(0.5 * velocity[0].abs());
        if is_liquid && speed >= SPLASH_SPEED {
            let roll = grid.world.roll(place, SPLASH_DICE).to_le_bytes().map(|byte| f32::from(byte) / 255.0);
            let launch = [Self::OUTWARD[side] as f32 * (0.1 + 0.4 * roll[0]), 0.5 + 0.7 * roll[1]];
            if roll[2] < 0.6 && grid.world.throw_cell(outlet, launch.map(|it| it * (speed + 0.5).min(4.0))) == Ok(true)
            {
                grid.survey.note(outlet, Archetype::Empty, false);
                return true;
            }
        }
        let beyond = [x + Self::OUTWARD[side], y];
        let goes_on = (x - self.columns[side]).abs() < SPREAD && grid.survey.is(beyond, |row| row.air);
        self.next[side] = if goes_on { Some(beyond) } else { self.climb(grid, side, y + 1) };
        true
    }
}

impl Grid<'_> {
    /// Gets the debris that bodies have moved over out of them, the shortest straight way. Shut in, it would be lost.
    pub(crate) fn free_debris(&mut self) {
        for index in 0..self.world.debris().len() {
            let place @ [x, y] = self.world.debris()[index].place();
            if self.survey.is(place, |row| row.solid) {
                let mut near = (1..CLIMB).flat_map(|far| [[x, y + far], [x - far, y], [x + far, y], [x, y - far]]);
                let free = near.find(|&it| self.survey.inside(it) & 1 != 0 && !self.survey.is(it, |row| row.solid));
                _ = free.map(|free| self.world.relocate_debris(index, free));
            }
        }
    }

    /// The first fluid above the grain or drop at `place` in which a column no taller than `reach` ends.
    pub(crate) fn top_of_column(&self, place @ [x, y]: [i32; 2], reach: i32) -> Option<[i32; 2]> {
        let is_liquid = self.survey.is(place, |row| row.liquid);
        let is_column = |place| self.survey.is(place, |row| row.powder | if is_liquid { row.liquid } else { 0 });
        let top = (1..=reach).map(|up| [x, y + up]).find(|&place| !is_column(place))?;
        (top[1] < self.survey.size()[1] && !self.survey.is(top, |row| row.solid)).then_some(top)
    }

    /// Levels the liquid on the two sides of a floating body. The simulation cannot, as its pressure acts along rows.
    pub(crate) fn level_around(&mut self, body: &Footprint) {
        let ([left, bottom], [right, _]) = (body.origin, body.end());
        let under = |x: i32| self.survey.among([x, bottom - 1], low_bits(right + 1 - x), |row| !row.liquid);
        if (left - 1..=right).step_by(64).any(|x| under(x) != 0) {
            return;
        }
        _ = (0..LEVELLING_RATE).all(|_| self.pass_under(body));
    }

    /// Moves a cell from the higher side to the lower, and returns whether there was one.
    fn pass_under(&mut self, body: &Footprint) -> bool {
        let ([left, bottom], [right, top]) = (body.origin, body.end());
        // On each side, as far as the first solid: the lowest air and the highest liquid.
        let [a, b] = [[left - SPREAD, -1], [right, 1]].map(|[x, outward]| {
            let (mut air, mut drop) = (None, None);
            for y in bottom..top + SPREAD {
                let solid = self.survey.among([x, y], low_bits(SPREAD), |row| row.solid);
                let open = match outward {
                    1 => low_bits(SPREAD.min(solid.trailing_zeros() as i32)),
                    _ => low_bits(SPREAD) & !low_bits(64 - solid.leading_zeros() as i32),
                };
                air = air.or_else(|| places([x, y], self.survey.among([x, y], open, |row| row.air)).next());
                let Some(place) = places([x, y], self.survey.among([x, y], open, pool)).next() else { break };
                drop = Some(place);
            }
            (air, drop.filter(|_| air.is_some()))
        });
        let ways = [a.1.zip(b.0), b.1.zip(a.0)];
        ways.into_iter()
            .flatten()
            .find(|(drop, air)| drop[1] > air[1])
            .map(|(drop, air)| self.swap(drop, air, 1))
            .is_some()
    }
}
