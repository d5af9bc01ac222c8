//! Archimedes on a grid. The liquid that a row of a body displaces is the liquid found to its left and right.
//!
//! Lengths here are in cells, and a mass is a density times a number of cells.

use alloc::vec::Vec;

use super::editor::Grid;
use super::footprint::Footprint;
use super::mask;
use super::surroundings::look_aside;
use crate::bits::{WORD, bit_range, low_bits, runs, word_of};
use crate::math::sqrt;

/// How high a pile on a body is weighed.
const CARGO_HEIGHT: i32 = 48;

/// The liquid that moves along with a body, as a share of what it displaces. It keeps a light body from shooting out.
pub(crate) const ADDED_MASS: f32 = 0.5;
/// Callers cap a speed to this many cells a second, which keeps the drag finite.
pub(crate) const MAX_DRAG_SPEED: f32 = 1e9;
/// The drag of any liquid on a slow body, and what a friction of 1 adds to it, both a second.
const LINEAR_DRAG: f32 = 1.5;
const VISCOUS_DRAG: f32 = 30.0;
/// The coefficient of the drag that grows with the square of the speed.
const QUADRATIC_DRAG: f32 = 0.5;
/// The damping at a surface, as a share of the frequency of bobbing.
const WAVE_DAMPING: f32 = 0.7;

/// The mass of some cells, with its moments about a footprint's origin.
#[derive(Clone, Copy, Default)]
pub(crate) struct MassSum {
    pub(crate) mass: f32,
    pub(crate) moment: [f32; 2],
    pub(crate) inertia: f32,
}

impl MassSum {
    #[cfg(feature = "rapier")]
    pub(crate) fn scaled(self, by: f32) -> Self {
        Self { mass: self.mass * by, moment: self.moment.map(|moment| moment * by), inertia: self.inertia * by }
    }

    /// Adds a mass that has no size.
    #[cfg(feature = "rapier")]
    pub(crate) fn add_point(&mut self, [x, y]: [f32; 2], mass: f32) {
        self.mass += mass;
        self.moment = [self.moment[0] + mass * x, self.moment[1] + mass * y];
        self.inertia += mass * (x * x + y * y);
    }

    #[inline]
    fn add_run<const TURNS: bool>(&mut self, start: [i32; 2], length: i32, density: f32) {
        let length = length as f32;
        let mass = length * density;
        self.mass += mass;
        if !TURNS {
            return;
        }
        // The centre of the run.
        let x = start[0] as f32 + 0.5 * length;
        let y = start[1] as f32 + 0.5;
        self.moment = [self.moment[0] + mass * x, self.moment[1] + mass * y];
        // That of a rod about its centre, moved to the origin by the parallel axis theorem.
        self.inertia += mass * (x * x + y * y + length * length * (1.0 / 12.0));
    }
}

/// How a body lies in liquid.
#[derive(Clone, Copy, Default)]
pub(crate) struct Immersion {
    pub(crate) displaced: MassSum,
    /// The grains on it, and the liquid in its hollows.
    pub(crate) cargo: MassSum,
    /// The share of its cells that are under liquid.
    pub(crate) submerged: f32,
    /// How much more it would displace one row lower. 0 where it is not at a surface.
    pub(crate) row_mass: f32,
    /// It is one row high, and lies in the top row of the liquid.
    pub(crate) is_one_row: bool,
    /// What it would displace wholly under the densest liquid that it touches.
    pub(crate) capacity: f32,
    /// The friction of that liquid.
    pub(crate) viscosity: f32,
}

impl Immersion {
    /// The share of its speed that a body of `mass` and `size` loses in a second, sideways and vertically.
    pub(crate) fn drag(&self, mass: f32, size: [i32; 2], speed: f32, gravity: f32) -> [f32; 2] {
        let inertia = mass + ADDED_MASS * self.displaced.mass;
        let along = |length: i32| {
            let rate = LINEAR_DRAG + VISCOUS_DRAG * self.viscosity + QUADRATIC_DRAG * speed / length as f32;
            self.displaced.mass / inertia * rate
        };
        // At a surface buoyancy is a spring. Real bobbing loses its energy to waves, which classic liquid does not
        // have. Lifelike liquid does, but a body feels too little of those that it makes.
        let stiffness = self.row_mass * gravity;
        let waves = if stiffness > 0.0 { WAVE_DAMPING * sqrt(stiffness / inertia) } else { 0.0 };
        [along(size[0]), waves + along(size[1])]
    }
}

/// A row of a body.
#[derive(Clone, Copy, Default)]
struct BodyRow {
    /// That of the fluid around it.
    density: f32,
    width: f32,
}

/// Measures an [`Immersion`]. It holds only scratch memory.
#[derive(Default)]
pub(crate) struct ImmersionMeter {
    rows: Vec<BodyRow>,
}

impl ImmersionMeter {
    /// Makes room for a body of `size`.
    pub(crate) fn reserve(&mut self, size: [i32; 2]) {
        self.rows.clear();
        self.rows.reserve(size[1] as usize);
    }

    /// Whether resting liquid is beside, in or under the body's rectangle. Most bodies need no more than this.
    #[inline]
    pub(crate) fn is_wet(grid: &Grid<'_>, body: &Footprint) -> bool {
        let [left, bottom] = body.origin;
        let [right, top] = body.end();
        let mut found = 0;
        // The rectangle is grown by a cell to each side and downward.
        let mut x = left - 1;
        while x <= right {
            let wanted = low_bits(right + 1 - x);
            (bottom - 1..top).for_each(|y| found |= grid.occupancy.select([x, y], wanted, mask::resting_liquid));
            x += WORD;
        }
        found != 0
    }

    /// Of a body that is not [wet](Self::is_wet) only the cargo is weighed. A convex one has no hollows to look for.
    /// Moments are summed only for a body that `TURNS`.
    pub(crate) fn measure<const TURNS: bool>(
        &mut self,
        grid: &Grid<'_>,
        body: &Footprint,
        is_wet: bool,
        is_convex: bool,
    ) -> Immersion {
        let [left, bottom] = body.origin;
        let top = body.end()[1];
        let mut immersion = Immersion::default();

        // 1. Find the density around each row.
        self.rows.clear();
        self.rows.resize(body.size[1] as usize, BodyRow::default());
        let densest = if is_wet { self.sample_rows(grid, body, &mut immersion) } else { 0.0 };

        // 2. Go up each column of words, through the body and what lies on it.
        let mut displacing_cells = 0;
        let mut own_cells = 0.0;
        let mut displaced_by_own = 0.0;
        // One density is read for each run, which is near enough where powders are mixed.
        let weigh = |sum: &mut MassSum, [x, y]: [i32; 2], cells: u64| {
            for (start, length) in runs(cells) {
                sum.add_run::<TURNS>([x + start - left, y - bottom], length, grid.density([x + start, y]));
            }
        };
        let mut displace = |sum: &mut MassSum, [x, y]: [i32; 2], cells: u64, density: f32| {
            for (start, length) in runs(cells) {
                sum.add_run::<TURNS>([x + start - left, y - bottom], length, density);
                displacing_cells += length;
            }
        };
        for x in (0..body.columns()).map(|column| left + WORD * column) {
            // The cells of the row below that are the body or its cargo. Only what lies on those is cargo too.
            let mut bearing = 0;
            for y in bottom..top {
                let own = body.word(word_of(x - left), y - bottom);
                let span = if is_convex { None } else { body.span(y) };
                // A hollow is a gap between the two ends of a row.
                let hollow = span.map_or(0, |[start, end]| bit_range(start - x, end - x) & !own);

                let grains = grid.occupancy.select([x, y], bearing & !own, mask::resting_powder);
                let mut liquid = 0;
                let mut gas = 0;
                if hollow != 0 {
                    liquid = grid.occupancy.select([x, y], bearing & hollow, mask::resting_liquid);
                    gas = grid.occupancy.select([x, y], hollow, |row| !(row.solid | row.liquid | row.powder));
                    // A body in a dry boat keeps the liquid out as the air does. It weighs on the boat by itself.
                    if liquid == 0 {
                        gas |= grid.occupancy.select([x, y], hollow, mask::filler);
                    }
                }
                weigh(&mut immersion.cargo, [x, y], grains);
                weigh(&mut immersion.cargo, [x, y], liquid);
                bearing = own | grains | liquid;

                if is_wet {
                    let density = self.rows[(y - bottom) as usize].density;
                    let cells = own.count_ones() as f32;
                    own_cells += cells;
                    displaced_by_own += cells * density;
                    // The gas in a hollow displaces liquid too, which is why a boat floats.
                    displace(&mut immersion.displaced, [x, y], bearing | gas, density);
                }
            }

            // The pile above the body is taken to be in the same fluid as its top row.
            let density = self.rows.last().map_or(0.0, |row| row.density);
            for y in top..top + CARGO_HEIGHT {
                bearing = grid.occupancy.select([x, y], bearing, mask::resting_powder);
                if bearing == 0 {
                    break;
                }
                weigh(&mut immersion.cargo, [x, y], bearing);
                if is_wet {
                    displace(&mut immersion.displaced, [x, y], bearing, density);
                }
            }
        }

        // 3. Compare that with being wholly under.
        if densest > 0.0 {
            immersion.row_mass = self.row_mass(densest);
            // No row of its own is above the waterline to show that there is one.
            let mut rows = (bottom..).zip(&self.rows).filter(|(_, row)| row.width > 0.0);
            if let (Some((y, row)), None) = (rows.next(), rows.next())
                && body.span(y).is_some_and(|[start, _]| grid.occupancy.is([start, y + 1], mask::air))
            {
                immersion.is_one_row = true;
                immersion.row_mass = row.density * row.width;
            }
            immersion.capacity = densest * displacing_cells as f32;
            immersion.submerged = displaced_by_own / (densest * own_cells);
        }
        immersion
    }

    /// Fills in the rows and the viscosity, and returns the density of the densest liquid.
    fn sample_rows(&mut self, grid: &Grid<'_>, body: &Footprint, immersion: &mut Immersion) -> f32 {
        let mut density = 0.0;
        let mut densest = 0.0;
        // From the top down, so that a row that is shut in on both sides keeps the density of the one above.
        for (index, row) in self.rows.iter_mut().enumerate().rev() {
            let y = body.origin[1] + index as i32;
            let span = body.span(y);
            if let Some(around) = span.and_then(|span| look_aside(grid, span, y)) {
                let liquid = around.liquid.and_then(|place| grid.world.materials().get(grid.material(place)));
                // Where only part of the fluid beside the row is liquid, it counts in proportion.
                density = liquid.map_or(0.0, |liquid| liquid.density * around.wetness);
                if let Some(liquid) = liquid.filter(|liquid| liquid.density > densest) {
                    densest = liquid.density;
                    immersion.viscosity = liquid.friction;
                }
            }
            *row = BodyRow { density, width: span.map_or(0.0, |[start, end]| (end - start) as f32) };
        }
        densest
    }

    /// How much more the body would displace one row lower.
    fn row_mass(&self, densest: f32) -> f32 {
        let mut mass = 0.0;
        let mut density_below = 0.0;
        let mut widest = 0.0;
        for row in self.rows.iter().filter(|row| row.width > 0.0) {
            // A waterline is wherever the density drops. A body between oil and water has two.
            mass += (density_below - row.density).max(0.0) * row.width;
            density_below = row.density;
            widest = f32::max(widest, row.width);
        }
        // In froth there are many, but together they cannot be worth more than one full row.
        f32::min(mass, densest * widest)
    }
}
