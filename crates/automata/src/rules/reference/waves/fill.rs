//! Moves the true surface, which lies within the sites, along with the flow.
//!
//! It is the volume-of-fluid method of Hirt and Nichols (1981), with the slope of the surface weighed in as by Yokoi's
//! WLIC (2007). Without the slope, a jet that flies at an angle is cut into stripes.

use super::field::{Field, Layer, X, Y, along};
use crate::rules::waves::numbers::{FULL, LEAST_FILL, MOST_FILL};
use crate::rules::waves::{Kind, Surroundings};

impl Field<'_> {
    pub(super) fn move_fill(&mut self) {
        let slopes = Layer::from_fn(self.bounds, [0; 2], |place| self.slope(place));
        for axis in self.sweeps() {
            self.fill = Layer::from_fn(self.bounds, 0, |place| {
                if !self.is_at_surface[place] {
                    return 0;
                }
                let change: i32 = [-1, 1].into_iter().map(|way| self.gain(&slopes, place, axis, way)).sum();
                (self.fill[place] + change).clamp(LEAST_FILL.into(), MOST_FILL.into())
            });
        }
    }

    /// Along each axis, how steeply the share of other kinds than this site's rises: a Sobel filter.
    fn slope(&self, place: [i32; 2]) -> [i32; 2] {
        if !self.is_at_surface[place] {
            return [0; 2];
        }
        let foreign_share = |near: [i32; 2]| match self.kind(near) {
            Kind::WALL | Kind::RAFT => self.fill[place],
            kind if kind == self.kind(place) => self.fill[near],
            _ => i32::from(FULL) - self.fill[near],
        };
        [X, Y].map(|axis| {
            let rise = |aside: i32| {
                let middle = along(1 - axis, place, aside);
                foreign_share(along(axis, middle, 1)) - foreign_share(along(axis, middle, -1))
            };
            rise(-1) + 2 * rise(0) + rise(1)
        })
    }

    /// What the fill of a site gains through its face toward `way`, which is 1 or -1.
    fn gain(&self, slopes: &Layer<[i32; 2]>, place: [i32; 2], axis: usize, way: i32) -> i32 {
        let neighbour = along(axis, place, way);
        if self.kind(neighbour) == Kind::WALL {
            return 0;
        }
        let outward = way * self.speed[axis][if way > 0 { place } else { neighbour }];
        let volume = ((outward.abs() + i32::from(self.round.dither >> 8)) >> 4).min(FULL.into());
        if outward > 0 {
            return -self.foreign_part(slopes, place, axis, way, volume);
        }
        let foreign = self.foreign_part(slopes, neighbour, axis, -way, volume);
        // What is foreign to a neighbour of another kind is taken to be this site's own kind.
        if self.kind(neighbour) == self.kind(place) { foreign } else { volume - foreign }
    }

    /// How much of a `volume` that leaves a site toward `way` is not of the site's own kind.
    fn foreign_part(&self, slopes: &Layer<[i32; 2]>, place: [i32; 2], axis: usize, way: i32, volume: i32) -> i32 {
        let fill = self.fill[place].clamp(0, FULL.into());
        let ahead = way * slopes[place][axis];
        let aside = slopes[place][1 - axis];

        // A surface along the flow lets both kinds leave in proportion.
        let if_along = (volume * ((fill + 2) >> 2) + i32::from(self.round.dither >> 6)) >> 6;
        // One across the flow lets the kind in front leave first.
        let if_across = if ahead > 0 { volume.min(fill) } else { (volume + fill - i32::from(FULL)).max(0) };

        // Most are in between. This is the share of `ahead` in the whole slope, to the nearest quarter.
        let size = ahead.abs() >> 1;
        let whole = size + (aside.abs() >> 1);
        let quarters = [1, 3, 5, 7].into_iter().filter(|eighths| 8 * size > eighths * whole).count() as i32;
        if_along + (((if_across - if_along) * quarters + 2) >> 2)
    }
}
