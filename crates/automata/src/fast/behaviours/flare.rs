//! `Actor::flare` of `rules/behaviour/act.rs`, for a whole line. Most of the cells of a large fire have nothing else to do.

use fearless_simd::prelude::*;

use super::marks::{Around, Marks};
use super::window::Window;
use crate::Cell;
use crate::fast::SIDE;
use crate::planes::Plane;
use crate::rules::behaviour::{ActDice, FLARES};
use crate::storage::lanes::{
    Lanes, Mask, left_neighbours, load, only, right_neighbours, roll, splat, starts, store, store_where,
};
use crate::storage::line::{CellLine, FLAGS, HIGH, LIFE, LOW, PlaneLine, RANK, VX};
use crate::storage::{Grid, bit_of};

/// The flames that spread into a line.
#[derive(Clone, Copy, bytemuck::Zeroable)]
pub(super) struct Flared {
    cells: CellLine,
    heat: PlaneLine,
    /// Where they are.
    pub(super) columns: u64,
}

// The vectors below take the choices of `FLARES` to be in this order.
const _: () = assert!(matches!(
    FLARES,
    [([0, -1], 0), ([0, -1], 0), ([0, -1], 0), ([0, -1], _), ([-1, -1], _), ([1, -1], _), ([-1, 0], _), ([1, 0], _)]
));

/// Which neighbour each cell of a vector has chosen.
#[derive(Clone, Copy)]
struct Choices<S: Simd> {
    is_aside: Mask<S>,
    is_right: Mask<S>,
    is_level: Mask<S>,
}

impl<S: Simd> Choices<S> {
    /// One byte of the chosen neighbours. `array` picks it from a line.
    #[inline(always)]
    fn gather<'a>(
        self,
        simd: S,
        window: &Window<'a>,
        at: usize,
        array: impl Fn((&'a CellLine, &'a PlaneLine)) -> &'a [u8; SIDE],
    ) -> Lanes<S> {
        let below = load(simd, array(window.line(0, -1)), at);
        let [before, after] = [at as i32 - 1, (at + Lanes::<S>::LEN) as i32];
        let end = |column: i32, dy| array(window.line(column, dy))[column as usize % SIDE];
        let here = load(simd, array(window.line(0, 0)), at);
        let left = self.is_level.select(left_neighbours(here, end(before, 0)), left_neighbours(below, end(before, -1)));
        let right =
            self.is_level.select(right_neighbours(here, end(after, 0)), right_neighbours(below, end(after, -1)));
        self.is_aside.select(self.is_right.select(right, left), below)
    }
}

impl Flared {
    /// Works out the flames that spread into `wanted` cells of a line, which must all be ones that fuel burns in.
    #[inline(always)]
    pub(super) fn find<S: Simd>(
        &mut self,
        simd: S,
        window: &Window<'_>,
        around: &Around<'_>,
        wanted: u64,
        dice: &ActDice,
        [x, y]: [i32; 2],
    ) {
        let young = |marks: &Marks| marks.young_flames;
        let [level_left, level_right, low_left, low_right] = around.at_sides(young);
        self.columns = 0;
        for at in starts::<S>() {
            let lanes = u64::MAX >> (SIDE - Lanes::<S>::LEN);
            if (wanted >> at) & lanes == 0 {
                continue;
            }

            // 1. Has the cell chosen a young flame that it is open to?
            let luck = roll(simd, dice.flares, [x + at as i32, y]);
            let choice = luck & 7;
            let choices = Choices::<S> {
                is_aside: choice.simd_ge(4),
                is_right: (choice & 1).simd_ne(0),
                is_level: choice.simd_ge(6),
            };
            let [aside, right, level] = [
                choices.is_aside.to_bitmask() << at,
                choices.is_right.to_bitmask() << at,
                choices.is_level.to_bitmask() << at,
            ];
            let from_corner = ((right & low_right) | (!right & low_left)) & around.below.air;
            let from_side = (right & level_right) | (!right & level_left);
            let from_below = young(around.below) & around.below.air;
            let has_flame = wanted & ((!aside & from_below) | (aside & !level & from_corner) | (level & from_side));

            // 2. Would the new flame be younger than its own?
            let tongues = S::u32s::from_bytes(roll(simd, dice.tongues, [x + at as i32, 0]));
            let damping: Lanes<S> = ((tongues & 3) * 0x0101_0101).to_bytes();
            let for_way = choices.is_level.select(splat(simd, FLARES[6].1), splat(simd, FLARES[4].1));
            let loss =
                choices.is_aside.select(for_way, only::<S>(choice.simd_eq(3), splat(simd, FLARES[3].1))) + damping;
            let life = choices.gather(simd, window, at, |(line, _)| &line.0[LIFE]) - loss;
            let is_younger = life.simd_gt(load(simd, &window.line(0, 0).0.0[LIFE], at)).to_bitmask() << at;
            self.columns |= has_flame & (is_younger | !around.here.flames) & (lanes << at);

            store::<S>(life, &mut self.cells.0[LIFE], at);
            store::<S>(luck & !Cell::SPEED_MASK, &mut self.cells.0[FLAGS], at);
            store::<S>(choices.gather(simd, window, at, |(line, _)| &line.0[RANK]), &mut self.cells.0[RANK], at);
            store::<S>(choices.gather(simd, window, at, |(_, heat)| &heat.0[LOW]), &mut self.heat.0[LOW], at);
            store::<S>(choices.gather(simd, window, at, |(_, heat)| &heat.0[HIGH]), &mut self.heat.0[HIGH], at);
        }
    }

    #[inline(always)]
    pub(super) fn write<S: Simd>(&self, simd: S, grid: &mut Grid, start: [i32; 2]) {
        let index = grid.line_index(start);
        let mut heat = grid.planes.get_mut(Plane::Heat).and_then(|lines| lines.get_mut(index));
        for at in starts::<S>() {
            let mask = Mask::<S>::from_bitmask(simd, self.columns >> at);
            // Nothing writes the momentum of the new flames, so it is 0.
            for array in [RANK, FLAGS, VX, LIFE] {
                store_where(simd, mask, load(simd, &self.cells.0[array], at), &mut grid.lines[index].0[array], at);
            }
            if let Some(heat) = &mut heat {
                for array in [LOW, HIGH] {
                    store_where(simd, mask, load(simd, &self.heat.0[array], at), &mut heat.0[array], at);
                }
            }
        }
        grid.chunk_at(start).mark_changed(bit_of(start[1]), self.columns);
    }
}
