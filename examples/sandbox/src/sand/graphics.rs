//! What the sand view has of the graphics card: the renderer of cells, and the simulator.

use std::sync::Arc;

use anyhow::Result;
use eframe::egui::mutex::Mutex;
use eframe::{egui, egui_wgpu, wgpu};
use lite_automata_wgpu::{Lamp, Renderer, Simulator, View};

use super::gpu::Gpu;
use super::session::Session;

pub(super) struct Graphics {
    gpu: Gpu,
    renderer: Arc<Mutex<Renderer>>,
    simulator: Option<Simulator>,
    pub(super) name: &'static str,
    pub(super) can_compute: bool,
    /// Whether the driver runs on the CPU.
    pub(super) is_software: bool,
}

impl Graphics {
    pub(super) fn new(state: &egui_wgpu::RenderState) -> Result<Self> {
        let egui_wgpu::RenderState { device, queue, .. } = state;
        let adapter = state.adapter.get_info();
        Ok(Self {
            gpu: Gpu { device: device.clone(), queue: queue.clone() },
            renderer: Arc::new(Mutex::new(Renderer::new(device, queue, state.target_format)?)),
            simulator: None,
            name: match adapter.backend {
                wgpu::Backend::BrowserWebGpu => "WebGPU",
                wgpu::Backend::Gl if cfg!(target_arch = "wasm32") => "WebGL2",
                wgpu::Backend::Gl => "OpenGL",
                wgpu::Backend::Vulkan => "Vulkan",
                wgpu::Backend::Metal => "Metal",
                wgpu::Backend::Dx12 => "Direct3D 12",
                wgpu::Backend::Noop => "nothing",
            },
            // WebGL2 has no compute shaders, and reports a limit of zero.
            can_compute: device.limits().max_compute_invocations_per_workgroup > 0,
            is_software: adapter.device_type == wgpu::DeviceType::Cpu,
        })
    }

    /// Has the GPU step this session from now on.
    pub(super) fn take_over(&mut self, session: &mut Session) -> Result<()> {
        // Compiling the shaders takes a while, so it is done once, and only if the GPU is asked for.
        let simulator = match &self.simulator {
            Some(simulator) => simulator,
            None => self.simulator.insert(Simulator::new(&self.gpu.device, &self.gpu.queue)?),
        };
        session.move_to_gpu(&self.gpu, simulator)
    }

    /// The picture of the session's cells, which fills `canvas`.
    pub(super) fn cells(
        &self,
        session: &mut Session,
        view: View,
        lamp: Lamp,
        canvas: egui::Rect,
    ) -> Result<egui::Shape> {
        let mut renderer = self.renderer.lock();
        renderer.set_lamps(&[lamp])?;
        session.prepare(&self.gpu, &mut renderer, view)?;
        Ok(egui_wgpu::Callback::new_paint_callback(canvas, Cells(self.renderer.clone())).into())
    }
}

/// Draws the cells in egui's pass.
struct Cells(Arc<Mutex<Renderer>>);

impl egui_wgpu::CallbackTrait for Cells {
    fn paint(
        &self,
        _: egui::PaintCallbackInfo,
        pass: &mut wgpu::RenderPass<'static>,
        _: &egui_wgpu::CallbackResources,
    ) {
        self.0.lock().draw(pass);
    }
}
