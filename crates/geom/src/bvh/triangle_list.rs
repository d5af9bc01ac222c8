//! The leaves' distance test, lent to triangles that are in no tree.

use fearless_simd::{Simd, prelude::*};

use super::lanes::{Triangles, Vec3x8, bits};
use super::layout::{Leaf, LeafPlanes, WIDTH};
use super::nearby::{margin, squared_limit};
use super::traverse::take_lane;
use crate::segment::Segment;
use crate::shape::{Corners, Triangle};
use crate::vector::Vec3;

/// Goes through the triangles with these `numbers` in order, and lets each that may be within `reach` of the segment
/// move it, by the offset that `push` returns. `magnitude` bounds the triangles' coordinates.
pub(crate) fn push_in_order(
    (triangles, magnitude): (&[Triangle], f64),
    numbers: &[u32],
    (segment, reach): (&mut Segment, f64),
    push: &mut dyn FnMut(&Segment, &Corners) -> Option<Vec3>,
) {
    fearless_simd::dispatch!(lite_cpu::level(), simd => {
        for numbers in numbers.chunks(WIDTH) {
            // Eight at a time, they are packed into a leaf of their own.
            let (mut leaf, mut planes) = Leaf::new(numbers.len(), |lane| numbers[lane]);
            leaf.fill(|number| triangles[number]);
            planes.fill(simd, &leaf);
            let mut waiting = planes.used;
            'moved: while waiting != 0 {
                let limit = squared_limit(reach, margin(magnitude + segment.magnitude()));
                let mut near = waiting & within(simd, &leaf, &planes, segment, limit);
                while near != 0 {
                    let lane = take_lane(&mut near);
                    if let Some(offset) = push(segment, &leaf.triangle(lane).widen()) {
                        // The move outdates the distances, so the lanes after this one are measured again.
                        *segment = segment.moved(offset);
                        waiting &= (u32::MAX << 1) << lane;
                        continue 'moved;
                    }
                }
                break;
            }
        }
    });
}

/// One bit for each lane whose squared distance from the segment is at most `limit`.
#[inline(always)]
fn within<S: Simd>(simd: S, leaf: &Leaf, planes: &LeafPlanes, segment: &Segment, limit: f32) -> u32 {
    let triangles = Triangles::new(simd, leaf, planes, Vec3x8::splat(simd, segment.start.narrow()));
    let squared = if segment.start == segment.end {
        triangles.squared_distances_to_origin()
    } else {
        triangles.squared_distances_to_segment(Vec3x8::splat(simd, segment.span().narrow()))
    };
    bits(squared.simd_le(limit))
}
