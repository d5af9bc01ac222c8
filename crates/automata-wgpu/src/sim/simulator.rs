use std::sync::{Arc, OnceLock};

use lite_automata::{Materials, WorldOptions};

use super::kernels::{Access, Kernel, Part, Pass, PlaneCounts, THREADS, WORKGROUP_BYTES, source};
use crate::GpuError;
use crate::device::{Gpu, require};
use crate::variants;

/// The compiled kernels of the simulation. Make one for a device, and any number of [worlds](crate::GpuWorld) with it.
#[derive(Clone, Debug)]
pub struct Simulator {
    pub(super) gpu: Gpu,
    /// By [`Part`], once a world has needed it.
    parts: Arc<[OnceLock<Result<Compiled, GpuError>>; Part::COUNT]>,
}

/// The passes and the kernels of one part.
#[derive(Debug, Default)]
struct Compiled {
    layouts: Vec<(Pass, wgpu::BindGroupLayout)>,
    pipelines: Vec<(Kernel, wgpu::ComputePipeline)>,
}

impl Simulator {
    /// Compiles the kernels, which can take a second or two. Those of each [lifelike](WorldOptions::lifelike) part wait
    /// for the first world that has it.
    ///
    /// # Errors
    /// Fails if the device is lost, or is below WebGPU's default limits for compute shaders, as on WebGL2.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Result<Self, GpuError> {
        check(&device.limits())?;
        let simulator = Self { gpu: Gpu::new(device, queue)?, parts: Arc::default() };
        simulator.compile_once(Part::Core)?;
        Ok(simulator)
    }

    /// Compiles the kernels that a world of these options and materials needs.
    pub(super) fn prepare_for(&self, options: &WorldOptions, materials: &Materials) -> Result<(), GpuError> {
        variants::<Part>()
            .filter(|part| part.is_needed(options, materials))
            .try_for_each(|part| self.compile_once(part))
    }

    fn compile_once(&self, part: Part) -> Result<(), GpuError> {
        let compiled = self.parts[part as usize].get_or_init(|| self.gpu.catch(|| Compiled::new(&self.gpu, part)));
        compiled.as_ref().map(drop).map_err(Clone::clone)
    }

    fn compiled(&self, part: Part) -> Option<&Compiled> {
        self.parts[part as usize].get()?.as_ref().ok()
    }

    /// `None` if its part has not been compiled.
    pub(super) fn layout(&self, pass: Pass) -> Option<&wgpu::BindGroupLayout> {
        self.compiled(pass.part())?.layouts.iter().find(|(other, _)| *other == pass).map(|(_, layout)| layout)
    }

    /// Likewise.
    pub(super) fn pipeline(&self, kernel: Kernel) -> Option<&wgpu::ComputePipeline> {
        let pipelines = &self.compiled(kernel.pass().part())?.pipelines;
        pipelines.iter().find(|(other, _)| *other == kernel).map(|(_, pipeline)| pipeline)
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
    fn new(gpu: &Gpu, part: Part) -> Self {
        let mut compiled = Self::default();
        for pass in variants::<Pass>().filter(|pass| pass.part() == part) {
            let entries: Vec<_> = pass.bindings().iter().map(|binding| binding.layout_entry()).collect();
            let layout = gpu.layout(&entries);
            let module = gpu.module(&format!("lite {pass:?}"), source(pass, PlaneCounts::ACTUAL));
            for kernel in variants::<Kernel>().filter(|kernel| kernel.pass() == pass) {
                compiled.pipelines.push((kernel, compile(gpu, &layout, &module, kernel)));
            }
            compiled.layouts.push((pass, layout));
        }
        compiled
    }
}

fn compile(
    gpu: &Gpu,
    layout: &wgpu::BindGroupLayout,
    module: &wgpu::ShaderModule,
    kernel: Kernel,
) -> wgpu::ComputePipeline {
    let (_, name) = kernel.entry_point();
    gpu.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: Some(name),
        layout: Some(&gpu.pipeline_layout(layout)),
        module,
        entry_point: Some(name),
        // Every kernel writes its workgroup memory before it reads it, and in a quiet world most do neither.
        compilation_options: wgpu::PipelineCompilationOptions {
            constants: &[],
            zero_initialize_workgroup_memory: false,
        },
        cache: None,
    })
}
