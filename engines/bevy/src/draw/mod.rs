//! Showing the sand: with its light through a 2D camera, or as a plain image.

mod image;
mod phase;
mod prepare;

use bevy::core_pipeline::core_2d::Transparent2d;
use bevy::prelude::*;
use bevy::render::render_phase::AddRenderCommand;
use bevy::render::{Render, RenderApp, RenderSystems};
use lite_bevy_renderer::{Camera as CellCamera, View};

pub use self::image::SandImage;

/// Draws the [`Sand`](crate::Sand) for each camera that has a [`SandView`], and into each [`SandImage`].
///
/// Add it after `DefaultPlugins`.
///
/// ```rust,no_run
/// use bevy::prelude::*;
/// use lite_bevy::prelude::*;
///
/// fn plain(region: CellRect, materials: &mut [MaterialId]) {
///     for ([_, y], material) in region.places().zip(materials) {
///         *material = if y < 0 { MaterialId::STONE } else { MaterialId::AIR };
///     }
/// }
///
/// fn start(mut commands: Commands) -> Result {
///     commands.insert_resource(Sand::new(SandWorld::lifelike([512, 320])?)?.with_land(plain, Vec2::ZERO)?);
///
///     let look = Sprite::from_color(Color::WHITE, vec2(0.375, 0.875));
///     let camera = (SandView::lifelike(), Transform::from_scale(Vec3::ONE / 64.0));
///     commands.spawn((SandCharacter::default(), SandFocus, look, Transform::from_xyz(0.0, 1.0, -1.0), children![camera]));
///     Ok(())
/// }
///
/// fn walk(keys: Res<ButtonInput<KeyCode>>, mut hero: Single<&mut Steering>) {
///     hero.walk = f32::from(keys.pressed(KeyCode::KeyD)) - f32::from(keys.pressed(KeyCode::KeyA));
///     hero.jump = keys.pressed(KeyCode::Space);
/// }
///
/// App::new()
///     .add_plugins((DefaultPlugins, SandPlugin, SandDrawPlugin))
///     .add_systems(Startup, start)
///     .add_systems(FixedUpdate, walk)
///     .run();
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct SandDrawPlugin;

impl Plugin for SandDrawPlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins(image::plugin);
        // An app without a renderer has none.
        if let Some(render_app) = app.get_sub_app_mut(RenderApp) {
            render_app
                .init_resource::<phase::Painters>()
                .add_render_command::<Transparent2d, phase::DrawSand>()
                .add_systems(ExtractSchedule, prepare::prepare)
                .add_systems(Render, phase::queue.in_set(RenderSystems::Queue));
        }
    }
}

/// Makes a 2D camera show the sand. The camera may move and zoom, but not turn.
///
/// It derefs to the [`View`] of lite-automata-wgpu, which has the lighting and the other looks. The view's own camera
/// is not used.
///
/// It ignores `RenderLayers`, and does not support `CompositingSpace::Oklab` or the renderer's textures for materials.
#[derive(Component, Clone, Copy, Debug, PartialEq, Deref, DerefMut)]
#[require(Camera2d)]
#[non_exhaustive]
pub struct SandView {
    /// What is shown.
    #[deref]
    pub view: View,
    /// Where the cells lie among the sprites. Those behind them are in the sand's light and shade, and those in front
    /// are not. Default: 0.
    pub z: f32,
}

const UNUSED_CAMERA: CellCamera = CellCamera::new([0.0; 2], 1.0, [1; 2]);

impl Default for SandView {
    /// The cells in their plain colours.
    fn default() -> Self {
        Self { view: View::new(UNUSED_CAMERA), z: 0.0 }
    }
}

impl SandView {
    /// Daylight, light that casts shadows, soft gas and deep liquids.
    #[must_use]
    pub fn lifelike() -> Self {
        Self { view: View::lifelike(UNUSED_CAMERA), z: 0.0 }
    }
}

/// A light of the game's own, such as the hero's. It shines in views whose lighting has shadows, unless it is inside a
/// wall or hidden. Of more than 64 on the grid, those nearest to the camera shine.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[require(Transform, Visibility)]
#[non_exhaustive]
pub struct SandLamp {
    /// Its colour.
    pub color: Color,
    /// Its strength, as the distance in units at which about a tenth of the colour arrives: up to 1,000 cells.
    pub radius: f32,
}

impl SandLamp {
    /// A lamp of a colour and a strength.
    #[must_use]
    pub const fn new(color: Color, radius: f32) -> Self {
        Self { color, radius }
    }
}
