//! The options of a side view.

use alloc::vec;
use alloc::vec::Vec;

use lite_cpu::builders;

use crate::TerrainError;
use crate::error::{check_count, check_option};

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
    /// How wide tunnels and caverns are: 0, for none, to 2, and 1 by default.
    pub caves: f32,
    /// About how far apart tunnels are: 8 to 100,000, and 150 by default.
    pub cave_spacing: f32,
    /// At most 64 kinds of pocket; a later one is laid over an earlier. By default a large kind and a small one.
    pub pockets: Vec<Pocket>,
}

impl Default for SideOptions {
    fn default() -> Self {
        Self {
            relief: 64.0,
            wavelength: 400.0,
            soil_depth: 14.0,
            strata: 3,
            stratum_thickness: 18.0,
            caves: 1.0,
            cave_spacing: 150.0,
            pockets: vec![Pocket::new(30.0), Pocket::new(10.0).with_amount(0.2).with_min_depth(40.0)],
        }
    }
}

impl SideOptions {
    builders! {
        into:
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
