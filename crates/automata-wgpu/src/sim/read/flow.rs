//! Reading the flow of lifelike liquid.

use lite_automata::backend::{self, Plane};
use lite_automata::{Archetype, Rect, WorldError};

use super::answers::index_in;
use super::copies::{CELLS, Copies, part_of};
use super::decode::{Parts, texels};
use super::{Readback, area_of, refill};
use crate::sim::layout::Layout;
use crate::sim::layout::tables::{MaterialSet, choose, is_chosen};
use crate::{GpuError, GpuWorld};

/// The planes of the speeds, by axis.
const PLANES: [Plane; 2] = [Plane::FlowX, Plane::FlowY];

/// How the liquid in a rectangle of a world flows.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Flow {
    /// The tick at which it was read.
    pub tick: u64,
    /// Where it is.
    pub rect: Rect,
    /// As [`World::flow`](lite_automata::World::flow) gives them, row by row from the bottom, with `[0.0, 0.0]` outside
    /// the world.
    pub speeds: Vec<[f32; 2]>,
    /// The part of the world that was copied.
    copied: Rect,
    liquids: MaterialSet,
    /// What the planes count for one cell a step.
    cell_a_step: f32,
}

impl Flow {
    /// The speed to the right and upward at a place in the world, in cells a step, or `None` outside the rectangle.
    #[must_use]
    pub fn speed(&self, place: [i32; 2]) -> Option<[f32; 2]> {
        self.speeds.get(index_in(self.rect, place)?).copied()
    }

    /// The speed at a column and row of the part that was copied.
    fn speed_mut(&mut self, [column, row]: [usize; 2]) -> Option<&mut [f32; 2]> {
        let [left, bottom] = self.copied.origin;
        self.speeds.get_mut(index_in(self.rect, [left + column as i32, bottom + row as i32])?)
    }
}

impl GpuWorld {
    /// Records a read of the flow in `rect`, any part of which may lie outside the world.
    ///
    /// # Errors
    /// As [`read_cells`](Self::read_cells), or if [waves](lite_automata::WorldOptions::waves) are off.
    pub fn read_flow(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        rect: Rect,
        readback: &mut Readback<Flow>,
    ) -> Result<(), GpuError> {
        if !self.options().waves {
            return Err(WorldError::NoWaves.into());
        }
        let area = area_of(rect)?;
        // A place's left face and its bottom face are kept by its neighbours, so copy those too.
        let copied = self.with_margin(rect, 1);
        let copies = Copies { world: self, buffers: &[], rect: copied, planes: &PLANES };
        readback.reserve(&copies)?;

        let flow = readback.answer.get_or_insert_default();
        flow.tick = self.tick();
        flow.rect = rect;
        flow.copied = copied.unwrap_or_default();
        flow.liquids = choose(self.materials(), |_, material| material.archetype == Archetype::Liquid);
        flow.cell_a_step = backend::field_speed([1.0, 0.0])?[0] as f32;
        refill(&mut flow.speeds, area, [0.0; 2])?;
        readback.request(encoder, &copies, decode);
        Ok(())
    }
}

fn decode(flow: &mut Flow, layout: &Layout, parts: Parts<'_>) {
    let [width, height] = flow.copied.size.map(|side| side as usize);

    // 1. Each face adds its speed to the places on both sides of it. The sums are small whole numbers, and so exact.
    for (axis, plane) in PLANES.into_iter().enumerate() {
        let at_rest = f32::from(plane.at_rest(&layout.options));
        for (before, word) in texels(parts[part_of(plane)], width) {
            let mut after = before;
            after[axis] += 1;
            for place in [before, after].into_iter().filter(|&[x, y]| x < width && y < height) {
                if let Some(sums) = flow.speed_mut(place) {
                    sums[axis] += word as f32 - at_rest;
                }
            }
        }
    }

    // 2. Liquid has the mean of its two faces, and all else no flow.
    let divisor = 2.0 * flow.cell_a_step;
    for (place, word) in texels(parts[CELLS], width) {
        let is_liquid = is_chosen(&flow.liquids, bytemuck::cast::<u32, lite_automata::Cell>(word).material);
        if let Some(speed) = flow.speed_mut(place) {
            *speed = if is_liquid { speed.map(|sum| sum / divisor) } else { [0.0; 2] };
        }
    }
}
