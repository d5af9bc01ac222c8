//! The stored form of [`Bodies`]. `docs/physics.md` has the layout.

use alloc::vec::Vec;

use lite_automata::MaterialId;

use crate::bodies::{Scratch, Slot};
use crate::body::State;
use crate::character::Character;
use crate::envelope::{FNV_START, fnv, seal, unseal};
use crate::grid::{Footprint, Frame};
use crate::math::near;
use crate::{Bodies, BodiesOptions, Body, BodyId, BodyOptions, BodyShape, Contact, PhysicsError};

const MAGIC: [u8; 4] = *b"LBOD";
const VERSION: u32 = 1;

/// Writes each field that it is shown, or overwrites it with what it reads, so the layout of a record is stated once.
/// Writing is shown copies.
enum Wire<'a> {
    Write(&'a mut dyn FnMut([u8; 4])),
    /// `None` once something was missing or out of range.
    Read(Option<&'a [u8]>),
}

impl Wire<'_> {
    fn word(&mut self, word: &mut u32) {
        match self {
            Self::Write(write) => write(word.to_le_bytes()),
            Self::Read(bytes) => {
                let split = bytes.and_then(<[u8]>::split_first_chunk);
                (*word, *bytes) = (split.map_or(0, |(first, _)| u32::from_le_bytes(*first)), split.map(|it| it.1));
            }
        }
    }

    fn require(&mut self, holds: bool) {
        if let (Self::Read(bytes), false) = (self, holds) {
            *bytes = None;
        }
    }

    fn whole<T: Copy + Into<u32> + TryFrom<u32>>(&mut self, value: &mut T) {
        let mut word = (*value).into();
        self.word(&mut word);
        let fits = T::try_from(word).map(|read| *value = read).is_ok();
        self.require(fits);
    }

    fn flag(&mut self, flag: &mut bool) {
        let mut word = u32::from(*flag);
        self.word(&mut word);
        *flag = word != 0;
    }

    fn pair(&mut self, pair: &mut [i32; 2]) {
        for value in pair {
            let mut word = value.cast_unsigned();
            self.word(&mut word);
            *value = word.cast_signed();
        }
    }

    fn floats<'f>(&mut self, floats: impl IntoIterator<Item = &'f mut f32>) {
        for float in floats {
            // Processors differ in which zero they give as the lesser of the two.
            let mut word = (*float + 0.0).to_bits();
            self.word(&mut word);
            *float = f32::from_bits(word);
            self.require(float.is_finite());
        }
    }

    fn long(&mut self, long: &mut u64) {
        let mut halves = [*long as u32, (*long >> 32) as u32];
        halves.iter_mut().for_each(|half| self.word(half));
        *long = u64::from(halves[0]) | u64::from(halves[1]) << 32;
    }

    fn optional<T>(&mut self, option: &mut Option<T>, blank: T, visit: impl FnOnce(&mut Self, &mut T)) {
        let mut is_some = option.is_some();
        self.flag(&mut is_some);
        if is_some {
            visit(self, option.get_or_insert(blank));
        }
    }

    /// A list grows only as its items are read, so a false count takes no memory.
    fn read_items<T>(&mut self, count: u32, mut read: impl FnMut(&mut Self) -> Option<T>) -> Vec<T> {
        let items: Vec<T> =
            (0..count).map_while(|_| read(self).filter(|_| !matches!(self, Self::Read(None)))).collect();
        self.require(items.len() == count as usize);
        items
    }

    fn read_list<T>(&mut self, read: impl FnMut(&mut Self) -> Option<T>) -> Vec<T> {
        let mut count = 0;
        self.word(&mut count);
        self.read_items(count, read)
    }

    fn corner(&mut self, origin: &mut [i32; 2], beyond: &mut [i64; 2]) {
        for (origin, beyond) in origin.iter_mut().zip(beyond) {
            let mut long = beyond.saturating_add((*origin).into()).cast_unsigned();
            self.long(&mut long);
            *origin = near(long.cast_signed());
            *beyond = long.cast_signed() - i64::from(*origin);
        }
    }

    fn write_footprint(&mut self, it: &Footprint) {
        self.corner(&mut { it.origin }, &mut { it.beyond });
        self.pair(&mut { it.size });
        it.bits.iter().for_each(|bits| self.long(&mut { *bits }));
    }

    fn read_footprint(&mut self) -> Option<Footprint> {
        let mut it = Footprint::default();
        self.corner(&mut it.origin, &mut it.beyond);
        self.pair(&mut it.size);
        it.size.iter().all(|side| (1..=256).contains(side)).then(|| {
            let bits = self.read_items((it.columns() * it.size[1]).cast_unsigned(), |wire| {
                let mut bits = 0;
                wire.long(&mut bits);
                Some(bits)
            });
            Footprint { bits, ..it }
        })
    }

    fn options(&mut self, it: &mut BodyOptions) {
        let (mut is_round, mut size) = match it.shape {
            BodyShape::Box(size) => (false, size),
            BodyShape::Circle(radius) => (true, [radius; 2]),
        };
        self.flag(&mut is_round);
        self.floats(size.iter_mut().chain([&mut it.density, &mut it.friction, &mut it.bounce, &mut it.step_height]));
        it.shape = if is_round { BodyShape::Circle(size[0]) } else { BodyShape::Box(size) };
    }

    fn character(&mut self, Character { options: it, controls, grace, is_jumping }: &mut Character) {
        self.floats([&mut it.max_slope, &mut it.walk_speed, &mut it.acceleration, &mut it.jump_speed]);
        self.floats([&mut it.swim_speed, &mut it.dig_speed, &mut controls.walk, grace]);
        [&mut controls.jump, &mut controls.dive, is_jumping].into_iter().for_each(|flag| self.flag(flag));
        self.require(it.check().is_ok() && controls.walk.abs() <= 1.0);
    }

    fn contact(&mut self, contact: &mut Contact) {
        self.floats(contact.normal.iter_mut().chain([&mut contact.speed]));
        self.pair(&mut contact.place);
        self.whole(&mut contact.material.0);
        self.optional(&mut contact.body, BodyId::from_bits(0), |wire, id| {
            [&mut id.index, &mut id.generation].into_iter().for_each(|it| wire.word(it));
        });
        self.require(contact.normal.iter().all(|along| along.abs() <= 1.001));
    }

    /// All of the state but its options.
    fn state(&mut self, state: &mut State, destination: &mut Option<[f32; 2]>) {
        self.optional(&mut state.character, Character::default(), Self::character);
        self.optional(destination, [0.0; 2], |wire, position| wire.floats(position));
        self.floats([&mut state.position, &mut state.velocity, &mut state.fraction].into_iter().flatten());
        self.floats([&mut state.ground_friction, &mut state.submerged, &mut state.calm.0, &mut state.riders]);
        let blank = Contact { normal: [0.0; 2], place: [0; 2], material: MaterialId::AIR, body: None, speed: 0.0 };
        let contacts = &mut state.contacts;
        for contact in [&mut contacts.ground, &mut contacts.wall, &mut contacts.ceiling] {
            self.optional(contact, blank, Self::contact);
        }
        [&mut contacts.is_buried, &mut state.has_jumped, &mut state.is_outside]
            .into_iter()
            .for_each(|flag| self.flag(flag));
        let amounts = [state.ground_friction, state.riders];
        self.require(amounts.iter().all(|&it| it >= 0.0) && state.fraction.iter().all(|along| along.abs() <= 0.5));
    }

    fn write_slot(&mut self, slot: &Slot) {
        self.word(&mut { slot.generation });
        self.flag(&mut slot.body.is_some());
        if let Some(Body { state, outline, held, destination, .. }) = &slot.body {
            self.options(&mut { state.options });
            self.state(&mut { *state }, &mut { *destination });
            self.corner(&mut { outline.origin }, &mut { outline.beyond });
            self.write_footprint(held);
        }
    }

    fn read_slot(&mut self, frame: &Frame) -> Option<Slot> {
        let (mut slot, mut is_used, mut options) = (Slot::default(), false, BodyOptions::new(BodyShape::Circle(0.0)));
        self.word(&mut slot.generation);
        self.flag(&mut is_used);
        if is_used {
            self.options(&mut options);
            let Body { state, outline, held, destination, .. } =
                slot.body.insert(Body::new(frame, [0.0; 2], options).ok()?);
            self.state(state, destination);
            self.corner(&mut outline.origin, &mut outline.beyond);
            *held = self.read_footprint()?;
            let is_aligned = (held.origin, held.beyond) == (outline.origin, outline.beyond);
            self.require(held.size == outline.size && (state.has_jumped || is_aligned));
        }
        Some(slot)
    }

    fn header(&mut self, options: &mut BodiesOptions, frame: &mut Frame) {
        self.floats([&mut options.gravity, &mut options.terminal_speed, &mut options.time_step]);
        self.flag(&mut options.external_gravity);
        self.floats(frame.origin.iter_mut().chain([&mut frame.cells_per_unit]));
        self.pair(&mut frame.offset);
        self.whole(&mut frame.filler);
        self.require(options.check().is_ok());
    }

    fn write_bodies(&mut self, Bodies { options, frame, slots, remains, .. }: &Bodies) {
        self.header(&mut { *options }, &mut { *frame });
        self.word(&mut (slots.len() as u32));
        slots.iter().for_each(|slot| self.write_slot(slot));
        self.word(&mut (remains.len() as u32));
        remains.iter().for_each(|held| self.write_footprint(held));
    }

    fn read_bodies(&mut self) -> Bodies {
        let (mut options, mut frame) = (BodiesOptions::default(), Frame::default());
        self.header(&mut options, &mut frame);
        let slots = self.read_list(|wire| wire.read_slot(&frame));
        Bodies { options, frame, slots, remains: self.read_list(Self::read_footprint), scratch: Scratch::default() }
    }
}

impl Bodies {
    /// The whole set as bytes. Keep them with the world's save of the same moment, which has the bodies' cells.
    #[must_use]
    pub fn save(&self) -> Vec<u8> {
        seal(MAGIC, VERSION, |bytes| Wire::Write(&mut |word| bytes.extend(word)).write_bodies(self))
    }

    /// Opens what [`save`](Self::save) returned. It takes memory in proportion to the bytes, and up to 2 MB of
    /// room to move the largest body.
    ///
    /// # Errors
    /// Fails if the bytes are damaged or from a later release.
    pub fn load(bytes: &[u8]) -> Result<Self, PhysicsError> {
        let mut wire = Wire::Read(Some(unseal(MAGIC, VERSION, bytes)?));
        let mut bodies = wire.read_bodies();
        if !matches!(wire, Wire::Read(Some([]))) {
            return Err(PhysicsError::Corrupt);
        }
        bodies.prepare_scratch();
        Ok(bodies)
    }

    /// A hash of all that a save holds, to compare beside [`World::state_hash`](lite_automata::World::state_hash). It
    /// is the same on every machine, and does not allocate.
    #[must_use]
    pub fn state_hash(&self) -> u64 {
        let mut hash = FNV_START;
        Wire::Write(&mut |word| hash = fnv(hash, &word)).write_bodies(self);
        hash
    }
}
