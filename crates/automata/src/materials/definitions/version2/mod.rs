//! What version 2 adds. It all needs the feature `behaviours`.

mod behaviour;
mod export;
mod labels;
mod reactions;

use alloc::format;
use alloc::vec::Vec;

use super::DefinitionError;
use super::entry::Entry;
use crate::{Material, MaterialId, Materials, Wildcard};

/// The words that stand in a reaction in place of a name: a product that is left as it is, every material, and what
/// comes before a tag or an archetype.
const SAME: &str = "same";
const ANYTHING: &str = "anything";
const ANY: &str = "any ";

/// In the order of [`Direction::ALL`](crate::Direction::ALL).
const DIRECTIONS: [&str; 7] = ["any", "right", "left", "up", "down", "sideways", "vertical"];
/// In the order of [`Reports::ALL`](crate::Reports::ALL).
const REPORTS: [&str; 3] = ["reactions", "nothing", "everything"];

/// The tag or archetype in such a word as `any metal`.
fn kind_in(word: &str) -> Option<&str> {
    let (start, kind) = word.split_at_checked(ANY.len())?;
    start.eq_ignore_ascii_case(ANY).then(|| kind.trim())
}

/// An entry with the id of its material, and that of the material that it inherits from.
struct Heir<'a> {
    id: MaterialId,
    parent: Option<MaterialId>,
    entry: &'a Entry<'a>,
}

impl Materials {
    /// Reads the entries of a file of either version, whose materials all have their ids.
    pub(super) fn read_with_behaviours(
        &mut self,
        wildcards: &mut Vec<Wildcard>,
        file: &Entry<'_>,
        named: &[(MaterialId, &Entry<'_>)],
    ) -> Result<(), DefinitionError> {
        self.free_symbols(named)?;
        let heirs = self.parents_first(named)?;
        for &Heir { id, parent, entry } in &heirs {
            let own = self.of(id);
            let old = Material { name: own.name.clone(), symbol: own.symbol, ..self.of(parent.unwrap_or(id)).clone() };
            let mut material = self.read_material(entry, old.clone())?;
            self.read_behaviour(entry, &old, &mut material)?;
            labels::read(entry, &mut material)?;
            self.register(id, material).map_err(|error| entry.refusal(error))?;
        }

        // Inheriting comes last, so that an heir also gets what this file gives its parent.
        self.read_reactions(wildcards, file, named)?;
        for Heir { id, parent, entry } in heirs {
            if let Some(parent) = parent {
                self.inherit_into(wildcards, id, parent)
                    .map_err(|error| entry.error("inherits", format!("{error}")))?;
            }
        }
        Ok(())
    }

    fn parents_first<'a>(&self, named: &[(MaterialId, &'a Entry<'a>)]) -> Result<Vec<Heir<'a>>, DefinitionError> {
        let heir =
            |&(id, entry): &(_, &'a Entry<'a>)| Ok(Heir { id, parent: entry.material("inherits", self)?, entry });
        let mut waiting = named.iter().map(heir).collect::<Result<Vec<_>, _>>()?;
        let mut ordered = Vec::new();
        while let Some(first) = waiting.first() {
            let is_ready = |heir: &Heir<'_>| waiting.iter().all(|other| Some(other.id) != heir.parent);
            let circle = || first.entry.error("inherits", "it leads round in a circle; let one inherit from no other");
            let ready = waiting.iter().position(is_ready).ok_or_else(circle)?;
            ordered.push(waiting.remove(ready));
        }
        Ok(ordered)
    }
}
