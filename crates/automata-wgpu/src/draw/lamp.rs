use crate::GpuError;
use crate::shared_struct::shared_struct;

/// A light of the game's own, such as a torch that the hero carries. It shines where a view has
/// [`shadows`](crate::Lighting::shadows), unless it is inside a wall or outside the world.
///
/// At a distance of `r` cells, `3 * radius / (2π * r) * exp(-r / 110)` times its colour arrives. Lamps cost almost
/// nothing.
///
/// ```
/// use lite_automata_wgpu::{GpuError, Lamp, Renderer};
///
/// fn carry_a_torch(renderer: &mut Renderer, hero: [f32; 2]) -> Result<(), GpuError> {
///     renderer.set_lamps(&[Lamp::new(hero, [1.0, 0.7, 0.4], 40.0)])
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Lamp {
    /// Its coordinates in cells, as for a [`Camera`](crate::Camera).
    pub center: [f32; 2],
    /// 0 to 1,000 a channel: its linear colour.
    pub color: [f32; 3],
    /// 0 to 1,000: its strength, as the distance in cells at which about a third of `color` arrives.
    pub radius: f32,
}

impl Lamp {
    /// The most lamps that a renderer holds.
    pub const MAX_COUNT: usize = 64;

    /// A lamp at `center`.
    #[must_use]
    pub const fn new(center: [f32; 2], color: [f32; 3], radius: f32) -> Self {
        Self { center, color, radius }
    }

    pub(super) fn check(&self) -> Result<(), GpuError> {
        let is_strength = |strength: &f32| (0.0..=1000.0).contains(strength);
        GpuError::unless(self.center.iter().all(|along| along.is_finite()), "center of a lamp", "finite")?;
        GpuError::unless(self.color.iter().all(is_strength), "color of a lamp", "0 to 1000")?;
        GpuError::unless(is_strength(&self.radius), "radius of a lamp", "0 to 1000")
    }

    pub(super) fn record(&self) -> LampRecord {
        // Beyond this it is outside any world, and the shader could not make a whole number of it.
        const FARTHEST: f32 = 1e6;
        // It spreads over a circle of 2π times the radius, and the air takes some.
        const POWER_PER_RADIUS: f32 = 3.0;
        let [red, green, blue] = self.color.map(|channel| channel * self.radius * POWER_PER_RADIUS);
        let center = self.center.map(|along| along.clamp(-FARTHEST, FARTHEST));
        LampRecord { power: [red, green, blue, 0.0], center, padding: [0; 2] }
    }
}

shared_struct! {
    /// `inputs.wgsl` says what the fields mean.
    pub(crate) struct LampRecord {
        power: [f32; 4],
        center: [f32; 2],
        padding: [u32; 2],
    }
}
