//! Rays that name the body which they hit.

use lite_automata::{Filter, RayHit, World};

use crate::error::{PhysicsError, require_finite};
use crate::grid::{Footprint, Frame};
use crate::math::clamp_coordinate;

/// What a ray has hit. `Id` is how the layer names its bodies.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BodyHit<Id> {
    /// The cell, the point, the distance and the normal.
    pub hit: RayHit,
    /// The body that holds the cell. `None` for any other cell, also one of a body of the other layer.
    pub body: Option<Id>,
}

/// Casts a ray through the cells that are `ignored`. Those and the `holder` go by the grid as `frame` last saw it.
pub(crate) fn cast<Id>(
    world: &World,
    mut frame: Frame,
    [from, to]: [[f32; 2]; 2],
    filter: Filter,
    ignored: Option<&Footprint>,
    holder: impl Fn([i32; 2]) -> Option<Id>,
) -> Result<Option<BodyHit<Id>>, PhysicsError> {
    require_finite(from, "the start of a ray")?;
    require_finite(to, "the end of a ray")?;
    let shift = frame.follow(world)?;
    let as_last_seen = |place: [i32; 2]| [0, 1].map(|axis| clamp_coordinate(i64::from(place[axis]) + shift[axis]));
    let passes = |place| ignored.is_some_and(|cells| cells.contains(as_last_seen(place)));
    // The world refuses nothing but points that are not finite.
    let hit = world.raycast_past(from, to, &filter, &passes).unwrap_or_default();
    Ok(hit.map(|hit| BodyHit { hit, body: holder(as_last_seen(hit.place)) }))
}
