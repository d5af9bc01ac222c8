//! Takes each due line of a strip through the two steps of `rules/reference/conduct.rs`.

use fearless_simd::prelude::*;

use super::trade::{Rising, Row};
use super::{Contact, Ends};
use crate::Materials;
use crate::fast::SIDE;
use crate::storage::indexing::{Indexing, out_of_range};
use crate::storage::lanes::{load, ones, splat, starts};
use crate::storage::line::{CellLine, HIGH, LOW, PlaneLine, RANK};
use crate::storage::{Activity, Ranking};

/// A thread's share of the grid.
pub(super) struct Strip<'a> {
    pub(super) lines: &'a mut [CellLine],
    pub(super) heat: &'a mut [PlaneLine],
    #[cfg(feature = "behaviours")]
    pub(super) reported: &'a mut [u64],
    /// The ends of the lines of the strips beside it. Empty at the edge of the world.
    pub(super) ends_to_left: &'a [Ends],
    pub(super) ends_to_right: &'a [Ends],
    /// How much of the strip is in the world.
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) materials: &'a Materials,
    pub(super) ranking: &'a Ranking,
}

impl Strip<'_> {
    #[inline(always)]
    pub(super) fn sweep<S: Simd>(mut self, simd: S, chunks: &mut [Activity]) {
        let mut in_world = [0; SIDE];
        in_world.span_mut(0, self.width).fill(u8::MAX);

        // The heat that rises into row `next_y`, worked out before the row under it was rewritten.
        let mut rising = Rising::NONE;
        let mut next_y = 0;
        for (band, chunk) in chunks.iter_mut().enumerate() {
            for row in ones(core::mem::take(&mut chunk.due)) {
                let y = band * SIDE + row;
                if y >= self.height {
                    break;
                }
                // The row under this one has been skipped, so it is as it was.
                if y != next_y {
                    self.row(y - 1, &in_world).measure_rising(simd, &mut rising);
                }
                next_y = y + 1;

                // 1. Trade with the four neighbours. Most lines are as warm as all of those, and have nothing to trade.
                let before = *self.heat.at(y);
                let beside = self.beside(y);
                let is_level = rising.is_none(simd) && self.is_level(simd, y, beside);
                if !is_level {
                    self.row(y, &in_world).trade(simd, beside, &mut rising);
                }

                // 2. Change, if the new temperature calls for it.
                let may_change = self.may_change(simd, y);
                if is_level && may_change == 0 {
                    continue;
                }
                let mut changed = if may_change == 0 { 0 } else { self.change(y, may_change) };

                #[cfg(feature = "behaviours")]
                if may_change != 0 && self.reported[y] != 0 {
                    chunk.due |= 1 << row;
                }

                // A source of heat has just got its temperature back, so only now can temperatures be compared.
                changed |= differences(simd, &before, self.heat.at(y));
                chunk.mark_changed(u64::from(changed != 0) << row, changed);
            }
        }
    }

    /// Row `y` and the one over it. A strip has a spare line at its top, so there always is one.
    #[inline(always)]
    fn row<'a>(&'a mut self, y: usize, in_world: &'a [u8; SIDE]) -> Row<'a> {
        let [line, line_above] = self.lines.span(y, 2) else { out_of_range() };
        let [heat, heat_above] = self.heat.span_mut(y, 2) else { out_of_range() };
        let in_world_above = if y + 1 < self.height { in_world } else { &[0; SIDE] };
        Row { line, heat, in_world, line_above, heat_above, in_world_above, ranking: self.ranking }
    }

    /// The cells to the left and to the right of a line.
    #[inline(always)]
    fn beside(&self, y: usize) -> [Contact; 2] {
        // The wall does not conduct. Giving it the line's own temperature lets the line count as level.
        let wall = Contact { temperature: self.heat.at(y).get(0), conductance: 0 };
        let left = self.ends_to_left.get(y).map_or(wall, |ends| ends.last);
        let right = self.ends_to_right.get(y).map_or(wall, |ends| ends.first);
        [left, right]
    }

    /// Whether a line, the cells beside it and the line over it all have one temperature.
    #[inline(always)]
    fn is_level<S: Simd>(&self, simd: S, y: usize, [left, right]: [Contact; 2]) -> bool {
        let [here, above] = self.heat.span(y, 2) else { out_of_range() };
        let temperature = here.get(0);
        if left.temperature != temperature || right.temperature != temperature {
            return false;
        }
        let [low, high] = temperature.to_le_bytes();
        let mut differing_bits = splat(simd, 0);
        for at in starts::<S>() {
            differing_bits |= (load(simd, &here.0[LOW], at) ^ low) | (load(simd, &here.0[HIGH], at) ^ high);
            differing_bits |= (load(simd, &above.0[LOW], at) ^ low) | (load(simd, &above.0[HIGH], at) ^ high);
        }
        differing_bits.simd_eq(0).all_true()
    }

    /// The cells that hold their temperature, or are near a change. Only the high byte of a temperature is compared, so
    /// near means within 32 degrees.
    #[inline(always)]
    fn may_change<S: Simd>(&self, simd: S, y: usize) -> u64 {
        let line = self.lines.at(y);
        let heat = self.heat.at(y);
        let mut may_change = 0;
        for at in starts::<S>() {
            let rank = load(simd, &line.0[RANK], at);
            let high = load(simd, &heat.0[HIGH], at);
            // The margin is chosen so that the sum reaches 128 near the threshold. With none it is 0, and never does.
            let is_hot = (high + self.ranking.heat_margin.look_up(simd, rank)).simd_ge(128);
            let is_cold = high.simd_lt(self.ranking.cold_limit.look_up(simd, rank));
            may_change |= (is_hot | is_cold).to_bitmask() << at;
        }
        let in_world = u64::MAX >> (SIDE - self.width);
        may_change & in_world
    }

    #[inline(always)]
    fn change(&mut self, y: usize, columns: u64) -> u64 {
        let Changes { made, left_to_report } =
            apply_heat(self.lines.at_mut(y), self.heat.at_mut(y), columns, self.materials, self.ranking);
        #[cfg(feature = "behaviours")]
        {
            self.reported[y] = left_to_report;
        }
        #[cfg(not(feature = "behaviours"))]
        let _ = left_to_report;
        made
    }
}

/// Two sets of the cells of a line.
struct Changes {
    made: u64,
    left_to_report: u64,
}

/// Lets each of `columns` ignite, melt, boil, freeze, condense or regain its temperature, unless that gives an event. It
/// uses no vectors, so all instruction sets share it.
#[inline(never)]
fn apply_heat(
    line: &mut CellLine,
    heat: &mut PlaneLine,
    columns: u64,
    materials: &Materials,
    ranking: &Ranking,
) -> Changes {
    let mut changes = Changes { made: 0, left_to_report: 0 };
    for column in ones(columns) {
        let before = line.get(column, ranking);
        let (cell, new_heat) = materials.heated(before, heat.get(column));
        #[cfg(feature = "behaviours")]
        if cell.material != before.material
            && materials.of(before.material).behaviour.reports == crate::Reports::Everything
        {
            changes.left_to_report |= 1 << column;
            continue;
        }
        line.set(column, cell, ranking);
        heat.set(column, new_heat);
        changes.made |= u64::from(cell != before) << column;
    }
    changes
}

/// The columns in which two lines differ.
#[inline(always)]
pub(in crate::fast) fn differences<S: Simd>(simd: S, a: &PlaneLine, b: &PlaneLine) -> u64 {
    let mut columns = 0;
    for at in starts::<S>() {
        let low = load(simd, &a.0[LOW], at) ^ load(simd, &b.0[LOW], at);
        let high = load(simd, &a.0[HIGH], at) ^ load(simd, &b.0[HIGH], at);
        columns |= (low | high).simd_ne(0).to_bitmask() << at;
    }
    columns
}
