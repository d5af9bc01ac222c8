//! What a body would meet one cell further on. Bodies move a cell at a time, so nothing is too thin to stop them.

use crate::Body;
use crate::grid::{Grid, pile};
use crate::math::{add, low_bits, normalized, places};

pub(crate) const UP: [i32; 2] = [0, 1];
pub(crate) const DOWN: [i32; 2] = [0, -1];

/// How many columns to each side give the slope of the ground.
const SLOPE_RUN: i32 = 6;
/// How many columns past a ledge are searched for ground that can be walked on.
const LOOK_AHEAD: i32 = 12;

/// The firm cells in the way.
#[derive(Clone, Copy)]
pub(crate) struct Hit {
    /// The outermost two, along the side that meets them.
    pub(crate) ends: [[i32; 2]; 2],
    /// One that is solid, where not all are powder.
    pub(crate) solid: Option<[i32; 2]>,
}

impl Hit {
    pub(crate) fn place(&self) -> [i32; 2] {
        self.solid.unwrap_or(self.ends[0])
    }
}

impl Body {
    /// Calls `visit` with the cells that the body would enter if its corner went from `at` one cell in `direction`.
    #[inline(always)]
    fn leading_cells(&self, [x, y]: [i32; 2], direction: [i32; 2], mut visit: impl FnMut([i32; 2], u64)) {
        let [width, height] = self.outline.size;
        if direction[0] != 0 {
            for (row, &inset) in (y..).zip(&self.insets) {
                visit([if direction[0] > 0 { x + width - i32::from(inset) } else { x + i32::from(inset) - 1 }, row], 1);
            }
            return;
        }
        let mut run = |mut start: i32, end: i32, row: i32| {
            while start < end {
                visit([x + start, row], low_bits(end - start));
                start += 64;
            }
        };
        // Shapes are the same upside down.
        let (mut row, mut outer) = (if direction[1] > 0 { y + height } else { y - 1 }, i32::from(self.insets[0]));
        run(outer, width - outer, row);
        for inset in self.insets[1..].iter().map(|&inset| i32::from(inset)) {
            if outer == 0 {
                break;
            }
            row -= direction[1];
            run(inset, outer, row);
            run(width - outer, width - inset, row);
            outer = inset;
        }
    }

    #[inline(always)]
    fn obstacles(&self, grid: &Grid<'_>, place: [i32; 2], wanted: u64) -> u64 {
        let firm = grid.survey.firm(place, wanted);
        if firm == 0 { 0 } else { firm & !self.held.at(place) }
    }

    #[inline]
    pub(crate) fn probe(&self, grid: &Grid<'_>, at: [i32; 2], direction: [i32; 2]) -> Option<Hit> {
        let (mut hit, along) = (None::<Hit>, usize::from(direction[0] != 0));
        self.leading_cells(at, direction, |place @ [x, y], wanted| {
            let firm = self.obstacles(grid, place, wanted);
            if firm != 0 {
                let ends = [[x + firm.trailing_zeros() as i32, y], [x + 63 - firm.leading_zeros() as i32, y]];
                let hit = hit.get_or_insert(Hit { ends, solid: None });
                hit.ends[0] = if ends[0][along] < hit.ends[0][along] { ends[0] } else { hit.ends[0] };
                hit.ends[1] = if ends[1][along] > hit.ends[1][along] { ends[1] } else { hit.ends[1] };
                hit.solid = hit.solid.or_else(|| places(place, grid.survey.among(place, firm, |row| row.solid)).next());
            }
        });
        hit
    }

    /// Whether the outline with its corner at `at` has a solid in it that is not its own.
    pub(crate) fn overlaps_solid(&self, grid: &Grid<'_>, at: [i32; 2]) -> bool {
        let (mut found, by) = (0, [at[0] - self.outline.origin[0], at[1] - self.outline.origin[1]]);
        self.outline.each(|place, bits| {
            found |= grid.survey.among(add(place, by), bits, |row| row.solid) & !self.held.at(add(place, by));
        });
        found != 0
    }

    /// The deepest powder that a body lifts.
    fn lift_reach(&self) -> i32 {
        (self.outline.size[1] / 2).clamp(4, 32)
    }

    /// Whether the powder above the body is shallow enough to lift, and has room.
    pub(crate) fn can_lift(&self, grid: &Grid<'_>, at: [i32; 2]) -> bool {
        let mut can = true;
        self.leading_cells(at, UP, |place, wanted| {
            let mut grains = places(place, grid.survey.among(place, wanted, pile));
            can = can && grains.all(|grain| grid.top_of_column(grain, self.lift_reach()).is_some());
        });
        can
    }

    /// Raises that powder by a cell.
    pub(crate) fn lift(&self, grid: &mut Grid<'_>, at: [i32; 2]) {
        self.leading_cells(at, UP, |place, wanted| {
            for grain in places(place, grid.survey.among(place, wanted, pile)) {
                if let Some(top) = grid.top_of_column(grain, self.lift_reach()) {
                    grid.swap(grain, top, 1);
                }
            }
        });
    }

    /// How far the body must rise to go on toward `side`, if that is a step that it can take.
    fn rise(&self, grid: &Grid<'_>, [x, y]: [i32; 2], side: i32) -> Option<i32> {
        for rise in 0..=self.step_cells {
            if self.probe(grid, [x, y + rise], [side, 0]).is_none() {
                return Some(rise);
            }
            let ceiling = self.probe(grid, [x, y + rise], UP);
            if ceiling.is_some_and(|hit| hit.solid.is_some() || !self.can_lift(grid, [x, y + rise])) {
                break;
            }
        }
        None
    }

    /// The height of a ledge toward `side` that the body can step onto.
    ///
    /// On a grid a steep slope is a flight of low ledges. What tells the two apart is the ground beyond: some stretch
    /// of it, with the ledge counted as one step of such a slope, must be no steeper than `max_slope`.
    pub(crate) fn ledge(&self, grid: &Grid<'_>, at: [i32; 2], side: i32, max_slope: Option<f32>) -> Option<i32> {
        let ledge = self.rise(grid, at, side)?;
        let (Some(max_slope), mut climbed) = (max_slope, 0) else { return Some(ledge) };
        for run in 1..=LOOK_AHEAD {
            let Some(rise) = self.rise(grid, add(at, [side * run, ledge + climbed]), side) else {
                return (run > 1 && climbed == 0).then_some(ledge);
            };
            climbed += rise;
            if climbed as f32 + max_slope.max(1.0).min(ledge as f32) <= max_slope * (run + 1) as f32 {
                return Some(ledge);
            }
        }
        (climbed == 0).then_some(ledge)
    }

    /// From the obstacle toward the centre for a circle, and against the motion for a box.
    pub(crate) fn side_normal(&self, at: [i32; 2], direction: [i32; 2], hit: &Hit) -> [f32; 2] {
        let mut normal = direction.map(|along| -along as f32);
        let along = usize::from(direction[0] != 0);
        // In half cells.
        let away = |end: [i32; 2], axis: usize| 2 * (at[axis] - end[axis]) + self.outline.size[axis] - 1;
        let [a, b] = hit.ends.map(|end| away(end, along));
        if self.is_round() && a * b > 0 {
            let nearest = hit.ends[usize::from(b.abs() < a.abs())];
            normal = normalized([0, 1].map(|axis| away(nearest, axis) as f32));
        }
        normal
    }

    pub(crate) fn ground_normal(&self, grid: &Grid<'_>, at: [i32; 2], hit: &Hit) -> [f32; 2] {
        let [left, right] = hit.ends;
        if left[0] <= at[0] && right[0] >= at[0] + self.outline.size[0] - 1 {
            return [0.0, 1.0];
        }
        let is_firm = |place| self.obstacles(grid, place, 1) != 0;
        // How much higher the ground is a few columns away.
        let height = |[x, y]: [i32; 2], side: i32| {
            let (x, reach) = (x + side * SLOPE_RUN, 4 * SLOPE_RUN);
            if is_firm([x, y]) {
                (1..=reach).take_while(|up| is_firm([x, y + up])).count() as i32
            } else {
                -1 - (1..reach).take_while(|down| !is_firm([x, y - down])).count() as i32
            }
        };
        // At the brink of a ledge or the foot of a wall only one side is steep, and the other one counts.
        let rises = [-height(left, -1), height(right, 1)];
        let gentler = if rises[0].abs() < rises[1].abs() { rises[0] } else { rises[1] };
        if rises[0] * rises[1] <= 0 || right[0] - left[0] > SLOPE_RUN {
            return self.side_normal(at, DOWN, hit);
        }
        let rise = if rises[0].abs_diff(rises[1]) <= 1 { 0.5 * (rises[0] + rises[1]) as f32 } else { gentler as f32 };
        normalized([-rise, SLOPE_RUN as f32])
    }
}
