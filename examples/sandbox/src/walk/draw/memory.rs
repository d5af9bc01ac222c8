//! Short ways to make buffers, textures and groups.

use eframe::wgpu::util::{BufferInitDescriptor, DeviceExt, TextureDataOrder};
use eframe::wgpu::{self, BindingResource, BufferUsages, TextureFormat, TextureUsages};

pub(super) fn buffer<T: bytemuck::Pod>(device: &wgpu::Device, usage: BufferUsages, contents: &[T]) -> wgpu::Buffer {
    device.create_buffer_init(&BufferInitDescriptor { label: None, contents: bytemuck::cast_slice(contents), usage })
}

/// The bindings are numbered in order.
pub(super) fn group(
    device: &wgpu::Device,
    layout: &wgpu::BindGroupLayout,
    resources: &[BindingResource<'_>],
) -> wgpu::BindGroup {
    let entries: Vec<_> = resources
        .iter()
        .cloned()
        .zip(0..)
        .map(|(resource, binding)| wgpu::BindGroupEntry { binding, resource })
        .collect();
    device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
}

fn descriptor([width, height, layers]: [u32; 3], format: TextureFormat) -> wgpu::TextureDescriptor<'static> {
    wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width, height, depth_or_array_layers: layers },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    }
}

/// A texture to read. `size` is its width, its height and its layers.
pub(super) fn texture(
    device: &wgpu::Device,
    queue: &wgpu::Queue,
    size: [u32; 3],
    mip_level_count: u32,
    texels: &[[u8; 4]],
) -> wgpu::TextureView {
    let descriptor = wgpu::TextureDescriptor { mip_level_count, ..descriptor(size, TextureFormat::Rgba8Unorm) };
    let texture =
        device.create_texture_with_data(queue, &descriptor, TextureDataOrder::LayerMajor, texels.as_flattened());
    texture.create_view(&wgpu::TextureViewDescriptor::default())
}

/// A texture to draw into.
pub(super) fn target(
    device: &wgpu::Device,
    [width, height]: [u32; 2],
    format: TextureFormat,
    sample_count: u32,
) -> wgpu::TextureView {
    // WebGL2 cannot read one that has several samples.
    let reading = if sample_count == 1 { TextureUsages::TEXTURE_BINDING } else { TextureUsages::empty() };
    let usage = TextureUsages::RENDER_ATTACHMENT | reading;
    let descriptor = wgpu::TextureDescriptor { sample_count, usage, ..descriptor([width, height, 1], format) };
    device.create_texture(&descriptor).create_view(&wgpu::TextureViewDescriptor::default())
}
