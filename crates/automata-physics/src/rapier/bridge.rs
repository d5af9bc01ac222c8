use alloc::vec::Vec;
use core::fmt;

use lite_automata::{Blast, Cell, MaterialId, World};
use rapier2d::prelude::{ColliderHandle, PhysicsWorld, RigidBodyHandle, Vector};
use serde::{Deserialize, Serialize};

use super::BridgeOptions;
use super::forces::OwnForces;
use super::loose::{Loose, Search};
use super::names::Names;
use super::options::StoredOptions;
use super::orphan::Orphan;
use super::plane::Planes;
use super::session::Session;
use super::terrain::{Needs, Terrain};
use super::tracked::Tracked;
use crate::grid::{Displacer, Footprint, Frame, Gauge, Grid, Survey};
use crate::{PhysicsError, Touch};

/// All that carries over from one step to the next. Its fields, and theirs, are the layout of a save: changing one needs
/// a new format version, and a test holds that.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct State {
    #[serde(with = "StoredOptions")]
    pub(super) options: BridgeOptions,
    pub(super) frame: Frame,
    pub(super) names: Names,
    pub(super) size: [i32; 2],
    /// By the index of the body's handle.
    pub(super) tracked: Vec<Option<Tracked>>,
    /// Filler that no body holds any more. It is erased as soon as it is on the grid.
    pub(super) remains: Vec<Footprint>,
    pub(super) orphans: Vec<Orphan>,
    pub(super) terrain: Terrain,
    pub(super) loose: Loose,
}

/// Memory that carries nothing over.
#[derive(Default)]
pub(super) struct Scratch {
    pub(super) displacer: Displacer,
    pub(super) gauge: Gauge,
    pub(super) wanted: Footprint,
    pub(super) planes: Planes,
    pub(super) needs: Needs,
    pub(super) search: Search,
    pub(super) reaches: Vec<[[i32; 2]; 2]>,
    pub(super) pushed: Vec<(RigidBodyHandle, OwnForces)>,
}

/// Keeps one world and one rapier world in step.
///
/// Every rigid body takes part, with no registering: add and remove them as usual. A collider's density is in kg/m³, as
/// a material's is, so rapier's default of 1 is that of air.
pub struct Bridge {
    pub(super) state: State,
    pub(super) survey: Survey,
    pub(super) scratch: Scratch,
}

impl Bridge {
    /// A bridge for `world`. It registers [a material](Self::material) there, so make snapshots afterwards.
    ///
    /// # Errors
    /// Fails if an option is out of range, or the world has no free material id.
    pub fn new(world: &mut World, options: BridgeOptions) -> Result<Self, PhysicsError> {
        options.check()?;
        let (frame, size) = (Frame::new(world)?, world.size().map(u32::cast_signed));
        let (terrain, loose) = (Terrain::new(size), Loose::new(size));
        let mut bridge = Self::with_state(State {
            options,
            frame,
            names: Names::default(),
            size,
            tracked: Vec::new(),
            remains: Vec::new(),
            orphans: Vec::new(),
            terrain,
            loose,
        });
        // Learns what is solid now, so that a cut made before the first step counts.
        bridge.session(world, &mut PhysicsWorld::new())?;
        Ok(bridge)
    }

    pub(super) fn with_state(state: State) -> Self {
        Self { state, survey: Survey::default(), scratch: Scratch::default() }
    }

    /// Catches up with all that has happened to either world.
    fn session<'a>(
        &'a mut self,
        world: &'a mut World,
        physics: &'a mut PhysicsWorld,
    ) -> Result<Session<'a>, PhysicsError> {
        if world.size().map(u32::cast_signed) != self.state.size {
            return Err(PhysicsError::WrongWorld);
        }
        let shift = self.state.frame.follow(world)?;
        let grid = Grid::new(world, &mut self.survey, self.state.frame.filler());
        let mut session = Session { grid, physics, state: &mut self.state, scratch: &mut self.scratch };
        session.catch_up(shift);
        Ok(session)
    }

    /// Takes rapier's step, and all that goes with it. Call it once for each [`World::update`], in place of
    /// [`PhysicsWorld::step`]. It follows any [`World::shift`] by itself.
    ///
    /// # Errors
    /// Fails if the world has another size or other units than the one that the bridge was made for, or lacks its
    /// material.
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
        let mut session = self.session(world, physics)?;
        session.break_off();
        session.prepare();
        advance(session.physics);
        session.finish();
        Ok(())
    }

    /// Makes a piece of the solid at `place` now, such as a plank that was just painted in the air. `None` if there is
    /// no solid, it is held up, or it is a body already. [`max_pieces`](BridgeOptions::max_pieces) does not apply.
    ///
    /// # Errors
    /// As [`step`](Self::step).
    pub fn loosen(
        &mut self,
        world: &mut World,
        physics: &mut PhysicsWorld,
        place: [i32; 2],
    ) -> Result<Option<RigidBodyHandle>, PhysicsError> {
        Ok(self.session(world, physics)?.loosen(place))
    }

    /// Gives each cell of each dynamic body the [velocity](Blast::impulse_at) that an explosion has there, so a blast
    /// under one end of a plank spins it. It first frees the pieces that the explosion has cut loose.
    ///
    /// # Errors
    /// As [`step`](Self::step).
    pub fn apply_blast(
        &mut self,
        world: &mut World,
        physics: &mut PhysicsWorld,
        blast: &Blast,
    ) -> Result<(), PhysicsError> {
        self.session(world, physics)?.break_off();
        for tracked in self.tracked().filter(|tracked| !tracked.is_parked) {
            let Some(body) = physics.bodies.get(tracked.handle).filter(|it| it.is_dynamic() && it.is_enabled()) else {
                continue;
            };
            let at_centre = || (Vector::from(blast.impulse_at(body.center_of_mass().to_array())) * body.mass(), 0.0);
            let (push, twist) = tracked.blast(blast, &self.state.frame, body).unwrap_or_else(at_centre);
            if push != Vector::ZERO {
                physics.bodies[tracked.handle].apply_impulse(push, true);
                physics.bodies[tracked.handle].apply_torque_impulse(twist, true);
            }
        }
        Ok(())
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

    pub(super) fn tracked(&self) -> impl Iterator<Item = &Tracked> {
        self.state.tracked.iter().flatten()
    }

    fn find(&self, body: RigidBodyHandle) -> Option<&Tracked> {
        self.state.tracked.get(body.into_raw_parts().0 as usize)?.as_ref().filter(|tracked| tracked.handle == body)
    }

    /// The bodies that are made of cells. The world draws them. Removing one leaves its cells where they are, as land.
    pub fn pieces(&self) -> impl Iterator<Item = RigidBodyHandle> {
        self.tracked().filter(|tracked| tracked.piece.is_some()).map(|tracked| tracked.handle)
    }

    /// The cells of pieces that are out of the grid for now, because their places overlap the land or another body.
    pub fn hidden_cells(&self) -> impl Iterator<Item = Cell> {
        let pieces = self.tracked().filter_map(|tracked| tracked.piece.as_ref());
        pieces.chain(self.state.orphans.iter().map(|orphan| &orphan.piece)).flat_map(|piece| piece.hidden())
    }

    /// Whether the last step left a body out, because it is off the grid or wholly inside the land. Its
    /// [`is_enabled`](rapier2d::prelude::RigidBody::is_enabled) stays as you set it.
    #[must_use]
    pub fn is_parked(&self, body: RigidBodyHandle) -> bool {
        self.find(body).is_some_and(|tracked| tracked.is_parked)
    }

    /// The colliders of the land. Only those near a dynamic body are up to date.
    pub fn land_colliders(&self) -> impl Iterator<Item = ColliderHandle> {
        self.state.terrain.colliders()
    }

    /// The body that held the cell at `place` in the last step.
    #[must_use]
    pub fn body_at(&self, place: [i32; 2]) -> Option<RigidBodyHandle> {
        self.tracked().find(|tracked| tracked.held.at(place) & 1 != 0).map(|tracked| tracked.handle)
    }

    /// Each material around a body, as [`Body::touches`](crate::Body::touches) gives them.
    pub fn touches(&self, world: &World, body: RigidBodyHandle) -> impl Iterator<Item = Touch> + use<> {
        self.find(body).map(|it| crate::touch::touches(world, &it.outline, &it.held)).into_iter().flatten()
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
            let (mut bridge, mut physics) = (Bridge::new(&mut world, options).unwrap(), PhysicsWorld::new());
            for place in world.bounds().places() {
                if world.roll(place.map(|at| at / 3), seed) % 100 < 60 {
                    world.set(place, MaterialId::AIR).unwrap();
                }
            }
            let spent = (0..400).map(|_| {
                bridge.step_with(&mut world, &mut physics, |_| {}).unwrap();
                bridge.scratch.search.spent
            });
            assert!((500..=500 + 300 + 64).contains(&spent.max().unwrap()));
        }
    }
}
