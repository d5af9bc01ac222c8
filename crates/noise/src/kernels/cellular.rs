//! Steven Worley's cellular noise, with one point anywhere in each cell.
//!
//! The cells that touch a point's own are all measured, without a branch. Now and then a cell beyond them could hold
//! something closer; the search then works outwards, and skips a cell only if no lane could gain from it. So the result
//! is that of searching everywhere, whichever points share a vector.

use super::{Kernel, Sample, join, scramble};
use crate::lanes::Lanes;
use crate::layer::{Layer, Spot};
use crate::{CellValue, Metric};

/// Each turns a cell's key into one of its random numbers: the three coordinates of its point, and its id.
const MULTIPLIERS: [u32; 4] = [0x2C1B_3C6D, 0x297A_2D39, 0x7FEB_352D, 0x846C_A68B];
const PER_WORD: f32 = 1.0 / (1_u64 << 32) as f32;
/// Cells along an axis, by rising distance; positive is towards the nearer neighbour. Of the two points that are
/// surely there, the farther is under 3 away by either metric, and the cells beyond these are at least that far.
const OUTWARDS: [i8; 7] = [0, 1, -1, 2, -2, 3, -3];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Cells {
    pub(crate) value: CellValue,
    pub(crate) metric: Metric,
    pub(crate) jitter: f32,
}

/// A cell's point, as seen from a column.
#[derive(Clone, Copy)]
pub(crate) struct Candidate<L: Lanes> {
    key: L::U,
    /// The shares of x and z in the distance.
    level: L::F,
    height: L::F,
}

#[derive(Clone, Copy)]
pub(crate) struct Best<L: Lanes> {
    /// The winner's distance.
    first: L::F,
    /// The runner-up's distance, or the winner's id.
    other: L::F,
}

impl<L: Lanes> Best<L> {
    #[inline(always)]
    fn none(l: L) -> Self {
        Self { first: l.float(f32::MAX), other: l.float(f32::MAX) }
    }
}

/// The walk along one axis, from the nearer neighbour on.
#[derive(Clone, Copy)]
struct Sweep<L: Lanes> {
    axis: usize,
    key: L::U,
    key_step: L::U,
    step: L::F,
    /// To the nearer neighbour and to the farther.
    gaps: [L::F; 2],
}

impl<L: Lanes> Sweep<L> {
    #[inline(always)]
    fn new(l: L, layer: &Layer, axis: usize, Spot { cell, fraction: below }: Spot<L>) -> Self {
        let above = l.float(1.0) - below;
        let downwards = l.less(below, above);
        Self {
            axis,
            key: layer.key::<L>(axis, cell),
            key_step: l.pick_word(downwards, l.word(layer.step(axis, -1)), l.word(layer.step(axis, 1))),
            step: l.pick(downwards, l.float(-1.0), l.float(1.0)),
            gaps: [l.min(below, above), l.max(below, above)],
        }
    }

    /// The least distance along the axis to anything in the cell.
    #[inline(always)]
    fn gap(&self, l: L, out: i8) -> L::F {
        match out {
            0 => l.float(0.0),
            1.. => self.gaps[0] + f32::from(out - 1),
            _ => self.gaps[1] + f32::from(-out - 1),
        }
    }

    /// The cell's key and its middle.
    #[inline(always)]
    fn cell(&self, l: L, layer: &Layer, out: i8) -> (L::U, L::F) {
        (layer.seal(l, self.axis, [self.key + self.key_step * out as u32])[0], self.step * f32::from(out) + 0.5)
    }
}

impl Cells {
    pub(crate) fn range(self, dimensions: usize) -> [f32; 2] {
        // The corners of the own cell bound the nearest point, and those of the nearer neighbour the second.
        let (own, others) = (0.5 + 0.5 * self.jitter, dimensions as f32 - 1.0);
        let along = if self.value == CellValue::Nearest { own } else { own + 0.5 };
        match (self.value, self.metric) {
            (CellValue::Id, _) => [-1.0, 1.0],
            (_, Metric::Euclidean) => [0.0, libm::sqrtf(along * along + others * own * own)],
            (_, Metric::Manhattan) => [0.0, along + others * own],
        }
    }

    /// One axis's share of a distance, before any square root.
    #[inline(always)]
    fn share<L: Lanes>(self, l: L, offset: L::F) -> L::F {
        if self.metric == Metric::Euclidean { offset * offset } else { l.abs(offset) }
    }

    /// A coordinate of the point of the cell with this key and middle.
    #[inline(always)]
    fn point<L: Lanes>(self, l: L, axis: usize, key: L::U, middle: L::F) -> L::F {
        middle + l.signed(key * MULTIPLIERS[axis]) * (self.jitter * PER_WORD)
    }

    /// The point of a cell, given the cell's key and middle along each axis.
    #[inline(always)]
    fn candidate<L: Lanes, const D: usize>(self, l: L, spots: &[Spot<L>; 4], cell: [(L::U, L::F); 3]) -> Candidate<L> {
        let [(key_x, middle_x), (key_y, middle_y), (key_z, middle_z)] = cell;
        let key = scramble::<L>(join::<L, D>(key_y, if D == 2 { key_x } else { key_x ^ key_z }));
        let mut level = self.share(l, spots[0].fraction - self.point(l, 0, key, middle_x));
        if D == 3 {
            level = level + self.share(l, spots[2].fraction - self.point(l, 2, key, middle_z));
        }
        Candidate { key, level, height: self.point(l, 1, key, middle_y) }
    }

    /// The points of the own cell and of those that touch it, in `N` planes. They serve any height within the cell.
    #[inline(always)]
    pub(crate) fn neighbours<L: Lanes, const D: usize, const N: usize>(
        self,
        l: L,
        layer: &Layer,
        spots: &[Spot<L>; 4],
    ) -> [[[Candidate<L>; 3]; 3]; N] {
        let mut sides = [[(l.word(0), l.float(0.0)); 3]; 3];
        for axis in 0..D {
            let key = layer.key::<L>(axis, spots[axis].cell);
            let keys = layer.seal(l, axis, [key + layer.step(axis, -1), key, key + layer.step(axis, 1)]);
            sides[axis] = [(keys[0], l.float(-0.5)), (keys[1], l.float(0.5)), (keys[2], l.float(1.5))];
        }
        let mut planes = [[[Candidate { key: l.word(0), level: l.float(0.0), height: l.float(0.0) }; 3]; 3]; N];
        for (plane, z) in planes.iter_mut().zip(sides[2]) {
            for (row, y) in plane.iter_mut().zip(sides[1]) {
                let [left, middle, right] = sides[0];
                *row = [
                    self.candidate::<L, D>(l, spots, [left, y, z]),
                    self.candidate::<L, D>(l, spots, [middle, y, z]),
                    self.candidate::<L, D>(l, spots, [right, y, z]),
                ];
            }
        }
        planes
    }

    /// Copies to the front those of `points` that could matter at some height from `low` to `high`, and counts them.
    #[inline(always)]
    pub(crate) fn prune<L: Lanes>(self, l: L, points: &mut [Candidate<L>], [low, high]: [L::F; 2]) -> usize {
        let mut worst = Best::none(l);
        for point in &*points {
            let farthest = point.level + self.share(l, l.max(high - point.height, point.height - low));
            worst =
                Best { first: l.min(worst.first, farthest), other: l.min(worst.other, l.max(worst.first, farthest)) };
        }
        let mut kept = 0;
        for n in 0..points.len() {
            let Candidate { level, height, .. } = points[n];
            let nearest = level + self.share(l, l.min(l.max(height, low), high) - height);
            if l.any(!l.less(self.limit(worst), nearest)) {
                points[kept] = points[n];
                kept += 1;
            }
        }
        kept
    }

    /// What no cell beyond the neighbours comes closer than, for heights from `low` to `high`.
    #[inline(always)]
    pub(crate) fn beyond<L: Lanes, const D: usize>(self, l: L, spots: &[Spot<L>; 4], [low, high]: [L::F; 2]) -> L::F {
        let (mut low, mut high) = (l.min(low, spots[0].fraction), l.max(high, spots[0].fraction));
        if D == 3 {
            (low, high) = (l.min(low, spots[2].fraction), l.max(high, spots[2].fraction));
        }
        self.share(l, l.min(low, l.float(1.0) - high) + 1.0)
    }

    /// The noise, given the best of all points.
    #[inline(always)]
    pub(crate) fn report<L: Lanes>(self, l: L, best: Best<L>) -> L::F {
        match self.value {
            CellValue::Nearest => self.finish(l, best.first),
            CellValue::Second => self.finish(l, best.other),
            CellValue::Difference => self.finish(l, best.other) - self.finish(l, best.first),
            CellValue::Id => best.other,
        }
    }

    /// Takes in the cells that do not touch the own one.
    #[inline(always)]
    pub(crate) fn sweep<L: Lanes, const D: usize>(
        self,
        l: L,
        layer: &Layer,
        spots: &[Spot<L>; 4],
        mut best: Best<L>,
    ) -> Best<L> {
        let across = Sweep::new(l, layer, 0, spots[0]);
        let upward = Sweep::new(l, layer, 1, spots[1]);
        let inward = Sweep::new(l, layer, 2, spots[2]);
        for &z in &OUTWARDS[..if D == 2 { 1 } else { OUTWARDS.len() }] {
            let gap = self.share(l, inward.gap(l, z));
            if !l.any(!l.less(self.limit(best), gap)) {
                break;
            }
            for x in OUTWARDS {
                let gap = gap + self.share(l, across.gap(l, x));
                if !l.any(!l.less(self.limit(best), gap)) {
                    break;
                }
                for &y in &OUTWARDS[if x.abs().max(z.abs()) < 2 { 3 } else { 0 }..] {
                    if !l.any(!l.less(self.limit(best), gap + self.share(l, upward.gap(l, y)))) {
                        break;
                    }
                    let cell = [across.cell(l, layer, x), upward.cell(l, layer, y), inward.cell(l, layer, z)];
                    best = self.consider(l, best, self.candidate::<L, D>(l, spots, cell), spots[1].fraction);
                }
            }
        }
        best
    }

    /// The best of `points` at each of `R` heights.
    #[inline(always)]
    pub(crate) fn best_of<L: Lanes, const R: usize>(
        self,
        l: L,
        points: &[Candidate<L>],
        heights: [L::F; R],
    ) -> [Best<L>; R] {
        // A constant in each arm keeps the choice out of the loop.
        match self.value {
            CellValue::Nearest => Self { value: CellValue::Nearest, ..self }.consider_all(l, points, heights),
            CellValue::Id => Self { value: CellValue::Id, ..self }.consider_all(l, points, heights),
            _ => Self { value: CellValue::Second, ..self }.consider_all(l, points, heights),
        }
    }

    #[inline(always)]
    fn consider_all<L: Lanes, const R: usize>(self, l: L, points: &[Candidate<L>], heights: [L::F; R]) -> [Best<L>; R] {
        let mut bests = [Best::none(l); R];
        for &point in points {
            for row in 0..R {
                bests[row] = self.consider(l, bests[row], point, heights[row]);
            }
        }
        bests
    }

    /// Takes in one more point.
    #[inline(always)]
    fn consider<L: Lanes>(self, l: L, Best { first, other }: Best<L>, point: Candidate<L>, height: L::F) -> Best<L> {
        let distance = point.level + self.share(l, height - point.height);
        let other = match self.value {
            CellValue::Nearest => other,
            CellValue::Second | CellValue::Difference => l.min(other, l.max(first, distance)),
            CellValue::Id => {
                let id = l.signed(point.key * MULTIPLIERS[3]) * (2.0 * PER_WORD);
                // The lower id wins a tie, so that the order of the search does not show.
                l.pick(l.less(distance, first), id, l.pick(l.less(first, distance), other, l.min(id, other)))
            }
        };
        Best { first: l.min(first, distance), other }
    }

    /// The distance beyond which no other point matters.
    #[inline(always)]
    pub(crate) fn limit<L: Lanes>(self, best: Best<L>) -> L::F {
        if matches!(self.value, CellValue::Second | CellValue::Difference) { best.other } else { best.first }
    }

    #[inline(always)]
    fn finish<L: Lanes>(self, l: L, distance: L::F) -> L::F {
        if self.metric == Metric::Euclidean { l.sqrt(distance) } else { distance }
    }

    #[inline(always)]
    fn search<L: Lanes, const D: usize, const N: usize>(self, l: L, layer: &Layer, spots: [Spot<L>; 4]) -> L::F {
        let (mut best, height) = (Best::none(l), spots[1].fraction);
        for plane in &self.neighbours::<L, D, N>(l, layer, &spots) {
            for &[left, middle, right] in plane {
                best = self.consider(l, best, left, height);
                best = self.consider(l, best, middle, height);
                best = self.consider(l, best, right, height);
            }
        }
        if l.any(!l.less(self.limit(best), self.beyond::<L, D>(l, &spots, [height; 2]))) {
            best = self.sweep::<L, D>(l, layer, &spots, best);
        }
        self.report(l, best)
    }

    /// The commonest options, with this jitter. Where they equal these, using them gives a copy without choices.
    #[inline(always)]
    pub(crate) fn usual(self) -> Self {
        Self { value: CellValue::Nearest, metric: Metric::Euclidean, ..self }
    }

    #[inline(always)]
    pub(crate) fn is_usual(self) -> bool {
        self.value == CellValue::Nearest && self.metric == Metric::Euclidean
    }
}

impl Kernel for Cells {
    const IS_CHAIN: bool = false;

    /// The value also stands in for the slope, which only a slope-damped sum reads.
    #[inline(always)]
    fn sample<L: Lanes, const D: usize>(self, l: L, layer: &Layer, spots: [Spot<L>; 4]) -> Sample<L> {
        let value = match self.is_usual() {
            true if const { D == 2 } => self.usual().search::<L, D, 1>(l, layer, spots),
            false if const { D == 2 } => self.search::<L, D, 1>(l, layer, spots),
            true => self.usual().search::<L, D, 3>(l, layer, spots),
            false => self.search::<L, D, 3>(l, layer, spots),
        };
        let mut sample = Sample::flat(l, value);
        sample.slope[0] = value;
        sample
    }
}

#[cfg(test)]
mod tests {
    use std::vec::Vec;

    use super::*;
    use crate::lanes::{One, Word};
    use crate::stack::{Stack, mix};
    use crate::{Kind, Noise, NoiseOptions};

    /// Measures to the point of every cell within four, in f64, and sorts.
    fn brute_force<const D: usize>(stack: &Stack, place: [f64; D]) -> f64 {
        let (layer, cells) = (stack.layers::<D>(0).current(), stack.cells);
        let spots: [_; D] = core::array::from_fn(|axis| layer.axes[axis].locate(place[axis]));
        let mut found: Vec<_> = (0..9_i32.pow(D as u32))
            .map(|n| {
                let offsets: [i32; D] = core::array::from_fn(|axis| n / 9_i32.pow(axis as u32) % 9 - 4);
                let key = |axis: usize| layer.sealed(axis, spots[axis].cell.0.wrapping_add_signed(offsets[axis]));
                let key = scramble::<One>(join::<One, D>(Word(key(1)), Word(key(0) ^ if D == 3 { key(2) } else { 0 })));
                let random = |which: usize| f64::from((key * MULTIPLIERS[which]).0 as i32) / 2_f64.powi(32);
                let apart = (0..D).map(|axis| {
                    f64::from(offsets[axis]) + 0.5 + random(axis) * f64::from(cells.jitter)
                        - f64::from(spots[axis].fraction)
                });
                match cells.metric {
                    Metric::Euclidean => (apart.map(|d| d * d).sum::<f64>().sqrt(), 2.0 * random(3)),
                    Metric::Manhattan => (apart.map(f64::abs).sum(), 2.0 * random(3)),
                }
            })
            .collect();
        found.select_nth_unstable_by(1, |a, b| a.0.total_cmp(&b.0));
        match cells.value {
            CellValue::Nearest => found[0].0,
            CellValue::Second => found[1].0,
            CellValue::Difference => found[1].0 - found[0].0,
            CellValue::Id => found[0].1,
        }
    }

    fn compare<const D: usize>(options: NoiseOptions, count: u64) {
        let noise = Noise::<D>::new(6, options).unwrap();
        for n in 0..count {
            let place = core::array::from_fn(|axis| (mix(n * 4 + axis as u64) >> 30) as f64 / 1024.0 - 8e6);
            let expected = brute_force::<D>(&noise.stack, place);
            assert!((f64::from(noise.sample(place)) - expected).abs() < 2e-6, "{place:?}, {options:?}");
        }
    }

    #[test]
    fn equals_a_brute_force_search() {
        for value in [CellValue::Nearest, CellValue::Second, CellValue::Difference, CellValue::Id] {
            for metric in [Metric::Euclidean, Metric::Manhattan] {
                let options =
                    NoiseOptions::new(Kind::Cellular).with_frequency(0.77).with_cell_value(value).with_metric(metric);
                for options in [options, options.with_jitter(0.4).with_period([4.0, 0.0, 9.0])] {
                    compare::<2>(options, 10_000);
                    compare::<3>(options, 2000);
                }
            }
        }
    }
}
