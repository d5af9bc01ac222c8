//! Telling a bridge of the bodies, and finding its answers.

use alloc::vec::Vec;

use super::body::Body;
use super::contact::Contact;
use super::options::BodiesOptions;
use super::slot::Slot;
use crate::board::{Answer, Guest, Sender};
use crate::grid::Frame;

/// Replaces `letter` by a guest for each body that is on the grid.
pub(super) fn write_guests(slots: &[Slot], frame: &Frame, options: &BodiesOptions, letter: &mut Vec<u32>) {
    letter.clear();
    for (index, slot) in (0..).zip(slots) {
        if let Some(body) = slot.body.as_ref().filter(|body| !body.state.is_outside) {
            let sender = Sender::new([index, slot.generation], body.outline.origin, frame);
            letter.extend(body.as_guest(sender, options).to_words());
        }
    }
}

impl Body {
    fn as_guest(&self, sender: Sender, options: &BodiesOptions) -> Guest {
        // The bodies of the set have settled what was between them.
        let foreign = |contact: Option<Contact>| contact.filter(|contact| contact.body.is_none());
        let contacts = &self.state.contacts;
        let sideways = foreign(contacts.wall).map_or(0.0, |wall| wall.speed.copysign(-wall.normal[0]));
        let upward = foreign(contacts.ceiling).map_or(0.0, |ceiling| ceiling.speed);
        // What it gains in one step of standing is its weight, and no impact.
        let standing = 2.0 * options.gravity * options.time_step;
        let downward = foreign(contacts.ground).filter(|it| it.speed > standing).map_or(0.0, |ground| ground.speed);
        Guest {
            sender,
            size: self.outline.size,
            step_height: self.step_cells.min(u8::MAX.into()) as u8,
            is_round: self.is_round(),
            is_standing: contacts.ground.is_some(),
            mass: self.mass,
            weight: self.state.weight,
            velocity: self.state.velocity,
            impact: [sideways, upward - downward],
        }
    }
}

/// Takes the answer to a body out of a `letter`, in which they are in the order of the slots.
pub(super) fn take_answer(letter: &mut [u32], sender: Sender) -> Option<Answer> {
    let (answers, _) = letter.as_chunks_mut::<{ Answer::WORDS }>();
    let position = answers.binary_search_by_key(&sender.id[0], |&words| Answer::from_words(words).sender.id[0]).ok()?;
    // It may be for another set's body, or for this one before the game put it elsewhere.
    let answer = Some(Answer::from_words(answers[position])).filter(|answer| answer.sender == sender)?;
    answers[position] = Answer { sender, ..Answer::default() }.to_words();
    Some(answer)
}
