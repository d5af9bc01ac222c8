//! What the shaders are told of the eye and the sun.

use glam::{DVec3, Mat4, Vec2, Vec3, Vec4, vec3};

use crate::walk::place::Place;
use crate::walk::stream::HORIZON;
use crate::walk::walker::Camera;

/// The sun sees squares of three sizes around the eye, side by side in one texture.
pub(super) const CASCADES: usize = 3;
pub(super) const SHADOW_SIDE: u32 = 1344;
/// Half the width of each for a walker, in metres.
const SHADOW_RADII: [f32; CASCADES] = [50.0, 300.0, 3600.0];
/// How far towards the sun and away from it a thing may be, and still cast a shadow.
const SHADOW_DEPTH: f32 = 8000.0;
const NEAR: f32 = 0.2;
/// The tallest tree or house.
const PROP_HEIGHT: f32 = 24.0;

#[derive(Clone, Copy, PartialEq)]
pub(in crate::walk) struct Weather {
    /// In degrees, clockwise from north and up from the horizon.
    pub(in crate::walk) sun_bearing: f32,
    pub(in crate::walk) sun_height: f32,
    pub(in crate::walk) haze: f32,
    pub(in crate::walk) clouds: f32,
}

/// `Frame` of `common.wgsl`. Every matrix takes positions that are measured from the eye.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct Frame {
    to_clip: [[f32; 4]; 4],
    to_shadow: [[[f32; 4]; 4]; CASCADES],
    shadow_texels: [f32; 4],
    eye_tile: [i32; 4],
    eye: [f32; 4],
    axes: [[f32; 4]; 3],
    sun: [f32; 4],
    weather: [f32; 4],
}

impl Frame {
    /// `altitude` is above the ground.
    pub(super) fn new(camera: Camera, altitude: f64, weather: Weather, size: Vec2) -> Self {
        let [right, up, ahead] = camera.axes();
        let spread = Camera::spread(size);
        let depth = 1.0 / (1.0 - NEAR / (2.0 * HORIZON as f32));
        let rows = [
            (right / spread.x).extend(0.0),
            (up / spread.y).extend(0.0),
            (ahead * depth).extend(-NEAR * depth),
            ahead.extend(0.0),
        ];

        let sun =
            Camera { heading: weather.sun_bearing.to_radians(), pitch: weather.sun_height.to_radians(), ..camera };
        // A flier sees nothing close up, so the two inner squares grow. They do so in steps, or shadows would crawl.
        let growth = (altitude as f32 / 25.0).log2().ceil().clamp(0.0, 3.0);
        let radii: [f32; CASCADES] =
            std::array::from_fn(|cascade| SHADOW_RADII[cascade] * (growth * [1.0, 0.6, 0.0][cascade]).exp2());
        let tile = camera.eye.floor().with_y(0.0);
        Self {
            to_clip: from_rows(rows),
            to_shadow: radii.map(|radius| sun_view(&sun, ahead * 0.7 * radius, radius)),
            shadow_texels: (2.0 * Vec3::from(radii) / SHADOW_SIDE as f32).extend(0.0).into(),
            eye_tile: [tile.x as i32, 0, tile.z as i32, 0],
            eye: (camera.eye - tile).as_vec3().extend(0.0).into(),
            axes: [right * spread.x, up * spread.y, ahead].map(|axis| axis.extend(0.0).into()),
            sun: sun.axes()[2].extend(0.0).into(),
            weather: [weather.haze, weather.clouds, HORIZON as f32, 0.0],
        }
    }

    /// The same, seen by the sun.
    pub(super) const fn for_shadow(self, cascade: usize) -> Self {
        Self { to_clip: self.to_shadow[cascade], ..self }
    }

    /// Whether any of a chunk, or of what stands on it, may be in view.
    pub(super) fn sees(&self, eye: DVec3, place: Place, [low, high]: [f32; 2]) -> bool {
        let to_clip = Mat4::from_cols_array_2d(&self.to_clip);
        let min = (place.corner() - eye).as_vec3() + vec3(-PROP_HEIGHT / 2.0, low, -PROP_HEIGHT / 2.0);
        let size = vec3(place.size() as f32, high - low, place.size() as f32) + PROP_HEIGHT;
        let [x, y, _, w] = [0, 1, 2, 3].map(|row| to_clip.row(row));
        // For each side of the view, the corner of the box that is furthest inside it.
        let reaches =
            |side: Vec4| side.dot(Vec3::select(side.truncate().cmpgt(Vec3::ZERO), min + size, min).extend(1.0)) >= 0.0;
        [w + x, w - x, w + y, w - y].into_iter().all(reaches)
    }
}

fn from_rows([x, y, z, w]: [Vec4; 4]) -> [[f32; 4]; 4] {
    Mat4::from_cols(x, y, z, w).transpose().to_cols_array_2d()
}

/// The sun's view of a square around `middle`, which is measured from the eye.
fn sun_view(sun: &Camera, middle: Vec3, radius: f32) -> [[f32; 4]; 4] {
    let [right, up, towards] = sun.axes();
    let texel = f64::from(2.0 * radius / SHADOW_SIDE as f32);
    // The square moves by whole texels of the world, so that the edges of shadows stand still.
    let row = |axis: Vec3| {
        let eye = sun.eye.dot(axis.as_dvec3());
        let center = ((eye + f64::from(middle.dot(axis))) / texel).round() * texel;
        axis.extend((eye - center) as f32) / radius
    };
    // The sun's camera looks at the sun, so from there right is left.
    from_rows([-row(right), row(up), (-0.5 * towards / SHADOW_DEPTH).extend(0.5), Vec4::W])
}
