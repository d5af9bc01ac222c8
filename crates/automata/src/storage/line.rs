//! One row of a strip: 64 cells, or their values in one plane. Each byte of a cell is in an array of its own, which is
//! one cache line and loads straight into vectors.

use super::{Ranking, SIDE};
use crate::Cell;
use crate::planes::Plane;

// The arrays of a `CellLine`.
/// Stands for the material: see [`Ranking`].
pub(crate) const RANK: usize = 0;
pub(crate) const FLAGS: usize = 1;
pub(crate) const VX: usize = 2;
pub(crate) const LIFE: usize = 3;
/// How many there are.
pub(crate) const FIELDS: usize = 4;

/// 64 cells. Its methods take any column of the world, and use the remainder by 64.
#[derive(Clone, Copy, bytemuck::Zeroable)]
#[repr(align(64))]
pub(crate) struct CellLine(pub(crate) [[u8; SIDE]; FIELDS]);

impl CellLine {
    /// Cells of one rank, with all other bytes zero.
    pub(crate) const fn filled(rank: u8) -> Self {
        Self([[rank; SIDE], [0; SIDE], [0; SIDE], [0; SIDE]])
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn get(&self, column: usize, ranking: &Ranking) -> Cell {
        let [rank, flags, vx, life] = self.bytes(column);
        Cell { material: ranking.id(rank), life, vx: vx as i8, flags }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn set(&mut self, column: usize, cell: Cell, ranking: &Ranking) {
        self.set_bytes(column, [ranking.rank(cell.material), cell.flags, cell.vx as u8, cell.life]);
    }

    /// A cell as it is stored, for moving it without looking up its material.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn bytes(&self, column: usize) -> [u8; 4] {
        let column = column % SIDE;
        [self.0[0][column], self.0[1][column], self.0[2][column], self.0[3][column]]
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn set_bytes(&mut self, column: usize, bytes: [u8; 4]) {
        let column = column % SIDE;
        [self.0[0][column], self.0[1][column], self.0[2][column], self.0[3][column]] = bytes;
    }
}

/// One byte for each cell of a line, in one cache line.
#[derive(Clone, Copy, bytemuck::Zeroable, bytemuck::Pod)]
#[repr(C, align(64))]
pub(crate) struct ByteLine(pub(crate) [u8; SIDE]);

// The arrays of a `PlaneLine`.
pub(crate) const LOW: usize = 0;
pub(crate) const HIGH: usize = 1;

/// 64 values of a plane. Low and high bytes lie apart, so that they move under the same vector masks as the cells. The
/// exception is a plane that is [stored whole](is_whole). Methods that take the plane work for both kinds.
#[derive(Clone, Copy, bytemuck::Zeroable, bytemuck::Pod)]
#[repr(C, align(64))]
pub(crate) struct PlaneLine(pub(crate) [[u8; SIDE]; 2]);

/// Whether a plane's lines are plain arrays of 16-bit numbers. These never move with cells, and their kernels would
/// otherwise have to join and part the bytes in every round.
#[inline(always)]
const fn is_whole(plane: Plane) -> bool {
    cfg!(feature = "waves") && matches!(plane, Plane::FlowX | Plane::FlowY | Plane::Pressure)
}

impl PlaneLine {
    #[inline(always)]
    pub(crate) fn filled(plane: Plane, value: u16) -> Self {
        if is_whole(plane) {
            return bytemuck::cast([value; SIDE]);
        }
        let [low, high] = value.to_le_bytes();
        Self([[low; SIDE], [high; SIDE]])
    }

    #[inline(always)]
    pub(crate) fn value(&self, plane: Plane, column: usize) -> u16 {
        if is_whole(plane) { self.whole()[column % SIDE] as u16 } else { self.get(column) }
    }

    #[inline(always)]
    pub(crate) fn set_value(&mut self, plane: Plane, column: usize, value: u16) {
        if is_whole(plane) {
            self.whole_mut()[column % SIDE] = value as i16;
        } else {
            self.set(column, value);
        }
    }

    /// The same values with their low and high bytes apart, however the plane is stored.
    #[cfg(feature = "save-v2")]
    #[inline(always)]
    pub(crate) fn parted(&self, plane: Plane) -> Self {
        let mut parted = *self;
        if is_whole(plane) {
            (0..SIDE).for_each(|column| parted.set(column, self.whole()[column] as u16));
        }
        parted
    }

    /// The reverse of [`parted`](Self::parted).
    #[cfg(feature = "save-v2")]
    #[inline(always)]
    pub(crate) fn stored(&self, plane: Plane) -> Self {
        if is_whole(plane) { bytemuck::cast::<[u16; SIDE], _>(core::array::from_fn(|at| self.get(at))) } else { *self }
    }

    /// For a line whose bytes lie apart.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) const fn get(&self, column: usize) -> u16 {
        self.0[LOW][column % SIDE] as u16 | ((self.0[HIGH][column % SIDE] as u16) << 8)
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) const fn set(&mut self, column: usize, value: u16) {
        [self.0[LOW][column % SIDE], self.0[HIGH][column % SIDE]] = value.to_le_bytes();
    }

    /// For a line that is stored whole.
    #[inline(always)]
    pub(crate) fn whole(&self) -> &[i16; SIDE] {
        bytemuck::cast_ref(self)
    }

    #[inline(always)]
    pub(crate) fn whole_mut(&mut self) -> &mut [i16; SIDE] {
        bytemuck::cast_mut(self)
    }
}
