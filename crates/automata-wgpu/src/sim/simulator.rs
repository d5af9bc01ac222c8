use std::sync::Arc;

use super::layout::{self, THREADS};
use super::tables;
use crate::GpuError;
use crate::device::{Gpu, buffer_binding, require, wgsl};

/// The compiled kernels of the simulation. Make one for a device, and any number of [worlds](crate::GpuWorld) with it.
#[derive(Clone, Debug)]
pub struct Simulator {
    pub(super) gpu: Gpu,
    pub(super) kernels: Arc<Kernels>,
}

/// The most workgroup memory that a kernel uses.
pub(crate) const WORKGROUP_BYTES: u32 = 13 * 1024;

fn source(file: &str) -> String {
    wgsl(&[&layout::NUMBERS[..], &tables::NUMBERS].concat(), &[include_str!("common.wgsl"), file])
}

/// Declares `Kernels`, with a pipeline for each entry point of each file.
macro_rules! kernels {
    ($($file:literal: $($name:ident),+;)+) => {
        #[derive(Debug)]
        pub(super) struct Kernels {
            pub(super) world_layout: wgpu::BindGroupLayout,
            pub(super) order_layout: wgpu::BindGroupLayout,
            $($(pub(super) $name: wgpu::ComputePipeline,)+)+
        }

        impl Kernels {
            fn new(gpu: &Gpu) -> Self {
                let [world_layout, order_layout] = layouts(gpu);
                $(
                    let module = gpu.module($file, source(include_str!($file)));
                    let groups = [Some(&world_layout), Some(&order_layout)];
                    let groups = gpu.pipeline_layout(&groups[..if $file == "edit.wgsl" { 2 } else { 1 }]);
                    $(let $name = pipeline(gpu, &module, &groups, stringify!($name));)+
                )+
                Self { world_layout, order_layout, $($($name,)+)+ }
            }
        }

        #[cfg(test)]
        pub(crate) fn sources() -> Vec<String> {
            vec![$(source(include_str!($file))),+]
        }
    };
}

kernels! {
    "clock.wgsl": begin_step, finish_step, recheck;
    "fall.wgsl": fall;
    "slide.wgsl": slide;
    "flow.wgsl": flow_first, flow_second;
    "react.wgsl": react, list_events;
    "debris.wgsl": fly, land, close_ranks;
    "edit.wgsl": paint, stamp, stamp_temperatures, count_loose, blast, report_blast;
    "hash.wgsl": hash_chunks;
}

impl Simulator {
    /// Compiles the kernels, which can take a second or two.
    ///
    /// # Errors
    /// Fails if the device is lost, or is below WebGPU's default limits for compute shaders, as on WebGL2.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Result<Self, GpuError> {
        let (gpu, limits) = (Gpu::new(device, queue)?, device.limits());
        require("max_compute_invocations_per_workgroup", THREADS, limits.max_compute_invocations_per_workgroup)?;
        require("max_compute_workgroup_size_x", THREADS, limits.max_compute_workgroup_size_x)?;
        require("max_compute_workgroup_storage_size", WORKGROUP_BYTES, limits.max_compute_workgroup_storage_size)?;
        require("max_storage_buffers_per_shader_stage", 8_u32, limits.max_storage_buffers_per_shader_stage)?;
        require("max_storage_textures_per_shader_stage", 4_u32, limits.max_storage_textures_per_shader_stage)?;
        Ok(Self { kernels: Arc::new(gpu.catch(|| Kernels::new(&gpu))?), gpu })
    }
}

fn layouts(gpu: &Gpu) -> [wgpu::BindGroupLayout; 2] {
    let setup = buffer_binding(wgpu::BufferBindingType::Uniform);
    let [read, write] = [true, false].map(|read_only| buffer_binding(wgpu::BufferBindingType::Storage { read_only }));
    let plane = wgpu::BindingType::StorageTexture {
        access: wgpu::StorageTextureAccess::ReadWrite,
        format: wgpu::TextureFormat::R32Uint,
        view_dimension: wgpu::TextureViewDimension::D2,
    };
    let world = [setup, read, plane, plane, plane, plane, write, write, write, write, write, write];
    [gpu.layout(wgpu::ShaderStages::COMPUTE, world), gpu.layout(wgpu::ShaderStages::COMPUTE, [read])]
}

fn pipeline(
    gpu: &Gpu,
    module: &wgpu::ShaderModule,
    layout: &wgpu::PipelineLayout,
    name: &str,
) -> wgpu::ComputePipeline {
    gpu.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: Some(name),
        layout: Some(layout),
        module,
        entry_point: Some(name),
        // Every kernel writes its workgroup memory before it reads it, and most workgroups of a quiet world do neither.
        compilation_options: wgpu::PipelineCompilationOptions {
            constants: &[],
            zero_initialize_workgroup_memory: false,
        },
        cache: None,
    })
}
