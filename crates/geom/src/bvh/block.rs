//! Boxes, at rest and in straight motion.

use fearless_simd::{Simd, f32x8, mask32x8, prelude::*};

use super::along::limit_of;
use super::lanes::Slabs;
use super::layout::Node;
use super::nearby::{Visitor, margin};
use super::traverse::{Queue, Search};
use super::{Bvh, SweepHit};
use crate::block::Block;
use crate::query;
use crate::shape::{Obb, ShapeError};
use crate::vector::Vec3;

impl Bvh {
    /// Whether any triangle meets or touches the solid box. [`Obb::from_aabb`] makes one along the world's axes.
    ///
    /// ```
    /// # use lite_geom::{Aabb, Bvh, Mesh, Obb};
    /// let floor = Bvh::new(&Mesh::unindexed(&[[-9.0, 0.0, -9.0], [0.0, 0.0, 9.0], [9.0, 0.0, -9.0]])?);
    /// assert!(floor.intersects_obb(&Obb::from_aabb(&Aabb::new([-1.0; 3], [1.0; 3])?)?));
    /// assert!(!floor.intersects_obb(&Obb::from_aabb(&Aabb::new([0.5; 3], [1.0; 3])?)?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn intersects_obb(&self, obb: &Obb) -> bool {
        query::intersects_obb(self, obb)
    }

    /// Calls `visit` once with the number of each triangle that meets or touches the solid box.
    ///
    /// ```
    /// # use lite_geom::{Aabb, Bvh, Mesh, Obb};
    /// let storey = |y| [[-9.0, y, -9.0], [0.0, y, 9.0], [9.0, y, -9.0]];
    /// let tower = Bvh::new(&Mesh::unindexed([0.0, 3.0, 6.0].map(storey).as_flattened())?);
    /// let mut selected = Vec::new();
    /// tower.obb_triangles(&Obb::from_aabb(&Aabb::new([1.0; 3], [4.0; 3])?)?, |triangle| selected.push(triangle));
    /// assert_eq!(selected, [1]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn obb_triangles(&self, obb: &Obb, mut visit: impl FnMut(u32)) {
        query::obb_triangles(self, obb, |(), triangle| visit(triangle));
    }

    /// The first touch of a box that moves by `motion`, however fast, without turning.
    ///
    /// Grazes and overlaps at the start count as for [`sweep_capsule`](Self::sweep_capsule). Where a face or an edge
    /// lands flat, the point is amid what it touches of the triangle.
    ///
    /// ```
    /// # use lite_geom::{Aabb, Bvh, Mesh, Obb};
    /// let floor = Bvh::new(&Mesh::unindexed(&[[-9.0, 0.0, -9.0], [0.0, 0.0, 9.0], [9.0, 0.0, -9.0]])?);
    /// let parcel = Obb::from_aabb(&Aabb::new([0.0, 1.0, 0.0], [1.0, 2.0, 1.0])?)?;
    /// let hit = floor.sweep_obb(&parcel, [0.0, -4.0, 0.0])?.unwrap();
    /// assert_eq!((hit.fraction, hit.normal), (0.25, [0.0, 1.0, 0.0]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// Fails if the motion is out of range.
    pub fn sweep_obb(&self, obb: &Obb, motion: [f32; 3]) -> Result<Option<SweepHit>, ShapeError> {
        Ok(query::sweep_obb(self, obb, motion)?.map(query::alone))
    }

    /// Visits every triangle whose bounds the block's bounds touch by the fraction `limit` of the motion, until
    /// `visit` returns a negative.
    pub(crate) fn search_block(&self, block: &Block, motion: Vec3, limit: f64, visit: Visitor<'_>) {
        let half_size = block.extent() + Vec3([margin(f64::from(self.magnitude) + block.magnitude()); 3]);
        fearless_simd::dispatch!(lite_cpu::level(), simd => {
            let slabs = Slabs::new(simd, block.center.narrow(), half_size.narrow(), motion.narrow());
            self.search(&mut BlockSearch { simd, slabs, limit: limit_of(limit), visit });
        });
    }
}

/// Keys are fractions of the motion.
struct BlockSearch<'a, S: Simd> {
    simd: S,
    slabs: Slabs<S>,
    limit: f32,
    visit: Visitor<'a>,
}

impl<S: Simd> Search<S> for BlockSearch<'_, S> {
    #[inline(always)]
    fn test_children(&self, node: &Node) -> (f32x8<S>, mask32x8<S>) {
        self.slabs.enter(self.simd, &node.sides, self.limit)
    }

    #[inline(always)]
    fn visit_leaf(&mut self, bvh: &Bvh, index: usize) -> bool {
        let leaf = &bvh.leaves[index];
        let (entry, entered) = self.slabs.enter_triangles(self.simd, leaf, self.limit);
        let mut queue = Queue::new(entry, entered & mask32x8::from_bitmask(self.simd, leaf.used(self.simd).into()));
        while let Some(lane) = queue.take_within(self.limit) {
            self.limit = limit_of((self.visit)(leaf.triangles[lane], &leaf.triangle(lane).widen()));
            if self.limit < 0.0 {
                return true;
            }
        }
        false
    }

    #[inline(always)]
    fn limit(&self) -> f32 {
        self.limit
    }
}
