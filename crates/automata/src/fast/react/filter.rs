//! Rules out most pairs of cells with two look-ups, before their odds are asked for.

use crate::storage::{ByteTable, Presence, Ranking};
use crate::{MaterialId, Materials};

/// A quick filter for the pairs that can react, among the materials that the world has held.
///
/// Each actor has one of eight bits in `actors`, and its targets have that bit in `targets`. A pair whose two bytes
/// share no bit cannot react. With many actors some share a bit, so a pair that passes must still be looked up.
#[derive(Clone)]
pub(super) struct PairFilter {
    /// By rank.
    pub(super) actors: ByteTable,
    /// By rank.
    pub(super) targets: ByteTable,
    pub(super) has_self_reactions: bool,
}

/// The bit of every actor that acts on air. Most neighbours are air, so no other actor may share it.
const ACTS_ON_AIR: u8 = 0x80;
/// The other actors take turns at the remaining bits.
const SHARED_BITS: u32 = 7;

impl PairFilter {
    pub(super) const INERT: Self =
        Self { actors: ByteTable::ZEROS, targets: ByteTable::ZEROS, has_self_reactions: false };

    /// Brings the filter up to date. Returns whether anything can react.
    pub(super) fn update(
        &mut self,
        presence: &mut Presence,
        materials: &Materials,
        ranking: &Ranking,
        has_heat: bool,
    ) -> bool {
        if presence.take_outdated() {
            admit_products(presence, materials, has_heat);
            self.rebuild(presence, materials, ranking);
        }
        !self.actors.is_all_zeros()
    }

    fn rebuild(&mut self, presence: &Presence, materials: &Materials, ranking: &Ranking) {
        *self = Self::INERT;
        let present = (0..256).map(|id| MaterialId(id as u8)).filter(|&id| presence.contains(id));
        let mut actors_so_far = 0;
        for actor in present.clone() {
            let acts_on_air = materials.odds(actor, MaterialId::AIR) > 0;
            let bit = if acts_on_air { ACTS_ON_AIR } else { 1 << (actors_so_far % SHARED_BITS) };
            for target in present.clone().filter(|&target| materials.odds(actor, target) > 0) {
                self.actors.add(ranking.rank(actor), bit);
                self.targets.add(ranking.rank(target), bit);
                self.has_self_reactions |= actor == target;
            }
            actors_so_far += u32::from(self.actors.get(ranking.rank(actor)) != 0);
        }
    }
}

/// Admits all that the present materials can become by age or by heat, as those phases cannot do it from their threads.
fn admit_products(presence: &mut Presence, materials: &Materials, has_heat: bool) {
    loop {
        for (id, material) in materials.iter() {
            if presence.contains(id) {
                presence.admit(material.decays_into);
                if has_heat {
                    material.heat_products().iter().for_each(|&product| presence.admit(product));
                }
            }
        }
        // Products have products of their own.
        if !presence.take_outdated() {
            break;
        }
    }
}
