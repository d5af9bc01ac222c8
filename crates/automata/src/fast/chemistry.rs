use super::lanes::ByteTable;
use super::order::Order;
use crate::{MaterialId, Materials};

/// A filter for the pairs that can react, among the materials that the world has held.
#[derive(Clone)]
pub(super) struct Chemistry {
    /// By id. Once up to date, it includes all that they can turn into by themselves.
    admitted: [bool; 256],
    outdated: bool,
    /// By index. Each actor has one of eight bits here, and its targets have that bit in `suffers`.
    pub(super) acts: ByteTable,
    pub(super) suffers: ByteTable,
    pub(super) has_self_reactions: bool,
}

impl Chemistry {
    pub(super) fn new() -> Self {
        let mut admitted = [false; 256];
        admitted[usize::from(MaterialId::AIR.0)] = true;
        Self { admitted, outdated: false, acts: ByteTable::ZEROS, suffers: ByteTable::ZEROS, has_self_reactions: false }
    }

    /// Notes that a cell of this material is about to exist.
    #[inline]
    pub(super) fn admit(&mut self, id: MaterialId) {
        self.outdated |= !core::mem::replace(&mut self.admitted[usize::from(id.0)], true);
    }

    /// Follows a change to the registered materials or reactions.
    pub(super) fn reconsider(&mut self) {
        self.outdated = true;
    }

    /// Brings the filter up to date. Returns whether anything can react.
    pub(super) fn update(&mut self, materials: &Materials, order: &Order, has_heat: bool) -> bool {
        if self.outdated {
            while core::mem::take(&mut self.outdated) {
                for (id, material) in materials.iter() {
                    if self.admitted[usize::from(id.0)] {
                        material
                            .heirs()
                            .iter()
                            .take(if has_heat { usize::MAX } else { 1 })
                            .for_each(|&heir| self.admit(heir));
                    }
                }
            }
            (self.acts, self.suffers) = (ByteTable::ZEROS, ByteTable::ZEROS);
            let admitted = (0..256).filter(|&id| self.admitted[id % 256]).map(|id| MaterialId(id as u8));
            // Most of a cell's neighbours are air or its own kind, so no shared bit may let those through.
            let mut actors = 0;
            self.has_self_reactions = false;
            for actor in admitted.clone() {
                let bit = if materials.odds(actor, MaterialId::AIR) > 0 { 0x80 } else { 1 << (actors % 7) };
                for target in admitted.clone().filter(|&target| materials.odds(actor, target) > 0) {
                    self.acts.add(order.index(actor), bit);
                    self.suffers.add(order.index(target), bit);
                    self.has_self_reactions |= actor == target;
                }
                actors += u32::from(self.acts.get(order.index(actor)) != 0);
            }
        }
        !self.acts.is_all_zeros()
    }
}
