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
///
/// A chunk is a patch of 64 x 64 cells in a quadtree. It gives way to its four children only when all are ready, so no
/// hole opens, but levels change without blending. Bevy's transforms are `f32`, so the picture starts to shake some
/// 100,000 tiles from the origin.
///
/// ```rust,no_run
/// use bevy::prelude::*;
/// use lite_bevy::prelude::*;
///
/// fn start(mut commands: Commands, mut materials: ResMut<Assets<StandardMaterial>>) -> Result {
///     let terrain = Terrain::new(&TerrainConfig::default().with_seed(1).with_model(Landscape::second()))?;
///     let mut land = Land::new(&terrain)
///         .with_options(LandOptions::default().with_horizon(3000.0))?
///         .with_ground(MeshMaterial3d(materials.add(Color::WHITE)))
///         .with_water(MeshMaterial3d(materials.add(Color::srgb(0.2, 0.4, 0.6))));
///     land.edit(|edits| edits.raise([0, -100], 20, -10.0))?;
///
///     let eye = Transform::from_xyz(0.0, land.height_at(Vec2::ZERO)? + 50.0, 0.0);
///     commands.spawn((Camera3d::default(), LandFocus, eye));
///     commands.spawn((DirectionalLight::default(), Transform::default().looking_to(vec3(1.0, -1.0, 0.0), Vec3::Y)));
///     commands.insert_resource(land);
///     Ok(())
/// }
///
/// App::new().add_plugins((DefaultPlugins, LandPlugin)).add_systems(Startup, start).run();
/// ```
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
