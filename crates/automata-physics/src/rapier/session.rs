//! The phases of a step around rapier's own.

use rapier2d::prelude::{PhysicsWorld, RigidBodyHandle};

use super::bridge::{Scratch, State};
use super::tracked::{Mover, Tracked};
use crate::grid::Grid;
use crate::math::near;

/// Much of moving a body is spent waiting for memory, so that of this many is asked for together.
const BATCH: usize = 16;

/// Both worlds and the bridge, for the length of one call.
pub(super) struct Session<'a> {
    pub(super) grid: Grid<'a>,
    pub(super) physics: &'a mut PhysicsWorld,
    pub(super) state: &'a mut State,
    pub(super) scratch: &'a mut Scratch,
}

impl Session<'_> {
    /// Follows a shift, the bodies that the game has added, moved or removed, and what has happened to their cells.
    pub(super) fn catch_up(&mut self, shift: [i64; 2]) {
        if let Some(ids) = self.state.names.follow(self.grid.world.materials()) {
            let State { options, tracked, orphans, .. } = &mut *self.state;
            let pieces = tracked.iter_mut().flatten().filter_map(|tracked| tracked.piece.as_mut());
            pieces.chain(orphans.iter_mut().map(|orphan| &mut orphan.piece)).for_each(|piece| piece.renumber(&ids));
            options.renumber(&ids);
        }
        if shift != [0; 2] {
            self.state.tracked.iter_mut().flatten().for_each(|tracked| tracked.shift(shift));
            self.state.remains.iter_mut().for_each(|held| held.shift(shift));
            self.state.orphans.iter_mut().for_each(|orphan| orphan.piece.shift(&mut orphan.outline, shift));
            self.state.terrain.shift(shift.map(near), self.physics);
            self.state.loose.shift(shift.map(near));
        }
        self.scratch.planes.reset(self.state.size);
        self.check_cells();
        self.grid.erase_remains(&mut self.state.remains);
        self.state.orphans.retain_mut(|orphan| !orphan.release(&mut self.grid));
        for (handle, _) in self.physics.bodies.iter() {
            slot(&mut self.state.tracked, handle).get_or_insert_with(|| Tracked::new(handle, None));
        }
        self.place_bodies();
        self.state.loose.observe(&self.grid, &self.scratch.planes.pieces, &mut self.scratch.search);
        self.free_debris();
    }

    fn free_debris(&mut self) {
        self.grid.free_debris(|_, place| self.state.loose.is_rock(place));
    }

    fn enable_parked(&mut self, is_enabled: bool) {
        for tracked in self.state.tracked.iter().flatten().filter(|tracked| tracked.is_parked) {
            self.physics.bodies.get_mut(tracked.handle).into_iter().for_each(|body| body.set_enabled(is_enabled));
        }
    }

    fn check_cells(&mut self) {
        for index in 0..self.state.tracked.len() {
            let Some(tracked) = &mut self.state.tracked[index] else { continue };
            let exists = self.physics.bodies.contains(tracked.handle);
            if tracked.piece.is_some() {
                self.check_piece(index, exists);
            } else if !exists {
                self.state.remains.extend(self.state.tracked[index].take().map(|tracked| tracked.held));
            } else if self.grid.verify(&mut tracked.held) {
                tracked.is_stale = true;
            }
        }
    }

    /// Draws the bodies that are not where their cells are, and parks those that cannot be simulated.
    fn place_bodies(&mut self) {
        let (State { frame, size, tracked, remains, .. }, Scratch { displacer, wanted, planes, .. }) =
            (&mut *self.state, &mut *self.scratch);
        let mut mover = Mover { grid: &mut self.grid, frame, displacer, wanted };
        for tracked in tracked.iter_mut().flatten() {
            let body = &self.physics.bodies[tracked.handle];
            let is_finite =
                body.translation().is_finite() && body.rotation().re.is_finite() && body.rotation().im.is_finite();
            let is_off = !is_finite || !body.is_enabled();
            let has_moved = tracked.pose != Some(*body.position());
            let mut is_adrift = tracked.held.is_adrift(*size);
            // Only a dynamic body waits for its cells that are off the grid, and only until it is called away.
            if tracked.piece.is_none() && (is_off || is_adrift && (has_moved || !body.is_dynamic())) {
                mover.grid.erase(&mut tracked.held);
                remains.push(core::mem::take(&mut tracked.held));
                remains.pop_if(|held| held.is_empty());
                (tracked.outline, tracked.pose, is_adrift) = (Default::default(), None, false);
            }
            if !is_off && !is_adrift && (tracked.pose != Some(*body.position()) || tracked.is_stale) {
                tracked.follow(&mut mover, body, &self.physics.colliders, None);
            }

            let is_fixed = body.is_fixed();
            let must_wait = !is_off
                && body.is_dynamic()
                && (is_adrift || tracked.is_outside(mover.grid, frame, body) || tracked.is_entombed(mover.grid));
            tracked.is_parked = must_wait;
            if tracked.piece.is_some() {
                planes.pieces.add_all(&tracked.held);
            }
            if !is_off && !must_wait {
                if is_fixed { &mut planes.fixed } else { &mut planes.moving }.add_all(&tracked.held);
            }
        }
    }

    /// Gives rapier the land and the forces for its step.
    pub(super) fn prepare(&mut self) {
        self.enable_parked(false);
        let (State { frame, tracked, terrain, .. }, scratch) = (&mut *self.state, &mut *self.scratch);
        scratch.reaches.clear();
        scratch.pushed.clear();
        for tracked in tracked.iter_mut().flatten() {
            let is_free = |physics: &PhysicsWorld| {
                physics.bodies.get(tracked.handle).is_some_and(|it| it.is_dynamic() && it.is_enabled())
            };
            if is_free(self.physics) {
                let own = tracked.push(&self.grid, frame, &mut scratch.gauge, self.physics);
                scratch.pushed.extend(own.map(|own| (tracked.handle, own)));
                scratch.reaches.push(tracked.reach(&self.physics.bodies[tracked.handle], self.physics, frame));
            }
        }
        terrain.update(
            (&self.grid, frame, self.physics),
            scratch.reaches.iter().copied(),
            &mut scratch.needs,
            &mut scratch.planes,
        );
    }

    /// Moves the cells to where rapier's step has left the bodies.
    pub(super) fn finish(&mut self) {
        for &(handle, (force, torque)) in &self.scratch.pushed {
            let Some(body) = self.physics.bodies.get_mut(handle) else { continue };
            body.reset_forces(false);
            body.reset_torques(false);
            body.add_force(force, false);
            body.add_torque(torque, false);
        }
        let (State { frame, size, tracked, .. }, Scratch { displacer, wanted, planes, .. }) =
            (&mut *self.state, &mut *self.scratch);
        let mut mover = Mover { grid: &mut self.grid, frame, displacer, wanted };
        let land = Some((&planes.land, self.physics.integration_parameters.dt));
        for index in 0..tracked.len() {
            if index % BATCH == 0 {
                let outlines = tracked[index..].iter().take(BATCH).flatten().map(|it| &it.outline);
                core::hint::black_box(
                    outlines.fold(0, |any, it| any | mover.grid.survey.prefetch(it.origin, it.size[1])),
                );
            }
            let Some(tracked) = &mut tracked[index] else { continue };
            let Some(body) = self.physics.bodies.get(tracked.handle).filter(|it| it.is_enabled()) else { continue };
            // A fixed body does not wake when its colliders change, so it is always drawn.
            let is_still = body.is_sleeping() && !body.is_fixed() && tracked.pose == Some(*body.position());
            if !is_still && !tracked.held.is_adrift(*size) {
                tracked.follow(&mut mover, body, &self.physics.colliders, land);
            }
        }
        for tracked in tracked.iter().flatten().filter(|it| it.float.is_afloat && it.outline.meets(*size)) {
            self.grid.level_around(&tracked.outline);
        }
        self.enable_parked(true);
        self.settle();
        self.free_debris();
    }
}

pub(super) fn slot(tracked: &mut alloc::vec::Vec<Option<Tracked>>, handle: RigidBodyHandle) -> &mut Option<Tracked> {
    let index = handle.into_raw_parts().0 as usize;
    if index >= tracked.len() {
        tracked.resize_with(index + 1, || None);
    }
    &mut tracked[index]
}
