//! The texture of a chunk: what covers the ground, which way it faces, and how deep the water is.
//!
//! | layer | red | green | blue | alpha |
//! |---|---|---|---|---|
//! | 0 | the soil's colour | | | the share under trees |
//! | 1 | the normal's x | its z | the water's depth | how far the ground bulges |
//! | 2 | rock | snow | road | field |

use glam::{Vec2, Vec3, Vec4};
use lite_terrain::{Tile, Weights};

use super::chunk::Samples;
use super::land::{Item, Land};
use super::workers::pause;

pub(super) type Texel = [u8; 4];
pub(super) const LAYERS: usize = 3;

const ROWS_PER_STEP: usize = 16;
/// The greatest depth that is told apart, in metres. Its square root is stored, so the shore is the most exact.
const MAX_DEPTH: f32 = 25.0;
/// Grass from dry to wet, in cold, mild and hot lands, as sRGB.
const GRASS: [[u32; 3]; 3] =
    [[0x8E_86_62, 0x74_7C_54, 0x58_70_4A], [0xA2_98_58, 0x6C_88_40, 0x50_7A_3A], [0xBC_A0_62, 0x9A_9A_46, 0x4C_80_34]];

pub(super) fn color(hex: u32) -> Vec3 {
    let [_, red, green, blue] = hex.to_be_bytes();
    Vec3::new(red.into(), green.into(), blue.into()) / 255.0
}

/// It follows the climate and not the biome, so it has no borders.
pub(super) fn grass(tile: &Tile) -> Vec3 {
    fn between([low, middle, high]: [Vec3; 3], at: f32) -> Vec3 {
        middle.lerp(if at < 0.0 { low } else { high }, (1.4 * at.abs()).min(1.0))
    }
    between(GRASS.map(|row| between(row.map(color), tile.moisture)), tile.temperature)
}

pub(super) async fn paint(land: &Land, samples: &Samples) -> Vec<Texel> {
    let side = samples.side;
    let mut texels = vec![Texel::default(); LAYERS * side * side];
    for y in 0..side {
        for x in 0..side {
            let tile = samples.at(x, y);
            let [soil, cover] = cover(land, tile, samples.weights(x, y));
            for (layer, values) in [soil, shape(tile, samples.around(x, y), samples), cover].into_iter().enumerate() {
                texels[(layer * side + y) * side + x] = values.to_array().map(|value| (value * 255.0 + 0.5) as u8);
            }
        }
        if y % ROWS_PER_STEP == ROWS_PER_STEP - 1 {
            pause().await;
        }
    }
    texels
}

/// Layers 0 and 2. Biomes are blended by their weights, and what people have made keeps its edges.
fn cover(land: &Land, tile: &Tile, weights: &Weights) -> [Vec4; 2] {
    let grass = grass(tile);
    let mut soil = Vec4::ZERO;
    let mut bare = Vec2::ZERO;
    for (id, share) in weights.ids.into_iter().zip(weights.shares).take_while(|(id, _)| id.is_some()) {
        let look = land.look(id);
        soil += look.soil.unwrap_or(grass).extend(look.canopy) * share;
        bare += Vec2::new(look.rock, look.snow) * share;
    }
    let item = land.look(tile.item).item;
    let is_field = item == Some(Item::Field);
    // No trees stand on a structure's land.
    let canopy = if tile.structure.is_some() { 0.0 } else { soil.w };
    [soil.with_w(canopy), bare.extend((item.is_some() && !is_field).into()).extend(is_field.into())]
}

/// Layer 1, from a tile and those to its west, east, north and south.
fn shape(tile: &Tile, around: [&Tile; 4], samples: &Samples) -> Vec4 {
    let rise = |other: &Tile| (other.height - tile.height) * samples.scale / samples.stride as f32;
    let [west, east, north, south] = around.map(rise);
    let normal = Vec3::new(west - east, 2.0, north - south).normalize();
    let bulge = -(west + east + north + south);

    // Dry ground has a negative depth, down to the water beside it, so the shore falls between the two samples.
    let wet = around.into_iter().chain([tile]).filter(|tile| tile.water_level > tile.height);
    let level = wet.map(|tile| tile.water_level).next_back();
    let depth = level.map_or(-MAX_DEPTH, |level| (level - tile.height) * samples.scale);
    let depth = if tile.water_level > tile.height { depth } else { -depth.abs() };
    Vec4::new(normal.x, normal.z, (depth.abs() / MAX_DEPTH).sqrt().copysign(depth), bulge) * 0.5 + 0.5
}
