use lite_automata::{Chunk, World, backend};
use wgpu::{BufferUsages, TextureFormat, TextureUsages};

use super::pipelines::{DEBRIS_FORMAT, LIGHT_BLOCK, LIGHT_COLUMN, LIGHT_FORMAT, MAX_LIGHT_RADIUS, Pipelines};
use super::view::Frame;
use crate::device::{Gpu, Plane};

/// The textures that a world's cells and temperatures are in, bottom row first.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Grid {
    pub(crate) cells: Plane,
    /// One texel where heat is off.
    pub(crate) temperatures: Plane,
}

/// All that is drawn from one world, and what binds it to each pass.
#[derive(Debug)]
pub(super) struct Layers {
    pub(super) grid: Grid,
    pub(super) awake: Plane,
    pub(super) frame: wgpu::Buffer,
    /// In texels of light.
    pub(super) light_reach: u32,
    palette: Plane,
    debris: (Plane, wgpu::BindGroup),
    light: [(Plane, wgpu::BindGroup); 3],
    pub(super) picture: wgpu::BindGroup,
}

impl Layers {
    pub(super) fn new(gpu: &Gpu, pipelines: &Pipelines, grid: Grid, size: [u32; 2]) -> Self {
        let written = |label, size, format| gpu.plane(label, size, format, TextureUsages::COPY_DST);
        let drawn = |label, size, format| gpu.plane(label, size, format, TextureUsages::RENDER_ATTACHMENT);
        let frame = gpu.buffer("lite frame", size_of::<Frame>() as u64, BufferUsages::UNIFORM | BufferUsages::COPY_DST);
        let palette = written("lite palette", [LIGHT_COLUMN + 1, 256], TextureFormat::Rgba8Unorm);
        let awake = written("lite awake", size.map(|side| side.div_ceil(Chunk::SIDE)), TextureFormat::R32Uint);
        let debris = drawn("lite debris", size, DEBRIS_FORMAT);
        let [emitted, across, light] =
            [(); 3].map(|()| drawn("lite light", size.map(|side| side.div_ceil(LIGHT_BLOCK)), LIGHT_FORMAT));

        let bind = |debris: &Plane, emitted: &Plane, light: &Plane| {
            let (frame, sampler) = (frame.as_entire_binding(), wgpu::BindingResource::Sampler(&pipelines.sampler));
            let [a, b, c, d, e, f, g] =
                [&palette, &grid.cells, &grid.temperatures, &awake, debris, emitted, light].map(Plane::binding);
            gpu.bind(&pipelines.layout, [frame, sampler, a, b, c, d, e, f, g])
        };
        // No pass may bind what it draws into, so `awake` and `palette` stand in for what it does not read.
        let [for_debris, for_emitted] = [&awake, &debris].map(|debris| bind(debris, &palette, &palette));
        let [for_across, for_light, picture] = [&emitted, &across, &light].map(|light| bind(&debris, &emitted, light));
        Self {
            debris: (debris, for_debris),
            light: [(emitted, for_emitted), (across, for_across), (light, for_light)],
            light_reach: 0,
            grid,
            awake,
            frame,
            palette,
            picture,
        }
    }

    /// Uploads the colours and lights of the materials of `world`, and returns the bytes sent.
    pub(super) fn adopt_materials(&mut self, gpu: &Gpu, world: &World) -> u64 {
        let mut rows = vec![[[0; 4]; LIGHT_COLUMN as usize + 1]; 256];
        self.light_reach = 0;
        for (id, material) in world.materials().iter() {
            let [shades @ .., light] = &mut rows[usize::from(id.0)];
            *shades = backend::shades(material);
            if let Some(own) = material.light {
                let radius =
                    ((own.radius * world.options().cells_per_unit) as u32).clamp(LIGHT_BLOCK, MAX_LIGHT_RADIUS);
                *light = own.color.map(|channel| (u32::from(channel) * u32::from(own.color[3]) / 255) as u8);
                light[3] = radius as u8;
                self.light_reach = self.light_reach.max(radius.div_ceil(LIGHT_BLOCK));
            }
        }
        gpu.write_plane(&self.palette, [0; 2], [LIGHT_COLUMN + 1, 256], rows.as_flattened().as_flattened())
    }

    /// Clears the debris layer, and begins a pass that draws pieces into it as points.
    pub(super) fn debris_pass<'a>(
        &self,
        encoder: &'a mut wgpu::CommandEncoder,
        pipelines: &Pipelines,
    ) -> wgpu::RenderPass<'a> {
        begin(encoder, &pipelines.debris, &self.debris)
    }

    pub(super) fn shed_light(&self, encoder: &mut wgpu::CommandEncoder, pipelines: &Pipelines) {
        for (pipeline, layer) in pipelines.light.iter().zip(&self.light) {
            begin(encoder, pipeline, layer).draw(0..3, 0..1);
        }
    }
}

fn begin<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    pipeline: &wgpu::RenderPipeline,
    (plane, bindings): &(Plane, wgpu::BindGroup),
) -> wgpu::RenderPass<'a> {
    let ops = wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT), store: wgpu::StoreOp::Store };
    let attachment =
        wgpu::RenderPassColorAttachment { view: &plane.view, depth_slice: None, resolve_target: None, ops };
    let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        label: Some("lite layer"),
        color_attachments: &[Some(attachment)],
        ..Default::default()
    });
    pass.set_pipeline(pipeline);
    pass.set_bind_group(0, bindings, &[]);
    pass
}
