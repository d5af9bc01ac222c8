//! Writes the moves that [`step`](super::step) has decided on. Every carried plane goes along with its cell.

use fearless_simd::prelude::*;

use super::Strip;
use super::below::BOTTOMLESS;
use super::changes::Changes;
use crate::fast::SIDE;
use crate::fast::groups::Groups;
use crate::planes::PerPlane;
use crate::storage::indexing::{Indexing, out_of_range};
use crate::storage::lanes::{Lanes, Mask, load, only, splat, store, store_where, trade};
use crate::storage::line::{FLAGS, HIGH, LIFE, LOW, PlaneLine, RANK, VX};

/// A vector of cells while they are worked on. Their lives stay in the line.
#[derive(Clone, Copy)]
pub(super) struct Cells<S: Simd> {
    pub(super) rank: Lanes<S>,
    pub(super) flags: Lanes<S>,
    pub(super) vx: Lanes<S>,
    /// Every life and every `vx` is 0, as in most vectors. So are those of air, so these fields need not be moved.
    pub(super) is_plain: bool,
}

impl Strip<'_> {
    /// Notes the cells that drop out of their chunk, and empties the planes of those that drop out of the world.
    /// Returns the gap that each cell leaves for the one above.
    #[inline(always)]
    pub(super) fn cross_bottom<S: Simd>(
        &mut self,
        simd: S,
        distance: Lanes<S>,
        at: usize,
        y: usize,
        changes: &mut Changes,
    ) -> Lanes<S> {
        let row = y % SIDE;
        if row >= usize::from(self.context.options.max_fall) {
            return distance;
        }
        let drops_out = distance.simd_gt(row as u8);
        changes.has_dropped_out |= drops_out.any_true();
        if y >= SIDE {
            return distance;
        }

        // Under the first chunk is the open bottom. A cell takes along what it carries, and leaves air at rest.
        for (plane, lines) in self.planes.carried_mut() {
            let Some(values) = lines.get_mut(y) else { continue };
            let [low, high] = plane.at_rest(self.context.options).to_le_bytes();
            store_where(simd, drops_out, splat(simd, low), &mut values.0[LOW], at);
            store_where(simd, drops_out, splat(simd, high), &mut values.0[HIGH], at);
        }
        drops_out.select(splat(simd, BOTTOMLESS), distance)
    }

    /// Moves each cell down by its `distance`, and leaves air. A cell that drops out of the world is written nowhere.
    #[inline(always)]
    pub(super) fn drop_through_air<S: Simd>(
        &mut self,
        groups: &Groups<S>,
        cells: Cells<S>,
        distance: Lanes<S>,
        at: usize,
        y: usize,
    ) {
        let simd = groups.air.token();
        let longest = y.min(self.context.options.max_fall.into());
        let [targets @ .., line] = self.lines.span_mut(y - longest, longest + 1) else { out_of_range() };
        let life = load(simd, &line.0[LIFE], at);
        let stays = distance.simd_eq(0);

        // A store reaches one row, so there is a turn for each distance. Most cells that fall at all fall at full
        // speed, so starting with the longest usually ends the loop after one turn.
        let mut has_arrived = stays;
        for (shortfall, target) in targets.iter_mut().enumerate() {
            let depth = longest - shortfall;
            let lands = distance.simd_eq(depth as u8);
            store_where(simd, lands, cells.rank, &mut target.0[RANK], at);
            store_where(simd, lands, cells.flags, &mut target.0[FLAGS], at);
            if !cells.is_plain {
                store_where(simd, lands, cells.vx, &mut target.0[VX], at);
                store_where(simd, lands, life, &mut target.0[LIFE], at);
            }
            trade_carried(simd, lands, &mut self.planes, [y - depth, y], at);
            has_arrived |= lands;
            if has_arrived.all_true() {
                break;
            }
        }

        store::<S>(stays.select(cells.rank, groups.air), &mut line.0[RANK], at);
        if !cells.is_plain {
            store::<S>(only::<S>(stays, cells.vx), &mut line.0[VX], at);
            store::<S>(only::<S>(stays, life), &mut line.0[LIFE], at);
        }
    }

    /// Trades the cells of `sinks` with those under them, in their first so many `fields`. Nothing sinks through the
    /// floor, so `y` is not 0.
    #[inline(always)]
    pub(super) fn sink<S: Simd>(&mut self, simd: S, sinks: Mask<S>, fields: usize, at: usize, y: usize) {
        let [lower, upper] = self.lines.span_mut(y - 1, 2) else { out_of_range() };
        trade(simd, sinks, &mut lower.0[..fields], &mut upper.0, at);
        trade_carried(simd, sinks, &mut self.planes, [y - 1, y], at);
    }
}

/// Trades the lanes of `mask` between two rows of a strip, in every carried plane that is on.
#[inline(always)]
pub(super) fn trade_carried<S: Simd>(
    simd: S,
    mask: Mask<S>,
    planes: &mut PerPlane<&mut [PlaneLine]>,
    [lower_y, upper_y]: [usize; 2],
    at: usize,
) {
    for (_, lines) in planes.carried_mut() {
        if upper_y < lines.len()
            && let [lower, .., upper] = lines.span_mut(lower_y, upper_y - lower_y + 1)
        {
            trade(simd, mask, &mut lower.0, &mut upper.0, at);
        }
    }
}
