use crate::block::Points;
use crate::lanes::BLOCK;

/// A checked grid or a part of one, padded to four axes.
#[derive(Clone, Copy)]
pub(crate) struct Window {
    pub(crate) origin: [i64; 4],
    pub(crate) size: [usize; 4],
    pub(crate) stride: u32,
}

impl Window {
    pub(crate) fn len(&self) -> usize {
        if self.size.contains(&0) { 0 } else { self.size.iter().product() }
    }

    #[inline]
    fn place(&self, axis: usize, index: usize) -> i64 {
        self.origin[axis].wrapping_add((index as i64).wrapping_mul(self.stride.into()))
    }

    /// Writes the coordinates along `axis`, from the index `start` on.
    #[inline(always)]
    pub(crate) fn places(&self, axis: usize, start: usize, out: &mut [f64]) {
        let first = self.place(axis, start);
        // Below this, whole numbers add exactly as floats, and vectors can do that.
        if first.unsigned_abs() < 1 << 52 {
            let (first, stride) = (first as f64, f64::from(self.stride));
            (0..BLOCK as i32).zip(out).for_each(|(n, place)| *place = first + f64::from(n) * stride);
        } else {
            (start..).zip(out).for_each(|(index, place)| *place = self.place(axis, index) as f64);
        }
    }

    /// The part that has at most `count` points along `axis`, from the index `start` on.
    pub(crate) fn part(mut self, axis: usize, start: usize, count: usize) -> Self {
        self.origin[axis] = self.place(axis, start);
        self.size[axis] = count.min(self.size[axis] - start);
        self
    }

    /// Cuts the window into tiles of at most `most` points along each axis. `visit` also gets the index, in the
    /// window's buffer, of a tile's first point.
    pub(crate) fn tiles(&self, most: [usize; 3], visit: &mut dyn FnMut(&Self, usize)) {
        let [width, height, depth, _] = self.size;
        for w in 0..if self.len() == 0 { 0 } else { self.size[3] } {
            for z in (0..depth).step_by(most[2]) {
                for y in (0..height).step_by(most[1]) {
                    let band = self.part(3, w, 1).part(2, z, most[2]).part(1, y, most[1]);
                    for x in (0..width).step_by(most[0]) {
                        visit(&band.part(0, x, most[0]), ((w * depth + z) * height + y) * width + x);
                    }
                }
            }
        }
    }

    /// Loads a block with the points from the index `start` on.
    pub(crate) fn load(&self, start: usize, points: &mut Points) {
        points.len = BLOCK.min(self.len() - start);
        let mut done = 0;
        while done < points.len {
            let (column, mut row) = ((start + done) % self.size[0], (start + done) / self.size[0]);
            let run = done..points.len.min(done + self.size[0] - column);
            self.places(0, column, &mut points.places[0].0[run.clone()]);
            for axis in 1..4 {
                points.places[axis].0[run.clone()].fill(self.place(axis, row % self.size[axis]) as f64);
                row /= self.size[axis];
            }
            done = run.end;
        }
    }

    /// Cuts the window across its slowest axis, and has the threads fill the parts.
    #[cfg(feature = "threads")]
    pub(crate) fn share(&self, pool: &crate::ThreadPool, fill: &(dyn Fn(&Self, &mut [f32]) + Sync), out: &mut [f32]) {
        /// Less than this is done before a thread has woken.
        const LEAST_POINTS: usize = 4096;
        if out.len() <= LEAST_POINTS || pool.threads() == 1 {
            return fill(self, out);
        }
        let axis = (0..4).rfind(|&axis| self.size[axis] > 1).unwrap_or(0);
        let slab = out.len() / self.size[axis];
        let slabs = self.size[axis].div_ceil(4 * pool.threads()).max(LEAST_POINTS.div_ceil(slab));
        pool.for_each(out.chunks_mut(slabs * slab).enumerate(), |(n, out)| {
            fill(&self.part(axis, n * slabs, slabs), out);
        });
    }
}
