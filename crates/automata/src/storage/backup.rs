//! The copy of the grid in a snapshot. Taking and restoring it copy only the chunks that differ.

use super::{Grid, Presence, Storage};

/// Each chunk of the copy has the revision at which the world last equalled it.
#[derive(Clone)]
pub(crate) struct Backup {
    grid: Grid,
    presence: Presence,
}

impl Storage {
    pub(crate) fn new_backup(&self) -> Backup {
        Backup { grid: self.grid.clone(), presence: self.presence.clone() }
    }

    /// `is_own` says that the backup was last taken from this very storage, so that revisions can be compared.
    pub(crate) fn back_up(&self, backup: &mut Backup, is_own: bool) {
        for (index, chunk) in self.grid.chunks.iter().enumerate() {
            if !is_own || chunk.revision() != backup.grid.chunks[index].revision() {
                backup.grid.copy_chunk_from(&self.grid, index);
            }
            #[cfg(feature = "air")]
            backup.grid.copy_air_from(&self.grid, index);
            backup.grid.chunks[index] = *chunk;
        }
        backup.presence.clone_from(&self.presence);
    }

    /// `is_own` is as for [`back_up`](Self::back_up).
    pub(crate) fn restore(&mut self, backup: &Backup, is_own: bool) {
        for (index, kept) in backup.grid.chunks.iter().enumerate() {
            if !is_own || self.grid.chunks[index].revision() != kept.revision() {
                self.grid.copy_chunk_from(&backup.grid, index);
                // Going back is a change too: revisions only ever rise.
                self.grid.chunks[index].mark_all_changed();
            }
            #[cfg(feature = "air")]
            self.grid.copy_air_from(&backup.grid, index);
            self.grid.chunks[index].restore(kept);
        }
        self.presence.include(&backup.presence);
    }
}

impl Grid {
    /// Revisions do not count the air. But it is still in a chunk that sleeps, so that need not be copied.
    #[cfg(feature = "air")]
    fn copy_air_from(&mut self, source: &Self, index: usize) {
        self.air.prevailing = source.air.prevailing;
        if self.air.is_on() && (self.chunks[index].is_awake() || source.chunks[index].is_awake()) {
            self.air.copy_chunk_from(&source.air, source.chunk_of(index));
        }
    }

    /// Copies the cells and planes of the chunk at `index` in `chunks`, from a grid of the same size and options.
    fn copy_chunk_from(&mut self, source: &Self, index: usize) {
        let lines = self.lines_of(self.chunk_of(index));
        self.lines[lines.clone()].copy_from_slice(&source.lines[lines.clone()]);
        for (plane, values) in self.planes.iter_mut().filter(|(_, values)| !values.is_empty()) {
            values[lines.clone()].copy_from_slice(&source.plane(plane)[lines.clone()]);
        }
    }
}
