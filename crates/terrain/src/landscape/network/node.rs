//! One corner of the mesh.

use super::lattice::{Direction, Index, UNIT, neighbor};
use crate::math::per_axis;

/// Added to every distance, in tiles, so that a slope never divides by 0.
const LEAST_DISTANCE: f32 = 1e-3;

/// A point on a valley floor.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::landscape) struct Node {
    /// In [`UNIT`]s, before the landscape's warp bends the channels.
    pub(in crate::landscape) position: [i64; 2],
    /// Of the valley floor, in tiles above the sea.
    pub(in crate::landscape) elevation: f32,
    /// The slope of the hillsides around it.
    pub(in crate::landscape) steepness: f32,
    /// The water that leaves it, in units of the rain on a node of level 0. A dry valley has 0.
    pub(in crate::landscape) flow: f32,
    /// The surface of the lake in whose hollow it lies. Elsewhere it is 0, the surface of the sea.
    pub(in crate::landscape) lake_level: f32,
    /// How wet the place is: about 1 on average.
    pub(super) rain: f32,
    /// Where it drains to. Only a pit of level 0 has nowhere.
    pub(super) outlet: Option<Direction>,
    /// Whether no channel flowed into it at the level where it was made.
    pub(super) is_source: bool,
}

impl Node {
    /// The index of the node that it drains to, given its own.
    pub(in crate::landscape) fn downstream(&self, index: Index) -> Option<Index> {
        self.outlet.map(|outlet| neighbor(index, outlet))
    }

    /// Whether it lies under the sea or a lake.
    pub(in crate::landscape) fn is_submerged(&self) -> bool {
        self.elevation <= self.lake_level
    }

    #[inline]
    pub(super) fn drains(&self, direction: Direction) -> bool {
        self.outlet == Some(direction)
    }

    /// Positive if `other` is lower.
    #[inline]
    pub(super) fn slope_to(&self, other: &Self) -> f32 {
        (self.elevation - other.elevation) / self.distance_to(other)
    }

    /// In tiles, on the map.
    #[inline]
    pub(super) fn distance_to(&self, other: &Self) -> f32 {
        let [x, y] = per_axis(|axis| (self.position[axis] - other.position[axis]) as f32 / UNIT as f32);
        libm::sqrtf(x * x + y * y) + LEAST_DISTANCE
    }
}
