use lite_cpu::builders;

use crate::planes::Plane;
use crate::{Edges, Temperature, WorldError};

/// What a [`World`](crate::World) is built with.
///
/// Start from the default, and set a field with the `with_` method of its name.
///
/// ```
/// use lite_automata::{Edge, Edges, World, WorldOptions};
///
/// // A bottomless world in which one world unit is one cell.
/// let edges = Edges { bottom: Edge::Open, ..Edges::default() };
/// let options = WorldOptions::default().with_seed(7).with_cells_per_unit(1.0).with_edges(edges);
/// let world = World::new([320, 180], options)?;
/// assert_eq!(world.units().place_of([10.5, 3.5])?, [10, 3]);
/// # Ok::<(), lite_automata::WorldError>(())
/// ```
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
    ///
    /// Cells then conduct, ignite, melt, boil, freeze and condense as their materials say. Once touching cells are less
    /// than 1 °C apart, heat no longer keeps them awake. The world's walls insulate, so a closed world with a torch
    /// keeps warming. To prevent that, add a material that [holds](crate::Material::holds_temperature) a low
    /// temperature.
    pub heat: bool,
    /// Gives liquids pressure and momentum, for ten more bytes a cell: they slosh, splash and level through pipes. It
    /// needs the default feature `waves`. Default: off.
    ///
    /// A liquid's `density` decides what floats on what, and from 400 to 4,000 also its pressure. Its `friction` is its
    /// thickness: water has 0.05, and lava at 0.7 oozes without sloshing. `dispersion` and `max_fall` have no effect on
    /// it. A current carries powder and heat. Still liquid falls asleep after about 100 steps.
    ///
    /// - Air does not hold liquid back: a diving bell fills, and a bubble collapses and reappears at the surface.
    /// - Liquid can pull, as in a siphon. So a tank that is full to its lid drains through one hole in gulps.
    /// - Cells are moved from a surface that sinks to one that rises. Hot water that feeds a cold lake therefore
    ///   spreads over its surface, and steam over a rough sea can turn up far away.
    /// - Liquid moves by at most two cells a step, so a wall of water some hundreds of cells high looks thick.
    /// - A film one cell deep stays on level ground.
    /// - Liquids that were stirred together stay awake for a few thousand steps while they separate. A few mixed cells
    ///   can keep an eddy going, and up to nine chunks awake.
    /// - A step uses about 200 KB of each thread's stack.
    pub waves: bool,
    /// Gives the world wind, for two more bytes a cell. Heat, blasts and fans stir it, and it carries gas and light
    /// powder. It needs the default feature `air`. Default: off.
    ///
    /// A gas whose density is under 1 rises, and a heavier one pools on the floor. Solids, powders and liquids block
    /// the wind, however thin they are.
    ///
    /// - The wind has one value for each 4 x 4 cells. A duct that is narrower, or has open air right behind a thin
    ///   wall, may carry none. Gas still finds its own way through.
    /// - Air falls asleep about 500 steps after the last push. Gas that has room to move never sleeps.
    /// - Air that reaches an open side or top takes the ambient temperature.
    /// - Wind moves no liquid and no body, and its pressure bursts nothing.
    /// - A chunk that leaves the grid of an endless world loses its wind.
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
