//! The game's own explosions, kept so that the next step can report them with its events.

use alloc::vec::Vec;

use lite_automata::{Blast, Event, World, backend};

/// The blasts of [`Game::explode`](super::Game::explode) since the last step.
#[derive(Clone, Debug)]
pub(super) struct Shots {
    blasts: Vec<Blast>,
    /// Those that the world's events would have no room for.
    missed: u64,
}

impl Shots {
    /// None yet, with room for as many as `world` could report.
    pub(super) fn with_room_for(world: &World) -> Self {
        Self { blasts: Vec::with_capacity(world.options().event_capacity as usize), missed: 0 }
    }

    pub(super) fn add(&mut self, world: &World, blast: Blast) {
        if self.blasts.len() < world.options().event_capacity as usize {
            self.blasts.push(blast);
        } else {
            self.missed += 1;
        }
    }

    /// Copies into the memory that is already there.
    pub(super) fn copy_from(&mut self, source: &Self) {
        self.blasts.clone_from(&source.blasts);
        self.missed = source.missed;
    }

    /// Makes them the only events of `world`, and forgets them.
    pub(super) fn begin_events(&mut self, world: &mut World) {
        world.clear_events();
        backend::push_events(world, self.blasts.drain(..).map(Event::Explosion), core::mem::take(&mut self.missed));
    }
}
