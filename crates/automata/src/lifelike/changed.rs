//! How the materials of the standard pack differ in the lifelike base.

use super::{
    BLAST, BOILING, CHARCOAL, CLEAN_FLAME, FLAME_COLORS, MELTING, PLAIN, SALT_ICE, WATERY, WILDFIRE, at, celsius,
};
use crate::standard::{
    ASH, BRINE, COAL, EMBER, GUNPOWDER, ICE, METAL, METHANE, MOLTEN_METAL, PLANT, SALT, SAWDUST, SEED, SNOW, STEAM,
    TORCH, WOOD,
};
use crate::{Archetype, Behaviour, Conductor, Fuel, Material, MaterialId as M, Palette, Reports, Temperature};

pub(super) fn lifelike_form(id: M, standard: Material) -> Material {
    let burns = |fuel: Fuel| PLAIN.with_fuel(Some(fuel));
    let conducts = |behaviour: Behaviour, resistance| behaviour.with_conductor(Some(Conductor::new(resistance)));
    let liquid_water = WATERY.with_latent_when_hotter(BOILING).with_latent_when_colder(MELTING);
    let frozen_water = WATERY.with_latent_when_hotter(MELTING);
    match id {
        M::FIRE => Material { archetype: Archetype::Gas, ..standard }
            .with_density(0.1)
            .with_dispersion(3)
            .with_lifetime(36)
            .with_holds_temperature(false)
            .with_conductivity(0.2)
            .with_palette(Palette::from_rgba(FLAME_COLORS))
            .with_behaviour(PLAIN.with_is_flame(true).with_soot(0.4)),
        M::SMOKE => standard
            .with_density(0.55)
            .with_dispersion(1)
            .with_lifetime(200)
            .with_palette(Palette::from_rgba([0x86868ABB, 0x58585CAA]))
            .with_temperature(celsius(250))
            .with_behaviour(PLAIN.with_steps_per_life(4)),

        // Fuels.
        M::OIL => standard
            .with_conductivity(0.2)
            .with_flammability(1.0)
            .with_behaviour(burns(Fuel::new(150).with_flames(0.45).with_temperature(Temperature::from_celsius(400)))),
        WOOD => standard
            .with_flammability(0.04)
            .with_ignites_at(celsius(300))
            .with_when_hotter(None)
            .with_behaviour(burns(Fuel::new(250).with_flames(0.2).leaving(EMBER, 0.8))),
        EMBER => Material { archetype: Archetype::Solid, ..standard }
            .with_density(400.0)
            .with_friction(0.9)
            .with_conductivity(0.04)
            .with_lifetime(0)
            .with_decays_into(M::AIR)
            .with_holds_temperature(false)
            .with_ignites_at(celsius(350))
            .with_when_colder(at(300, CHARCOAL))
            .with_rubble(ASH)
            .with_behaviour(burns(Fuel::new(200).with_flames(0.1).leaving(ASH, 0.05))),
        COAL => standard
            .with_flammability(0.02)
            .with_ignites_at(celsius(400))
            .with_when_hotter(None)
            .with_behaviour(burns(Fuel::new(1500).with_flames(0.08).leaving(ASH, 0.05))),
        SAWDUST => standard.with_behaviour(burns(Fuel::new(25).leaving(ASH, 0.05)).with_windage(0.6)),
        PLANT => standard.with_behaviour(burns(Fuel::new(30).with_flame(WILDFIRE).leaving(ASH, 0.03))),
        SEED => standard.with_ignites_at(celsius(250)).with_behaviour(burns(Fuel::new(20)).with_windage(0.4)),
        GUNPOWDER => {
            standard.with_behaviour(burns(Fuel::new(2).with_flames(1.0).with_needs_air(false).leaving(BLAST, 0.08)))
        }
        METHANE => standard.with_behaviour(burns(Fuel::new(1).with_flame(CLEAN_FLAME).with_flames(1.0))),
        ASH => standard.with_behaviour(PLAIN.with_windage(0.8)),
        TORCH => standard.with_behaviour(PLAIN.with_reports(Reports::Nothing)),

        // Water.
        M::WATER => standard.with_when_colder(at(0, ICE)).with_behaviour(conducts(liquid_water, 128)),
        BRINE => standard.with_when_colder(at(-21, SALT_ICE)).with_behaviour(conducts(liquid_water, 16)),
        SALT => standard.with_behaviour(WATERY),
        ICE => standard.with_when_hotter(at(1, M::WATER)).with_behaviour(frozen_water),
        SNOW => standard.with_when_hotter(at(1, M::WATER)).with_behaviour(frozen_water.with_windage(0.7)),
        STEAM => standard
            .with_density(0.6)
            .with_dispersion(2)
            .with_lifetime(0)
            .with_decays_into(M::AIR)
            .with_conductivity(0.05)
            .with_temperature(celsius(110))
            .with_when_colder(at(99, M::WATER))
            .with_behaviour(WATERY.with_latent_when_colder(BOILING).with_swelling(0.9)),

        METAL | MOLTEN_METAL => standard.with_behaviour(conducts(PLAIN.with_heat_capacity(2), 1)),
        _ => standard,
    }
}
