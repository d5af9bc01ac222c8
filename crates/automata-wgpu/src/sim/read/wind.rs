//! Reading the wind.

use lite_automata::{Cell, Rect, WorldError, backend};

use super::answers::index_in;
use super::copies::{BUFFERS, CELLS, Copies, Section};
use super::decode::Parts;
use super::{Readback, area_of, refill};
use crate::device::padded_row;
use crate::sim::layout::Layout;
use crate::sim::layout::air::AirNode;
use crate::sim::layout::tables::{MaterialSet, choose, is_chosen};
use crate::{GpuError, GpuWorld};

/// A place's wind depends on the cells of its node, and on the nodes under that and to its left. This margin has both.
const MARGIN: u32 = 4;

/// The wind in a rectangle of a world.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Wind {
    /// The tick at which it was read.
    pub tick: u64,
    /// Where it is.
    pub rect: Rect,
    /// As [`World::wind`](lite_automata::World::wind) gives them, row by row from the bottom, with `[0.0, 0.0]` outside
    /// the world.
    pub speeds: Vec<[f32; 2]>,
    /// The part of the world whose cells were copied.
    copied: Rect,
    passes_air: MaterialSet,
}

impl Wind {
    /// The speed to the right and upward at a place in the world, in cells a step, or `None` outside the rectangle.
    #[must_use]
    pub fn speed(&self, place: [i32; 2]) -> Option<[f32; 2]> {
        self.speeds.get(index_in(self.rect, place)?).copied()
    }
}

impl GpuWorld {
    /// Records a read of the wind in `rect`, any part of which may lie outside the world. It copies the field in
    /// whole rows, which have a little over a byte for each cell.
    ///
    /// # Errors
    /// As [`read_cells`](Self::read_cells), or if [air](lite_automata::WorldOptions::air) is off.
    pub fn read_wind(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        rect: Rect,
        readback: &mut Readback<Wind>,
    ) -> Result<(), GpuError> {
        if !self.options().air {
            return Err(WorldError::NoAir.into());
        }
        let area = area_of(rect)?;
        let copied = self.with_margin(rect, MARGIN);
        let Rect { origin: [_, lowest], size: [across, rows] } =
            rows_of_nodes(&self.layout, copied.unwrap_or_default());
        let row_bytes = u64::from(across) * size_of::<AirNode>() as u64;
        let start = u64::from(lowest.cast_unsigned()) * row_bytes;
        let air = Section { buffer: &self.memory.contents.air, bytes: start..start + u64::from(rows) * row_bytes };
        let copies = Copies { world: self, buffers: &[air], rect: copied, planes: &[] };
        readback.reserve(&copies)?;

        let wind = readback.answer.get_or_insert_default();
        wind.tick = self.tick();
        wind.rect = rect;
        wind.copied = copied.unwrap_or_default();
        wind.passes_air = choose(self.materials(), |_, material| backend::passes_air(material));
        refill(&mut wind.speeds, area, [0.0; 2])?;
        readback.request(encoder, &copies, decode);
        Ok(())
    }
}

/// The whole rows of nodes that some cells lie in.
fn rows_of_nodes(layout: &Layout, cells: Rect) -> Rect {
    backend::nodes_in(Rect::new([0, cells.origin[1]], [layout.size[0], cells.size[1]]), layout.size)
}

fn decode(wind: &mut Wind, layout: &Layout, parts: Parts<'_>) {
    let Wind { rect, copied, passes_air, .. } = *wind;
    // With its padding, a row of the copy is one of a wider rectangle.
    let padded = Rect::new(copied.origin, [padded_row(copied.size[0]) / size_of::<Cell>() as u32, copied.size[1]]);
    let is_passable = |place| {
        let index = index_in(padded, place).filter(|_| copied.contains(place));
        index.is_some_and(|index| is_chosen(&passes_air, item::<Cell>(parts[CELLS], index).material))
    };
    let nodes = rows_of_nodes(layout, copied);
    let speed = |node, axis: usize| {
        index_in(nodes, node).map_or(0, |index| item::<AirNode>(parts[BUFFERS], index).speeds[axis] as i16)
    };
    for place in copied.places() {
        if let Some(index) = index_in(rect, place) {
            wind.speeds[index] = backend::wind_at(place, is_passable, speed);
        }
    }
}

fn item<T: bytemuck::Pod>(bytes: &[u8], index: usize) -> T {
    bytemuck::pod_read_unaligned(&bytes[index * size_of::<T>()..][..size_of::<T>()])
}
