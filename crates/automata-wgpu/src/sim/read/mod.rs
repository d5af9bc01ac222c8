//! Records reads. A [`Readback`] waits for their bytes, and `decode` turns those into answers.

mod answers;
mod copies;
mod decode;
mod flow;
mod readback;
mod wind;

use lite_automata::backend::{self, Plane};
use lite_automata::{Cell, Rect, World, WorldError};

pub use self::answers::{Cells, Events, Summary};
use self::copies::{Copies, Section};
pub use self::flow::Flow;
pub use self::readback::Readback;
pub use self::wind::Wind;
use super::kernels::Kernel;
use super::world::Clipped;
use crate::{GpuError, GpuWorld};

/// Each records a read, whose answer is the world as all that was recorded before has left it.
impl GpuWorld {
    /// Records a read of the state hash and a few counts. Only chunks that were awake since the last are hashed again.
    ///
    /// # Errors
    /// Fails if `readback` is busy, or the device is lost or out of memory.
    pub fn read_summary(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        readback: &mut Readback<Summary>,
    ) -> Result<(), GpuError> {
        let contents = &self.memory.contents;
        let buffers = &[&contents.state, &contents.debris].map(Section::whole);
        let copies = Copies { world: self, buffers, rect: None, planes: &[] };
        readback.reserve(&copies)?;
        readback.answer.get_or_insert_default();
        self.run(encoder, &[Kernel::HashChunks]);
        readback.request(encoder, &copies, decode::summary);
        Ok(())
    }

    /// Records a read of the events. Follow it with [`clear_events`](Self::clear_events) to get each once.
    ///
    /// # Errors
    /// As [`read_summary`](Self::read_summary).
    pub fn read_events(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        readback: &mut Readback<Events>,
    ) -> Result<(), GpuError> {
        let buffers = &[&self.memory.contents.state, &self.memory.events].map(Section::whole);
        let copies = Copies { world: self, buffers, rect: None, planes: &[] };
        readback.reserve(&copies)?;
        // Room for a full list now, so that no later frame allocates.
        let list = &mut readback.answer.get_or_insert_default().events;
        list.clear();
        list.reserve(self.options().event_capacity as usize);
        readback.request(encoder, &copies, decode::events);
        Ok(())
    }

    /// Records a read of the cells and temperatures of `rect`, any part of which may lie outside the world.
    ///
    /// # Errors
    /// As [`read_summary`](Self::read_summary), or if the rectangle has more cells than a world can or than fit in
    /// one of the device's buffers.
    pub fn read_cells(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        rect: Rect,
        readback: &mut Readback<Cells>,
    ) -> Result<(), GpuError> {
        let area = area_of(rect)?;
        let clipped = self.clip(rect);
        let copies = Copies { world: self, buffers: &[], rect: clipped.map(|it| it.inside), planes: &[Plane::Heat] };
        readback.reserve(&copies)?;

        // The answer starts as if all of it were outside the world, and decoding overwrites the rest.
        let region = readback.answer.get_or_insert_default();
        let Clipped { inside, skipped: [left, below] } = clipped.unwrap_or_default();
        region.tick = self.tick();
        region.rect = rect;
        region.width_inside = inside.size[0] as usize;
        region.first_inside = below * rect.size[0] as usize + left;
        refill(&mut region.cells, area, Cell::AIR)?;
        refill(&mut region.temperatures, if self.options().heat { area } else { 0 }, self.options().ambient)?;
        refill(&mut region.ranges, 256, [0, u16::MAX])?;
        for (id, material) in self.materials().iter() {
            let habits = backend::Habits::of(id, material);
            region.ranges[usize::from(id.0)] = [habits.coldest, habits.hottest];
        }
        readback.request(encoder, &copies, decode::cells);
        Ok(())
    }

    /// Records a read of everything, as a new [`World`] that goes on identically. It allocates that world.
    ///
    /// # Errors
    /// As [`read_cells`](Self::read_cells).
    pub fn read_world(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        readback: &mut Readback<World>,
    ) -> Result<(), GpuError> {
        let contents = &self.memory.contents;
        let buffers = &[&contents.state, &contents.debris, &contents.air, &self.memory.events].map(Section::whole);
        let copies = Copies { world: self, buffers, rect: Some(self.bounds()), planes: &Plane::ALL };
        readback.reserve(&copies)?;
        readback.answer = Some(backend::blank_like(&self.model, self.size())?);
        readback.request(encoder, &copies, decode::world);
        Ok(())
    }

    /// Blocks until all that was submitted has run, and gives the world as it then is. A browser lacks it.
    ///
    /// # Errors
    /// As [`read_world`](Self::read_world).
    #[cfg(not(target_family = "wasm"))]
    pub fn to_world(&self) -> Result<World, GpuError> {
        let mut encoder = self.gpu().device.create_command_encoder(&wgpu::CommandEncoderDescriptor::default());
        let mut readback = Readback::new();
        self.read_world(&mut encoder, &mut readback)?;
        self.gpu().queue.submit([encoder.finish()]);
        readback.wait()?;
        readback.take().ok_or(GpuError::NotSubmitted)
    }
}

impl GpuWorld {
    /// The cells of the world that are in `rect`, or within `margin` of those. `None` if no cell of `rect` is in it.
    fn with_margin(&self, rect: Rect, margin: u32) -> Option<Rect> {
        // It is clipped first, because a rectangle far outside could not be widened without an overflow.
        let Rect { origin, size } = self.clip(rect)?.inside;
        let widened = Rect::new(origin.map(|at| at - margin.cast_signed()), size.map(|side| side + 2 * margin));
        Some(self.clip(widened)?.inside)
    }
}

/// Fails if a rectangle has more cells than a world can.
fn area_of(rect: Rect) -> Result<usize, WorldError> {
    let area = u64::from(rect.size[0]) * u64::from(rect.size[1]);
    if area > World::MAX_CELLS { Err(WorldError::Size { size: rect.size }) } else { Ok(area as usize) }
}

fn refill<T: Copy>(list: &mut Vec<T>, length: usize, value: T) -> Result<(), WorldError> {
    list.clear();
    list.try_reserve(length).map_err(|_| WorldError::OutOfMemory)?;
    list.resize(length, value);
    Ok(())
}
