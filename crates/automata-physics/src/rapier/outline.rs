//! The outline of the land in a tile: marching squares (Lorensen and Cline), thinned as Douglas and Peucker do.

use alloc::vec::Vec;

use crate::math::low_bits;

/// The squares along a tile. Their corners are the centres of cells, so a tile reads one cell more each way.
pub(super) const SIDE: i32 = 32;

/// A level or upright stretch of this many half cells keeps its ends, so that floors and walls are exact.
const STRAIGHT: i32 = 14;
/// How far the outline may stray elsewhere, squared, in half cells: 0.8 cells, which turns stairs into a slope.
const TOLERANCE_SQUARED: f32 = 2.56;

/// Counterclockwise from the bottom left. Edge `k` of a square runs from corner `k` to the next.
const CORNERS: [[i32; 2]; 4] = [[0, 0], [1, 0], [1, 1], [0, 1]];
/// The middle of each edge in half cells, and the way to the square across it.
const MIDDLES: [[i32; 2]; 4] = [[1, 0], [2, 1], [1, 2], [0, 1]];
const ACROSS: [[i32; 2]; 4] = [[0, -1], [1, 0], [0, 1], [-1, 0]];

/// Lines with the land on their left, in half cells from the centre of the tile's first cell.
#[derive(Default)]
pub(super) struct Outline {
    pub(super) points: Vec<[i32; 2]>,
    pub(super) segments: Vec<[u32; 2]>,
    /// Some cells along them.
    pub(super) samples: Vec<[i32; 2]>,
    chain: Vec<[i32; 2]>,
}

impl Outline {
    pub(super) fn trace(&mut self, rows: &[u64]) {
        self.points.clear();
        self.segments.clear();
        self.samples.clear();
        let is_land = |[x, y]: [i32; 2], corner: usize| {
            rows[(y + CORNERS[corner % 4][1]) as usize] >> (x + CORNERS[corner % 4][0]) & 1 != 0
        };
        // Every loop enters some square from below.
        let mut unvisited: [u64; SIDE as usize] = core::array::from_fn(|y| rows[y] & !(rows[y] >> 1) & low_bits(SIDE));
        for along in 0..SIDE {
            for (edge, square) in [[along, 0], [SIDE - 1, along], [along, SIDE - 1], [0, along]].into_iter().enumerate()
            {
                if is_land(square, edge) && !is_land(square, edge + 1) {
                    self.follow(square, edge, &is_land, &mut unvisited);
                }
            }
        }
        for y in 0..SIDE {
            while let Some(x) = (unvisited[y as usize] != 0).then(|| unvisited[y as usize].trailing_zeros()) {
                self.follow([x as i32, y], 0, &is_land, &mut unvisited);
            }
        }
    }

    /// Walks until the line leaves the tile or closes. Cells that meet at a corner count as joined.
    fn follow(
        &mut self,
        first: [i32; 2],
        first_edge: usize,
        is_land: &impl Fn([i32; 2], usize) -> bool,
        unvisited: &mut [u64],
    ) {
        let middle = |[x, y]: [i32; 2], edge: usize| [2 * x + MIDDLES[edge][0], 2 * y + MIDDLES[edge][1]];
        let (mut square, mut edge, mut heading) = (first, first_edge, [0; 2]);
        self.chain.clear();
        self.chain.push(middle(square, edge));
        for turn in 0.. {
            if edge == 0 {
                unvisited[square[1] as usize] &= !(1 << square[0]);
            }
            if turn % 8 == 0 {
                self.samples.push(crate::math::add(square, CORNERS[edge]));
            }
            let exit = (edge + 1..edge + 4).find(|&exit| is_land(square, exit + 1)).unwrap_or(edge + 3) % 4;
            let step = [0, 1].map(|axis| MIDDLES[exit][axis] - MIDDLES[edge][axis]);
            if core::mem::replace(&mut heading, step) == step {
                self.chain.pop();
            }
            self.chain.push(middle(square, exit));
            (square, edge) = (crate::math::add(square, ACROSS[exit]), (exit + 2) % 4);
            if (square, edge) == (first, first_edge) || square.iter().any(|along| !(0..SIDE).contains(along)) {
                break;
            }
        }
        self.add_chain();
    }

    fn add_chain(&mut self) {
        let (chain, first) = (&self.chain, self.points.len() as u32);
        let (last, is_loop) = (chain.len() - 1, chain.first() == chain.last());
        let is_straight =
            |[a, b]: [[i32; 2]; 2]| (0..2).any(|it| a[it] == b[it] && (a[1 - it] - b[1 - it]).abs() >= STRAIGHT);
        // A speck would be thinned to nothing.
        let is_kept = |at: usize| {
            at == last
                || is_loop && last <= 8
                || is_straight([chain[at - 1], chain[at]])
                || is_straight([chain[at], chain[at + 1]])
        };
        self.points.push(chain[0]);
        let mut from = 0;
        for to in (1..=last).filter(|&at| is_kept(at)) {
            thin(&chain[from..=to], &mut self.points);
            from = to;
        }
        if is_loop {
            self.points.pop();
        }
        let end = self.points.len() as u32;
        self.segments.extend((first + 1..end).map(|to| [to - 1, to]));
        self.segments.extend((is_loop && end - first > 1).then_some([end - 1, first]));
    }
}

/// Appends the points after the first that are needed to stay within the tolerance.
fn thin(chain: &[[i32; 2]], kept: &mut Vec<[i32; 2]>) {
    let (a, b) = (chain[0], chain[chain.len() - 1]);
    let distance_squared = |point: [i32; 2]| {
        let [along, to] = [b, point].map(|end| [0, 1].map(|axis| (end[axis] - a[axis]) as f32));
        let length_squared = (along[0] * along[0] + along[1] * along[1]).max(1.0);
        let share = ((along[0] * to[0] + along[1] * to[1]) / length_squared).clamp(0.0, 1.0);
        let [x, y] = [0, 1].map(|axis| to[axis] - share * along[axis]);
        x * x + y * y
    };
    let farthest = (1..chain.len() - 1).map(|at| (distance_squared(chain[at]), at)).max_by(|a, b| a.0.total_cmp(&b.0));
    match farthest.filter(|&(distance, _)| distance > TOLERANCE_SQUARED) {
        Some((_, at)) => [&chain[..=at], &chain[at..]].into_iter().for_each(|half| thin(half, kept)),
        None => kept.push(b),
    }
}
