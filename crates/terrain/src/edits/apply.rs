//! Laying edits over a sheet.

use super::{Action, Edits, Stroke};
use crate::math::{clamp, ease, lerp, max, per_axis};
use crate::rect::Rect;
use crate::second::climate::{BEACH, OCEAN};
use crate::sheet::{Sheet, Stage};
use crate::terrain::World;
use crate::window::Window;

/// Stands for the water level of dry land while the ground moves. It is below every height.
const DRY: f32 = -2.0;
/// Within this many tiles of a river or a lake, dry ground cannot be dug below the water.
const BANK: f32 = 8.0;

impl Stroke {
    fn bounds(&self) -> Rect {
        Rect::point(self.center.map(i64::from)).grown(self.radius.into())
    }

    /// Visits the index of each sample under it, with its distance from the middle as a share of the radius.
    fn each(&self, window: &Window, mut visit: impl FnMut(usize, f32)) {
        let Some([columns, rows]) = window.within(&self.bounds()) else { return };
        for row in rows {
            for column in columns.clone() {
                let place = window.place([column, row]);
                let [x, y] = per_axis(|axis| place[axis] - i64::from(self.center[axis]));
                if x * x + y * y < i64::from(self.radius).pow(2) {
                    visit(row * window.size[0] + column, libm::sqrtf((x * x + y * y) as f32) / self.radius as f32);
                }
            }
        }
    }
}

impl Edits {
    /// Changes a sheet's heights, its water and its biomes.
    pub(crate) fn reshape(&self, world: &World, stage: Stage, sheet: &mut Sheet) {
        let window = sheet.window;
        let bounds = window.bounds();
        let Some(first) = self.0.strokes.iter().position(|stroke| stroke.bounds().meets(&bounds)) else { return };
        let strokes = || self.0.strokes[first..].iter().filter(|stroke| stroke.bounds().meets(&bounds));
        let has_biomes = stage > Stage::Height && !world.ground.height_only;
        let has_dykes = world.ground.second().is_some();
        let has_water = has_dykes || (has_biomes && world.ground.has_water());

        // 1. Remember what was dry.
        for n in 0..if has_water { window.len() } else { 0 } {
            if sheet.water_level[n] == sheet.height[n] {
                sheet.water_level[n] = DRY;
            }
        }

        // 2. Move the ground.
        let heights = &mut sheet.height;
        for stroke in strokes() {
            match stroke.action {
                Action::Raise(tiles) => stroke.each(&window, |n, out| {
                    heights[n] = clamp(heights[n] + tiles / world.height_scale * ease(out, 1.0, 0.0), -1.0, 1.0);
                }),
                Action::Flatten(height) => stroke.each(&window, |n, out| {
                    heights[n] = if out <= 0.5 { height } else { lerp(heights[n], height, ease(out, 1.0, 0.5)) };
                }),
                Action::Paint(_) => {}
            }
        }

        // 3. Water keeps its level, and the sea fills whatever is dug below its own.
        for n in 0..if has_water { window.len() } else { 0 } {
            let was_dry = sheet.water_level[n] == DRY;
            let is_above_water = sheet.height[n] >= sheet.water_level[n];
            if is_above_water && has_dykes && sheet.bank[n] < BANK {
                sheet.height[n] = max(sheet.height[n], sheet.dyke[n]);
            }
            sheet.water_level[n] = max(if was_dry { 0.0 } else { sheet.water_level[n] }, sheet.height[n]);
            let is_dry = sheet.water_level[n] == sheet.height[n];
            if has_biomes && is_dry != was_dry {
                // Both landscapes give these two biomes the same ids.
                sheet.biome[n] = if is_dry { BEACH } else { OCEAN };
            }
        }

        // 4. Paint.
        for stroke in strokes().filter(|_| has_biomes) {
            if let Action::Paint(name) = stroke.action
                && let Some(biome) = world.names.find(&self.0.names[name as usize])
            {
                stroke.each(&window, |n, _| sheet.biome[n] = biome.raw());
            }
        }
    }

    pub(crate) fn is_removed(&self, [x, y]: [i32; 2]) -> bool {
        self.0.removed.contains(&[y, x])
    }

    /// Takes the removed entities off a sheet.
    pub(crate) fn remove_entities(&self, sheet: &mut Sheet) {
        let window = sheet.window;
        let bounds = window.bounds();
        let held = |at: i64| at.clamp(i32::MIN.into(), i32::MAX.into()) as i32;
        for row in 0..if self.0.removed.is_empty() { 0 } else { window.size[1] } {
            let y = held(window.place([0, row])[1]);
            for &[y, x] in self.0.removed.range([y, held(bounds.min[0])]..=[y, held(bounds.max[0])]) {
                if let Some([columns, rows]) = window.within(&Rect::point([x.into(), y.into()])) {
                    sheet.entity[rows.start * window.size[0] + columns.start] = 0;
                }
            }
        }
    }
}
