//! Keeps the closest of the feature points that a search has seen, and makes the noise from it.

use super::{Candidate, ID_MULTIPLIER, Search, TO_HALF_CELL};
use crate::CellValue;
use crate::lanes::{Lanes, optimized_once};

/// The result of a search so far.
#[derive(Clone, Copy)]
pub(crate) struct Closest<L: Lanes> {
    /// The distance of the nearest point.
    pub(super) first: L::Float,
    /// The distance of the second nearest, or the id of the nearest. No [`CellValue`] needs both.
    pub(super) second_or_id: L::Float,
}

impl<L: Lanes> Closest<L> {
    #[inline(always)]
    pub(super) fn none(lanes: L) -> Self {
        let far = lanes.float(f32::MAX);
        Self { first: far, second_or_id: far }
    }

    /// For a call out of line. A `Closest` whose address is passed would be kept in memory on the usual path too.
    #[inline(always)]
    pub(crate) fn to_array(self) -> [L::Float; 2] {
        [self.first, self.second_or_id]
    }

    #[inline(always)]
    pub(crate) fn from_array([first, second_or_id]: [L::Float; 2]) -> Self {
        Self { first, second_or_id }
    }

    /// Takes in one more distance, and keeps the least two.
    #[inline(always)]
    pub(super) fn with_distance(self, lanes: L, distance: L::Float) -> Self {
        // Of the old nearest and the new point, the farther one competes for second place. No branch is needed.
        let second = lanes.min(self.second_or_id, lanes.max(self.first, distance));
        Self { first: lanes.min(self.first, distance), second_or_id: second }
    }

    /// Takes in the point of one more cell, and keeps the id of the nearest.
    #[inline(always)]
    fn with_cell(self, lanes: L, distance: L::Float, key: L::Uint) -> Self {
        optimized_once!(lanes, {
            let Self { first, second_or_id: old_id } = self;
            // An id lies in -1..=1, which is twice the range of a coordinate.
            let new_id = lanes.signed_float(key * ID_MULTIPLIER) * (2.0 * TO_HALF_CELL);
            // The lower id wins a tie, so that the order of the search does not show.
            let unless_nearer = lanes.select(lanes.less(first, distance), old_id, lanes.min(new_id, old_id));
            let id = lanes.select(lanes.less(distance, first), new_id, unless_nearer);
            Self { first: lanes.min(first, distance), second_or_id: id }
        })
    }
}

impl<const DEFAULT: bool> Search<DEFAULT> {
    /// Takes in one more point, for a sample at `y`.
    #[inline(always)]
    pub(super) fn consider<L: Lanes>(
        self,
        lanes: L,
        closest: Closest<L>,
        point: Candidate<L>,
        y: L::Float,
    ) -> Closest<L> {
        let distance = point.xz_distance + self.term(lanes, y - point.y);
        match self.cell_value() {
            CellValue::Nearest => Closest { first: lanes.min(closest.first, distance), ..closest },
            CellValue::Second | CellValue::Difference => closest.with_distance(lanes, distance),
            CellValue::Id => closest.with_cell(lanes, distance, point.key),
        }
    }

    /// The closest of `points` to each of some samples that differ only in y.
    #[inline(always)]
    pub(crate) fn closest_of<L: Lanes, const ROWS: usize>(
        self,
        lanes: L,
        points: &[Candidate<L>],
        ys: [L::Float; ROWS],
    ) -> [Closest<L>; ROWS] {
        let mut closest = [Closest::none(lanes); ROWS];
        // The rows are innermost, so that each point is loaded once and their minimums do not wait for each other.
        for &point in points {
            for row in 0..ROWS {
                closest[row] = self.consider(lanes, closest[row], point, ys[row]);
            }
        }
        closest
    }

    /// The distance beyond which no other point can change the result.
    #[inline(always)]
    pub(crate) fn limit<L: Lanes>(self, closest: Closest<L>) -> L::Float {
        match self.cell_value() {
            CellValue::Nearest | CellValue::Id => closest.first,
            CellValue::Second | CellValue::Difference => closest.second_or_id,
        }
    }

    /// Whether a point at `distance` could change the result in any lane. A tie could, by its id.
    #[inline(always)]
    pub(super) fn could_matter<L: Lanes>(self, lanes: L, closest: Closest<L>, distance: L::Float) -> bool {
        lanes.any(!lanes.less(self.limit(closest), distance))
    }

    /// The noise, given the closest of all points.
    #[inline(always)]
    pub(crate) fn report<L: Lanes>(self, lanes: L, Closest { first, second_or_id }: Closest<L>) -> L::Float {
        match self.cell_value() {
            // Roots keep the order of distances, so only those that are reported need one.
            CellValue::Nearest => self.true_distance(lanes, first),
            CellValue::Second => self.true_distance(lanes, second_or_id),
            CellValue::Difference => self.true_distance(lanes, second_or_id) - self.true_distance(lanes, first),
            CellValue::Id => second_or_id,
        }
    }

    #[inline(always)]
    fn true_distance<L: Lanes>(self, lanes: L, sum_of_terms: L::Float) -> L::Float {
        if self.is_euclidean() { lanes.sqrt(sum_of_terms) } else { sum_of_terms }
    }
}
