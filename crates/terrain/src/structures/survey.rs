//! Which candidates stand.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use super::kind::Kind;
use super::{Site, Structures};
use crate::ground::{Ground, GroundScratch};
use crate::memo::Memo;
use crate::rect::Rect;
use crate::sheet::{Sheet, Stage};
use crate::window::Window;

/// The side of the pieces in which ground off the sheet is tested.
const PIECE: usize = 48;

pub(crate) struct SurveyScratch {
    piece: Sheet,
    canvas: Box<[u16]>,
    /// For each kind, whether a cell's candidate fits, where that took ground of its own to tell.
    verdicts: Vec<Memo<bool, 16>>,
}

impl SurveyScratch {
    pub(crate) fn new(structures: &Structures) -> Self {
        Self {
            piece: Sheet::new((PIECE + 1) * (PIECE + 1)),
            canvas: vec![0; structures.canvas_len].into(),
            verdicts: structures.kinds.iter().map(|_| Memo::new()).collect(),
        }
    }
}

pub(crate) struct Survey<'a> {
    pub(crate) structures: &'a Structures,
    pub(crate) ground: &'a Ground,
    pub(crate) ground_scratch: &'a mut GroundScratch,
    pub(crate) scratch: &'a mut SurveyScratch,
}

impl Survey<'_> {
    /// Writes the structures and items of a sheet that has its biomes, and tells whether there are any.
    pub(crate) fn fill(&mut self, sheet: &mut Sheet) -> bool {
        let (window, structures, mut is_built_on) = (sheet.window, self.structures, false);
        sheet.item[..window.len()].fill(0);
        sheet.structure[..window.len()].fill(0);
        for (index, kind) in structures.kinds.iter().enumerate() {
            let is_sparse = kind.cells.is_some_and(|cells| window.stride > cells.side + i64::from(kind.extent[0]));
            for (_, part) in window.parts(if is_sparse { [1, 1] } else { window.size }) {
                kind.candidates(part.bounds()).for_each(|candidate| {
                    if part.within(&Rect::new(candidate.1, kind.extent)).is_some()
                        && let Some(site) = self.standing(index, candidate, Some(sheet))
                    {
                        kind.stamp(&site, &mut self.scratch.canvas, sheet);
                        is_built_on = true;
                    }
                });
            }
            for site in structures.fixed.iter().filter(|site| site.kind == index && site.rect.meets(&window.bounds())) {
                kind.stamp(site, &mut self.scratch.canvas, sheet);
                is_built_on = true;
            }
        }
        is_built_on
    }

    pub(crate) fn kinds(&self) -> Range<usize> {
        0..self.structures.kinds.len()
    }

    /// Visits the fixed sites of a kind.
    pub(crate) fn fixed(&self, kind: usize) -> impl Iterator<Item = &Site> {
        self.structures.fixed.iter().filter(move |site| site.kind == kind)
    }

    /// Visits the sites of a kind that chance has put in or across `rect`, if their corners are `wanted`.
    pub(crate) fn each(
        &mut self,
        kind: usize,
        rect: Rect,
        wanted: impl Fn([i64; 2]) -> bool,
        mut visit: impl FnMut(&Site),
    ) {
        for candidate in self.structures.kinds[kind].candidates(rect).filter(|candidate| wanted(candidate.1)) {
            if let Some(site) = self.standing(kind, candidate, None).filter(|site| site.rect.meets(&rect)) {
                visit(&site);
            }
        }
    }

    #[inline]
    fn standing(&mut self, index: usize, candidate: ([i64; 2], [i64; 2], u64), known: Option<&Sheet>) -> Option<Site> {
        let (site, structures) = (self.fitting(index, candidate, known)?, self.structures);
        if structures.fixed.iter().any(|fixed| structures.clash(&site, fixed)) {
            return None;
        }
        for (earlier, kind) in structures.kinds[..index].iter().enumerate() {
            let Some(gap) = kind.gap(&structures.kinds[index]) else { continue };
            for rival in kind.candidates(site.rect.grown(gap)) {
                if self.fitting(earlier, rival, known).is_some_and(|rival| structures.clash(&site, &rival)) {
                    return None;
                }
            }
        }
        Some(site)
    }

    /// `known` only saves time: it settles a site that lies on it, and may refuse one that lies across its edge.
    #[inline]
    fn fitting(
        &mut self,
        index: usize,
        (cell, origin, roll): ([i64; 2], [i64; 2], u64),
        known: Option<&Sheet>,
    ) -> Option<Site> {
        let kind = &self.structures.kinds[index];
        let corner = known.and_then(|sheet| {
            let [x, y] = sheet.window.within(&Rect::point(origin))?;
            Some(sheet.biome[y.start * sheet.window.size[0] + x.start])
        });
        if corner.is_some_and(|biome| roll >= kind.odds[usize::from(biome)]) {
            return None;
        }
        let site = kind.site(index, origin, None, &mut self.scratch.canvas).filter(|site| site.rect.is_in_world())?;
        if let Some(sheet) = known {
            if !self.suits(kind, sheet, &site.rect) {
                return None;
            }
            if sheet.window.stride == 1 && sheet.window.bounds().holds(&site.rect) {
                return Some(site);
            }
        }
        let fits = self.scratch.verdicts[index].get(cell).unwrap_or_else(|| {
            let fits = self.test_ground(kind, &site.rect, roll);
            self.scratch.verdicts[index].set(cell, fits)
        });
        fits.then_some(site)
    }

    /// Makes the ground under `rect`, piece by piece, until one fails.
    fn test_ground(&mut self, kind: &Kind, rect: &Rect, roll: u64) -> bool {
        let size = rect.size();
        // Most large sites fail at their corner, which is far cheaper to make.
        if size[0] * size[1] > 256 {
            self.ground.fill(self.ground_scratch, Window::new(rect.min, [1, 1]), Stage::Biome, &mut self.scratch.piece);
            if roll >= kind.odds[usize::from(self.scratch.piece.biome[0])] {
                return false;
            }
        }
        Window::new(rect.min, size).parts([PIECE; 2]).all(|(start, mut piece)| {
            // Pieces overlap by a tile, so that every step between two tiles lies in one.
            piece.size = [0, 1].map(|axis| (PIECE + 1).min(size[axis] - start[axis]));
            self.ground.fill(self.ground_scratch, piece, Stage::Biome, &mut self.scratch.piece);
            (start != [0, 0] || roll < kind.odds[usize::from(self.scratch.piece.biome[0])])
                && self.suits(kind, &self.scratch.piece, rect)
        })
    }

    /// Whether nothing that the sheet shows of `rect` speaks against the kind.
    #[inline]
    fn suits(&self, kind: &Kind, sheet: &Sheet, rect: &Rect) -> bool {
        let Some([columns, rows]) = sheet.window.within(rect) else { return true };
        let span = |row: usize| row * sheet.window.size[0] + columns.start..row * sheet.window.size[0] + columns.end;
        if !rows.clone().all(|row| sheet.biome[span(row)].iter().all(|&biome| kind.allowed[usize::from(biome)])) {
            return false;
        }
        let Some(slope) = kind.max_slope.filter(|_| sheet.window.stride == 1) else { return true };
        let are_level = |these: &[f32], those: &[f32]| {
            these.iter().zip(those).all(|(this, that)| (this - that).abs() * self.structures.height_scale <= slope)
        };
        rows.clone().all(|row| {
            let heights = &sheet.height[span(row)];
            are_level(heights, &heights[1..]) && (row == rows.start || are_level(heights, &sheet.height[span(row - 1)]))
        })
    }
}
