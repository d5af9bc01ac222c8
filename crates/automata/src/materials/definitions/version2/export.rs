//! Writing what version 2 adds. A field with its usual value is left out, so that a file without any stays version 1.

use alloc::collections::BTreeMap;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::super::export::{degrees, number, optional, table};
use super::super::{MATERIAL_FIELDS, REACTION_FIELDS, Table, Value};
use super::{DIRECTIONS, REPORTS, SAME};
use crate::{
    Behaviour, Conditions, Conductor, CustomValue, Direction, Explosive, Fuel, Material, Materials, Reactant, Reaction,
    Wildcard,
};

/// Adds the fields that have a value.
fn add<const N: usize>(to: &mut Table, fields: [(&str, Option<Value>); N]) {
    to.extend(fields.into_iter().filter_map(|(name, value)| Some((name.into(), value?))));
}

fn unless<T: PartialEq>(value: T, usual: T, write: impl FnOnce(T) -> Value) -> Option<Value> {
    (value != usual).then(|| write(value))
}

fn whole(number: impl Into<i64>) -> Value {
    Value::Whole(number.into())
}

fn words<'a>(words: impl IntoIterator<Item = &'a String>) -> Value {
    Value::List(words.into_iter().cloned().map(Value::Text).collect())
}

fn custom_table(table: &BTreeMap<String, CustomValue>) -> Value {
    Value::Table(table.iter().map(|(name, value)| (name.clone(), custom_value(value))).collect())
}

fn custom_value(value: &CustomValue) -> Value {
    match value {
        CustomValue::Bool(is_true) => Value::Switch(*is_true),
        CustomValue::Integer(integer) => Value::Whole(*integer),
        CustomValue::Float(float) => Value::Number(*float),
        CustomValue::Text(text) => Value::Text(text.clone()),
        CustomValue::List(list) => Value::List(list.iter().map(custom_value).collect()),
        CustomValue::Table(table) => custom_table(table),
    }
}

impl Materials {
    /// Makes a file of version 1 one of version 2, if version 1 cannot say all of these materials.
    pub(in super::super) fn export_version_2(&self, file: &mut Table) {
        let mut materials = Vec::new();
        for (id, material) in self.iter() {
            let mut entry = self.export_material(id, material);
            self.export_behaviour(material, &mut entry);
            materials.push(entry);
        }
        let named = self.named_reactions();
        let all = named.iter().map(as_wildcard).chain(self.wildcards().iter().cloned());
        let reactions: Vec<_> = all.map(|reaction| self.export_wildcard(&reaction)).collect();

        let has_any = |entries: &[Table], fields: &[&str]| {
            entries.iter().flat_map(Table::keys).any(|field| fields.contains(&field.as_str()))
        };
        // Version 1 has no way to take away a reaction of the defaults.
        let is_named = |default: &Reaction| named.iter().any(|own| own.reactants == default.reactants);
        let is_new = self.has_behaviours()
            || has_any(&materials, MATERIAL_FIELDS[1])
            || has_any(&reactions, REACTION_FIELDS[1])
            || named.iter().any(|reaction| reaction.keeps != [false; 2])
            || !self.wildcards().is_empty()
            || !Self::default().reactions().iter().all(is_named);
        if !is_new {
            return;
        }

        let is_spare = |tag: &&String| !self.iter().any(|(_, material)| material.has_tag(tag));
        let sides = self.wildcards().iter().flat_map(|wildcard| &wildcard.reactants);
        let tags = sides.filter_map(|side| if let Reactant::Tag(tag) = side { Some(tag) } else { None });
        let list = |entries: Vec<Table>| Some(Value::List(entries.into_iter().map(Value::Table).collect()));
        add(
            file,
            [
                ("version", Some(whole(2))),
                ("base", Some(Value::Text("bare".into()))),
                ("tags", unless(tags.filter(is_spare).collect(), Vec::new(), words)),
                ("material", list(materials)),
                ("reaction", list(reactions)),
            ],
        );
    }

    fn export_behaviour(&self, material: &Material, entry: &mut Table) {
        // No `..` here or below, so that a new property does not compile until it is exported.
        let Behaviour {
            fuel,
            is_flame,
            soot,
            explosive,
            conductor,
            heat_capacity,
            latent_when_hotter,
            latent_when_colder,
            steps_per_life,
            windage,
            swelling,
            fan,
            conveyor,
            reports,
        } = material.behaviour;
        let usual = Behaviour::NONE;
        let blast =
            |Explosive { radius, power }| Value::Table(table([("radius", whole(radius)), ("power", number(power))]));
        add(
            entry,
            [
                ("lifetime", Some(whole(material.life_steps()))),
                ("steps_per_life", unless(steps_per_life, usual.steps_per_life, whole)),
                ("fuel", fuel.map(|fuel| self.export_fuel(fuel))),
                ("is_flame", unless(is_flame, usual.is_flame, Value::Switch)),
                ("soot", unless(soot, usual.soot, number)),
                ("explosive", explosive.map(blast)),
                ("conductor", conductor.map(|conductor| self.export_conductor(conductor))),
                ("heat_capacity", unless(heat_capacity, usual.heat_capacity, whole)),
                ("windage", unless(windage, usual.windage, number)),
                ("swelling", unless(swelling, usual.swelling, number)),
                ("fan", unless(fan, usual.fan, |fan| Value::List(fan.map(number).into()))),
                ("conveyor", unless(conveyor, usual.conveyor, number)),
                ("reports", unless(reports, usual.reports, |it| Value::Text(REPORTS[it as usize].into()))),
                ("tags", unless(&material.tags, &Vec::new(), words)),
                ("symbol", material.symbol.map(|symbol| Value::Text(symbol.to_string()))),
                ("custom", unless(&material.custom, &BTreeMap::new(), custom_table)),
            ],
        );
        for (field, latent_heat) in [("when_hotter", latent_when_hotter), ("when_colder", latent_when_colder)] {
            if let Some(Value::Table(change)) = entry.get_mut(field) {
                add(change, [("latent_heat", unless(latent_heat, 0, whole))]);
            }
        }
    }

    fn export_fuel(&self, fuel: Fuel) -> Value {
        let Fuel { burn_steps, flames, flame, temperature, needs_air, leaves, leaves_chance } = fuel;
        Value::Table(table([
            ("burn_steps", whole(burn_steps)),
            ("flames", number(flames)),
            ("flame", self.export_name(flame)),
            ("temperature", degrees(temperature)),
            ("needs_air", Value::Switch(needs_air)),
            ("leaves", self.export_name(leaves)),
            ("leaves_chance", number(leaves_chance)),
        ]))
    }

    fn export_conductor(&self, conductor: Conductor) -> Value {
        let Conductor { resistance, is_source, circuits, when_live, when_dead } = conductor;
        let circuits = (1..=8).filter(|circuit| (circuits >> (circuit - 1)) & 1 == 1);
        Value::Table(table([
            ("resistance", whole(resistance)),
            ("is_source", Value::Switch(is_source)),
            ("circuits", Value::List(circuits.map(Value::Whole).collect())),
            ("when_live", optional(when_live, |id| self.export_name(id))),
            ("when_dead", optional(when_dead, |id| self.export_name(id))),
        ]))
    }

    fn export_wildcard(&self, wildcard: &Wildcard) -> Table {
        let Wildcard { reactants, products, chance, life, conditions } = wildcard;
        let Conditions { min_temperature, max_temperature, touching, direction } = *conditions;
        let product = |id: Option<_>| id.map_or_else(|| Value::Text(SAME.into()), |id| self.export_name(id));
        let mut entry = table([
            ("reactants", words(&reactants.each_ref().map(|side| self.word_for(side)))),
            ("products", Value::List(products.map(product).into())),
            ("chance", number(*chance)),
            ("life", whole(*life)),
        ]);
        add(
            &mut entry,
            [
                ("min_temperature", min_temperature.map(degrees)),
                ("max_temperature", max_temperature.map(degrees)),
                ("touching", touching.map(|id| self.export_name(id))),
                ("direction", unless(direction, Direction::Any, |it| Value::Text(DIRECTIONS[it as usize].into()))),
            ],
        );
        entry
    }
}

/// A file says both in the same way.
fn as_wildcard(reaction: &Reaction) -> Wildcard {
    let Reaction { reactants, products, chance, life, keeps, conditions } = *reaction;
    let products = [0, 1].map(|side| (!keeps[side]).then_some(products[side]));
    Wildcard { reactants: reactants.map(Reactant::Material), products, chance, life, conditions }
}
