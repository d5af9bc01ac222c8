//! Numbers as little-endian 32-bit words, in both directions.

use alloc::vec::Vec;

/// Writes each field that it is shown, or overwrites it with what it reads. So one function states the layout of a
/// record for saving, loading and hashing, and they cannot disagree. A writer is shown copies.
pub(super) enum Codec<'a> {
    Write(&'a mut dyn FnMut([u8; 4])),
    /// The bytes that are left, or `None` once something was missing or out of range. From then on it reads zeros.
    Read(Option<&'a [u8]>),
}

impl Codec<'_> {
    /// Whether it has read all of its bytes, and nothing was wrong with them.
    pub(super) const fn is_finished(&self) -> bool {
        matches!(self, Self::Read(Some([])))
    }

    const fn has_failed(&self) -> bool {
        matches!(self, Self::Read(None))
    }

    /// Makes a reader fail unless something `holds` of what it has read.
    pub(super) fn require(&mut self, holds: bool) {
        if !holds && let Self::Read(bytes) = self {
            *bytes = None;
        }
    }

    pub(super) fn word(&mut self, word: &mut u32) {
        match self {
            Self::Write(write) => write(word.to_le_bytes()),
            Self::Read(bytes) => {
                let split = bytes.and_then(<[u8]>::split_first_chunk);
                *word = split.map_or(0, |(first, _)| u32::from_le_bytes(*first));
                *bytes = split.map(|(_, rest)| rest);
            }
        }
    }

    pub(super) fn byte(&mut self, byte: &mut u8) {
        let mut word = u32::from(*byte);
        self.word(&mut word);
        self.require(word <= u8::MAX.into());
        *byte = word as u8;
    }

    pub(super) fn flag(&mut self, flag: &mut bool) {
        let mut word = u32::from(*flag);
        self.word(&mut word);
        *flag = word != 0;
    }

    pub(super) fn pair(&mut self, pair: &mut [i32; 2]) {
        for value in pair {
            let mut word = value.cast_unsigned();
            self.word(&mut word);
            *value = word.cast_signed();
        }
    }

    pub(super) fn floats<'f>(&mut self, floats: impl IntoIterator<Item = &'f mut f32>) {
        for float in floats {
            // Adding 0 turns -0 into 0. Processors differ in which of the two `min` and `max` return.
            let mut word = (*float + 0.0).to_bits();
            self.word(&mut word);
            *float = f32::from_bits(word);
            self.require(float.is_finite());
        }
    }

    /// The low word, then the high.
    pub(super) fn long(&mut self, long: &mut u64) {
        let mut low = *long as u32;
        let mut high = (*long >> 32) as u32;
        self.word(&mut low);
        self.word(&mut high);
        *long = u64::from(low) | (u64::from(high) << 32);
    }

    /// A flag, then the value if there is one. A reader starts from `blank`.
    pub(super) fn optional<T>(&mut self, option: &mut Option<T>, blank: T, visit: impl FnOnce(&mut Self, &mut T)) {
        let mut is_some = option.is_some();
        self.flag(&mut is_some);
        if is_some {
            visit(self, option.get_or_insert(blank));
        }
    }

    /// Reads `count` items.
    pub(super) fn read_items<T>(&mut self, count: u32, mut read: impl FnMut(&mut Self) -> Option<T>) -> Vec<T> {
        // The list grows only as its items are read, so a false count takes no memory.
        let items: Vec<T> = (0..count).map_while(|_| read(self).filter(|_| !self.has_failed())).collect();
        self.require(items.len() == count as usize);
        items
    }

    /// Reads a count, and that many items.
    pub(super) fn read_list<T>(&mut self, read: impl FnMut(&mut Self) -> Option<T>) -> Vec<T> {
        let mut count = 0;
        self.word(&mut count);
        self.read_items(count, read)
    }
}
