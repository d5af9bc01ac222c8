//! Cells in flight. They are few and read the grid only between steps, so every CPU stepper shares this code.

use bytemuck::{Pod, Zeroable};

use crate::planes::Carried;
use crate::rules::dice::Purpose;
use crate::rules::{DEBRIS_CLIMB, DEBRIS_GRAVITY, DEBRIS_TOP_SPEED, FACINGS};
use crate::storage::indexing::Indexing;
use crate::{Archetype, Cell, Edge, MaterialId, World};

/// Positions and velocities count 256ths of a cell.
pub(crate) const FRACTION_BITS: u32 = 8;
/// A step's flight is cut into this many moves along each axis, so that none is longer than a cell.
const MOVES_PER_STEP: i16 = DEBRIS_TOP_SPEED >> FRACTION_BITS;
/// A bounce reverses a speed and divides it by this.
const BOUNCE_LOSS: i16 = 4;
/// A piece's sideways speed, divided by this, is the `vx` of the cell that it lands as.
const SPEED_PER_MOMENTUM: i16 = 32;

/// A cell that an explosion has thrown. It is out of the grid until it lands, and meanwhile neither ages nor reacts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Debris(pub(crate) Particle);

/// The whole state of a piece of [`Debris`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Particle {
    /// In 256ths of a cell.
    pub position: [i32; 2],
    /// In 256ths of a cell a step.
    pub velocity: [i16; 2],
    /// The cell that will land.
    pub cell: Cell,
    /// The values that it took along, such as its temperature.
    pub carried: Carried,
}

/// How a step's flight ends.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Outcome {
    Flying,
    /// It is over a cell of air, and wants that place.
    Landing,
    /// It has left the world or been crushed.
    Gone,
}

impl Debris {
    /// The cell that will land.
    #[must_use]
    pub const fn cell(&self) -> Cell {
        self.0.cell
    }

    /// The place that it is over.
    #[must_use]
    pub const fn place(&self) -> [i32; 2] {
        place_of(self.0.position)
    }

    /// In cells a step.
    #[must_use]
    pub fn velocity(&self) -> [f32; 2] {
        self.0.velocity.map(|speed| f32::from(speed) / f32::from(1_u16 << FRACTION_BITS))
    }
}

const fn place_of([x, y]: [i32; 2]) -> [i32; 2] {
    [x >> FRACTION_BITS, y >> FRACTION_BITS]
}

/// The position in the middle of a cell.
pub(crate) const fn centre_of([x, y]: [i32; 2]) -> [i32; 2] {
    [(2 * x + 1) << (FRACTION_BITS - 1), (2 * y + 1) << (FRACTION_BITS - 1)]
}

impl World {
    /// The cells in flight, in the order that they were thrown.
    #[must_use]
    pub fn debris(&self) -> &[Debris] {
        if cfg!(feature = "debris") { &self.debris.items } else { &[] }
    }

    /// Moves every piece on the same grid, and only then lands them: of two that want one place, the older gets it.
    pub(crate) fn move_debris(&mut self) {
        // The lists are taken out, so that the world can be edited while they are walked.
        let mut pieces = core::mem::take(&mut self.debris.items);
        let mut outcomes = core::mem::take(&mut self.outcomes.items);
        outcomes.clear();
        for Debris(piece) in &mut pieces {
            self.mark_debris_at(place_of(piece.position));
            outcomes.push(self.fly(piece));
        }

        let mut kept = 0;
        for (at, outcome) in outcomes.iter().enumerate() {
            let Debris(piece) = *pieces.at(at);
            let flies_on = match outcome {
                Outcome::Flying => true,
                Outcome::Landing => !self.land(&piece),
                Outcome::Gone => false,
            };
            if flies_on {
                self.mark_debris_at(place_of(piece.position));
                *pieces.at_mut(kept) = Debris(piece);
                kept += 1;
            }
        }
        pieces.truncate(kept);
        self.debris.items = pieces;
        self.outcomes.items = outcomes;
    }

    /// Whether a piece from outside is one that this world could have thrown.
    pub(crate) fn can_hold(&self, piece: &Particle) -> bool {
        let [x, y] = place_of(piece.position);
        // It may be in the sky over an open top, but not beside or under the world.
        self.is_in_or_over([x, y])
            && y < 2 * Self::MAX_SIDE as i32
            && piece.velocity.iter().all(|speed| (-DEBRIS_TOP_SPEED..=DEBRIS_TOP_SPEED).contains(speed))
            && piece.carried.is_valid()
            && piece.cell.material != MaterialId::AIR
            && self.materials.get(piece.cell.material).is_some()
    }

    /// Has a piece's place redrawn, and keeps its chunk awake. For a piece in the sky, that is the chunk under it.
    pub(crate) fn mark_debris_at(&mut self, [x, y]: [i32; 2]) {
        let place = [x, y.min(self.size[1] as i32 - 1)];
        if self.contains(place) {
            self.storage.redraw(place);
        }
    }

    /// Puts a piece back into the grid. Returns false, and does nothing, if its place is no longer air.
    pub(crate) fn land(&mut self, piece: &Particle) -> bool {
        let place = place_of(piece.position);
        let is_free = self.archetype_at(place) == Some(Archetype::Empty);
        if is_free {
            let vx = (piece.velocity[0] / SPEED_PER_MOMENTUM) as i8;
            self.write(place, Cell { vx, ..piece.cell.with_fall_speed(0) });
            self.storage.set_carried(place, piece.carried);
        }
        is_free
    }

    /// Moves a piece by one step.
    fn fly(&self, piece: &mut Particle) -> Outcome {
        // Something may have moved into its place since the last step.
        if self.stops_debris(place_of(piece.position)) {
            return self.seek_room(piece);
        }
        piece.velocity[1] = (piece.velocity[1] - DEBRIS_GRAVITY).max(-DEBRIS_TOP_SPEED);

        // One axis at a time and at most a cell each, so that no wall is thin enough to pass.
        for turn in 0..2 * MOVES_PER_STEP as usize {
            let axis = turn % 2;
            let mut position = piece.position;
            position[axis] += i32::from(piece.velocity[axis] / MOVES_PER_STEP);
            let place = place_of(position);
            let is_blocked = place != place_of(piece.position) && self.stops_debris(place);
            if !is_blocked {
                piece.position = position;
                if !self.is_in_or_over(place) {
                    return Outcome::Gone;
                }
            } else if axis == 1 && piece.velocity[1] < 0 {
                // It has hit the ground.
                return self.seek_room(piece);
            } else {
                // It has hit a wall or a ceiling.
                piece.velocity[axis] /= -BOUNCE_LOSS;
            }
        }
        Outcome::Flying
    }

    /// Finds a place for a piece that can fly no further.
    pub(crate) fn seek_room(&self, piece: &mut Particle) -> Outcome {
        let here @ [x, y] = place_of(piece.position);

        // 1. Take the nearest air straight above, unless a solid comes first.
        for place in (y..y + DEBRIS_CLIMB as i32).map(|y| [x, y]) {
            match self.archetype_at(place) {
                Some(Archetype::Empty) => {
                    piece.position = centre_of(place);
                    return Outcome::Landing;
                }
                Some(Archetype::Solid) | None => break,
                Some(Archetype::Powder | Archetype::Liquid | Archetype::Gas | Archetype::Energy) => {}
            }
        }

        // 2. A piece that is shut in by rock is crushed.
        let beside = |facing: usize| [x + FACINGS[facing % 4][0], y + FACINGS[facing % 4][1]];
        if self.is_rock(here) && (0..4).all(|facing| self.is_rock(beside(facing))) {
            return Outcome::Gone;
        }

        // 3. Any other takes one step at random, which in time leads it out of any niche.
        let next = beside(self.moment.dice(Purpose::Debris).word(here) as usize);
        piece.position = centre_of(if self.is_rock(next) { here } else { next });
        piece.velocity = [0; 2];
        Outcome::Flying
    }

    /// Whether a piece cannot look for room at a place: in a solid, or outside the world. The sky over an open top is
    /// not rock.
    fn is_rock(&self, place: [i32; 2]) -> bool {
        match self.archetype_at(place) {
            Some(archetype) => archetype == Archetype::Solid,
            None => self.stops_debris(place) || !self.is_in_or_over(place),
        }
    }

    /// Whether a place is in the world or in the sky straight above it.
    fn is_in_or_over(&self, [x, y]: [i32; 2]) -> bool {
        self.contains([x, y.min(0)])
    }

    fn archetype_at(&self, place: [i32; 2]) -> Option<Archetype> {
        self.cell(place).map(|cell| self.materials.of(cell.material).archetype)
    }

    fn stops_debris(&self, place @ [x, y]: [i32; 2]) -> bool {
        let edges = &self.options.edges;
        match self.archetype_at(place) {
            Some(Archetype::Solid | Archetype::Powder | Archetype::Liquid) => true,
            Some(Archetype::Empty | Archetype::Gas | Archetype::Energy) => false,
            None if x < 0 => edges.left == Edge::Wall,
            None if x >= self.size[0] as i32 => edges.right == Edge::Wall,
            None if y < 0 => edges.bottom == Edge::Wall,
            None => edges.top == Edge::Wall,
        }
    }

    /// Takes what is at `place` out of the grid, to fly as `cell`. Returns false, and does nothing, if the pool is full.
    pub(crate) fn throw(&mut self, place: [i32; 2], cell: Cell, velocity: [i16; 2]) -> bool {
        let carried = self.storage.carried(place, &self.options);
        let piece = Particle { position: centre_of(place), velocity, cell, carried };
        let is_thrown = self.debris.push(Debris(piece));
        if is_thrown {
            self.create(place, Cell::AIR);
        }
        is_thrown
    }
}
