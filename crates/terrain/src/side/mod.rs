//! The endless side view.

mod first;
mod land;
mod layer;
mod options;
#[cfg(feature = "edition-2")]
mod second;

use alloc::vec::Vec;

use lite_noise::Noise2;

use self::first::First;
use self::land::{Bare, EXPOSED, Land};
pub use self::layer::Layer;
pub use self::options::{Pocket, SideOptions};
#[cfg(feature = "edition-2")]
pub use self::second::{Room, RoomSite, SideBiome};
use crate::chance::Dice;
use crate::error::check_length;
use crate::math::{fbm, noise, per_axis};
use crate::window::Window;
use crate::{Region, TerrainError};

/// The cells that are made at once, on the stack.
const PIECE: [usize; 2] = [62, 46];
/// With a border of one cell.
const WIDTH: usize = PIECE[0] + 2;
const AREA: usize = WIDTH * (PIECE[1] + 2);
const NEIGHBORS: [[i64; 2]; 8] = [[-1, -1], [0, -1], [1, -1], [-1, 0], [1, 0], [-1, 1], [0, 1], [1, 1]];

/// A pocket is where its noise is above this, less the share of it that is the pocket's `amount`.
const POCKET_THRESHOLD: f32 = 0.8;

/// An endless slice through hills, strata, caves and pockets, for games that are seen from the side. Its y runs up.
///
/// A cell is a pure function of options, seed and place. It needs no reader, and threads can share it.
///
/// ```
/// use lite_terrain::{Layer, Region, SideOptions, SideView};
///
/// let view = SideView::new(7, &SideOptions::default())?;
/// assert_eq!(view.layer([0, view.ground(0) + 1]), Layer::SKY);
///
/// let mut layers = vec![Layer::SKY; 64 * 64];
/// view.fill(Region::new([0, -200], [64, 64]), &mut layers)?;
/// assert_eq!(layers[0], view.layer([0, -200]));
/// # Ok::<(), lite_terrain::TerrainError>(())
/// ```
///
/// # Caves in the second edition
///
/// A box of [`clearance`](SideOptions::clearance) can slide from the sky to every cavern, and through every room. Some
/// tunnels make loops, but two caves may be joined only by way of the sky, and the way out can lie far to one side.
/// Most tunnels slope by less than 45°; some are too steep to walk up.
#[derive(Clone, Debug)]
pub struct SideView {
    land: Land,
    first: First,
    /// If it is there, it takes the place of the first.
    #[cfg(feature = "edition-2")]
    second: Option<second::Second>,
    pockets: Vec<Noise2>,
}

impl SideView {
    /// Checks the options once.
    ///
    /// # Errors
    /// Fails if an option is NaN or out of range, or a biome or a room is wrong.
    pub fn new(seed: u64, options: &SideOptions) -> Result<Self, TerrainError> {
        options.check()?;
        let dice = Dice(seed).named("side view");
        // Each noise has a channel of its own. The pockets take those from 6 on.
        let lenses = |(pocket, channel): (&Pocket, u32)| noise(dice.0, channel, fbm((pocket.size * 3.0).into(), 2));
        Ok(Self {
            land: Land::new(dice, options),
            first: First::new(dice, options),
            #[cfg(feature = "edition-2")]
            second: (options.edition == 2).then(|| second::Second::new(dice, options)).transpose()?,
            pockets: options.pockets.iter().zip(6..).map(lenses).collect(),
        })
    }

    /// The y of the topmost cell of a column that is not sky. It is a cave where one breaks the surface.
    #[must_use]
    pub fn ground(&self, x: i32) -> i32 {
        self.top(x.into())
    }

    fn top(&self, x: i64) -> i32 {
        #[cfg(feature = "edition-2")]
        if let Some(second) = &self.second {
            return second.top(&self.land, x);
        }
        First::top(&self.land, x)
    }

    /// One cell. [`fill`](Self::fill) is far quicker for many.
    #[must_use]
    pub fn layer(&self, place: [i32; 2]) -> Layer {
        let mut layer = [Layer::SKY];
        self.fill_piece(Window::new(place.map(i64::from), [1, 1]), 1, &mut layer);
        layer[0]
    }

    /// Writes a region, lowest row first, without allocating.
    ///
    /// # Errors
    /// Fails if the stride is 0, the region reaches past the limits of an `i32`, or `layers` does not hold exactly one
    /// value for each sample. It is then untouched.
    pub fn fill(&self, region: Region, layers: &mut [Layer]) -> Result<(), TerrainError> {
        let window = region.window()?;
        check_length("layers", region.count(), layers.len())?;
        for ([x, y], piece) in window.parts(PIECE).take(layers.len()) {
            self.fill_piece(piece, window.size[0], &mut layers[y * window.size[0] + x..]);
        }
        Ok(())
    }

    /// Writes at most a [`PIECE`] to the start of `layers`, whose rows are `pitch` apart.
    fn fill_piece(&self, piece: Window, pitch: usize, layers: &mut [Layer]) {
        // 1. Make everything but the pockets, with a border if the samples are neighbours.
        let [width, height] = piece.size;
        let border = usize::from(piece.stride == 1);
        let moved = |by: [i64; 2]| Window { origin: per_axis(|axis| piece.origin[axis] + by[axis]), ..piece };
        let padded = Window { size: piece.size.map(|side| side + 2 * border), ..moved([-(border as i64); 2]) };
        let mut bare = Bare::sky();
        self.fill_bare(padded, &mut bare);
        let mut sealed = bare.sealed;
        let cells = || (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
        let at = |x: usize, y: usize| (y + border) * padded.size[0] + x + border;
        cells().for_each(|(x, y)| layers[y * pitch + x] = bare.layers[at(x, y)]);
        if self.pockets.is_empty() || cells().all(|(x, y)| sealed[at(x, y)] < 0.0) {
            return;
        }

        // 2. A pocket needs rock on all eight sides, or a liquid would leak. The border shows them. Where the samples
        //    lie apart, each side takes a fill of its own.
        for by in NEIGHBORS {
            if border == 0 {
                self.fill_bare(moved(by), &mut bare);
            }
            // From a sample to this neighbour in `bare`. Without a border `bare` has been moved instead, and this is 0.
            let step = (by[1] as isize * padded.size[0] as isize + by[0] as isize) * border as isize;
            for row in (0..height).map(|y| at(0, y)) {
                for (depth, &is_rock) in
                    sealed[row..][..width].iter_mut().zip(&bare.is_rock[row.wrapping_add_signed(step)..])
                {
                    *depth = if is_rock { *depth } else { EXPOSED };
                }
            }
        }

        // 3. Lay each kind of pocket over the rock that is left.
        let mut lenses = [0.0; AREA];
        for (index, (pocket, noise)) in self.land.options.pockets.iter().zip(&self.pockets).enumerate() {
            sample_flattened(piece, noise, &mut lenses);
            for (x, y) in cells().filter(|&(x, y)| sealed[at(x, y)] >= pocket.min_depth && pocket.amount > 0.0) {
                if lenses[y * width + x] > POCKET_THRESHOLD * (1.0 - pocket.amount) {
                    layers[y * pitch + x] = Layer::pocket(index as u8);
                }
            }
        }
    }

    /// Writes all but the pockets.
    fn fill_bare(&self, piece: Window, bare: &mut Bare) {
        let mut tops = [i64::MIN; WIDTH];
        (0..piece.size[0]).for_each(|x| tops[x] = self.top(piece.place([x, 0])[0]).into());
        // A piece that is all sky needs no more noise.
        if tops.iter().all(|&top| top < piece.origin[1]) {
            *bare = Bare::sky();
            return;
        }
        #[cfg(feature = "edition-2")]
        if let Some(second) = &self.second {
            return second.fill_bare(&self.land, piece, &tops, bare);
        }
        self.first.fill_bare(&self.land, piece, &tops, bare);
    }
}

/// Caves and pockets are twice as wide as high: their rows lie twice as far apart in the noise.
fn sample_flattened(piece: Window, noise: &Noise2, out: &mut [f32; AREA]) {
    for (y, row) in out.chunks_mut(piece.size[0]).take(piece.size[1]).enumerate() {
        let [left, y] = piece.place([0, y]);
        Window { origin: [left, 2 * y], size: [piece.size[0], 1], ..piece }.sample(noise, row);
    }
}
