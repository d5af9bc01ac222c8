//! The last layer: entities, by chance and on evenly spaced sites.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::fmt::Arguments;

use crate::cells::Cells;
use crate::chance::{Dice, mix32, scale};
use crate::error::{Key, check_option, mistake};
use crate::math::{per_axis, vectorized};
use crate::names::Names;
use crate::rect::Rect;
use crate::rules::{Limits, Rules};
use crate::sheet::Sheet;
use crate::{Config, Id, Landscape, Model, Scatter, TerrainError};

/// The scatter entries of one spacing, which share a jittered grid with one site in each cell.
#[derive(Debug)]
struct Sites {
    cells: Cells,
    /// How many places a site can take along each side of its cell.
    slack: u32,
    rules: Rules,
}

#[derive(Debug)]
pub(crate) struct Entities {
    by_chance: Rules,
    dice: Dice,
    /// From close to sparse, so that the rarer wins a tile.
    scattered: Vec<Sites>,
    /// Every entity that a biome lists.
    pub(crate) ids: Vec<Id>,
}

impl Entities {
    pub(crate) fn new(config: &Config, names: &mut Names) -> Result<Self, TerrainError> {
        // 1. Check each biome's lists, and sort the scatter entries by their spacing.
        let dice = Dice(config.seed).named("entities");
        let mut by_chance = Rules::default();
        let mut by_spacing = BTreeMap::<u32, Rules>::new();
        let biome_ids: Vec<_> = config.biomes.keys().map(|name| names.find(name).map_or(0, Id::raw)).collect();
        let mut ids = Vec::new();
        let mut raw_id = |path: Arguments<'_>, name| names.add(path, name).inspect(|&id| ids.push(id)).map(Id::raw);
        for ((name, biome), id) in config.biomes.iter().zip(biome_ids) {
            for (n, child) in biome.child_entities.iter().enumerate() {
                let path = format_args!("biomes.{}.child_entities[{n}]", Key(name));
                by_chance.add(path, id, raw_id(path, &child.name)?, child.chance)?;
            }
            for (n, entry) in biome.scatter.iter().enumerate() {
                let path = format_args!("biomes.{}.scatter[{n}]", Key(name));
                let spacing = check_option(format_args!("{path}.spacing"), entry.spacing, [1, 4096])?;
                let rules = by_spacing.entry(spacing).or_default();
                let before = rules.all.len();
                rules.add(path, id, raw_id(path, &entry.name)?, entry.chance)?;
                let limits = limits(path, entry, config)?;
                // A chance of 0 has added no rule.
                rules.all[before..].iter_mut().for_each(|rule| rule.limits = limits);
            }
        }

        // 2. Give each spacing a grid. A cell is half as wide again as the spacing, and its site jitters within that
        //    half, so two sites are never nearer than the spacing.
        let sites = |(spacing, mut rules): (u32, Rules)| {
            rules.all.sort_unstable_by_key(|rule| rule.biome);
            let cells = Cells { side: (spacing + spacing.div_ceil(2)).into(), dice: dice.numbered(spacing.into()) };
            Sites { cells, slack: spacing.div_ceil(2) + 1, rules }
        };
        Ok(Self { by_chance, dice, scattered: by_spacing.into_iter().map(sites).collect(), ids })
    }

    /// Needs the biomes and structures of the sheet. `is_built_on` says whether it has any of the latter.
    pub(crate) fn fill(&self, is_built_on: bool, sheet: &mut Sheet) {
        // 1. Roll for each tile.
        let window = sheet.window;
        let len = sheet.window.len();
        let biomes = &sheet.biome[..len];
        let entities = &mut sheet.entity[..len];
        entities.fill(0);
        self.by_chance.apply(self.dice, &window, biomes, entities);

        // 2. Put scattered entities over those.
        for sites in &self.scattered {
            // Where samples lie further apart than cells, only the cell at each sample is tried.
            let most = if window.stride > sites.cells.side { [1, 1] } else { window.size };
            for ([left, top], part) in window.parts(most) {
                sites.meeting(part.bounds()).for_each(|(site, roll)| {
                    let Some([x, y]) = part.within(&Rect::point(site)) else {
                        return;
                    };
                    let index = (top + y.start) * window.size[0] + left + x.start;
                    sheet.entity[index] = sites.choose(sheet, index, roll).unwrap_or(sheet.entity[index]);
                });
            }
        }

        // 3. Nothing stands in a structure's rectangle, or on a road.
        if is_built_on {
            vectorized!(for ((entity, &structure), &item) in
                sheet.entity[..len].iter_mut().zip(&sheet.structure).zip(&sheet.item)
            {
                *entity = if (structure | item) == 0 { *entity } else { 0 };
            });
        }
    }

    /// Visits the scattered entities in `rect`. Each is judged by the sample of the sheet that is `nearest` to it.
    #[cfg(feature = "edition-2")]
    pub(crate) fn each_scattered(
        &self,
        rect: Rect,
        sheet: &Sheet,
        nearest: impl Fn([i64; 2]) -> usize,
        mut visit: impl FnMut(Id, [i64; 2]),
    ) {
        for (number, sites) in self.scattered.iter().enumerate() {
            sites.meeting(rect).filter(|&(site, _)| rect.holds(&Rect::point(site))).for_each(|(site, roll)| {
                let index = nearest(site);
                let is_free = (sheet.structure[index] | sheet.item[index]) == 0;
                // As in `fill`, the rarer wins a tile.
                let takes_it = |rarer: &Sites| {
                    let mut here = rarer.meeting(Rect::point(site));
                    here.any(|(other, roll)| other == site && rarer.choose(sheet, index, roll).is_some())
                };
                if let Some(id) = sites.choose(sheet, index, roll).filter(|_| is_free).and_then(Id::from_raw)
                    && !self.scattered[number + 1..].iter().any(takes_it)
                {
                    visit(id, site);
                }
            });
        }
    }
}

/// The limits of a scatter entry, if it has any.
fn limits(path: Arguments<'_>, entry: &Scatter, config: &Config) -> Result<Option<Limits>, TerrainError> {
    let lowest = check_option(format_args!("{path}.min_height"), entry.min_height.unwrap_or(-1.0), [-1.0, 1.0])?;
    let highest = check_option(format_args!("{path}.max_height"), entry.max_height.unwrap_or(1.0), [lowest, 1.0])?;
    let slope = check_option(format_args!("{path}.max_slope"), entry.max_slope.unwrap_or(1e6), [0.0, 1e6])?;
    if entry.max_slope.is_some() && !matches!(config.model, Model::Landscape(Landscape { edition: 2, .. })) {
        return Err(mistake(format_args!("{path}.max_slope"), "needs the second landscape; set its `edition` to 2"));
    }
    Ok(entry.min_height.or(entry.max_height).or(entry.max_slope).map(|_| Limits { heights: [lowest, highest], slope }))
}

impl Sites {
    /// The site of each cell that meets `rect`, and the roll that picks its entity.
    #[inline]
    fn meeting(&self, rect: Rect) -> impl Iterator<Item = ([i64; 2], u32)> {
        self.cells.meeting(rect).map(|(cell, corner)| {
            // The two quarters in the low half of the roll place the site, and the high half picks its entity.
            let roll = self.cells.dice.roll(cell);
            let bits = [roll as u32, (roll as u32) << 16];
            (per_axis(|axis| corner[axis] + i64::from(scale(bits[axis], self.slack))), mix32((roll >> 32) as u32))
        })
    }

    /// The raw id that a site's roll gives at a sample, if it gives one. The rules are sorted by biome.
    #[inline]
    fn choose(&self, sheet: &Sheet, index: usize, roll: u32) -> Option<u16> {
        let biome = sheet.biome[index];
        let rules = &self.rules.all[self.rules.all.partition_point(|rule| rule.biome < biome)..];
        let rule = rules.iter().take_while(|rule| rule.biome == biome).find(|rule| rule.takes(roll))?;
        let allows = |Limits { heights: [lowest, highest], slope }| {
            (lowest..=highest).contains(&sheet.height[index]) && sheet.slope.get(index).is_none_or(|&own| own <= slope)
        };
        rule.limits.is_none_or(allows).then_some(rule.result)
    }
}
