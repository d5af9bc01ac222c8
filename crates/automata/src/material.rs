use alloc::borrow::Cow;

use bytemuck::{Pod, Zeroable};

use crate::{MaterialError, Palette};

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

/// How a material moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Archetype {
    /// Air, and only air.
    Empty,
    /// Stays where it is.
    Solid,
    /// Falls, sinks through lighter fluids and piles up.
    Powder,
    /// Falls, sinks through lighter fluids and finds its level.
    Liquid,
    /// Rises and wanders.
    Gas,
    /// Stays where it is and ignites flammable neighbours.
    Energy,
}

impl Archetype {
    pub(crate) const fn falls(self) -> bool {
        matches!(self, Self::Powder | Self::Liquid)
    }

    pub(crate) const fn is_fixed(self) -> bool {
        matches!(self, Self::Solid | Self::Energy)
    }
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
    /// 1 to 64 bytes, and unique whatever the letter case.
    pub name: Cow<'static, str>,
    /// How it moves.
    pub archetype: Archetype,
    /// In kg/m³. It orders liquids, powders against liquids, and gases among themselves.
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
}

/// Defines a `with_*` method for each field.
macro_rules! builders {
    ($($method:ident => $field:ident: $type:ty),* $(,)?) => {$(
        #[doc = concat!("Sets [`", stringify!($field), "`](Self::", stringify!($field), ").")]
        #[must_use]
        pub const fn $method(mut self, $field: $type) -> Self {
            self.$field = $field;
            self
        }
    )*};
}
pub(crate) use builders;

impl Material {
    pub(crate) const MAX_NAME_BYTES: usize = 64;
    pub(crate) const MAX_DISPERSION: u8 = 16;

    /// A black, inert, lasting material with the density, friction and dispersion that are usual for its archetype.
    #[must_use]
    pub fn new(name: impl Into<Cow<'static, str>>, archetype: Archetype) -> Self {
        Self { name: name.into(), ..Self::named("", archetype) }
    }

    pub(crate) const fn named(name: &'static str, archetype: Archetype) -> Self {
        let (density, friction, dispersion) = match archetype {
            Archetype::Empty => (1.0, 0.0, 0),
            Archetype::Solid => (2700.0, 0.9, 0),
            Archetype::Powder => (1600.0, 0.4, 1),
            Archetype::Liquid => (1000.0, 0.05, 4),
            Archetype::Gas => (0.5, 0.0, 2),
            Archetype::Energy => (0.0, 0.0, 1),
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
    }

    /// Checks what can be checked without the other materials.
    pub(crate) fn check(&self, id: MaterialId) -> Result<(), MaterialError> {
        let unit = |value: f32| (0.0..=1.0).contains(&value);
        let is_air = id == MaterialId::AIR;
        let faults = [
            ((1..=Self::MAX_NAME_BYTES).contains(&self.name.len()), "name", "1 to 64 bytes"),
            (is_air == (self.archetype == Archetype::Empty), "archetype", "empty for air, and for air alone"),
            (id != MaterialId::BEDROCK || self.archetype == Archetype::Solid, "archetype", "solid for bedrock"),
            ((0.0..=f32::MAX).contains(&self.density), "density", "a finite number from 0 up"),
            (unit(self.friction), "friction", "0 to 1"),
            (self.dispersion <= Self::MAX_DISPERSION, "dispersion", "0 to 16"),
            (unit(self.flammability), "flammability", "0 to 1"),
            (!is_air || self.lifetime == 0, "lifetime", "0 for air"),
        ];
        match faults.iter().find(|(holds, ..)| !holds) {
            Some(&(_, field, allowed)) => Err(MaterialError::Field { material: id, field, allowed }),
            None => Ok(()),
        }
    }

    /// Whether a cell of this material takes the place of `other` below it.
    pub(crate) fn sinks_through(&self, other: &Self) -> bool {
        use Archetype::{Empty, Gas, Liquid, Powder};
        match (self.archetype, other.archetype) {
            (Powder | Liquid, Empty | Gas) | (Empty, Gas) => true,
            (Powder | Liquid, Liquid) | (Gas, Gas) => self.density > other.density,
            _ => false,
        }
    }
}
