use alloc::vec::Vec;
use core::fmt;

use lite_automata::{Blast, MaterialId, World};
use lite_cpu::builders;

use crate::character::Character;
use crate::error::{require, require_amount};
use crate::grid::{Displacer, Footprint, Frame, Gauge, Grid, Survey, rock};
use crate::motion::Turn;
use crate::neighbours::{Directory, Neighbours};
use crate::{Body, BodyOptions, CharacterOptions, PhysicsError};

/// What [`Bodies`] are built with, in world units and seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BodiesOptions {
    /// 0 to 1,000,000, downward. Default: 30, which suits the speed at which sand falls.
    pub gravity: f32,
    /// 0 to 1,000,000: gravity makes nothing fall faster. Default: 20.
    pub terminal_speed: f32,
    /// 0.000001 to 1: the length of a step. Default: 1/60.
    pub time_step: f32,
    /// Whether your engine adds the pull of `gravity` to the velocities that it copies in. A step then leaves out a
    /// body's own weight, and still applies buoyancy, loads, drag and friction. Default: false.
    pub external_gravity: bool,
}

impl Default for BodiesOptions {
    fn default() -> Self {
        Self { gravity: 30.0, terminal_speed: 20.0, time_step: 1.0 / 60.0, external_gravity: false }
    }
}

impl BodiesOptions {
    builders! {
        with_gravity => gravity: f32,
        with_terminal_speed => terminal_speed: f32,
        with_time_step => time_step: f32,
        with_external_gravity => external_gravity: bool,
    }

    pub(crate) fn check(&self) -> Result<(), PhysicsError> {
        require((0.0..=1e6).contains(&self.gravity), "gravity", "0 to 1000000; it pulls down")?;
        require_amount(self.terminal_speed, "terminal_speed")?;
        require((1e-6..=1.0).contains(&self.time_step), "time_step", "0.000001 to 1")
    }
}

/// Names a body. That of a removed body names no later one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BodyId {
    pub(crate) index: u32,
    pub(crate) generation: u32,
}

impl BodyId {
    /// The id as a number, to keep in a save or send to a peer. It names the same body in a clone or a loaded set.
    #[must_use]
    pub const fn to_bits(self) -> u64 {
        (self.generation as u64) << 32 | self.index as u64
    }

    /// The id that [`to_bits`](Self::to_bits) gave. Any number is safe to look up.
    #[must_use]
    pub const fn from_bits(bits: u64) -> Self {
        Self { index: bits as u32, generation: (bits >> 32) as u32 }
    }
}

#[derive(Default)]
pub(crate) struct Slot {
    pub(crate) generation: u32,
    pub(crate) body: Option<Body>,
}

impl Clone for Slot {
    fn clone(&self) -> Self {
        Self { generation: self.generation, body: self.body.as_ref().map(Body::duplicate) }
    }

    fn clone_from(&mut self, source: &Self) {
        self.generation = source.generation;
        match (&mut self.body, &source.body) {
            (Some(body), Some(source)) => body.copy_from(source),
            (body, source) => *body = source.as_ref().map(Body::duplicate),
        }
    }
}

/// Memory that carries nothing from one step to the next.
#[derive(Default)]
pub(crate) struct Scratch {
    survey: Survey,
    displacer: Displacer,
    gauge: Gauge,
    directory: Directory,
    /// No slot before this one is free.
    first_free: usize,
}

impl Scratch {
    fn reserve_for(&mut self, body: &Body) {
        self.displacer.reserve(body.outline.size);
        self.gauge.reserve(body.outline.size);
    }
}

/// The boxes, circles and characters of one world.
///
/// A clone is a snapshot: take it with the world's, and go back with [`clone_from`](Clone::clone_from), which does not
/// allocate while the bodies are the same ones. Only the first step of a new clone allocates, for its masks of the grid.
pub struct Bodies {
    pub(crate) options: BodiesOptions,
    pub(crate) frame: Frame,
    pub(crate) slots: Vec<Slot>,
    /// The cells of bodies that are gone from them. They are erased as soon as they are on the grid.
    pub(crate) remains: Vec<Footprint>,
    pub(crate) scratch: Scratch,
}

impl Clone for Bodies {
    fn clone(&self) -> Self {
        let mut copy =
            Self { slots: self.slots.clone(), remains: self.remains.clone(), scratch: Scratch::default(), ..*self };
        copy.prepare_scratch();
        copy
    }

    fn clone_from(&mut self, source: &Self) {
        (self.options, self.frame) = (source.options, source.frame);
        self.slots.clone_from(&source.slots);
        self.remains.clone_from(&source.remains);
        self.prepare_scratch();
    }
}

impl Bodies {
    /// An empty set for `world`. It registers [a material](Self::material) there, so make snapshots afterwards.
    ///
    /// # Errors
    /// Fails if an option is out of range, or the world has no free material id.
    pub fn new(world: &mut World, options: BodiesOptions) -> Result<Self, PhysicsError> {
        options.check()?;
        let (frame, mut scratch) = (Frame::new(world)?, Scratch::default());
        scratch.survey.refresh(world, frame.filler());
        scratch.directory.reserve(0);
        Ok(Self { options, frame, slots: Vec::new(), remains: Vec::new(), scratch })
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

    /// Makes room for bodies that did not come through [`insert`](Self::insert).
    pub(crate) fn prepare_scratch(&mut self) {
        self.slots.iter().filter_map(|slot| slot.body.as_ref()).for_each(|body| self.scratch.reserve_for(body));
        self.scratch.directory.reserve(self.slots.len());
        self.scratch.first_free = 0;
    }

    fn insert(&mut self, body: Body) -> BodyId {
        self.scratch.reserve_for(&body);
        let index = (self.scratch.first_free..self.slots.len())
            .find(|&it| self.slots[it].body.is_none())
            .unwrap_or(self.slots.len());
        self.scratch.first_free = index + 1;
        self.slots.resize_with(self.slots.len().max(index + 1), Slot::default);
        self.scratch.directory.reserve(self.slots.len());
        let slot = &mut self.slots[index];
        *slot = Slot { generation: slot.generation.wrapping_add(1), body: Some(body) };
        BodyId { index: index as u32, generation: slot.generation }
    }

    /// Removes a body, and returns whether it was there. Its cells become air in the next step.
    pub fn remove(&mut self, id: BodyId) -> bool {
        self.scratch.first_free = self.scratch.first_free.min(id.index as usize);
        let body = self.slot_mut(id).and_then(|slot| slot.body.take());
        body.map(|body| self.remains.push(body.held)).is_some()
    }

    fn slot_mut(&mut self, id: BodyId) -> Option<&mut Slot> {
        self.slots.get_mut(id.index as usize).filter(|slot| slot.generation == id.generation)
    }

    /// The body, unless it has been removed.
    #[must_use]
    pub fn get(&self, id: BodyId) -> Option<&Body> {
        self.slots.get(id.index as usize).filter(|slot| slot.generation == id.generation)?.body.as_ref()
    }

    /// The body, unless it has been removed.
    #[must_use]
    pub fn get_mut(&mut self, id: BodyId) -> Option<&mut Body> {
        self.slot_mut(id)?.body.as_mut()
    }

    /// Every body, in the order in which they move.
    pub fn iter(&self) -> impl Iterator<Item = (BodyId, &Body)> {
        let slots = (0..).zip(&self.slots);
        slots.filter_map(|(index, slot)| Some((BodyId { index, generation: slot.generation }, slot.body.as_ref()?)))
    }

    /// Gives each body the [velocity](Blast::impulse_at) that an explosion has at its centre.
    pub fn apply_blast(&mut self, blast: &Blast) {
        for body in self.slots.iter_mut().filter_map(|slot| slot.body.as_mut()) {
            let ([vx, vy], [dx, dy]) = (body.velocity(), blast.impulse_at(body.position()));
            // A blast that would overflow the velocity is passed over.
            _ = body.set_velocity([vx + dx, vy + dy]);
        }
    }

    /// Moves every body by one [`time_step`](BodiesOptions::time_step), without allocating. Call it once for each
    /// [`World::update`]. It follows any [`World::shift`] by itself.
    ///
    /// # Errors
    /// Fails if the world has other units than the one that the set was made for, or lacks its material.
    pub fn step(&mut self, world: &mut World) -> Result<(), PhysicsError> {
        let shift = self.frame.follow(world)?;
        let Self { options, frame, slots, remains, scratch: Scratch { survey, displacer, gauge, directory, .. } } =
            self;
        let grid = &mut Grid::new(world, survey, frame.filler());
        remains.iter_mut().for_each(|held| held.shift(shift));
        grid.erase_remains(remains);
        let mut is_any_damaged = false;
        for body in slots.iter_mut().filter_map(|slot| slot.body.as_mut()) {
            body.outline.shift(shift);
            body.held.shift(shift);
            if let Some(position) = body.destination.take() {
                body.jump_to(frame, position);
            }
            if core::mem::take(&mut body.state.has_jumped) {
                grid.erase(&mut body.held);
                if !body.held.is_empty() {
                    remains.push(body.held.clone());
                    body.held.bits.fill(0);
                }
                (body.held.origin, body.held.beyond) = (body.outline.origin, body.outline.beyond);
            }
            body.state.is_damaged = grid.verify(&mut body.held);
            is_any_damaged |= body.state.is_damaged;
        }
        // They take their cells back before anything moves, or others would fall into them.
        for body in slots.iter_mut().take_while(|_| is_any_damaged).filter_map(|slot| slot.body.as_mut()) {
            if core::mem::take(&mut body.state.is_damaged) && !body.held.is_adrift(grid.survey.size()) {
                displacer.relocate(grid, &mut body.held, &body.outline, [0.0; 2]);
            }
        }
        directory.list(slots);
        for index in 0..slots.len() {
            let (before, rest) = slots.split_at_mut(index);
            if index % BATCH == 0 {
                prefetch(rest.iter().take(BATCH).filter_map(|slot| slot.body.as_ref()), grid.survey);
            }
            if let [Slot { body: Some(body), .. }, after @ ..] = rest {
                let others = Neighbours { before, after, directory };
                Turn { grid, displacer, gauge, others, frame, options, seconds: options.time_step }.take(body);
            }
        }
        grid.free_debris(|grid, place| grid.survey.is(place, rock));
        Ok(())
    }
}

/// Much of a turn is spent waiting for memory, so that of this many bodies is asked for together.
const BATCH: usize = 16;

fn prefetch<'a>(bodies: impl Iterator<Item = &'a Body>, survey: &Survey) {
    core::hint::black_box(bodies.fold(0, |any, Body { outline, held, insets, .. }| {
        any | outline.bits[0] | held.bits[0] | u64::from(insets[0]) | survey.prefetch(outline.origin, outline.size[1])
    }));
}

impl fmt::Debug for Bodies {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Bodies").field("count", &self.iter().count()).finish_non_exhaustive()
    }
}
