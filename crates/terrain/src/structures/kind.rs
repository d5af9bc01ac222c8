//! One structure of a config, checked and turned into numbers.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;
use alloc::{format, vec};

use super::habitat::{allowed_biomes, check_listings};
use super::plan::{Plan, plans};
use super::{MAX_SIDE, Site};
use crate::cells::Cells;
use crate::chance::{Dice, ROLLS, mix, scale};
use crate::error::{Key, check_option, mistake};
use crate::ground::Ground;
use crate::math::per_axis;
use crate::names::Names;
use crate::rect::Rect;
use crate::sheet::Sheet;
use crate::{Config, Id, Rotation, Structure, TerrainError};

/// Keeps a cell's side in a `u32`. Anything rarer than one to a cell leaves some of them empty.
const MAX_CELL_SIDE: f64 = (1 << 24) as f64;
/// The most structures of a kind that lie over a tile, on average. The time to make a tile goes with it.
const MAX_LAYERS: f64 = 64.0;

/// The one place in a cell where a structure may stand, before the ground is looked at.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub(super) cell: [i64; 2],
    /// Its top left tile.
    pub(super) origin: [i64; 2],
    /// It is taken if this is below the [`Kind::odds`] of the biome at `origin`.
    pub(super) roll: u64,
}

#[derive(Debug)]
pub(super) struct Kind {
    pub(super) id: Id,
    pub(super) items: BTreeSet<Id>,
    plans: Vec<Plan>,
    /// The most tiles that it covers along each axis, however it is turned.
    pub(super) extent: [u32; 2],
    /// `None` if it may overlap.
    distance: Option<u32>,
    rotate: bool,
    pub(super) max_slope: Option<f32>,
    #[cfg(feature = "edition-2")]
    pub(super) is_levelled: bool,
    /// By raw biome id: whether it may stand there.
    pub(super) allowed: Vec<bool>,
    /// By raw biome id: the share of candidates that are taken, in units of 2^-32.
    pub(super) odds: Vec<u64>,
    /// The highest of `odds`, by which most candidates are dropped before any ground is made.
    best_odds: u64,
    /// `None` if no biome lists it.
    pub(super) cells: Option<Cells>,
    dice: Dice,
}

impl Kind {
    pub(super) fn new(
        name: &str,
        structure: &Structure,
        config: &Config,
        ground: &Ground,
        names: &mut Names,
    ) -> Result<Self, TerrainError> {
        // 1. Check its own options.
        let path = format!("structures.{}", Key(name));
        let id = names.add(format_args!("structures.{}", Key(name)), name)?;
        let plans = plans(&path, structure, names)?;
        let distance =
            check_option(format_args!("{path}.required_distance"), structure.required_distance, [0, MAX_SIDE])?;
        if let Some(slope) = structure.max_slope {
            check_option(format_args!("{path}.max_slope"), slope, [0.0, 1e6])?;
        }

        // 2. Find its chance in each biome, as a share of the tiles.
        let mut chances = vec![0.0; ground.biome_count + 1];
        for (biome, listing) in &config.biomes {
            let sum: f64 = listing.structures.iter().filter(|entry| entry.name == name).map(|entry| entry.chance).sum();
            chances[names.find(biome).map_or(0, |id| id.raw().into())] = sum / 100.0;
        }

        let best = chances.iter().fold(0.0, |best: f64, &chance| best.max(chance));
        let allowed = allowed_biomes(&path, structure, &chances, ground, names)?;
        check_listings(name, structure, config)?;

        // 3. Refuse a pile of overlapping structures that would take too long to make.
        let [width, height] = per_axis(|axis| plans.iter().map(|plan| plan.size[axis]).max().unwrap_or(1));
        let longest = width.max(height);
        let extent = if structure.rotate { [longest; 2] } else { [width, height] };
        let most = MAX_LAYERS / f64::from(extent[0] * extent[1]);
        if structure.allow_overlap && best.min(1.0) > most {
            let problem = format_args!(
                "would lie more than {MAX_LAYERS} deep; lower its chance to {} or forbid overlap",
                most * 100.0
            );
            return Err(mistake(path, problem));
        }

        // 4. Size the cells so that the best biome takes about every candidate. A cell is at least half as wide again
        //    as the structure needs, so that a crowd has room to jitter and does not stand in rows.
        let tightest = if structure.allow_overlap { 1 } else { (3 * (longest + distance)).div_ceil(2) };
        let side = libm::floor(libm::sqrt(1.0 / best)).min(MAX_CELL_SIDE).max(tightest.into());
        let odds = |chance: f64| ((chance * side * side).min(1.0) * ROLLS) as u64;
        let dice = Dice(config.seed).named("structures").named(name);
        Ok(Self {
            id,
            items: plans.iter().flat_map(|plan| &plan.items).filter_map(|&item| Id::from_raw(item)).collect(),
            plans,
            extent,
            distance: (!structure.allow_overlap).then_some(distance),
            rotate: structure.rotate,
            max_slope: structure.max_slope,
            #[cfg(feature = "edition-2")]
            is_levelled: structure.level_ground && !structure.allow_overlap,
            allowed,
            odds: chances.iter().map(|&chance| odds(chance)).collect(),
            best_odds: odds(best.max(0.0)),
            cells: (best > 0.0).then_some(Cells { side: side as i64, dice: dice.numbered(0) }),
            dice,
        })
    }

    /// The rectangle that holds any variant that a seed may pick, uncropped.
    pub(super) fn bounds(&self, origin: [i64; 2], rotation: Rotation) -> Rect {
        let mut size = [1; 2];
        let mut weight = 0.0;
        for plan in &self.plans {
            // A variant that weighs nothing is never picked.
            if plan.weight_so_far > weight {
                size = per_axis(|axis| size[axis].max(plan.size[axis]));
                weight = plan.weight_so_far;
            }
        }
        Rect::new(origin, rotation.turn_size(size))
    }

    /// A key that sorts the largest first, and last those that may overlap.
    pub(super) fn precedence(&self) -> (bool, i64) {
        (self.may_overlap(), -i64::from(self.extent[0] * self.extent[1]))
    }

    pub(super) fn may_overlap(&self) -> bool {
        self.distance.is_none()
    }

    pub(super) fn canvas_len(&self) -> usize {
        self.plans.iter().map(Plan::canvas_len).max().unwrap_or(0)
    }

    /// How many tiles must lie between this kind and another, or `None` if they may overlap.
    pub(super) fn gap(&self, other: &Self) -> Option<i64> {
        Some(self.distance?.max(other.distance?).into())
    }

    /// The candidates that may reach into `rect`.
    #[inline]
    pub(super) fn candidates(&self, rect: Rect) -> impl Iterator<Item = Candidate> {
        let origins = Rect { min: per_axis(|axis| rect.min[axis] - i64::from(self.extent[axis]) + 1), ..rect };
        // Only a structure that may overlap reaches out of its cell.
        let searched = if self.may_overlap() { origins } else { rect };
        self.cells.into_iter().flat_map(move |cells| {
            let all = cells.meeting(searched).filter_map(move |(cell, corner)| self.candidate_in(cells, cell, corner));
            all.filter(move |candidate| origins.holds(&Rect::point(candidate.origin)))
        })
    }

    /// The candidate of one cell.
    #[cfg(feature = "edition-2")]
    pub(super) fn candidate(&self, cell: [i64; 2]) -> Option<Candidate> {
        let cells = self.cells?;
        self.candidate_in(cells, cell, [cell[0] * cells.side + cells.shift(cell[1]), cell[1] * cells.side])
    }

    /// `corner` is the cell's first tile.
    #[inline]
    fn candidate_in(&self, cells: Cells, cell: [i64; 2], corner: [i64; 2]) -> Option<Candidate> {
        // The structure and its required distance stay inside the cell, and what is left is room to jitter.
        let taken = |axis: usize| self.distance.map_or(1, |distance| self.extent[axis] + distance);
        let bits = cells.dice.roll(cell);
        let jitter = |axis: usize| i64::from(scale((bits >> (32 * axis)) as u32, cells.side as u32 - taken(axis) + 1));
        let roll = mix(bits) >> 32;
        (roll < self.best_odds).then(|| Candidate { cell, origin: per_axis(|axis| corner[axis] + jitter(axis)), roll })
    }

    /// The site at an origin, unless its shape is empty. `index` is the kind's own, and `turn` overrides the rolled
    /// one.
    #[inline]
    pub(super) fn site(
        &self,
        index: usize,
        origin: [i64; 2],
        turn: Option<Rotation>,
        canvas: &mut [u16],
    ) -> Option<Site> {
        if !Rect::point(origin).is_in_world() {
            return None;
        }
        // The low half of the roll picks the variant, and its top two bits the turn.
        let bits = self.dice.roll(origin);
        let pick = f64::from(bits as u32) / ROLLS * self.plans.last()?.weight_so_far;
        let variant = self.plans.partition_point(|plan| plan.weight_so_far <= pick).min(self.plans.len() - 1);
        let rotation = turn.unwrap_or(Rotation::ALL[if self.rotate { (bits >> 62) as usize } else { 0 }]);
        // A function may crop its canvas, so only drawing tells the size.
        let ([width, height], _) = self.plans[variant].cells(self.dice, origin, canvas);
        let size = rotation.turn_size([width, height]);
        (width > 0 && height > 0).then(|| Site {
            kind: index,
            variant,
            rotation,
            rect: Rect::new(origin, size),
            level: 0.0,
        })
    }

    /// Writes the part of a site that lies on the sheet. Empty cells leave the items under them.
    pub(super) fn stamp(&self, site: &Site, canvas: &mut [u16], sheet: &mut Sheet) {
        let Some([columns, rows]) = sheet.window.within(&site.rect) else { return };
        let plan = &self.plans[site.variant];
        let (size, cells) = plan.cells(self.dice, site.rect.min, canvas);
        let [right, bottom] = per_axis(|axis| i64::from(size[axis]) - 1);
        let pitch = i64::from(plan.size[0]);
        // The cell of the top left tile, and how far the cell moves for a tile along each axis.
        let (first, across, down) = match site.rotation {
            Rotation::None => (0, 1, pitch),
            Rotation::Quarter => (bottom * pitch, -pitch, 1),
            Rotation::Half => (bottom * pitch + right, -1, -pitch),
            Rotation::ThreeQuarters => (right, pitch, -1),
        };
        // Turning a shape only changes the order in which its cells are read.
        for row in rows {
            let [x, y] = sheet.window.place([columns.start, row]);
            let mut cell = first + (x - site.rect.min[0]) * across + (y - site.rect.min[1]) * down;
            let span = sheet.window.span(row, &columns);
            for (item, structure) in sheet.item[span.clone()].iter_mut().zip(&mut sheet.structure[span]) {
                *structure = self.id.raw();
                *item = if cells[cell as usize] == 0 { *item } else { cells[cell as usize] };
                cell += across * sheet.window.stride;
            }
        }
    }
}
