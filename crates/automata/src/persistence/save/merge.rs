//! Opening a save in a game whose materials have changed since.

use crate::{Material, MaterialId, Materials, Reaction, Transition};

/// Adds to `materials` what only `stored` has. Returns, for each stored id, the id that it has in `materials`, or
/// `None` if the ids run out.
pub(super) fn merge(materials: &mut Materials, stored: &Materials) -> Option<[Option<MaterialId>; 256]> {
    // 1. Match each stored material by name, or give it a free id. Air is air, whatever it is called.
    let mut new_ids = [None; 256];
    let mut is_added = [false; 256];
    for (id, material) in stored.iter() {
        let known = if id == MaterialId::AIR { Some(id) } else { materials.id_of(&material.name) };
        let new_id = known.or_else(|| materials.free_id().ok())?;
        if known.is_none() {
            materials.insert(new_id, material.clone()).ok()?;
        }
        new_ids[usize::from(id.0)] = Some(new_id);
        is_added[usize::from(id.0)] = known.is_none();
    }
    let renumber = |id: MaterialId| new_ids[usize::from(id.0)].unwrap_or_default();
    let is_added = |id: &MaterialId| is_added[usize::from(id.0)];

    // 2. The added materials still name what they turn into by stored ids. All new ids are known only now.
    let redirect = |change: Option<Transition>| change.map(|change| Transition::new(change.at, renumber(change.into)));
    for (id, material) in stored.iter().filter(|(id, _)| is_added(id)) {
        let relinked = Material {
            decays_into: renumber(material.decays_into),
            rubble: renumber(material.rubble),
            when_hotter: redirect(material.when_hotter),
            when_colder: redirect(material.when_colder),
            #[cfg(feature = "behaviours")]
            behaviour: material.behaviour.relinked(renumber),
            ..material.clone()
        };
        materials.insert(renumber(id), relinked).ok()?;
    }

    // 3. Add the reactions that involve an added material. Where the game has one for the same pair, the game's stays.
    for reaction in stored.reactions() {
        let involves_added = reaction.reactants.iter().chain(&reaction.products).any(is_added);
        let reactants @ [actor, target] = reaction.reactants.map(renumber);
        if involves_added && actor != MaterialId::AIR && materials.reaction(actor, target).is_none() {
            let products = reaction.products.map(renumber);
            materials
                .register_reaction(Reaction {
                    reactants,
                    products,
                    #[cfg(feature = "behaviours")]
                    conditions: reaction.conditions.with_touching(reaction.conditions.touching.map(renumber)),
                    ..*reaction
                })
                .ok()?;
        }
    }
    Some(new_ids)
}
