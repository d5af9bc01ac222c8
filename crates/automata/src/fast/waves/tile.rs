//! One chunk of the field with a margin round it, in flat arrays of 16-bit numbers.
//!
//! Each pass reads its neighbours, so what is valid shrinks from the edge of the tile inward. The margin is just wide
//! enough that the chunk is still valid at the end of a round. What lies outside may be any garbage.

use core::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{i16x16, mask16x16};

use crate::fast::SIDE;
use crate::rules::waves::{Kind, Round};

pub(super) type Words<S> = i16x16<S>;
pub(super) type Mask<S> = mask16x16<S>;
pub(super) const LANES: usize = 16;

pub(super) const MARGIN: usize = 8;
/// The width and the height of a tile.
pub(super) const WIDTH: usize = SIDE + 2 * MARGIN;
/// The vectors in a row.
pub(super) const PER_ROW: usize = WIDTH / LANES;
/// Spare rows under and over a tile, so that a neighbour is always inside the array.
const PADDING: usize = 2;
pub(super) const LEN: usize = (WIDTH + 2 * PADDING) * WIDTH;

/// The axes, as places in an array.
pub(super) const X: usize = 0;
pub(super) const Y: usize = 1;
/// By axis: how far the next site is in a layer.
pub(super) const STEP: [usize; 2] = [1, WIDTH];

/// Where a site of the tile is in a layer.
#[inline(always)]
pub(super) const fn index(column: usize, row: usize) -> usize {
    (row + PADDING) * WIDTH + column
}

/// The row and the column of an [`index`].
#[inline(always)]
pub(super) const fn row_and_column(at: usize) -> [usize; 2] {
    [at / WIDTH - PADDING, at % WIDTH]
}

/// The index of the first lane of a vector, counting vectors from the first of the tile.
#[inline(always)]
pub(super) fn vector(number: usize) -> usize {
    // The limit changes nothing, but shows the compiler that no load of a neighbour needs a bounds check.
    index(0, 0) + number.min(WIDTH * PER_ROW - 1) * LANES
}

/// The index of a vector from a list, limited as in [`vector`].
#[inline(always)]
fn inside(first: u16) -> usize {
    index(0, 0) + usize::from(first).min(WIDTH * WIDTH - LANES)
}

/// The numbers of the vectors in these rows.
#[inline(always)]
pub(super) fn vectors_in(rows: &Range<usize>) -> Range<usize> {
    rows.start * PER_ROW..rows.end * PER_ROW
}

/// The index of the first lane of each vector in these rows.
#[inline(always)]
pub(super) fn vectors(rows: &Range<usize>) -> impl Iterator<Item = usize> + use<> {
    // The limits change nothing here either. With them, the loop is one add and one compare.
    let mut next = index(0, rows.start.min(WIDTH));
    let last = index(0, rows.end.min(WIDTH)) - LANES;
    core::iter::from_fn(
        #[inline(always)]
        move || {
            let at = next;
            next = at.wrapping_add(LANES);
            (at <= last).then_some(at)
        },
    )
}

/// Some of the vectors of a tile, in order.
pub(super) struct VectorList {
    /// The first site of each, counting from the first of the tile.
    firsts: [u16; WIDTH * PER_ROW],
    /// Where each row begins in `firsts`.
    row_starts: [u16; WIDTH + 1],
}

impl VectorList {
    const EMPTY: Self = Self { firsts: [0; _], row_starts: [0; _] };

    /// `chosen` has a bit for each vector of each row.
    #[inline(always)]
    pub(super) fn fill(&mut self, chosen: &[u8]) {
        let mut count = 0;
        for (row, bits) in chosen.iter().enumerate() {
            self.row_starts[row] = count as u16;
            // Writing every vector and counting only the chosen needs no branch.
            for number in 0..PER_ROW {
                self.firsts[count] = (row * WIDTH + number * LANES) as u16;
                count += usize::from((bits >> number) & 1);
            }
        }
        self.row_starts[WIDTH] = count as u16;
    }

    /// Where the vectors of these rows are on the list.
    #[inline(always)]
    pub(super) fn items(&self, rows: &Range<usize>) -> Range<usize> {
        self.row_starts[rows.start.min(WIDTH)].into()..self.row_starts[rows.end.min(WIDTH)].into()
    }

    /// The index of the first lane of an item.
    #[inline(always)]
    pub(super) fn at(&self, item: usize) -> usize {
        inside(self.firsts[item])
    }

    /// Like [`vectors`], but only those on the list. In a `PLAIN` tile, that is all of them.
    #[inline(always)]
    pub(super) fn within<const PLAIN: bool>(
        &self,
        rows: &Range<usize>,
    ) -> impl Iterator<Item = usize> + use<'_, PLAIN> {
        let mut all = vectors(rows);
        let mut listed = self.firsts.get(self.items(rows)).unwrap_or_default().iter();
        core::iter::from_fn(
            #[inline(always)]
            move || if PLAIN { all.next() } else { listed.next().map(|&first| inside(first)) },
        )
    }
}

/// A number for each site. In a mask, it is -1 or 0.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Layer(pub(super) [i16; LEN]);

impl Layer {
    #[inline(always)]
    pub(super) fn get<S: Simd>(&self, simd: S, at: usize) -> Words<S> {
        Words::from_slice(simd, &self.0[at..at + LANES])
    }

    #[inline(always)]
    pub(super) fn set<S: Simd>(&mut self, at: usize, words: Words<S>) {
        words.store_slice(&mut self.0[at..at + LANES]);
    }
}

/// `words` where `mask` holds, and 0 elsewhere.
#[inline(always)]
pub(super) fn only<S: Simd>(mask: Mask<S>, words: Words<S>) -> Words<S> {
    mask.to_vector() & words
}

/// `size` with the sign of `sign`. Where that is 0, `size` must be too.
#[inline(always)]
pub(super) fn with_sign<S: Simd>(size: Words<S>, sign: Words<S>) -> Words<S> {
    let is_negative = sign >> 15;
    (size ^ is_negative) - is_negative
}

/// Sixteen bytes, from `at` on.
#[inline(always)]
pub(super) fn widen<S: Simd>(simd: S, bytes: &[u8], at: usize) -> Words<S> {
    let bytes = fearless_simd::u8x16::from_slice(simd, &bytes[at..at + LANES]);
    bytes.combine(bytes).widen().0.bitcast()
}

#[inline(always)]
pub(super) fn is_liquid<S: Simd>(kind: Words<S>) -> Mask<S> {
    kind.simd_gt(Kind::RAFT.0)
}

#[inline(always)]
pub(super) fn is_airy<S: Simd>(kind: Words<S>) -> Mask<S> {
    const { assert!(Kind::AIR.0 == 0 && Kind::RAFT.0 == 1) };
    (kind >> 1).simd_eq(0)
}

/// A tile is about 170 kB, and lives on the stack of the thread that works on it.
pub(super) struct Tile {
    pub(super) round: Round,
    /// The place of its first site.
    pub(super) origin: [i32; 2],
    /// The rows with a wet site. The passes keep near these.
    pub(super) wet_rows: Range<usize>,
    /// The ranks of the cells, laid out like a layer. A chunk that is not active is all wall.
    pub(super) ranks: [u8; LEN],
    /// The parts of a [`Site`](crate::rules::waves::Site). A liquid's kind is its rank plus 1. A raft has no thickness,
    /// so it keeps minus its burden there.
    pub(super) kind: Layer,
    pub(super) weight: Layer,
    pub(super) thickness: Layer,
    /// By axis.
    pub(super) is_wet: [Layer; 2],
    pub(super) speed: [Layer; 2],
    pub(super) pressure: Layer,
    pub(super) fill: Layer,
    /// The vectors that are near a wet site. The passes leave the others alone.
    pub(super) near: VectorList,
    /// What a pass needs for a while.
    pub(super) scratch: [Layer; 4],
    /// The vectors that have a site at a surface: the number of each, and a bit for each such lane.
    pub(super) surface: [(u16, u16); WIDTH * PER_ROW],
    pub(super) surface_count: usize,
}

impl Tile {
    #[inline(always)]
    pub(super) fn new(round: Round) -> Self {
        const ZEROS: Layer = Layer([0; LEN]);
        Self {
            round,
            origin: [0; 2],
            wet_rows: 0..0,
            ranks: [0; LEN],
            kind: ZEROS,
            weight: ZEROS,
            thickness: ZEROS,
            is_wet: [ZEROS; 2],
            speed: [ZEROS; 2],
            pressure: ZEROS,
            fill: ZEROS,
            near: VectorList::EMPTY,
            scratch: [ZEROS; 4],
            surface: [(0, 0); _],
            surface_count: 0,
        }
    }

    /// The rows within `near` of a wet row, and within `margin` of the chunk.
    #[inline(always)]
    pub(super) fn rows(&self, near: usize, margin: usize) -> Range<usize> {
        let start = self.wet_rows.start.saturating_sub(near).max(MARGIN - margin);
        let end = (self.wet_rows.end + near).min(MARGIN + SIDE + margin);
        start..end.max(start)
    }

    /// The axes in the order of this round.
    #[inline(always)]
    pub(super) fn sweeps(&self) -> [usize; 2] {
        if self.round.parity == 0 { [X, Y] } else { [Y, X] }
    }
}
