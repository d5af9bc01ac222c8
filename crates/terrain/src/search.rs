//! Finding structures and biomes without making the ground in between.

use core::cell::Cell;

use crate::error::check_range;
use crate::rect::Rect;
use crate::sheet::Stage;
use crate::window::Window;
use crate::{Building, Id, Reader, TerrainError};

/// The most cells or samples from the start of a search to its rim, so that a search for nothing ends.
const MAX_STEPS: f64 = 2048.0;
/// The side of a block of samples.
const BLOCK: usize = 16;

/// The best find so far. Of two at one distance the upper wins, and then the left.
struct Nearest {
    from: [i64; 2],
    /// The squared distance, y and x.
    best: Cell<(u128, i64, i64)>,
}

impl Nearest {
    fn new(from: [i32; 2], radius: u32) -> Self {
        Self { from: from.map(i64::from), best: Cell::new((u128::from(radius).pow(2), i64::MAX, 0)) }
    }

    fn rank(&self, [x, y]: [i64; 2]) -> (u128, i64, i64) {
        (u128::from(x.abs_diff(self.from[0])).pow(2) + u128::from(y.abs_diff(self.from[1])).pow(2), y, x)
    }

    fn would_take(&self, place: [i64; 2]) -> bool {
        self.rank(place) < self.best.get() && Rect::point(place).is_in_world()
    }

    fn offer(&self, place: [i64; 2]) -> bool {
        self.would_take(place).then(|| self.best.set(self.rank(place))).is_some()
    }

    fn place(&self) -> Option<[i64; 2]> {
        let (_, y, x) = self.best.get();
        (y != i64::MAX).then_some([x, y])
    }

    /// Squares of a side in rings around the start, for as long as they could hold something nearer.
    fn squares(&self, side: i64) -> impl Iterator<Item = Rect> {
        let rings =
            (0..).take_while(move |&ring: &i64| (((ring - 1).max(0) * side) as u128).pow(2) <= self.best.get().0);
        let indices = rings.flat_map(|ring| {
            let columns = move |y: i64| (-ring..=ring).step_by(if y.abs() == ring { 1 } else { 2 * ring as usize });
            (-ring..=ring).flat_map(move |y| columns(y).map(move |x| [x, y]))
        });
        let squares = indices.map(move |index| {
            Rect::new([0, 1].map(|axis| self.from[axis] + index[axis] * side - side / 2), [side as u32; 2])
        });
        squares.filter(|square| {
            self.rank([0, 1].map(|n| self.from[n].clamp(square.min[n], square.max[n]))).0 <= self.best.get().0
        })
    }
}

impl Reader {
    /// The structure of one name whose top left corner is nearest to `from`, if one is within `radius` tiles.
    ///
    /// Only the ground under candidates is made.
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
        let (nearest, mut found, (mut survey, _)) = (Nearest::new(from, radius), None, self.scratch.survey(world));
        let mut offer = |site: &crate::structures::Site| {
            if nearest.offer(site.rect.min) {
                found = Some(world.structures.building(site));
            }
        };
        survey.fixed(kind).for_each(&mut offer);
        for square in side.into_iter().flat_map(|side| nearest.squares(4 * side)) {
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
    /// are dear: 32 steps of 1024 tiles take about 0.4 s, and twice the radius takes four times as long.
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
        let (nearest, mut stride) = (Nearest::new(from, radius), i64::from(step));
        let mut scan = |origin, stride| {
            let window = Window { origin, size: [BLOCK; 2], stride };
            let biomes = &self.scratch.make(world, window, Stage::Biome).biome[..window.len()];
            for (n, _) in biomes.iter().enumerate().filter(|&(_, &found)| found == biome.raw()) {
                nearest.offer(window.place([n % BLOCK, n / BLOCK]));
            }
        };
        nearest.squares(BLOCK as i64 * stride).for_each(|square| scan(square.min, stride));
        while let Some(place) = nearest.place().filter(|_| stride > 1) {
            stride = (stride + 3) / 4;
            scan(place.map(|at| at - BLOCK as i64 / 2 * stride), stride);
        }
        Ok(nearest.place().map(|place| place.map(|at| at as i32)))
    }
}
