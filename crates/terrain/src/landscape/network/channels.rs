//! Finding the channels of the finest level that lie in an area.
//!
//! The search goes by *cells*. A cell is the pair of triangles with the corners `[i, j]`, `[i + 1, j]`, `[i, j + 1]`
//! and `[i + 1, j + 1]`. It holds four cells of the next level, so cells form a quadtree.

use super::lattice::{Direction, EDGE_LENGTH, FINEST, Index, ROW_SPACING, max_jitter, neighbor};
use super::{Network, Node};
use crate::rect::Rect;

/// The offsets of a cell's corners from its first, and also those of its four finer cells.
const CORNERS: [Index; 4] = [[0, 0], [1, 0], [0, 1], [1, 1]];
/// The edges that belong to a cell, as two of its [`CORNERS`] and the way from the first to the second. Its other two
/// edges belong to the next cells, so no channel is visited twice.
const EDGES: [(usize, usize, Direction); 3] =
    [(0, 1, Direction::ALONG_ROW), (0, 2, Direction::ALONG_COLUMN), (1, 2, Direction::DIAGONAL)];

impl Network<'_> {
    /// Visits each channel of the finest level that may meet `area`, which is in [`UNIT`](super::UNIT)s. `visit` gets
    /// the index of the upper node, that node, and the lower one.
    ///
    /// Two channels come in the same order whatever the area, so sums over them have the same bits.
    pub(in crate::landscape) fn channels(
        &mut self,
        area: &Rect,
        visit: &mut impl FnMut(&mut Self, Index, &Node, &Node),
    ) {
        // Each level's jitter is half that of the one before, so all together stay under twice the first.
        let wide = area.grown(2 * max_jitter(0));
        for row in wide.min[1].div_euclid(ROW_SPACING)..=wide.max[1].div_euclid(ROW_SPACING) {
            let column_at = |x: i64| (x - row * (EDGE_LENGTH / 2)).div_euclid(EDGE_LENGTH);
            // A cell leans: its far row reaches half an edge further along x.
            for column in column_at(wide.min[0] - EDGE_LENGTH / 2)..=column_at(wide.max[0]) {
                self.visit_cell(0, [column, row], area, visit);
            }
        }
    }

    fn visit_cell(
        &mut self,
        level: usize,
        [column, row]: Index,
        area: &Rect,
        visit: &mut impl FnMut(&mut Self, Index, &Node, &Node),
    ) {
        // 1. Skip a cell that cannot reach the area. The nodes in it lie outside its corners' box by no more than the
        //    jitter of the levels still to come, and a unit of rounding for each.
        let index_of = |corner: usize| [column + CORNERS[corner][0], row + CORNERS[corner][1]];
        let mut corners = [Node::default(); CORNERS.len()];
        for (corner, node) in corners.iter_mut().enumerate() {
            *node = self.node(level, index_of(corner));
        }
        let bounds = corners.iter().fold(Rect::point(corners[0].position), |rect, node| rect.including(node.position));
        let jitter_to_come = max_jitter(level) - max_jitter(FINEST);
        if !bounds.grown(jitter_to_come + FINEST as i64).meets(area) {
            return;
        }

        // 2. Go down to the finest level.
        if level < FINEST {
            for [columns, rows] in CORNERS {
                self.visit_cell(level + 1, [2 * column + columns, 2 * row + rows], area, visit);
            }
            return;
        }

        // 3. An edge is a channel if either end drains along it.
        for (first, second, direction) in EDGES {
            for (upper, lower, outlet) in [(first, second, direction), (second, first, direction.opposite())] {
                if corners[upper].drains(outlet) {
                    visit(self, index_of(upper), &corners[upper], &corners[lower]);
                }
            }
        }
    }

    /// The longest side of the six triangles around a node of the finest level, in tiles.
    pub(in crate::landscape) fn longest_side(&mut self, index: Index) -> f32 {
        let center = self.node(FINEST, index);
        let mut previous = self.node(FINEST, neighbor(index, Direction::ALL[5]));
        let mut longest: f32 = 0.0;
        for direction in Direction::ALL {
            // Each triangle adds a spoke from the centre, and a side of the ring around it.
            let corner = self.node(FINEST, neighbor(index, direction));
            longest = longest.max(center.distance_to(&corner)).max(previous.distance_to(&corner));
            previous = corner;
        }
        longest
    }
}
