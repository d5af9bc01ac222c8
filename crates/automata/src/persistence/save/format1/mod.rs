//! Format 1: records of fixed size, and then the cells as runs. It takes little code, but it is slow and cannot grow.

mod records;
mod runs;

use alloc::borrow::Cow;
use alloc::vec::Vec;

use bytemuck::bytes_of;

use self::records::{DebrisRecord, Header, MaterialRecord, ReactionRecord};
use super::envelope::{self, Reader};
use super::{LoadError, Renumber, SAVE_MAGIC, check_debris_feature, stored_materials};
use crate::planes::Plane;
use crate::{Materials, RULES_VERSION, World};

pub(super) const VERSION: u32 = 1;

// Format 1 would drop any plane but heat, so no build that writes it may have one.
const _: () = {
    let mut at = 0;
    while at < Plane::COUNT {
        let plane = Plane::ALL[at];
        let is_saved = cfg!(feature = "save-v2") || matches!(plane, Plane::Heat);
        assert!(is_saved || !plane.is_built(), "the cargo feature of a new plane must turn on `save-v2`");
        at += 1;
    }
};

/// A save in format 1, in any build, so that the gates can hold it to its bytes. Of the planes it has only heat.
#[must_use]
pub fn write(world: &World) -> Vec<u8> {
    let mut bytes = Vec::new();
    envelope::begin(&mut bytes, SAVE_MAGIC, VERSION);
    bytes.extend_from_slice(bytes_of(&Header::of(world)));
    for (id, material) in world.materials.iter() {
        bytes.extend_from_slice(bytes_of(&MaterialRecord::of(id, material)));
        bytes.extend_from_slice(material.name.as_bytes());
    }
    for reaction in world.materials.reactions() {
        bytes.extend_from_slice(bytes_of(&ReactionRecord::of(reaction)));
    }
    for piece in world.debris() {
        bytes.extend_from_slice(bytes_of(&DebrisRecord::of(&piece.0)));
    }
    runs::write(world, &mut bytes);
    envelope::seal(&mut bytes);
    bytes
}

/// A save that has been read up to its debris.
pub(super) struct Save<'a> {
    header: Header,
    rest: Reader<'a>,
}

/// Reads what the envelope held, as far as that needs no world.
pub(super) fn open(mut contents: Reader<'_>) -> Result<(Save<'_>, Materials), LoadError> {
    let header: Header = contents.record()?;
    if header.rules_version > RULES_VERSION {
        return Err(LoadError::Newer { version: header.rules_version });
    }
    let materials = read_materials(&header, &mut contents).ok_or(LoadError::Corrupt)?;
    Ok((Save { header, rest: contents }, materials))
}

fn read_materials(header: &Header, reader: &mut Reader<'_>) -> Option<Materials> {
    let mut materials = Materials::NONE;
    for _ in 0..header.materials {
        let record: MaterialRecord = reader.record().ok()?;
        let name = str::from_utf8(reader.take(record.name_length.into()).ok()?).ok()?;
        stored_materials::add(&mut materials, record.id, record.material(Cow::Owned(name.into()))?)?;
    }
    stored_materials::check(&materials)?;
    for _ in 0..header.reactions {
        let record: ReactionRecord = reader.record().ok()?;
        materials.register_reaction(record.reaction()).ok()?;
    }
    Some(materials)
}

impl Save<'_> {
    pub(super) fn size(&self) -> [u32; 2] {
        self.header.size
    }

    pub(super) fn build(self, materials: Materials, renumber: Renumber<'_>) -> Result<World, LoadError> {
        let header = &self.header;
        check_debris_feature(header.debris as usize)?;
        let mut world = World::with_materials(header.size, header.options(), materials)?;
        world.moment.tick = header.tick;
        world.moment.offset = header.offset;
        self.fill(&mut world, renumber).ok_or(LoadError::Corrupt)?;
        Ok(world)
    }

    fn fill(mut self, world: &mut World, renumber: Renumber<'_>) -> Option<()> {
        for _ in 0..self.header.debris {
            let record: DebrisRecord = self.rest.record().ok()?;
            world.push_stored_debris(record.particle(&world.options)?, renumber)?;
        }
        runs::read(world, self.rest.0, renumber)
    }
}
