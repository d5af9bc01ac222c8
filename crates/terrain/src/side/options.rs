//! The options of a side view.

use alloc::vec;
use alloc::vec::Vec;

use lite_cpu::builders;

#[cfg(feature = "edition-2")]
use super::{Room, SideBiome};
use crate::TerrainError;
use crate::error::{check_count, check_option, mistake};

#[cfg(feature = "edition-2")]
const DEFAULT_CLEARANCE: [u32; 2] = [6, 14];
#[cfg(feature = "edition-2")]
const DEFAULT_BIOME_WIDTH: f32 = 900.0;

/// Lenses of something in the rock, such as ore, sand or oil. Caves and soil never touch them, so liquids stay in.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pocket {
    /// About how wide one is: 2 to 10,000 cells.
    pub size: f32,
    /// From 0, for none, to 1, for nearly half of the rock. 0.3 by default.
    pub amount: f32,
    /// How far below the ground they begin: 0, the default, to a billion cells.
    pub min_depth: f32,
}

impl Pocket {
    /// Pockets of about `size` cells across.
    #[must_use]
    pub const fn new(size: f32) -> Self {
        Self { size, amount: 0.3, min_depth: 0.0 }
    }

    builders! {
        into:
        with_amount => amount: f32,
        with_min_depth => min_depth: f32,
    }
}

/// Everything about a [`SideView`](crate::SideView) but its seed. Lengths are in cells.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SideOptions {
    /// 1, the default, or 2 for biomes, rooms, and caves that all lead to the sky. That needs the feature `edition-2`.
    pub edition: u8,
    /// The most that the ground rises above y = 0 or sinks below it: 0 to 100,000, and 64 by default.
    pub relief: f32,
    /// About how far apart hills are: 4 to a million, and 400 by default.
    pub wavelength: f32,
    /// The mean depth of turf and soil: 0 to 10,000, and 14 by default.
    pub soil_depth: f32,
    /// The kinds of rock: 1 to 64, and 3 by default. They lie in folded bands, in random order, all the way down.
    pub strata: u8,
    /// The mean thickness of a band: 1 to 100,000, and 18 by default.
    pub stratum_thickness: f32,
    /// How wide tunnels and caverns are: 0 to 2, and 1 by default. At 0 there are none, and no rooms either.
    pub caves: f32,
    /// About how far apart tunnels are: 8 to 100,000, and 150 by default.
    pub cave_spacing: f32,
    /// At most 64 kinds of pocket; a later one is laid over an earlier. By default a large kind and a small one.
    pub pockets: Vec<Pocket>,
    /// In the second edition, the width and height of a box that fits through every cave: 1 to 256 each, and at most a
    /// quarter of `cave_spacing`. By default 6 by 14, which is the default character of `lite-automata-physics`.
    #[cfg(feature = "edition-2")]
    pub clearance: [u32; 2],
    /// In the second edition, about how wide a biome is: 100 to a million, and 900 by default. Underground, a patch of
    /// one biome is 0.45 times as high as it is wide.
    #[cfg(feature = "edition-2")]
    pub biome_width: f32,
    /// In the second edition, at most 256 biomes in place of [`SideBiome::defaults`].
    #[cfg(feature = "edition-2")]
    pub biomes: Option<Vec<SideBiome>>,
    /// In the second edition, at most 256 rooms in place of those of [`Room::defaults`] that fit the other options.
    #[cfg(feature = "edition-2")]
    pub rooms: Option<Vec<Room>>,
}

impl Default for SideOptions {
    fn default() -> Self {
        Self {
            edition: 1,
            relief: 64.0,
            wavelength: 400.0,
            soil_depth: 14.0,
            strata: 3,
            stratum_thickness: 18.0,
            caves: 1.0,
            cave_spacing: 150.0,
            pockets: vec![Pocket::new(30.0), Pocket::new(10.0).with_amount(0.2).with_min_depth(40.0)],
            #[cfg(feature = "edition-2")]
            clearance: DEFAULT_CLEARANCE,
            #[cfg(feature = "edition-2")]
            biome_width: DEFAULT_BIOME_WIDTH,
            #[cfg(feature = "edition-2")]
            biomes: None,
            #[cfg(feature = "edition-2")]
            rooms: None,
        }
    }
}

impl SideOptions {
    builders! {
        into:
        with_edition => edition: u8,
        with_relief => relief: f32,
        with_wavelength => wavelength: f32,
        with_soil_depth => soil_depth: f32,
        with_strata => strata: u8,
        with_stratum_thickness => stratum_thickness: f32,
        with_caves => caves: f32,
        with_cave_spacing => cave_spacing: f32,
        with_pockets => pockets: impl Into<Vec<Pocket>>,
    }

    pub(super) fn check(&self) -> Result<(), TerrainError> {
        if check_option("edition", self.edition, [1, 2])? == 2 && !cfg!(feature = "edition-2") {
            return Err(mistake("edition", "is 2; turn on the feature `edition-2` of lite-terrain"));
        }
        #[cfg(feature = "edition-2")]
        self.check_edition()?;
        check_option("relief", self.relief, [0.0, 1e5])?;
        check_option("wavelength", self.wavelength, [4.0, 1e6])?;
        check_option("soil_depth", self.soil_depth, [0.0, 1e4])?;
        check_option("strata", self.strata, [1, 64])?;
        check_option("stratum_thickness", self.stratum_thickness, [1.0, 1e5])?;
        check_option("caves", self.caves, [0.0, 2.0])?;
        check_option("cave_spacing", self.cave_spacing, [8.0, 1e5])?;
        check_count("pockets", self.pockets.len(), 64)?;
        for (n, pocket) in self.pockets.iter().enumerate() {
            check_option(format_args!("pockets[{n}].size"), pocket.size, [2.0, 1e4])?;
            check_option(format_args!("pockets[{n}].amount"), pocket.amount, [0.0, 1.0])?;
            check_option(format_args!("pockets[{n}].min_depth"), pocket.min_depth, [0.0, 1e9])?;
        }
        Ok(())
    }
}

#[cfg(feature = "edition-2")]
impl SideOptions {
    builders! {
        into:
        with_clearance => clearance: [u32; 2],
        with_biome_width => biome_width: f32,
    }

    /// Sets [`biomes`](Self::biomes).
    #[must_use]
    pub fn with_biomes(self, biomes: impl Into<Vec<SideBiome>>) -> Self {
        Self { biomes: Some(biomes.into()), ..self }
    }

    /// Sets [`rooms`](Self::rooms).
    #[must_use]
    pub fn with_rooms(self, rooms: impl Into<Vec<Room>>) -> Self {
        Self { rooms: Some(rooms.into()), ..self }
    }

    /// Refuses an option that would have no effect.
    fn check_edition(&self) -> Result<(), TerrainError> {
        let set = [
            ("clearance", self.clearance != DEFAULT_CLEARANCE),
            ("biome_width", self.biome_width != DEFAULT_BIOME_WIDTH),
            ("biomes", self.biomes.is_some()),
            ("rooms", self.rooms.is_some()),
        ];
        match set.into_iter().find(|&(_, is_set)| is_set && self.edition == 1) {
            Some((name, _)) => Err(mistake(name, "is an option of the second edition; set `edition` to 2")),
            None => Ok(()),
        }
    }
}
