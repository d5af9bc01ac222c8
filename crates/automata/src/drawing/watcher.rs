//! Following a world's changes through a shared reference.

use alloc::vec::Vec;

use crate::backend::WorldIdentity;
use crate::storage::{SIDE, bit_of};
use crate::{Rect, World, WorldError};

/// Remembers how a world looked, and tells what has changed since. It only reads the world, so any number of them can
/// follow one, each at its own pace.
///
/// ```
/// use lite_automata::{MaterialId, Rect, Watcher, World, WorldOptions};
///
/// let mut world = World::new([128, 64], WorldOptions::default())?;
/// let mut watcher = Watcher::new();
/// assert_eq!(watcher.changes(&world).count(), 2);
///
/// world.clear_dirty();
/// world.set([70, 5], MaterialId::STONE)?;
/// assert!(watcher.changes(&world).eq([Rect::new([70, 5], [1, 1])]));
/// assert_eq!(watcher.changes(&world).count(), 0);
/// # Ok::<(), lite_automata::WorldError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Watcher {
    world: Option<WorldIdentity>,
    /// For each chunk, row by row.
    seen: Vec<Seen>,
}

/// Some of a chunk's columns and rows, with a bit for each.
type Lines = [u64; 2];

#[derive(Clone, Copy, Debug, Default)]
struct Seen {
    /// Revisions start at 1, so 0 says that the chunk was never seen.
    revision: u64,
    /// Where debris was when the chunk was last reported. Debris changes the picture and not the revision.
    old_debris: Lines,
    debris: Lines,
}

impl Watcher {
    /// A watcher that has seen nothing.
    #[must_use]
    pub const fn new() -> Self {
        Self { world: None, seen: Vec::new() }
    }

    /// Rectangles that cover each cell and temperature that has changed since the last call, and debris where it was
    /// and is. There is at most one in a chunk, and they come row by row from the bottom. Those that you do not take
    /// come again.
    ///
    /// All of a world is reported, and memory taken, when it is not the one of the last call or has new materials.
    /// Nothing is missed whoever calls [`World::clear_dirty`], and whenever. The rectangles are smallest if that
    /// happens between this call and the next step, and grow towards whole chunks if it never does.
    pub fn changes(&mut self, world: &World) -> impl Iterator<Item = Rect> {
        let [strips, bands] = world.chunk_counts();
        let identity = Some(WorldIdentity::of(world));
        if self.world != identity {
            self.world = identity;
            self.seen.clear();
            self.seen.resize(strips * bands, Seen::default());
        }

        self.seen.iter_mut().for_each(|seen| seen.debris = [0; 2]);
        for [x, y] in world.debris().iter().map(|piece| piece.place()).filter(|&place| world.contains(place)) {
            let seen = &mut self.seen[y as usize / SIDE * strips + x as usize / SIDE];
            seen.debris = union(seen.debris, [bit_of(x), bit_of(y)]);
        }

        world.chunk_places().zip(&mut self.seen).filter_map(|(at, seen)| {
            let chunk = world.storage.chunk(at);
            let changed = if seen.revision == chunk.revision() {
                [0; 2]
            } else if seen.revision != 0 && seen.revision >= chunk.cleared_at {
                chunk.dirty()
            } else {
                // Changes that we never saw have been cleared, and could be anywhere.
                [u64::MAX; 2]
            };
            let lines = union(changed, union(seen.old_debris, seen.debris));
            seen.revision = chunk.revision();
            seen.old_debris = seen.debris;

            let low = [0, 1].map(|axis| (at[axis] * SIDE) as i64 + i64::from(lines[axis].trailing_zeros()));
            let high = [0, 1].map(|axis| (at[axis] * SIDE + SIDE) as i64 - i64::from(lines[axis].leading_zeros()));
            Some(Rect::clipped(low, high, world.size)).filter(|rect| rect.area() > 0)
        })
    }

    /// [`World::render_dirty`] for a world that is only borrowed: colours the [changes](Self::changes) into `pixels`,
    /// which must be the picture of the last call.
    ///
    /// # Errors
    /// As [`World::render`].
    pub fn render(&mut self, world: &World, pixels: &mut [[u8; 4]]) -> Result<(), WorldError> {
        WorldError::check_length(world.bounds(), pixels.len())?;
        for rect in self.changes(world) {
            let low = rect.origin.map(|at| at as usize);
            let high = [0, 1].map(|axis| low[axis] + rect.size[axis] as usize);
            world.paint_area(low, high, pixels);
        }
        world.paint_debris(pixels);
        Ok(())
    }
}

const fn union(first: Lines, second: Lines) -> Lines {
    [first[0] | second[0], first[1] | second[1]]
}
