//! Light that casts shadows: its textures, and its passes in their order.
//!
//! The method is *holographic radiance cascades* (Freeman, Sannikov and Margel, 2025). Light is solved at *probes* on
//! every second *texel*, which is a cell or a square of cells. Each cascade has half the columns of probes of the one
//! below, and rays that are twice as long in twice as many directions. Only the shortest rays look at cells; a longer
//! ray is joined from two shorter ones. So the cost does not depend on the scene or the number of lights, and light
//! travels only along unbroken chains of open cells. Nothing is kept from the last frame, so nothing lags or smears.
//!
//! `survey.wgsl` turns cells into the textures `matter`, `emission` and `skyline`. The WGSL files of this folder read
//! only those. There are 43 passes, or 27 without the bounce, and each draws one triangle with the vertex shader
//! `cover`:
//!
//! | fragment shader | draws | format | pixels |
//! |---|---|---|---|
//! | `link` | `links`: which probes each texel can reach | `Rgba8Unorm` | texels |
//! | `collect` | `sources`: the light of cells and lamps at each probe | `R32Uint` | probes |
//! | `widen_across`, `widen_up` | `totals`, and from that `sources` again, blurred | `R32Uint` | probes |
//! | `trace` | the rays of level 0 | `Rg32Uint` | `2 * (w + h)` by `c * (2 * 2^n + 1)` |
//! | `extend`, for each level upward | its rays, with those of the level below as `rays` | `Rg32Uint` | the same |
//! | `merge`, for each level downward | its cones, with its own `rays`, and `longer_rays` and `cones` of the level above | `R32Uint` | `2 * (w + h)` by `c * 2 * 2^n` |
//! | `total` | `totals`, with the `cones` of level 0 | `R32Uint` | probes |
//! | `smooth_across`, `smooth_up` | `sources`, and from that `totals` again, blurred | `R32Uint` | probes |
//! | `gather` | `light` | `Rgba8UnormSrgb` | texels |
//! | `soak_across`, `soak_up` | `soaked`, and from that the result: a quarter of the light on each texel, with an alpha that is 0 under open sky | `Rgba8UnormSrgb` | texels |
//!
//! Here the probes are `w` by `h`, `n` is the level, and `c` is `max(w, h) / 2^n`, rounded up. For the bounce, the
//! passes up to `gather` first run with probes on every fourth texel, levels 0 to 5 and no blurs. They then run with
//! levels 0 to 6, and a ray that meets a wall takes up the first result from the texel in front of it.

use wgpu::{BufferUsages, TextureFormat, TextureSampleType, TextureUsages};

use super::area::Area;
use crate::device::{Gpu, Texture, buffer_binding};
use crate::draw::lamp::LampRecord;
use crate::draw::layers::Layer;
use crate::draw::pipelines::{Compiler, LIGHT_FORMAT};
use crate::shared_struct::shared_struct;

/// The whole shader. It needs nothing from Rust, so that another engine can use it as it is.
pub(crate) const SOURCE: &str = concat!(
    include_str!("area.wgsl"),
    include_str!("inputs.wgsl"),
    include_str!("probes.wgsl"),
    include_str!("cascades.wgsl"),
    include_str!("soak.wgsl"),
);

/// Shares of light, as they are.
pub(super) const SHARE_FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;
/// One packed radiance, or a height.
pub(super) const WORD_FORMAT: TextureFormat = TextureFormat::R32Uint;
const RAY_FORMAT: TextureFormat = TextureFormat::Rg32Uint;

/// The rays of the highest cascade span 128 texels in both solutions.
const FINE: Stage = Stage { level: 0, top_level: 6, spacing: 2, bounces: 0 };
/// It finds the light that walls send back, for a quarter of the work.
const COARSE: Stage = Stage { level: 0, top_level: 5, spacing: 4, bounces: 0 };

/// The bindings of `inputs.wgsl` start with so many uniforms. Then come textures, of words where this is true.
const UNIFORMS: usize = 3;
const HOLDS_WORDS: [bool; 11] = [false, false, true, false, true, true, true, true, true, false, false];

shared_struct! {
    /// `inputs.wgsl` says what the fields mean.
    pub(crate) struct Stage {
        level: u32,
        top_level: u32,
        spacing: u32,
        bounces: u32,
    }
}

/// A fragment shader.
#[derive(Clone, Copy, Debug, PartialEq, bytemuck::Contiguous)]
#[repr(u8)]
enum Shader {
    Link,
    Collect,
    WidenAcross,
    WidenUp,
    Trace,
    Extend,
    Merge,
    Total,
    SmoothAcross,
    SmoothUp,
    Gather,
    SoakAcross,
    SoakUp,
}

impl Shader {
    /// Its name in WGSL, and the format that it draws into.
    const fn facts(self) -> (&'static str, TextureFormat) {
        match self {
            Self::Link => ("link", SHARE_FORMAT),
            Self::Collect => ("collect", WORD_FORMAT),
            Self::WidenAcross => ("widen_across", WORD_FORMAT),
            Self::WidenUp => ("widen_up", WORD_FORMAT),
            Self::Trace => ("trace", RAY_FORMAT),
            Self::Extend => ("extend", RAY_FORMAT),
            Self::Merge => ("merge", WORD_FORMAT),
            Self::Total => ("total", WORD_FORMAT),
            Self::SmoothAcross => ("smooth_across", WORD_FORMAT),
            Self::SmoothUp => ("smooth_up", WORD_FORMAT),
            Self::Gather => ("gather", LIGHT_FORMAT),
            Self::SoakAcross => ("soak_across", LIGHT_FORMAT),
            Self::SoakUp => ("soak_up", LIGHT_FORMAT),
        }
    }

    /// The pixels that it draws for an area of `size`.
    fn extent(self, stage: Stage, size: [u32; 2]) -> [u32; 2] {
        let [across, up] = size.map(|texels| texels / stage.spacing);
        let columns = across.max(up).div_ceil(1 << stage.level);
        let cones = 2 << stage.level;
        match self {
            Self::Link | Self::Gather | Self::SoakAcross | Self::SoakUp => size,
            Self::Collect | Self::WidenAcross | Self::WidenUp => [across, up],
            Self::Total | Self::SmoothAcross | Self::SmoothUp => [across, up],
            Self::Trace | Self::Extend => [2 * (across + up), columns * (cones + 1)],
            Self::Merge => [2 * (across + up), columns * cones],
        }
    }
}

/// The passes that take light from `matter`, `emission` and `skyline` to `light`.
fn solution(stage: Stage) -> impl Iterator<Item = (Shader, Stage)> {
    use Shader::{Collect, Extend, Gather, Link, Merge, SmoothAcross, SmoothUp, Total, Trace, WidenAcross, WidenUp};
    let at = move |shader, level| (shader, Stage { level, ..stage });
    // The coarse solution is never seen, so its streaks can stay.
    let blur = |shaders: [Shader; 2]| shaders.into_iter().filter(move |_| stage.spacing == FINE.spacing);
    let before = [Link, Collect].into_iter().chain(blur([WidenAcross, WidenUp])).chain([Trace]);
    let after = [Total].into_iter().chain(blur([SmoothAcross, SmoothUp])).chain([Gather]);
    before
        .map(move |shader| at(shader, 0))
        .chain((1..=stage.top_level).map(move |level| at(Extend, level)))
        .chain((0..=stage.top_level).rev().map(move |level| at(Merge, level)))
        .chain(after.map(move |shader| at(shader, 0)))
}

#[derive(Debug)]
pub(super) struct LightPipelines {
    layout: wgpu::BindGroupLayout,
    /// One for each [`Shader`].
    pipelines: Vec<wgpu::RenderPipeline>,
}

impl LightPipelines {
    pub(super) fn new(gpu: &Gpu) -> Self {
        let texture = |holds_words| wgpu::BindingType::Texture {
            sample_type: if holds_words {
                TextureSampleType::Uint
            } else {
                TextureSampleType::Float { filterable: true }
            },
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        let types =
            [buffer_binding(wgpu::BufferBindingType::Uniform); UNIFORMS].into_iter().chain(HOLDS_WORDS.map(texture));
        let visibility = wgpu::ShaderStages::FRAGMENT;
        let entry = |(binding, ty)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
        let layout = gpu.layout(&(0..).zip(types).map(entry).collect::<Vec<_>>());
        let compiler = Compiler::new(gpu, "lite light", SOURCE.into(), &layout);
        let pipelines = crate::variants().map(Shader::facts).map(|(name, format)| compiler.layer(name, format));
        Self { pipelines: pipelines.collect(), layout }
    }
}

/// What the passes of light read from the world, and where they leave their result.
pub(super) struct Ends<'a> {
    pub(super) area: &'a wgpu::Buffer,
    pub(super) matter: &'a Texture,
    pub(super) emission: &'a Texture,
    pub(super) skyline: &'a Texture,
    /// Free for the passes to use.
    pub(super) scratch: &'a Texture,
    pub(super) result: &'a Texture,
}

#[derive(Debug)]
struct Pass {
    shader: Shader,
    stage: Stage,
    layer: Layer,
}

/// The memory and the passes for areas up to some size.
#[derive(Debug)]
pub(super) struct Light {
    pub(super) lamps: wgpu::Buffer,
    /// The coarse solution, the fine one, and the soak.
    passes: Vec<Pass>,
}

impl Light {
    pub(super) fn new(gpu: &Gpu, pipelines: &LightPipelines, ends: &Ends<'_>, capacity: [u32; 2]) -> Self {
        let uniform =
            |label, size: usize| gpu.buffer(label, size as u64, BufferUsages::UNIFORM | BufferUsages::COPY_DST);
        let lamps = uniform("lite lamps", crate::Lamp::MAX_COUNT * size_of::<LampRecord>());
        let drawn_by = |shader: Shader, level| {
            let (name, format) = shader.facts();
            let size = shader.extent(Stage { level, ..FINE }, capacity);
            gpu.texture(name, size, format, TextureUsages::RENDER_ATTACHMENT)
        };
        let [links, sources, totals, light] =
            [Shader::Link, Shader::Collect, Shader::Total, Shader::Gather].map(|shader| drawn_by(shader, 0));
        let rays: Vec<_> = (0..=FINE.top_level).map(|level| drawn_by(Shader::Extend, level)).collect();
        // The cascades take turns with two textures. The highest needs the most rows, as it rounds up the furthest.
        let cones = [(); 2].map(|()| drawn_by(Shader::Merge, FINE.top_level));

        let pass = |(shader, stage): (Shader, Stage)| {
            let level = stage.level as usize;
            let target = match shader {
                Shader::Link => &links,
                Shader::Collect | Shader::WidenUp | Shader::SmoothAcross => &sources,
                Shader::Trace | Shader::Extend => &rays[level],
                Shader::Merge => &cones[level % 2],
                Shader::Total | Shader::WidenAcross | Shader::SmoothUp => &totals,
                Shader::Gather => &light,
                Shader::SoakAcross => ends.scratch,
                Shader::SoakUp => ends.result,
            };
            let textures = [
                ends.matter,
                ends.emission,
                ends.skyline,
                &links,
                &sources,
                &rays[if shader == Shader::Extend { level - 1 } else { level }],
                &rays[(level + 1).min(rays.len() - 1)],
                &cones[if shader == Shader::Merge { (level + 1) % 2 } else { 0 }],
                &totals,
                &light,
                ends.scratch,
            ];
            // No pass may bind what it draws into, so an input of the same kind stands in for that.
            let textures =
                textures.into_iter().zip(HOLDS_WORDS).map(|(texture, holds_words)| match texture == target {
                    true if holds_words => ends.skyline.binding(),
                    true => ends.matter.binding(),
                    false => texture.binding(),
                });
            let constants = uniform("lite stage", size_of::<Stage>());
            gpu.queue.write_buffer(&constants, 0, bytemuck::bytes_of(&stage));
            let resources =
                [ends.area, &constants, &lamps].map(wgpu::Buffer::as_entire_binding).into_iter().chain(textures);
            let entries: Vec<_> =
                (0..).zip(resources).map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }).collect();
            let layer = Layer { target: target.clone(), inputs: gpu.bind_group(&pipelines.layout, &entries) };
            Pass { shader, stage, layer }
        };
        let soak = [Shader::SoakAcross, Shader::SoakUp].map(|shader| (shader, FINE));
        let passes = solution(COARSE).chain(solution(Stage { bounces: 1, ..FINE })).chain(soak).map(pass).collect();
        Self { lamps, passes }
    }

    pub(super) fn draw(&self, encoder: &mut wgpu::CommandEncoder, pipelines: &LightPipelines, area: &Area) {
        for Pass { shader, stage, layer } in &self.passes {
            if stage.spacing == FINE.spacing || area.bounce > 0.0 {
                layer.fill(encoder, &pipelines.pipelines[*shader as usize], shader.extent(*stage, area.size));
            }
        }
    }
}
