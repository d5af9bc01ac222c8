#[cfg(feature = "behaviours")]
mod wildcards;

use alloc::vec::Vec;
use core::fmt;

use super::defaults;
use crate::storage::indexing::Indexing;
use crate::{Material, MaterialError, MaterialId, Reaction};

/// The registered materials and the reactions between them. It starts with the nine defaults.
///
/// ```
/// use lite_automata::{Archetype, Material, MaterialId, Materials, Reaction};
///
/// let mut materials = Materials::default();
/// let salt = materials.add(Material::new("salt", Archetype::Powder))?;
/// let water = MaterialId::WATER;
/// materials.register_reaction(Reaction::new([salt, water], [MaterialId::AIR, water]).with_chance(0.05))?;
/// assert_eq!(materials.id_of("Salt"), Some(salt));
/// # Ok::<(), lite_automata::MaterialError>(())
/// ```
///
/// # The defaults
///
#[doc = include_str!("../../catalogue/default.md")]
#[derive(Clone)]
pub struct Materials {
    /// By id, up to the highest in use.
    slots: Vec<Option<Material>>,
    reactions: Vec<Reaction>,
    /// 256 x 256, by actor and then target: one more than the place in `reactions`, or 0. It ends after the last actor.
    table: Vec<u16>,
    #[cfg(feature = "behaviours")]
    wildcards: Vec<crate::Wildcard>,
    /// How many of `reactions`, at their end, wildcards stand for.
    #[cfg(feature = "behaviours")]
    spelt_out: usize,
}

const fn pair_index([actor, target]: [MaterialId; 2]) -> usize {
    actor.0 as usize * 256 + target.0 as usize
}

impl Default for Materials {
    fn default() -> Self {
        let mut materials = Self { slots: Vec::from(defaults::MATERIALS), ..Self::NONE };
        defaults::REACTIONS.iter().for_each(|&reaction| materials.insert_reaction(reaction));
        materials
    }
}

impl Materials {
    /// No materials at all, for a reader to fill. A world needs at least the ids of the nine defaults.
    pub(crate) const NONE: Self = Self {
        slots: Vec::new(),
        reactions: Vec::new(),
        table: Vec::new(),
        #[cfg(feature = "behaviours")]
        wildcards: Vec::new(),
        #[cfg(feature = "behaviours")]
        spelt_out: 0,
    };

    /// Registers `material` under the lowest free id.
    ///
    /// # Errors
    /// As [`register`](Self::register), or if all 256 ids are in use.
    pub fn add(&mut self, material: Material) -> Result<MaterialId, MaterialError> {
        let id = self.free_id()?;
        self.register(id, material).map(|()| id)
    }

    /// Registers `material` under `id`, in place of any that was there.
    ///
    /// # Errors
    /// Fails, with nothing changed, if a field is out of range, another id has the name or symbol, or the material turns into
    /// one that is not registered. For two materials that turn into each other, register the first without that
    /// change, then the second, and then the first again with it.
    pub fn register(&mut self, id: MaterialId, material: Material) -> Result<(), MaterialError> {
        self.check_links(id, &material)?;
        self.insert(id, material)
    }

    /// Checks that every material that this one turns into is registered, or is this one.
    pub(crate) fn check_links(&self, id: MaterialId, material: &Material) -> Result<(), MaterialError> {
        // Fire is one of the defaults, which are always registered.
        let [when_hotter, when_colder, _fire] = material.heat_products();
        #[cfg(feature = "behaviours")]
        material.behaviour.links().try_for_each(|link| self.require_all(&[link], id))?;
        self.require_all(&[material.decays_into, when_hotter, when_colder, material.rubble], id)
    }

    /// Registers a material. The caller must [`check_links`](Self::check_links), before or after.
    #[inline(always)]
    pub(crate) fn insert(&mut self, id: MaterialId, material: Material) -> Result<(), MaterialError> {
        material.check(id)?;
        if let Some(holder) = self.id_of(&material.name).filter(|&holder| holder != id) {
            return Err(MaterialError::NameTaken { material: id, holder });
        }
        #[cfg(feature = "behaviours")]
        self.check_symbol(id, &material)?;
        self.put(id, material);
        Ok(())
    }

    /// Registers a material that is known to be valid.
    pub(crate) fn put(&mut self, id: MaterialId, material: Material) {
        while self.slots.len() <= usize::from(id.0) {
            self.slots.push(None);
        }
        *self.slots.at_mut(usize::from(id.0)) = Some(material);
        #[cfg(feature = "behaviours")]
        self.spell_out_wildcards();
    }

    /// Registers `reaction`, in place of any for the same actor and target. A chance of 0 keeps the pair from
    /// reacting at all, flammability included.
    ///
    /// # Errors
    /// Fails, with nothing changed, if a material is not registered, the actor is air, the chance is not in 0 to 1,
    /// or its fields contradict each other.
    pub fn register_reaction(&mut self, reaction: Reaction) -> Result<(), MaterialError> {
        self.check_reaction(&reaction)?;
        self.insert_reaction(reaction);
        Ok(())
    }

    #[inline(always)]
    fn check_reaction(&self, reaction: &Reaction) -> Result<(), MaterialError> {
        self.require_all([reaction.reactants, reaction.products].as_flattened(), MaterialId::AIR)?;
        if reaction.reactants[0] == MaterialId::AIR {
            return Err(MaterialError::AirActs);
        }
        if !(0.0..=1.0).contains(&reaction.chance) {
            return Err(MaterialError::Chance { reactants: reaction.reactants });
        }
        #[cfg(feature = "behaviours")]
        self.check_conditions(reaction)?;
        Ok(())
    }

    #[cfg(feature = "behaviours")]
    fn check_conditions(&self, reaction: &Reaction) -> Result<(), MaterialError> {
        let Reaction { reactants, products, keeps, conditions, .. } = *reaction;
        self.require_all(conditions.touching.as_slice(), MaterialId::AIR)?;
        if (0..2).any(|side| keeps[side] && products[side] != reactants[side]) {
            return Err(MaterialError::Kept { reactants });
        }
        if conditions.min_temperature.zip(conditions.max_temperature).is_some_and(|(min, max)| min > max) {
            return Err(MaterialError::Temperatures { reactants });
        }
        Ok(())
    }

    /// Keeps the events of the materials that `filter` matches, and silences all others, so that unwanted events cannot
    /// fill the list. The chosen materials report [everything](crate::Reports::Everything), ignitions and changes of
    /// phase included. Explosions are always reported.
    ///
    /// ```
    /// use lite_automata::{Event, Materials, Temperature, World, WorldOptions, standard};
    ///
    /// let mut materials = Materials::lifelike();
    /// materials.report_only(standard::ICE);
    /// let mut world = World::with_materials([1, 1], WorldOptions::default().with_heat(true), materials)?;
    /// world.set([0, 0], standard::ICE)?;
    /// world.set_temperature([0, 0], Temperature::from_celsius(90))?;
    /// world.step();
    /// assert!(matches!(world.events(), [Event::PhaseChange { from: standard::ICE, .. }]));
    /// # Ok::<(), lite_automata::WorldError>(())
    /// ```
    #[cfg(feature = "behaviours")]
    pub fn report_only(&mut self, filter: impl Into<crate::Filter>) {
        let filter = filter.into();
        for id in 0..self.slots.len() {
            let is_chosen = filter.matches(MaterialId(id as u8), self);
            if let Some(material) = &mut self.slots[id] {
                material.behaviour.reports =
                    if is_chosen { crate::Reports::Everything } else { crate::Reports::Nothing };
            }
        }
    }

    /// Whether any material has a behaviour. A world without one has no part in the phases for them.
    #[cfg(feature = "behaviours")]
    pub(crate) fn has_behaviours(&self) -> bool {
        self.iter().any(|(_, material)| material.behaviour != crate::Behaviour::NONE)
    }

    /// The material under `id`.
    #[must_use]
    pub fn get(&self, id: MaterialId) -> Option<&Material> {
        self.slots.get(usize::from(id.0))?.as_ref()
    }

    /// The id of the material with this name, in any ASCII letter case.
    #[must_use]
    pub fn id_of(&self, name: &str) -> Option<MaterialId> {
        self.iter().find(|(_, material)| material.name.eq_ignore_ascii_case(name)).map(|(id, _)| id)
    }

    /// Every material, in the order of their ids.
    pub fn iter(&self) -> impl Iterator<Item = (MaterialId, &Material)> {
        let mut slots = self.slots.iter().enumerate();
        core::iter::from_fn(move || {
            loop {
                if let (id, Some(material)) = slots.next()? {
                    return Some((MaterialId(id as u8), material));
                }
            }
        })
    }

    pub(crate) fn count(&self) -> usize {
        self.slots.iter().filter(|slot| slot.is_some()).count()
    }

    /// The reaction of `actor` with `target`.
    #[must_use]
    pub fn reaction(&self, actor: MaterialId, target: MaterialId) -> Option<&Reaction> {
        let entry = *self.table.get(pair_index([actor, target]))?;
        // An entry of 0 wraps round to a place that no reaction has.
        self.reactions.get(usize::from(entry).wrapping_sub(1))
    }

    /// Every reaction, in the order that their pairs were first registered. Those that wildcards stand for come last.
    #[must_use]
    pub fn reactions(&self) -> &[Reaction] {
        &self.reactions
    }

    pub(crate) fn insert_reaction(&mut self, reaction: Reaction) {
        #[cfg(feature = "behaviours")]
        self.retract_wildcards();
        self.put_reaction(reaction);
        #[cfg(feature = "behaviours")]
        self.spell_out_wildcards();
    }

    #[inline(always)]
    fn put_reaction(&mut self, reaction: Reaction) {
        let index = pair_index(reaction.reactants);
        while self.table.len() <= index {
            self.table.push(0);
        }
        let entry = self.table.at_mut(index);
        if let Some(replaced) = self.reactions.get_mut(usize::from(*entry).wrapping_sub(1)) {
            *replaced = reaction;
        } else {
            self.reactions.push(reaction);
            // Air never acts, so there are at most 255 x 256 reactions.
            *entry = self.reactions.len() as u16;
        }
    }

    pub(crate) fn free_id(&self) -> Result<MaterialId, MaterialError> {
        (0..=u8::MAX).map(MaterialId).find(|&id| self.get(id).is_none()).ok_or(MaterialError::Full)
    }

    fn require_all(&self, ids: &[MaterialId], exempt: MaterialId) -> Result<(), MaterialError> {
        let missing = ids.iter().find(|&&id| id != exempt && self.get(id).is_none());
        missing.map_or(Ok(()), |&material| Err(MaterialError::Unregistered { material }))
    }

    /// The material of a cell in a world, which is always registered.
    pub(crate) fn of(&self, id: MaterialId) -> &Material {
        self.get(id).unwrap_or(&defaults::AIR)
    }
}

impl PartialEq for Materials {
    fn eq(&self, other: &Self) -> bool {
        #[cfg(feature = "behaviours")]
        if self.wildcards != other.wildcards || self.spelt_out != other.spelt_out {
            return false;
        }
        self.slots == other.slots
            && self.reactions.len() == other.reactions.len()
            && self.reactions.iter().all(|own| other.reaction(own.reactants[0], own.reactants[1]) == Some(own))
    }
}

impl fmt::Debug for Materials {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter().map(|(id, material)| (id.0, &material.name))).finish()
    }
}
