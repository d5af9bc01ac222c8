//! The golden hashes and hot paths, one file a crate.

#[cfg(feature = "automata")]
mod automata;
#[cfg(feature = "automata")]
mod automata_lifelike;
#[cfg(feature = "automata-physics")]
mod automata_physics;
#[cfg(feature = "automata")]
mod automata_waves;
#[cfg(feature = "color")]
mod color;
#[cfg(feature = "cpu")]
mod cpu;
#[cfg(feature = "geom")]
pub(crate) mod geom;
#[cfg(feature = "geom")]
mod geom_scene;
#[cfg(feature = "noise")]
mod noise;
#[cfg(feature = "noise")]
mod noise_three;
#[cfg(feature = "terrain")]
mod terrain;
#[cfg(feature = "terrain")]
mod terrain_second;

use crate::{Goldens, Torture};

/// A crate's name, its golden cases and its hot paths.
pub type Crate = (&'static str, fn(&mut Goldens), fn(&mut Torture));

/// The crates in this build.
pub const ALL: &[Crate] = &[
    #[cfg(feature = "automata")]
    ("automata", automata::goldens, automata::hot_paths),
    #[cfg(feature = "automata-physics")]
    ("automata-physics", automata_physics::goldens, automata_physics::hot_paths),
    #[cfg(feature = "color")]
    ("color", color::goldens, color::hot_paths),
    #[cfg(feature = "cpu")]
    ("cpu", cpu::goldens, cpu::hot_paths),
    #[cfg(feature = "geom")]
    ("geom", geom::goldens, geom::hot_paths),
    #[cfg(feature = "noise")]
    ("noise", noise::goldens, noise::hot_paths),
    #[cfg(feature = "terrain")]
    ("terrain", terrain::goldens, terrain::hot_paths),
];
