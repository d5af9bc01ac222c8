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
        let center = Vec3::from_fn(|axis| self.center[axis] + half[axis] * SIGNS[(octant >> (2 - axis) & 1) as usize]);
        Self { center, half, margin: self.margin }
    }

    /// The children that overlap the box from `min` to `max`, which must overlap this cell.
    #[inline]
    pub(super) fn children_in_box(&self, min: Vec3, max: Vec3) -> u8 {
        (0..3).fold(u8::MAX, |mask, axis| {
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
        let [x, y, z] = [0, 1, 2].map(|axis| {
            let (offset, quarter) = (center[axis] - self.center[axis], self.half[axis] * 0.5);
            [offset + quarter, offset - quarter].map(|from_middle| {
                let gap = higher(from_middle.abs() - (quarter + self.margin), 0.0);
                gap * gap
            })
        });
        mask_of(|octant| x[octant >> 2] + y[octant >> 1 & 1] + z[octant & 1] <= radius * radius)
    }

    /// The children that a ray enters within `reach`. `slowness` is the finite reciprocal of its direction.
    #[inline]
    pub(super) fn children_on_ray(&self, origin: Vec3, slowness: Vec3, reach: f64) -> u8 {
        let (mut entries, mut exits) = ([[0.0; 2]; 3], [[0.0; 2]; 3]);
        for axis in 0..3 {
            let (offset, quarter) = (self.center[axis] - origin[axis], self.half[axis] * 0.5);
            let crossing = (quarter + self.margin) * slowness[axis].abs();
            let middles = [(offset - quarter) * slowness[axis], (offset + quarter) * slowness[axis]];
            entries[axis] = middles.map(|middle| higher(middle - crossing, 0.0));
            exits[axis] = middles.map(|middle| lower(middle + crossing, reach));
        }
        mask_of(|octant| {
            let (x, y, z) = (octant >> 2, octant >> 1 & 1, octant & 1);
            higher(higher(entries[0][x], entries[1][y]), entries[2][z])
                <= lower(lower(exits[0][x], exits[1][y]), exits[2][z])
        })
    }

    /// The children that a triangle touches, by separating axes. It must touch this cell.
    #[inline]
    pub(super) fn children_on_triangle(&self, corners: &Corners) -> u8 {
        let [a, b, c] = *corners;
        let mut mask = self.children_in_box(a.min(b).min(c), a.max(b).max(c));
        if mask.is_power_of_two() {
            return mask;
        }
        let corners = [a - self.center, b - self.center, c - self.center];
        let (quarter, edges) = (self.half * 0.5, [b - a, c - b, a - c]);
        let reach = quarter + Vec3([self.margin; 3]);

        let normal = edges[0].cross(edges[1]);
        let (height, thickness) = (normal.dot(corners[0]), reach.dot(normal.abs()));
        let [x, y, z] = [0, 1, 2].map(|axis| [-quarter[axis] * normal[axis], quarter[axis] * normal[axis]]);
        mask &= mask_of(|octant| (x[octant >> 2] + y[octant >> 1 & 1] + z[octant & 1] - height).abs() <= thickness);

        // Seen along an axis, the children are four rectangles, and each edge gives one direction to part them in.
        for (u, v) in [(0, 1), (1, 2), (2, 0)] {
            let mut met = [true; 4];
            for (side, edge) in edges.iter().enumerate() {
                let along = |corner: Vec3| corner[v] * edge[u] - corner[u] * edge[v];
                let (near, far) = (along(corners[side]), along(corners[(side + 2) % 3]));
                let width = reach[v] * edge[u].abs() + reach[u] * edge[v].abs();
                let (least, most) = (lower(near, far) - width, higher(near, far) + width);
                let (step_u, step_v) = (-quarter[u] * edge[v], quarter[v] * edge[u]);
                let middles = [-step_u - step_v, step_v - step_u, step_u - step_v, step_u + step_v];
                for (met, middle) in met.iter_mut().zip(middles) {
                    *met &= (least <= middle) & (middle <= most);
                }
            }
            let (low_u, low_v) = (LOWER_HALF[u], LOWER_HALF[v]);
            let columns = [low_u & low_v, low_u & !low_v, !low_u & low_v, !low_u & !low_v];
            mask &= (0..4).fold(0, |kept, column| kept | (u8::from(met[column]) * columns[column]));
        }
        mask
    }
}

#[inline(always)]
fn mask_of(test: impl Fn(usize) -> bool) -> u8 {
    (0..8).fold(0, |mask, octant| mask | u8::from(test(octant)) << octant)
}

#[inline(always)]
fn lower(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

#[inline(always)]
fn higher(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}
