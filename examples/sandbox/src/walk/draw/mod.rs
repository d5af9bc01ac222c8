//! Draws the chunks into a texture, which egui shows until something changes.

mod grain;
mod memory;
mod pipelines;
mod view;

use std::ops::Range;

use anyhow::Result;
use eframe::egui::TextureId;
use eframe::egui_wgpu::RenderState;
use eframe::wgpu::{self, BindingResource, BufferUsages, FilterMode};
use glam::{DVec3, Vec2};

use self::pipelines::{COLOR, DEPTH, Pair, Pipelines, SAMPLES};
pub(super) use self::view::Weather;
use self::view::{CASCADES, Frame, SHADOW_SIDE};
use super::chunk::{Chunk, INDICES};
use super::models::{Detail, Model, Shapes};
use super::splat::LAYERS;
use super::stream::Stream;
use super::walker::Camera;

/// No grass is drawn beyond this distance. `props.wgsl` shrinks it to nothing there.
const GRASS_WITHIN: f64 = 36.0;
/// The trees of coarser chunks cast no shadows. The ground under a forest is dark anyway.
const LAST_CASTING_LEVEL: u32 = 3;

/// A chunk on the GPU.
pub(super) struct Picture {
    group: wgpu::BindGroup,
    vertices: wgpu::Buffer,
    props: wgpu::Buffer,
    /// The props of each model.
    batches: Vec<(Model, Range<u32>)>,
}

/// The textures that are as large as the canvas.
struct Canvas {
    size: Vec2,
    samples: wgpu::TextureView,
    depth: wgpu::TextureView,
    resolved: wgpu::TextureView,
    id: TextureId,
}

/// The eye, or one of the sun's squares.
struct Viewer {
    frame: wgpu::Buffer,
    group: wgpu::BindGroup,
}

pub(super) struct Renderer {
    graphics: RenderState,
    pipelines: Pipelines,
    eye: Viewer,
    suns: [Viewer; CASCADES],
    shadows: wgpu::TextureView,
    ground_indices: wgpu::Buffer,
    model_vertices: wgpu::Buffer,
    model_indices: wgpu::Buffer,
    /// By model and detail.
    models: [[Range<u32>; 3]; Model::ALL.len()],
    canvas: Option<Canvas>,
    /// What the canvas shows, with the stream's version.
    drawn: Option<(Camera, Weather, Vec2, u64)>,
}

impl Renderer {
    pub(super) fn new(graphics: &RenderState) -> Result<Self> {
        let RenderState { device, queue, .. } = graphics;
        let pipelines = Pipelines::new(device);
        let shadows = memory::target(device, [CASCADES as u32 * SHADOW_SIDE, SHADOW_SIDE], DEPTH, 1);
        let grain =
            memory::texture(device, queue, [grain::SIDE, grain::SIDE, 1], grain::SIDE.ilog2() + 1, &grain::texels()?);
        let smooth = wgpu::SamplerDescriptor {
            mag_filter: FilterMode::Linear,
            min_filter: FilterMode::Linear,
            ..Default::default()
        };
        let repeating = device.create_sampler(&wgpu::SamplerDescriptor {
            address_mode_u: wgpu::AddressMode::Repeat,
            address_mode_v: wgpu::AddressMode::Repeat,
            mipmap_filter: wgpu::MipmapFilterMode::Linear,
            ..smooth.clone()
        });
        let comparing = device
            .create_sampler(&wgpu::SamplerDescriptor { compare: Some(wgpu::CompareFunction::LessEqual), ..smooth });
        let viewer = |layout, others: &[BindingResource<'_>]| {
            let frame =
                memory::buffer(device, BufferUsages::UNIFORM | BufferUsages::COPY_DST, &[0_u8; size_of::<Frame>()]);
            let group = memory::group(device, layout, &[&[frame.as_entire_binding()], others].concat());
            Viewer { frame, group }
        };
        let textures = [
            BindingResource::TextureView(&grain),
            BindingResource::Sampler(&repeating),
            BindingResource::TextureView(&shadows),
            BindingResource::Sampler(&comparing),
        ];
        let mut shapes = Shapes::default();
        Ok(Self {
            graphics: graphics.clone(),
            eye: viewer(&pipelines.eye_layout, &textures),
            suns: std::array::from_fn(|_| viewer(&pipelines.sun_layout, &[])),
            models: Model::ALL
                .map(|model| [Detail::Near, Detail::Middle, Detail::Far].map(|detail| shapes.add(model, detail))),
            ground_indices: memory::buffer(device, BufferUsages::INDEX, &INDICES),
            model_vertices: memory::buffer(device, BufferUsages::VERTEX, &shapes.vertices),
            model_indices: memory::buffer(device, BufferUsages::INDEX, &shapes.indices),
            pipelines,
            shadows,
            canvas: None,
            drawn: None,
        })
    }

    pub(super) fn upload(&self, chunk: &Chunk) -> Picture {
        let RenderState { device, queue, .. } = &self.graphics;
        let side = chunk.texture_side;
        let texture = memory::texture(device, queue, [side, side, LAYERS as u32], 1, &chunk.texels);
        let origin = chunk.place.origin();
        let place = memory::buffer(
            device,
            BufferUsages::UNIFORM,
            &[origin.x, origin.y, chunk.place.size() as i32, side as i32],
        );
        let resources = [place.as_entire_binding(), BindingResource::TextureView(&texture)];
        let props: Vec<_> = chunk.props.iter().map(|&(_, prop)| prop).collect();
        let mut end = 0;
        let batches = chunk.props.chunk_by(|a, b| a.0 == b.0).map(|batch| {
            end += batch.len() as u32;
            (batch[0].0, end - batch.len() as u32..end)
        });
        Picture {
            group: memory::group(device, &self.pipelines.chunk_layout, &resources),
            vertices: memory::buffer(device, BufferUsages::VERTEX, &chunk.relief.vertices()),
            props: memory::buffer(device, BufferUsages::VERTEX, &props),
            batches: batches.collect(),
        }
    }

    /// Makes the next [`draw`](Self::draw) draw, as it must for another stream.
    pub(super) fn forget(&mut self) {
        self.drawn = None;
    }

    /// The texture that shows a view, which has `size` in pixels.
    pub(super) fn draw(&mut self, stream: &Stream<Picture>, camera: Camera, weather: Weather, size: Vec2) -> TextureId {
        let size = size.max(Vec2::ONE);
        let canvas = match self.canvas.take() {
            Some(canvas) if canvas.size == size => canvas,
            old => self.new_canvas(size, old),
        };
        let wanted = Some((camera, weather, size, stream.version));
        if std::mem::replace(&mut self.drawn, wanted) != wanted {
            let altitude = camera.eye.y - stream.heights_at(camera.eye).map_or(0.0, |[_, surface]| surface);
            let frame = Frame::new(camera, altitude, weather, size);
            let mut encoder = self.graphics.device.create_command_encoder(&wgpu::CommandEncoderDescriptor::default());
            self.draw_shadows(&mut encoder, stream, camera.eye, frame);
            self.draw_scene(&mut encoder, stream, camera.eye, frame, &canvas);
            self.graphics.queue.submit([encoder.finish()]);
        }
        self.canvas.insert(canvas).id
    }

    fn new_canvas(&self, size: Vec2, old: Option<Canvas>) -> Canvas {
        let device = &self.graphics.device;
        let target = |format, samples| memory::target(device, [size.x as u32, size.y as u32], format, samples);
        let resolved = target(COLOR, 1);
        let mut egui = self.graphics.renderer.write();
        old.inspect(|old| egui.free_texture(&old.id));
        let id = egui.register_native_texture(device, &resolved, FilterMode::Nearest);
        Canvas { size, samples: target(COLOR, SAMPLES), depth: target(DEPTH, SAMPLES), resolved, id }
    }

    fn draw_shadows(&self, encoder: &mut wgpu::CommandEncoder, stream: &Stream<Picture>, eye: DVec3, frame: Frame) {
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            depth_stencil_attachment: Some(cleared_depth(&self.shadows, wgpu::StoreOp::Store)),
            ..Default::default()
        });
        for (cascade, sun) in self.suns.iter().enumerate() {
            let side = SHADOW_SIDE as f32;
            pass.set_viewport(cascade as f32 * side, 0.0, side, side, 0.0, 1.0);
            // The widest square's texels are larger than a tree.
            let detail = |model, level, _| {
                let casts = model != Model::Grass && level <= LAST_CASTING_LEVEL && cascade + 1 < CASCADES;
                casts.then_some(if cascade == 0 { detail_at(level) } else { Detail::Far })
            };
            self.draw_chunks(
                &mut pass,
                (sun, &self.pipelines.shadow),
                stream,
                (eye, frame.for_shadow(cascade)),
                detail,
            );
        }
    }

    fn draw_scene(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        stream: &Stream<Picture>,
        eye: DVec3,
        frame: Frame,
        canvas: &Canvas,
    ) {
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &canvas.samples,
                depth_slice: None,
                resolve_target: Some(&canvas.resolved),
                ops: wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color::BLACK), store: wgpu::StoreOp::Discard },
            })],
            depth_stencil_attachment: Some(cleared_depth(&canvas.depth, wgpu::StoreOp::Discard)),
            ..Default::default()
        });
        let detail =
            |model, level, distance| (model != Model::Grass || distance < GRASS_WITHIN).then(|| detail_at(level));
        self.draw_chunks(&mut pass, (&self.eye, &self.pipelines.lit), stream, (eye, frame), detail);
        pass.set_pipeline(&self.pipelines.sky);
        pass.draw(0..3, 0..1);
    }

    /// `detail` says how to draw a model in a chunk of some level and distance, if at all.
    fn draw_chunks(
        &self,
        pass: &mut wgpu::RenderPass<'_>,
        (viewer, pipelines): (&Viewer, &Pair),
        stream: &Stream<Picture>,
        (eye, frame): (DVec3, Frame),
        detail: impl Fn(Model, u32, f64) -> Option<Detail>,
    ) {
        // The nearest first, so that what they hide is never shaded.
        let seen = stream.shown().filter(|(place, chunk)| frame.sees(eye, *place, chunk.relief.range));
        let mut seen: Vec<_> = seen
            .map(|(place, chunk)| (place.distance(eye, chunk.relief.range.map(f64::from)), place.level, &chunk.picture))
            .collect();
        seen.sort_by(|a, b| a.0.total_cmp(&b.0));
        self.graphics.queue.write_buffer(&viewer.frame, 0, bytemuck::bytes_of(&frame));
        pass.set_bind_group(0, &viewer.group, &[]);

        pass.set_pipeline(&pipelines.ground);
        pass.set_index_buffer(self.ground_indices.slice(..), wgpu::IndexFormat::Uint32);
        for (.., picture) in &seen {
            pass.set_bind_group(1, &picture.group, &[]);
            pass.set_vertex_buffer(0, picture.vertices.slice(..));
            pass.draw_indexed(0..INDICES.len() as u32, 0, 0..1);
        }

        pass.set_pipeline(&pipelines.props);
        pass.set_index_buffer(self.model_indices.slice(..), wgpu::IndexFormat::Uint32);
        pass.set_vertex_buffer(0, self.model_vertices.slice(..));
        for (distance, level, picture) in seen {
            for (model, props) in &picture.batches {
                let Some(detail) = detail(*model, level, distance) else { continue };
                pass.set_bind_group(1, &picture.group, &[]);
                pass.set_vertex_buffer(1, picture.props.slice(..));
                pass.draw_indexed(self.models[*model as usize][detail as usize].clone(), 0, props.clone());
            }
        }
    }
}

const fn detail_at(level: u32) -> Detail {
    match level {
        0 | 1 => Detail::Near,
        2 => Detail::Middle,
        _ => Detail::Far,
    }
}

const fn cleared_depth(view: &wgpu::TextureView, store: wgpu::StoreOp) -> wgpu::RenderPassDepthStencilAttachment<'_> {
    let depth_ops = Some(wgpu::Operations { load: wgpu::LoadOp::Clear(1.0), store });
    wgpu::RenderPassDepthStencilAttachment { view, depth_ops, stencil_ops: None }
}
