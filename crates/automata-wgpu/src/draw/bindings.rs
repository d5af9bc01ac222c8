//! What every drawing pass binds. wgpu's layout and the declarations in WGSL are both made from this list.

use bytemuck::Contiguous;
use wgpu::{TextureSampleType, TextureViewDimension};

use crate::device::buffer_binding;

/// Its binding number is its place in this list. Textures hold the bottom row of the world first.
#[derive(Clone, Copy, Debug, Contiguous)]
#[repr(u8)]
#[expect(dead_code, reason = "`variants` makes them from their numbers")]
pub(super) enum Binding {
    Frame,
    Bilinear,
    /// A row for each material: its shades as sRGB, and then its light with the radius in cells as alpha.
    Palette,
    Cells,
    Planes,
    /// The flags of each chunk.
    Awake,
    /// The look of the piece of debris over each cell, or 0.
    Debris,
    /// The light that each block of cells gives off.
    Emitted,
    /// That light, as far as it has been spread.
    Light,
    /// This and the rest are bound only for the lifelike looks.
    Area,
    /// What the first of two passes hands to the second.
    Scratch,
    /// The light on each texel of the area.
    Shadowed,
    /// Its gas, blurred and lit.
    Gas,
    /// The depth and the foam of its liquids.
    Liquid,
    /// The textures of materials.
    Tiles,
}

enum Kind {
    /// A uniform of this type.
    Uniform(&'static str),
    Sampler,
    Colors,
    Words,
    LayersOfWords,
}

impl Binding {
    /// Those that the passes of the plain picture bind.
    pub(super) fn plain() -> impl Iterator<Item = Self> {
        crate::variants().take(Self::Area as usize)
    }

    /// Its name in WGSL, and what it is.
    const fn facts(self) -> (&'static str, Kind) {
        match self {
            Self::Frame => ("frame", Kind::Uniform("Frame")),
            Self::Bilinear => ("bilinear", Kind::Sampler),
            Self::Palette => ("palette", Kind::Colors),
            Self::Cells => ("cells", Kind::Words),
            Self::Planes => ("planes", Kind::LayersOfWords),
            Self::Awake => ("awake", Kind::Words),
            Self::Debris => ("debris", Kind::Words),
            Self::Emitted => ("emitted", Kind::Colors),
            Self::Light => ("light", Kind::Colors),
            Self::Area => ("area", Kind::Uniform("Area")),
            Self::Scratch => ("scratch", Kind::Colors),
            Self::Shadowed => ("shadowed", Kind::Colors),
            Self::Gas => ("gas", Kind::Colors),
            Self::Liquid => ("liquid", Kind::Colors),
            Self::Tiles => ("tiles", Kind::Colors),
        }
    }

    pub(super) fn declaration(self) -> String {
        let (name, kind) = self.facts();
        let variable = match kind {
            Kind::Uniform(ty) => format!("var<uniform> {name}: {ty}"),
            Kind::Sampler => format!("var {name}: sampler"),
            Kind::Colors => format!("var {name}: texture_2d<f32>"),
            Kind::Words => format!("var {name}: texture_2d<u32>"),
            Kind::LayersOfWords => format!("var {name}: texture_2d_array<u32>"),
        };
        format!("@group(0) @binding({}) {variable};\n", self as u32)
    }

    pub(super) fn layout_entry(self) -> wgpu::BindGroupLayoutEntry {
        let texture = |sample_type, view_dimension| wgpu::BindingType::Texture {
            sample_type,
            view_dimension,
            multisampled: false,
        };
        let ty = match self.facts().1 {
            Kind::Uniform(_) => buffer_binding(wgpu::BufferBindingType::Uniform),
            Kind::Sampler => wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering),
            Kind::Colors => texture(TextureSampleType::Float { filterable: true }, TextureViewDimension::D2),
            Kind::Words => texture(TextureSampleType::Uint, TextureViewDimension::D2),
            Kind::LayersOfWords => texture(TextureSampleType::Uint, TextureViewDimension::D2Array),
        };
        let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
        wgpu::BindGroupLayoutEntry { binding: self as u32, visibility, ty, count: None }
    }
}
