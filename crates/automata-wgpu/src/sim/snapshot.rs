use std::fmt;

use lite_automata::{Materials, WorldError, backend};

use super::kernels::Kernel;
use super::layout::Layout;
use super::memory::Contents;
use crate::{GpuError, GpuWorld};

/// A moment of a [`GpuWorld`], kept on the GPU for undo and rollback. Make as many as the game needs up front, and
/// reuse them.
pub struct GpuSnapshot {
    device: wgpu::Device,
    layout: Layout,
    materials: Materials,
    tick: u64,
    offset: [i32; 2],
    contents: Contents,
}

impl GpuSnapshot {
    /// Takes four bytes a cell of GPU memory, four more with heat and 21 more in a lifelike world, and records a copy of
    /// `world` into it.
    ///
    /// # Errors
    /// Fails if the device is out of memory or lost.
    pub fn new(encoder: &mut wgpu::CommandEncoder, world: &GpuWorld) -> Result<Self, GpuError> {
        let gpu = world.gpu();
        let mut snapshot = Self {
            device: gpu.device.clone(),
            layout: world.layout,
            materials: world.materials().clone(),
            tick: 0,
            offset: [0; 2],
            contents: gpu.catch(|| Contents::new(gpu, &world.layout))?,
        };
        world.take_snapshot(encoder, &mut snapshot)?;
        Ok(snapshot)
    }

    /// The tick at which it was taken.
    #[must_use]
    pub const fn tick(&self) -> u64 {
        self.tick
    }

    fn check(&self, world: &GpuWorld) -> Result<(), GpuError> {
        if self.layout != world.layout || self.materials != *world.materials() {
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
        self.memory.contents.copy_to(encoder, &snapshot.contents, &self.layout);
        snapshot.tick = self.tick();
        snapshot.offset = self.offset();
        Ok(())
    }

    /// Records going back to the moment of `snapshot`, and clearing the events.
    ///
    /// # Errors
    /// As [`take_snapshot`](Self::take_snapshot).
    pub fn restore(&mut self, encoder: &mut wgpu::CommandEncoder, snapshot: &GpuSnapshot) -> Result<(), GpuError> {
        snapshot.check(self)?;
        snapshot.contents.copy_to(encoder, &self.memory.contents, &self.layout);
        self.run(encoder, &[Kernel::Recheck]);
        self.clear_events(encoder);
        backend::set_moment(&mut self.model, snapshot.tick, snapshot.offset);
        Ok(())
    }
}

impl fmt::Debug for GpuSnapshot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GpuSnapshot").field("size", &self.layout.size).field("tick", &self.tick).finish_non_exhaustive()
    }
}
