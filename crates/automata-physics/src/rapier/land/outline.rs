//! The outline of the land in a tile: marching squares (Lorensen and Cline), thinned as Douglas and Peucker do.
//!
//! An outline is a one-sided polyline within 0.8 cells of the land, with floors and walls kept exact. Neighbouring
//! tiles share their end points, and rapier clamps the normals there, so nothing catches on a border.
//!
//! parry's `Voxels` would be cheaper to update. But they turn a slope into stairs, on which a ball loses its speed,
//! make a contact for each cell, and can make the solver of rapier 0.36.1 panic under a rolling ball.

use alloc::vec::Vec;

use crate::bits::{first_bit, low_bits};
use crate::math::{add, subtract};

/// The squares along a tile. Their corners are the centres of cells, so a tile reads one cell more each way.
pub(super) const TILE_SIDE: i32 = 32;

/// A level or upright stretch of this many half cells keeps its ends, so that floors and walls are exact.
const STRAIGHT_LENGTH: i32 = 14;
/// How far the outline may stray elsewhere, squared, in half cells: 0.8 cells, which turns stairs into a slope.
const TOLERANCE_SQUARED: f32 = 2.56;
/// A loop of no more segments than this keeps them all. It is a speck, and would be thinned to nothing.
const SPECK_SEGMENTS: usize = 8;
/// The material is sampled in one square of every so many along a line.
const SAMPLE_SPACING: u32 = 8;

/// Counterclockwise from the bottom left. Edge `k` of a square runs from corner `k` to the next.
const CORNERS: [[i32; 2]; 4] = [[0, 0], [1, 0], [1, 1], [0, 1]];
const BOTTOM_EDGE: usize = 0;
/// The middle of each edge in half cells, and the way to the square across it.
const MIDDLES: [[i32; 2]; 4] = [[1, 0], [2, 1], [1, 2], [0, 1]];
const ACROSS: [[i32; 2]; 4] = [[0, -1], [1, 0], [0, 1], [-1, 0]];

/// Lines with the land on their left, in half cells from the centre of the tile's first cell.
#[derive(Default)]
pub(super) struct Outline {
    pub(super) points: Vec<[i32; 2]>,
    pub(super) segments: Vec<[u32; 2]>,
    /// Some cells of the land along them.
    pub(super) samples: Vec<[i32; 2]>,
    /// The line that is being followed, before it is thinned.
    chain: Vec<[i32; 2]>,
}

/// Whether a corner of a square is land. Corners count on past the last, round the square again.
#[inline]
fn is_land(rows: &[u64], square: [i32; 2], corner: usize) -> bool {
    let [x, y] = add(square, CORNERS[corner % 4]);
    ((rows[y as usize] >> x) & 1) != 0
}

impl Outline {
    /// Replaces the lines by those around the set bits of `rows`.
    pub(super) fn trace(&mut self, rows: &[u64]) {
        self.points.clear();
        self.segments.clear();
        self.samples.clear();
        // A line enters a square by an edge that runs from land to open space. These are the squares with such a
        // bottom.
        let mut unvisited: [u64; TILE_SIDE as usize] =
            core::array::from_fn(|y| rows[y] & !(rows[y] >> 1) & low_bits(TILE_SIDE));

        // 1. Follow the lines that come in over the border of the tile.
        let last = TILE_SIDE - 1;
        for along in 0..TILE_SIDE {
            for (edge, square) in [[along, 0], [last, along], [along, last], [0, along]].into_iter().enumerate() {
                if is_land(rows, square, edge) && !is_land(rows, square, edge + 1) {
                    self.follow(rows, square, edge, &mut unvisited);
                }
            }
        }

        // 2. The rest are loops, and every loop enters some square from below.
        for y in 0..TILE_SIDE {
            while unvisited[y as usize] != 0 {
                self.follow(rows, [first_bit(unvisited[y as usize]), y], BOTTOM_EDGE, &mut unvisited);
            }
        }
    }

    /// Walks until the line leaves the tile or closes.
    fn follow(&mut self, rows: &[u64], first_square: [i32; 2], first_edge: usize, unvisited: &mut [u64]) {
        let middle = |[x, y]: [i32; 2], edge: usize| add([2 * x, 2 * y], MIDDLES[edge]);
        let mut square = first_square;
        let mut entry = first_edge;
        let mut heading = [0; 2];
        self.chain.clear();
        self.chain.push(middle(square, entry));
        for count in 0.. {
            if entry == BOTTOM_EDGE {
                unvisited[square[1] as usize] &= !(1 << square[0]);
            }
            if count % SAMPLE_SPACING == 0 {
                self.samples.push(add(square, CORNERS[entry]));
            }

            // It leaves by the first edge that ends on land. So cells that meet at a corner count as joined.
            let exit = (entry + 1..entry + 4).find(|&edge| is_land(rows, square, edge + 1)).unwrap_or(entry + 3) % 4;
            // Going on in the same direction moves the last point, and adds none.
            let step = subtract(MIDDLES[exit], MIDDLES[entry]);
            if step == heading {
                self.chain.pop();
            }
            heading = step;
            self.chain.push(middle(square, exit));

            // The next square has that edge on its opposite side.
            square = add(square, ACROSS[exit]);
            entry = (exit + 2) % 4;
            let has_closed = square == first_square && entry == first_edge;
            if has_closed || square.iter().any(|along| !(0..TILE_SIDE).contains(along)) {
                break;
            }
        }
        self.add_chain();
    }

    /// Thins the chain, and adds it to the points and segments.
    fn add_chain(&mut self) {
        let chain = &self.chain;
        let last = chain.len() - 1;
        let is_loop = chain.first() == chain.last();
        let is_speck = is_loop && last <= SPECK_SEGMENTS;
        // The ends are kept too, as the tiles next to this one must meet them.
        let is_kept = |at: usize| {
            at == last || is_speck || is_straight(chain[at - 1], chain[at]) || is_straight(chain[at], chain[at + 1])
        };

        let first = self.points.len() as u32;
        self.points.push(chain[0]);
        let mut from = 0;
        for to in (1..=last).filter(|&at| is_kept(at)) {
            thin(&chain[from..=to], &mut self.points);
            from = to;
        }
        // A loop must share its first point, not repeat it, or rapier would see two ends there.
        if is_loop {
            self.points.pop();
        }

        let end = self.points.len() as u32;
        self.segments.extend((first + 1..end).map(|to| [to - 1, to]));
        if is_loop && end - first > 1 {
            self.segments.push([end - 1, first]);
        }
    }
}

/// Whether a segment is level or upright, and long enough to be a floor or a wall.
fn is_straight(a: [i32; 2], b: [i32; 2]) -> bool {
    let [dx, dy] = subtract(a, b);
    (dx == 0 && dy.abs() >= STRAIGHT_LENGTH) || (dy == 0 && dx.abs() >= STRAIGHT_LENGTH)
}

/// Appends the points after the first that are needed to stay within the tolerance.
fn thin(chain: &[[i32; 2]], kept: &mut Vec<[i32; 2]>) {
    let last = chain.len() - 1;
    let distances = (1..last).map(|at| (distance_squared(chain[at], chain[0], chain[last]), at));
    match distances.max_by(|a, b| a.0.total_cmp(&b.0)) {
        // The farthest point stays, and the two halves are thinned by themselves.
        Some((distance, at)) if distance > TOLERANCE_SQUARED => {
            thin(&chain[..=at], kept);
            thin(&chain[at..], kept);
        }
        _ => kept.push(chain[last]),
    }
}

/// From a point to the segment between `start` and `end`.
fn distance_squared(point: [i32; 2], start: [i32; 2], end: [i32; 2]) -> f32 {
    let along = subtract(end, start).map(|part| part as f32);
    let to_point = subtract(point, start).map(|part| part as f32);
    // The two ends of a loop are one point.
    let length_squared = (along[0] * along[0] + along[1] * along[1]).max(1.0);
    let share = ((along[0] * to_point[0] + along[1] * to_point[1]) / length_squared).clamp(0.0, 1.0);
    let [x, y] = [0, 1].map(|axis| to_point[axis] - share * along[axis]);
    x * x + y * y
}
