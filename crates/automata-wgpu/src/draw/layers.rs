//! The textures that a picture is made from, and the passes that draw into them.

use lite_automata::{Archetype, Chunk, World, backend};
use wgpu::{BufferUsages, TextureFormat, TextureUsages};

use super::bindings::Binding;
use super::frame::Frame;
use super::pipelines::{
    COVER, DEBRIS_FORMAT, KIND_AIR, KIND_GAS, KIND_LIQUID, KIND_SOLID, LIGHT_BLOCK, LIGHT_FORMAT, MAX_LIGHT_RADIUS,
    Pipelines, RANGE_COLUMN,
};
use crate::device::{Gpu, Texture};
use crate::grid::Grid;

/// A column for each shade, one each for the light, the kind and the range of temperatures, and a row for each material.
const PALETTE_SIZE: [u32; 2] = [RANGE_COLUMN + 1, 256];

/// All that is drawn from one world, and what binds it to each pass.
#[derive(Debug)]
pub(super) struct Layers {
    pub(super) grid: Grid,
    pub(super) awake: Texture,
    pub(super) frame: wgpu::Buffer,
    /// In texels of light.
    pub(super) light_reach: u32,
    pub(super) palette: Texture,
    debris: Layer,
    /// One for each of [`Pipelines::light`].
    light: [Layer; 3],
    pub(super) picture: wgpu::BindGroup,
}

/// A texture, and the bind group of the pass that draws into it.
#[derive(Debug)]
pub(super) struct Layer {
    pub(super) target: Texture,
    pub(super) inputs: wgpu::BindGroup,
}

/// What all passes bind alike.
struct Shared<'a> {
    pipelines: &'a Pipelines,
    frame: &'a wgpu::Buffer,
    palette: &'a Texture,
    grid: &'a Grid,
    awake: &'a Texture,
}

impl<'a> Shared<'a> {
    fn resource(&self, binding: Binding, [debris, emitted, light]: [&'a Texture; 3]) -> wgpu::BindingResource<'a> {
        match binding {
            Binding::Frame => self.frame.as_entire_binding(),
            Binding::Bilinear => wgpu::BindingResource::Sampler(&self.pipelines.sampler),
            Binding::Palette => self.palette.binding(),
            Binding::Cells => self.grid.cells.binding(),
            Binding::Planes => self.grid.planes.binding(),
            Binding::Awake => self.awake.binding(),
            Binding::Debris => debris.binding(),
            Binding::Emitted => emitted.binding(),
            Binding::Light => light.binding(),
            _ => unreachable!("only the lifelike looks bind {binding:?}"),
        }
    }
}

impl Layers {
    pub(super) fn new(gpu: &Gpu, pipelines: &Pipelines, grid: Grid, size: [u32; 2]) -> Self {
        let written = |label, size, format| gpu.texture(label, size, format, TextureUsages::COPY_DST);
        let drawn = |label, size, format| gpu.texture(label, size, format, TextureUsages::RENDER_ATTACHMENT);
        let frame = gpu.buffer("lite frame", size_of::<Frame>() as u64, BufferUsages::UNIFORM | BufferUsages::COPY_DST);
        let palette = written("lite palette", PALETTE_SIZE, TextureFormat::Rgba8Unorm);
        let awake = written("lite awake", size.map(|side| side.div_ceil(Chunk::SIDE)), TextureFormat::R32Uint);
        let debris = drawn("lite debris", size, DEBRIS_FORMAT);
        let light_size = size.map(|side| side.div_ceil(LIGHT_BLOCK));
        let emitted = drawn("lite emitted light", light_size, LIGHT_FORMAT);
        let across = drawn("lite light across", light_size, LIGHT_FORMAT);
        let light = drawn("lite light", light_size, LIGHT_FORMAT);

        let shared = Shared { pipelines, frame: &frame, palette: &palette, grid: &grid, awake: &awake };
        let bind = |debris: &Texture, emitted: &Texture, light: &Texture| {
            let entry = |binding: Binding| wgpu::BindGroupEntry {
                binding: binding as u32,
                resource: shared.resource(binding, [debris, emitted, light]),
            };
            gpu.bind_group(&pipelines.layout, &Binding::plain().map(entry).collect::<Vec<_>>())
        };
        // No pass may bind what it draws into, so `awake` and `palette` stand in for what it does not read.
        let for_debris = bind(&awake, &palette, &palette);
        let for_emitted = bind(&debris, &palette, &palette);
        let for_across = bind(&debris, &emitted, &emitted);
        let for_light = bind(&debris, &emitted, &across);
        let picture = bind(&debris, &emitted, &light);
        Self {
            debris: Layer { target: debris, inputs: for_debris },
            light: [
                Layer { target: emitted, inputs: for_emitted },
                Layer { target: across, inputs: for_across },
                Layer { target: light, inputs: for_light },
            ],
            light_reach: 0,
            grid,
            awake,
            frame,
            palette,
            picture,
        }
    }

    /// What the picture has at one of the [plain](Binding::plain) bindings.
    pub(super) fn resource<'a>(&'a self, pipelines: &'a Pipelines, binding: Binding) -> wgpu::BindingResource<'a> {
        let [emitted, _, light] = &self.light;
        let shared =
            Shared { frame: &self.frame, palette: &self.palette, grid: &self.grid, awake: &self.awake, pipelines };
        shared.resource(binding, [&self.debris.target, &emitted.target, &light.target])
    }

    /// Uploads the colours and lights of the materials of `world`, and returns the bytes sent.
    pub(super) fn adopt_materials(&mut self, gpu: &Gpu, world: &World) -> u64 {
        let mut rows = vec![[[0; 4]; PALETTE_SIZE[0] as usize]; PALETTE_SIZE[1] as usize];
        self.light_reach = 0;
        for (id, material) in world.materials().iter() {
            let [shades @ .., texel, kind, range] = &mut rows[usize::from(id.0)];
            let habits = backend::Habits::of(id, material);
            *range = bytemuck::cast([habits.coldest, habits.hottest]);
            kind[0] = match material.archetype {
                Archetype::Empty => KIND_AIR,
                Archetype::Gas | Archetype::Energy => KIND_GAS,
                Archetype::Liquid => KIND_LIQUID,
                _ => KIND_SOLID,
            } as u8;
            *shades = backend::shades(material);
            if let Some(light) = material.light {
                let radius = (light.radius * world.options().cells_per_unit) as u32;
                let radius = radius.clamp(LIGHT_BLOCK, MAX_LIGHT_RADIUS);
                // The alpha is multiplied in, which frees its channel for the radius.
                *texel = light.color.map(|channel| (u32::from(channel) * u32::from(light.color[3]) / 255) as u8);
                texel[3] = radius as u8;
                self.light_reach = self.light_reach.max(radius.div_ceil(LIGHT_BLOCK));
            }
        }
        gpu.write_texture(&self.palette, 0, self.palette.bounds(), bytemuck::cast_slice(rows.as_flattened()))
    }

    /// Clears the debris layer, and begins a pass that draws pieces into it as points.
    pub(super) fn debris_pass<'a>(
        &self,
        encoder: &'a mut wgpu::CommandEncoder,
        pipelines: &Pipelines,
    ) -> wgpu::RenderPass<'a> {
        self.debris.begin(encoder, &pipelines.debris)
    }

    pub(super) fn draw_light(&self, encoder: &mut wgpu::CommandEncoder, pipelines: &Pipelines) {
        for (layer, pipeline) in self.light.iter().zip(&pipelines.light) {
            layer.begin(encoder, pipeline).draw(COVER, 0..1);
        }
    }
}

impl Layer {
    /// Draws so many pixels from the texture's first one.
    pub(super) fn fill(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        pipeline: &wgpu::RenderPipeline,
        [width, height]: [u32; 2],
    ) {
        let mut pass = self.begin(encoder, pipeline);
        pass.set_scissor_rect(0, 0, width, height);
        pass.draw(COVER, 0..1);
    }

    fn begin<'a>(
        &self,
        encoder: &'a mut wgpu::CommandEncoder,
        pipeline: &wgpu::RenderPipeline,
    ) -> wgpu::RenderPass<'a> {
        let ops = wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT), store: wgpu::StoreOp::Store };
        let attachment =
            wgpu::RenderPassColorAttachment { view: &self.target.view, depth_slice: None, resolve_target: None, ops };
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("lite layer"),
            color_attachments: &[Some(attachment)],
            ..Default::default()
        });
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, &self.inputs, &[]);
        pass
    }
}
