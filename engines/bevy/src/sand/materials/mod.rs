//! Materials as an asset, and bringing a running world up to date with it.

mod loader;
mod overlay;

use bevy::prelude::*;
use lite_automata::{Definitions, LoadOptions, Materials, World};

pub use self::loader::MaterialsError;
use super::{Sand, messages};

/// Materials and reactions as data. The asset server reads it from TOML, in the format of [`Definitions`].
///
/// Give it to [`Sand::with_materials`].
///
/// The file may have up to 16 MiB. With Bevy's feature `file_watcher`, saving it changes the running world:
///
/// - A name keeps its id. A field or a reaction that you delete loses its effect, but a deleted material stays, since
///   cells may be made of it.
/// - A mistake is reported with its entry and field, and changes nothing.
/// - A reload costs a save and a load of the world, and earlier snapshots no longer fit.
///
/// If a generator needs the file's materials, wait for the asset and build the world from it, as the example `dig`
/// does.
#[derive(Asset, TypePath, Clone, Debug, PartialEq)]
pub struct SandMaterials(pub Definitions);

/// The world has taken on its [`SandMaterials`], for the first time or again. Look up the ids of new ones now.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
pub struct MaterialsApplied;

/// The asset that a world follows.
#[derive(Debug)]
pub(super) struct MaterialsFile {
    handle: Handle<SandMaterials>,
    /// What the file is laid over, so that a line which is taken out of it loses its effect.
    base: Materials,
    /// What was last tried, whether it was good or not.
    seen: Option<SandMaterials>,
    pub(super) is_awaited: bool,
}

impl MaterialsFile {
    pub(super) const fn new(handle: Handle<SandMaterials>, base: Materials) -> Self {
        Self { handle, base, seen: None, is_awaited: true }
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_asset::<SandMaterials>().register_asset_loader(loader::MaterialsLoader);
    // The world is replaced by a copy, which has no events.
    app.add_systems(PreUpdate, apply.run_if(resource_exists::<Sand>).after(messages::forward_edits));
}

fn apply(
    mut sand: ResMut<Sand>,
    assets: Res<Assets<SandMaterials>>,
    server: Res<AssetServer>,
    mut applied: MessageWriter<MaterialsApplied>,
) -> Result {
    // 1. Find out whether there is anything new. The server has logged a failed load already.
    let Some(file) = &mut sand.bypass_change_detection().materials_file else { return Ok(()) };
    let asset = assets.get(&file.handle);
    file.is_awaited &= asset.is_none() && !server.load_state(&file.handle).is_failed();
    let may_differ = assets.is_changed() || file.seen.is_none();
    let Some(asset) = asset.filter(|&asset| may_differ && file.seen.as_ref() != Some(asset)) else { return Ok(()) };
    file.seen = Some(asset.clone());

    // 2. Work out the materials. A mistake leaves the world as it is.
    let path = file.handle.path().map_or_else(|| "the materials".into(), ToString::to_string);
    let refusal = |cause| BevyError::error(MaterialsError::new(&path, cause));
    let wanted = Materials::from_definitions_on(&asset.0, file.base.clone()).map_err(|error| refusal(error.into()))?;
    let materials = overlay::with_ids_of(sand.world.materials(), &wanted).map_err(refusal)?;

    // 3. Loading into other materials is how a world takes on all of them at once, and loses a reaction.
    if materials != *sand.world.materials() {
        let options = LoadOptions::default().with_materials(materials);
        sand.world = World::load_with(&sand.world.save(), options).map_err(|error| refusal(error.into()))?;
    }
    applied.write(MaterialsApplied);
    Ok(())
}
