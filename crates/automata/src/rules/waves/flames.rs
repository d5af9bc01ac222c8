//! A trade may move a cell to the far end of a lake. Fire must not go with it, nor be lost when a surface sinks.

use super::Places;
use crate::Cell;
use crate::planes::Plane;

/// Call it when each site of `chain` has taken the cell of the next.
pub(super) fn keep_in_place(places: &mut impl Places, chain: &[[i32; 2]]) {
    // 1. Liquid puts out the flame that it floods.
    for &place in chain {
        if places.material(place).is_flame() {
            places.set_cell(place, Cell::AIR);
            places.set_signed(Plane::Heat, place, 0);
        }
    }

    // 2. Burning liquid that gives way to air leaves its heat behind, as a flame.
    for (link, &arrival) in chain.iter().enumerate() {
        let origin = chain[(link + 1) % chain.len()];
        let Some(flame) = flame_of(places, arrival) else { continue };
        if places.material(origin).feeds_fire() {
            places.set_cell(origin, flame);
            places.set_signed(Plane::Heat, origin, places.signed(Plane::Heat, arrival));
            places.set_signed(Plane::Heat, arrival, 0);
        }
    }
}

/// A new flame of the liquid at `place`, if that is a fuel and has been made hot enough to burn.
fn flame_of(places: &impl Places, place: [i32; 2]) -> Option<Cell> {
    let material = places.material(place);
    let flame = material.behaviour.fuel?.flame;
    let warmth = places.signed(Plane::Heat, place);
    let is_hot = warmth > 0 && warmth + i32::from(places.options().ambient.0) >= material.ignites_at?.0.into();
    let of_flame = places.materials().of(flame);
    (is_hot && places.is_liquid(place) && of_flame.is_flame()).then(|| Cell::still(flame, of_flame.lifetime, 0))
}
