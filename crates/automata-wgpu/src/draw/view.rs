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
        let require = |is_met: bool, name, allowed| is_met.then_some(()).ok_or(GpuError::OutOfRange { name, allowed });
        let Camera { center, zoom, .. } = self.camera;
        let Lighting { ambient: [red, green, blue], light, glow } = self.lighting.unwrap_or_default();
        let strengths = [red, green, blue, light, glow];
        // NaN is in no range, so it fails each of these.
        require(center.iter().all(|along| along.is_finite()), "camera.center", "finite")?;
        require((Camera::MIN_ZOOM..=Camera::MAX_ZOOM).contains(&zoom), "camera.zoom", "1/32768 to 32768")?;
        require((0.0..=1.0).contains(&self.opacity), "opacity", "0 to 1")?;
        require(strengths.iter().all(|strength| (0.0..=1000.0).contains(strength)), "lighting", "0 to 1000")
    }

    /// The view of heat shows no light.
    pub(super) const fn is_lit(&self) -> bool {
        self.lighting.is_some() && !self.heat
    }
}
