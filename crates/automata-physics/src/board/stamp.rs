//! Telling whether loaded bodies were saved with the world that they are shown.

use lite_automata::{Archetype, World};

use crate::bits::places;
use crate::error::PhysicsError;
use crate::grid::Footprint;

/// Odd numbers with no pattern in their bits.
const MIXERS: [u32; 2] = [0x9E37_79B1, 0x85EB_CA77];

/// A hash of where a layer holds cells, which is never 0. It is a sum, so it stays the same between steps while bodies
/// are added and removed.
pub(crate) fn stamp_of<'a>(held: impl Iterator<Item = &'a Footprint>) -> u32 {
    let term = |cells: &Footprint| {
        let [x, y] = cells.origin.map(i32::cast_unsigned);
        (x.wrapping_mul(MIXERS[0]).rotate_left(15) ^ !y).wrapping_mul(MIXERS[1]).rotate_left(13)
    };
    held.filter(|cells| !cells.is_empty()).map(term).fold(0, u32::wrapping_add) | 1
}

/// Fails if the world has the stamp of other bodies, and has lost any cell of these. Either alone is innocent: a world
/// may have two sets of bodies, and a game may paint over one. The world has moved by `shift` cells since their last step.
pub(crate) fn check_stamp<'a>(
    world: &World,
    layer: usize,
    held: impl Iterator<Item = &'a Footprint> + Clone,
    shift: [i64; 2],
) -> Result<(), PhysicsError> {
    // Older saves have no stamp.
    let stamp = world.board().stamps[layer];
    if stamp == 0 || stamp == stamp_of(held.clone()) {
        return Ok(());
    }
    let is_lost = |place: [i32; 2]| {
        let along = |axis: usize| i32::try_from(i64::from(place[axis]) - shift[axis]).unwrap_or(-1);
        let material = world.cell([along(0), along(1)]).and_then(|cell| world.materials().get(cell.material));
        material.is_some_and(|material| material.archetype != Archetype::Solid)
    };
    let has_lost_any = held.flat_map(Footprint::words).any(|(word, bits)| places(word, bits).any(is_lost));
    if has_lost_any { Err(PhysicsError::WrongWorld) } else { Ok(()) }
}
