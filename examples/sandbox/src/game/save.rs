//! A whole game as bytes. `docs/formats.md` has the layout.

use std::io::Read;
use std::rc::Rc;

use anyhow::{Context, Result, ensure};
use flate2::read::DeflateDecoder;
use lite_automata::{Cell, Chunk, Filter, LoadOptions, MaterialId, Temperature, World, standard};
use lite_automata_physics::{Bodies, BodyId};
use serde::{Deserialize, Serialize};

use super::ground::{Ground, Kept};
use super::{GRID, Game, MAX_DISTANCE};

const MAGIC: &[u8; 4] = b"LSBX";
const VERSION: u32 = 2;
pub(crate) const MAX_SAVE_BYTES: u64 = 256 << 20;
const MAX_CELLS: u64 = GRID[0] as u64 * GRID[1] as u64;
const CORRUPT: &str = "the save is cut or corrupt; use a backup";

/// The same in both versions, but for the bytes of a chunk.
#[derive(Serialize, Deserialize)]
struct Contents<'a> {
    world: &'a [u8],
    bodies: &'a [u8],
    hero: u64,
    #[serde(borrow)]
    chunks: Vec<([i32; 2], &'a [u8])>,
}

fn checksum(bytes: &[u8]) -> [u8; 4] {
    let mut crc = flate2::Crc::new();
    crc.update(bytes);
    crc.sum().to_le_bytes()
}

/// The stored chunks, each of them checked to be one that `world` can import.
fn read_chunks(chunks: &[([i32; 2], &[u8])], version: u32, world: &World) -> Result<Kept> {
    let mut scratch = World::with_materials([Chunk::SIDE; 2], *world.options(), world.materials().clone())?;
    let mut kept = Kept::new();
    for &(place, stored) in chunks {
        let exported = if version == 1 {
            convert_chunk(stored, &mut scratch).context(CORRUPT)?.into()
        } else {
            scratch.import_chunk(scratch.bounds(), stored)?;
            stored.into()
        };
        kept.insert(place, exported);
    }
    Ok(kept)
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

impl Game {
    pub(crate) fn save(&self) -> Result<Vec<u8>> {
        let chunks = self.ground.kept.iter().map(|(&place, exported)| (place, &**exported)).collect();
        let world = &self.world.save();
        let bodies = &self.bodies.save();
        let contents = postcard::to_allocvec(&Contents { world, bodies, hero: self.hero.to_bits(), chunks })?;
        let bytes = [MAGIC, &VERSION.to_le_bytes(), &checksum(&contents), &contents[..]].concat();
        ensure!(bytes.len() as u64 <= MAX_SAVE_BYTES, "the save would pass 256 MiB; start a new world");
        Ok(bytes)
    }

    pub(crate) fn load(bytes: &[u8]) -> Result<Self> {
        // 1. The envelope. The version comes before the checksum, so that a newer save is not called corrupt.
        let rest = bytes.strip_prefix(MAGIC).context("this is not a save of the sandbox; check the name")?;
        let (version, rest) = rest.split_first_chunk().context(CORRUPT)?;
        let version = u32::from_le_bytes(*version);
        ensure!(version <= VERSION, "the save has the newer version {version}; update the sandbox");
        ensure!(bytes.len() as u64 <= MAX_SAVE_BYTES, "a save has at most 256 MiB; check the name");
        let (sum, contents) = rest.split_first_chunk().context(CORRUPT)?;
        ensure!(version != 0 && *sum == checksum(contents), CORRUPT);

        // 2. The parts. They must be what this game makes, because `Ground` relies on that without checking.
        let saved: Contents<'_> = postcard::from_bytes(contents).context(CORRUPT)?;
        let world = World::load_with(saved.world, LoadOptions::default().with_max_cells(MAX_CELLS))?;
        let bodies = Bodies::load(saved.bodies)?;
        let hero = BodyId::from_bits(saved.hero);
        let mut materials = world.materials().clone();
        let mut ground = Ground::new(world.options(), &mut materials)?;
        let has_materials = materials == *world.materials()
            && (0..=standard::TORCH.0).all(|id| materials.get(MaterialId(id)).is_some());
        // A game that was begun with classic liquids keeps them.
        let saved_options = world.options();
        let has_options = *saved_options == super::options(saved_options.seed).with_waves(saved_options.waves);
        ensure!(has_materials && has_options && world.size() == GRID && bodies.get(hero).is_some(), CORRUPT);
        ground.kept = Rc::new(read_chunks(&saved.chunks, version, &world)?);

        // 3. The whole must be playable: in reach of the view, and able to take a step.
        let game = Self { world, bodies, hero, ground };
        let places = game.bodies.iter().flat_map(|(_, body)| game.middle_of(body)).chain(game.corner());
        ensure!(places.map(f64::abs).all(|cells| cells < 2.0 * MAX_DISTANCE), CORRUPT);
        game.bodies.clone().step(&mut game.world.clone()).context(CORRUPT)?;
        Ok(game)
    }
}
