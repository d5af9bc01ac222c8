//! The public face of streaming.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::cmp::Reverse;
use core::fmt;

#[cfg(feature = "threads")]
use super::ahead::Ahead;
use super::error::StreamError;
use super::generator::{Generator, Source};
use super::kept::{Entry, Kept};
use super::pager::Pager;
use super::transit::Transit;
use super::{save, window};
use crate::{LoadError, World, WorldError};

/// Makes a world endless. It moves the grid after a point, generates the chunks that enter for the first time, and
/// keeps those that leave changed, compressed.
///
/// ```
/// use lite_automata::{MaterialId, Rect, Streamer, World};
///
/// fn plain(region: Rect, materials: &mut [MaterialId]) {
///     for ([_, y], material) in region.places().zip(materials) {
///         *material = if y < 0 { MaterialId::STONE } else { MaterialId::AIR };
///     }
/// }
///
/// let mut world = World::lifelike([256, 128])?;
/// let mut streamer = Streamer::new(&mut world, plain, [0.0, 0.0])?;
/// world.paint(world.units().circle([1.0, -1.0], 0.5)?, MaterialId::AIR)?;
///
/// streamer.follow(&mut world, [5000.0, 0.0])?;
/// assert_eq!(streamer.kept_chunks(), 1);
/// streamer.follow(&mut world, [0.0, 0.0])?;
/// assert_eq!(world.sample([1.0, -1.0])?.material.name, "air");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// The default one has no generator and no chunks, as suits a world that never moves.
///
/// A chunk counts as changed if a cell differs from the generator's in material, life or temperature, or a solid in its
/// shade. Any other chunk is generated again, so travel alone takes no memory, and a lake that was only stirred comes
/// back at rest. The streamer also caches the generated land on and round the grid, at one byte a cell.
///
/// The grid's edges are walls, unless the option `edges` opens them; a lake that drains through an open edge is lost.
/// The grid can go 2^30 cells from the origin, but an `f32` point tells cells apart only up to about 2^23. To scroll
/// sideways only, always follow the same y.
#[derive(Default)]
pub struct Streamer {
    kept: Kept,
    source: Option<Source>,
    #[cfg(feature = "threads")]
    ahead: Option<Ahead>,
}

/// A moment of a [`Streamer`]. Take it with the [`Snapshot`](crate::Snapshot) of the world.
#[derive(Clone)]
pub struct StreamerSnapshot(Kept);

impl Streamer {
    /// How many cells a point may stray from the grid's middle before the grid follows. It is over half a chunk, so a
    /// player who paces to and fro does not move the grid each time.
    pub const SLACK: u32 = 48;

    /// Starts an endless world: puts the grid round `point`, in world units, and fills it from `generator`. Whatever
    /// was on the grid is dropped.
    ///
    /// # Errors
    /// As [`follow`](Self::follow).
    pub fn new(world: &mut World, generator: impl Generator, point: [f32; 2]) -> Result<Self, StreamError> {
        let window = window::after(world, window::shift_towards(world, point, 0)?)?;
        let mut source = Source::new(generator);
        let mut kept = Kept::default();
        let mut transit = Transit::prepare(world, window.places(), &mut source, &mut kept)?;
        world.fill_from(window.origin, &mut transit)?;
        Ok(Self { source: Some(source), ..Self::default() })
    }

    /// Gives a loaded streamer its generator, which a save cannot hold. If it differs from the earlier one, all
    /// unchanged land comes from the new one from now on.
    pub fn set_generator(&mut self, generator: impl Generator) {
        self.source = Some(Source::new(generator));
        #[cfg(feature = "threads")]
        if let Some(ahead) = &mut self.ahead {
            ahead.forget();
        }
    }

    /// Starts a thread that generates the chunks round the grid before they are needed, from the next
    /// [`follow`](Self::follow) on. It saves time and changes nothing else. The thread ends with the streamer.
    ///
    /// # Errors
    /// Fails if the system has no thread to give, as in a browser. The streamer works without.
    #[cfg(feature = "threads")]
    pub fn run_ahead(&mut self) -> Result<(), StreamError> {
        if self.ahead.is_none() {
            self.ahead = Some(Ahead::start()?);
        }
        Ok(())
    }

    /// The chunks by which [`follow`](Self::follow) would shift the grid.
    ///
    /// # Errors
    /// Fails if the point is not finite.
    pub fn shift_towards(world: &World, point: [f32; 2]) -> Result<[i32; 2], WorldError> {
        window::shift_towards(world, point, Self::SLACK)
    }

    /// Keeps the grid's middle within [`SLACK`](Self::SLACK) cells of `point`, which is in world units. Returns the
    /// chunks by which it has [shifted](World::shift) the grid. Call it before each step: it allocates only when the
    /// grid has moved.
    ///
    /// # Errors
    /// Fails, with nothing changed, if the world's sides are not multiples of 64; the point is not finite, or over
    /// 2^30 cells out; there is no generator; the world lacks a material of a chunk; or a page cannot be read.
    pub fn follow(&mut self, world: &mut World, point: [f32; 2]) -> Result<[i32; 2], StreamError> {
        // A forgotten generator is reported at once, and not when the player first walks far enough.
        let source = self.source.as_mut().ok_or(StreamError::NoGenerator)?;
        let by = Self::shift_towards(world, point)?;
        let old = window::of(world);
        let new = window::after(world, by)?;
        if new != old {
            #[cfg(feature = "threads")]
            if let Some(ahead) = &self.ahead {
                ahead.collect(source);
            }
            let entering = new.places().filter(|&chunk| !old.contains(chunk));
            let mut transit = Transit::prepare(world, entering, source, &mut self.kept)?;
            world.shift(by, &mut transit)?;
            source.cache.retain(|&chunk, _| window::with_ring(new).contains(chunk));
        }
        #[cfg(feature = "threads")]
        if let Some(ahead) = &mut self.ahead {
            ahead.plan(new, source);
        }
        Ok(by)
    }

    /// Places an [exported chunk](World::export_chunk) in the endless world, off the grid, where it replaces the
    /// generated land. `chunk` counts chunks from the origin. Use it for a room that you have built in another world.
    ///
    /// # Errors
    /// Fails if the place is on the grid, or `world` could not [import](World::import_chunk) the bytes.
    pub fn insert(&mut self, world: &World, chunk: [i32; 2], bytes: &[u8]) -> Result<(), LoadError> {
        if window::of(world).contains(chunk) {
            let allowed = "off the grid; use `import_chunk` for one that is on it";
            return Err(WorldError::OutOfRange { name: "a kept chunk", allowed }.into());
        }
        world.check_chunk(bytes)?;
        self.kept.insert(Entry::new(chunk, bytes));
        Ok(())
    }

    /// How many changed chunks are off the grid, in memory or paged out.
    #[must_use]
    pub const fn kept_chunks(&self) -> usize {
        self.kept.count
    }

    /// The bytes of those that are in memory.
    #[must_use]
    pub const fn kept_bytes(&self) -> usize {
        self.kept.memory
    }

    /// Moves kept chunks from memory to `pager`, the farthest first, until at most `max_bytes` remain. They come back
    /// by themselves when they are needed. Paging changes no hash, snapshot or save, so you can call this at any time.
    /// Under the limit it does nothing.
    ///
    /// # Errors
    /// Fails at the first page that cannot be written. That chunk and the nearer ones stay in memory.
    pub fn page_out(&mut self, world: &World, pager: Arc<dyn Pager>, max_bytes: usize) -> Result<(), StreamError> {
        if self.kept.memory <= max_bytes {
            return Ok(());
        }
        let window = window::of(world);
        let middle = [0, 1].map(|axis| window.origin[axis].saturating_add_unsigned(window.size[axis] / 2));
        let distance = |[x, y]: [i32; 2]| x.abs_diff(middle[0]).max(y.abs_diff(middle[1]));
        let mut in_memory: Vec<_> = self.kept.iter().filter(|entry| entry.memory() > 0).cloned().collect();
        in_memory.sort_unstable_by_key(|entry| Reverse(distance(entry.chunk)));
        for entry in in_memory {
            if self.kept.memory > max_bytes {
                self.kept.insert(entry.paged(pager.clone())?);
            }
        }
        Ok(())
    }

    /// A hash of the kept chunks and their places, to compare beside [`World::state_hash`]. It is the same on every
    /// machine, and takes no time.
    #[must_use]
    pub const fn state_hash(&self) -> u64 {
        self.kept.hash
    }

    /// This moment. It shares the chunks and their pages with the streamer, so it neither copies nor allocates.
    #[must_use]
    pub fn snapshot(&self) -> StreamerSnapshot {
        StreamerSnapshot(self.kept.clone())
    }

    /// Goes back to a snapshot, without allocating. Restore the world to the same moment.
    pub fn restore(&mut self, snapshot: &StreamerSnapshot) {
        self.kept.clone_from(&snapshot.0);
    }

    /// Every kept chunk as bytes, the paged ones too. Keep them with the world's save of the same moment.
    ///
    /// # Errors
    /// Fails if a page cannot be read.
    pub fn save(&self) -> Result<Vec<u8>, StreamError> {
        save::write(&self.kept)
    }

    /// Opens what [`save`](Self::save) returned, in this release or an earlier one. Then call
    /// [`set_generator`](Self::set_generator). It takes memory in proportion to the bytes.
    ///
    /// # Errors
    /// Fails if the bytes are not a whole, intact save, or hold a chunk that `world` could not import.
    pub fn load(bytes: &[u8], world: &World) -> Result<Self, LoadError> {
        Ok(Self { kept: save::read(bytes, world)?, ..Self::default() })
    }
}

impl fmt::Debug for Streamer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Streamer").field("kept_chunks", &self.kept.count).finish_non_exhaustive()
    }
}

impl fmt::Debug for StreamerSnapshot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("StreamerSnapshot").field("kept_chunks", &self.0.count).finish_non_exhaustive()
    }
}
