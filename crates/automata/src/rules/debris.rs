//! Cells in flight. They are few and read the grid only between steps, so every CPU stepper shares this code.

use bytemuck::{Pod, Zeroable};

use crate::planes::Carried;
use crate::rules::dice::Purpose;
use crate::rules::{DEBRIS_CLIMB, DEBRIS_GRAVITY, DEBRIS_TOP_SPEED, FACINGS};
use crate::storage::indexing::Indexing;
use crate::{Archetype, Cell, Edge, MaterialId, World};

/// Positions and velocities count 256ths of a cell.
pub(crate) const FRACTION_BITS: u32 = 8;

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
        self.contains([x, y.min(0)])
            && y < 2 * Self::MAX_SIDE as i32
            && piece.velocity.iter().all(|speed| (-DEBRIS_TOP_SPEED..=DEBRIS_TOP_SPEED).contains(speed))
            && piece.carried.is_valid()
            && piece.cell.material != MaterialId::AIR
            && self.materials.get(piece.cell.material).is_some()
    }

    /// Has the place redrawn, and keeps the chunk under a piece awake.
    pub(crate) fn mark_debris_at(&mut self, [x, y]: [i32; 2]) {
        let place = [x, y.min(self.size[1] as i32 - 1)];
        if self.contains(place) {
            self.storage.redraw(place);
        }
    }

    /// Returns whether its place was still free.
    pub(crate) fn land(&mut self, piece: &Particle) -> bool {
        let place = place_of(piece.position);
        let is_free = self.archetype_at(place) == Some(Archetype::Empty);
        if is_free {
            self.write(place, Cell { vx: (piece.velocity[0] / 32) as i8, ..piece.cell.with_fall_speed(0) });
            self.storage.set_carried(place, piece.carried);
        }
        is_free
    }

    fn fly(&self, piece: &mut Particle) -> Outcome {
        if self.stops_debris(place_of(piece.position)) {
            return self.seek_room(piece);
        }
        piece.velocity[1] = (piece.velocity[1] - DEBRIS_GRAVITY).max(-DEBRIS_TOP_SPEED);
        // One axis at a time and at most a cell each, so that no wall is thin enough to pass.
        for turn in 0..16 {
            let (axis, mut to) = (turn % 2, piece.position);
            to[axis] += i32::from(piece.velocity[axis] / 8);
            let place = place_of(to);
            if place == place_of(piece.position) || !self.stops_debris(place) {
                piece.position = to;
                if !self.contains([place[0], place[1].min(0)]) {
                    return Outcome::Gone;
                }
            } else if axis == 1 && piece.velocity[1] < 0 {
                return self.seek_room(piece);
            } else {
                piece.velocity[axis] /= -4;
            }
        }
        Outcome::Flying
    }

    /// Lands a piece in the nearest air straight above it, short of any solid. Failing that it takes one step at random,
    /// which in time leads it out of any niche.
    pub(crate) fn seek_room(&self, piece: &mut Particle) -> Outcome {
        let [x, y] = place_of(piece.position);
        for place in (y..y + DEBRIS_CLIMB as i32).map(|y| [x, y]) {
            match self.archetype_at(place) {
                Some(Archetype::Empty) => {
                    piece.position = centre_of(place);
                    return Outcome::Landing;
                }
                Some(Archetype::Solid) | None => break,
                Some(_) => {}
            }
        }
        let beside = |facing: usize| [x + FACINGS[facing % 4][0], y + FACINGS[facing % 4][1]];
        if self.is_rock([x, y]) && (0..4).all(|facing| self.is_rock(beside(facing))) {
            return Outcome::Gone;
        }
        let next = beside(self.moment.dice(Purpose::Debris).word([x, y]) as usize);
        (piece.position, piece.velocity) = (centre_of(if self.is_rock(next) { [x, y] } else { next }), [0; 2]);
        Outcome::Flying
    }

    /// Where a piece cannot look for room: in a solid, or outside the world but for the sky over an open top.
    fn is_rock(&self, place @ [x, y]: [i32; 2]) -> bool {
        match self.archetype_at(place) {
            Some(archetype) => archetype == Archetype::Solid,
            None => self.stops_debris(place) || !self.contains([x, y.min(0)]),
        }
    }

    fn archetype_at(&self, place: [i32; 2]) -> Option<Archetype> {
        self.cell(place).map(|cell| self.materials.of(cell.material).archetype)
    }

    fn stops_debris(&self, place @ [x, y]: [i32; 2]) -> bool {
        let edges = &self.options.edges;
        match self.archetype_at(place) {
            Some(archetype) => archetype == Archetype::Solid || archetype.falls(),
            None if x < 0 => edges.left == Edge::Wall,
            None if x >= self.size[0] as i32 => edges.right == Edge::Wall,
            None if y < 0 => edges.bottom == Edge::Wall,
            None => edges.top == Edge::Wall,
        }
    }

    /// Throws the cell at `place` as `cell`, and returns whether the pool had room.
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
