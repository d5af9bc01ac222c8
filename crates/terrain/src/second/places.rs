//! Where samples lie.

use lite_noise::Noise2;
use lite_noise::recipe::Field;

use super::PLANE;
use crate::math::per_axis;
use crate::rect::Rect;
use crate::window::Window;

/// The most columns or rows of a [`Grid`]. A patch of 65 vertices fits, with its border.
pub(super) const SIDE: usize = 72;
/// The samples that the kernels take at once.
pub(super) const LANES: usize = 8;
/// The points that noise takes at once.
const BATCH: usize = 32;

/// A list of positions. If they are a whole window, noise is made the quicker way.
///
/// The two ways differ in the last bits, so each use of a field must keep to one.
pub(super) struct Places<'a> {
    pub(super) points: &'a [[f64; 2]],
    pub(super) window: Option<Window>,
}

impl Places<'_> {
    /// Fills the start of each plane with its noise. A plane must have room for whole [`BATCH`]es.
    pub(super) fn sample<const N: usize>(&self, mut fields: [(&Noise2, &mut [f32; PLANE]); N]) {
        if let Some(window) = self.window {
            return fields.into_iter().for_each(|(noise, out)| window.sample(noise, out));
        }
        let mut near = [[0.0; 2]; 8 * BATCH];
        for (points, first) in self.points.chunks(near.len()).zip((0..).step_by(near.len())) {
            // Noise has the same bits for equal numbers, and is far quicker for whole batches of `f32`.
            let mut fits = true;
            for (near, point) in near.iter_mut().zip(points) {
                *near = per_axis(|axis| point[axis] as f32);
                fits &= per_axis(|axis| f64::from(near[axis])) == *point;
            }
            let padded = points.len().next_multiple_of(BATCH);
            for (noise, out) in &mut fields {
                let sampled = if fits {
                    noise.sample_slice(&near[..padded], &mut out[first..][..padded])
                } else {
                    noise.sample_slice(points, &mut out[first..][..points.len()])
                };
                sampled.expect("the lengths are equal");
            }
        }
    }

    pub(super) fn sample_field(&self, field: &Field<2>, out: &mut [f32]) {
        field.sample_slice(self.points, out).expect("the lengths are equal");
    }
}

/// Samples in columns and rows that need not be evenly spaced. Its planes have rows of whole [`LANES`].
pub(super) struct Grid {
    /// The x of each column and the y of each row, rising.
    pub(super) lines: [[i64; SIDE]; 2],
    pub(super) size: [usize; 2],
}

impl Grid {
    pub(super) fn of(window: Window) -> Self {
        let lines = per_axis(|axis| core::array::from_fn(|n| window.origin[axis] + n as i64 * window.stride));
        Self { lines, size: window.size }
    }

    pub(super) fn pitch(&self) -> usize {
        self.size[0].next_multiple_of(LANES)
    }

    /// The length of a plane.
    pub(super) fn len(&self) -> usize {
        self.pitch() * self.size[1]
    }

    pub(super) fn bounds(&self) -> Rect {
        Rect { min: per_axis(|axis| self.lines[axis][0]), max: per_axis(|axis| self.lines[axis][self.size[axis] - 1]) }
    }

    /// Writes the position of every sample of a plane, and returns them.
    pub(super) fn points<'a>(&self, points: &'a mut [[f64; 2]]) -> &'a [[f64; 2]] {
        let points = &mut points[..self.len()];
        let xs = self.lines[0].map(|x| x as f64);
        for (row, &y) in points.chunks_mut(self.pitch()).zip(&self.lines[1]) {
            for (point, &x) in row.iter_mut().zip(&xs) {
                *point = [x, y as f64];
            }
        }
        points
    }
}
