use lite_cpu::builders;

use crate::{MaterialId, Temperature};

/// What a [`Reaction`](crate::Reaction) needs besides its two cells. The default needs nothing.
///
/// ```
/// use lite_automata::{Conditions, Direction, MaterialId as M, Reaction};
///
/// // Stone drips: the air under it becomes water, as long as water touches the stone.
/// let drip = Reaction::new([M::STONE, M::AIR], [M::STONE, M::WATER])
///     .with_chance(0.01)
///     .with_keeps([true, false])
///     .with_conditions(Conditions::NONE.with_direction(Direction::Down).with_touching(Some(M::WATER)));
/// # assert_ne!(drip.conditions, Conditions::NONE);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Conditions {
    /// The actor must be at least this hot. Without heat, all cells are at the ambient temperature.
    pub min_temperature: Option<Temperature>,
    /// The actor must be at most this hot.
    pub max_temperature: Option<Temperature>,
    /// One of the actor's three other neighbours must be of this material. It is not changed.
    pub touching: Option<MaterialId>,
    /// Where the target must be, seen from the actor.
    pub direction: Direction,
}

/// Where one cell is, seen from another that it touches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Direction {
    /// On any of the four sides.
    #[default]
    Any,
    /// To the right.
    Right,
    /// To the left.
    Left,
    /// Above.
    Up,
    /// Below.
    Down,
    /// To the left or the right.
    Sideways,
    /// Above or below.
    Vertical,
}

impl Conditions {
    /// The default, as a constant.
    pub const NONE: Self =
        Self { min_temperature: None, max_temperature: None, touching: None, direction: Direction::Any };

    builders! {
        with_min_temperature => min_temperature: Option<Temperature>,
        with_max_temperature => max_temperature: Option<Temperature>,
        with_touching => touching: Option<MaterialId>,
        with_direction => direction: Direction,
    }
}

impl Direction {
    /// In the order of their numbers in a save, so add new ones at the end.
    pub(crate) const ALL: [Self; 7] =
        [Self::Any, Self::Right, Self::Left, Self::Up, Self::Down, Self::Sideways, Self::Vertical];

    /// A bit for each of [`FACINGS`](crate::rules::FACINGS) that it allows.
    pub(crate) const fn facings(self) -> u8 {
        match self {
            Self::Any => 0b1111,
            Self::Right => 0b0001,
            Self::Left => 0b0010,
            Self::Up => 0b0100,
            Self::Down => 0b1000,
            Self::Sideways => 0b0011,
            Self::Vertical => 0b1100,
        }
    }
}
