//! The drawing shaders, compiled.

use lite_automata::Chunk;
use lite_automata::backend::Particle;
use wgpu::TextureFormat;

use super::bindings::Binding;
use super::{frame, tiles};
use crate::Target;
use crate::device::{Gpu, constants};
use crate::grid::HEAT_LAYER;
use crate::sim::layout::records::AWAKE;

/// The material and the shade of the debris over each cell, or 0.
pub(super) const DEBRIS_FORMAT: TextureFormat = TextureFormat::R16Uint;
/// Bare WebGL2 cannot draw into floats, and sRGB spends its few levels where dim light needs them.
pub(super) const LIGHT_FORMAT: TextureFormat = TextureFormat::Rgba8UnormSrgb;
/// The cells along one texel of light.
pub(super) const LIGHT_BLOCK: u32 = 4;
/// How many cells light reaches at most.
pub(super) const MAX_LIGHT_RADIUS: u32 = 128;
/// The column of the palette, after a material's shades, that has its light.
pub(super) const LIGHT_COLUMN: u32 = 64;
/// The column after that, whose red is the material's kind.
pub(super) const KIND_COLUMN: u32 = 65;
/// The next has the bytes of the material's lowest and highest temperature.
pub(super) const RANGE_COLUMN: u32 = 66;
// The kinds. Gas includes flames, and solids include powders.
pub(super) const KIND_AIR: u32 = 0;
pub(super) const KIND_GAS: u32 = 1;
pub(super) const KIND_LIQUID: u32 = 2;
pub(super) const KIND_SOLID: u32 = 3;
/// The vertices of the one triangle with which `cover` in WGSL fills a viewport.
pub(super) const COVER: std::ops::Range<u32> = 0..3;

const NUMBERS: &[(&str, u32)] = &[
    ("CHUNK", Chunk::SIDE),
    ("AWAKE", AWAKE),
    ("HEAT_LAYER", HEAT_LAYER),
    ("LIGHT_BLOCK", LIGHT_BLOCK),
    ("LIGHT_COLUMN", LIGHT_COLUMN),
    ("MAX_LIGHT_RADIUS", MAX_LIGHT_RADIUS),
    ("KIND_COLUMN", KIND_COLUMN),
    ("RANGE_COLUMN", RANGE_COLUMN),
    ("KIND_GAS", KIND_GAS),
    ("KIND_LIQUID", KIND_LIQUID),
    ("TILE_SIDE", tiles::TILE_SIDE),
    ("TILES_IN_ROW", tiles::TILES_IN_ROW),
];

pub(crate) fn source() -> String {
    source_with(Binding::plain(), &[include_str!("light.wgsl"), include_str!("plain.wgsl")])
}

/// What the plain and the lifelike shader share, and their own `files`.
pub(super) fn source_with(bindings: impl Iterator<Item = Binding>, files: &[&str]) -> String {
    let mut source = constants(&[NUMBERS, frame::SWITCHES].concat());
    source.extend(bindings.map(Binding::declaration));
    source.extend([include_str!("common.wgsl"), include_str!("picture.wgsl")]);
    source.extend(files.iter().copied());
    source
}

#[derive(Debug)]
pub(super) struct Pipelines {
    pub(super) layout: wgpu::BindGroupLayout,
    pub(super) sampler: wgpu::Sampler,
    pub(super) debris: wgpu::RenderPipeline,
    /// Gathers what cells emit, spreads it across, and spreads that up and down.
    pub(super) light: [wgpu::RenderPipeline; 3],
    pub(super) picture: wgpu::RenderPipeline,
}

/// What a pipeline draws.
#[derive(Clone, Copy)]
enum Geometry {
    Cover,
    /// A point for each piece of debris.
    Pieces,
}

/// The first four words of each piece: its position, its velocity and its cell.
const PIECES: wgpu::VertexBufferLayout<'_> = wgpu::VertexBufferLayout {
    array_stride: size_of::<Particle>() as u64,
    step_mode: wgpu::VertexStepMode::Vertex,
    attributes: &wgpu::vertex_attr_array![0 => Sint32x4],
};
const _: () = assert!(std::mem::offset_of!(Particle, position) == 0 && std::mem::offset_of!(Particle, cell) == 12);

impl Pipelines {
    pub(super) fn new(gpu: &Gpu, target: Target) -> Self {
        let entries: Vec<_> = Binding::plain().map(Binding::layout_entry).collect();
        let layout = gpu.layout(&entries);
        let compiler = Compiler::new(gpu, "lite drawing", source(), &layout);
        Self {
            debris: compiler.compile(Geometry::Pieces, "stamp_piece", DEBRIS_FORMAT.into(), None),
            light: ["emit", "spread_across", "spread_up"].map(|fragment| compiler.layer(fragment, LIGHT_FORMAT)),
            picture: compiler.picture(target),
            sampler: gpu.device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                ..Default::default()
            }),
            layout,
        }
    }
}

/// Makes pipelines from the entry points of one shader.
pub(super) struct Compiler<'a> {
    gpu: &'a Gpu,
    module: wgpu::ShaderModule,
    layout: wgpu::PipelineLayout,
}

impl<'a> Compiler<'a> {
    pub(super) fn new(gpu: &'a Gpu, label: &str, source: String, bindings: &wgpu::BindGroupLayout) -> Self {
        Self { gpu, module: gpu.module(label, source), layout: gpu.pipeline_layout(bindings) }
    }

    /// For a pass that fills a texture of ours.
    pub(super) fn layer(&self, fragment: &str, format: TextureFormat) -> wgpu::RenderPipeline {
        self.compile(Geometry::Cover, fragment, format.into(), None)
    }

    pub(super) fn picture(&self, target: Target) -> wgpu::RenderPipeline {
        let blend = target.blend.then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        self.compile(Geometry::Cover, "picture", target, blend)
    }

    pub(super) fn blended(&self, fragment: &str, target: Target, blend: wgpu::BlendState) -> wgpu::RenderPipeline {
        self.compile(Geometry::Cover, fragment, target, Some(blend))
    }

    fn compile(
        &self,
        geometry: Geometry,
        fragment: &str,
        target: Target,
        blend: Option<wgpu::BlendState>,
    ) -> wgpu::RenderPipeline {
        let Self { gpu, module, layout } = self;
        let (vertex, topology, buffers) = match geometry {
            Geometry::Cover => ("cover", wgpu::PrimitiveTopology::TriangleList, [].as_slice()),
            Geometry::Pieces => ("place_piece", wgpu::PrimitiveTopology::PointList, [Some(PIECES)].as_slice()),
        };
        gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(fragment),
            layout: Some(layout),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(vertex),
                compilation_options: wgpu::PipelineCompilationOptions::default(),
                buffers,
            },
            primitive: wgpu::PrimitiveState { topology, ..Default::default() },
            // A pipeline must match the game's pass, even where it neither tests nor writes depth.
            depth_stencil: target.depth_stencil.map(|format| wgpu::DepthStencilState {
                format,
                depth_write_enabled: format.has_depth_aspect().then_some(false),
                depth_compare: format.has_depth_aspect().then_some(wgpu::CompareFunction::Always),
                stencil: wgpu::StencilState::default(),
                bias: wgpu::DepthBiasState::default(),
            }),
            multisample: wgpu::MultisampleState { count: target.sample_count, ..Default::default() },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(fragment),
                compilation_options: wgpu::PipelineCompilationOptions::default(),
                targets: &[Some(wgpu::ColorTargetState { blend, ..target.format.into() })],
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}
