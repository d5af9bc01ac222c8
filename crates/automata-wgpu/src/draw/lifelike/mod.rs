//! The lifelike looks: shadows, soft gas, deep liquids and textures. A renderer that is never asked for one compiles
//! and keeps nothing for them.

pub(crate) mod area;
pub(crate) mod light;

use bytemuck::Zeroable;
use wgpu::{BufferUsages, TextureUsages};

use self::area::Area;
use self::light::{Ends, Light, LightPipelines, SHARE_FORMAT, WORD_FORMAT};
use super::bindings::Binding;
use super::lamp::LampRecord;
use super::layers::{Layer, Layers};
use super::pipelines::{self, COVER, Compiler, LIGHT_FORMAT, Pipelines};
use crate::device::{Gpu, Texture};
use crate::{GpuError, Target, View, variants};

/// Textures grow in steps of so many texels, so that a zoom does not take new ones in every frame.
const GROWTH: u32 = 128;

/// Twice what the shader writes, times what the target holds.
const MULTIPLY: wgpu::BlendState = wgpu::BlendState {
    color: wgpu::BlendComponent {
        src_factor: wgpu::BlendFactor::Dst,
        dst_factor: wgpu::BlendFactor::Src,
        operation: wgpu::BlendOperation::Add,
    },
    alpha: wgpu::BlendComponent {
        src_factor: wgpu::BlendFactor::Zero,
        dst_factor: wgpu::BlendFactor::One,
        operation: wgpu::BlendOperation::Add,
    },
};

pub(crate) fn source() -> String {
    let files = [
        include_str!("light/area.wgsl"),
        include_str!("survey.wgsl"),
        include_str!("fluids.wgsl"),
        include_str!("looks.wgsl"),
    ];
    pipelines::source_with(variants(), &files)
}

#[derive(Debug)]
pub(super) struct LifelikePipelines {
    layout: wgpu::BindGroupLayout,
    matter: wgpu::RenderPipeline,
    emission: wgpu::RenderPipeline,
    skyline: wgpu::RenderPipeline,
    gas: [wgpu::RenderPipeline; 2],
    liquid: [wgpu::RenderPipeline; 2],
    /// Only for a target that blends.
    backdrop: Option<wgpu::RenderPipeline>,
    picture: wgpu::RenderPipeline,
    light: LightPipelines,
}

impl LifelikePipelines {
    pub(super) fn new(gpu: &Gpu, target: Target) -> Self {
        let layout = gpu.layout(&variants().map(Binding::layout_entry).collect::<Vec<_>>());
        let compiler = Compiler::new(gpu, "lite lifelike drawing", source(), &layout);
        Self {
            matter: compiler.layer("survey_matter", SHARE_FORMAT),
            emission: compiler.layer("survey_emission", LIGHT_FORMAT),
            skyline: compiler.layer("survey_skyline", WORD_FORMAT),
            gas: ["gas_across", "gas_up"].map(|name| compiler.layer(name, LIGHT_FORMAT)),
            liquid: ["liquid_up", "liquid_across"].map(|name| compiler.layer(name, LIGHT_FORMAT)),
            backdrop: target.blend.then(|| compiler.blended("backdrop", target, MULTIPLY)),
            picture: compiler.picture(target),
            light: LightPipelines::new(gpu),
            layout,
        }
    }
}

/// What a frame is drawn from, besides the layers of its world.
#[derive(Clone, Copy)]
pub(super) struct Scene<'a> {
    pub(super) view: View,
    pub(super) lamps: &'a [LampRecord],
    pub(super) tiles: Option<&'a Texture>,
    /// Whether the cells, the debris or the lamps may differ from those of the last frame.
    pub(super) has_changed: bool,
}

/// The textures of the area, and the passes that draw them.
#[derive(Debug)]
pub(super) struct Lifelike {
    /// The largest area that fits.
    capacity: [u32; 2],
    tiles: Option<Texture>,
    uniform: wgpu::Buffer,
    /// As it was last sent.
    area: Area,
    /// The view that the textures were last drawn for.
    view: Option<View>,
    matter: Layer,
    emission: Layer,
    skyline: Layer,
    /// Only for views with shadows, as it takes most of the memory.
    light: Option<Light>,
    gas: [Layer; 2],
    liquid: [Layer; 2],
    picture: wgpu::BindGroup,
}

impl Lifelike {
    /// Records the passes that `scene` needs, with new memory in `kept` if that falls short. Returns the bytes sent.
    pub(super) fn prepare(
        kept: &mut Option<Self>,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        pipelines: (&Pipelines, &LifelikePipelines),
        layers: &Layers,
        scene: Scene<'_>,
    ) -> Result<u64, GpuError> {
        let Scene { view, lamps, tiles, .. } = scene;
        let size = layers.grid.cells.bounds().size;
        let area = Area::new(view.camera, size, view.lighting.unwrap_or_default(), lamps.len() as u32);
        let old_capacity = kept.as_ref().map_or([0; 2], |old| old.capacity);
        let had_light = kept.as_ref().is_some_and(|old| old.light.is_some());
        let capacity = [0, 1].map(|axis| area.size[axis].next_multiple_of(GROWTH).max(old_capacity[axis]));
        let has_light = had_light || view.has_shadows();
        let own = match kept {
            Some(own) if (capacity, has_light, tiles) == (old_capacity, had_light, own.tiles.as_ref()) => own,
            _ => {
                // The old memory goes first.
                *kept = None;
                kept.insert(gpu.catch(|| Self::new(gpu, pipelines, layers, tiles, capacity, has_light))?)
            }
        };
        Ok(own.update(gpu, encoder, pipelines.1, area, scene))
    }

    fn new(
        gpu: &Gpu,
        (plain, pipelines): (&Pipelines, &LifelikePipelines),
        layers: &Layers,
        tiles: Option<&Texture>,
        capacity: [u32; 2],
        has_light: bool,
    ) -> Self {
        let drawn = |label, size, format| gpu.texture(label, size, format, TextureUsages::RENDER_ATTACHMENT);
        let uniform = gpu.buffer("lite area", size_of::<Area>() as u64, BufferUsages::UNIFORM | BufferUsages::COPY_DST);
        let matter = drawn("lite matter", capacity, SHARE_FORMAT);
        let skyline = drawn("lite skyline", [capacity[0], 1], WORD_FORMAT);
        let [emission, scratch, shadowed, gas, liquid] =
            ["lite emission", "lite scratch", "lite shadowed", "lite gas", "lite liquid"]
                .map(|label| drawn(label, capacity, LIGHT_FORMAT));

        let bind = |target: Option<&Texture>| {
            let resource = |binding| {
                let texture = match binding {
                    Binding::Area => return uniform.as_entire_binding(),
                    Binding::Scratch => Some(&scratch),
                    Binding::Shadowed => Some(&shadowed),
                    Binding::Gas => Some(&gas),
                    Binding::Liquid => Some(&liquid),
                    Binding::Tiles => tiles,
                    _ => return layers.resource(plain, binding),
                };
                // The palette stands in for what the pass draws into, and for tiles that are not there.
                texture.filter(|&texture| Some(texture) != target).unwrap_or(&layers.palette).binding()
            };
            let entry =
                |binding: Binding| wgpu::BindGroupEntry { binding: binding as u32, resource: resource(binding) };
            gpu.bind_group(&pipelines.layout, &variants().map(entry).collect::<Vec<_>>())
        };
        let layer = |target: &Texture| Layer { target: target.clone(), inputs: bind(Some(target)) };
        let ends = Ends {
            area: &uniform,
            matter: &matter,
            emission: &emission,
            skyline: &skyline,
            scratch: &scratch,
            result: &shadowed,
        };
        Self {
            capacity,
            tiles: tiles.cloned(),
            area: Area::zeroed(),
            view: None,
            matter: layer(&matter),
            emission: layer(&emission),
            skyline: layer(&skyline),
            light: has_light.then(|| Light::new(gpu, &pipelines.light, &ends, capacity)),
            gas: [&scratch, &gas].map(layer),
            liquid: [&scratch, &liquid].map(layer),
            picture: bind(None),
            uniform,
        }
    }

    fn update(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        pipelines: &LifelikePipelines,
        area: Area,
        Scene { view, lamps, has_changed, .. }: Scene<'_>,
    ) -> u64 {
        // The camera matters only as far as it changes the area.
        let is_same_view = self.view.is_some_and(|old| View { camera: view.camera, ..old } == view);
        self.view = Some(view);
        if is_same_view && self.area == area && !has_changed {
            return 0;
        }
        self.area = area;
        gpu.queue.write_buffer(&self.uniform, 0, bytemuck::bytes_of(&area));
        let mut sent = size_of::<Area>();

        if let Some(light) = self.light.as_ref().filter(|_| view.has_shadows()) {
            gpu.queue.write_buffer(&light.lamps, 0, bytemuck::cast_slice(lamps));
            sent += size_of_val(lamps);
            self.matter.fill(encoder, &pipelines.matter, area.size);
            self.emission.fill(encoder, &pipelines.emission, area.size);
            if area.sky != [0.0; 3] {
                self.skyline.fill(encoder, &pipelines.skyline, [area.size[0], 1]);
            }
            light.draw(encoder, &pipelines.light, &area);
        }
        // Gas comes after the light that falls on it. It also reads from `liquid` where the walls are.
        let gas = self.gas.iter().zip(&pipelines.gas).filter(|_| view.soft_gas);
        let liquid = self.liquid.iter().zip(&pipelines.liquid).filter(|_| view.soft_gas || view.deep_liquids);
        for (layer, pipeline) in gas.chain(liquid) {
            layer.fill(encoder, pipeline, area.size);
        }
        sent as u64
    }

    /// Notes a frame that was prepared without these looks, after which the textures are out of date.
    pub(super) const fn skip(&mut self) {
        self.view = None;
    }

    /// Draws the last frame, or returns false if that was skipped.
    pub(super) fn draw(&self, pass: &mut wgpu::RenderPass<'_>, pipelines: &LifelikePipelines) -> bool {
        let Some(view) = self.view else { return false };
        let lights_backdrop = view.has_shadows() && view.lighting.is_some_and(|lighting| lighting.backdrop > 0.0);
        for pipeline in pipelines.backdrop.iter().filter(|_| lights_backdrop).chain([&pipelines.picture]) {
            pass.set_pipeline(pipeline);
            pass.set_bind_group(0, &self.picture, &[]);
            pass.draw(COVER, 0..1);
        }
        true
    }
}
