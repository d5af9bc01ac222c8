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
}

impl Chemistry {
    pub(super) fn new() -> Self {
        let mut admitted = [false; 256];
        admitted[usize::from(MaterialId::AIR.0)] = true;
        Self { admitted, outdated: false, acts: ByteTable::ZEROS, suffers: ByteTable::ZEROS }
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
    pub(super) fn update(&mut self, materials: &Materials, order: &Order) -> bool {
        if self.outdated {
            while core::mem::take(&mut self.outdated) {
                for (id, material) in materials.iter() {
                    if self.admitted[usize::from(id.0)] {
                        material.heirs().iter().for_each(|&heir| self.admit(heir));
                    }
                }
            }
            (self.acts, self.suffers) = (ByteTable::ZEROS, ByteTable::ZEROS);
            let admitted = (0..256).filter(|&id| self.admitted[id % 256]).map(|id| MaterialId(id as u8));
            let mut bit = 1_u8;
            for actor in admitted.clone() {
                for target in admitted.clone().filter(|&target| materials.odds(actor, target) > 0) {
                    self.acts.add(order.index(actor), bit);
                    self.suffers.add(order.index(target), bit);
                }
                bit = bit.rotate_left(u32::from(self.acts.get(order.index(actor)) != 0));
            }
        }
        !self.acts.is_all_zeros()
    }
}
