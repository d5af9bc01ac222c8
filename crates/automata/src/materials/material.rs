use alloc::borrow::Cow;
#[cfg(feature = "behaviours")]
use alloc::{collections::BTreeMap, string::String, vec::Vec};

use bytemuck::{Pod, Zeroable};
use lite_cpu::builders;

use crate::{Archetype, Light, MaterialError, Palette, Temperature, Transition};

/// The number under which a material is registered. 0 to 8 are the defaults; the rest are free.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct MaterialId(pub u8);

impl MaterialId {
    /// Empty space.
    pub const AIR: Self = Self(0);
    /// A solid that nothing reacts with.
    pub const BEDROCK: Self = Self(1);
    /// A solid that acid dissolves.
    pub const STONE: Self = Self(2);
    /// A powder.
    pub const SAND: Self = Self(3);
    /// A liquid that puts fire out.
    pub const WATER: Self = Self(4);
    /// A liquid that floats on water and burns.
    pub const OIL: Self = Self(5);
    /// Energy that ignites what is flammable and ends as smoke.
    pub const FIRE: Self = Self(6);
    /// A gas that fades.
    pub const SMOKE: Self = Self(7);
    /// A liquid that dissolves stone and sand.
    pub const ACID: Self = Self(8);
}

/// The definition of a material. Values are checked when it is [registered](crate::Materials::register).
///
/// ```
/// use lite_automata::{Archetype, Material, Palette};
///
/// let gravel = Material::new("gravel", Archetype::Powder)
///     .with_density(1800.0)
///     .with_friction(0.7)
///     .with_palette(Palette::from_rgba([0x8A8580FF, 0x5F5B57FF]));
/// # assert_eq!(gravel.name, "gravel");
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Material {
    /// 1 to 64 bytes, and unique whatever the ASCII letter case.
    pub name: Cow<'static, str>,
    /// How it moves.
    pub archetype: Archetype,
    /// In kg/m³. It decides what floats: liquids on denser liquids, powders on denser liquids, and gases on denser
    /// gases.
    pub density: f32,
    /// 0 to 1. A powder piles more steeply with it, and a liquid flows more slowly.
    pub friction: f32,
    /// 0 to 16: the cells a step that a liquid flows (at least 1), or the length of a gas's sideways drift.
    pub dispersion: u8,
    /// 0 to 1: the chance a step of catching from each touching cell of [`Archetype::Energy`].
    pub flammability: f32,
    /// The steps that a new cell lasts; 0 is for ever.
    pub lifetime: u8,
    /// What a cell becomes when its life ends.
    pub decays_into: MaterialId,
    /// Its colours.
    pub palette: Palette,
    /// The light that it gives.
    pub light: Option<Light>,
    /// The least [power](crate::Explosion::power) that breaks a solid. With `None`, that is its density divided by
    /// 2,000.
    pub strength: Option<f32>,
    /// What a solid breaks into. Default: air.
    pub rubble: MaterialId,
    /// 0 to 1: how fast heat passes through it. Between two cells the lower value counts.
    pub conductivity: f32,
    /// The temperature of a new cell. With `None`, a painted cell has the ambient temperature, and the product of a
    /// reaction keeps that of the cell that it replaces.
    pub temperature: Option<Temperature>,
    /// If true, its cells return to its `temperature` after each step, so they are lasting sources of heat or cold.
    pub holds_temperature: bool,
    /// It becomes fire at this temperature or above. A fuel starts to burn instead.
    pub ignites_at: Option<Temperature>,
    /// How it melts or boils, at that temperature or above.
    pub when_hotter: Option<Transition>,
    /// How it freezes or condenses, at that temperature or below.
    pub when_colder: Option<Transition>,
    /// How it burns, conducts electricity, explodes and so on.
    #[cfg(feature = "behaviours")]
    pub behaviour: crate::Behaviour,
    /// The kinds that it belongs to, such as `metal`, for [wildcards](crate::Wildcard) and
    /// [`Materials::tagged`](crate::Materials::tagged). At most 32, of 1 to 64 bytes each, and none the name of an
    /// archetype.
    #[cfg(feature = "behaviours")]
    pub tags: Vec<String>,
    /// Its character in a [text scene](crate::World::from_text), where its letter case counts. It must be unique and
    /// visible, and neither `?` nor one of the nine defaults' in either letter case.
    #[cfg(feature = "behaviours")]
    pub symbol: Option<char>,
    /// The game's own fields, which saves keep too. At most 4,096 values and 65,536 bytes of names and texts, in at
    /// most 8 levels.
    #[cfg(feature = "behaviours")]
    pub custom: BTreeMap<String, crate::CustomValue>,
}

impl Material {
    pub(crate) const MAX_NAME_BYTES: usize = 64;
    pub(crate) const MAX_DISPERSION: u8 = 16;

    /// A black, inert, lasting material with the density, friction, dispersion and conductivity that are usual for
    /// its archetype.
    ///
    /// | archetype | density | friction | dispersion | conductivity |
    /// |---|---|---|---|---|
    /// | solid | 2,700 | 0.9 | 0 | 0.2 |
    /// | powder | 1,600 | 0.4 | 1 | 0.1 |
    /// | liquid | 1,000 | 0.05 | 4 | 0.3 |
    /// | gas | 0.5 | 0 | 2 | 0.02 |
    /// | energy | 0 | 0 | 1 | 1 |
    #[must_use]
    pub fn new(name: impl Into<Cow<'static, str>>, archetype: Archetype) -> Self {
        Self { name: name.into(), ..Self::named("", archetype) }
    }

    pub(crate) const fn named(name: &'static str, archetype: Archetype) -> Self {
        let (density, friction, dispersion, conductivity) = match archetype {
            Archetype::Empty => (1.0, 0.0, 0, 0.01),
            Archetype::Solid => (2700.0, 0.9, 0, 0.2),
            Archetype::Powder => (1600.0, 0.4, 1, 0.1),
            Archetype::Liquid => (1000.0, 0.05, 4, 0.3),
            Archetype::Gas => (0.5, 0.0, 2, 0.02),
            Archetype::Energy => (0.0, 0.0, 1, 1.0),
        };
        Self {
            name: Cow::Borrowed(name),
            archetype,
            density,
            friction,
            dispersion,
            flammability: 0.0,
            lifetime: 0,
            decays_into: MaterialId::AIR,
            palette: Palette::from_rgba([0x0000_00FF]),
            light: None,
            strength: None,
            rubble: MaterialId::AIR,
            conductivity,
            temperature: None,
            holds_temperature: false,
            ignites_at: None,
            when_hotter: None,
            when_colder: None,
            #[cfg(feature = "behaviours")]
            behaviour: crate::Behaviour::NONE,
            #[cfg(feature = "behaviours")]
            tags: Vec::new(),
            #[cfg(feature = "behaviours")]
            symbol: None,
            #[cfg(feature = "behaviours")]
            custom: BTreeMap::new(),
        }
    }

    builders! {
        with_density => density: f32,
        with_friction => friction: f32,
        with_dispersion => dispersion: u8,
        with_flammability => flammability: f32,
        with_lifetime => lifetime: u8,
        with_decays_into => decays_into: MaterialId,
        with_palette => palette: Palette,
        with_light => light: Option<Light>,
        with_strength => strength: Option<f32>,
        with_rubble => rubble: MaterialId,
        with_conductivity => conductivity: f32,
        with_temperature => temperature: Option<Temperature>,
        with_holds_temperature => holds_temperature: bool,
        with_ignites_at => ignites_at: Option<Temperature>,
        with_when_hotter => when_hotter: Option<Transition>,
        with_when_colder => when_colder: Option<Transition>,
    }

    #[cfg(feature = "behaviours")]
    builders! {
        with_behaviour => behaviour: crate::Behaviour,
        with_symbol => symbol: Option<char>,
    }

    /// Checks what can be checked without the other materials.
    #[inline(always)]
    pub(crate) fn check(&self, id: MaterialId) -> Result<(), MaterialError> {
        // NaN is in no range, so it fails both.
        let unit = |value: f32| (0.0..=1.0).contains(&value);
        let size = |value: f32| (0.0..=f32::MAX).contains(&value);
        let from_zero = "a finite number from 0 up";
        let is_air = id == MaterialId::AIR;
        let changes = self.ignites_at.is_some() || self.when_hotter.is_some() || self.when_colder.is_some();
        let (field, allowed) = match () {
            () if self.name.is_empty() || self.name.len() > Self::MAX_NAME_BYTES => ("name", "1 to 64 bytes"),
            () if is_air != (self.archetype == Archetype::Empty) => ("archetype", "empty for air, and for air alone"),
            () if id == MaterialId::BEDROCK && self.archetype != Archetype::Solid => ("archetype", "solid for bedrock"),
            () if !size(self.density) => ("density", from_zero),
            () if !unit(self.friction) => ("friction", "0 to 1"),
            () if self.dispersion > Self::MAX_DISPERSION => ("dispersion", "0 to 16"),
            () if !unit(self.flammability) => ("flammability", "0 to 1"),
            () if is_air && self.lifetime != 0 => ("lifetime", "0 for air"),
            () if self.light.is_some_and(|light| !size(light.radius)) => ("light", "of a finite radius from 0 up"),
            () if self.strength.is_some_and(|strength| !size(strength)) => ("strength", from_zero),
            () if !unit(self.conductivity) => ("conductivity", "0 to 1"),
            () if self.holds_temperature && self.temperature.is_none() => ("temperature", "set, if it is to be held"),
            () if is_air && (changes || self.temperature.is_some()) => {
                ("temperature", "unset for air, and change nothing")
            }
            #[cfg(feature = "behaviours")]
            () if self.behaviour_mistake().is_some() => self.behaviour_mistake().unwrap_or_default(),
            #[cfg(feature = "behaviours")]
            () if self.label_mistake().is_some() => self.label_mistake().unwrap_or_default(),
            () => return Ok(()),
        };
        Err(MaterialError::Field { material: id, field, allowed })
    }

    /// What its cells can become by heat: when hotter, when colder and when they ignite. Air stands in for what is
    /// not set.
    pub(crate) fn heat_products(&self) -> [MaterialId; 3] {
        let into = |change: Option<Transition>| change.map_or(MaterialId::AIR, |change| change.into);
        let fire = if self.ignites_at.is_some() { MaterialId::FIRE } else { MaterialId::AIR };
        [into(self.when_hotter), into(self.when_colder), fire]
    }

    /// Whether it burns by the rules of fuel, rather than turning into fire at once.
    #[inline(always)]
    pub(crate) const fn is_fuel(&self) -> bool {
        #[cfg(feature = "behaviours")]
        return self.behaviour.fuel.is_some();
        #[cfg(not(feature = "behaviours"))]
        return false;
    }

    /// Whether fire takes it for air, as it does any gas with a lifetime.
    #[cfg(feature = "behaviours")]
    pub(crate) fn feeds_fire(&self) -> bool {
        self.archetype == Archetype::Empty || (self.archetype == Archetype::Gas && self.lifetime != 0)
    }

    #[inline(always)]
    pub(crate) const fn is_flame(&self) -> bool {
        #[cfg(feature = "behaviours")]
        return self.behaviour.is_flame;
        #[cfg(not(feature = "behaviours"))]
        return false;
    }

    #[inline(always)]
    pub(crate) const fn is_explosive(&self) -> bool {
        #[cfg(feature = "behaviours")]
        return self.behaviour.explosive.is_some();
        #[cfg(not(feature = "behaviours"))]
        return false;
    }

    /// Whether it lights the flammable things that it touches. An explosive leaves that to its blast, or they would
    /// become more of it.
    #[inline(always)]
    pub(crate) fn ignites_others(&self) -> bool {
        (self.archetype == Archetype::Energy && !self.is_explosive()) || self.is_flame()
    }

    /// Whether a cell of this material takes the place of `other` below it.
    pub(crate) fn sinks_through(&self, other: &Self) -> bool {
        use Archetype::{Empty, Energy, Gas, Liquid, Powder, Solid};
        match (self.archetype, other.archetype) {
            // Gas rises because air sinks through it.
            (Powder | Liquid, Empty | Gas) | (Empty, Gas) => true,
            // Likewise a light powder rises because liquid sinks through it.
            (Powder | Liquid, Liquid) | (Liquid, Powder) | (Gas, Gas) => self.density > other.density,
            // Grains lock together, so powders do not sort among themselves.
            (Powder, Powder) => false,
            (Solid | Energy, _) | (_, Solid | Energy) | (Empty | Gas, Empty | Liquid | Powder) => false,
        }
    }
}
