//! The materials of a sand world. Ids 0 to 8 are air, bedrock, stone, sand, water, oil, fire, smoke and acid.

use std::ffi::c_char;

use lite_automata::{Archetype, Filter, Material, MaterialId, Materials};
use lite_automata_physics::Game;

use super::LiteSand;
use crate::pointers::given;
use crate::status::{Failure, LiteStatus, Outcome, guard};
use crate::text::{Text, lend_name};

/// The archetypes of materials. A filter says what a brush replaces, what a ray stops at, or what is counted. It is
/// either one material's id, or archetypes joined with `|`. They start above the highest id, so neither passes for
/// the other.
const LITE_EMPTY: u32 = 256;
/// Bedrock too.
const LITE_SOLID: u32 = 512;
const LITE_POWDER: u32 = 1024;
const LITE_LIQUID: u32 = 2048;
const LITE_GAS: u32 = 4096;
const LITE_ENERGY: u32 = 8192;
/// The cells that bodies hold, which `LITE_SOLID` leaves out.
const LITE_BODY: u32 = 16384;
/// Every cell.
const LITE_ANY: u32 = 32512;

const ARCHETYPES: [(u32, Archetype); 6] = [
    (LITE_EMPTY, Archetype::Empty),
    (LITE_SOLID, Archetype::Solid),
    (LITE_POWDER, Archetype::Powder),
    (LITE_LIQUID, Archetype::Liquid),
    (LITE_GAS, Archetype::Gas),
    (LITE_ENERGY, Archetype::Energy),
];

/// The main facts of a material.
#[repr(C)]
struct LiteMaterial {
    /// It is valid until this thread asks for another name.
    name: *const c_char,
    /// One of `LITE_EMPTY` to `LITE_ENERGY`.
    archetype: u32,
    /// The first of its palette, as 0xRRGGBBAA.
    color: u32,
    density: f32,
    friction: f32,
    flammability: f32,
    /// In steps, with 0 for ever.
    lifetime: u32,
}

/// Reads a material's id, or a set of archetypes.
pub(super) fn filter_of(code: u32, Game { world, bodies, .. }: &Game) -> Outcome<Filter> {
    if code < LITE_EMPTY {
        return Ok(registered(world.materials(), code)?.0.into());
    }
    if code == LITE_ANY {
        return Ok(Filter::ALL);
    }
    if code & !LITE_ANY != 0 {
        return Err(Failure::value(format_args!(
            "{code} is no filter; use one material, or archetypes joined with `|`"
        )));
    }
    let chosen = ARCHETYPES.into_iter().filter(|(bit, _)| code & bit != 0);
    let filter = chosen.fold(Filter::NONE, |filter, (_, archetype)| filter | archetype);
    Ok(if code & LITE_BODY == 0 { filter.except(bodies.material()) } else { filter | bodies.material() })
}

pub(super) fn registered(materials: &Materials, id: u32) -> Outcome<(MaterialId, &Material)> {
    let found = u8::try_from(id).ok().map(MaterialId).and_then(|id| Some((id, materials.get(id)?)));
    found.ok_or_else(|| Failure::value(format_args!("no material has the id {id}; define it first")))
}

/// The id of the material with this name, in any letter case.
#[unsafe(no_mangle)]
extern "C" fn lite_sand_material_id(sand: Option<&LiteSand>, name: Text, out: Option<&mut u32>) -> LiteStatus {
    guard(|| {
        let materials = given(sand, "sand")?.game.world.materials();
        let name = name.get("name")?;
        let id = materials.id_of(name).ok_or_else(|| {
            let known: Vec<&str> = materials.iter().map(|(_, material)| &*material.name).collect();
            Failure::value(format_args!("no material is called `{name}`; use one of {}", known.join(", ")))
        })?;
        *given(out, "out")? = id.0.into();
        Ok(())
    })
}

/// The material with this id.
#[unsafe(no_mangle)]
extern "C" fn lite_sand_material(sand: Option<&LiteSand>, id: u32, out: Option<&mut LiteMaterial>) -> LiteStatus {
    guard(|| {
        let (_, material) = registered(given(sand, "sand")?.game.world.materials(), id)?;
        *given(out, "out")? = LiteMaterial {
            name: lend_name(&material.name),
            archetype: ARCHETYPES.iter().find(|known| known.1 == material.archetype).map_or(0, |known| known.0),
            color: material.palette.colors().first().map_or(0, |&color| u32::from_be_bytes(color)),
            density: material.density,
            friction: material.friction,
            flammability: material.flammability,
            lifetime: material.lifetime.into(),
        };
        Ok(())
    })
}

/// Adds or changes materials and reactions in a running world. Earlier snapshots no longer fit it.
#[unsafe(no_mangle)]
extern "C" fn lite_sand_define(sand: Option<&mut LiteSand>, materials: Text) -> LiteStatus {
    guard(|| {
        let world = &mut given(sand, "sand")?.game.world;
        // 1. All is checked on a copy, so that a mistake changes nothing.
        let old = world.materials().clone();
        let new = Materials::from_definitions_on(&materials.require("the materials")?, old.clone())?;
        if old.iter().any(|(id, material)| new.id_of(&material.name) != Some(id)) {
            return Err(Failure::value("the materials would take ids that the world is using; leave out `base`"));
        }

        // 2. A material may name a later one, so each new id gets a stand-in first.
        for (id, material) in new.iter().filter(|&(id, _)| old.get(id).is_none()) {
            world.register_material(id, Material::new(material.name.clone(), material.archetype))?;
        }
        for (id, material) in new.iter().filter(|&(id, material)| old.get(id) != Some(material)) {
            world.register_material(id, material.clone())?;
        }
        for reaction in new.reactions() {
            let [actor, target] = reaction.reactants;
            if old.reaction(actor, target) != Some(reaction) {
                world.register_reaction(*reaction)?;
            }
        }
        Ok(())
    })
}
