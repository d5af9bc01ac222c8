//! The terrain, what has been dug in it, and how the things that it names look.

use std::sync::Arc;

use anyhow::Result;
use glam::{DVec3, IVec2, Vec3};
use lite_terrain::{Config, Edits, Id, Landscape, Terrain};

use super::models::Model;
use super::place::Place;
use super::splat::color;

/// The map's plants stand three tiles apart, which is too close for crowns of a real size.
const PLANT_SPACING: u32 = 5;
/// A crater's mound and its hole, as shares of its radius.
const MOUND_RADIUS: f32 = 1.6;
const MOUND_HEIGHT: f32 = 0.3;
const HOLE_DEPTH: f32 = 0.72;
/// Nothing grows in this biome, so painting it also clears the trees.
const SCORCHED: &str = "ash";

/// Each with the sRGB of its leaves.
const PLANTS: [(&str, Model, u32); 9] = [
    ("oak", Model::Broadleaf, 0x4E_74_2C),
    ("birch", Model::Broadleaf, 0x7C_94_36),
    ("willow", Model::Broadleaf, 0x6C_88_48),
    ("kapok", Model::Broadleaf, 0x3A_6E_2C),
    ("pine", Model::Conifer, 0x34_58_34),
    ("acacia", Model::Parasol, 0x6C_7C_34),
    ("palm", Model::Parasol, 0x4C_86_30),
    ("cactus", Model::Cactus, 0),
    ("bush", Model::Bush, 0x5E_76_36),
];
/// The biomes in which no grass grows.
const SOILS: [(&str, u32); 11] = [
    ("deep_ocean", 0xB8_AC_84),
    ("ocean", 0xC8_BA_8C),
    ("sea_ice", 0xD3_E4_EC),
    ("lake", 0x8C_84_60),
    ("river", 0x8C_84_60),
    ("waterfall", 0xF0_F4_F4),
    ("beach", 0xD6_C4_94),
    ("desert", 0xCC_B0_7C),
    ("dunes", 0xDC_B8_74),
    ("badlands", 0xB0_70_48),
    (SCORCHED, 0x56_46_3C),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Item {
    House,
    Door,
    Well,
    Bridge,
    Road,
    Field,
}

impl Item {
    /// What is built on a rectangle of these.
    pub(super) const fn model(self) -> Option<Model> {
        match self {
            Self::House | Self::Door => Some(Model::House),
            Self::Well => Some(Model::Well),
            _ => None,
        }
    }
}

/// How a biome, an item or an entity looks.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Look {
    /// In place of grass.
    pub(super) soil: Option<Vec3>,
    /// The shares of a biome that are under trees, bare rock and snow.
    pub(super) canopy: f32,
    pub(super) rock: f32,
    pub(super) snow: f32,
    pub(super) item: Option<Item>,
    /// With the colour of its leaves.
    pub(super) plant: Option<(Model, Vec3)>,
}

impl Look {
    fn of(name: &str, config: &Config) -> Self {
        let plant = |name: &str| PLANTS.iter().find(|plant| plant.0 == name).map(|plant| (plant.1, color(plant.2)));
        let scatter = config.biomes.get(name).map_or(&[][..], |biome| &biome.scatter);
        let trees = scatter.iter().filter(|entity| plant(&entity.name).is_some_and(|plant| plant.0 != Model::Bush));
        Self {
            soil: SOILS.iter().find(|soil| soil.0 == name).map(|soil| color(soil.1)),
            canopy: (trees.map(|tree| tree.chance).sum::<f64>() as f32 / 60.0).min(1.0),
            rock: (name == "rock").into(),
            snow: matches!(name, "snow" | "sea_ice").into(),
            item: match name {
                "wall" | "floor" => Some(Item::House),
                "door" => Some(Item::Door),
                "well" => Some(Item::Well),
                "bridge" => Some(Item::Bridge),
                "road" | "path" => Some(Item::Road),
                "field" => Some(Item::Field),
                _ => None,
            },
            plant: plant(name),
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Crater {
    center: IVec2,
    reach: u32,
}

impl Crater {
    /// Whether a chunk must be made anew.
    pub(super) fn touches(self, place: Place) -> bool {
        let center = DVec3::new(self.center.x.into(), 0.0, self.center.y.into());
        // Normals and the weights of biomes read samples up to two cells beyond the chunk, on both axes.
        place.distance(center, [0.0; 2]) <= f64::from(self.reach + (3 << place.level))
    }
}

/// Clones are cheap, and a worker takes one for each chunk.
#[derive(Clone)]
pub(super) struct Land {
    pub(super) terrain: Terrain,
    pub(super) edits: Edits,
    pub(super) craters: Arc<Vec<Crater>>,
    /// A chunk's texture is this many levels finer than its triangles.
    pub(super) sharpness: u32,
    /// First that of nothing, and then one for each id.
    looks: Arc<[Look]>,
}

impl Land {
    pub(super) fn new(seed: u64) -> Result<Self> {
        let mut config = Config::default().with_seed(seed).with_model(Landscape::second());
        for biome in config.biomes.values_mut() {
            // There are no models of animals.
            biome.scatter.retain(|entity| PLANTS.iter().any(|plant| plant.0 == entity.name));
            biome.scatter.iter_mut().for_each(|plant| plant.spacing = PLANT_SPACING);
        }
        let terrain = Terrain::new(&config)?;
        let looks = [Look::default()].into_iter().chain(terrain.names().map(|name| Look::of(name, &config))).collect();
        Ok(Self { terrain, edits: Edits::default(), craters: Arc::default(), sharpness: 1, looks })
    }

    pub(super) fn look(&self, id: Option<Id>) -> &Look {
        &self.looks[id.map_or(0, |id| id.index() + 1)]
    }

    pub(super) fn dig(&mut self, point: DVec3, radius: f32) -> Result<()> {
        let center = IVec2::new(point.x.round() as i32, point.z.round() as i32);
        let reach = (MOUND_RADIUS * radius) as u32;
        // What is left of the mound around the hole is the rim.
        self.edits.raise(center.into(), reach, MOUND_HEIGHT * radius)?;
        self.edits.raise(center.into(), radius as u32, -HOLE_DEPTH * radius)?;
        self.edits.paint(center.into(), radius as u32 + 1, SCORCHED)?;
        Arc::make_mut(&mut self.craters).push(Crater { center, reach });
        Ok(())
    }
}
