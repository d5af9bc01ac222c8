//! A terrain's side view in a simulation's materials.

use anyhow::Result;
use lite_automata::{Archetype, Material, MaterialId, Materials, Palette};
use lite_terrain::{Layer, Pocket, Region, SideOptions, SideView};

/// How high the hills are, and about how far apart, in cells.
const RELIEF: f32 = 58.0;
const WAVELENGTH: f32 = 300.0;

/// A layer, and the name, the colours and the rubble of its material.
type Solid = (Layer, &'static str, [u32; 2], &'static str);
const SOLIDS: [Solid; 4] = [
    (Layer::TURF, "turf", [0x6F_A8_4A_FF, 0x4C_86_3A_FF], "dirt"),
    (Layer::SOIL, "soil", [0x7A_56_3A_FF, 0x64_45_2F_FF], "dirt"),
    (Layer::stratum(1), "slate", [0x56_5A_68_FF, 0x47_4A_57_FF], "air"),
    (Layer::stratum(2), "sandstone", [0x8C_7C_68_FF, 0x7C_6C_5A_FF], "sand"),
];
/// Those of the second edition's biomes and rooms. All are solid, so that the land is at rest until it is dug.
const SECOND_SOLIDS: [Solid; 9] = [
    (Layer::BRICK, "masonry", [0xA8_5C_48_FF, 0x8E_4A_3C_FF], "air"),
    (Layer::TIMBER, "timber", [0xA8_7A_42_FF, 0x8C_62_34_FF], "air"),
    (Layer::SAND, "packed sand", [0xE0_C6_88_FF, 0xD0_B4_74_FF], "sand"),
    (Layer::SANDSTONE, "red sandstone", [0xB8_8C_5C_FF, 0xA6_7A_50_FF], "sand"),
    (Layer::SNOW, "packed snow", [0xF4_F8_FF_FF, 0xDC_E6_F4_FF], "air"),
    (Layer::ICE, "old ice", [0xA8_DC_F4_FF, 0x90_C8_E8_FF], "air"),
    (Layer::MUD, "clay", [0x5C_4C_38_FF, 0x4E_40_30_FF], "dirt"),
    (Layer::MOSS, "moss", [0x58_A0_48_FF, 0x44_84_3C_FF], "dirt"),
    (Layer::BASALT, "basalt", [0x48_3C_48_FF, 0x3A_32_3C_FF], "air"),
];

/// Endless hills with biomes, caves and rooms.
#[derive(Clone, Debug)]
pub struct Land {
    view: SideView,
    by_layer: [MaterialId; 256],
}

impl Land {
    /// The land of `seed` in an edition, with each kind of pocket filled with its material. Its solids are added to `materials`,
    /// unless they are there.
    ///
    /// # Errors
    /// Fails if `materials` is full, or the edition or a pocket is out of range.
    pub fn new(seed: u64, edition: u8, pockets: &[(Pocket, MaterialId)], materials: &mut Materials) -> Result<Self> {
        // The side view gives each cell a layer, and this table turns that into a material.
        let mut by_layer = [MaterialId::AIR; 256];
        let second_solids = if edition == 1 { &[] } else { &SECOND_SOLIDS[..] };
        for &(layer, name, colors, rubble) in SOLIDS.iter().chain(second_solids) {
            let solid = Material::new(name, Archetype::Solid).with_palette(Palette::from_rgba(colors));
            // Only the standard pack has dirt. Without it, the rubble is air.
            let solid = solid.with_rubble(materials.id_of(rubble).unwrap_or_default());
            // A loaded world has these materials already.
            by_layer[usize::from(layer.0)] = materials.id_of(name).map_or_else(|| materials.add(solid), Ok)?;
        }
        by_layer[usize::from(Layer::stratum(0).0)] = MaterialId::STONE;
        for (index, &(_, material)) in (0..).zip(pockets) {
            by_layer[usize::from(Layer::pocket(index).0)] = material;
        }
        let pockets: Vec<_> = pockets.iter().map(|&(pocket, _)| pocket).collect();
        let options = SideOptions::default().with_relief(RELIEF).with_wavelength(WAVELENGTH).with_pockets(pockets);
        Ok(Self { view: SideView::new(seed, &options.with_edition(edition))?, by_layer })
    }

    /// The height of the top cell of the ground in a column.
    #[must_use]
    pub fn ground(&self, x: i32) -> i32 {
        self.view.ground(x)
    }

    /// The material of each cell, row by row from the bottom.
    ///
    /// # Errors
    /// Fails if the region passes the end of the world.
    pub fn materials(&self, region: Region) -> Result<Vec<MaterialId>> {
        let mut layers = vec![Layer::SKY; region.count() as usize];
        self.view.fill(region, &mut layers)?;
        Ok(layers.iter().map(|layer| self.by_layer[usize::from(layer.0)]).collect())
    }
}
