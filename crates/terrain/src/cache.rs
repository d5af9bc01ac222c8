//! The chunks that a reader holds: a hash table with chains, and eviction by the clock algorithm.

use alloc::vec::Vec;

use crate::chance::mix;
use crate::math::per_axis;
use crate::{ChunkId, Region, Tile};

/// The link that ends a chain. No slot has this index.
const END: u32 = u32::MAX;
/// What a tile takes, and a bound on a slot's bookkeeping. They are fixed, so that a config's `cache_bytes` holds as
/// many chunks on every target.
const TILE_BYTES: u64 = 24;
const BOOKKEEPING_BYTES: u64 = 48;

#[derive(Clone, Copy)]
struct Slot {
    id: ChunkId,
    region: Region,
    /// The next slot of its chain.
    next: u32,
    /// Whether it has been read since the hand last passed.
    is_fresh: bool,
}

pub(crate) struct ChunkCache {
    /// Grows within its capacity, so that the system need not supply pages that are never used.
    tiles: Vec<Tile>,
    slots: Vec<Slot>,
    /// The first slot of each chain. There are as many as there can be slots.
    chains: Vec<u32>,
    /// The tiles of a whole chunk.
    area: usize,
    /// The clock's hand: the next slot to consider for eviction.
    hand: usize,
    /// The slot that was last read, as the next tile is most likely in it too.
    latest: usize,
    /// A slot that is in no chain, because it is being filled or that panicked.
    vacant: Option<usize>,
}

/// An empty list with room for `count` items.
fn reserved<T>(count: usize) -> Option<Vec<T>> {
    let mut items = Vec::new();
    items.try_reserve_exact(count).ok()?;
    Some(items)
}

impl ChunkCache {
    pub(crate) const MAX_BYTES: u64 = 1 << 30;

    /// What a chunk takes, with its bookkeeping.
    pub(crate) fn slot_bytes(chunk_size: u32) -> u64 {
        const { assert!(size_of::<Tile>() as u64 == TILE_BYTES) };
        const { assert!((size_of::<Slot>() + size_of::<u32>()) as u64 <= BOOKKEEPING_BYTES) };
        u64::from(chunk_size).pow(2).saturating_mul(TILE_BYTES).saturating_add(BOOKKEEPING_BYTES)
    }

    /// `None` if the memory cannot be had.
    pub(crate) fn new(chunk_size: u32, bytes: u64) -> Option<Self> {
        let count = (bytes / Self::slot_bytes(chunk_size)) as usize;
        let area = chunk_size.pow(2) as usize;
        let tiles = reserved(count * area)?;
        let slots = reserved(count)?;
        let mut chains = reserved(count)?;
        chains.resize(count, END);
        Some(Self { tiles, slots, chains, area, hand: 0, latest: 0, vacant: None })
    }

    /// The most chunks that it holds.
    pub(crate) fn capacity(&self) -> usize {
        self.chains.len()
    }

    pub(crate) fn clear(&mut self) {
        self.vacant = None;
        self.slots.clear();
        self.tiles.clear();
        self.chains.fill(END);
    }

    fn chain(&self, id: ChunkId) -> usize {
        crate::chance::scale(mix(id.0) as u32, self.chains.len() as u32) as usize
    }

    pub(crate) fn find(&self, id: ChunkId) -> Option<usize> {
        let mut index = self.chains[self.chain(id)] as usize;
        // `get` finds no slot at `END`.
        while self.slots.get(index)?.id != id {
            index = self.slots[index].next as usize;
        }
        Some(index)
    }

    /// The tile at `place`, if it is in the chunk that was last read.
    #[inline]
    pub(crate) fn nearby(&self, place: [i32; 2]) -> Option<Tile> {
        let Region { origin, size, .. } = self.slots.get(self.latest)?.region;
        // A place before the origin wraps round to a large number, so one comparison tests both ends.
        let [x, y] = per_axis(|axis| place[axis].wrapping_sub(origin[axis]) as u32);
        (x < size[0] && y < size[1]).then(|| self.tiles[self.latest * self.area + (y * size[0] + x) as usize])
    }

    pub(crate) fn read(&mut self, index: usize) -> (Region, &mut [Tile]) {
        let slot = &mut self.slots[index];
        slot.is_fresh = true;
        self.latest = index;
        (slot.region, &mut self.tiles[index * self.area..][..slot.region.count() as usize])
    }

    /// Makes room for a chunk, and has `write` fill it. It can be found only after that, which may panic.
    pub(crate) fn admit(&mut self, id: ChunkId, region: Region, write: impl FnOnce(&mut [Tile])) -> usize {
        // 1. Find a slot: one that a panic left behind, a new one, or an old one.
        let vacant = Slot { id, region: Region::new([0; 2], [0; 2]), next: END, is_fresh: false };
        let index = match self.vacant {
            Some(index) => index,
            None if self.slots.len() < self.capacity() => {
                self.tiles.resize(self.tiles.len() + self.area, Tile::default());
                self.slots.push(vacant);
                self.slots.len() - 1
            }
            None => self.evict(),
        };

        // 2. Fill it while it is in no chain, and has an empty region that `nearby` cannot match.
        self.slots[index] = vacant;
        self.vacant = Some(index);
        write(&mut self.tiles[index * self.area..][..region.count() as usize]);

        // 3. Put it at the head of its chain.
        let chain = self.chain(id);
        let next = core::mem::replace(&mut self.chains[chain], index as u32);
        self.slots[index] = Slot { id, region, next, is_fresh: true };
        self.vacant = None;
        index
    }

    /// Frees a slot that has not been read lately.
    fn evict(&mut self) -> usize {
        // A fresh slot gets a second chance: the hand clears its mark and moves on.
        while core::mem::take(&mut self.slots[self.hand].is_fresh) {
            self.hand = (self.hand + 1) % self.slots.len();
        }
        let index = self.hand;
        let Slot { id, next, .. } = self.slots[self.hand];
        self.hand = (index + 1) % self.slots.len();
        // Take it out of its chain.
        let chain = self.chain(id);
        let mut link = &mut self.chains[chain];
        while *link as usize != index {
            let before = *link as usize;
            link = &mut self.slots[before].next;
        }
        *link = next;
        index
    }
}
