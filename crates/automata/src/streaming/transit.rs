//! One move of the grid. A [`ChunkStore`] cannot fail, so all that can is done before the grid moves.

use alloc::collections::BTreeMap;
use alloc::sync::Arc;
use alloc::vec::Vec;

use super::error::StreamError;
use super::generator::Source;
use super::kept::{Entry, Kept};
use super::new_land::NewCells;
use crate::{ChunkStore, Rect, World};

pub(super) struct Transit<'a> {
    source: &'a mut Source,
    kept: &'a mut Kept,
    /// The kept chunks that are about to enter.
    fetched: BTreeMap<[i32; 2], Arc<[u8]>>,
    exported: Vec<u8>,
    new_cells: NewCells,
}

impl<'a> Transit<'a> {
    /// Fetches or generates each chunk that is about to enter, and checks that `world` can take it.
    pub(super) fn prepare(
        world: &World,
        entering: impl Iterator<Item = [i32; 2]>,
        source: &'a mut Source,
        kept: &'a mut Kept,
    ) -> Result<Self, StreamError> {
        let mut fetched = BTreeMap::new();
        for chunk in entering {
            if let Some(entry) = kept.get(chunk) {
                let bytes = entry.bytes()?;
                world.check_chunk(&bytes)?;
                fetched.insert(chunk, bytes);
            } else {
                world.check_land(source.land(chunk))?;
            }
        }
        Ok(Self { source, kept, fetched, exported: Vec::new(), new_cells: NewCells::of(world) })
    }
}

impl ChunkStore for Transit<'_> {
    fn leave(&mut self, world: &World, chunk: [i32; 2], bounds: Rect) {
        // What can be generated again is not kept, so travel alone takes no memory.
        if world.still_has_land(bounds, self.source.land(chunk), &self.new_cells) {
            self.kept.remove(chunk);
        } else {
            world.export_chunk(bounds, &mut self.exported).expect("a shift gives the bounds of a chunk");
            self.kept.insert(Entry::new(chunk, &self.exported));
        }
    }

    fn enter(&mut self, world: &mut World, chunk: [i32; 2], bounds: Rect) {
        if let Some(bytes) = self.fetched.get(&chunk) {
            world.import_chunk(bounds, bytes).expect("`prepare` has checked it");
            // The grid holds the only true copy, until the chunk leaves again.
            self.kept.remove(chunk);
        } else {
            world.put_land(bounds, self.source.land(chunk), &self.new_cells);
        }
    }
}
