use alloc::vec;
use alloc::vec::Vec;

use lite_automata::backend::{ChunkVersion, RowMasks};
use lite_automata::{Archetype, Edge, MaterialId, World};

use super::footprint::inside;
use crate::math::low_bits;

/// 64 cells of a row. `solid` has the cells that bodies hold and the walls around the world, and `chosen` the filler.
pub(crate) type Row = RowMasks;

/// Liquid that presses on a body. Falling liquid has no weight.
#[inline(always)]
pub(crate) const fn pool(row: &Row) -> u64 {
    row.liquid & row.resting
}

/// Solid that is not filler: the land, the walls of the world, and pieces.
#[inline(always)]
pub(crate) const fn rock(row: &Row) -> u64 {
    row.solid & !row.chosen
}

/// Powder that is not falling.
#[inline(always)]
pub(crate) const fn pile(row: &Row) -> u64 {
    row.powder & row.resting
}

#[inline(always)]
const fn planes(row: &Row) -> [u64; 6] {
    [row.air, row.liquid, row.powder, row.solid, row.resting, row.chosen]
}

#[inline(always)]
fn flip(row: &mut Row, bits: [u64; 6], shift: i32) {
    let planes = [&mut row.air, &mut row.liquid, &mut row.powder, &mut row.solid, &mut row.resting, &mut row.chosen];
    planes.into_iter().zip(bits).for_each(|(plane, bits)| *plane ^= bits << shift);
}

/// The whole grid as bit masks, inside a frame one row high and one word wide that stands for all that is outside.
///
/// It is only a cache, and tells worlds apart by itself. So a copy starts empty, and a rollback leaves it alone.
#[derive(Default)]
pub(crate) struct Survey {
    size: [i32; 2],
    /// Left, right, bottom and top.
    walls: [bool; 4],
    strips: i32,
    filler: MaterialId,
    /// Strip by strip, each from the bottom.
    rows: Vec<Row>,
    /// For each chunk, strip by strip too.
    versions: Vec<Option<ChunkVersion>>,
}

impl Survey {
    /// Scans the chunks that have changed. It allocates only for a world of another size.
    pub(crate) fn refresh(&mut self, world: &World, filler: MaterialId) {
        let (size, edges) = (world.size().map(u32::cast_signed), world.options().edges);
        let walls = [edges.left, edges.right, edges.bottom, edges.top].map(|edge| edge == Edge::Wall);
        if (size, walls) != (self.size, self.walls) {
            self.lay_out(size, walls);
        }
        if core::mem::replace(&mut self.filler, filler) != filler {
            self.versions.fill(None);
        }
        let (scanner, bands) = (world.scanner(filler), (size[1] + 63) >> 6);
        for strip in 0..self.strips {
            let wall = if walls[1] { !low_bits(size[0] - 64 * strip) } else { 0 };
            for band in 0..bands {
                let chunk = [strip as u32, band as u32];
                let version = scanner.version(chunk);
                if core::mem::replace(&mut self.versions[(strip * bands + band) as usize], version) == version {
                    continue;
                }
                let first = self.index(strip, 64 * band);
                let rows = &mut self.rows[first..][..64.min(size[1] - 64 * band) as usize];
                scanner.scan(chunk, rows);
                if wall != 0 {
                    rows.iter_mut().for_each(|row| row.solid |= wall);
                }
            }
        }
    }

    fn lay_out(&mut self, size: [i32; 2], walls: [bool; 4]) {
        let strips = (size[0] + 63) >> 6;
        let mut rows = Vec::with_capacity(((strips + 2) * (size[1] + 2)) as usize);
        for (strip, y) in (-1..=strips).flat_map(|strip| (-1..=size[1]).map(move |y| (strip, y))) {
            let is_wall = walls[0] && strip < 0 || walls[2] && y < 0 || walls[3] && y == size[1];
            let open = if walls[1] { low_bits(size[0] - 64 * strip) } else { u64::MAX };
            let mut row = Row::default();
            row.solid = if is_wall { u64::MAX } else { !open };
            rows.push(row);
        }
        let versions = vec![None; (strips * ((size[1] + 63) >> 6)) as usize];
        *self = Self { size, walls, strips, filler: self.filler, rows, versions };
    }

    #[inline(always)]
    pub(crate) const fn size(&self) -> [i32; 2] {
        self.size
    }

    pub(crate) const fn is_top_open(&self) -> bool {
        !self.walls[3]
    }

    /// Which of the 64 cells from `place` rightward are in the world.
    #[inline]
    pub(crate) fn inside(&self, place: [i32; 2]) -> u64 {
        inside(place, self.size)
    }

    #[inline(always)]
    fn index(&self, strip: i32, y: i32) -> usize {
        ((strip.max(-1).min(self.strips) + 1) * (self.size[1] + 2) + y.max(-1).min(self.size[1]) + 1) as usize
    }

    #[inline(always)]
    pub(crate) fn row(&self, strip: i32, y: i32) -> &Row {
        &self.rows[self.index(strip, y)]
    }

    /// Reads what a body in this rectangle is about to need into the processor's cache. The result means nothing.
    #[inline]
    pub(crate) fn prefetch(&self, [x, y]: [i32; 2], height: i32) -> u64 {
        let [first, last] = [y.saturating_sub(8), y.saturating_add(height.min(16))].map(|y| self.index(x >> 6, y));
        self.rows[first..=last].iter().fold(0, |any, row| any | row.chosen)
    }

    /// A mask of the 64 cells from `place` rightward.
    #[inline(always)]
    pub(crate) fn bits(&self, [x, y]: [i32; 2], mask: impl Fn(&Row) -> u64) -> u64 {
        mask(self.row(x >> 6, y)) >> (x & 63) | mask(self.row((x >> 6) + 1, y)) << 1 << (63 - (x & 63))
    }

    /// Those of `wanted`, from `place` rightward, that are in a mask. It reads a second strip only if it must.
    #[inline(always)]
    pub(crate) fn among(&self, [x, y]: [i32; 2], wanted: u64, mask: impl Fn(&Row) -> u64) -> u64 {
        let mut bits = mask(self.row(x >> 6, y)) >> (x & 63);
        if wanted >> 1 >> (63 - (x & 63)) != 0 {
            bits |= mask(self.row((x >> 6) + 1, y)) << 1 << (63 - (x & 63));
        }
        bits & wanted
    }

    #[inline(always)]
    pub(crate) fn is(&self, [x, y]: [i32; 2], mask: impl Fn(&Row) -> u64) -> bool {
        mask(self.row(x >> 6, y)) >> (x & 63) & 1 != 0
    }

    /// Those of `wanted` that stop a body: solids, and grains that lie on something. One that falls or sinks gives way.
    #[inline(always)]
    pub(crate) fn firm(&self, place @ [x, y]: [i32; 2], wanted: u64) -> u64 {
        let found = self.among(place, wanted, |row| row.solid | pile(row));
        if found == 0 {
            return 0;
        }
        self.among(place, found, |row| row.solid) | self.among([x, y - 1], found, |row| row.solid | pile(row))
    }

    #[inline]
    pub(super) fn swap(&mut self, mut a: [i32; 2], mut b: [i32; 2], mut length: i32) {
        while length > 0 {
            let shifts = [a[0] & 63, b[0] & 63];
            let cells = length.min(64 - shifts[0].max(shifts[1]));
            let at = [self.index(a[0] >> 6, a[1]), self.index(b[0] >> 6, b[1])];
            let (from_a, from_b, mask) = (planes(&self.rows[at[0]]), planes(&self.rows[at[1]]), low_bits(cells));
            let differs =
                core::array::from_fn(|plane| (from_a[plane] >> shifts[0] ^ from_b[plane] >> shifts[1]) & mask);
            flip(&mut self.rows[at[0]], differs, shifts[0]);
            flip(&mut self.rows[at[1]], differs, shifts[1]);
            (a[0], b[0], length) = (a[0] + cells, b[0] + cells, length - cells);
        }
    }

    /// The rows of a chunk that are in the world.
    #[cfg(feature = "rapier")]
    pub(crate) fn chunk(&self, [strip, band]: [i32; 2]) -> &[Row] {
        &self.rows[self.index(strip, 64 * band)..][..(self.size[1] - 64 * band).clamp(0, 64) as usize]
    }

    /// Counts a cell of the world as solid until the next refresh.
    #[cfg(feature = "rapier")]
    pub(crate) fn harden(&mut self, place @ [x, y]: [i32; 2]) {
        self.note(place, Archetype::Solid, false);
        self.versions[((x >> 6) * ((self.size[1] + 63) >> 6) + (y >> 6)) as usize] = None;
    }

    /// Records a new cell at rest.
    pub(super) fn note(&mut self, [x, y]: [i32; 2], archetype: Archetype, is_filler: bool) {
        let [air, liquid, powder, solid] =
            [Archetype::Empty, Archetype::Liquid, Archetype::Powder, Archetype::Solid].map(|it| it == archetype);
        let (now, at) = ([air, liquid, powder, solid, liquid || powder, is_filler], self.index(x >> 6, y));
        let before = planes(&self.rows[at]);
        flip(
            &mut self.rows[at],
            core::array::from_fn(|plane| before[plane] >> (x & 63) & 1 ^ u64::from(now[plane])),
            x & 63,
        );
    }
}
