//! The habits of the materials by rank, for looking up whole vectors.

use alloc::vec::Vec;

use crate::rules::behaviour::kind::{FEEDS_FIRE, IS_LIGHT, IS_SOURCE, SOAKS};
use crate::rules::behaviour::{HabitTable, Habits, Soaker};
use crate::storage::{ByteTable, Ranking};
use crate::{MaterialId, Materials, Temperature, WorldOptions};

/// The bits of [`Tables::stirs`].
pub(in crate::fast) mod stirs {
    pub(in crate::fast) const IS_FAN: u8 = 1;
    pub(in crate::fast) const IS_LIGHT_GRAIN: u8 = 2;
}

// The bits of `Tables::more_kinds`.
pub(super) const IS_SOAKER: u8 = 1;
/// The ambient temperature is latent heat to it, as 20 °C is to ice.
pub(super) const CHANGES_AT_AMBIENT: u8 = 2;
pub(super) const IS_POWER: u8 = 4;
/// A gas that fuel burns in.
pub(super) const IS_LIKE_AIR: u8 = 8;

#[derive(Clone)]
pub(in crate::fast) struct Tables {
    pub(in crate::fast) habits: HabitTable,
    pub(super) long_lived: Vec<MaterialId>,
    /// The low eight bits of [`Habits::kinds`].
    pub(super) kinds: ByteTable,
    pub(super) more_kinds: ByteTable,
    /// The high byte of the temperature from which a fuel burns.
    pub(super) burns_from: ByteTable,
    pub(super) conductance: ByteTable,
    /// Numbers the materials that soak from 1. They are few, so the tables by this number are quick to look up.
    pub(super) soaker_number: ByteTable,
    /// By that number: the low byte of [`Soaker::nature`], and the bytes of how far its temperatures stay from the two
    /// ends of the range.
    pub(super) nature: ByteTable,
    pub(super) above_min: [ByteTable; 2],
    pub(super) below_max: [ByteTable; 2],
    #[cfg_attr(not(feature = "air"), allow(dead_code, reason = "only the wind reads it"))]
    pub(in crate::fast) air: AirTables,
}

#[derive(Clone, bytemuck::Zeroable)]
pub(in crate::fast) struct AirTables {
    pub(in crate::fast) stirs: ByteTable,
    pub(in crate::fast) swell: ByteTable,
    pub(in crate::fast) rise: ByteTable,
    pub(in crate::fast) sink: ByteTable,
    pub(in crate::fast) stray: ByteTable,
}

impl Tables {
    pub(super) fn new(materials: &Materials, ranking: &Ranking, options: &WorldOptions) -> Self {
        let mut tables = Self {
            habits: HabitTable::new(materials),
            long_lived: Vec::new(),
            kinds: ByteTable::ZEROS,
            more_kinds: ByteTable::ZEROS,
            burns_from: ByteTable::ZEROS,
            conductance: ByteTable::ZEROS,
            soaker_number: ByteTable::ZEROS,
            nature: ByteTable::ZEROS,
            above_min: [ByteTable::ZEROS; 2],
            below_max: [ByteTable::ZEROS; 2],
            air: bytemuck::Zeroable::zeroed(),
        };
        let mut soakers = 0;
        for (id, material) in materials.iter() {
            let habits = *tables.habits.of(id);
            let rank = ranking.rank(id);
            let bit_if = |bit: u8, applies: bool| if applies { bit } else { 0 };
            tables.long_lived.extend((habits.steps_per_life > 1).then_some(id));
            tables.kinds.add(rank, habits.kinds as u8);
            tables.more_kinds.add(rank, bit_if(IS_SOAKER, habits.is(SOAKS)));
            tables
                .more_kinds
                .add(rank, bit_if(CHANGES_AT_AMBIENT, habits.temperature(options.ambient.0) != options.ambient.0));
            tables.more_kinds.add(rank, bit_if(IS_LIKE_AIR, habits.is(FEEDS_FIRE) && id != MaterialId::AIR));
            tables.more_kinds.add(rank, bit_if(IS_POWER, habits.is(IS_SOURCE)));
            tables.burns_from.add(rank, bit_if((habits.burns_from >> 8) as u8, material.is_fuel()));
            tables.conductance.add(rank, habits.conductance);
            if habits.is(SOAKS) {
                // Air never soaks, so the count stays within a byte.
                soakers += 1;
                tables.add_soaker(rank, soakers, &habits);
            }
            tables.air.stirs.add(rank, bit_if(stirs::IS_FAN, material.passes_air() && !material.is_airy()));
            tables.air.stirs.add(rank, bit_if(stirs::IS_LIGHT_GRAIN, habits.is(IS_LIGHT)));
            tables.air.swell.add(rank, habits.swell);
            tables.air.rise.add(rank, habits.rise);
            tables.air.sink.add(rank, habits.sink);
            tables.air.stray.add(rank, habits.stray);
        }
        tables
    }

    fn add_soaker(&mut self, rank: u8, number: u8, habits: &Habits) {
        self.soaker_number.add(rank, number);
        self.nature.add(number, Soaker::nature_of(habits) as u8);
        for byte in 0..2 {
            self.above_min[byte].add(number, habits.coldest.to_le_bytes()[byte]);
            self.below_max[byte].add(number, (Temperature::MAX.0 - habits.hottest).to_le_bytes()[byte]);
        }
    }
}
