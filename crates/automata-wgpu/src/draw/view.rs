use lite_cpu::builders;

use crate::{Camera, GpuError};

/// What a frame shows. [`View::new`] gives the plain picture of [`World::render`](lite_automata::World::render).
///
/// ```
/// use lite_automata_wgpu::{Camera, Lighting, View};
///
/// let camera = Camera::new([160.0, 90.0], 4.0, [1280, 720]);
/// let dusk = Lighting::lifelike().with_sky([0.5, 0.3, 0.3]);
/// let view = View::lifelike(camera).with_lighting(Some(dusk));
/// # assert!(view.soft_gas);
/// ```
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
    /// Blurs gas into clouds, and gives flames a bloom. Default: off.
    ///
    /// The blur covers four cells, and passes no wall.
    pub soft_gas: bool,
    /// Draws liquids darker with depth, with a bright surface, and with foam where they mix with air. Default: off.
    ///
    /// They darken down to a depth of 48 cells. A liquid that gives light grows redder instead.
    pub deep_liquids: bool,
    /// Shows the textures of [`Renderer::set_texture`](crate::Renderer::set_texture). Default: off.
    pub textures: bool,
}

/// How emissive cells light their surroundings. The fields after `shadows` count only where that is on.
///
/// Without shadows, light reaches at most 128 cells and passes through walls. With them, a cell's material decides:
///
/// - An opaque solid, powder or liquid stops light, even as a diagonal wall one cell thick. Light soaks about ten cells
///   into the ground, so that it can be seen, but never comes out on the other side.
/// - A translucent one, such as water or glass, dims and tints light. Gas and energy dim it a little.
/// - A material with a `light` shines in proportion to its radius. A cell among others gives less, so that a spark
///   shows and a lake of lava does not blind. Light above 1 levels off towards 4.
///
/// # Limits of shadows
///
/// - Light is worked out for the view and 80 [squares](Self::block) around it. A light fades from 40 squares out of
///   sight, and walls beyond 80 cast no shadow, except that any roof keeps out the sky.
/// - One opaque cell makes its whole square a wall, so a larger `block` closes narrow gaps.
/// - Every light is at least about ten squares across, so shadows are soft. A small light is up to a quarter brighter
///   along the axes and diagonals.
/// - A crack one cell wide is lit like the rock around it, even if it is sealed.
/// - Daylight falls on every column that is open at the top of the grid, even if an endless world's grid is
///   underground.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Lighting {
    /// The linear light that falls on every cell. Lower it for night. Default: `[1.0; 3]`.
    pub ambient: [f32; 3],
    /// How strongly cells are lit. Default: 1.
    pub light: f32,
    /// How strong a halo is added to the picture, and to the game's scene behind it. Default: 1.
    pub glow: f32,
    /// Opaque cells stop light, translucent ones dim and tint it, and [lamps](crate::Lamp) shine. Default: off.
    pub shadows: bool,
    /// The linear daylight that falls in at the top of the world. Default: `[0.0; 3]`.
    pub sky: [f32; 3],
    /// How strongly walls send light back, once. 0 saves some of the work. Default: 1.
    pub bounce: f32,
    /// 0 to 1: how far light and shade also fall on what the game has drawn behind the cells. Default: 1.
    ///
    /// That could be a sprite or the back wall of a cave. Under open sky it counts as far away, and gets little but
    /// daylight. It needs a target that blends.
    pub backdrop: f32,
    /// 1, 2, 4 or 8: light is worked out for squares of so many cells a side. Each doubling quarters its cost and
    /// memory. A view that is more than about 860 squares wide or high takes larger ones. Default: 1.
    pub block: u32,
}

impl Default for Lighting {
    fn default() -> Self {
        Self {
            ambient: [1.0; 3],
            light: 1.0,
            glow: 1.0,
            shadows: false,
            sky: [0.0; 3],
            bounce: 1.0,
            backdrop: 1.0,
            block: 1,
        }
    }
}

impl Lighting {
    /// Shadows, white daylight, and just enough ambient light to make out a cave.
    #[must_use]
    pub fn lifelike() -> Self {
        Self { ambient: [0.05, 0.055, 0.08], shadows: true, sky: [1.0; 3], ..Self::default() }
    }

    builders! {
        with_ambient => ambient: [f32; 3],
        with_light => light: f32,
        with_glow => glow: f32,
        with_shadows => shadows: bool,
        with_sky => sky: [f32; 3],
        with_bounce => bounce: f32,
        with_backdrop => backdrop: f32,
        with_block => block: u32,
    }
}

impl View {
    /// The plain picture through `camera`.
    #[must_use]
    pub const fn new(camera: Camera) -> Self {
        Self {
            camera,
            lighting: None,
            heat: false,
            awake_chunks: false,
            smooth: false,
            opacity: 1.0,
            soft_gas: false,
            deep_liquids: false,
            textures: false,
        }
    }

    /// Every lifelike look through `camera`: [`Lighting::lifelike`], soft gas, deep liquids and textures.
    ///
    /// Nothing is compiled or kept for these looks until a view has one, so show the first behind a loading screen.
    /// Shadows take about 200 bytes for each square in the view and its margin: 65 MB for 427 x 240 cells, and never
    /// over 190 MB. Without shadows the looks take 24 bytes a square, and textures take 8 MB. For a world on the CPU,
    /// shadows are not worked out again while the cells, the lamps and the view stay the same.
    ///
    /// They have not been timed on a GPU. On Mesa's software renderer with two cores, a frame of 1280 x 720 pixels at a
    /// zoom of 3 takes 4.7 times as long as a plain one, or 3.1 times with a `block` of 2 (the median of five frames,
    /// read back).
    #[must_use]
    pub fn lifelike(camera: Camera) -> Self {
        let lighting = Some(Lighting::lifelike());
        Self { lighting, soft_gas: true, deep_liquids: true, textures: true, ..Self::new(camera) }
    }

    builders! {
        with_lighting => lighting: Option<Lighting>,
        with_heat => heat: bool,
        with_awake_chunks => awake_chunks: bool,
        with_smooth => smooth: bool,
        with_opacity => opacity: f32,
        with_soft_gas => soft_gas: bool,
        with_deep_liquids => deep_liquids: bool,
        with_textures => textures: bool,
    }

    pub(super) fn check(&self) -> Result<(), GpuError> {
        let require = GpuError::unless;
        let Camera { center, zoom, .. } = self.camera;
        let Lighting { ambient, light, glow, sky, bounce, backdrop, block, .. } = self.lighting.unwrap_or_default();
        let mut strengths = ambient.into_iter().chain(sky).chain([light, glow, bounce]);
        // NaN is in no range, so it fails each of these.
        require(center.iter().all(|along| along.is_finite()), "camera.center", "finite")?;
        require((Camera::MIN_ZOOM..=Camera::MAX_ZOOM).contains(&zoom), "camera.zoom", "1/32768 to 32768")?;
        require((0.0..=1.0).contains(&self.opacity), "opacity", "0 to 1")?;
        require(strengths.all(|strength| (0.0..=1000.0).contains(&strength)), "lighting", "0 to 1000")?;
        require((0.0..=1.0).contains(&backdrop), "lighting.backdrop", "0 to 1")?;
        require([1, 2, 4, 8].contains(&block), "lighting.block", "1, 2, 4 or 8")
    }

    /// The view without what would not show: any look in the view of heat, and textures where there are none.
    pub(super) const fn in_effect(self, has_textures: bool) -> Self {
        if self.heat {
            return Self { lighting: None, soft_gas: false, deep_liquids: false, textures: false, ..self };
        }
        Self { textures: self.textures && has_textures, ..self }
    }

    pub(super) fn has_shadows(&self) -> bool {
        self.lighting.is_some_and(|lighting| lighting.shadows)
    }

    /// Whether it has the light that passes through walls.
    pub(super) fn has_spread_light(&self) -> bool {
        self.lighting.is_some_and(|lighting| !lighting.shadows)
    }

    pub(super) fn is_lifelike(&self) -> bool {
        self.has_shadows() || self.soft_gas || self.deep_liquids || self.textures
    }
}
