//! Copying whole chunks out of the grid and into it, for saves and exported chunks.

use super::line::{FLAGS, HIGH, LIFE, LOW, PlaneLine, RANK, VX};
use super::{Ranking, SIDE, Storage};
use crate::planes::Plane;
use crate::{Cell, WorldOptions};

/// One byte of each cell of a chunk, row by row from the bottom.
pub(crate) type Layer = [[u8; SIDE]; SIDE];
/// A layer for each array of a [`CellLine`](super::line::CellLine).
pub(crate) type CellLayers = [Layer; 4];
/// A layer for each array of a [`PlaneLine`].
pub(crate) type PlaneLayers = [Layer; 2];

impl Storage {
    /// Copies the cells of a chunk, with air for those outside the world.
    pub(crate) fn copy_cell_layers(&self, chunk: [usize; 2], layers: &mut CellLayers) {
        for (y, line) in self.grid.lines[self.grid.lines_of(chunk)].iter().enumerate() {
            for (layer, row) in layers.iter_mut().zip(&line.0) {
                layer[y % SIDE] = *row;
            }
        }
        // The grid's padding differs from air only by its rank.
        fill_outside(&mut layers[RANK], self.grid.size_of(chunk), self.ranking.air);
    }

    /// Replaces the cells of a chunk, less the motion that their archetypes cannot have, and wakes it. Their ranks must
    /// be in use, and the caller [admits](super::Presence::admit) their materials. It uses `layers` as scratch.
    pub(crate) fn put_cell_layers(&mut self, chunk: [usize; 2], layers: &mut CellLayers) {
        let size = self.grid.size_of(chunk);
        fill_outside(&mut layers[RANK], size, self.ranking.wall);
        for other in [FLAGS, VX, LIFE] {
            fill_outside(&mut layers[other], size, 0);
        }
        let lines = self.grid.lines_of(chunk);
        for (y, line) in self.grid.lines[lines].iter_mut().enumerate() {
            line.0 = layers.each_ref().map(|layer| layer[y % SIDE]);
            drop_impossible_motion(&mut line.0, &self.ranking);
        }
        self.mark_replaced(chunk);
    }

    /// Copies the values of a plane that is on, with the one at rest for the places outside the world.
    pub(crate) fn copy_plane_layers(
        &self,
        chunk: [usize; 2],
        plane: Plane,
        options: &WorldOptions,
        layers: &mut PlaneLayers,
    ) {
        for (y, line) in self.grid.plane(plane)[self.grid.lines_of(chunk)].iter().enumerate() {
            let line = line.parted(plane);
            layers[LOW][y % SIDE] = line.0[LOW];
            layers[HIGH][y % SIDE] = line.0[HIGH];
        }
        rest_outside(layers, self.grid.size_of(chunk), plane.at_rest(options));
    }

    /// Replaces a chunk's values in a plane that is on, and wakes it. It uses `layers` as scratch.
    pub(crate) fn put_plane_layers(
        &mut self,
        chunk: [usize; 2],
        plane: Plane,
        options: &WorldOptions,
        layers: &mut PlaneLayers,
    ) {
        rest_outside(layers, self.grid.size_of(chunk), plane.at_rest(options));
        for (y, line) in self.plane_lines(chunk, plane).iter_mut().enumerate() {
            *line = PlaneLine([layers[LOW][y % SIDE], layers[HIGH][y % SIDE]]).stored(plane);
        }
        self.mark_replaced(chunk);
    }

    /// Gives a whole chunk the value at rest of a plane that is on, and wakes it.
    pub(crate) fn put_plane_at_rest(&mut self, chunk: [usize; 2], plane: Plane, options: &WorldOptions) {
        self.plane_lines(chunk, plane).fill(PlaneLine::filled(plane, plane.at_rest(options)));
        self.mark_replaced(chunk);
    }

    fn plane_lines(&mut self, chunk: [usize; 2], plane: Plane) -> &mut [PlaneLine] {
        let lines = self.grid.lines_of(chunk);
        self.grid.planes.get_mut(plane).map_or(&mut [], |all| &mut all[lines])
    }

    fn mark_replaced(&mut self, chunk: [usize; 2]) {
        let index = self.grid.chunk_index(chunk);
        self.grid.chunks[index].mark_all_changed();
    }
}

/// Sets the places of a layer that lie beyond `[columns, rows]`. Only chunks at the top and right edges have any.
pub(crate) fn fill_outside(layer: &mut Layer, [columns, rows]: [usize; 2], value: u8) {
    if columns < SIDE {
        for row in &mut layer[..rows] {
            row[columns..].fill(value);
        }
    }
    layer[rows..].fill([value; SIDE]);
}

fn rest_outside(layers: &mut PlaneLayers, size: [usize; 2], at_rest: u16) {
    let [low, high] = at_rest.to_le_bytes();
    fill_outside(&mut layers[LOW], size, low);
    fill_outside(&mut layers[HIGH], size, high);
}

/// What `World::write` does to one cell, for a whole line: air is all zeros, what is fixed has no motion, and gas has
/// no fall speed. Stored cells can break that when a material has another archetype in the world that reads them.
fn drop_impossible_motion(line: &mut [[u8; SIDE]; 4], ranking: &Ranking) {
    // Masks in place of branches let the loop run on vectors.
    let keep_if = |is_kept: bool| if is_kept { u8::MAX } else { 0 };
    for (x, rank) in line[RANK].into_iter().enumerate() {
        let is_matter = keep_if(rank != ranking.air);
        let is_loose = keep_if(rank < ranking.first_fixed);
        let falls = keep_if(rank > ranking.air) & is_loose;
        line[LIFE][x] &= is_matter;
        line[VX][x] &= is_matter & is_loose;
        line[FLAGS][x] &= is_matter & (falls | !Cell::SPEED_MASK);
    }
}
