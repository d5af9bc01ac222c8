use core::fmt;
use core::sync::atomic::{AtomicUsize, Ordering};

use crate::board::Board;
use crate::rules::dice::Moment;
use crate::storage::Backup;
use crate::storage::bounded::Bounded;
use crate::{Debris, Materials, World, WorldError, WorldOptions};

/// Tells one world, with one set of materials, from every other. Chunk revisions can be compared only within it.
pub(crate) struct Identity(pub(crate) usize);

impl Identity {
    pub(crate) fn new() -> Self {
        static NEXT: AtomicUsize = AtomicUsize::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

impl Clone for Identity {
    /// A clone is another world: its revisions soon mean other cells.
    fn clone(&self) -> Self {
        Self::new()
    }
}

/// A moment of a world, for undo and rollback. Make as many as the game needs up front, and reuse them.
///
/// ```
/// use lite_automata::{Snapshot, World, WorldOptions};
///
/// let mut world = World::from_text("s\n.\n.", WorldOptions::default())?;
/// let mut snapshot = Snapshot::new(&world);
/// world.step();
/// world.take_snapshot(&mut snapshot)?;
/// world.step();
/// world.restore(&snapshot)?;
/// assert_eq!((world.tick(), world.to_text().as_str()), (1, ".\ns\n.\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Snapshot {
    /// The world whose revisions `grid` holds.
    taken_from: usize,
    size: [u32; 2],
    options: WorldOptions,
    materials: Materials,
    moment: Moment,
    grid: Backup,
    debris: Bounded<Debris>,
    board: Board,
}

impl Snapshot {
    /// A snapshot of `world` as it is now. It allocates four bytes a cell, six with heat, and 17 in a lifelike world.
    #[must_use]
    pub fn new(world: &World) -> Self {
        Self {
            taken_from: world.identity.0,
            size: world.size,
            options: world.options,
            materials: world.materials.clone(),
            moment: world.moment,
            grid: world.storage.new_backup(),
            debris: world.debris.clone(),
            board: world.board.clone(),
        }
    }

    /// The tick at which it was taken.
    #[must_use]
    pub const fn tick(&self) -> u64 {
        self.moment.tick
    }

    /// Returns whether it was taken from this very world, so that unchanged chunks can be skipped.
    fn check(&self, world: &World) -> Result<bool, WorldError> {
        let is_own = self.taken_from == world.identity.0;
        if is_own || (self.size, &self.options, &self.materials) == (world.size, &world.options, &world.materials) {
            Ok(is_own)
        } else {
            Err(WorldError::SnapshotMismatch)
        }
    }
}

impl World {
    /// Overwrites `snapshot` with this moment, without allocating. It copies only the chunks that have changed since
    /// that snapshot was last taken.
    ///
    /// # Errors
    /// Fails if the snapshot was made for another size, other options or other materials.
    pub fn take_snapshot(&self, snapshot: &mut Snapshot) -> Result<(), WorldError> {
        let is_own = snapshot.check(self)?;
        self.storage.back_up(&mut snapshot.grid, is_own);
        snapshot.debris.items.clone_from(&self.debris.items);
        snapshot.board.copy_from(&self.board);
        snapshot.taken_from = self.identity.0;
        snapshot.moment = self.moment;
        Ok(())
    }

    /// Goes back to the moment of `snapshot`, without allocating, and clears the events. It copies only the chunks
    /// that have changed since.
    ///
    /// # Errors
    /// As [`take_snapshot`](Self::take_snapshot).
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<(), WorldError> {
        let is_own = snapshot.check(self)?;
        // Debris is drawn over the cells, so its places need redrawing even in chunks that are not copied.
        for at in 0..self.debris.items.len() {
            self.mark_debris_at(self.debris.items[at].place());
        }
        self.storage.restore(&snapshot.grid, is_own);
        self.debris.items.clone_from(&snapshot.debris.items);
        self.board.copy_from(&snapshot.board);
        self.moment = snapshot.moment;
        self.clear_events();
        self.forget_blasts();
        Ok(())
    }
}

impl fmt::Debug for Snapshot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Snapshot").field("size", &self.size).field("tick", &self.tick()).finish_non_exhaustive()
    }
}
