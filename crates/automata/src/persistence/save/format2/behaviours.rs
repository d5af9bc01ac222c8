//! The [fields](super::fields) and [values](super::values) of the feature `behaviours`.

use super::table::Fields;
use super::values::Value;
use crate::{Behaviour, Conditions, Conductor, Direction, Explosive, Fuel, MaterialId, Reports, Temperature};

pub(super) fn behaviour(behaviour: &mut Behaviour, fields: &mut impl Fields) {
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
    } = behaviour;
    fields.unless("fuel", fuel, None);
    fields.unless("is_flame", is_flame, false);
    fields.unless("soot", soot, 1.0);
    fields.unless("explosive", explosive, None);
    fields.unless("conductor", conductor, None);
    fields.unless("heat_capacity", heat_capacity, 1);
    fields.unless("latent_when_hotter", latent_when_hotter, 0);
    fields.unless("latent_when_colder", latent_when_colder, 0);
    fields.unless("steps_per_life", steps_per_life, 1);
    fields.unless("windage", windage, 0.0);
    fields.unless("swelling", swelling, 0.0);
    fields.unless("fan", fan, [0.0; 2]);
    fields.unless("conveyor", conveyor, 0.0);
    fields.unless("reports", reports, Reports::Reactions);
}

pub(super) fn of_reaction(keeps: &mut [bool; 2], conditions: &mut Conditions, fields: &mut impl Fields) {
    fields.unless("keeps", keeps, [false; 2]);
    self::conditions(conditions, fields);
}

pub(super) fn conditions(conditions: &mut Conditions, fields: &mut impl Fields) {
    let Conditions { min_temperature, max_temperature, touching, direction } = conditions;
    fields.unless("min_temperature", min_temperature, None);
    fields.unless("max_temperature", max_temperature, None);
    fields.unless("touching", touching, None);
    fields.unless("direction", direction, Direction::Any);
}

impl Value for Fuel {
    type Stored = (u16, f32, u8, u16, bool, u8, f32);

    fn to_stored(&self) -> Self::Stored {
        let Self { burn_steps, flames, flame, temperature, needs_air, leaves, leaves_chance } = *self;
        (burn_steps, flames, flame.0, temperature.to_stored(), needs_air, leaves.0, leaves_chance)
    }

    fn from_stored(stored: Self::Stored) -> Option<Self> {
        let (burn_steps, flames, flame, temperature, needs_air, leaves, leaves_chance) = stored;
        let temperature = Temperature::from_stored(temperature)?;
        let [flame, leaves] = [flame, leaves].map(MaterialId);
        Some(Self { burn_steps, flames, flame, temperature, needs_air, leaves, leaves_chance })
    }
}

impl Value for Explosive {
    type Stored = (u8, f32);

    fn to_stored(&self) -> Self::Stored {
        let Self { radius, power } = *self;
        (radius, power)
    }

    fn from_stored((radius, power): Self::Stored) -> Option<Self> {
        Some(Self { radius, power })
    }
}

impl Value for Conductor {
    type Stored = (u8, bool, u8, Option<u8>, Option<u8>);

    fn to_stored(&self) -> Self::Stored {
        let Self { resistance, is_source, circuits, when_live, when_dead } = *self;
        (resistance, is_source, circuits, when_live.to_stored(), when_dead.to_stored())
    }

    fn from_stored((resistance, is_source, circuits, when_live, when_dead): Self::Stored) -> Option<Self> {
        let [when_live, when_dead] = [when_live, when_dead].map(|id| id.map(MaterialId));
        Some(Self { resistance, is_source, circuits, when_live, when_dead })
    }
}

impl Value for Reports {
    type Stored = u8;

    fn to_stored(&self) -> u8 {
        *self as u8
    }

    fn from_stored(number: u8) -> Option<Self> {
        Self::ALL.get(usize::from(number)).copied()
    }
}

impl Value for Direction {
    type Stored = u8;

    fn to_stored(&self) -> u8 {
        *self as u8
    }

    fn from_stored(number: u8) -> Option<Self> {
        Self::ALL.get(usize::from(number)).copied()
    }
}
