use lite_automata::Chunk;
use lite_automata::backend::Piece;
use wgpu::{TextureFormat, TextureSampleType};

use super::view::Frame;
use crate::Target;
use crate::device::{Gpu, buffer_binding, wgsl};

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

pub(crate) fn source() -> String {
    let numbers = [
        ("CHUNK", Chunk::SIDE),
        ("LIGHT_BLOCK", LIGHT_BLOCK),
        ("LIGHT_COLUMN", LIGHT_COLUMN),
        ("MAX_LIGHT_RADIUS", MAX_LIGHT_RADIUS),
    ];
    let parts = [include_str!("common.wgsl"), include_str!("light.wgsl"), include_str!("picture.wgsl")];
    wgsl(&[&numbers[..], &Frame::SWITCHES].concat(), &parts)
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

impl Pipelines {
    pub(super) fn new(gpu: &Gpu, target: Target) -> Self {
        let [words, colors] =
            [TextureSampleType::Uint, TextureSampleType::Float { filterable: true }].map(|sample_type| {
                wgpu::BindingType::Texture {
                    sample_type,
                    view_dimension: wgpu::TextureViewDimension::D2,
                    multisampled: false,
                }
            });
        let frame = buffer_binding(wgpu::BufferBindingType::Uniform);
        let sampler = wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        let layout = gpu.layout(
            wgpu::ShaderStages::VERTEX_FRAGMENT,
            [frame, sampler, colors, words, words, words, words, colors, colors],
        );
        let (module, groups) = (gpu.module("lite drawing", source()), gpu.pipeline_layout(&[Some(&layout)]));

        let pipeline = |[vertex, fragment]: [&str; 2], target: Target, points: Option<wgpu::VertexBufferLayout<'_>>| {
            let topology = if points.is_some() {
                wgpu::PrimitiveTopology::PointList
            } else {
                wgpu::PrimitiveTopology::TriangleList
            };
            gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: Some(fragment),
                layout: Some(&groups),
                vertex: wgpu::VertexState {
                    module: &module,
                    entry_point: Some(vertex),
                    compilation_options: wgpu::PipelineCompilationOptions::default(),
                    buffers: &[points.clone()][..points.iter().len()],
                },
                primitive: wgpu::PrimitiveState { topology, ..Default::default() },
                depth_stencil: target.depth_stencil.map(|format| wgpu::DepthStencilState {
                    format,
                    depth_write_enabled: format.has_depth_aspect().then_some(false),
                    depth_compare: format.has_depth_aspect().then_some(wgpu::CompareFunction::Always),
                    stencil: wgpu::StencilState::default(),
                    bias: wgpu::DepthBiasState::default(),
                }),
                multisample: wgpu::MultisampleState { count: target.sample_count, ..Default::default() },
                fragment: Some(wgpu::FragmentState {
                    module: &module,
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
        };
        let own = |format: TextureFormat| Target::from(format).with_blend(false);
        let pieces = wgpu::VertexBufferLayout {
            array_stride: size_of::<Piece>() as u64,
            step_mode: wgpu::VertexStepMode::Vertex,
            attributes: &wgpu::vertex_attr_array![0 => Sint32x4],
        };
        let linear = wgpu::FilterMode::Linear;
        Self {
            debris: pipeline(["place_piece", "stamp_piece"], own(DEBRIS_FORMAT), Some(pieces)),
            light: ["emit", "spread_across", "spread_up"]
                .map(|pass| pipeline(["cover", pass], own(LIGHT_FORMAT), None)),
            picture: pipeline(["cover", "picture"], target, None),
            sampler: gpu.device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: linear,
                min_filter: linear,
                ..Default::default()
            }),
            layout,
        }
    }
}
