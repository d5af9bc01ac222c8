//! A step of the whole set. `motion` has that of one body.

use alloc::vec::Vec;

use lite_automata::{World, backend};

use super::body::Body;
use super::letter::{take_answer, write_guests};
use super::motion::Mover;
use super::neighbours::Neighbours;
use super::set::{Bodies, Scratch};
use super::slot::{Slot, bodies, bodies_mut};
use crate::board::{BODIES, BRIDGE, Sender, stamp_of};
use crate::error::PhysicsError;
use crate::grid::{Footprint, Grid, Motion, Occupancy, PREFETCH_BATCH, mask};

impl Bodies {
    /// Moves every body by one [`time_step`](crate::BodiesOptions::time_step), without allocating. Call it once for
    /// each [`World::update`]. It follows any [`World::shift`] by itself. In a world that has a bridge to rapier
    /// too, it allocates when there are more bodies than ever before.
    ///
    /// # Errors
    /// Fails if the world has other units than the one that the set was made for, or lacks its material. The first
    /// step after [`load`](Self::load) also fails if the bodies were saved with another world, or at another moment.
    pub fn step(&mut self, world: &mut World) -> Result<(), PhysicsError> {
        let mut frame = self.frame;
        let shift = frame.follow(world)?;
        if let Some(check) = self.pending_check {
            check(self, world, shift)?;
        }
        self.frame = frame;
        self.pending_check = None;
        let has_bridge = cfg!(feature = "rapier") && world.board().stamps[BRIDGE] != 0;
        let has_conveyors = backend::has_conveyors(world);
        let Self { options, frame, slots, abandoned, scratch, .. } = self;
        let Scratch { occupancy, displacer, meter, spatial_hash } = scratch;
        let grid = &mut Grid::new(world, occupancy, frame.filler());

        // 1. Catch up with all that the game has done since the last step: shifts, removals, teleports and painting.
        abandoned.iter_mut().for_each(|cells| cells.shift(shift));
        grid.erase_abandoned(abandoned);
        let mut is_any_damaged = false;
        for body in bodies_mut(slots) {
            body.outline.shift(shift);
            body.held.shift(shift);
            if let Some(position) = body.destination.take() {
                body.teleport(frame, position);
            }
            if core::mem::take(&mut body.state.was_teleported) {
                abandon_cells(body, grid, abandoned);
            }
            body.state.is_damaged = grid.release_overwritten(&mut body.held);
            is_any_damaged |= body.state.is_damaged;
        }

        // 2. Bodies that were painted over take their cells back before anything moves, or others would fall in.
        if is_any_damaged {
            for body in bodies_mut(slots) {
                if core::mem::take(&mut body.state.is_damaged) && !body.held.has_cells_outside(grid.size()) {
                    displacer.relocate(grid, &mut body.held, &body.outline, Motion::swept([0.0; 2]));
                }
            }
        }

        // 3. Move the bodies one at a time. Each meets the others where they are by then.
        spatial_hash.rebuild(slots);
        for index in 0..slots.len() {
            let (before, rest) = slots.split_at_mut(index);
            if index % PREFETCH_BATCH == 0 {
                prefetch(&rest[..rest.len().min(PREFETCH_BATCH)], grid.occupancy);
            }
            if let [Slot { body: Some(body), generation }, after @ ..] = rest {
                let mut answer = None;
                if has_bridge {
                    let sender = Sender::new([index as u32, *generation], body.outline.origin, frame);
                    answer = take_answer(&mut grid.world.board_mut().letters[BRIDGE], sender);
                }
                let others = Neighbours { before, after, spatial_hash };
                Mover { grid, displacer, meter, others, frame, options, answer: answer.as_ref(), has_conveyors }
                    .step(body);
            }
        }

        // 4. A body may have moved over debris in flight.
        let all = Neighbours { before: slots, after: &mut [], spatial_hash };
        let holder = |place| Some(&all.get(all.holder(place, None)?)?.held);
        grid.free_debris(holder, |grid, place| grid.occupancy.is(place, mask::real_solid));

        // 5. Leave word for the bridge, and for a later load.
        if has_bridge {
            write_guests(slots, frame, options, &mut world.board_mut().letters[BODIES]);
        }
        world.board_mut().stamps[BODIES] = stamp_of(self.held_cells());
        Ok(())
    }
}

/// Gives up the cells at a body's old place. It then holds none, at the place of its outline.
fn abandon_cells(body: &mut Body, grid: &mut Grid<'_>, abandoned: &mut Vec<Footprint>) {
    grid.erase(&mut body.held);
    // What could not be erased is off the grid.
    if !body.held.is_empty() {
        abandoned.push(body.held.clone());
        body.held.words.fill(0);
    }
    body.held.origin = body.outline.origin;
    body.held.overflow = body.outline.overflow;
}

/// Reads a little of all the memory that some bodies are about to use, so that the processor fetches it side by side.
#[inline]
fn prefetch(slots: &[Slot], occupancy: &Occupancy) {
    let mut any = 0;
    for Body { outline, held, insets, .. } in bodies(slots) {
        any |= outline.words[0] | held.words[0] | u64::from(insets[0]);
        any |= occupancy.prefetch(outline.origin, outline.size[1]);
    }
    core::hint::black_box(any);
}
