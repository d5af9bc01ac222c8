//! The drawing shaders, compiled.

use lite_automata::Chunk;
use lite_automata::backend::Particle;
use wgpu::TextureFormat;

use super::bindings::Binding;
use super::frame;
use crate::device::{Gpu, constants};
use crate::grid::HEAT_LAYER;
use crate::sim::layout::records::AWAKE;
use crate::{Target, variants};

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
/// The vertices of the one triangle with which `cover` in WGSL fills a viewport.
pub(super) const COVER: std::ops::Range<u32> = 0..3;

const NUMBERS: &[(&str, u32)] = &[
    ("CHUNK", Chunk::SIDE),
    ("AWAKE", AWAKE),
    ("HEAT_LAYER", HEAT_LAYER),
    ("LIGHT_BLOCK", LIGHT_BLOCK),
    ("LIGHT_COLUMN", LIGHT_COLUMN),
    ("MAX_LIGHT_RADIUS", MAX_LIGHT_RADIUS),
];

pub(crate) fn source() -> String {
    let mut source = constants(&[NUMBERS, frame::SWITCHES].concat());
    source.extend(variants().map(Binding::declaration));
    source.extend([include_str!("common.wgsl"), include_str!("light.wgsl"), include_str!("picture.wgsl")]);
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
        let entries: Vec<_> = variants().map(Binding::layout_entry).collect();
        let layout = gpu.layout(&entries);
        let pipeline_layout = gpu.pipeline_layout(&layout);
        let module = gpu.module("lite drawing", source());
        let compile = |geometry, fragment, target| compile(gpu, &module, &pipeline_layout, geometry, fragment, target);
        let layer = |format: TextureFormat| Target::from(format).with_blend(false);
        Self {
            debris: compile(Geometry::Pieces, "stamp_piece", layer(DEBRIS_FORMAT)),
            light: ["emit", "spread_across", "spread_up"]
                .map(|fragment| compile(Geometry::Cover, fragment, layer(LIGHT_FORMAT))),
            picture: compile(Geometry::Cover, "picture", target),
            sampler: gpu.device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                ..Default::default()
            }),
            layout,
        }
    }
}

fn compile(
    gpu: &Gpu,
    module: &wgpu::ShaderModule,
    layout: &wgpu::PipelineLayout,
    geometry: Geometry,
    fragment: &str,
    target: Target,
) -> wgpu::RenderPipeline {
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
            targets: &[Some(wgpu::ColorTargetState {
                blend: target.blend.then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
                ..target.format.into()
            })],
        }),
        multiview_mask: None,
        cache: None,
    })
}
