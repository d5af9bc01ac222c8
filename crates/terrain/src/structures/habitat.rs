//! The biomes that a structure may stand in.

use alloc::vec;
use alloc::vec::Vec;

use crate::config::is_default_biome;
use crate::error::{Key, mistake};
use crate::ground::Ground;
use crate::names::Names;
use crate::{Config, Structure, TerrainError};

/// By raw biome id: whether a structure may stand there. `chances` are those of the biomes that list it.
pub(super) fn allowed_biomes(
    path: &str,
    structure: &Structure,
    chances: &[f64],
    ground: &Ground,
    names: &Names,
) -> Result<Vec<bool>, TerrainError> {
    let mut allowed = vec![false; chances.len()];
    let Some(biomes) = &structure.biomes else {
        // By default, where it is listed. Parents and children count too, or one child tile would refuse a whole site.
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
        // Only biomes have a place in `allowed`, so the name of an item is unknown here too.
        let Some(is_allowed) = names.find(name).and_then(|id| allowed.get_mut(usize::from(id.raw()))) else {
            let known = names.all[..ground.biome_count].join(", ");
            let problem = format_args!("names the unknown biome {name:?}; use one of {known}");
            return Err(mistake(format_args!("{path}.biomes[{n}]"), problem));
        };
        *is_allowed = true;
    }
    Ok(allowed)
}

/// Refuses a biome that lists a structure which may not stand in it. The default biomes may, if another is left.
pub(super) fn check_listings(name: &str, structure: &Structure, config: &Config) -> Result<(), TerrainError> {
    let Some(allowed) = &structure.biomes else { return Ok(()) };
    // Each biome that lists it, with the place of that entry for the error's path.
    let listings = config.biomes.iter().filter_map(|(biome, listing)| {
        Some((biome, listing, listing.structures.iter().position(|entry| entry.name == name)?))
    });
    let has_home = listings.clone().any(|(biome, ..)| allowed.contains(biome));
    for (biome, listing, n) in listings {
        if !(allowed.contains(biome) || (has_home && is_default_biome(biome, listing))) {
            let problem = format_args!("never applies; remove it, or add {biome:?} to structures.{}.biomes", Key(name));
            return Err(mistake(format_args!("biomes.{}.structures[{n}]", Key(biome)), problem));
        }
    }
    Ok(())
}
