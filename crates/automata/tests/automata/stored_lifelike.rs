//! The stored sample of wind, power, latent heat and behaviours.
//!
//! It is of a lifelike world of 40 x 24 cells, 12 steps after a prevailing wind of a half set in. Its bottom row is a
//! battery, 20 cells of wire and a lamp, and then bedrock, a cell of water that was set to 250 °C, and more bedrock.

use lite_automata::lifelike::{BIG_BLAST, FAN_UP, KEG, LIT_LAMP, LIVE_WIRE, SPRING};
use lite_automata::{Explosive, Fuel, MaterialId as M, Reports, World};

use crate::stored::{File, plane_values};
use crate::support::{count, run};

const SAVE: &[u8] = include_bytes!("../../../../goldens/automata/fixtures/save-v2-lifelike.sand");

#[test]
fn the_save_opens_whole_and_its_circuit_runs_on() {
    let mut world = World::load(SAVE).unwrap();
    let options = world.options();
    assert!(options.air && options.electricity && options.shielded_blasts);
    assert_eq!((world.size(), world.tick(), world.prevailing_wind()), ([40, 24], 12, 0.5));

    // The wind at a cell is the mean of the speeds through the two sides of its node. A row has ten nodes of ten bytes.
    let air = File::parse(SAVE).get("grid.air").to_vec();
    let speed = |node: usize| f32::from(i16::from_le_bytes([air[3 + 10 * node], air[4 + 10 * node]])) / 2048.0;
    assert!(speed(35) > 0.0);
    assert_eq!(world.wind([20, 12]).unwrap()[0], (speed(34) + speed(35)) / 2.0);

    // Each cell of wire takes one unit of the battery's 4,099.
    let charges = plane_values(&mut File::parse(SAVE).get("planes.charge").iter().copied());
    assert!(charges[..22].iter().copied().eq((4078..=4099).rev()));
    assert_eq!(world.temperature([30, 0]).unwrap().to_celsius(), 100.0);

    let behaviour = |id| world.materials().get(id).unwrap().behaviour;
    assert_eq!(behaviour(KEG).fuel, Some(Fuel::new(1).with_needs_air(false).leaving(BIG_BLAST, 1.0)));
    assert_eq!(behaviour(BIG_BLAST).explosive, Some(Explosive::new(18, 2.0)));
    assert_eq!((behaviour(M::WATER).heat_capacity, behaviour(M::WATER).latent_when_hotter), (4, 300));
    assert_eq!((behaviour(FAN_UP).fan, behaviour(SPRING).reports), ([0.0, 1.0], Reports::Nothing));
    assert_eq!(world.materials().reaction(SPRING, M::AIR).unwrap().keeps, [true, false]);

    assert_eq!([LIVE_WIRE, LIT_LAMP].map(|id| count(&world, id)), [20, 1]);
    world.set([0, 0], M::AIR).unwrap();
    run(&mut world, 4);
    assert_eq!([LIVE_WIRE, LIT_LAMP].map(|id| count(&world, id)), [0, 0]);
}
