//! Materials and reactions as tables of integers. Both the buffer and `struct Rules` in WGSL are made here.

use lite_automata::backend::exhaustive::Archetype;
use lite_automata::backend::{self, Habits, Plane, Properties};
use lite_automata::{Conditions, Material, MaterialId, Materials, Temperature, Transition, WorldOptions};

use crate::shared_struct::shared_struct;

/// The length of a table: an entry for every id.
const MATERIALS: usize = 256;

// A material's traits are these flags, over a byte for its weight.
/// Heavier things can displace it.
const FLUID: u32 = 1 << 8;
const FALLS: u32 = 1 << 9;
const GAS: u32 = 1 << 10;
const SOLID: u32 = 1 << 11;
/// It is the actor of some reaction.
const ACTS: u32 = 1 << 12;
/// No flag may lie above so many bits, because the fall keeps other things there.
const TRAIT_BITS: u32 = 20;

/// In place of a temperature that a material lacks. It is above every real one.
const NEVER: u32 = 0xFFFF;

// The odds of a meeting take these bits, and flags lie above them.
const ODDS_MASK: u32 = (1 << 25) - 1;
/// The actor sets the target alight.
const IGNITES: u32 = 1 << 31;
const KEEPS_ACTOR: u32 = 1 << 30;
const KEEPS_TARGET: u32 = 1 << 29;
/// It gives no event.
const IS_QUIET: u32 = 1 << 28;
const HAS_CONDITIONS: u32 = 1 << 27;

pub(crate) const NUMBERS: &[(&str, u32)] = &[
    ("MATERIALS", MATERIALS as u32),
    ("FLUID", FLUID),
    ("FALLS", FALLS),
    ("GAS", GAS),
    ("SOLID", SOLID),
    ("ACTS", ACTS),
    ("TRAIT_BITS", TRAIT_BITS),
    ("NEVER", NEVER),
    ("HOTTEST", Temperature::MAX.to_raw() as u32),
    ("ODDS_MASK", ODDS_MASK),
    ("IGNITES", IGNITES),
    ("KEEPS_ACTOR", KEEPS_ACTOR),
    ("KEEPS_TARGET", KEEPS_TARGET),
    ("IS_QUIET", IS_QUIET),
    ("HAS_CONDITIONS", HAS_CONDITIONS),
];

/// What the entries of one material are worked out from.
struct Facts<'a> {
    material: &'a Material,
    numbers: Properties,
    traits: u32,
}

impl Facts<'_> {
    /// One of [`backend::thresholds`].
    fn threshold(&self, index: usize) -> u32 {
        backend::thresholds(self.material)[index].map_or(NEVER, u32::from)
    }
}

/// The name of a table, and how to get a material's entry.
type Table = (&'static str, fn(&Facts<'_>) -> u32);

/// A kernel reads each as `rules.NAME[material]`. A new property needs only a line here.
const TABLES: &[Table] = &[
    ("traits", |it| it.traits),
    ("dispersion", |it| it.material.dispersion.into()),
    ("drag", |it| it.numbers.drag.into()),
    ("grip", |it| it.numbers.grip.into()),
    ("viscosity", |it| it.numbers.viscosity.into()),
    ("conductance", |it| it.numbers.conductance.into()),
    ("weight", |it| it.numbers.weight.into()),
    ("thickness", |it| it.numbers.thickness.into()),
    ("lifetime", |it| it.material.lifetime.into()),
    ("decays_into", |it| it.material.decays_into.0.into()),
    ("rubble", |it| it.material.rubble.0.into()),
    ("held_temperature", |it| raw(it.material.temperature.filter(|_| it.material.holds_temperature))),
    ("ignites_at", |it| it.threshold(0)),
    ("hotter_at", |it| it.threshold(1)),
    ("hotter_into", |it| product(it.material.when_hotter)),
    ("colder_at", |it| it.threshold(2)),
    ("colder_into", |it| product(it.material.when_colder)),
];

fn raw(temperature: Option<Temperature>) -> u32 {
    temperature.map_or(NEVER, |it| it.to_raw().into())
}

fn product(change: Option<Transition>) -> u32 {
    change.map_or(0, |change| change.into.0.into())
}

/// `struct Rules`: the tables, then one for each plane with the value of a new cell, then the habits of each material,
/// then a row of meetings for each actor.
pub(crate) fn declaration() -> String {
    let mut text = String::from("struct Habits {\n");
    text.extend(Habits::NAMES.iter().map(|name| format!("    {name}: u32,\n")));
    text += "}\nstruct Rules {\n";
    for (name, _) in TABLES {
        text += &format!("    {name}: array<u32, MATERIALS>,\n");
    }
    text += "    new_values: array<array<u32, MATERIALS>, PLANE_COUNT>,\n";
    text + "    habits: array<Habits, MATERIALS>,\n    meetings: array<Meeting>,\n}\n"
}

/// The contents of a `Rules`.
pub(crate) fn rules(materials: &Materials, options: &WorldOptions) -> Vec<u8> {
    let actors = materials.iter().last().map_or(0, |(id, _)| usize::from(id.0)) + 1;
    let mut tables = vec![[0_u32; MATERIALS]; TABLES.len()];
    let mut new_values = vec![[0_u32; MATERIALS]; Plane::COUNT];
    let mut habits = vec![[0_u32; Habits::NAMES.len()]; MATERIALS];
    let mut meetings = vec![[Meeting::default(); MATERIALS]; actors];

    for (id, material) in materials.iter() {
        let index = usize::from(id.0);
        for (target, _) in materials.iter() {
            meetings[index][usize::from(target.0)] = Meeting::of(materials, id, target);
        }
        let acts = meetings[index].iter().any(|meeting| meeting.odds != 0);
        habits[index] = Habits::of(id, material).words();
        // Where the wind moves gas, no gas outweighs another, and nor does air.
        let is_blown = options.air && motion(material) & (FLUID | FALLS) == FLUID;
        let weight = if is_blown { 0 } else { weight(materials, material) };
        let traits = weight | motion(material) | if acts { ACTS } else { 0 };
        let facts = Facts { material, numbers: backend::properties(material), traits };
        for (table, (_, entry)) in tables.iter_mut().zip(TABLES) {
            table[index] = entry(&facts);
        }
        for (table, plane) in new_values.iter_mut().zip(Plane::ALL) {
            table[index] = plane.of_new_cell(material, options).into();
        }
    }
    [
        bytemuck::cast_slice::<_, u8>(&tables),
        bytemuck::cast_slice(&new_values),
        bytemuck::cast_slice(habits.as_flattened()),
        bytemuck::cast_slice(&meetings),
    ]
    .concat()
}

/// How many materials it outweighs. That is an order, so comparing two of these counts tells which one is heavier.
fn weight(materials: &Materials, material: &Material) -> u32 {
    // No powder sinks through another, but they must be in order too, since liquids come between them.
    let is_powder = |it: &Material| motion(it) == FALLS;
    let is_lighter_powder =
        |other: &Material| is_powder(material) && is_powder(other) && other.density < material.density;
    materials.iter().filter(|(_, other)| backend::sinks_through(material, other) || is_lighter_powder(other)).count()
        as u32
}

/// The kernels know an archetype only by these flags. There is no `_` arm, so a new archetype must be given its own.
fn motion(material: &Material) -> u32 {
    match Archetype::of(material.archetype) {
        Archetype::Empty => FLUID,
        Archetype::Solid => SOLID,
        Archetype::Powder => FALLS,
        Archetype::Liquid => FLUID | FALLS,
        Archetype::Gas => FLUID | GAS,
        Archetype::Energy => 0,
    }
}

shared_struct! {
    #[derive(Default)]
    pub(crate) struct Meeting {
        odds: u32,
        products: u32,
        temperatures: u32,
        surroundings: u32,
    }
}

impl Meeting {
    fn of(materials: &Materials, actor: MaterialId, target: MaterialId) -> Self {
        let backend::Meeting { odds, products: [first, second] } = backend::Meeting::of(materials, actor, target);
        if odds == 0 {
            return Self::default();
        }
        // Odds without a reaction come from the target's flammability.
        let reaction = materials.reaction(actor, target);
        let [keeps_actor, keeps_target] = reaction.map_or([true, false], |it| it.keeps);
        let conditions = reaction.map_or(Conditions::NONE, |it| it.conditions);
        let flags = [
            (IGNITES, reaction.is_none()),
            (KEEPS_ACTOR, keeps_actor),
            (KEEPS_TARGET, keeps_target),
            (IS_QUIET, !backend::reports_reaction(materials, [actor, target])),
            (HAS_CONDITIONS, conditions != Conditions::NONE),
        ];
        let lowest = conditions.min_temperature.unwrap_or(Temperature::MIN).to_raw();
        let third = conditions.touching.map_or(NEVER, |id| id.0.into());
        Self {
            odds: flags.into_iter().fold(odds, |odds, (flag, applies)| if applies { odds | flag } else { odds }),
            temperatures: u32::from(lowest) | (raw(conditions.max_temperature) << 16),
            surroundings: u32::from(backend::facings(conditions.direction)) | (third << 16),
            products: u32::from_le_bytes([first.material.0, first.life, second.material.0, second.life]),
        }
    }
}

/// A bit for each material.
pub(crate) type MaterialSet = [u32; MATERIALS / u32::BITS as usize];

pub(crate) fn choose(materials: &Materials, is_chosen: impl Fn(MaterialId, &Material) -> bool) -> MaterialSet {
    let mut set = MaterialSet::default();
    for (id, material) in materials.iter() {
        let bit = u32::from(id.0);
        set[(bit / u32::BITS) as usize] |= u32::from(is_chosen(id, material)) << (bit % u32::BITS);
    }
    set
}

pub(crate) fn is_chosen(set: &MaterialSet, id: MaterialId) -> bool {
    let bit = u32::from(id.0);
    (set[(bit / u32::BITS) as usize] >> (bit % u32::BITS)) & 1 == 1
}
