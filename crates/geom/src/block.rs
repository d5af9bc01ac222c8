//! A box and one triangle, in `f64`, by the 13 separating axes of Akenine-Möller.

use crate::segment::edges;
use crate::shape::{Corners, Obb, face_normal};
use crate::vector::Vec3;

/// A gap that closes at less than this share of the speed is not closing.
const LEAST_CLOSING_SPEED: f64 = 1e-9;
/// What rounding may add to a distance, as a share of the largest coordinate.
const ROUNDING: f64 = 1e-12;
/// Each of a box's six sides adds at most one corner to a triangle that it cuts.
const MAX_CORNERS: usize = 9;

/// A box after any transform: its axes need not be unit vectors or at right angles.
#[derive(Clone, Copy)]
pub(crate) struct Block {
    pub(crate) center: Vec3,
    pub(crate) axes: [Vec3; 3],
    pub(crate) half_size: Vec3,
}

/// Where a moving block first touches a triangle.
#[derive(Clone, Copy)]
pub(crate) struct BlockImpact {
    pub(crate) fraction: f64,
    /// From the triangle toward the block.
    pub(crate) normal: Vec3,
    /// How far the block is into the triangle, which is 0 unless it started there.
    pub(crate) depth: f64,
}

impl Block {
    pub(crate) fn of(obb: &Obb) -> Self {
        Self { center: obb.center().into(), axes: obb.rotation().map(Vec3::from), half_size: obb.half_size().into() }
    }

    /// The box along the world's axes round a triangle.
    pub(crate) fn around(&[a, b, c]: &Corners) -> Self {
        let min = a.min(b).min(c);
        let max = a.max(b).max(c);
        Self { center: (min + max) * 0.5, axes: Vec3::AXES, half_size: (max - min) * 0.5 }
    }

    /// How far the block reaches from its centre along each of the world's axes.
    #[inline]
    pub(crate) fn extent(&self) -> Vec3 {
        self.half_size.combine(&[self.axes[0].abs(), self.axes[1].abs(), self.axes[2].abs()])
    }

    /// The largest coordinate.
    #[inline]
    pub(crate) fn magnitude(&self) -> f64 {
        (self.center.abs() + self.extent()).magnitude()
    }

    /// Whether the solid block meets or touches the triangle.
    pub(crate) fn touches(&self, corners: &Corners) -> bool {
        self.directions(corners).all(|direction| {
            let [low, high] = self.shadow(corners, direction);
            let reach = self.reach(direction);
            low <= reach && high >= -reach
        })
    }

    /// Where the triangle stops the block's motion. It is in the way only if the block would get deeper than `graze`.
    pub(crate) fn impact(&self, corners: &Corners, motion: Vec3, graze: f64) -> Option<BlockImpact> {
        let least_speed = LEAST_CLOSING_SPEED * motion.length();
        // The last direction along which the two come to overlap, and the one along which they now overlap least.
        let mut arrival = BlockImpact { fraction: 0.0, normal: Vec3::ZERO, depth: 0.0 };
        let mut start = BlockImpact { fraction: 0.0, normal: Vec3::ZERO, depth: f64::INFINITY };
        // The part of the motion in which they overlap by more than a graze, along every direction so far.
        let mut deep_from = 0.0_f64;
        let mut deep_until = 1.0_f64;
        for direction in self.directions(corners).filter_map(Vec3::try_normalize) {
            // 1. Look along the direction the way that the block moves. It overlaps from `low - reach` to
            //    `high + reach`.
            let direction = if direction.dot(motion) < 0.0 { -direction } else { direction };
            let speed = direction.dot(motion);
            let [low, high] = self.shadow(corners, direction);
            let reach = self.reach(direction);
            for (depth, normal) in [(high + reach, direction), (reach - low, -direction)] {
                if depth < start.depth {
                    start = BlockImpact { fraction: 0.0, normal, depth };
                }
            }

            // 2. Narrow the time of overlap. Half of a thin block must stay solid, or it would pass through.
            let solid = (reach - graze).max(0.5 * reach);
            if speed > least_speed {
                deep_from = deep_from.max((low - solid) / speed);
                deep_until = deep_until.min((high + solid) / speed);
                let fraction = (low - reach) / speed;
                if fraction > arrival.fraction {
                    arrival = BlockImpact { fraction, normal: -direction, depth: 0.0 };
                }
            } else if low > solid || high < -solid {
                return None;
            }
            if deep_from > deep_until {
                return None;
            }
        }
        // 3. A block that starts on or in the triangle is stopped only if it goes deeper.
        if arrival.fraction > 0.0 { Some(arrival) } else { (start.normal.dot(motion) < -least_speed).then_some(start) }
    }

    /// The middle of what the block holds of a triangle that it touches, by Sutherland and Hodgman's clipping.
    pub(crate) fn point_of_touch(&self, corners: &Corners) -> Vec3 {
        let magnitude = corners.iter().fold(self.magnitude(), |largest, corner| largest.max(corner.magnitude()));
        let mut polygon = [corners[0]; MAX_CORNERS];
        polygon[..3].copy_from_slice(corners);
        let mut count = 3;
        for outward in self.face_normals().into_iter().flat_map(|normal| [normal, -normal]) {
            let side = self.reach(outward) + ROUNDING * magnitude;
            let height = |point: Vec3| (point - self.center).dot(outward) - side;
            let whole = polygon;
            let mut kept = 0;
            for index in 0..count {
                let from = whole[index];
                let to = whole[(index + 1) % count];
                let is_inside = height(from) <= 0.0;
                let is_cut = is_inside != (height(to) <= 0.0);
                let cut = is_cut.then(|| from + (to - from) * (height(from) / (height(from) - height(to))));
                for corner in is_inside.then_some(from).into_iter().chain(cut).take(MAX_CORNERS - kept) {
                    polygon[kept] = corner;
                    kept += 1;
                }
            }
            // If rounding leaves nothing, this side cuts nothing off.
            if kept > 0 {
                count = kept;
            }
        }
        polygon[..count].iter().fold(Vec3::ZERO, |sum, &corner| sum + corner) / count as f64
    }

    fn face_normals(&self) -> [Vec3; 3] {
        let [x, y, z] = self.axes;
        [y.cross(z), z.cross(x), x.cross(y)]
    }

    /// If the two are apart, they are so along one of these: the triangle's face, our three, or nine pairs of edges.
    fn directions(&self, corners: &Corners) -> impl Iterator<Item = Vec3> {
        let pairs = edges(corners).into_iter().flat_map(|edge| self.axes.map(|axis| axis.cross(edge.span())));
        [face_normal(corners)].into_iter().chain(self.face_normals()).chain(pairs)
    }

    fn reach(&self, direction: Vec3) -> f64 {
        direction.in_frame(&self.axes).abs().dot(self.half_size)
    }

    /// Where the triangle begins and ends along a direction, from our centre.
    fn shadow(&self, corners: &Corners, direction: Vec3) -> [f64; 2] {
        let [a, b, c] = corners.map(|corner| (corner - self.center).dot(direction));
        [a.min(b).min(c), a.max(b).max(c)]
    }
}
