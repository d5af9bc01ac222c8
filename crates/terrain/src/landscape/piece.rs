//! The working planes that the steps of the landscape hand to each other.

use alloc::boxed::Box;

use super::valleys::Valleys;

/// The columns and rows of samples that are made at once.
pub(super) const PIECE: [usize; 2] = [64, 64];
/// The length of a piece's planes. The excess keeps them from sharing the same sets of the processor's cache.
pub(super) const PADDED: usize = PIECE[0] * PIECE[1] + 80;

/// One value for each sample in every plane, row by row. The planes are listed in the order in which they are written.
#[repr(align(64))]
pub(super) struct Piece {
    /// The low bits of each sample's x and y.
    pub(super) tiles: [[u32; PADDED]; 2],
    /// How far the sample is moved along x and y before it looks for channels, in tiles.
    pub(super) warp: [[f32; PADDED]; 2],
    pub(super) valleys: Valleys<PADDED>,
    /// What erosion adds to a slope of 1, in tiles: negative in a gully, positive on a spur.
    pub(super) gullies: [f32; PADDED],
    /// Fine noise that roughens the ground and the borders of biomes.
    pub(super) bumps: [f32; PADDED],
    /// From -1 to 1, as in a [`Tile`](crate::Tile). So are the planes below.
    pub(super) height: [f32; PADDED],
    pub(super) water_level: [f32; PADDED],
    /// Broad noise that breaks the climate up.
    pub(super) patches: [f32; PADDED],
    pub(super) temperature: [f32; PADDED],
    pub(super) moisture: [f32; PADDED],
    /// Raw ids.
    pub(super) biome: [u16; PADDED],
}

impl Piece {
    pub(super) fn new() -> Box<Self> {
        Box::new(Self {
            tiles: [[0; PADDED]; 2],
            warp: [[0.0; PADDED]; 2],
            valleys: Valleys::ZERO,
            gullies: [0.0; PADDED],
            bumps: [0.0; PADDED],
            height: [0.0; PADDED],
            water_level: [0.0; PADDED],
            patches: [0.0; PADDED],
            temperature: [0.0; PADDED],
            moisture: [0.0; PADDED],
            biome: [0; PADDED],
        })
    }
}
