//! Events as words. No match here has a `_` arm, so a new event does not compile until it is handled.

use bytemuck::Contiguous;
use lite_automata::MaterialId;
use lite_automata::backend::exhaustive::Event;

use crate::shared_struct::shared_struct;

/// WGSL knows each as a constant, such as `EVENT_REACTION`. A test fails unless some kernel writes it.
#[derive(Clone, Copy, Debug, Contiguous)]
#[repr(u8)]
pub(crate) enum Kind {
    /// The words are x and y of the actor and of the target, their two materials, and `Meeting::products`.
    Reaction,
    /// The words are the floats x, y, radius and power, and the counts of cells carved, thrown and ignited.
    Explosion,
}

shared_struct! {
    pub(crate) struct EventRecord {
        kind: u32,
        words: [u32; 7],
    }
}

impl EventRecord {
    pub(crate) fn of(event: lite_automata::Event) -> Self {
        match Event::of(event) {
            Event::Reaction { places, reactants: [actor, target], products: [first, second] } => {
                let [actor_x, actor_y, target_x, target_y] = bytemuck::cast(places);
                // The products' lives lie between their materials, and are no part of the event.
                let products = u32::from_le_bytes([first.0, 0, second.0, 0]);
                let words = [actor_x, actor_y, target_x, target_y, actor.0.into(), target.0.into(), products];
                Self { kind: Kind::Reaction as u32, words }
            }
            Event::Explosion { center: [x, y], radius, power, carved, thrown, ignited } => {
                let words = [x.to_bits(), y.to_bits(), radius.to_bits(), power.to_bits(), carved, thrown, ignited];
                Self { kind: Kind::Explosion as u32, words }
            }
        }
    }

    /// `None` for a kind that does not exist, which no kernel writes.
    pub(crate) fn to_event(self) -> Option<lite_automata::Event> {
        let event = match Kind::from_integer(self.kind.try_into().ok()?)? {
            Kind::Reaction => {
                let [actor_x, actor_y, target_x, target_y, actor, target, products] = self.words;
                let [first, _, second, _] = products.to_le_bytes();
                Event::Reaction {
                    places: bytemuck::cast([actor_x, actor_y, target_x, target_y]),
                    reactants: [MaterialId(actor as u8), MaterialId(target as u8)],
                    products: [MaterialId(first), MaterialId(second)],
                }
            }
            Kind::Explosion => {
                let [x, y, radius, power, carved, thrown, ignited] = self.words;
                Event::Explosion {
                    center: [x, y].map(f32::from_bits),
                    radius: f32::from_bits(radius),
                    power: f32::from_bits(power),
                    carved,
                    thrown,
                    ignited,
                }
            }
        };
        Some(event.to_public())
    }
}
