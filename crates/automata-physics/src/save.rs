//! The stored form of [`Bodies`], and the envelope that both layers' saves share. `docs/physics.md` has the layout.

use alloc::vec::Vec;

use crate::bodies::{Scratch, Slot};
use crate::character::Character;
use crate::grid::{Footprint, Frame};
use crate::{Bodies, BodiesOptions, Body, BodyOptions, BodyShape, Contact, PhysicsError};

const MAGIC: [u8; 4] = *b"LBOD";
const VERSION: u32 = 1;

/// 64-bit FNV-1a (Fowler, Noll and Vo), continued from `hash`.
pub(crate) fn fnv(hash: u64, bytes: &[u8]) -> u64 {
    bytes.iter().fold(hash, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3))
}

pub(crate) const FNV_START: u64 = 0xCBF2_9CE4_8422_2325;

/// The magic, the version, what `write` appends, and a checksum.
pub(crate) fn seal(magic: [u8; 4], version: u32, write: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
    let mut bytes = [magic, version.to_le_bytes()].concat();
    write(&mut bytes);
    bytes.extend(fnv(FNV_START, &bytes).to_le_bytes());
    bytes
}

pub(crate) fn unseal(magic: [u8; 4], version: u32, bytes: &[u8]) -> Result<&[u8], PhysicsError> {
    let (sealed, checksum) = bytes.split_last_chunk().ok_or(PhysicsError::Corrupt)?;
    let (found, contents) =
        sealed.strip_prefix(&magic).and_then(<[u8]>::split_first_chunk).ok_or(PhysicsError::Corrupt)?;
    match u32::from_le_bytes(*found) {
        found if found > version => Err(PhysicsError::Newer { version: found }),
        found if found == version && fnv(FNV_START, sealed) == u64::from_le_bytes(*checksum) => Ok(contents),
        _ => Err(PhysicsError::Corrupt),
    }
}

/// Writes each field that it is shown, or overwrites it with what it reads, so the layout is stated once.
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

    fn optional<T: Default>(&mut self, option: &mut Option<T>, visit: impl FnOnce(&mut Self, &mut T)) {
        let mut is_some = option.is_some();
        self.flag(&mut is_some);
        if is_some {
            visit(self, option.get_or_insert_default());
        }
    }

    /// A list grows only as its items are read, so a false count takes no memory.
    fn list<T: Default>(&mut self, list: &mut Vec<T>, mut visit: impl FnMut(&mut Self, &mut T)) {
        let mut count = list.len() as u32;
        self.word(&mut count);
        for index in 0..count as usize {
            if matches!(self, Self::Read(None)) {
                break;
            }
            list.resize_with(list.len().max(index + 1), T::default);
            visit(self, &mut list[index]);
        }
    }

    fn footprint(&mut self, footprint: &mut Footprint) {
        self.pair(&mut footprint.origin);
        self.pair(&mut footprint.size);
        self.list(&mut footprint.bits, |wire, bits| {
            let mut halves = [*bits as i32, (*bits >> 32) as i32];
            wire.pair(&mut halves);
            *bits = u64::from(halves[0] as u32) | u64::from(halves[1] as u32) << 32;
        });
        let fits = footprint.size.iter().all(|side| (1..=256).contains(side));
        self.require(fits && footprint.bits.len() == (footprint.columns() * footprint.size[1]) as usize);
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
        self.optional(&mut contact.body, |wire, id| {
            [&mut id.index, &mut id.generation].into_iter().for_each(|it| wire.word(it));
        });
        self.require(contact.normal.iter().all(|along| along.abs() <= 1.001));
    }

    fn slot(&mut self, frame: &Frame, slot: &mut Slot) {
        let (mut is_used, unread) = (slot.body.is_some(), BodyOptions::new(BodyShape::Circle(0.0)));
        self.word(&mut slot.generation);
        self.flag(&mut is_used);
        if !is_used {
            return;
        }
        let mut options = slot.body.as_ref().map_or(unread, |body| body.state.options);
        self.options(&mut options);
        if slot.body.is_none() {
            slot.body = Body::new(frame, [0.0; 2], options).ok();
            slot.body.iter_mut().for_each(|body| body.held.bits.clear());
        }
        let Some(Body { state, outline, held, destination, .. }) = &mut slot.body else { return self.require(false) };
        self.optional(&mut state.character, Self::character);
        self.optional(destination, |wire, position| wire.floats(position));
        self.floats([&mut state.position, &mut state.velocity, &mut state.fraction].into_iter().flatten());
        self.floats([&mut state.submerged, &mut state.calm.0, &mut state.riders]);
        let contacts = &mut state.contacts;
        for contact in [&mut contacts.ground, &mut contacts.wall, &mut contacts.ceiling] {
            self.optional(contact, Self::contact);
        }
        [&mut contacts.is_buried, &mut state.has_jumped, &mut state.is_outside]
            .into_iter()
            .for_each(|flag| self.flag(flag));
        self.pair(&mut outline.origin);
        self.footprint(held);
        let is_aligned = held.size == outline.size && (state.has_jumped || held.origin == outline.origin);
        self.require(is_aligned && state.riders >= 0.0 && state.fraction.iter().all(|along| along.abs() <= 0.5));
    }

    fn header(&mut self, options: &mut BodiesOptions, frame: &mut Frame) {
        self.floats([&mut options.gravity, &mut options.terminal_speed, &mut options.time_step]);
        self.floats(frame.origin.iter_mut().chain([&mut frame.cells_per_unit]));
        self.pair(&mut frame.offset);
        self.whole(&mut frame.filler);
        self.require(options.check().is_ok());
    }

    fn bodies(&mut self, Bodies { options, frame, slots, remains, .. }: &mut Bodies) {
        self.header(options, frame);
        self.list(slots, |wire, slot| wire.slot(frame, slot));
        self.list(remains, Self::footprint);
    }
}

impl Bodies {
    /// The whole set as bytes. Keep them with the world's save of the same moment, which has the bodies' cells.
    #[must_use]
    pub fn save(&self) -> Vec<u8> {
        seal(MAGIC, VERSION, |bytes| Wire::Write(&mut |word| bytes.extend(word)).bodies(&mut self.clone()))
    }

    /// Opens what [`save`](Self::save) returned. It takes memory in proportion to the bytes.
    ///
    /// # Errors
    /// Fails if the bytes are damaged or from a later release.
    pub fn load(bytes: &[u8]) -> Result<Self, PhysicsError> {
        let (options, frame, scratch) = (BodiesOptions::default(), Frame::default(), Scratch::default());
        let mut bodies = Self { options, frame, slots: Vec::new(), remains: Vec::new(), scratch };
        let mut wire = Wire::Read(Some(unseal(MAGIC, VERSION, bytes)?));
        wire.bodies(&mut bodies);
        if matches!(wire, Wire::Read(Some([]))) { Ok(bodies) } else { Err(PhysicsError::Corrupt) }
    }

    /// A hash of all that a save holds, to compare beside [`World::state_hash`](lite_automata::World::state_hash). It
    /// is the same on every machine, and does not allocate.
    pub fn state_hash(&mut self) -> u64 {
        let mut hash = FNV_START;
        Wire::Write(&mut |word| hash = fnv(hash, &word)).bodies(self);
        hash
    }
}
