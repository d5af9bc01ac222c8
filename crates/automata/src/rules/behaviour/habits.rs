//! A material's [behaviour](crate::Behaviour) as the integers that the rules use.
#![allow(missing_docs, reason = "only the hidden backend shows these, and most say all by their names")]

use alloc::boxed::Box;

use crate::rules::{CERTAIN, odds};
use crate::{Archetype, Cell, Conductor, Explosion, Fuel, Material, MaterialId, Materials, Reports, Temperature};

/// The bits of [`Habits::kinds`]. The fast stepper looks up the low eight for whole vectors.
pub mod kind {
    macro_rules! kinds {
        ($($(#[$doc:meta])* $name:ident = $bit:literal,)*) => {
            $($(#[$doc])* pub const $name: u32 = 1 << $bit;)*
            /// By the names that shaders know them by.
            pub const ALL: &[(&str, u32)] = &[$((stringify!($name), $name)),*];
        };
    }

    kinds! {
        IS_FUEL = 0,
        /// A fuel that needs no air.
        BURNS_BURIED = 1,
        /// Energy, or a flame.
        IS_IGNITER = 2,
        IS_FLAME = 3,
        /// A liquid that cannot burn.
        DOUSES = 4,
        IS_CONVEYOR = 5,
        /// A powder that the wind carries.
        IS_LIGHT = 6,
        /// An explosive, or a conductor that turns into another material.
        IS_DEVICE = 7,
        /// Air, or a gas that fades, such as smoke or a flame. Fuel burns in it, and it can become a flame.
        FEEDS_FIRE = 8,
        IS_POWDER = 9,
        /// Air, gas or a fan.
        PASSES_AIR = 10,
        /// It has a heat capacity above 1, or latent heat.
        SOAKS = 11,
        IS_SOURCE = 12,
        REPORTS_CHANGES = 13,
        IS_LIQUID = 14,
    }
}

/// A number that a shader reads as one word.
trait Word {
    fn word(self) -> u32;
}

impl<T: Into<i64>> Word for T {
    fn word(self) -> u32 {
        self.into() as u32
    }
}

/// Declares [`Habits`] from how each of its fields is worked out, so that a shader's list cannot miss one.
macro_rules! habits {
    ($it:ident; $($(#[$doc:meta])* $name:ident: $type:ty = $value:expr,)*) => {
        /// A material's behaviour as the rules use it. Odds are out of 2^24, temperatures are raw, and materials are ids.
        #[derive(Clone, Copy, Debug)]
        pub struct Habits {
            $($(#[$doc])* pub $name: $type,)*
        }

        impl Habits {
            /// Those of the walls round the world, which do nothing.
            pub(crate) const WALL: Self = Self { $($name: 0,)* };
            /// The names of its fields.
            pub const NAMES: &[&str] = &[$(stringify!($name)),*];

            pub fn of(id: MaterialId, material: &Material) -> Self {
                let $it = Facts::of(id, material);
                Self { $($name: $value,)* }
            }

            /// Its fields, in the order of their names. A number below 0 wraps round.
            pub fn words(&self) -> [u32; Self::NAMES.len()] {
                [$(self.$name.word()),*]
            }
        }
    };
}

/// What the habits are worked out from. A fuel and a conductor that do nothing stand in for those that are not set.
struct Facts<'a> {
    id: MaterialId,
    material: &'a Material,
    behaviour: &'a crate::Behaviour,
    fuel: Fuel,
    conductor: Conductor,
}

/// In place of a temperature that a material lacks. It is above every real one.
const NEVER: u16 = u16::MAX;
/// The speed at which a gas of no weight rises through still air, in 128ths of a cell a step.
const FASTEST_RISE: f32 = 64.0;

habits! {
    it;
    /// The bits of [`kind`].
    kinds: u32 = it.kinds(),
    lifetime: u8 = it.material.lifetime,
    decays_into: u8 = it.material.decays_into.0,
    steps_per_life: u8 = it.behaviour.steps_per_life,
    /// That of a new cell, or 65,535 if it has none.
    own_temperature: u16 = it.material.temperature.map_or(NEVER, |own| own.0),

    /// For a fuel: the temperature from which it burns, and the one that it then has.
    burns_from: u16 = it.material.ignites_at.filter(|_| it.material.is_fuel()).map_or(NEVER, |at| at.0),
    burns_at: u16 = it.fuel.temperature.0,
    odds_of_catching: u32 = odds(it.material.flammability),
    odds_of_burning_away: u32 = CERTAIN / u32::from(it.fuel.burn_steps),
    odds_of_flame: u32 = odds(it.fuel.flames),
    flame: u8 = it.fuel.flame.0,
    odds_of_leaving: u32 = odds(it.fuel.leaves_chance),
    leaves: u8 = it.fuel.leaves.0,
    odds_of_soot: u32 = odds(it.behaviour.soot),

    /// The range of its temperatures. What the heat plane holds beyond it is latent heat.
    coldest: u16 = it.material.temperature_range()[0],
    hottest: u16 = it.material.temperature_range()[1],
    latent_when_hotter: u16 = it.material.latent_heats()[0],
    latent_when_colder: u16 = it.material.latent_heats()[1],
    /// Its heat capacity is 2 to this power.
    capacity_power: u8 = it.behaviour.heat_capacity.ilog2() as u8,
    conductance: u8 = it.material.conductance(),

    /// 0 for an insulator, which is on no circuit.
    resistance: u8 = it.conductor.resistance,
    circuits: u8 = it.conductor.circuits,
    /// Its own id, if it stays as it is.
    when_live: u8 = it.conductor.when_live.unwrap_or(it.id).0,
    when_dead: u8 = it.conductor.when_dead.unwrap_or(it.id).0,

    /// For a gas, in 128ths of a cell a step: how fast it rises or sinks through still air, and how fast it strays.
    rise: u8 = it.of_gas(FASTEST_RISE * (1.0 - it.material.density)),
    sink: u8 = it.of_gas(FASTEST_RISE * (1.0 - 1.0 / it.material.density.max(1.0))),
    stray: u8 = it.of_gas(4.0 * f32::from(it.material.dispersion)),
    /// In 128ths.
    windage: u8 = (it.behaviour.windage * 128.0) as u8,
    /// The pressure that a cell adds to its node in a pass. Four of them fit a byte.
    swell: u8 = (it.behaviour.swelling * 60.0) as u8,
    /// The speed that a cell adds to the faces of its node in a step.
    fan_x: i16 = (it.behaviour.fan[0] * 64.0) as i16,
    fan_y: i16 = (it.behaviour.fan[1] * 64.0) as i16,

    /// For a conveyor: 1 for right or -1 for left, and the odds that it moves a grain.
    conveys: i8 = if it.behaviour.conveyor < 0.0 { -1 } else { 1 },
    odds_of_conveying: u32 = odds(it.behaviour.conveyor.abs()),
    /// The least `vx` with which a grain slides.
    nudge: i8 = (it.material.drag() + 1) as i8,

    /// 0 unless it is explosive.
    blast_radius: u8 = it.behaviour.explosive.map_or(0, |blast| blast.radius),
    launch_speed: u32 = it.explosion().launch_speed(),
    /// The bits of two floats, which sort as the floats do. Adding 0 takes the sign off a -0.
    power_bits: u32 = (it.explosion().power + 0.0).to_bits(),
    strength_bits: u32 = (it.material.blast_strength() + 0.0).to_bits(),
}

impl<'a> Facts<'a> {
    fn of(id: MaterialId, material: &'a Material) -> Self {
        let behaviour = &material.behaviour;
        let fuel = behaviour.fuel.unwrap_or(Fuel::new(1).with_flames(0.0));
        let conductor = behaviour.conductor.unwrap_or(Conductor::new(0).with_circuits(0));
        Self { id, material, behaviour, fuel, conductor }
    }

    fn kinds(&self) -> u32 {
        let Self { material, behaviour, fuel, conductor, .. } = *self;
        let archetype = material.archetype;
        let is_switched = conductor.when_live.is_some() || conductor.when_dead.is_some();
        let kinds = [
            (kind::IS_FUEL, material.is_fuel()),
            (kind::BURNS_BURIED, !fuel.needs_air),
            (kind::IS_IGNITER, material.ignites_others()),
            (kind::IS_FLAME, behaviour.is_flame),
            (kind::DOUSES, archetype == Archetype::Liquid && material.flammability == 0.0 && !material.is_fuel()),
            (kind::IS_CONVEYOR, behaviour.conveyor != 0.0),
            (kind::IS_LIGHT, behaviour.windage != 0.0),
            (kind::IS_DEVICE, is_switched || behaviour.explosive.is_some()),
            (kind::FEEDS_FIRE, material.feeds_fire()),
            (kind::IS_LIQUID, archetype == Archetype::Liquid),
            (kind::IS_POWDER, archetype == Archetype::Powder),
            (kind::PASSES_AIR, material.passes_air()),
            (kind::SOAKS, material.soaks()),
            (kind::IS_SOURCE, conductor.is_source),
            (kind::REPORTS_CHANGES, behaviour.reports == Reports::Everything),
        ];
        kinds.into_iter().map(|(bit, applies)| if applies { bit } else { 0 }).sum()
    }

    /// A speed below 0 becomes 0.
    fn of_gas(&self, speed: f32) -> u8 {
        if self.material.archetype == Archetype::Gas { speed as u8 } else { 0 }
    }

    fn explosion(&self) -> Explosion {
        Explosion::new([0, 0], 1).with_power(self.behaviour.explosive.map_or(0.0, |blast| blast.power))
    }
}

impl Material {
    /// Whether it trades heat in the soak phase, which knows of capacity and latent heat, and not in the conduct phase.
    pub(crate) fn soaks(&self) -> bool {
        self.behaviour.heat_capacity != 1 || self.latent_heats() != [0; 2]
    }

    pub(crate) fn passes_air(&self) -> bool {
        self.is_airy() || self.behaviour.fan != [0.0; 2]
    }

    pub(crate) fn is_airy(&self) -> bool {
        matches!(self.archetype, Archetype::Empty | Archetype::Gas)
    }
}

impl Habits {
    #[inline(always)]
    pub(crate) const fn is(&self, kinds: u32) -> bool {
        self.kinds & kinds != 0
    }

    /// The temperature of a cell that has this value in the heat plane.
    #[inline(always)]
    pub(crate) fn temperature(&self, heat: u16) -> u16 {
        heat.max(self.coldest).min(self.hottest)
    }
}

/// The habits of each material, by id.
#[derive(Clone)]
pub(crate) struct HabitTable(Box<[Habits]>);

impl HabitTable {
    pub(crate) fn new(materials: &Materials) -> Self {
        let highest = materials.iter().last().map_or(0, |(id, _)| id.0);
        Self((0..=highest).map(MaterialId).map(|id| Habits::of(id, materials.of(id))).collect())
    }

    #[inline(always)]
    pub(crate) fn of(&self, id: MaterialId) -> &Habits {
        &self.0[usize::from(id.0)]
    }

    /// A cell at rest with its full life, and its value in the heat plane: its own temperature, or else `heat`.
    #[inline]
    pub(crate) fn new_cell(&self, id: u8, variant: u8, heat: u16) -> (Cell, u16) {
        let habits = self.of(MaterialId(id));
        let has_own = habits.own_temperature <= Temperature::MAX.0;
        (Cell::still(MaterialId(id), habits.lifetime, variant), if has_own { habits.own_temperature } else { heat })
    }
}
