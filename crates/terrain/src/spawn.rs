//! A place to start a game.

use crate::error::check_range;
use crate::search::{BLOCK, MAX_STEPS, Nearest};
use crate::sheet::{Detail, Sheet, Stage};
use crate::terrain::World;
use crate::window::Window;
use crate::{Reader, TerrainError};

/// The distance between the places that are tried, in tiles.
const STEP: i64 = 128;
/// The side of the square of tiles that is searched at each.
const SIDE: usize = 8;
/// The most that the ground rises from the tile to a neighbour, in tiles.
const STEEPEST: f32 = 0.4;

fn is_land(world: &World, sheet: &Sheet, n: usize) -> bool {
    sheet.height[n] > 0.0 && !(world.ground.has_water() && sheet.water_level[n] > sheet.height[n])
}

/// Whether a tile and the eight around it are dry, gentle and empty.
fn is_open(world: &World, sheet: &Sheet, [x, y]: [usize; 2]) -> bool {
    let height = sheet.height[y * SIDE + x];
    (y - 1..=y + 1).flat_map(|y| (x - 1..=x + 1).map(move |x| y * SIDE + x)).all(|n| {
        let is_empty = world.ground.height_only || (sheet.structure[n] == 0 && sheet.entity[n] == 0);
        is_land(world, sheet, n) && is_empty && (sheet.height[n] - height).abs() * world.height_scale <= STEEPEST
    })
}

impl Reader {
    /// A tile near `near` on which a player can stand, if one is found within `radius` tiles. It and the eight around
    /// it are above the sea, dry, nearly level, and free of structures and entities.
    ///
    /// The search tries a place every 128 tiles, so it may miss a smaller island.
    ///
    /// ```
    /// use lite_terrain::{Config, Landscape, Terrain};
    ///
    /// let mut reader = Terrain::new(&Config::default().with_model(Landscape::second()))?.reader();
    /// let start = reader.spawn([0, 0], 50_000)?.expect("there is land");
    /// assert!(reader.tile(start).height > 0.0);
    /// # Ok::<(), lite_terrain::TerrainError>(())
    /// ```
    ///
    /// # Errors
    /// Fails if `radius` is more than 262,144.
    pub fn spawn(&mut self, near: [i32; 2], radius: u32) -> Result<Option<[i32; 2]>, TerrainError> {
        check_range("the radius", radius, [0.0, STEP as f64 * MAX_STEPS])?;
        let world = &*self.terrain.0;
        let nearest = Nearest::new(near, radius);
        for square in nearest.squares(BLOCK as i64 * STEP) {
            // 1. A distant view tells which places are worth a closer look.
            let window = Window { origin: square.min, size: [BLOCK; 2], stride: STEP };
            let sheet = self.scratch.make_in_detail(world, window, Stage::Biome, Detail::Approximate);
            let mut places: [_; BLOCK * BLOCK] = core::array::from_fn(|n| {
                (!is_land(world, sheet, n), nearest.rank(window.place([n % BLOCK, n / BLOCK])), n)
            });
            places.sort_unstable();

            // 2. Look at the tiles there, from the nearest place on.
            for (is_wet, _, n) in places {
                let place = window.place([n % BLOCK, n / BLOCK]);
                if is_wet || !nearest.would_take(place) {
                    continue;
                }
                let tiles = Window::new(place.map(|at| at - SIDE as i64 / 2), [SIDE; 2]);
                let sheet = self.scratch.make(world, tiles, Stage::Entity);
                let inner = (1..SIDE - 1).flat_map(|y| (1..SIDE - 1).map(move |x| [x, y]));
                for tile in inner.filter(|&tile| is_open(world, sheet, tile)) {
                    nearest.offer(tiles.place(tile));
                }
            }
        }
        Ok(nearest.place().map(|place| place.map(|at| at as i32)))
    }
}
