//! What only rapier's bodies need as their cells move: they may be hollow, and may dip through a thin wall.

use lite_automata::Cell;

use super::detour::{Detour, RANGES};
use super::editor::Grid;
use super::flood::Flood;
use super::footprint::Footprint;
use super::mask;
use crate::bits::places;

/// Takes out of `after` the cells that lie beyond a solid, as seen from those `before`.
pub(super) fn keep_to_near_side(grid: &Grid<'_>, before: &Footprint, after: &mut Footprint, flood: &mut Flood) {
    let low = [0, 1].map(|axis| before.origin[axis].min(after.origin[axis]));
    let high = [0, 1].map(|axis| before.end()[axis].max(after.end()[axis]));
    flood.reset(low, [high[0] - low[0], high[1] - low[1]]);
    grid.flood_from(before, flood);
    after.edit_words(|word, bits| {
        let beyond = places(word, bits).filter(|&place| !flood.has_reached(place));
        beyond.fold(bits, |bits, [x, _]| bits & !(1 << (x - word[0])))
    });
}

impl Grid<'_> {
    /// Floods all of its rectangle that can be reached from a body's cells without crossing another solid.
    pub(crate) fn flood_from(&self, body: &Footprint, flood: &mut Flood) {
        let occupancy = &*self.occupancy;
        let open = |word| [(!occupancy.word_at(word, mask::solid) & occupancy.inside(word)) | body.word_at(word); 2];
        for y in body.origin[1]..body.end()[1] {
            flood.pour(y, &|word| body.word_at(word), &open);
        }
        while flood.spread(&open).is_some() {}
    }
}

/// The hollows of a body before and after its move.
#[derive(Default)]
pub(super) struct Hollows {
    before: Footprint,
    after: Footprint,
}

impl Hollows {
    /// Returns whether there are any.
    pub(super) fn find(&mut self, before: &Footprint, after: &Footprint) -> bool {
        self.before.become_hollows_of(before);
        self.after.become_hollows_of(after);
        !(self.before.is_empty() && self.after.is_empty())
    }

    /// Moves what is in the hollows out of the body's way, and keeps it apart from what is outside. Afterwards `held`
    /// lacks the cells that the body leaves on its inside, and `after` those for whose contents there was no room.
    pub(super) fn carry(
        &self,
        grid: &mut Grid<'_>,
        before: &Footprint,
        held: &mut Footprint,
        after: &mut Footprint,
        flood: &mut Flood,
    ) {
        held.edit_words(|word, bits| {
            let left_inside = bits & self.after.word_at(word);
            places(word, left_inside).for_each(|place| grid.put(place, Cell::AIR));
            bits & !left_inside
        });
        Detour::new(before, after, flood).evict_all(grid, &|word| self.before.word_at(word));
        after.edit_words(|word, bits| {
            bits & !grid.occupancy.select(word, bits & self.before.word_at(word), mask::loose)
        });
    }

    /// Takes down what lay on a floor that has gone down. Left to fall, it would land with a splash in every step.
    pub(super) fn lower_contents(&self, grid: &mut Grid<'_>, before: &Footprint, after: &Footprint) {
        before.for_each_word(|word, bits| {
            for [x, floor] in places(word, grid.occupancy.select(word, bits & self.after.word_at(word), mask::air)) {
                let rests = |grid: &Grid<'_>, y| grid.occupancy.is([x, y], |row| row.liquid | row.powder);
                let mut y = floor;
                while y < after.end()[1] && rests(grid, y + 1) && !after.contains([x, y + 1]) {
                    grid.swap([x, y], [x, y + 1], 1);
                    y += 1;
                }
            }
        });
    }
}

/// Moves the debris that a hollow body is about to cover, and keeps it on its own side.
pub(super) fn carry_debris(grid: &mut Grid<'_>, before: &Footprint, after: &Footprint, flood: &mut Flood) {
    for index in 0..grid.world.debris().len() {
        let place = grid.world.debris()[index].place();
        if after.contains(place)
            && let Some(room) = Detour::new(before, after, flood).find(grid, place, RANGES.len(), &|_| u64::MAX)
        {
            // Both arguments are in range.
            _ = grid.world.relocate_debris(index, room);
        }
    }
}

impl Footprint {
    /// Becomes the cells that have some of `body` both to their left and right, or both below and above them.
    pub(crate) fn become_hollows_of(&mut self, body: &Self) {
        self.reset(body.origin, body.size);
        let rows = (body.size[1] as usize).max(1);
        for (hollows, own) in self.words.chunks_mut(rows).zip(body.words.chunks(rows)) {
            let mut below = 0;
            for (hollow, own) in hollows.iter_mut().zip(own) {
                below |= own;
                *hollow = below;
            }
            let mut above = 0;
            for (hollow, own) in hollows.iter_mut().zip(own).rev() {
                above |= own;
                *hollow &= above;
            }
        }
        for y in body.origin[1]..body.end()[1] {
            if let Some([start, end]) = body.span(y) {
                self.add_run(y, start, end);
            }
        }
        self.words.iter_mut().zip(&body.words).for_each(|(hollow, own)| *hollow &= !own);
    }
}
