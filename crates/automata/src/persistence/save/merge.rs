//! Opening a save in a game whose materials have changed since.

use crate::{Material, MaterialId, Materials, Reaction, Transition};

type NewIds = [Option<MaterialId>; 256];

/// Adds to `materials` what only `stored` has. Returns, for each stored id, the id that it has in `materials`, or
/// `None` if the ids run out.
pub(super) fn merge(materials: &mut Materials, stored: &Materials) -> Option<NewIds> {
    #[cfg(not(feature = "behaviours"))]
    return merge_named(materials, stored, stored.reactions());
    #[cfg(feature = "behaviours")]
    materials.edit_in_bulk(|materials, wildcards| {
        let before = materials.clone();
        let new_ids = merge_named(materials, stored, stored.named_reactions())?;
        let renumber = |id: MaterialId| new_ids[usize::from(id.0)].unwrap_or_default();
        for wildcard in stored.wildcards() {
            let mut wildcard = wildcard.relinked(renumber);
            wildcard.conditions.touching = wildcard.conditions.touching.map(renumber);
            let is_known = wildcards.iter().any(|own| own.has_reactants_of(&wildcard));
            if !is_known && involves_added(&wildcard, &before, materials) {
                materials.add_to(wildcards, wildcard).ok()?;
            }
        }
        Some(new_ids)
    })
}

/// Whether a wildcard has a side or a product that only the added materials make up.
#[cfg(feature = "behaviours")]
fn involves_added(wildcard: &crate::Wildcard, before: &Materials, after: &Materials) -> bool {
    let is_in = |materials: &Materials, side: &crate::Reactant| materials.iter().any(|(id, it)| side.matches(id, it));
    wildcard.reactants.iter().any(|side| is_in(after, side) && !is_in(before, side))
        || wildcard.products.iter().flatten().any(|&product| before.get(product).is_none())
}

/// A material that is added gives up a symbol that another has.
fn without_clash(material: &Material, _materials: &Materials) -> Material {
    Material {
        #[cfg(feature = "behaviours")]
        symbol: material.symbol.filter(|&symbol| _materials.holder_of(symbol).is_none()),
        ..material.clone()
    }
}

#[inline(always)]
fn merge_named(materials: &mut Materials, stored: &Materials, reactions: &[Reaction]) -> Option<NewIds> {
    // 1. Match each stored material by name, or give it a free id. Air is air, whatever it is called.
    let mut new_ids = [None; 256];
    let mut is_added = [false; 256];
    for (id, material) in stored.iter() {
        let known = if id == MaterialId::AIR { Some(id) } else { materials.id_of(&material.name) };
        let new_id = known.or_else(|| materials.free_id().ok())?;
        if known.is_none() {
            materials.insert(new_id, without_clash(material, materials)).ok()?;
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
            #[cfg(feature = "behaviours")]
            symbol: materials.of(renumber(id)).symbol,
            ..material.clone()
        };
        materials.insert(renumber(id), relinked).ok()?;
    }

    // 3. Add the reactions that involve an added material. Where the game has one for the same pair, the game's stays.
    for reaction in reactions {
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
