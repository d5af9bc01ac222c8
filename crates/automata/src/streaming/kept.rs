//! The changed chunks that are off the grid. A copy shares them with its original, so a snapshot costs nothing.

use alloc::collections::BTreeMap;
use alloc::sync::Arc;

use super::error::StreamError;
use super::pager::{Page, Pager};
use crate::queries::hash::{absorb, join};

/// Chunks are filed in squares of 16 x 16. The first change after a snapshot copies one square and the list of
/// squares, where a flat map would copy every entry.
const SQUARE_BITS: u32 = 4;

type Square = BTreeMap<[i32; 2], Entry>;

fn square_of(chunk: [i32; 2]) -> [i32; 2] {
    chunk.map(|at| at >> SQUARE_BITS)
}

/// The hash of a chunk's place and its exported bytes.
fn hash_of(chunk: [i32; 2], bytes: &[u8]) -> u64 {
    let start = absorb(join(chunk.map(i32::cast_unsigned)), bytes.len() as u64);
    let (words, rest) = bytes.as_chunks();
    let words = words.iter().map(|&word| u64::from_le_bytes(word));
    words.chain(rest.iter().map(|&byte| u64::from(byte))).fold(start, absorb)
}

#[derive(Clone)]
enum Home {
    Memory(Arc<[u8]>),
    Paged(Arc<Page>),
}

/// One exported chunk.
#[derive(Clone)]
pub(super) struct Entry {
    pub(super) chunk: [i32; 2],
    hash: u64,
    home: Home,
}

impl Entry {
    pub(super) fn new(chunk: [i32; 2], bytes: &[u8]) -> Self {
        Self { chunk, hash: hash_of(chunk, bytes), home: Home::Memory(bytes.into()) }
    }

    /// How many of its bytes are in memory.
    pub(super) fn memory(&self) -> usize {
        match &self.home {
            Home::Memory(bytes) => bytes.len(),
            Home::Paged(_) => 0,
        }
    }

    pub(super) fn bytes(&self) -> Result<Arc<[u8]>, StreamError> {
        let (pager, page) = match &self.home {
            Home::Memory(bytes) => return Ok(bytes.clone()),
            Home::Paged(page) => (&page.pager, page.number),
        };
        let bytes = pager.read(page).map_err(|cause| StreamError::Pager { page, cause })?;
        // The chunk's own checksum would pass a whole page of another chunk, or of another moment.
        if hash_of(self.chunk, &bytes) == self.hash { Ok(bytes.into()) } else { Err(StreamError::PageChanged { page }) }
    }

    /// The same chunk on a new page.
    pub(super) fn paged(&self, pager: Arc<dyn Pager>) -> Result<Self, StreamError> {
        let page = Page::new(pager);
        let written = page.pager.write(page.number, &self.bytes()?);
        written.map_err(|cause| StreamError::Pager { page: page.number, cause })?;
        Ok(Self { home: Home::Paged(Arc::new(page)), ..*self })
    }
}

#[derive(Clone, Default)]
pub(super) struct Kept {
    squares: Arc<BTreeMap<[i32; 2], Arc<Square>>>,
    // Three sums over the entries.
    pub(super) count: usize,
    pub(super) memory: usize,
    pub(super) hash: u64,
}

impl Kept {
    pub(super) fn get(&self, chunk: [i32; 2]) -> Option<&Entry> {
        self.squares.get(&square_of(chunk))?.get(&chunk)
    }

    /// In an order that depends on their places alone.
    pub(super) fn iter(&self) -> impl Iterator<Item = &Entry> {
        self.squares.values().flat_map(|square| square.values())
    }

    /// Replaces any entry for the same chunk.
    pub(super) fn insert(&mut self, entry: Entry) {
        self.remove(entry.chunk);
        self.count += 1;
        self.memory += entry.memory();
        self.hash = self.hash.wrapping_add(entry.hash);
        let square = Arc::make_mut(&mut self.squares).entry(square_of(entry.chunk)).or_default();
        Arc::make_mut(square).insert(entry.chunk, entry);
    }

    pub(super) fn remove(&mut self, chunk: [i32; 2]) {
        // Looking first spares a copy when there is nothing to remove.
        let Some(entry) = self.get(chunk).cloned() else { return };
        self.count -= 1;
        self.memory -= entry.memory();
        self.hash = self.hash.wrapping_sub(entry.hash);
        let squares = Arc::make_mut(&mut self.squares);
        let square = Arc::make_mut(squares.entry(square_of(chunk)).or_default());
        square.remove(&chunk);
        if square.is_empty() {
            squares.remove(&square_of(chunk));
        }
    }
}
