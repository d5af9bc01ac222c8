//! The cells whose centres are inside a body's colliders.

use core::ops::Range;

use rapier2d::parry::shape::{Shape, TypedShape};
use rapier2d::prelude::{Collider, ColliderSet, Pose, RigidBody, Vector};

use crate::grid::{Footprint, Frame};
use crate::math::{floor, sqrt};

/// Coordinates are cut to this many cells, more than any world has, so that sums with them cannot overflow.
const MAX_CELLS: f32 = 1e6;
/// Our square root needs a positive number.
const MIN_SQUARE: f32 = 1e-6;

/// The colliders that take up room.
pub(super) fn solid_colliders<'a>(
    body: &'a RigidBody,
    colliders: &'a ColliderSet,
) -> impl Iterator<Item = &'a Collider> {
    let all = body.colliders().iter().filter_map(|&handle| colliders.get(handle));
    all.filter(|collider| !collider.is_sensor() && !is_switched_off(collider))
}

/// Whether the game has disabled a collider itself. Those of a body that is enabled again count as disabled too, until
/// rapier's next step.
fn is_switched_off(collider: &Collider) -> bool {
    // rapier tells the two apart only in that the second kind cannot be enabled.
    !collider.is_enabled() && {
        let mut copy = collider.clone();
        copy.set_enabled(true);
        copy.is_enabled()
    }
}

/// Draws `body` at a `position` into `outline`, as far as it is on a grid of `size`. Returns whether it is one convex shape.
pub(super) fn draw(
    body: &RigidBody,
    position: &Pose,
    colliders: &ColliderSet,
    frame: &Frame,
    size: [i32; 2],
    outline: &mut Footprint,
) -> bool {
    // Shapes are placed about the body's origin, so that precision does not fall with its distance from the world's.
    let pose = |collider: &Collider| {
        Pose::from_parts(Vector::ZERO, position.rotation) * collider.position_wrt_parent().unwrap_or(&Pose::IDENTITY)
    };

    // 1. Find the box around its colliders.
    let mut low = Vector::MAX;
    let mut high = Vector::MIN;
    let mut is_convex = false;
    for (index, collider) in solid_colliders(body, colliders).enumerate() {
        let bounds = collider.shape().compute_aabb(&pose(collider));
        low = low.min(bounds.mins);
        high = high.max(bounds.maxs);
        // Two colliders may have a hollow between them, even if each is convex.
        is_convex = index == 0 && collider.shape().is_convex();
    }

    // 2. Make that the outline's rectangle. It has one cell at least, so that even a speck has a place.
    let origin = frame.in_cells(position.translation.to_array());
    let scale = frame.cells_per_unit;
    let cell = |point: Vector, axis: usize| floor(origin[axis] + f64::from(point[axis] * scale) + 0.5);
    let corner = [0, 1].map(|axis| cell(low, axis).clamp(-1, size[axis]));
    let extent = [0, 1].map(|axis| (cell(high, axis).min(size[axis]) - corner[axis]).max(1));
    outline.reset(corner, extent);

    // 3. Fill in each collider.
    let origin = Vector::from([0, 1].map(|axis| (origin[axis] - f64::from(corner[axis]) - 0.5) as f32));
    let mut canvas = Canvas { outline, origin, scale };
    for collider in solid_colliders(body, colliders) {
        canvas.fill_shape(collider.shape(), &pose(collider));
    }
    is_convex
}

/// An outline to draw into. Cell centres are at whole coordinates, counted from the outline's first cell.
struct Canvas<'a> {
    outline: &'a mut Footprint,
    /// Where the body's origin is.
    origin: Vector,
    /// The cells in a world unit.
    scale: f32,
}

/// The first whole number above `value`, and 0 for any negative one.
#[inline(always)]
fn next_whole(value: f32) -> i32 {
    let value = value.clamp(-1.0, MAX_CELLS);
    value as i32 + i32::from(value >= 0.0)
}

impl Canvas<'_> {
    #[inline(always)]
    fn fill_row(&mut self, row: i32, left: f32, right: f32) {
        let [x, y] = self.outline.origin;
        self.outline.add_run(y + row, x + next_whole(left), x + next_whole(right));
    }

    fn rows_between(&self, low: f32, high: f32) -> Range<i32> {
        next_whole(low)..next_whole(high).min(self.outline.size[1])
    }

    fn fill_shape(&mut self, shape: &dyn Shape, pose: &Pose) {
        let Self { origin, scale, .. } = *self;
        let to_canvas = move |point: Vector| origin + pose * point * scale;
        match shape.as_typed_shape() {
            TypedShape::Ball(ball) => self.fill_circle(to_canvas(Vector::ZERO), ball.radius * scale),
            TypedShape::Cuboid(cuboid) => {
                let Vector { x, y } = cuboid.half_extents;
                let corners = [[-x, -y], [x, -y], [x, y], [-x, y]].map(|corner| to_canvas(corner.into()));
                self.fill_polygon(&corners, |point| point);
            }
            TypedShape::ConvexPolygon(polygon) => self.fill_polygon(polygon.points(), to_canvas),
            TypedShape::Compound(compound) => {
                for (part_pose, part) in compound.shapes() {
                    self.fill_shape(&**part, &(pose * part_pose));
                }
            }
            // Lines have no inside, and that of a half-space has no end.
            TypedShape::Segment(_)
            | TypedShape::Polyline(_)
            | TypedShape::HeightField(_)
            | TypedShape::HalfSpace(_) => {}
            _ => self.fill_cell_by_cell(shape, pose),
        }
    }

    fn fill_circle(&mut self, centre: Vector, radius: f32) {
        for row in self.rows_between(centre.y - radius, centre.y + radius) {
            let rise = row as f32 - centre.y;
            let half_width = sqrt((radius * radius - rise * rise).max(MIN_SQUARE));
            self.fill_row(row, centre.x - half_width, centre.x + half_width);
        }
    }

    /// The slow way, which works for any shape.
    fn fill_cell_by_cell(&mut self, shape: &dyn Shape, pose: &Pose) {
        let [x, y] = self.outline.origin;
        let [width, height] = self.outline.size;
        for row in 0..height {
            for column in 0..width {
                if shape.contains_point(pose, (Vector::new(column as f32, row as f32) - self.origin) / self.scale) {
                    self.outline.add_run(y + row, x + column, x + column + 1);
                }
            }
        }
    }

    /// Fills a convex polygon, whose corners run counterclockwise, by walking up its two sides from the lowest.
    #[inline]
    fn fill_polygon(&mut self, corners: &[Vector], to_canvas: impl Fn(Vector) -> Vector) {
        let count = corners.len();
        let corner = |index: usize| to_canvas(corners[index]);
        // Both sides start at the lowest corner, and only the rows up to the highest are filled.
        let mut lowest = 0;
        let mut bottom = f32::MAX;
        let mut top = f32::MIN;
        for index in 0..count {
            let y = corner(index).y;
            if y < bottom {
                lowest = index;
            }
            bottom = bottom.min(y);
            top = top.max(y);
        }

        // The left side goes back through the corners, which is all but one step forward round them.
        let start = Edge { end_index: lowest, end: corner(lowest), slope: 0.0, stride: 1 };
        let mut left = Edge { stride: count - 1, ..start };
        let mut right = start;
        for row in self.rows_between(bottom, top) {
            let y = row as f32;
            self.fill_row(row, left.x_at(y, count, corner), right.x_at(y, count, corner));
        }
    }
}

/// The edge that one side of a polygon has come to.
#[derive(Clone, Copy)]
struct Edge {
    /// The corner at its upper end.
    end_index: usize,
    end: Vector,
    /// Its run over its rise.
    slope: f32,
    /// What to add to an index for the next corner up.
    stride: usize,
}

impl Edge {
    /// Goes on up a polygon of `count` corners to the height `y`, and returns where the side is there.
    #[inline(always)]
    fn x_at(&mut self, y: f32, count: usize, corner: impl Fn(usize) -> Vector) -> f32 {
        // Once round at most, so that a corner which is not finite cannot make it loop for ever.
        for _ in 0..count {
            if self.end.y >= y {
                break;
            }
            let next = self.end_index + self.stride;
            self.end_index = if next >= count { next - count } else { next };
            let start = core::mem::replace(&mut self.end, corner(self.end_index));
            self.slope = (self.end.x - start.x) / (self.end.y - start.y);
        }
        self.end.x + (y - self.end.y) * self.slope
    }
}
