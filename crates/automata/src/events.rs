use crate::storage::bounded::Bounded;
use crate::{Blast, Cell, MaterialId, World, WorldError};

/// Something that happened in a world, for the game to add sound, light or score to.
///
/// By default every reaction gives one, except those of materials that work all the time, such as springs and drains. A
/// lake of acid can still fill the list, so `Materials::report_only` narrows it. Restoring a snapshot clears the
/// events, and a save leaves them out.
///
/// ```
/// use lite_automata::{Event, MaterialId, World, WorldOptions};
///
/// let mut world = World::from_text("a\nr", WorldOptions::default())?;
/// (0..200).for_each(|_| world.step());
/// let ate_stone = |event: &Event| matches!(event, Event::Reaction { reactants: [_, MaterialId::STONE], .. });
/// assert!(world.events().iter().any(ate_stone));
/// world.clear_events();
/// # Ok::<(), lite_automata::TextError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// Two cells reacted, or one ignited the other. Each pair has the actor first.
    #[non_exhaustive]
    Reaction {
        /// Where the two cells are.
        places: [[i32; 2]; 2],
        /// What they were.
        reactants: [MaterialId; 2],
        /// What they became.
        products: [MaterialId; 2],
    },
    /// [`World::explode`] was called, or an explosive material went off.
    Explosion(Blast),
    /// A fuel began to burn, or heat turned a cell into fire. Only materials that are set to report everything give
    /// this event. It is not given for a fuel that the game has made over 50 degrees hotter than its point of ignition.
    #[non_exhaustive]
    Ignition {
        /// Where the cell is.
        place: [i32; 2],
        /// What caught fire.
        material: MaterialId,
    },
    /// A cell melted, boiled, froze or condensed. Only a material that reports everything gives it.
    #[non_exhaustive]
    PhaseChange {
        /// Where the cell is.
        place: [i32; 2],
        /// What it was.
        from: MaterialId,
        /// What it became.
        into: MaterialId,
    },
}

impl Event {
    pub(crate) const fn reaction(places: [[i32; 2]; 2], reactants: [Cell; 2], products: [Cell; 2]) -> Self {
        Self::Reaction {
            places,
            reactants: [reactants[0].material, reactants[1].material],
            products: [products[0].material, products[1].material],
        }
    }
}

/// The events that there was room for, and a count of the rest.
#[derive(Clone)]
pub(crate) struct Events {
    kept: Bounded<Event>,
    pub(crate) missed: u64,
}

impl Events {
    pub(crate) fn new(capacity: u32) -> Result<Self, WorldError> {
        Ok(Self { kept: Bounded::new(capacity as usize)?, missed: 0 })
    }

    pub(crate) fn push(&mut self, event: Event) {
        self.missed += u64::from(!self.kept.push(event));
    }
}

impl World {
    /// The events since [`clear_events`](Self::clear_events), oldest first, up to
    /// [`event_capacity`](crate::WorldOptions::event_capacity). Their order is the same on every machine and stepper.
    #[must_use]
    pub fn events(&self) -> &[Event] {
        &self.events.kept.items
    }

    /// How many later events there was no room for.
    #[must_use]
    pub const fn missed_events(&self) -> u64 {
        self.events.missed
    }

    /// Forgets the events and the count of missed ones. Call it once a frame, after reading them.
    pub fn clear_events(&mut self) {
        self.events.kept.items.clear();
        self.events.missed = 0;
    }
}
