//! All that a bridge keeps.

use alloc::vec::Vec;

use rapier2d::prelude::{ImpulseJointHandle, RigidBodyHandle};
use serde::{Deserialize, Serialize};

use super::body::{GameForces, TrackedBodies};
use super::guests::Guests;
use super::land::{CellBounds, LooseRock, Owners, Search, Terrain, TerrainScratch};
use super::names::{Names, Renumbering};
use super::options::{BridgeOptions, StoredOptions};
use super::piece::{Member, Orphan, Piece};
use crate::grid::{Displacer, Footprint, Frame, ImmersionMeter};

/// The longest side of a world, in cells.
const MAX_WORLD_SIDE: i32 = 32_768;

/// All that carries over from one step to the next. Its fields, and theirs, are the layout of a save: changing one
/// needs a new format version, and a test holds that.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct State {
    #[serde(with = "StoredOptions")]
    pub(super) options: BridgeOptions,
    pub(super) frame: Frame,
    pub(super) names: Names,
    pub(super) size: [i32; 2],
    pub(super) tracked: TrackedBodies,
    /// Filler that no body holds any more. It is erased as soon as it is on the grid.
    pub(super) abandoned: Vec<Footprint>,
    pub(super) orphans: Vec<Orphan>,
    pub(super) terrain: Terrain,
    pub(super) loose_rock: LooseRock,
    /// The pieces that the last step has turned into land. Format 2 stores them after the rest.
    #[serde(skip)]
    pub(super) settled: Vec<Settled>,
    /// It has been loaded, and has yet to check that it is shown the right world.
    #[serde(skip)]
    pub(super) is_newly_loaded: bool,
}

/// A piece that has become land: its handle, and the origin and the size of the rectangle around it.
pub(super) type Settled = (RigidBodyHandle, [i32; 2], [u32; 2]);

impl State {
    pub(super) fn new(options: BridgeOptions, frame: Frame, size: [i32; 2]) -> Self {
        Self {
            options,
            frame,
            names: Names::default(),
            size,
            tracked: TrackedBodies::default(),
            abandoned: Vec::new(),
            orphans: Vec::new(),
            terrain: Terrain::new(size),
            loose_rock: LooseRock::new(size),
            settled: Vec::new(),
            is_newly_loaded: false,
        }
    }

    /// Whether a loaded state has options in range, and tables of the size that its world needs.
    pub(super) fn is_consistent(&self) -> bool {
        self.size.iter().all(|side| (1..=MAX_WORLD_SIDE).contains(side))
            && self.options.check().is_ok()
            && self.terrain.fits(self.size)
            && self.loose_rock.fits(self.size)
    }

    /// Those of living bodies, and then the orphans.
    pub(super) fn pieces(&self) -> impl Iterator<Item = &Piece> {
        let living = self.tracked.iter().filter_map(|tracked| tracked.piece.as_ref());
        let orphaned = self.orphans.iter().map(|orphan| &orphan.piece);
        living.chain(orphaned)
    }

    /// In the order of [`pieces`](Self::pieces).
    pub(super) fn pieces_mut(&mut self) -> impl Iterator<Item = &mut Piece> {
        let living = self.tracked.iter_mut().filter_map(|tracked| tracked.piece.as_mut());
        let orphaned = self.orphans.iter_mut().map(|orphan| &mut orphan.piece);
        living.chain(orphaned)
    }

    /// The cells that it counts on finding in the grid.
    pub(super) fn held_cells(&self) -> impl Iterator<Item = &Footprint> + Clone {
        self.tracked.iter().map(|tracked| &tracked.held).chain(&self.abandoned)
    }

    /// The pieces that the game has kept from settling.
    pub(super) fn kept_loose(&self) -> impl Iterator<Item = RigidBodyHandle> {
        let kept = self.tracked.iter().filter(|tracked| tracked.piece.as_ref().is_some_and(|piece| piece.stays_loose));
        kept.map(|tracked| tracked.handle)
    }

    /// The cells of pieces that are not in the grid.
    pub(super) fn hidden_members(&self) -> impl Iterator<Item = &Member> {
        self.pieces().flat_map(|piece| piece.hidden())
    }

    /// Changes every material id that it keeps, but the filler's, which the frame finds by itself.
    pub(super) fn renumber(&mut self, ids: &Renumbering) {
        self.pieces_mut().for_each(|piece| piece.renumber(ids));
        self.options.renumber(ids);
    }
}

/// Memory that carries nothing over.
#[derive(Default)]
pub(super) struct Scratch {
    pub(super) displacer: Displacer,
    pub(super) meter: ImmersionMeter,
    /// The cells that the body which is being moved is to hold.
    pub(super) wanted: Footprint,
    pub(super) owners: Owners,
    pub(super) terrain: TerrainScratch,
    pub(super) search: Search,
    pub(super) guests: Guests,
    /// The joints of parked bodies, which are switched off during rapier's step.
    pub(super) parked_joints: Vec<ImpulseJointHandle>,
    /// For each body that can move, the cells that it may touch in this step.
    pub(super) reaches: Vec<CellBounds>,
    /// For each body that the bridge has put forces on, those to restore after rapier's step.
    pub(super) game_forces: Vec<(RigidBodyHandle, GameForces)>,
}
