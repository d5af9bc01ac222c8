//! Wildcards are spelt out as plain reactions whenever the registry changes, so no stepper knows of them.

use alloc::vec::Vec;

use super::{Materials, pair_index};
use crate::materials::labels::is_tag;
use crate::{Archetype, MaterialError, MaterialId, Reactant, Reaction, Wildcard};

impl Materials {
    /// Registers `wildcard`, in place of any for the same reactants. One that names both of its materials is registered
    /// as a [plain reaction](Self::register_reaction).
    ///
    /// # Errors
    /// As [`register_reaction`](Self::register_reaction), or if a tag could not be one, or there would be more than 256
    /// wildcards.
    pub fn register_wildcard(&mut self, wildcard: Wildcard) -> Result<(), MaterialError> {
        self.edit_in_bulk(|materials, wildcards| materials.add_to(wildcards, wildcard))
    }

    /// Every wildcard, in the order of registration.
    #[must_use]
    pub fn wildcards(&self) -> &[Wildcard] {
        &self.wildcards
    }

    /// Gives `heir` a copy of each reaction and wildcard that has `parent` as a reactant, with itself in the parent's
    /// place, among the products too. Those that it already has stay as they are.
    ///
    /// ```
    /// use lite_automata::{MaterialId, Materials};
    ///
    /// let mut materials = Materials::default();
    /// let mut red_sand = materials.get(MaterialId::SAND).unwrap().clone();
    /// red_sand.name = "red sand".into();
    /// let red_sand = materials.add(red_sand)?;
    /// materials.inherit_reactions(red_sand, MaterialId::SAND)?;
    /// assert!(materials.reaction(MaterialId::ACID, red_sand).is_some());
    /// # Ok::<(), lite_automata::MaterialError>(())
    /// ```
    ///
    /// # Errors
    /// Fails, with nothing changed, if either is not registered, the heir is air, or there would be more than 256
    /// wildcards.
    pub fn inherit_reactions(&mut self, heir: MaterialId, parent: MaterialId) -> Result<(), MaterialError> {
        self.edit_in_bulk(|materials, wildcards| materials.inherit_into(wildcards, heir, parent))
    }

    pub(crate) const MAX_WILDCARDS: usize = 256;

    /// The reactions that no wildcard stands for.
    pub(crate) fn named_reactions(&self) -> &[Reaction] {
        &self.reactions[..self.reactions.len() - self.spelt_out]
    }

    /// Takes the wildcards out while `edit` runs, so that it sees only named reactions, and they are spelt out only once.
    pub(crate) fn edit_in_bulk<T>(&mut self, edit: impl FnOnce(&mut Self, &mut Vec<Wildcard>) -> T) -> T {
        self.retract_wildcards();
        let mut wildcards = core::mem::take(&mut self.wildcards);
        let outcome = edit(self, &mut wildcards);
        self.wildcards = wildcards;
        self.spell_out_wildcards();
        outcome
    }

    /// [`register_wildcard`](Self::register_wildcard) within [`edit_in_bulk`](Self::edit_in_bulk).
    pub(crate) fn add_to(&mut self, wildcards: &mut Vec<Wildcard>, wildcard: Wildcard) -> Result<(), MaterialError> {
        let named = wildcard.reactants.each_ref().map(Reactant::material);
        if let [Some(actor), Some(target)] = named {
            return self.register_reaction(wildcard.between([actor, target]));
        }
        // Bedrock is always registered, so it can stand in for a side that is open.
        self.check_reaction(&wildcard.between(named.map(|id| id.unwrap_or(MaterialId::BEDROCK))))?;
        if wildcard.reactants[0] == Reactant::Archetype(Archetype::Empty) {
            return Err(MaterialError::AirActs);
        }
        if wildcard.reactants.iter().any(|side| matches!(side, Reactant::Tag(tag) if !is_tag(tag))) {
            return Err(MaterialError::Tag);
        }
        wildcards.retain(|other| !other.has_reactants_of(&wildcard));
        if wildcards.len() == Self::MAX_WILDCARDS {
            return Err(MaterialError::TooManyWildcards);
        }
        wildcards.push(wildcard);
        Ok(())
    }

    /// [`inherit_reactions`](Self::inherit_reactions) within [`edit_in_bulk`](Self::edit_in_bulk).
    pub(crate) fn inherit_into(
        &mut self,
        wildcards: &mut Vec<Wildcard>,
        heir: MaterialId,
        parent: MaterialId,
    ) -> Result<(), MaterialError> {
        self.require_all(&[heir, parent], MaterialId::AIR)?;
        if heir == MaterialId::AIR {
            return Err(MaterialError::AirActs);
        }
        let replace = |id: MaterialId| if id == parent { heir } else { id };

        // Each copy goes right after its original, so that it wins and loses as that does.
        let mut with_copies = Vec::new();
        for wildcard in wildcards.iter() {
            with_copies.push(wildcard.clone());
            let copy = wildcard.relinked(replace);
            if !wildcards.iter().any(|other| other.has_reactants_of(&copy)) {
                with_copies.push(copy);
            }
        }
        if with_copies.len() > Self::MAX_WILDCARDS {
            return Err(MaterialError::TooManyWildcards);
        }
        *wildcards = with_copies;

        // A reaction in which the parent is no reactant is its own copy, and so is passed over.
        for at in 0..self.reactions.len() {
            let original = self.reactions[at];
            let reactants @ [actor, target] = original.reactants.map(replace);
            if self.reaction(actor, target).is_none() {
                self.put_reaction(Reaction { reactants, products: original.products.map(replace), ..original });
            }
        }
        Ok(())
    }

    /// Removes the reactions that wildcards stand for.
    pub(super) fn retract_wildcards(&mut self) {
        let named = self.named_reactions().len();
        for reaction in self.reactions.drain(named..) {
            self.table[pair_index(reaction.reactants)] = 0;
        }
        self.spelt_out = 0;
    }

    /// Gives each pair that has no named reaction that of the best wildcard for it.
    pub(super) fn spell_out_wildcards(&mut self) {
        self.retract_wildcards();
        let named = self.reactions.len();
        let wildcards = core::mem::take(&mut self.wildcards);
        let narrowest = wildcards.iter().map(Wildcard::narrowness).max().unwrap_or(0);
        for narrowness in (0..=narrowest).rev() {
            for wildcard in wildcards.iter().rev().filter(|wildcard| wildcard.narrowness() == narrowness) {
                self.spell_out(wildcard);
            }
        }
        self.wildcards = wildcards;
        self.spelt_out = self.reactions.len() - named;
    }

    fn spell_out(&mut self, wildcard: &Wildcard) {
        let [actors, targets] = wildcard.reactants.each_ref().map(|side| {
            self.iter().filter(|(id, material)| side.matches(*id, material)).map(|(id, _)| id).collect::<Vec<_>>()
        });
        for actor in actors.into_iter().filter(|&actor| actor != MaterialId::AIR) {
            for &target in &targets {
                if actor != target && self.reaction(actor, target).is_none() {
                    self.put_reaction(wildcard.between([actor, target]));
                }
            }
        }
    }
}
