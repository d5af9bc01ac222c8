//! Moves the grid over the endless world. Plain copies move what stays, and the kernels in `wgsl/shift` do the rest.

use lite_automata::{Chunk, backend};

use super::kernels::{Kernel, THREADS};
use super::layout::air::AirNode;
use super::layout::records::Edit;
use crate::device::extent;
use crate::grid::layers;
use crate::{GpuError, GpuWorld};

/// The pieces of debris that leave land one after another, so a large pool is cut into dispatches of this many. A
/// driver gives up on one that takes seconds, and lavapipe on a thread that loops 65,535 times.
const PIECES_PER_DISPATCH: u32 = 32 * THREADS;

impl GpuWorld {
    /// Records [`World::shift`](lite_automata::World::shift) with a store that keeps nothing: the chunks that leave are
    /// dropped, and those that enter are air at rest. Nothing is read back, and every chunk wakes.
    ///
    /// To keep the chunks that leave, record [`read_cells`](Self::read_cells) before it. Debris that is still in flight
    /// over them is not among those cells. Fill the chunks that enter with [`stamp`](Self::stamp) and
    /// [`stamp_temperatures`](Self::stamp_temperatures) after it.
    ///
    /// # Errors
    /// Fails as on the CPU, or if the device is lost.
    pub fn shift(&mut self, encoder: &mut wgpu::CommandEncoder, by: [i32; 2]) -> Result<(), GpuError> {
        let offset = backend::checked_offset(self.size(), self.offset(), by)?;
        if by == [0; 2] {
            return Ok(());
        }
        // Any further is the same: every chunk leaves.
        let counts = self.layout.chunk_counts().map(u32::cast_signed);
        let by = [0, 1].map(|axis| by[axis].clamp(-counts[axis], counts[axis]));
        let edit = Edit { push: by, center: offset, ..Edit::default() };

        // 1. Debris lands while its chunks are still there.
        self.shift_debris(encoder, edit)?;

        // 2. Move what stays.
        let cells = by.map(|chunks| chunks * Chunk::SIDE as i32);
        let staying = [0, 1].map(|axis| self.size()[axis] - cells[axis].unsigned_abs());
        if !staying.contains(&0) {
            self.move_grid(encoder, cells, staying);
            self.move_air(encoder, by);
        }

        // 3. Clear what enters.
        self.edit_plain(encoder, Kernel::FinishShift, edit)?;
        let tick = self.tick();
        backend::set_moment(&mut self.model, tick, offset);
        Ok(())
    }

    fn shift_debris(&mut self, encoder: &mut wgpu::CommandEncoder, edit: Edit) -> Result<(), GpuError> {
        let capacity = self.options().debris_capacity;
        encoder.clear_buffer(&self.memory.segments, 0, None);
        for first in (0..capacity).step_by(PIECES_PER_DISPATCH as usize) {
            let count = PIECES_PER_DISPATCH.min(capacity - first);
            let edit = Edit { origin: [first.cast_signed(), 0], size: [count, 0], ..edit };
            self.edit_plain(encoder, Kernel::ShiftDebris, edit)?;
        }
        self.run(encoder, &[Kernel::Land, Kernel::CompactDebris]);
        Ok(())
    }

    /// No copy may overlap itself, so each layer goes by way of the spread texture.
    fn move_grid(&self, encoder: &mut wgpu::CommandEncoder, cells: [i32; 2], staying: [u32; 2]) {
        let from = cells.map(|along| along.max(0).unsigned_abs());
        let to = cells.map(|along| along.min(0).unsigned_abs());
        let spare = self.memory.spread_cells.at([0; 2], 0);
        let planes = (0..layers(self.options()).count() as u32).map(|layer| (&self.grid().planes, layer));
        for (texture, layer) in planes.chain([(&self.grid().cells, 0)]) {
            encoder.copy_texture_to_texture(texture.at(from, layer), spare, extent(staying));
            encoder.copy_texture_to_texture(spare, texture.at(to, layer), extent(staying));
        }
    }

    /// The nodes lie row after row, so all move by the same number of bytes. Those that wrap round from the end of one
    /// row to the next arrive in chunks that enter, and are cleared with them.
    fn move_air(&self, encoder: &mut wgpu::CommandEncoder, by: [i32; 2]) {
        if !self.options().air {
            return;
        }
        let nodes_in_row = i64::from(self.layout.nodes().size[0]);
        let nodes_per_chunk = nodes_in_row / i64::from(self.layout.chunk_counts()[0]);
        let nodes = nodes_per_chunk * (i64::from(by[1]) * nodes_in_row + i64::from(by[0]));
        let bytes = nodes * size_of::<AirNode>() as i64;

        let air = &self.memory.contents.air;
        let spare = &self.memory.air_sites;
        let length = air.size() - bytes.unsigned_abs();
        encoder.copy_buffer_to_buffer(air, bytes.max(0).unsigned_abs(), spare, 0, length);
        encoder.copy_buffer_to_buffer(spare, 0, air, bytes.min(0).unsigned_abs(), length);
    }
}
