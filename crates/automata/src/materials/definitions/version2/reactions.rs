//! Reading reactions with wildcards and conditions, and the shorthands `source` and `drain`.

use alloc::collections::BTreeSet;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::super::entry::Entry;
use super::super::{DefinitionError, Fields, REACTION_FIELDS, Value};
use super::{ANY, ANYTHING, DIRECTIONS, SAME, kind_in};
use crate::{Archetype, Conditions, Direction, MaterialId, Materials, Reactant, Wildcard};

const SOURCE_FIELDS: Fields = [&[], &["gives", "chance", "direction"]];
const DRAIN_FIELDS: Fields = [&[], &["takes", "chance", "direction"]];

/// What the words of a reaction can stand for.
struct Vocabulary<'a> {
    materials: &'a Materials,
    /// Those that a material has or the file declares, in lower case. Any other is taken for a slip.
    tags: BTreeSet<String>,
}

impl Materials {
    pub(super) fn read_reactions(
        &mut self,
        wildcards: &mut Vec<Wildcard>,
        file: &Entry<'_>,
        named: &[(MaterialId, &Entry<'_>)],
    ) -> Result<(), DefinitionError> {
        // 1. Read them all, each with its entry and the field to blame.
        let declared = file.words("tags")?.unwrap_or_default();
        let held = self.iter().flat_map(|(_, material)| &material.tags).map(String::as_str);
        let vocabulary =
            Vocabulary { materials: self, tags: held.chain(declared).map(str::to_ascii_lowercase).collect() };
        let entries = file.entries("reaction", REACTION_FIELDS)?;
        let mut reactions = Vec::new();
        for &(id, entry) in named {
            reactions.extend(vocabulary.source(entry, id)?.map(|reaction| (entry, "source", reaction)));
            reactions.extend(vocabulary.drain(entry, id)?.into_iter().map(|reaction| (entry, "drain", reaction)));
        }
        for entry in &entries {
            reactions.push((entry, "reactants", vocabulary.reaction(entry)?));
        }

        // 2. Register them.
        let mut pairs = BTreeSet::new();
        for (entry, field, reaction) in reactions {
            if !pairs.insert(reaction.reactants.each_ref().map(|side| self.word_for(side).to_ascii_lowercase())) {
                return Err(entry.error(field, "an earlier reaction has the same; remove one"));
            }
            self.add_to(wildcards, reaction).map_err(|error| entry.refusal_of_reaction(field, error))?;
        }
        Ok(())
    }

    pub(super) fn word_for(&self, side: &Reactant) -> String {
        match side {
            Reactant::Material(id) => String::from(&*self.of(*id).name),
            Reactant::Tag(tag) => format!("{ANY}{tag}"),
            Reactant::Archetype(archetype) => format!("{ANY}{}", Archetype::NAMES[*archetype as usize]),
            Reactant::Anything => ANYTHING.into(),
        }
    }
}

impl Vocabulary<'_> {
    fn reaction(&self, entry: &Entry<'_>) -> Result<Wildcard, DefinitionError> {
        let [actor, target] = entry.two_names("reactants")?.map(|word| self.reactant(entry, "reactants", word));
        let (actor, target) = (actor?, target?);
        let [first, second] = entry.two_names("products")?.map(|word| self.product(entry, word));
        let conditions = Conditions {
            min_temperature: entry.temperature("min_temperature")?,
            max_temperature: entry.temperature("max_temperature")?,
            touching: entry.material("touching", self.materials)?,
            direction: Direction::Any,
        };
        let life = entry.whole("life", 0..=u8::MAX)?.unwrap_or(0);
        entry.chance_and_direction(
            Wildcard::new(actor, target, [first?, second?]).with_life(life).with_conditions(conditions),
        )
    }

    /// `source = "water"`, or a table.
    fn source(&self, entry: &Entry<'_>, id: MaterialId) -> Result<Option<Wildcard>, DefinitionError> {
        let giving = |product| Wildcard::new(id, MaterialId::AIR, [None, Some(product)]);
        if entry.value("source").and_then(Value::table).is_none() {
            return Ok(entry.material("source", self.materials)?.map(giving));
        }
        entry.table("source", SOURCE_FIELDS, |table| {
            let product = table.material("gives", self.materials)?.ok_or_else(|| table.missing("gives"))?;
            table.chance_and_direction(giving(product))
        })
    }

    /// `drain = "any liquid"`, a list of such words, or a table.
    fn drain(&self, entry: &Entry<'_>, id: MaterialId) -> Result<Vec<Wildcard>, DefinitionError> {
        let taking = |entry: &Entry<'_>, field| -> Result<Vec<_>, _> {
            let take = |word| Ok(Wildcard::new(id, self.reactant(entry, field, word)?, [None, Some(MaterialId::AIR)]));
            entry.words(field)?.unwrap_or_default().into_iter().map(take).collect()
        };
        if entry.value("drain").and_then(Value::table).is_none() {
            return taking(entry, "drain");
        }
        let reactions = entry.table("drain", DRAIN_FIELDS, |table| {
            table.value("takes").ok_or_else(|| table.missing("takes"))?;
            taking(table, "takes")?.into_iter().map(|reaction| table.chance_and_direction(reaction)).collect()
        })?;
        Ok(reactions.unwrap_or_default())
    }

    /// The name of a material goes first, since version 1 allows any.
    fn reactant(&self, entry: &Entry<'_>, field: &str, word: &str) -> Result<Reactant, DefinitionError> {
        let kind = kind_in(word);
        if self.materials.id_of(word).is_some() || (kind.is_none() && !word.eq_ignore_ascii_case(ANYTHING)) {
            return entry.resolve(field, word, self.materials).map(Reactant::Material);
        }
        entry.require_version_2(field, &format!("{word:?}"))?;
        let Some(kind) = kind else { return Ok(Reactant::Anything) };
        if let Some(at) = Archetype::NAMES.iter().position(|name| name.eq_ignore_ascii_case(kind)) {
            return Ok(Archetype::ALL[at].into());
        }
        if self.tags.contains(&kind.to_ascii_lowercase()) {
            return Ok(kind.into());
        }
        let problem = format!("no material has the tag {kind:?}; give it to one, or list it in the file's `tags`");
        Err(entry.error(field, problem).suggesting(kind, self.tags.iter().map(String::as_str).chain(Archetype::NAMES)))
    }

    fn product(&self, entry: &Entry<'_>, word: &str) -> Result<Option<MaterialId>, DefinitionError> {
        if self.materials.id_of(word).is_none() && word.eq_ignore_ascii_case(SAME) {
            return entry.require_version_2("products", &format!("{word:?}")).map(|()| None);
        }
        entry.resolve("products", word, self.materials).map(Some)
    }
}

impl Entry<'_> {
    fn chance_and_direction(&self, mut reaction: Wildcard) -> Result<Wildcard, DefinitionError> {
        reaction.chance = self.number("chance")?.unwrap_or(reaction.chance);
        if let Some(at) = self.choice("direction", &DIRECTIONS)? {
            reaction.conditions.direction = Direction::ALL[at];
        }
        Ok(reaction)
    }

    fn refusal_of_reaction(&self, field: &str, error: crate::MaterialError) -> DefinitionError {
        use crate::MaterialError::{AirActs, Chance, Temperatures};
        match error {
            Chance { .. } | AirActs if field == "reactants" => self.refusal(error),
            Chance { .. } => self.error(&format!("{field}.chance"), "it must be 0 to 1"),
            Temperatures { .. } => self.error("min_temperature", "it is above `max_temperature`; swap them"),
            _ => self.error(field, format!("{error}")),
        }
    }
}
