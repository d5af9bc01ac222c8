//! Ken Perlin's improved noise, and value noise: both blend the corners of a square or a cube.

use super::{Kernel, Sample, hash, join};
use crate::lanes::Lanes;
use crate::layer::{Layer, Spot};

/// Perlin noise if the corners have `GRADIENTS`, and else value noise.
#[derive(Clone, Copy)]
pub(crate) struct Cubic<const GRADIENTS: bool>;

/// One axis of a cell.
#[derive(Clone, Copy)]
pub(crate) struct Span<L: Lanes> {
    pub(crate) keys: [L::U; 2],
    pub(crate) fraction: L::F,
    pub(crate) fade: L::F,
}

impl<L: Lanes> Span<L> {
    #[inline(always)]
    pub(crate) fn new(l: L, layer: &Layer, axis: usize, Spot { cell, fraction }: Spot<L>) -> Self {
        Self { keys: layer.ends(l, axis, cell), fraction, fade: fade::<L>(fraction) }
    }

    #[inline(always)]
    fn blend(&self, axis: usize, near: Sample<L>, far: Sample<L>) -> Sample<L> {
        let (rise, bump) = (far.value - near.value, self.fraction * (self.fraction - 1.0));
        let mut slope = near.slope;
        for (slope, far) in slope.iter_mut().zip(far.slope) {
            *slope = lerp::<L>(*slope, far, self.fade);
        }
        slope[axis] = slope[axis] + rise * (bump * bump * 30.0);
        Sample { value: near.value + rise * self.fade, slope }
    }
}

#[inline(always)]
pub(crate) fn fade<L: Lanes>(t: L::F) -> L::F {
    (t * t * t) * (t * (t * 6.0 - 15.0) + 10.0)
}

#[inline(always)]
pub(crate) fn lerp<L: Lanes>(near: L::F, far: L::F, t: L::F) -> L::F {
    near + (far - near) * t
}

impl<const GRADIENTS: bool> Cubic<GRADIENTS> {
    /// One over the highest value that the best choice of corners gives.
    pub(crate) const fn to_unit(dimensions: usize) -> f32 {
        match (GRADIENTS, dimensions) {
            (true, 2) => 0.9999 / 46.117_606,
            (true, _) => 0.9999 / 49.744_983,
            (false, _) => 0.9999 / (1_u32 << 31) as f32,
        }
    }

    #[inline(always)]
    fn corner<L: Lanes, const D: usize>(l: L, key: L::U, offset: [L::F; 4]) -> Sample<L> {
        if GRADIENTS { Sample::ramp::<D>(l, key, offset) } else { Sample::flat(l, l.signed(hash::<L>(key))) }
    }

    #[inline(always)]
    fn edge<L: Lanes, const D: usize>(l: L, x: &Span<L>, key: L::U, dy: L::F, dz: L::F) -> Sample<L> {
        let near = Self::corner::<L, D>(l, join::<L, D>(x.keys[0], key), [x.fraction, dy, dz, dz]);
        x.blend(0, near, Self::corner::<L, D>(l, join::<L, D>(x.keys[1], key), [x.fraction - 1.0, dy, dz, dz]))
    }

    #[inline(always)]
    fn face<L: Lanes, const D: usize>(l: L, x: &Span<L>, y: &Span<L>, key: L::U, dz: L::F) -> Sample<L> {
        let near = Self::edge::<L, D>(l, x, y.keys[0] ^ key, y.fraction, dz);
        y.blend(1, near, Self::edge::<L, D>(l, x, y.keys[1] ^ key, y.fraction - 1.0, dz))
    }
}

impl<const GRADIENTS: bool> Kernel for Cubic<GRADIENTS> {
    #[inline(always)]
    fn sample<L: Lanes, const D: usize>(self, l: L, layer: &Layer, spots: [Spot<L>; 4]) -> Sample<L> {
        let (x, y) = (Span::new(l, layer, 0, spots[0]), Span::new(l, layer, 1, spots[1]));
        let Sample { value, slope: [sx, sy, sz, sw] } = if D == 2 {
            Self::face::<L, D>(l, &x, &y, l.word(0), l.float(0.0))
        } else {
            let z = Span::new(l, layer, 2, spots[2]);
            let near = Self::face::<L, D>(l, &x, &y, z.keys[0], z.fraction);
            z.blend(2, near, Self::face::<L, D>(l, &x, &y, z.keys[1], z.fraction - 1.0))
        };
        let scale = Self::to_unit(D);
        Sample { value: value * scale, slope: [sx * scale, sy * scale, sz * scale, sw] }
    }
}
