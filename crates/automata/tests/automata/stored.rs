//! Taking saves and exported chunks apart and putting them together again, by `docs/reference/sand-formats.md` alone.

use lite_automata::{Cell, LoadError, MaterialId};

use crate::support::Random;

/// The magic, the version, the checksum and the length.
const ENVELOPE: usize = 24;

/// Sets the length and the checksum right.
pub(crate) fn reseal(bytes: &mut [u8]) {
    let length = bytes.len() as u64;
    bytes[16..24].copy_from_slice(&length.to_le_bytes());
    let checksum = crc32fast::hash(&bytes[16..]);
    bytes[12..16].copy_from_slice(&checksum.to_le_bytes());
}

/// Changes, adds or drops one to three bytes, often near the start.
pub(crate) fn mutate(bytes: &mut Vec<u8>, random: &mut Random) {
    for _ in 0..=random.below(3) {
        let end = if random.one_in(3) { bytes.len().min(104) } else { bytes.len() };
        let at = random.below(end as u32) as usize;
        let any = random.next() as u8;
        match random.below(12) {
            0 => bytes.insert(at, any),
            1 if bytes.len() > 30 => _ = bytes.remove(at),
            2..6 => bytes[at] ^= 1 << random.below(8),
            _ => bytes[at] = random.pick(&[0, 1, 0x7F, 0x80, 0xFF, any]),
        }
    }
}

/// The seeds of a fuzzing test. `LITE_FUZZ` sets how many there are.
pub(crate) fn fuzz_seeds(usual: u64) -> std::ops::Range<u64> {
    0..std::env::var("LITE_FUZZ").map_or(usual, |rounds| rounds.parse().unwrap())
}

/// The section that an error says would be lost.
#[track_caller]
pub(crate) fn lost_section(error: LoadError) -> String {
    match error {
        LoadError::Unsupported { section, .. } => section.as_str().into(),
        other => panic!("expected a section that would be lost, but: {other}"),
    }
}

/// A save in format 2, or an exported chunk.
#[derive(Clone)]
pub(crate) struct File {
    envelope: Vec<u8>,
    pub(crate) sections: Vec<(String, Vec<u8>)>,
}

impl File {
    pub(crate) fn parse(bytes: &[u8]) -> Self {
        let (envelope, mut rest) = bytes.split_at(ENVELOPE);
        let mut sections = Vec::new();
        while let Some(&name_length) = rest.split_off_first() {
            let name = rest.split_off(..usize::from(name_length)).unwrap();
            let length = u32::from_le_bytes(rest.split_off(..4).unwrap().try_into().unwrap());
            let contents = rest.split_off(..length as usize).unwrap();
            sections.push((String::from_utf8(name.into()).unwrap(), contents.into()));
        }
        Self { envelope: envelope.into(), sections }
    }

    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = self.envelope.clone();
        for (name, contents) in &self.sections {
            bytes.push(name.len() as u8);
            bytes.extend(name.as_bytes());
            bytes.extend((contents.len() as u32).to_le_bytes());
            bytes.extend(contents);
        }
        reseal(&mut bytes);
        bytes
    }

    #[track_caller]
    pub(crate) fn get(&self, name: &str) -> &[u8] {
        &self.sections.iter().find(|(own, _)| own == name).expect(name).1
    }

    /// The bytes of the file with one section replaced or added.
    pub(crate) fn with(&self, name: &str, contents: &[u8]) -> Vec<u8> {
        let mut changed = Self::parse(&self.without(name));
        changed.sections.push((name.into(), contents.into()));
        changed.to_bytes()
    }

    pub(crate) fn without(&self, name: &str) -> Vec<u8> {
        let mut changed = self.clone();
        changed.sections.retain(|(own, _)| own != name);
        changed.to_bytes()
    }

    /// The bytes of the file with a few bytes of one section changed. That gets further into a reader than a change
    /// anywhere, which mostly hits a name or a length.
    pub(crate) fn mutated(&self, random: &mut Random) -> Vec<u8> {
        let mut changed = self.clone();
        let chosen = random.below(self.sections.len() as u32) as usize;
        mutate(&mut changed.sections[chosen].1, random);
        changed.to_bytes()
    }
}

fn sparse_word(bytes: &mut impl Iterator<Item = u8>) -> u64 {
    let present = bytes.next().unwrap();
    (0..8).filter(|at| (present >> at) & 1 == 1).map(|at| u64::from(bytes.next().unwrap()) << (8 * at)).sum()
}

/// Unpacks a layer one bit at a time.
fn layer(bytes: &mut impl Iterator<Item = u8>) -> Vec<u8> {
    let mut row = [bytes.next().unwrap(); 64];
    let changed_rows = sparse_word(bytes);
    let mut layer = Vec::new();
    for y in 0..64 {
        let changed_bits = if (changed_rows >> y) & 1 == 1 { bytes.next().unwrap() } else { 0 };
        for bit in (0..8).filter(|bit| (changed_bits >> bit) & 1 == 1) {
            let changed_cells = sparse_word(bytes);
            for (x, value) in row.iter_mut().enumerate() {
                *value ^= ((changed_cells >> x) as u8 & 1) << bit;
            }
        }
        layer.extend(row);
    }
    layer
}

/// Chris Wellons's `lowbias32`.
fn mix(x: u32) -> u32 {
    let x = (x ^ (x >> 16)).wrapping_mul(0x7FEB_352D);
    let x = (x ^ (x >> 15)).wrapping_mul(0x846C_A68B);
    x ^ (x >> 16)
}

fn variant_of_new_solid(seed: u64, [x, y]: [u32; 2]) -> u8 {
    let key = [seed as u32, (seed >> 32) as u32, 0, 0].into_iter().fold(mix(8), |key, word| mix(key ^ word));
    mix(mix(key ^ y).wrapping_add(x >> 2)).to_le_bytes()[x as usize & 3] & 7
}

/// The next 64 x 64 cells of `grid.cells`, for the chunk at `place` of the endless world.
pub(crate) fn cells(bytes: &mut impl Iterator<Item = u8>, seed: u64, place: [i32; 2]) -> Vec<Cell> {
    let [numbers, lives, vx, flags] = [(); 4].map(|()| layer(bytes));
    let [left, bottom] = place.map(|chunks| chunks.cast_unsigned().wrapping_mul(64));
    let cell = |at: usize| {
        let place = [left + at as u32 % 64, bottom + at as u32 / 64];
        let toggle = if numbers[at] == 0 { 0 } else { variant_of_new_solid(seed, place) << 5 };
        Cell { material: MaterialId(numbers[at]), life: lives[at], vx: vx[at].cast_signed(), flags: flags[at] ^ toggle }
    };
    (0..64 * 64).map(cell).collect()
}

/// The next 64 x 64 values of a plane's section.
pub(crate) fn plane_values(bytes: &mut impl Iterator<Item = u8>) -> Vec<u16> {
    let [low, high] = [(); 2].map(|()| layer(bytes));
    low.into_iter().zip(high).map(|(low, high)| u16::from_le_bytes([low, high])).collect()
}
