//! Bodies as components. The game owns each body; its entity steers it before a step and mirrors it afterwards.

use core::fmt;

use bevy::ecs::entity::EntityHashSet;
use bevy::prelude::*;
use lite_automata_physics::{Body, BodyId, BodyOptions, BodyShape, CharacterOptions, Contacts, Controls, PhysicsError};

use super::Sand;
use crate::errors::report;

/// A box or a circle that falls, floats and stands on the sand.
///
/// Its `Transform` follows it, and writing that puts it elsewhere. So the entity must have no parent that moves it.
/// Insert the component again to change its options.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[component(immutable)]
#[require(Transform, BodyVelocity, BodyState)]
pub struct SandBody(pub BodyOptions);

impl SandBody {
    /// A wooden box.
    #[must_use]
    pub const fn rectangle(width: f32, height: f32) -> Self {
        Self(BodyOptions::new(BodyShape::Box([width, height])))
    }

    /// A wooden ball.
    #[must_use]
    pub const fn circle(radius: f32) -> Self {
        Self(BodyOptions::new(BodyShape::Circle(radius)))
    }
}

/// A body that walks, jumps and swims by its [`Steering`]. In all else it is like a [`SandBody`], over which it wins.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[component(immutable)]
#[require(Transform, BodyVelocity, BodyState, Steering)]
pub struct SandCharacter(pub CharacterOptions);

/// What the player of a character holds down.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut)]
pub struct Steering(pub Controls);

/// A body's velocity, in units a second. Write it to throw the body.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut)]
pub struct BodyVelocity(pub Vec2);

/// What a body met in the last step. Writing it does nothing.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct BodyState {
    /// What it stood on or ran into.
    pub contacts: Contacts,
    /// 0 to 1: how much of it was under liquid.
    pub submerged: f32,
    /// It is off the grid, where time stands still.
    pub is_outside: bool,
}

/// Ties an entity to its body, which goes when this does. The plug-in adds it in the entity's first step.
#[derive(Component, Debug)]
#[require(Transform, BodyVelocity, BodyState)]
pub struct BodyLink {
    id: BodyId,
    /// The serial of the game in which the id was last found.
    game: Option<usize>,
    /// The position and the velocity that the entity was last given. Any other is the game's own wish.
    mirrored: Option<[Vec2; 2]>,
}

impl BodyLink {
    /// Gives an entity a body that is there already, such as one of a loaded game.
    #[must_use]
    pub const fn new(id: BodyId) -> Self {
        Self { id, game: None, mirrored: None }
    }

    /// The body's name in `sand.bodies`, in contacts and in the hits of rays.
    #[must_use]
    pub const fn id(&self) -> BodyId {
        self.id
    }

    fn steer(
        &self,
        body: &mut Body,
        [position, velocity]: [Vec2; 2],
        steering: Option<&Steering>,
    ) -> Result<(), PhysicsError> {
        // Only what the game has written is passed on, so a blast or a rollback since the last step still counts.
        if let Some([old_position, old_velocity]) = self.mirrored {
            if position != old_position {
                body.set_position(position.into())?;
            }
            if velocity != old_velocity {
                body.set_velocity(velocity.into())?;
            }
        }
        steering.map_or(Ok(()), |steering| body.set_controls(steering.0))
    }
}

/// An entity's body could not be made or steered. The other bodies go on.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BodyError {
    /// Whose.
    pub entity: Entity,
    /// What was wrong.
    pub cause: PhysicsError,
}

impl fmt::Display for BodyError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the body of entity {}: {}", self.entity, self.cause)
    }
}

impl core::error::Error for BodyError {}

/// The entities that want a body, oldest first. Bodies move in the order of their adding, and that of a query is
/// not one that peers could count on.
#[derive(Resource, Default)]
pub(super) struct Newcomers(Vec<Entity>);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Newcomers>().add_observer(enlist).add_observer(unlink).add_observer(remove_body);
}

fn enlist(insert: On<Insert, (SandBody, SandCharacter)>, mut newcomers: ResMut<Newcomers>) {
    newcomers.0.push(insert.entity);
}

fn unlink(discard: On<Discard, (SandBody, SandCharacter)>, mut commands: Commands) {
    commands.entity(discard.entity).try_remove::<BodyLink>();
}

fn remove_body(discard: On<Discard, BodyLink>, links: Query<&BodyLink>, sand: Option<ResMut<Sand>>) {
    // In a game that has replaced the link's own, the same id may be another body's.
    if let (Ok(link), Some(mut sand)) = (links.get(discard.entity), sand)
        && link.game == Some(sand.serial)
    {
        sand.bodies.remove(link.id);
    }
}

type Wish<'a> = (&'a Transform, &'a BodyVelocity, Option<&'a Steering>);

/// Passes on what the game has written to the components, and makes the bodies that are missing.
pub(super) fn push(
    mut sand: ResMut<Sand>,
    mut newcomers: ResMut<Newcomers>,
    mut linked: Query<(Entity, &mut BodyLink, Wish)>,
    shapes: Query<(AnyOf<(&SandCharacter, &SandBody)>, Wish)>,
    mut commands: Commands,
) {
    // 1. Steer the bodies that are there. This comes first, as a new body may get the id of one that is gone.
    let mut lost = Vec::new();
    for (entity, mut link, (transform, velocity, steering)) in &mut linked {
        link.game = sand.bodies.get(link.id).map(|_| sand.serial);
        let Some(body) = sand.bodies.get_mut(link.id) else {
            lost.push((link.id, entity));
            continue;
        };
        if let Err(cause) = link.steer(body, [transform.translation.truncate(), velocity.0], steering) {
            report(&mut commands, BodyError { entity, cause });
        }
    }

    // 2. A rollback or a new game has taken some bodies away. Their entities are still there, so they start anew.
    lost.sort_unstable();
    for &(_, entity) in &lost {
        commands.entity(entity).remove::<BodyLink>();
    }
    let mut wanted: Vec<_> = lost.into_iter().map(|(_, entity)| entity).collect();
    let is_linked = |&entity: &Entity| linked.get(entity).is_ok_and(|(_, link, _)| link.game.is_some());
    wanted.extend(newcomers.0.drain(..).filter(|entity| !is_linked(entity)));

    // 3. Make the bodies. An entity may be listed twice, or be gone by now.
    let mut done = EntityHashSet::default();
    for entity in wanted.into_iter().filter(|&entity| done.insert(entity)) {
        let Ok((shape, (transform, velocity, steering))) = shapes.get(entity) else { continue };
        let position = transform.translation.truncate();
        let added = match shape {
            (Some(character), _) => sand.bodies.add_character(position.into(), character.0),
            (None, Some(body)) => sand.bodies.add(position.into(), body.0),
            (None, None) => continue,
        };
        let steered = added.and_then(|id| {
            // It is made at rest.
            let link = BodyLink { id, game: Some(sand.serial), mirrored: Some([position, Vec2::ZERO]) };
            let steered = sand.bodies.get_mut(id).map(|body| link.steer(body, [position, velocity.0], steering));
            commands.entity(entity).insert(link);
            steered.unwrap_or(Ok(()))
        });
        if let Err(cause) = steered {
            report(&mut commands, BodyError { entity, cause });
        }
    }
}

/// Mirrors each body in its entity. What has not moved does not count as changed.
pub(super) fn pull(
    sand: Res<Sand>,
    mut linked: Query<(&mut BodyLink, &mut Transform, &mut BodyVelocity, &mut BodyState)>,
) {
    for (mut link, transform, mut velocity, mut state) in &mut linked {
        let Some(body) = sand.bodies.get(link.id) else { continue };
        let position = Vec2::from(body.position());
        let translation = position.extend(transform.translation.z);
        transform.map_unchanged(|transform| &mut transform.translation).set_if_neq(translation);
        velocity.set_if_neq(BodyVelocity(body.velocity().into()));
        state.set_if_neq(BodyState {
            contacts: *body.contacts(),
            submerged: body.submerged(),
            is_outside: body.is_outside(),
        });
        link.mirrored = Some([position, velocity.0]);
    }
}
