//! What the bridge keeps for each of rapier's bodies.

use alloc::vec::Vec;

use rapier2d::prelude::{PhysicsWorld, Pose, RigidBody, RigidBodyHandle, RigidBodyType};
use serde::{Deserialize, Serialize};

use crate::grid::{DeadBand, Footprint, Frame, Grid};
use crate::rapier::land::CellBounds;
use crate::rapier::piece::Piece;

/// The cells around a body's way in which the land is made ready.
const REACH_MARGIN: f32 = 5.0;
/// A character controller looks for the land of a kinematic body's next move before the bridge knows of that move.
const KINEMATIC_MARGIN: f32 = 16.0;
/// A body's reach grows to cover what it may knock away, once that would go more than this many cells in a step.
const SAFE_KNOCK: f32 = 3.0 * REACH_MARGIN;
/// A reach is cut to this many cells, more than any world has, so that sums with it cannot overflow.
const MAX_REACH: f32 = 1e6;

/// What buoyancy remembers from one step to the next.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Buoyancy {
    /// For moving up and down, and for tipping.
    pub(super) heave: DeadBand,
    pub(super) roll: DeadBand,
    /// The mass displaced less the mass carried, when the body was last awake.
    pub(super) lift: f32,
    pub(crate) is_afloat: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Tracked {
    pub(crate) handle: RigidBodyHandle,
    /// The cells that it covers, and those of them that it holds.
    pub(crate) outline: Footprint,
    pub(crate) held: Footprint,
    /// The pose that they were drawn for.
    pub(crate) pose: Option<Pose>,
    /// They must be drawn again even at that pose.
    pub(crate) is_stale: bool,
    pub(crate) is_convex: bool,
    /// It sits out rapier's steps. It is disabled only during them, so that between them the flag is the game's.
    pub(crate) is_parked: bool,
    pub(crate) buoyancy: Buoyancy,
    /// Its cells, if it is made of them. Any other body holds filler.
    pub(crate) piece: Option<Piece>,
}

impl Tracked {
    pub(crate) fn new(handle: RigidBodyHandle, piece: Option<Piece>) -> Self {
        let mut outline = Footprint::default();
        let mut held = Footprint::default();
        // The cells of a piece are in the grid already.
        if let Some(piece) = &piece {
            piece.draw(&mut outline, Some(&mut held));
        }
        Self {
            handle,
            outline,
            held,
            pose: None,
            is_stale: false,
            is_convex: false,
            is_parked: false,
            buoyancy: Buoyancy::default(),
            piece,
        }
    }

    pub(crate) fn shift(&mut self, by: [i64; 2]) {
        match &mut self.piece {
            Some(piece) => piece.shift(&mut self.outline, by),
            None => self.outline.shift(by),
        }
        self.held.shift(by);
        // Its outline may have been cut off at the edge of the grid.
        self.is_stale = true;
    }

    /// Whether `body` is no longer where its cells were drawn.
    pub(crate) fn has_moved(&self, body: &RigidBody) -> bool {
        self.pose != Some(*body.position())
    }

    /// Whether it is off the grid. Above an open top a body flies on, as debris does.
    pub(crate) fn is_outside(&self, grid: &Grid<'_>, frame: &Frame, body: &RigidBody) -> bool {
        let [x, y] = frame.in_cells(body.center_of_mass().to_array());
        let [width, height] = grid.size().map(f64::from);
        let is_over_grid = (0.0..width).contains(&x) && y >= 0.0 && (y < height || grid.occupancy.is_top_open());
        !is_over_grid && !self.outline.overlaps_world(grid.size())
    }

    /// Whether it is wholly inside the land. The land's colliders are hollow, so nothing there could push it out.
    pub(crate) fn is_buried(&self, grid: &Grid<'_>) -> bool {
        if !self.held.is_empty() || self.outline.is_empty() {
            return false;
        }
        // A small body may sink a cell into the ground and hold nothing, so the rows above and below count too.
        let mut has_gap = false;
        self.outline.for_each_word(|[x, y], bits| {
            has_gap |= (y - 1..=y + 1).any(|y| grid.occupancy.firm([x, y], bits) != bits);
        });
        !has_gap
    }

    /// The cells that it may touch in the next step.
    pub(crate) fn reach(&self, body: &RigidBody, physics: &PhysicsWorld, frame: &Frame) -> CellBounds {
        let seconds = physics.integration_parameters.dt;
        let scale = frame.cells_per_unit;
        // How far its centre goes, in cells. rapier caps the speed.
        let acceleration =
            physics.gravity * body.gravity_scale() + body.user_force() * body.mass_properties().effective_inv_mass;
        let most = physics.integration_parameters.max_linear_velocity() * seconds * scale;
        let travel = match body.body_type() {
            RigidBodyType::KinematicPositionBased => body.next_position().translation - body.translation(),
            RigidBodyType::Dynamic => (body.linvel() + acceleration * seconds) * seconds,
            _ => body.linvel() * seconds,
        } * scale;
        let travel = travel.to_array().map(|along| along.max(-most).min(most));

        // How much further its corners go as it turns.
        let longest_side = self.outline.size[0].max(self.outline.size[1]) as f32;
        let swing = (body.angvel() * seconds).abs().min(1.0) * longest_side;
        // What a fast body hits may fly off at twice its speed, and needs land to land on in the same step.
        let knock = (2.0 * travel[0].abs().max(travel[1].abs()) - SAFE_KNOCK).max(0.0);

        let margin = if body.is_kinematic() { KINEMATIC_MARGIN } else { REACH_MARGIN };
        let cells = |travel: f32| (travel.max(0.0) + margin + swing + knock).min(MAX_REACH) as i32;
        let low = [0, 1].map(|axis| self.outline.origin[axis] - cells(-travel[axis]));
        let high = [0, 1].map(|axis| self.outline.end()[axis] + cells(travel[axis]));
        CellBounds { low, high }
    }
}

/// Every body that the bridge knows.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct TrackedBodies {
    /// By the index in the body's handle.
    pub(crate) slots: Vec<Option<Tracked>>,
}

fn index_of(handle: RigidBodyHandle) -> usize {
    let (index, _generation) = handle.into_raw_parts();
    index as usize
}

impl TrackedBodies {
    pub(crate) fn iter(&self) -> impl Iterator<Item = &Tracked> + Clone {
        self.slots.iter().flatten()
    }

    pub(crate) fn iter_mut(&mut self) -> impl Iterator<Item = &mut Tracked> {
        self.slots.iter_mut().flatten()
    }

    pub(crate) fn get(&self, handle: RigidBodyHandle) -> Option<&Tracked> {
        self.slots.get(index_of(handle))?.as_ref().filter(|tracked| tracked.handle == handle)
    }

    pub(crate) fn get_mut(&mut self, handle: RigidBodyHandle) -> Option<&mut Tracked> {
        self.slots.get_mut(index_of(handle))?.as_mut().filter(|tracked| tracked.handle == handle)
    }

    /// The body that holds the cell at `place`.
    pub(crate) fn holder(&self, place: [i32; 2]) -> Option<&Tracked> {
        self.iter().find(|tracked| tracked.held.contains(place))
    }

    /// The slot for a handle. It may still have an earlier body with the same index.
    pub(crate) fn slot(&mut self, handle: RigidBodyHandle) -> &mut Option<Tracked> {
        let index = index_of(handle);
        if index >= self.slots.len() {
            self.slots.resize_with(index + 1, || None);
        }
        &mut self.slots[index]
    }
}
