//! A view as the shaders read it.

use lite_automata::World;

use crate::shared_struct::shared_struct;
use crate::{Lighting, Target, View};

// The bits of `Frame::switches`.
const LIT: u32 = 1;
const SHOWS_HEAT: u32 = 2;
const SHOWS_AWAKE: u32 = 4;
const SMOOTH: u32 = 8;
const HAS_HEAT: u32 = 16;
const LINEAR: u32 = 32;
const BLENDS: u32 = 64;
const SHADOWS: u32 = 128;
const SOFT_GAS: u32 = 256;
const DEEP_LIQUIDS: u32 = 512;
const TEXTURES: u32 = 1024;

pub(super) const SWITCHES: &[(&str, u32)] = &[
    ("LIT", LIT),
    ("SHOWS_HEAT", SHOWS_HEAT),
    ("SHOWS_AWAKE", SHOWS_AWAKE),
    ("SMOOTH", SMOOTH),
    ("HAS_HEAT", HAS_HEAT),
    ("LINEAR", LINEAR),
    ("BLENDS", BLENDS),
    ("SHADOWS", SHADOWS),
    ("SOFT_GAS", SOFT_GAS),
    ("DEEP_LIQUIDS", DEEP_LIQUIDS),
    ("TEXTURES", TEXTURES),
];

/// Beyond so many cells from the origin nothing is in sight, and the shader's sums could overflow.
const FARTHEST: f64 = 1e9;

shared_struct! {
    /// `common.wgsl` says what the fields mean.
    pub(crate) struct Frame {
        ambient_light: [f32; 3],
        opacity: f32,
        corner_cell: [i32; 2],
        corner_fraction: [f32; 2],
        viewport: [f32; 2],
        size: [u32; 2],
        zoom: f32,
        light: f32,
        glow: f32,
        light_reach: u32,
        ambient_heat: u32,
        switches: u32,
        offset: [i32; 2],
        backdrop: f32,
        padding: [u32; 3],
    }
}

impl Frame {
    pub(super) fn new(view: View, target: &Target, size: [u32; 2], world: &World, light_reach: u32) -> Self {
        let options = world.options();
        let switches = [
            (LIT, view.lighting.is_some()),
            (SHOWS_HEAT, view.heat),
            (SHOWS_AWAKE, view.awake_chunks),
            (SMOOTH, view.smooth),
            (HAS_HEAT, options.heat),
            (LINEAR, target.linear_light),
            (BLENDS, target.blend),
            (SHADOWS, view.has_shadows()),
            (SOFT_GAS, view.soft_gas),
            (DEEP_LIQUIDS, view.deep_liquids),
            (TEXTURES, view.textures),
        ];
        let corner = view.camera.corner().map(|along| along.clamp(-FARTHEST, FARTHEST));
        let Lighting { ambient, light, glow, backdrop, .. } = view.lighting.unwrap_or_default();
        Self {
            ambient_light: ambient,
            opacity: view.opacity,
            corner_cell: corner.map(|along| along.floor() as i32),
            corner_fraction: corner.map(|along| (along - along.floor()) as f32),
            viewport: view.camera.viewport.map(|side| side as f32),
            size,
            zoom: view.camera.zoom,
            light,
            glow,
            light_reach,
            ambient_heat: options.ambient.to_raw().into(),
            switches: switches.into_iter().filter_map(|(bit, is_on)| is_on.then_some(bit)).sum(),
            offset: world.offset(),
            backdrop,
            padding: [0; 3],
        }
    }
}
