//! The fine shape of the ground: gullies, bumps, the ledges of mesas, and dunes.

use super::{PLANE, Piece};
use crate::gullies::{self, Octave, length};
use crate::math::{clamp, ease, lerp, max, min, round, vectorized};

/// Each with the side of its cells, in tiles.
const OCTAVES: [(i64, Octave); 5] = [
    (84, Octave { axis: [11, 5], power: 10, depth: 6.5 }),
    (39, Octave { axis: [5, 12], power: 9, depth: 3.1 }),
    (18, Octave { axis: [7, 12], power: 8, depth: 1.3 }),
    (9, Octave { axis: [11, 9], power: 7, depth: 0.5 }),
    (4, Octave { axis: [14, 3], power: 6, depth: 0.17 }),
];
/// The slopes at which gullies start, and have their full depth.
const GULLIED: [f32; 2] = [0.02, 0.75];
/// The height of bumps on flat land, and what a slope of 1 adds.
const BUMP_HEIGHT: f32 = 0.55;
const BUMP_HEIGHT_BY_SLOPE: f32 = 1.6;
/// The height of one bed of rock in a mesa.
const LEDGE: f32 = 21.0;
/// Dunes lie across this direction, `DUNE_PERIOD` over its length apart, which is 78 tiles.
const WIND: [u32; 2] = [12, 5];
const DUNE_PERIOD: u32 = 1024;
const DUNE_HEIGHT: f32 = 11.0;
/// The share of a dune that faces the wind. The rest is its steep lee.
const WINDWARD: f32 = 0.72;

/// Adds the detail to `piece.ground`, and writes `slope` and `gullies`. Gullies under `finest` tiles are left out.
pub(super) fn add(salt: u32, erosion: f32, finest: i64, len: usize, piece: &mut Piece) {
    let len = len.min(PLANE);
    vectorized!(for n in 0..len {
        let slope = length(piece.uphill[0][n], piece.uphill[1][n]);
        piece.slope[n] = slope;
        // Only the direction steers the gullies, but it must fade where the ground has no way down.
        let steering = 1.0 / (slope + 0.12);
        piece.uphill[0][n] *= steering;
        piece.uphill[1][n] *= steering;
        piece.gullies[n] = 0.0;
    });
    for (_, octave) in OCTAVES.into_iter().filter(|&(side, _)| side >= finest) {
        let [up_x, up_y] = &mut piece.uphill;
        let tiles = [&piece.tiles[0][..len], &piece.tiles[1][..len]];
        gullies::add(octave, salt, tiles, up_x, up_y, &mut piece.gullies);
    }
    vectorized!(for n in 0..len {
        shape(erosion, piece, n);
    });
}

#[inline(always)]
fn shape(erosion: f32, piece: &mut Piece, n: usize) {
    let ground = piece.ground[n];
    let slope = piece.slope[n];
    let bump = piece.bumps[n];
    let mesa = piece.land.mesa[n];
    let dunes = piece.land.dunes[n];

    // 1. Roughen it. Near sea level that fades, or every coast would be a field of puddles.
    let gullied = clamp((slope - GULLIED[0]) * (1.0 / (GULLIED[1] - GULLIED[0])), 0.0, 1.0);
    let rough = erosion * gullied * piece.gullies[n] + bump * (BUMP_HEIGHT + BUMP_HEIGHT_BY_SLOPE * min(slope, 1.0));
    let most = 0.8 * ground.abs() + 0.05;
    let rough = rough * (1.0 - dunes);
    let ground = ground + rough * most / (most + 0.6 * rough.abs());

    // 2. Hard beds of rock stand as cliffs, with a ledge on each.
    let beds = ground * (1.0 / LEDGE);
    let bed = round(beds);
    let stepped = LEDGE * (bed + lerp(beds - bed, ease(beds - bed, -0.16, 0.16) - 0.5, 0.8));
    let ground = lerp(ground, stepped, mesa * ease(ground, 2.0, 10.0) * ease(slope, 0.04, 0.25));

    // 3. Dunes are waves that lean with the wind, bent and broken by noise.
    let downwind = piece.tiles[0][n].wrapping_mul(WIND[0]).wrapping_add(piece.tiles[1][n].wrapping_mul(WIND[1]));
    let turns = (downwind % DUNE_PERIOD) as i32 as f32 * (1.0 / DUNE_PERIOD as f32);
    let turns = turns + 0.62 * piece.wander[n] + 1.3 * piece.land.swell[n];
    let across = turns - round(turns) + 0.5;
    let up = min(across * (1.0 / WINDWARD), (1.0 - across) * (1.0 / (1.0 - WINDWARD)));
    let size = max(0.7 + 0.75 * piece.land.swell[n] - 0.5 * piece.wander[n], 0.1);
    piece.ground[n] = ground + dunes * DUNE_HEIGHT * size * up * up * (2.0 - up);
}
