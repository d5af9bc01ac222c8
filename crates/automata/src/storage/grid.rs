use alloc::boxed::Box;
use core::ops::Range;

use super::bounded::zeroed;
use super::indexing::Indexing;
use super::line::{CellLine, PlaneLine, RANK};
use super::{Activity, Ranking, SIDE, bit_of};
use crate::planes::{PerPlane, Plane};
use crate::{Cell, WorldError, WorldOptions};

/// The lines of a world, strip by strip and each strip from the bottom, so that the fall streams through memory.
/// Cells of bedrock pad it to whole chunks.
#[derive(Clone)]
pub(crate) struct Grid {
    /// The width and the height of the world, without the padding.
    pub(crate) size: [usize; 2],
    pub(crate) strips: usize,
    pub(crate) bands: usize,
    /// Lines from one strip to the next. One more than its bands need, or a row's lines would share a cache set.
    pub(crate) pitch: usize,
    pub(crate) lines: Box<[CellLine]>,
    /// For each plane, a line for each of `lines`. A plane that is off has none.
    pub(crate) planes: PerPlane<Box<[PlaneLine]>>,
    /// Strip by strip too.
    pub(crate) chunks: Box<[Activity]>,
    #[cfg(feature = "air")]
    pub(crate) air: super::air::Air,
}

impl Grid {
    pub(crate) fn new(size: [u32; 2], options: &WorldOptions, ranking: &Ranking) -> Result<Self, WorldError> {
        let width = size[0] as usize;
        let height = size[1] as usize;
        let strips = width.div_ceil(SIDE);
        let bands = height.div_ceil(SIDE);
        let pitch = bands * SIDE + 1;

        let mut lines = zeroed::<CellLine>(strips * pitch)?;
        for (at, CellLine([ranks, ..])) in lines.iter_mut().enumerate() {
            let columns_in_world = if at % pitch < height { SIDE.min(width - at / pitch * SIDE) } else { 0 };
            ranks.fill(ranking.wall);
            ranks.span_mut(0, columns_in_world).fill(ranking.air);
        }

        let mut planes = PerPlane::from_fn(|_| Box::<[PlaneLine]>::default());
        for (plane, values) in planes.iter_mut() {
            if plane.is_on(options) {
                *values = zeroed(lines.len())?;
                values.fill(PlaneLine::filled(plane, plane.at_rest(options)));
            }
        }

        // A new world has yet to be drawn, but air has nothing to do.
        let mut chunks = zeroed::<Activity>(strips * bands)?;
        for chunk in &mut chunks {
            chunk.mark_all_changed();
            chunk.touched = 0;
        }
        #[cfg(feature = "air")]
        let air = if options.air { super::air::Air::new(size)? } else { Default::default() };
        Ok(Self {
            size: [width, height],
            strips,
            bands,
            pitch,
            lines,
            planes,
            chunks,
            #[cfg(feature = "air")]
            air,
        })
    }

    /// Moves from one ranking of the materials to another, and wakes everything.
    pub(crate) fn rerank(&mut self, old: &Ranking, new: &Ranking) {
        let new_ranks: [u8; 256] = core::array::from_fn(|rank| new.rank(old.id(rank as u8)));
        let was_in_use = |rank: u8| old.rank(old.id(rank)) == rank;
        if (0..=u8::MAX).any(|rank| was_in_use(rank) && new_ranks[usize::from(rank)] != rank) {
            for rank in self.lines.iter_mut().flat_map(|line| &mut line.0[RANK]) {
                *rank = new_ranks[usize::from(*rank)];
            }
        }
        self.chunks.iter_mut().for_each(Activity::mark_all_changed);
    }

    /// Where the line that holds a place is in `lines`, and in each plane.
    #[inline(always)]
    pub(crate) fn line_index(&self, [x, y]: [i32; 2]) -> usize {
        x as usize / SIDE * self.pitch + y as usize
    }

    /// Where a chunk is in `chunks`.
    #[inline(always)]
    pub(crate) fn chunk_index(&self, [strip, band]: [usize; 2]) -> usize {
        strip * self.bands + band
    }

    /// The strip and the band of the chunk at an index in `chunks`.
    #[inline(always)]
    pub(crate) fn chunk_of(&self, index: usize) -> [usize; 2] {
        [index / self.bands, index % self.bands]
    }

    /// Each chunk with its index in `chunks`, without the divisions of [`chunk_of`](Self::chunk_of).
    #[cfg(feature = "air")]
    #[inline(always)]
    pub(crate) fn each_chunk(&self) -> impl Iterator<Item = (usize, [usize; 2])> + use<> {
        let bands = self.bands;
        let mut next = [0, 0];
        (0..self.chunks.len()).map(move |index| {
            let chunk @ [strip, band] = next;
            next = if band + 1 < bands { [strip, band + 1] } else { [strip + 1, 0] };
            (index, chunk)
        })
    }

    /// Where the 64 lines of a chunk are in `lines`, and in each plane.
    #[inline]
    pub(crate) fn lines_of(&self, [strip, band]: [usize; 2]) -> Range<usize> {
        let first = strip * self.pitch + band * SIDE;
        first..first + SIDE
    }

    #[cfg(any(feature = "behaviours", feature = "waves"))]
    #[inline(always)]
    pub(crate) fn contains(&self, [x, y]: [i32; 2]) -> bool {
        // A negative coordinate becomes a huge one.
        (x as usize) < self.size[0] && (y as usize) < self.size[1]
    }

    /// How many of a chunk's columns and rows are in the world.
    #[inline]
    pub(crate) fn size_of(&self, [strip, band]: [usize; 2]) -> [usize; 2] {
        [SIDE.min(self.size[0] - strip * SIDE), SIDE.min(self.size[1] - band * SIDE)]
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn chunk_at(&mut self, [x, y]: [i32; 2]) -> &mut Activity {
        let index = self.chunk_index([x as usize / SIDE, y as usize / SIDE]);
        self.chunks.at_mut(index)
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn get(&self, place: [i32; 2], ranking: &Ranking) -> Cell {
        self.lines.at(self.line_index(place)).get(place[0] as usize, ranking)
    }

    /// Wakes the place only if the cell differs.
    pub(crate) fn set(&mut self, place: [i32; 2], cell: Cell, ranking: &Ranking) {
        let index = self.line_index(place);
        let line = self.lines.at_mut(index);
        if line.get(place[0] as usize, ranking) != cell {
            line.set(place[0] as usize, cell, ranking);
            self.chunk_at(place).mark_changed(bit_of(place[1]), bit_of(place[0]));
        }
    }

    /// [`set`](Self::set) and [`set_value`](Self::set_value) for the heat plane, at the cost of one.
    #[cfg(feature = "behaviours")]
    #[inline(always)]
    pub(crate) fn set_with_heat(&mut self, place: [i32; 2], cell: Cell, heat: u16, ranking: &Ranking) {
        let index = self.line_index(place);
        let column = place[0] as usize;
        let line = &mut self.lines[index];
        let before = line.bytes(column);
        line.set(column, cell, ranking);
        let mut differs = line.bytes(column) != before;
        if let Some(line) = self.planes.get_mut(Plane::Heat).and_then(|lines| lines.get_mut(index)) {
            differs |= line.get(column) != heat;
            line.set(column, heat);
        }
        self.chunk_at(place).mark_changed(if differs { bit_of(place[1]) } else { 0 }, bit_of(place[0]));
    }

    /// Trades two cells, with all that they carry. It wakes both places, unless they were alike.
    #[inline]
    pub(crate) fn swap(&mut self, a: [i32; 2], b: [i32; 2]) {
        let [line_a, line_b] = [a, b].map(|place| self.line_index(place));
        let [column_a, column_b] = [a, b].map(|[x, _]| x as usize);
        let from_a = self.lines.at(line_a).bytes(column_a);
        let from_b = self.lines.at(line_b).bytes(column_b);
        self.lines.at_mut(line_a).set_bytes(column_a, from_b);
        self.lines.at_mut(line_b).set_bytes(column_b, from_a);
        let mut differs = from_a != from_b;
        for (_, values) in self.planes.carried_mut().filter(|(_, values)| !values.is_empty()) {
            let from_a = values.at(line_a).get(column_a);
            let from_b = values.at(line_b).get(column_b);
            values.at_mut(line_a).set(column_a, from_b);
            values.at_mut(line_b).set(column_b, from_a);
            differs |= from_a != from_b;
        }
        if differs {
            for place in [a, b] {
                self.chunk_at(place).mark_changed(bit_of(place[1]), bit_of(place[0]));
            }
        }
    }

    /// The lines of a plane. There are none if it is off.
    #[inline(always)]
    pub(crate) fn plane(&self, plane: Plane) -> &[PlaneLine] {
        self.planes.get(plane).map_or(&[], |lines| lines)
    }

    /// `None` if the plane is off.
    #[inline(always)]
    pub(crate) fn value(&self, plane: Plane, place: [i32; 2]) -> Option<u16> {
        let line = self.plane(plane).get(self.line_index(place))?;
        Some(line.value(plane, place[0] as usize))
    }

    /// Wakes the place only if the value differs, and does nothing if the plane is off.
    #[inline]
    pub(crate) fn set_value(&mut self, plane: Plane, place: [i32; 2], value: u16) {
        let index = self.line_index(place);
        let Some(line) = self.planes.get_mut(plane).and_then(|lines| lines.get_mut(index)) else { return };
        if line.value(plane, place[0] as usize) != value {
            line.set_value(plane, place[0] as usize, value);
            self.chunk_at(place).mark_changed(bit_of(place[1]), bit_of(place[0]));
            #[cfg(feature = "waves")]
            if matches!(plane, Plane::FlowX | Plane::FlowY) {
                self.chunk_at(place).may_flow = true;
            }
        }
    }
}
