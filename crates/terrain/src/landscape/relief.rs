//! From valleys to heights: hillsides, river beds, flood plains and the rims of lakes.

use super::piece::{PADDED, Piece};
use super::valleys::NO_RIVER;
use crate::math::{clamp, ease, lerp, max, min, vectorized};

/// The elevation that is a height of 1, were peaks and deeps not pressed into the range.
pub(crate) const HEIGHT_SCALE: f32 = 320.0;
/// Heights up to this are in proportion to elevations. All that is higher is pressed into the headroom above it.
const LINEAR_HEIGHT: f32 = 0.7;
const HEADROOM: f32 = 0.3;

/// The distance from the channels at which a hillside passes the elevation of their floor.
const HILLSIDE_OFFSET: f32 = 8.0;
/// The shares of a hillside's height that stand everywhere, and only ashore; and the elevations between the two.
const RELIEF_EVERYWHERE: f32 = 0.25;
const RELIEF_ASHORE: f32 = 0.75;
const RELIEF_FADES_IN: [f32; 2] = [-12.0, 4.0];
/// The height of bumps on flat land, and what a slope of 1 adds.
const BUMP_HEIGHT: f32 = 0.9;
const BUMP_HEIGHT_BY_STEEPNESS: f32 = 0.6;

/// The width of a flood plain on each side, and what it gains for each tile of the river's half width.
const PLAIN_WIDTH: f32 = 8.0;
const PLAIN_WIDTH_BY_RIVER: f32 = 3.5;
const PLAIN_SLOPE: f32 = 0.03;
/// How far a river's bank stands above its water.
const BANK_HEIGHT: f32 = 0.15;
/// How far the middle of its bed lies below the bank, and what each tile of its half width adds.
const BED_DEPTH: f32 = 0.5;
const BED_DEPTH_BY_RIVER: f32 = 0.2;
/// The shallowest water, so that every tile between the banks is wet.
const LEAST_DEPTH: f32 = 0.05;
/// The depth under a lake or the sea at which a river has stopped building banks.
const DROWNED_DEPTH: f32 = 0.5;

/// The share of a lake's channels in a sample's weight above which the lake's water covers it.
const LAKE_EDGE: f32 = 0.15;
/// The shares over which a rim rises outside that edge, and sinks again inside it.
const RIM_RISES: [f32; 2] = [0.0, 0.08];
const RIM_SINKS: [f32; 2] = [0.25, 0.5];
/// How far a rim stands above its lake.
const RIM_HEIGHT: f32 = 0.1;

/// An elevation as a height. The end of the range is approached and never reached, so no peak is cut flat.
#[inline(always)]
pub(super) fn to_height(elevation: f32) -> f32 {
    let size = elevation.abs() * (1.0 / HEIGHT_SCALE);
    let excess = max(size - LINEAR_HEIGHT, 0.0);
    let pressed = min(size, LINEAR_HEIGHT) + HEADROOM * excess / (HEADROOM + excess);
    // Adding 0 turns -0 into 0.
    pressed.copysign(elevation) + 0.0
}

/// Writes the height and the water level of the first `len` samples, from their valleys, gullies and bumps.
///
/// It also turns `valleys.lake_level` into a height, by which the climate tells lakes from rivers.
pub(super) fn shape(erosion: f32, len: usize, piece: &mut Piece) {
    vectorized!(for n in 0..len.min(PADDED) {
        shape_sample(erosion, piece, n);
    });
}

#[inline(always)]
fn shape_sample(erosion: f32, piece: &mut Piece, n: usize) {
    let bank = piece.valleys.bank[n];
    let half_width = piece.valleys.half_width[n];
    let river_level = piece.valleys.river_level[n];
    let lake_level = piece.valleys.lake_level[n];
    let lake_share = piece.valleys.lake_share[n];
    let is_in_river = bank < 0.0;

    // 1. Raise the hills, as if there were no water.
    let land = hillside(erosion, piece, n);

    // 2. Cut the river in. Under still water it only cuts; above it, it also builds its banks.
    let bed = river_bed(bank, half_width, river_level);
    let bed = lerp(min(bed, land), bed, ease(river_level - lake_level, -DROWNED_DEPTH, 0.0));

    // 3. Ease from the river up to the hills. The plain must end where rivers are no longer seen.
    let plain_width = min(PLAIN_WIDTH + PLAIN_WIDTH_BY_RIVER * half_width, NO_RIVER);
    let ground = lerp(bed, land, ease(bank, 0.0, plain_width));

    // 4. Hold a lake in by a rim wherever the land would not. Rivers pass through it.
    let rim = if is_in_river {
        0.0
    } else {
        ease(lake_share, RIM_RISES[0], RIM_RISES[1]) * ease(lake_share, RIM_SINKS[1], RIM_SINKS[0])
    };
    let ground = ground + rim * max(lake_level + RIM_HEIGHT - ground, 0.0);

    // 5. The highest water wins: the sea at 0, a lake or the river. On dry land the water level is the ground's.
    let still_water = if lake_share > LAKE_EDGE { lake_level } else { 0.0 };
    let water = max(if is_in_river { river_level } else { 0.0 }, still_water);
    piece.height[n] = to_height(ground);
    piece.water_level[n] = max(to_height(water), piece.height[n]);
    piece.valleys.lake_level[n] = to_height(still_water);
}

/// The elevation of land that rises with its distance from the channels.
#[inline(always)]
fn hillside(erosion: f32, piece: &Piece, n: usize) -> f32 {
    let floor = piece.valleys.floor[n];
    let bump = piece.bumps[n];
    // The rise on a slope of 1. The sea floor is smoother than the land.
    let rise = piece.valleys.distance[n] - HILLSIDE_OFFSET + erosion * piece.gullies[n];
    let rise = rise * (RELIEF_EVERYWHERE + RELIEF_ASHORE * ease(floor, RELIEF_FADES_IN[0], RELIEF_FADES_IN[1]));
    let relief = piece.valleys.steepness[n] * (rise + BUMP_HEIGHT_BY_STEEPNESS * bump) + BUMP_HEIGHT * bump;
    floor + relief
}

/// The elevation of a river's bed, or of its flood plain, at a distance `bank` outside the water's edge.
#[inline(always)]
fn river_bed(bank: f32, half_width: f32, level: f32) -> f32 {
    // A parabola, from 0 at the bank to 1 in the middle. Where there is no river, the 0.01 avoids dividing by 0.
    let inside = clamp(-bank / (half_width + 0.01), 0.0, 1.0);
    let bed = level + BANK_HEIGHT - (BED_DEPTH + BED_DEPTH_BY_RIVER * half_width) * inside * (2.0 - inside);
    if bank < 0.0 { min(bed, level - LEAST_DEPTH) } else { bed + PLAIN_SLOPE * bank }
}
