//! Rays, spheres and capsules against an octree.

use super::Octree;
use super::cell::Cell;
use super::triangle_tests::{Touch, touch_capsule, touch_sphere};
use crate::bvh::{Push, push_in_order};
use crate::segment::Segment;
use crate::shape::{Capsule, Corners, Ray, Sphere};
use crate::vector::{Vec3, narrow};

/// Where a ray meets the front of a triangle in an [`Octree`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct OctreeHit {
    /// How far along the ray.
    pub distance: f32,
    /// The point met.
    pub position: [f32; 3],
    /// The triangle's number.
    pub triangle: u32,
}

impl Octree {
    /// Calls `visit` once for each triangle in the boxes that the ray passes through.
    pub fn ray_triangles(&self, ray: &Ray, visit: impl FnMut(u32)) {
        let origin = ray.origin().into();
        let inverse_direction = inverse_direction(ray);
        let reach = ray.max_distance().into();
        self.tree.candidates(
            &self.triangles,
            |cell| cell.children_on_ray(origin, inverse_direction, reach),
            &mut each(visit),
        );
    }

    /// Calls `visit` once for each triangle in the boxes that the sphere meets.
    pub fn sphere_triangles(&self, sphere: &Sphere, visit: impl FnMut(u32)) {
        self.sphere_candidates(sphere, &mut each(visit));
    }

    /// Calls `visit` once for each triangle in the boxes that the capsule's bounds meet.
    pub fn capsule_triangles(&self, capsule: &Capsule, visit: impl FnMut(u32)) {
        self.capsule_candidates(capsule, &mut each(visit));
    }

    /// The sum of the pushes that the triangles give the sphere, each acting on it as the earlier ones left it.
    #[must_use]
    pub fn sphere_intersect(&self, sphere: &Sphere) -> Option<Push> {
        let mut pushed = PushedShape::new(&Capsule::from(*sphere));
        self.sphere_candidates(sphere, &mut |batch| {
            pushed.push_by(self, batch, |at, radius, corners| touch_sphere(at.start, radius, corners));
        });
        pushed.total(sphere.center().into())
    }

    /// The sum of the pushes that the triangles give the capsule, each acting on it as the earlier ones left it.
    #[must_use]
    pub fn capsule_intersect(&self, capsule: &Capsule) -> Option<Push> {
        let mut pushed = PushedShape::new(capsule);
        self.capsule_candidates(capsule, &mut |batch| pushed.push_by(self, batch, touch_capsule));
        pushed.total(capsule.start().into())
    }

    /// The nearest triangle that the ray meets from its front. A tie goes to the one that is visited first.
    #[must_use]
    pub fn ray_intersect(&self, ray: &Ray) -> Option<OctreeHit> {
        let origin = Vec3::from(ray.origin());
        let direction = Vec3::from(ray.direction());
        let inverse_direction = inverse_direction(ray);
        let reach = core::cell::Cell::new(f64::from(ray.max_distance()));
        let mut nearest = None;
        // Neither meeting a triangle twice nor skipping the boxes beyond the best hit can change the answer.
        self.tree.walk(
            |cell: &Cell| cell.children_on_ray(origin, inverse_direction, reach.get()),
            |_, leaf| {
                for &triangle in &self.tree.entries[leaf] {
                    if let Some(distance) =
                        distance_to_front(origin, direction, &self.triangles[triangle as usize].widen())
                        && (distance < reach.get() || (distance == reach.get() && nearest.is_none()))
                    {
                        reach.set(distance);
                        nearest = Some(triangle);
                    }
                }
                true
            },
        );
        let distance = reach.get();
        nearest.map(|triangle| OctreeHit {
            distance: narrow(distance),
            position: (origin + direction * distance).narrow(),
            triangle,
        })
    }

    fn sphere_candidates(&self, sphere: &Sphere, visit: &mut dyn FnMut(&[u32])) {
        let center = sphere.center().into();
        let radius = sphere.radius().into();
        self.tree.candidates(&self.triangles, |cell| cell.children_in_sphere(center, radius), visit);
    }

    fn capsule_candidates(&self, capsule: &Capsule, visit: &mut dyn FnMut(&[u32])) {
        let Segment { start, end } = Segment::axis_of(capsule);
        // Touching does not count here, so the cells' margin is taken back, and as much again.
        let reach = Vec3([f64::from(capsule.radius()) - 2.0 * self.tree.root.margin; 3]);
        let min = start.min(end) - reach;
        let max = start.max(end) + reach;
        if self.tree.root.overlaps_box(min, max) {
            self.tree.candidates(&self.triangles, |cell| cell.children_in_box(min, max), visit);
        }
    }
}

/// Turns a visitor of triangles into one of batches.
fn each(mut visit: impl FnMut(u32)) -> impl FnMut(&[u32]) {
    move |batch| batch.iter().copied().for_each(&mut visit)
}

/// A sphere or capsule on its way through the candidates.
struct PushedShape {
    axis: Segment,
    radius: f64,
    was_touched: bool,
}

impl PushedShape {
    fn new(shape: &Capsule) -> Self {
        Self { axis: Segment::axis_of(shape), radius: shape.radius().into(), was_touched: false }
    }

    /// three.js misses contacts but invents none, so the triangles that are truly out of reach can be skipped.
    fn push_by(&mut self, octree: &Octree, batch: &[u32], touch: impl Fn(&Segment, f64, &Corners) -> Option<Touch>) {
        let magnitude = (octree.tree.root.center.abs() + octree.tree.root.half).magnitude();
        push_in_order((&octree.triangles, magnitude), batch, (&mut self.axis, self.radius), &mut |axis, corners| {
            let touch = touch(axis, self.radius, corners)?;
            self.was_touched = true;
            Some(touch.normal * touch.depth)
        });
    }

    fn total(&self, first_start: Vec3) -> Option<Push> {
        self.was_touched.then(|| Push::new(self.axis.start - first_start))
    }
}

fn inverse_direction(ray: &Ray) -> Vec3 {
    // Huge but finite where the ray does not move, so that a side through the origin gives 0 and not NaN.
    Vec3(ray.direction().map(|speed| if speed == 0.0 { 1e100 } else { 1.0 / f64::from(speed) }))
}

/// The test of Möller and Trumbore, borders included.
#[inline]
fn distance_to_front(origin: Vec3, direction: Vec3, &[a, b, c]: &Corners) -> Option<f64> {
    let first_edge = b - a;
    let second_edge = c - a;
    let offset = origin - a;
    let normal = first_edge.cross(second_edge);
    let moment = offset.cross(direction);

    // The distance and the two barycentric weights are each left multiplied by `approach`, so only a hit divides.
    let approach = -direction.dot(normal);
    let height = offset.dot(normal);
    let u = second_edge.dot(moment);
    let v = -first_edge.dot(moment);
    // `&` in place of `&&` makes one branch of five that are hard to predict.
    let is_hit = (approach > 0.0) & (u >= 0.0) & (v >= 0.0) & (u + v <= approach) & (height >= 0.0);
    is_hit.then(|| height / approach)
}
