//! Narrows the network down to the few segments that a sample has to blend.
//!
//! It does so in two steps. The segments around an *area*, a few hundred tiles wide, are gathered from the network and
//! kept. For each *group* of samples in it, those in reach are picked out, and [`blend`] runs over only them.

use alloc::vec::Vec;

use fearless_simd::{dispatch, prelude::*};

use super::blend::blend;
use super::segment::{MAX_RADIUS, Segment};
use super::{MAX_WARP, Valleys};
use crate::landscape::network::{Network, UNIT};
use crate::landscape::piece::{PADDED, Piece};
use crate::math::{max, min, per_axis};
use crate::rect::Rect;
use crate::window::Window;

/// The side of the largest area, in tiles. One holds about 200 segments.
const MAX_AREA_SIDE: i64 = 448;
/// An area at full detail is grown to multiples of this many tiles, which is a power of two.
const AREA_ALIGNMENT: i64 = 128;
/// Scratch for several times the segments of an area, so that the lists never allocate.
const MAX_SEGMENTS: usize = 1024;
/// The width of the widest group, and the most samples in any.
const GROUP_WIDTH: usize = 16;
const GROUP: usize = GROUP_WIDTH * 8;
/// The lanes of the widest vector.
const MAX_LANES: usize = 16;
/// Added to a group's radius, in tiles, so that rounding cannot lose a segment.
const ROUNDING_MARGIN: f32 = 0.1;

/// The working memory in which valleys are blended.
pub(in crate::landscape) struct Blender {
    /// The tiles for which `segments` is complete. They are measured from its first.
    area: Option<Rect>,
    segments: Vec<Segment>,
    /// Those in reach of the present group.
    near: Vec<Segment>,
    /// The warped x and y of the group's samples.
    places: [[f32; GROUP]; 2],
    results: Valleys<GROUP>,
}

/// Samples that share one list of segments.
#[derive(Clone, Copy)]
struct Group {
    /// Measured from the origin of the area.
    window: Window,
    /// The index of its first sample in the piece's planes, and the distance between their rows.
    first: usize,
    pitch: usize,
}

impl Blender {
    pub(in crate::landscape) fn new() -> Self {
        Self {
            area: None,
            segments: Vec::with_capacity(MAX_SEGMENTS),
            near: Vec::with_capacity(MAX_SEGMENTS),
            places: [[0.0; GROUP]; 2],
            results: Valleys::ZERO,
        }
    }

    /// Fills `piece.valleys` from `piece.warp`.
    pub(in crate::landscape) fn fill(&mut self, network: &mut Network<'_>, window: Window, piece: &mut Piece) {
        // The further apart the samples, the fewer of them have the same segments in reach.
        let group_size = match window.stride {
            1 => [GROUP_WIDTH, GROUP / GROUP_WIDTH],
            2..=4 => [8, 4],
            _ => [4, 4],
        };
        // An area is whole groups wide where it can be, so that no lanes are wasted at its edge.
        let area_side = (MAX_AREA_SIDE / window.stride + 1) as usize;
        let area_side = if area_side > 4 { area_side & !3 } else { area_side };
        let pitch = window.size[0];
        for (area_start, area) in window.parts([area_side; 2]) {
            let origin = self.gather(network, area.bounds(), window.stride);
            for (start, part) in area.parts(group_size) {
                let group = Group {
                    window: Window { origin: per_axis(|axis| part.origin[axis] - origin[axis]), ..part },
                    first: (area_start[1] + start[1]) * pitch + area_start[0] + start[0],
                    pitch,
                };
                dispatch!(lite_cpu::level(), simd => self.fill_group(simd, group, piece));
            }
        }
    }

    /// Makes sure of the segments around `area`, and returns the origin that they are measured from.
    fn gather(&mut self, network: &mut Network<'_>, area: Rect, stride: i64) -> [i64; 2] {
        if let Some(held) = self.area.filter(|held| held.holds(&area)) {
            return held.min;
        }
        // Small windows come in runs, so take enough for the next few as well.
        let low_bits = if stride == 1 { AREA_ALIGNMENT - 1 } else { 0 };
        let area =
            Rect { min: per_axis(|axis| area.min[axis] & !low_bits), max: per_axis(|axis| area.max[axis] | low_bits) };

        // A segment counts if the warp can move any sample into its radius.
        let reach = (MAX_RADIUS + MAX_WARP + 1.0) as i64 * UNIT;
        self.segments.clear();
        network.channels(&area.scaled(UNIT).grown(reach), &mut |network, index, upper, lower| {
            self.segments.push(Segment::new(area.min, upper, lower, network.longest_side(index)));
        });
        self.area = Some(area);
        area.min
    }

    #[inline(always)]
    fn fill_group<S: Simd>(&mut self, simd: S, group: Group, piece: &mut Piece) {
        // 1. Find where the warp puts the samples.
        let len = group.window.len();
        self.place_samples(group, piece);

        // 2. Pick the segments that reach the circle around them.
        let (center, radius) = self.enclosing_circle(simd, len);
        self.near.clear();
        for segment in &self.segments {
            if segment.reaches(center, radius) {
                self.near.push(*segment);
            }
        }

        // 3. Blend them, a vector of samples at a time.
        for n in (0..len).step_by(S::f32s::LEN) {
            let x = S::f32s::from_slice(simd, &self.places[0][n..n + S::f32s::LEN]);
            let y = S::f32s::from_slice(simd, &self.places[1][n..n + S::f32s::LEN]);
            for (plane, values) in self.results.planes().into_iter().zip(blend(simd, &self.near, x, y)) {
                values.store_slice(&mut plane[n..n + S::f32s::LEN]);
            }
        }

        // 4. Copy the results to their rows of the piece.
        let [width, height] = group.window.size;
        for (to, from) in piece.valleys.planes().into_iter().zip(self.results.planes()) {
            for y in 0..height {
                let to = &mut to[group.first + y * group.pitch..];
                let from = &from[y * width..];
                // A copy of a known length needs no call.
                if width == GROUP_WIDTH {
                    to[..GROUP_WIDTH].copy_from_slice(&from[..GROUP_WIDTH]);
                } else {
                    to[..width].copy_from_slice(&from[..width]);
                }
            }
        }
    }

    #[inline(always)]
    fn place_samples(&mut self, Group { window, first, pitch }: Group, piece: &Piece) {
        let [width, height] = window.size;
        // At a wider stride an area is one sample, so the stride is only ever multiplied by 0.
        let stride = window.stride.min(MAX_AREA_SIDE) as f32;
        for y in 0..height {
            for x in 0..width {
                // The remainders change no index. They only save the checks of bounds.
                let from = (first + y * pitch + x) % PADDED;
                let to = (y * width + x) % GROUP;
                self.places[0][to] = window.origin[0] as f32 + x as f32 * stride + piece.warp[0][from];
                self.places[1][to] = window.origin[1] as f32 + y as f32 * stride + piece.warp[1][from];
            }
        }
    }

    /// The centre and radius of a circle round the first `len` places. It also pads them to whole vectors.
    #[inline(always)]
    fn enclosing_circle<S: Simd>(&mut self, simd: S, len: usize) -> ([f32; 2], f32) {
        let padded_len = len.next_multiple_of(MAX_LANES);
        let mut center = [0.0; 2];
        let mut half_size = [0.0; 2];
        for axis in 0..2 {
            // Copies of a real place do not move the bounds.
            let filler = self.places[axis][0];
            self.places[axis][len..padded_len].fill(filler);
            let mut least = S::f32s::splat(simd, filler);
            let mut most = least;
            for places in self.places[axis][..padded_len].chunks_exact(S::f32s::LEN) {
                let places = S::f32s::from_slice(simd, places);
                least = least.min(places);
                most = most.max(places);
            }
            let least = least.as_slice().iter().fold(filler, |least, &place| min(least, place));
            let most = most.as_slice().iter().fold(filler, |most, &place| max(most, place));
            center[axis] = 0.5 * (least + most);
            half_size[axis] = 0.5 * (most - least);
        }
        (center, libm::sqrtf(half_size[0] * half_size[0] + half_size[1] * half_size[1]) + ROUNDING_MARGIN)
    }
}
