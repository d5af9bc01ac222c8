//! Opening a save in a game whose materials have changed since.

use lite_cpu::builders;

use super::{LoadError, build, open};
use crate::{Material, MaterialId, Materials, Reaction, Rect, Transition, World};

/// How a save is opened.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LoadOptions {
    /// A larger world is refused before any memory is taken for it. Default: [`World::MAX_CELLS`].
    pub max_cells: u64,
    /// The game's materials of today. A stored material with the name of one of them becomes that one, whatever its
    /// id was. The others are added under free ids, with their stored definitions and reactions. Default: none, so
    /// the world has just the stored materials.
    pub materials: Option<Materials>,
}

impl Default for LoadOptions {
    fn default() -> Self {
        Self { max_cells: World::MAX_CELLS, materials: None }
    }
}

impl LoadOptions {
    builders! { with_max_cells => max_cells: u64 }

    /// Sets [`materials`](Self::materials).
    #[must_use]
    pub fn with_materials(self, materials: Materials) -> Self {
        Self { materials: Some(materials), ..self }
    }

    pub(super) fn check_size(&self, size: [u32; 2]) -> Result<(), LoadError> {
        let fits = Rect::new([0, 0], size).area() <= self.max_cells;
        World::check_size(size)?;
        if fits { Ok(()) } else { Err(LoadError::TooLarge { size, max_cells: self.max_cells }) }
    }
}

impl World {
    /// [`load`](Self::load) with a limit, or into the game's own materials.
    ///
    /// # Errors
    /// As [`load`](Self::load), or if the world is too large or there are too many materials.
    pub fn load_with(bytes: &[u8], options: LoadOptions) -> Result<Self, LoadError> {
        let (header, stored, reader) = open(bytes)?;
        options.check_size(header.size)?;
        let Some(mut materials) = options.materials else { return build(&header, stored, reader, &Some) };
        let ids = merge(&mut materials, &stored).ok_or(LoadError::TooManyMaterials)?;
        let mut world = build(&header, materials, reader, &|id| ids[usize::from(id.0)])?;
        // What slept under the old definitions may move under the new.
        if world.materials != stored {
            world.chunk_places().for_each(|chunk| world.storage.resume(chunk, true));
        }
        Ok(world)
    }
}

/// Adds what only `stored` has. Returns the id in `materials` of each stored id.
fn merge(materials: &mut Materials, stored: &Materials) -> Option<[Option<MaterialId>; 256]> {
    let (mut ids, mut is_new) = ([None; 256], [false; 256]);
    for (id, material) in stored.iter() {
        let known = if id == MaterialId::AIR { Some(id) } else { materials.id_of(&material.name) };
        let target = known.or_else(|| materials.free_id().ok())?;
        if known.is_none() {
            materials.insert(target, material.clone()).ok()?;
        }
        (ids[usize::from(id.0)], is_new[usize::from(id.0)]) = (Some(target), known.is_none());
    }

    let renumber = |id: MaterialId| ids[usize::from(id.0)].unwrap_or_default();
    let is_new = |id: &MaterialId| is_new[usize::from(id.0)];
    let redirect = |change: Option<Transition>| change.map(|change| Transition::new(change.at, renumber(change.into)));
    for (id, material) in stored.iter().filter(|(id, _)| is_new(id)) {
        let relinked = Material {
            decays_into: renumber(material.decays_into),
            rubble: renumber(material.rubble),
            when_hotter: redirect(material.when_hotter),
            when_colder: redirect(material.when_colder),
            ..material.clone()
        };
        materials.insert(renumber(id), relinked).ok()?;
    }
    for reaction in stored.reactions().iter().filter(|it| it.reactants.iter().chain(&it.products).any(is_new)) {
        let [reactants, products] = [reaction.reactants, reaction.products].map(|pair| pair.map(renumber));
        if reactants[0] != MaterialId::AIR && materials.reaction(reactants[0], reactants[1]).is_none() {
            materials.register_reaction(Reaction { reactants, products, ..*reaction }).ok()?;
        }
    }
    Some(ids)
}
