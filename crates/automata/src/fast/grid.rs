use alloc::boxed::Box;

use super::Chunk;
use super::chunk::near_recent;
use super::order::Order;
use crate::bounded::zeroed;
use crate::indexing::Indexing;
use crate::{Cell, Temperature, WorldError, WorldOptions};

/// The width and height of a chunk.
pub(crate) const SIDE: usize = 64;

pub(super) const INDEX: usize = 0;
pub(super) const FLAGS: usize = 1;
pub(super) const VX: usize = 2;
pub(super) const LIFE: usize = 3;

/// 64 cells of a row, as a plane for each byte of a cell. Each plane is one cache line.
#[derive(Clone, Copy, bytemuck::Zeroable)]
#[repr(align(64))]
pub(super) struct Line(pub(super) [[u8; SIDE]; 4]);

pub(super) const LOW: usize = 0;
pub(super) const HIGH: usize = 1;

/// The temperatures of a line, as two planes of bytes, so that they move under the same masks as the cells.
#[derive(Clone, Copy, bytemuck::Zeroable)]
#[repr(align(64))]
pub(super) struct HeatLine(pub(super) [[u8; SIDE]; 2]);

impl HeatLine {
    #[inline(always)]
    pub(super) const fn filled(temperature: Temperature) -> Self {
        Self([[temperature.0 as u8; SIDE], [(temperature.0 >> 8) as u8; SIDE]])
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) const fn get(&self, column: usize) -> Temperature {
        Temperature(self.0[LOW][column % SIDE] as u16 | (self.0[HIGH][column % SIDE] as u16) << 8)
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) const fn set(&mut self, column: usize, temperature: Temperature) {
        [self.0[LOW][column % SIDE], self.0[HIGH][column % SIDE]] = temperature.0.to_le_bytes();
    }
}

impl Line {
    pub(super) const fn filled(index: u8) -> Self {
        Self([[index; SIDE], [0; SIDE], [0; SIDE], [0; SIDE]])
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn get(&self, column: usize, order: &Order) -> Cell {
        let [index, flags, vx, life] = self.bytes(column);
        Cell { material: order.id(index), life, vx: vx as i8, flags }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn set(&mut self, column: usize, cell: Cell, order: &Order) {
        self.set_bytes(column, [order.index(cell.material), cell.flags, cell.vx as u8, cell.life]);
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn bytes(&self, column: usize) -> [u8; 4] {
        let column = column % SIDE;
        [self.0[0][column], self.0[1][column], self.0[2][column], self.0[3][column]]
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn set_bytes(&mut self, column: usize, bytes: [u8; 4]) {
        let column = column % SIDE;
        [self.0[0][column], self.0[1][column], self.0[2][column], self.0[3][column]] = bytes;
    }
}

/// The cells, strip by strip, so that the fall streams through memory. Walls pad it to whole chunks.
#[derive(Clone)]
pub(super) struct Grid {
    pub(super) size: [usize; 2],
    pub(super) strips: usize,
    pub(super) bands: usize,
    /// Lines from one strip to the next. One more than its bands need, or a row's lines would share a cache set.
    pub(super) pitch: usize,
    pub(super) lines: Box<[Line]>,
    /// One for each line, or none where heat is off.
    pub(super) heat: Box<[HeatLine]>,
    /// Strip by strip too.
    pub(super) chunks: Box<[Chunk]>,
}

impl Grid {
    pub(super) fn new(size: [u32; 2], options: &WorldOptions, order: &Order) -> Result<Self, WorldError> {
        let [width, height] = [size[0] as usize, size[1] as usize];
        let (strips, bands) = (width.div_ceil(SIDE), height.div_ceil(SIDE));
        let pitch = bands * SIDE + 1;
        let mut lines = zeroed::<Line>(strips * pitch)?;
        for (at, Line([indices, ..])) in lines.iter_mut().enumerate() {
            let columns = if at % pitch < height { SIDE.min(width - at / pitch * SIDE) } else { 0 };
            indices.fill(order.wall);
            indices.span_mut(0, columns).fill(order.air);
        }
        let mut heat: Box<[HeatLine]> = Box::default();
        if options.has_heat() {
            heat = zeroed(lines.len())?;
            heat.fill(HeatLine::filled(options.ambient));
        }
        let mut chunks = zeroed::<Chunk>(strips * bands)?;
        for chunk in &mut chunks {
            chunk.mark_changed(u64::MAX, u64::MAX);
            chunk.touched = 0;
        }
        Ok(Self { size: [width, height], strips, bands, pitch, lines, heat, chunks })
    }

    /// Moves to another order of materials, and wakes everything.
    pub(super) fn reindex(&mut self, old: &Order, new: &Order) {
        let renamed: [u8; 256] = core::array::from_fn(|index| new.index(old.id(index as u8)));
        if (0..=u8::MAX).any(|index| old.index(old.id(index)) == index && renamed[usize::from(index)] != index) {
            for index in self.lines.iter_mut().flat_map(|line| &mut line.0[INDEX]) {
                *index = renamed[usize::from(*index)];
            }
        }
        self.chunks.iter_mut().for_each(|chunk| chunk.mark_changed(u64::MAX, u64::MAX));
    }

    #[inline(always)]
    pub(super) fn line_index(&self, [x, y]: [i32; 2]) -> usize {
        x as usize / SIDE * self.pitch + y as usize
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn chunk_at(&mut self, [x, y]: [i32; 2]) -> &mut Chunk {
        self.chunks.at_mut(x as usize / SIDE * self.bands + y as usize / SIDE)
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn get(&self, place: [i32; 2], order: &Order) -> Cell {
        self.lines.at(self.line_index(place)).get(place[0] as usize, order)
    }

    /// Wakes the place only if the cell differs.
    pub(super) fn set(&mut self, place: [i32; 2], cell: Cell, order: &Order) {
        let (line, column, row) = (self.line_index(place), place[0] as usize % SIDE, place[1] as usize % SIDE);
        let line = self.lines.at_mut(line);
        if line.get(column, order) != cell {
            line.set(column, cell, order);
            self.chunk_at(place).mark_changed(1 << row, 1 << column);
        }
    }

    pub(super) fn set_temperature(&mut self, place: [i32; 2], temperature: Temperature) {
        let (line, [column, row]) = (self.line_index(place), place.map(|at| at as usize % SIDE));
        if let Some(heat) = self.heat.get_mut(line).filter(|heat| heat.get(column) != temperature) {
            heat.set(column, temperature);
            self.chunk_at(place).mark_changed(1 << row, 1 << column);
        }
    }

    /// Makes due the lines that touch a recent one.
    pub(super) fn schedule_neighbours(&mut self) {
        for strip in 0..self.strips {
            for band in 0..self.bands {
                let at = strip * self.bands + band;
                let beside = |other: usize| self.chunks.get(other).map_or(0, Chunk::recent);
                let near = near_recent(&self.chunks, at, [band, self.bands], 1);
                self.chunks.at_mut(at).due = near | beside(at.wrapping_sub(self.bands)) | beside(at + self.bands);
            }
        }
    }
}
