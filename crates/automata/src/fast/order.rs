use super::lanes::ByteTable;
use crate::{Archetype, Material, MaterialId, Materials, Temperature};

/// The grid stores an *index* in place of each material id: gases, air, liquids, powders and then what is fixed, each
/// group by density. The archetype is then a range of bytes, and "sinks through" is one compare.
#[derive(Clone)]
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

fn group(material: &Material) -> u8 {
    match material.archetype {
        Archetype::Gas => 0,
        Archetype::Empty => 1,
        Archetype::Liquid => 2,
        Archetype::Powder => 3,
        Archetype::Solid | Archetype::Energy => 4,
    }
}

impl Order {
    pub(super) fn new(materials: &Materials) -> Self {
        // No count reaches 256: nothing comes before itself, and bedrock is always in the last group.
        let count = |holds: &dyn Fn(MaterialId, &Material) -> bool| {
            materials.iter().filter(|&(id, material)| holds(id, material)).count() as u8
        };
        let first_of = |wanted| count(&|_, material| group(material) < wanted);
        let mut order = Self {
            indices: [0; 256],
            ids: ByteTable::ZEROS,
            air: first_of(1),
            first_powder: first_of(3),
            first_fixed: first_of(4),
            wall: 0,
            sinks_below: ByteTable::ZEROS,
            heavier_from: ByteTable::ZEROS,
            drag: ByteTable::ZEROS,
            grip: ByteTable::ZEROS,
            viscosity: ByteTable::ZEROS,
            dispersion: ByteTable::ZEROS,
            conductance: ByteTable::ZEROS,
            heat_margin: ByteTable::ZEROS,
            cold_limit: ByteTable::ZEROS,
        };
        for (id, material) in materials.iter() {
            let key = (group(material), material.density, id);
            let index = count(&|other_id, other| (group(other), other.density, other_id) < key);
            order.indices[usize::from(id.0)] = index;
            order.ids.add(index, id.0);
            order.add_heat(index, material);
            if !material.archetype.is_fixed() {
                order.sinks_below.add(index, count(&|_, other| material.sinks_through(other)));
                order.drag.add(index, material.drag());
                order.grip.add(index, material.grip());
            }
            if index < order.first_powder {
                let heavier = count(&|_, other| other.archetype == Archetype::Liquid && other.sinks_through(material));
                order.heavier_from.add(index, order.first_powder - heavier);
                order.viscosity.add(index, material.viscosity());
                order.dispersion.add(index, material.dispersion);
            }
        }
        order.wall = order.index(MaterialId::BEDROCK);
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
