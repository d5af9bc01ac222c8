//! Rays that name the body which they hit.

use lite_automata::{Filter, RayHit, World};

use crate::error::{PhysicsError, require_finite};
use crate::grid::{Footprint, Frame};
use crate::math::clamp_coordinate;

/// What a ray has hit. `Id` is how the layer names its bodies.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BodyHit<Id> {
    /// The cell, the point, the distance and the normal. A box of [`Bodies`](crate::Bodies) gives the normal of its
    /// side. Any other is smoothed over the cells around, so it leans within three cells of a corner.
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

/// The normal of the side through which a ray entered an upright box that holds `cells`.
pub(crate) fn side_of_box(
    world: &World,
    mut frame: Frame,
    cells: &Footprint,
    [from, to]: [[f32; 2]; 2],
    hit: &RayHit,
) -> Result<[f32; 2], PhysicsError> {
    let shift = frame.follow(world)?;
    let center = world.units().center_of(hit.place);
    // Two sides of the cell face the ray. One on the outside of the box is the likelier, and then the nearer.
    let [across, up] = [0, 1].map(|axis| {
        let mut normal = [0; 2];
        normal[axis] = i8::from(to[axis] < from[axis]) - i8::from(to[axis] > from[axis]);
        let beside = [0, 1].map(|n| clamp_coordinate(i64::from(hit.place[n]) + shift[n] + i64::from(normal[n])));
        let nearness = (hit.point[axis] - center[axis]) * f32::from(normal[axis]);
        ((!cells.contains(beside), nearness), normal.map(f32::from))
    });
    Ok(if across.0 > up.0 { across.1 } else { up.1 })
}
