//! The sand world as a resource, and the systems that run it. Start reading at `SandPlugin`.

mod bodies;
mod focus;
mod materials;
mod messages;
mod resource;
mod threads;

use bevy::prelude::*;
use bevy::time::TimeSystems;

pub use self::bodies::{BodyError, BodyLink, BodyState, BodyVelocity, SandBody, SandCharacter, Steering};
pub use self::focus::SandFocus;
pub use self::materials::{MaterialsApplied, MaterialsError, SandMaterials};
pub use self::messages::{SandEvent, SandEventsMissed};
pub use self::resource::Sand;
pub use self::threads::SandThreads;

/// Steps the [`Sand`] resource once in each fixed update, with its bodies, streaming and materials.
///
/// It does nothing while there is no such resource. Add it after `DefaultPlugins`, or after `MinimalPlugins` and,
/// for [`SandMaterials`], `AssetPlugin`.
///
/// The first `Sand` sets `Time<Fixed>` to its bodies' time step. Put your rules into `FixedUpdate`. Then, in
/// `FixedPostUpdate`:
///
/// 1. New entities get bodies, and bodies get what you have written to their components.
/// 2. The grid follows the [`SandFocus`].
/// 3. The game steps, on the [`SandThreads`].
/// 4. Each event becomes a [`SandEvent`].
/// 5. The bodies are copied to their components. Transforms are not interpolated.
///
/// If one of these fails, as for a body that is too large, the app's error handler gets a `BevyError`. By default that
/// is logged, and the game goes on.
#[derive(Clone, Copy, Debug, Default)]
pub struct SandPlugin;

/// The systems of a step, in `FixedPostUpdate`. Give it a run condition to pause the world alone.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SandSystems;

impl Plugin for SandPlugin {
    fn build(&self, app: &mut App) {
        app.add_message::<SandEvent>().add_message::<SandEventsMissed>().add_message::<MaterialsApplied>();
        app.add_plugins(bodies::plugin);
        app.add_systems(First, set_time_step.run_if(resource_added::<Sand>).before(TimeSystems));
        // This one is for a game that is paused.
        app.add_systems(PreUpdate, messages::forward_edits.run_if(resource_exists::<Sand>));
        if app.is_plugin_added::<AssetPlugin>() {
            app.add_plugins(materials::plugin);
        }

        // A step clears the world's events, so those of the game's own edits go out before it.
        let one_step =
            (messages::forward_edits, bodies::push, focus::follow, step, messages::forward_step, bodies::pull).chain();
        app.add_systems(FixedPostUpdate, one_step.in_set(SandSystems).run_if(is_ready));
    }

    fn finish(&self, app: &mut App) {
        // Only now is the task pool sure to have the size that the app has asked for.
        app.init_resource::<SandThreads>();
    }
}

/// A world that stepped before its materials had loaded would depend on the speed of the disk.
fn is_ready(sand: Option<Res<Sand>>) -> bool {
    sand.is_some_and(|sand| !sand.is_waiting_for_materials())
}

fn set_time_step(sand: Res<Sand>, mut time: ResMut<Time<Fixed>>) {
    time.set_timestep_seconds(sand.bodies.options().time_step.into());
}

fn step(mut sand: ResMut<Sand>, threads: Option<Res<SandThreads>>) -> Result {
    // It is set each time, since a world that was loaded or replaced has none.
    sand.world.set_thread_pool(threads.as_ref().and_then(|threads| threads.0.as_ref()));
    sand.step().map_err(BevyError::error)
}
