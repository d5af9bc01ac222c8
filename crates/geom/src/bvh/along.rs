//! Finds the triangles that a line may meet, for the queries that then test them in `f64`.

use fearless_simd::{Simd, f32x8, mask32x8, prelude::*};
use lite_cpu::prefetch;

use super::lanes::{Extremes, Slabs, bits};
use super::layout::{Child, Node, lower};
use super::nearby::Visitor;
use super::ray::{BOX_MARGIN, Shear};
use super::traverse::{Search, take_lane};
use super::{Bvh, RayHit};
use crate::line::Line;
use crate::query;
use crate::shape::{Ray, ShapeError};

impl Bvh {
    /// Calls `visit` once for each triangle that the ray meets, in no set order. A ray through an edge meets the
    /// triangles on both sides of it.
    ///
    /// The hits are worked out in `f64`, so the nearest can differ from that of [`raycast`](Self::raycast) by rounding.
    ///
    /// ```
    /// # use lite_geom::{Bvh, Mesh, Ray};
    /// let storey = |y| [[-9.0, y, -9.0], [0.0, y, 9.0], [9.0, y, -9.0]];
    /// let tower = Bvh::new(&Mesh::unindexed([0.0, 3.0, 6.0].map(storey).as_flattened())?);
    /// let mut distances = Vec::new();
    /// tower.raycast_all(&Ray::new([0.0, 4.0, 0.0], [0.0, -1.0, 0.0])?, |hit| distances.push(hit.distance));
    /// distances.sort_by(f32::total_cmp);
    /// assert_eq!(distances, [1.0, 4.0]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn raycast_all(&self, ray: &Ray, mut visit: impl FnMut(RayHit)) {
        query::raycast_all(self, ray, |(), hit| visit(hit));
    }

    /// Whether the point is inside the mesh: whether a ray from it along +y meets fronts and backs unequally often.
    ///
    /// The mesh should be closed, with its fronts all outward or all inward. Solids may overlap, and a hollow whose
    /// fronts face into it is outside. What lies under an open sheet, such as a terrain, is inside. A point on the
    /// surface may count as either.
    ///
    /// ```
    /// # use lite_geom::{Bvh, Mesh};
    /// let corners = [[0.0, 0.0, 0.0], [4.0, 0.0, 0.0], [0.0, 4.0, 0.0], [0.0, 0.0, 4.0]];
    /// let rock = Bvh::new(&Mesh::indexed(&corners, &[0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3])?);
    /// assert!(rock.contains_point([1.0, 1.0, 1.0])? && !rock.contains_point([1.0, -1.0, 1.0])?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// Fails if the point is out of range.
    pub fn contains_point(&self, point: [f32; 3]) -> Result<bool, ShapeError> {
        Ok(query::enclosing_part(self, point)?.is_some())
    }

    /// The distance to the nearest triangle, or `max_distance` if that is less, negated if the mesh
    /// [contains the point](Self::contains_point). A small `max_distance` is quicker, and it may be infinite.
    /// Where solids overlap, the distance is to the nearest face, even a buried one.
    ///
    /// ```
    /// # use lite_geom::{Bvh, Mesh};
    /// let corners = [[0.0, 0.0, 0.0], [4.0, 0.0, 0.0], [0.0, 4.0, 0.0], [0.0, 0.0, 4.0]];
    /// let rock = Bvh::new(&Mesh::indexed(&corners, &[0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3])?);
    /// assert_eq!(rock.signed_distance([1.0, 0.25, 1.0], f32::INFINITY)?, -0.25);
    /// assert_eq!(rock.signed_distance([1.0, -9.0, 1.0], 2.0)?, 2.0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// Fails if the point is out of range, or the distance is negative or NaN.
    pub fn signed_distance(&self, point: [f32; 3], max_distance: f32) -> Result<f32, ShapeError> {
        query::signed_distance(self, point, max_distance)
    }

    pub(crate) fn root_address(&self) -> RootAddress {
        RootAddress(self.nodes.as_ptr().addr())
    }

    /// Visits every triangle that the line meets within `reach`, and a few more, until `visit` returns a negative.
    pub(crate) fn search_along(&self, line: &Line, reach: f64, visit: Visitor<'_>) {
        fearless_simd::dispatch!(lite_cpu::level(), simd => {
            let origin = line.origin.narrow();
            let direction = line.direction.narrow();
            let margin = (self.magnitude + line.origin.magnitude() as f32) * BOX_MARGIN;
            let slabs = Slabs::new(simd, origin, [margin; 3], direction);
            let shear = Shear::new(origin, direction);
            self.search(&mut AlongSearch { simd, slabs, shear, margin, limit: limit_of(reach), visit });
        });
    }
}

/// Where a tree's root is in memory, so that it can be fetched without waiting for the tree itself.
#[derive(Clone, Copy)]
pub(crate) struct RootAddress(usize);

impl RootAddress {
    #[inline(always)]
    pub(crate) fn prefetch(self) {
        prefetch(core::ptr::without_provenance::<Node>(self.0));
    }
}

/// A finite key that is no less than `reach`.
#[inline(always)]
pub(super) fn limit_of(reach: f64) -> f32 {
    lower(reach as f32 * (1.0 + 2.0 * f32::EPSILON), f32::MAX)
}

/// Keys are distances along the line.
struct AlongSearch<'a, S: Simd> {
    simd: S,
    slabs: Slabs<S>,
    shear: Shear,
    /// More than rounding moves any sheared corner by.
    margin: f32,
    limit: f32,
    visit: Visitor<'a>,
}

impl<S: Simd> Search<S> for AlongSearch<'_, S> {
    #[inline(always)]
    fn test_children(&self, node: &Node) -> (f32x8<S>, mask32x8<S>) {
        self.slabs.enter(self.simd, &node.sides, self.limit)
    }

    #[inline(always)]
    fn expect(&self, bvh: &Bvh, child: Child) {
        bvh.prefetch(child);
    }

    #[inline(always)]
    fn visit_leaf(&mut self, bvh: &Bvh, index: usize) -> bool {
        // As in `raycast`, each edge makes a signed area with the line, which is inside if all three have one sign.
        let leaf = &bvh.leaves[index];
        let [ax, ay, _] = self.shear.apply(self.simd, &leaf.corners[0]);
        let [bx, by, _] = self.shear.apply(self.simd, &leaf.corners[1]);
        let [cx, cy, _] = self.shear.apply(self.simd, &leaf.corners[2]);
        let u = cx * by - cy * bx;
        let v = ax * cy - ay * cx;
        let w = bx * ay - by * ax;
        // Moving the corners by the margin changes an area by less than this, so a smaller one may have either sign.
        let spread = (ax.abs() + ay.abs()) + (bx.abs() + by.abs()) + (cx.abs() + cy.abs());
        let doubt = (spread + 2.0 * self.margin) * self.margin;
        let may_hit = u.lower(v).lower(w).simd_ge(-doubt) | u.higher(v).higher(w).simd_le(doubt);
        let mut lanes = bits(may_hit) & leaf.used(self.simd);
        while lanes != 0 {
            let lane = take_lane(&mut lanes);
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
