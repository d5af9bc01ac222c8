//! The shaders, and the shapes of what they read. All of it is within what WebGL2 has.

use eframe::wgpu::{self, BindingType, CompareFunction, ShaderStages, TextureFormat, VertexStepMode};

use crate::walk::models::Vertex;
use crate::walk::props::Prop;

/// What egui takes.
pub(super) const COLOR: TextureFormat = TextureFormat::Rgba8Unorm;
pub(super) const DEPTH: TextureFormat = TextureFormat::Depth32Float;
pub(super) const SAMPLES: u32 = 4;

const SOURCE: &str = concat!(include_str!("common.wgsl"), include_str!("ground.wgsl"), include_str!("props.wgsl"));

const fn buffer<T>(
    step_mode: VertexStepMode,
    attributes: &[wgpu::VertexAttribute],
) -> Option<wgpu::VertexBufferLayout<'_>> {
    Some(wgpu::VertexBufferLayout { array_stride: size_of::<T>() as u64, step_mode, attributes })
}

const GROUND: &[Option<wgpu::VertexBufferLayout<'_>>] =
    &[buffer::<[f32; 3]>(VertexStepMode::Vertex, &wgpu::vertex_attr_array![0 => Float32x3])];
const PROPS: &[Option<wgpu::VertexBufferLayout<'_>>] = &[
    buffer::<Vertex>(VertexStepMode::Vertex, &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x4]),
    buffer::<Prop>(VertexStepMode::Instance, &wgpu::vertex_attr_array![3 => Float32x4, 4 => Float32x3, 5 => Unorm8x4]),
];

/// What one view of the chunks draws them with.
pub(super) struct Pair {
    pub(super) ground: wgpu::RenderPipeline,
    pub(super) props: wgpu::RenderPipeline,
}

pub(super) struct Pipelines {
    /// Group 0 for the eye, and for the sun, which cannot read the shadows that it draws.
    pub(super) eye_layout: wgpu::BindGroupLayout,
    pub(super) sun_layout: wgpu::BindGroupLayout,
    /// Group 1.
    pub(super) chunk_layout: wgpu::BindGroupLayout,
    pub(super) lit: Pair,
    pub(super) shadow: Pair,
    pub(super) sky: wgpu::RenderPipeline,
}

fn group_layout(device: &wgpu::Device, types: &[BindingType]) -> wgpu::BindGroupLayout {
    let entry = |(&ty, binding)| wgpu::BindGroupLayoutEntry {
        binding,
        visibility: ShaderStages::VERTEX_FRAGMENT,
        ty,
        count: None,
    };
    let entries: Vec<_> = types.iter().zip(0..).map(entry).collect();
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
}

impl Pipelines {
    pub(super) fn new(device: &wgpu::Device) -> Self {
        let uniform = BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: false,
            min_binding_size: None,
        };
        let texture =
            |sample_type, view_dimension| BindingType::Texture { sample_type, view_dimension, multisampled: false };
        let colors = wgpu::TextureSampleType::Float { filterable: true };
        let filtering = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        let eye_layout = group_layout(
            device,
            &[
                uniform,
                texture(colors, wgpu::TextureViewDimension::D2),
                filtering,
                texture(wgpu::TextureSampleType::Depth, wgpu::TextureViewDimension::D2),
                BindingType::Sampler(wgpu::SamplerBindingType::Comparison),
            ],
        );
        let sun_layout = group_layout(device, &[uniform]);
        let chunk_layout = group_layout(device, &[uniform, texture(colors, wgpu::TextureViewDimension::D2Array)]);

        let source = wgpu::ShaderSource::Wgsl(SOURCE.into());
        let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some("walk"), source });
        // Without a fragment shader, a pipeline draws shadows.
        let pipeline = |groups: &[_], buffers, vertex, fragment: Option<&str>| {
            let layout = wgpu::PipelineLayoutDescriptor { bind_group_layouts: groups, ..Default::default() };
            let targets = [Some(COLOR.into())];
            device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: Some(vertex),
                layout: Some(&device.create_pipeline_layout(&layout)),
                vertex: wgpu::VertexState {
                    module,
                    entry_point: Some(vertex),
                    compilation_options: Default::default(),
                    buffers,
                },
                primitive: wgpu::PrimitiveState { cull_mode: fragment.map(|_| wgpu::Face::Back), ..Default::default() },
                depth_stencil: Some(wgpu::DepthStencilState {
                    format: DEPTH,
                    depth_write_enabled: Some(true),
                    depth_compare: Some(CompareFunction::LessEqual),
                    stencil: wgpu::StencilState::default(),
                    bias: wgpu::DepthBiasState { slope_scale: fragment.map_or(2.0, |_| 0.0), ..Default::default() },
                }),
                multisample: wgpu::MultisampleState { count: fragment.map_or(1, |_| SAMPLES), ..Default::default() },
                fragment: fragment.map(|name| wgpu::FragmentState {
                    module,
                    entry_point: Some(name),
                    compilation_options: Default::default(),
                    targets: &targets,
                }),
                multiview_mask: None,
                cache: None,
            })
        };
        let by_eye = [Some(&eye_layout), Some(&chunk_layout)];
        let by_sun = [Some(&sun_layout), Some(&chunk_layout)];
        Self {
            lit: Pair {
                ground: pipeline(&by_eye, GROUND, "place_ground", Some("shade_ground")),
                props: pipeline(&by_eye, PROPS, "place_prop", Some("shade_prop")),
            },
            shadow: Pair {
                ground: pipeline(&by_sun, GROUND, "cast_ground", None),
                props: pipeline(&by_sun, PROPS, "cast_prop", None),
            },
            sky: pipeline(&by_eye[..1], &[], "place_sky", Some("shade_sky")),
            eye_layout,
            sun_layout,
            chunk_layout,
        }
    }
}
