use bytemuck::Zeroable;

use super::ByteTable;
use crate::{Archetype, Material, MaterialId, Materials, WorldOptions};

/// The grid stores a *rank* in place of each material id. Ranks sort the materials by group, and each group by
/// density:
///
/// ```text
/// 0 .. gases .. air .. liquids .. first_powder .. powders .. first_fixed .. solids and energy
/// ```
///
/// A group is then a range of bytes, and "sinks through" is a compare or two, for 16 to 64 cells at once. The tables give
/// the numbers that the rules use, by rank. They are filled only for the groups that use them, because a look-up
/// skips blocks of zeros.
#[derive(Clone, Zeroable)]
pub(crate) struct Ranking {
    /// By id.
    ranks: [u8; 256],
    pub(crate) ids: ByteTable,
    pub(crate) air: u8,
    pub(crate) first_powder: u8,
    pub(crate) first_fixed: u8,
    /// The rank of bedrock, which pads the grid.
    pub(crate) wall: u8,
    /// A cell sinks through exactly those fluids whose ranks are below this.
    pub(crate) sinks_below: ByteTable,
    /// A liquid also sinks through so many powders, from `first_powder` up: it *lifts* them.
    pub(crate) lifts: ByteTable,
    /// The most powders that any liquid lifts.
    pub(crate) most_lifted: u8,
    /// The liquids that sink through a fluid or a powder are those from this rank up.
    pub(crate) heavier_from: ByteTable,
    pub(crate) drag: ByteTable,
    pub(crate) grip: ByteTable,
    pub(crate) viscosity: ByteTable,
    pub(crate) dispersion: ByteTable,
    /// Whether liquids move by the field of [`rules::waves`](crate::rules::waves), and so neither fall nor flow.
    has_waves: bool,
    /// These two are filled only if they do.
    pub(crate) weight: ByteTable,
    pub(crate) thickness: ByteTable,
    /// Whether gas moves in the blow phase, and so neither rises nor wanders in the others.
    has_air: bool,
    /// 1 for a material whose life does not drop in this step. The stepper sets it.
    #[cfg(feature = "behaviours")]
    pub(crate) pauses: ByteTable,
    /// 1 for a material that explodes by itself.
    #[cfg(feature = "behaviours")]
    pub(crate) explosives: ByteTable,
    /// By id: it is one, or heat turns it into one. That happens before the explosive is listed as present.
    #[cfg(feature = "behaviours")]
    pub(crate) makes_explosives: [bool; 256],
    pub(crate) conductance: ByteTable,
    /// Added to the high byte of a temperature, it reaches 128 if the cell may be hot enough to change.
    pub(crate) heat_margin: ByteTable,
    /// The cell may be cold enough to change if that byte is below this.
    pub(crate) cold_limit: ByteTable,
}

/// In the order of their ranks.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Group {
    Gases,
    Air,
    Liquids,
    Powders,
    Fixed,
}

impl Group {
    fn of(material: &Material) -> Self {
        match material.archetype {
            Archetype::Gas => Self::Gases,
            Archetype::Empty => Self::Air,
            Archetype::Liquid => Self::Liquids,
            Archetype::Powder => Self::Powders,
            Archetype::Solid | Archetype::Energy => Self::Fixed,
        }
    }
}

impl Ranking {
    pub(crate) fn new(materials: &Materials, options: &WorldOptions) -> Self {
        let mut ranking = Self::zeroed();
        ranking.has_waves = options.has_waves();
        ranking.has_air = options.has_air();
        for (id, material) in materials.iter() {
            let group = Group::of(material);

            // Counting what comes before a material needs no sort. No count reaches 256: nothing comes before itself,
            // and bedrock is always in the last group.
            let mut rank = 0;
            let mut sinks_below = 0;
            let mut lifts = 0;
            let mut heavier_from = 0;
            for (other_id, other) in materials.iter() {
                let other_group = Group::of(other);
                let is_lighter_liquid = other_group == Group::Liquids && !other.sinks_through(material);
                rank += u8::from((other_group, other.density, other_id) < (group, material.density, id));
                let count = if other_group == Group::Powders { &mut lifts } else { &mut sinks_below };
                *count += u8::from(material.sinks_through(other));
                heavier_from += u8::from(other_group < Group::Liquids || is_lighter_liquid);
            }

            if ranking.has_waves() && group == Group::Liquids {
                sinks_below = 0;
                ranking.weight.add(rank, material.weight());
                ranking.thickness.add(rank, material.thickness());
            }

            if ranking.has_air() && group <= Group::Air {
                sinks_below = 0;
            }

            ranking.ranks[usize::from(id.0)] = rank;
            ranking.ids.add(rank, id.0);
            if group <= Group::Powders {
                ranking.first_fixed += 1;
                ranking.sinks_below.add(rank, sinks_below);
                ranking.heavier_from.add(rank, heavier_from);
                ranking.drag.add(rank, material.drag());
                ranking.grip.add(rank, material.grip());
            }
            if group <= Group::Liquids {
                ranking.first_powder += 1;
                ranking.lifts.add(rank, lifts);
                ranking.most_lifted = ranking.most_lifted.max(lifts);
                ranking.viscosity.add(rank, material.viscosity());
                ranking.dispersion.add(rank, material.dispersion);
            }
            #[cfg(feature = "behaviours")]
            {
                let mut possible = material.heat_products().into_iter().chain([id]);
                ranking.makes_explosives[usize::from(id.0)] = possible.any(|id| materials.of(id).is_explosive());
                ranking.explosives.add(rank, material.is_explosive().into());
            }
            if cfg!(feature = "heat") {
                ranking.add_heat(rank, material);
            }
        }
        ranking.air = ranking.rank(MaterialId::AIR);
        ranking.wall = ranking.rank(MaterialId::BEDROCK);
        ranking
    }

    fn add_heat(&mut self, rank: u8, material: &Material) {
        let high_byte = |heat: u16| (heat >> 8) as u8;
        // A source of heat needs a look at any temperature, so it counts as always hot enough.
        let as_source = material.holds_temperature.then_some(0);
        let [ignites_at, hotter_at, colder_at] = material.thresholds();
        let lowest_threshold = [as_source, ignites_at, hotter_at].into_iter().flatten().min();
        self.conductance.add(rank, material.plain_conductance());
        self.heat_margin.add(rank, lowest_threshold.map_or(0, |at| 128 - high_byte(at)));
        self.cold_limit.add(rank, colder_at.map_or(0, |at| high_byte(at) + 1));
    }

    #[inline(always)]
    pub(crate) fn has_air(&self) -> bool {
        cfg!(feature = "air") && self.has_air
    }

    #[inline(always)]
    pub(crate) fn has_waves(&self) -> bool {
        cfg!(feature = "waves") && self.has_waves
    }

    #[cfg(feature = "waves")]
    #[inline(always)]
    pub(crate) fn is_liquid(&self, rank: u8) -> bool {
        self.air < rank && rank < self.first_powder
    }

    #[inline(always)]
    pub(crate) fn rank(&self, id: MaterialId) -> u8 {
        self.ranks[usize::from(id.0)]
    }

    #[inline(always)]
    pub(crate) fn id(&self, rank: u8) -> MaterialId {
        MaterialId(self.ids.get(rank))
    }
}
