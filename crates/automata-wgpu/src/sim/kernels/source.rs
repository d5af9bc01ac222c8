//! Puts the WGSL of a pass together: what Rust writes, then the shared files, then the pass's own.

use lite_automata::backend::{AIR_NUMBERS, Carried, LIFELIKE_NUMBERS, Phase, Plane, WAVE_NUMBERS, kind};

use super::{Binding, Part, Pass, workgroups};
use crate::device::{constant, constants};
use crate::sim::layout::{self, events, lists, records, tables, waves};
use crate::variants;

const SHARED: [&str; 9] = [
    include_str!("../wgsl/shared/records.wgsl"),
    include_str!("../wgsl/shared/cells.wgsl"),
    include_str!("../wgsl/shared/planes.wgsl"),
    include_str!("../wgsl/shared/dice.wgsl"),
    include_str!("../wgsl/shared/sleep.wgsl"),
    include_str!("../wgsl/shared/workgroup.wgsl"),
    include_str!("../wgsl/shared/lists.wgsl"),
    include_str!("../wgsl/shared/turns.wgsl"),
    include_str!("../wgsl/shared/edits.wgsl"),
];

const SHARED_BY_WAVES: [&str; 4] = [
    include_str!("../wgsl/waves/shared/places.wgsl"),
    include_str!("../wgsl/waves/shared/round.wgsl"),
    include_str!("../wgsl/waves/shared/field.wgsl"),
    include_str!("../wgsl/waves/shared/offers.wgsl"),
];

/// All that the shaders' sizes take from the list of planes. A test raises them, to see that more planes would fit.
#[derive(Clone, Copy)]
pub(crate) struct PlaneCounts {
    pub(crate) planes: u32,
    pub(crate) carried_words: u32,
}

impl PlaneCounts {
    pub(crate) const ACTUAL: Self =
        Self { planes: Plane::COUNT as u32, carried_words: (size_of::<Carried>() / size_of::<u32>()) as u32 };
}

pub(crate) fn source(pass: Pass, counts: PlaneCounts) -> String {
    let mut source = constants(
        &[layout::NUMBERS, workgroups::NUMBERS, records::NUMBERS, tables::NUMBERS, LIFELIKE_NUMBERS, kind::ALL]
            .concat(),
    );
    source.extend(lists::NUMBERS.iter().map(|&(name, value)| constant(name, value)));
    source += &constant("PLANE_COUNT", counts.planes);
    source += &constant("CARRIED_WORDS", counts.carried_words);
    source += &constant("CARRIED_PLANES", Plane::carried().map(|plane| 1 << plane as u32).sum::<u32>());
    for plane in Plane::ALL {
        source += &constant(&format!("PLANE_{}", upper_name(plane)), plane as u32);
    }
    for kind in variants::<events::Kind>() {
        source += &constant(&format!("EVENT_{}", upper_name(kind)), kind as u32);
    }
    for list in variants::<lists::List>() {
        source += &constant(&format!("LIST_{}", upper_name(list)), list as u32);
    }
    // Each kernel asserts that it looks at least this far for activity.
    for phase in Phase::ALL {
        let wakes = phase.wakes();
        for (side, cells) in [("BELOW", wakes.below), ("ABOVE", wakes.above), ("SIDEWAYS", wakes.sideways)] {
            source += &constant(&format!("{}_WAKES_{side}", upper_name(phase)), cells);
        }
    }
    source += &tables::declaration();
    // The shared functions name every binding. One that no kernel of the pass reaches needs no place in its layout.
    source.extend(variants().map(Binding::declaration));
    source.extend(SHARED);
    if pass.part() == Part::Waves {
        source.extend(WAVE_NUMBERS.iter().map(|&(name, value)| constant(name, value)));
        source.extend(waves::NUMBERS.iter().map(|&(name, value)| constant(name, value)));
        source.extend(SHARED_BY_WAVES);
    } else {
        // The waves have numbers of their own under some of these names.
        source.extend(AIR_NUMBERS.iter().map(|&(name, value)| constant(name, value)));
    }
    if pass.part() == Part::Air {
        source += include_str!("../wgsl/air/nodes.wgsl");
    }
    if matches!(pass, Pass::Soak | Pass::Act | Pass::Blow) {
        source += include_str!("../wgsl/behaviours/gather.wgsl");
    }
    source + pass.wgsl()
}

/// The name of an enum's variant in capitals.
fn upper_name(variant: impl std::fmt::Debug) -> String {
    format!("{variant:?}").to_uppercase()
}
