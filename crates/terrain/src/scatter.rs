//! The last layer: entities, by chance and on evenly spaced sites.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::fmt::Arguments;

use crate::cells::Cells;
use crate::chance::{Dice, mix32, scale};
use crate::error::{Key, check_option};
use crate::math::{per_axis, vectorized};
use crate::names::Names;
use crate::rect::Rect;
use crate::rules::Rules;
use crate::sheet::Sheet;
use crate::{Config, Id, TerrainError};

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
                by_spacing.entry(spacing).or_default().add(path, id, raw_id(path, &entry.name)?, entry.chance)?;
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
                sites.cells.meeting(part.bounds()).for_each(|(cell, corner)| {
                    // The two quarters in the low half of the roll place the site, and the high half picks its entity.
                    let roll = sites.cells.dice.roll(cell);
                    let bits = [roll as u32, (roll as u32) << 16];
                    let site = per_axis(|axis| corner[axis] + i64::from(scale(bits[axis], sites.slack)));
                    let Some([x, y]) = part.within(&Rect::point(site)) else {
                        return;
                    };
                    let index = (top + y.start) * window.size[0] + left + x.start;
                    sites.choose(biomes[index], mix32((roll >> 32) as u32), &mut entities[index]);
                });
            }
        }

        // 3. Nothing stands in a structure's rectangle.
        if is_built_on {
            vectorized!(for (entity, &structure) in entities.iter_mut().zip(&sheet.structure) {
                *entity = if structure == 0 { *entity } else { 0 };
            });
        }
    }
}

impl Sites {
    /// Writes the entity that a site's roll gives in a biome, if it gives one. The rules are sorted by biome.
    #[inline]
    fn choose(&self, biome: u16, roll: u32, entity: &mut u16) {
        let rules = &self.rules.all[self.rules.all.partition_point(|rule| rule.biome < biome)..];
        for rule in rules.iter().take_while(|rule| rule.biome == biome) {
            *entity = if rule.takes(roll) { rule.result } else { *entity };
        }
    }
}
