//! The regular mesh of triangles that the nodes are numbered on.
//!
//! Each row lies half an edge further along x than the one before, so a node has six neighbours. With y drawn upwards,
//! these are the numbers of their [`Direction`]s, and their indices as seen from `[0, 0]`:
//!
//! ```text
//!       2   1            [-1, 1]   [0, 1]
//!     3   *   0      [-1, 0]     *     [1, 0]
//!       4   5            [0, -1]   [1, -1]
//! ```
//!
//! Node `[i, j]` of one level is node `[2 * i, 2 * j]` of the next. Those with an odd index are the new midpoints.

/// The column and row of a node within its level.
pub(in crate::landscape) type Index = [i64; 2];

/// Positions are in these parts of a tile, so that the distance between two near ones is exact in an `f32`.
pub(in crate::landscape) const UNIT: i64 = 1024;
/// The finest level. The coarsest is 0.
pub(in crate::landscape) const FINEST: usize = 3;
/// The length of an edge at level 0.
pub(super) const EDGE_LENGTH: i64 = 640 * UNIT;
/// The distance between rows at level 0, which makes the triangles nearly equilateral.
pub(super) const ROW_SPACING: i64 = 560 * UNIT;

/// A bound on how far a new node lies from its regular position, along each axis. That position is
/// [`regular_position`] at level 0, and halfway between the ends of its edge at the other levels.
pub(super) const fn max_jitter(level: usize) -> i64 {
    (EDGE_LENGTH * 3 / 10) >> level
}

/// Where a node of level 0 would lie without jitter.
pub(super) fn regular_position([column, row]: Index) -> [i64; 2] {
    [column * EDGE_LENGTH + row * (EDGE_LENGTH / 2), row * ROW_SPACING]
}

/// The way from a node to one of its six neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Direction(u8);

impl Direction {
    pub(super) const ALL: [Self; 6] = [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5)];
    const OFFSETS: [Index; 6] = [[1, 0], [0, 1], [-1, 1], [-1, 0], [0, -1], [1, -1]];

    /// The directions of a triangle's three edges. The other three are their opposites.
    pub(super) const ALONG_ROW: Self = Self(0);
    pub(super) const ALONG_COLUMN: Self = Self(1);
    pub(super) const DIAGONAL: Self = Self(2);

    /// Turned to the left by some sixths of a whole turn.
    #[inline]
    pub(super) fn turned(self, sixths: u8) -> Self {
        Self((self.0 + sixths) % 6)
    }

    #[inline]
    pub(super) fn opposite(self) -> Self {
        self.turned(3)
    }
}

#[inline]
pub(super) fn neighbor([column, row]: Index, direction: Direction) -> Index {
    let [columns, rows] = Direction::OFFSETS[usize::from(direction.0)];
    [column + columns, row + rows]
}

/// The direction of the coarser level's edge that a node is the midpoint of, or `None` if that level has the node too.
#[inline]
pub(super) fn halved_edge([column, row]: Index) -> Option<Direction> {
    let is_odd = |at: i64| (at & 1) == 1;
    match [is_odd(column), is_odd(row)] {
        [false, false] => None,
        [true, false] => Some(Direction::ALONG_ROW),
        [false, true] => Some(Direction::ALONG_COLUMN),
        [true, true] => Some(Direction::DIAGONAL),
    }
}

/// The index, one level coarser, of a node that is not a midpoint.
#[inline]
pub(super) fn coarser([column, row]: Index) -> Index {
    [column >> 1, row >> 1]
}
