//! Saves. `docs/automata-formats.md` has the layout.

mod error;
mod ljca;
mod merge;
mod records;
mod runs;

use alloc::borrow::Cow;
use alloc::vec::Vec;

use bytemuck::{Pod, bytes_of};

pub use self::error::LoadError;
pub use self::merge::LoadOptions;
use self::records::{DebrisRecord, Header, MaterialRecord, ReactionRecord};
use crate::storage::indexing::Indexing;
use crate::{Debris, MaterialId, Materials, RULES_VERSION, World, WorldError};

/// The first bytes of a save.
pub const SAVE_MAGIC: [u8; 8] = *b"LITESAND";
/// The first bytes of a save of `LittleAutomata`.
pub const LJCA_MAGIC: [u8; 4] = *b"LJCA";
const VERSION: u32 = 1;
/// Where the checksum is. It covers all that follows it.
const CHECKSUM: core::ops::Range<usize> = 12..16;

/// The checksum that a save should have: CRC-32 as in PNG and zip. A table would be a thirtieth of the crate's size budget.
fn checksum(bytes: &[u8]) -> u32 {
    !bytes
        .get(CHECKSUM.end..)
        .unwrap_or_default()
        .iter()
        .fold(!0, |crc, &byte| (0..8).fold(crc ^ u32::from(byte), |crc, _| (crc >> 1) ^ ((crc & 1) * 0xEDB8_8320)))
}

impl World {
    /// Everything needed to go on: cells, temperatures, debris, options, tick, materials and reactions. Events and
    /// the thread pool are left out.
    #[must_use]
    pub fn save(&self) -> Vec<u8> {
        let mut header = Header::of(self);
        let mut bytes = Vec::new();
        bytes.extend_from_slice(bytes_of(&header));
        for (id, material) in self.materials.iter() {
            bytes.extend_from_slice(bytes_of(&MaterialRecord::of(id, material)));
            bytes.extend_from_slice(material.name.as_bytes());
        }
        for reaction in self.materials.reactions() {
            bytes.extend_from_slice(bytes_of(&ReactionRecord::of(reaction)));
        }
        for piece in self.debris() {
            bytes.extend_from_slice(bytes_of(&DebrisRecord::of(&piece.0)));
        }
        runs::write(self, &mut bytes);
        header.length = bytes.len() as u64;
        bytes.span_mut(0, size_of::<Header>()).copy_from_slice(bytes_of(&header));
        let sum = checksum(&bytes).to_le_bytes();
        bytes.span_mut(CHECKSUM.start, 4).copy_from_slice(&sum);
        bytes
    }

    /// The world that was [saved](Self::save), with the materials and ids that it had.
    ///
    /// ```
    /// use lite_automata::{World, WorldOptions};
    ///
    /// let mut world = World::from_text("sw\n..\n..", WorldOptions::default())?;
    /// world.step();
    /// let mut loaded = World::load(&world.save())?;
    /// assert_eq!(loaded.state_hash(), world.state_hash());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// Fails if the bytes are not a whole, intact save from this version or an earlier one, or memory runs out. A
    /// short save can hold a world of [`MAX_CELLS`](Self::MAX_CELLS); [`load_with`](Self::load_with) sets a limit.
    pub fn load(bytes: &[u8]) -> Result<Self, LoadError> {
        let (header, materials, reader) = open(bytes)?;
        build(&header, materials, reader, &Some)
    }
}

/// The bytes that are yet to be read.
struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn take(&mut self, length: usize) -> Result<&'a [u8], LoadError> {
        self.0.split_off(..length).ok_or(LoadError::Cut)
    }

    fn record<T: Pod>(&mut self) -> Result<T, LoadError> {
        let mut record = T::zeroed();
        bytemuck::bytes_of_mut(&mut record).copy_from_slice(self.take(size_of::<T>())?);
        Ok(record)
    }
}

/// Checks a save as a whole, and reads it up to the debris.
fn open(bytes: &[u8]) -> Result<(Header, Materials, Reader<'_>), LoadError> {
    let mut start = Reader(bytes);
    if start.record::<u64>()? != u64::from_le_bytes(SAVE_MAGIC) {
        return Err(LoadError::NotASave);
    }
    let version = start.record::<u32>()?;
    if version > VERSION {
        return Err(LoadError::Newer { version });
    }
    let mut reader = Reader(bytes);
    let header: Header = reader.record()?;
    if header.length > bytes.len() as u64 {
        return Err(LoadError::Cut);
    }
    if header.version == 0 || header.length != bytes.len() as u64 || header.checksum != checksum(bytes) {
        return Err(LoadError::Corrupt);
    }
    if header.rules_version > RULES_VERSION {
        return Err(LoadError::Newer { version: header.rules_version });
    }
    let materials = read_materials(&header, &mut reader).ok_or(LoadError::Corrupt)?;
    Ok((header, materials, reader))
}

fn read_materials(header: &Header, reader: &mut Reader<'_>) -> Option<Materials> {
    let mut materials = Materials::NONE;
    for number in 0..header.materials {
        let record: MaterialRecord = reader.record().ok()?;
        let name = str::from_utf8(reader.take(record.name_length.into()).ok()?).ok()?;
        // The defaults can be redefined but not removed, and the rules rely on that.
        if materials.get(record.id).is_some() || number <= MaterialId::ACID.0.into() && number != record.id.0.into() {
            return None;
        }
        materials.insert(record.id, record.material(Cow::Owned(name.into()))?).ok()?;
    }
    materials.get(MaterialId::ACID)?;
    for (id, material) in materials.iter() {
        materials.check_links(id, material).ok()?;
    }
    for _ in 0..header.reactions {
        materials.register_reaction(reader.record::<ReactionRecord>().ok()?.reaction()).ok()?;
    }
    Some(materials)
}

/// Reads the rest of a save into a world of `materials`. `renumber` gives the id there of each stored one.
fn build(
    header: &Header,
    materials: Materials,
    mut reader: Reader<'_>,
    renumber: &dyn Fn(MaterialId) -> Option<MaterialId>,
) -> Result<World, LoadError> {
    if header.debris > 0 && !cfg!(feature = "debris") {
        return Err(WorldError::OutOfRange { name: "the crate's feature `debris`", allowed: "on" }.into());
    }
    let mut world = World::with_materials(header.size, header.options(), materials)?;
    (world.moment.tick, world.moment.offset) = (header.tick, header.offset);
    let mut fill = || {
        for _ in 0..header.debris {
            let mut piece = reader.record::<DebrisRecord>().ok()?.particle(&world.options)?;
            piece.cell.material = renumber(piece.cell.material)?;
            (world.can_hold(&piece) && world.debris.push(Debris(piece))).then_some(())?;
        }
        runs::read(&mut world, reader.0, renumber)
    };
    fill().ok_or(LoadError::Corrupt)?;
    Ok(world)
}
