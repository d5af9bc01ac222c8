use std::fmt;

use lite_automata::{Materials, WorldError, backend};

use super::layout::{Layout, THREADS};
use super::world::Memory;
use crate::{GpuError, GpuWorld};

/// A moment of a [`GpuWorld`], kept on the GPU for undo and rollback. Make as many as the game needs up front, and
/// reuse them.
pub struct GpuSnapshot {
    device: wgpu::Device,
    layout: Layout,
    materials: Materials,
    tick: u64,
    offset: [i32; 2],
    memory: Memory,
}

impl GpuSnapshot {
    /// Takes four bytes a cell of GPU memory, or eight with heat, and records a copy of `world` into it.
    ///
    /// # Errors
    /// Fails if the device is out of memory or lost.
    pub fn new(encoder: &mut wgpu::CommandEncoder, world: &GpuWorld) -> Result<Self, GpuError> {
        let memory = world.gpu().catch(|| Memory::new(world.gpu(), &world.layout))?;
        let (device, materials) = (world.gpu().device.clone(), world.materials().clone());
        let mut snapshot = Self { device, layout: world.layout, materials, tick: 0, offset: [0; 2], memory };
        world.take_snapshot(encoder, &mut snapshot).map(|()| snapshot)
    }

    /// The tick at which it was taken.
    #[must_use]
    pub const fn tick(&self) -> u64 {
        self.tick
    }

    fn check(&self, world: &GpuWorld) -> Result<(), GpuError> {
        if (&self.layout, &self.materials) != (&world.layout, world.materials()) {
            return Err(WorldError::SnapshotMismatch.into());
        }
        world.gpu().check_owns(&self.device)
    }
}

impl GpuWorld {
    /// Records a copy of this moment over `snapshot`.
    ///
    /// # Errors
    /// Fails if the snapshot was made for another size, other options, materials or device, or the device is lost.
    pub fn take_snapshot(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        snapshot: &mut GpuSnapshot,
    ) -> Result<(), GpuError> {
        snapshot.check(self)?;
        copy(encoder, &self.memory, &snapshot.memory);
        (snapshot.tick, snapshot.offset) = (self.tick(), self.model.offset());
        Ok(())
    }

    /// Records going back to the moment of `snapshot`, and clearing the events.
    ///
    /// # Errors
    /// As [`take_snapshot`](Self::take_snapshot).
    pub fn restore(&mut self, encoder: &mut wgpu::CommandEncoder, snapshot: &GpuSnapshot) -> Result<(), GpuError> {
        snapshot.check(self)?;
        copy(encoder, &snapshot.memory, &self.memory);
        let chunks = [self.layout.flag_count().div_ceil(THREADS), 1];
        self.dispatch(encoder, None, &[(&self.simulator.kernels.recheck, chunks)]);
        self.clear_events(encoder);
        backend::set_moment(&mut self.model, snapshot.tick, snapshot.offset);
        Ok(())
    }
}

fn copy(encoder: &mut wgpu::CommandEncoder, from: &Memory, to: &Memory) {
    for (from, to) in [(&from.grid.cells, &to.grid.cells), (&from.grid.temperatures, &to.grid.temperatures)] {
        encoder.copy_texture_to_texture(from.at([0; 2]), to.at([0; 2]), from.texture.size());
    }
    for (from, to) in [(&from.state, &to.state), (&from.debris, &to.debris)] {
        encoder.copy_buffer_to_buffer(from, 0, to, 0, from.size());
    }
}

impl fmt::Debug for GpuSnapshot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GpuSnapshot").field("size", &self.layout.size).field("tick", &self.tick).finish_non_exhaustive()
    }
}
