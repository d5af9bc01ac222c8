//! What a material does besides falling and reacting.

mod conductor;
mod fuel;
mod life;

use lite_cpu::builders;

pub use self::conductor::Conductor;
pub use self::fuel::Fuel;
use crate::{Archetype, Material, MaterialId, Temperature};

/// What a material does besides falling and reacting. The default does nothing.
///
/// ```
/// use lite_automata::{Archetype, Behaviour, Fuel, Material, Materials, Temperature};
///
/// let peat = Material::new("peat", Archetype::Solid)
///     .with_flammability(0.01)
///     .with_ignites_at(Some(Temperature::from_celsius(260)))
///     .with_behaviour(Behaviour::NONE.with_fuel(Some(Fuel::new(900).with_flames(0.02))));
/// Materials::lifelike().add(peat)?;
/// # Ok::<(), lite_automata::MaterialError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Behaviour {
    /// How it burns. It needs [`ignites_at`](Material::ignites_at), and a world with heat.
    pub fuel: Option<Fuel>,
    /// For a gas: it lights what it touches, as energy does, and its colour cools from the last of its palette to the
    /// first as its life ends.
    pub is_flame: bool,
    /// 0 to 1: the share of flames that end as [`decays_into`](Material::decays_into). The rest end as air. Default: 1.
    pub soot: f32,
    /// For energy: each of its cells explodes at once, and then decays. Make it the product of whatever should go off.
    pub explosive: Option<Explosive>,
    /// How it carries electricity, in a world with [`electricity`](crate::WorldOptions::electricity).
    pub conductor: Option<Conductor>,
    /// 1, 2, 4 or 8: the heat that warms it by a degree, where air takes 1. Default: 1.
    pub heat_capacity: u8,
    /// The latent heat of melting or boiling, in degrees. A cell stays at the temperature of
    /// [`when_hotter`](Material::when_hotter) until it has taken in the heat that would have warmed it by this much,
    /// and only then changes. Lifelike water has 300.
    pub latent_when_hotter: u16,
    /// The latent heat of freezing or condensing, which a cell must give off at the temperature of
    /// [`when_colder`](Material::when_colder). Lifelike water has 80.
    pub latent_when_colder: u16,
    /// 1 to 255: its [life](crate::Cell::life) drops by one in so many steps. Default: 1.
    pub steps_per_life: u8,
    /// 0 to 1, for a powder: how readily the wind carries it. Above 0 it also falls slowly, in a world with
    /// [`air`](crate::WorldOptions::air).
    pub windage: f32,
    /// 0 to 1, for a gas: how hard it pushes the air away, as steam does.
    pub swelling: f32,
    /// -1 to 1 each, for a solid: how hard it blows to the right and upward. Air passes through a fan.
    pub fan: [f32; 2],
    /// -1 to 1, for a solid: the cells a step by which it moves the powder on it to the right.
    pub conveyor: f32,
    /// Which events it gives.
    pub reports: Reports,
}

/// A blast that a material sets off by itself. It is always [shielded](crate::Explosion::is_shielded).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Explosive {
    /// 1 to 64, in cells.
    pub radius: u8,
    /// As [`Explosion::power`](crate::Explosion::power).
    pub power: f32,
}

impl Explosive {
    /// The widest radius.
    pub const MAX_RADIUS: u8 = 64;

    /// A blast of a radius in cells, and a power.
    #[must_use]
    pub const fn new(radius: u8, power: f32) -> Self {
        Self { radius, power }
    }
}

/// Which [events](crate::Event) a material gives. Explosions always give one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reports {
    /// Its reactions, except with a material that reports nothing.
    #[default]
    Reactions,
    /// Nothing, except its reactions with a material that reports everything.
    Nothing,
    /// All of its reactions, and when it ignites, melts, boils, freezes or condenses.
    Everything,
}

impl Reports {
    /// In the order of their numbers in a save, so add new ones at the end.
    pub(crate) const ALL: [Self; 3] = [Self::Reactions, Self::Nothing, Self::Everything];
}

impl Default for Behaviour {
    fn default() -> Self {
        Self::NONE
    }
}

impl Behaviour {
    /// The default, as a constant.
    pub const NONE: Self = Self {
        fuel: None,
        is_flame: false,
        soot: 1.0,
        explosive: None,
        conductor: None,
        heat_capacity: 1,
        latent_when_hotter: 0,
        latent_when_colder: 0,
        steps_per_life: 1,
        windage: 0.0,
        swelling: 0.0,
        fan: [0.0; 2],
        conveyor: 0.0,
        reports: Reports::Reactions,
    };

    builders! {
        with_fuel => fuel: Option<Fuel>,
        with_is_flame => is_flame: bool,
        with_soot => soot: f32,
        with_explosive => explosive: Option<Explosive>,
        with_conductor => conductor: Option<Conductor>,
        with_heat_capacity => heat_capacity: u8,
        with_latent_when_hotter => latent_when_hotter: u16,
        with_latent_when_colder => latent_when_colder: u16,
        with_steps_per_life => steps_per_life: u8,
        with_windage => windage: f32,
        with_swelling => swelling: f32,
        with_fan => fan: [f32; 2],
        with_conveyor => conveyor: f32,
        with_reports => reports: Reports,
    }

    /// The materials that it names.
    pub(crate) fn links(&self) -> impl Iterator<Item = MaterialId> + use<> {
        let of_fuel = self.fuel.map(|fuel| [fuel.flame, fuel.leaves]);
        let of_conductor = self.conductor.map(|conductor| [conductor.when_live, conductor.when_dead]);
        of_fuel.into_iter().flatten().chain(of_conductor.into_iter().flatten().flatten())
    }

    /// The same with other ids for the materials that it names.
    pub(crate) fn relinked(self, new_id: impl Fn(MaterialId) -> MaterialId) -> Self {
        let fuel = self.fuel.map(|it| Fuel { flame: new_id(it.flame), leaves: new_id(it.leaves), ..it });
        let conductor = self.conductor.map(|it| Conductor {
            when_live: it.when_live.map(&new_id),
            when_dead: it.when_dead.map(&new_id),
            ..it
        });
        Self { fuel, conductor, ..self }
    }
}

/// A field that is out of range, and what it may be.
pub(super) type Mistake = (&'static str, &'static str);

/// NaN is in no range.
fn is_share(value: f32) -> bool {
    (0.0..=1.0).contains(&value)
}

impl Material {
    /// The first mistake in its behaviour.
    pub(super) fn behaviour_mistake(&self) -> Option<Mistake> {
        use Archetype::{Empty, Energy, Gas, Powder, Solid};
        let it = &self.behaviour;
        // A property that is 0 suits any archetype.
        let suits = |value: f32, archetype| is_share(value) && (value == 0.0 || self.archetype == archetype);
        let is_bad_blast = |blast: Explosive| {
            !(1..=Explosive::MAX_RADIUS).contains(&blast.radius) || !(0.0..=1e6).contains(&blast.power)
        };
        // The heat plane holds latent heat as degrees beyond the change, so it must have room for them.
        let room_above = self.when_hotter.map_or(0, |change| Temperature::MAX.0 - change.at.0) / 8;
        let room_below = self.when_colder.map_or(0, |change| change.at.0) / 8;
        let is_reversed = self.when_hotter.zip(self.when_colder).is_some_and(|(hotter, colder)| hotter.at <= colder.at);
        let has_latent_heat = it.latent_when_hotter != 0 || it.latent_when_colder != 0;
        Some(match () {
            () if self.archetype == Empty && *it != Behaviour::NONE.with_reports(it.reports) => {
                ("behaviour", "none for air")
            }
            () if it.is_flame && self.archetype != Gas => ("is_flame", "false, unless the material is a gas"),
            () if !is_share(it.soot) => ("soot", "0 to 1"),
            () if it.explosive.is_some() && (self.archetype != Energy || self.lifetime != 0) => {
                ("explosive", "unset, unless the material is energy without a lifetime")
            }
            () if it.explosive.is_some_and(is_bad_blast) => ("explosive", "of radius 1 to 64 and power 0 to 1000000"),
            () if it.conductor.is_some_and(|it| it.resistance == 0) => ("conductor", "of resistance 1 to 255"),
            () if ![1, 2, 4, 8].contains(&it.heat_capacity) => ("heat_capacity", "1, 2, 4 or 8"),
            () if it.latent_when_hotter > room_above => {
                ("latent_when_hotter", "at most the degrees from `when_hotter` up to 3822, and 0 without one")
            }
            () if it.latent_when_colder > room_below => {
                ("latent_when_colder", "at most the degrees from `when_colder` down to -273, and 0 without one")
            }
            () if has_latent_heat && is_reversed => ("when_hotter", "above `when_colder`, if either has latent heat"),
            () if it.steps_per_life == 0 => ("steps_per_life", "1 to 255"),
            () if !suits(it.windage, Powder) => ("windage", "0 to 1 for a powder, and 0 for all else"),
            () if !suits(it.swelling, Gas) => ("swelling", "0 to 1 for a gas, and 0 for all else"),
            () if !it.fan.iter().all(|push| suits(push.abs(), Solid)) => {
                ("fan", "-1 to 1 for a solid, and 0 for all else")
            }
            () if !suits(it.conveyor.abs(), Solid) => ("conveyor", "-1 to 1 for a solid, and 0 for all else"),
            () => return it.fuel?.mistake(self.ignites_at),
        })
    }
}
