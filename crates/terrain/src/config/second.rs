//! The options of the second landscape, and its presets.

use alloc::string::String;

use lite_cpu::builders;

use super::{Guide, Landscape};
use crate::TerrainError;
use crate::error::mistake;

impl Landscape {
    /// The second edition, with its defaults.
    #[must_use]
    pub fn second() -> Self {
        Self::default().with_edition(2)
    }

    /// A preset: one island about 6,000 tiles wide around the origin, in an endless sea.
    #[must_use]
    pub fn island() -> Self {
        let mild = Self::second().with_continent_size(5000.0).with_moisture(0.3).with_mesas(0.0).with_dunes(0.0);
        mild.with_island_radius(3000.0).with_valley_spacing(640).with_plains(0.5).with_fjords(0.0)
    }

    /// A preset: endless warm islands, some of them volcanoes.
    #[must_use]
    pub fn archipelago() -> Self {
        let warm = Self::second().with_temperature(0.5).with_moisture(0.35).with_fjords(0.0).with_plains(0.5);
        let warm = warm.with_mountains(0.6).with_mesas(0.0).with_dunes(0.0);
        warm.with_continent_size(2400.0).with_land(-0.2).with_valley_spacing(512).with_volcanoes(1.6)
    }

    /// A preset: dunes, mesas and canyons, with few rivers.
    #[must_use]
    pub fn desert() -> Self {
        let dry = Self::second().with_land(0.6).with_temperature(0.8).with_moisture(-1.3).with_rivers(0.3);
        dry.with_mountains(0.5).with_dunes(1.3).with_mesas(1.3).with_fjords(0.0)
    }

    /// A preset that raises nothing on the land, for a guide that is a finished height map.
    #[must_use]
    pub fn plain() -> Self {
        Self { mountains: 0.0, dunes: 0.0, mesas: 0.0, fjords: 0.0, volcanoes: 0.0, ..Self::second() }
    }

    builders! {
        into:
        with_valley_spacing => valley_spacing: u32,
        with_island_radius => island_radius: f64,
        with_dunes => dunes: f32,
        with_mesas => mesas: f32,
        with_fjords => fjords: f32,
        with_volcanoes => volcanoes: f32,
        with_plains => plains: f32,
        with_roads => roads: impl Into<String>,
    }

    /// Sets [`Guides::land`](crate::Guides::land).
    #[must_use]
    pub fn with_land_guide(mut self, guide: impl Into<Guide>) -> Self {
        self.guides.land = Some(guide.into());
        self
    }

    /// Sets [`Guides::uplift`](crate::Guides::uplift).
    #[must_use]
    pub fn with_uplift_guide(mut self, guide: impl Into<Guide>) -> Self {
        self.guides.uplift = Some(guide.into());
        self
    }

    /// Sets [`Guides::rain`](crate::Guides::rain).
    #[must_use]
    pub fn with_rain_guide(mut self, guide: impl Into<Guide>) -> Self {
        self.guides.rain = Some(guide.into());
        self
    }

    /// Sets [`Guides::temperature`](crate::Guides::temperature).
    #[must_use]
    pub fn with_temperature_guide(mut self, guide: impl Into<Guide>) -> Self {
        self.guides.temperature = Some(guide.into());
        self
    }

    /// Refuses an option that would have no effect in the first edition.
    pub(crate) fn check_first_edition(&self) -> Result<(), TerrainError> {
        let default = Self::default();
        let set = [
            ("valley_spacing", self.valley_spacing != default.valley_spacing),
            ("island_radius", self.island_radius != default.island_radius),
            ("dunes", self.dunes != default.dunes),
            ("mesas", self.mesas != default.mesas),
            ("fjords", self.fjords != default.fjords),
            ("volcanoes", self.volcanoes != default.volcanoes),
            ("plains", self.plains != default.plains),
            ("roads", self.roads != default.roads),
            ("guides", self.guides != default.guides),
        ];
        match set.into_iter().find(|&(_, is_set)| is_set) {
            Some((name, _)) => Err(mistake(
                format_args!("landscape.{name}"),
                "is an option of the second landscape; set `edition` to 2",
            )),
            None => Ok(()),
        }
    }
}
