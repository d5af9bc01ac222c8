//! Making pieces of rock that has been cut loose.

use alloc::vec::Vec;

use lite_automata::MaterialId;
use rapier2d::prelude::{Pose, RigidBodyBuilder, RigidBodyHandle, Vector};

use super::context::Context;
use crate::math::{add, subtract};
use crate::rapier::piece::{CellPose, MIN_DENSITY, Member, Piece};
use crate::rapier::range::reaches_far;

impl Context<'_> {
    /// Makes pieces of what has been cut loose, as far as the budget goes.
    pub(in crate::rapier) fn break_off(&mut self) {
        // A piece out there would fail every later step.
        if reaches_far(&self.state.frame, self.state.size) {
            return;
        }
        let mut pieces = self.state.tracked.iter().filter(|tracked| tracked.piece.is_some()).count();
        while pieces < self.state.options.max_pieces as usize
            && self.state.loose_rock.next_piece(&self.grid, &self.state.options, &mut self.scratch.search)
        {
            self.make_piece_of_found();
            pieces += 1;
        }
    }

    /// Makes a piece of the rock at `place`, unless it is held up.
    pub(in crate::rapier) fn loosen(&mut self, place: [i32; 2]) -> Option<RigidBodyHandle> {
        let is_loose = self.grid.world.bounds().contains(place)
            && self.state.loose_rock.take_if_loose(&self.grid, place, &self.state.options, &mut self.scratch.search);
        is_loose.then(|| self.make_piece_of_found())
    }

    /// Makes a piece of the cells that the search has found, and of the embers on them.
    fn make_piece_of_found(&mut self) -> RigidBodyHandle {
        // 1. The piece turns about the middle of its solid cells, so that the shears stray least.
        let mut cells: Vec<_> = self.scratch.search.found().collect();
        let sum = |axis: usize| cells.iter().map(|cell| i64::from(cell[axis])).sum::<i64>();
        let pivot = [0, 1].map(|axis| (sum(axis) / cells.len() as i64) as i32);
        let ember_density = self.grid.density(cells[0]).max(MIN_DENSITY);

        // 2. Copy the cells. They stay in the grid too.
        cells.iter().for_each(|&cell| self.scratch.owners.pieces.add(cell, 1));
        self.add_embers(&mut cells);
        let read =
            |&cell| Member::read(&self.grid, cell, subtract(cell, pivot).map(|along| along as i16), ember_density);
        let piece = Piece::new(cells.iter().filter_map(read).collect(), CellPose::upright(pivot));

        // 3. Give it a body. From now on its cells are not land, or it would collide with itself.
        let pose = Pose::from_translation(Vector::from(self.state.frame.centre_of(pivot)));
        let handle = self.add_piece(piece, RigidBodyBuilder::dynamic().pose(pose));
        if let Some(tracked) = self.state.tracked.get(handle) {
            self.scratch.owners.moving.add_all(&tracked.held);
        }
        handle
    }

    /// Adds to `cells` the embers beside them that no other piece has.
    fn add_embers(&mut self, cells: &mut Vec<[i32; 2]>) {
        let grid = &self.grid;
        let taken = &mut self.scratch.owners.pieces;
        for index in 0..cells.len() {
            for neighbour in [[1, 0], [-1, 0], [0, 1], [0, -1]].map(|offset| add(cells[index], offset)) {
                // The masks rule out most cells without a look at their material.
                let is_in_a_mask = grid.occupancy.is(neighbour, |row| row.air | row.liquid | row.powder | row.solid);
                // Fire is the flame in the air, and stays there.
                let is_ember = || {
                    grid.material(neighbour) != MaterialId::FIRE
                        && Member::read(grid, neighbour, [0; 2], MIN_DENSITY).is_some()
                };
                if !is_in_a_mask && !taken.contains(neighbour) && is_ember() {
                    taken.add(neighbour, 1);
                    cells.push(neighbour);
                }
            }
        }
    }
}
