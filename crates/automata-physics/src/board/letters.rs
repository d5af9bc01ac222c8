//! The records of the two letters, as 32-bit words. They are in the world's save: another layout needs another section.
//!
//! Speeds are in world units a second, lengths in cells, and a mass is a density times a number of cells.
#![cfg_attr(not(feature = "rapier"), expect(dead_code, reason = "only a bridge reads guests and writes answers"))]

use lite_automata::Chunk;

use crate::error::MAX_AMOUNT;
use crate::grid::Frame;
use crate::math::{DOWN, UP};

/// The directions in which a guest can get out of a body, the best first.
pub(crate) const ESCAPES: [[i32; 2]; 4] = [UP, [-1, 0], [1, 0], DOWN];
/// In place of the distance to go in one of them.
pub(crate) const NO_ESCAPE: u8 = u8::MAX;
/// More than any body weighs.
const MAX_MASS: f32 = 1e12;

/// Which body of [`Bodies`](crate::Bodies) a record is about.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Sender {
    /// The index and the generation of its id.
    pub(crate) id: [u32; 2],
    /// Its bottom left cell in the endless world, so that no shift changes it. It wraps round.
    place: [i32; 2],
}

impl Sender {
    pub(crate) fn new(id: [u32; 2], corner: [i32; 2], frame: &Frame) -> Self {
        Self { id, place: [0, 1].map(|axis| corner[axis].wrapping_add(grid_corner(frame, axis))) }
    }

    /// That cell on the grid as it lies now.
    pub(crate) fn corner(&self, frame: &Frame) -> [i32; 2] {
        [0, 1].map(|axis| self.place[axis].wrapping_sub(grid_corner(frame, axis)))
    }

    fn to_words(self) -> [u32; 4] {
        [self.id[0], self.id[1], self.place[0].cast_unsigned(), self.place[1].cast_unsigned()]
    }

    fn from_words([index, generation, x, y]: [u32; 4]) -> Self {
        Self { id: [index, generation], place: [x, y].map(u32::cast_signed) }
    }
}

const fn grid_corner(frame: &Frame, axis: usize) -> i32 {
    frame.offset[axis].wrapping_mul(Chunk::SIDE as i32)
}

/// A body of [`Bodies`](crate::Bodies), as a bridge is told of it.
#[derive(Clone, Copy)]
pub(crate) struct Guest {
    pub(crate) sender: Sender,
    /// 1 to 256 each way.
    pub(crate) size: [i32; 2],
    pub(crate) step_height: u8,
    pub(crate) is_round: bool,
    pub(crate) is_standing: bool,
    pub(crate) mass: f32,
    /// The mass that its ground bears: its own and its load, less what it displaces.
    pub(crate) weight: f32,
    pub(crate) velocity: [f32; 2],
    /// Along each axis, the velocity with which it has run into something. A bridge clears it, so that it acts once.
    pub(crate) impact: [f32; 2],
}

impl Guest {
    pub(crate) const WORDS: usize = 12;

    pub(crate) fn to_words(self) -> [u32; Self::WORDS] {
        let [a, b, c, d] = self.sender.to_words();
        let [width, height] = self.size.map(|side| (side - 1) as u8);
        let shape = u32::from_le_bytes([width, height, self.step_height, self.is_round.into()]);
        let [mass, weight] = [self.mass, self.weight].map(word);
        let [vx, vy] = self.velocity.map(word);
        let [ix, iy] = self.impact.map(word);
        [a, b, c, d, shape, self.is_standing.into(), mass, weight, vx, vy, ix, iy]
    }

    pub(crate) fn from_words(
        [a, b, c, d, shape, is_standing, mass, weight, vx, vy, ix, iy]: [u32; Self::WORDS],
    ) -> Self {
        let [width, height, step_height, is_round] = shape.to_le_bytes();
        Self {
            sender: Sender::from_words([a, b, c, d]),
            size: [width, height].map(|side| i32::from(side) + 1),
            step_height,
            is_round: is_round != 0,
            is_standing: is_standing != 0,
            mass: number(mass, MAX_MASS).max(1.0 / MAX_AMOUNT),
            weight: number(weight, MAX_MASS).max(0.0),
            velocity: [vx, vy].map(speed),
            impact: [ix, iy].map(speed),
        }
    }
}

/// What rapier's bodies have done to a guest in a step.
#[derive(Clone, Copy, Default)]
pub(crate) struct Answer {
    pub(crate) sender: Sender,
    /// What to add to its velocity.
    pub(crate) kick: [f32; 2],
    /// That of the body under its feet.
    pub(crate) ground_velocity: [f32; 2],
    /// If a body has moved into it, how far it must go in each of [`ESCAPES`] to be clear. Otherwise zeros.
    pub(crate) escapes: [u8; 4],
    /// That body is fixed or kinematic, and gives way to nothing.
    pub(crate) is_driven: bool,
    /// How far the body under its feet has gone down.
    pub(crate) drop: u8,
    /// A far heavier body presses it against something.
    pub(crate) is_crushed: bool,
    /// A cell of a body that lies on it, counted from its corner.
    pub(crate) load: Option<[i16; 2]>,
}

impl Answer {
    pub(crate) const WORDS: usize = 11;

    pub(crate) fn to_words(self) -> [u32; Self::WORDS] {
        let [a, b, c, d] = self.sender.to_words();
        let [kx, ky] = self.kick.map(word);
        let [vx, vy] = self.ground_velocity.map(word);
        let flags = [self.is_driven.into(), self.drop, self.is_crushed.into(), self.load.is_some().into()];
        let [x, y] = self.load.unwrap_or_default().map(|along| u32::from(along.cast_unsigned()));
        [a, b, c, d, kx, ky, vx, vy, u32::from_le_bytes(self.escapes), u32::from_le_bytes(flags), x | (y << 16)]
    }

    pub(crate) fn from_words([a, b, c, d, kx, ky, vx, vy, escapes, flags, load]: [u32; Self::WORDS]) -> Self {
        let [is_driven, drop, is_crushed, has_load] = flags.to_le_bytes();
        Self {
            sender: Sender::from_words([a, b, c, d]),
            kick: [kx, ky].map(speed),
            ground_velocity: [vx, vy].map(speed),
            escapes: escapes.to_le_bytes(),
            is_driven: is_driven != 0,
            drop,
            is_crushed: is_crushed != 0,
            load: (has_load != 0).then_some([load as i16, (load >> 16) as i16]),
        }
    }
}

/// Processors differ in the bits of a NaN, and in the sign of some zeros.
fn word(number: f32) -> u32 {
    if number.is_nan() { 0 } else { (number + 0.0).to_bits() }
}

/// The world takes these words on trust, so any of them must give a number that is safe to use.
fn number(word: u32, most: f32) -> f32 {
    let number = f32::from_bits(word);
    if number.is_nan() { 0.0 } else { number.clamp(-most, most) }
}

fn speed(word: u32) -> f32 {
    number(word, MAX_AMOUNT)
}
