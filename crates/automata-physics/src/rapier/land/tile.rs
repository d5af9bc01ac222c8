//! The collider of one tile of the land.

use alloc::borrow::ToOwned;
use alloc::vec::Vec;

use rapier2d::parry::shape::{Polyline, PolylineFlags};
use rapier2d::prelude::{CoefficientCombineRule, ColliderBuilder, ColliderHandle, PhysicsWorld, SharedShape, Vector};
use serde::{Deserialize, Serialize};

use super::outline::{Outline, TILE_SIDE};
use super::owners::Owners;
use crate::bits::{low_bits, word_of};
use crate::grid::{Frame, Grid, mask};
use crate::math::add;

/// The cells that a tile reads each way. It shares a row and a column with each neighbour.
const CELLS: usize = TILE_SIDE as usize + 1;
const FULL_ROW: u64 = low_bits(CELLS as i32);

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Tile {
    /// The land that the collider was traced from.
    rows: Vec<u64>,
    pub(super) collider: ColliderHandle,
    /// The steps since a body was last near it.
    pub(super) idle_steps: u32,
}

/// What tracing a tile needs. In its methods, `corner` is the first cell that the tile reads.
pub(super) struct Tracer<'a, 'w> {
    pub(super) grid: &'a Grid<'w>,
    pub(super) frame: &'a Frame,
    pub(super) physics: &'a mut PhysicsWorld,
    pub(super) owners: &'a Owners,
    pub(super) outline: &'a mut Outline,
}

impl Tracer<'_, '_> {
    /// Brings a tile up to date. Returns whether it needs a collider; if not, the caller removes any that it has.
    pub(super) fn refresh(&mut self, slot: &mut Option<Tile>, corner: [i32; 2]) -> bool {
        // 1. Read its land.
        let Some(mut rows) = self.read_land(corner) else { return false };
        if let Some(tile) = slot.as_ref().filter(|tile| tile.rows != rows) {
            self.drop_grains_beside_bodies(corner, &tile.rows, &mut rows);
        }

        // 2. If that has not changed, the collider stays, unless the game has removed it.
        slot.take_if(|tile| !self.physics.colliders.contains(tile.collider));
        if let Some(tile) = slot {
            tile.idle_steps = 0;
            if tile.rows == rows {
                return true;
            }
        }

        // 3. Trace it, and make the collider or give it the new shape.
        self.outline.trace(&rows);
        if self.outline.segments.is_empty() {
            return false;
        }
        let shape = self.shape();
        let friction = self.mean_friction(corner);
        if let Some(tile) = slot {
            let collider = &mut self.physics.colliders[tile.collider];
            collider.set_shape(shape);
            collider.set_friction(friction);
            rows[..].clone_into(&mut tile.rows);
        } else {
            // The lower of the two frictions counts, so that ice is slippery for every body.
            let collider = ColliderBuilder::new(shape)
                .translation(Vector::from_array(self.frame.centre_of(corner)))
                .friction(friction)
                .friction_combine_rule(CoefficientCombineRule::Min);
            *slot =
                Some(Tile { rows: rows.to_vec(), collider: self.physics.colliders.insert(collider), idle_steps: 0 });
        }
        true
    }

    /// The land of a tile. `None` if it has none or nothing else, and so has no outline.
    fn read_land(&self, corner: [i32; 2]) -> Option<[u64; CELLS]> {
        let land = &self.owners.land;
        let occupancy = &*self.grid.occupancy;
        let is_at_edge = (0..2).any(|axis| corner[axis] < 0 || corner[axis] + TILE_SIDE >= occupancy.size()[axis]);
        // A tile in the open sky is told by its chunks, without reading a row.
        let corners = [[0, 0], [TILE_SIDE, 0], [0, TILE_SIDE], [TILE_SIDE, TILE_SIDE]];
        if !is_at_edge && !corners.into_iter().any(|offset| land.is_used(add(corner, offset).map(word_of))) {
            return None;
        }
        let rows: [u64; CELLS] = core::array::from_fn(|row| {
            let place = add(corner, [0, row as i32]);
            let walls = if is_at_edge { occupancy.word_at(place, mask::solid) & !occupancy.inside(place) } else { 0 };
            (land.word_at(place) | walls) & FULL_ROW
        });
        (rows != [0; CELLS] && rows != [FULL_ROW; CELLS]).then_some(rows)
    }

    /// Leaves out of `rows` the grains that have come to lie against a body. The outline cuts corners, so they would
    /// wedge it up, more would slip under it, and it would climb.
    fn drop_grains_beside_bodies(&self, [left, bottom]: [i32; 2], before: &[u64], rows: &mut [u64]) {
        for (y, (row, before)) in (bottom..).zip(rows.iter_mut().zip(before)) {
            let new_grains = self.grid.occupancy.select([left, y], *row & !before, mask::powder);
            if new_grains != 0 {
                // The bodies in three rows, read from one column further left and spread over three columns.
                let bodies = (y - 1..=y + 1).fold(0, |bodies, y| bodies | self.owners.moving.word_at([left - 1, y]));
                let beside_bodies = bodies | (bodies >> 1) | (bodies >> 2);
                *row &= !(new_grains & beside_bodies);
            }
        }
    }

    /// The outline that was last traced, as a one-sided polyline.
    fn shape(&self) -> SharedShape {
        let half_cell = 0.5 / self.frame.cells_per_unit;
        let points = self.outline.points.iter().map(|&[x, y]| Vector::new(x as f32, y as f32) * half_cell).collect();
        SharedShape::new(Polyline::with_flags(points, Some(self.outline.segments.clone()), PolylineFlags::ORIENTED))
    }

    fn mean_friction(&self, corner: [i32; 2]) -> f32 {
        let samples = &self.outline.samples;
        let frictions = samples.iter().map(|&cell| self.grid.friction(self.grid.material(add(corner, cell))));
        frictions.sum::<f32>() / samples.len() as f32
    }
}
