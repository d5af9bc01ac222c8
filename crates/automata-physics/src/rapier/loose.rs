//! The search for solid that has been cut loose. It starts only beside cells that have stopped being solid.

use alloc::vec::Vec;

use lite_automata::backend::ChunkVersion;
use serde::{Deserialize, Serialize};

use super::BridgeOptions;
use super::plane::Plane;
use crate::grid::{Grid, pile};
use crate::math::{FAR, places, runs};

/// How many places on which settled pieces rest are looked at in a step.
const PROPS_PER_STEP: usize = 64;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Loose {
    /// The solid that is no body's, as the last step left it.
    rock: Plane,
    /// Where searches are still to start.
    seeds: Plane,
    /// The chunk whose seeds come next, so that none waits for ever.
    cursor: u32,
    /// The grains on which settled pieces rest, each with the cell of the piece.
    props: Vec<[[i32; 2]; 2]>,
    next_prop: u32,
}

/// Scratch memory for searching.
#[derive(Default)]
pub(super) struct Search {
    /// Of the chunks that `rock` is known to be right for.
    pub(super) versions: Vec<Option<ChunkVersion>>,
    /// Found to be held up, in this step.
    anchored: Plane,
    visited: Plane,
    stack: Vec<([i32; 2], u64)>,
    /// The words of the last search, each from the start of a strip.
    pub(super) found: Vec<([i32; 2], u64)>,
    /// The cells visited in this step.
    pub(super) spent: u32,
}

impl Loose {
    pub(super) fn new(size: [i32; 2]) -> Self {
        Self { rock: Plane::new(size), seeds: Plane::new(size), cursor: 0, props: Vec::new(), next_prop: 0 }
    }

    pub(super) fn fits(&self, size: [i32; 2]) -> bool {
        self.rock.fits(size) && self.seeds.fits(size)
    }

    pub(super) fn shift(&mut self, by: [i32; 2]) {
        self.rock.shift(by);
        self.seeds.shift(by);
        for place in self.props.as_flattened_mut() {
            *place = [0, 1].map(|axis| place[axis].saturating_sub(by[axis]));
        }
        // The way back from further is not known, since `by` saturates.
        self.props.retain(|[_, cell]| cell.iter().all(|along| (-FAR / 2..FAR / 2).contains(along)));
    }

    /// Whether a cell is solid and no body's.
    pub(super) fn is_rock(&self, place: [i32; 2]) -> bool {
        self.rock.at(place) & 1 != 0
    }

    /// Compares the chunks that have changed with what they were, and sows seeds around the rock that is gone.
    pub(super) fn observe(&mut self, grid: &Grid<'_>, pieces: &Plane, search: &mut Search) {
        for plane in [&mut search.anchored, &mut search.visited] {
            if plane.fits(grid.survey.size()) { plane.clear() } else { *plane = Plane::new(grid.survey.size()) }
        }
        search.versions.resize(self.rock.chunks(), None);
        search.spent = 0;
        let scanner = grid.world.scanner(grid.filler);
        for (chunk, seen) in search.versions.iter_mut().enumerate() {
            let at @ [strip, band] = self.rock.chunk_place(chunk);
            let version = scanner.version(at.map(i32::cast_unsigned));
            if core::mem::replace(seen, version) == version {
                continue;
            }
            let mut rock = [0; 64];
            for ((rock, row), piece) in rock.iter_mut().zip(grid.survey.chunk(at)).zip(pieces.chunk(at)) {
                *rock = row.solid & !row.chosen & !piece;
            }
            if rock == self.rock.chunk(at) {
                continue;
            }
            for (y, (now, before)) in (64 * band..).zip(rock.iter().zip(self.rock.chunk(at))) {
                for near in (-1..=1).flat_map(|dy| (-1..=1).map(move |dx| [64 * strip + dx, y + dy])) {
                    self.seeds.add(near, before & !now);
                }
            }
            self.rock.set_chunk(at, &rock);
        }
        self.check_props(grid);
    }

    fn check_props(&mut self, grid: &Grid<'_>) {
        for _ in 0..PROPS_PER_STEP.min(self.props.len()) {
            let at = self.next_prop as usize % self.props.len();
            let [grain, cell] = self.props[at];
            // One that a shift has carried off is kept for its return.
            let is_on_grid = [grain, cell].iter().all(|&place| grid.world.cell(place).is_some());
            if is_on_grid && (self.rock.at(cell) & 1 == 0 || !grid.survey.is(grain, |row| row.powder | row.solid)) {
                self.seeds.add(cell, 1);
                self.props.swap_remove(at);
            }
            self.next_prop = at as u32 + 1;
        }
    }

    /// A piece has become land. If the powder under it goes, it is searched again.
    pub(super) fn adopt(&mut self, grid: &Grid<'_>, cells: impl Iterator<Item = [i32; 2]>, search: &mut Search) {
        // Its cells have changed hands without changing, which a chunk's version does not show.
        search.versions.clear();
        let mut outermost = None::<[[[i32; 2]; 2]; 2]>;
        for cell @ [x, y] in cells.filter(|&cell| grid.world.bounds().contains(cell)) {
            self.rock.add(cell, 1);
            if let Some(grain) = [[x, y - 1], [x, y - 2]].into_iter().find(|&it| grid.survey.is(it, pile)) {
                let [left, right] = outermost.unwrap_or([[grain, cell]; 2]);
                outermost = Some([left.min([grain, cell]), right.max([grain, cell])]);
            }
        }
        self.props.extend(outermost.into_iter().flatten());
    }

    /// Searches from seeds until it finds a loose piece, which it leaves in `search.found`, or the budget is spent.
    pub(super) fn next_piece(&mut self, grid: &Grid<'_>, options: &BridgeOptions, search: &mut Search) -> bool {
        for _ in 0..self.seeds.chunks() {
            let chunk = self.cursor as usize % self.seeds.chunks();
            let at @ [strip, band] = self.seeds.chunk_place(chunk);
            for y in (64 * band..64 * band + 64).take(if self.seeds.is_used(at) { 64 } else { 0 }) {
                loop {
                    let seeds = self.seeds.word(strip, y) & self.rock.word(strip, y) & !search.anchored.word(strip, y);
                    let Some(seed) = places([64 * strip, y], seeds).next() else { break };
                    if search.spent >= options.search_budget {
                        // The next step starts with the next chunk, or a busy one could keep the budget to itself.
                        self.cursor = chunk as u32 + 1;
                        return false;
                    } else if self.flood(grid, seed, options, search) {
                        return true;
                    }
                }
                self.seeds.remove([64 * strip, y], self.seeds.word(strip, y));
            }
            self.seeds.clear_chunk(chunk);
            self.cursor = chunk as u32 + 1;
        }
        false
    }

    /// Whether the rock at `seed` is loose. If it is, it stops being rock, and is left in `search.found`.
    pub(super) fn flood(
        &mut self,
        grid: &Grid<'_>,
        seed: [i32; 2],
        options: &BridgeOptions,
        search: &mut Search,
    ) -> bool {
        let Search { anchored, visited, stack, found, spent, .. } = search;
        let ([width, height], mut cells, mut is_held) = (grid.survey.size(), 0, false);
        found.clear();
        stack.clear();
        stack.push(([seed[0] & !63, seed[1]], 1 << (seed[0] & 63)));
        while let Some((place @ [x, y], near)) = stack.pop().filter(|_| !is_held) {
            let free = self.rock.word(x >> 6, y) & !visited.word(x >> 6, y);
            if free & near == 0 {
                continue;
            }
            let all_runs = runs(free).map(|(start, length)| crate::math::low_bits(length) << start);
            let bits = all_runs.filter(|run| run & near != 0).fold(0, |bits, run| bits | run);
            visited.add(place, bits);
            found.push((place, bits));
            cells += bits.count_ones();
            let [first, last] = [x + bits.trailing_zeros() as i32, x + 63 - bits.leading_zeros() as i32];
            let is_at_edge = first == 0 || y == 0 || last >= width - 1 || y == height - 1;
            is_held = is_at_edge || cells > options.max_piece_cells || bits & anchored.word(x >> 6, y) != 0;
            // Down comes last and so is followed first: that is where the ground usually is.
            for y in [y + 1, y, y - 1] {
                let around =
                    [([x - 64, y], bits << 63), ([x + 64, y], bits >> 63), ([x, y], bits | bits << 1 | bits >> 1)];
                stack.extend(around.into_iter().filter(|&(_, near)| near != 0));
            }
        }
        *spent = spent.saturating_add(cells);
        let mut all = found.iter().flat_map(|&(place, bits)| places(place, bits));
        is_held = is_held || all.any(|place| options.is_anchor(grid.material(place)));
        for &(place, bits) in &*found {
            visited.remove(place, bits);
            self.seeds.remove(place, bits);
            if is_held { anchored.add(place, bits) } else { self.rock.remove(place, bits) }
        }
        !is_held && cells > 0
    }
}
