use alloc::format;
use alloc::string::ToString;

use super::{Definitions, Table, Value};
use crate::{Archetype, Material, MaterialId, Materials, Reaction, Temperature, Transition};

pub(super) fn table<const N: usize>(fields: [(&str, Value); N]) -> Table {
    fields.into_iter().map(|(name, value)| (name.into(), value)).collect()
}

/// By way of its shortest decimal form, so that 0.1 is not written as 0.10000000149.
pub(super) fn number(number: f32) -> Value {
    Value::Number(
        number.to_string().parse().ok().filter(|&short: &f64| short as f32 == number).unwrap_or(number.into()),
    )
}

fn color(rgba: [u8; 4]) -> Value {
    Value::Text(format!("#{:08X}", u32::from_be_bytes(rgba)))
}

pub(super) fn degrees(temperature: Temperature) -> Value {
    Value::Number(temperature.to_celsius().into())
}

pub(super) fn optional<T>(field: Option<T>, write: impl FnOnce(T) -> Value) -> Value {
    field.map_or(Value::Switch(false), write)
}

impl Materials {
    /// Every material and reaction, in the lowest version that can say them. [`from_definitions`](Self::from_definitions)
    /// gives them back, unless a default has been renamed, or version 2 reserves a name.
    #[must_use]
    pub fn to_definitions(&self) -> Definitions {
        let materials = self.iter().map(|(id, material)| Value::Table(self.export_material(id, material)));
        #[cfg_attr(not(feature = "behaviours"), expect(unused_mut, reason = "there is no version 2 to add"))]
        let mut file = table([
            ("version", Value::Whole(1)),
            ("material", Value::List(materials.collect())),
            ("reaction", Value::List(self.reactions().iter().map(|reaction| self.export_reaction(reaction)).collect())),
        ]);
        #[cfg(feature = "behaviours")]
        self.export_version_2(&mut file);
        Definitions(file)
    }

    pub(super) fn export_name(&self, id: MaterialId) -> Value {
        Value::Text(self.of(id).name.to_string())
    }

    /// The fields of version 1.
    pub(super) fn export_material(&self, id: MaterialId, material: &Material) -> Table {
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
            #[cfg(feature = "behaviours")]
                tags: _,
            #[cfg(feature = "behaviours")]
                symbol: _,
            #[cfg(feature = "behaviours")]
                custom: _,
        } = material;
        table([
            ("name", self.export_name(id)),
            ("id", Value::Whole(id.0.into())),
            ("archetype", Value::Text(Archetype::NAMES[archetype as usize].into())),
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
        ])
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
