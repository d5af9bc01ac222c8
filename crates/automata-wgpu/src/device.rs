//! The game's device, and making things on it without a panic.

use std::pin::pin;
use std::task::{Context, Poll, Waker};

use lite_automata::Rect;
use wgpu::{BufferUsages, TextureFormat, TextureUsages, TextureViewDimension};

use crate::GpuError;

#[derive(Clone, Debug)]
pub(crate) struct Gpu {
    pub(crate) device: wgpu::Device,
    pub(crate) queue: wgpu::Queue,
    backend: wgpu::Backend,
    /// A tiny buffer for [`check_alive`](Self::check_alive).
    probe: wgpu::Buffer,
}

/// A texture and its one view.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Texture {
    pub(crate) texture: wgpu::Texture,
    pub(crate) view: wgpu::TextureView,
}

impl Texture {
    /// Where a copy starts. A texture that is no array has only layer 0.
    pub(crate) fn at(&self, [x, y]: [u32; 2], layer: u32) -> wgpu::TexelCopyTextureInfo<'_> {
        wgpu::TexelCopyTextureInfo { origin: wgpu::Origin3d { x, y, z: layer }, ..self.texture.as_image_copy() }
    }

    pub(crate) fn bounds(&self) -> Rect {
        Rect::new([0, 0], [self.texture.width(), self.texture.height()])
    }

    pub(crate) fn binding(&self) -> wgpu::BindingResource<'_> {
        wgpu::BindingResource::TextureView(&self.view)
    }
}

/// The bytes of a row of words in a copy between a buffer and a texture.
pub(crate) const fn padded_row(words: u32) -> u32 {
    (words * size_of::<u32>() as u32).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT)
}

pub(crate) const fn extent([width, height]: [u32; 2]) -> wgpu::Extent3d {
    wgpu::Extent3d { width, height, depth_or_array_layers: 1 }
}

pub(crate) const fn rows_of(bytes: u32) -> wgpu::TexelCopyBufferLayout {
    wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(bytes), rows_per_image: None }
}

/// Fails unless the device's `limit` allows what is needed.
pub(crate) fn require(limit: &'static str, needed: impl Into<u64>, allowed: impl Into<u64>) -> Result<(), GpuError> {
    let needed = needed.into();
    let allowed = allowed.into();
    if needed <= allowed { Ok(()) } else { Err(GpuError::Limit { limit, needed, allowed }) }
}

impl Gpu {
    pub(crate) fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Result<Self, GpuError> {
        let probe = device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("lite probe"),
            size: wgpu::COPY_BUFFER_ALIGNMENT,
            usage: BufferUsages::COPY_DST,
            mapped_at_creation: true,
        });
        // A device that is lost already maps no new buffer.
        drop(probe.get_mapped_range_mut(..).map_err(|_| GpuError::DeviceLost)?);
        probe.unmap();
        Ok(Self { device: device.clone(), queue: queue.clone(), backend: device.adapter_info().backend, probe })
    }

    /// A browser's WebGPU reports errors in a later turn of its event loop, too late for a result.
    fn reports_errors_late(&self) -> bool {
        self.backend == wgpu::Backend::BrowserWebGpu
    }

    /// Runs `make`, and returns the errors that wgpu would panic with or hand to the game. In a browser they are left
    /// to the game's handler.
    pub(crate) fn catch<T>(&self, make: impl FnOnce() -> T) -> Result<T, GpuError> {
        use wgpu::ErrorFilter::{Internal, OutOfMemory, Validation};
        if self.reports_errors_late() {
            return Ok(make());
        }
        self.check_alive()?;
        let [validation, internal, memory] =
            [Validation, Internal, OutOfMemory].map(|filter| self.device.push_error_scope(filter));
        let made = make();
        // Scopes close in reverse order.
        let errors = [memory, internal, validation].map(error_in);
        self.check_alive()?;
        match errors.into_iter().flatten().next() {
            None => Ok(made),
            Some(wgpu::Error::OutOfMemory { .. }) => Err(GpuError::OutOfMemory),
            Some(error) => Err(GpuError::Refused { reason: error.to_string() }),
        }
    }

    /// Fails if the device is lost. It creates nothing, so it can run every frame.
    ///
    /// wgpu tells of a loss only through one callback, which is the game's. But in WebGPU a lost device raises no
    /// errors. So this makes a harmless mistake, a write of nothing at an odd address, and listens for the complaint.
    pub(crate) fn check_alive(&self) -> Result<(), GpuError> {
        if self.reports_errors_late() {
            return Ok(());
        }
        let scope = self.device.push_error_scope(wgpu::ErrorFilter::Validation);
        self.queue.write_buffer(&self.probe, 1, &[]);
        error_in(scope).map(drop).ok_or(GpuError::DeviceLost)
    }

    /// Fails unless this is `device`, and alive.
    pub(crate) fn check_owns(&self, device: &wgpu::Device) -> Result<(), GpuError> {
        if self.device == *device { self.check_alive() } else { Err(GpuError::WrongDevice) }
    }

    pub(crate) fn buffer(&self, label: &str, size: u64, usage: BufferUsages) -> wgpu::Buffer {
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some(label),
            size,
            usage,
            mapped_at_creation: false,
        })
    }

    pub(crate) fn texture(&self, label: &str, size: [u32; 2], format: TextureFormat, usage: TextureUsages) -> Texture {
        self.texture_of(label, extent(size), TextureViewDimension::D2, format, usage)
    }

    /// An array of at least so many layers.
    pub(crate) fn texture_array(
        &self,
        label: &str,
        size: [u32; 2],
        layers: u32,
        format: TextureFormat,
        usage: TextureUsages,
    ) -> Texture {
        const CUBE_FACES: u32 = 6;
        // On OpenGL, wgpu guesses what a texture is from its layers: one is no array, and sixes are cubes.
        let misleads = self.backend == wgpu::Backend::Gl && (layers == 1 || layers.is_multiple_of(CUBE_FACES));
        let size = wgpu::Extent3d { depth_or_array_layers: layers + u32::from(misleads), ..extent(size) };
        self.texture_of(label, size, TextureViewDimension::D2Array, format, usage)
    }

    fn texture_of(
        &self,
        label: &str,
        size: wgpu::Extent3d,
        seen_as: TextureViewDimension,
        format: TextureFormat,
        usage: TextureUsages,
    ) -> Texture {
        let texture = self.device.create_texture(&wgpu::TextureDescriptor {
            label: Some(label),
            size,
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: usage | TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
        });
        let view = texture.create_view(&wgpu::TextureViewDescriptor { dimension: Some(seen_as), ..Default::default() });
        Texture { texture, view }
    }

    /// Returns the bytes sent. Unlike a copy in an encoder, the queue takes rows of any length.
    pub(crate) fn write_texture(&self, texture: &Texture, layer: u32, rect: Rect, texels: &[u8]) -> u64 {
        let start = texture.at(rect.origin.map(i32::cast_unsigned), layer);
        self.queue.write_texture(start, texels, rows_of(texels.len() as u32 / rect.size[1]), extent(rect.size));
        texels.len() as u64
    }

    pub(crate) fn layout(&self, entries: &[wgpu::BindGroupLayoutEntry]) -> wgpu::BindGroupLayout {
        self.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: Some("lite"), entries })
    }

    /// For a pipeline with one bind group.
    pub(crate) fn pipeline_layout(&self, group: &wgpu::BindGroupLayout) -> wgpu::PipelineLayout {
        self.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: Some("lite"),
            bind_group_layouts: &[Some(group)],
            immediate_size: 0,
        })
    }

    pub(crate) fn bind_group(
        &self,
        layout: &wgpu::BindGroupLayout,
        entries: &[wgpu::BindGroupEntry<'_>],
    ) -> wgpu::BindGroup {
        self.device.create_bind_group(&wgpu::BindGroupDescriptor { label: Some("lite"), layout, entries })
    }

    pub(crate) fn module(&self, label: &str, source: String) -> wgpu::ShaderModule {
        let source = wgpu::ShaderSource::Wgsl(source.into());
        self.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some(label), source })
    }
}

/// Closes a scope. Outside a browser's WebGPU its error is known at once.
fn error_in(scope: wgpu::ErrorScopeGuard) -> Option<wgpu::Error> {
    match pin!(scope.pop()).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(error) => error,
        Poll::Pending => None,
    }
}

pub(crate) const fn buffer_binding(ty: wgpu::BufferBindingType) -> wgpu::BindingType {
    wgpu::BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None }
}

/// The numbers of the rules, and these `numbers`, as WGSL.
pub(crate) fn constants(numbers: &[(&str, u32)]) -> String {
    lite_automata::backend::NUMBERS.iter().chain(numbers).map(|&(name, value)| constant(name, value)).collect()
}

/// It has no type, so it fits signed and unsigned expressions alike.
pub(crate) fn constant(name: &str, value: impl std::fmt::Display) -> String {
    format!("const {name} = {value};\n")
}
