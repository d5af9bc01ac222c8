//! In the second landscape, structures level their ground.
//!
//! A site is judged on the ground as nature left it, so levelling one cannot change the verdict on another.

use super::kind::Kind;
use super::survey::{PIECE, Survey};
use super::{Site, Verdict};
use crate::math::{ease, lerp, max, min, per_axis};
use crate::rect::Rect;
use crate::sheet::{Sheet, Stage};
use crate::window::Window;

/// The distance between the tiles by which a site is judged.
const STEP: usize = 4;
/// How far those must be from water, in tiles, so that no stream can pass between them.
const CLEAR_OF_WATER: f32 = 7.0;
/// The share of its steepest slope that a site may have from one side to the other.
const TILT: f32 = 0.5;
/// The width of the slope around a levelled site, and the most that a third of the site's side adds, in tiles.
const APRON: i64 = 6;
const WIDEST_APRON: i64 = 18;
/// How far level ground stays above the sea and above a dyke, as a height.
pub(super) const FREEBOARD: f32 = 0.3 / crate::second::HEIGHT_SCALE;

/// What the ground under a site is like.
struct Ground {
    is_suitable: bool,
    /// The height to which it would be levelled.
    level: f32,
}

fn apron(extent: [u32; 2]) -> i64 {
    APRON + (i64::from(extent[0].max(extent[1])) / 3).min(WIDEST_APRON)
}

/// Moves a sample's height a share of the way to `wanted`. Water stays, and so do the banks that hold it.
pub(super) fn grade(sheet: &mut Sheet, n: usize, wanted: f32, share: f32) {
    if sheet.water_level[n] == sheet.height[n] {
        let height = if share == 1.0 { wanted } else { lerp(sheet.height[n], wanted, share) };
        sheet.height[n] = max(height, sheet.dyke[n]);
        sheet.water_level[n] = sheet.height[n];
    }
}

impl Survey<'_> {
    /// The verdict on a candidate's site, from every [`STEP`]th tile of it.
    pub(super) fn judge(&mut self, kind: &Kind, rect: &Rect, roll: u64) -> Verdict {
        let ground = self.examine(kind, rect, Some(roll));
        ground.is_suitable.then_some(ground.level)
    }

    /// With a `roll` it stops as soon as the site is unsuitable.
    fn examine(&mut self, kind: &Kind, rect: &Rect, roll: Option<u64>) -> Ground {
        let size = rect.size();
        let window = Window {
            origin: rect.min,
            size: per_axis(|axis| (size[axis] - 1).div_ceil(STEP) + 1),
            stride: STEP as i64,
        };
        let may_be_wet = kind.allowed[usize::from(crate::second::climate::RIVER)];
        let steepest = kind.max_slope.unwrap_or(f32::MAX);
        let mut sum = 0.0;
        let mut span = [f32::MAX, f32::MIN];
        let mut least = 0.0;
        for (start, part) in window.parts([PIECE; 2]) {
            let sheet = &mut self.scratch.piece;
            self.ground.fill(self.ground_scratch, part, Stage::Biome, sheet);
            // The biome at the origin sets the odds.
            let mut is_suitable =
                start != [0, 0] || roll.is_some_and(|roll| roll < kind.odds[usize::from(sheet.biome[0])]);
            for n in 0..part.len() {
                let is_clear = may_be_wet || sheet.bank[n] > CLEAR_OF_WATER || sheet.water_level[n] > sheet.height[n];
                is_suitable &= kind.allowed[usize::from(sheet.biome[n])] && is_clear && sheet.slope[n] <= steepest;
                sum += f64::from(sheet.height[n]);
                span = [min(span[0], sheet.height[n]), max(span[1], sheet.height[n])];
                least = max(least, sheet.dyke[n]);
            }
            if roll.is_some() && !is_suitable {
                return Ground { is_suitable, level: 0.0 };
            }
        }
        let tilt = (span[1] - span[0]) * self.structures.height_scale / (size[0].max(size[1]) + STEP) as f32;
        let mean = (sum / window.len() as f64) as f32;
        Ground { is_suitable: tilt <= TILT * steepest, level: max(mean, least + 2.0 * FREEBOARD) }
    }

    /// Cuts the roads into a sheet's heights, and levels the ground of its structures.
    pub(crate) fn grade(&mut self, sheet: &mut Sheet) {
        self.grade_roads(sheet);
        // Every apron comes before every floor, so that none spills onto a neighbour's.
        for is_apron in [true, false] {
            for (index, kind) in self.structures.kinds.iter().enumerate().filter(|(_, kind)| kind.is_levelled) {
                let margin = if is_apron { apron(kind.extent) } else { 0 };
                let window = sheet.window;
                let is_sparse = kind.cells.is_some_and(|cells| window.stride > 2 * (cells.side + margin));
                for (_, part) in window.parts(if is_sparse { [1, 1] } else { window.size }) {
                    for candidate in kind.candidates(part.bounds().grown(margin)) {
                        if part.within(&Rect::new(candidate.origin, kind.extent).grown(margin)).is_some()
                            && let Some(site) = self.standing(index, candidate, None)
                        {
                            level(&site, margin, sheet);
                        }
                    }
                }
                for site in self.structures.fixed.iter().filter(|site| site.kind == index) {
                    if window.within(&site.rect.grown(margin)).is_some() {
                        level(&Site { level: self.fixed_level(site), ..*site }, margin, sheet);
                    }
                }
            }
        }
    }

    /// The height of a placement's floor.
    fn fixed_level(&mut self, site: &Site) -> f32 {
        self.scratch.fixed_levels.get(site.rect.min).unwrap_or_else(|| {
            let level = self.examine(&self.structures.kinds[site.kind], &site.rect, None).level;
            self.scratch.fixed_levels.set(site.rect.min, level)
        })
    }
}

/// Levels a site, and eases the ground within `margin` tiles of it towards that level.
fn level(site: &Site, margin: i64, sheet: &mut Sheet) {
    let Some([columns, rows]) = sheet.window.within(&site.rect.grown(margin)) else { return };
    for row in rows {
        for column in columns.clone() {
            let place = sheet.window.place([column, row]);
            let [x, y] =
                per_axis(|axis| (place[axis].clamp(site.rect.min[axis], site.rect.max[axis]) - place[axis]) as f32);
            let distance = libm::sqrtf(x * x + y * y);
            let share = if distance == 0.0 { 1.0 } else { ease(distance, margin as f32, 1.0) };
            grade(sheet, row * sheet.window.size[0] + column, site.level, share);
        }
    }
}
