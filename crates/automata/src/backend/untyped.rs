//! What the GPU crate still calls with tuples and arrays of words.

use super::{Charge, Meeting, Plane};
use crate::queries::hash::absorb;
use crate::{Blast, Cell, Debris, Event, Explosion, MaterialId, Materials, Shape, Temperature, World};

pub fn meeting(materials: &Materials, [actor, target]: [MaterialId; 2]) -> (u32, [Cell; 2]) {
    let Meeting { odds, products } = Meeting::of(materials, actor, target);
    (odds, products)
}

pub fn identity(world: &World) -> usize {
    world.identity.0
}

pub fn reach(explosion: &Explosion) -> ([i32; 2], u32, Shape) {
    let Charge { center, radius, shape, .. } = Charge::of(explosion);
    (center, radius, shape)
}

/// The speed of debris at the centre of an explosion, before chance.
pub fn launch_speed(explosion: &Explosion) -> u32 {
    explosion.launch_speed()
}

/// A piece of debris as it is hashed: x, y, velocity, cell and temperature.
pub type Piece = [u32; 5];

pub fn piece(debris: &Debris) -> Piece {
    bytemuck::cast(debris.0)
}

pub fn reaction_event(places: [[i32; 2]; 2], reactants: [MaterialId; 2], products: [MaterialId; 2]) -> Event {
    Event::Reaction { places, reactants, products }
}

pub fn explosion_event([x, y, radius, power]: [f32; 4], [carved, thrown, ignited]: [u32; 3]) -> Event {
    Event::Explosion(Blast { center: [x, y], radius, power, carved, thrown, ignited })
}

pub fn put(world: &mut World, place: [i32; 2], cell: Cell, temperature: Temperature) {
    world.storage.set(place, cell);
    world.storage.set_value(Plane::Heat, place, temperature.0);
}

pub fn push_piece(world: &mut World, piece: Piece) {
    world.debris.push(Debris(bytemuck::cast(piece)));
}

/// [`World::state_hash`] from its parts. `chunks` has each chunk's hash, row by row.
pub fn state_hash(
    size: [u32; 2],
    seed: u64,
    tick: u64,
    offset: [i32; 2],
    chunks: impl Iterator<Item = u64>,
    debris: impl Iterator<Item = Piece>,
) -> u64 {
    let pair = |[low, high]: [u32; 2]| u64::from(high) << 32 | u64::from(low);
    let facts = [pair(size), seed, tick, pair(offset.map(i32::cast_unsigned))];
    facts.into_iter().chain(chunks).chain(debris.flatten().map(u64::from)).fold(0, absorb)
}
