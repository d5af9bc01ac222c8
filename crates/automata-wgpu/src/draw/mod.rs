//! Drawing, within what WebGL2 can do: no compute shaders, storage or float targets.

mod bindings;
mod camera;
mod frame;
mod layers;
mod mirror;
mod pipelines;
mod target;
mod view;

use bytemuck::Zeroable;
use lite_automata::World;
use lite_automata::backend::WorldIdentity;

pub use self::camera::Camera;
pub(crate) use self::frame::Frame;
use self::layers::Layers;
use self::mirror::Mirror;
#[cfg(test)]
pub(crate) use self::pipelines::source;
use self::pipelines::{COVER, Pipelines};
pub use self::target::Target;
pub use self::view::{Lighting, View};
use crate::device::{Gpu, require};
use crate::{GpuError, GpuWorld};

/// Draws one world through one [`View`] a frame.
///
/// Call [`prepare`](Self::prepare) or [`prepare_gpu`](Self::prepare_gpu) before the game's render pass, and
/// [`draw`](Self::draw) in it. Memory is taken when it first meets a world, and not again.
#[derive(Debug)]
pub struct Renderer {
    gpu: Gpu,
    target: Target,
    pipelines: Pipelines,
    shown: Option<Shown>,
}

/// The world that was last prepared.
#[derive(Debug)]
struct Shown {
    layers: Layers,
    /// For a world on the CPU.
    mirror: Option<Mirror>,
    /// The identity of the world whose colours the layers have.
    identity: Option<WorldIdentity>,
    /// As it was last sent.
    frame: Frame,
    /// Whether the light layers fit the cells and the debris.
    has_light: bool,
}

impl Renderer {
    /// A renderer for passes like `target`, which can be just their format.
    ///
    /// # Errors
    /// Fails if the device is lost, or cannot draw into such a target.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, target: impl Into<Target>) -> Result<Self, GpuError> {
        let gpu = Gpu::new(device, queue)?;
        let target = target.into();
        let pipelines = gpu.catch(|| Pipelines::new(&gpu, target))?;
        Ok(Self { gpu, target, pipelines, shown: None })
    }

    /// Uploads the dirty rectangles of `world` and [clears](World::clear_dirty) them, and records the passes that
    /// `view` needs. Returns the bytes uploaded, which are 0 for a sleeping world and an unchanged view.
    ///
    /// Submit the encoder even if the frame is not shown: light and debris are drawn again only when they change.
    ///
    /// # Errors
    /// Fails if the view is out of range, the device is lost, or the world is beyond its limits or memory.
    pub fn prepare(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        world: &mut World,
        view: View,
    ) -> Result<u64, GpuError> {
        let Self { gpu, pipelines, target, shown } = self;
        view.check()?;
        gpu.check_alive()?;
        let shown = match shown {
            Some(shown) if shown.mirror.as_ref().is_some_and(|mirror| mirror.fits(world)) => shown,
            _ => shown.insert(Shown::mirroring(gpu, pipelines, world)?),
        };
        let is_new = shown.identity != Some(WorldIdentity::of(world));
        let mut sent = shown.send_view(gpu, target, world.size(), world, view);
        if let Some(mirror) = &mut shown.mirror {
            let cell_bytes = mirror.send_cells(gpu, &shown.layers.grid, world, is_new, view.heat)?;
            let debris_bytes = mirror.send_debris(gpu, world);
            if debris_bytes.is_some() {
                let mut pass = shown.layers.debris_pass(encoder, pipelines);
                pass.set_vertex_buffer(0, mirror.debris.slice(..));
                pass.draw(0..world.debris().len() as u32, 0..1);
            }
            if cell_bytes > 0 || debris_bytes.is_some() {
                shown.has_light = false;
            }
            sent += cell_bytes + debris_bytes.unwrap_or(0);
            if view.awake_chunks {
                sent += mirror.send_awake(gpu, &shown.layers.awake, world);
            }
        }
        if view.is_lit() && !shown.has_light {
            shown.layers.draw_light(encoder, pipelines);
            shown.has_light = true;
        }
        Ok(sent)
    }

    /// Records the passes that `view` needs to show a world on the same device. The cells are read where they are,
    /// so record no step or edit between this and [`draw`](Self::draw).
    ///
    /// # Errors
    /// Fails if the view is out of range, the world is on another device, or the device is lost or out of memory.
    pub fn prepare_gpu(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        world: &GpuWorld,
        view: View,
    ) -> Result<(), GpuError> {
        let Self { gpu, pipelines, target, shown } = self;
        view.check()?;
        gpu.check_owns(&world.gpu().device)?;
        let shown = match shown {
            Some(shown) if shown.layers.grid == *world.grid() => shown,
            _ => {
                let layers = gpu.catch(|| Layers::new(gpu, pipelines, world.grid().clone(), world.size()))?;
                shown.insert(Shown::new(layers, None))
            }
        };
        shown.send_view(gpu, target, world.size(), world.model(), view);
        // The CPU cannot know what changed on the GPU, so debris and light are drawn every frame.
        world.draw_debris(&mut shown.layers.debris_pass(encoder, pipelines));
        if view.awake_chunks {
            world.copy_chunk_flags(encoder, &shown.layers.awake);
        }
        if view.is_lit() {
            shown.layers.draw_light(encoder, pipelines);
        }
        Ok(())
    }

    /// Draws what was last prepared, if anything, over the viewport of `pass`. It sets the pipeline and bind group 0,
    /// and nothing else.
    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>) {
        if let Some(shown) = &self.shown {
            pass.set_pipeline(&self.pipelines.picture);
            pass.set_bind_group(0, &shown.layers.picture, &[]);
            pass.draw(COVER, 0..1);
        }
    }
}

impl Shown {
    fn new(layers: Layers, mirror: Option<Mirror>) -> Self {
        Self { layers, mirror, identity: None, frame: Frame::zeroed(), has_light: false }
    }

    /// Takes the memory to show a world that is on the CPU.
    fn mirroring(gpu: &Gpu, pipelines: &Pipelines, world: &World) -> Result<Self, GpuError> {
        let [width, height] = world.size();
        require("max_texture_dimension_2d", width.max(height), gpu.device.limits().max_texture_dimension_2d)?;
        gpu.catch(|| {
            let layers = Layers::new(gpu, pipelines, Mirror::grid_for(gpu, world), world.size());
            Self::new(layers, Some(Mirror::new(gpu, world)))
        })
    }

    /// Sends the colours of `world` and the view, where they have changed, and returns the bytes sent.
    fn send_view(&mut self, gpu: &Gpu, target: &Target, size: [u32; 2], world: &World, view: View) -> u64 {
        let mut sent = 0;
        let identity = Some(WorldIdentity::of(world));
        if self.identity != identity {
            self.identity = identity;
            sent += self.layers.adopt_materials(gpu, world);
        }
        let frame = Frame::new(view, target, size, world.options(), self.layers.light_reach);
        if self.frame != frame {
            self.frame = frame;
            gpu.queue.write_buffer(&self.layers.frame, 0, bytemuck::bytes_of(&frame));
            sent += size_of::<Frame>() as u64;
        }
        sent
    }
}
