//! Walking through an endless world with a `Streamer`, beside the store that a game would write by hand.

use std::collections::HashMap;

use lite_automata::{ChunkStore, MaterialId, Rect, Shape, Streamer, World};
use lite_bench::{Case, Peer, Rounds, Unit};

/// The sandbox's grid, which is 12 x 8 chunks.
const SIZE: [u32; 2] = [768, 512];
/// A walk goes this many chunks east, and as many back.
const CHUNKS: i32 = 40;

/// Hills with lakes between them, over rock with seams of sand. It is cheap, so that the store's own work shows.
fn hills(region: Rect, materials: &mut [MaterialId]) {
    for ([x, y], material) in region.places().zip(materials) {
        let top = (x.rem_euclid(300) - 150).abs() / 2;
        *material = match y {
            _ if y < top && (y + top) & 63 < 5 => MaterialId::SAND,
            _ if y < top => MaterialId::STONE,
            ..20 => MaterialId::WATER,
            _ => MaterialId::AIR,
        };
    }
}

/// Each chunk of the way, there and back.
fn walk() -> impl Iterator<Item = i32> {
    (1..=CHUNKS).chain((0..CHUNKS).rev())
}

/// A tunnel changes two of the eight chunks in each column.
fn dig(world: &mut World) {
    world.paint(Shape::rect(Rect::new([384, 186], [64, 12])), MaterialId::AIR).unwrap();
}

fn ours(rounds: Rounds) {
    let start = || {
        let mut world = World::lifelike(SIZE).unwrap();
        (Streamer::new(&mut world, hills, [0.0; 2]).unwrap(), world)
    };
    let go = |(streamer, world): &mut (Streamer, World), chunk: i32| {
        dig(world);
        streamer.follow(world, [chunk as f32 * 4.0, 0.0]).unwrap();
    };
    let mut sample = start();
    (1..=CHUNKS).for_each(|chunk| go(&mut sample, chunk));
    eprintln!("streamer: {} chunks in {} bytes", sample.0.kept_chunks(), sample.0.kept_bytes());
    rounds.fresh(start, |parts| walk().for_each(|chunk| go(parts, chunk)));
}

/// Exports every chunk that leaves, and sets new ones cell by cell.
#[derive(Default)]
struct ByHand(HashMap<[i32; 2], Vec<u8>>);

impl ChunkStore for ByHand {
    fn leave(&mut self, world: &World, chunk: [i32; 2], bounds: Rect) {
        world.export_chunk(bounds, self.0.entry(chunk).or_default()).unwrap();
    }

    fn enter(&mut self, world: &mut World, chunk: [i32; 2], bounds: Rect) {
        if let Some(bytes) = self.0.remove(&chunk) {
            return world.import_chunk(bounds, &bytes).unwrap();
        }
        let mut materials = [MaterialId::AIR; 64 * 64];
        hills(Rect::new(chunk.map(|at| at * 64), bounds.size), &mut materials);
        for (place, material) in bounds.places().zip(materials).filter(|&(_, it)| it != MaterialId::AIR) {
            world.set(place, material).unwrap();
        }
    }
}

fn by_hand(rounds: Rounds) {
    let start = || {
        let mut world = World::lifelike(SIZE).unwrap();
        let mut store = ByHand::default();
        world.fill_from([-6, -4], &mut store).unwrap();
        (store, world)
    };
    let go = |(store, world): &mut (ByHand, World), chunk: i32| {
        dig(world);
        world.shift([chunk - 6 - world.offset()[0], 0], store).unwrap();
    };
    let mut sample = start();
    (1..=CHUNKS).for_each(|chunk| go(&mut sample, chunk));
    eprintln!("by hand: {} chunks in {} bytes", sample.0.0.len(), sample.0.0.values().map(Vec::len).sum::<usize>());
    rounds.fresh(start, |parts| walk().for_each(|chunk| go(parts, chunk)));
}

pub(super) fn cases() -> impl Iterator<Item = Case> {
    let unit = Unit::milliseconds("move", 2 * CHUNKS as usize);
    [Case::new("streaming: there and back", unit, ours).beside(Peer::ours("a store by hand", by_hand))].into_iter()
}
