//! The set of bodies: adding, finding and removing them. `step.rs` moves them.

use alloc::vec::Vec;
use core::fmt;

use lite_automata::{Filter, MaterialId, World};

use super::body::Body;
use super::character::{Character, CharacterOptions};
use super::id::BodyId;
use super::neighbours::SpatialHash;
use super::options::{BodiesOptions, BodyOptions};
use super::slot::{Slot, bodies};
use crate::board::{BODIES, stamp_of};
use crate::error::PhysicsError;
use crate::grid::{Displacer, Footprint, Frame, ImmersionMeter, Occupancy};
use crate::ray::{BodyHit, cast, side_of_box};

/// Memory that carries nothing from one step to the next.
#[derive(Default)]
pub(super) struct Scratch {
    pub(super) occupancy: Occupancy,
    pub(super) displacer: Displacer,
    pub(super) meter: ImmersionMeter,
    pub(super) spatial_hash: SpatialHash,
}

impl Scratch {
    fn reserve_for(&mut self, body: &Body) {
        self.displacer.reserve(body.outline.size);
        self.meter.reserve(body.outline.size);
    }

    fn reserve_for_all(&mut self, slots: &[Slot]) {
        bodies(slots).for_each(|body| self.reserve_for(body));
        self.spatial_hash.reserve(slots.len());
    }
}

/// It is given the cells by which the world has shifted.
type WorldCheck = fn(&Bodies, &World, [i64; 2]) -> Result<(), PhysicsError>;

/// The boxes, circles and characters of one world.
///
/// Lengths are in world units, times in seconds and densities in kg/m³. A position is a centre, and y is up.
///
/// ```
/// use lite_automata::{MaterialId, Rect, Shape, World, WorldOptions};
/// use lite_automata_physics::{Bodies, BodiesOptions, CharacterOptions, Controls};
///
/// let mut world = World::new([256, 128], WorldOptions::default())?;
/// world.paint(Shape::rect(Rect::new([0, 0], [256, 16])), MaterialId::SAND)?;
/// let mut bodies = Bodies::new(&mut world, BodiesOptions::default())?;
/// let hero = bodies.add_character([2.0, 3.0], CharacterOptions::default())?;
///
/// bodies.get_mut(hero).unwrap().set_controls(Controls::default().with_walk(1.0))?;
/// for _ in 0..60 {
///     world.update();
///     bodies.step(&mut world)?;
/// }
/// let hero = bodies.get(hero).unwrap();
/// assert!(hero.position()[0] > 4.0);
/// assert_eq!(hero.contacts().ground.map(|ground| ground.material), Some(MaterialId::SAND));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # How a body meets the grid
///
/// A body *holds* the cells under it, by filling them with [an invisible solid](Self::material). The simulation then
/// piles sand on it and leads water round it. A body at rest writes nothing, so the world sleeps around it.
///
/// - A solid, another body or a resting grain stops it. It moves one cell at a time, so no speed takes it through a
///   floor. On the ground, it steps up and down ledges of up to its `step_height`.
/// - It lifts the powder on top of it, up to half its own height (4 to 32 cells), and is stopped by more.
/// - It trades places with gas, fire and falling powder, and wades through powder that floats.
/// - Liquid that it displaces goes to the surface beside it, as a splash if it is fast. Among walls, that liquid goes
///   to the lowest air that it can reach without crossing one, within 120 cells sideways, 64 down and 512 up. So a
///   piston drives water along a pipe. Only liquid that has no room at all squeezes past the body.
/// - A cell that you paint into it is moved to the surface. From a painted solid it is nudged out, by up to 32 cells.
///
/// No cell is made or lost, and each keeps its temperature. A splash is [`World::debris`] until it lands.
///
/// # Forces
///
/// - Friction is the ground's times the body's. A box stays on a slope that is flatter than that.
/// - Buoyancy is the weight of the liquid displaced, row by row, so a body can rest between oil and water. Bodies on
///   it, and sand up to 48 cells deep, weigh it down. Falling liquid neither lifts nor drags.
/// - Drag grows with the speed, and with the liquid's density and friction.
/// - Bodies stack and share momentum, so a character pushes a crate. What lands on a character slides off.
/// - A conveyor carries a body as far as its friction allows.
/// - A body blocks the wind and is not pushed by it. For a sail, add a share of `World::wind` to its velocity.
/// - A body does not burn, warm up or conduct. For a pressure plate, paint a switch when its contacts say so.
///
/// Classic liquid would not level on the two sides of a boat, so a floating body moves up to six cells a step from its
/// higher side to its lower.
///
/// # In lifelike liquid
///
/// With the world option `waves`, a body that drops in at over half a cell a step makes a crater and ripples. A moving
/// body pushes the liquid within six cells, and leaves a wake. It bobs with the level within 16 cells of each side, and
/// is pushed away from the higher side. It drifts with the mean flow 8 to 32 cells away, if that is over 0.06 cells a
/// step. A swimming character's speed counts from the current, but one that wades stands firm.
///
/// The liquid has its own gravity, about 9.8 units a second squared at the default scale. It treats a body as a wall
/// that is redrawn each step, so momentum between the two is not kept exactly. Buoyancy comes from the level and not
/// the pressure, so liquid in a sealed pipe does not drive a body like a piston.
///
/// # Rollback and memory
///
/// A clone is a snapshot: take it with the world's, and go back with [`clone_from`](Clone::clone_from), which does not
/// allocate while the bodies are the same ones. A set keeps masks of the grid, at three quarters of a byte a cell,
/// which the first step of a new clone or a loaded set allocates.
pub struct Bodies {
    pub(super) options: BodiesOptions,
    pub(super) frame: Frame,
    pub(super) slots: Vec<Slot>,
    /// Filler that no body holds any more. It is erased as soon as it is on the grid.
    pub(super) abandoned: Vec<Footprint>,
    pub(super) scratch: Scratch,
    /// What the first step after a load checks of its world. As a pointer, it adds no code to a game that never loads.
    pub(super) pending_check: Option<WorldCheck>,
    /// No slot before this one is free.
    first_free: usize,
}

impl Clone for Bodies {
    fn clone(&self) -> Self {
        let copy = Self::from_parts(self.options, self.frame, self.slots.clone(), self.abandoned.clone());
        Self { pending_check: self.pending_check, ..copy }
    }

    fn clone_from(&mut self, source: &Self) {
        self.options = source.options;
        self.frame = source.frame;
        self.slots.clone_from(&source.slots);
        self.abandoned.clone_from(&source.abandoned);
        self.pending_check = source.pending_check;
        self.first_free = 0;
        self.scratch.reserve_for_all(&self.slots);
    }
}

impl Bodies {
    /// An empty set for `world`. It registers [a material](Self::material) there, so make snapshots afterwards.
    ///
    /// # Errors
    /// Fails if an option is out of range, or the world has no free material id.
    pub fn new(world: &mut World, options: BodiesOptions) -> Result<Self, PhysicsError> {
        options.check()?;
        let frame = Frame::new(world)?;
        let stamp = &mut world.board_mut().stamps[BODIES];
        if *stamp == 0 {
            *stamp = stamp_of([].into_iter());
        }
        let mut scratch = Scratch::default();
        // This takes the memory that the first step would otherwise allocate.
        scratch.occupancy.refresh(world, frame.filler());
        scratch.spatial_hash.reserve(0);
        Ok(Self {
            options,
            frame,
            slots: Vec::new(),
            abandoned: Vec::new(),
            scratch,
            pending_check: None,
            first_free: 0,
        })
    }

    /// A set with room to step the bodies in `slots`.
    pub(super) fn from_parts(
        options: BodiesOptions,
        frame: Frame,
        slots: Vec<Slot>,
        abandoned: Vec<Footprint>,
    ) -> Self {
        let mut scratch = Scratch::default();
        scratch.reserve_for_all(&slots);
        Self { options, frame, slots, abandoned, scratch, pending_check: None, first_free: 0 }
    }

    /// The cells that it counts on finding in the grid.
    pub(super) fn held_cells(&self) -> impl Iterator<Item = &Footprint> + Clone {
        bodies(&self.slots).map(|body| &body.held).chain(&self.abandoned)
    }

    /// The options that it was built with.
    #[must_use]
    pub const fn options(&self) -> &BodiesOptions {
        &self.options
    }

    /// The material of the cells that bodies hold: `physics body`, a clear solid that nothing harms.
    #[must_use]
    pub const fn material(&self) -> MaterialId {
        self.frame.filler()
    }

    /// Adds a body at rest with its centre at `position`. It enters the grid in the next step.
    ///
    /// # Errors
    /// Fails if the position is not finite or an option is out of range.
    pub fn add(&mut self, position: [f32; 2], options: BodyOptions) -> Result<BodyId, PhysicsError> {
        Ok(self.insert(Body::new(&self.frame, position, options)?))
    }

    /// Adds a body that follows [`Body::set_controls`].
    ///
    /// # Errors
    /// As [`add`](Self::add).
    pub fn add_character(&mut self, position: [f32; 2], options: CharacterOptions) -> Result<BodyId, PhysicsError> {
        options.check()?;
        let mut body = Body::new(&self.frame, position, options.body)?;
        body.state.character = Some(Character { options, ..Character::default() });
        Ok(self.insert(body))
    }

    fn insert(&mut self, body: Body) -> BodyId {
        let free = (self.first_free..self.slots.len()).find(|&index| self.slots[index].body.is_none());
        let index = free.unwrap_or(self.slots.len());
        if free.is_none() {
            self.slots.push(Slot::default());
        }
        self.first_free = index + 1;
        self.scratch.reserve_for(&body);
        self.scratch.spatial_hash.reserve(self.slots.len());

        // A new generation makes the ids of the slot's earlier bodies stale.
        let slot = &mut self.slots[index];
        slot.generation = slot.generation.wrapping_add(1);
        slot.body = Some(body);
        BodyId { index: index as u32, generation: slot.generation }
    }

    /// Removes a body, and returns whether it was there. Its cells become air in the next step.
    pub fn remove(&mut self, id: BodyId) -> bool {
        let index = id.index as usize;
        let Some(body) = self.slots.get_mut(index).and_then(|slot| slot.take(id)) else { return false };
        self.first_free = self.first_free.min(index);
        self.abandoned.push(body.held);
        true
    }

    /// The body, unless it has been removed.
    #[must_use]
    pub fn get(&self, id: BodyId) -> Option<&Body> {
        self.slots.get(id.index as usize)?.get(id)
    }

    /// The body, unless it has been removed.
    #[must_use]
    pub fn get_mut(&mut self, id: BodyId) -> Option<&mut Body> {
        self.slots.get_mut(id.index as usize)?.get_mut(id)
    }

    /// Every body, in the order in which they move.
    pub fn iter(&self) -> impl Iterator<Item = (BodyId, &Body)> {
        let slots = (0..).zip(&self.slots);
        slots.filter_map(|(index, slot)| Some((BodyId { index, generation: slot.generation }, slot.body.as_ref()?)))
    }

    /// The body that held the cell at `place` in the last step.
    #[must_use]
    pub fn body_at(&self, place: [i32; 2]) -> Option<BodyId> {
        self.iter().find(|(_, body)| body.held.contains(place)).map(|(id, _)| id)
    }

    /// As [`World::raycast`], and names the body that is hit. The ray passes through the one that is `ignored`, so it
    /// can start inside the body that casts it.
    ///
    /// ```
    /// use lite_automata::{Archetype, World, WorldOptions};
    /// use lite_automata_physics::{Bodies, BodiesOptions, BodyOptions, BodyShape, CharacterOptions};
    ///
    /// let mut world = World::new([128, 64], WorldOptions::default())?;
    /// let mut bodies = Bodies::new(&mut world, BodiesOptions::default())?;
    /// let hero = bodies.add_character([1.0, 0.45], CharacterOptions::default())?;
    /// let target = bodies.add([5.0, 0.5], BodyOptions::new(BodyShape::Box([1.0, 1.0])))?;
    /// bodies.step(&mut world)?;
    /// let shot = bodies.raycast(&world, [1.0, 0.5], [8.0, 0.5], Archetype::Solid, Some(hero))?.ok_or("missed")?;
    /// assert_eq!((shot.body, shot.hit.distance), (Some(target), 3.5));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// Fails if a point is not finite, or the world has other units or lacks the bodies' material.
    pub fn raycast(
        &self,
        world: &World,
        from: [f32; 2],
        to: [f32; 2],
        filter: impl Into<Filter>,
        ignored: Option<BodyId>,
    ) -> Result<Option<BodyHit<BodyId>>, PhysicsError> {
        let ignored = ignored.and_then(|id| self.get(id)).map(|body| &body.held);
        let mut found = cast(world, self.frame, [from, to], filter.into(), ignored, |place| self.body_at(place))?;
        if let Some(BodyHit { hit, body: Some(id) }) = &mut found
            && let Some(body) = self.get(*id).filter(|body| !body.is_round() && hit.distance > 0.0)
        {
            hit.normal = side_of_box(world, self.frame, &body.held, [from, to], hit)?;
        }
        Ok(found)
    }
}

impl fmt::Debug for Bodies {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Bodies").field("count", &self.iter().count()).finish_non_exhaustive()
    }
}
