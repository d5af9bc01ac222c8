//! The numbers in the rules of lifelike liquids. They are chosen so that no sum or product leaves 16 bits.

use crate::Material;
use crate::rules::dice::{Dice, Moment, Purpose, mix};

/// Declares the numbers together with a list of them by name, which shaders are given.
macro_rules! numbers {
    ($($(#[$doc:meta])* $name:ident = $value:expr;)*) => {
        $($(#[$doc])* pub(crate) const $name: i16 = $value;)*
        pub(crate) const ALL: &[(&str, i16)] = &[$((stringify!($name), $name)),*];
    };
}

numbers! {
    /// The rounds in a step.
    ROUNDS = 2;
    /// The passes of sound in a round.
    SOUND_PASSES = 4;

    /// The speed of one cell a round.
    ONE_CELL = 4096;
    /// No face is faster. Its plane stores a speed plus this.
    SPEED_LIMIT = 6000;
    /// Drag rises steeply above this speed, as the surface can follow by only one cell a round.
    CRUISING_SPEED = 3500;
    /// Liquid that is no faster than this counts as still. With more, a basin could freeze at the turn of a slosh.
    STILL_SPEED = 36;
    /// The same beside another fluid, where a step of one cell can keep up a small eddy.
    STILL_SURFACE_SPEED = 384;
    /// What a cell's `vx` of 1 adds to the flow.
    SPEED_PER_VX = 32;
    /// What a cell's fall speed of 1 adds to it.
    SPEED_PER_FALL = 128;

    /// The strongest suction, which lifts water by 200 cells. The plane stores a pressure plus this.
    SUCTION_LIMIT = 2000;
    /// No pressure is higher.
    PRESSURE_LIMIT = 20_000;
    /// Liquid under this pressure weighs nothing, so that a lake of any depth can rest. Water has it 1,900 cells down.
    WEIGHTLESS_PRESSURE = 19_000;
    /// A difference in pressure between two chunks that wakes them: a little under the weight of a cell of water.
    IMBALANCE = 8;

    /// A surface that rises or sinks faster than this is taken to be in flight, and has its whole weight.
    FLIGHT_SPEED = 1024;
    /// The most that friction holds back a surface. It ends the last ripples, and does not slow a pipe.
    SURFACE_FRICTION = 2;
    /// The part of a thickness up to this is viscosity, and the rest is drag.
    MOST_VISCOSITY = 16;

    /// The fill of a site that has been taken over whole.
    FULL = 256;
    /// No fill is lower. The plane stores a fill less this.
    LEAST_FILL = -128;
    /// No fill is higher.
    MOST_FILL = 383;
    /// A site that finds no trade forgets its fill above this, which brings the field's volume back to the cells'.
    KEPT_FILL = 240;
    /// A cell with more fill than this is *hollow*: the field has all but lost it.
    HOLLOW_FILL = 208;
    /// What a site gains in eagerness when a hollow cell flows into it.
    HOLLOW_EAGERNESS = 96;
    /// It must flow faster than this.
    HOLLOW_SPEED = 448;

    /// A site offers to change if it is at least this eager.
    LEAST_EAGERNESS = 64;
    /// Two sites trade if their eagerness sums to more. It is over [`FULL`], so that a still surface does not flicker.
    TRADING_EAGERNESS = 288;
    /// The eagerness that a site gains for each neighbour of another kind, and loses for each of its own. Like surface
    /// tension, it smooths a surface.
    TENSION = 6;
    /// What is added to that between two liquids, where it keeps blobs whole.
    LIQUID_TENSION = 36;
    /// That tension acts only where the flow is faster than this.
    SETTLING_SPEED = 160;
    /// Where it is not, any site is so much less eager.
    SETTLING_SLACK = 48;
    /// A crest that rises faster than this may throw off a drop.
    SPRAY_SPEED = 450;
    /// The most sites in a chain of trades: two at the air, and those between layers of liquid.
    LONGEST_CHAIN = 8;
    /// The most chains that pass through one body in a round.
    MOST_CHAINS = 4096;
    /// The most offers that a chunk makes in a round. It bounds the memory for them.
    MOST_OFFERS = 192;
    /// The most hops in a chunk in a round, likewise.
    MOST_HOPS = 512;
    /// The tallest stack of grains that counts as a raft.
    TALLEST_RAFT = 64;
    /// A stack that is about to sink presses with so many times its weight.
    IMPACT = 10;
    /// And with no more than this.
    MOST_BURDEN = 4000;

    /// The timer of liquid that has just moved.
    FULL_TIMER = 7;
    /// Timers count down once in this many steps.
    TIMER_STEPS = 16;
    /// Speed and pressure alone start a timer only once in this many steps. So the field spreads through a sea more
    /// slowly than a wave, though sound is faster than either.
    STIRRING_STEPS = 48;
    /// A current carries the temperatures of a run whose ends differ by no more than this, in eighths of a degree.
    ALIKE_HEAT = 16;
    /// And in which two neighbours differ by at least this. Gentler differences are not worth the time.
    HEAT_STEP = 8;
}

/// What one round of a step goes by.
#[derive(Clone, Copy)]
pub(crate) struct Round {
    /// 0 in the first round of a step, and 1 in the second. What must favour a side does so by turns.
    pub(crate) parity: i16,
    /// 0 to 4,095, the same for every site. Added before a division, it rounds up as often as the remainder deserves.
    /// It follows the golden ratio from round to round, so a drop flies along a smooth path.
    pub(crate) dither: i16,
    /// Whether timers count down in it.
    pub(crate) counts_down: bool,
    /// Whether speed and pressure can start a timer in it.
    pub(crate) stirs: bool,
    /// The row of each chunk whose wishes are heard first.
    pub(crate) first_row: usize,
    dice: Dice,
}

impl Round {
    pub(crate) fn new(moment: Moment, parity: i16) -> Self {
        const GOLDEN: u32 = 0x9E37_79B9;
        let number = (moment.tick as u32).wrapping_mul(ROUNDS as u32).wrapping_add(parity as u32);
        Self {
            parity,
            dither: (number.wrapping_mul(GOLDEN) >> 20) as i16,
            counts_down: parity == 0 && moment.tick.is_multiple_of(TIMER_STEPS as u64),
            stirs: parity == 0 && moment.tick.is_multiple_of(STIRRING_STEPS as u64),
            first_row: (mix(number) % 64) as usize,
            dice: moment.dice(Purpose::Waves),
        }
    }

    /// 16 random bits for a place.
    #[inline]
    pub(crate) fn luck(&self, place: [i32; 2]) -> u16 {
        (self.dice.word(place) >> (16 * self.parity)) as u16
    }
}

/// A material's properties as the field uses them.
impl Material {
    /// What gravity adds to its speed in a round: 40 for water, which is about 9.8 m/s² at 16 cells a metre and 60 steps
    /// a second. A denser liquid is given more pull and no more inertia, which keeps the passes of sound free of products.
    pub(crate) fn weight(&self) -> u8 {
        ((self.density / 25.0 + 0.5) as u8).clamp(16, 160)
    }

    /// Up to [`MOST_VISCOSITY`], the 64ths of a difference in speed that neighbours even out in a round. What is beyond
    /// that is the 256ths of its speed that it loses. Water has 1, oil 10 and lava 38.
    pub(crate) fn thickness(&self) -> u8 {
        let squared = self.friction * self.friction;
        let viscosity = ((squared * 1200.0 - 1.5) as u8).clamp(1, MOST_VISCOSITY as u8);
        let drag = (squared * self.friction * 64.0 + 0.5) as u8;
        viscosity + drag
    }
}

/// A weight's share in one pass of sound. Four rows together have exactly four times the weight in four passes.
#[inline(always)]
pub(crate) const fn weight_in_row(weight: i16, y: i32) -> i16 {
    (weight + (y & 3) as i16) >> 2
}

/// A current that is faster than this carries things by one cell in the step that starts with `round`. It varies from
/// step to step, so that they keep pace with any current up to a cell a step.
pub(crate) fn drift_speed(round: &Round) -> i32 {
    i32::from(round.dither / ROUNDS).max(STILL_SPEED.into())
}
