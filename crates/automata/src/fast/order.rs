use bytemuck::Zeroable;

use super::lanes::ByteTable;
use crate::{Archetype, Material, MaterialId, Materials, Temperature};

/// The grid stores an *index* in place of each material id: gases, air, liquids, powders and then what is fixed, each
/// group by density. The archetype is then a range of bytes, and "sinks through" is one compare.
#[derive(Clone, Zeroable)]
pub(super) struct Order {
    indices: [u8; 256],
    pub(super) ids: ByteTable,
    pub(super) air: u8,
    pub(super) first_powder: u8,
    pub(super) first_fixed: u8,
    /// What pads the grid.
    pub(super) wall: u8,
    /// A cell sinks through exactly the indices below this.
    pub(super) sinks_below: ByteTable,
    /// The liquids that sink through a fluid are those from this index up.
    pub(super) heavier_from: ByteTable,
    pub(super) drag: ByteTable,
    pub(super) grip: ByteTable,
    pub(super) viscosity: ByteTable,
    pub(super) dispersion: ByteTable,
    pub(super) conductance: ByteTable,
    /// Added to the high byte of a temperature, it reaches 128 if the cell may be hot enough to change.
    pub(super) heat_margin: ByteTable,
    /// The cell may be cold enough to change if that byte is below this.
    pub(super) cold_limit: ByteTable,
}

const LIQUIDS: u8 = 2;
const POWDERS: u8 = 3;

fn group(material: &Material) -> u8 {
    match material.archetype {
        Archetype::Gas => 0,
        Archetype::Empty => 1,
        Archetype::Liquid => LIQUIDS,
        Archetype::Powder => POWDERS,
        Archetype::Solid | Archetype::Energy => 4,
    }
}

impl Order {
    pub(super) fn new(materials: &Materials) -> Self {
        let mut order = Self::zeroed();
        for (id, material) in materials.iter() {
            // No count reaches 256: nothing comes before itself, and bedrock is always in the last group.
            let (own_group, mut index, mut sinks_below, mut heavier_from) = (group(material), 0, 0, 0);
            for (other_id, other) in materials.iter() {
                index += u8::from((group(other), other.density, other_id) < (own_group, material.density, id));
                sinks_below += u8::from(material.sinks_through(other));
                heavier_from +=
                    u8::from(group(other) < LIQUIDS || group(other) == LIQUIDS && !other.sinks_through(material));
            }
            order.indices[usize::from(id.0)] = index;
            order.ids.add(index, id.0);
            if own_group <= POWDERS {
                order.first_fixed += 1;
                order.sinks_below.add(index, sinks_below);
                order.drag.add(index, material.drag());
                order.grip.add(index, material.grip());
            }
            if own_group <= LIQUIDS {
                order.first_powder += 1;
                order.heavier_from.add(index, heavier_from);
                order.viscosity.add(index, material.viscosity());
                order.dispersion.add(index, material.dispersion);
            }
            if cfg!(feature = "heat") {
                order.add_heat(index, material);
            }
        }
        (order.air, order.wall) = (order.index(MaterialId::AIR), order.index(MaterialId::BEDROCK));
        order
    }

    fn add_heat(&mut self, index: u8, material: &Material) {
        let high_byte = |temperature: Temperature| (temperature.0 >> 8) as u8;
        let held = material.holds_temperature.then_some(Temperature::MIN);
        let hot = [held, material.ignites_at, material.when_hotter.map(|change| change.at)];
        self.conductance.add(index, material.conductance());
        self.heat_margin.add(index, hot.into_iter().flatten().min().map_or(0, |at| 128 - high_byte(at)));
        self.cold_limit.add(index, material.when_colder.map_or(0, |change| high_byte(change.at) + 1));
    }

    #[inline(always)]
    pub(super) fn index(&self, id: MaterialId) -> u8 {
        self.indices[usize::from(id.0)]
    }

    #[inline(always)]
    pub(super) fn id(&self, index: u8) -> MaterialId {
        MaterialId(self.ids.get(index))
    }
}
