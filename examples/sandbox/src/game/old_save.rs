//! Opens the sandbox's own format, `LSBX`, which it no longer writes. `docs/reference/formats.md` has the layout.

use std::io::Read;

use anyhow::{Context, Result, ensure};
use flate2::read::DeflateDecoder;
use lite_automata::{Cell, Chunk, Filter, LoadOptions, Temperature, World};
use lite_automata_physics::{Bodies, BodyId};
use serde::Deserialize;

use super::{Parts, State};

pub(super) const MAGIC: &[u8; 4] = b"LSBX";
pub(super) const CORRUPT: &str = "the save is cut or corrupt; use a backup";

/// The same in both versions, but for the bytes of a chunk.
#[derive(Deserialize)]
struct Contents<'a> {
    world: &'a [u8],
    bodies: &'a [u8],
    hero: BodyId,
    #[serde(borrow)]
    chunks: Vec<([i32; 2], &'a [u8])>,
}

/// Reads what follows the magic number.
pub(super) fn load(bytes: &[u8], options: LoadOptions) -> Result<Parts> {
    let (version, rest) = bytes.split_first_chunk().context(CORRUPT)?;
    let version = u32::from_le_bytes(*version);
    let (checksum, contents) = rest.split_first_chunk().context(CORRUPT)?;
    let mut crc = flate2::Crc::new();
    crc.update(contents);
    ensure!(matches!(version, 1 | 2) && *checksum == crc.sum().to_le_bytes(), CORRUPT);

    let saved: Contents<'_> = postcard::from_bytes(contents).context(CORRUPT)?;
    let world = World::load_with(saved.world, options)?;
    let mut scratch = World::with_materials([Chunk::SIDE; 2], *world.options(), world.materials().clone())?;
    let mut parts = Parts::new(world, Bodies::load(saved.bodies)?, State { hero: saved.hero, edition: 1 });
    for (place, stored) in saved.chunks {
        let exported = if version == 1 { &convert_chunk(stored, &mut scratch).context(CORRUPT)? } else { stored };
        parts.streamer.insert(&parts.world, place, exported)?;
    }
    Ok(parts)
}

/// Turns a chunk of version 1, which is its cells and then its temperatures, deflated, into an exported one.
fn convert_chunk(deflated: &[u8], scratch: &mut World) -> Result<Vec<u8>> {
    let mut cells = vec![Cell::AIR; (Chunk::SIDE * Chunk::SIDE) as usize];
    let mut raw_temperatures = vec![0_u16; cells.len()];
    let mut inflater = DeflateDecoder::new(deflated);
    inflater.read_exact(bytemuck::cast_slice_mut(&mut cells))?;
    inflater.read_exact(bytemuck::cast_slice_mut(&mut raw_temperatures))?;
    let temperatures: Vec<_> = raw_temperatures.into_iter().map(Temperature::from_raw).collect();

    let bounds = scratch.bounds();
    scratch.stamp(bounds, Filter::ALL, &cells)?;
    scratch.stamp_temperatures(bounds, &temperatures)?;
    let mut exported = Vec::new();
    scratch.export_chunk(bounds, &mut exported)?;
    Ok(exported)
}
