//! Making the chunks that are chosen, and giving them entities.

use std::sync::{Arc, Mutex};

use bevy::ecs::entity::EntityHashSet;
use bevy::prelude::*;
use bevy::tasks::futures::check_ready;
use bevy::tasks::{AsyncComputeTaskPool, Task};
use lite_terrain::{Patch, Reader, TerrainError};

use super::choice::Choice;
use super::place::Place;
use super::{Land, LandError, ground_mesh, water_mesh};
use crate::errors::report;

/// Enough that no thread idles between two frames, and few enough that the most urgent chunk never waits long.
const JOBS_PER_THREAD: usize = 8;
/// Tiles are counted in `i32`, with room for the horizon beyond this.
const FARTHEST: f32 = 1e9;

/// The land is streamed round this entity, such as a camera. There may be several.
#[derive(Component, Clone, Copy, Debug, Default)]
#[require(Transform)]
pub struct LandFocus;

/// A square of ground that is shown, with a `Mesh3d`. Observe `On<Add, LandChunk>` to give it trees or a collider.
/// Its children go when it does.
#[derive(Component, Clone, Debug)]
#[non_exhaustive]
pub struct LandChunk {
    /// Its tiles and its level of detail.
    pub patch: Patch,
    /// The trees and other entities of the terrain that stand on it, each with its position within the chunk.
    pub props: Vec<(lite_terrain::Id, Vec3)>,
}

/// The water of a [`LandChunk`], whose child it is. It has a `Mesh3d`.
#[derive(Component, Clone, Copy, Debug)]
pub struct LandWater;

/// A chunk that has been made.
pub(super) struct Resident {
    chunk: LandChunk,
    ground: Handle<Mesh>,
    water: Option<Handle<Mesh>>,
    /// Its lowest and its highest point.
    heights: [f32; 2],
    /// It has one only while it is shown.
    entity: Option<Entity>,
    /// The ground has been edited since.
    pub(super) is_stale: bool,
}

/// A chunk that is being made. Dropping it cancels the task.
pub(super) struct Job {
    task: Task<Result<Made, TerrainError>>,
    pub(super) is_stale: bool,
}

struct Made {
    chunk: LandChunk,
    ground: Mesh,
    water: Option<Mesh>,
    heights: [f32; 2],
}

/// The readers that no task is using. There come to be as many as there are threads.
pub(super) type Readers = Arc<Mutex<Vec<Reader>>>;

/// What the system keeps between frames, to save allocating it.
#[derive(Default)]
pub(super) struct Scratch {
    eyes: Vec<Vec3>,
    choice: Choice,
    /// The entities of the chunks that are shown, and were in the last frame.
    shown: EntityHashSet,
    shown_before: EntityHashSet,
}

pub(super) fn update(
    land: Option<ResMut<Land>>,
    foci: Query<Entity, With<LandFocus>>,
    transforms: TransformHelper,
    mut meshes: ResMut<Assets<Mesh>>,
    mut commands: Commands,
    mut scratch: Local<Scratch>,
) -> Result {
    let Scratch { eyes, choice, shown, shown_before } = &mut *scratch;
    eyes.clear();
    for focus in &foci {
        // A `GlobalTransform` is still at the origin in an entity's first frame.
        let eye = transforms.compute_global_transform(focus).map_err(BevyError::error)?.translation();
        if !eye.abs().cmplt(Vec3::splat(FARTHEST)).all() {
            let allowed = "within 1000000000 tiles of the origin";
            return Err(BevyError::error(LandError { name: "a LandFocus", allowed }));
        }
        eyes.push(eye);
    }

    core::mem::swap(shown, shown_before);
    shown.clear();
    if let Some(mut land) = land {
        let land = land.bypass_change_detection();
        land.take_in(&mut meshes, &mut commands);
        choice.renew(eyes, &land.options, |place| Some(land.residents.get(&place)?.heights));
        land.residents.retain(|place, _| choice.kept.contains(place));
        land.jobs.retain(|place, _| choice.kept.contains(place));
        land.order(choice);
        land.is_complete &= !eyes.is_empty();
        land.show(choice, shown, &mut commands);
    }
    for &entity in shown_before.difference(shown) {
        commands.entity(entity).try_despawn();
    }
    Ok(())
}

impl Land {
    /// Turns the jobs that are done into residents.
    fn take_in(&mut self, meshes: &mut Assets<Mesh>, commands: &mut Commands) {
        self.jobs.retain(|&place, job| {
            match check_ready(&mut job.task) {
                None => return true,
                Some(Err(error)) => report(commands, error),
                Some(Ok(Made { chunk, ground, water, heights })) => {
                    let ground = meshes.add(ground);
                    let water = water.map(|water| meshes.add(water));
                    let resident = Resident { chunk, ground, water, heights, entity: None, is_stale: job.is_stale };
                    self.residents.insert(place, resident);
                }
            }
            false
        });
    }

    /// Starts jobs for the most urgent of the chunks that are missing or stale.
    fn order(&mut self, choice: &mut Choice) {
        choice.needed.retain(|(_, place)| self.residents.get(place).is_none_or(|resident| resident.is_stale));
        self.is_complete = choice.needed.is_empty();
        choice.needed.retain(|(_, place)| !self.jobs.contains_key(place));
        choice.needed.sort_unstable_by(|first, second| first.0.total_cmp(&second.0));

        let pool = AsyncComputeTaskPool::get();
        let room = (JOBS_PER_THREAD * pool.thread_num().max(1)).saturating_sub(self.jobs.len());
        for &(_, place) in choice.needed.iter().take(room) {
            let terrain = self.terrain().clone();
            let edits = self.reader.edits().clone();
            let readers = self.readers.clone();
            let has_props = place.level < self.options.prop_levels;
            let task = pool.spawn(async move {
                let idle = readers.lock().ok().and_then(|mut idle| idle.pop());
                let mut reader = idle.unwrap_or_else(|| terrain.reader());
                let made = reader.set_edits(&edits).and_then(|()| make(&mut reader, place, has_props));
                if let Ok(mut idle) = readers.lock() {
                    idle.push(reader);
                }
                made
            });
            self.jobs.insert(place, Job { task, is_stale: false });
        }
    }

    /// Gives an entity to each resident that is chosen and has none, and lists them all in `shown`.
    fn show(&mut self, choice: &Choice, shown: &mut EntityHashSet, commands: &mut Commands) {
        for (place, resident) in &mut self.residents {
            if !choice.shown.contains(place) {
                resident.entity = None;
                continue;
            }
            let entity = resident.entity.get_or_insert_with(|| {
                let corner = place.origin().as_vec2();
                let mut ground =
                    commands.spawn((Mesh3d(resident.ground.clone()), Transform::from_xyz(corner.x, 0.0, corner.y)));
                (self.dress_ground)(&mut ground);
                // It comes last, so that its observers find the entity whole.
                let ground = ground.insert(resident.chunk.clone()).id();
                if let Some(water) = &resident.water {
                    (self.dress_water)(&mut commands.spawn((LandWater, Mesh3d(water.clone()), ChildOf(ground))));
                }
                ground
            });
            shown.insert(*entity);
        }
    }
}

fn make(reader: &mut Reader, place: Place, has_props: bool) -> Result<Made, TerrainError> {
    let patch = place.patch();
    let vertices = patch.vertices()?;
    let mut mesh = lite_terrain::Mesh::default();
    reader.mesh_approximate(patch, &mut mesh)?;

    let mut props = Vec::new();
    if has_props {
        let scale = reader.terrain().height_scale();
        reader.entities_approximate(vertices, |entity| {
            let within = (IVec2::from(entity.place) - place.origin()).as_vec2();
            props.push((entity.id, vec3(within.x, entity.height * scale, within.y)));
        })?;
    }

    // The skirt's vertices follow those of the ground.
    let ground = mesh.positions.iter().take(vertices.count() as usize);
    let heights = ground.fold([f32::MAX, f32::MIN], |[low, high], &[_, y, _]| [low.min(y), high.max(y)]);
    let chunk = LandChunk { patch, props };
    Ok(Made { chunk, ground: ground_mesh(reader.terrain(), &mesh), water: water_mesh(&mesh), heights })
}
