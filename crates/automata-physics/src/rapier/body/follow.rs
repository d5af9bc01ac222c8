//! Making the cells of a body follow its pose.

use lite_automata::Cell;
use rapier2d::prelude::{ColliderSet, Pose, RigidBody, Rotation, Vector};

use super::raster;
use super::tracked::Tracked;
use crate::bits::{WORD, low_bits, places};
use crate::grid::{Displacer, Footprint, Frame, Grid, Motion, mask};
use crate::rapier::bit_grid::BitGrid;
use crate::rapier::piece::CellPose;

/// How deep a pile a body carries along.
const CARGO_DEPTH: i32 = 48;
/// A body that the game puts more cells away than this takes nothing along, and sends nothing back in its place.
const TELEPORT_DISTANCE: f32 = 8.0;
/// A move that could pass over cells is made in parts of one cell each, and at most this many.
const MAX_PARTS: f32 = 128.0;
/// A piece with fewer hollow cells than this is only rough, and no vessel.
const MIN_HOLLOW_CELLS: u32 = 9;

/// How a body has come to its pose.
#[derive(Clone, Copy)]
pub(crate) enum Movement<'a> {
    /// The game has put it there. It makes room for itself, even in sand.
    Placed,
    /// rapier has moved it there in a step. It keeps out of the land, which its collider only grazes.
    Stepped { land: &'a BitGrid, seconds: f32 },
}

/// What moving a body's cells needs.
pub(crate) struct Follower<'a, 'w> {
    pub(crate) grid: &'a mut Grid<'w>,
    pub(crate) frame: &'a Frame,
    pub(crate) displacer: &'a mut Displacer,
    /// Scratch memory for the cells that the body is to hold.
    pub(crate) wanted: &'a mut Footprint,
}

impl Follower<'_, '_> {
    /// Moves the cells of `tracked` to where `body` is.
    pub(crate) fn follow(
        &mut self,
        tracked: &mut Tracked,
        body: &RigidBody,
        colliders: &ColliderSet,
        movement: Movement<'_>,
    ) {
        let to = *body.position();
        let from = tracked.pose.replace(to).unwrap_or(to);
        let distance = from.translation.distance(to.translation) * self.frame.cells_per_unit;
        let was_teleported = matches!(movement, Movement::Placed) && distance > TELEPORT_DISTANCE;
        let parts = if was_teleported { 1 } else { self.parts_needed(tracked, body, &from) };

        let mut has_moved = false;
        for part in 1..=parts {
            let pose = if part == parts { to } else { between(&from, &to, part as f32 / parts as f32) };
            // A slow body often covers the same cells as before.
            if !self.redraw(tracked, body, &pose, colliders) {
                continue;
            }
            if was_teleported {
                tracked.held.for_each_word(|word, bits| places(word, bits).for_each(|at| self.grid.put(at, Cell::AIR)));
                tracked.held.words.fill(0);
            }
            self.move_cells(tracked, body, movement);
            has_moved = true;
        }
        // That leaves the cells of a piece in any order, so it writes them anew from its copies.
        if has_moved && let Some(piece) = &mut tracked.piece {
            piece.write(self.grid, &tracked.held);
        }
    }

    /// In how many parts to make a move, so that a wall of a vessel or a driven body passes over nothing.
    fn parts_needed(&mut self, tracked: &Tracked, body: &RigidBody, from: &Pose) -> u32 {
        if tracked.is_convex && body.is_dynamic() {
            return 1;
        }
        // 1. Find how far any of its cells goes along an axis. A turn moves the furthest corner most.
        let held = &tracked.held;
        let to = body.position();
        let pivot = Vector::from(self.frame.in_cells(from.translation.to_array()).map(|along| along as f32));
        let [low, high] = [held.origin, held.end()].map(|corner| Vector::from(corner.map(|along| along as f32)));
        let radius = (pivot - low).abs().max((high - pivot).abs()).length();
        let turn = Vector::new(to.rotation.re - from.rotation.re, to.rotation.im - from.rotation.im).length();
        let travel =
            (to.translation - from.translation).abs().max_element() * self.frame.cells_per_unit + turn * radius;
        if travel <= 1.0 || travel.is_nan() || held.is_empty() {
            return 1;
        }
        let parts = travel.min(MAX_PARTS) as i32 + 1;

        // 2. That matters only if there is something to pass over.
        if tracked.piece.is_some() {
            self.wanted.become_hollows_of(held);
            if self.wanted.count() < MIN_HOLLOW_CELLS {
                return 1;
            }
        }
        let occupancy = &*self.grid.occupancy;
        let [right, top] = held.end().map(|along| along + parts);
        let has_loose_cells = (held.origin[0] - parts..right).step_by(WORD as usize).any(|x| {
            let loose = |y| occupancy.select([x, y], low_bits(right - x) & occupancy.inside([x, y]), mask::loose);
            (held.origin[1] - parts..top).any(|y| loose(y) != 0)
        });
        if has_loose_cells || !self.grid.world.debris().is_empty() { parts as u32 } else { 1 }
    }

    /// Brings the outline to a pose, and returns whether any cell may have to move.
    fn redraw(&self, tracked: &mut Tracked, body: &RigidBody, pose: &Pose, colliders: &ColliderSet) -> bool {
        let was_stale = core::mem::take(&mut tracked.is_stale);
        // A body of the game's takes its shape from its colliders, and a piece from its own cells.
        let Some(piece) = &mut tracked.piece else {
            tracked.is_convex = raster::draw(body, pose, colliders, self.frame, self.grid.size(), &mut tracked.outline);
            return tracked.outline != tracked.held;
        };
        // A pose is rounded to whole cells, so a small move leaves it the same.
        let pose = CellPose::new(pose, self.frame);
        if pose == piece.pose {
            return was_stale && tracked.outline != tracked.held;
        }
        piece.pose = pose;
        piece.draw(&mut tracked.outline, None);
        true
    }

    /// Makes the held cells follow the outline.
    fn move_cells(&mut self, tracked: &mut Tracked, body: &RigidBody, movement: Movement<'_>) {
        let mut motion = Motion { velocity: [0.0; 2], collides: false, is_convex: tracked.is_convex };
        self.wanted.clone_from(&tracked.outline);
        if let Movement::Stepped { land, seconds } = movement {
            motion.velocity = (body.linvel() * self.frame.cells_per_unit * seconds).to_array();
            // A kinematic body does not collide with the land, and ploughs through sand.
            motion.collides = body.is_dynamic();
            if motion.collides {
                let occupancy = &*self.grid.occupancy;
                self.wanted.edit_words(|place, bits| {
                    let in_land = bits & land.word_at(place);
                    // Solid is left for the displacer, which must know that the body has met some.
                    if in_land == 0 { bits } else { bits & !occupancy.select(place, in_land, |row| !row.solid) }
                });
            }
        }
        self.lift_powder(&tracked.held);
        self.displacer.relocate(self.grid, &mut tracked.held, self.wanted, motion);
    }

    /// Puts the powder that lies on the body, in the cells that it enters, on top of its own column.
    fn lift_powder(&mut self, held: &Footprint) {
        let grid = &mut *self.grid;
        let mut cargo_below = 0;
        self.wanted.for_each_word(|place @ [x, y], bits| {
            let entered = bits & !held.word_at(place);
            let mut cargo = if entered == 0 { 0 } else { grid.occupancy.select(place, entered, mask::resting_powder) };
            // Powder is cargo only if it lies on the body, or on other cargo.
            if cargo != 0 {
                cargo &= held.word_at([x, y - 1]) | cargo_below;
            }
            cargo_below = cargo;
            for cell in places(place, cargo) {
                if let Some(above) = grid.top_of_column(cell, CARGO_DEPTH) {
                    grid.swap(cell, above, 1);
                }
            }
        });
    }
}

/// The pose a `share` of the way from one to another. It takes no angle, whose bits could differ between machines.
fn between(from: &Pose, to: &Pose, share: f32) -> Pose {
    let heading = |pose: &Pose| Vector::new(pose.rotation.re, pose.rotation.im);
    let Vector { x, y } = heading(from).lerp(heading(to), share).normalize_or(heading(to));
    Pose::from_parts(from.translation.lerp(to.translation, share), Rotation::from_cos_sin_unchecked(x, y))
}
