//! The colours of biomes, items and entities.

use lite_terrain::{Id, Terrain};

/// For the names that the default landscape uses.
const KNOWN: [(&[&str], u32); 12] = [
    (&["wall"], 0x6B_3A_2E),
    (&["floor"], 0xC4_6F_4C),
    (&["door"], 0x3D_2A_20),
    (&["path", "road"], 0xD9_CB_A6),
    (&["bridge"], 0x8A_62_40),
    (&["field"], 0xD6_BC_5E),
    (&["well"], 0x46_78_A8),
    (&["oak", "willow", "kapok"], 0x2F_5F_30),
    (&["birch", "palm"], 0x55_8C_3C),
    (&["pine"], 0x22_48_38),
    (&["bush", "acacia", "cactus"], 0x72_8E_4C),
    (&["fish", "whale", "seal"], 0x3A_6C_96),
];

/// A colour for every name of a terrain.
#[derive(Debug)]
pub struct Palette {
    biomes: Vec<[u8; 3]>,
    things: Vec<[u8; 3]>,
}

impl Palette {
    /// A biome has its own colour if the config gives one.
    #[must_use]
    pub fn new(terrain: &Terrain) -> Self {
        let things: Vec<_> = terrain.names().map(by_name).collect();
        Self {
            biomes: terrain.biomes().map(|id| terrain.color(id).map_or(things[id.index()], opaque)).collect(),
            things,
        }
    }

    /// Ground without a biome is grey.
    #[must_use]
    pub fn biome(&self, biome: Option<Id>) -> [u8; 3] {
        biome.map_or([200; 3], |biome| self.biomes[biome.index()])
    }

    /// An item or an entity.
    #[must_use]
    pub fn thing(&self, id: Id) -> [u8; 3] {
        self.things[id.index()]
    }
}

/// Nothing lies under the ground, so a map leaves alpha out.
pub(super) fn opaque([color @ .., _]: [u8; 4]) -> [u8; 3] {
    color
}

/// Any other name gets a muted colour of its own.
fn by_name(name: &str) -> [u8; 3] {
    let hash = name
        .bytes()
        .fold(0x811C_9DC5_u32, |hash, byte| (hash.rotate_left(13) ^ u32::from(byte)).wrapping_mul(0x9E37_79B1));
    // Seven bits of the hash for each channel, on top of a dark brown, are neither black nor glaring.
    let muted = ((hash >> 8) & 0x7F_7F_7F) + 0x48_40_38;
    let known = KNOWN.iter().find(|(names, _)| names.contains(&name));
    let [_, color @ ..] = known.map_or(muted, |&(_, color)| color).to_be_bytes();
    color
}
