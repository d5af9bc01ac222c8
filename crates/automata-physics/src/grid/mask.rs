//! Kinds of cell. Each function picks one kind out of 64 cells of a row, and is passed to a query by name:
//! `occupancy.is(place, mask::air)`.

use lite_automata::Archetype;
use lite_automata::backend::RowMasks;

#[inline(always)]
pub(crate) const fn air(row: &RowMasks) -> u64 {
    row.air
}

#[inline(always)]
pub(crate) const fn liquid(row: &RowMasks) -> u64 {
    row.liquid
}

#[inline(always)]
pub(crate) const fn powder(row: &RowMasks) -> u64 {
    row.powder
}

/// Every solid, with the filler and the walls around the world.
#[inline(always)]
pub(crate) const fn solid(row: &RowMasks) -> u64 {
    row.solid
}

#[inline(always)]
pub(crate) const fn filler(row: &RowMasks) -> u64 {
    // The filler is the material that the scanner is asked to pick out.
    row.chosen
}

/// Solid that is not filler: the land, the walls of the world, and pieces.
#[inline(always)]
pub(crate) const fn real_solid(row: &RowMasks) -> u64 {
    row.solid & !filler(row)
}

/// Liquid that presses on a body. Falling liquid has no weight.
#[inline(always)]
pub(crate) const fn resting_liquid(row: &RowMasks) -> u64 {
    row.liquid & row.resting
}

#[inline(always)]
pub(crate) const fn resting_powder(row: &RowMasks) -> u64 {
    row.powder & row.resting
}

/// Solid and resting powder: what bears a load, and keeps liquid in.
#[inline(always)]
pub(crate) const fn barrier(row: &RowMasks) -> u64 {
    row.solid | resting_powder(row)
}

/// The masks of one cell at rest, in their lowest bit.
#[inline]
pub(super) fn of_resting_cell(archetype: Archetype) -> RowMasks {
    let mut cell = RowMasks::default();
    match archetype {
        Archetype::Empty => cell.air = 1,
        Archetype::Solid => cell.solid = 1,
        Archetype::Powder => cell.powder = 1,
        Archetype::Liquid => cell.liquid = 1,
        // A body trades places with what is in no mask.
        _ => {}
    }
    cell.resting = cell.powder | cell.liquid;
    cell
}
