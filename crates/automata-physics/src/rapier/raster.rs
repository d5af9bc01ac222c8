//! The cells whose centres are inside a body's colliders.

use rapier2d::parry::shape::{Shape, TypedShape};
use rapier2d::prelude::{Collider, ColliderSet, Pose, RigidBody, Vector};

use crate::grid::{Footprint, Frame};
use crate::math::floor;

/// The colliders that take up room.
pub(super) fn solid_colliders<'a>(
    body: &'a RigidBody,
    colliders: &'a ColliderSet,
) -> impl Iterator<Item = &'a Collider> {
    body.colliders().iter().filter_map(|&handle| colliders.get(handle)).filter(|it| it.is_enabled() && !it.is_sensor())
}

/// Draws `body` into `outline`, as far as it is on a grid of `size`. Returns whether it is one convex shape.
pub(super) fn draw(
    body: &RigidBody,
    colliders: &ColliderSet,
    frame: &Frame,
    size: [i32; 2],
    outline: &mut Footprint,
) -> bool {
    // Shapes are placed about the body's origin, so that precision does not fall with its distance from the world's.
    let pose = |collider: &Collider| {
        Pose::from_parts(Vector::ZERO, *body.rotation()) * collider.position_wrt_parent().unwrap_or(&Pose::IDENTITY)
    };
    let (mut low, mut high, mut parts) = (Vector::MAX, Vector::MIN, 0);
    for collider in solid_colliders(body, colliders) {
        let bounds = collider.shape().compute_aabb(&pose(collider));
        (low, high) = (low.min(bounds.mins), high.max(bounds.maxs));
        parts += if collider.shape().is_convex() { 1 } else { 2 };
    }
    let (origin, scale) = (frame.in_cells(body.translation().to_array()), frame.cells_per_unit);
    let cell = |point: Vector, axis: usize| floor(origin[axis] + f64::from(point[axis] * scale) + 0.5);
    let corner = [0, 1].map(|axis| cell(low, axis).clamp(-1, size[axis]));
    // One cell at least, so that even a speck has a place.
    let extent = [0, 1].map(|axis| (cell(high, axis).min(size[axis]) - corner[axis]).max(1));
    outline.reset(corner, extent);
    let [x, y] = [0, 1].map(|axis| (origin[axis] - f64::from(corner[axis]) - 0.5) as f32);
    let mut canvas = Canvas { outline, origin: Vector::new(x, y), scale };
    solid_colliders(body, colliders).for_each(|collider| canvas.shape(collider.shape(), &pose(collider)));
    parts == 1
}

/// Cell centres are at whole coordinates, counted from the outline's first.
struct Canvas<'a> {
    outline: &'a mut Footprint,
    /// The body's.
    origin: Vector,
    scale: f32,
}

/// The first whole number above `value`, within reason.
#[inline(always)]
fn above(value: f32) -> i32 {
    let value = value.clamp(-1.0, 1e6);
    value as i32 + i32::from(value >= 0.0)
}

impl Canvas<'_> {
    #[inline(always)]
    fn run(&mut self, row: i32, left: f32, right: f32) {
        let [x, y] = self.outline.origin;
        self.outline.add_run(y + row, x + above(left), x + above(right));
    }

    fn rows(&self, low: f32, high: f32) -> core::ops::Range<i32> {
        above(low)..above(high).min(self.outline.size[1])
    }

    fn shape(&mut self, shape: &dyn Shape, pose: &Pose) {
        let (origin, scale) = (self.origin, self.scale);
        let place = move |point: Vector| origin + pose * point * scale;
        match shape.as_typed_shape() {
            TypedShape::Ball(ball) => {
                let (centre, radius) = (place(Vector::ZERO), ball.radius * scale);
                for row in self.rows(centre.y - radius, centre.y + radius) {
                    let rise = row as f32 - centre.y;
                    let half = crate::math::sqrt((radius * radius - rise * rise).max(1e-6));
                    self.run(row, centre.x - half, centre.x + half);
                }
            }
            TypedShape::Cuboid(cuboid) => {
                let Vector { x, y } = cuboid.half_extents;
                self.polygon(&[[-x, -y], [x, -y], [x, y], [-x, y]].map(|corner| place(corner.into())), |point| point);
            }
            TypedShape::ConvexPolygon(polygon) => self.polygon(polygon.points(), place),
            TypedShape::Compound(compound) => {
                compound.shapes().iter().for_each(|(within, part)| self.shape(&**part, &(pose * within)));
            }
            // Lines have no inside, and that of a half-space has no end.
            TypedShape::Segment(_)
            | TypedShape::Polyline(_)
            | TypedShape::HeightField(_)
            | TypedShape::HalfSpace(_) => {}
            _ => {
                let ([x, y], [width, height]) = (self.outline.origin, self.outline.size);
                for (column, row) in (0..height).flat_map(|row| (0..width).map(move |column| (column, row))) {
                    if shape.contains_point(pose, (Vector::new(column as f32, row as f32) - origin) / scale) {
                        self.outline.add_run(y + row, x + column, x + column + 1);
                    }
                }
            }
        }
    }

    /// Fills a convex polygon, whose corners run counterclockwise, by walking up its two sides from the lowest.
    #[inline]
    fn polygon(&mut self, corners: &[Vector], place: impl Fn(Vector) -> Vector) {
        let (count, corner) = (corners.len(), |at: usize| place(corners[at]));
        let heights = (0..count).map(|at| (at, corner(at).y));
        let (lowest, bottom, top) = heights.fold((0, f32::MAX, f32::MIN), |(lowest, bottom, top), (at, y)| {
            (if y < bottom { at } else { lowest }, bottom.min(y), top.max(y))
        });
        // For the left and the right: the corner that the edge ends at, that corner's place, and the edge's slope.
        let mut sides = [(lowest, corner(lowest), 0.0); 2];
        for row in self.rows(bottom, top) {
            let (y, mut ends) = (row as f32, [0.0; 2]);
            for (((at, end, slope), turn), x) in sides.iter_mut().zip([count - 1, 1]).zip(&mut ends) {
                for _ in 0..count {
                    if end.y >= y {
                        break;
                    }
                    *at = if *at + turn >= count { *at + turn - count } else { *at + turn };
                    let start = core::mem::replace(end, corner(*at));
                    *slope = (end.x - start.x) / (end.y - start.y);
                }
                *x = end.x + (y - end.y) * *slope;
            }
            self.run(row, ends[0], ends[1]);
        }
    }
}
