//! Materials and reactions as the integer tables of `Rules` in `common.wgsl`.

use lite_automata::{Archetype, Material, MaterialId, Materials, Temperature, Transition, backend};

const FLUID: u32 = 1 << 8;
const FALLS: u32 = 1 << 9;
const GAS: u32 = 1 << 10;
const SOLID: u32 = 1 << 11;
/// It is the actor of some reaction.
const ACTS: u32 = 1 << 12;
/// Above every temperature.
const NEVER: u32 = 0xFFFF;
const IGNITES: u32 = 1 << 31;

pub(super) const NUMBERS: [(&str, u32); 7] = [
    ("FLUID", FLUID),
    ("FALLS", FALLS),
    ("GAS", GAS),
    ("SOLID", SOLID),
    ("ACTS", ACTS),
    ("NEVER", NEVER),
    ("IGNITES", IGNITES),
];

const PROPERTIES: usize = 17;

pub(super) fn rules(materials: &Materials) -> Vec<u32> {
    let actors = materials.iter().last().map_or(0, |(id, _)| usize::from(id.0)) + 1;
    let mut words = vec![0; (PROPERTIES + 2 * actors) * 256];
    let (tables, meetings) = words.split_at_mut(PROPERTIES * 256);
    for (id, material) in materials.iter() {
        let row = &mut meetings.as_chunks_mut().0[usize::from(id.0) * 256..][..256];
        materials.iter().for_each(|(target, _)| row[usize::from(target.0)] = meeting(materials, [id, target]));
        let acts = row.iter().any(|&[odds, _]| odds != 0);
        for (table, value) in tables.chunks_exact_mut(256).zip(properties(materials, material, acts)) {
            table[usize::from(id.0)] = value;
        }
    }
    words
}

fn meeting(materials: &Materials, pair: [MaterialId; 2]) -> [u32; 2] {
    let (odds, [actor, target]) = backend::meeting(materials, pair);
    let ignites = odds != 0 && materials.reaction(pair[0], pair[1]).is_none();
    let products = u32::from_le_bytes([actor.material.0, actor.life, target.material.0, target.life]);
    [if ignites { odds | IGNITES } else { odds }, products]
}

fn properties(materials: &Materials, material: &Material, acts: bool) -> [u32; PROPERTIES] {
    // Sinking is an order, so of a material and a fluid the one that sinks through more sinks through the other.
    let weight = materials.iter().filter(|(_, other)| backend::sinks_through(material, other)).count() as u32;
    let kind = match material.archetype {
        Archetype::Empty => FLUID,
        Archetype::Solid => SOLID,
        Archetype::Powder => FALLS,
        Archetype::Liquid => FLUID | FALLS,
        Archetype::Gas => FLUID | GAS,
        _ => 0,
    };
    let numbers = backend::properties(material);
    let raw = |temperature: Option<Temperature>| temperature.map_or(NEVER, |it| it.to_raw().into());
    let into = |change: Option<Transition>| change.map_or(0, |change| change.into.0.into());
    [
        weight | kind | if acts { ACTS } else { 0 },
        material.dispersion.into(),
        numbers.drag.into(),
        numbers.grip.into(),
        numbers.viscosity.into(),
        numbers.conductance.into(),
        numbers.odds_of_igniting,
        material.lifetime.into(),
        material.decays_into.0.into(),
        material.rubble.0.into(),
        raw(material.temperature),
        raw(material.temperature.filter(|_| material.holds_temperature)),
        raw(material.ignites_at),
        raw(material.when_hotter.map(|change| change.at)),
        into(material.when_hotter),
        raw(material.when_colder.map(|change| change.at)),
        into(material.when_colder),
    ]
}

/// A bit for each material that `is_chosen`.
pub(super) fn choose(materials: &Materials, is_chosen: impl Fn(MaterialId, &Material) -> bool) -> [u32; 8] {
    let mut bits = [0; 8];
    for (id, material) in materials.iter() {
        bits[usize::from(id.0 / 32)] |= u32::from(is_chosen(id, material)) << (id.0 % 32);
    }
    bits
}
