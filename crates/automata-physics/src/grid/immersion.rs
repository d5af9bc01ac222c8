//! Archimedes on a grid. The liquid that a row of a body displaces is the liquid found to its left and right.

use alloc::vec::Vec;

use super::{Footprint, Grid, Row, pile, pool, rock};
use crate::math::{low_bits, runs, sqrt};

/// How high a pile on a body is weighed.
const CARGO_HEIGHT: i32 = 48;
/// How many cells on each side are counted, where there are fluids that near.
const NEAR: i32 = 32;

/// A sum over cells, with its moments about the footprint's origin. A mass is a density times cells.
#[derive(Clone, Copy, Default)]
pub(crate) struct Weight {
    pub(crate) mass: f32,
    pub(crate) moment: [f32; 2],
    /// About the origin.
    pub(crate) inertia: f32,
}

impl Weight {
    #[cfg(feature = "rapier")]
    pub(crate) fn scaled(self, by: f32) -> Self {
        Self { mass: self.mass * by, moment: self.moment.map(|moment| moment * by), inertia: self.inertia * by }
    }

    #[inline]
    fn add(&mut self, [x, y]: [i32; 2], length: i32, density: f32) {
        let length = length as f32;
        let (mass, x, y) = (length * density, x as f32 + 0.5 * length, y as f32 + 0.5);
        self.mass += mass;
        self.moment = [self.moment[0] + mass * x, self.moment[1] + mass * y];
        self.inertia += mass * (x * x + y * y + length * length * (1.0 / 12.0));
    }
}

/// How a body lies in liquid.
#[derive(Clone, Copy, Default)]
pub(crate) struct Immersion {
    pub(crate) displaced: Weight,
    /// The grains on it, and the liquid in its hollows.
    pub(crate) cargo: Weight,
    /// The share of its cells that are under liquid.
    pub(crate) share: f32,
    /// How much more it would displace one row lower. 0 where it is not at a surface.
    pub(crate) row_mass: f32,
    /// What it would displace wholly under the densest liquid that it touches.
    pub(crate) capacity: f32,
    /// The friction of that liquid.
    pub(crate) viscosity: f32,
}

impl Immersion {
    /// The share of its speed that a body of `mass` loses in a second. Lengths are in cells.
    pub(crate) fn drag(&self, mass: f32, length: f32, speed: f32, gravity: f32) -> f32 {
        let inertia = mass + 0.5 * self.displaced.mass;
        // Bobbing makes waves, which the grid does not have. They would damp it to about half of critical.
        let waves = if self.row_mass * gravity > 0.0 { 0.7 * sqrt(self.row_mass * gravity / inertia) } else { 0.0 };
        waves + self.displaced.mass / inertia * (1.5 + 30.0 * self.viscosity + 0.5 * speed / length)
    }
}

/// Lets a floating body rest. The level around it changes a row at a time, so no depth may balance it exactly: it is
/// let off a little, and more the longer it has searched.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "rapier", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Calm(pub(crate) f32);

impl Calm {
    /// Whether an imbalance of this many rows counts as none. One of `least` always does.
    pub(crate) fn accepts(&mut self, rows: f32, least: f32, seconds: f32) -> bool {
        let needed = rows.abs() - least;
        let accepts = needed <= self.0;
        self.0 = match accepts {
            // Slack that is not needed is taken back, so that the body follows a slow change of level or load.
            true => (self.0 - 0.05 * seconds).max(needed + 0.05).max(0.0).min(self.0),
            false if needed < 3.0 => self.0 + 0.15 * seconds,
            false => 0.0,
        };
        accepts
    }
}

/// A row of a body.
#[derive(Clone, Copy, Default)]
struct Level {
    /// The density around it.
    ambient: f32,
    width: f32,
}

/// Scratch memory for measuring.
#[derive(Default)]
pub(crate) struct Gauge(Vec<Level>);

impl Gauge {
    pub(crate) fn reserve(&mut self, size: [i32; 2]) {
        self.0.clear();
        self.0.reserve(size[1] as usize);
    }

    /// Whether resting liquid is beside, in or under the body's rectangle. Most bodies need no more than this.
    #[inline]
    pub(crate) fn is_wet(grid: &Grid<'_>, body: &Footprint) -> bool {
        let ([left, bottom], [right, top]) = (body.origin, body.end());
        let (mut found, mut x) = (0, left - 1);
        while x <= right {
            let wanted = low_bits(right + 1 - x);
            (bottom - 1..top).for_each(|y| found |= grid.survey.among([x, y], wanted, pool));
            x += 64;
        }
        found != 0
    }

    /// A convex body has no hollows to look for.
    pub(crate) fn measure(&mut self, grid: &Grid<'_>, body: &Footprint, is_wet: bool, is_convex: bool) -> Immersion {
        let (mut it, [left, bottom], top) = (Immersion::default(), body.origin, body.end()[1]);
        let densest = self.survey_rows(grid, body, is_wet, &mut it);
        let (mut cells, mut own_mass, mut own_area, mut widest, mut below) = (0, 0.0, 0.0, 0.0, 0.0);
        for x in (0..body.columns()).map(|column| left + 64 * column) {
            // The cells that bear what lies on them.
            let mut bearing = 0;
            for y in bottom..top + CARGO_HEIGHT {
                if y >= top && bearing == 0 {
                    break;
                }
                let (own, ambient) = (body.at([x, y]), self.0[(y.min(top - 1) - bottom) as usize].ambient);
                let span = if is_convex { None } else { body.span(y) };
                let hollow = span.map_or(0, |[start, end]| low_bits(end - x) & !low_bits(start - x) & !own);
                let grains = grid.survey.among([x, y], bearing & !own, pile);
                let (mut drops, mut air) = (0, 0);
                if hollow != 0 {
                    drops = grid.survey.among([x, y], bearing & hollow, pool);
                    air = grid.survey.among([x, y], hollow, |row| !(row.solid | row.liquid | row.powder));
                }
                for (start, length) in runs(grains).chain(runs(drops)) {
                    it.cargo.add([x + start - left, y - bottom], length, grid.density([x + start, y]));
                }
                bearing = own | grains | drops;
                if is_wet {
                    let own_cells = own.count_ones() as f32;
                    (own_mass, own_area) = (own_mass + own_cells * ambient, own_area + own_cells);
                }
                for (start, length) in runs(if is_wet { bearing | air } else { 0 }) {
                    it.displaced.add([x + start - left, y - bottom], length, ambient);
                    cells += length;
                }
            }
        }
        if densest > 0.0 {
            // The waterline is where the density around the body changes, each change over the width of its row.
            for &Level { ambient, width } in self.0.iter().filter(|level| level.width > 0.0) {
                it.row_mass += (below - ambient).max(0.0) * width;
                (below, widest) = (ambient, f32::max(widest, width));
            }
            it.row_mass = it.row_mass.min(densest * widest);
            it.capacity = densest * cells as f32;
            it.share = own_mass / (densest * own_area);
        }
        it
    }

    /// Finds the density around each row, and returns that of the densest liquid.
    fn survey_rows(&mut self, grid: &Grid<'_>, body: &Footprint, is_wet: bool, it: &mut Immersion) -> f32 {
        self.0.clear();
        self.0.resize(body.size[1] as usize, Level::default());
        let (mut above, mut densest) = (0.0, 0.0);
        for (row, level) in self.0.iter_mut().enumerate().rev().filter(|_| is_wet) {
            let y = body.origin[1] + row as i32;
            let span = body.span(y);
            // A row that is shut in on both sides is as wet as the one above.
            if let Some(sides) = span.and_then(|span| look_aside(grid, span, y)) {
                let liquid = sides.drop.and_then(|place| grid.world.materials().get(grid.material(place)));
                above = liquid.map_or(0.0, |liquid| liquid.density * sides.wetness);
                if let Some(liquid) = liquid.filter(|liquid| liquid.density > densest) {
                    (densest, it.viscosity) = (liquid.density, liquid.friction);
                }
            }
            *level = Level { ambient: above, width: span.map_or(0.0, |[start, end]| (end - start) as f32) };
        }
        densest
    }
}

struct Sides {
    /// The share of resting liquid among the fluids.
    wetness: f32,
    /// A cell of it.
    drop: Option<[i32; 2]>,
}

/// Looks outward from both ends of a row, past other bodies, as far as the land allows.
#[inline]
fn look_aside(grid: &Grid<'_>, [start, end]: [i32; 2], y: i32) -> Option<Sides> {
    let (survey, left, right) = (&*grid.survey, [start - 64, y], [end, y]);
    let land = |row: &Row| rock(row) | pile(row);
    let open = [
        !low_bits(64 - survey.bits(left, land).leading_zeros() as i32) & !survey.bits(left, |row| row.chosen),
        low_bits(survey.bits(right, land).trailing_zeros() as i32) & !survey.bits(right, |row| row.chosen),
    ];
    let near = [open[0] & !low_bits(64 - NEAR), open[1] & low_bits(NEAR)];
    let seen = [near, open].into_iter().find(|it| it[0] | it[1] != 0)?;
    let wet = [seen[0] & survey.bits(left, pool), seen[1] & survey.bits(right, pool)];
    let count = |sides: [u64; 2]| (sides[0].count_ones() + sides[1].count_ones()) as f32;
    Some(match wet {
        [0, 0] => Sides { wetness: 0.0, drop: None },
        _ => Sides {
            wetness: if wet == seen { 1.0 } else { count(wet) / count(seen) },
            drop: Some(if wet[0].leading_zeros() < wet[1].trailing_zeros() {
                [start - 1 - wet[0].leading_zeros() as i32, y]
            } else {
                [end + wet[1].trailing_zeros() as i32, y]
            }),
        },
    })
}
