//! Reading the fields of a [`Behaviour`].

use super::super::entry::{Entry, Field};
use super::super::{DefinitionError, Fields, TRANSITION_FIELDS, Value};
use super::REPORTS;
use crate::{Behaviour, Conductor, Explosive, Fuel, Material, Materials, Reports, Temperature};

const FUEL_FIELDS: Fields =
    [&[], &["burn_steps", "flames", "flame", "temperature", "needs_air", "leaves", "leaves_chance"]];
const CONDUCTOR_FIELDS: Fields = [&[], &["resistance", "is_source", "circuits", "when_live", "when_dead"]];
const EXPLOSIVE_FIELDS: Fields = [&[], &["radius", "power"]];

/// The least by which a fuel burns hotter than it ignites: 100 degrees.
const BURNS_ABOVE: u16 = 800;

impl Materials {
    /// `material` has the entry's other fields already, and `old` is what it was before them.
    pub(super) fn read_behaviour(
        &self,
        entry: &Entry<'_>,
        old: &Material,
        material: &mut Material,
    ) -> Result<(), DefinitionError> {
        let kept = what_still_suits(old, material);
        let latent_heat = |field, old| {
            let read = |field| entry.table(field, TRANSITION_FIELDS, |table| table.whole("latent_heat", 0..=u16::MAX));
            entry.unless_unset(field, Some(Some(old)), read).map(|heat| heat.flatten().unwrap_or(0))
        };
        let (lifetime, steps_per_life) = read_life(entry, old)?;
        material.lifetime = lifetime;
        material.behaviour = Behaviour {
            fuel: entry.unless_unset("fuel", kept.fuel, |field| self.read_fuel(entry, field, kept.fuel))?,
            is_flame: entry.switch("is_flame")?.unwrap_or(kept.is_flame),
            soot: entry.number("soot")?.unwrap_or(kept.soot),
            explosive: entry
                .unless_unset("explosive", kept.explosive, |field| read_explosive(entry, field, kept.explosive))?,
            conductor: entry.unless_unset("conductor", kept.conductor, |field| {
                self.read_conductor(entry, field, kept.conductor.unwrap_or(Conductor::new(1)))
            })?,
            heat_capacity: entry.whole("heat_capacity", 1..=8)?.unwrap_or(kept.heat_capacity),
            latent_when_hotter: latent_heat("when_hotter", kept.latent_when_hotter)?,
            latent_when_colder: latent_heat("when_colder", kept.latent_when_colder)?,
            steps_per_life,
            windage: entry.number("windage")?.unwrap_or(kept.windage),
            swelling: entry.number("swelling")?.unwrap_or(kept.swelling),
            fan: read_fan(entry)?.unwrap_or(kept.fan),
            conveyor: entry.number("conveyor")?.unwrap_or(kept.conveyor),
            reports: entry.choice("reports", &REPORTS)?.map_or(kept.reports, |at| Reports::ALL[at]),
        };
        Ok(())
    }

    fn read_fuel(&self, entry: &Entry<'_>, field: &str, old: Option<Fuel>) -> Field<Fuel> {
        entry.table(field, FUEL_FIELDS, |table| {
            let burn_steps = table.whole("burn_steps", 1..=u16::MAX)?.or(old.map(|old| old.burn_steps));
            let burn_steps = burn_steps.ok_or_else(|| table.missing("burn_steps"))?;
            let old = old.unwrap_or(Fuel::new(burn_steps));
            // Whoever names what is left expects to see some.
            let usual_chance = if table.has("leaves") && old.leaves_chance == 0.0 { 1.0 } else { old.leaves_chance };
            Ok(Fuel {
                burn_steps,
                flames: table.share("flames")?.unwrap_or(old.flames),
                flame: table.material("flame", self)?.unwrap_or(old.flame),
                temperature: table.temperature("temperature")?.unwrap_or(old.temperature),
                needs_air: table.switch("needs_air")?.unwrap_or(old.needs_air),
                leaves: table.material("leaves", self)?.unwrap_or(old.leaves),
                leaves_chance: table.share("leaves_chance")?.unwrap_or(usual_chance),
            })
        })
    }

    fn read_conductor(&self, entry: &Entry<'_>, field: &str, old: Conductor) -> Field<Conductor> {
        if entry.value(field) == Some(&Value::Switch(true)) {
            return Ok(Some(old));
        }
        entry.table(field, CONDUCTOR_FIELDS, |table| {
            let circuits = table.read("circuits", "a list of numbers from 1 to 8", |value| {
                value.items().iter().try_fold(0, |bits, circuit| Some(bits | (1 << (circuit.whole(&(1..=8_u8))? - 1))))
            })?;
            Ok(Conductor {
                resistance: table.whole("resistance", 1..=u8::MAX)?.unwrap_or(old.resistance),
                is_source: table.switch("is_source")?.unwrap_or(old.is_source),
                circuits: circuits.unwrap_or(old.circuits),
                when_live: table.unless_unset("when_live", old.when_live, |field| table.material(field, self))?,
                when_dead: table.unless_unset("when_dead", old.when_dead, |field| table.material(field, self))?,
            })
        })
    }
}

/// The old behaviour without what the entry has taken the ground from. So `ignites_at = false` is enough to make wood
/// fireproof, as it was in version 1.
fn what_still_suits(old: &Material, new: &Material) -> Behaviour {
    let mut kept = old.behaviour;
    if new.archetype != old.archetype {
        let Behaviour { is_flame, explosive, windage, swelling, fan, conveyor, .. } = Behaviour::NONE;
        kept = Behaviour { is_flame, explosive, windage, swelling, fan, conveyor, ..kept };
    }
    let coolest = new.ignites_at.map(|at| Temperature(at.0 + BURNS_ABOVE)).filter(|&at| at <= Temperature::MAX);
    kept.fuel = kept.fuel.zip(coolest).map(|(fuel, coolest)| fuel.with_temperature(fuel.temperature.max(coolest)));
    kept
}

/// In a file, `lifetime` is in steps however long it is. Returns it as units of life and the steps in each.
fn read_life(entry: &Entry<'_>, old: &Material) -> Result<(u8, u8), DefinitionError> {
    let steps = entry.whole("lifetime", 0..=Material::MAX_LIFE_STEPS)?;
    match (steps, entry.whole("steps_per_life", 1..=u8::MAX)?) {
        (None, None) => Ok((old.lifetime, old.behaviour.steps_per_life)),
        (Some(steps), None) => Ok(Material::life_of(steps)),
        (steps, Some(steps_per_life)) => {
            let units = steps.unwrap_or(old.life_steps()).div_ceil(steps_per_life.into());
            let too_few = |_| entry.error("steps_per_life", "it must be at least `lifetime` over 255; leave it out");
            Ok((u8::try_from(units).map_err(too_few)?, steps_per_life))
        }
    }
}

fn read_explosive(entry: &Entry<'_>, field: &str, old: Option<Explosive>) -> Field<Explosive> {
    entry.table(field, EXPLOSIVE_FIELDS, |table| {
        let radius = table.whole("radius", 1..=Explosive::MAX_RADIUS)?.or(old.map(|old| old.radius));
        let power = table.number("power")?.or(old.map(|old| old.power));
        Ok(Explosive::new(radius.ok_or_else(|| table.missing("radius"))?, power.ok_or_else(|| table.missing("power"))?))
    })
}

fn read_fan(entry: &Entry<'_>) -> Field<[f32; 2]> {
    entry.read("fan", "a list of two numbers, to the right and upward, such as [1, 0]", |value| match value {
        Value::Switch(false) => Some([0.0; 2]),
        _ => match value.list()? {
            [rightward, upward] => Some([rightward.number()? as f32, upward.number()? as f32]),
            _ => None,
        },
    })
}

impl Entry<'_> {
    fn share(&self, field: &str) -> Field<f32> {
        self.read(field, "0 to 1", |value| Some(value.number()? as f32).filter(|share| (0.0..=1.0).contains(share)))
    }
}
