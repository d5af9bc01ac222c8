//! The rules of `rules/reference/waves/fill.rs`, for the vectors of a tile that have a surface.

use fearless_simd::prelude::*;

use super::sites::neighbours;
use super::tile::{Mask, STEP, Tile, Words, X, Y, only, vector};
use crate::rules::waves::Kind;
use crate::rules::waves::numbers::{FULL, LEAST_FILL, MOST_FILL};

// The layers of `scratch`, after the slopes along each axis: what is foreign in the flow out of a site, forward and back.
const FORWARD: usize = 2;
const BACK: usize = 3;

impl Tile {
    #[inline(always)]
    pub(super) fn move_fill<S: Simd>(&mut self, simd: S) {
        for item in 0..self.surface_count {
            self.find_slopes(simd, vector(self.surface[item].0.into()));
        }
        for axis in self.sweeps() {
            let step = STEP[axis];
            // 1. Nothing foreign leaves a site that is not at a surface. Only the neighbours of those that are matter.
            for item in 0..self.surface_count {
                let at = vector(self.surface[item].0.into());
                self.scratch[FORWARD].set(at - step, Words::splat(simd, 0));
                self.scratch[BACK].set(at + step, Words::splat(simd, 0));
            }
            for item in 0..self.surface_count {
                self.find_foreign_parts(simd, axis, vector(self.surface[item].0.into()));
            }
            // 2. Add up what passes the two faces of each site.
            for item in 0..self.surface_count {
                let (number, lanes) = self.surface[item];
                let at = vector(number.into());
                let forward = self.gain(simd, [at, at + step], self.speed[axis].get(simd, at), [FORWARD, BACK]);
                let back = self.gain(simd, [at, at - step], -self.speed[axis].get(simd, at - step), [BACK, FORWARD]);
                let fill = (self.fill.get(simd, at) + forward + back).max(LEAST_FILL).min(MOST_FILL);
                self.fill.set(at, only(Mask::from_bitmask(simd, lanes.into()), fill));
            }
        }
    }

    #[inline(always)]
    fn find_slopes<S: Simd>(&mut self, simd: S, at: usize) {
        let own_kind = self.kind.get(simd, at);
        let own_fill = self.fill.get(simd, at);
        let mut shares = [own_fill; 8];
        for (share, near) in shares.iter_mut().zip(neighbours(at)) {
            let kind = self.kind.get(simd, near);
            let fill = self.fill.get(simd, near);
            let is_solid = kind.simd_eq(Kind::WALL.0) | kind.simd_eq(Kind::RAFT.0);
            *share = is_solid.select(own_fill, kind.simd_eq(own_kind).select(fill, -fill + FULL));
        }
        let [below_left, below, below_right, left, right, above_left, above, above_right] = shares;
        let rising = above_right - below_left;
        let falling = below_right - above_left;
        self.scratch[X].set(at, ((right - left) << 1) + rising + falling);
        self.scratch[Y].set(at, ((above - below) << 1) + rising - falling);
    }

    #[inline(always)]
    fn volume<S: Simd>(&self, speed: Words<S>) -> Words<S> {
        ((speed.abs() + (self.round.dither >> 8)) >> 4).min(FULL)
    }

    /// The reference's `foreign_part`, for both ways along an axis.
    #[inline(always)]
    fn find_foreign_parts<S: Simd>(&mut self, simd: S, axis: usize, at: usize) {
        let fill = self.fill.get(simd, at).max(0).min(FULL);
        let slope = self.scratch[axis].get(simd, at);
        let size = slope.abs() >> 1;
        let whole = size + (self.scratch[1 - axis].get(simd, at).abs() >> 1);
        let mut quarters = Words::splat(simd, 0);
        for eighths in [1, 3, 5, 7] {
            quarters -= (size << 3).simd_gt(whole * eighths).to_vector();
        }

        for (way, face, is_in_front) in [(FORWARD, at, slope.simd_gt(0)), (BACK, at - STEP[axis], slope.simd_lt(0))] {
            let volume = self.volume(self.speed[axis].get(simd, face));
            let if_along = (volume * ((fill + 2) >> 2) + (self.round.dither >> 6)) >> 6;
            let if_across = is_in_front.select(volume.min(fill), (volume + fill - FULL).max(0));
            self.scratch[way].set(at, if_along + (((if_across - if_along) * quarters + 2) >> 2));
        }
    }

    /// `ways` are the layers of what leaves the site for its neighbour, and of what leaves the neighbour for it.
    #[inline(always)]
    fn gain<S: Simd>(&self, simd: S, [at, neighbour]: [usize; 2], outward: Words<S>, ways: [usize; 2]) -> Words<S> {
        let kind = self.kind.get(simd, neighbour);
        let foreign = self.scratch[ways[1]].get(simd, neighbour);
        let coming = kind.simd_eq(self.kind.get(simd, at)).select(foreign, self.volume(outward) - foreign);
        only(kind.simd_ne(Kind::WALL.0), outward.simd_gt(0).select(-self.scratch[ways[0]].get(simd, at), coming))
    }
}
