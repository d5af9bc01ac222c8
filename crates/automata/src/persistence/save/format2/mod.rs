//! Format 2: named sections, to which later versions add without a new format.
//!
//! | to store | add |
//! |---|---|
//! | an option, a property of materials, a field of reactions | a line in [`fields`] |
//! | a plane | nothing: [`planes`] goes by `Plane::ALL` |
//! | a list, such as a queue | a [`table`], in [`write()`] and [`open`] |
//! | anything else, such as a coarser grid | a [section](sections) of its own, there and in [`export`] |
//!
//! Write a new table or section only if the world makes use of it, so that older builds still open the other worlds.
//! A cargo feature that adds state must turn on `save-v2`, since format 1 has no room for it.
//!
//! Counts are held to their limits before a row is read, and a string or a list reserves at most 1 MiB before its bytes
//! are found. The world is allocated only once its size is within `max_cells`, all sections are known, and `grid.cells`
//! has at least 8 bytes for each chunk.
//!
//! `borsh` encodes the tables, because its specification gives each value one form, so a new version cannot change a
//! save. It also compiles in a tenth of the time of `postcard` with `serde`. `crc32fast` sums on x86-64 and aarch64.
//! Elsewhere its tables would add 16 KB, so the crate has a smaller sum of its own.

#[cfg(feature = "air")]
mod air;
#[cfg(feature = "behaviours")]
mod behaviours;
mod cells;
mod export;
mod fields;
#[cfg(feature = "behaviours")]
mod labels;
mod name;
mod packing;
mod planes;
mod sections;
mod table;
mod values;

use alloc::vec::Vec;

use bytemuck::Zeroable;

use self::cells::ByByte;
use self::fields::Header;
pub use self::name::StoredName;
use self::sections::{Name, Sections};
use super::envelope::{self, Reader};
use super::{LoadError, Renumber, SAVE_MAGIC, check_debris_feature, stored_materials};
use crate::board::Board;
use crate::planes::{Carried, Plane};
use crate::rules::debris::Particle;
use crate::storage::line::RANK;
use crate::storage::{CellLayers, SIDE};
use crate::{Archetype, Material, MaterialId, Materials, RULES_VERSION, Reaction, World, WorldOptions};

const VERSION: u32 = 2;

/// The cells of each chunk, row by row from the bottom.
const CELLS: Name<'_> = ["grid", "cells"];
/// A byte for each chunk in the same order: 1 if it is awake, else 0.
const AWAKE: Name<'_> = ["grid", "awake"];
/// For each layer of bodies that the world has had, its stamp and then its letter.
const BOARD: [Name<'_>; 2] = [["board", "bodies?"], ["board", "bridge?"]];

const MAX_MATERIALS: u32 = 256;
/// One for each ordered pair of materials.
const MAX_REACTIONS: u32 = MAX_MATERIALS * MAX_MATERIALS;

pub(super) fn write(world: &World) -> Vec<u8> {
    let mut file = Vec::new();
    let bytes = &mut file;
    envelope::begin(bytes, SAVE_MAGIC, VERSION);

    let header =
        Header { rules_version: RULES_VERSION, size: world.size, tick: world.moment.tick, offset: world.moment.offset };
    let materials = world.materials.iter().map(|(id, material)| (id, material.clone()));
    #[cfg(not(feature = "behaviours"))]
    let reactions = world.materials.reactions().iter().copied();
    #[cfg(feature = "behaviours")]
    let reactions = world.materials.named_reactions().iter().copied();
    let debris = world.debris().iter().map(|piece| piece.0);
    table::write(bytes, "world", [header], fields::header);
    table::write(bytes, "options", [world.options], fields::options);
    table::write(bytes, "materials", materials, fields::material);
    table::write(bytes, "reactions", reactions, fields::reaction);
    #[cfg(feature = "behaviours")]
    if !world.materials.wildcards().is_empty() {
        table::write(bytes, "wildcards", world.materials.wildcards().iter().cloned(), labels::wildcard);
    }
    table::write(bytes, "debris", debris, |piece, writer| fields::debris(piece, &world.options, writer));

    let awake = world.chunk_places().map(|chunk| u8::from(world.storage.chunk(chunk).is_awake()));
    sections::write(bytes, AWAKE, |bytes| bytes.extend(awake));
    sections::write(bytes, CELLS, |bytes| write_cells(world, bytes));
    for plane in Plane::on(&world.options) {
        planes::write(bytes, world, plane, world.chunk_places());
    }
    #[cfg(feature = "air")]
    if world.options.air {
        air::write(bytes, world);
    }
    for ((name, stamp), letter) in BOARD.into_iter().zip(&world.board.stamps).zip(&world.board.letters) {
        if *stamp != 0 {
            let words = core::iter::once(stamp).chain(letter);
            sections::write(bytes, name, |bytes| words.for_each(|word| bytes.extend_from_slice(&word.to_le_bytes())));
        }
    }

    envelope::seal(bytes);
    file
}

fn write_cells(world: &World, packed: &mut Vec<u8>) {
    let id_of_rank: ByByte<u8> = core::array::from_fn(|rank| world.storage.ranking.id(rank as u8).0);
    let mut layers: CellLayers = Zeroable::zeroed();
    for chunk in world.chunk_places() {
        world.storage.copy_cell_layers(chunk, &mut layers);
        let solid_variants = cells::solid_variants(world.moment.seed, world.endless_place(chunk));
        cells::pack(&mut layers, &id_of_rank, solid_variants, packed);
    }
}

/// A save whose tables have been read, and whose grid is still packed.
pub(super) struct Save<'a> {
    header: Header,
    options: WorldOptions,
    debris: Vec<Particle>,
    awake: &'a [u8],
    cells: &'a [u8],
    planes: planes::Stored<'a>,
    #[cfg(feature = "air")]
    air: Option<&'a [u8]>,
    board: Board,
}

/// Reads what the envelope held, as far as that needs no world.
pub(super) fn open(contents: Reader<'_>) -> Result<(Save<'_>, Materials), LoadError> {
    let mut sections = Sections::new(contents)?;

    // These two come first, because they set the limits for the rest.
    let header = table::read_one(&mut sections, "world", Header::default(), fields::header)?;
    if header.rules_version > RULES_VERSION {
        return Err(LoadError::Newer { version: header.rules_version });
    }
    let options = table::read_one(&mut sections, "options", WorldOptions::default(), fields::options)?;
    World::check_size(header.size)?;
    options.check()?;

    let blank = (MaterialId::AIR, Material::new("", Archetype::Empty));
    let materials = table::read(&mut sections, "materials", MAX_MATERIALS, blank, fields::material)?;
    let blank = Reaction::new([MaterialId::AIR; 2], [MaterialId::AIR; 2]);
    let reactions = table::read(&mut sections, "reactions", MAX_REACTIONS, blank, fields::reaction)?;
    #[cfg(feature = "behaviours")]
    let wildcards = {
        let blank = crate::Wildcard::new(MaterialId::AIR, MaterialId::AIR, [None; 2]);
        table::read(&mut sections, "wildcards", Materials::MAX_WILDCARDS as u32, blank, labels::wildcard)?
    };
    let blank = Particle { carried: Carried::at_rest(&options), ..Zeroable::zeroed() };
    let debris = table::read(&mut sections, "debris", options.debris_capacity, blank, |piece, reader| {
        fields::debris(piece, &options, reader);
    })?;
    let awake = sections.require(AWAKE)?.contents;
    let cells = sections.require(CELLS)?.contents;
    let planes = planes::take(&mut sections, &options)?;
    #[cfg(feature = "air")]
    let air = if options.air { Some(sections.require(air::NAME)?.contents) } else { None };
    let board = read_board(&mut sections)?;

    // What a later version has added may break the checks below, and that would not make the save corrupt.
    sections.check_nothing_is_lost()?;
    check_debris_feature(debris.len())?;
    let materials = register(materials, reactions).ok_or(LoadError::Corrupt)?;
    #[cfg(feature = "behaviours")]
    let materials = register_wildcards(materials, wildcards).ok_or(LoadError::Corrupt)?;
    Ok((
        Save {
            header,
            options,
            debris,
            awake,
            cells,
            planes,
            #[cfg(feature = "air")]
            air,
            board,
        },
        materials,
    ))
}

fn read_board(sections: &mut Sections<'_>) -> Result<Board, LoadError> {
    let mut board = Board::EMPTY;
    for ((name, stamp), letter) in BOARD.into_iter().zip(&mut board.stamps).zip(&mut board.letters) {
        let Some(section) = sections.take(name)? else { continue };
        let ([first, rest @ ..], []) = section.contents.as_chunks() else { return Err(LoadError::Corrupt) };
        *stamp = u32::from_le_bytes(*first);
        *letter = rest.iter().map(|&word| u32::from_le_bytes(word)).collect();
    }
    Ok(board)
}

fn register(stored: Vec<(MaterialId, Material)>, reactions: Vec<Reaction>) -> Option<Materials> {
    let mut materials = Materials::NONE;
    for (id, material) in stored {
        stored_materials::add(&mut materials, id, material)?;
    }
    stored_materials::check(&materials)?;
    for reaction in reactions {
        materials.register_reaction(reaction).ok()?;
    }
    Some(materials)
}

#[cfg(feature = "behaviours")]
fn register_wildcards(mut materials: Materials, stored: Vec<crate::Wildcard>) -> Option<Materials> {
    let outcome = materials.edit_in_bulk(|materials, wildcards| {
        stored.into_iter().try_for_each(|wildcard| materials.add_to(wildcards, wildcard))
    });
    outcome.ok().map(|()| materials)
}

impl Save<'_> {
    pub(super) fn size(&self) -> [u32; 2] {
        self.header.size
    }

    pub(super) fn build(self, materials: Materials, renumber: Renumber<'_>) -> Result<World, LoadError> {
        // A file that is too short for the size that it claims gets no memory.
        let chunks: usize = self.header.size.iter().map(|&side| (side as usize).div_ceil(SIDE)).product();
        let has_every_chunk = self.awake.len() == chunks && self.cells.len() >= chunks * cells::SHORTEST;
        if !has_every_chunk || self.awake.iter().any(|&flag| flag > 1) {
            return Err(LoadError::Corrupt);
        }

        let mut world = World::with_materials(self.header.size, self.options, materials)?;
        world.moment.tick = self.header.tick;
        world.moment.offset = self.header.offset;
        world.board = self.board;
        for piece in self.debris {
            world.push_stored_debris(piece, renumber).ok_or(LoadError::Corrupt)?;
        }
        read_cells(&mut world, self.cells, renumber).ok_or(LoadError::Corrupt)?;
        // A plane that was not stored stays as a new world has it: at rest.
        for (plane, contents) in self.planes.iter() {
            if let Some(packed) = contents {
                planes::read(packed, plane, world.chunk_places(), |chunk, layers| {
                    world.storage.put_plane_layers(chunk, plane, &world.options, layers);
                })?;
            }
        }
        // This comes after the cells and planes, because writing to a chunk wakes it.
        for (chunk, &flag) in world.chunk_places().zip(self.awake) {
            world.storage.resume(chunk, flag == 1);
        }
        #[cfg(feature = "air")]
        if let Some(stored) = self.air {
            air::read(stored, &mut world).ok_or(LoadError::Corrupt)?;
        }
        Ok(world)
    }
}

/// Returns `None` unless `packed` covers the world exactly, with registered materials.
fn read_cells(world: &mut World, mut packed: &[u8], renumber: Renumber<'_>) -> Option<()> {
    let new_ids: ByByte<Option<MaterialId>> =
        core::array::from_fn(|id| renumber(MaterialId(id as u8)).filter(|&id| world.materials.get(id).is_some()));
    // An unknown id becomes air for now. It is refused below, once for the whole world.
    let ranks = new_ids.map(|id| world.storage.ranking.rank(id.unwrap_or(MaterialId::AIR)));

    let mut is_used = [false; 256];
    let mut layers: CellLayers = Zeroable::zeroed();
    for chunk in world.chunk_places() {
        let solid_variants = cells::solid_variants(world.moment.seed, world.endless_place(chunk));
        cells::unpack(&mut packed, world.storage.grid.size_of(chunk), solid_variants, &mut layers)?;
        cells::mark_used(&layers[RANK], &mut is_used);
        cells::translate(&mut layers[RANK], &ranks);
        world.storage.put_cell_layers(chunk, &mut layers);
    }
    for (id, _) in new_ids.into_iter().zip(is_used).filter(|&(_, is_used)| is_used) {
        world.storage.presence.admit(id?);
    }
    packed.is_empty().then_some(())
}
