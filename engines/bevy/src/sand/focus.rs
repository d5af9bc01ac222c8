use bevy::prelude::*;

use super::{BodyLink, Sand};

/// The grid of an [endless world](Sand::with_land) follows this entity, or the middle of the box round several.
///
/// Time stands still off the grid, so where it lies is part of the game. For a replay or a peer to agree, mark a body
/// and not a camera.
#[derive(Component, Clone, Copy, Debug, Default)]
#[require(Transform)]
pub struct SandFocus;

pub(super) fn follow(
    mut sand: ResMut<Sand>,
    followed: Query<(Entity, Option<&BodyLink>), With<SandFocus>>,
    transforms: TransformHelper,
) -> Result {
    if followed.is_empty() {
        return Ok(());
    }
    // Unlike a mean, a box does not depend on the order of the entities.
    let mut around = Rect::EMPTY;
    for (entity, link) in &followed {
        let point = match link.and_then(|link| sand.bodies.get(link.id())) {
            // After a rollback, only the body itself is up to date.
            Some(body) => body.position().into(),
            // A `GlobalTransform` would be a frame old, and so depend on the frame rate.
            None => transforms.compute_global_transform(entity).map_err(BevyError::error)?.translation().truncate(),
        };
        around = around.union_point(point);
    }
    sand.follow(around.center().into()).map_err(BevyError::error)?;
    Ok(())
}
