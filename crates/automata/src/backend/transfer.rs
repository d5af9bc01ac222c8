//! Taking a world's state out and putting it back. Places must be inside the world, and values valid.

use super::{Carried, Particle, Plane};
use crate::{Cell, Debris, Event, Rect, World, WorldError};

/// Differs between any two worlds, and changes with a world's materials.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WorldIdentity(usize);

impl WorldIdentity {
    pub fn of(world: &World) -> Self {
        Self(world.identity.0)
    }
}

/// Changes whenever the dirty rectangles are cleared.
pub fn clearings(world: &World) -> u32 {
    world.clearings
}

/// A world of air with the options, materials, tick, offset and board of `world`.
///
/// # Errors
/// As [`World::new`].
pub fn blank_like(world: &World, size: [u32; 2]) -> Result<World, WorldError> {
    let mut blank = World::with_materials(size, world.options, world.materials.clone())?;
    blank.moment = world.moment;
    #[cfg(feature = "air")]
    {
        blank.storage.grid.air.prevailing = world.storage.grid.air.prevailing;
    }
    blank.board.copy_from(&world.board);
    Ok(blank)
}

pub fn set_moment(world: &mut World, tick: u64, offset: [i32; 2]) {
    world.moment.tick = tick;
    world.moment.offset = offset;
}

/// Writes a cell that a stepper made, as it is, and leaves its planes alone.
#[inline]
pub fn put_cell(world: &mut World, place: [i32; 2], cell: Cell) {
    world.storage.set(place, cell);
}

/// The value of a plane at a place, or `None` if the plane is off.
#[inline]
pub fn value(world: &World, plane: Plane, place: [i32; 2]) -> Option<u16> {
    world.storage.value(plane, place)
}

/// Does nothing if the plane is off.
#[inline]
pub fn set_value(world: &mut World, plane: Plane, place: [i32; 2], value: u16) {
    world.storage.set_value(plane, place, value);
}

/// Copies a plane's values in `rect`, row by row from the bottom. Outside the world, or if the plane is off, they are
/// at rest.
///
/// # Errors
/// As [`World::copy_cells`].
pub fn copy_plane(world: &World, plane: Plane, rect: Rect, values: &mut [u16]) -> Result<(), WorldError> {
    let places = world.places_for(rect, values.len())?;
    let at_rest = plane.at_rest(&world.options);
    values.fill(at_rest);
    places.for_each(|(at, place)| values[at] = world.storage.value(plane, place).unwrap_or(at_rest));
    Ok(())
}

/// What the cell at a place takes along when it leaves the grid.
#[inline]
pub fn carried(world: &World, place: [i32; 2]) -> Carried {
    world.storage.carried(place, &world.options)
}

/// Gives the cell at a place what it brought along.
#[inline]
pub fn set_carried(world: &mut World, place: [i32; 2], carried: Carried) {
    world.storage.set_carried(place, carried);
}

pub fn particle(debris: &Debris) -> Particle {
    debris.0
}

/// Adds a piece of debris, if the pool has room.
pub fn push_particle(world: &mut World, particle: Particle) {
    world.debris.push(Debris(particle));
}

pub fn push_events(world: &mut World, events: impl Iterator<Item = Event>, missed: u64) {
    events.for_each(|event| world.events.push(event));
    world.events.missed += missed;
}

/// Says whether a chunk is awake, once all of its cells and planes are written.
pub fn resume(world: &mut World, chunk: [usize; 2], is_awake: bool) {
    world.storage.resume(chunk, is_awake);
}
