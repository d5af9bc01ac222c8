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
pub(super) fn forward(
    mut sand: ResMut<Sand>,
    mut events: MessageWriter<SandEvent>,
    mut missed: MessageWriter<SandEventsMissed>,
) {
    let world = &mut sand.bypass_change_detection().world;
    let units = world.units();
    events.write_batch(world.events().iter().map(|&event| SandEvent { event, units }));
    if world.missed_events() > 0 {
        missed.write(SandEventsMissed(world.missed_events()));
    }
    world.clear_events();
}
