//! Saving and loading, beside format 1 and two general compressors.

use lite_automata::backend::save_in_format_1;
use lite_automata::{Cell, Filter, Temperature, World, WorldOptions};
use lite_bench::{Case, Peer, Rounds, Unit};

use super::scenes::{self, MIXED, MIXED_HOT, MIXED_WITH_HEAT, SETTLED, Scene};

/// The chunks of a scene.
const CHUNKS: usize = 256;
/// The cells of a chunk.
const AREA: usize = 64 * 64;
/// Deflate's quickest level.
const LEVEL: u8 = 1;

/// A scene in mid-flow.
fn world(scene: Scene) -> World {
    let mut world = scene.world(WorldOptions::default());
    scenes::run(&mut world);
    world
}

/// Each byte of the cells and the temperatures in a stretch of its own, which suits a compressor best. The peers are
/// not charged for gathering it, nor for building a world from it.
fn raw(scene: Scene) -> Vec<u8> {
    let world = world(scene);
    let cells: Vec<_> = world.cells().map(|cell| [cell.material.0, cell.life, cell.vx as u8, cell.flags]).collect();
    let temperatures = world.bounds().places().filter_map(|place| world.temperature(place));
    let temperatures: Vec<_> = temperatures.map(|temperature| temperature.to_raw().to_le_bytes()).collect();
    let cell_bytes = (0..4).flat_map(|byte| cells.iter().map(move |cell| cell[byte]));
    let temperature_bytes = (0..2).flat_map(|byte| temperatures.iter().map(move |temperature| temperature[byte]));
    cell_bytes.chain(temperature_bytes).collect()
}

/// Times `write` on what `set_up` gives, and prints the size of its output.
fn writing<T>(name: String, set_up: impl FnOnce() -> T, write: fn(&T) -> Vec<u8>) -> impl FnOnce(Rounds) {
    move |rounds| {
        let input = set_up();
        eprintln!("{name}: {} bytes", write(&input).len());
        rounds.repeat(|| write(&input));
    }
}

fn loading(scene: Scene, save: fn(&World) -> Vec<u8>) -> impl FnOnce(Rounds) {
    move |rounds| {
        let bytes = save(&world(scene));
        rounds.repeat(|| World::load(&bytes).unwrap());
    }
}

fn save(scene: Scene) -> Case {
    let name = |side: &str| format!("{}, {side}", scene.name);
    let ours = writing(name("format 2"), move || world(scene), World::save);
    let format_1 = writing(name("format 1"), move || world(scene), save_in_format_1);
    let lz4 = writing(name("LZ4"), move || raw(scene), |raw| lz4_flex::block::compress(raw));
    let deflate = writing(name("deflate"), move || raw(scene), |raw| miniz_oxide::deflate::compress_to_vec(raw, LEVEL));
    Case::new(format!("saves: write {}", scene.name), Unit::milliseconds("save", 1), ours)
        .beside(Peer::ours("format 1", format_1))
        .beside(Peer::plain("lz4_flex", lz4))
        .beside(Peer::plain("miniz_oxide", deflate))
}

fn load(scene: Scene) -> Case {
    Case::new(format!("saves: load {}", scene.name), Unit::milliseconds("load", 1), loading(scene, World::save))
        .beside(Peer::ours("format 1", loading(scene, save_in_format_1)))
}

fn export_all(world: &World, buffers: &mut [Vec<u8>]) {
    for (chunk, bytes) in world.chunks().zip(buffers) {
        world.export_chunk(chunk.bounds, bytes).unwrap();
    }
}

/// One chunk as a store keeps it without exporting: not compressed, and with materials by id.
type Copied = ([Cell; AREA], [Temperature; AREA]);

fn copy_all(world: &World, copies: &mut [Copied]) {
    for (chunk, (cells, temperatures)) in world.chunks().zip(copies) {
        world.copy_cells(chunk.bounds, cells).unwrap();
        if world.options().heat {
            world.copy_temperatures(chunk.bounds, temperatures).unwrap();
        }
    }
}

fn blank_copies() -> Vec<Copied> {
    vec![([Cell::AIR; AREA], [Temperature::MIN; AREA]); CHUNKS]
}

fn export(scene: Scene) -> Case {
    let ours = move |rounds: Rounds| {
        let world = world(scene);
        let mut buffers = vec![Vec::new(); CHUNKS];
        export_all(&world, &mut buffers);
        eprintln!("{}: {} bytes a chunk", scene.name, buffers.iter().map(Vec::len).sum::<usize>() / CHUNKS);
        rounds.repeat(|| export_all(&world, &mut buffers));
    };
    let by_hand = move |rounds: Rounds| {
        let world = world(scene);
        let mut copies = blank_copies();
        rounds.repeat(|| copy_all(&world, &mut copies));
    };
    Case::new(format!("saves: export chunks of {}", scene.name), Unit::microseconds("chunk", CHUNKS), ours)
        .beside(Peer::ours("copying by hand", by_hand))
}

fn import(scene: Scene) -> Case {
    let ours = move |rounds: Rounds| {
        let mut world = world(scene);
        let mut buffers = vec![Vec::new(); CHUNKS];
        export_all(&world, &mut buffers);
        let chunks: Vec<_> = world.chunks().collect();
        rounds.repeat(|| {
            for (chunk, bytes) in chunks.iter().zip(&buffers) {
                world.import_chunk(chunk.bounds, bytes).unwrap();
            }
        });
    };
    let by_hand = move |rounds: Rounds| {
        let mut world = world(scene);
        let mut copies = blank_copies();
        copy_all(&world, &mut copies);
        let chunks: Vec<_> = world.chunks().collect();
        rounds.repeat(|| {
            for (chunk, (cells, temperatures)) in chunks.iter().zip(&copies) {
                world.stamp(chunk.bounds, Filter::ALL, cells).unwrap();
                if world.options().heat {
                    world.stamp_temperatures(chunk.bounds, temperatures).unwrap();
                }
            }
        });
    };
    Case::new(format!("saves: import chunks of {}", scene.name), Unit::microseconds("chunk", CHUNKS), ours)
        .beside(Peer::ours("stamping by hand", by_hand))
}

pub(super) fn cases() -> impl Iterator<Item = Case> {
    let scenes = [SETTLED, MIXED, MIXED_WITH_HEAT, MIXED_HOT];
    scenes.into_iter().flat_map(|scene| [save(scene), load(scene), export(scene), import(scene)])
}
