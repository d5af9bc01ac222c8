use lite_cpu::builders;

use super::{Mistake, is_share};
use crate::{MaterialId, Temperature};

/// How a material burns.
///
/// A cell burns while it touches air and is at least as hot as its material's
/// [`ignites_at`](crate::Material::ignites_at). Smoke and any other gas with a lifetime count as air. Burning keeps it
/// hot. A flame or energy that touches it lights it by the chance of its [`flammability`](crate::Material::flammability),
/// and a cool liquid that cannot burn puts it out. A liquid burns only under a flame. It bursts into one by itself above
/// its [`temperature`](Self::temperature), or if waves move it while it is hot enough to burn.
///
/// Each cell is used up after `burn_steps` on average, so a pool burns down from the top and a log from the outside in.
/// Air is not used up. A gas that lasts for ever, such as steam or carbon dioxide, smothers a fire. Oil floats, so
/// water under it does not put it out.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fuel {
    /// At least 1: the steps for which a cell burns, on average.
    pub burn_steps: u16,
    /// 0 to 1: the chance a step that air beside a burning cell becomes a flame. Default: 0.25.
    pub flames: f32,
    /// What its flames are. Default: fire.
    pub flame: MaterialId,
    /// How hot it burns. It must be at least 100 degrees above the point at which it ignites. Default: 800 °C.
    pub temperature: Temperature,
    /// If false, it burns buried and under water too. Default: true.
    pub needs_air: bool,
    /// What may be left of a cell that has burnt. Default: air.
    pub leaves: MaterialId,
    /// 0 to 1: the share of cells that leave that. The rest end as a flame. Default: 0.
    pub leaves_chance: f32,
}

impl Fuel {
    /// A fuel that burns in air for so many steps a cell, and leaves nothing.
    #[must_use]
    pub const fn new(burn_steps: u16) -> Self {
        Self {
            burn_steps,
            flames: 0.25,
            flame: MaterialId::FIRE,
            temperature: Temperature::from_celsius(800),
            needs_air: true,
            leaves: MaterialId::AIR,
            leaves_chance: 0.0,
        }
    }

    builders! {
        with_burn_steps => burn_steps: u16,
        with_flames => flames: f32,
        with_flame => flame: MaterialId,
        with_temperature => temperature: Temperature,
        with_needs_air => needs_air: bool,
    }

    /// Sets [`leaves`](Self::leaves) and [`leaves_chance`](Self::leaves_chance).
    #[must_use]
    pub const fn leaving(self, leaves: MaterialId, leaves_chance: f32) -> Self {
        Self { leaves, leaves_chance, ..self }
    }

    pub(super) fn mistake(self, ignites_at: Option<Temperature>) -> Option<Mistake> {
        Some(match ignites_at {
            None => ("ignites_at", "set for a fuel"),
            // With less of a gap, it would seem to go out and catch again in every step.
            Some(at) if self.temperature.to_celsius() < at.to_celsius() + 100.0 => {
                ("fuel", "of a temperature at least 100 degrees above `ignites_at`")
            }
            Some(_) if self.burn_steps == 0 => ("fuel", "of 1 to 65535 `burn_steps`"),
            Some(_) if !is_share(self.flames) || !is_share(self.leaves_chance) => ("fuel", "of chances from 0 to 1"),
            Some(_) => return None,
        })
    }
}
