//! One chunk as bytes of its own: the sections of a save's grid, with materials by name.

use alloc::vec::Vec;

use bytemuck::Zeroable;

use super::cells::{self, ByByte};
use super::name::{self, StoredName};
use super::sections::{self, Name, Sections};
use super::values::{decode, encode};
use super::{CELLS, planes};
use crate::persistence::save::envelope::{self, Reader};
use crate::planes::Plane;
use crate::storage::line::RANK;
use crate::storage::{CellLayers, SIDE};
use crate::{Chunk, LoadError, MaterialId, Rect, World, WorldError};

const MAGIC: [u8; 8] = *b"LITECHNK";
const VERSION: u32 = 1;

/// A [`Source`].
const SOURCE: Name<'_> = ["chunk", "source"];
/// The names of the materials that have the numbers 1, 2 and so on. Air is 0, and is not listed.
const MATERIALS: Name<'_> = ["chunk", "materials"];

/// The chunk's width and height, the seed of its world, and its place in the endless world. The last two are needed to
/// unpack its variants, wherever it is imported.
type Source = ([u8; 2], u64, [i32; 2]);

impl World {
    /// Replaces the contents of `bytes` by one chunk: its cells and all that the world keeps for each, such as
    /// temperatures. Debris in flight over it is left out. `bounds` is what a [`ChunkStore`](crate::ChunkStore) is
    /// given, or any [`Chunk::bounds`].
    ///
    /// The bytes are compressed, checksummed and the same on every machine, and later versions read them. It allocates
    /// only if `bytes` has to grow.
    ///
    /// ```
    /// use std::collections::HashMap;
    /// use lite_automata::{ChunkStore, MaterialId, Rect, World, WorldOptions};
    ///
    /// struct Store(HashMap<[i32; 2], Vec<u8>>);
    ///
    /// impl ChunkStore for Store {
    ///     fn leave(&mut self, world: &World, chunk: [i32; 2], bounds: Rect) {
    ///         world.export_chunk(bounds, self.0.entry(chunk).or_default()).expect("the bounds are a chunk's");
    ///     }
    ///
    ///     fn enter(&mut self, world: &mut World, chunk: [i32; 2], bounds: Rect) {
    ///         if let Some(bytes) = self.0.remove(&chunk) {
    ///             world.import_chunk(bounds, &bytes).expect("this world exported it");
    ///         }
    ///     }
    /// }
    ///
    /// let mut store = Store(HashMap::new());
    /// let mut world = World::new([128, 128], WorldOptions::default())?;
    /// world.set([5, 5], MaterialId::STONE)?;
    /// world.shift([10, 0], &mut store)?;
    /// world.shift([-10, 0], &mut store)?;
    /// assert_eq!(world.cell([5, 5]).unwrap().material, MaterialId::STONE);
    /// # Ok::<(), lite_automata::WorldError>(())
    /// ```
    ///
    /// # Errors
    /// Fails if `bounds` are not those of a chunk. `bytes` is then untouched.
    pub fn export_chunk(&self, bounds: Rect, bytes: &mut Vec<u8>) -> Result<(), WorldError> {
        let chunk = self.chunk_with_bounds(bounds)?;
        let mut layers: CellLayers = Zeroable::zeroed();
        self.storage.copy_cell_layers(chunk, &mut layers);

        bytes.clear();
        envelope::begin(bytes, MAGIC, VERSION);
        let place = self.endless_place(chunk);
        let source: Source = (bounds.size.map(|side| side as u8), self.moment.seed, place);
        sections::write(bytes, SOURCE, |bytes| encode(&source, bytes));

        // Only the materials that are here get a number. Small numbers differ in few bits, so they pack well.
        let mut is_rank_used = [false; 256];
        cells::mark_used(&layers[RANK], &mut is_rank_used);
        let mut number_of_rank: ByByte<u8> = [0; 256];
        sections::write(bytes, MATERIALS, |bytes| {
            let mut count = 0;
            for (id, material) in self.materials.iter() {
                let rank = usize::from(self.storage.ranking.rank(id));
                if id != MaterialId::AIR && is_rank_used[rank] {
                    count += 1;
                    number_of_rank[rank] = count;
                    name::write(bytes, &[&material.name]);
                }
            }
        });

        let solid_variants = cells::solid_variants(self.moment.seed, place);
        sections::write(bytes, CELLS, |bytes| cells::pack(&mut layers, &number_of_rank, solid_variants, bytes));
        for plane in Plane::on(&self.options) {
            planes::write(bytes, self, plane, [chunk]);
        }
        envelope::seal(bytes);
        Ok(())
    }

    /// Replaces the chunk at `bounds` by one that was [exported](Self::export_chunk) from any place of any world, and
    /// wakes it. It does not allocate.
    ///
    /// Materials are matched by name, so their ids may differ between the two worlds. What this world keeps for each
    /// cell and the other did not starts at rest: temperatures, for instance, at the ambient one.
    ///
    /// ```
    /// use lite_automata::{Archetype, LoadError, Material, World, WorldOptions};
    ///
    /// let mut quarry = World::new([64, 64], WorldOptions::default())?;
    /// let chalk = quarry.add_material(Material::new("chalk", Archetype::Solid))?;
    /// quarry.set([1, 2], chalk)?;
    /// let mut bytes = Vec::new();
    /// quarry.export_chunk(quarry.bounds(), &mut bytes)?;
    ///
    /// let mut town = World::new([256, 256], WorldOptions::default())?;
    /// let bounds = town.chunk_at([64, 0]).unwrap().bounds;
    /// assert!(matches!(town.import_chunk(bounds, &bytes), Err(LoadError::UnknownMaterial { .. })));
    ///
    /// town.add_material(Material::new("brick", Archetype::Solid))?;
    /// let chalk = town.add_material(Material::new("chalk", Archetype::Solid))?;
    /// town.import_chunk(bounds, &bytes)?;
    /// assert_eq!(town.cell([65, 2]).unwrap().material, chalk);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// Fails, with nothing changed, if the bytes are not a whole, intact chunk, or `bounds` are not those of a chunk
    /// of its size. It also fails if this world lacks one of the chunk's materials, or would lose something that the
    /// chunk holds, such as temperatures where heat is off.
    pub fn import_chunk(&mut self, bounds: Rect, bytes: &[u8]) -> Result<(), LoadError> {
        // Everything is unpacked once away from the grid, so that a fault changes nothing.
        let chunk = self.chunk_with_bounds(bounds)?;
        let mut layers: CellLayers = Zeroable::zeroed();
        let (ids, stored_planes) = self.unpack_chunk(bytes, bounds.size, &mut layers)?;

        // The planes are unpacked again, since all of them at once could be too much for a small stack.
        for id in ids.into_iter().flatten() {
            self.storage.presence.admit(id);
        }
        let ranks = ids.map(|id| self.storage.ranking.rank(id.unwrap_or(MaterialId::AIR)));
        cells::translate(&mut layers[RANK], &ranks);
        self.storage.put_cell_layers(chunk, &mut layers);
        // The wind is not exported, and that of the cells which were here must not blow on.
        #[cfg(feature = "air")]
        if self.options.air {
            self.storage.grid.air.replace_chunk(chunk, None);
        }
        for (plane, contents) in stored_planes.iter() {
            match contents {
                Some(packed) => planes::read(packed, plane, [chunk], |chunk, layers| {
                    self.storage.put_plane_layers(chunk, plane, &self.options, layers);
                })?,
                None if plane.is_on(&self.options) => self.storage.put_plane_at_rest(chunk, plane, &self.options),
                None => {}
            }
        }
        Ok(())
    }

    /// Fails as [`import_chunk`](Self::import_chunk) would for a whole chunk of this world.
    pub(crate) fn check_chunk(&self, bytes: &[u8]) -> Result<(), LoadError> {
        self.unpack_chunk(bytes, [Chunk::SIDE; 2], &mut Zeroable::zeroed()).map(drop)
    }

    /// Checks all of an exported chunk of the size `room`, and unpacks its cells into `layers`. Returns the id for each
    /// of its material numbers, and its planes, still packed.
    fn unpack_chunk<'a>(
        &self,
        bytes: &'a [u8],
        room: [u32; 2],
        layers: &mut CellLayers,
    ) -> Result<(ByByte<Option<MaterialId>>, planes::Stored<'a>), LoadError> {
        // 1. Find the sections, and see that the chunk fits.
        let (_, contents) = envelope::open(bytes, MAGIC, VERSION)?;
        let mut sections = Sections::new(contents)?;
        let source = sections.require(SOURCE)?.contents;
        let names = sections.require(MATERIALS)?.contents;
        let mut packed_cells = sections.require(CELLS)?.contents;
        let stored_planes = planes::take(&mut sections, &self.options)?;
        sections.check_nothing_is_lost()?;
        let (size, seed, place) = decode::<Source>(source)?;
        if size.map(u32::from) != room {
            return Err(WorldError::OutOfRange { name: "the bounds", allowed: "the size of the exported chunk" }.into());
        }
        let ids = self.ids_of(Reader(names))?;

        // 2. Unpack the cells and the planes.
        cells::unpack(&mut packed_cells, size.map(usize::from), cells::solid_variants(seed, place), layers)
            .ok_or(LoadError::Corrupt)?;
        let mut is_used = [false; 256];
        cells::mark_used(&layers[RANK], &mut is_used);
        let has_unlisted_number = ids.iter().zip(is_used).any(|(id, is_used)| is_used && id.is_none());
        if has_unlisted_number || !packed_cells.is_empty() {
            return Err(LoadError::Corrupt);
        }
        for (plane, contents) in stored_planes.iter() {
            if let Some(packed) = contents {
                planes::read(packed, plane, [[0; 2]], |_, _| {})?;
            }
        }
        Ok((ids, stored_planes))
    }

    /// The strip and the band of the chunk that has exactly these bounds.
    fn chunk_with_bounds(&self, bounds: Rect) -> Result<[usize; 2], WorldError> {
        match self.chunk_at(bounds.origin) {
            Some(chunk) if chunk.bounds == bounds => Ok(bounds.origin.map(|at| at as usize / SIDE)),
            _ => Err(WorldError::OutOfRange { name: "the bounds", allowed: "those of one chunk of the world" }),
        }
    }

    /// This world's id for each number of a chunk's list of names, and `None` past the end of the list.
    fn ids_of(&self, mut names: Reader<'_>) -> Result<ByByte<Option<MaterialId>>, LoadError> {
        let mut ids = [None; 256];
        ids[0] = Some(MaterialId::AIR);
        for id in &mut ids[1..] {
            if names.0.is_empty() {
                break;
            }
            let name = name::read(&mut names)?;
            let unknown = || LoadError::UnknownMaterial { name: StoredName::new(name) };
            *id = Some(self.materials.id_of(name).ok_or_else(unknown)?);
        }
        if names.0.is_empty() { Ok(ids) } else { Err(LoadError::Corrupt) }
    }
}
