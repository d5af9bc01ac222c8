//! What kind of thing is in each cell, as bit masks, so that a body can test 64 cells at once.

use alloc::vec;
use alloc::vec::Vec;

use lite_automata::backend::{ChunkVersion, RowMasks};
use lite_automata::{Archetype, Edge, MaterialId, World};

use super::mask::{self, list_masks, toggle};
use crate::bits::{WORD, bit_of, inside, join_words, low_bits, overhang, word_of, words_for};

/// Much of moving a body is spent waiting for memory, so this many bodies [prefetch](Occupancy::prefetch) together.
pub(crate) const PREFETCH_BATCH: usize = 16;
/// The rows that are prefetched below a body's bottom, and at most above it.
const PREFETCH_BELOW: i32 = 8;
const PREFETCH_ABOVE: i32 = 16;

/// Which edges of the world are walls.
#[derive(Clone, Copy, Default, PartialEq)]
struct Walls {
    left: bool,
    right: bool,
    bottom: bool,
    top: bool,
}

impl Walls {
    fn of(world: &World) -> Self {
        let edges = world.options().edges;
        let is_wall = |edge| edge == Edge::Wall;
        Self {
            left: is_wall(edges.left),
            right: is_wall(edges.right),
            bottom: is_wall(edges.bottom),
            top: is_wall(edges.top),
        }
    }

    /// The cells of a strip that are past the right edge of a world of `width`, if that edge is a wall.
    fn right_of(self, width: i32, strip: i32) -> u64 {
        if self.right { !low_bits(width - WORD * strip) } else { 0 }
    }
}

/// The whole grid as bit masks. A border, one row high and one word wide, stands for all that is outside: it is solid
/// behind a wall and in no mask behind an open edge. So a query may ask about any place.
///
/// It is only a cache, and notices by itself when it is shown another world. So a copy of its owner starts with an
/// empty one, and a rollback leaves it alone.
#[derive(Default)]
pub(crate) struct Occupancy {
    size: [i32; 2],
    walls: Walls,
    strips: i32,
    filler: MaterialId,
    /// Strip by strip, each from the bottom.
    rows: Vec<RowMasks>,
    /// What was last scanned of each chunk, in the same order.
    versions: Vec<Option<ChunkVersion>>,
}

impl Occupancy {
    /// Scans the chunks that have changed. It allocates only for a world of another size.
    pub(crate) fn refresh(&mut self, world: &World, filler: MaterialId) {
        let size @ [width, height] = world.size().map(u32::cast_signed);
        let walls = Walls::of(world);
        if size != self.size || walls != self.walls {
            self.allocate(size, walls);
        }
        // Another filler changes the masks of chunks that have not changed themselves.
        if self.filler != filler {
            self.filler = filler;
            self.versions.fill(None);
        }

        let scanner = world.scanner(filler);
        let bands = words_for(height);
        for strip in 0..self.strips {
            let wall = walls.right_of(width, strip);
            for band in 0..bands {
                let chunk = [strip as u32, band as u32];
                let version = scanner.version(chunk);
                // Most of a world is asleep, and costs one comparison a chunk.
                let scanned = &mut self.versions[(strip * bands + band) as usize];
                if core::mem::replace(scanned, version) == version {
                    continue;
                }
                let first = self.index(strip, WORD * band);
                let rows = &mut self.rows[first..][..WORD.min(height - WORD * band) as usize];
                scanner.scan(chunk, rows);
                // Unless the width is a multiple of 64, the right wall begins inside the last strip.
                if wall != 0 {
                    rows.iter_mut().for_each(|row| row.solid |= wall);
                }
            }
        }
    }

    /// Starts anew with the border filled in, and no chunk scanned.
    fn allocate(&mut self, size @ [width, height]: [i32; 2], walls: Walls) {
        let strips = words_for(width);
        let mut rows = Vec::with_capacity(((strips + 2) * (height + 2)) as usize);
        // Strip -1, row -1 and those past the last are the border. A scan overwrites the rest.
        for strip in -1..strips + 1 {
            for y in -1..height + 1 {
                let is_wall = (walls.left && strip < 0) || (walls.bottom && y < 0) || (walls.top && y == height);
                let mut row = RowMasks::default();
                row.solid = if is_wall { u64::MAX } else { walls.right_of(width, strip) };
                rows.push(row);
            }
        }
        let versions = vec![None; (strips * words_for(height)) as usize];
        *self = Self { size, walls, strips, filler: self.filler, rows, versions };
    }

    #[inline(always)]
    pub(crate) const fn size(&self) -> [i32; 2] {
        self.size
    }

    pub(crate) const fn is_top_open(&self) -> bool {
        !self.walls.top
    }

    /// Which of the 64 cells from `place` rightward are in the world.
    #[inline]
    pub(crate) fn inside(&self, place: [i32; 2]) -> u64 {
        inside(place, self.size)
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn index(&self, strip: i32, y: i32) -> usize {
        // Any place outside reads the border. `clamp` would add a check that can panic.
        let strip = strip.max(-1).min(self.strips);
        let y = y.max(-1).min(self.size[1]);
        ((strip + 1) * (self.size[1] + 2) + y + 1) as usize
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn row(&self, strip: i32, y: i32) -> &RowMasks {
        &self.rows[self.index(strip, y)]
    }

    /// The rows of a chunk that are in the world.
    #[cfg(feature = "rapier")]
    pub(crate) fn chunk(&self, [strip, band]: [i32; 2]) -> &[RowMasks] {
        let height = (self.size[1] - WORD * band).clamp(0, WORD);
        &self.rows[self.index(strip, WORD * band)..][..height as usize]
    }

    /// Reads what a body with this corner and height is about to need into the processor's cache. The result means
    /// nothing: pass it to `black_box`, or the reads are optimised away.
    #[inline]
    pub(crate) fn prefetch(&self, [x, y]: [i32; 2], height: i32) -> u64 {
        let first = self.index(word_of(x), y.saturating_sub(PREFETCH_BELOW));
        let last = self.index(word_of(x), y.saturating_add(height.min(PREFETCH_ABOVE)));
        self.rows[first..=last].iter().fold(0, |any, row| any | row.chosen)
    }

    /// The first row from that of a place upward in which its column is of a kind, or `end` if there is none before it.
    #[inline]
    pub(crate) fn first_above(&self, [x, y]: [i32; 2], end: i32, kind: impl Fn(&RowMasks) -> u64) -> i32 {
        // The rows of a strip lie one after another. Any outside the world are like the first of those.
        let rows = &self.rows[self.index(word_of(x), y)..=self.index(word_of(x), end.max(y))];
        let found = rows.iter().position(|row| ((kind(row) >> bit_of(x)) & 1) != 0);
        found.map_or(end, |up| end.min(y + up as i32))
    }

    /// Whether the cell at a place is of a kind.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn is(&self, [x, y]: [i32; 2], kind: impl Fn(&RowMasks) -> u64) -> bool {
        ((kind(self.row(word_of(x), y)) >> bit_of(x)) & 1) != 0
    }

    /// Which of the 64 cells from a place rightward are of a kind.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn word_at(&self, [x, y]: [i32; 2], kind: impl Fn(&RowMasks) -> u64) -> u64 {
        let strip = word_of(x);
        join_words(kind(self.row(strip, y)), kind(self.row(strip + 1, y)), bit_of(x))
    }

    /// Those of `wanted`, from a place rightward, that are of a kind.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn select(&self, [x, y]: [i32; 2], wanted: u64, kind: impl Fn(&RowMasks) -> u64) -> u64 {
        let strip = word_of(x);
        let mut bits = kind(self.row(strip, y)) >> bit_of(x);
        // The next strip is far away in memory, and most bodies do not reach into it.
        if overhang(wanted, bit_of(x)) != 0 {
            bits |= join_words(0, kind(self.row(strip + 1, y)), bit_of(x));
        }
        bits & wanted
    }

    /// Those of `wanted` that stop a body: solids, and grains that lie on something. One that falls or sinks gives way.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn firm(&self, place @ [x, y]: [i32; 2], wanted: u64) -> u64 {
        let candidates = self.select(place, wanted, mask::barrier);
        if candidates == 0 {
            return 0;
        }
        // A grain at rest may still be sinking through liquid, so the cell under it is looked at too.
        self.select(place, candidates, mask::solid) | self.select([x, y - 1], candidates, mask::barrier)
    }

    /// Follows a trade of two runs of cells.
    #[inline]
    pub(super) fn swap(&mut self, mut a: [i32; 2], mut b: [i32; 2], mut length: i32) {
        while length > 0 {
            // As many cells as stay within one word on both sides.
            let bit_a = bit_of(a[0]);
            let bit_b = bit_of(b[0]);
            let cells = length.min(WORD - bit_a.max(bit_b));
            let run = low_bits(cells);

            // To trade two bits is to invert both if they differ. That is right even within one word.
            let index_a = self.index(word_of(a[0]), a[1]);
            let index_b = self.index(word_of(b[0]), b[1]);
            let masks_a = list_masks(&self.rows[index_a]);
            let masks_b = list_masks(&self.rows[index_b]);
            let differs = core::array::from_fn(|kind| ((masks_a[kind] >> bit_a) ^ (masks_b[kind] >> bit_b)) & run);
            toggle(&mut self.rows[index_a], differs, bit_a);
            toggle(&mut self.rows[index_b], differs, bit_b);

            a[0] += cells;
            b[0] += cells;
            length -= cells;
        }
    }

    /// Records a new cell at rest.
    pub(super) fn set(&mut self, [x, y]: [i32; 2], archetype: Archetype, is_filler: bool) {
        let mut cell = mask::of_resting_cell(archetype);
        cell.chosen = is_filler.into();
        let index = self.index(word_of(x), y);
        let old = list_masks(&self.rows[index]);
        let new = list_masks(&cell);
        let differs = core::array::from_fn(|kind| ((old[kind] >> bit_of(x)) & 1) ^ new[kind]);
        toggle(&mut self.rows[index], differs, bit_of(x));
    }

    /// Counts a cell of the world as solid until the next refresh.
    #[cfg(feature = "rapier")]
    pub(crate) fn treat_as_solid(&mut self, place @ [x, y]: [i32; 2]) {
        self.set(place, Archetype::Solid, false);
        // The world's chunk has not changed, so it would not be scanned again otherwise.
        self.versions[(word_of(x) * words_for(self.size[1]) + word_of(y)) as usize] = None;
    }
}
