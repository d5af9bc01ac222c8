//! The biomes and buildings of the default landscape.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec;

use super::{Biome, Scatter, Shape, Structure, Variant};

/// Rows from cold to hot, and columns from dry to wet.
pub(super) const CLIMATE_MAP: [&str; 8] = [
    "tundra tundra    tundra    tundra    tundra    tundra tundra     tundra",
    "tundra tundra    tundra    tundra    tundra    taiga  taiga      taiga",
    "steppe steppe    steppe    taiga     taiga     taiga  taiga      taiga",
    "steppe steppe    steppe    grassland forest    forest forest     taiga",
    "desert steppe    grassland grassland grassland forest forest     forest",
    "desert shrubland shrubland grassland grassland forest forest     rainforest",
    "desert desert    shrubland savanna   savanna   forest rainforest rainforest",
    "desert desert    desert    savanna   savanna   rainforest rainforest rainforest",
];

/// Whether a biome is one of these, unchanged. The user did not write it, so it is no mistake if it never applies.
pub(crate) fn is_default_biome(name: &str, biome: &Biome) -> bool {
    biomes().get(name) == Some(biome)
}

const TREE_SPACING: u32 = 3;
const ANIMAL_SPACING: u32 = 24;
/// A chance is a percentage of tiles, so one village to a million tiles is a chance of 1 over this. Houses are four
/// times as common.
const VILLAGE_RARITY: f64 = 1e4;
const HOUSE_RARITY: f64 = 2500.0;
/// The steepest ground that is built on.
const MAX_SLOPE: f32 = 0.45;

pub(super) fn biomes() -> BTreeMap<String, Biome> {
    type Life<'a> = &'a [(&'a str, f64)];
    // The colour, the plants, the animals, and the villages to a million tiles of open, level ground.
    let table: [(&str, u32, Life, Life, f64); 18] = [
        ("deep_ocean", 0x2A_55_87, &[], &[("whale", 0.5)], 0.0),
        ("ocean", 0x4F_8F_BA, &[], &[("fish", 6.0)], 0.0),
        ("sea_ice", 0xD3_E4_EC, &[], &[("seal", 3.0)], 0.0),
        ("lake", 0x55_96_BE, &[], &[("fish", 12.0)], 0.0),
        ("river", 0x45_88_C0, &[], &[], 0.0),
        ("beach", 0xE3_D7_A8, &[], &[("crab", 15.0)], 0.0),
        ("swamp", 0x5F_86_63, &[("willow", 18.0)], &[("heron", 20.0)], 0.0),
        ("rock", 0x9A_90_84, &[], &[("goat", 8.0)], 0.0),
        ("snow", 0xF4_F6_F8, &[], &[], 0.0),
        ("tundra", 0xA9_AB_90, &[("bush", 1.5)], &[("reindeer", 10.0)], 0.0),
        ("taiga", 0x66_8C_68, &[("pine", 60.0)], &[("wolf", 6.0), ("elk", 10.0)], 2.0),
        ("steppe", 0xB7_B9_80, &[("bush", 2.0)], &[("horse", 14.0)], 4.0),
        ("grassland", 0x9C_B8_6C, &[("oak", 2.0), ("bush", 2.0)], &[("sheep", 18.0), ("rabbit", 14.0)], 10.0),
        ("forest", 0x70_9E_5A, &[("oak", 45.0), ("birch", 22.0)], &[("deer", 16.0), ("boar", 8.0)], 4.0),
        ("shrubland", 0xBD_B4_7A, &[("bush", 14.0)], &[("rabbit", 12.0)], 4.0),
        ("desert", 0xE0_C9_95, &[("cactus", 1.0)], &[("camel", 3.0)], 1.0),
        ("savanna", 0xBE_BC_6A, &[("acacia", 4.0)], &[("zebra", 18.0), ("lion", 3.0)], 5.0),
        ("rainforest", 0x4C_8C_52, &[("palm", 35.0), ("kapok", 55.0)], &[("parrot", 22.0)], 1.5),
    ];
    let biome = |(name, color, plants, animals, villages): (&str, u32, Life, Life, f64)| {
        let mut biome = Biome::default().with_color(((color << 8) | 0xFF).to_be_bytes());
        for (life, spacing) in [(plants, TREE_SPACING), (animals, ANIMAL_SPACING)] {
            biome.scatter.extend(life.iter().map(|&(name, chance)| Scatter::new(name, spacing).with_chance(chance)));
        }
        if villages > 0.0 {
            biome = biome
                .with_structure("village", villages / VILLAGE_RARITY)
                .with_structure("house", villages / HOUSE_RARITY);
        }
        (name.into(), biome)
    };
    table.into_iter().map(biome).collect()
}

const LEGEND: [(char, &str); 6] =
    [('#', "wall"), ('_', "floor"), ('+', "door"), (':', "path"), ('=', "field"), ('o', "well")];

const COTTAGE: [&str; 5] = ["######", "#____#", "#____#", "#____#", "##+###"];
const FARM: [&str; 9] = [
    "#######..======",
    "#_____#..======",
    "#_____#..======",
    "#_____#..======",
    "###+###........",
    "...:.....======",
    "...::::..======",
    ".........======",
    ".........======",
];
const HAMLET: [&str; 20] = [
    "......######.........=======",
    "......#____#..#####..=======",
    "......#____#..#___#..=======",
    "......#____#..#___#..=======",
    "......##+###..##+##.........",
    "........:.......:...........",
    "#####...:..::::::....######.",
    "#___#...:::::::::....#____#.",
    "#___+:::::::o::::::::+____#.",
    "#___#.....::::::.....#____#.",
    "#####.......::.......######.",
    "............::..............",
    "...######...::...##+###.....",
    "...#____+::::::::#____#.....",
    "...#____#...::...#____#.....",
    "...######...::...######.....",
    "............::..............",
    "..========..::..=========...",
    "..========..::..=========...",
    "..========..::..=========...",
];
const MARKET_TOWN: [&str; 27] = [
    "========...........::.......===========.",
    "========..######...::.......===========.",
    "========..#____#...::.......===========.",
    "========..#____+:::::...................",
    "..........#____#...::..#########........",
    "..........######...::..#_______#..#####.",
    "..#####............::..#_______#..#___#.",
    "..#___#..#######...::..#_______#..#___#.",
    "..#___#..#_____#...::..#_______#..#___#.",
    "..#___#..#_____#.::::::####+####..##+##.",
    "..##+##..###+###::::::::...:........:...",
    "....:.......:...::::::::...:........:...",
    ":::::::::::::::::::oo:::::::::::::::::::",
    ":::::::::::::::::::oo:::::::::::::::::::",
    "......:.........::::::::.....:..........",
    "...###+##.......::::::::..###+###.......",
    "...#____#..#####.::::::...#_____#..=====",
    "...#____#..#___#...::.....#_____#..=====",
    "...#____#..#___+:::::.....#######..=====",
    "...######..#___#...::..............=====",
    "...........#####...::...######.....=====",
    "...................:::::+____#.....=====",
    ".============......::...#____#..........",
    ".============......::...######..........",
    ".============......::...................",
    ".============......::..==========.......",
    "...................::..==========.......",
];

pub(super) fn structures() -> BTreeMap<String, Structure> {
    let building = |common: &[&str], rare: &[&str], distance| {
        let variant = |rows, weight| Variant::new(Shape::from_text(rows, &LEGEND), weight);
        let structure = Structure::from_variants(vec![variant(common, 2.0), variant(rare, 1.0)]);
        structure.with_rotate(true).with_required_distance(distance).with_max_slope(MAX_SLOPE)
    };
    [("house".into(), building(&COTTAGE, &FARM, 6)), ("village".into(), building(&HAMLET, &MARKET_TOWN, 24))].into()
}
