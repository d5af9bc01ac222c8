//! Chance as a hash of seed, tick, purpose and place. There is no generator whose state a roll would advance, so the
//! order of work never matters, and a place that is skipped changes nothing for the others.

use crate::storage::SIDE;

/// Chris Wellons's `lowbias32` integer hash (public domain): its two multipliers.
pub(crate) const MIX: [u32; 2] = [0x7FEB_352D, 0x846C_A68B];

/// Scrambles a word, so that each bit of the input flips about half of the output.
#[inline]
pub(crate) const fn mix(mut x: u32) -> u32 {
    x = (x ^ (x >> 16)).wrapping_mul(MIX[0]);
    x = (x ^ (x >> 15)).wrapping_mul(MIX[1]);
    x ^ (x >> 16)
}

/// What a roll decides. Each has dice of its own. The numbers are part of the rules, so add new ones at the end.
#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    /// Whether a cell sinks, and how it splashes.
    Fall = 1,
    /// The side of a slide.
    Slide,
    /// The roughness of a place. Always rolled at tick 0.
    Ground,
    /// Which side moves first in a row.
    RowOrder,
    FlowRight,
    FlowLeft,
    /// The order of the turns of the react phase.
    TurnOrder,
    /// The shade of a new cell.
    Variant,
    /// This and the three numbers after it, by the way that the actor faces.
    React,
    /// Where trapped debris looks for room.
    Debris = 13,
    #[cfg_attr(not(feature = "debris"), allow(dead_code, reason = "keeps the numbers after it"))]
    Blast,
    /// [`World::roll`](crate::World::roll).
    Game,
    /// Ties between offers, spray, and sinking in lifelike liquid.
    Waves,
    /// How gas strays, and whether the wind takes a grain.
    #[cfg(feature = "air")]
    Blow = 17,
    /// Burning, and conveyors.
    #[cfg(feature = "behaviours")]
    Act = 18,
    /// Where a flame spreads from.
    #[cfg(feature = "behaviours")]
    Flare = 19,
}

/// All that a step's rolls depend on besides their purpose and place: which world, when, and which part of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Moment {
    pub(crate) seed: u64,
    pub(crate) tick: u64,
    /// The place of the grid's corner in an endless world, in chunks.
    pub(crate) offset: [i32; 2],
}

impl Moment {
    pub(crate) fn dice(self, purpose: Purpose) -> Dice {
        let tick = if matches!(purpose, Purpose::Ground) { 0 } else { self.tick };
        self.numbered(purpose as u32, tick)
    }

    /// A moment whose rolls last for 2 to the power of `bits` steps.
    #[cfg(feature = "behaviours")]
    pub(crate) fn held_for(self, bits: u32) -> Self {
        Self { tick: u64::from(self.tick as u32 >> bits), ..self }
    }

    /// By the way that the actor faces.
    pub(crate) fn reaction_dice(self) -> [Dice; 4] {
        core::array::from_fn(|facing| self.numbered(Purpose::React as u32 + facing as u32, self.tick))
    }

    fn numbered(self, purpose: u32, tick: u64) -> Dice {
        let words = [self.seed as u32, (self.seed >> 32) as u32, tick as u32, (tick >> 32) as u32];
        // Rolls go by the place in the endless world, so shifting the grid changes none.
        let offset = [self.offset[0] << SIDE.ilog2(), self.offset[1] << SIDE.ilog2()];
        Dice { key: words.iter().fold(mix(purpose), |key, word| mix(key ^ word)), offset }
    }
}

/// One purpose's rolls for every place.
#[derive(Clone, Copy)]
pub(crate) struct Dice {
    key: u32,
    /// In cells.
    offset: [i32; 2],
}

impl Dice {
    /// One roll for the whole world.
    pub(crate) const fn world(self) -> u32 {
        self.key
    }

    /// One roll for a row.
    #[inline]
    pub(crate) const fn row(self, y: i32) -> u32 {
        mix(self.key ^ y.wrapping_add(self.offset[1]) as u32)
    }

    /// 32 bits for a cell.
    #[inline]
    pub(crate) const fn word(self, place: [i32; 2]) -> u32 {
        mix(self.unmixed_word(place))
    }

    /// The number whose [`mix`] is a cell's [`word`](Self::word). The next cell uses the next number.
    #[inline(always)]
    pub(crate) const fn unmixed_word(self, [x, y]: [i32; 2]) -> u32 {
        self.row(y).wrapping_add(x.wrapping_add(self.offset[0]) as u32)
    }

    /// The number whose [`mix`] gives four neighbouring cells a byte each. The next four cells use the next number.
    #[inline]
    pub(crate) const fn quad(self, [x, y]: [i32; 2]) -> u32 {
        self.in_row(y).quad(x)
    }

    /// The dice of one row, for a loop that rolls along it.
    #[inline(always)]
    pub(crate) const fn in_row(self, y: i32) -> RowDice {
        RowDice { row: self.row(y), offset: self.offset[0] }
    }

    /// 8 bits for a cell. Four cells share one hash, so a vector of cells takes one vector of hashes.
    #[inline]
    pub(crate) const fn byte(self, place: [i32; 2]) -> u8 {
        (mix(self.quad(place)) >> (8 * (place[0] & 3))) as u8
    }

    /// [`byte`](Self::byte) for each cell of the chunk's row that begins at `start`.
    #[cfg(feature = "save-v2")]
    #[inline]
    pub(crate) fn line(self, start: [i32; 2]) -> [u8; SIDE] {
        let first = self.quad(start);
        let hashes: [u32; SIDE / 4] = core::array::from_fn(|quad| mix(first.wrapping_add(quad as u32)));
        bytemuck::cast(hashes)
    }
}

/// [`Dice`] whose row is already hashed.
#[derive(Clone, Copy)]
pub(crate) struct RowDice {
    row: u32,
    /// In columns.
    offset: i32,
}

impl RowDice {
    /// [`Dice::quad`] for column `x`.
    #[inline(always)]
    pub(crate) const fn quad(self, x: i32) -> u32 {
        self.row.wrapping_add(x.wrapping_add(self.offset) as u32 >> 2)
    }
}
