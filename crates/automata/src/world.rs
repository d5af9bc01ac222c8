use alloc::boxed::Box;
use core::fmt;

use crate::board::Board;
use crate::drawing::Colors;
use crate::events::Events;
use crate::fast::{Stepper, Workers};
use crate::persistence::Identity;
use crate::queries::Notes;
use crate::rules::debris::Outcome;
use crate::rules::dice::Moment;
use crate::storage::Storage;
use crate::storage::bounded::{Bounded, zeroed};
use crate::{Cell, Debris, Material, MaterialError, MaterialId, Materials, Reaction, Rect, WorldError, WorldOptions};

/// A grid of cells and the rules that move them.
///
/// A *place* is `[x, y]` in cells, with `[0, 0]` at the bottom left and y upward. A *point* is in the game's own world
/// units. [`units`](Self::units) converts between the two.
///
/// ```
/// use lite_automata::{MaterialId, World, WorldOptions};
///
/// let mut world = World::new([64, 64], WorldOptions::default())?;
/// world.set([10, 60], MaterialId::SAND)?;
/// while world.awake_chunks() > 0 {
///     world.update();
/// }
/// let grain = world.bounds().places().find(|&place| world.cell(place).unwrap().material == MaterialId::SAND);
/// assert!(matches!(grain, Some([_, 0])));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// | to | call |
/// |---|---|
/// | make one | [`new`](Self::new), [`with_materials`](Self::with_materials), `lifelike`, [`from_text`](Self::from_text), [`from_rgba`](Self::from_rgba) |
/// | run it | [`update`](Self::update), 60 times a second |
/// | change it | [`paint`](Self::paint), [`set`](Self::set), [`stamp`](Self::stamp), `explode` |
/// | look at it | [`cell`](Self::cell), [`sample`](Self::sample), [`count`](Self::count), [`raycast`](Self::raycast), [`events`](Self::events) |
/// | draw it | [`render_dirty`](Self::render_dirty), [`lights`](Self::lights) |
/// | keep it | [`save`](Self::save), [`load`](Self::load), [`take_snapshot`](Self::take_snapshot), [`state_hash`](Self::state_hash) |
///
/// # Memory
///
/// All memory is taken when the world is built: about 6.2 bytes a cell, counted in whole chunks of 64 x 64. The option
/// `heat` adds 2, `waves` 10, `electricity` 2.3 and `air` 2. Materials with behaviours add 1.5. The default pools of
/// debris and events add about 120 KB.
///
/// # Limits
///
/// Solids never fall; `lite-automata-physics` makes pieces that break loose. Big-endian processors are not supported.
#[derive(Clone)]
pub struct World {
    pub(crate) size: [u32; 2],
    pub(crate) options: WorldOptions,
    pub(crate) materials: Materials,
    pub(crate) moment: Moment,
    pub(crate) storage: Storage,
    stepper: Stepper,
    pub(crate) colors: Colors,
    pub(crate) debris: Bounded<Debris>,
    /// Room for how the flight of each piece of debris ends. It holds nothing between steps.
    pub(crate) outcomes: Bounded<Outcome>,
    pub(crate) events: Events,
    /// What explosives did in the last update or step, for bodies. It has room for all that an update can set off.
    #[cfg(feature = "behaviours")]
    pub(crate) latest_blasts: Bounded<crate::Blast>,
    /// For each chunk, row by row.
    pub(crate) notes: Box<[Notes]>,
    pub(crate) board: Board,
    pub(crate) identity: Identity,
    /// Counts the calls of `clear_dirty`, so that a renderer can tell when another has made one.
    pub(crate) clearings: u32,
    workers: Workers,
}

impl World {
    /// The most cells along one side.
    pub const MAX_SIDE: u32 = 32_768;
    /// The most cells in all.
    pub const MAX_CELLS: u64 = 1 << 28;

    /// A world of air with the default materials.
    ///
    /// # Errors
    /// Fails if the size or an option is out of range, or memory runs out.
    pub fn new(size: [u32; 2], options: WorldOptions) -> Result<Self, WorldError> {
        Self::with_materials(size, options, Materials::default())
    }

    /// A world of air with the [lifelike options](WorldOptions::lifelike) and [materials](Materials::lifelike).
    ///
    /// ```
    /// use lite_automata::{MaterialId, Rect, Shape, World};
    ///
    /// let mut world = World::lifelike([200, 120])?;
    /// world.paint(Shape::rect(Rect::new([0, 0], [60, 100])), MaterialId::WATER)?;
    /// (0..60).for_each(|_| world.step());
    /// let [rightward, _] = world.flow([70, 5]).unwrap();
    /// assert!(rightward > 0.5);
    /// # Ok::<(), lite_automata::WorldError>(())
    /// ```
    ///
    /// # Errors
    /// As [`new`](Self::new).
    #[cfg(feature = "lifelike")]
    pub fn lifelike(size: [u32; 2]) -> Result<Self, WorldError> {
        Self::with_materials(size, WorldOptions::lifelike(), Materials::lifelike())
    }

    /// A world of air with these materials.
    ///
    /// # Errors
    /// As [`new`](Self::new).
    pub fn with_materials(size: [u32; 2], options: WorldOptions, materials: Materials) -> Result<Self, WorldError> {
        Self::check_size(size)?;
        options.check()?;
        let debris_capacity = options.debris_capacity as usize;
        let storage = Storage::new(size, &options, &materials)?;
        Ok(Self {
            stepper: Stepper::new(&storage, &materials, &options)?,
            colors: Colors::new(&materials, &storage.ranking),
            debris: if cfg!(feature = "debris") { Bounded::new(debris_capacity)? } else { Bounded::NONE },
            outcomes: if cfg!(feature = "debris") { Bounded::new(debris_capacity)? } else { Bounded::NONE },
            events: Events::new(options.event_capacity)?,
            #[cfg(feature = "behaviours")]
            latest_blasts: Bounded::new(crate::edits::explosives::BLASTS_PER_STEP * usize::from(options.sub_steps))?,
            notes: zeroed(storage.grid.chunks.len())?,
            board: Board::EMPTY,
            identity: Identity::new(),
            moment: Moment { seed: options.seed, ..Moment::default() },
            clearings: 0,
            workers: Workers::NONE,
            size,
            options,
            materials,
            storage,
        })
    }

    /// Checks a size, as a reader should before it allocates for one.
    ///
    /// # Errors
    /// Fails if a side is 0 or above [`MAX_SIDE`](Self::MAX_SIDE), or the area above [`MAX_CELLS`](Self::MAX_CELLS).
    pub fn check_size(size: [u32; 2]) -> Result<(), WorldError> {
        let sides_fit = size.iter().all(|side| (1..=Self::MAX_SIDE).contains(side));
        if sides_fit && Rect::new([0, 0], size).area() <= Self::MAX_CELLS {
            Ok(())
        } else {
            Err(WorldError::Size { size })
        }
    }

    /// The width and the height, in cells.
    #[must_use]
    pub const fn size(&self) -> [u32; 2] {
        self.size
    }

    /// All of the world's cells.
    #[must_use]
    pub const fn bounds(&self) -> Rect {
        Rect::new([0, 0], self.size)
    }

    /// The options that it was built with.
    #[must_use]
    pub const fn options(&self) -> &WorldOptions {
        &self.options
    }

    /// The steps taken so far.
    #[must_use]
    pub const fn tick(&self) -> u64 {
        self.moment.tick
    }

    /// Takes [`sub_steps`](WorldOptions::sub_steps) steps. Call it once a frame.
    pub fn update(&mut self) {
        self.forget_blasts();
        (0..self.options.sub_steps).for_each(|_| self.advance());
    }

    /// Takes one step, without allocating. The cost follows the area that is awake.
    pub fn step(&mut self) {
        self.forget_blasts();
        self.advance();
    }

    #[inline(always)]
    pub(crate) fn forget_blasts(&mut self) {
        #[cfg(feature = "behaviours")]
        self.latest_blasts.items.clear();
    }

    /// A step that adds its blasts to those of the steps before it.
    fn advance(&mut self) {
        let Self { stepper, storage, materials, options, moment, workers, events, .. } = self;
        let was_awake = stepper.step(storage, materials, options, *moment, workers, events);
        // In a world that sleeps, nothing new has reached an edge.
        if was_awake {
            self.drain_edges();
        }
        self.finish_step();
    }

    /// What follows the phases, in every stepper.
    pub(crate) fn finish_step(&mut self) {
        #[cfg(feature = "behaviours")]
        self.set_off_explosives();
        if cfg!(feature = "debris") {
            self.move_debris();
        }
        self.moment.tick = self.moment.tick.wrapping_add(1);
    }

    /// Shares the work of a step among the threads of `pool`, or stops doing so. The cells do not depend on it.
    ///
    /// ```
    /// use lite_automata::{ThreadPool, World, WorldOptions};
    ///
    /// let pool = ThreadPool::new(2)?;
    /// let mut world = World::new([512, 512], WorldOptions::default())?;
    /// world.set_thread_pool(Some(&pool));
    /// world.step();
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[cfg(feature = "threads")]
    pub fn set_thread_pool(&mut self, pool: Option<&crate::ThreadPool>) {
        self.workers.pool = pool.cloned();
    }

    /// The cell at `place`, or `None` outside the world.
    #[inline]
    #[must_use]
    pub fn cell(&self, place: [i32; 2]) -> Option<Cell> {
        self.contains(place).then(|| self.storage.get(place))
    }

    /// Every cell, row by row from the bottom. In a debug build, [`count`](Self::count) and
    /// [`copy_cells`](Self::copy_cells) are far faster than a loop over these.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.bounds().places().map(|place| self.storage.get(place))
    }

    /// The registered materials and reactions.
    #[must_use]
    pub const fn materials(&self) -> &Materials {
        &self.materials
    }

    /// [`Materials::add`] in a running world. It allocates, and wakes the whole world.
    ///
    /// # Errors
    /// As [`Materials::add`].
    pub fn add_material(&mut self, material: Material) -> Result<MaterialId, MaterialError> {
        let id = self.materials.free_id()?;
        self.register_material(id, material).map(|()| id)
    }

    /// [`Materials::register`] in a running world. It allocates, and wakes the whole world.
    ///
    /// # Errors
    /// As [`Materials::register`].
    pub fn register_material(&mut self, id: MaterialId, material: Material) -> Result<(), MaterialError> {
        let moves_otherwise = self.materials.get(id).is_some_and(|old| old.archetype != material.archetype);
        self.materials.register(id, material)?;
        self.adopt_materials();
        if moves_otherwise {
            // Writing a cell again takes away the motion that its new archetype cannot have.
            self.bounds().places().for_each(|place| self.write(place, self.storage.get(place)));
        }
        Ok(())
    }

    /// [`Materials::register_reaction`] in a running world. It allocates, and wakes the whole world.
    ///
    /// # Errors
    /// As [`Materials::register_reaction`].
    pub fn register_reaction(&mut self, reaction: Reaction) -> Result<(), MaterialError> {
        self.materials.register_reaction(reaction)?;
        self.adopt_materials();
        Ok(())
    }

    /// [`Materials::register_wildcard`] in a running world. It allocates, and wakes the whole world.
    ///
    /// # Errors
    /// As [`Materials::register_wildcard`].
    #[cfg(feature = "behaviours")]
    pub fn register_wildcard(&mut self, wildcard: crate::Wildcard) -> Result<(), MaterialError> {
        self.materials.register_wildcard(wildcard)?;
        self.adopt_materials();
        Ok(())
    }

    fn adopt_materials(&mut self) {
        self.storage.adopt(&self.materials, &self.options);
        self.stepper.adopt(&self.storage, &self.materials, &self.options);
        self.colors = Colors::new(&self.materials, &self.storage.ranking);
        self.identity = Identity::new();
    }

    pub(crate) fn require_inside(&self, place: [i32; 2]) -> Result<(), WorldError> {
        if self.contains(place) { Ok(()) } else { Err(WorldError::Outside { place }) }
    }

    #[inline]
    pub(crate) fn contains(&self, [x, y]: [i32; 2]) -> bool {
        // A negative coordinate becomes a huge one.
        (x as u32) < self.size[0] && (y as u32) < self.size[1]
    }

    /// The material under an id that came from the game.
    pub(crate) fn require(&self, material: MaterialId) -> Result<&Material, WorldError> {
        self.materials.get(material).ok_or(WorldError::Unregistered { material })
    }
}

impl fmt::Debug for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("World").field("size", &self.size).field("tick", &self.tick()).finish_non_exhaustive()
    }
}
