//! What the tools do with each archetype of material.
//!
//! `Archetype` can grow, so the compiler cannot tell when one is missing here. A test does.

use lite_automata::{Archetype, Filter};

/// What a brush may paint over.
#[derive(Clone, Copy)]
enum Replaces {
    Anything,
    /// Air, gases and liquids.
    Fluids,
    AirAndGases,
}

/// Every archetype, in the palette's order. What flows replaces only what is thinner, so that a pour spares the land.
const ARCHETYPES: [(Archetype, Replaces); 6] = [
    (Archetype::Empty, Replaces::Anything),
    (Archetype::Powder, Replaces::Fluids),
    (Archetype::Liquid, Replaces::AirAndGases),
    (Archetype::Energy, Replaces::AirAndGases),
    (Archetype::Gas, Replaces::AirAndGases),
    (Archetype::Solid, Replaces::Anything),
];

pub(super) fn place_in_palette(archetype: Archetype) -> usize {
    ARCHETYPES.iter().position(|&(listed, _)| listed == archetype).expect("a test holds that all are listed")
}

/// What a brush of this archetype paints over.
pub(super) fn replaced_by(archetype: Archetype) -> Filter {
    let air_and_gases = Filter::from(Archetype::Empty) | Archetype::Gas;
    let (_, replaces) = ARCHETYPES[place_in_palette(archetype)];
    match replaces {
        Replaces::Anything => Filter::ALL,
        Replaces::Fluids => air_and_gases | Archetype::Liquid,
        Replaces::AirAndGases => air_and_gases,
    }
}

#[test]
fn every_archetype_is_listed() {
    // A filter has a part for each archetype, so only all of them together make `Filter::ALL`.
    let listed =
        |rows: &[(Archetype, Replaces)]| rows.iter().fold(Filter::NONE, |all, &(archetype, _)| all | archetype);
    assert!(listed(&ARCHETYPES) == Filter::ALL, "list the new archetype, and decide which brushes paint over it");
    assert!(listed(&ARCHETYPES[1..]) != Filter::ALL, "this test must notice a missing one");
}
