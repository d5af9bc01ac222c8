use std::sync::{Arc, OnceLock};

use lite_automata::WorldOptions;

use super::kernels::{Access, Kernel, Pass, PlaneCounts, THREADS, WORKGROUP_BYTES, source};
use crate::GpuError;
use crate::device::{Gpu, require};
use crate::variants;

/// The compiled kernels of the simulation. Make one for a device, and any number of [worlds](crate::GpuWorld) with it.
#[derive(Clone, Debug)]
pub struct Simulator {
    pub(super) gpu: Gpu,
    compiled: Arc<Compiled>,
    /// The same with the kernels of lifelike liquids, once a world has needed those.
    with_waves: Arc<OnceLock<Result<Arc<Compiled>, GpuError>>>,
}

#[derive(Clone, Debug, Default)]
struct Compiled {
    /// By [`Pass`].
    layouts: Vec<wgpu::BindGroupLayout>,
    /// By [`Kernel`].
    pipelines: Vec<wgpu::ComputePipeline>,
}

impl Simulator {
    /// Compiles the kernels, which can take a second or two. Those of lifelike liquids wait for the first world with
    /// [waves](lite_automata::WorldOptions::waves).
    ///
    /// # Errors
    /// Fails if the device is lost, or is below WebGPU's default limits for compute shaders, as on WebGL2.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Result<Self, GpuError> {
        check(&device.limits())?;
        let gpu = Gpu::new(device, queue)?;
        let compiled = Arc::new(gpu.catch(|| Compiled::default().and(&gpu, |pass| !pass.is_of_waves()))?);
        Ok(Self { gpu, compiled, with_waves: Arc::default() })
    }

    /// A simulator that has all the kernels for a world of these options.
    pub(super) fn ready_for(&self, options: &WorldOptions) -> Result<Self, GpuError> {
        if !options.waves {
            return Ok(self.clone());
        }
        let compile = || self.gpu.catch(|| Arc::new(Compiled::clone(&self.compiled).and(&self.gpu, Pass::is_of_waves)));
        Ok(Self { compiled: self.with_waves.get_or_init(compile).clone()?, ..self.clone() })
    }

    /// The passes that it has compiled.
    pub(super) fn passes(&self) -> impl Iterator<Item = Pass> {
        variants().take(self.compiled.layouts.len())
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
    /// Adds the passes that are `wanted`, which must be the next in the list.
    fn and(mut self, gpu: &Gpu, wanted: fn(Pass) -> bool) -> Self {
        for pass in variants::<Pass>().filter(|&pass| wanted(pass)) {
            let entries: Vec<_> = pass.bindings().iter().map(|binding| binding.layout_entry()).collect();
            let layout = gpu.layout(&entries);
            let module = gpu.module(&format!("lite {pass:?}"), source(pass, PlaneCounts::ACTUAL));
            for kernel in variants::<Kernel>().filter(|kernel| kernel.pass() == pass) {
                assert_eq!(kernel as usize, self.pipelines.len(), "kernels must be listed in the order of the passes");
                self.pipelines.push(compile(gpu, &layout, &module, kernel));
            }
            self.layouts.push(layout);
        }
        self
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
