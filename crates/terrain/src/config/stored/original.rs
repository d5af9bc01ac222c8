//! Reading the options of betterterrain.js.

use alloc::collections::BTreeSet;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::File;
use super::table::first_given;
use crate::cache::ChunkCache;
use crate::rules::SUM_TOLERANCE;
use crate::{Config, Formula, Model};

/// The tiles that betterterrain.js keeps in memory by default.
const DEFAULT_CACHED_TILES: u64 = 50_000;

impl File {
    /// The model and the settings of a file without a version.
    pub(super) fn take_original(&mut self) -> Result<Config, String> {
        // 1. A file that only lacks its version must not be misread as the original's.
        if let Some(field) =
            first_given!(self: height_only height_scale chunk_size cache_bytes base landscape formula placements)
        {
            return Err(format!("`{field}` belongs to version 1 of the format; add `version` with the value 1"));
        }
        let contents = [
            ("biomes", self.biomes.as_ref().is_some_and(|table| !table.0.is_empty())),
            ("structures", self.structures.as_ref().is_some_and(|table| !table.0.is_empty())),
        ];
        if let Some((field, _)) = contents.into_iter().find(|field| field.1)
            && self.biomemap.as_ref().is_none_or(Vec::is_empty)
            && self.onlyheight != Some(true)
        {
            return Err(format!(
                "there are `{field}` but no `version`; add `version = 1`, or a `biomemap` if these are options of betterterrain.js"
            ));
        }

        // 2. Rename the options.
        let default = Formula::default();
        let rows = self.biomemap.take().into_iter().flatten();
        let mut config = Config::new(Formula {
            wavelength: self.freq.unwrap_or(default.wavelength),
            continent_scale: self.continentfreq.unwrap_or(default.continent_scale),
            moisture_scale: self.moisturefreq.unwrap_or(default.moisture_scale),
            ripple_weight: self.initialripple.unwrap_or(default.ripple_weight),
            continent_weight: self.continentmult.unwrap_or(default.continent_weight),
            moisture_weight: self.moistureweight.unwrap_or(default.moisture_weight),
            exponent: self.exponent.unwrap_or(default.exponent),
            invert: self.invert.unwrap_or(default.invert),
            biome_map: rows.map(|row| row.into_iter().map(|name| name.0).collect()).collect(),
        });
        config.height_only = self.onlyheight.unwrap_or(false);
        config.chunk_size = self.chunksize.map_or(config.chunk_size, |size| size.0);

        // 3. The original limits its cache in tiles, and we in bytes.
        let tiles_in_chunk = u64::from(config.chunk_size.max(1)).pow(2);
        let chunks = self.clearmemoryamount.map_or(DEFAULT_CACHED_TILES, |tiles| tiles.0) / tiles_in_chunk;
        let bytes = chunks.max(1).saturating_mul(ChunkCache::slot_bytes(config.chunk_size));
        config.cache_bytes = Some(bytes.min(ChunkCache::MAX_BYTES));
        Ok(config)
    }
}

/// Removes what betterterrain.js lets pass and `Terrain::new` does not: biomes and child tiles that never apply.
pub(super) fn drop_unused_biomes(config: &mut Config) {
    let Model::Formula(formula) = &config.model else { return };
    let mapped: BTreeSet<_> = formula.biome_map.iter().flatten().collect();
    // Child tiles replace only the map's own biomes, never other child tiles.
    for (_, biome) in config.biomes.iter_mut().filter(|(name, _)| !mapped.contains(name)) {
        biome.child_tiles.clear();
    }
    let children: BTreeSet<_> =
        config.biomes.values().flat_map(|biome| &biome.child_tiles).map(|child| child.name.clone()).collect();
    config.biomes.retain(|name, _| mapped.contains(name) || children.contains(name));
}

/// Turns each list of chances that sums past 100 into the shares that it gives in betterterrain.js, where an entry
/// takes its chance of what those before it have left. A structure's chance stops at 100.
pub(super) fn share_out_chances(config: &mut Config) {
    for biome in config.biomes.values_mut() {
        for list in [&mut biome.child_tiles, &mut biome.child_entities] {
            let is_over = list.iter().map(|share| share.chance).sum::<f64>() > 100.0 + SUM_TOLERANCE;
            // A negative chance stays as it is, for `Terrain::new` to name.
            if is_over && list.iter().all(|share| share.chance >= 0.0) {
                let mut left = 100.0;
                for share in list {
                    share.chance = (left * share.chance / 100.0).min(left);
                    left -= share.chance;
                }
            }
        }
        for share in &mut biome.structures {
            share.chance = share.chance.clamp(f64::MIN, 100.0);
        }
    }
}
