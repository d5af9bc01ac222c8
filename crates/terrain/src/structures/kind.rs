//! One structure of a config, checked and turned into numbers.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;
use alloc::{format, vec};

use super::{Canvas, Site};
use crate::cells::Cells;
use crate::chance::{Dice, scale};
use crate::config::{Draw, Form, is_default_biome};
use crate::error::{Key, check_grid, check_option, check_size, mistake};
use crate::ground::Ground;
use crate::names::Names;
use crate::rect::Rect;
use crate::sheet::Sheet;
use crate::{Chance, Config, Id, Rotation, Structure, TerrainError};

const MAX_SIDE: u32 = 1024;
/// Keeps a cell's side in a `u32`. Anything rarer than one to a cell leaves some of them empty.
const MAX_CELL_SIDE: f64 = (1 << 24) as f64;
/// The most structures of a kind that lie over a tile, on average. The time to make a tile goes with it.
const MAX_LAYERS: f64 = 64.0;

#[derive(Debug)]
struct Plan {
    size: [u32; 2],
    /// The raw ids of a grid's cells, or of the items that a function may use.
    items: Vec<u16>,
    draw: Option<Draw>,
    /// The sum of the weights up to and including this one's.
    weight_so_far: f64,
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
    /// By raw biome id: whether it may stand there.
    pub(super) allowed: Vec<bool>,
    /// By raw biome id: the share of candidates that are taken, in units of 2^-32.
    pub(super) odds: Vec<u64>,
    best_odds: u64,
    /// `None` if no biome lists it.
    pub(super) cells: Option<Cells>,
    dice: Dice,
}

impl Plan {
    fn new(path: &str, form: &Form, weight_so_far: f64, names: &mut Names) -> Result<Self, TerrainError> {
        let mut items = Vec::new();
        match form {
            Form::Grid(rows) => {
                let size = check_grid(path, rows, MAX_SIDE as usize)?.map(|side| side as u32);
                for (y, row) in rows.iter().enumerate() {
                    for (x, name) in row.iter().enumerate() {
                        items.push(if name.is_empty() {
                            0
                        } else {
                            names.add(format_args!("{path}[{y}][{x}]"), name)?.raw()
                        });
                    }
                }
                Ok(Self { size, items, draw: None, weight_so_far })
            }
            Form::Function { size, items: listed, draw } => {
                check_size(path, size.map(|side| side as usize), MAX_SIDE as usize)?;
                for (n, name) in listed.iter().enumerate() {
                    items.push(names.add(format_args!("{path}.items[{n}]"), name)?.raw());
                }
                Ok(Self { size: *size, items, draw: Some(draw.clone()), weight_so_far })
            }
        }
    }

    /// The size and the cells of the shape at `origin`. Rows are as far apart as the plan is wide.
    fn cells<'a>(&'a self, dice: Dice, origin: [i64; 2], canvas: &'a mut [u16]) -> ([u32; 2], &'a [u16]) {
        let Some(draw) = &self.draw else { return (self.size, &self.items) };
        let cells = &mut canvas[..(self.size[0] * self.size[1]) as usize];
        cells.fill(0);
        let (place, chance) = (origin.map(|at| at as i32), Chance::new(dice.numbered(1), origin));
        let mut canvas =
            Canvas { place, chance, size: self.size, pitch: self.size[0] as usize, items: &self.items, cells };
        draw.0(&mut canvas);
        (canvas.size, canvas.cells)
    }
}

fn plans(path: &str, structure: &Structure, names: &mut Names) -> Result<Vec<Plan>, TerrainError> {
    let (mut plans, mut weight) = (Vec::new(), 0.0);
    for (n, variant) in structure.variants.iter().enumerate() {
        let long_path = format!("{path}.variants[{n}]");
        weight += check_option(format_args!("{long_path}.weight"), variant.weight, [0.0, 1e6])?;
        let path = match variant.shape.0 {
            Form::Grid(_) if structure.variants.len() == 1 => format!("{path}.data"),
            Form::Grid(_) => format!("{long_path}.data"),
            Form::Function { .. } => format!("{long_path}.shape"),
        };
        plans.push(Plan::new(&path, &variant.shape.0, weight, names)?);
    }
    if weight == 0.0 {
        return Err(mistake(format_args!("{path}.variants"), "has none with a weight above 0; add one"));
    }
    Ok(plans)
}

/// Where a structure may stand, given the `chances` of the biomes that list it.
fn allowed(
    path: &str,
    structure: &Structure,
    chances: &[f64],
    ground: &Ground,
    names: &Names,
) -> Result<Vec<bool>, TerrainError> {
    let mut allowed = vec![false; chances.len()];
    let Some(biomes) = &structure.biomes else {
        allowed.iter_mut().zip(chances).for_each(|(allowed, &chance)| *allowed = chance > 0.0);
        for rule in &ground.child_tiles.all {
            let pair = [rule.biome, rule.result].map(usize::from);
            if pair.iter().any(|&biome| chances[biome] > 0.0) {
                pair.iter().for_each(|&biome| allowed[biome] = true);
            }
        }
        return Ok(allowed);
    };
    for (n, name) in biomes.iter().enumerate() {
        *names.find(name).and_then(|id| allowed.get_mut(usize::from(id.raw()))).ok_or_else(|| {
            let problem = format_args!(
                "names the unknown biome {name:?}; use one of {}",
                names.all[..ground.biome_count].join(", ")
            );
            mistake(format_args!("{path}.biomes[{n}]"), problem)
        })? = true;
    }
    Ok(allowed)
}

/// Refuses a biome that lists a structure which may not stand in it. The default biomes may, if another is left.
fn check_listings(name: &str, structure: &Structure, config: &Config) -> Result<(), TerrainError> {
    let Some(allowed) = &structure.biomes else { return Ok(()) };
    let listings = config.biomes.iter().filter_map(|(biome, listing)| {
        Some((biome, listing, listing.structures.iter().position(|entry| entry.name == name)?))
    });
    let has_home = listings.clone().any(|(biome, ..)| allowed.contains(biome));
    for (biome, listing, n) in listings {
        if !(allowed.contains(biome) || has_home && is_default_biome(biome, listing)) {
            let problem = format_args!("never applies; remove it, or add {biome:?} to structures.{}.biomes", Key(name));
            return Err(mistake(format_args!("biomes.{}.structures[{n}]", Key(biome)), problem));
        }
    }
    Ok(())
}

impl Kind {
    pub(super) fn new(
        name: &str,
        structure: &Structure,
        config: &Config,
        ground: &Ground,
        names: &mut Names,
    ) -> Result<Self, TerrainError> {
        let path = format!("structures.{}", Key(name));
        let id = names.add(format_args!("structures.{}", Key(name)), name)?;
        let plans = plans(&path, structure, names)?;
        let distance =
            check_option(format_args!("{path}.required_distance"), structure.required_distance, [0, MAX_SIDE])?;
        if let Some(slope) = structure.max_slope {
            check_option(format_args!("{path}.max_slope"), slope, [0.0, 1e6])?;
        }
        let mut chances = vec![0.0; ground.biome_count + 1];
        for (biome, listing) in &config.biomes {
            let sum: f64 = listing.structures.iter().filter(|entry| entry.name == name).map(|entry| entry.chance).sum();
            chances[names.find(biome).map_or(0, |id| id.raw().into())] = sum / 100.0;
        }

        let [width, height] = [0, 1].map(|axis| plans.iter().map(|plan| plan.size[axis]).max().unwrap_or(1));
        let longest = width.max(height);
        let best = chances.iter().fold(0.0, |best: f64, &chance| best.max(chance));
        let allowed = allowed(&path, structure, &chances, ground, names)?;
        check_listings(name, structure, config)?;
        let extent = if structure.rotate { [longest; 2] } else { [width, height] };
        let most = MAX_LAYERS / f64::from(extent[0] * extent[1]);
        if structure.allow_overlap && best.min(1.0) > most {
            let problem = format_args!(
                "would lie more than {MAX_LAYERS} deep; lower its chance to {} or forbid overlap",
                most * 100.0
            );
            return Err(mistake(path, problem));
        }
        // Half as much again as it needs leaves room to stray, so that a crowd does not stand in ranks.
        let tightest = if structure.allow_overlap { 1 } else { (3 * (longest + distance)).div_ceil(2) };
        let side = libm::floor(libm::sqrt(1.0 / best)).min(MAX_CELL_SIDE).max(tightest.into());
        let odds = |chance: f64| ((chance * side * side).min(1.0) * 4_294_967_296.0) as u64;
        let dice = Dice(config.seed).named("structures").named(name);
        Ok(Self {
            id,
            items: plans.iter().flat_map(|plan| &plan.items).filter_map(|&item| Id::from_raw(item)).collect(),
            plans,
            extent,
            distance: (!structure.allow_overlap).then_some(distance),
            rotate: structure.rotate,
            max_slope: structure.max_slope,
            allowed,
            odds: chances.iter().map(|&chance| odds(chance)).collect(),
            best_odds: odds(best.max(0.0)),
            cells: (best > 0.0).then_some(Cells { side: side as i64, dice: dice.numbered(0) }),
            dice,
        })
    }

    /// The rectangle that holds any variant that a seed may pick, uncropped.
    pub(super) fn bounds(&self, origin: [i64; 2], rotation: Rotation) -> Rect {
        let (mut size, mut weight) = ([1; 2], 0.0);
        for plan in &self.plans {
            if plan.weight_so_far > weight {
                (size, weight) = ([0, 1].map(|axis| size[axis].max(plan.size[axis])), plan.weight_so_far);
            }
        }
        size.rotate_left(rotation as usize % 2);
        Rect::new(origin, size)
    }

    pub(super) fn precedence(&self) -> (bool, i64) {
        (self.may_overlap(), -i64::from(self.extent[0] * self.extent[1]))
    }

    pub(super) fn may_overlap(&self) -> bool {
        self.distance.is_none()
    }

    pub(super) fn canvas_len(&self) -> usize {
        let drawn = self.plans.iter().filter(|plan| plan.draw.is_some());
        drawn.map(|plan| (plan.size[0] * plan.size[1]) as usize).max().unwrap_or(0)
    }

    /// How many tiles must lie between this kind and another, or `None` if they may overlap.
    pub(super) fn gap(&self, other: &Self) -> Option<i64> {
        Some(self.distance?.max(other.distance?).into())
    }

    /// The candidates that may reach into `rect`: each one's cell, top left corner, and roll against the odds.
    #[inline]
    pub(super) fn candidates(&self, rect: Rect) -> impl Iterator<Item = ([i64; 2], [i64; 2], u64)> {
        let corners = Rect { min: [0, 1].map(|axis| rect.min[axis] - i64::from(self.extent[axis]) + 1), ..rect };
        let searched = if self.may_overlap() { corners } else { rect };
        self.cells.into_iter().flat_map(move |cells| {
            let taken = self.extent.map(|side| self.distance.map_or(1, |distance| side + distance));
            let slack = taken.map(|taken| cells.side as u32 - taken + 1);
            cells.meeting(searched).filter_map(move |(cell, corner)| {
                let bits = cells.dice.roll(cell);
                let origin =
                    [0, 1].map(|axis| corner[axis] + i64::from(scale((bits >> (32 * axis)) as u32, slack[axis])));
                let roll = crate::chance::mix(bits) >> 32;
                (roll < self.best_odds && corners.holds(&Rect::point(origin))).then_some((cell, origin, roll))
            })
        })
    }

    /// The variant and the turn that belong to a corner. `index` is the kind's own.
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
        let bits = self.dice.roll(origin);
        let pick = f64::from(bits as u32) / 4_294_967_296.0 * self.plans.last()?.weight_so_far;
        let variant = self.plans.partition_point(|plan| plan.weight_so_far <= pick).min(self.plans.len() - 1);
        let rotation = turn.unwrap_or(Rotation::ALL[if self.rotate { (bits >> 62) as usize } else { 0 }]);
        let ([width, height], _) = self.plans[variant].cells(self.dice, origin, canvas);
        let size = if (rotation as u32).is_multiple_of(2) { [width, height] } else { [height, width] };
        (width > 0 && height > 0).then(|| Site { kind: index, variant, rotation, rect: Rect::new(origin, size) })
    }

    /// Writes the part of a site that lies on the sheet. Empty cells leave the items under them.
    pub(super) fn stamp(&self, site: &Site, canvas: &mut [u16], sheet: &mut Sheet) {
        let Some([columns, rows]) = sheet.window.within(&site.rect) else { return };
        let plan = &self.plans[site.variant];
        let (size, cells) = plan.cells(self.dice, site.rect.min, canvas);
        let ([right, bottom], pitch) = (size.map(|side| i64::from(side) - 1), i64::from(plan.size[0]));
        // The cell of the top left tile, and how far the cell moves for a tile along each axis.
        let (first, across, down) = match site.rotation {
            Rotation::None => (0, 1, pitch),
            Rotation::Quarter => (bottom * pitch, -pitch, 1),
            Rotation::Half => (bottom * pitch + right, -1, -pitch),
            Rotation::ThreeQuarters => (right, pitch, -1),
        };
        for row in rows {
            let [x, y] = sheet.window.place([columns.start, row]);
            let mut cell = first + (x - site.rect.min[0]) * across + (y - site.rect.min[1]) * down;
            let span = row * sheet.window.size[0] + columns.start..row * sheet.window.size[0] + columns.end;
            for (item, structure) in sheet.item[span.clone()].iter_mut().zip(&mut sheet.structure[span]) {
                *structure = self.id.raw();
                *item = if cells[cell as usize] == 0 { *item } else { cells[cell as usize] };
                cell += across * sheet.window.stride;
            }
        }
    }
}
