//! Smooth weights of biomes, for blending textures.

use crate::Id;
use crate::reader::{SHEET, Scratch};
use crate::sheet::{Sheet, Stage};
use crate::terrain::World;
use crate::window::Window;

/// How many samples to each side count towards a sample's weights.
pub(crate) const BORDER: usize = 2;
/// The binomial weights of those samples along each axis.
const KERNEL: [u16; 2 * BORDER + 1] = [1, 4, 6, 4, 1];

/// The four biomes that are most common in the five by five samples around one, the nearer counting more.
///
/// The item `road` counts as a biome here, so that roads are blended into the ground too.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Weights {
    /// From the heaviest. Those that are left over are `None`.
    pub ids: [Option<Id>; 4],
    /// Their shares, which add up to 1. All are 0 if the terrain has height only.
    pub shares: [f32; 4],
}

impl Weights {
    /// The share of one biome.
    #[must_use]
    pub fn of(&self, id: Id) -> f32 {
        self.ids.iter().position(|&own| own == Some(id)).map_or(0.0, |n| self.shares[n])
    }

    /// `cover` gives the raw id of each of the five by five samples.
    #[inline]
    fn around(cover: impl Fn(usize, usize) -> u16) -> Self {
        let mut tally = [(0, 0); KERNEL.len() * KERNEL.len()];
        let mut count = 0;
        for (y, down) in KERNEL.into_iter().enumerate() {
            for (x, across) in KERNEL.into_iter().enumerate() {
                let id = cover(x, y);
                let slot = tally[..count].iter().position(|entry| entry.1 == id).unwrap_or(count);
                count = count.max(slot + 1);
                tally[slot] = (tally[slot].0 + across * down, id);
            }
        }
        tally[..count].sort_unstable_by(|a, b| b.cmp(a));
        let kept = [tally[0], tally[1], tally[2], tally[3]];
        let total = f32::from(kept.iter().map(|entry| entry.0).sum::<u16>());
        Self { ids: kept.map(|entry| Id::from_raw(entry.1)), shares: kept.map(|entry| f32::from(entry.0) / total) }
    }
}

/// Writes the weights of a sheet's samples but for its [`BORDER`], to where they start in a plane with rows of `pitch`.
pub(crate) fn write(world: &World, sheet: &Sheet, ([left, top], pitch): ([usize; 2], usize), out: &mut [Weights]) {
    let width = sheet.window.size[0];
    let road = world.structures.road().map(Id::raw);
    let cover = |n: usize| road.filter(|&road| sheet.item[n] == road).unwrap_or(sheet.biome[n]);
    for y in 0..sheet.window.size[1] - 2 * BORDER {
        let row = &mut out[(top + y) * pitch + left..][..width - 2 * BORDER];
        if world.ground.height_only {
            row.fill(Weights::default());
            continue;
        }
        // Most samples lie inside one biome. This counts the columns up to here that hold nothing but `last`.
        let mut last = 0;
        let mut alike = 0;
        for column in 0..width {
            let first = cover(y * width + column);
            let is_uniform = (1..KERNEL.len()).all(|down| cover((y + down) * width + column) == first);
            alike = if !is_uniform {
                0
            } else if first == last {
                alike + 1
            } else {
                1
            };
            last = first;
            let Some(x) = column.checked_sub(2 * BORDER) else { continue };
            row[x] = if alike >= KERNEL.len() {
                Weights { ids: [Id::from_raw(first), None, None, None], shares: [1.0, 0.0, 0.0, 0.0] }
            } else {
                Weights::around(|across, down| cover((y + down) * width + x + across))
            };
        }
    }
}

impl Scratch {
    pub(crate) fn fill_weights(&mut self, world: &World, window: Window, weights: &mut [Weights]) {
        for (start, part) in window.parts(SHEET.map(|side| side - 2 * BORDER)) {
            write(
                world,
                self.make(world, part.with_border(BORDER), Stage::Structure),
                (start, window.size[0]),
                weights,
            );
        }
    }
}
