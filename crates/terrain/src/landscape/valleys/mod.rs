//! From channels to planes: each sample blends the channels around it.
//!
//! [`blender`] finds the channels near a sample, [`segment`] holds one, and [`blend`] is the arithmetic.

mod blend;
mod blender;
mod segment;

pub(super) use self::blender::Blender;

/// The most that the warp moves a sample along each axis, in tiles.
pub(super) const MAX_WARP: f32 = 16.0;
/// The distance from the bank that stands for no river at all.
pub(super) const NO_RIVER: f32 = 50.0;
/// The least flow that makes a river.
const LEAST_FLOW: f32 = 0.04;
/// A river's width in tiles, and what the root of its flow adds.
const WIDTH: f32 = 1.0;
const WIDTH_BY_FLOW: f32 = 2.6;
/// The number of planes in [`Valleys`].
const PLANES: usize = 10;

/// The width of a river, or 0 if its flow is too little to run.
pub(super) fn width(flow: f32) -> f32 {
    if flow < LEAST_FLOW { 0.0 } else { WIDTH + WIDTH_BY_FLOW * libm::sqrtf(flow) }
}

/// What the channels say about each of `N` samples.
pub(super) struct Valleys<const N: usize> {
    /// The mean elevation of the channels nearby.
    pub(super) floor: [f32; N],
    /// The root of the mean squared distance from them.
    pub(super) distance: [f32; N],
    /// The slope of the hillsides.
    pub(super) steepness: [f32; N],
    /// Which way is uphill, as x and y, at a length of up to about 1.
    pub(super) uphill: [[f32; N]; 2],
    /// The distance from the nearest river's bank: negative in the river, and at most [`NO_RIVER`].
    pub(super) bank: [f32; N],
    /// That river's elevation and half its width. On land they are blended from the rivers nearby.
    pub(super) river_level: [f32; N],
    pub(super) half_width: [f32; N],
    /// The surface of a lake nearby, or 0.
    pub(super) lake_level: [f32; N],
    /// The share of the weight that belongs to channels which end in a lake.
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
        lake_level: [0.0; N],
        lake_share: [0.0; N],
    };

    /// In the order of the fields.
    #[inline(always)]
    fn planes(&mut self) -> [&mut [f32; N]; PLANES] {
        let Self { floor, distance, steepness, uphill: [x, y], bank, river_level, half_width, lake_level, lake_share } =
            self;
        [floor, distance, steepness, x, y, bank, river_level, half_width, lake_level, lake_share]
    }
}
