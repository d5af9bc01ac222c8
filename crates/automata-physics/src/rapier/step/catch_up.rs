//! Following all that has happened to either world since the bridge last saw them.

use rapier2d::prelude::RigidBody;

use super::context::Context;
use crate::grid::Footprint;
use crate::math::clamp_coordinate;
use crate::rapier::body::{Follower, Movement, Tracked};
use crate::rapier::guests::is_stand_in;
use crate::rapier::state::{Scratch, State};

impl Context<'_> {
    /// `shift` is how many cells the world has shifted.
    pub(in crate::rapier) fn catch_up(&mut self, shift: [i64; 2]) {
        // 1. The world may have been loaded into other materials, or shifted.
        if let Some(ids) = self.state.names.follow(self.grid.world.materials()) {
            self.state.renumber(&ids);
        }
        if shift != [0; 2] {
            self.shift(shift);
        }

        // 2. Cells of bodies may have been burnt or painted over, and bodies removed.
        self.scratch.owners.reset(self.state.size);
        self.check_cells();
        self.grid.erase_abandoned(&mut self.state.abandoned);
        self.state.orphans.retain_mut(|orphan| !orphan.release(&mut self.grid));

        // 3. Bodies may have been added or moved.
        self.scratch.guests.stand_ins.clear();
        for (handle, body) in self.physics.bodies.iter() {
            if is_stand_in(body) {
                self.scratch.guests.stand_ins.push(handle);
            } else {
                self.state.tracked.slot(handle).get_or_insert_with(|| Tracked::new(handle, None));
            }
        }
        self.place_bodies();
        self.free_inner_parts();
        self.park_crowds();
        self.park_jointed();
        self.record_owners();

        // 4. Rock may have gone. Only now is it known which solid is rock, and which is pieces.
        self.state.loose_rock.observe(&self.grid, &self.scratch.owners.pieces, &mut self.scratch.search);
        self.free_debris();
    }

    fn shift(&mut self, by: [i64; 2]) {
        self.state.tracked.iter_mut().for_each(|tracked| tracked.shift(by));
        self.state.abandoned.iter_mut().for_each(|cells| cells.shift(by));
        self.state.orphans.iter_mut().for_each(|orphan| orphan.piece.shift(&mut orphan.outline, by));
        // These forget what leaves the grid, so the exact length of a very long shift does not matter to them.
        self.state.terrain.shift(by.map(clamp_coordinate), self.physics);
        self.state.loose_rock.shift(by.map(clamp_coordinate));
    }

    fn check_cells(&mut self) {
        // By index, because a piece that splits adds bodies.
        for index in 0..self.state.tracked.slots.len() {
            let slot = &mut self.state.tracked.slots[index];
            if let Some(removed) = slot.take_if(|tracked| !self.physics.bodies.contains(tracked.handle)) {
                self.forget(removed);
            } else if let Some(tracked) = slot {
                if tracked.piece.is_some() {
                    self.reshape_piece(index);
                } else if self.grid.release_overwritten(&mut tracked.held) {
                    tracked.is_stale = true;
                }
            }
        }
    }

    /// Draws the bodies that are not where their cells are, and parks those that cannot be simulated.
    fn place_bodies(&mut self) {
        let State { frame, size, tracked: all_tracked, abandoned, .. } = &mut *self.state;
        let Scratch { displacer, wanted, .. } = &mut *self.scratch;
        let mut follower = Follower { grid: &mut self.grid, frame, displacer, wanted };
        for tracked in all_tracked.iter_mut() {
            let body = &self.physics.bodies[tracked.handle];
            let takes_part = takes_part(body);
            let mut has_cells_outside = tracked.held.has_cells_outside(*size);

            // 1. A body gives up its filler if it takes no part, or will not wait for the cells that are off the grid.
            //    Only a dynamic body waits, and only until the game puts it elsewhere.
            let stops_waiting = has_cells_outside && (tracked.has_moved(body) || !body.is_dynamic());
            if tracked.piece.is_none() && (!takes_part || stops_waiting) {
                follower.grid.erase(&mut tracked.held);
                let not_erased = core::mem::take(&mut tracked.held);
                if !not_erased.is_empty() {
                    abandoned.push(not_erased);
                }
                tracked.outline = Footprint::default();
                tracked.pose = None;
                has_cells_outside = false;
            }

            // 2. Its cells go to where the game has put it.
            if takes_part && !has_cells_outside && (tracked.has_moved(body) || tracked.is_stale) {
                follower.follow(tracked, body, &self.physics.colliders, Movement::Placed);
            }

            // 3. Where there is no land to stop it, it would fall for ever.
            tracked.is_parked = takes_part
                && body.is_dynamic()
                && (has_cells_outside
                    || tracked.is_outside(follower.grid, frame, body)
                    || tracked.is_buried(follower.grid));
        }
    }

    /// Records whose the cells of bodies are. Those of a body that sits the step out count as land.
    fn record_owners(&mut self) {
        let owners = &mut self.scratch.owners;
        for tracked in self.state.tracked.iter() {
            let body = &self.physics.bodies[tracked.handle];
            if tracked.piece.is_some() {
                owners.pieces.add_all(&tracked.held);
            }
            if takes_part(body) && !tracked.is_parked {
                let owner = if body.is_fixed() { &mut owners.fixed } else { &mut owners.moving };
                owner.add_all(&tracked.held);
            }
        }
    }
}

fn takes_part(body: &RigidBody) -> bool {
    let rotation = body.rotation();
    body.is_enabled() && body.translation().is_finite() && rotation.re.is_finite() && rotation.im.is_finite()
}
