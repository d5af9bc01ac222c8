//! The passes of `Field` in `rules/reference/air.rs`, for 16 nodes at a time. The compiler makes each loop one vector.
//!
//! No pass reads further than the next row. So they all go up the world together, each a row behind the one before,
//! and a row is fetched into the cache once for all of them.

use alloc::boxed::Box;
use core::array::from_fn;

use super::Wind;
use crate::WorldError;
use crate::rules::air::{BLAST_SWELL, Faces, ROW, SOUND_PASSES, carried, dragged, leaked, pressed, pushed, share_face};
use crate::storage::Grid;
use crate::storage::air::{Air, NODES};
use crate::storage::bounded::zeroed;

/// The nodes of one row of a chunk.
type Row = [i16; NODES];

#[inline(always)]
pub(super) fn row(array: &[i16], first: usize) -> Row {
    let mut row = [0; NODES];
    row.copy_from_slice(&array[first..first.wrapping_add(NODES)]);
    row
}

#[inline(always)]
fn put(array: &mut [i16], first: usize, value: impl Fn(usize) -> i16) {
    let row: Row = from_fn(value);
    array[first..first.wrapping_add(NODES)].copy_from_slice(&row);
}

/// Laid out as the arrays of [`Air`].
#[derive(Clone)]
pub(super) struct Scratch {
    /// For each axis, all ones where the face is open.
    is_open: [Box<[i16]>; 2],
    /// The speeds once they have been carried.
    carried: [Box<[i16]>; 2],
    /// The pressure that faces feel. All zeros between steps.
    felt: Box<[i16]>,
}

impl Scratch {
    pub(super) fn new(air: &Air) -> Result<Self, WorldError> {
        let by_node = || zeroed(air.fields[0].len());
        Ok(Self { is_open: [by_node()?, by_node()?], carried: [by_node()?, by_node()?], felt: by_node()? })
    }
}

#[derive(Clone, Copy)]
enum Pass {
    Open,
    Carry,
    Keep,
    Press,
    Push,
    Fade,
}

const PASSES: [Pass; 4 + 2 * SOUND_PASSES as usize] = {
    use Pass::{Carry, Fade, Keep, Open, Press, Push};
    [Open, Carry, Keep, Press, Push, Press, Push, Press, Push, Press, Push, Fade]
};

impl Wind {
    #[inline(always)]
    pub(super) fn move_field(&mut self, grid: &mut Grid) {
        let height = grid.air.size[1] as usize;
        for front in 0..height + PASSES.len() {
            for (lag, pass) in PASSES.into_iter().enumerate() {
                let Some(y) = front.checked_sub(lag).filter(|&y| y < height) else { continue };
                for strip in 0..grid.strips {
                    let chunk = grid.chunk_index([strip, y / NODES]);
                    if !self.runs[chunk] {
                        continue;
                    }
                    let air = &mut grid.air;
                    let at = air.index([(strip * NODES) as i32, y as i32]);
                    match pass {
                        Pass::Open => self.open(air, at),
                        Pass::Carry => self.carry(air, at),
                        Pass::Keep => self.keep(air, at),
                        Pass::Press => self.press(air, at),
                        Pass::Push => self.push(air, at, (y + 1 == height).then_some(grid.size[1])),
                        Pass::Fade => grid.chunks[chunk].touched |= u64::from(self.fade(air, at)),
                    }
                }
            }
        }
    }

    /// Finds the open faces, and stops the air in those that have closed.
    #[inline(always)]
    fn open(&mut self, air: &mut Air, at: usize) {
        let rooms = row(&self.sites.rooms, at);
        for (axis, next) in [(0, at + 1), (1, at + air.pitch)] {
            let next_rooms = row(&self.sites.rooms, next);
            let is_open: Row =
                from_fn(|x| i16::from(share_face(rooms[x] as u16, next_rooms[x] as u16, axis)).wrapping_neg());
            let speeds = row(&air.fields[axis], at);
            put(&mut self.scratch.is_open[axis], at, |x| is_open[x]);
            put(&mut air.fields[axis], at, |x| speeds[x] & is_open[x]);
        }
    }

    #[inline(always)]
    fn carry(&mut self, air: &Air, at: usize) {
        let [.., breezes, _] = &air.fields;
        self.carry_along::<0>(air, at, [1, air.pitch], row(breezes, at));
        self.carry_along::<1>(air, at, [air.pitch, 1], [0; NODES]);
    }

    /// `ahead` and `aside` lead to the next node along the axis and across it.
    #[inline(always)]
    fn carry_along<const AXIS: usize>(&mut self, air: &Air, at: usize, [ahead, aside]: [usize; 2], breeze: Row) {
        let speeds = &air.fields[AXIS];
        let [own, before, after] = [row(speeds, at), row(speeds, at - ahead), row(speeds, at + ahead)];
        let beside = [row(speeds, at - aside), row(speeds, at + aside)];

        // The four faces of the other axis that touch this one: two on its near side, and two on its far side.
        let corners = [at - aside, at - aside + ahead, at, at + ahead];
        let mut crossing = [0_i16; NODES];
        let mut is_joined = [[-1; NODES]; 2];
        for (number, corner) in corners.into_iter().enumerate() {
            let speed = row(&air.fields[1 - AXIS], corner);
            let is_open = row(&self.scratch.is_open[1 - AXIS], corner);
            crossing = from_fn(|x| crossing[x].wrapping_add(speed[x]));
            is_joined[number / 2] = from_fn(|x| is_joined[number / 2][x] & is_open[x]);
        }

        let forces = [row(&self.sites.forces[AXIS], at), row(&self.sites.forces[AXIS], at + ahead)];
        let is_open = row(&self.scratch.is_open[AXIS], at);
        let mut speed = [0; NODES];
        for x in 0..NODES {
            let [near, far] = [(beside[0][x], is_joined[0][x]), (beside[1][x], is_joined[1][x])];
            let across = [if near.1 != 0 { near.0 } else { own[x] }, if far.1 != 0 { far.0 } else { own[x] }];
            let faces = Faces { own: own[x], along: [before[x], after[x]], across, crossing: crossing[x] };
            speed[x] = carried(faces, forces[0][x].wrapping_add(forces[1][x]), breeze[x]) & is_open[x];
        }
        put(&mut self.scratch.carried[AXIS], at, |x| speed[x]);
    }

    #[inline(always)]
    fn keep(&mut self, air: &mut Air, at: usize) {
        for (speeds, carried) in air.fields.iter_mut().zip(&self.scratch.carried) {
            speeds[at..at + NODES].copy_from_slice(&row(carried, at));
        }
    }

    #[inline(always)]
    fn press(&mut self, air: &mut Air, at: usize) {
        let [rightward, upward, pressures, _, blasts] = &mut air.fields;
        let [left, right] = [row(rightward, at - 1), row(rightward, at)];
        let [bottom, top] = [row(upward, at - air.pitch), row(upward, at)];
        let [swell, blast] = [row(&self.sites.swells, at), row(blasts, at)];
        let holds_pressure = row(&self.sites.holds_pressure, at);
        let mut pressure = row(pressures, at);
        let mut felt = [0; NODES];
        for x in 0..NODES {
            let inflow = left[x].wrapping_sub(right[x]).wrapping_add(bottom[x]).wrapping_sub(top[x]);
            let swell = swell[x].wrapping_add(if blast[x] > 0 { BLAST_SWELL } else { 0 });
            let [new_pressure, new_felt] = pressed(pressure[x], inflow.wrapping_add(swell));
            pressure[x] = new_pressure & holds_pressure[x];
            felt[x] = new_felt & holds_pressure[x];
        }
        put(pressures, at, |x| pressure[x]);
        put(&mut self.scratch.felt, at, |x| felt[x]);
    }

    /// In the top row of nodes, `world_height` is that of the world in cells.
    #[inline(always)]
    fn push(&mut self, air: &mut Air, at: usize, world_height: Option<usize>) {
        let felt = row(&self.scratch.felt, at);
        for (axis, next) in [(0, at + 1), (1, at + air.pitch)] {
            let [speed, is_open] = [row(&air.fields[axis], at), row(&self.scratch.is_open[axis], at)];
            let felt_next = row(&self.scratch.felt, next);
            put(&mut air.fields[axis], at, |x| pushed(speed[x], [felt[x], felt_next[x]]) & is_open[x]);
        }

        let [.., breezes, _] = &mut air.fields;
        if let Some(height) = world_height {
            let top_cells = (ROW << (4 * ((height - 1) % 4))).cast_signed();
            let rooms = row(&self.sites.rooms, at);
            put(breezes, at, |x| if rooms[x] & top_cells != 0 { air.prevailing } else { 0 });
        } else {
            let [above, is_open] = [row(breezes, at + air.pitch), row(&self.scratch.is_open[1], at)];
            put(breezes, at, |x| above[x] & is_open[x]);
        }
    }

    /// Returns whether any of the air moves.
    #[inline(always)]
    fn fade(&mut self, air: &mut Air, at: usize) -> bool {
        let [rightward, upward, pressures, breezes, blasts] = &mut air.fields;
        let [mut right, mut top] = [row(rightward, at), row(upward, at)];
        let [mut pressure, breeze, mut blast] = [row(pressures, at), row(breezes, at), row(blasts, at)];
        let mut any = [0; NODES];
        for x in 0..NODES {
            right[x] = dragged(right[x]);
            top[x] = dragged(top[x]);
            pressure[x] = leaked(pressure[x]);
            blast[x] = blast[x].wrapping_sub(1).max(0);
            any[x] = right[x] | top[x] | pressure[x] | breeze[x] | blast[x];
        }
        put(rightward, at, |x| right[x]);
        put(upward, at, |x| top[x]);
        put(pressures, at, |x| pressure[x]);
        put(blasts, at, |x| blast[x]);
        put(&mut self.scratch.felt, at, |_| 0);
        any != [0; NODES]
    }
}
