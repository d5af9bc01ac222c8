use lite_cpu::builders;

use crate::planes::Plane;
use crate::{Edges, Temperature, WorldError};

/// What a [`World`](crate::World) is built with.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct WorldOptions {
    /// Decides every roll of chance. Default: 0.
    pub seed: u64,
    /// 1 to 255: the steps in one [`update`](crate::World::update). Default: 1.
    pub sub_steps: u8,
    /// 1 to 8: the terminal velocity, in cells a step. Default: 4.
    pub max_fall: u8,
    /// Which sides are walls. Default: all.
    pub edges: Edges,
    /// Gives each cell a temperature, for two more bytes. It needs the default feature `heat`. Default: off.
    pub heat: bool,
    /// Gives liquids pressure and momentum, for ten more bytes a cell: they slosh, splash and level through pipes. It
    /// needs the default feature `waves`. Default: off.
    pub waves: bool,
    /// Gives the world wind, for two more bytes a cell. Heat, blasts and fans stir it, and it carries gas and light
    /// powder. It needs the default feature `air`. Default: off.
    pub air: bool,
    /// Lets power flow through conductors, for two more bytes a cell. It needs the default feature `electricity`.
    /// Default: off.
    pub electricity: bool,
    /// Makes every explosion [shielded](crate::Explosion::is_shielded). It needs the default feature `behaviours`.
    /// Default: off.
    pub shielded_blasts: bool,
    /// The temperature of air at the start, and of new cells whose material names none. Default: 20 °C.
    pub ambient: Temperature,
    /// The point at the bottom left corner of the grid, before any shift. Default: `[0.0, 0.0]`.
    pub origin: [f32; 2],
    /// 0.000001 to 1,000,000: the cells along one world unit. Default: 16.
    pub cells_per_unit: f32,
    /// At most 2^20: how many cells can be in flight. Default: 4,096.
    pub debris_capacity: u32,
    /// At most 2^20: how many events are kept until they are cleared. Default: 1,024.
    pub event_capacity: u32,
}

impl Default for WorldOptions {
    fn default() -> Self {
        Self {
            seed: 0,
            sub_steps: 1,
            max_fall: 4,
            edges: Edges::default(),
            heat: false,
            waves: false,
            air: false,
            electricity: false,
            shielded_blasts: false,
            ambient: Temperature::from_celsius(20),
            origin: [0.0; 2],
            cells_per_unit: 16.0,
            debris_capacity: 4096,
            event_capacity: 1024,
        }
    }
}

impl WorldOptions {
    /// The default options with every lifelike part on: [`heat`](Self::heat), [`waves`](Self::waves),
    /// [`air`](Self::air), [`electricity`](Self::electricity) and [`shielded_blasts`](Self::shielded_blasts).
    #[must_use]
    pub fn lifelike() -> Self {
        Self { heat: true, waves: true, air: true, electricity: true, shielded_blasts: true, ..Self::default() }
    }

    builders! {
        with_seed => seed: u64,
        with_sub_steps => sub_steps: u8,
        with_max_fall => max_fall: u8,
        with_edges => edges: Edges,
        with_heat => heat: bool,
        with_waves => waves: bool,
        with_air => air: bool,
        with_electricity => electricity: bool,
        with_shielded_blasts => shielded_blasts: bool,
        with_ambient => ambient: Temperature,
        with_origin => origin: [f32; 2],
        with_cells_per_unit => cells_per_unit: f32,
        with_debris_capacity => debris_capacity: u32,
        with_event_capacity => event_capacity: u32,
    }

    /// Lets a build without the feature drop the code.
    pub(crate) const fn has_heat(&self) -> bool {
        Plane::Heat.is_on(self)
    }

    /// Likewise.
    pub(crate) const fn has_waves(&self) -> bool {
        Plane::Surface.is_on(self)
    }

    /// Likewise.
    pub(crate) const fn has_air(&self) -> bool {
        cfg!(feature = "air") && self.air
    }

    /// Whether it asks for a part of the feature `lifelike` that this build lacks.
    const fn lacks_a_feature(&self) -> bool {
        (cfg!(not(feature = "air")) && self.air)
            | (cfg!(not(feature = "electricity")) && self.electricity)
            | (cfg!(not(feature = "behaviours")) && self.shielded_blasts)
    }

    pub(crate) fn check(&self) -> Result<(), WorldError> {
        let (name, allowed) = match () {
            () if self.sub_steps == 0 => ("sub_steps", "1 to 255"),
            () if !(1..=8).contains(&self.max_fall) => ("max_fall", "1 to 8"),
            () if !(self.origin[0].is_finite() && self.origin[1].is_finite()) => ("origin", "finite"),
            () if !(1e-6..=1e6).contains(&self.cells_per_unit) => ("cells_per_unit", "0.000001 to 1000000"),
            () if self.debris_capacity.max(self.event_capacity) > 1 << 20 => ("a capacity", "at most 1048576"),
            () if self.heat != self.has_heat() => ("the crate's feature `heat`", "on"),
            () if cfg!(not(feature = "waves")) && self.waves => ("the crate's feature `waves`", "on"),
            () if self.lacks_a_feature() => ("the crate's feature `lifelike`", "on"),
            () => return Ok(()),
        };
        Err(WorldError::OutOfRange { name, allowed })
    }
}
