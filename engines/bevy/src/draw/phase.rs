//! The sand as one item among the sprites of a camera's transparent pass.

use bevy::camera::CompositingSpace;
use bevy::core_pipeline::core_2d::{CORE_2D_DEPTH_FORMAT, Transparent2d};
use bevy::ecs::system::lifetimeless::SRes;
use bevy::math::FloatOrd;
use bevy::prelude::*;
use bevy::render::camera::ExtractedCamera;
use bevy::render::render_phase::{
    DrawFunctions, PhaseItem, PhaseItemExtraIndex, RenderCommand, RenderCommandResult, TrackedRenderPass,
    ViewSortedRenderPhases,
};
use bevy::render::render_resource::CachedRenderPipelineId;
use bevy::render::sync_world::{MainEntity, MainEntityHashMap};
use bevy::render::view::ExtractedView;
use lite_bevy_renderer::{Renderer, Target};

/// What the render world has for each camera with a `SandView`.
#[derive(Resource, Default)]
pub(super) struct Painters(pub(super) MainEntityHashMap<Painter>);

#[derive(Default)]
pub(super) struct Painter {
    /// The camera's pass in the last frame. Bevy works it out only after `prepare` has run.
    pub(super) pass: Option<Target>,
    /// With the pass that it was made for. It is `None` if the device has refused that.
    pub(super) renderer: Option<(Target, Option<Renderer>)>,
    /// The view's z, if this frame has been prepared.
    pub(super) z: Option<f32>,
}

pub(super) fn queue(
    mut painters: ResMut<Painters>,
    cameras: Query<(Entity, &MainEntity, &ExtractedCamera, &ExtractedView, &Msaa)>,
    functions: Res<DrawFunctions<Transparent2d>>,
    mut phases: ResMut<ViewSortedRenderPhases<Transparent2d>>,
) {
    for (entity, &main_entity, camera, view, msaa) in &cameras {
        let Some(painter) = painters.0.get_mut(&main_entity) else { continue };
        let pass = Target::from(view.target_format)
            .with_linear_light(camera.compositing_space != Some(CompositingSpace::Srgb))
            .with_sample_count(msaa.samples())
            .with_depth_stencil(Some(CORE_2D_DEPTH_FORMAT));
        // A renderer for another pass cannot draw in this one. The next frame has the right one.
        if painter.pass.replace(pass) == Some(pass)
            && let Some(z) = painter.z
            && let Some(phase) = phases.get_mut(&view.retained_view_entity)
        {
            phase.add_transient(Transparent2d {
                sort_key: FloatOrd(z),
                entity: (entity, main_entity),
                draw_function: functions.read().id::<DrawSand>(),
                batch_range: 0..1,
                // The renderer has its own pipelines, and is neither a sprite nor a mesh.
                pipeline: CachedRenderPipelineId::INVALID,
                extracted_index: usize::MAX,
                extra_index: PhaseItemExtraIndex::None,
                indexed: false,
            });
        }
    }
}

pub(super) struct DrawSand;

impl RenderCommand<Transparent2d> for DrawSand {
    type Param = SRes<Painters>;
    type ViewQuery = ();
    type ItemQuery = ();

    fn render<'w>(
        item: &Transparent2d,
        (): (),
        _: Option<()>,
        painters: Res<'w, Painters>,
        pass: &mut TrackedRenderPass<'w>,
    ) -> RenderCommandResult {
        let Some(Painter { renderer: Some((_, Some(renderer))), .. }) = painters.0.get(&item.main_entity()) else {
            return RenderCommandResult::Skip;
        };
        renderer.draw(pass.wgpu_pass());
        RenderCommandResult::Success
    }
}
