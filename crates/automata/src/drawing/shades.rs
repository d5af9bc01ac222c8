//! The colour of one cell.

use crate::{Archetype, Cell, Material};

/// The looks that one material can have: eight variants at each of eight stages of fading.
pub(crate) const SHADES: usize = 64;

/// A cell fades over its last steps, one stage every four.
pub(crate) const FADE_STEPS: u8 = 32;

/// A shade is eight times the stage of fading, plus the variant.
const fn shade_of(cell: Cell) -> u8 {
    let fade = if cell.life == 0 { 0 } else { FADE_STEPS.saturating_sub(cell.life) / 4 };
    fade * 8 + cell.variant()
}

impl Material {
    /// The colour of a cell of this material. Gas thins out as its life ends, a flame cools, and energy flickers and
    /// dies down.
    #[must_use]
    pub fn color(&self, cell: Cell) -> [u8; 4] {
        self.shade(shade_of(cell))
    }

    pub(crate) fn shade(&self, shade: u8) -> [u8; 4] {
        let fade = shade / 8;
        let variant = shade % 8;
        // Where along the palette the colour is, in sevenths, and how much of its alpha is left.
        let (position, sixteenths) = match self.archetype {
            // A flame cools from the palette's last colour to its first, and some run a little hotter than others.
            Archetype::Gas if self.is_flame() => ((7 - fade + variant % 2).min(7), 16 - fade * fade / 5),
            Archetype::Gas => (variant, 16 - 2 * fade),
            // It jumps along the palette at each stage, which flickers, and drifts toward the first colour.
            Archetype::Energy => (((variant + 3 * fade) % 8 + 7 - fade) / 2, 16 - fade * fade / 5),
            Archetype::Empty | Archetype::Solid | Archetype::Powder | Archetype::Liquid => (variant, 16),
        };
        let [red, green, blue, alpha] = self.palette.at(position);
        [red, green, blue, (u32::from(alpha) * u32::from(sixteenths) / 16) as u8]
    }
}
