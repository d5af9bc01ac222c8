//! Wind: what all steppers share of it. `rules/reference/air.rs` and `blow.rs` tell the rules in order.
//!
//! The field is coarse. A *node* stands for 4 x 4 cells, and keeps a pressure and the speeds through its right and top
//! faces. It lives in the node's *room*: one connected patch of the cells that air can pass. A face is open only where
//! two rooms touch, so no wind crosses a wall, however thin.

mod field;
mod room;

use bytemuck::{Pod, Zeroable};

pub(crate) use self::field::{Faces, Nearby, carried, dragged, leaked, pressed, pushed, wind_in_node};
pub(crate) use self::room::{ROW, room_of, share_face, sides_of};

/// All that a node hands from one step to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Node {
    /// Through the right face and the top face.
    pub speeds: [i16; 2],
    /// It is 0 in still air.
    pub pressure: i16,
    /// The prevailing wind, if the node is open to the sky.
    pub breeze: i16,
    /// The steps for which a blast goes on pushing.
    pub blast: i16,
}

impl Node {
    pub(crate) const STILL: Self = Self { speeds: [0; 2], pressure: 0, breeze: 0, blast: 0 };

    /// Whether numbers from outside are ones that a step could have left.
    pub(crate) fn is_valid(&self) -> bool {
        let is_speed = |speed: &i16| (-SPEED_LIMIT..=SPEED_LIMIT).contains(speed);
        self.speeds.iter().all(is_speed)
            && is_speed(&self.breeze)
            && (-PRESSURE_LIMIT..=PRESSURE_LIMIT).contains(&self.pressure)
            && (0..=LONGEST_BLAST).contains(&self.blast)
    }
}

/// The cells along a side of a node.
pub(crate) const NODE: i32 = 4;

/// Declares the numbers together with the list that shaders get.
macro_rules! numbers {
    ($($(#[$doc:meta])* $name:ident: $type:ty = $value:expr;)*) => {
        $($(#[$doc])* pub(crate) const $name: $type = $value;)*
        #[cfg(feature = "lifelike")]
        pub(crate) const NUMBERS: &[(&str, i32)] = &[("NODE", NODE), $((stringify!($name), $name as i32)),*];
    };
}

numbers! {
    /// The speed of one cell a step.
    CELL_A_STEP: i16 = 2048;
    /// These two limits keep every sum within 16 bits.
    SPEED_LIMIT: i16 = 2 * CELL_A_STEP;
    PRESSURE_LIMIT: i16 = 8000;
    /// The passes of sound in a step. Sound crosses half a node in each.
    SOUND_PASSES: u32 = 4;
    /// The 65,536ths of a difference in speed that even out in a step.
    VISCOSITY: i16 = 256;
    /// Speed and pressure lose this part of themselves in a step, and one unit more, so that they reach 0.
    DRAG_DIVISOR: i16 = 256;
    LEAK_DIVISOR: i16 = 64;
    /// A pressure under this is dropped at the end of a step.
    FAINT_PRESSURE: i16 = 8;
    /// Air under the open sky makes up this part of its difference from the prevailing wind in a step.
    BREEZE_DIVISOR: i16 = 32;
    /// The most that one cell lifts its node: 1 for each 32 degrees by which it is hotter than the air over it.
    MOST_WARMTH: u8 = 7;
    /// The pressure that a blast adds to a node in each pass, and the most steps for which it does.
    BLAST_SWELL: i16 = 1200;
    LONGEST_BLAST: i16 = 12;

    /// Gas and grains move by speeds in 128ths of a cell a step. This is the strongest wind that they feel.
    FULL_WIND: i16 = 127;
    /// How fast air rises through cooler air.
    HOT_AIR_RISE: u8 = 32;
    /// How fast gas spreads sideways where it cannot rise or sink.
    SPREADING: u8 = 40;
    /// Spreading gas keeps to one way along its row for 2 to this power of steps.
    SPREADING_BITS: u32 = 5;
    /// A wind that pulls on a grain by no more than this leaves it lying.
    GRAIN_GRIP: i16 = 12;
    /// From one step to the next, the speed that a gas needs to move goes round by this much. It is 128 over the golden
    /// ratio, which spaces a cell's moves evenly.
    STRIDE: u8 = 79;
}

/// A grain feels the wind at the first of these places that has air or gas, so one that is buried lies still.
pub(crate) const GRAIN_SIDES: [[i32; 2]; 3] = [[0, 1], [-1, 0], [1, 0]];

/// One of the passes of the blow phase. Each moves cells by one place along an axis.
#[derive(Clone, Copy)]
pub(crate) struct Gust {
    pub(crate) number: u32,
    pub(crate) axis: usize,
    /// Grains get twice the passes of gas, as they must also make up for their fall.
    pub(crate) moves_gas: bool,
}

impl Gust {
    /// Upright first, so that a grain that is lifted can then pass a step in the ground.
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        (0..4).map(|number| Self { number, axis: 1 - number as usize % 2, moves_gas: number < 2 })
    }

    /// The speed above which a gas of variant 0 moves in this step. Each further variant needs 16 more, modulo 128.
    pub(crate) fn threshold(self, tick: u64) -> u8 {
        // The axes take different strides, or a cell would always move along both at once.
        (tick as u8).wrapping_mul(STRIDE).wrapping_mul(2 * self.axis as u8 + 1) % 128
    }

    /// How hard the wind at a grain pulls it along the axis, less its grip. It is 0 if the grain stays put.
    #[inline]
    pub(crate) fn pull_on_grain(self, [rightward, upward]: [i16; 2], windage: u8) -> i16 {
        // A wind along the ground makes grains hop.
        let wind = if self.axis == 0 { rightward } else { upward + rightward.abs() / 2 };
        let pull = wind * i16::from(windage) / 64;
        pull.signum() * (pull.abs() - GRAIN_GRIP).max(0)
    }

    /// Whether a grain moves, by its pull and its roll.
    #[inline]
    pub(crate) fn takes_grain(self, pull: i16, roll: u32) -> bool {
        (((roll >> (8 * self.number)) % 128) as i16) < pull.abs()
    }
}
