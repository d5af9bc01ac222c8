//! Chooses the chunks in which the field runs.
//!
//! A chunk with a timer or a speed was active in the last step, or has been edited since. So only the chunks that are
//! awake need a look.

use super::Waves;
use super::places::GridPlaces;
use crate::fast::{Context, SIDE};
use crate::planes::Plane;
use crate::rules::waves::{Round, Side, Surface, feel_border};
use crate::storage::Grid;
use crate::storage::lanes::ones;
use crate::storage::line::{HIGH, PlaneLine};

impl Waves {
    /// Returns whether any chunk is active.
    pub(super) fn choose_chunks(&mut self, grid: &mut Grid, context: Context<'_>) -> bool {
        let Grid { strips, bands, .. } = *grid;

        // 1. Find the chunks with a timer.
        for index in 0..grid.chunks.len() {
            let bits = surface_bits(grid, index);
            self.is_restless[index] = bits.timer != 0;
            self.has_awake_liquid[index] = bits.seen != 0;
        }

        // 2. Of the others, feel the borders that these chunks have.
        let round = Round::new(context.moment, 0);
        let places = &mut GridPlaces { grid, context };
        let mut feel = |[strip, band]: [i32; 2], side: Side| {
            let index = strip as usize * bands + band as usize;
            let corner = [strip, band].map(|at| at * SIDE as i32);
            self.has_started[index] |= !self.is_restless[index] && feel_border(places, corner, side, &round);
        };
        for index in (0..strips * bands).filter(|&index| self.has_awake_liquid[index]) {
            let chunk = [(index / bands) as i32, (index % bands) as i32];
            for side in Side::ALL {
                let other @ [strip, band] = side.of(chunk);
                if (strip as usize) < strips && (band as usize) < bands {
                    feel(chunk, side);
                    if !self.has_awake_liquid[strip as usize * bands + band as usize] {
                        feel(other, side.opposite());
                    }
                }
            }
        }
        for (is_restless, has_started) in self.is_restless.iter_mut().zip(&mut self.has_started) {
            *is_restless |= core::mem::take(has_started);
        }

        // 3. The chunks with a timer and their neighbours are active.
        self.is_active.fill(false);
        for index in (0..strips * bands).filter(|&index| self.is_restless[index]) {
            let [strip, band] = [index / bands, index % bands];
            for near in strip.saturating_sub(1)..strips.min(strip + 2) {
                self.is_active[near * bands..][band.saturating_sub(1)..bands.min(band + 2)].fill(true);
            }
        }
        for (index, &is_active) in self.is_active.iter().enumerate() {
            if is_active || still(grid, context, index) {
                grid.chunks[index].mark_field_changed();
            }
        }
        self.is_active.contains(&true)
    }
}

/// The lines of a chunk in which the field may have changed since the last step began.
fn recent_lines(grid: &Grid, index: usize) -> impl Iterator<Item = usize> + use<> {
    let recent = grid.chunks[index].recent();
    let first = grid.lines_of([index / grid.bands, index % grid.bands]).start;
    // See `Activity::mark_field_changed`.
    ones(if recent & 1 == 1 { u64::MAX } else { recent }).map(move |row| first + row)
}

/// The bits of all timers and signatures in those lines, merged. It stops at the first line with a timer.
fn surface_bits(grid: &Grid, index: usize) -> Surface {
    let mut merged = Surface::AT_REST;
    for line in recent_lines(grid, index) {
        let high_bytes = grid.plane(Plane::Surface)[line].0[HIGH].iter().fold(0, |all, byte| all | byte);
        let found = Surface::from_bits(u16::from(high_bytes) << 8);
        merged.seen |= found.seen;
        merged.timer = found.timer;
        if found.timer != 0 {
            break;
        }
    }
    merged
}

/// Drops the speeds of a chunk. Returns whether it had any.
fn still(grid: &mut Grid, context: Context<'_>, index: usize) -> bool {
    if !core::mem::take(&mut grid.chunks[index].may_flow) {
        return false;
    }
    let mut had_speed = false;
    for plane in [Plane::FlowX, Plane::FlowY] {
        let at_rest = PlaneLine::filled(plane, plane.at_rest(context.options));
        for line in grid.lines_of(grid.chunk_of(index)) {
            let Some(lines) = grid.planes.get_mut(plane) else { continue };
            if lines[line].0 != at_rest.0 {
                lines[line] = at_rest;
                had_speed = true;
            }
        }
    }
    had_speed
}
