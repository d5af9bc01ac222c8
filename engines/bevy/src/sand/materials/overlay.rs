//! Keeping ids through a reload. A generator and the game's components hold ids, so a name must keep its own.
//!
//! This works on materials as data, where they refer to each other by name. So it need not know their fields.

use lite_automata::{MaterialId, Materials};
use toml::{Table, Value};

use super::loader::Cause;

/// `wanted`, with each material under the id that its name has in `current`.
///
/// A material that only `current` has stays, with its reactions, since cells may be made of it.
pub(super) fn with_ids_of(current: &Materials, wanted: &Materials) -> Result<Materials, Cause> {
    let mut old = Table::try_from(current.to_definitions())?;
    let mut new = Table::try_from(wanted.to_definitions())?;
    let is_kept = |id: &MaterialId| current.get(*id).is_some_and(|material| wanted.id_of(&material.name).is_none());

    // The lists are in the order of `iter` and of `reactions`.
    let materials = list(&mut new, "material")?;
    for ((own_id, material), entry) in wanted.iter().zip(materials.iter_mut().filter_map(Value::as_table_mut)) {
        match current.id_of(&material.name) {
            Some(id) => _ = entry.insert("id".into(), id.0.into()),
            // Without an id, it gets the lowest free one.
            None if current.get(own_id).is_some() => _ = entry.remove("id"),
            None => {}
        }
    }
    let old_materials = current.iter().zip(list(&mut old, "material")?.drain(..));
    materials.extend(old_materials.filter(|((id, _), _)| is_kept(id)).map(|(_, entry)| entry));

    let old_reactions = current.reactions().iter().zip(list(&mut old, "reaction")?.drain(..));
    let kept = old_reactions.filter(|(reaction, _)| reaction.reactants.iter().any(is_kept));
    list(&mut new, "reaction")?.extend(kept.map(|(_, entry)| entry));
    Ok(Materials::from_definitions(&new.try_into()?)?)
}

fn list<'a>(definitions: &'a mut Table, name: &str) -> Result<&'a mut Vec<Value>, Cause> {
    let list = definitions.get_mut(name).and_then(Value::as_array_mut);
    list.ok_or_else(|| format!("the exported materials have no list `{name}`; update lite-bevy").into())
}
