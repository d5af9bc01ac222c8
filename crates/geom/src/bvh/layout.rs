//! The tree in memory: one coordinate of eight boxes or triangles fills a vector.

use crate::mesh::Mesh;
use crate::shape::{Aabb, Triangle, face_normal};

pub(super) const WIDTH: usize = 8;
/// The most nodes on a path from the root. It bounds the stack of a query.
pub(super) const MAX_DEPTH: u32 = 17;

pub(super) type Row = [f32; WIDTH];

/// The index of a node or a leaf.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Child(pub(super) u32);

impl Child {
    const LEAF: u32 = 1 << 31;
    pub(super) const ROOT: Self = Self(0);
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
#[repr(C, align(32))]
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

    pub(super) fn set_bounds(&mut self, slot: usize, bounds: &Aabb) {
        for (axis, [low, high]) in self.sides.iter_mut().enumerate() {
            (low[slot], high[slot]) = (bounds.min[axis], bounds.max[axis]);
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

    /// Reads the leaf's triangles from the mesh and returns their bounds.
    pub(super) fn fill(&mut self, mesh: &Mesh<'_>, planes: &mut LeafPlanes) -> Aabb {
        for lane in 0..WIDTH {
            for (rows, corner) in self.corners.iter_mut().zip(mesh.triangle(self.triangles[lane] as usize).0) {
                for axis in 0..3 {
                    rows[axis][lane] = corner[axis];
                }
            }
        }
        for lane in 0..WIDTH {
            let normal = face_normal(&self.triangle(lane).widen());
            let unit = normal * (1.0 / (normal.length() + f64::MIN_POSITIVE));
            for axis in 0..3 {
                planes.normals[axis][lane] = unit[axis] as f32;
            }
        }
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
    row.into_iter().fold(f32::INFINITY, lower)
}

#[inline]
fn greatest(row: Row) -> f32 {
    row.into_iter().fold(f32::NEG_INFINITY, higher)
}
