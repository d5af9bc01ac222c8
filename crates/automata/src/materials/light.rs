/// The light that each cell of a material gives.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Light {
    /// sRGB and alpha.
    pub color: [u8; 4],
    /// How far it reaches, in world units.
    pub radius: f32,
}

impl Light {
    /// A light of a colour and a reach.
    #[must_use]
    pub const fn new(color: [u8; 4], radius: f32) -> Self {
        Self { color, radius }
    }
}
