//! The materials that the standard pack lacks.

use super::{FLAME_COLORS, MELTING, PLAIN, WATERY, at, celsius, light, pack};
use crate::Archetype::{Energy, Gas, Liquid, Powder, Solid};
use crate::standard::{ASH, BRINE, EMBER};
use crate::{Behaviour, Conductor, Explosive, Fuel, Material, MaterialId as M, Palette, Reports};

/// What works all day would crowd out other events.
const QUIET: Behaviour = PLAIN.with_reports(Reports::Nothing);

const WIRED: Conductor = Conductor::new(1);
/// A coil must not feed on the part that it works, so the two are on circuits of their own. Wires are on all.
const OF_COIL: Conductor = WIRED.with_circuits(0b01);
const OF_CONTACT: Conductor = WIRED.with_circuits(0b10);

const fn conducts(conductor: Conductor) -> Behaviour {
    QUIET.with_conductor(Some(conductor))
}

const fn until_live(conductor: Conductor, into: M) -> Behaviour {
    conducts(conductor.with_when_live(Some(into)))
}

const fn until_dead(conductor: Conductor, into: M) -> Behaviour {
    conducts(conductor.with_when_dead(Some(into)))
}

const fn explodes(radius: u8, power: f32) -> Behaviour {
    PLAIN.with_explosive(Some(Explosive::new(radius, power)))
}

const fn burns(fuel: Fuel) -> Behaviour {
    PLAIN.with_fuel(Some(fuel))
}

pack! {
    /// An ember that has gone out. It glows again when it is hot.
    CHARCOAL = 34, "charcoal", Solid, [0x2B2724FF, 0x171514FF]
        .with_density(400.0).with_conductivity(0.04).with_when_hotter(at(450, EMBER)).with_rubble(ASH);
    /// A flame without soot, as of a candle or of gas.
    CLEAN_FLAME = 35, "clean flame", Gas, [0xC8401AFF, 0xFF9A2EFF, 0xFFE27AFF, 0xFFFBE0FF]
        .with_density(0.1).with_dispersion(1).with_lifetime(26).with_conductivity(0.1)
        .with_temperature(celsius(900)).with_light(light(0xFFB45AFF, 3.0))
        .with_behaviour(PLAIN.with_is_flame(true));
    /// Burns slowly with a clean flame.
    WICK = 36, "wick", Solid, [0x4A4038FF, 0x332B25FF]
        .with_density(300.0).with_conductivity(0.1).with_flammability(0.5).with_ignites_at(celsius(120))
        .with_behaviour(burns(Fuel::new(900).with_flame(CLEAN_FLAME).with_flames(0.5)));
    /// Melts beside a flame.
    WAX = 37, "wax", Solid, [0xF4EAD0FF, 0xE8DAB8FF]
        .with_density(900.0).with_conductivity(0.005).with_when_hotter(at(70, MOLTEN_WAX));
    /// Runs down a candle and sets. At a wick it burns away.
    MOLTEN_WAX = 38, "molten wax", Liquid, [0xFBF0C8DD, 0xF2E0A8DD]
        .with_density(850.0).with_friction(0.6).with_dispersion(1).with_conductivity(0.03).with_temperature(celsius(130))
        .with_when_colder(at(50, WAX)).with_ignites_at(celsius(300))
        .with_behaviour(burns(Fuel::new(60).with_flame(CLEAN_FLAME).with_flames(0.05).with_temperature(crate::Temperature::from_celsius(400))));
    /// Burns along its length, buried or under water too.
    FUSE = 39, "fuse", Solid, [0xB5A27AFF, 0x8F7C56FF]
        .with_density(600.0).with_conductivity(0.02).with_flammability(1.0).with_ignites_at(celsius(300))
        .with_behaviour(burns(Fuel::new(4).with_needs_air(false).with_flames(0.0).leaving(BURNING_FUSE, 1.0)));
    /// Explodes when it burns or is broken.
    KEG = 40, "keg", Solid, [0xB0352AFF, 0x86261FFF]
        .with_density(900.0).with_conductivity(0.02).with_flammability(1.0).with_ignites_at(celsius(300)).with_rubble(BIG_BLAST)
        .with_behaviour(burns(Fuel::new(1).with_needs_air(false).leaving(BIG_BLAST, 1.0)));
    /// Explodes at once, as a pinch of gunpowder does. It breaks stone.
    BLAST = 41, "blast", Energy, [0xFFF6D0FF, 0xFFFFFFFF]
        .with_decays_into(M::FIRE).with_light(light(0xFFE0A0FF, 4.0)).with_behaviour(explodes(7, 1.5));
    /// Explodes at once, as a keg does.
    BIG_BLAST = 42, "big blast", Energy, [0xFFF6D0FF, 0xFFFFFFFF]
        .with_decays_into(M::FIRE).with_light(light(0xFFE0A0FF, 6.0)).with_behaviour(explodes(18, 2.0));
    /// Heavier than air, so it pools. Nothing burns in it.
    CARBON_DIOXIDE = 43, "carbon dioxide", Gas, [0x9FB0C866, 0x8898B855].with_density(1.5).with_dispersion(1);
    /// Frozen brine, which thaws to brine.
    SALT_ICE = 44, "salt ice", Solid, [0xA8DCE6EE, 0x84C2D4EE]
        .with_density(1050.0).with_friction(0.03).with_temperature(celsius(-40)).with_when_hotter(at(-20, BRINE))
        .with_behaviour(WATERY.with_latent_when_hotter(MELTING));
    /// Burn fast, and throw cinders.
    LEAVES = 45, "leaves", Solid, [0x4E9A3CFF, 0x2C6B2AFF]
        .with_density(200.0).with_conductivity(0.05).with_flammability(0.12).with_ignites_at(celsius(250))
        .with_behaviour(burns(Fuel::new(18).with_flames(0.3).with_flame(WILDFIRE).leaving(ASH, 0.02)));
    /// The lightest powder: any breeze carries it.
    DUST = 46, "dust", Powder, [0xCBBFA6FF, 0xB0A48CFF]
        .with_density(200.0).with_friction(0.5).with_behaviour(PLAIN.with_windage(1.0));
    /// Gives water to the air that touches it.
    SPRING = 47, "spring", Solid, [0x3F8FD8FF, 0x6FB4EEFF].with_behaviour(QUIET);
    /// Takes any liquid that touches it.
    DRAIN = 48, "drain", Solid, [0x1C2230FF, 0x323B50FF].with_behaviour(QUIET);
    /// Blows to the right. Air passes through it.
    FAN_RIGHT = 49, "fan right", Solid, [0x7FC7C0FF, 0x5AA39CFF].with_behaviour(PLAIN.with_fan([1.0, 0.0]));
    /// Blows to the left.
    FAN_LEFT = 50, "fan left", Solid, [0x7FB8C7FF, 0x5A93A3FF].with_behaviour(PLAIN.with_fan([-1.0, 0.0]));
    /// Blows upward.
    FAN_UP = 51, "fan up", Solid, [0x8FC7A8FF, 0x68A382FF].with_behaviour(PLAIN.with_fan([0.0, 1.0]));
    /// Moves the powder on it to the right.
    CONVEYOR_RIGHT = 52, "conveyor right", Solid, [0x3A3D44FF, 0xC9A227FF].with_behaviour(PLAIN.with_conveyor(1.0));
    /// Moves the powder on it to the left.
    CONVEYOR_LEFT = 53, "conveyor left", Solid, [0x3A3D44FF, 0xC97A27FF].with_behaviour(PLAIN.with_conveyor(-1.0));
    /// A source of power.
    BATTERY = 54, "battery", Solid, [0x4CAF50FF, 0x3D8F41FF].with_behaviour(conducts(WIRED.with_is_source(true)));
    /// Carries power, and shows when it has any.
    WIRE = 55, "wire", Solid, [0xA8643AFF, 0x94562FFF].with_behaviour(until_live(WIRED, LIVE_WIRE));
    /// A wire with power.
    LIVE_WIRE = 56, "live wire", Solid, [0xFFD54AFF, 0xFFC21FFF].with_behaviour(until_dead(WIRED, WIRE));
    /// Carries nothing. Paint it over with a closed switch to close it.
    OPEN_SWITCH = 57, "open switch", Solid, [0x7A3B45FF].with_behaviour(QUIET);
    /// Carries power.
    CLOSED_SWITCH = 58, "closed switch", Solid, [0x58C7A0FF].with_behaviour(conducts(WIRED));
    /// Lights when it has power.
    LAMP = 59, "lamp", Solid, [0x6E6A58FF, 0x5F5B4BFF].with_behaviour(until_live(WIRED, LIT_LAMP));
    /// A lamp with power.
    LIT_LAMP = 60, "lit lamp", Solid, [0xFFF7CFFF, 0xFFEFA8FF]
        .with_light(light(0xFFEFC0FF, 5.0)).with_behaviour(until_dead(WIRED, LAMP));
    /// Heats when it has power.
    HEATER = 61, "heater", Solid, [0x5C4A48FF, 0x4A3B3AFF].with_conductivity(1.0).with_behaviour(until_live(WIRED, HOT_HEATER));
    /// A heater with power, which stays at 500 °C.
    HOT_HEATER = 62, "hot heater", Solid, [0xE8481CFF, 0xFF6A2AFF]
        .with_conductivity(1.0).with_temperature(celsius(500)).with_holds_temperature(true)
        .with_light(light(0xFF4A1EFF, 1.5)).with_behaviour(until_dead(WIRED, HEATER));
    /// Throws sparks when it has power.
    SPARK_PLUG = 63, "spark plug", Solid, [0xD8DCE6FF].with_behaviour(until_live(WIRED, LIVE_SPARK_PLUG));
    /// A spark plug with power.
    LIVE_SPARK_PLUG = 64, "live spark plug", Solid, [0x9FD0FFFF, 0xFFFFFFFF].with_behaviour(until_dead(WIRED, SPARK_PLUG));
    /// A brief flame, which lights what it touches.
    SPARK = 65, "spark", Gas, [0xFFD27AFF, 0xFFFFFFFF, 0xFFFFFFFF, 0xFFFFFFFF]
        .with_density(1.0).with_dispersion(16).with_lifetime(10).with_light(light(0xFFE8B0FF, 1.5))
        .with_behaviour(QUIET.with_is_flame(true));
    /// Works the relays and inverters that it touches, and shares no power with them.
    COIL = 66, "coil", Solid, [0x6A4C93FF].with_behaviour(until_live(OF_COIL, LIVE_COIL));
    /// A coil with power.
    LIVE_COIL = 67, "live coil", Solid, [0xC9A6FFFF].with_behaviour(until_dead(OF_COIL, COIL));
    /// A switch that closes while it touches a live coil.
    RELAY = 68, "relay", Solid, [0x35566EFF].with_behaviour(QUIET);
    /// A relay that carries power.
    CLOSED_RELAY = 69, "closed relay", Solid, [0x6FC3FFFF].with_behaviour(conducts(OF_CONTACT));
    /// A NOT gate: a source of power, except while it touches a live coil.
    INVERTER = 70, "inverter", Solid, [0xFF8FB8FF].with_behaviour(conducts(OF_CONTACT.with_is_source(true)));
    /// An inverter that a live coil has turned off.
    IDLE_INVERTER = 71, "idle inverter", Solid, [0x7A3552FF].with_behaviour(QUIET);
    /// The glowing end of a fuse, which throws sparks and lights the next cell.
    BURNING_FUSE = 72, "burning fuse", Energy, [0xB8300CFF, 0xFFD060FF]
        .with_lifetime(14).with_conductivity(0.02).with_light(light(0xFFA040FF, 1.5)).with_behaviour(QUIET);
    /// The flame of leaves and plants, which ends in cinders.
    WILDFIRE = 73, "wildfire", Gas, FLAME_COLORS
        .with_density(0.1).with_dispersion(3).with_lifetime(36).with_decays_into(CINDER).with_conductivity(0.2)
        .with_temperature(celsius(900)).with_light(light(0xFF6D2CFF, 3.0))
        .with_behaviour(PLAIN.with_is_flame(true).with_soot(0.12));
    /// Drifts on the wind for a few seconds, sinks, and lights what it touches. It is how fire leaps from tree to tree.
    CINDER = 74, "cinder", Gas, [0x9C3412FF, 0xFF8A2AFF, 0xFFB040FF]
        .with_density(2.5).with_dispersion(5).with_lifetime(12).with_decays_into(M::SMOKE).with_temperature(celsius(300))
        .with_behaviour(PLAIN.with_is_flame(true).with_steps_per_life(14));
}
