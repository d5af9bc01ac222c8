//! The first edition of the side view, whose caves are plain noise.

use lite_noise::Noise2;

use super::land::{Bare, EXPOSED, Land};
use super::{AREA, Layer, SideOptions, WIDTH, sample_flattened};
use crate::chance::Dice;
use crate::math::{ease, fbm, noise};
use crate::window::Window;

/// The shares of the relief that hills and crags make, and the values of a hill over which crags appear on it.
const HILL_SHARE: f32 = 0.85;
const CRAG_SHARE: f32 = 0.15;
const CRAGS_FADE_IN: [f32; 2] = [-0.3, 0.4];

/// A tunnel is where its noise is this near to 0, give or take the grain.
const TUNNEL_WIDTH: f32 = 0.06;
const TUNNEL_GRAIN: f32 = 0.03;
/// The depth from which tunnels have their full width. At the surface they have half.
const TUNNEL_FULL_DEPTH: f32 = 40.0;
/// A cavern is where its noise is above this, less so much for each unit of the option `caves`.
const CAVERN_THRESHOLD: f32 = 0.62;
const CAVERN_BY_CAVES: f32 = 0.24;
/// How much higher that threshold is at the surface, and the depth from which it is not.
const CAVERN_SURFACE_PENALTY: f32 = 0.6;
const CAVERN_FULL_DEPTH: f32 = 50.0;

/// The rock left between pockets and tunnels or caverns, in their noise: a fixed part, and one over the caves' spacing.
const TUNNEL_WALL: [f32; 2] = [0.02, 12.0];
const CAVERN_WALL: [f32; 2] = [0.03, 30.0];

#[derive(Clone, Debug)]
pub(super) struct First {
    tunnels: Noise2,
    caverns: Noise2,
}

impl First {
    /// Its noises take the channels 4 and 5.
    pub(super) fn new(dice: Dice, options: &SideOptions) -> Self {
        Self {
            tunnels: noise(dice.0, 4, fbm((options.cave_spacing * 2.0).into(), 3)),
            caverns: noise(dice.0, 5, fbm(options.cave_spacing.into(), 4)),
        }
    }

    pub(super) fn top(land: &Land, x: i64) -> i32 {
        let [hill, crag] = land.hill_and_crag(x);
        let crags_shown = ease(hill, CRAGS_FADE_IN[0], CRAGS_FADE_IN[1]);
        libm::floorf(land.options.relief * (HILL_SHARE * hill + CRAG_SHARE * crag * crags_shown)) as i32
    }

    /// Writes all but the pockets.
    pub(super) fn fill_bare(&self, land: &Land, piece: Window, tops: &[i64; WIDTH], bare: &mut Bare) {
        // 1. Sample the noises.
        let [width, height] = piece.size;
        let options = &land.options;
        let [mut folds, mut grain, mut tunnels, mut caverns] = [[0.0; AREA]; 4];
        piece.sample(&land.folds, &mut folds);
        piece.sample(&land.grain, &mut grain);
        sample_flattened(piece, &self.tunnels, &mut tunnels);
        sample_flattened(piece, &self.caverns, &mut caverns);

        // 2. Work out how far pockets keep from caves and soil. This leaves most of their walls several cells thick.
        let margins = [TUNNEL_WALL, CAVERN_WALL].map(|[fixed, by_spacing]| fixed + by_spacing / options.cave_spacing);
        let shallowest = land.shallowest_pocket();

        // 3. Choose each cell's layer.
        for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
            let n = y * width + x;
            let level = piece.place([x, y])[1];
            let depth = (tops[x] - level) as f32;
            // Both are positive in a cave. Tunnels narrow towards the surface, and caverns keep away from it.
            let narrowing = 0.5 + 0.5 * ease(depth, 0.0, TUNNEL_FULL_DEPTH);
            let tunnel = options.caves * (TUNNEL_WIDTH + TUNNEL_GRAIN * grain[n]) * narrowing - tunnels[n].abs();
            let threshold = CAVERN_THRESHOLD - CAVERN_BY_CAVES * options.caves;
            let cavern = caverns[n] - threshold - CAVERN_SURFACE_PENALTY * ease(depth, CAVERN_FULL_DEPTH, 0.0);
            let is_hollow = |margins: [f32; 2]| options.caves > 0.0 && (tunnel > -margins[0] || cavern > -margins[1]);
            bare.layers[n] = if depth < 0.0 {
                Layer::SKY
            } else if is_hollow([0.0; 2]) {
                Layer::CAVE
            } else {
                let cover = land.cover(depth, grain[n], [Layer::TURF, Layer::SOIL]);
                cover.unwrap_or_else(|| land.rock(level, folds[n], grain[n], &[]))
            };
            bare.is_rock[n] = bare.layers[n] >= Layer::stratum(0);
            bare.sealed[n] = if depth > shallowest && !is_hollow(margins) { depth } else { EXPOSED };
        }
    }
}
