//! The passes of `Field` in `rules/reference/air.rs`, for a row of nodes at a time. The compiler turns each loop into
//! vectors, as long as its slices are all cut to one length first and it has no branch.
//!
//! No pass reads further than the next row. So they all go up the world together, each a row behind the one before,
//! and a row is fetched into the cache once for all of them.

use alloc::boxed::Box;

use super::Wind;
use super::sites::Sites;
use crate::WorldError;
use crate::rules::air::{
    BLAST_SWELL, Faces, Nearby, ROW, SOUND_PASSES, carried, dragged, leaked, pressed, pushed, share_face,
};
use crate::storage::Grid;
use crate::storage::air::{Air, NODES};
use crate::storage::bounded::zeroed;
use crate::storage::indexing::out_of_range;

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
        // For each pass, the first stretch that it has not left behind.
        let mut firsts = [0; PASSES.len()];
        for front in 0..height + PASSES.len() {
            for (lag, pass) in PASSES.into_iter().enumerate() {
                let Some(y) = front.checked_sub(lag).filter(|&y| y < height) else { continue };
                let band = y / NODES;
                let stretches = &self.stretches.items;
                firsts[lag] += stretches[firsts[lag]..].iter().take_while(|it| it.band < band).count();
                for stretch in stretches[firsts[lag]..].iter().take_while(|it| it.band == band) {
                    let start = grid.air.index([(stretch.strips.start * NODES) as i32, y as i32]);
                    let span = Span { start, len: stretch.strips.len() * NODES };
                    let mut row = Row { air: &mut grid.air, sites: &self.sites, scratch: &mut self.scratch, span };
                    match pass {
                        Pass::Open => row.open(),
                        Pass::Carry => row.carry(),
                        Pass::Keep => row.keep(),
                        Pass::Press => row.press(),
                        Pass::Push => row.push((y + 1 == height).then_some(grid.size[1])),
                        Pass::Fade => row.fade(),
                    }
                }
            }
        }

        // The chunks that were stirred are awake already. The wind may have reached others.
        for (index, chunk) in grid.each_chunk().filter(|&(index, _)| self.runs[index]) {
            grid.chunks[index].is_windy = grid.chunks[index].is_windy || !grid.air.is_still(chunk);
        }
    }
}

/// Where some nodes of one row are in an array.
#[derive(Clone, Copy)]
struct Span {
    start: usize,
    len: usize,
}

impl Span {
    #[inline(always)]
    fn of(self, array: &[i16]) -> &[i16] {
        &array[self.start..][..self.len]
    }

    #[inline(always)]
    fn of_mut(self, array: &mut [i16]) -> &mut [i16] {
        &mut array[self.start..][..self.len]
    }

    #[inline(always)]
    fn ahead(self, by: usize) -> Self {
        Self { start: self.start + by, ..self }
    }

    #[inline(always)]
    fn back(self, by: usize) -> Self {
        Self { start: self.start - by, ..self }
    }
}

/// What a pass works on.
struct Row<'a> {
    air: &'a mut Air,
    sites: &'a Sites,
    scratch: &'a mut Scratch,
    span: Span,
}

impl Row<'_> {
    /// Finds the open faces, and stops the air in those that have closed.
    #[inline(always)]
    fn open(&mut self) {
        self.open_along::<0>(1);
        self.open_along::<1>(self.air.pitch);
    }

    /// `ahead` leads to the next node along the axis.
    #[inline(always)]
    fn open_along<const AXIS: usize>(&mut self, ahead: usize) {
        let span = self.span;
        let [rooms, next_rooms] = [span.of(&self.sites.rooms), span.ahead(ahead).of(&self.sites.rooms)];
        let is_open = span.of_mut(&mut self.scratch.is_open[AXIS]);
        let speeds = span.of_mut(&mut self.air.fields[AXIS]);
        for x in 0..span.len {
            is_open[x] = i16::from(share_face(rooms[x] as u16, next_rooms[x] as u16, AXIS)).wrapping_neg();
            speeds[x] &= is_open[x];
        }
    }

    #[inline(always)]
    fn carry(&mut self) {
        self.carry_along::<0>([1, self.air.pitch]);
        self.carry_along::<1>([self.air.pitch, 1]);
    }

    /// `aside` leads to the next node across the axis.
    #[inline(always)]
    fn carry_along<const AXIS: usize>(&mut self, [ahead, aside]: [usize; 2]) {
        let span = self.span;
        let speeds = &self.air.fields[AXIS];
        let [own, before, after] = [span.of(speeds), span.back(ahead).of(speeds), span.ahead(ahead).of(speeds)];
        let [near, far] = [span.back(aside).of(speeds), span.ahead(aside).of(speeds)];
        // The four faces of the other axis that touch this one: two on its near side, and two on its far side.
        let corners = [span.back(aside), span.back(aside).ahead(ahead), span, span.ahead(ahead)];
        let crossing = four(corners, &self.air.fields[1 - AXIS]);
        let joins = four(corners, &self.scratch.is_open[1 - AXIS]);
        let forces = [span.of(&self.sites.forces[AXIS]), span.ahead(ahead).of(&self.sites.forces[AXIS])];
        let faces = &self.scratch.is_open[AXIS];
        let [is_open, open_before, open_after] =
            [span.of(faces), span.back(ahead).of(faces), span.ahead(ahead).of(faces)];
        let holds_pressure = [span.of(&self.sites.holds_pressure), span.ahead(ahead).of(&self.sites.holds_pressure)];
        let [.., breezes, _] = &self.air.fields;
        let breezes = span.of(breezes);

        // Working in a local array tells the compiler that none of those many slices is written.
        let mut results = [0; NODES];
        let carried_speeds = span.of_mut(&mut self.scratch.carried[AXIS]);
        for first in (0..span.len).step_by(NODES) {
            let cut = |slice| sixteen(slice, first);
            let [own, before, after, near, far] = [cut(own), cut(before), cut(after), cut(near), cut(far)];
            let crossing = [cut(crossing[0]), cut(crossing[1]), cut(crossing[2]), cut(crossing[3])];
            let joins = [cut(joins[0]), cut(joins[1]), cut(joins[2]), cut(joins[3])];
            let [force, next_force, is_open, breezes] = [cut(forces[0]), cut(forces[1]), cut(is_open), cut(breezes)];
            let [open_before, open_after] = [cut(open_before), cut(open_after)];
            let holds_pressure = [cut(holds_pressure[0]), cut(holds_pressure[1])];
            for x in 0..NODES {
                let faces = Faces {
                    own: own[x],
                    along: [nearby(before[x], open_before[x]), nearby(after[x], open_after[x])],
                    across: [nearby(near[x], joins[0][x] & joins[1][x]), nearby(far[x], joins[2][x] & joins[3][x])],
                    crossing: crossing[0][x]
                        .wrapping_add(crossing[1][x])
                        .wrapping_add(crossing[2][x])
                        .wrapping_add(crossing[3][x]),
                };
                let breeze = if AXIS == 0 { breezes[x] } else { 0 };
                let may_flow = is_open[x] & (holds_pressure[0][x] | holds_pressure[1][x]);
                results[x] = carried(faces, force[x].wrapping_add(next_force[x]), breeze) & may_flow;
            }
            carried_speeds[first..][..NODES].copy_from_slice(&results);
        }
    }

    #[inline(always)]
    fn keep(&mut self) {
        for (speeds, carried) in self.air.fields.iter_mut().zip(&self.scratch.carried) {
            self.span.of_mut(speeds).copy_from_slice(self.span.of(carried));
        }
    }

    #[inline(always)]
    fn press(&mut self) {
        let span = self.span;
        let [rightward, upward, pressures, _, blasts] = &mut self.air.fields;
        let faces =
            [span.back(1).of(rightward), span.of(rightward), span.back(self.air.pitch).of(upward), span.of(upward)];
        let sites = [span.of(&self.sites.swells), span.of(blasts), span.of(&self.sites.holds_pressure)];
        press(span.of_mut(pressures), span.of_mut(&mut self.scratch.felt), faces, sites);
    }

    /// In the top row of nodes, `world_height` is that of the world in cells.
    #[inline(always)]
    fn push(&mut self, world_height: Option<usize>) {
        let span = self.span;
        let pitch = self.air.pitch;
        for (axis, ahead) in [(0, 1), (1, pitch)] {
            let felt = [span.of(&self.scratch.felt), span.ahead(ahead).of(&self.scratch.felt)];
            push(span.of_mut(&mut self.air.fields[axis]), felt, span.of(&self.scratch.is_open[axis]));
        }

        let [.., breezes, _] = &mut self.air.fields;
        let (breezes, higher) = breezes[span.start..].split_at_mut(pitch);
        let [breezes, above] = [&mut breezes[..span.len], &mut higher[..span.len]];
        if let Some(height) = world_height {
            let top_cells = (ROW << (4 * ((height - 1) % 4))).cast_signed();
            for (breeze, room) in breezes.iter_mut().zip(span.of(&self.sites.rooms)) {
                *breeze = if room & top_cells != 0 { self.air.prevailing } else { 0 };
            }
        } else {
            let is_open = span.of(&self.scratch.is_open[1]);
            for x in 0..span.len {
                breezes[x] = above[x] & is_open[x];
            }
        }
    }

    #[inline(always)]
    fn fade(&mut self) {
        let span = self.span;
        let [rightward, upward, pressures, _, blasts] = &mut self.air.fields;
        for speeds in [rightward, upward] {
            for speed in span.of_mut(speeds) {
                *speed = dragged(*speed);
            }
        }
        for (pressure, blast) in span.of_mut(pressures).iter_mut().zip(span.of_mut(blasts)) {
            *pressure = leaked(*pressure);
            *blast = blast.wrapping_sub(1).max(0);
        }
        span.of_mut(&mut self.scratch.felt).fill(0);
    }
}

// As arguments, the slices that these two write are known to overlap no other.

#[inline(always)]
fn press(
    pressures: &mut [i16],
    felt: &mut [i16],
    [left, right, bottom, top]: [&[i16]; 4],
    [swells, blasts, holds_pressure]: [&[i16]; 3],
) {
    for x in 0..pressures.len() {
        let inflow = left[x].wrapping_sub(right[x]).wrapping_add(bottom[x]).wrapping_sub(top[x]);
        let swell = swells[x].wrapping_add(if blasts[x] > 0 { BLAST_SWELL } else { 0 });
        let [pressure, as_felt] = pressed(pressures[x], inflow.wrapping_add(swell));
        pressures[x] = pressure & holds_pressure[x];
        felt[x] = as_felt & holds_pressure[x];
    }
}

#[inline(always)]
fn push(speeds: &mut [i16], [felt, felt_ahead]: [&[i16]; 2], is_open: &[i16]) {
    for x in 0..speeds.len() {
        speeds[x] = pushed(speeds[x], [felt[x], felt_ahead[x]]) & is_open[x];
    }
}

#[inline(always)]
fn four(spans: [Span; 4], array: &[i16]) -> [&[i16]; 4] {
    [spans[0].of(array), spans[1].of(array), spans[2].of(array), spans[3].of(array)]
}

/// The nodes of one row of a chunk.
#[inline(always)]
pub(super) fn sixteen(array: &[i16], first: usize) -> &[i16; NODES] {
    let Some(row) = array[first..].first_chunk() else { out_of_range() };
    row
}

#[inline(always)]
const fn nearby(speed: i16, is_joined: i16) -> Nearby {
    Nearby { speed, is_joined }
}
