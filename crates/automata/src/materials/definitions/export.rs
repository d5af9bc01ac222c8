use alloc::format;
use alloc::string::ToString;

use super::{ARCHETYPES, Definitions, Table, VERSION, Value};
use crate::{Material, MaterialId, Materials, Reaction, Temperature, Transition};

fn table<const N: usize>(fields: [(&str, Value); N]) -> Table {
    fields.into_iter().map(|(name, value)| (name.into(), value)).collect()
}

/// By way of its shortest decimal form, so that 0.1 is not written as 0.10000000149.
fn number(number: f32) -> Value {
    Value::Number(
        number.to_string().parse().ok().filter(|&short: &f64| short as f32 == number).unwrap_or(number.into()),
    )
}

fn color(rgba: [u8; 4]) -> Value {
    Value::Text(format!("#{:08X}", u32::from_be_bytes(rgba)))
}

fn degrees(temperature: Temperature) -> Value {
    Value::Number(temperature.to_celsius().into())
}

fn optional<T>(field: Option<T>, write: impl FnOnce(T) -> Value) -> Value {
    field.map_or(Value::Switch(false), write)
}

impl Materials {
    /// Every material and reaction, with every field. [`from_definitions`](Self::from_definitions) gives them back,
    /// unless a default has been renamed.
    #[must_use]
    pub fn to_definitions(&self) -> Definitions {
        Definitions(table([
            ("version", Value::Whole(VERSION.into())),
            ("material", Value::List(self.iter().map(|(id, material)| self.export_material(id, material)).collect())),
            ("reaction", Value::List(self.reactions().iter().map(|reaction| self.export_reaction(reaction)).collect())),
        ]))
    }

    fn export_name(&self, id: MaterialId) -> Value {
        Value::Text(self.of(id).name.to_string())
    }

    fn export_material(&self, id: MaterialId, material: &Material) -> Value {
        let change =
            |it: Transition| Value::Table(table([("at", degrees(it.at)), ("into", self.export_name(it.into))]));
        let light = |it: crate::Light| Value::Table(table([("color", color(it.color)), ("radius", number(it.radius))]));
        // No `..` here, so that a new property does not compile until it is exported.
        let &Material {
            name: _,
            archetype,
            density,
            friction,
            dispersion,
            flammability,
            lifetime,
            decays_into,
            palette,
            light: emitted,
            strength,
            rubble,
            conductivity,
            temperature,
            holds_temperature,
            ignites_at,
            when_hotter,
            when_colder,
            #[cfg(feature = "behaviours")]
                behaviour: _,
        } = material;
        Value::Table(table([
            ("name", self.export_name(id)),
            ("id", Value::Whole(id.0.into())),
            ("archetype", Value::Text(ARCHETYPES[archetype as usize].into())),
            ("density", number(density)),
            ("friction", number(friction)),
            ("dispersion", Value::Whole(dispersion.into())),
            ("flammability", number(flammability)),
            ("lifetime", Value::Whole(lifetime.into())),
            ("decays_into", self.export_name(decays_into)),
            ("colors", Value::List(palette.colors().iter().copied().map(color).collect())),
            ("light", optional(emitted, light)),
            ("strength", optional(strength, number)),
            ("rubble", self.export_name(rubble)),
            ("conductivity", number(conductivity)),
            ("temperature", optional(temperature, degrees)),
            ("holds_temperature", Value::Switch(holds_temperature)),
            ("ignites_at", optional(ignites_at, degrees)),
            ("when_hotter", optional(when_hotter, change)),
            ("when_colder", optional(when_colder, change)),
        ]))
    }

    fn export_reaction(&self, reaction: &Reaction) -> Value {
        let names = |pair: [MaterialId; 2]| Value::List(pair.map(|id| self.export_name(id)).into());
        Value::Table(table([
            ("reactants", names(reaction.reactants)),
            ("products", names(reaction.products)),
            ("chance", number(reaction.chance)),
            ("life", Value::Whole(reaction.life.into())),
        ]))
    }
}
