//! Drawing, within what WebGL2 can do: no compute shaders, storage or float targets.

mod bindings;
mod camera;
mod frame;
pub(crate) mod lamp;
mod layers;
pub(crate) mod lifelike;
mod mirror;
mod pipelines;
mod target;
mod tiles;
mod view;

use bytemuck::Zeroable;
use lite_automata::backend::WorldIdentity;
use lite_automata::{MaterialId, World};

pub use self::camera::Camera;
pub(crate) use self::frame::Frame;
pub use self::lamp::Lamp;
use self::lamp::LampRecord;
use self::layers::Layers;
use self::lifelike::{Lifelike, LifelikePipelines, Scene};
use self::mirror::Mirror;
#[cfg(test)]
pub(crate) use self::pipelines::source;
use self::pipelines::{COVER, Pipelines};
pub use self::target::Target;
use self::tiles::Tiles;
pub use self::view::{Lighting, View};
use crate::device::{Gpu, require};
use crate::{GpuError, GpuWorld};

/// Draws one world through one [`View`] a frame.
///
/// Call [`prepare`](Self::prepare) or [`prepare_gpu`](Self::prepare_gpu) before the game's render pass, and
/// [`draw`](Self::draw) in it. Memory is taken when it first meets a world. The lifelike looks take
/// theirs when they are first shown, and more only for a view that takes in more cells than any before it.
///
/// ```
/// use lite_automata::World;
/// use lite_automata_wgpu::{Camera, GpuError, Renderer, View, wgpu};
///
/// fn frame(
///     renderer: &mut Renderer,
///     world: &mut World,
///     encoder: &mut wgpu::CommandEncoder,
///     screen: &wgpu::RenderPassDescriptor<'_>,
/// ) -> Result<(), GpuError> {
///     let view = View::new(Camera::fit(world.size(), [1280, 720]));
///     renderer.prepare(encoder, world, view)?;
///     renderer.draw(&mut encoder.begin_render_pass(screen));
///     Ok(())
/// }
/// ```
///
/// In egui, make the two calls from a paint callback's `prepare` and `paint`. If a renderer is prepared twice before a
/// submit, both draws show the second view, so give a minimap a renderer of its own. Two renderers can share a world,
/// but `World::render_dirty` cannot. Another world, or new materials, make the next `prepare` upload everything.
///
/// # Limits and memory
///
/// It needs WebGL2, and textures as large as the world. It takes 2.75 bytes of GPU memory a cell. A world on the CPU
/// takes 4 more, and its heat another 2, or 4 on OpenGL and WebGL2. [`View::lifelike`] takes more.
///
/// After the first frame, this crate allocates nothing in a frame and creates no buffer, texture or bind group. wgpu
/// itself allocates for every pass and upload, and in the check that the device is alive.
#[derive(Debug)]
pub struct Renderer {
    gpu: Gpu,
    target: Target,
    pipelines: Pipelines,
    /// Compiled for the first view that needs them.
    lifelike_pipelines: Option<LifelikePipelines>,
    lamps: Vec<LampRecord>,
    tiles: Tiles,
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
    lifelike: Option<Lifelike>,
    /// Whether the cells, the debris or the lamps have changed since `lifelike` was drawn.
    has_changed: bool,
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
        Ok(Self {
            gpu,
            target,
            pipelines,
            lifelike_pipelines: None,
            lamps: Vec::with_capacity(Lamp::MAX_COUNT),
            tiles: Tiles::default(),
            shown: None,
        })
    }

    /// Replaces the game's own lights, from the next [`prepare`](Self::prepare) on. It allocates nothing, so a game can
    /// call it in every frame.
    ///
    /// # Errors
    /// Fails if there are more than [`Lamp::MAX_COUNT`], or one is out of range. The old ones then stay.
    pub fn set_lamps(&mut self, lamps: &[Lamp]) -> Result<(), GpuError> {
        GpuError::unless(lamps.len() <= Lamp::MAX_COUNT, "number of lamps", "at most 64")?;
        lamps.iter().try_for_each(Lamp::check)?;
        let records = lamps.iter().map(Lamp::record);
        if !records.clone().eq(self.lamps.iter().copied()) {
            self.lamps.clear();
            self.lamps.extend(records);
            if let Some(shown) = &mut self.shown {
                shown.has_changed = true;
            }
        }
        Ok(())
    }

    /// Gives a material a texture that repeats over the world, a pixel to a cell, in views with
    /// [`textures`](View::textures). `pixels` are sRGB, top row first, and their alpha lays them over the material's
    /// own colour. The pattern stays in place while cells move, so it suits solids.
    ///
    /// # Errors
    /// Fails unless `size` is 1 to 256 a side and there is a pixel for each place, if 32 other materials have a
    /// texture, or if the device is lost or out of memory.
    pub fn set_texture(&mut self, material: MaterialId, size: [u32; 2], pixels: &[[u8; 4]]) -> Result<(), GpuError> {
        self.gpu.check_alive()?;
        self.tiles.set(&self.gpu, material, size, pixels)
    }

    /// Gives a material its own colours back.
    pub fn remove_texture(&mut self, material: MaterialId) {
        self.tiles.remove(&self.gpu, material);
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
        let Self { gpu, pipelines, target, shown, tiles, .. } = self;
        view.check()?;
        let view = view.in_effect(tiles.texture.is_some());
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
                shown.has_changed = true;
            }
            sent += cell_bytes + debris_bytes.unwrap_or(0);
            if view.awake_chunks {
                sent += mirror.send_awake(gpu, &shown.layers.awake, world);
            }
        }
        if view.has_spread_light() && !shown.has_light {
            shown.layers.draw_light(encoder, pipelines);
            shown.has_light = true;
        }
        Ok(sent + self.prepare_lifelike(encoder, view)?)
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
        let Self { gpu, pipelines, target, shown, tiles, .. } = self;
        view.check()?;
        let view = view.in_effect(tiles.texture.is_some());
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
        if view.has_spread_light() {
            shown.layers.draw_light(encoder, pipelines);
        }
        shown.has_changed = true;
        self.prepare_lifelike(encoder, view).map(drop)
    }

    /// Records the passes of the lifelike looks that `view` has, and returns the bytes uploaded.
    fn prepare_lifelike(&mut self, encoder: &mut wgpu::CommandEncoder, view: View) -> Result<u64, GpuError> {
        let Self { gpu, target, pipelines, lifelike_pipelines, lamps, tiles, shown: Some(shown) } = self else {
            return Ok(0);
        };
        if !view.is_lifelike() {
            shown.lifelike.iter_mut().for_each(Lifelike::skip);
            return Ok(0);
        }
        let lifelike_pipelines = match lifelike_pipelines {
            Some(compiled) => compiled,
            none => none.insert(gpu.catch(|| LifelikePipelines::new(gpu, *target))?),
        };
        let has_changed = std::mem::take(&mut shown.has_changed);
        let scene = Scene { view, lamps, tiles: tiles.texture.as_ref(), has_changed };
        Lifelike::prepare(&mut shown.lifelike, gpu, encoder, (pipelines, lifelike_pipelines), &shown.layers, scene)
    }

    /// Draws what was last prepared, if anything, over the viewport of `pass`. It sets the pipeline and bind group 0,
    /// and nothing else.
    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>) {
        let Some(shown) = &self.shown else { return };
        let lifelike = shown.lifelike.as_ref().zip(self.lifelike_pipelines.as_ref());
        if !lifelike.is_some_and(|(lifelike, pipelines)| lifelike.draw(pass, pipelines)) {
            pass.set_pipeline(&self.pipelines.picture);
            pass.set_bind_group(0, &shown.layers.picture, &[]);
            pass.draw(COVER, 0..1);
        }
    }
}

impl Shown {
    fn new(layers: Layers, mirror: Option<Mirror>) -> Self {
        Self {
            layers,
            mirror,
            identity: None,
            frame: Frame::zeroed(),
            has_light: false,
            lifelike: None,
            has_changed: true,
        }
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
        let frame = Frame::new(view, target, size, world, self.layers.light_reach);
        if self.frame != frame {
            self.frame = frame;
            gpu.queue.write_buffer(&self.layers.frame, 0, bytemuck::bytes_of(&frame));
            sent += size_of::<Frame>() as u64;
        }
        sent
    }
}
