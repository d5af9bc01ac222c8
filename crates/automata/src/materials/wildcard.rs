use alloc::string::String;

use lite_cpu::builders;

use crate::{Archetype, Conditions, Material, MaterialId, Reaction};

/// One side of a [`Wildcard`]. An id, an archetype and a tag each convert into one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reactant {
    /// One material.
    Material(MaterialId),
    /// Every material with this [tag](Material::tags).
    Tag(String),
    /// Every material of an archetype, except bedrock.
    Archetype(Archetype),
    /// Every material except air and bedrock.
    Anything,
}

/// A reaction for whole kinds of materials, those that are registered later included.
///
/// It stands for a [`Reaction`] of each pair of two different materials that it matches. A reaction that names the
/// pair wins over it. Between wildcards the narrower wins, and then the later: each side counts 3 for a material, 2 for
/// a tag and 1 for an archetype.
///
/// ```
/// use lite_automata::{Archetype, Material, MaterialId, Materials, Wildcard};
///
/// let mut materials = Materials::default();
/// // Any acid eats any metal, and is left as it is.
/// materials.register_wildcard(Wildcard::new("acid", "metal", [None, Some(MaterialId::AIR)]).with_chance(0.1))?;
/// let vinegar = materials.add(Material::new("vinegar", Archetype::Liquid).with_tag("acid"))?;
/// let tin = materials.add(Material::new("tin", Archetype::Solid).with_tag("metal"))?;
/// assert_eq!(materials.reaction(vinegar, tin).unwrap().products, [vinegar, MaterialId::AIR]);
/// # Ok::<(), lite_automata::MaterialError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Wildcard {
    /// The actor, which cannot be air, and the target.
    pub reactants: [Reactant; 2],
    /// What the actor and the target become. `None` [keeps](Reaction::keeps) one as it is.
    pub products: [Option<MaterialId>; 2],
    /// As [`Reaction::chance`].
    pub chance: f32,
    /// As [`Reaction::life`].
    pub life: u8,
    /// As [`Reaction::conditions`].
    pub conditions: Conditions,
}

impl Wildcard {
    /// A certain reaction whose products have their own lifetimes.
    #[must_use]
    pub fn new(actor: impl Into<Reactant>, target: impl Into<Reactant>, products: [Option<MaterialId>; 2]) -> Self {
        Self { reactants: [actor.into(), target.into()], products, chance: 1.0, life: 0, conditions: Conditions::NONE }
    }

    builders! {
        with_chance => chance: f32,
        with_life => life: u8,
        with_conditions => conditions: Conditions,
    }

    /// What it stands for, for one pair.
    pub(crate) fn between(&self, reactants: [MaterialId; 2]) -> Reaction {
        let Self { reactants: _, products, chance, life, conditions } = *self;
        Reaction {
            reactants,
            products: [0, 1].map(|side| products[side].unwrap_or(reactants[side])),
            chance,
            life,
            keeps: products.map(|product| product.is_none()),
            conditions,
        }
    }

    /// The same with other ids for its reactants and products.
    pub(crate) fn relinked(&self, new_id: impl Fn(MaterialId) -> MaterialId) -> Self {
        let side = |side: &Reactant| side.material().map_or_else(|| side.clone(), |id| new_id(id).into());
        let products = self.products.map(|product| product.map(&new_id));
        Self { reactants: self.reactants.each_ref().map(side), products, ..*self }
    }

    pub(crate) fn has_reactants_of(&self, other: &Self) -> bool {
        self.reactants.iter().zip(&other.reactants).all(|sides| match sides {
            (Reactant::Tag(own), Reactant::Tag(other)) => own.eq_ignore_ascii_case(other),
            (own, other) => own == other,
        })
    }

    pub(super) fn narrowness(&self) -> u8 {
        let of_side = |side: &Reactant| match side {
            Reactant::Material(_) => 3,
            Reactant::Tag(_) => 2,
            Reactant::Archetype(_) => 1,
            Reactant::Anything => 0,
        };
        self.reactants.iter().map(of_side).sum()
    }
}

impl Reactant {
    pub(crate) const fn material(&self) -> Option<MaterialId> {
        if let Self::Material(id) = self { Some(*id) } else { None }
    }

    pub(crate) fn matches(&self, id: MaterialId, material: &Material) -> bool {
        match self {
            Self::Material(own) => *own == id,
            Self::Tag(tag) => material.has_tag(tag),
            // Bedrock is what a designer builds with to keep things apart.
            Self::Archetype(archetype) => material.archetype == *archetype && id != MaterialId::BEDROCK,
            Self::Anything => id != MaterialId::AIR && id != MaterialId::BEDROCK,
        }
    }
}

impl From<MaterialId> for Reactant {
    fn from(id: MaterialId) -> Self {
        Self::Material(id)
    }
}

impl From<Archetype> for Reactant {
    fn from(archetype: Archetype) -> Self {
        Self::Archetype(archetype)
    }
}

impl From<&str> for Reactant {
    fn from(tag: &str) -> Self {
        Self::Tag(tag.into())
    }
}
