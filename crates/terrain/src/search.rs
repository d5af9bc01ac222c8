//! Finding structures and biomes without making the ground in between.

use core::cell::Cell;

use crate::error::check_range;
use crate::math::per_axis;
use crate::rect::Rect;
use crate::sheet::Stage;
use crate::window::Window;
use crate::{Building, Id, Reader, TerrainError};

/// The most cells or samples from the start of a search to its rim, so that a search for nothing ends.
pub(crate) const MAX_STEPS: f64 = 2048.0;
/// The side of a block of samples.
pub(crate) const BLOCK: usize = 16;
/// The side, in cells, of the squares in which a structure is looked for.
const CELLS_IN_SQUARE: i64 = 4;
/// How many times finer each scan is that closes in on a biome. A block still covers the last step on every side.
const REFINEMENT: i64 = 4;

/// Orders places from the best. Of two at one distance the upper wins, and then the left.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Rank {
    squared_distance: u128,
    y: i64,
    x: i64,
}

/// The best find so far.
pub(crate) struct Nearest {
    from: [i64; 2],
    /// In a `Cell`, so that [`Self::squares`] sees it improve while it runs.
    best: Cell<Rank>,
}

impl Nearest {
    /// The `y` of the best while nothing is found. It loses to any place at exactly the radius.
    const NOWHERE: i64 = i64::MAX;

    pub(crate) fn new(from: [i32; 2], radius: u32) -> Self {
        let rim = Rank { squared_distance: u128::from(radius).pow(2), y: Self::NOWHERE, x: 0 };
        Self { from: from.map(i64::from), best: Cell::new(rim) }
    }

    pub(crate) fn rank(&self, [x, y]: [i64; 2]) -> Rank {
        let dx = u128::from(x.abs_diff(self.from[0]));
        let dy = u128::from(y.abs_diff(self.from[1]));
        Rank { squared_distance: dx.pow(2) + dy.pow(2), y, x }
    }

    pub(crate) fn would_take(&self, place: [i64; 2]) -> bool {
        self.rank(place) < self.best.get() && Rect::point(place).is_in_world()
    }

    /// Keeps a place if it is the best so far, and tells whether it is.
    pub(crate) fn offer(&self, place: [i64; 2]) -> bool {
        let is_better = self.would_take(place);
        if is_better {
            self.best.set(self.rank(place));
        }
        is_better
    }

    pub(crate) fn place(&self) -> Option<[i64; 2]> {
        let Rank { x, y, .. } = self.best.get();
        (y != Self::NOWHERE).then_some([x, y])
    }

    /// Squares of a side in rings around the start, for as long as they could hold something nearer.
    pub(crate) fn squares(&self, side: i64) -> impl Iterator<Item = Rect> {
        let rings = (0..).take_while(move |&ring: &i64| {
            let least_distance = ((ring - 1).max(0) * side) as u128;
            least_distance.pow(2) <= self.best.get().squared_distance
        });
        let indices = rings.flat_map(|ring| {
            // A ring has all of its first and last rows, and only the two ends of those between.
            let columns = move |y: i64| (-ring..=ring).step_by(if y.abs() == ring { 1 } else { 2 * ring as usize });
            (-ring..=ring).flat_map(move |y| columns(y).map(move |x| [x, y]))
        });
        let squares = indices.map(move |index| {
            Rect::new(per_axis(|axis| self.from[axis] + index[axis] * side - side / 2), [side as u32; 2])
        });
        // A ring's corners can be out of reach while its sides are not.
        squares.filter(|square| {
            let nearest_tile = per_axis(|axis| self.from[axis].clamp(square.min[axis], square.max[axis]));
            self.rank(nearest_tile).squared_distance <= self.best.get().squared_distance
        })
    }
}

impl Reader {
    /// The structure of one name whose top left corner is nearest to `from`, if one is within `radius` tiles.
    ///
    /// The answer is exact. It is quick, as the search makes only the ground under possible sites.
    ///
    /// ```
    /// use lite_terrain::{Config, Terrain};
    ///
    /// let terrain = Terrain::new(&Config::default().with_seed(1))?;
    /// let village = terrain.id("village").unwrap();
    /// let mut reader = terrain.reader();
    /// let nearest = reader.nearest_structure(village, [0, 0], 20_000)?.expect("there is a village");
    /// assert_eq!(reader.tile(nearest.origin).structure, Some(village));
    /// # Ok::<(), lite_terrain::TerrainError>(())
    /// ```
    ///
    /// # Errors
    /// Fails if `structure` is not one, or `radius` is more than 2048 times the distance between its candidates.
    pub fn nearest_structure(
        &mut self,
        structure: Id,
        from: [i32; 2],
        radius: u32,
    ) -> Result<Option<Building>, TerrainError> {
        let world = &*self.terrain.0;
        let kind = world.structures.kind_of(structure).ok_or(TerrainError::WrongId { expected: "structure" })?;
        let side = world.structures.cell_side(kind);
        check_range("the radius", radius, [0.0, side.map_or(f64::MAX, |side| side as f64 * MAX_STEPS)])?;
        if world.ground.height_only {
            return Ok(None);
        }
        let nearest = Nearest::new(from, radius);
        let mut found = None;
        let (mut survey, _) = self.scratch.survey(world);
        let mut offer = |site: &crate::structures::Site| {
            if nearest.offer(site.rect.min) {
                found = Some(world.structures.building(site));
            }
        };
        // Placements come first, as a near one shortens the search.
        survey.fixed(kind).for_each(&mut offer);
        for square in side.into_iter().flat_map(|side| nearest.squares(CELLS_IN_SQUARE * side)) {
            // A site counts in the square that holds its corner, and its ground is made only if it would win.
            survey.each(
                kind,
                square,
                |corner| square.holds(&Rect::point(corner)) && nearest.would_take(corner),
                &mut offer,
            );
        }
        Ok(found)
    }

    /// A tile of a biome near `from`, if one is found within `radius` tiles.
    ///
    /// The search looks at every `step`th tile each way, takes the nearest match, and closes in from there. With a step
    /// of 1 that is the nearest tile; with more it may miss a patch that is narrower than the step.
    ///
    /// A search that finds nothing makes every sample within the radius, and in a landscape samples that lie far apart
    /// are slow: 32 steps of 1024 tiles take about 0.4 s, and twice the radius takes four times as long.
    ///
    /// # Errors
    /// Fails if `biome` is not one, `step` is not in `1..=65536`, or `radius` is more than 2048 steps.
    pub fn nearest_biome(
        &mut self,
        biome: Id,
        from: [i32; 2],
        radius: u32,
        step: u32,
    ) -> Result<Option<[i32; 2]>, TerrainError> {
        let world = &*self.terrain.0;
        if biome.index() >= world.ground.biome_count {
            return Err(TerrainError::WrongId { expected: "biome" });
        }
        check_range("the step", step, [1.0, 65_536.0])?;
        check_range("the radius, at this step,", radius, [0.0, f64::from(step) * MAX_STEPS])?;
        if world.ground.height_only {
            return Ok(None);
        }
        let nearest = Nearest::new(from, radius);
        let mut stride = i64::from(step);
        let mut scan = |origin, stride| {
            let window = Window { origin, size: [BLOCK; 2], stride };
            // Structures and roads change no biome, so they are not made.
            let scratch = &mut self.scratch;
            world.ground.fill(&mut scratch.ground, window, Stage::Biome, &mut scratch.sheet);
            #[cfg(feature = "edition-2")]
            scratch.edits.reshape(world, Stage::Biome, &mut scratch.sheet);
            let biomes = &scratch.sheet.biome[..window.len()];
            for (n, _) in biomes.iter().enumerate().filter(|&(_, &found)| found == biome.raw()) {
                nearest.offer(window.place([n % BLOCK, n / BLOCK]));
            }
        };

        // 1. Scan outwards at the caller's step.
        nearest.squares(BLOCK as i64 * stride).for_each(|square| scan(square.min, stride));

        // 2. Scan ever more finely around the best match, down to single tiles.
        while let Some(place) = nearest.place().filter(|_| stride > 1) {
            stride = (stride + REFINEMENT - 1) / REFINEMENT;
            scan(place.map(|at| at - BLOCK as i64 / 2 * stride), stride);
        }
        Ok(nearest.place().map(|place| place.map(|at| at as i32)))
    }
}
