//! The boxes of an octree, which are worked out on the way down instead of stored, and which of a box's eight children
//! a shape meets. Child `4x + 2y + z` has the bit of that number in a mask.

use crate::shape::Corners;
use crate::vector::Vec3;

/// For each axis, the children in its lower half.
const LOWER_HALF: [u8; 3] = [0x0F, 0x33, 0x55];

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Cell {
    pub(super) center: Vec3,
    pub(super) half: Vec3,
    /// Added to every side. Without it, rounding drops triangles that lie in the root's upper faces.
    pub(super) margin: f64,
}

impl Cell {
    #[inline]
    pub(super) fn child(&self, octant: u32) -> Self {
        const SIGNS: [f64; 2] = [-1.0, 1.0];
        let half = self.half * 0.5;
        let center =
            Vec3::from_fn(|axis| self.center[axis] + half[axis] * SIGNS[((octant >> (2 - axis)) & 1) as usize]);
        Self { center, half, margin: self.margin }
    }

    /// The children that overlap the box from `min` to `max`, which must overlap this cell.
    #[inline]
    pub(super) fn children_in_box(&self, min: Vec3, max: Vec3) -> u8 {
        (0..3).fold(u8::MAX, |mask, axis| {
            // On each axis the box reaches the lower half, the upper or both. A child must be reached on all three.
            let lower = u8::from(min[axis] <= self.center[axis] + self.margin) * LOWER_HALF[axis];
            let upper = u8::from(max[axis] >= self.center[axis] - self.margin) * !LOWER_HALF[axis];
            mask & (lower | upper)
        })
    }

    #[inline]
    pub(super) fn overlaps_box(&self, min: Vec3, max: Vec3) -> bool {
        let gap = (min - self.center).max(self.center - max) - self.half;
        gap.0.iter().all(|&gap| gap <= self.margin)
    }

    #[inline]
    pub(super) fn children_in_sphere(&self, center: Vec3, radius: f64) -> u8 {
        // The squared gap to each half, on each axis. A child's squared distance is the sum of its three.
        let [x, y, z] = [0, 1, 2].map(|axis| {
            let offset = center[axis] - self.center[axis];
            let quarter = self.half[axis] * 0.5;
            [offset + quarter, offset - quarter].map(|from_middle| {
                let gap = higher(from_middle.abs() - (quarter + self.margin), 0.0);
                gap * gap
            })
        });
        mask_of(|octant| x[octant >> 2] + y[(octant >> 1) & 1] + z[octant & 1] <= radius * radius)
    }

    /// The children that a ray enters within `reach`. `inverse_direction` is the finite reciprocal of its direction.
    #[inline]
    pub(super) fn children_on_ray(&self, origin: Vec3, inverse_direction: Vec3, reach: f64) -> u8 {
        // The slab test. The children share their slabs, two to an axis.
        let mut entries = [[0.0; 2]; 3];
        let mut exits = [[0.0; 2]; 3];
        for axis in 0..3 {
            let offset = self.center[axis] - origin[axis];
            let quarter = self.half[axis] * 0.5;
            let crossing = (quarter + self.margin) * inverse_direction[axis].abs();
            let middles = [(offset - quarter) * inverse_direction[axis], (offset + quarter) * inverse_direction[axis]];
            entries[axis] = middles.map(|middle| higher(middle - crossing, 0.0));
            exits[axis] = middles.map(|middle| lower(middle + crossing, reach));
        }
        mask_of(|octant| {
            let x = octant >> 2;
            let y = (octant >> 1) & 1;
            let z = octant & 1;
            higher(higher(entries[0][x], entries[1][y]), entries[2][z])
                <= lower(lower(exits[0][x], exits[1][y]), exits[2][z])
        })
    }

    /// The children that a triangle touches, by separating axes. It must touch this cell.
    #[inline]
    pub(super) fn children_on_triangle(&self, corners: &Corners) -> u8 {
        // 1. The world's axes. A triangle whose bounds reach only one child must touch that one.
        let [a, b, c] = *corners;
        let mut mask = self.children_in_box(a.min(b).min(c), a.max(b).max(c));
        if mask.is_power_of_two() {
            return mask;
        }
        let corners = [a - self.center, b - self.center, c - self.center];
        let quarter = self.half * 0.5;
        let edges = [b - a, c - b, a - c];
        let reach = quarter + Vec3([self.margin; 3]);

        // 2. The triangle's normal. A child is met if its centre is near enough to the plane.
        let normal = edges[0].cross(edges[1]);
        let height = normal.dot(corners[0]);
        let thickness = reach.dot(normal.abs());
        let [x, y, z] = [0, 1, 2].map(|axis| [-quarter[axis] * normal[axis], quarter[axis] * normal[axis]]);
        mask &= mask_of(|octant| (x[octant >> 2] + y[(octant >> 1) & 1] + z[octant & 1] - height).abs() <= thickness);

        // 3. Each edge crossed with each axis. Seen along an axis, the children are four rectangles, and each edge
        //    gives one direction to part them in.
        for (u, v) in [(0, 1), (1, 2), (2, 0)] {
            let mut met = [true; 4];
            for (side, edge) in edges.iter().enumerate() {
                // The edge's own two ends project to one place, so its start and the opposite corner span the triangle.
                let along = |corner: Vec3| corner[v] * edge[u] - corner[u] * edge[v];
                let near = along(corners[side]);
                let far = along(corners[(side + 2) % 3]);
                let width = reach[v] * edge[u].abs() + reach[u] * edge[v].abs();
                let least = lower(near, far) - width;
                let most = higher(near, far) + width;
                let step_u = -quarter[u] * edge[v];
                let step_v = quarter[v] * edge[u];
                let middles = [-step_u - step_v, step_v - step_u, step_u - step_v, step_u + step_v];
                for (met, middle) in met.iter_mut().zip(middles) {
                    *met &= (least <= middle) & (middle <= most);
                }
            }
            // A rectangle stands for the two children that lie behind one another.
            let low_u = LOWER_HALF[u];
            let low_v = LOWER_HALF[v];
            let columns = [low_u & low_v, low_u & !low_v, !low_u & low_v, !low_u & !low_v];
            mask &= (0..4).fold(0, |kept, column| kept | (u8::from(met[column]) * columns[column]));
        }
        mask
    }
}

/// The mask of the children that pass a test.
#[inline(always)]
fn mask_of(test: impl Fn(usize) -> bool) -> u8 {
    (0..8).fold(0, |mask, octant| mask | (u8::from(test(octant)) << octant))
}

#[inline(always)]
fn lower(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

#[inline(always)]
fn higher(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}
