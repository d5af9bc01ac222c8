use alloc::boxed::Box;
use core::fmt;

use crate::bounded::{Bounded, zeroed};
use crate::dice::{Dice, Fate, Purpose};
use crate::events::Events;
use crate::fast::{Engine, Workers};
use crate::notes::Notes;
use crate::snapshot::Identity;
use crate::{
    Archetype, Cell, Debris, Material, MaterialError, MaterialId, Materials, Reaction, Rect, WorldError, WorldOptions,
};

/// A grid of cells and the rules that move them.
///
/// A place is `[x, y]` in cells, with `[0, 0]` at the bottom left and y upward. All memory is taken when the world is
/// built.
#[derive(Clone)]
pub struct World {
    pub(crate) size: [u32; 2],
    pub(crate) options: WorldOptions,
    pub(crate) materials: Materials,
    pub(crate) fate: Fate,
    pub(crate) engine: Engine,
    pub(crate) debris: Bounded<Debris>,
    pub(crate) events: Events,
    /// For each chunk, row by row.
    pub(crate) notes: Box<[Notes]>,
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

    /// A world of air with these materials.
    ///
    /// # Errors
    /// As [`new`](Self::new).
    pub fn with_materials(size: [u32; 2], options: WorldOptions, materials: Materials) -> Result<Self, WorldError> {
        Self::check_size(size)?;
        options.check()?;
        let mut engine = Engine::new(size, &options, &materials)?;
        Ok(Self {
            debris: Bounded::new(if cfg!(feature = "debris") { options.debris_capacity as usize } else { 0 })?,
            events: Events::new(options.event_capacity)?,
            notes: zeroed(engine.chunks_mut().len())?,
            identity: Identity::new(),
            fate: Fate { seed: options.seed, ..Fate::default() },
            clearings: 0,
            workers: Workers::NONE,
            size,
            options,
            materials,
            engine,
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
        self.fate.tick
    }

    /// Takes [`sub_steps`](WorldOptions::sub_steps) steps. Call it once a frame.
    pub fn update(&mut self) {
        (0..self.options.sub_steps).for_each(|_| self.step());
    }

    /// Takes one step, without allocating. The cost follows the area that is awake.
    pub fn step(&mut self) {
        if self.engine.step(&self.materials, &self.options, self.fate, &self.workers, &mut self.events) {
            self.drain_edges();
        }
        self.finish_step();
    }

    pub(crate) fn finish_step(&mut self) {
        if cfg!(feature = "debris") {
            self.move_debris();
        }
        self.fate.tick = self.fate.tick.wrapping_add(1);
    }

    /// Shares the work of a step among the threads of `pool`, or stops doing so. The cells do not depend on it.
    #[cfg(feature = "threads")]
    pub fn set_thread_pool(&mut self, pool: Option<&crate::ThreadPool>) {
        self.workers.pool = pool.cloned();
    }

    /// The cell at `place`, or `None` outside the world.
    #[inline]
    #[must_use]
    pub fn cell(&self, place: [i32; 2]) -> Option<Cell> {
        self.contains(place).then(|| self.engine.get(place))
    }

    /// Every cell, row by row from the bottom.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.bounds().places().map(|place| self.engine.get(place))
    }

    /// Puts a new cell of `material` at `place`: at rest, with its full life, a shade of its own and its material's
    /// temperature.
    ///
    /// # Errors
    /// Fails if the place is outside the world or the material is not registered.
    pub fn set(&mut self, place: [i32; 2], material: MaterialId) -> Result<(), WorldError> {
        self.require(material)?;
        self.require_inside(place)?;
        self.create(place, self.new_cell(place, material));
        Ok(())
    }

    /// Puts `cell` at `place`, less what its material cannot have: air is all zeros, what is fixed has no motion, and
    /// gas has no fall speed. The temperature stays unless the material changes.
    ///
    /// # Errors
    /// As [`set`](Self::set).
    pub fn set_cell(&mut self, place: [i32; 2], cell: Cell) -> Result<(), WorldError> {
        self.require(cell.material)?;
        self.require_inside(place)?;
        self.replace(place, cell);
        Ok(())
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
            self.bounds().places().for_each(|place| self.write(place, self.engine.get(place)));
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

    fn adopt_materials(&mut self) {
        self.engine.adopt(&self.materials);
        self.identity = Identity::new();
    }

    pub(crate) fn require_inside(&self, place: [i32; 2]) -> Result<(), WorldError> {
        if self.contains(place) { Ok(()) } else { Err(WorldError::Outside { place }) }
    }

    #[inline]
    pub(crate) fn contains(&self, [x, y]: [i32; 2]) -> bool {
        (x as u32) < self.size[0] && (y as u32) < self.size[1]
    }

    pub(crate) fn require(&self, material: MaterialId) -> Result<&Material, WorldError> {
        self.materials.get(material).ok_or(WorldError::Unregistered { material })
    }

    pub(crate) fn new_cell(&self, place: [i32; 2], id: MaterialId) -> Cell {
        Cell::still(id, self.materials.of(id).lifetime, self.variants(id).byte(place))
    }

    /// The shade of a new solid follows from its place, so it costs a save nothing. That of anything else changes
    /// with the tick as well, or a pour would be striped.
    pub(crate) fn variants(&self, id: MaterialId) -> Dice {
        let is_solid = self.materials.of(id).archetype == Archetype::Solid;
        if is_solid { self.solid_variants() } else { self.fate.dice(Purpose::Variant) }
    }

    pub(crate) fn solid_variants(&self) -> Dice {
        Fate { tick: 0, ..self.fate }.dice(Purpose::Variant)
    }

    /// Writes a cell, at the temperature of a new one.
    pub(crate) fn create(&mut self, place: [i32; 2], cell: Cell) {
        self.write(place, cell);
        self.engine
            .set_temperature(place, self.materials.of(cell.material).temperature.unwrap_or(self.options.ambient));
    }

    /// Writes a cell, which counts as a new one if its material is.
    pub(crate) fn replace(&mut self, place: [i32; 2], cell: Cell) {
        if self.engine.get(place).material == cell.material {
            self.write(place, cell);
        } else {
            self.create(place, cell);
        }
    }

    /// Writes a cell of a registered material inside the world.
    pub(crate) fn write(&mut self, place: [i32; 2], cell: Cell) {
        let archetype = self.materials.of(cell.material).archetype;
        let cell = match archetype {
            _ if archetype.falls() => cell,
            Archetype::Gas => cell.with_fall_speed(0),
            _ => Cell::still(cell.material, cell.life, cell.variant()),
        };
        self.engine.set(place, cell);
    }
}

impl fmt::Debug for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("World").field("size", &self.size).field("tick", &self.tick()).finish_non_exhaustive()
    }
}
