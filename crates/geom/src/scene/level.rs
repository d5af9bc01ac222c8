//! Finds a scene's triangles.
//!
//! A query is carried into each instance's own space only to rule triangles out. The rest are carried the other way,
//! in `f64`, and tested in the query's space. So a scale that differs between axes leaves spheres round, and an edge
//! that two instances share is as tight as one within a mesh.

use alloc::sync::Arc;

use lite_cpu::prefetch;

use super::{Instance, InstanceId, SceneQuery};
use crate::block::Block;
use crate::bvh::Visitor;
use crate::line::Line;
use crate::query::{Face, Level};
use crate::segment::Segment;
use crate::shape::{Corners, MAX_COORDINATE};
use crate::sweep::Sweep;
use crate::transform::Placement;
use crate::vector::Vec3;

/// The largest coordinate for which products of four lengths fit an `f32`. A query from far off can exceed it in the
/// space of a tiny instance, and every triangle of that is then tried.
const SEARCHABLE: f64 = 2.0 * MAX_COORDINATE as f64;

impl SceneQuery<'_> {
    /// The instance with this index, unless the layers or the filter hide it.
    #[inline]
    pub(crate) fn visible(&self, index: usize) -> Option<&Instance> {
        let instance = self.scene.instances.get(index)?.as_ref()?;
        ((instance.layers & self.layers) != 0 && self.filter.is_none_or(|filter| filter(instance.id)))
            .then_some(instance)
    }

    /// Starts to load an instance, its tree and that tree's root, which a search would wait for one after another.
    #[inline(always)]
    fn expect(&self, index: usize) {
        prefetch(self.scene.instances.as_ptr().wrapping_add(index));
        if let Some(Some(instance)) = self.scene.instances.get(index) {
            prefetch(Arc::as_ptr(&instance.tree));
            instance.root.prefetch();
        }
    }

    /// Lets `search` look through one instance, and passes what it finds to `visit`. Keeps and returns the last limit.
    #[inline]
    fn enter(
        &self,
        index: usize,
        limit: &mut f64,
        visit: &mut impl FnMut(Face<InstanceId>, &Corners) -> f64,
        search: impl FnOnce(&Instance, &Placement, f64, Visitor<'_>),
    ) -> f64 {
        if let Some(instance) = self.visible(index) {
            let placement = instance.placement.seen_from(self.origin);
            search(instance, &placement, *limit, &mut |triangle, corners| {
                *limit = visit(Face { part: instance.id, triangle }, &placement.corners(corners));
                *limit
            });
        }
        *limit
    }
}

fn local_segment(placement: &Placement, segment: &Segment) -> Segment {
    Segment { start: placement.local_point(segment.start), end: placement.local_point(segment.end) }
}

impl Level for &SceneQuery<'_> {
    type Part = InstanceId;

    fn visit_nearby(self, segment: &Segment, mut reach: f64, mut visit: impl FnMut(Face<InstanceId>, &Corners) -> f64) {
        let Segment { start, end } = segment.moved(self.origin);
        self.scene.boxes.search_nearby(start.min(end), start.max(end), reach, &mut |index| {
            self.enter(index, &mut reach, &mut visit, |instance, placement, reach, visit| {
                let local = local_segment(placement, segment);
                if local.magnitude() > SEARCHABLE {
                    return instance.tree.search_all(visit);
                }
                instance.tree.search_nearby(&local, placement.local_reach(reach), &mut |triangle, corners| {
                    placement.local_reach(visit(triangle, corners))
                });
            })
        });
    }

    fn visit_swept(self, sweep: &Sweep, mut visit: impl FnMut(Face<InstanceId>, &Corners) -> f64) {
        let half_span = sweep.segment.span() * 0.5;
        let center = self.origin + sweep.segment.start + half_span;
        let extent = half_span.abs() + Vec3([sweep.stop_at; 3]);
        let mut limit = 1.0;
        self.scene.boxes.search_swept(center, extent, sweep.motion, limit, &mut |index| {
            self.enter(index, &mut limit, &mut visit, |instance, placement, limit, visit| {
                let local = Sweep {
                    segment: local_segment(placement, &sweep.segment),
                    motion: placement.local_vector(sweep.motion),
                    stop_at: placement.local_reach(sweep.stop_at),
                    blocked_within: placement.local_reach(sweep.blocked_within),
                };
                if local.segment.magnitude() + local.motion.magnitude() + local.stop_at > SEARCHABLE {
                    return instance.tree.search_all(visit);
                }
                instance.tree.search_swept(&local, limit, visit);
            })
        });
    }

    fn visit_block(self, block: &Block, motion: Vec3, mut visit: impl FnMut(Face<InstanceId>, &Corners) -> f64) {
        let mut limit = 1.0;
        self.scene.boxes.search_swept(self.origin + block.center, block.extent(), motion, limit, &mut |index| {
            self.enter(index, &mut limit, &mut visit, |instance, placement, limit, visit| {
                let axes = block.axes.map(|axis| placement.local_vector(axis));
                let local = Block { center: placement.local_point(block.center), axes, ..*block };
                // This search multiplies no lengths, so none is too large for it.
                instance.tree.search_block(&local, placement.local_vector(motion), limit, visit);
            })
        });
    }

    fn visit_along(self, line: &Line, mut reach: f64, mut visit: impl FnMut(Face<InstanceId>, &Corners) -> f64) {
        let start = self.origin + line.origin;
        let expect = |index| self.expect(index);
        self.scene.boxes.search_swept_with(start, Vec3::ZERO, line.direction, reach, expect, |index| {
            self.enter(index, &mut reach, &mut visit, |instance, placement, reach, visit| {
                let origin = placement.local_point(line.origin);
                // This search multiplies only two lengths, which still fit an `f32`.
                instance.tree.search_along(
                    &Line { origin, direction: placement.local_vector(line.direction) },
                    reach,
                    visit,
                );
            })
        });
    }

    fn is_mirrored(self, id: InstanceId) -> bool {
        self.scene.instance(id).is_some_and(|instance| instance.placement.is_mirrored())
    }
}
