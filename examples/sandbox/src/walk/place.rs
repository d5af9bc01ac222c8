//! The squares of the quadtree.

use glam::{DVec3, IVec2};

/// The cells along a chunk of any level.
pub(super) const CELLS: u32 = 32;
/// The coarsest chunks are 4,096 tiles wide.
pub(super) const TOP_LEVEL: u32 = 7;

/// Where a chunk is. Its cells are `1 << level` tiles wide, and a tile is a metre.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Place {
    pub(super) level: u32,
    /// In chunks of its level.
    pub(super) index: IVec2,
}

impl Place {
    /// The one of a level that is over or under a point.
    pub(super) fn around(point: DVec3, level: u32) -> Self {
        let tile = IVec2::new(point.x.floor() as i32, point.z.floor() as i32);
        Self { level, index: tile.div_euclid(IVec2::splat((CELLS << level) as i32)) }
    }

    /// In tiles.
    pub(super) const fn size(self) -> u32 {
        CELLS << self.level
    }

    /// The tile of its first vertex.
    pub(super) fn origin(self) -> IVec2 {
        self.index * self.size() as i32
    }

    /// That tile at sea level, in the world. The map's y is the world's z.
    pub(super) fn corner(self) -> DVec3 {
        DVec3::new(self.origin().x.into(), 0.0, self.origin().y.into())
    }

    pub(super) fn children(self) -> Option<[Self; 4]> {
        let level = self.level.checked_sub(1)?;
        Some([IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE].map(|step| Self { level, index: 2 * self.index + step }))
    }

    /// From a point to the nearest part of the chunk, if that reaches from one height to another.
    pub(super) fn distance(self, point: DVec3, [low, high]: [f64; 2]) -> f64 {
        let far_corner = self.corner() + f64::from(self.size());
        point.distance(point.clamp(self.corner().with_y(low), far_corner.with_y(high)))
    }
}
