//! Rivers as lines.

use super::LandscapeModel;
use super::network::{FINEST, Index, Node, UNIT};
use super::relief::to_height;
use super::valleys::{MAX_WARP, width};
use crate::math::per_axis;
use crate::rect::Rect;
use crate::{Reader, Region, TerrainError};

/// The positions in a reach's course.
const POINTS: usize = 9;
/// More than half the width of the widest river, in tiles.
const WIDTH_MARGIN: i64 = 20;
/// Undoing the warp: the most steps, the share of the miss that each makes up, and the miss that is close enough.
const MAX_UNWARP_STEPS: usize = 64;
const UNWARP_DAMPING: f64 = 0.7;
const UNWARP_TOLERANCE: f64 = 0.01;

/// A stretch of river, about 80 tiles long in the first landscape and up to 300 in the second.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Reach {
    /// Its width in tiles. The next reach is at least as wide.
    pub width: f32,
    /// The height of the water at its upper and its lower end. The next reach starts at the second.
    pub levels: [f32; 2],
    /// Whether it ends in the sea or a lake. In the second landscape a river goes on through a lake that spills.
    pub is_mouth: bool,
    pub(crate) way: Way,
}

/// Where a reach lies, and what follows it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Way {
    /// The positions of its two nodes, and the index of the lower.
    First { ends: [[i64; 2]; 2], next: Index },
    #[cfg(feature = "edition-2")]
    Second { course: [[f64; 2]; POINTS], next: Option<crate::second::Link> },
}

impl Reach {
    /// The reach of a channel, unless that is dry or starts under water. `index` is the upper node's.
    fn new(index: Index, upper: &Node, lower: &Node) -> Option<Self> {
        let reach = Self {
            width: width(upper.flow),
            // A mouth ends at the surface, not on the bed.
            levels: [to_height(upper.elevation), to_height(lower.elevation.max(lower.lake_level))],
            is_mouth: lower.is_submerged(),
            way: Way::First { ends: [upper.position, lower.position], next: upper.downstream(index)? },
        };
        (reach.width > 0.0 && !upper.is_submerged()).then_some(reach)
    }

    /// The middle of the river, a share of the way down.
    fn point(ends: [[i64; 2]; 2], model: &LandscapeModel, share: f64) -> [f64; 2] {
        let [from, to] = ends.map(|end| per_axis(|axis| end[axis] as f64 / UNIT as f64));
        let target = per_axis(|axis| from[axis] + (to[axis] - from[axis]) * share);
        // The river shows at the place that the warp moves onto `target`. The warp's slope is below 1, so stepping
        // towards that place converges.
        let mut place = target;
        for _ in 0..MAX_UNWARP_STEPS {
            let miss =
                per_axis(|axis| target[axis] - place[axis] - f64::from(model.warp[axis].sample(place) * MAX_WARP));
            if miss[0].abs() + miss[1].abs() < UNWARP_TOLERANCE {
                break;
            }
            place = per_axis(|axis| place[axis] + UNWARP_DAMPING * miss[axis]);
        }
        place
    }
}

impl Reader {
    /// Visits each reach of river that lies in a region, from its first sample to its last, and some that pass near.
    ///
    /// The time goes with the area, whatever the stride. Only a landscape has rivers, and not with height only.
    ///
    /// ```
    /// use lite_terrain::{Config, Region, Terrain};
    ///
    /// let mut reader = Terrain::new(&Config::default().with_seed(1))?.reader();
    /// let mut reaches = Vec::new();
    /// reader.rivers(Region::new([-5200, -600], [500, 500]), |reach| reaches.push(reach))?;
    ///
    /// // Follow one down to the sea or a lake.
    /// let last = std::iter::successors(Some(reaches[0]), |reach| reader.downstream(reach)).last();
    /// assert!(last.is_some_and(|reach| reach.is_mouth));
    /// # Ok::<(), lite_terrain::TerrainError>(())
    /// ```
    ///
    /// # Errors
    /// Fails if the stride is 0, or the region reaches past the edge of the world.
    pub fn rivers(&mut self, region: Region, mut visit: impl FnMut(Reach)) -> Result<(), TerrainError> {
        #[cfg(feature = "edition-2")]
        if let (Some(model), Some(scratch)) = (self.terrain.0.ground.second(), &mut self.scratch.ground.second) {
            let rect = region.window()?.bounds();
            if region.count() > 0 && !self.terrain.is_height_only() {
                model.rivers(scratch, rect, &mut visit);
            }
            return Ok(());
        }
        // A channel outside the region can still show in it, by the warp and by its width.
        let rect = region.window()?.bounds().grown(MAX_WARP as i64 + WIDTH_MARGIN);
        let Some(model) = self.terrain.0.ground.watered_landscape() else { return Ok(()) };
        let Some(scratch) = &mut self.scratch.ground.landscape else { return Ok(()) };
        if region.count() == 0 {
            return Ok(());
        }
        let area = rect.scaled(UNIT);
        model.network(&mut scratch.nodes).channels(&area, &mut |_, index, upper, lower| {
            // The network's search goes by whole cells, so it also finds channels that are further off.
            if Rect::point(upper.position).including(lower.position).meets(&area)
                && let Some(reach) = Reach::new(index, upper, lower)
            {
                visit(reach);
            }
        });
        Ok(())
    }

    /// The reach that follows one of this terrain's, or `None` if that is a mouth.
    pub fn downstream(&mut self, reach: &Reach) -> Option<Reach> {
        match reach.way {
            Way::First { next, .. } => self.reach_from(next),
            #[cfg(feature = "edition-2")]
            Way::Second { next, .. } => {
                let model = self.terrain.0.ground.second().filter(|_| !self.terrain.is_height_only())?;
                model.reach_at(self.scratch.ground.second.as_mut()?, next?)
            }
        }
    }

    /// The reach of the first landscape that starts at a node.
    fn reach_from(&mut self, index: Index) -> Option<Reach> {
        let model = self.terrain.0.ground.watered_landscape()?;
        let mut network = model.network(&mut self.scratch.ground.landscape.as_mut()?.nodes);
        let upper = network.node(FINEST, index);
        let lower = network.node(FINEST, upper.downstream(index)?);
        Reach::new(index, &upper, &lower)
    }
}

impl crate::Terrain {
    /// Nine positions along the middle of one of this terrain's reaches, from its upper end to its lower.
    #[must_use]
    pub fn course(&self, reach: &Reach) -> [[f64; 2]; POINTS] {
        let model = self.0.ground.landscape();
        match reach.way {
            Way::First { ends, .. } => core::array::from_fn(|n| {
                model.map_or([0.0; 2], |model| Reach::point(ends, model, n as f64 / (POINTS - 1) as f64))
            }),
            #[cfg(feature = "edition-2")]
            Way::Second { course, .. } => course,
        }
    }
}
