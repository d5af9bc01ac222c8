//! Events as words. No match here has a `_` arm, so a new event does not compile until it is handled.

use bytemuck::Contiguous;
use lite_automata::backend::exhaustive::Event;
use lite_automata::{MaterialId, WorldOptions, backend};

use crate::shared_struct::shared_struct;

/// WGSL knows each as a constant, such as `EVENT_REACTION`. A test fails unless some kernel writes it.
#[derive(Clone, Copy, Debug, Contiguous)]
#[repr(u8)]
pub(crate) enum Kind {
    /// The words are x and y of the actor and of the target, their two materials, and `Meeting::products`.
    Reaction,
    /// The words are the floats x, y, radius and power, and the counts of cells carved, thrown and ignited.
    Explosion,
    /// The same for an explosive that went off on the GPU, which has no floats. In place of the first three are the
    /// world's offset, as a shift may come before the event is read, and its cell, with y in the high half.
    #[expect(dead_code, reason = "only kernels write it")]
    Detonation,
    /// The words are x and y, and the material before and after. For an ignition those two are the same.
    Change,
}

shared_struct! {
    pub(crate) struct EventRecord {
        /// The [`Kind`] is its low byte. For a blast, the next says whether it was shielded, and the third is its
        /// cause. The last is the radius of a detonation, in cells.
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
            Event::Explosion { center: [x, y], radius, power, carved, thrown, ignited, is_shielded, cause } => {
                let words = [x.to_bits(), y.to_bits(), radius.to_bits(), power.to_bits(), carved, thrown, ignited];
                let kind = [Kind::Explosion as u8, is_shielded.into(), cause.unwrap_or(MaterialId::AIR).0, 0];
                Self { kind: u32::from_le_bytes(kind), words }
            }
            Event::Ignition { place, material } => Self::of_change(place, material, material),
            Event::PhaseChange { place, from, into } => Self::of_change(place, from, into),
        }
    }

    fn of_change(place: [i32; 2], from: MaterialId, into: MaterialId) -> Self {
        let [x, y] = place.map(i32::cast_unsigned);
        Self { kind: Kind::Change as u32, words: [x, y, from.0.into(), into.0.into(), 0, 0, 0] }
    }

    /// `None` for a kind that does not exist, which no kernel writes.
    pub(crate) fn to_event(self, options: &WorldOptions) -> Option<lite_automata::Event> {
        let [kind, is_shielded, cause, radius_in_cells] = self.kind.to_le_bytes();
        let event = match Kind::from_integer(kind)? {
            Kind::Reaction => {
                let [actor_x, actor_y, target_x, target_y, actor, target, products] = self.words;
                let [first, _, second, _] = products.to_le_bytes();
                Event::Reaction {
                    places: bytemuck::cast([actor_x, actor_y, target_x, target_y]),
                    reactants: [MaterialId(actor as u8), MaterialId(target as u8)],
                    products: [MaterialId(first), MaterialId(second)],
                }
            }
            kind @ (Kind::Explosion | Kind::Detonation) => {
                let [x, y, third, power, carved, thrown, ignited] = self.words;
                let (center, radius) = if matches!(kind, Kind::Explosion) {
                    ([x, y].map(f32::from_bits), f32::from_bits(third))
                } else {
                    let units = backend::units(options, [x, y].map(u32::cast_signed));
                    let place = [third & 0xFFFF, third >> 16].map(u32::cast_signed);
                    (units.center_of(place), f32::from(radius_in_cells) / options.cells_per_unit)
                };
                let cause = Some(MaterialId(cause)).filter(|&id| id != MaterialId::AIR);
                let power = f32::from_bits(power);
                Event::Explosion {
                    center,
                    radius,
                    power,
                    carved,
                    thrown,
                    ignited,
                    is_shielded: is_shielded != 0,
                    cause,
                }
            }
            Kind::Change => {
                let [x, y, from, into, ..] = self.words;
                let place = [x, y].map(u32::cast_signed);
                let [from, into] = [from, into].map(|id| MaterialId(id as u8));
                if from == into {
                    Event::Ignition { place, material: from }
                } else {
                    Event::PhaseChange { place, from, into }
                }
            }
        };
        Some(event.to_public())
    }
}
