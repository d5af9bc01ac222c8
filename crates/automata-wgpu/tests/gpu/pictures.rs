//! Drawing into a texture and reading it back, as a game would with a window.

use lite_automata::World;
use lite_automata_wgpu::{GpuWorld, Headless, Renderer, Target, View, wgpu};

pub(crate) struct Screen<'a> {
    pub(crate) gpu: &'a Headless,
    pub(crate) renderer: Renderer,
    target: Target,
    /// The game's scene, in the target's encoding.
    pub(crate) background: wgpu::Color,
    /// The bytes that the last frame uploaded.
    pub(crate) uploaded: u64,
}

/// Pixels, top row first.
pub(crate) type Picture = Vec<[u8; 4]>;

impl<'a> Screen<'a> {
    pub(crate) fn new(gpu: &'a Headless, target: impl Into<Target>) -> Self {
        let target = target.into();
        let renderer = Renderer::new(&gpu.device, &gpu.queue, target).unwrap();
        Self { gpu, renderer, target, background: wgpu::Color::BLACK, uploaded: 0 }
    }

    pub(crate) fn show(&mut self, world: &mut World, view: View) -> Picture {
        self.uploaded = self.gpu.submit(|encoder| self.renderer.prepare(encoder, world, view)).unwrap();
        self.draw(view.camera.viewport)
    }

    pub(crate) fn show_gpu(&mut self, world: &GpuWorld, view: View) -> Picture {
        self.gpu.submit(|encoder| self.renderer.prepare_gpu(encoder, world, view)).unwrap();
        self.draw(view.camera.viewport)
    }

    fn draw(&self, [width, height]: [u32; 2]) -> Picture {
        let size = wgpu::Extent3d { width, height, depth_or_array_layers: 1 };
        let attachment = |format, sample_count, usage| {
            let texture = self.gpu.device.create_texture(&wgpu::TextureDescriptor {
                label: None,
                size,
                mip_level_count: 1,
                sample_count,
                dimension: wgpu::TextureDimension::D2,
                format,
                usage: wgpu::TextureUsages::RENDER_ATTACHMENT | usage,
                view_formats: &[],
            });
            texture.create_view(&Default::default())
        };
        let Target { format, sample_count, depth_stencil, .. } = self.target;
        let color = attachment(format, 1, wgpu::TextureUsages::COPY_SRC);
        let samples = (sample_count > 1).then(|| attachment(format, sample_count, wgpu::TextureUsages::empty()));
        let depth = depth_stencil.map(|format| attachment(format, sample_count, wgpu::TextureUsages::empty()));
        let pitch = (4 * width).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = self.gpu.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: (pitch * height).into(),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        self.gpu.submit(|encoder| {
            self.renderer.draw(&mut encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                    view: samples.as_ref().unwrap_or(&color),
                    depth_slice: None,
                    resolve_target: samples.as_ref().and(Some(&color)),
                    ops: wgpu::Operations { load: wgpu::LoadOp::Clear(self.background), store: wgpu::StoreOp::Store },
                })],
                depth_stencil_attachment: depth.as_ref().map(|view| wgpu::RenderPassDepthStencilAttachment {
                    view,
                    depth_ops: Some(wgpu::Operations::default()),
                    stencil_ops: None,
                }),
                ..Default::default()
            }));
            let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(pitch), ..Default::default() };
            let rows = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
            encoder.copy_texture_to_buffer(color.texture().as_image_copy(), rows, size);
        });
        let (sender, mapped) = std::sync::mpsc::channel();
        buffer.map_async(wgpu::MapMode::Read, .., move |result| sender.send(result).unwrap());
        self.gpu.device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
        mapped.recv().unwrap().unwrap();
        let bytes = buffer.get_mapped_range(..).unwrap();
        bytes.chunks(pitch as usize).flat_map(|row| &row.as_chunks().0[..width as usize]).copied().collect()
    }
}

pub(crate) fn on_cpu(world: &World) -> Picture {
    let mut pixels = vec![[0; 4]; (world.size()[0] * world.size()[1]) as usize];
    world.render(&mut pixels).unwrap();
    pixels
}

#[track_caller]
pub(crate) fn assert_within(levels: u8, got: &Picture, expected: &Picture, context: impl std::fmt::Debug) {
    assert_eq!(got.len(), expected.len());
    let differs = |(_, (a, b)): &(usize, (&[u8; 4], &[u8; 4]))| (0..4).any(|at| a[at].abs_diff(b[at]) > levels);
    assert_eq!(got.iter().zip(expected).enumerate().find(differs), None, "{context:?}");
}
