//! The slope of the hillsides, from their elevations on a coarse lattice.
//!
//! It is the gradient of a quadratic B-spline through three by three points of the lattice. That has no jump at a
//! ridge, so the gullies that follow it have none either.

use super::places::{Grid, SIDE};
use super::{PLANE, Piece};
use crate::math::per_axis;
use crate::window::Window;

/// The lattice under one window.
pub(super) struct Lattice {
    pub(super) grid: Grid,
    /// For each column and row of the window: the first of its three lines, and how far it lies from the middle one.
    lines: [[(usize, f32); SIDE]; 2],
    step: i64,
}

impl Lattice {
    /// The most samples along a side whose lattice fits a grid.
    pub(super) fn most_samples(stride: i64, step: i64) -> usize {
        // Samples that lie close share their lines, and each other one needs three.
        ((SIDE as i64 - 4) * step / stride).clamp(SIDE as i64 / 3, SIDE as i64) as usize
    }

    pub(super) fn new(window: Window, step: i64) -> Self {
        let mut grid = Grid { lines: [[0; SIDE]; 2], size: [0; 2] };
        let mut lines = [[(0, 0.0); SIDE]; 2];
        for axis in 0..2 {
            let mut count = 0;
            for (n, line) in lines[axis][..window.size[axis]].iter_mut().enumerate() {
                let at = window.origin[axis] + n as i64 * window.stride;
                let nearest = (at + step / 2).div_euclid(step) * step;
                for wanted in [nearest - step, nearest, nearest + step] {
                    if count == 0 || wanted > grid.lines[axis][count - 1] {
                        grid.lines[axis][count] = wanted;
                        count += 1;
                    }
                }
                *line = (count - 3, (at - nearest) as f32 / step as f32);
            }
            grid.size[axis] = count;
            // The columns that only fill up the lanes repeat the last.
            let last = grid.lines[axis][count - 1];
            grid.lines[axis][count..].fill(last);
        }
        Self { grid, lines, step }
    }

    /// Writes `piece.uphill` for the samples of `grid`, from the lattice's elevations in `piece.ground`.
    pub(super) fn write_slopes(&self, grid: &Grid, piece: &mut Piece) {
        let pitch = self.grid.pitch();
        let to_slope = 1.0 / self.step as f32;
        let value = |[a, b, c]: [f32; 3], at: f32| b + 0.5 * (at * (c - a) + (at * at + 0.25) * ((a - b) + (c - b)));
        let slope = |[a, b, c]: [f32; 3], at: f32| (0.5 * (c - a) + at * ((a - b) + (c - b))) * to_slope;
        let mut values = [0.0; SIDE];
        let mut slopes = [0.0; SIDE];
        for (row, &(top, down)) in self.lines[1][..grid.size[1]].iter().enumerate() {
            // Blend down each column of the lattice first, and then along the row.
            for column in 0..self.grid.size[0] {
                let first = top * pitch + column;
                let three = [piece.ground[first], piece.ground[first + pitch], piece.ground[first + 2 * pitch]];
                values[column] = value(three, down);
                slopes[column] = slope(three, down);
            }
            for (column, &(left, across)) in self.lines[0][..grid.pitch()].iter().enumerate() {
                let [values, slopes] = per_axis(|n| {
                    let line = if n == 0 { &values } else { &slopes };
                    [line[left], line[left + 1], line[left + 2]]
                });
                let n = (row * grid.pitch() + column).min(PLANE - 1);
                piece.uphill[0][n] = slope(values, across);
                piece.uphill[1][n] = value(slopes, across);
            }
        }
    }
}
