//! The exact half of every query, written once for a tree and for a scene.
//!
//! A [`Level`] only finds the triangles that may matter. The functions here answer for each of them in `f64`, so no
//! answer depends on how the triangles were found.

mod block;
mod contact;
mod meshes;
mod ray;
mod sweep;

pub(crate) use block::{intersects_obb, obb_triangles, sweep_obb};
pub(crate) use contact::{
    capsule_contact, capsule_contacts, capsule_push, closest_point, escape, nearest, visit_within,
};
pub(crate) use meshes::{closest_to_mesh, visit_crossings};
pub(crate) use ray::{enclosing_part, intersects_ray, raycast, raycast_all, signed_distance};
pub(crate) use sweep::{GRAZE, Impact, first_impact, sweep_capsule};

use crate::block::Block;
use crate::bvh::Bvh;
use crate::line::Line;
use crate::segment::Segment;
use crate::shape::Corners;
use crate::sweep::Sweep;
use crate::vector::Vec3;

/// What a visitor of [`Level::visit_block`] or [`Level::visit_along`] returns to end the search.
pub(crate) const STOP: f64 = -1.0;

/// One triangle of a level. Ties go to the least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Face<Part> {
    pub(crate) part: Part,
    pub(crate) triangle: u32,
}

/// Triangles that can be searched.
///
/// Each method visits every triangle that it names and a few more, once each, part by part and roughly nearest first.
/// The visitor returns the distance or the fraction of the motion that is of interest from then on.
pub(crate) trait Level: Copy {
    /// What a triangle belongs to: an instance in a scene, and nothing in a tree.
    type Part: Copy + Ord;

    /// The triangles within `reach` of the segment.
    fn visit_nearby(self, segment: &Segment, reach: f64, visit: impl FnMut(Face<Self::Part>, &Corners) -> f64);

    /// The triangles that stop the sweep.
    fn visit_swept(self, sweep: &Sweep, visit: impl FnMut(Face<Self::Part>, &Corners) -> f64);

    /// The triangles that the block touches as it moves by `motion`, which may be zero.
    fn visit_block(self, block: &Block, motion: Vec3, visit: impl FnMut(Face<Self::Part>, &Corners) -> f64);

    /// The triangles that the line meets within `reach`.
    fn visit_along(self, line: &Line, reach: f64, visit: impl FnMut(Face<Self::Part>, &Corners) -> f64);

    /// Whether the part's corners run clockwise seen from the front.
    fn is_mirrored(self, part: Self::Part) -> bool;
}

impl Level for &Bvh {
    type Part = ();

    fn visit_nearby(self, segment: &Segment, reach: f64, mut visit: impl FnMut(Face<()>, &Corners) -> f64) {
        self.search_nearby(segment, reach, &mut |triangle, corners| visit(Face { part: (), triangle }, corners));
    }

    fn visit_swept(self, sweep: &Sweep, mut visit: impl FnMut(Face<()>, &Corners) -> f64) {
        self.search_swept(sweep, 1.0, &mut |triangle, corners| visit(Face { part: (), triangle }, corners));
    }

    fn visit_block(self, block: &Block, motion: Vec3, mut visit: impl FnMut(Face<()>, &Corners) -> f64) {
        self.search_block(block, motion, 1.0, &mut |triangle, corners| visit(Face { part: (), triangle }, corners));
    }

    fn visit_along(self, line: &Line, reach: f64, mut visit: impl FnMut(Face<()>, &Corners) -> f64) {
        self.search_along(line, reach, &mut |triangle, corners| visit(Face { part: (), triangle }, corners));
    }

    fn is_mirrored(self, (): ()) -> bool {
        false
    }
}

/// An answer from a tree, which has no parts to name.
pub(crate) fn alone<T>(((), answer): ((), T)) -> T {
    answer
}
