//! The squares of the quadtree.

use bevy::prelude::*;
use lite_terrain::{Patch, Region};

/// The cells along a chunk, at every level.
pub(super) const CELLS: u32 = 64;

/// A square whose cells are `2^level` tiles wide. `index` counts such squares from the origin.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Place {
    pub(super) level: u32,
    pub(super) index: IVec2,
}

impl Place {
    pub(super) fn around(point: Vec2, level: u32) -> Self {
        Self { level, index: (point / (CELLS << level) as f32).floor().as_ivec2() }
    }

    /// In tiles.
    pub(super) const fn width(self) -> u32 {
        CELLS << self.level
    }

    pub(super) fn origin(self) -> IVec2 {
        self.index * self.width() as i32
    }

    pub(super) fn children(self) -> Option<[Self; 4]> {
        let level = self.level.checked_sub(1)?;
        Some([IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE].map(|step| Self { level, index: 2 * self.index + step }))
    }

    /// From `eye` to the box of the square between two heights.
    pub(super) fn distance(self, eye: Vec3, [low, high]: [f32; 2]) -> f32 {
        let near = self.origin().as_vec2();
        let far = near + self.width() as f32;
        eye.distance(eye.max(vec3(near.x, low, near.y)).min(vec3(far.x, high, far.y)))
    }

    /// Whether an edit of these tiles shows in its mesh. Normals and colours look two cells further.
    pub(super) fn is_touched_by(self, tiles: Region) -> bool {
        let margin = 2_i64 << self.level;
        (0..2).all(|axis| {
            let start = i64::from(self.origin()[axis]) - margin;
            let end = start + i64::from(self.width()) + 2 * margin;
            let first = i64::from(tiles.origin[axis]);
            first <= end && first + i64::from(tiles.size[axis]) > start
        })
    }

    pub(super) fn patch(self) -> Patch {
        // Only on the two sides that face away from its siblings can it meet a coarser chunk. Being ready for one
        // there always means that no chunk is made again when its neighbour changes.
        let [is_east, is_south] = self.index.to_array().map(|index| index & 1 == 1);
        let neighbors = [!is_east, is_east, !is_south, is_south].map(|is_outer| self.level + u32::from(is_outer));
        let patch = Patch::new(self.origin().into(), [self.width(); 2]).with_lod(self.level);
        patch.with_neighbor_lods(neighbors).with_water(true).with_weights(true)
    }
}
