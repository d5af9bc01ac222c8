//! The stored form of [`Bodies`]. A change to any record needs a new version, and the old must still be read.

use alloc::vec::Vec;

use lite_automata::MaterialId;

use super::body::{Body, State};
use super::character::Character;
use super::codec::Codec;
use super::contact::Contact;
use super::id::BodyId;
use super::options::{BodiesOptions, BodyOptions, BodyShape, MAX_SIDE};
use super::set::Bodies;
use super::slot::{Slot, bodies, bodies_mut};
use crate::board::{BODIES, check_stamp};
use crate::envelope::Envelope;
use crate::error::PhysicsError;
use crate::fnv::{FNV_START, fnv};
use crate::grid::{Footprint, Frame};
use crate::math::clamp_coordinate;

/// Format 2 adds a flag for each body at the end: whether it is crushed. It is written only while any is.
const ENVELOPE: Envelope = Envelope { magic: *b"LBOD", version: 2 };
/// A normal is made with an approximate square root, so a part of it can be a little over 1.
const MAX_NORMAL: f32 = 1.001;

impl Bodies {
    /// The whole set as bytes. Keep them with the world's save of the same moment, which has the bodies' cells.
    ///
    /// Each step leaves a stamp in the world, by which the first step after [`load`](Self::load) notices a wrong world.
    /// A world in format 1 has no stamp, so the cells of other bodies would stay in it as an invisible solid. To save a
    /// world without its bodies, remove them and step once.
    #[must_use]
    pub fn save(&self) -> Vec<u8> {
        let version = if self.is_any_crushed() { 2 } else { 1 };
        Envelope { version, ..ENVELOPE }.seal(|bytes| Codec::Write(&mut |word| bytes.extend(word)).write_bodies(self))
    }

    /// Opens what [`save`](Self::save) returned, in this release or an earlier one. It takes memory in proportion to
    /// the bytes, and up to 2 MB of room to move the largest body.
    ///
    /// # Errors
    /// Fails if the bytes are of another kind, damaged, or from a later release.
    pub fn load(bytes: &[u8]) -> Result<Self, PhysicsError> {
        let (version, contents) = ENVELOPE.open(bytes)?;
        let mut bodies = Codec::Read(Some(contents)).read_bodies(version).ok_or(PhysicsError::Corrupt)?;
        bodies.pending_check = Some(|bodies, world, shift| check_stamp(world, BODIES, bodies.held_cells(), shift));
        Ok(bodies)
    }

    /// A hash of all that a save holds, to compare beside [`World::state_hash`](lite_automata::World::state_hash). It
    /// is the same on every machine, and does not allocate.
    #[must_use]
    pub fn state_hash(&self) -> u64 {
        let mut hash = FNV_START;
        Codec::Write(&mut |word| hash = fnv(hash, &word)).write_bodies(self);
        hash
    }

    fn is_any_crushed(&self) -> bool {
        bodies(&self.slots).any(|body| body.state.contacts.is_crushed)
    }
}

// A writer is shown copies, and `&mut { value }` makes one.
impl Codec<'_> {
    fn write_bodies(&mut self, set @ Bodies { options, frame, slots, abandoned, .. }: &Bodies) {
        self.header(&mut { *options }, &mut { *frame });
        self.word(&mut (slots.len() as u32));
        slots.iter().for_each(|slot| self.write_slot(slot));
        self.word(&mut (abandoned.len() as u32));
        abandoned.iter().for_each(|cells| self.write_footprint(cells));
        if set.is_any_crushed() {
            bodies(slots).for_each(|body| self.flag(&mut { body.state.contacts.is_crushed }));
        }
    }

    fn read_bodies(&mut self, version: u32) -> Option<Bodies> {
        let mut options = BodiesOptions::default();
        let mut frame = Frame::default();
        self.header(&mut options, &mut frame);
        let mut slots = self.read_list(|codec| codec.read_slot(&frame));
        let abandoned = self.read_list(Self::read_footprint);
        if version >= 2 {
            bodies_mut(&mut slots).for_each(|body| self.flag(&mut body.state.contacts.is_crushed));
        }
        self.is_finished().then(|| Bodies::from_parts(options, frame, slots, abandoned))
    }

    fn header(&mut self, options: &mut BodiesOptions, frame: &mut Frame) {
        self.floats([&mut options.gravity, &mut options.terminal_speed, &mut options.time_step]);
        self.flag(&mut options.external_gravity);
        self.floats(frame.origin.iter_mut().chain([&mut frame.cells_per_unit]));
        self.pair(&mut frame.offset);
        self.byte(&mut frame.filler);
        self.require(options.check().is_ok());
    }

    fn write_slot(&mut self, slot: &Slot) {
        self.word(&mut { slot.generation });
        self.flag(&mut slot.body.is_some());
        if let Some(Body { state, outline, held, destination, .. }) = &slot.body {
            self.options(&mut { state.options });
            self.state(&mut { *state }, &mut { *destination });
            // The shape follows from the options, so of the outline only the place is stored.
            self.corner(&mut { outline.origin }, &mut { outline.overflow });
            self.write_footprint(held);
        }
    }

    fn read_slot(&mut self, frame: &Frame) -> Option<Slot> {
        let mut generation = 0;
        let mut has_body = false;
        self.word(&mut generation);
        self.flag(&mut has_body);
        if !has_body {
            return Some(Slot { generation, body: None });
        }

        // Making the body anew checks its options, and gives it its shape.
        let mut options = BodyOptions::new(BodyShape::Circle(0.0));
        self.options(&mut options);
        let mut body = Body::new(frame, [0.0; 2], options).ok()?;
        let Body { state, outline, held, destination, .. } = &mut body;
        self.state(state, destination);
        self.corner(&mut outline.origin, &mut outline.overflow);
        *held = self.read_footprint()?;
        // A step counts on the two rectangles being the same, unless it is to give the held cells up.
        let is_aligned = held.origin == outline.origin && held.overflow == outline.overflow;
        self.require(held.size == outline.size && (state.was_teleported || is_aligned));
        Some(Slot { generation, body: Some(body) })
    }

    fn options(&mut self, options: &mut BodyOptions) {
        let BodyOptions { shape, density, friction, bounce, step_height } = options;
        let (mut is_round, mut size) = match *shape {
            BodyShape::Box(size) => (false, size),
            BodyShape::Circle(radius) => (true, [radius; 2]),
        };
        // A circle stores its radius twice, so that every record has one length.
        self.flag(&mut is_round);
        self.floats(size.iter_mut().chain([density, friction, bounce, step_height]));
        *shape = if is_round { BodyShape::Circle(size[0]) } else { BodyShape::Box(size) };
    }

    /// All of the state but its options.
    fn state(&mut self, state: &mut State, destination: &mut Option<[f32; 2]>) {
        self.optional(&mut state.character, Character::default(), Self::character);
        self.optional(destination, [0.0; 2], |codec, position| codec.floats(position));
        self.floats([&mut state.position, &mut state.velocity, &mut state.fraction].into_iter().flatten());
        self.floats([&mut state.ground_friction, &mut state.submerged]);
        self.floats([&mut state.dead_band.width, &mut state.rider_mass]);

        let blank = Contact { normal: [0.0; 2], place: [0; 2], material: MaterialId::AIR, body: None, speed: 0.0 };
        let contacts = &mut state.contacts;
        for contact in [&mut contacts.ground, &mut contacts.wall, &mut contacts.ceiling] {
            self.optional(contact, blank, Self::contact);
        }
        self.flag(&mut contacts.is_buried);
        self.flag(&mut state.was_teleported);
        self.flag(&mut state.is_outside);

        // A checksum cannot show that the writer was right, and a step counts on these ranges.
        self.require(state.ground_friction >= 0.0 && state.rider_mass >= 0.0);
        self.require(state.fraction.iter().all(|along| along.abs() <= 0.5));
    }

    fn character(&mut self, Character { options, controls, coyote_time, is_jumping }: &mut Character) {
        self.floats([&mut options.max_slope, &mut options.walk_speed]);
        self.floats([&mut options.acceleration, &mut options.jump_speed]);
        self.floats([&mut options.swim_speed, &mut options.dig_speed]);
        self.floats([&mut controls.walk, coyote_time]);
        self.flag(&mut controls.jump);
        self.flag(&mut controls.dive);
        self.flag(is_jumping);
        self.require(options.check().is_ok() && controls.walk.abs() <= 1.0);
    }

    fn contact(&mut self, contact: &mut Contact) {
        self.floats(contact.normal.iter_mut().chain([&mut contact.speed]));
        self.pair(&mut contact.place);
        self.byte(&mut contact.material.0);
        self.optional(&mut contact.body, BodyId::from_bits(0), |codec, id| {
            codec.word(&mut id.index);
            codec.word(&mut id.generation);
        });
        self.require(contact.normal.iter().all(|along| along.abs() <= MAX_NORMAL));
    }

    /// The place of a footprint, as one 64-bit number for each axis.
    fn corner(&mut self, origin: &mut [i32; 2], overflow: &mut [i64; 2]) {
        for (origin, overflow) in origin.iter_mut().zip(overflow) {
            let mut sum = overflow.saturating_add((*origin).into()).cast_unsigned();
            self.long(&mut sum);
            *origin = clamp_coordinate(sum.cast_signed());
            *overflow = sum.cast_signed() - i64::from(*origin);
        }
    }

    fn write_footprint(&mut self, footprint: &Footprint) {
        self.corner(&mut { footprint.origin }, &mut { footprint.overflow });
        self.pair(&mut { footprint.size });
        footprint.words.iter().for_each(|bits| self.long(&mut { *bits }));
    }

    fn read_footprint(&mut self) -> Option<Footprint> {
        let mut footprint = Footprint::default();
        self.corner(&mut footprint.origin, &mut footprint.overflow);
        self.pair(&mut footprint.size);
        // The size says how many words follow, so it is checked first.
        if !footprint.size.iter().all(|side| (1..=MAX_SIDE).contains(side)) {
            return None;
        }
        footprint.words = self.read_items((footprint.columns() * footprint.size[1]).cast_unsigned(), |codec| {
            let mut bits = 0;
            codec.long(&mut bits);
            Some(bits)
        });
        Some(footprint)
    }
}
