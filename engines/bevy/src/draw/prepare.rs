//! Bringing each camera's renderer up to date, in the moment between two frames when both of Bevy's worlds are at hand.

use bevy::ecs::system::SystemState;
use bevy::prelude::*;
use bevy::render::MainWorld;
use bevy::render::render_resource::CommandEncoderDescriptor;
use bevy::render::renderer::{RenderDevice, RenderQueue};
use lite_bevy_renderer::{Camera as CellCamera, Lamp, Renderer};

use super::phase::{Painter, Painters};
use super::{SandLamp, SandView};
use crate::Sand;

/// How far a camera may be from upright, and its pixels from square, by rounding alone.
const TOLERANCE: f32 = 1e-3;

type Scene<'w, 's> = (
    Option<ResMut<'w, Sand>>,
    Query<'w, 's, (Entity, &'static SandView, &'static Camera, &'static GlobalTransform)>,
    Query<'w, 's, (&'static SandLamp, &'static GlobalTransform, &'static InheritedVisibility)>,
);

/// Uploads the dirty rectangles and draws the light. The picture itself is drawn later, in the camera's pass.
pub(super) fn prepare(
    mut main_world: ResMut<MainWorld>,
    mut scene: Local<Option<SystemState<Scene<'static, 'static>>>>,
    mut lamps: Local<Vec<Lamp>>,
    mut painters: ResMut<Painters>,
    device: Res<RenderDevice>,
    queue: Res<RenderQueue>,
) -> Result {
    let scene = scene.get_or_insert_with(|| SystemState::new(&mut main_world));
    let (sand, cameras, lamp_entities) = scene.get_mut(&mut main_world)?;
    // Renderers are of no use once Bevy has opened a new device.
    painters.0.retain(|camera, painter| {
        painter.z = None;
        sand.is_some() && cameras.contains(camera.id()) && !device.is_changed()
    });
    let Some(mut sand) = sand else { return Ok(()) };
    let sand = sand.bypass_change_detection();
    let grid = Grid { area: sand.area(), cells_per_unit: sand.world.options().cells_per_unit };

    let mut outcome = Ok(());
    for (entity, view, camera, transform) in cameras.iter().filter(|(_, _, camera, _)| camera.is_active) {
        let painter = painters.0.entry(entity.into()).or_default();
        let mut prepare_one = || -> Result {
            let Some(viewport) = camera.physical_viewport_size().filter(|size| size.min_element() > 0) else {
                return Ok(());
            };
            let Some(renderer) = painter.renderer(&device, &queue)? else { return Ok(()) };
            let mut shown = view.view;
            shown.camera = grid.camera(camera.clip_from_view(), transform, viewport)?;

            lamps.clear();
            let visible = lamp_entities.iter().filter(|(.., visibility)| visibility.get());
            lamps.extend(visible.filter_map(|(lamp, transform, _)| grid.lamp(lamp, transform)));
            keep_nearest(&mut lamps, shown.camera.center.into());
            renderer.set_lamps(&lamps)?;

            let mut encoder = device.create_command_encoder(&CommandEncoderDescriptor { label: Some("lite sand") });
            let prepared = renderer.prepare(&mut encoder, &mut sand.world, shown);
            queue.submit([encoder.finish()]);
            prepared?;
            painter.z = Some(view.z);
            Ok(())
        };
        // One camera's mistake leaves the others their pictures.
        outcome = outcome.and(prepare_one());
    }
    outcome.map_err(|error| error.with_severity(Severity::Error))
}

impl Painter {
    /// The renderer for the camera's pass, once that is known. One that cannot be made is an error only once.
    fn renderer(&mut self, device: &RenderDevice, queue: &RenderQueue) -> Result<Option<&mut Renderer>> {
        let Some(pass) = self.pass else { return Ok(None) };
        if self.renderer.as_ref().is_none_or(|(made_for, _)| *made_for != pass) {
            let (_, renderer) = self.renderer.insert((pass, None));
            *renderer = Some(Renderer::new(device.wgpu_device(), queue, pass)?);
        }
        Ok(self.renderer.as_mut().and_then(|(_, renderer)| renderer.as_mut()))
    }
}

/// Turns Bevy's points into the renderer's, which count cells from the grid's corner.
struct Grid {
    area: Rect,
    cells_per_unit: f32,
}

impl Grid {
    fn cells_at(&self, point: Vec3) -> [f32; 2] {
        ((point.truncate() - self.area.min) * self.cells_per_unit).into()
    }

    fn camera(&self, clip_from_view: Mat4, transform: &GlobalTransform, viewport: UVec2) -> Result<CellCamera> {
        // What one pixel to the right, and one up, is in the world.
        let view_from_clip = clip_from_view.inverse();
        let right = transform.affine().transform_vector3(view_from_clip.x_axis.xyz()) * 2.0 / viewport.x as f32;
        let up = transform.affine().transform_vector3(view_from_clip.y_axis.xyz()) * 2.0 / viewport.y as f32;
        let pixel = right.x;
        let is_orthographic = clip_from_view.w_axis.w == 1.0;
        let is_upright = right.abs_diff_eq(pixel * Vec3::X, TOLERANCE * pixel);
        if !(is_orthographic && is_upright && up.abs_diff_eq(pixel * Vec3::Y, TOLERANCE * pixel)) {
            return Err("a SandView needs an upright orthographic camera with square pixels; for any other, show a \
                        SandImage"
                .into());
        }
        let middle = transform.transform_point(view_from_clip.w_axis.xyz());
        Ok(CellCamera::new(self.cells_at(middle), (pixel * self.cells_per_unit).recip(), viewport.into()))
    }

    /// `None` off the grid.
    fn lamp(&self, lamp: &SandLamp, transform: &GlobalTransform) -> Option<Lamp> {
        let point = transform.translation();
        let color = lamp.color.to_linear().to_f32_array_no_alpha();
        let radius = lamp.radius * self.cells_per_unit;
        self.area.contains(point.truncate()).then(|| Lamp::new(self.cells_at(point), color, radius))
    }
}

fn keep_nearest(lamps: &mut Vec<Lamp>, center: Vec2) {
    if lamps.len() > Lamp::MAX_COUNT {
        let distance = |lamp: &Lamp| center.distance_squared(lamp.center.into());
        lamps.sort_unstable_by(|first, second| distance(first).total_cmp(&distance(second)));
        lamps.truncate(Lamp::MAX_COUNT);
    }
}
