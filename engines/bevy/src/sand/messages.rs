use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use lite_automata::{Event, Units};

use super::Sand;

/// Something that happened in the sand: a reaction, an explosion or any other [`Event`](enum@Event).
#[derive(Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SandEvent {
    /// What happened.
    pub event: Event,
    /// How the grid lay then. It may have moved by the time that the message is read.
    pub units: Units,
}

impl SandEvent {
    /// The point in the middle of one of the event's places.
    #[must_use]
    pub fn point_of(&self, place: [i32; 2]) -> Vec2 {
        self.units.center_of(place).into()
    }
}

/// So many events found no room in the world, and have no message. Raise its option `event_capacity` to get them.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
pub struct SandEventsMissed(pub u64);

/// Turns the world's events into messages, each once.
#[derive(SystemParam)]
pub(super) struct Forwarder<'w> {
    sand: ResMut<'w, Sand>,
    events: MessageWriter<'w, SandEvent>,
    missed: MessageWriter<'w, SandEventsMissed>,
}

impl Forwarder<'_> {
    fn forward(&mut self, is_new: impl Fn(&Event) -> bool) {
        let world = &mut self.sand.bypass_change_detection().world;
        let units = world.units();
        let new_events = world.events().iter().filter(|event| is_new(event));
        self.events.write_batch(new_events.map(|&event| SandEvent { event, units }));
        if world.missed_events() > 0 {
            self.missed.write(SandEventsMissed(world.missed_events()));
        }
        world.clear_events();
    }
}

pub(super) fn forward_edits(mut forwarder: Forwarder<'_>) {
    forwarder.forward(|_| true);
}

/// A step repeats the explosions that the game has set off since the last. They went out as edits.
pub(super) fn forward_step(mut forwarder: Forwarder<'_>) {
    forwarder.forward(|event| !matches!(event, Event::Explosion(blast) if blast.cause.is_none()));
}
