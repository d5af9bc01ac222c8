//! How the field of air lies in memory: an array for each of a node's numbers, row by row from the bottom.

use alloc::boxed::Box;
use core::ops::Range;

use super::bounded::zeroed;
use super::{SIDE, Storage};
use crate::rules::air::{NODE, Node};
use crate::{Rect, WorldError};

/// The nodes along a side of a chunk. A row of them fills a vector of 256 bits.
pub(crate) const NODES: usize = SIDE / NODE as usize;

// The arrays, in the order of the fields of a `Node`.
pub(crate) const SPEEDS: [usize; 2] = [0, 1];
pub(crate) const FIELDS: usize = size_of::<Node>() / size_of::<i16>();

/// A chunk whose air is not still is always awake. All arrays are empty in a world without air.
#[derive(Clone, Default)]
pub(crate) struct Air {
    /// They cover whole chunks, and have a border of zeros, so that kernels can read any node's neighbours.
    pub(crate) fields: [Box<[i16]>; FIELDS],
    /// From one row to the next. The gap after a row is also the border to the left of the next.
    pub(crate) pitch: usize,
    /// The nodes across and up that have a cell of the world.
    pub(crate) size: [u32; 2],
    /// The speed of the wind under the open sky, to the right.
    pub(crate) prevailing: i16,
}

impl Air {
    pub(crate) fn new(cells: [u32; 2]) -> Result<Self, WorldError> {
        let [strips, bands] = cells.map(|side| (side as usize).div_ceil(SIDE));
        let pitch = (strips + 1) * NODES;
        let mut air = Self { pitch, size: cells.map(|side| side.div_ceil(NODE as u32)), ..Self::default() };
        for field in &mut air.fields {
            *field = zeroed(pitch * (bands * NODES + 2) + NODES)?;
        }
        Ok(air)
    }

    pub(crate) fn is_on(&self) -> bool {
        self.pitch != 0
    }

    /// Where a node is in each array. It may be one beyond the world.
    #[inline(always)]
    pub(crate) fn index(&self, [x, y]: [i32; 2]) -> usize {
        (y + 1) as usize * self.pitch + (x + NODES as i32) as usize
    }

    pub(crate) fn get(&self, node: [i32; 2]) -> Node {
        bytemuck::cast(self.fields.each_ref().map(|field| field[self.index(node)]))
    }

    /// Where each row of a chunk is in each array.
    #[inline(always)]
    pub(crate) fn rows_of(&self, chunk: [usize; 2]) -> impl Iterator<Item = Range<usize>> + use<> {
        let first = self.index(chunk.map(|at| (at * NODES) as i32));
        let pitch = self.pitch;
        (0..NODES).map(move |row| first + row * pitch..first + row * pitch + NODES)
    }

    /// The nodes of a chunk that are in the world, row by row from the bottom.
    pub(crate) fn nodes_of(&self, chunk: [usize; 2]) -> impl Iterator<Item = [i32; 2]> + use<> {
        let start = chunk.map(|at| (at * NODES) as i64);
        Rect::clipped(start, start.map(|at| at + NODES as i64), self.size).places()
    }

    #[inline(always)]
    pub(crate) fn is_still(&self, chunk: [usize; 2]) -> bool {
        let is_zero = |row: &[i16]| row.iter().fold(0, |bits, number| bits | number) == 0;
        self.fields.iter().all(|field| self.rows_of(chunk).all(|row| is_zero(&field[row])))
    }

    /// Copies a chunk from the air of a world of the same size.
    pub(super) fn copy_chunk_from(&mut self, source: &Self, chunk: [usize; 2]) {
        for (field, source_field) in self.fields.iter_mut().zip(&source.fields) {
            source.rows_of(chunk).for_each(|row| field[row.clone()].copy_from_slice(&source_field[row]));
        }
    }

    /// Gives a chunk the air of another, or still air.
    pub(crate) fn replace_chunk(&mut self, chunk: [usize; 2], source: Option<[usize; 2]>) {
        let source_rows = self.rows_of(source.unwrap_or(chunk));
        for (row, source_row) in self.rows_of(chunk).zip(source_rows) {
            for field in &mut self.fields {
                match source {
                    Some(_) => field.copy_within(source_row.clone(), row.start),
                    None => field[row.clone()].fill(0),
                }
            }
        }
    }
}

impl Storage {
    /// Writes a valid node of the world, and wakes its chunk unless the air there is still.
    pub(crate) fn set_air(&mut self, node: [i32; 2], numbers: Node) {
        let air = &mut self.grid.air;
        let index = air.index(node);
        for (field, number) in air.fields.iter_mut().zip(bytemuck::cast::<_, [i16; FIELDS]>(numbers)) {
            field[index] = number;
        }
        if numbers != Node::STILL {
            self.wake(node.map(|at| at * NODE));
        }
    }
}
