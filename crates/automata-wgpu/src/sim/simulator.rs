use std::sync::Arc;

use super::kernels::{Access, Kernel, Pass, PlaneCounts, THREADS, WORKGROUP_BYTES, source};
use crate::GpuError;
use crate::device::{Gpu, require};
use crate::variants;

/// The compiled kernels of the simulation. Make one for a device, and any number of [worlds](crate::GpuWorld) with it.
#[derive(Clone, Debug)]
pub struct Simulator {
    pub(super) gpu: Gpu,
    compiled: Arc<Compiled>,
}

#[derive(Debug)]
struct Compiled {
    /// By [`Pass`].
    layouts: Vec<wgpu::BindGroupLayout>,
    /// By [`Kernel`].
    pipelines: Vec<wgpu::ComputePipeline>,
}

impl Simulator {
    /// Compiles the kernels, which can take a second or two.
    ///
    /// # Errors
    /// Fails if the device is lost, or is below WebGPU's default limits for compute shaders, as on WebGL2.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Result<Self, GpuError> {
        check(&device.limits())?;
        let gpu = Gpu::new(device, queue)?;
        let compiled = Arc::new(gpu.catch(|| Compiled::new(&gpu))?);
        Ok(Self { gpu, compiled })
    }

    pub(super) fn layout(&self, pass: Pass) -> &wgpu::BindGroupLayout {
        &self.compiled.layouts[pass as usize]
    }

    pub(super) fn pipeline(&self, kernel: Kernel) -> &wgpu::ComputePipeline {
        &self.compiled.pipelines[kernel as usize]
    }
}

fn check(limits: &wgpu::Limits) -> Result<(), GpuError> {
    let most = |kind: fn(Access) -> bool| variants::<Pass>().map(|pass| pass.count(kind)).fold(0, u32::max);
    let buffers = most(Access::is_storage_buffer);
    let textures = most(Access::is_storage_texture);
    require("max_compute_invocations_per_workgroup", THREADS, limits.max_compute_invocations_per_workgroup)?;
    require("max_compute_workgroup_size_x", THREADS, limits.max_compute_workgroup_size_x)?;
    require("max_compute_workgroup_storage_size", WORKGROUP_BYTES, limits.max_compute_workgroup_storage_size)?;
    require("max_storage_buffers_per_shader_stage", buffers, limits.max_storage_buffers_per_shader_stage)?;
    require("max_storage_textures_per_shader_stage", textures, limits.max_storage_textures_per_shader_stage)
}

impl Compiled {
    fn new(gpu: &Gpu) -> Self {
        let mut layouts = Vec::new();
        let mut modules = Vec::new();
        for pass in variants::<Pass>() {
            let entries: Vec<_> = pass.bindings().iter().map(|binding| binding.layout_entry()).collect();
            layouts.push(gpu.layout(&entries));
            modules.push(gpu.module(&format!("lite {pass:?}"), source(pass, PlaneCounts::ACTUAL)));
        }
        let compile = |kernel: Kernel| {
            let (pass, name) = kernel.entry_point();
            gpu.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label: Some(name),
                layout: Some(&gpu.pipeline_layout(&layouts[pass as usize])),
                module: &modules[pass as usize],
                entry_point: Some(name),
                // Every kernel writes its workgroup memory before it reads it, and in a quiet world most do neither.
                compilation_options: wgpu::PipelineCompilationOptions {
                    constants: &[],
                    zero_initialize_workgroup_memory: false,
                },
                cache: None,
            })
        };
        Self { pipelines: variants().map(compile).collect(), layouts }
    }
}
