//! What a body would meet one cell further on. Bodies move a cell at a time, so nothing is too thin to stop them.
//!
//! A `corner` is a place at which the bottom left of the body's rectangle is tried. A `side` is -1 for left, 1 for
//! right.

use super::body::Body;
use crate::bits::{WORD, first_bit, last_bit, low_bits, places};
use crate::grid::{Grid, mask};
use crate::math::{UP, add, subtract};

/// A body lifts powder as deep as half its own height, but within these limits in cells.
const MIN_LIFT: i32 = 4;
const MAX_LIFT: i32 = 32;
/// How many columns past a ledge are searched for ground that can be walked on.
const LOOK_AHEAD: i32 = 12;

/// The firm cells in the way.
#[derive(Clone, Copy)]
pub(super) struct Hit {
    /// The first and the last of them, along the face of the body that meets them.
    pub(super) ends: [[i32; 2]; 2],
    /// One that is solid. `None` if all are powder.
    pub(super) solid: Option<[i32; 2]>,
}

impl Hit {
    /// The cell that a contact reports.
    pub(super) fn place(&self) -> [i32; 2] {
        self.solid.unwrap_or(self.ends[0])
    }

    pub(super) const fn is_all_powder(&self) -> bool {
        self.solid.is_none()
    }
}

/// The axis along the face of a body that leads in `direction`.
pub(super) fn face_axis(direction: [i32; 2]) -> usize {
    usize::from(direction[0] != 0)
}

impl Body {
    /// Calls `visit` with each word of the cells that the body would enter by going one cell in `direction`.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn leading_cells(&self, [x, y]: [i32; 2], direction: [i32; 2], mut visit: impl FnMut([i32; 2], u64)) {
        let [width, height] = self.outline.size;
        // Sideways, it is one cell in each row.
        if direction[0] != 0 {
            for (row, &inset) in (y..).zip(&self.insets) {
                let inset = i32::from(inset);
                let column = if direction[0] > 0 { x + width - inset } else { x + inset - 1 };
                visit([column, row], 1);
            }
            return;
        }

        // Up or down, it is first the run past the outermost row. Shapes are the same upside down.
        let mut visit_run = |mut start: i32, end: i32, row: i32| {
            while start < end {
                visit([x + start, row], low_bits(end - start));
                start += WORD;
            }
        };
        let mut row = if direction[1] > 0 { y + height } else { y - 1 };
        let mut outer_inset = i32::from(self.insets[0]);
        visit_run(outer_inset, width - outer_inset, row);
        // A circle also enters cells on both sides wherever a row is wider than the one before, up to its widest.
        for inset in self.insets[1..].iter().map(|&inset| i32::from(inset)) {
            if outer_inset == 0 {
                break;
            }
            row -= direction[1];
            visit_run(inset, outer_inset, row);
            visit_run(width - outer_inset, width - inset, row);
            outer_inset = inset;
        }
    }

    /// Those of `wanted` that are firm. The body's own cells are not: they stay behind until a move is over.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn obstacles(&self, grid: &Grid<'_>, place: [i32; 2], wanted: u64) -> u64 {
        let firm = grid.occupancy.firm(place, wanted);
        if firm == 0 { 0 } else { firm & !self.held.word_at(place) }
    }

    /// What is in the way of going one cell in `direction`.
    #[inline]
    pub(super) fn probe(&self, grid: &Grid<'_>, corner: [i32; 2], direction: [i32; 2]) -> Option<Hit> {
        let along = face_axis(direction);
        let mut hit: Option<Hit> = None;
        self.leading_cells(corner, direction, |place @ [x, y], wanted| {
            let firm = self.obstacles(grid, place, wanted);
            if firm == 0 {
                return;
            }
            // A face comes in several words, and not in order, so each may widen the hit at either end.
            let first = [x + first_bit(firm), y];
            let last = [x + last_bit(firm), y];
            let hit = hit.get_or_insert(Hit { ends: [first, last], solid: None });
            if first[along] < hit.ends[0][along] {
                hit.ends[0] = first;
            }
            if last[along] > hit.ends[1][along] {
                hit.ends[1] = last;
            }
            // One solid cell is enough to know that this cannot be lifted or dug.
            if hit.solid.is_none() {
                hit.solid = places(place, grid.occupancy.select(place, firm, mask::solid)).next();
            }
        });
        hit
    }

    /// Whether the outline would have a solid in it that is not the body's own.
    pub(super) fn overlaps_solid(&self, grid: &Grid<'_>, corner: [i32; 2]) -> bool {
        let offset = subtract(corner, self.outline.origin);
        let has_solid = |(place, bits): ([i32; 2], u64)| {
            let place = add(place, offset);
            (grid.occupancy.select(place, bits, mask::solid) & !self.held.word_at(place)) != 0
        };
        // In a crowd it is asked of many places, and nearly always the first word or the last answers it.
        let [left, top] = [self.outline.origin[0], self.outline.end()[1] - 1];
        has_solid(([left, top], self.outline.word_at([left, top]))) || self.outline.words().any(has_solid)
    }

    /// The deepest powder that the body lifts.
    fn lift_depth(&self) -> i32 {
        (self.outline.size[1] / 2).clamp(MIN_LIFT, MAX_LIFT)
    }

    /// Whether the powder above the body is shallow enough to lift, and has room.
    pub(super) fn can_lift_powder(&self, grid: &Grid<'_>, corner: [i32; 2]) -> bool {
        let mut can_lift = true;
        self.leading_cells(corner, UP, |place, wanted| {
            let mut grains = places(place, grid.occupancy.select(place, wanted, mask::resting_powder));
            can_lift = can_lift && grains.all(|grain| grid.top_of_column(grain, self.lift_depth()).is_some());
        });
        can_lift
    }

    /// Raises that powder by a cell.
    pub(super) fn lift_powder(&self, grid: &mut Grid<'_>, corner: [i32; 2]) {
        self.leading_cells(corner, UP, |place, wanted| {
            for grain in places(place, grid.occupancy.select(place, wanted, mask::resting_powder)) {
                // Putting the lowest grain on top looks the same as raising them all, and is one swap.
                if let Some(top) = grid.top_of_column(grain, self.lift_depth()) {
                    grid.swap(grain, top, 1);
                }
            }
        });
    }

    /// How far the body must rise to go on toward `side`, if that is within its step height and it has the headroom.
    fn rise_needed(&self, grid: &Grid<'_>, [x, y]: [i32; 2], side: i32) -> Option<i32> {
        for rise in 0..=self.step_cells {
            let raised = [x, y + rise];
            if self.probe(grid, raised, [side, 0]).is_none() {
                return Some(rise);
            }
            // Powder overhead is lifted as the body steps up, so only a solid or a deep pile is a ceiling.
            let ceiling = self.probe(grid, raised, UP);
            if ceiling.is_some_and(|hit| !hit.is_all_powder() || !self.can_lift_powder(grid, raised)) {
                break;
            }
        }
        None
    }

    /// The height of a ledge toward `side` that the body can step onto.
    ///
    /// On a grid a steep slope is a flight of low ledges. What tells the two apart is the ground beyond: some stretch
    /// of it, with the ledge counted as one step of such a slope, must be no steeper than `max_slope`.
    pub(super) fn ledge(&self, grid: &Grid<'_>, corner: [i32; 2], side: i32, max_slope: Option<f32>) -> Option<i32> {
        let ledge = self.rise_needed(grid, corner, side)?;
        let Some(max_slope) = max_slope else { return Some(ledge) };
        // The ledge counts as no higher than one column of the steepest slope allowed, so that a tall stair can pass.
        let counted = max_slope.max(1.0).min(ledge as f32);
        let mut climbed = 0;
        for run in 1..=LOOK_AHEAD {
            let Some(rise) = self.rise_needed(grid, add(corner, [side * run, ledge + climbed]), side) else {
                // A wall comes next, so the ledge is worth taking only if it is a level shelf.
                return (run > 1 && climbed == 0).then_some(ledge);
            };
            climbed += rise;
            // The mean slope from the foot of the ledge to this column, multiplied out.
            if climbed as f32 + counted <= max_slope * (run + 1) as f32 {
                return Some(ledge);
            }
        }
        (climbed == 0).then_some(ledge)
    }
}
