//! Rays, by the watertight test of Woop, Benthin and Wald: space is sheared so that the ray is an axis, and
//! neighbouring triangles then work out the very same number for their shared edge.

use fearless_simd::{Simd, f32x8, mask32x8, prelude::*};

use super::Bvh;
use super::lanes::{Extremes, Slabs, bits};
use super::layout::{Child, Leaf, Node, Row, higher, lower};
use super::traverse::{Search, take_lane};
use crate::shape::{Ray, face_normal};
use crate::vector::Vec3;

/// How many times smaller than its products a triangle's area may be, and still be worked out in `f32`.
const SLIVER: f32 = 1024.0;
/// How far boxes grow, as a share of the largest coordinates.
pub(super) const BOX_MARGIN: f32 = 8.0 * f32::EPSILON;
/// Further than any triangle can be, and nearer than the placeholder boxes of unused slots.
const FURTHEST: f32 = 1e10;
/// The triangle of a search that has found none yet. It loses every tie.
const NO_TRIANGLE: u32 = u32::MAX;

/// Where a ray meets a triangle.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RayHit {
    /// How far along the ray.
    pub distance: f32,
    /// The point met.
    pub point: [f32; 3],
    /// The triangle's unit normal, on the side that the ray came from.
    pub normal: [f32; 3],
    /// Whether that side is the front.
    pub front_face: bool,
    /// The share of each corner in the point, for blending vertex attributes.
    pub weights: [f32; 3],
    /// The triangle's number.
    pub triangle: u32,
}

impl Bvh {
    /// The first triangle that the ray meets, from either side. No ray slips between triangles that share an edge.
    ///
    /// ```
    /// use lite_geom::{Bvh, Mesh, Ray};
    ///
    /// let floor = Bvh::new(&Mesh::unindexed(&[[-9.0, 0.0, -9.0], [0.0, 0.0, 9.0], [9.0, 0.0, -9.0]])?);
    /// let hit = floor.raycast(&Ray::new([0.0, 2.0, 0.0], [0.0, -1.0, 0.0])?).unwrap();
    /// assert_eq!((hit.distance, hit.normal), (2.0, [0.0, 1.0, 0.0]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn raycast(&self, ray: &Ray) -> Option<RayHit> {
        let found = fearless_simd::dispatch!(lite_cpu::level(), simd => self.trace::<_, true>(simd, ray))?;
        let direction = Vec3::from(ray.direction());
        let normal = face_normal(&self.leaves[found.leaf].triangle(found.lane).widen());
        let front_face = normal.dot(direction) <= 0.0;
        // A triangle without area faces the ray.
        let normal = normal.try_normalize().map_or(-direction, |unit| unit * if front_face { 1.0 } else { -1.0 });
        let [u, v, w] = found.areas;
        // Adding 0 turns -0 into 0.
        Some(RayHit {
            distance: found.distance + 0.0,
            point: ray.at(found.distance),
            normal: normal.narrow(),
            front_face,
            weights: found.areas.map(|area| area / (u + v + w) + 0.0),
            triangle: found.triangle,
        })
    }

    /// Whether the ray meets any triangle. For shadows and lines of sight it is faster than [`raycast`](Self::raycast).
    ///
    /// ```
    /// # use lite_geom::{Bvh, Mesh, Ray};
    /// let floor = Bvh::new(&Mesh::unindexed(&[[-9.0, 0.0, -9.0], [0.0, 0.0, 9.0], [9.0, 0.0, -9.0]])?);
    /// let down = Ray::new([0.0, 2.0, 0.0], [0.0, -1.0, 0.0])?;
    /// assert!(floor.intersects_ray(&down) && !floor.intersects_ray(&down.with_max_distance(1.5)?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn intersects_ray(&self, ray: &Ray) -> bool {
        fearless_simd::dispatch!(lite_cpu::level(), simd => self.trace::<_, false>(simd, ray).is_some())
    }

    /// With `NEAREST` the first hit along the ray, and without it any hit.
    #[inline(always)]
    fn trace<S: Simd, const NEAREST: bool>(&self, simd: S, ray: &Ray) -> Option<RawHit> {
        let [x, y, z] = ray.origin();
        // The shear moves corners by a few roundings. Boxes grow by more, or they could hide the triangle that it
        // picks.
        let margin = (self.magnitude + higher(higher(x.abs(), y.abs()), z.abs())) * BOX_MARGIN;
        let mut search = RaySearch::<S, NEAREST> {
            simd,
            slabs: Slabs::new(simd, ray.origin(), [margin; 3], ray.direction()),
            shear: Shear::new(ray.origin(), ray.direction()),
            best: RawHit {
                distance: lower(ray.max_distance(), FURTHEST),
                triangle: NO_TRIANGLE,
                leaf: 0,
                lane: 0,
                areas: [0.0; 3],
            },
        };
        if NEAREST {
            self.search(&mut search);
        } else {
            self.search_in_any_order(&mut search);
        }
        (search.best.triangle != NO_TRIANGLE).then_some(search.best)
    }
}

/// A hit as the search keeps it.
#[derive(Clone, Copy)]
struct RawHit {
    distance: f32,
    triangle: u32,
    leaf: usize,
    lane: usize,
    /// The corners' weights, not yet divided by their sum.
    areas: [f32; 3],
}

/// An index that needs no bounds check.
#[derive(Clone, Copy)]
#[repr(usize)]
enum Axis {
    X,
    Y,
    Z,
}

impl Axis {
    /// For each axis, the right-handed order that has it last.
    const ENDING_IN: [[Self; 3]; 3] =
        [[Self::Y, Self::Z, Self::X], [Self::Z, Self::X, Self::Y], [Self::X, Self::Y, Self::Z]];
}

/// The map to the space in which the ray runs along the third axis.
#[derive(Clone, Copy)]
pub(super) struct Shear {
    axes: [Axis; 3],
    origin: [f32; 3],
    factors: [f32; 3],
}

impl Shear {
    #[inline(always)]
    pub(super) fn new(origin: [f32; 3], direction: [f32; 3]) -> Self {
        let x = direction[0].abs();
        let y = direction[1].abs();
        let z = direction[2].abs();
        // Shearing along the direction's largest component keeps the factors within 1.
        let main = core::hint::select_unpredictable(z > higher(x, y), 2, usize::from(y > x));
        let axes = Axis::ENDING_IN[main];
        let [across, up, along] = axes.map(|axis| direction[axis as usize]);
        let inverse = 1.0 / along;
        Self {
            axes,
            origin: axes.map(|axis| origin[axis as usize]),
            factors: [across * inverse, up * inverse, inverse],
        }
    }

    #[inline(always)]
    pub(super) fn apply<S: Simd>(&self, simd: S, corner: &[Row; 3]) -> [f32x8<S>; 3] {
        let x = f32x8::load_array_ref(simd, &corner[self.axes[0] as usize]) - self.origin[0];
        let y = f32x8::load_array_ref(simd, &corner[self.axes[1] as usize]) - self.origin[1];
        let z = f32x8::load_array_ref(simd, &corner[self.axes[2] as usize]) - self.origin[2];
        [x - z * self.factors[0], y - z * self.factors[1], z]
    }

    /// The test for one triangle that is a sliver, or whose edge the ray seems to touch. In `f64` the signs are exact.
    #[cold]
    fn test_exactly(self, leaf: &Leaf, lane: usize) -> Option<(f32, [f32; 3])> {
        let [a, b, c] = leaf.triangle(lane).0.map(|corner| {
            let [x, y, z] = [0, 1, 2].map(|axis| corner[self.axes[axis] as usize] - self.origin[axis]);
            Vec3::from([x - z * self.factors[0], y - z * self.factors[1], z])
        });
        let areas = [c.cross(b)[2], a.cross(c)[2], b.cross(a)[2]];
        let total = areas[0] + areas[1] + areas[2];
        // The ray is inside if all three areas have one sign.
        if total == 0.0 || areas.iter().any(|area| area * total < 0.0) {
            return None;
        }
        let weights = Vec3(areas) / total;
        Some(((weights.dot(Vec3([a[2], b[2], c[2]])) * f64::from(self.factors[2])) as f32, weights.narrow()))
    }
}

struct RaySearch<S: Simd, const NEAREST: bool> {
    simd: S,
    slabs: Slabs<S>,
    shear: Shear,
    best: RawHit,
}

impl<S: Simd, const NEAREST: bool> Search<S> for RaySearch<S, NEAREST> {
    #[inline(always)]
    fn test_children(&self, node: &Node) -> (f32x8<S>, mask32x8<S>) {
        self.slabs.enter(self.simd, &node.sides, self.best.distance)
    }

    #[inline(always)]
    fn expect(&self, bvh: &Bvh, child: Child) {
        bvh.prefetch(child);
    }

    #[inline(always)]
    fn visit_leaf(&mut self, bvh: &Bvh, index: usize) -> bool {
        // 1. Look along the ray. Each edge makes a signed area with it, and the ray is inside if all three have one
        //    sign.
        let leaf = &bvh.leaves[index];
        let [ax, ay, az] = self.shear.apply(self.simd, &leaf.corners[0]);
        let [bx, by, bz] = self.shear.apply(self.simd, &leaf.corners[1]);
        let [cx, cy, cz] = self.shear.apply(self.simd, &leaf.corners[2]);
        let u = cx * by - cy * bx;
        let v = ax * cy - ay * cx;
        let w = bx * ay - by * ax;
        let least = u.lower(v).lower(w);
        let greatest = u.higher(v).higher(w);
        let mut lanes = bits(least.simd_ge(0.0) | greatest.simd_le(0.0));
        if lanes == 0 {
            return false;
        }

        // 2. Mark the lanes that `f32` cannot settle. An area of 0 may have lost its sign. A sliver's areas are mostly
        //    rounding, which could put the hit anywhere along its length.
        let is_sliver = ((u + v + w).abs() * SLIVER).simd_lt((cx * by).abs() + (ax * cy).abs() + (bx * ay).abs());
        let doubtful = bits(least.simd_eq(0.0) | greatest.simd_eq(0.0) | is_sliver);
        let distances = (u * az + v * bz + w * cz) * self.shear.factors[2] / (u + v + w);

        // 3. Drop the spare lanes.
        lanes &= leaf.used(self.simd);

        // 4. Keep the nearest hit that is not behind the origin.
        while lanes != 0 {
            let lane = take_lane(&mut lanes);
            let mut distance = distances[lane];
            let mut areas = [u[lane], v[lane], w[lane]];
            if ((doubtful >> lane) & 1) != 0 {
                let Some(exact) = self.shear.test_exactly(leaf, lane) else { continue };
                (distance, areas) = exact;
            }
            let triangle = leaf.triangles[lane];
            // A tie goes to the lowest number, so the answer does not depend on the shape of the tree.
            if distance >= 0.0 && (distance, triangle) < (self.best.distance, self.best.triangle) {
                self.best = RawHit { distance, triangle, leaf: index, lane, areas };
                if !NEAREST {
                    return true;
                }
            }
        }
        false
    }

    #[inline(always)]
    fn limit(&self) -> f32 {
        self.best.distance
    }
}
