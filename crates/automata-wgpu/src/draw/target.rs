use lite_cpu::builders;
use wgpu::TextureFormat;

/// The render pass that a [`Renderer`](crate::Renderer) draws in. A [`TextureFormat`] converts into one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Target {
    /// The format of its one colour attachment.
    pub format: TextureFormat,
    /// Whether the shader writes linear light rather than sRGB values. Default: on for the `Srgb` formats, which
    /// encode it themselves, and for float formats.
    pub linear_light: bool,
    /// Lays the picture over what the target holds. Off, the whole viewport is replaced by the picture with straight
    /// alpha. Default: on.
    ///
    /// Without blending, the plain picture equals that of `World::render` within one level a channel. With it, an
    /// `Srgb` target mixes translucent cells in linear light.
    pub blend: bool,
    /// Its samples a pixel. Default: 1.
    pub sample_count: u32,
    /// The format of its depth and stencil attachment, which is neither tested nor written. Default: none.
    pub depth_stencil: Option<TextureFormat>,
}

impl Target {
    builders! {
        with_linear_light => linear_light: bool,
        with_blend => blend: bool,
        with_sample_count => sample_count: u32,
        with_depth_stencil => depth_stencil: Option<TextureFormat>,
    }
}

impl From<TextureFormat> for Target {
    fn from(format: TextureFormat) -> Self {
        use TextureFormat::{Rg11b10Ufloat, Rgba16Float, Rgba32Float};
        let linear_light = format.is_srgb() || matches!(format, Rgba16Float | Rgba32Float | Rg11b10Ufloat);
        Self { format, linear_light, blend: true, sample_count: 1, depth_stencil: None }
    }
}
