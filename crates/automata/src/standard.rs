//! The standard pack: 25 materials beside the nine defaults, and their ids in [`Materials::standard`].
//!
//! Melting, freezing, boiling and condensing need [heat](crate::WorldOptions::heat). Reactions work without it.

use crate::Archetype::{Energy, Gas, Liquid, Powder, Solid};
use crate::{Light, Material, MaterialId as M, Materials, Palette, Reaction, Temperature, Transition};

pub(crate) const fn celsius(degrees: i16) -> Option<Temperature> {
    Some(Temperature::from_celsius(degrees))
}

/// What sets in water starts cold, or it would melt again in the same step.
const QUENCHED: Option<Temperature> = celsius(20);

pub(crate) const fn at(degrees: i16, into: M) -> Option<Transition> {
    Some(Transition::new(Temperature::from_celsius(degrees), into))
}

pub(crate) const fn light(rgba: u32, radius: f32) -> Option<Light> {
    Some(Light::new(rgba.to_be_bytes(), radius))
}

macro_rules! pack {
    ($($(#[$doc:meta])* $constant:ident = $id:literal, $name:literal, $archetype:ident, $colors:tt $(.$with:ident($value:expr))*;)*) => {
        $($(#[$doc])* pub const $constant: M = M($id);)*

        pub(crate) static MATERIALS: &[(M, Material)] = &[$((
            $constant,
            Material::named($name, $archetype).with_palette(Palette::from_rgba($colors))$(.$with($value))*,
        )),*];
    };
}
#[cfg(feature = "behaviours")]
pub(crate) use pack;

pack! {
    /// Burns slowly, through embers to ash.
    WOOD = 9, "wood", Solid, [0x8A5A33FF, 0x6B4226FF]
        .with_density(700.0).with_conductivity(0.04).with_flammability(0.02).with_when_hotter(at(300, EMBER))
        .with_rubble(SAWDUST);
    /// Wood or coal that glows, lights what is near, and ends as ash.
    EMBER = 10, "ember", Energy, [0x8F1D0BFF, 0xFF7A1AFF]
        .with_lifetime(200).with_decays_into(ASH).with_temperature(celsius(700)).with_holds_temperature(true)
        .with_light(light(0xFF5A1EFF, 1.5));
    /// Light enough to float.
    ASH = 11, "ash", Powder, [0x8C8882FF, 0x615E5AFF].with_density(600.0).with_friction(0.6).with_conductivity(0.03);
    /// Floats, and burns fast.
    SAWDUST = 12, "sawdust", Powder, [0xD2AE7CFF, 0xB38B58FF]
        .with_density(400.0).with_friction(0.7).with_conductivity(0.03).with_flammability(0.3)
        .with_ignites_at(celsius(250));
    /// Hard to light, and burns long.
    COAL = 13, "coal", Powder, [0x34343AFF, 0x1B1B1FFF]
        .with_density(1400.0).with_friction(0.8).with_when_hotter(at(450, EMBER));
    /// Flows slowly, sets things alight, and sets as stone, or as obsidian in water.
    LAVA = 14, "lava", Liquid, [0xD92B04FF, 0xFF6A00FF, 0xFFB02EFF]
        .with_density(2500.0).with_friction(0.7).with_dispersion(2).with_conductivity(0.05)
        .with_temperature(celsius(1400)).with_when_colder(at(700, M::STONE)).with_light(light(0xFF5A14FF, 2.5));
    /// Quenched lava, stronger than stone.
    OBSIDIAN = 15, "obsidian", Solid, [0x54407AFF, 0x2E2247FF]
        .with_density(2400.0).with_strength(Some(4.0)).with_temperature(QUENCHED).with_when_hotter(at(1200, LAVA));
    /// Broken stone, which piles steeply.
    GRAVEL = 16, "gravel", Powder, [0x8E8A86FF, 0x5D5A57FF]
        .with_density(1900.0).with_friction(0.85).with_when_hotter(at(1200, LAVA));
    /// Rises, and condenses when it cools or its life ends.
    STEAM = 17, "steam", Gas, [0xDDE8F0AA, 0xB9C9D688]
        .with_density(0.3).with_dispersion(3).with_lifetime(240).with_decays_into(M::WATER)
        .with_conductivity(0.005).with_temperature(celsius(150)).with_when_colder(at(60, M::WATER));
    /// Slippery, and melts.
    ICE = 18, "ice", Solid, [0xBFE6F7EE, 0x93CBE8EE]
        .with_density(917.0).with_friction(0.03).with_temperature(celsius(-18)).with_when_hotter(at(2, M::WATER))
        .with_rubble(SNOW);
    /// Floats, piles steeply, and melts.
    SNOW = 19, "snow", Powder, [0xFFFFFFFF, 0xD8E4F0FF]
        .with_density(300.0).with_friction(0.75).with_conductivity(0.02).with_temperature(celsius(-10))
        .with_when_hotter(at(2, M::WATER));
    /// Resists acid, and shatters into sand.
    GLASS = 20, "glass", Solid, [0xC9EEF077, 0xA5D8E066]
        .with_density(2500.0).with_friction(0.2).with_strength(Some(0.3)).with_rubble(M::SAND)
        .with_temperature(QUENCHED).with_when_hotter(at(1000, MOLTEN_GLASS));
    /// Melted sand, which sets as glass.
    MOLTEN_GLASS = 21, "molten glass", Liquid, [0xFFD27AFF, 0xFF9F45FF]
        .with_density(2300.0).with_friction(0.8).with_dispersion(1).with_conductivity(0.1)
        .with_temperature(celsius(1200)).with_when_colder(at(750, GLASS)).with_light(light(0xFFB45AFF, 1.5));
    /// Conducts heat best, withstands blasts, and rusts in brine.
    METAL = 22, "metal", Solid, [0xAAB4BEFF, 0x8792A0FF]
        .with_density(7800.0).with_friction(0.5).with_conductivity(1.0).with_temperature(QUENCHED)
        .with_when_hotter(at(1400, MOLTEN_METAL));
    /// Sinks through lava, and sets as metal.
    MOLTEN_METAL = 23, "molten metal", Liquid, [0xFFF2C2FF, 0xFFB347FF]
        .with_density(7000.0).with_friction(0.3).with_dispersion(2).with_conductivity(0.6)
        .with_temperature(celsius(1900)).with_when_colder(at(1300, METAL)).with_light(light(0xFFD890FF, 2.5));
    /// What is left of metal.
    RUST = 24, "rust", Powder, [0xA5502AFF, 0x7A3A1EFF].with_density(3000.0).with_friction(0.7);
    /// Flashes into fire.
    GUNPOWDER = 25, "gunpowder", Powder, [0x55565CFF, 0x393A40FF]
        .with_density(1700.0).with_flammability(1.0).with_ignites_at(celsius(200));
    /// Dissolves in water, and melts ice and snow.
    SALT = 26, "salt", Powder, [0xF7F3EEFF, 0xDCD3CEFF].with_density(2160.0).with_friction(0.3);
    /// Salt water: it sinks below fresh, freezes later, and leaves salt when it boils.
    BRINE = 27, "brine", Liquid, [0x2F9AB8CC, 0x217F9ECC]
        .with_density(1150.0).with_when_hotter(at(108, SALT)).with_when_colder(at(-21, ICE));
    /// Soil, which water turns to mud.
    DIRT = 28, "dirt", Powder, [0x7A5636FF, 0x5C3F27FF].with_density(1500.0).with_friction(0.9);
    /// Oozes, and dries to dirt.
    MUD = 29, "mud", Liquid, [0x523A26FF, 0x3F2C1CFF]
        .with_density(1700.0).with_friction(0.9).with_dispersion(1).with_when_hotter(at(100, DIRT));
    /// Sprouts on mud or in water.
    SEED = 30, "seed", Powder, [0xC9C05CFF, 0x9C9440FF].with_density(1100.0).with_flammability(0.2);
    /// Grows into the water that it touches, and burns.
    PLANT = 31, "plant", Solid, [0x5DB544FF, 0x2E7D32FF]
        .with_density(500.0).with_conductivity(0.05).with_flammability(0.15).with_ignites_at(celsius(250));
    /// Gathers under ceilings, and flashes into fire.
    METHANE = 32, "methane", Gas, [0xB9D98A55, 0x9CC46E44]
        .with_density(0.4).with_dispersion(4).with_flammability(1.0).with_ignites_at(celsius(540));
    /// Energy that lasts for ever: a steady flame.
    TORCH = 33, "torch", Energy, [0xFFB347FF, 0xFFF0A8FF]
        .with_temperature(celsius(1300)).with_holds_temperature(true).with_light(light(0xFFB45AFF, 4.0));
}

const fn reaction(reactants: [M; 2], products: [M; 2], chance: f32) -> Reaction {
    Reaction::new(reactants, products).with_chance(chance)
}

static REACTIONS: &[Reaction] = &[
    reaction([M::FIRE, M::WATER], [M::AIR, STEAM], 1.0),
    reaction([M::FIRE, BRINE], [M::AIR, STEAM], 1.0),
    reaction([M::FIRE, M::SAND], [M::FIRE, GLASS], 0.005),
    reaction([M::FIRE, WOOD], [M::FIRE, EMBER], 0.05),
    reaction([M::FIRE, COAL], [M::FIRE, EMBER], 0.02),
    reaction([M::FIRE, ICE], [M::AIR, M::WATER], 0.2),
    reaction([M::FIRE, SNOW], [M::AIR, M::WATER], 0.5),
    reaction([EMBER, M::WATER], [ASH, STEAM], 0.5),
    reaction([LAVA, M::WATER], [OBSIDIAN, STEAM], 0.3),
    reaction([LAVA, BRINE], [OBSIDIAN, STEAM], 0.3),
    reaction([LAVA, ICE], [OBSIDIAN, M::WATER], 0.2),
    reaction([LAVA, SNOW], [LAVA, STEAM], 0.5),
    reaction([MOLTEN_METAL, M::WATER], [METAL, STEAM], 0.3),
    reaction([MOLTEN_GLASS, M::WATER], [GLASS, STEAM], 0.3),
    reaction([SALT, M::WATER], [M::AIR, BRINE], 0.05),
    reaction([SALT, ICE], [M::AIR, BRINE], 0.02),
    reaction([SALT, SNOW], [M::AIR, BRINE], 0.1),
    reaction([BRINE, METAL], [M::WATER, RUST], 0.002),
    reaction([DIRT, M::WATER], [MUD, M::AIR], 0.02),
    reaction([SEED, MUD], [PLANT, DIRT], 0.05),
    reaction([SEED, M::WATER], [PLANT, M::AIR], 0.005),
    reaction([PLANT, M::WATER], [PLANT, PLANT], 0.02),
    reaction([M::ACID, METAL], [METHANE, RUST], 0.05),
    reaction([M::ACID, WOOD], [M::SMOKE, M::AIR], 0.1),
    reaction([M::ACID, PLANT], [M::SMOKE, M::AIR], 0.3),
    reaction([M::ACID, GRAVEL], [M::SMOKE, M::AIR], 0.25),
    reaction([M::ACID, DIRT], [M::SMOKE, M::AIR], 0.25),
];

/// What hot things set alight, into what, and how readily. Left to flammability, fuel would become more of them.
const HOT: [M; 5] = [EMBER, TORCH, LAVA, MOLTEN_GLASS, MOLTEN_METAL];
const FUELS: [(M, M, f32); 8] = [
    (WOOD, EMBER, 0.04),
    (COAL, EMBER, 0.02),
    (SAWDUST, M::FIRE, 0.3),
    (GUNPOWDER, M::FIRE, 1.0),
    (METHANE, M::FIRE, 1.0),
    (PLANT, M::FIRE, 0.15),
    (SEED, M::FIRE, 0.2),
    (M::OIL, M::FIRE, 0.8),
];

impl Materials {
    /// The nine defaults and the [standard pack](crate::standard). Among the defaults, water now boils and freezes,
    /// sand and stone melt, and stone breaks into gravel.
    ///
    #[doc = include_str!("catalogue/standard.md")]
    #[must_use]
    pub fn standard() -> Self {
        let mut materials = Self::default();
        let of = |id| materials.of(id).clone();
        let changed = [
            (M::WATER, of(M::WATER).with_when_hotter(at(100, STEAM)).with_when_colder(at(-2, ICE))),
            (M::SAND, of(M::SAND).with_when_hotter(at(1000, MOLTEN_GLASS))),
            (M::STONE, of(M::STONE).with_when_hotter(at(1200, LAVA)).with_rubble(GRAVEL)),
        ];
        MATERIALS.iter().cloned().chain(changed).for_each(|(id, material)| materials.put(id, material));
        let burning =
            HOT.iter().flat_map(|&hot| FUELS.map(|(fuel, into, chance)| reaction([hot, fuel], [hot, into], chance)));
        let flames = [(EMBER, 0.02), (TORCH, 0.2)]
            .map(|(hot, chance)| reaction([hot, M::AIR], [hot, M::FIRE], chance).with_life(10));
        REACTIONS.iter().copied().chain(burning).chain(flames).for_each(|reaction| materials.insert_reaction(reaction));
        materials
    }
}
