//! Where the grid lies in the endless world. Rectangles here count chunks, not cells.

use crate::storage::SIDE;
use crate::{Rect, World, WorldError};

/// The farthest chunk from the origin. The cells of this one, and a generator's margin round them, still fit an `i32`.
const MAX_CHUNK: i32 = 1 << 24;

/// The chunks that are on the grid.
pub(super) fn of(world: &World) -> Rect {
    Rect::new(world.offset(), world.chunk_counts().map(|count| count as u32))
}

/// The chunks that are on the grid after a shift.
pub(super) fn after(world: &World, by: [i32; 2]) -> Result<Rect, WorldError> {
    let now = of(world);
    let origin = [0, 1].map(|axis| now.origin[axis].saturating_add(by[axis]));
    // The world may have been put out of range by other means.
    if now.origin.into_iter().chain(origin).any(|at| !(-MAX_CHUNK..=MAX_CHUNK).contains(&at)) {
        return Err(WorldError::OutOfRange { name: "a streamed grid", allowed: "within 2^30 cells of the origin" });
    }
    Ok(Rect::new(origin, now.size))
}

/// The window and the chunks that touch it, which are the next to enter.
pub(super) fn with_ring(window: Rect) -> Rect {
    Rect::new(window.origin.map(|at| at - 1), window.size.map(|count| count + 2))
}

/// The shift that brings the grid's middle nearest to `point`, along each axis on which it is over `slack` cells away.
pub(super) fn shift_towards(world: &World, point: [f32; 2], slack: u32) -> Result<[i32; 2], WorldError> {
    let cells = world.units().in_cells(point)?;
    Ok([0, 1].map(|axis| {
        let away = cells[axis] - f64::from(world.size[axis]) / 2.0;
        if away.abs() > f64::from(slack) { libm::floor(away / SIDE as f64 + 0.5) as i32 } else { 0 }
    }))
}
