//! Where a body is kept. A slot is used again once its body is removed.

use super::body::Body;
use super::id::BodyId;

#[derive(Default)]
pub(super) struct Slot {
    /// How many bodies it has had.
    pub(super) generation: u32,
    pub(super) body: Option<Body>,
}

impl Slot {
    /// The body, if it is the one that `id` names and not a later one.
    pub(super) fn get(&self, id: BodyId) -> Option<&Body> {
        self.body.as_ref().filter(|_| self.generation == id.generation)
    }

    pub(super) fn get_mut(&mut self, id: BodyId) -> Option<&mut Body> {
        self.body.as_mut().filter(|_| self.generation == id.generation)
    }

    pub(super) fn take(&mut self, id: BodyId) -> Option<Body> {
        self.body.take_if(|_| self.generation == id.generation)
    }
}

impl Clone for Slot {
    fn clone(&self) -> Self {
        Self { generation: self.generation, body: self.body.as_ref().map(Body::duplicate) }
    }

    fn clone_from(&mut self, source: &Self) {
        self.generation = source.generation;
        match (&mut self.body, &source.body) {
            // This is the usual case in a rollback, and must not allocate.
            (Some(body), Some(source)) => body.copy_from(source),
            (body, source) => *body = source.as_ref().map(Body::duplicate),
        }
    }
}

pub(super) fn bodies(slots: &[Slot]) -> impl Iterator<Item = &Body> + Clone {
    slots.iter().filter_map(|slot| slot.body.as_ref())
}

pub(super) fn bodies_mut(slots: &mut [Slot]) -> impl Iterator<Item = &mut Body> {
    slots.iter_mut().filter_map(|slot| slot.body.as_mut())
}
