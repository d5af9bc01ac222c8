//! From channels to a surface: each sample blends the channels around it, by Shepard's method.

use alloc::vec::Vec;

use fearless_simd::{dispatch, prelude::*};

use super::network::{Network, Node, UNIT};
use super::{PADDED, Piece};
use crate::math::{clamp, max, min};
use crate::rect::Rect;
use crate::window::Window;

/// The least and the most that a channel's weight reaches, in tiles.
const RADIUS: [f32; 2] = [100.0, 200.0];
/// The most that a sample is pushed aside, in tiles.
pub(super) const MAX_WARP: f32 = 16.0;
/// The distance from the bank that stands for no river at all.
pub(super) const NO_RIVER: f32 = 50.0;
/// Added to a squared distance, to round the floor off where channels meet.
const SOFTNESS: f32 = 150.0;
/// The most samples that share one list of channels.
const GROUP: usize = 128;

/// The width of a river, or 0 if it is too little to run.
pub(super) fn width(flow: f32) -> f32 {
    if flow < 0.04 { 0.0 } else { 1.0 + 2.6 * libm::sqrtf(flow) }
}

/// A channel, in tiles from the origin of the area that it was gathered for.
#[derive(Clone, Copy)]
pub(super) struct Channel {
    start: [f32; 2],
    run: [f32; 2],
    /// `run` over its squared length.
    ruler: [f32; 2],
    radius: f32,
    /// 1 over the squared radius.
    falloff: f32,
    elevation: f32,
    rise: f32,
    steepness: f32,
    half_width: f32,
    lake: f32,
}

impl Channel {
    fn new(origin: [i64; 2], from: &Node, to: &Node, longest_side: f32) -> Self {
        // No point of a triangle is further than 0.58 of its longest side from a corner, so none is out of all reach.
        let radius = clamp(0.75 * longest_side, RADIUS[0], RADIUS[1]);
        let start = [0, 1].map(|axis| (from.position[axis] - origin[axis] * UNIT) as f32 / UNIT as f32);
        let run = [0, 1].map(|axis| (to.position[axis] - from.position[axis]) as f32 / UNIT as f32);
        let squared = run[0] * run[0] + run[1] * run[1] + 1e-6;
        Self {
            start,
            run,
            ruler: run.map(|part| part / squared),
            radius,
            falloff: 1.0 / (radius * radius),
            elevation: from.elevation,
            rise: to.elevation - from.elevation,
            steepness: 0.5 * (from.steepness + to.steepness),
            // A river runs on a little way under water, to cut through to the open.
            half_width: if from.elevation > from.lake - 6.0 { 0.5 * width(from.flow) } else { 0.0 },
            lake: if to.is_submerged() { to.lake } else { 0.0 },
        }
    }

    #[inline(always)]
    fn reaches(&self, [x, y]: [f32; 2], margin: f32) -> bool {
        let reach = self.radius + margin;
        let (dx, dy) = (x - self.start[0], y - self.start[1]);
        let along = clamp(dx * self.ruler[0] + dy * self.ruler[1], 0.0, 1.0);
        let (dx, dy) = (dx - along * self.run[0], dy - along * self.run[1]);
        dx * dx + dy * dy < reach * reach
    }
}

/// What the channels say about each sample of a piece.
pub(super) struct Valleys<const N: usize> {
    /// The elevation of the channels nearby.
    pub(super) floor: [f32; N],
    pub(super) distance: [f32; N],
    pub(super) steepness: [f32; N],
    /// Which way is uphill, at a length of up to about 1.
    pub(super) uphill: [[f32; N]; 2],
    /// The distance from the nearest river's bank, negative in it; and that river's level and half its width. On
    /// land these two are blended from the rivers nearby, so that no cliff stands halfway between two.
    pub(super) bank: [f32; N],
    pub(super) river_level: [f32; N],
    pub(super) half_width: [f32; N],
    /// The level of a lake nearby or 0, and its channels' share of the weight.
    pub(super) lake: [f32; N],
    pub(super) lake_share: [f32; N],
}

impl<const N: usize> Valleys<N> {
    pub(super) const ZERO: Self = Self {
        floor: [0.0; N],
        distance: [0.0; N],
        steepness: [0.0; N],
        uphill: [[0.0; N]; 2],
        bank: [0.0; N],
        river_level: [0.0; N],
        half_width: [0.0; N],
        lake: [0.0; N],
        lake_share: [0.0; N],
    };

    #[inline(always)]
    fn planes(&mut self) -> [&mut [f32; N]; 10] {
        let Self { floor, distance, steepness, uphill: [x, y], bank, river_level, half_width, lake, lake_share } = self;
        [floor, distance, steepness, x, y, bank, river_level, half_width, lake, lake_share]
    }
}

pub(super) struct Gathered {
    /// The tiles for which `channels` is complete.
    area: Option<Rect>,
    channels: Vec<Channel>,
    near: Vec<Channel>,
    places: [[f32; GROUP]; 2],
    results: Valleys<GROUP>,
}

impl Gathered {
    /// The side of the largest area. One holds about 200 channels.
    const MAX_SIDE: i64 = 448;

    pub(super) fn new() -> Self {
        let list = || Vec::with_capacity(1024);
        Self { area: None, channels: list(), near: list(), places: [[0.0; GROUP]; 2], results: Valleys::ZERO }
    }

    /// Makes sure of the channels around `area`, and returns the origin that they are measured from.
    fn gather(&mut self, network: &mut Network<'_>, area: Rect, stride: i64) -> [i64; 2] {
        let held = self.area.filter(|held| held.holds(&area)).unwrap_or_else(|| {
            // Small windows come in runs, so take enough for the next few as well.
            let area = if stride == 1 {
                Rect { min: area.min.map(|at| at & !127), max: area.max.map(|at| at | 127) }
            } else {
                area
            };
            let reach = Rect { min: area.min.map(|at| at * UNIT), max: area.max.map(|at| at * UNIT) };
            self.channels.clear();
            network.channels(
                &reach.grown((RADIUS[1] + MAX_WARP + 1.0) as i64 * UNIT),
                &mut |network, index, from, to| {
                    self.channels.push(Channel::new(area.min, from, to, network.longest_side(index)));
                },
            );
            area
        });
        self.area = Some(held);
        held.min
    }

    /// Fills `piece.valleys` from `piece.warp`.
    pub(super) fn fill(&mut self, network: &mut Network<'_>, window: Window, piece: &mut Piece) {
        let group = match window.stride {
            1 => [16, 8],
            2..=4 => [8, 4],
            _ => [4, 4],
        };
        let side = (Self::MAX_SIDE / window.stride + 1) as usize;
        for (area_start, area) in window.parts([if side > 4 { side & !3 } else { side }; 2]) {
            let origin = self.gather(network, area.bounds(), window.stride);
            for (start, part) in area.parts(group) {
                let first = (area_start[1] + start[1]) * window.size[0] + area_start[0] + start[0];
                let part = Window { origin: [0, 1].map(|axis| part.origin[axis] - origin[axis]), ..part };
                dispatch!(lite_cpu::level(), simd => self.fill_group(simd, part, [first, window.size[0]], piece));
            }
        }
    }

    #[inline(always)]
    fn fill_group<S: Simd>(&mut self, simd: S, part: Window, [first, pitch]: [usize; 2], piece: &mut Piece) {
        let ([width, height], len) = (part.size, part.len());
        let stride = part.stride.min(Self::MAX_SIDE) as f32;
        for y in 0..height {
            for x in 0..width {
                let from = (first + y * pitch + x) % PADDED;
                self.places[0][(y * width + x) % GROUP] =
                    part.origin[0] as f32 + x as f32 * stride + piece.warp[0][from];
                self.places[1][(y * width + x) % GROUP] =
                    part.origin[1] as f32 + y as f32 * stride + piece.warp[1][from];
            }
        }
        let [mut middle, mut half] = [[0.0; 2]; 2];
        for axis in 0..2 {
            let filler = self.places[axis][0];
            self.places[axis][len..len.next_multiple_of(16)].fill(filler);
            let [mut least, mut most] = [S::f32s::splat(simd, filler); 2];
            for places in self.places[axis][..len.next_multiple_of(16)].chunks_exact(S::f32s::LEN) {
                let places = S::f32s::from_slice(simd, places);
                (least, most) = (least.min(places), most.max(places));
            }
            let least = least.as_slice().iter().fold(filler, |least, &place| min(least, place));
            let most = most.as_slice().iter().fold(filler, |most, &place| max(most, place));
            (middle[axis], half[axis]) = (0.5 * (least + most), 0.5 * (most - least));
        }
        let margin = libm::sqrtf(half[0] * half[0] + half[1] * half[1]) + 0.1;
        self.near.clear();
        for channel in &self.channels {
            if channel.reaches(middle, margin) {
                self.near.push(*channel);
            }
        }
        for n in (0..len).step_by(S::f32s::LEN) {
            let x = S::f32s::from_slice(simd, &self.places[0][n..n + S::f32s::LEN]);
            let y = S::f32s::from_slice(simd, &self.places[1][n..n + S::f32s::LEN]);
            for (plane, values) in self.results.planes().into_iter().zip(blend(simd, &self.near, x, y)) {
                values.store_slice(&mut plane[n..n + S::f32s::LEN]);
            }
        }
        for (to, from) in piece.valleys.planes().into_iter().zip(self.results.planes()) {
            for y in 0..height {
                let (to, from) = (&mut to[first + y * pitch..], &from[y * width..]);
                if width == 16 {
                    to[..16].copy_from_slice(&from[..16]);
                } else {
                    to[..width].copy_from_slice(&from[..width]);
                }
            }
        }
    }
}

/// The planes of [`Valleys`] at some places. A channel that is out of reach changes no bit of them.
#[inline(always)]
fn blend<S: Simd>(simd: S, channels: &[Channel], x: S::f32s, y: S::f32s) -> [S::f32s; 10] {
    let (zero, one) = (S::f32s::splat(simd, 0.0), S::f32s::splat(simd, 1.0));

    let [mut floor, mut squared, mut steepness, mut away_x, mut away_y, mut up_x, mut up_y] = [zero; 7];
    let [mut river_level, mut half_width, mut lake, mut lake_weight] = [zero; 4];
    let (mut shore_level, mut shore_width, mut shore_weights) = (zero, zero, S::f32s::splat(simd, 1e-20));
    let (mut bank, mut weights) = (S::f32s::splat(simd, NO_RIVER), S::f32s::splat(simd, 1e-20));
    for channel in channels {
        let (dx, dy) = (x - channel.start[0], y - channel.start[1]);
        let along = (dx * channel.ruler[0] + dy * channel.ruler[1]).max(zero).min(one);
        let (dx, dy) = (dx - along * channel.run[0], dy - along * channel.run[1]);
        let distance_squared = dx * dx + dy * dy;
        let nearness = one / (distance_squared + SOFTNESS);
        let weight = (one - distance_squared * channel.falloff).max(zero) * nearness;
        let weight = weight * weight;
        let elevation = along * channel.rise + channel.elevation;
        weights += weight;
        floor += weight * elevation;
        squared += weight * distance_squared;
        steepness += weight * channel.steepness;
        // The floor slopes along each channel, and towards those whose weight is growing.
        let (pull_x, pull_y, height) = (weight * nearness * dx, weight * nearness * dy, elevation * 4.0);
        away_x += pull_x;
        away_y += pull_y;
        up_x += weight * (channel.ruler[0] * channel.rise) - pull_x * height;
        up_y += weight * (channel.ruler[1] * channel.rise) - pull_y * height;
        if channel.half_width > 0.0 {
            let from_bank = distance_squared.sqrt() - channel.half_width;
            let is_nearer = from_bank.simd_lt(bank);
            bank = is_nearer.select(from_bank, bank);
            river_level = is_nearer.select(elevation, river_level);
            half_width = is_nearer.select(S::f32s::splat(simd, channel.half_width), half_width);
            // On its own bank a river outweighs all others.
            let closeness = (one - from_bank * (1.0 / NO_RIVER)).max(zero) / (from_bank.max(zero) + 0.01);
            let weight = closeness * closeness;
            shore_weights += weight;
            shore_level += weight * elevation;
            shore_width += weight * channel.half_width;
        }
        if channel.lake > 0.0 {
            lake_weight += weight;
            lake = weight.simd_gt(zero).select(lake.max(S::f32s::splat(simd, channel.lake)), lake);
        }
    }
    let (is_in_river, shore_share) = (bank.simd_lt(zero), one / shore_weights);
    let river_level = is_in_river.select(river_level, shore_level * shore_share);
    let half_width = is_in_river.select(half_width, shore_width * shore_share);
    let share = one / weights;
    let (floor, squared, steepness) = (floor * share, squared * share, steepness * share);
    let distance = squared.sqrt();
    let (sideways, lengthways) = (share * (squared + SOFTNESS) * 0.8 / (distance + 3.0), share / (steepness + 0.01));
    let uphill = [
        away_x * sideways + (up_x + away_x * floor * 4.0) * lengthways,
        away_y * sideways + (up_y + away_y * floor * 4.0) * lengthways,
    ];
    [floor, distance, steepness, uphill[0], uphill[1], bank, river_level, half_width, lake, lake_weight * share]
}
