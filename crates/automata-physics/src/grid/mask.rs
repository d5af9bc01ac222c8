//! Kinds of cell. Each function picks one kind out of 64 cells of a row, and is passed to a query by name:
//! `occupancy.is(place, mask::air)`.

use lite_automata::Archetype;
use lite_automata::backend::{RowMasks, exhaustive};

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

/// All that a body must find room for: what is neither air nor solid. Outside the world it means nothing.
#[inline(always)]
pub(crate) const fn loose(row: &RowMasks) -> u64 {
    !(row.air | row.solid)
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

/// The masks of a row in a fixed order, for code that treats them all alike.
type MaskList = [u64; 6];

#[inline(always)]
pub(super) const fn list_masks(row: &RowMasks) -> MaskList {
    [row.air, row.liquid, row.powder, row.solid, row.resting, row.chosen]
}

/// Inverts `bits`, moved left by `shift`, in each mask of a row.
#[inline(always)]
pub(super) fn toggle(row: &mut RowMasks, bits: MaskList, shift: i32) {
    let masks = [&mut row.air, &mut row.liquid, &mut row.powder, &mut row.solid, &mut row.resting, &mut row.chosen];
    masks.into_iter().zip(bits).for_each(|(mask, bits)| *mask ^= bits << shift);
}

/// The masks of one cell at rest, in their lowest bit.
#[inline]
pub(super) fn of_resting_cell(archetype: Archetype) -> RowMasks {
    let mut cell = RowMasks::default();
    match exhaustive::Archetype::of(archetype) {
        exhaustive::Archetype::Empty => cell.air = 1,
        exhaustive::Archetype::Solid => cell.solid = 1,
        exhaustive::Archetype::Powder => cell.powder = 1,
        exhaustive::Archetype::Liquid => cell.liquid = 1,
        // A body trades places with what is in no mask.
        exhaustive::Archetype::Gas | exhaustive::Archetype::Energy => {}
    }
    cell.resting = cell.powder | cell.liquid;
    cell
}

#[cfg(test)]
mod tests {
    use lite_automata::{Cell, Material, MaterialId, World, WorldOptions};

    use super::*;

    #[test]
    fn a_cell_that_a_body_writes_has_the_masks_that_a_scan_gives_it() {
        for &archetype in exhaustive::ARCHETYPES {
            let mut world = World::new([1, 1], WorldOptions::default()).unwrap();
            if archetype != Archetype::Empty {
                let material = world.add_material(Material::new("sample", archetype)).unwrap();
                world.set_cell([0, 0], Cell { material, ..Cell::AIR }).unwrap();
            }
            let mut scanned = [RowMasks::default()];
            world.scanner(MaterialId::BEDROCK).scan([0, 0], &mut scanned);
            // The scan covers a whole word, of which only the first cell is in this world.
            assert_eq!(
                list_masks(&scanned[0]).map(|mask| mask & 1),
                list_masks(&of_resting_cell(archetype)),
                "{archetype:?}"
            );
        }
    }
}
