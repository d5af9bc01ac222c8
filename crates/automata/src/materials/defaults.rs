//! The nine default materials and their reactions. The figures are `LittleAutomata`'s, but for those of heat.

use crate::Archetype::{Empty, Energy, Gas, Liquid, Powder, Solid};
use crate::{Light, Material, MaterialId as M, Palette, Reaction, Temperature};

const fn air() -> Material {
    Material::named("air", Empty).with_palette(Palette::from_rgba([0]))
}

pub(crate) static AIR: Material = air();

/// By id.
pub(crate) const MATERIALS: [Option<Material>; 9] = [
    Some(air()),
    Some(
        Material::named("bedrock", Solid)
            .with_density(100_000.0)
            .with_friction(1.0)
            .with_conductivity(0.0)
            .with_palette(Palette::from_rgba([0x2B2B_2BFF, 0x1E1E_1EFF])),
    ),
    Some(Material::named("stone", Solid).with_palette(Palette::from_rgba([0x7073_7CFF, 0x585B_63FF]))),
    Some(Material::named("sand", Powder).with_palette(Palette::from_rgba([0xD4A3_59FF, 0xC292_47FF]))),
    Some(Material::named("water", Liquid).with_palette(Palette::from_rgba([0x2E72_D2CC, 0x1D5A_B8CC]))),
    Some(
        Material::named("oil", Liquid)
            .with_density(800.0)
            .with_friction(0.1)
            .with_dispersion(3)
            .with_flammability(0.8)
            .with_ignites_at(Some(Temperature::from_celsius(250)))
            .with_palette(Palette::from_rgba([0x3B34_26EE, 0x2924_1BEE])),
    ),
    Some(
        Material::named("fire", Energy)
            .with_lifetime(30)
            .with_decays_into(M::SMOKE)
            .with_temperature(Some(Temperature::from_celsius(900)))
            .with_holds_temperature(true)
            .with_light(Some(Light::new([0xFF, 0x6D, 0x2C, 0xFF], 3.0)))
            .with_palette(Palette::from_rgba([0xFF57_22FF, 0xFF98_00FF])),
    ),
    Some(Material::named("smoke", Gas).with_lifetime(60).with_palette(Palette::from_rgba([0x6161_6188, 0x4242_4266]))),
    Some(
        Material::named("acid", Liquid)
            .with_density(1200.0)
            .with_dispersion(3)
            .with_palette(Palette::from_rgba([0x76FF_03DD, 0x64DD_17DD])),
    ),
];

pub(crate) static REACTIONS: [Reaction; 6] = [
    Reaction::new([M::FIRE, M::WATER], [M::AIR, M::SMOKE]).with_life(60),
    Reaction::new([M::FIRE, M::OIL], [M::FIRE, M::FIRE]).with_chance(0.9).with_life(30),
    Reaction::new([M::FIRE, M::SAND], [M::FIRE, M::STONE]).with_chance(0.005).with_life(30),
    Reaction::new([M::ACID, M::STONE], [M::SMOKE, M::AIR]).with_chance(0.2).with_life(60),
    Reaction::new([M::ACID, M::SAND], [M::SMOKE, M::AIR]).with_chance(0.25).with_life(60),
    Reaction::new([M::ACID, M::WATER], [M::WATER, M::WATER]).with_chance(0.05),
];
