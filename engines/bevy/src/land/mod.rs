//! Terrain as meshes round a camera. Start reading at `LandPlugin`.

mod choice;
mod meshes;
mod place;
mod resource;
mod stream;

use bevy::prelude::*;

pub use self::meshes::{ground_mesh, water_mesh};
pub use self::resource::{Land, LandError, LandOptions};
pub use self::stream::{LandChunk, LandFocus, LandWater};

/// Keeps entities with the meshes of the [`Land`] resource round each [`LandFocus`]: fine near it, and coarse far off.
///
/// Meshes are made on Bevy's `AsyncComputeTaskPool`. Add it after `DefaultPlugins`.
#[derive(Clone, Copy, Debug, Default)]
pub struct LandPlugin;

/// The system that spawns and despawns chunks, in `Update`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LandSystems;

impl Plugin for LandPlugin {
    fn build(&self, app: &mut App) {
        // Any later, and a chunk would not be drawn in the frame in which it takes over from another.
        app.add_systems(Update, stream::update.in_set(LandSystems));
    }
}
