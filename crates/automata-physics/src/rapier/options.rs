//! The options of a bridge.

use lite_automata::MaterialId;
use lite_cpu::builders;
use serde::{Deserialize, Serialize};

use super::names::Renumbering;
use crate::error::{PhysicsError, require, require_amount};

/// A piece keeps the places of its cells as `i16`s, and may be one cell thick.
const MAX_PIECE_CELLS: u32 = 30_000;

/// What a [`Bridge`](super::Bridge) is built with. A *piece* is a rigid body made of cells.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BridgeOptions {
    /// 0 to 30,000: solid of more cells than this never comes loose. Default: 4,096.
    pub max_piece_cells: u32,
    /// The most pieces at one time. Further rock that is cut loose stays in place until there is room. Default: 256.
    pub max_pieces: u32,
    /// Limits the time that a step spends looking for loose rock: once it has visited this many cells, further searches
    /// wait for the next step. With 0, only [`loosen`](super::Bridge::loosen) makes pieces. Default: 16,384.
    pub search_budget: u32,
    /// The seconds for which a piece sleeps on land before it becomes land again, or `None` for never. Default: 0.5.
    pub settle_after: Option<f32>,
    /// A bit for each material id.
    anchors: [u64; 4],
}

/// The stored form, which keeps serde out of the public type.
#[derive(Serialize, Deserialize)]
#[serde(remote = "BridgeOptions")]
pub(super) struct StoredOptions {
    max_piece_cells: u32,
    max_pieces: u32,
    search_budget: u32,
    settle_after: Option<f32>,
    anchors: [u64; 4],
}

impl Default for BridgeOptions {
    fn default() -> Self {
        Self { max_piece_cells: 4096, max_pieces: 256, search_budget: 16_384, settle_after: Some(0.5), anchors: [0; 4] }
            .with_anchor(MaterialId::BEDROCK)
    }
}

impl BridgeOptions {
    builders! {
        with_max_piece_cells => max_piece_cells: u32,
        with_max_pieces => max_pieces: u32,
        with_search_budget => search_budget: u32,
        with_settle_after => settle_after: Option<f32>,
    }

    /// Makes a material hold up all the solid that it touches, as bedrock and the edges of the grid do.
    #[must_use]
    pub const fn with_anchor(mut self, material: MaterialId) -> Self {
        self.anchors[material.0 as usize / 64] |= 1 << (material.0 % 64);
        self
    }

    pub(super) fn renumber(&mut self, ids: &Renumbering) {
        let old = *self;
        self.anchors = [0; 4];
        for id in (0..=u8::MAX).map(MaterialId).filter(|&id| old.is_anchor(id)) {
            *self = self.with_anchor(ids[usize::from(id.0)]);
        }
    }

    pub(super) const fn is_anchor(&self, material: MaterialId) -> bool {
        ((self.anchors[material.0 as usize / 64] >> (material.0 % 64)) & 1) != 0
    }

    pub(super) fn check(&self) -> Result<(), PhysicsError> {
        require(self.max_piece_cells <= MAX_PIECE_CELLS, "max_piece_cells", "at most 30000")?;
        require_amount(self.settle_after.unwrap_or(0.0), "settle_after")
    }
}
