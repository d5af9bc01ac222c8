#![doc = include_str!("../README.md")]

#[cfg(feature = "draw")]
mod draw;
#[cfg(any(feature = "sand", feature = "terrain"))]
mod errors;
#[cfg(feature = "terrain")]
mod land;
#[cfg(feature = "sand")]
mod sand;

#[cfg(feature = "draw")]
pub use draw::{SandDrawPlugin, SandImage, SandLamp, SandView};
#[cfg(feature = "terrain")]
pub use land::{
    Land, LandChunk, LandError, LandFocus, LandOptions, LandPlugin, LandSystems, LandWater, ground_mesh, water_mesh,
};
#[cfg(feature = "draw")]
pub use lite_bevy_renderer::{GpuError, Lighting, View};
#[cfg(feature = "terrain")]
pub use lite_terrain as terrain;
#[cfg(feature = "sand")]
pub use sand::{
    BodyError, BodyLink, BodyState, BodyVelocity, MaterialsApplied, MaterialsError, Sand, SandBody, SandCharacter,
    SandEvent, SandEventsMissed, SandFocus, SandMaterials, SandPlugin, SandSystems, SandThreads, Steering,
};
#[cfg(feature = "sand")]
pub use {lite_automata as automata, lite_automata_physics as physics};

/// What most games need, under names that Bevy's own prelude does not have.
pub mod prelude {
    #[cfg(feature = "sand")]
    pub use lite_automata::{Brush, MaterialId, Rect as CellRect, World as SandWorld, WorldOptions, standard};
    #[cfg(feature = "terrain")]
    pub use lite_terrain::{Config as TerrainConfig, Landscape, Terrain};

    #[cfg(feature = "sand")]
    pub use crate::{
        BodyState, BodyVelocity, Sand, SandBody, SandCharacter, SandEvent, SandFocus, SandMaterials, SandPlugin,
        Steering,
    };
    #[cfg(feature = "terrain")]
    pub use crate::{Land, LandChunk, LandFocus, LandOptions, LandPlugin};
    #[cfg(feature = "draw")]
    pub use crate::{Lighting, SandDrawPlugin, SandImage, SandLamp, SandView};
}
