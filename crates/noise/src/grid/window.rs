//! A checked grid, and the ways to cut it up.

use crate::batch::Points;
use crate::block::BLOCK;

/// Below this, whole numbers add exactly as floats, with room for the steps of a block.
const EXACT_IN_F64: u64 = 1 << 52;

/// A checked grid or a part of one, padded to four axes.
#[derive(Clone, Copy)]
pub(crate) struct Window {
    pub(crate) origin: [i64; 4],
    pub(crate) size: [usize; 4],
    pub(crate) stride: u32,
}

impl Window {
    pub(crate) fn len(&self) -> usize {
        // The other sides of an empty grid can be so long that their product overflows.
        if self.size.contains(&0) { 0 } else { self.size.iter().product() }
    }

    #[inline]
    fn coordinate(&self, axis: usize, index: usize) -> i64 {
        self.origin[axis].wrapping_add((index as i64).wrapping_mul(self.stride.into()))
    }

    /// The coordinate at the index `start`, if those of a block from there on can be stepped to exactly as floats.
    #[inline(always)]
    pub(super) fn exact_start(&self, axis: usize, start: usize) -> Option<f64> {
        let first = self.coordinate(axis, start);
        (first.unsigned_abs() < EXACT_IN_F64).then_some(first as f64)
    }

    /// Writes up to a block of the coordinates along `axis`, from the index `start` on.
    #[inline(always)]
    pub(crate) fn coordinates(&self, axis: usize, start: usize, out: &mut [f64]) {
        if let Some(first) = self.exact_start(axis, start) {
            // Every instruction set can convert an `i32` and add floats in vectors, but few can convert an `i64`.
            let stride = f64::from(self.stride);
            (0..BLOCK as i32).zip(out).for_each(|(n, out)| *out = first + f64::from(n) * stride);
        } else {
            (start..).zip(out).for_each(|(index, out)| *out = self.coordinate(axis, index) as f64);
        }
    }

    /// The part that has at most `count` points along `axis`, from the index `start` on.
    pub(crate) fn part(mut self, axis: usize, start: usize, count: usize) -> Self {
        self.origin[axis] = self.coordinate(axis, start);
        self.size[axis] = count.min(self.size[axis] - start);
        self
    }

    /// Cuts the window into tiles of at most `max_size` points along x, y and z. `visit` also gets the index, in the
    /// window's buffer, of a tile's first point.
    pub(crate) fn for_each_tile(&self, max_size: [usize; 3], visit: &mut dyn FnMut(&Self, usize)) {
        if self.len() == 0 {
            return;
        }
        let [width, height, depth, volumes] = self.size;
        for w in 0..volumes {
            for z in (0..depth).step_by(max_size[2]) {
                for y in (0..height).step_by(max_size[1]) {
                    let band = self.part(3, w, 1).part(2, z, max_size[2]).part(1, y, max_size[1]);
                    for x in (0..width).step_by(max_size[0]) {
                        visit(&band.part(0, x, max_size[0]), ((w * depth + z) * height + y) * width + x);
                    }
                }
            }
        }
    }

    /// Loads a block with the points from the index `start` on.
    pub(crate) fn load(&self, start: usize, points: &mut Points) {
        points.len = BLOCK.min(self.len() - start);
        let mut done = 0;
        // One run of a row at a time, in which only x changes.
        while done < points.len {
            let column = (start + done) % self.size[0];
            let mut row = (start + done) / self.size[0];
            let run = done..points.len.min(done + self.size[0] - column);
            self.coordinates(0, column, &mut points.coordinates[0].0[run.clone()]);
            for axis in 1..4 {
                points.coordinates[axis].0[run.clone()].fill(self.coordinate(axis, row % self.size[axis]) as f64);
                row /= self.size[axis];
            }
            done = run.end;
        }
    }

    /// Cuts the window into parts, and has the threads call `fill` on each.
    #[cfg(feature = "threads")]
    pub(crate) fn fill_parallel(
        &self,
        pool: &crate::ThreadPool,
        fill: &(dyn Fn(&Self, &mut [f32]) + Sync),
        out: &mut [f32],
    ) {
        /// Less than this is done before a thread has woken.
        const MIN_POINTS: usize = 4096;
        /// With several parts each, the others can make up for a thread that starts late.
        const PARTS_PER_THREAD: usize = 4;

        if out.len() <= MIN_POINTS || pool.threads() == 1 {
            return fill(self, out);
        }
        // Cuts across the slowest axis leave each part one piece of the buffer.
        let axis = (0..4).rfind(|&axis| self.size[axis] > 1).unwrap_or(0);
        let points_per_slice = out.len() / self.size[axis];
        let even_share = self.size[axis].div_ceil(PARTS_PER_THREAD * pool.threads());
        let slices = even_share.max(MIN_POINTS.div_ceil(points_per_slice));
        pool.for_each(out.chunks_mut(slices * points_per_slice).enumerate(), |(n, out)| {
            fill(&self.part(axis, n * slices, slices), out);
        });
    }
}
