//! What the grid gives rapier before its step, and takes from it afterwards.

use lite_automata::backend;

use super::context::Context;
use crate::board::BRIDGE;
use crate::grid::{ImmersionMeter, PREFETCH_BATCH};
use crate::rapier::body::{Follower, Movement};
use crate::rapier::state::{Scratch, State};

impl Context<'_> {
    /// Gives rapier the forces and the land for its step.
    pub(in crate::rapier) fn before_rapier(&mut self) {
        self.set_parked_enabled(false);
        let State { frame, tracked: all_tracked, terrain, .. } = &mut *self.state;
        let Scratch { meter, owners, terrain: terrain_scratch, reaches, game_forces, guests, .. } = &mut *self.scratch;
        reaches.clear();
        game_forces.clear();
        guests.receive(&mut self.grid, frame, all_tracked, self.physics, owners);
        guests.act(&self.grid, frame, all_tracked, self.physics, game_forces, reaches);
        let has_conveyors = backend::has_conveyors(self.grid.world);
        for tracked in all_tracked.iter_mut() {
            let Some(body) = self.physics.bodies.get(tracked.handle).filter(|it| it.is_enabled() && !it.is_fixed())
            else {
                continue;
            };
            if body.is_dynamic() {
                if has_conveyors {
                    tracked.ride_conveyor(&self.grid, frame, self.physics);
                }
                let forces = tracked.apply_forces(&self.grid, frame, meter, &guests.riders, self.physics);
                game_forces.extend(forces.map(|forces| (tracked.handle, forces)));
            }
            // This comes second, because the forces change how far it goes.
            reaches.push(tracked.reach(&self.physics.bodies[tracked.handle], self.physics, frame));
        }
        terrain.update(&self.grid, frame, self.physics, reaches, owners, terrain_scratch);
    }

    /// Makes the grid follow rapier's step.
    pub(in crate::rapier) fn after_rapier(&mut self) {
        // 1. Take the bridge's forces off, the last first. The game's `advance` may have removed bodies.
        for &(handle, forces) in self.scratch.game_forces.iter().rev() {
            if let Some(body) = self.physics.bodies.get_mut(handle) {
                forces.restore(body);
            }
        }

        // 2. Move the cells, and then let the liquid answer.
        self.move_cells();
        for tracked in self.state.tracked.iter() {
            if tracked.buoyancy.is_afloat && tracked.outline.overlaps_world(self.state.size) {
                self.grid.level_around(&tracked.outline);
            }
        }
        if self.grid.has_waves() {
            self.stir();
        }

        // 3. Tell the other layer what has been done to its bodies.
        let State { frame, tracked, .. } = &mut *self.state;
        self.scratch.guests.answer(frame, tracked, self.physics, &mut self.grid.world.board_mut().letters[BRIDGE]);

        // 4. Leave both worlds as the game is to find them.
        self.set_parked_enabled(true);
        self.settle();
        self.free_debris();
    }

    /// Lets each body that moves push the liquid around it. A kinematic one does too, so it can be a paddle.
    fn stir(&mut self) {
        let frame = &self.state.frame;
        let to_cells = frame.cells_per_unit * self.physics.integration_parameters.dt;
        for tracked in self.state.tracked.iter().filter(|tracked| !tracked.is_parked) {
            let Some(body) = self.physics.bodies.get(tracked.handle) else { continue };
            let moves = body.is_enabled() && !body.is_fixed() && !body.is_sleeping();
            if moves && ImmersionMeter::is_wet(&self.grid, &tracked.held) {
                let velocity = |place| (body.velocity_at_point(frame.centre_of(place).into()) * to_cells).to_array();
                self.grid.stir(&tracked.held, !tracked.is_convex, velocity);
            }
        }
    }

    fn move_cells(&mut self) {
        let State { frame, size, tracked: all_tracked, .. } = &mut *self.state;
        let Scratch { displacer, wanted, owners, .. } = &mut *self.scratch;
        let mut follower = Follower { grid: &mut self.grid, frame, displacer, wanted };
        let movement = Movement::Stepped { land: &owners.land, seconds: self.physics.integration_parameters.dt };
        for batch in all_tracked.slots.chunks_mut(PREFETCH_BATCH) {
            // Reading a little for each body first lets the processor fetch their memory side by side.
            let outlines = batch.iter().flatten().map(|tracked| &tracked.outline);
            let occupancy = &*follower.grid.occupancy;
            core::hint::black_box(
                outlines.fold(0, |any, outline| any | occupancy.prefetch(outline.origin, outline.size[1])),
            );

            for tracked in batch.iter_mut().flatten() {
                let Some(body) = self.physics.bodies.get(tracked.handle).filter(|body| body.is_enabled()) else {
                    continue;
                };
                // A fixed body does not wake when its colliders change, so it is always drawn.
                let is_still = body.is_sleeping() && !body.is_fixed() && !tracked.has_moved(body);
                if !is_still && !tracked.held.has_cells_outside(*size) {
                    follower.follow(tracked, body, &self.physics.colliders, movement);
                }
            }
        }

        // A body may have found another in its way that has moved on since. In a wall, the gap would be a leak.
        for tracked in all_tracked.iter_mut().filter(|tracked| tracked.piece.is_none()) {
            let Some(body) = self.physics.bodies.get(tracked.handle).filter(|body| body.is_enabled()) else { continue };
            let is_wall = body.is_kinematic() || (!tracked.is_convex && !body.is_sleeping());
            if is_wall && tracked.held != tracked.outline && !tracked.held.has_cells_outside(*size) {
                follower.follow(tracked, body, &self.physics.colliders, movement);
            }
        }
    }
}
