//! Materials and reactions as data. `docs/reference/materials-file.md` lists the fields.

mod entry;
mod error;
mod export;
#[cfg(feature = "behaviours")]
mod version2;

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use self::entry::Entry;
pub use self::error::DefinitionError;
use crate::{Archetype, Light, Material, MaterialError, MaterialId, Materials, Transition};

const LATEST_VERSION: u8 = 2;
const NEEDS_BEHAVIOURS: &str = "this build cannot read it; turn on the feature `behaviours` of lite-automata";

/// Materials and reactions by name, from TOML, JSON or any other format that describes itself.
///
/// ```
/// use lite_automata::{Definitions, Materials};
///
/// let definitions: Definitions = toml::from_str(
///     r##"
///     version = 1
///     [[material]]
///     name = "slime"
///     archetype = "liquid"
///     colors = ["#55CC44", "#33AA33"]
///     [[reaction]]
///     reactants = ["slime", "water"]
///     products = ["slime", "slime"]
///     "##,
/// )?;
/// let materials = Materials::from_definitions(&definitions)?;
/// assert!(materials.id_of("slime").is_some());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// `docs/reference/materials-file.md` in the repository lists the fields. Version 2 needs the feature `behaviours`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Definitions(Table);

type Table = BTreeMap<String, Value>;

/// Data is read untyped and checked afterwards, so that every mistake can name its entry and its field.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged, expecting = "a number, a text, true or false, a list or a table")]
enum Value {
    Switch(bool),
    Whole(i64),
    Number(f64),
    Text(String),
    List(Vec<Value>),
    Table(Table),
    Null,
}

/// The fields that each version adds to a kind of table.
type Fields = [&'static [&'static str]; LATEST_VERSION as usize];

const FILE_FIELDS: Fields = [&["version", "base", "material", "reaction"], &["tags"]];
const REACTION_FIELDS: Fields =
    [&["reactants", "products", "chance", "life"], &["min_temperature", "max_temperature", "touching", "direction"]];
const TRANSITION_FIELDS: Fields = [&["at", "into"], &["latent_heat"]];
#[rustfmt::skip]
const MATERIAL_FIELDS: Fields = [
    &[
        "name", "id", "archetype", "density", "friction", "dispersion", "flammability", "lifetime", "decays_into",
        "colors", "light", "strength", "rubble", "conductivity", "temperature", "holds_temperature", "ignites_at",
        "when_hotter", "when_colder",
    ],
    &[
        "inherits", "tags", "symbol", "custom", "steps_per_life", "fuel", "is_flame", "soot", "explosive", "conductor",
        "heat_capacity", "windage", "swelling", "fan", "conveyor", "source", "drain", "reports",
    ],
];

impl Materials {
    /// The base that `definitions` names, with its materials and reactions added. An entry with the name of a material
    /// of the base changes the fields that it gives.
    ///
    /// # Errors
    /// Fails on an unknown field or name, a missing field, or a value of the wrong kind or out of range.
    pub fn from_definitions(definitions: &Definitions) -> Result<Self, DefinitionError> {
        Self::from_definitions_on(definitions, Self::default())
    }

    /// [`from_definitions`](Self::from_definitions), with `base` in place of the nine defaults for definitions that
    /// name no base of their own.
    ///
    /// # Errors
    /// As [`from_definitions`](Self::from_definitions).
    pub fn from_definitions_on(definitions: &Definitions, base: Self) -> Result<Self, DefinitionError> {
        let file = Entry::new("the file".into(), &definitions.0, FILE_FIELDS, definitions.version()?)?;
        let mut materials = file.base()?.unwrap_or(base);

        // Every name gets its id first, so that an entry can refer to a later one.
        let entries = file.entries("material", MATERIAL_FIELDS)?;
        let mut named = Vec::new();
        // Entries that ask for an id go first, so that no other takes it.
        for with_id in [true, false] {
            for entry in entries.iter().filter(|entry| entry.has("id") == with_id) {
                let id = materials.reserve(entry)?;
                if named.iter().any(|&(other, _)| other == id) {
                    return Err(entry.error("name", "an earlier entry has it too; rename or remove one"));
                }
                named.push((id, entry));
            }
        }
        #[cfg(feature = "behaviours")]
        materials.edit_in_bulk(|materials, wildcards| materials.read_with_behaviours(wildcards, &file, &named))?;
        #[cfg(not(feature = "behaviours"))]
        materials.read_without_behaviours(&file, &named)?;
        Ok(materials)
    }

    /// Reads the entries of a file of version 1, whose materials all have their ids.
    #[cfg(not(feature = "behaviours"))]
    fn read_without_behaviours(
        &mut self,
        file: &Entry<'_>,
        named: &[(MaterialId, &Entry<'_>)],
    ) -> Result<(), DefinitionError> {
        for &(id, entry) in named {
            let material = self.read_material(entry, self.of(id).clone())?;
            self.register(id, material).map_err(|error| entry.refusal(error))?;
        }
        let mut pairs = alloc::collections::BTreeSet::new();
        for entry in file.entries("reaction", REACTION_FIELDS)? {
            let pair = |field| -> Result<_, DefinitionError> {
                let [first, second] = entry.two_names(field)?;
                Ok([entry.resolve(field, first, self)?, entry.resolve(field, second, self)?])
            };
            let mut reaction = crate::Reaction::new(pair("reactants")?, pair("products")?);
            reaction.chance = entry.number("chance")?.unwrap_or(reaction.chance);
            reaction.life = entry.whole("life", 0..=u8::MAX)?.unwrap_or(reaction.life);
            if !pairs.insert(reaction.reactants) {
                return Err(entry.error("reactants", "an earlier reaction has the same; remove one"));
            }
            self.register_reaction(reaction).map_err(|error| entry.refusal(error))?;
        }
        Ok(())
    }

    /// Finds or makes the place of an entry's material.
    fn reserve(&mut self, entry: &Entry<'_>) -> Result<MaterialId, DefinitionError> {
        let name = entry.text("name")?.ok_or_else(|| entry.missing("name"))?;
        let known = self.id_of(name);
        let wanted = entry.whole("id", 0..=u8::MAX)?.map(MaterialId);
        let archetype = entry.choice("archetype", &Archetype::NAMES)?.map(|at| Archetype::ALL[at]);
        if let Some(id) = known {
            if wanted.is_some_and(|wanted| wanted != id) {
                return Err(entry.error("id", format!("that name already has id {}; leave the id out", id.0)));
            }
            return Ok(id);
        }
        let id = wanted.map_or_else(|| self.free_id(), Ok).map_err(|error| entry.refusal(error))?;
        if let Some(holder) = self.get(id) {
            return Err(entry.error("id", format!("{:?} already has it; choose another or leave it out", holder.name)));
        }
        // An heir gets its archetype later, with all else.
        let archetype = archetype.or(entry.has("inherits").then_some(Archetype::Solid));
        let archetype = archetype.ok_or_else(|| entry.missing_archetype(name, self))?;
        self.insert(id, Material::new(String::from(name), archetype)).map_err(|error| entry.refusal(error))?;
        Ok(id)
    }

    /// The fields of version 1.
    fn read_material(&self, entry: &Entry<'_>, old: Material) -> Result<Material, DefinitionError> {
        let transition = |field| {
            entry.table(field, TRANSITION_FIELDS, |table| {
                let at = table.temperature("at")?.ok_or_else(|| table.missing("at"))?;
                Ok(Transition::new(at, table.material("into", self)?.ok_or_else(|| table.missing("into"))?))
            })
        };
        let light = |field| {
            entry.table(field, [&["color", "radius"], &[]], |table| {
                let color = table.color("color")?.ok_or_else(|| table.missing("color"))?;
                Ok(Light::new(color, table.number("radius")?.ok_or_else(|| table.missing("radius"))?))
            })
        };
        // Version 2 allows longer lives, and reads them with the behaviour.
        let lifetime = if entry.version == 1 { entry.whole("lifetime", 0..=u8::MAX)? } else { None };
        Ok(Material {
            archetype: entry.choice("archetype", &Archetype::NAMES)?.map_or(old.archetype, |at| Archetype::ALL[at]),
            density: entry.number("density")?.unwrap_or(old.density),
            friction: entry.number("friction")?.unwrap_or(old.friction),
            dispersion: entry.whole("dispersion", 0..=Material::MAX_DISPERSION)?.unwrap_or(old.dispersion),
            flammability: entry.number("flammability")?.unwrap_or(old.flammability),
            lifetime: lifetime.unwrap_or(old.lifetime),
            decays_into: entry.material("decays_into", self)?.unwrap_or(old.decays_into),
            palette: entry.palette("colors")?.unwrap_or(old.palette),
            rubble: entry.material("rubble", self)?.unwrap_or(old.rubble),
            conductivity: entry.number("conductivity")?.unwrap_or(old.conductivity),
            holds_temperature: entry.switch("holds_temperature")?.unwrap_or(old.holds_temperature),
            light: entry.unless_unset("light", old.light, light)?,
            strength: entry.unless_unset("strength", old.strength, |field| entry.number(field))?,
            temperature: entry.unless_unset("temperature", old.temperature, |field| entry.temperature(field))?,
            ignites_at: entry.unless_unset("ignites_at", old.ignites_at, |field| entry.temperature(field))?,
            when_hotter: entry.unless_unset("when_hotter", old.when_hotter, transition)?,
            when_colder: entry.unless_unset("when_colder", old.when_colder, transition)?,
            ..old
        })
    }
}

impl Definitions {
    /// This is read first: a newer file may have fields that are unknown here, and its version is the more useful
    /// complaint.
    fn version(&self) -> Result<u8, DefinitionError> {
        let version = self.0.get("version").filter(|version| **version != Value::Null);
        let problem = match version.map_or(Some(1), |version| version.whole(&(1..=i64::MAX))) {
            Some(1) => return Ok(1),
            Some(2) if cfg!(feature = "behaviours") => return Ok(2),
            Some(2) => NEEDS_BEHAVIOURS.into(),
            Some(newer) => format!("{newer} is newer than this program reads; update lite-automata"),
            None => format!("it must be a whole number from 1 to {LATEST_VERSION}, without quotes"),
        };
        Err(DefinitionError::new("the file", "version", problem))
    }
}

impl Entry<'_> {
    fn base(&self) -> Result<Option<Materials>, DefinitionError> {
        let bases: &[&str] = &["default", "standard", "lifelike", "bare"];
        let Some(base) = self.choice("base", if self.version == 1 { &bases[..3] } else { bases })? else {
            return Ok(None);
        };
        Ok(Some(match bases[base] {
            "default" => Materials::default(),
            "standard" => Materials::standard(),
            #[cfg(feature = "behaviours")]
            "lifelike" => Materials::lifelike(),
            #[cfg(feature = "behaviours")]
            "bare" => {
                let mut bare = Materials::NONE;
                Materials::default().iter().for_each(|(id, material)| bare.put(id, material.clone()));
                bare
            }
            _ => return Err(self.error("base", NEEDS_BEHAVIOURS)),
        }))
    }

    fn refusal(&self, error: MaterialError) -> DefinitionError {
        match error {
            MaterialError::Field { field, allowed, .. } => {
                let field = match field {
                    "latent_when_hotter" => "when_hotter.latent_heat",
                    "latent_when_colder" => "when_colder.latent_heat",
                    _ => field,
                };
                self.error(field, format!("it must be {allowed}"))
            }
            MaterialError::Chance { .. } => self.error("chance", "it must be 0 to 1"),
            MaterialError::AirActs => self.error("reactants", "air cannot be the first; make it the second"),
            _ => self.error("name", format!("{error}")),
        }
    }

    /// An entry with no archetype was most likely meant to change a material of the base.
    fn missing_archetype(&self, name: &str, materials: &Materials) -> DefinitionError {
        let problem = format!("a new material needs one of {}", Archetype::NAMES[1..].join(", "));
        self.error("archetype", problem).suggesting(name, materials.iter().map(|(_, material)| &*material.name))
    }
}
