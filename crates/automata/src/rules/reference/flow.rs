//! Flows: how a liquid finds its level.
//!
//! A *run* is an unbroken stretch of liquid in one row. Its *open end* is a resting cell beside a lighter fluid, and
//! the stretch of that fluid is the *gap*. Cells of the run that rest under more liquid are *pressed*.
//!
//! ```text
//! w w w . . . . .     the row above
//! P P P w E . . .     a run that flows to the right: pressed cells, its open End, and then the gap
//! # # # # # # . #     the row below, with a drop
//! ```
//!
//! Pressed cells jump into the gap, and the liquid above falls into their places. With none, the end walks to a drop.
//!
//! To a liquid, a powder that floats on it is one more lighter fluid. So a lake levels under a raft as under oil.

use alloc::vec;
use alloc::vec::Vec;

use super::sheet::Sheet;
use super::spread::{Move, Side};
use crate::Archetype;
use crate::rules::REACH;
use crate::rules::dice::{Moment, Purpose};

/// An open end's 32 random bits.
#[derive(Clone, Copy)]
struct FlowRoll(u32);

impl FlowRoll {
    /// Bits 0 to 7: a thick liquid often waits.
    fn beats(self, viscosity: u8) -> bool {
        self.0 as u8 >= viscosity
    }

    /// Bits 8 and 9: three times in four.
    fn walks(self) -> bool {
        (self.0 >> 8) & 0b11 != 0
    }

    /// Bits 16 to 31: a number below `count`.
    fn pick(self, count: usize) -> usize {
        ((self.0 >> 16) as usize * count) >> 16
    }
}

/// The moves by which a run that ends at `[x, y]` flows to `side`. `None` means that no roll would let it flow, so it
/// may sleep. An empty list means that it waits by chance.
pub(super) fn plan_flow(sheet: &Sheet<'_>, moment: Moment, [x, y]: [i32; 2], side: Side) -> Option<Vec<Move>> {
    let liquid = sheet.material([x, y]);
    let beyond = [x + side.step(), y];
    let is_resting = |column: i32| sheet.cell([column, y]).fall_speed() == 0;
    // All liquids that outweigh the fluid beyond make one run. Were each its own, a mixture would heap up like sand.
    let is_heavier = |place| {
        let material = sheet.material(place);
        material.archetype == Archetype::Liquid && material.sinks_through(sheet.material(beyond))
    };

    // 1. Is this an open end? A bubble is no gap: it fills from above, and a flow would fling it along the row.
    let is_beside_bubble = is_heavier([beyond[0], y + 1]);
    if !is_heavier([x, y]) || !is_resting(x) || is_beside_bubble {
        return None;
    }

    // 2. Find the columns of the run and of the gap, nearest first.
    let behind = (0..REACH as i32).map(|distance| x - side.step() * distance);
    let ahead = (1..=REACH as i32).map(|distance| x + side.step() * distance);
    let fluid = sheet.cell(beyond).material;
    let mut run: Vec<i32> = behind.take_while(|&column| is_heavier([column, y])).collect();
    let gap: Vec<i32> = ahead.take_while(|&column| sheet.cell([column, y]).material == fluid).collect();

    let purpose = if side == Side::Right { Purpose::FlowRight } else { Purpose::FlowLeft };
    let roll = FlowRoll(moment.dice(purpose).word([x, y]));
    let flows_now = roll.beats(liquid.viscosity());
    let stride = usize::from(liquid.dispersion.max(1));

    // 3. Under pressure, up to `stride` pressed cells jump into the gap. They are taken from a random place in the run
    // onward, which levels a lake far sooner than taking them from either end.
    let start = roll.pick(run.len());
    run.rotate_left(start);
    let pressed: Vec<i32> =
        run.into_iter().filter(|&column| is_resting(column) && is_heavier([column, y + 1])).collect();
    if !pressed.is_empty() {
        let count = if flows_now { stride } else { 0 };
        return Some(pressed.into_iter().zip(gap).take(count).map(|(from, to)| Move { from, to }).collect());
    }

    // 4. Without pressure, the end walks toward the nearest drop. With no drop in sight, the liquid is level.
    let drop = gap.iter().position(|&column| liquid.sinks_through(sheet.material([column, y - 1])))?;
    let to = gap[drop.min(stride - 1)];
    // If it always walked, a cell and the hole that it seeks could trade places for ever.
    Some(if flows_now && roll.walks() { vec![Move { from: x, to }] } else { vec![] })
}
