//! The stored form of edits. `docs/reference/formats.md` describes it.

use alloc::sync::Arc;
use alloc::vec::Vec;

use super::{Action, Edits, Layer, MAX_NAME_BYTES, MAX_REMOVED, MAX_STROKES, Stroke};
use crate::TerrainError;

const MAGIC: [u8; 4] = *b"LTED";
const VERSION: u32 = 1;
const RAISE: u32 = 0;
const FLATTEN: u32 = 1;
const PAINT: u32 = 2;

/// 32-bit FNV-1a.
fn checksum(bytes: &[u8]) -> u32 {
    bytes.iter().fold(0x811C_9DC5, |hash, &byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

fn damaged(problem: &'static str) -> TerrainError {
    TerrainError::Edits { problem }
}

/// The bytes that are still to be read.
struct Input<'a>(&'a [u8]);

impl<'a> Input<'a> {
    fn take(&mut self, len: usize) -> Result<&'a [u8], TerrainError> {
        self.0.split_off(..len).ok_or(damaged("are cut short; restore them from a copy"))
    }

    fn word(&mut self) -> Result<u32, TerrainError> {
        Ok(self.take(4)?.iter().rfold(0, |word, &byte| (word << 8) | u32::from(byte)))
    }

    fn place(&mut self) -> Result<[i32; 2], TerrainError> {
        Ok([self.word()?.cast_signed(), self.word()?.cast_signed()])
    }

    /// Nothing is reserved by a count, so memory only grows with bytes that are really there.
    fn count(&mut self, most: usize) -> Result<usize, TerrainError> {
        Some(self.word()? as usize).filter(|&count| count <= most).ok_or(damaged(INVALID))
    }
}

const INVALID: &str = "hold a value that is out of range; restore them from a copy";

impl Edits {
    /// The edits in version 1 of their format, which every later release will read.
    #[must_use]
    pub fn to_bytes(&self) -> Vec<u8> {
        let Layer { strokes, names, removed } = &*self.0;
        let mut bytes = MAGIC.to_vec();
        let put = |bytes: &mut Vec<u8>, words: &[u32]| bytes.extend(words.iter().flat_map(|word| word.to_le_bytes()));
        put(&mut bytes, &[VERSION, names.len() as u32, strokes.len() as u32, removed.len() as u32]);
        for name in names {
            put(&mut bytes, &[name.len() as u32]);
            bytes.extend(name.bytes());
        }
        for &Stroke { center: [x, y], radius, action } in strokes {
            let (kind, value) = match action {
                Action::Raise(tiles) => (RAISE, tiles.to_bits()),
                Action::Flatten(height) => (FLATTEN, height.to_bits()),
                Action::Paint(name) => (PAINT, name),
            };
            put(&mut bytes, &[x.cast_unsigned(), y.cast_unsigned(), radius, kind, value]);
        }
        for [y, x] in removed {
            put(&mut bytes, &[x.cast_unsigned(), y.cast_unsigned()]);
        }
        let sum = checksum(&bytes);
        put(&mut bytes, &[sum]);
        bytes
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote. It takes a few times as much memory as there are bytes, at most.
    ///
    /// # Errors
    /// Fails if the bytes are something else, of a later version, cut short or damaged.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, TerrainError> {
        // 1. Check the whole.
        let mut input = Input(bytes);
        if input.take(MAGIC.len()) != Ok(&MAGIC) {
            return Err(damaged("do not start with LTED; pass what `Edits::to_bytes` wrote"));
        }
        if input.word()? != VERSION {
            return Err(damaged("are not of version 1; upgrade lite-terrain"));
        }
        let mut input = Input(input.take(input.0.len().saturating_sub(4))?);
        let (body, sum) = bytes.split_at(bytes.len() - 4);
        if Input(sum).word()? != checksum(body) {
            return Err(damaged("are cut short or damaged; restore them from a copy"));
        }

        // 2. Read the three lists.
        let [names, strokes, removed] =
            [input.count(MAX_STROKES)?, input.count(MAX_STROKES)?, input.count(MAX_REMOVED)?];
        let mut layer = Layer::default();
        for _ in 0..names {
            let len = input.count(MAX_NAME_BYTES)?;
            layer.names.push(str::from_utf8(input.take(len)?).map_err(|_| damaged(INVALID))?.into());
        }
        for _ in 0..strokes {
            let center = input.place()?;
            let radius = input.word()?;
            let action = match [input.word()?, input.word()?] {
                [RAISE, bits] => Action::Raise(f32::from_bits(bits)),
                [FLATTEN, bits] => Action::Flatten(f32::from_bits(bits)),
                [PAINT, name] if (name as usize) < names => Action::Paint(name),
                _ => return Err(damaged(INVALID)),
            };
            let stroke = Stroke { center, radius, action };
            stroke.check().map_err(|_| damaged(INVALID))?;
            layer.strokes.push(stroke);
        }
        for _ in 0..removed {
            let [x, y] = input.place()?;
            layer.removed.insert([y, x]);
        }
        if input.0.is_empty() { Ok(Self(Arc::new(layer))) } else { Err(damaged(INVALID)) }
    }
}
