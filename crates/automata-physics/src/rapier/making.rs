//! How pieces begin and end: breaking off the land, splitting, and settling back.

use alloc::vec::Vec;

use rapier2d::prelude::{Pose, RigidBodyBuilder, RigidBodyHandle, Vector};

use super::orphan::Orphan;
use super::piece::{Member, Piece};
use super::session::{Session, slot};
use super::stance::Stance;
use super::tracked::Tracked;
use crate::grid::{Footprint, Row};
use crate::math::{add, places};

impl Session<'_> {
    /// Makes pieces of what has been cut loose, as far as the budget goes.
    pub(super) fn break_off(&mut self) {
        let mut pieces = self.state.tracked.iter().flatten().filter(|tracked| tracked.piece.is_some()).count();
        while pieces < self.state.options.max_pieces as usize
            && self.state.loose.next_piece(&self.grid, &self.state.options, &mut self.scratch.search)
        {
            self.lift_found();
            pieces += 1;
        }
    }

    pub(super) fn loosen(&mut self, place: [i32; 2]) -> Option<RigidBodyHandle> {
        self.grid.world.cell(place)?;
        self.state
            .loose
            .flood(&self.grid, place, &self.state.options, &mut self.scratch.search)
            .then(|| self.lift_found())
    }

    /// Makes a piece of the cells that the search has found, and of the flames and embers on them.
    fn lift_found(&mut self) -> RigidBodyHandle {
        let (grid, taken) = (&self.grid, &mut self.scratch.planes.pieces);
        let mut cells: Vec<_> =
            self.scratch.search.found.iter().flat_map(|&(place, bits)| places(place, bits)).collect();
        let (solids, density) = (cells.len(), grid.density(cells[0]).max(1.0));
        let pivot =
            [0, 1].map(|axis| (cells.iter().map(|cell| i64::from(cell[axis])).sum::<i64>() / solids as i64) as i32);
        cells.iter().for_each(|&cell| taken.add(cell, 1));
        for at in 0..solids {
            for near in [[1, 0], [-1, 0], [0, 1], [0, -1]].map(|by| add(cells[at], by)) {
                let is_plain = grid.survey.is(near, |row| row.air | row.liquid | row.powder | row.solid);
                // Fire is the flame in the air, and stays there.
                let is_ember = || {
                    grid.material(near) != lite_automata::MaterialId::FIRE
                        && Member::read(grid, near, [0; 2], density).is_some()
                };
                if !is_plain && taken.at(near) & 1 == 0 && is_ember() {
                    taken.add(near, 1);
                    cells.push(near);
                }
            }
        }
        let local = |cell: [i32; 2]| [0, 1].map(|axis| (cell[axis] - pivot[axis]) as i16);
        let members = cells.iter().filter_map(|&cell| Member::read(grid, cell, local(cell), density)).collect();
        let pose = Pose::from_translation(Vector::from(self.state.frame.in_units(pivot.map(|at| f64::from(at) + 0.5))));
        let handle = self.launch(Piece::new(members, Stance::upright(pivot)), RigidBodyBuilder::dynamic().pose(pose));
        if let Some(tracked) = slot(&mut self.state.tracked, handle) {
            self.scratch.planes.moving.add_all(&tracked.held);
        }
        handle
    }

    fn launch(&mut self, piece: Piece, body: RigidBodyBuilder) -> RigidBodyHandle {
        let (handle, _) = self.physics.insert(body, piece.collider(&self.grid, self.state.frame.cells_per_unit));
        piece.harden(&mut self.grid);
        let old = slot(&mut self.state.tracked, handle).replace(Tracked::new(handle, Some(piece)));
        // The index may be that of a body that the game has removed and the bridge has not come to yet.
        old.into_iter().for_each(|old| self.bury(old));
        handle
    }

    /// Lets go of a body that is no more.
    fn bury(&mut self, tracked: Tracked) {
        let Some(mut piece) = tracked.piece else { return self.state.remains.push(tracked.held) };
        piece.read_back(&self.grid);
        if !tracked.held.is_adrift(self.state.size) && tracked.outline.meets(self.state.size) {
            piece.unhide(&mut self.grid);
        }
        self.state.loose.adopt(&self.grid, piece.solid_places(), &mut self.scratch.search);
        self.state.orphans.extend(Orphan::new(piece, tracked.outline));
    }

    /// Follows what has happened to the cells of the piece at `index`, as far as they are on the grid.
    pub(super) fn check_piece(&mut self, index: usize, exists: bool) {
        let is_due = |tracked: &mut Tracked| !exists || tracked.outline.meets(self.state.size);
        let Some(mut tracked) = self.state.tracked[index].take_if(is_due) else { return };
        let Some(piece) = tracked.piece.as_mut().filter(|_| exists) else { return self.bury(tracked) };
        let has_changed = piece.read_back(&self.grid);
        let body = &self.physics.bodies[tracked.handle];
        let (pose, spin, centre, velocity) = (*body.position(), body.angvel(), body.center_of_mass(), body.linvel());
        let is_enabled = body.is_enabled();
        let velocity_at = |local: Vector| velocity + (pose * local - centre).perp() * spin;
        let parts = if has_changed { piece.split() } else { Vec::new() };

        if !piece.has_solid() {
            self.physics.remove_body(tracked.handle);
            self.bury(tracked);
        } else {
            if has_changed {
                piece.draw(&mut tracked.outline, Some(&mut tracked.held));
                let fresh = piece.collider(&self.grid, self.state.frame.cells_per_unit).build();
                let body = &mut self.physics.bodies[tracked.handle];
                if let Some(collider) = body.colliders().first().and_then(|&it| self.physics.colliders.get_mut(it)) {
                    collider.set_shape(fresh.shared_shape().clone());
                    collider.set_mass_properties(fresh.mass_properties());
                }
                body.recompute_mass_properties_from_colliders(&self.physics.colliders);
                body.set_linvel(velocity_at(body.local_center_of_mass()), true);
            }
            piece.harden(&mut self.grid);
            self.state.tracked[index] = Some(tracked);
        }
        for part in parts {
            if part.has_solid() {
                let handle = self.launch(part, RigidBodyBuilder::dynamic().pose(pose).angvel(spin).enabled(is_enabled));
                let body = &mut self.physics.bodies[handle];
                body.set_linvel(velocity_at(body.local_center_of_mass()), true);
            } else {
                let mut outline = Footprint::default();
                part.draw(&mut outline, None);
                self.state.orphans.extend(Orphan::new(part, outline));
            }
        }
    }

    /// Turns the pieces that have slept on land into land, and drops those that have left by an open edge.
    pub(super) fn settle(&mut self) {
        for index in 0..self.state.tracked.len() {
            let Some(Tracked { handle, outline, held, float, is_parked, piece: Some(piece), .. }) =
                &mut self.state.tracked[index]
            else {
                continue;
            };
            let Some(body) = self.physics.bodies.get(*handle).filter(|_| !held.is_adrift(self.state.size)) else {
                continue;
            };
            let (survey, land, mut footing) = (&*self.grid.survey, &self.scratch.planes.land, 0);
            if body.is_sleeping() && body.is_dynamic() && !float.is_afloat {
                let floor =
                    |place: [i32; 2]| if place[1] < 0 { survey.bits(place, |row| row.solid) } else { land.at(place) };
                let ground = |place| floor(place) & !survey.bits(place, |row: &Row| row.chosen);
                outline.each(|[x, y], bits| footing |= bits & (ground([x, y - 1]) | ground([x, y - 2])));
            }
            let is_on_grid = outline.meets(self.state.size);
            let rests = footing != 0 || *is_parked && is_on_grid;
            piece.rested = if rests { piece.rested + self.physics.integration_parameters.dt } else { 0.0 };
            let is_due = rests && self.state.options.settle_after.is_some_and(|seconds| piece.rested >= seconds);
            if is_due {
                let has_room = piece.unhide(&mut self.grid);
                if !has_room {
                    piece.draw(outline, Some(held));
                    piece.rested = 0.0;
                    continue;
                }
                self.state.loose.adopt(&self.grid, piece.solid_places(), &mut self.scratch.search);
            } else if !*is_parked || is_on_grid || self.grid.survey.is(piece.stance.pivot, |row| row.solid) {
                // One that is behind a wall has not left by an open edge, and waits.
                continue;
            }
            self.physics.remove_body(*handle);
            self.state.tracked[index] = None;
        }
    }
}
