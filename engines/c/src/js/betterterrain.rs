//! The calls of betterterrain.js, besides reading a tile. Its terrains are never freed by hand.

use lite_terrain::{Chance, ChunkId};

use crate::pointers::hand_over;
use crate::status::{LiteStatus, guard};
use crate::terrain::LiteTerrain;

#[unsafe(no_mangle)]
extern "C" fn lite_js_chunk_id(terrain: &LiteTerrain, x: i32, y: i32) -> u64 {
    terrain.reader.terrain().chunk_id([x, y]).0
}

#[unsafe(no_mangle)]
extern "C" fn lite_js_chunk_origin(terrain: &LiteTerrain, id: u64, out: &mut [i32; 2]) -> LiteStatus {
    guard(|| {
        *out = terrain.reader.terrain().chunk_region(ChunkId(id))?.origin;
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn lite_js_is_loaded(terrain: &LiteTerrain, x: i32, y: i32) -> u32 {
    terrain.reader.is_loaded([x, y]).into()
}

#[unsafe(no_mangle)]
extern "C" fn lite_js_is_height_only(terrain: &LiteTerrain) -> u32 {
    terrain.reader.terrain().is_height_only().into()
}

#[unsafe(no_mangle)]
extern "C" fn lite_js_chance_new(
    terrain: &LiteTerrain,
    x: i32,
    y: i32,
    salt: u32,
    out: Option<&mut *mut Chance>,
) -> LiteStatus {
    guard(|| hand_over(out, || Ok(terrain.reader.terrain().chance([x, y], salt.into()))))
}

#[unsafe(no_mangle)]
extern "C" fn lite_js_chance_free(chance: Option<Box<Chance>>) {
    drop(chance);
}

#[unsafe(no_mangle)]
extern "C" fn lite_js_chance_next(chance: &mut Chance) -> f64 {
    chance.next_f64()
}
