//! The land that nobody has touched.

use anyhow::{Result, ensure};
use lite_automata::{Chunk, Generator, MaterialId, Materials, Rect, WorldOptions, standard};
use lite_kit::land::Land;
use lite_terrain::{Pocket, Region};

/// The edition of the land in a new game. A save keeps the one that it was begun with.
pub(super) const EDITION: u32 = 2;
/// Valleys are flooded up to this row.
pub(crate) const SEA_LEVEL: i32 = -14;
/// Ground up to this row is sand, so many rows deep.
const BEACH_LEVEL: i32 = SEA_LEVEL + 1;
const BEACH_DEPTH: i32 = 3;
/// Ground up to this row has no cave in so many rows under it.
const SEALED_LEVEL: i32 = SEA_LEVEL + 6;
const SEALED_DEPTH: i32 = 9;
/// The places that are tried for the hero's start, and the columns between two.
const LANDING_TRIES: i32 = 600;
const LANDING_SPACING: i32 = 16;
/// The columns around the hero's on which a new game drops sand and props.
const PROP_COLUMNS: std::ops::Range<i32> = -200..80;

#[derive(Clone)]
pub(crate) struct Ground {
    pub(crate) land: Land,
    /// Whether pockets of oil are walled off from those of water. Lifelike liquids would take half a minute to sort
    /// themselves, and keep most of the underground awake meanwhile.
    walls_off_oil: bool,
    /// Whether liquids are also walled off from powders, which would sink and let oil and water meet after all.
    walls_off_powder: bool,
}

impl Ground {
    /// The land of a new game or a loaded one. The materials that it needs are added, unless they are there.
    pub(super) fn new(edition: u32, options: &WorldOptions, materials: &mut Materials) -> Result<Self> {
        ensure!(edition <= EDITION, "the save has land of the newer edition {edition}; update the sandbox");
        let pocket = |size, amount, depth| Pocket::new(size).with_amount(amount).with_min_depth(depth);
        let pockets = [
            (pocket(26.0, 0.2, 0.0), MaterialId::WATER),
            (pocket(22.0, 0.2, 50.0), MaterialId::OIL),
            (pocket(16.0, 0.2, 20.0), standard::COAL),
            (pocket(14.0, 0.15, 110.0), standard::GUNPOWDER),
            (pocket(9.0, 0.15, 140.0), standard::METAL),
        ];
        let land = Land::new(options.seed, edition as u8, &pockets, materials)?;
        Ok(Self { land, walls_off_oil: options.waves, walls_off_powder: edition >= 2 })
    }

    /// A cell of level, dry ground near the origin, with no cave under it. The props land on dry ground too.
    pub(super) fn landing(&self) -> [i32; 2] {
        let is_firm = |&[x, y]: &[i32; 2]| {
            let under = self.land.materials(Region::new([x - 12, y - 12], [25, 8]));
            let is_dry = PROP_COLUMNS.step_by(4).all(|across| self.land.ground(x + across) > SEALED_LEVEL);
            let is_level = (-12..48).all(|across| (self.land.ground(x + across) - y).abs() <= 8);
            is_dry && is_level && under.is_ok_and(|materials| !materials.contains(&MaterialId::AIR))
        };
        let surface_at = |x| [x, self.land.ground(x)];
        (0..LANDING_TRIES).map(|step| surface_at(step * LANDING_SPACING)).find(is_firm).unwrap_or(surface_at(0))
    }

    /// The land's materials in a chunk's region, with stone in place of the liquid that is walled off.
    fn walled_land(&self, region: Region) -> Result<Vec<MaterialId>> {
        // A margin of one cell shows the water in the chunks around.
        const WIDTH: usize = Chunk::SIDE as usize + 2;
        let corner = region.origin.map(|at| at.saturating_sub(1));
        let around = self.land.materials(Region::new(corner, [WIDTH as u32; 2]))?;
        let material_at = |at: usize| {
            let touches_water =
                || [at - 1, at + 1, at - WIDTH, at + WIDTH].iter().any(|&near| around[near] == MaterialId::WATER);
            let touches_powder = || {
                let mut near =
                    [at - WIDTH, at, at + WIDTH].into_iter().flat_map(|middle| &around[middle - 1..=middle + 1]);
                near.any(|material| [standard::COAL, standard::GUNPOWDER].contains(material))
            };
            let is_liquid = [MaterialId::WATER, MaterialId::OIL].contains(&around[at]);
            let is_wall = (around[at] == MaterialId::OIL && touches_water())
                || (self.walls_off_powder && is_liquid && touches_powder());
            if is_wall { MaterialId::STONE } else { around[at] }
        };
        let inside = 1..WIDTH - 1;
        Ok(inside.clone().flat_map(|y| inside.clone().map(move |x| y * WIDTH + x)).map(material_at).collect())
    }
}

impl Generator for Ground {
    /// Past the end of the land there is bedrock.
    fn generate(&self, region: Rect, materials: &mut [MaterialId]) {
        let region = Region::new(region.origin, region.size);
        let land = if self.walls_off_oil { self.walled_land(region) } else { self.land.materials(region) };
        let Ok(land) = land else { return materials.fill(MaterialId::BEDROCK) };
        materials.copy_from_slice(&land);
        let tops: Vec<_> = (0..Chunk::SIDE as i32).map(|x| self.land.ground(region.origin[0] + x)).collect();
        for (([_, y], material), &top) in region.places().zip(materials).zip(tops.iter().cycle()) {
            if y > top && y <= SEA_LEVEL {
                *material = MaterialId::WATER;
            } else if top <= BEACH_LEVEL && (top - BEACH_DEPTH..=top).contains(&y) {
                *material = MaterialId::SAND;
            } else if top <= SEALED_LEVEL && (top - SEALED_DEPTH..=top).contains(&y) && *material == MaterialId::AIR {
                // A cave would drain the lake.
                *material = MaterialId::STONE;
            }
        }
    }
}
