//! Steven Worley's cellular noise, with one point anywhere in each cell.
//!
//! The search works outwards and skips a cell only if no lane could find a closer point in it. So the result is that
//! of searching everywhere, whichever points share a vector.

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

/// The walk along one axis, for points whose fractions lie in a range.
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
    fn new(l: L, layer: &Layer, axis: usize, cell: L::U, [low, high]: [L::F; 2]) -> Self {
        let above = l.float(1.0) - high;
        let downwards = l.less(low, above);
        Self {
            axis,
            key: layer.key::<L>(axis, cell),
            key_step: l.pick_word(downwards, l.word(layer.step(axis, -1)), l.word(layer.step(axis, 1))),
            step: l.pick(downwards, l.float(-1.0), l.float(1.0)),
            gaps: [l.min(low, above), l.max(low, above)],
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

    /// The noise at `R` rising heights within the cell of `y`, whose own fraction is not used.
    #[inline(always)]
    pub(crate) fn search<L: Lanes, const D: usize, const R: usize>(
        self,
        l: L,
        layer: &Layer,
        [x, y, z, _]: [Spot<L>; 4],
        heights: &[L::F; R],
    ) -> [L::F; R] {
        let across = Sweep::new(l, layer, 0, x.cell, [x.fraction; 2]);
        let upward = Sweep::new(l, layer, 1, y.cell, [heights[0], heights[R - 1]]);
        let inward = Sweep::new(l, layer, 2, z.cell, [z.fraction; 2]);
        let mut limit = l.float(f32::MAX);
        // The runner-up's distance, or the winner's id.
        let (mut first, mut other) = ([limit; R], [limit; R]);

        for &out in &OUTWARDS[..if D == 2 { 1 } else { OUTWARDS.len() }] {
            let gap = self.share(l, inward.gap(l, out));
            if !l.any(!l.less(limit, gap)) {
                break;
            }
            let (key, middle_z) = if D == 2 { (l.word(0), gap) } else { inward.cell(l, layer, out) };
            for out in OUTWARDS {
                let gap = gap + self.share(l, across.gap(l, out));
                if !l.any(!l.less(limit, gap)) {
                    break;
                }
                let (key_x, middle_x) = across.cell(l, layer, out);
                for out in OUTWARDS {
                    if !l.any(!l.less(limit, gap + self.share(l, upward.gap(l, out)))) {
                        break;
                    }
                    let (key_y, middle_y) = upward.cell(l, layer, out);
                    let key = scramble::<L>(join::<L, D>(key_y, key ^ key_x));
                    let mut level = self.share(l, x.fraction - self.point(l, 0, key, middle_x));
                    if D == 3 {
                        level = level + self.share(l, z.fraction - self.point(l, 2, key, middle_z));
                    }
                    let (height, mut distances) = (self.point(l, 1, key, middle_y), [level; R]);
                    for row in 0..R {
                        distances[row] = level + self.share(l, heights[row] - height);
                    }
                    limit = self.consider(l, key, distances, &mut first, &mut other);
                }
            }
        }
        for row in 0..R {
            first[row] = match self.value {
                CellValue::Nearest => self.finish(l, first[row]),
                CellValue::Second => self.finish(l, other[row]),
                CellValue::Difference => self.finish(l, other[row]) - self.finish(l, first[row]),
                CellValue::Id => other[row],
            };
        }
        first
    }

    /// Takes in one more point, and returns the distance beyond which no other matters.
    #[inline(always)]
    fn consider<L: Lanes, const R: usize>(
        self,
        l: L,
        key: L::U,
        distances: [L::F; R],
        first: &mut [L::F; R],
        other: &mut [L::F; R],
    ) -> L::F {
        let needs_second = matches!(self.value, CellValue::Second | CellValue::Difference);
        if needs_second {
            for row in 0..R {
                other[row] = l.min(other[row], l.max(first[row], distances[row]));
            }
        } else if self.value == CellValue::Id {
            let id = l.signed(key * MULTIPLIERS[3]) * (2.0 * PER_WORD);
            for row in 0..R {
                // The lower id wins a tie, so that the order of the search does not show.
                let if_not_closer = l.pick(l.less(first[row], distances[row]), other[row], l.min(id, other[row]));
                other[row] = l.pick(l.less(distances[row], first[row]), id, if_not_closer);
            }
        }
        for row in 0..R {
            first[row] = l.min(first[row], distances[row]);
        }
        let mut limits = if needs_second { *other } else { *first };
        let mut half = R / 2;
        while half > 0 {
            for row in 0..half {
                limits[row] = l.max(limits[row], limits[row + half]);
            }
            half /= 2;
        }
        limits[0]
    }

    #[inline(always)]
    fn finish<L: Lanes>(self, l: L, distance: L::F) -> L::F {
        if self.metric == Metric::Euclidean { l.sqrt(distance) } else { distance }
    }
}

impl Kernel for Cells {
    /// The value also stands in for the slope, which only a slope-damped sum reads.
    #[inline(always)]
    fn sample<L: Lanes, const D: usize>(self, l: L, layer: &Layer, spots: [Spot<L>; 4]) -> Sample<L> {
        let [value] = self.search::<L, D, 1>(l, layer, spots, &[spots[1].fraction]);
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
    use crate::{Kind, Noise, Options};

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

    fn compare<const D: usize>(options: &Options, count: u64) {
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
                    Options::new(Kind::Cellular).with_frequency(0.77).with_cell_value(value).with_metric(metric);
                for options in [options, options.with_jitter(0.4).with_period([4.0, 0.0, 9.0])] {
                    compare::<2>(&options, 10_000);
                    compare::<3>(&options, 2000);
                }
            }
        }
    }
}
