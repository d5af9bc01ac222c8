//! Which materials the palette offers, and where.

use lite_automata::{Archetype, Material};

/// What only the rules make, besides the powered twin of each device and the blasts.
const PASSING: [&str; 10] = [
    "clean flame",
    "wildfire",
    "cinder",
    "spark",
    "burning fuse",
    "molten wax",
    "salt ice",
    "closed switch",
    "closed relay",
    "idle inverter",
];
/// The machines that neither conduct, blow nor convey.
const MACHINES: [&str; 4] = ["spring", "drain", "open switch", "relay"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Shelf {
    Materials,
    Machines,
}

pub(super) fn shelf_of(material: &Material) -> Option<Shelf> {
    let Material { name, behaviour, .. } = material;
    let is_powered_twin = behaviour.conductor.is_some_and(|conductor| conductor.when_dead.is_some());
    let is_device = behaviour.conductor.is_some_and(|conductor| conductor.is_source || conductor.when_live.is_some());
    let moves_things = behaviour.fan != [0.0; 2] || behaviour.conveyor != 0.0;
    match () {
        // Air is what the Dig tool paints, and blasts have a tool of their own too.
        () if material.archetype == Archetype::Empty || behaviour.explosive.is_some() => None,
        () if is_powered_twin || PASSING.contains(&&**name) => None,
        () if is_device || moves_things || MACHINES.contains(&&**name) => Some(Shelf::Machines),
        () => Some(Shelf::Materials),
    }
}

#[test]
fn each_device_is_offered_once_and_the_whole_standard_pack_is() {
    use lite_automata::Materials;
    let materials = Materials::lifelike();
    let shelf = |name: &str| shelf_of(materials.get(materials.id_of(name).unwrap()).unwrap());
    assert!(
        PASSING.into_iter().chain(["live wire", "lit lamp", "hot heater", "blast"]).all(|name| shelf(name).is_none())
    );
    for name in MACHINES.into_iter().chain(["battery", "wire", "lamp", "inverter", "fan up", "conveyor left"]) {
        assert_eq!(shelf(name), Some(Shelf::Machines), "{name}");
    }
    assert!(Materials::standard().iter().skip(1).all(|(_, material)| shelf(&material.name) == Some(Shelf::Materials)));
}
