//! The public face of the layer.

use core::fmt;

use lite_automata::{Blast, Cell, Filter, MaterialId, Rect, World, backend};
use rapier2d::prelude::{ColliderHandle, PhysicsWorld, RigidBody, RigidBodyHandle};

use super::guests::is_stand_in;
use super::options::BridgeOptions;
use super::range::check_range;
use super::state::{Scratch, State};
use super::step::Context;
use crate::board::{BRIDGE, check_stamp, stamp_of};
use crate::error::PhysicsError;
use crate::grid::{Frame, Grid, Occupancy};
use crate::ray::{BodyHit, cast};
use crate::touch::{Touch, touches};

/// Keeps one world and one rapier world in step.
///
/// Every rigid body takes part, with no registering: add and remove them as usual. A collider's density is in kg/m³, as
/// a material's is, so rapier's default of 1 is that of air.
pub struct Bridge {
    pub(super) state: State,
    occupancy: Occupancy,
    pub(super) scratch: Scratch,
}

impl Bridge {
    /// A bridge for `world`. It registers [a material](Self::material) there, so make snapshots afterwards.
    ///
    /// # Errors
    /// Fails if an option is out of range, or the world has no free material id.
    pub fn new(world: &mut World, options: BridgeOptions) -> Result<Self, PhysicsError> {
        options.check()?;
        let frame = Frame::new(world)?;
        let mut bridge = Self::with_state(State::new(options, frame, world.size().map(u32::cast_signed)));
        // Learns what is solid now, so that a cut made before the first step counts.
        bridge.catch_up(world, &mut PhysicsWorld::new())?;
        if world.board().stamps[BRIDGE] == 0 {
            bridge.stamp(world);
        }
        Ok(bridge)
    }

    pub(super) fn with_state(state: State) -> Self {
        Self { state, occupancy: Occupancy::default(), scratch: Scratch::default() }
    }

    fn stamp(&self, world: &mut World) {
        world.board_mut().stamps[BRIDGE] = stamp_of(self.state.held_cells());
    }

    /// Catches up with all that has happened to either world.
    fn catch_up<'a>(
        &'a mut self,
        world: &'a mut World,
        physics: &'a mut PhysicsWorld,
    ) -> Result<Context<'a>, PhysicsError> {
        // The checks come before anything is changed.
        if world.size().map(u32::cast_signed) != self.state.size {
            return Err(PhysicsError::WrongWorld);
        }
        let mut frame = self.state.frame;
        let shift = frame.follow(world)?;
        if self.state.is_newly_loaded {
            check_stamp(world, BRIDGE, self.state.held_cells(), shift)?;
        }
        check_range(physics, &frame, self.state.size)?;
        self.state.frame = frame;
        self.state.is_newly_loaded = false;

        let grid = Grid::new(world, &mut self.occupancy, self.state.frame.filler());
        let mut context = Context { grid, physics, state: &mut self.state, scratch: &mut self.scratch };
        context.catch_up(shift);
        Ok(context)
    }

    /// Takes rapier's step, and all that goes with it. Call it once for each [`World::update`], in place of
    /// [`PhysicsWorld::step`]. It follows any [`World::shift`] by itself.
    ///
    /// # Errors
    /// Fails if the world has another size or other units than the one that the bridge was made for, or lacks its
    /// material; if the bridge has just been loaded, and was saved with another world or at another moment; or if a
    /// dynamic body on the grid is over 1,048,576 cells from rapier's origin, where it could hardly move.
    pub fn step(&mut self, world: &mut World, physics: &mut PhysicsWorld) -> Result<(), PhysicsError> {
        self.step_with(world, physics, PhysicsWorld::step)
    }

    /// As [`step`](Self::step), with `advance` in place of [`PhysicsWorld::step`], for hooks and events.
    ///
    /// # Errors
    /// As [`step`](Self::step).
    pub fn step_with(
        &mut self,
        world: &mut World,
        physics: &mut PhysicsWorld,
        advance: impl FnOnce(&mut PhysicsWorld),
    ) -> Result<(), PhysicsError> {
        let mut context = self.catch_up(world, physics)?;
        context.break_off();
        context.before_rapier();
        advance(context.physics);
        context.after_rapier();
        self.stamp(world);
        Ok(())
    }

    /// Makes a piece of the solid at `place` now, such as a plank that was just painted in the air. `None` if there is
    /// no solid, it is held up, or it is a body already. [`max_pieces`](BridgeOptions::max_pieces) does not apply.
    ///
    /// ```
    /// use lite_automata::{MaterialId, Rect, Shape, World, WorldOptions};
    /// use lite_automata_physics::rapier::rapier2d::prelude::PhysicsWorld;
    /// use lite_automata_physics::rapier::{Bridge, BridgeOptions};
    ///
    /// let mut world = World::new([128, 128], WorldOptions::default())?;
    /// let mut physics = PhysicsWorld::new();
    /// let mut bridge = Bridge::new(&mut world, BridgeOptions::default())?;
    /// world.paint(Shape::rect(Rect::new([40, 80], [30, 6])), MaterialId::STONE)?;
    ///
    /// let slab = bridge.loosen(&mut world, &mut physics, [40, 80])?.ok_or("it is held up")?;
    /// bridge.set_settles(slab, false); // its handle stays valid after it lands
    /// assert!(bridge.pieces().eq([slab]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As [`step`](Self::step).
    pub fn loosen(
        &mut self,
        world: &mut World,
        physics: &mut PhysicsWorld,
        place: [i32; 2],
    ) -> Result<Option<RigidBodyHandle>, PhysicsError> {
        let piece = self.catch_up(world, physics)?.loosen(place);
        self.stamp(world);
        Ok(piece)
    }

    /// Sets whether a piece becomes land again when it comes to rest, which ends its handle. Pass `false` for a crate
    /// or a boat that the game keeps. Returns false if `piece` is not a piece.
    ///
    /// The parts of a piece that splits inherit the setting. A chip of up to four cells, all
    /// [hidden](Self::hidden_cells), settles anyway. A piece with a joint never settles.
    pub fn set_settles(&mut self, piece: RigidBodyHandle, settles: bool) -> bool {
        let piece = self.state.tracked.get_mut(piece).and_then(|tracked| tracked.piece.as_mut());
        piece.map(|piece| piece.stays_loose = !settles).is_some()
    }

    /// The pieces that have become land in the last step, each with the handle that it had and the cells around it.
    pub fn settled(&self) -> impl Iterator<Item = (RigidBodyHandle, Rect)> {
        self.state.settled.iter().map(|&(handle, origin, size)| (handle, Rect::new(origin, size)))
    }

    /// Gives each cell of each dynamic body the [velocity](Blast::impulse_at) that an explosion has there, so a blast
    /// under one end of a plank spins it. It first frees the pieces that the explosion has cut loose.
    ///
    /// If the blast is [shielded](Blast::is_shielded), the cells behind a solid that it could not break, or behind another
    /// body, get nothing.
    ///
    /// # Errors
    /// As [`step`](Self::step).
    pub fn apply_blast(
        &mut self,
        world: &mut World,
        physics: &mut PhysicsWorld,
        blast: &Blast,
    ) -> Result<(), PhysicsError> {
        self.prepare_for_blast(world, physics)?;
        self.throw_bodies(world, physics, blast);
        Ok(())
    }

    /// [`apply_blast`](Self::apply_blast) for each explosive, such as a keg, that went off in the last
    /// [`World::update`]. Call it once, right after that. It reads no events, so it misses no blast when their list is
    /// full.
    ///
    /// # Errors
    /// As [`step`](Self::step).
    pub fn apply_explosives(&mut self, world: &mut World, physics: &mut PhysicsWorld) -> Result<(), PhysicsError> {
        if !backend::latest_blasts(world).is_empty() {
            self.prepare_for_blast(world, physics)?;
            backend::latest_blasts(world).iter().for_each(|blast| self.throw_bodies(world, physics, blast));
        }
        Ok(())
    }

    /// Makes the cells of every body be where it is, and pieces of what has been cut loose.
    pub(crate) fn prepare_for_blast(
        &mut self,
        world: &mut World,
        physics: &mut PhysicsWorld,
    ) -> Result<(), PhysicsError> {
        self.catch_up(world, physics)?.break_off();
        self.stamp(world);
        Ok(())
    }

    fn throw_bodies(&self, world: &World, physics: &mut PhysicsWorld, blast: &Blast) {
        for tracked in self.state.tracked.iter().filter(|tracked| !tracked.is_parked) {
            tracked.apply_blast(world, blast, &self.state.frame, physics);
        }
    }

    /// The options that it was built with.
    #[must_use]
    pub const fn options(&self) -> &BridgeOptions {
        &self.state.options
    }

    /// The material of the cells under bodies that are not pieces: `physics body`, a clear solid that nothing harms.
    #[must_use]
    pub const fn material(&self) -> MaterialId {
        self.state.frame.filler()
    }

    /// The bodies that are made of cells. The world draws them. Removing one leaves its cells where they are, as land.
    pub fn pieces(&self) -> impl Iterator<Item = RigidBodyHandle> {
        self.state.tracked.iter().filter(|tracked| tracked.piece.is_some()).map(|tracked| tracked.handle)
    }

    /// The cells of pieces that are out of the grid for now, because their places overlap the land or another body.
    pub fn hidden_cells(&self) -> impl Iterator<Item = Cell> {
        self.state.hidden_members().map(|member| member.cell())
    }

    /// Whether the last step left a body out, because it is off the grid, wholly inside the land or a crowd of other
    /// bodies, or jointed to one that is. Its [`is_enabled`](rapier2d::prelude::RigidBody::is_enabled) stays as you set it.
    #[must_use]
    pub fn is_parked(&self, body: RigidBodyHandle) -> bool {
        self.state.tracked.get(body).is_some_and(|tracked| tracked.is_parked)
    }

    /// The colliders of the land. Only those near a dynamic or kinematic body are up to date.
    pub fn land_colliders(&self) -> impl Iterator<Item = ColliderHandle> {
        self.state.terrain.colliders()
    }

    /// The body that held the cell at `place` in the last step.
    #[must_use]
    pub fn body_at(&self, place: [i32; 2]) -> Option<RigidBodyHandle> {
        self.state.tracked.holder(place).map(|tracked| tracked.handle)
    }

    /// As [`World::raycast`], and names the body or the piece that is hit. The ray passes through the one that is
    /// `ignored`. It needs no colliders, so it finds the land anywhere on the grid.
    ///
    /// # Errors
    /// Fails if a point is not finite, or the world has other units or lacks the bridge's material.
    pub fn raycast(
        &self,
        world: &World,
        from: [f32; 2],
        to: [f32; 2],
        filter: impl Into<Filter>,
        ignored: Option<RigidBodyHandle>,
    ) -> Result<Option<BodyHit<RigidBodyHandle>>, PhysicsError> {
        let ignored = ignored.and_then(|handle| self.state.tracked.get(handle)).map(|tracked| &tracked.held);
        cast(world, self.state.frame, [from, to], filter.into(), ignored, |place| self.body_at(place))
    }

    /// The bridge adds a stand-in to rapier's world for each body of [`Bodies`](crate::Bodies) that is near a rigid
    /// body. For such a stand-in, this returns the [bits of that body's id](crate::BodyId::from_bits), and otherwise
    /// `None`. Use it to skip stand-ins when you loop over rapier's bodies.
    #[must_use]
    pub const fn stands_in_for(body: &RigidBody) -> Option<u64> {
        if is_stand_in(body) { Some(body.user_data as u64) } else { None }
    }

    /// Each material around a body, as [`Body::touches`](crate::Body::touches) gives them.
    pub fn touches(&self, world: &World, body: RigidBodyHandle) -> impl Iterator<Item = Touch> + use<> {
        let tracked = self.state.tracked.get(body);
        tracked.map(|tracked| touches(world, &tracked.outline, &tracked.held)).into_iter().flatten()
    }
}

impl fmt::Debug for Bridge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Bridge").field("pieces", &self.pieces().count()).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use lite_automata::{Shape, WorldOptions};

    use super::*;

    #[test]
    fn a_step_searches_no_more_cells_than_its_budget_allows() {
        for seed in 0..4 {
            let mut world = World::new([200, 150], WorldOptions::default()).unwrap();
            world.paint(Shape::rect(world.bounds()), MaterialId::STONE).unwrap();
            let options = BridgeOptions::default().with_search_budget(500).with_max_piece_cells(300);
            let options = options.with_max_pieces(9999).with_settle_after(None);
            let mut bridge = Bridge::new(&mut world, options).unwrap();
            let mut physics = PhysicsWorld::new();
            for place in world.bounds().places() {
                if world.roll(place.map(|at| at / 3), seed) % 100 < 60 {
                    world.set(place, MaterialId::AIR).unwrap();
                }
            }
            let spent = (0..400).map(|_| {
                bridge.step_with(&mut world, &mut physics, |_| {}).unwrap();
                bridge.scratch.search.cells_visited
            });
            assert!((500..=500 + 300 + 64).contains(&spent.max().unwrap()));
        }
    }
}
