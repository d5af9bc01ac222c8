//! The tree in memory: one coordinate of eight boxes or triangles fills a vector.

use fearless_simd::{Simd, f32x8, f64x8, mask32x8, prelude::*, u32x8};

use super::lanes::bits;
use crate::shape::{Aabb, Triangle};

/// The children of a node, and the triangles of a leaf.
pub(super) const WIDTH: usize = 8;
/// The most nodes on a path from the root. It bounds the stack of a query.
pub(super) const MAX_DEPTH: u32 = 17;

/// One number for each child or triangle.
pub(super) type Row = [f32; WIDTH];

/// The index of a node or, with the top bit set, of a leaf.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Child(pub(super) u32);

impl Child {
    const LEAF: u32 = 1 << 31;
    pub(super) const NONE: Self = Self(u32::MAX);

    pub(super) fn node(index: usize) -> Self {
        Self(index as u32)
    }

    pub(super) fn leaf(index: usize) -> Self {
        Self(index as u32 | Self::LEAF)
    }

    #[inline(always)]
    pub(super) fn is_leaf(self) -> bool {
        self.0 & Self::LEAF != 0
    }

    #[inline(always)]
    pub(super) fn index(self) -> usize {
        (self.0 & !Self::LEAF) as usize
    }
}

#[derive(Clone)]
#[repr(C, align(64))]
pub(super) struct Node {
    /// For each axis, the children's lower and upper sides.
    pub(super) sides: [[Row; 2]; 3],
    pub(super) children: [Child; WIDTH],
}

impl Node {
    /// An unused slot holds an inside-out box beyond every query's reach. It is finite, so that no NaN arises.
    pub(super) const EMPTY: Self = Self { sides: [[[1e18; WIDTH], [-1e18; WIDTH]]; 3], children: [Child::NONE; WIDTH] };

    pub(super) fn bounds(&self) -> Aabb {
        Aabb { min: self.sides.map(|[low, _]| least(low)), max: self.sides.map(|[_, high]| greatest(high)) }
    }

    #[inline]
    pub(super) fn child_bounds(&self, slot: usize) -> Aabb {
        let side = |side: usize| [self.sides[0][side][slot], self.sides[1][side][slot], self.sides[2][side][slot]];
        Aabb { min: side(0), max: side(1) }
    }

    pub(super) fn set_bounds(&mut self, slot: usize, bounds: &Aabb) {
        for (axis, [low, high]) in self.sides.iter_mut().enumerate() {
            low[slot] = bounds.min[axis];
            high[slot] = bounds.max[axis];
        }
    }
}

/// Up to eight triangles. Spare lanes repeat the last one.
#[derive(Clone)]
#[repr(C, align(64))]
pub(super) struct Leaf {
    /// By corner, then by axis.
    pub(super) corners: [[Row; 3]; 3],
    pub(super) triangles: [u32; WIDTH],
}

/// What contacts and sweeps need of a leaf beyond its corners.
#[derive(Clone)]
pub(super) struct LeafPlanes {
    /// Unit normals by axis, zero where there is no area. Slivers need them worked out in `f64`.
    pub(super) normals: [Row; 3],
    /// One bit for each lane that is not spare.
    pub(super) used: u32,
}

impl Leaf {
    #[inline(always)]
    pub(super) fn triangle(&self, lane: usize) -> Triangle {
        let corner = |[x, y, z]: &[Row; 3]| [x[lane], y[lane], z[lane]];
        Triangle([corner(&self.corners[0]), corner(&self.corners[1]), corner(&self.corners[2])])
    }

    /// One bit for each lane that is not spare, found without loading the leaf's planes.
    #[inline(always)]
    pub(super) fn used<S: Simd>(&self, simd: S) -> u32 {
        // A spare lane repeats the one before. The first lane is never spare.
        let triangles = u32x8::load_array_ref(simd, &self.triangles);
        bits(!triangles.simd_eq(triangles.rotate_elements_right::<1>())) | 1
    }

    /// A leaf of one to eight triangles, with their corners yet to be read.
    #[inline(always)]
    pub(super) fn new(count: usize, number: impl Fn(usize) -> u32) -> (Self, LeafPlanes) {
        let triangles = core::array::from_fn(|lane| number(lane.min(count - 1)));
        (
            Self { corners: [[[0.0; WIDTH]; 3]; 3], triangles },
            LeafPlanes { normals: [[0.0; WIDTH]; 3], used: (1 << count) - 1 },
        )
    }

    /// Reads the corners of the leaf's triangles.
    #[inline(always)]
    pub(super) fn fill(&mut self, read: impl Fn(usize) -> Triangle) {
        for lane in 0..WIDTH {
            for (rows, corner) in self.corners.iter_mut().zip(read(self.triangles[lane] as usize).0) {
                for axis in 0..3 {
                    rows[axis][lane] = corner[axis];
                }
            }
        }
    }

    pub(super) fn bounds(&self) -> Aabb {
        let [a, b, c] = &self.corners;
        let across_corners = |axis: usize, pick: fn(f32, f32) -> f32| -> Row {
            core::array::from_fn(|lane| pick(pick(a[axis][lane], b[axis][lane]), c[axis][lane]))
        };
        Aabb {
            min: core::array::from_fn(|axis| least(across_corners(axis, lower))),
            max: core::array::from_fn(|axis| greatest(across_corners(axis, higher))),
        }
    }
}

impl LeafPlanes {
    #[inline(always)]
    pub(super) fn used<S: Simd>(&self, simd: S) -> mask32x8<S> {
        mask32x8::from_bitmask(simd, self.used.into())
    }

    #[inline(always)]
    pub(super) fn fill<S: Simd>(&mut self, simd: S, Leaf { corners: [a, b, c], .. }: &Leaf) {
        // Two edges from the first corner. In `f64`, differences of `f32` coordinates lose next to nothing.
        let mut edges = [[f64x8::splat(simd, 0.0); 3]; 2];
        for axis in 0..3 {
            let start = widen(simd, &a[axis]);
            edges[0][axis] = widen(simd, &b[axis]) - start;
            edges[1][axis] = widen(simd, &c[axis]) - start;
        }
        let [[ux, uy, uz], [vx, vy, vz]] = edges;
        let x = uy * vz - uz * vy;
        let y = uz * vx - ux * vz;
        let z = ux * vy - uy * vx;
        // The tiny addend leaves a triangle without area a normal of zero, not NaN.
        let inverse_length = f64x8::splat(simd, 1.0) / ((x * x + y * y + z * z).sqrt() + f64::MIN_POSITIVE);
        for (row, component) in self.normals.iter_mut().zip([x, y, z]) {
            let (low, high) = (component * inverse_length).split();
            low.narrow(high).store_array(row);
        }
    }
}

#[inline(always)]
fn widen<S: Simd>(simd: S, row: &Row) -> f64x8<S> {
    let (low, high) = f32x8::load_array_ref(simd, row).widen();
    low.combine(high)
}

/// Unlike `f32::min`, one instruction, and the same sign of zero on every machine.
#[inline(always)]
pub(super) fn lower(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

#[inline(always)]
pub(super) fn higher(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

#[inline]
fn least(row: Row) -> f32 {
    reduce(row, lower)
}

#[inline]
fn greatest(row: Row) -> f32 {
    reduce(row, higher)
}

/// In pairs, which the compiler can turn into vector code.
#[inline(always)]
fn reduce([a, b, c, d, e, f, g, h]: Row, pick: impl Fn(f32, f32) -> f32) -> f32 {
    pick(pick(pick(a, e), pick(c, g)), pick(pick(b, f), pick(d, h)))
}
