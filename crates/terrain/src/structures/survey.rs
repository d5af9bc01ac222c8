//! Which candidates stand.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use super::kind::{Candidate, Kind};
use super::{Site, Structures, Verdict};
use crate::ground::{Ground, GroundScratch};
use crate::math::per_axis;
use crate::memo::Memo;
use crate::rect::Rect;
use crate::sheet::{Sheet, Stage};
use crate::window::Window;

/// The side of the pieces in which ground off the sheet is tested.
pub(super) const PIECE: usize = 48;
/// The area, in tiles, above which a site's corner is tested before the rest.
const LARGE_SITE: usize = 256;

/// The memory in which a reader places structures.
pub(crate) struct SurveyScratch {
    /// Ground that a site covers and the reader's own sheet does not.
    pub(super) piece: Sheet,
    canvas: Box<[u16]>,
    /// For each kind, whether a cell's candidate fits, where that took ground of its own to tell.
    verdicts: Vec<Memo<Verdict, 16>>,
    /// The floors of placements, by their origins.
    #[cfg(feature = "edition-2")]
    pub(super) fixed_levels: Memo<f32, 7>,
    #[cfg(feature = "edition-2")]
    pub(super) roads: super::roads::RoadScratch,
}

impl SurveyScratch {
    pub(crate) fn new(structures: &Structures, ground: &Ground) -> Self {
        Self {
            piece: Sheet::new((PIECE + 1) * (PIECE + 1), ground),
            canvas: vec![0; structures.canvas_len].into(),
            verdicts: structures.kinds.iter().map(|_| Memo::new()).collect(),
            #[cfg(feature = "edition-2")]
            fixed_levels: Memo::new(),
            #[cfg(feature = "edition-2")]
            roads: super::roads::RoadScratch::new(
                structures.roads.map_or(0, |_| crate::reader::SHEET.iter().product()),
            ),
        }
    }
}

/// One reader's view of which structures stand where.
pub(crate) struct Survey<'a> {
    pub(crate) structures: &'a Structures,
    pub(crate) ground: &'a Ground,
    pub(crate) ground_scratch: &'a mut GroundScratch,
    pub(crate) scratch: &'a mut SurveyScratch,
}

impl Survey<'_> {
    /// Writes the structures and items of a sheet that has its biomes, and tells whether there are any.
    pub(crate) fn fill(&mut self, sheet: &mut Sheet) -> bool {
        let window = sheet.window;
        let structures = self.structures;
        let mut is_built_on = false;
        sheet.item[..window.len()].fill(0);
        sheet.structure[..window.len()].fill(0);
        // In order of precedence, so that those which may overlap are stamped last, on top.
        for (index, kind) in structures.kinds.iter().enumerate() {
            // Where samples lie further apart than cells, most cells meet none. Then only those at a sample are tried.
            let is_sparse = kind.cells.is_some_and(|cells| window.stride > cells.side + i64::from(kind.extent[0]));
            for (_, part) in window.parts(if is_sparse { [1, 1] } else { window.size }) {
                kind.candidates(part.bounds()).for_each(|candidate| {
                    // A candidate that covers no sample need not be judged.
                    if part.within(&Rect::new(candidate.origin, kind.extent)).is_some()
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

    /// The fixed sites of a kind.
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
        for candidate in self.structures.kinds[kind].candidates(rect).filter(|candidate| wanted(candidate.origin)) {
            // Candidates are found by the kind's largest variant, so a smaller one may fall short of the rectangle.
            if let Some(site) = self.standing(kind, candidate, None).filter(|site| site.rect.meets(&rect)) {
                visit(&site);
            }
        }
    }

    /// The site of a candidate that fits and keeps its distance from all that take precedence.
    #[inline]
    pub(super) fn standing(&mut self, index: usize, candidate: Candidate, known: Option<&Sheet>) -> Option<Site> {
        let site = self.fitting(index, candidate, known)?;
        let structures = self.structures;
        // Placements win over everything that chance puts down.
        if structures.fixed.iter().any(|fixed| structures.clash(&site, fixed)) {
            return None;
        }
        // A rival need only fit, not stand. Asking whether it stands would lead on to its own rivals, and to theirs.
        for (earlier, kind) in structures.kinds[..index].iter().enumerate() {
            let Some(gap) = kind.gap(&structures.kinds[index]) else { continue };
            for rival in kind.candidates(site.rect.grown(gap)) {
                if self.fitting(earlier, rival, known).is_some_and(|rival| structures.clash(&site, &rival)) {
                    return None;
                }
            }
        }
        // Smaller structures keep off the roads.
        #[cfg(feature = "edition-2")]
        if structures.roads.is_some_and(|roads| roads.kind < index) && self.is_on_road(&site.rect) {
            return None;
        }
        Some(site)
    }

    /// The site of a candidate, if the ground there suits it.
    ///
    /// `known` only saves time: it settles a site that lies on it, and may refuse one that lies across its edge.
    #[inline]
    fn fitting(
        &mut self,
        index: usize,
        Candidate { cell, origin, roll }: Candidate,
        known: Option<&Sheet>,
    ) -> Option<Site> {
        // The second landscape has been graded by now, so the sheet no longer shows what a site is judged on.
        let known = known.filter(|_| !self.ground.is_second());

        // 1. The biome at the origin sets the odds. This refuses most candidates, before a shape is drawn.
        let kind = &self.structures.kinds[index];
        let corner = known.and_then(|sheet| {
            let [x, y] = sheet.window.within(&Rect::point(origin))?;
            Some(sheet.biome[y.start * sheet.window.size[0] + x.start])
        });
        if corner.is_some_and(|biome| roll >= kind.odds[usize::from(biome)]) {
            return None;
        }

        // 2. Test as much of the site as the known sheet shows.
        let site = kind.site(index, origin, None, &mut self.scratch.canvas).filter(|site| site.rect.is_in_world())?;
        if let Some(sheet) = known {
            if !self.suits(kind, sheet, &site.rect) {
                return None;
            }
            // The sheet showed every tile of it, so nothing is left to test.
            if sheet.window.stride == 1 && sheet.window.bounds().holds(&site.rect) {
                return Some(site);
            }
        }

        // 3. Make the ground under it. Every chunk that it touches asks the same, so the answer is remembered.
        let verdict = self.scratch.verdicts[index].get(cell).unwrap_or_else(|| {
            let verdict = self.verdict(kind, &site.rect, roll);
            self.scratch.verdicts[index].set(cell, verdict)
        });
        verdict.map(|level| Site { level, ..site })
    }

    fn verdict(&mut self, kind: &Kind, rect: &Rect, roll: u64) -> Verdict {
        #[cfg(feature = "edition-2")]
        if self.ground.is_second() {
            return self.judge(kind, rect, roll);
        }
        self.test_ground(kind, rect, roll).then_some(0.0)
    }

    /// Makes the ground under `rect`, piece by piece, until one fails.
    fn test_ground(&mut self, kind: &Kind, rect: &Rect, roll: u64) -> bool {
        let size = rect.size();
        // Most large sites fail at their corner, which is far cheaper to make.
        if size[0] * size[1] > LARGE_SITE {
            self.ground.fill(self.ground_scratch, Window::new(rect.min, [1, 1]), Stage::Biome, &mut self.scratch.piece);
            if roll >= kind.odds[usize::from(self.scratch.piece.biome[0])] {
                return false;
            }
        }
        Window::new(rect.min, size).parts([PIECE; 2]).all(|(start, mut piece)| {
            // Pieces overlap by a tile, so that every step between two tiles lies in one.
            piece.size = per_axis(|axis| (PIECE + 1).min(size[axis] - start[axis]));
            self.ground.fill(self.ground_scratch, piece, Stage::Biome, &mut self.scratch.piece);
            // Only the first piece holds the origin, whose biome sets the odds.
            let beats_odds = start != [0, 0] || roll < kind.odds[usize::from(self.scratch.piece.biome[0])];
            beats_odds && self.suits(kind, &self.scratch.piece, rect)
        })
    }

    /// Whether nothing that the sheet shows of `rect` speaks against the kind.
    #[inline]
    fn suits(&self, kind: &Kind, sheet: &Sheet, rect: &Rect) -> bool {
        let Some([columns, rows]) = sheet.window.within(rect) else { return true };
        let span = |row: usize| sheet.window.span(row, &columns);
        if !rows.clone().all(|row| sheet.biome[span(row)].iter().all(|&biome| kind.allowed[usize::from(biome)])) {
            return false;
        }
        // A slope is between neighbouring tiles, which a coarse sheet does not show.
        let Some(slope) = kind.max_slope.filter(|_| sheet.window.stride == 1) else { return true };
        let are_level = |these: &[f32], those: &[f32]| {
            these.iter().zip(those).all(|(this, that)| (this - that).abs() * self.structures.height_scale <= slope)
        };
        rows.clone().all(|row| {
            let heights = &sheet.height[span(row)];
            // Each tile against the one to its right, and the one above.
            are_level(heights, &heights[1..]) && (row == rows.start || are_level(heights, &sheet.height[span(row - 1)]))
        })
    }
}
