use bytemuck::{Pod, Zeroable};
use lite_automata::Temperature;
use lite_cpu::builders;

use crate::{Camera, GpuError};

/// What a frame shows. [`View::new`] gives the plain picture of [`World::render`](lite_automata::World::render).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct View {
    /// Where it looks.
    pub camera: Camera,
    /// Glow and light from the materials that have a [`light`](lite_automata::Material::light). Default: none.
    pub lighting: Option<Lighting>,
    /// Shows temperatures in place of materials: blue below the ambient one, and red to white above. Default: off.
    pub heat: bool,
    /// Outlines the chunks that are awake. Default: off.
    pub awake_chunks: bool,
    /// Mixes the cells that share a pixel, so that all look equally wide at a fractional zoom. Off, each pixel has
    /// exactly one cell's colour. Default: off.
    pub smooth: bool,
    /// 0 to 1: fades the whole picture. Default: 1.
    pub opacity: f32,
}

/// How emissive cells light their surroundings. Nothing casts a shadow.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Lighting {
    /// The linear light that falls on every cell. Lower it for night. Default: `[1.0; 3]`.
    pub ambient: [f32; 3],
    /// How strongly cells are lit. Default: 1.
    pub light: f32,
    /// How strong a halo is added to the picture, and to the game's scene behind it. Default: 1.
    pub glow: f32,
}

impl Default for Lighting {
    fn default() -> Self {
        Self { ambient: [1.0; 3], light: 1.0, glow: 1.0 }
    }
}

impl Lighting {
    builders! { with_ambient => ambient: [f32; 3], with_light => light: f32, with_glow => glow: f32 }
}

impl View {
    /// The plain picture through `camera`.
    #[must_use]
    pub const fn new(camera: Camera) -> Self {
        Self { camera, lighting: None, heat: false, awake_chunks: false, smooth: false, opacity: 1.0 }
    }

    builders! {
        with_lighting => lighting: Option<Lighting>,
        with_heat => heat: bool,
        with_awake_chunks => awake_chunks: bool,
        with_smooth => smooth: bool,
        with_opacity => opacity: f32,
    }

    pub(super) fn check(&self) -> Result<(), GpuError> {
        let Lighting { ambient: [red, green, blue], light, glow } = self.lighting.unwrap_or_default();
        let (name, allowed) = if !self.camera.center.iter().all(|along| along.is_finite()) {
            ("camera.center", "finite")
        } else if !(Camera::MIN_ZOOM..=Camera::MAX_ZOOM).contains(&self.camera.zoom) {
            ("camera.zoom", "1/32768 to 32768")
        } else if !(0.0..=1.0).contains(&self.opacity) {
            ("opacity", "0 to 1")
        } else if ![red, green, blue, light, glow].iter().all(|strength| (0.0..=1000.0).contains(strength)) {
            ("lighting", "0 to 1000")
        } else {
            return Ok(());
        };
        Err(GpuError::OutOfRange { name, allowed })
    }

    pub(super) const fn is_lit(&self) -> bool {
        self.lighting.is_some() && !self.heat
    }
}

/// `Frame` in `common.wgsl`.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Frame {
    ambient_light: [f32; 3],
    opacity: f32,
    corner_cell: [i32; 2],
    corner_fraction: [f32; 2],
    viewport: [f32; 2],
    size: [u32; 2],
    zoom: f32,
    light: f32,
    glow: f32,
    light_reach: u32,
    ambient_heat: u32,
    switches: u32,
    padding: [u32; 2],
}

/// What a frame needs to know besides its view.
pub(super) struct Scene {
    pub(super) size: [u32; 2],
    pub(super) has_heat: bool,
    pub(super) ambient: Temperature,
    pub(super) light_reach: u32,
    pub(super) is_linear: bool,
    pub(super) blends: bool,
}

impl Frame {
    /// The bits of `switches`.
    pub(super) const SWITCHES: [(&str, u32); 7] = [
        ("LIT", 1),
        ("SHOWS_HEAT", 2),
        ("SHOWS_AWAKE", 4),
        ("SMOOTH", 8),
        ("HAS_HEAT", 16),
        ("LINEAR", 32),
        ("BLENDS", 64),
    ];

    pub(super) fn new(view: View, scene: &Scene) -> Self {
        let switches =
            [view.is_lit(), view.heat, view.awake_chunks, view.smooth, scene.has_heat, scene.is_linear, scene.blends];
        // Farther out nothing is in sight, and the shader's sums could overflow.
        let corner = view.camera.corner().map(|along| along.clamp(-1e9, 1e9));
        let Lighting { ambient, light, glow } = view.lighting.unwrap_or_default();
        Self {
            ambient_light: ambient,
            opacity: view.opacity,
            corner_cell: corner.map(|along| along.floor() as i32),
            corner_fraction: corner.map(|along| (along - along.floor()) as f32),
            viewport: view.camera.viewport.map(|side| side as f32),
            size: scene.size,
            zoom: view.camera.zoom,
            light,
            glow,
            light_reach: scene.light_reach,
            ambient_heat: scene.ambient.to_raw().into(),
            switches: switches.into_iter().zip(Self::SWITCHES).map(|(on, (_, bit))| u32::from(on) * bit).sum(),
            padding: [0; 2],
        }
    }
}
