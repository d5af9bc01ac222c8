//! Rivers as lines.

use super::network::{FINEST, Node, UNIT};
use super::valleys::{MAX_WARP, width};
use super::{LandscapeModel, to_height};
use crate::rect::Rect;
use crate::{Reader, Region, TerrainError};

const POINTS: usize = 9;

/// A stretch of river, about 80 tiles long.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Reach {
    /// Its width in tiles. The next reach is at least as wide.
    pub width: f32,
    /// The height of the water at its upper and its lower end. The next reach starts at the second.
    pub levels: [f32; 2],
    /// Whether it ends in the sea or a lake.
    pub is_mouth: bool,
    ends: [[i64; 2]; 2],
    next: [i64; 2],
}

impl Reach {
    fn new(index: [i64; 2], from: &Node, to: &Node) -> Option<Self> {
        let reach = Self {
            width: width(from.flow),
            levels: [from.elevation, to.elevation.max(to.lake)].map(to_height),
            is_mouth: to.is_submerged(),
            ends: [from.position, to.position],
            next: from.downstream(index)?,
        };
        (reach.width > 0.0 && !from.is_submerged()).then_some(reach)
    }

    /// The middle of the river, a share of the way down. It undoes the warp, whose slope is below 1.
    fn point(&self, model: &LandscapeModel, share: f64) -> [f64; 2] {
        let [from, to] = self.ends.map(|end| end.map(|at| at as f64 / UNIT as f64));
        let target = [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * share);
        let mut place = target;
        for _ in 0..64 {
            let miss =
                [0, 1].map(|axis| target[axis] - place[axis] - f64::from(model.warp[axis].sample(place) * MAX_WARP));
            if miss[0].abs() + miss[1].abs() < 0.01 {
                break;
            }
            place = [0, 1].map(|axis| place[axis] + 0.7 * miss[axis]);
        }
        place
    }
}

impl Reader {
    /// Visits each reach of river that lies in a region, from its first sample to its last, and some that pass near.
    ///
    /// The time goes with the area, whatever the stride. Only a landscape has rivers, and not with height only.
    ///
    /// # Errors
    /// Fails if the stride is 0, or the region reaches past the edge of the world.
    pub fn rivers(&mut self, region: Region, mut visit: impl FnMut(Reach)) -> Result<(), TerrainError> {
        let rect = region.window()?.bounds().grown(MAX_WARP as i64 + 20);
        if let (Some(model), Some(workshop), 1..) =
            (self.terrain.0.ground.watered_landscape(), &mut self.room.ground.workshop, region.count())
        {
            let area = Rect { min: rect.min.map(|at| at * UNIT), max: rect.max.map(|at| at * UNIT) };
            model.network(&mut workshop.memory).channels(&area, &mut |_, index, from, to| {
                if Rect::point(from.position).including(to.position).meets(&area) {
                    Reach::new(index, from, to).map(&mut visit);
                }
            });
        }
        Ok(())
    }

    /// The reach that follows one of this terrain's, or `None` if that is a mouth.
    pub fn downstream(&mut self, reach: &Reach) -> Option<Reach> {
        let mut network =
            self.terrain.0.ground.watered_landscape()?.network(&mut self.room.ground.workshop.as_mut()?.memory);
        let from = network.node(FINEST, reach.next);
        Reach::new(reach.next, &from, &network.node(FINEST, from.downstream(reach.next)?))
    }
}

impl crate::Terrain {
    /// Nine positions along the middle of one of this terrain's reaches, from its upper end to its lower.
    #[must_use]
    pub fn course(&self, reach: &Reach) -> [[f64; 2]; POINTS] {
        let model = self.0.ground.landscape();
        core::array::from_fn(|n| model.map_or([0.0; 2], |model| reach.point(model, n as f64 / (POINTS - 1) as f64)))
    }
}
