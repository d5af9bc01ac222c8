//! Acting: what a cell does by its own behaviour and that of its neighbours. Above all, this is fire.
//!
//! Each cell sees its neighbours as they were before the phase. *Air* here includes any gas with a lifetime.
//!
//! - A flame with a life of 1 ends: as its `decays_into` by the chance of its `soot`, or else as air at the ambient
//!   temperature.
//! - Air beside hot fuel becomes that fuel's flame by chance, with half to all of its life. Beside a liquid fuel it
//!   must already be or touch a flame, unless the fuel is hotter than burning makes it.
//! - Other air looks at one of the five places under and beside it. If a flame there has a life of 14 or more, the air
//!   becomes a copy that is 0 to 8 steps older, unless it is a younger flame itself. This gives a fire its tongues.
//! - Fuel that touches a cool liquid that cannot burn takes that liquid's temperature. Otherwise it burns if it touches
//!   air, and is hot or catches from a flame or energy. To catch, it needs air that is no flame beside itself or that
//!   flame. Burning holds its temperature, and uses the cell up with a chance of one in `burn_steps`.
//! - A conductor turns into its `when_live` or `when_dead`.
//! - A grain on a conveyor gets the momentum for one slide. With wind on, a light grain falls by at most one cell a
//!   step.

use super::kind::{
    BURNS_BURIED, DOUSES, FEEDS_FIRE, IS_CONVEYOR, IS_FLAME, IS_FUEL, IS_IGNITER, IS_LIGHT, IS_LIQUID, IS_POWDER,
};
use super::{HabitTable, Habits};
use crate::rules::dice::{Dice, Moment, Purpose, mix};
use crate::rules::{FACINGS, RESTING_CHARGE, beats};
use crate::{Cell, MaterialId, WorldOptions};

/// Fuel that burns has only just caught if it is less than this above the point at which it ignites: 50 degrees.
pub(crate) const IGNITION_MARGIN: u16 = 400;

/// A flame with at least this much life spreads into the air over it and beside it.
pub(crate) const FLARING_LIFE: u8 = 14;
/// Where a cell looks for such a flame, by three bits of a roll, and how much life the new flame loses for coming that way.
pub(crate) const FLARES: [([i32; 2], u8); 8] =
    [([0, -1], 0), ([0, -1], 0), ([0, -1], 0), ([0, -1], 1), ([-1, -1], 2), ([1, -1], 2), ([-1, 0], 5), ([1, 0], 5)];
/// A tongue of flame lasts 2 to this power of steps.
pub(crate) const TONGUE_BITS: u32 = 4;

/// The dice of the act phase.
#[derive(Clone, Copy)]
pub(crate) struct ActDice {
    cells: Dice,
    pub(crate) flares: Dice,
    pub(crate) tongues: Dice,
}

impl ActDice {
    pub(crate) fn new(moment: Moment) -> Self {
        let tongues = moment.held_for(TONGUE_BITS).dice(Purpose::Act);
        Self { cells: moment.dice(Purpose::Act), flares: moment.dice(Purpose::Flare), tongues }
    }

    /// 0 to 3: the further life that a flame loses in spreading into a column. Four columns share it for a while, which
    /// parts a sheet of fire into tongues.
    #[inline(always)]
    fn damping(&self, x: i32) -> u8 {
        self.tongues.byte([x & !3, 0]) % 4
    }
}

/// What a cell shows to the cells round it.
#[derive(Clone, Copy)]
pub(crate) struct Neighbour<'a> {
    pub(crate) habits: &'a Habits,
    pub(crate) cell: Cell,
    pub(crate) heat: u16,
}

impl Neighbour<'_> {
    pub(crate) const WALL: Self = Self { habits: &Habits::WALL, cell: Cell::AIR, heat: 0 };
}

/// A cell and its value in the heat plane, before it acts or after.
#[derive(Clone, Copy)]
pub(crate) struct Acted {
    pub(crate) cell: Cell,
    pub(crate) heat: u16,
    /// It could have changed but for its roll, so it must not sleep.
    pub(crate) is_restless: bool,
    /// The fuel that has begun to burn here.
    pub(crate) ignited: Option<MaterialId>,
}

impl Acted {
    #[inline(always)]
    pub(crate) const fn new(cell: Cell, heat: u16) -> Self {
        Self { cell, heat, is_restless: false, ignited: None }
    }
}

/// A cell that is acting.
struct Actor<'a, Look> {
    acted: Acted,
    habits: &'a Habits,
    table: &'a HabitTable,
    /// Gives the neighbour at an offset of at most one cell each way.
    look: Look,
    /// It is mixed again after each use.
    roll: u32,
    dice: &'a ActDice,
    place: [i32; 2],
}

/// What a cell becomes. `charge` gives its value in that plane, and `look` its neighbour at an offset.
#[inline(always)]
pub(crate) fn act<'a>(
    before: Acted,
    table: &'a HabitTable,
    options: &WorldOptions,
    (dice, place): (&'a ActDice, [i32; 2]),
    charge: impl FnOnce() -> u16,
    look: impl Fn([i32; 2]) -> Neighbour<'a>,
) -> Acted {
    let habits = table.of(before.cell.material);
    let mut actor = Actor { acted: before, habits, table, look, roll: dice.cells.word(place), dice, place };
    if habits.blast_radius != 0 {
        // It waits for its turn at the end of a step.
        actor.acted.is_restless = true;
    } else if habits.is(IS_FLAME) && before.cell.life == 1 {
        actor.end_flame(options.ambient.0);
    } else {
        // Once a cell has become another material, it has done all that it can.
        let is_unchanged = |actor: &Actor<'_, _>| actor.acted.cell.material == before.cell.material;
        if habits.is(FEEDS_FIRE) {
            actor.take_flame();
        }
        if habits.is(IS_FUEL) && is_unchanged(&actor) {
            actor.burn();
        }
        if habits.resistance != 0 && is_unchanged(&actor) {
            actor.switch(charge());
        }
        if habits.is(IS_POWDER) && is_unchanged(&actor) {
            actor.drift(options.has_air());
        }
    }
    actor.acted
}

impl<'a, Look: Fn([i32; 2]) -> Neighbour<'a>> Actor<'a, Look> {
    /// Air beside burning fuel may become a flame. Of several fuels, the first with the most flames counts.
    #[inline(always)]
    fn take_flame(&mut self) {
        let mut fuel = Neighbour::WALL;
        let mut is_near_flame = self.habits.is(IS_FLAME);
        for facing in FACINGS {
            let other = (self.look)(facing);
            is_near_flame |= other.habits.is(IS_FLAME);
            if other.heat >= other.habits.burns_from && other.habits.odds_of_flame > fuel.habits.odds_of_flame {
                fuel = other;
            }
        }
        // Waves move cells far along a surface, and each one that was burning would start a new fire. So away from any
        // flame, a liquid must be hotter than burning makes it.
        let is_unlit = fuel.habits.is(IS_LIQUID) && !is_near_flame && fuel.heat <= fuel.habits.burns_at;
        if self.wins(if is_unlit { 0 } else { fuel.habits.odds_of_flame }) {
            self.become_flame(fuel.habits.flame, fuel.heat);
        } else {
            self.flare();
        }
    }

    /// A young flame spreads upward, a little older with each cell. Flames that only moved would fill at most half of
    /// the space, and look like sparks. This gives a fire its solid, bright core.
    #[inline(always)]
    fn flare(&mut self) {
        let luck = self.dice.flares.byte(self.place);
        let (offset, loss) = FLARES[usize::from(luck) % FLARES.len()];
        let loss = loss + self.dice.damping(self.place[0]);
        let other = (self.look)(offset);
        let own_life = if self.habits.is(IS_FLAME) { self.acted.cell.life } else { 0 };
        if !other.habits.is(IS_FLAME) || other.cell.life < FLARING_LIFE || other.cell.life - loss <= own_life {
            return;
        }
        // No flame passes between two cells that touch at a corner.
        if offset[1] == 0 || (self.look)([0, -1]).habits.is(FEEDS_FIRE) {
            self.acted.cell = Cell::still(other.cell.material, other.cell.life - loss, luck >> Cell::VARIANT_SHIFT);
            self.acted.heat = other.heat;
        }
    }

    /// A flame ends as smoke, or as cool air. Were it left to age, every flame would leave a cell of scorching air.
    #[inline(always)]
    fn end_flame(&mut self, ambient: u16) {
        let product = if self.wins(self.habits.odds_of_soot) { self.habits.decays_into } else { MaterialId::AIR.0 };
        self.turn_into(product, if product == MaterialId::AIR.0 { ambient } else { self.acted.heat });
    }

    #[inline(always)]
    fn burn(&mut self) {
        let habits = self.habits;
        let needs_air = !habits.is(BURNS_BURIED);
        let is_hot = self.acted.heat >= habits.burns_from;

        // 1. Look round. Its own flames do not smother fuel that burns. But a flame alone cannot light it: there must be
        // air beside the fuel, or beside that flame.
        let is_air = |other: Neighbour<'_>| other.habits.is(FEEDS_FIRE) && (is_hot || !other.habits.is(IS_FLAME));
        let mut has_air = !needs_air;
        let mut is_licked = false;
        let mut coolest_liquid = u16::MAX;
        for [dx, dy] in FACINGS {
            let other = (self.look)([dx, dy]);
            has_air |= is_air(other);
            if other.habits.is(IS_IGNITER) {
                is_licked = true;
                let corners = [[dx + dy, dy + dx], [dx - dy, dy - dx]];
                has_air = has_air || (!is_hot && corners.into_iter().any(|at| is_air((self.look)(at))));
            }
            if other.habits.is(DOUSES) {
                coolest_liquid = coolest_liquid.min(other.habits.temperature(other.heat));
            }
        }

        // 2. Water puts it out, and keeps it from catching.
        if needs_air && coolest_liquid < habits.burns_from {
            if is_hot {
                self.acted.heat = coolest_liquid;
            }
            return;
        }

        // 3. It burns if it is hot or catches, which keeps it hot. A liquid burns only under a flame.
        if habits.is(IS_LIQUID) && needs_air && !is_licked {
            return;
        }
        if !has_air || !(is_hot || (is_licked && self.wins(habits.odds_of_catching))) {
            return;
        }
        if self.acted.heat < habits.burns_from + IGNITION_MARGIN {
            self.acted.ignited = Some(self.acted.cell.material);
        }
        self.acted.heat = self.acted.heat.max(habits.burns_at);

        // 4. In the end it is used up.
        if self.wins(habits.odds_of_burning_away) {
            match self.wins(habits.odds_of_leaving) {
                true => self.turn_into(habits.leaves, self.acted.heat),
                false => self.become_flame(habits.flame, self.acted.heat),
            }
        }
    }

    /// A device follows its power. It keeps its shade and its heat, so that a wire looks the same after a pulse.
    #[inline(always)]
    fn switch(&mut self, charge: u16) {
        let product = if charge > RESTING_CHARGE { self.habits.when_live } else { self.habits.when_dead };
        if product != self.acted.cell.material.0 {
            (self.acted.cell, _) = self.table.new_cell(product, self.acted.cell.variant(), 0);
        }
    }

    /// Air slows a light grain's fall, and a conveyor gives a grain just the momentum to slide by one cell.
    #[inline(always)]
    fn drift(&mut self, has_air: bool) {
        if has_air && self.habits.is(IS_LIGHT) {
            self.acted.cell = self.acted.cell.with_fall_speed(self.acted.cell.fall_speed().min(1));
        }
        let below = (self.look)([0, -1]).habits;
        if below.is(IS_CONVEYOR) && self.wins(below.odds_of_conveying) {
            self.acted.cell.vx = below.conveys * self.habits.nudge;
        }
    }

    /// Rolls against odds. Any above 0 keep the cell awake.
    #[inline(always)]
    fn wins(&mut self, odds: u32) -> bool {
        self.acted.is_restless |= odds != 0;
        let wins = beats(self.roll, odds);
        self.roll = mix(self.roll);
        wins
    }

    #[inline(always)]
    fn turn_into(&mut self, product: u8, heat: u16) {
        (self.acted.cell, self.acted.heat) = self.table.new_cell(product, self.roll as u8, heat);
    }

    /// Chance takes up to half of a new flame's life, which gives a fire its ragged top.
    #[inline(always)]
    fn become_flame(&mut self, flame: u8, heat: u16) {
        self.turn_into(flame, heat);
        let life = u32::from(self.acted.cell.life);
        self.acted.cell.life -= (((self.roll >> 16) * (life / 2 + 1)) >> 16) as u8;
    }
}
