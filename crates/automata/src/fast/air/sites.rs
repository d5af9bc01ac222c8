//! What the cells of each node do to its air, as in `Reference::site`. A row of a chunk's nodes is worked out again only
//! when one of its lines has changed.

use alloc::boxed::Box;

use fearless_simd::prelude::*;

use crate::fast::behaviours::{Tables, stirs};
use crate::fast::{Context, SIDE};
use crate::planes::Plane;
use crate::rules::air::{MOST_WARMTH, NODE, room_of, sides_of};
use crate::storage::Grid;
use crate::storage::air::NODES;
use crate::storage::bounded::zeroed;
use crate::storage::lanes::{load, ones, only, splat, starts, store};
use crate::storage::line::{HIGH, RANK};
use crate::{Edge, Edges, WorldError};

/// The lines of a row of nodes.
const LINES: usize = NODE as usize;
/// The first line of each row of nodes in a chunk.
const FIRST_LINES: u64 = 0x1111_1111_1111_1111;

/// Arrays by node are laid out as those of [`Air`](crate::storage::air::Air). A *mask* is all ones or 0.
#[derive(Clone)]
pub(super) struct Sites {
    pub(super) rooms: Box<[i16]>,
    pub(super) forces: [Box<[i16]>; 2],
    pub(super) swells: Box<[i16]>,
    /// A mask: the node has a room, which reaches no open edge.
    pub(super) holds_pressure: Box<[i16]>,
    /// A mask: no wall parts the node, so what stirs it counts.
    is_whole: Box<[i16]>,
    /// By line: the cells that air passes, and those of them that are in their node's room.
    open: Box<[u64]>,
    pub(super) in_room: Box<[u64]>,
    /// By chunk: a bit for each row of nodes that has a force or a swell.
    pub(super) stirred_rows: Box<[u16]>,
    /// By chunk: the lines that may have a light grain.
    pub(super) grain_lines: Box<[u64]>,
}

/// What the lines of a row of nodes hold, column by column.
struct Columns {
    open: [u64; LINES],
    fans: [u64; LINES],
    /// Sums over the lines.
    warmth: [u8; SIDE],
    swell: [u8; SIDE],
}

impl Sites {
    pub(super) fn new(grid: &Grid) -> Result<Self, WorldError> {
        let by_node = || zeroed(grid.air.fields[0].len());
        Ok(Self {
            rooms: by_node()?,
            forces: [by_node()?, by_node()?],
            swells: by_node()?,
            holds_pressure: by_node()?,
            is_whole: by_node()?,
            open: zeroed(grid.lines.len())?,
            in_room: zeroed(grid.lines.len())?,
            stirred_rows: zeroed(grid.chunks.len())?,
            grain_lines: zeroed(grid.chunks.len())?,
        })
    }

    #[inline(always)]
    pub(super) fn refresh<S: Simd>(&mut self, simd: S, grid: &mut Grid, tables: &Tables, context: Context<'_>) {
        for (index, [strip, band]) in grid.each_chunk() {
            // Warmth compares a line with the one over it, which may be in the next chunk.
            let above = if band + 1 < grid.bands { grid.chunks[index + 1].stale_for_air } else { 0 };
            let changed = core::mem::take(&mut grid.chunks[index].stale_for_air);
            let stale = changed | (changed >> 1) | (above << 63);
            for row in ones((stale | (stale >> 1) | (stale >> 2) | (stale >> 3)) & FIRST_LINES) {
                let start = [strip * SIDE, band * SIDE + row].map(|at| at as i32);
                let columns = self.read_lines(simd, grid, start, tables, context);
                let first = grid.line_index(start);
                if (0..LINES).any(|line| self.open[first + line] != columns.open[line]) {
                    self.find_rooms(grid, start, columns.open, context.options.edges);
                }
                let is_stirred = self.add_up(grid, start, &columns, tables, context);
                self.stirred_rows[index] &= !(1 << (row / LINES));
                self.stirred_rows[index] |= u16::from(is_stirred) << (row / LINES);
            }
        }
    }

    #[inline(always)]
    fn read_lines<S: Simd>(
        &mut self,
        simd: S,
        grid: &Grid,
        start: [i32; 2],
        tables: &Tables,
        context: Context<'_>,
    ) -> Columns {
        let mut columns = Columns { open: [0; LINES], fans: [0; LINES], warmth: [0; SIDE], swell: [0; SIDE] };
        let first = grid.line_index(start);
        // Every strip ends in a line of walls, so there is always one more.
        let lines = &grid.lines[first..=first + LINES];
        let heat = grid.plane(Plane::Heat).get(first..=first + LINES);
        let air = context.ranking.air;
        let mut grain_lines = 0;
        for at in starts::<S>() {
            let mut warmth = splat(simd, 0);
            let mut swell = splat(simd, 0);
            for line in 0..LINES {
                let rank = load(simd, &lines[line].0[RANK], at);
                let is_airy = rank.simd_le(air);
                columns.open[line] |= is_airy.to_bitmask() << at;
                swell += tables.air.swell.look_up(simd, rank);
                if let Some(heat) = heat {
                    let over = load(simd, &heat[line + 1].0[HIGH], at);
                    let excess = load(simd, &heat[line].0[HIGH], at).saturating_sub(over + 1).min(MOST_WARMTH);
                    warmth += only::<S>(is_airy & load(simd, &lines[line + 1].0[RANK], at).simd_le(air), excess);
                }
                if !is_airy.all_true() {
                    let stirs = tables.air.stirs.look_up(simd, rank);
                    columns.fans[line] |= (stirs & stirs::IS_FAN).simd_ne(0).to_bitmask() << at;
                    grain_lines |= u64::from((stirs & stirs::IS_LIGHT_GRAIN).simd_ne(0).any_true()) << line;
                }
            }
            store::<S>(warmth, &mut columns.warmth, at);
            store::<S>(swell, &mut columns.swell, at);
        }

        // The bedrock that pads the grid is no fan, whatever bedrock is.
        let in_world = u64::MAX >> (SIDE - SIDE.min(grid.size[0] - start[0] as usize));
        for line in 0..LINES {
            columns.fans[line] &= if start[1] as usize + line < grid.size[1] { in_world } else { 0 };
            columns.open[line] |= columns.fans[line];
        }
        let row = start[1] as usize % SIDE;
        let of_chunk = &mut self.grain_lines[grid.chunk_index(start.map(|at| at as usize / SIDE))];
        *of_chunk = (*of_chunk & !(0b1111 << row)) | (grain_lines << row);
        columns
    }

    /// Finds the rooms of those nodes whose open cells have changed.
    #[inline(never)]
    fn find_rooms(&mut self, grid: &Grid, start: [i32; 2], open: [u64; LINES], edges: Edges) {
        let first = grid.line_index(start);
        let changed = (0..LINES).fold(0, |cells, line| cells | (open[line] ^ self.open[first + line]));
        self.open[first..first + LINES].copy_from_slice(&open);
        for column in ones((changed | (changed >> 1) | (changed >> 2) | (changed >> 3)) & FIRST_LINES) {
            let node = [(start[0] + column as i32) / NODE, start[1] / NODE];
            let cells =
                (0..LINES).fold(0, |cells, line| cells | (((open[line] >> column) & 0b1111) as u16) << (4 * line));
            let room = room_of(cells);
            for (line, in_room) in self.in_room[first..first + LINES].iter_mut().enumerate() {
                *in_room = (*in_room & !(0b1111 << column)) | (u64::from((room >> (4 * line)) & 0b1111) << column);
            }
            let sides = sides_of(node, grid.size.map(|side| side as u32));
            let Edges { left, right, bottom, top } = edges;
            let is_vented = [left, right, bottom, top]
                .iter()
                .zip(sides)
                .any(|(&edge, side)| edge == Edge::Open && room & side != 0);
            let index = grid.air.index(node);
            self.rooms[index] = room.cast_signed();
            self.holds_pressure[index] = -i16::from(room != 0 && !is_vented);
            self.is_whole[index] = -i16::from(room == cells);
        }
    }

    /// Sums the columns by node. Returns whether anything stirs one.
    #[inline(always)]
    fn add_up(
        &mut self,
        grid: &Grid,
        start: [i32; 2],
        columns: &Columns,
        tables: &Tables,
        context: Context<'_>,
    ) -> bool {
        let mut forces = [[0; NODES], sums_of_four(columns.warmth)];
        for (y, fans) in (start[1]..).zip(columns.fans) {
            for column in ones(fans) {
                let fan = tables.habits.of(grid.get([start[0] + column as i32, y], context.ranking).material);
                forces[0][column / LINES] += fan.fan_x;
                forces[1][column / LINES] += fan.fan_y;
            }
        }
        let first = grid.air.index(start.map(|at| at / NODE));
        let is_whole = super::field::sixteen(&self.is_whole, first);
        let [force_x, force_y] = &mut self.forces;
        let mut any = [0; NODES];
        for (array, sums) in
            [(force_x, forces[0]), (force_y, forces[1]), (&mut self.swells, sums_of_four(columns.swell))]
        {
            let counted: [i16; NODES] = core::array::from_fn(|node| sums[node] & is_whole[node]);
            array[first..first + NODES].copy_from_slice(&counted);
            any = core::array::from_fn(|node| any[node] | counted[node]);
        }
        // Comparing arrays would call a function.
        any.into_iter().fold(0, |bits, number| bits | number) != 0
    }
}

#[inline(always)]
fn sums_of_four(bytes: [u8; SIDE]) -> [i16; NODES] {
    const EVEN_BYTES: u32 = 0x00FF_00FF;
    let words: [u32; NODES] = bytemuck::cast(bytes);
    core::array::from_fn(|node| {
        let pairs = (words[node] & EVEN_BYTES).wrapping_add((words[node] >> 8) & EVEN_BYTES);
        pairs.wrapping_add(pairs >> 16) as i16
    })
}
