//! Colliders for the land: one outline for each tile that a body is near.

use alloc::borrow::ToOwned;
use alloc::vec::Vec;

use rapier2d::parry::shape::{Polyline, PolylineFlags};
use rapier2d::prelude::{CoefficientCombineRule, ColliderBuilder, ColliderHandle, PhysicsWorld, SharedShape, Vector};
use serde::{Deserialize, Serialize};

use super::outline::{Outline, SIDE};
use super::plane::{Plane, Planes};
use crate::grid::{Frame, Grid, pile};
use crate::math::{add, low_bits};

/// The steps for which a tile outlasts the last body near it.
const LINGER: u32 = 60;
const ROWS: usize = SIDE as usize + 1;

#[derive(Clone, Serialize, Deserialize)]
struct Tile {
    /// The land that the collider was traced from.
    rows: Vec<u64>,
    collider: ColliderHandle,
    idle_steps: u32,
}

/// Tile `[i, j]` reads the cells from `[32 i - 1, 32 j - 1]`, so the walls around the world have outlines too.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Terrain {
    counts: [i32; 2],
    /// Row by row. A tile with no outline is `None`.
    tiles: Vec<Option<Tile>>,
}

/// The tiles that bodies can reach in this step.
#[derive(Default)]
pub(super) struct Needs {
    tiles: Vec<bool>,
    /// For each strip, the bands up to the highest of them.
    bands: Vec<i32>,
    outline: Outline,
}

impl Terrain {
    pub(super) fn new(size: [i32; 2]) -> Self {
        let counts = size.map(|side| side / SIDE + 1);
        Self { counts, tiles: alloc::vec![None; (counts[0] * counts[1]) as usize] }
    }

    pub(super) fn fits(&self, size: [i32; 2]) -> bool {
        self.counts == size.map(|side| side / SIDE + 1)
            && self.tiles.len() == (self.counts[0] * self.counts[1]) as usize
    }

    pub(super) fn colliders(&self) -> impl Iterator<Item = ColliderHandle> {
        self.tiles.iter().flatten().map(|tile| tile.collider)
    }

    /// Follows a shift of the world. Colliders are in world units, so those that stay on the grid are still right.
    pub(super) fn shift(&mut self, by: [i32; 2], physics: &mut PhysicsWorld) {
        let fresh = alloc::vec![None; self.tiles.len()];
        for (index, tile) in (0..).zip(core::mem::replace(&mut self.tiles, fresh)) {
            let [x, y] = [index % self.counts[0] - by[0] / SIDE, index / self.counts[0] - by[1] / SIDE];
            if (0..self.counts[0]).contains(&x) && (0..self.counts[1]).contains(&y) {
                self.tiles[(y * self.counts[0] + x) as usize] = tile;
            } else if let Some(tile) = tile {
                physics.remove_collider(tile.collider);
            }
        }
    }

    /// Brings the tiles that meet `reaches` up to date. Each is a lowest and a highest cell.
    pub(super) fn update(
        &mut self,
        (grid, frame, physics): (&Grid<'_>, &Frame, &mut PhysicsWorld),
        reaches: impl Iterator<Item = [[i32; 2]; 2]>,
        needs: &mut Needs,
        planes: &mut Planes,
    ) {
        self.mark(reaches, needs);
        for (strip, &bands) in (0..).zip(&needs.bands) {
            find_land(grid, strip, bands, planes);
        }
        for (index, slot) in self.tiles.iter_mut().enumerate() {
            let stays = if needs.tiles[index] {
                let corner = [index as i32 % self.counts[0], index as i32 / self.counts[0]].map(|at| SIDE * at - 1);
                read(grid, &planes.land, corner).is_some_and(|mut rows| {
                    if let Some(tile) = slot.as_ref().filter(|tile| tile.rows != rows) {
                        spare_bodies(grid, &planes.moving, corner, &tile.rows, &mut rows);
                    }
                    retrace(slot, (grid, frame, physics), corner, &rows, &mut needs.outline)
                })
            } else {
                slot.as_mut().is_some_and(|tile| {
                    tile.idle_steps += 1;
                    tile.idle_steps < LINGER
                })
            };
            if let Some(tile) = slot.take_if(|_| !stays) {
                physics.remove_collider(tile.collider);
            }
        }
    }

    fn mark(&self, reaches: impl Iterator<Item = [[i32; 2]; 2]>, needs: &mut Needs) {
        needs.tiles.clear();
        needs.tiles.resize(self.tiles.len(), false);
        needs.bands.clear();
        needs.bands.resize(self.counts[0] as usize / 2 + 1, 0);
        for [low, high] in reaches {
            let [columns, rows] =
                [0, 1].map(|it| (low[it] / SIDE).max(0)..((high[it] + 1) / SIDE + 1).min(self.counts[it]));
            for (x, y) in rows.flat_map(|y| columns.clone().map(move |x| (x, y))) {
                needs.tiles[(y * self.counts[0] + x) as usize] = true;
                for strip in [(x - 1).max(0) / 2, x / 2] {
                    needs.bands[strip as usize] = needs.bands[strip as usize].max(y / 2 + 1);
                }
            }
        }
    }
}

/// Land is the solid that no body holds, and the powder that stands on it. Powder that falls, sinks or lies on a moving
/// body is not land: it would pin the body down.
fn find_land(grid: &Grid<'_>, strip: i32, bands: i32, planes: &mut Planes) {
    let mut bearing = grid.survey.row(strip, -1).solid;
    for chunk in (0..bands).map(|band| [strip, band]) {
        let (mut land, held) = ([0; 64], planes.moving.chunk(chunk).iter().zip(planes.fixed.chunk(chunk)));
        for ((land, row), (moving, fixed)) in land.iter_mut().zip(grid.survey.chunk(chunk)).zip(held) {
            bearing = row.solid & !moving | pile(row) & bearing;
            *land = bearing & !fixed;
        }
        planes.land.set_chunk(chunk, &land);
    }
}

/// The land of a tile, unless it is all one or the other.
fn read(grid: &Grid<'_>, land: &Plane, corner: [i32; 2]) -> Option<[u64; ROWS]> {
    let is_at_edge = (0..2).any(|axis| corner[axis] < 0 || corner[axis] + SIDE >= grid.survey.size()[axis]);
    let has_land = |far: [i32; 2]| land.is_used(add(corner, far).map(|at| at >> 6));
    if !is_at_edge && ![[0, 0], [SIDE, 0], [0, SIDE], [SIDE, SIDE]].into_iter().any(has_land) {
        return None;
    }
    let rows: [u64; ROWS] = core::array::from_fn(|row| {
        let place = add(corner, [0, row as i32]);
        let walls = if is_at_edge { grid.survey.bits(place, |row| row.solid) & !grid.survey.inside(place) } else { 0 };
        (land.at(place) | walls) & low_bits(ROWS as i32)
    });
    (rows != [0; ROWS] && rows != [low_bits(ROWS as i32); ROWS]).then_some(rows)
}

/// Leaves out the grains that have come to lie against a body. The outline cuts corners, so they would wedge it up,
/// more would slip under it, and it would climb.
fn spare_bodies(grid: &Grid<'_>, moving: &Plane, corner: [i32; 2], before: &[u64], rows: &mut [u64]) {
    for (y, (row, before)) in (corner[1]..).zip(rows.iter_mut().zip(before)) {
        let grains = grid.survey.among([corner[0], y], *row & !before, |row| row.powder);
        if grains != 0 {
            let near = (y - 1..=y + 1).fold(0, |near, y| near | moving.at([corner[0] - 1, y]));
            *row &= !(grains & (near | near >> 1 | near >> 2));
        }
    }
}

/// Returns whether the tile has a collider.
fn retrace(
    slot: &mut Option<Tile>,
    (grid, frame, physics): (&Grid<'_>, &Frame, &mut PhysicsWorld),
    corner: [i32; 2],
    rows: &[u64],
    outline: &mut Outline,
) -> bool {
    // The game may have removed the collider.
    slot.take_if(|tile| !physics.colliders.contains(tile.collider));
    if let Some(tile) = slot {
        tile.idle_steps = 0;
        if tile.rows == rows {
            return true;
        }
    }
    outline.trace(rows);
    if outline.segments.is_empty() {
        return false;
    }
    let points = outline.points.iter().map(|&[x, y]| Vector::new(x as f32, y as f32) * (0.5 / frame.cells_per_unit));
    let shape = SharedShape::new(Polyline::with_flags(
        points.collect(),
        Some(outline.segments.clone()),
        PolylineFlags::ORIENTED,
    ));
    let frictions = outline.samples.iter().map(|&cell| grid.friction(grid.material(add(corner, cell))));
    let friction = frictions.sum::<f32>() / outline.samples.len() as f32;
    if let Some(tile) = slot {
        let collider = &mut physics.colliders[tile.collider];
        collider.set_shape(shape);
        collider.set_friction(friction);
        rows.clone_into(&mut tile.rows);
    } else {
        let collider = ColliderBuilder::new(shape)
            .translation(Vector::from_array(frame.in_units(corner.map(|at| f64::from(at) + 0.5))))
            .friction(friction)
            .friction_combine_rule(CoefficientCombineRule::Min);
        *slot = Some(Tile { rows: rows.to_vec(), collider: physics.colliders.insert(collider), idle_steps: 0 });
    }
    true
}
