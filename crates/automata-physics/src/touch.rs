//! The materials around a body.

use lite_automata::{MaterialId, Temperature, World};

use crate::bits::{WORD, places};
use crate::grid::Footprint;

const MATERIAL_IDS: usize = u8::MAX as usize + 1;

/// A material that a body touches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Touch {
    /// The material.
    pub material: MaterialId,
    /// How many of its cells share a side with the body, or are inside it.
    pub cells: u32,
    /// The hottest of them. Where heat is off it is the material's own temperature, or else the ambient one.
    pub temperature: Temperature,
}

/// The materials on and around `outline`, but for the cells that are `held`.
pub(crate) fn touches(world: &World, outline: &Footprint, held: &Footprint) -> impl Iterator<Item = Touch> + use<> {
    // A table by material id keeps the result in order, and off the heap.
    let mut table: [Touch; MATERIAL_IDS] =
        core::array::from_fn(|id| Touch { material: MaterialId(id as u8), cells: 0, temperature: Temperature::MIN });
    if outline.overlaps_world(world.size().map(u32::cast_signed)) {
        for place in touched_places(outline, held) {
            let Some(cell) = world.cell(place) else { continue };
            let own_temperature = || world.materials().get(cell.material)?.temperature;
            let temperature = world.temperature(place).or_else(own_temperature).unwrap_or(world.options().ambient);
            let touch = &mut table[usize::from(cell.material.0)];
            touch.cells += 1;
            touch.temperature = touch.temperature.max(temperature);
        }
    }
    table.into_iter().filter(|touch| touch.cells > 0)
}

/// The outline grown by a cell toward each side, less what is held.
fn touched_places(outline: &Footprint, held: &Footprint) -> impl Iterator<Item = [i32; 2]> {
    let [left, bottom] = outline.origin;
    let [right, top] = outline.end();
    (left - 1..=right).step_by(WORD as usize).flat_map(move |x| {
        (bottom - 1..=top).flat_map(move |y| {
            // Reading the outline one cell off shifts it, so the union of the five is the outline grown.
            let neighbours = [[x, y], [x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]];
            let grown = neighbours.iter().fold(0, |bits, &place| bits | outline.word_at(place));
            places([x, y], grown & !held.word_at([x, y]))
        })
    })
}
