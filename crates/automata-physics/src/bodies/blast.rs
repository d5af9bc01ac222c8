//! Throwing bodies by explosions.

use lite_automata::{Blast, World, backend};

use super::body::Body;
use super::set::Bodies;
use super::slot::bodies_mut;
use crate::bits::places;
use crate::error::PhysicsError;
use crate::grid::Frame;
use crate::math::clamp_coordinate;

impl Bodies {
    /// Gives each body the [velocity](Blast::impulse_at) that an explosion has at its centre. It knows nothing of walls:
    /// for a blast that may be [shielded](Blast::is_shielded), call [`apply_blast_in`](Self::apply_blast_in).
    pub fn apply_blast(&mut self, blast: &Blast) {
        for body in bodies_mut(&mut self.slots) {
            body.throw(blast.impulse_at(body.position()));
        }
    }

    /// Throws the bodies by an explosion, whatever their mass, and lets walls protect them. It does not allocate.
    ///
    /// If the blast is [shielded](Blast::is_shielded), a body that is half in cover gets half of the
    /// [velocity](Blast::impulse_at), counting its cells within the radius. Solids that the blast could not break give
    /// cover, and so do other bodies.
    ///
    /// A shielded blast that starts inside a body stays inside it. To explode a grenade, remove its body and step once
    /// first; `Game::explode` needs no such step.
    ///
    /// # Errors
    /// Fails if the blast is shielded, and the world has other units or lacks the bodies' material.
    pub fn apply_blast_in(&mut self, world: &World, blast: &Blast) -> Result<(), PhysicsError> {
        if !blast.is_shielded {
            self.apply_blast(blast);
            return Ok(());
        }
        // The bodies stay on the grid of their last step until the next.
        let shift = { self.frame }.follow(world)?;
        for body in bodies_mut(&mut self.slots) {
            let gain = blast.impulse_at(body.position());
            if gain != [0.0; 2] {
                let exposure = body.exposure(world, blast, &self.frame, shift);
                body.throw(gain.map(|speed| speed * exposure));
            }
        }
        Ok(())
    }

    /// Throws the bodies by the explosives, such as kegs, that went off in the last [`World::update`]. Call it once,
    /// right after that. It reads no events, so it misses no blast when their list is full. It does not allocate.
    ///
    /// ```
    /// use lite_automata::{World, lifelike};
    /// use lite_automata_physics::{Bodies, BodiesOptions, CharacterOptions};
    ///
    /// let mut world = World::lifelike([128, 64])?;
    /// let mut bodies = Bodies::new(&mut world, BodiesOptions::default())?;
    /// let hero = bodies.add_character([4.0, 0.5], CharacterOptions::default())?;
    /// world.set([56, 0], lifelike::BIG_BLAST)?;
    ///
    /// world.update();
    /// bodies.apply_explosives(&world)?;
    /// bodies.step(&mut world)?;
    /// assert!(bodies.get(hero).unwrap().velocity()[0] > 1.0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As [`apply_blast_in`](Self::apply_blast_in).
    pub fn apply_explosives(&mut self, world: &World) -> Result<(), PhysicsError> {
        backend::latest_blasts(world).iter().try_for_each(|blast| self.apply_blast_in(world, blast))
    }

    /// Erases the cells of removed bodies now, and not in the next step. Those of a grenade would shut in its own blast.
    #[cfg(feature = "game")]
    pub(crate) fn erase_removed(&mut self, world: &mut World) -> Result<(), PhysicsError> {
        if self.abandoned.is_empty() {
            return Ok(());
        }
        let mut frame = self.frame;
        let shift = frame.follow(world)?;
        if let Some(check) = self.pending_check {
            check(self, world, shift)?;
        }
        // What is off the grid stays, and is kept in the places of the last step, as all else is.
        self.abandoned.iter_mut().for_each(|cells| cells.shift(shift));
        crate::grid::Grid::new(world, &mut self.scratch.occupancy, frame.filler()).erase_abandoned(&mut self.abandoned);
        self.abandoned.iter_mut().for_each(|cells| cells.shift(shift.map(|by| -by)));
        world.board_mut().stamps[crate::board::BODIES] = crate::board::stamp_of(self.held_cells());
        Ok(())
    }
}

impl Body {
    fn throw(&mut self, [dx, dy]: [f32; 2]) {
        let [vx, vy] = self.velocity();
        // A blast that would overflow the velocity is passed over.
        _ = self.set_velocity([vx + dx, vy + dy]);
    }

    /// 0 to 1: the share of its cells within a blast's radius that nothing shields. The world has moved by `shift`
    /// cells since it was in `frame`.
    fn exposure(&self, world: &World, blast: &Blast, frame: &Frame, shift: [i64; 2]) -> f32 {
        let is_own = |place: [i32; 2]| {
            self.held.contains([0, 1].map(|axis| clamp_coordinate(i64::from(place[axis]) + shift[axis])))
        };
        let is_exposed = |point| !backend::is_shielded_except(world, blast, point, is_own);

        // The outline of a body that the game has put elsewhere is still at its old place.
        let cells = self.outline.words().filter(|_| self.destination.is_none());
        let points = cells.flat_map(|(word, bits)| places(word, bits)).map(|cell| frame.centre_of(cell));
        let mut reached = 0.0;
        let mut exposed = 0.0;
        for point in points.filter(|&point| blast.impulse_at(point) != [0.0; 2]) {
            reached += 1.0;
            exposed += f32::from(is_exposed(point));
        }
        if reached > 0.0 { exposed / reached } else { f32::from(is_exposed(self.position())) }
    }
}
