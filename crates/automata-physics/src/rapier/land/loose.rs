//! The search for rock that has been cut loose: a flood fill, seeded only beside cells that have stopped being rock.

use alloc::vec::Vec;

use lite_automata::backend::ChunkVersion;
use serde::{Deserialize, Serialize};

use crate::bits::{WORD, bit_of, first_bit, last_bit, low_bits, places, runs, word_of};
use crate::grid::{Grid, mask};
use crate::math::MAX_COORDINATE;
use crate::rapier::bit_grid::{BitGrid, CHUNK_ROWS};
use crate::rapier::options::BridgeOptions;

/// How many supports are looked at in a step.
const SUPPORTS_PER_STEP: usize = 64;

/// A grain on which a settled piece rests. Powder is not rock, so nothing else would notice when it goes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct Support {
    grain: [i32; 2],
    /// The cell of the piece above it.
    cell: [i32; 2],
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct LooseRock {
    /// The solid that is no body's, as the last step left it.
    rock: BitGrid,
    /// Where searches are still to start.
    seeds: BitGrid,
    /// The chunk whose seeds come next, so that none waits for ever.
    next_chunk: u32,
    supports: Vec<Support>,
    next_support: u32,
}

/// Some cells of one row of a strip.
#[derive(Clone, Copy)]
struct Span {
    /// The first cell of the strip in that row.
    start: [i32; 2],
    bits: u64,
}

/// Scratch memory for searching.
#[derive(Default)]
pub(crate) struct Search {
    /// Of the chunks that `rock` is known to be right for.
    versions: Vec<Option<ChunkVersion>>,
    /// Found to be held up, in this step.
    anchored: BitGrid,
    /// The cells of the fill in progress.
    visited: BitGrid,
    /// The cells that it has yet to go on from.
    stack: Vec<Span>,
    /// The cells of the last fill.
    found: Vec<Span>,
    /// In this step, for the budget.
    pub(crate) cells_visited: u32,
}

impl Search {
    /// Has every chunk compared again, after the rock has changed and the world has not.
    pub(crate) fn forget_versions(&mut self) {
        self.versions.clear();
    }

    /// The cells of the last fill.
    pub(crate) fn found(&self) -> impl Iterator<Item = [i32; 2]> {
        self.found.iter().flat_map(|span| places(span.start, span.bits))
    }
}

impl LooseRock {
    pub(crate) fn new(size: [i32; 2]) -> Self {
        Self {
            rock: BitGrid::new(size),
            seeds: BitGrid::new(size),
            next_chunk: 0,
            supports: Vec::new(),
            next_support: 0,
        }
    }

    /// Whether it is made for a world of `size`.
    pub(crate) fn fits(&self, size: [i32; 2]) -> bool {
        self.rock.fits(size) && self.seeds.fits(size)
    }

    pub(crate) fn shift(&mut self, by: [i32; 2]) {
        self.rock.shift(by);
        self.seeds.shift(by);
        let shifted = |place: [i32; 2]| [0, 1].map(|axis| place[axis].saturating_sub(by[axis]));
        for support in &mut self.supports {
            *support = Support { grain: shifted(support.grain), cell: shifted(support.cell) };
        }
        // A very long shift is clamped, so a support that went that far would come back to the wrong place.
        let near = -MAX_COORDINATE / 2..MAX_COORDINATE / 2;
        self.supports.retain(|support| support.cell.iter().all(|along| near.contains(along)));
    }

    /// Whether a cell is solid and no body's.
    pub(crate) fn is_rock(&self, place: [i32; 2]) -> bool {
        self.rock.contains(place)
    }

    /// Starts a step: compares the chunks that have changed with what they were, and seeds around the rock that is
    /// gone.
    pub(crate) fn observe(&mut self, grid: &Grid<'_>, pieces: &BitGrid, search: &mut Search) {
        // What was held up in the last step may have been cut since.
        search.anchored.reset(grid.size());
        search.visited.reset(grid.size());
        search.versions.resize(self.rock.chunks(), None);
        search.cells_visited = 0;
        let scanner = grid.world.scanner(grid.filler);
        for (index, seen) in search.versions.iter_mut().enumerate() {
            let chunk = self.rock.chunk_place(index);
            let version = scanner.version(chunk.map(i32::cast_unsigned));
            if core::mem::replace(seen, version) != version {
                self.observe_chunk(grid, pieces, chunk);
            }
        }
        self.check_supports(grid);
    }

    fn observe_chunk(&mut self, grid: &Grid<'_>, pieces: &BitGrid, chunk @ [strip, band]: [i32; 2]) {
        let mut rock = [0; CHUNK_ROWS];
        for ((rock, row), piece) in rock.iter_mut().zip(grid.occupancy.chunk(chunk)).zip(pieces.chunk(chunk)) {
            *rock = mask::real_solid(row) & !piece;
        }
        // Most changes are only sand and water on the move.
        if rock == self.rock.chunk(chunk) {
            return;
        }
        for (y, (now, before)) in (WORD * band..).zip(rock.iter().zip(self.rock.chunk(chunk))) {
            let gone = before & !now;
            // All eight neighbours of such a cell may have hung on it.
            for dy in [-1, 0, 1] {
                for dx in [-1, 0, 1] {
                    self.seeds.add([WORD * strip + dx, y + dy], gone);
                }
            }
        }
        self.rock.set_chunk(chunk, &rock);
    }

    /// Looks at the next few supports, and seeds the pieces that have lost one.
    fn check_supports(&mut self, grid: &Grid<'_>) {
        for _ in 0..SUPPORTS_PER_STEP.min(self.supports.len()) {
            let index = self.next_support as usize % self.supports.len();
            let Support { grain, cell } = self.supports[index];
            // One that a shift has carried off is kept for its return.
            let is_on_grid = [grain, cell].iter().all(|&place| grid.world.cell(place).is_some());
            if is_on_grid && !(self.is_rock(cell) && grid.occupancy.is(grain, |row| row.powder | row.solid)) {
                self.seeds.add(cell, 1);
                self.supports.swap_remove(index);
            }
            self.next_support = index as u32 + 1;
        }
    }

    /// Takes the cells of a piece that has settled as rock. If the powder under it goes, it is searched again.
    pub(crate) fn add_rock(&mut self, grid: &Grid<'_>, cells: impl Iterator<Item = [i32; 2]>, search: &mut Search) {
        // The cells were solid before too, so the versions of their chunks do not show this.
        search.forget_versions();
        // Only the leftmost and the rightmost support are watched.
        let mut outermost: Option<[Support; 2]> = None;
        for cell @ [x, y] in cells.filter(|&cell| grid.world.bounds().contains(cell)) {
            self.rock.add(cell, 1);
            // A collider is thinned, so a body may rest with a gap of one cell under it.
            let below = [[x, y - 1], [x, y - 2]];
            if let Some(grain) = below.into_iter().find(|&place| grid.occupancy.is(place, mask::resting_powder)) {
                let support = Support { grain, cell };
                let [left, right] = outermost.unwrap_or([support; 2]);
                outermost = Some([left.min(support), right.max(support)]);
            }
        }
        self.supports.extend(outermost.into_iter().flatten());
    }

    /// Searches from seeds until it finds a loose piece, which it leaves in [`Search::found`], or the budget is spent.
    pub(crate) fn next_piece(&mut self, grid: &Grid<'_>, options: &BridgeOptions, search: &mut Search) -> bool {
        for _ in 0..self.seeds.chunks() {
            let index = self.next_chunk as usize % self.seeds.chunks();
            let chunk @ [strip, band] = self.seeds.chunk_place(index);
            let rows = if self.seeds.is_used(chunk) { WORD } else { 0 };
            for y in WORD * band..WORD * band + rows {
                while let Some(seed) = self.first_seed(strip, y, search) {
                    if search.cells_visited >= options.search_budget {
                        // The next step starts with the next chunk, or a busy one could keep the budget to itself.
                        self.next_chunk = index as u32 + 1;
                        return false;
                    } else if self.take_if_loose(grid, seed, options, search) {
                        return true;
                    }
                }
                // The seeds that are left in this row need no search.
                self.seeds.remove([WORD * strip, y], self.seeds.word(strip, y));
            }
            self.seeds.clear_chunk(index);
            self.next_chunk = index as u32 + 1;
        }
        false
    }

    /// The first seed in a row of a strip that is on rock, and not known to be held up.
    fn first_seed(&self, strip: i32, y: i32, search: &Search) -> Option<[i32; 2]> {
        let seeds = self.seeds.word(strip, y) & self.rock.word(strip, y) & !search.anchored.word(strip, y);
        places([WORD * strip, y], seeds).next()
    }

    /// Whether the rock at `seed` is loose. If it is, it stops being rock, and is left in [`Search::found`].
    pub(crate) fn take_if_loose(
        &mut self,
        grid: &Grid<'_>,
        seed: [i32; 2],
        options: &BridgeOptions,
        search: &mut Search,
    ) -> bool {
        // Materials are read cell by cell, so that is done only for rock that nothing else holds up.
        let is_held = self.flood_fill(grid.size(), seed, options.max_piece_cells, search)
            || search.found().any(|place| options.is_anchor(grid.material(place)));
        // Rock that is held up is remembered, so that the next fill which reaches it can stop there.
        for &Span { start, bits } in &search.found {
            search.visited.remove(start, bits);
            self.seeds.remove(start, bits);
            if is_held {
                search.anchored.add(start, bits);
            } else {
                self.rock.remove(start, bits);
            }
        }
        !is_held && !search.found.is_empty()
    }

    /// Lists the rock that is joined to `seed`, a word at a time. Stops and returns true as soon as that proves to be
    /// held up: by an edge of the grid, by its size, or by rock that is known to be.
    fn flood_fill(&self, [width, height]: [i32; 2], seed: [i32; 2], max_cells: u32, search: &mut Search) -> bool {
        let Search { anchored, visited, stack, found, cells_visited, .. } = search;
        found.clear();
        stack.clear();
        stack.push(Span { start: [WORD * word_of(seed[0]), seed[1]], bits: 1 << bit_of(seed[0]) });
        let mut cells = 0;
        let mut is_held = false;
        while !is_held && let Some(Span { start: start @ [x, y], bits: reached }) = stack.pop() {
            // 1. Take every run of new rock in this word that has been reached.
            let strip = word_of(x);
            let new_rock = self.rock.word(strip, y) & !visited.word(strip, y);
            if (new_rock & reached) == 0 {
                continue;
            }
            let all_runs = runs(new_rock).map(|(first, length)| low_bits(length) << first);
            let bits = all_runs.filter(|run| (run & reached) != 0).fold(0, |bits, run| bits | run);
            visited.add(start, bits);
            found.push(Span { start, bits });
            cells += bits.count_ones();

            // 2. See whether they hold it up.
            let is_at_edge = x + first_bit(bits) == 0 || x + last_bit(bits) >= width - 1 || y == 0 || y == height - 1;
            is_held = is_at_edge || cells > max_cells || (bits & anchored.word(strip, y)) != 0;

            // 3. Reach all eight neighbours of each cell. Down is pushed last and so followed first: that is where the
            //    ground usually is.
            for y in [y + 1, y, y - 1] {
                let neighbours = [
                    Span { start: [x - WORD, y], bits: bits << (WORD - 1) },
                    Span { start: [x + WORD, y], bits: bits >> (WORD - 1) },
                    Span { start: [x, y], bits: bits | (bits << 1) | (bits >> 1) },
                ];
                stack.extend(neighbours.into_iter().filter(|span| span.bits != 0));
            }
        }
        *cells_visited = cells_visited.saturating_add(cells);
        is_held
    }
}
