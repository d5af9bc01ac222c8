//! Saves, rollback and hashes of a sand world with its bodies.

use lite_automata::{LJCA_MAGIC, LoadOptions, World, WorldOptions};
use lite_automata_physics::{BodiesOptions, GAME_MAGIC, Game, GameSnapshot};

use super::LiteSand;
use crate::bytes::LiteBytes;
use crate::pointers::{given, hand_over, slice};
use crate::status::{Failure, LiteStatus, Outcome, guard};

/// The version of the game's own state in a save. Here that state is `()`.
const STATE_VERSION: u32 = 0;

/// A moment of a sand world and its bodies.
struct LiteSnapshot(GameSnapshot);

/// Hashes of a sand world, which are the same on every machine.
#[repr(C)]
struct LiteHashes {
    /// Of everything. Peers compare this one.
    all: u64,
    /// Of each part, to find where two worlds differ.
    cells: u64,
    bodies: u64,
}

fn bad_save(error: impl std::error::Error) -> Failure {
    Failure::new(LiteStatus::BadSave, error)
}

/// Opens any kind of save. Those of LittleAutomata hold no options and no materials, and take them from `like`.
pub(crate) fn load(bytes: &[u8], like: Option<&World>) -> Outcome<LiteSand> {
    if bytes.starts_with(&GAME_MAGIC) {
        return Ok(LiteSand { game: Game::load(bytes, STATE_VERSION).map_err(bad_save)?, picture: Vec::new() });
    }
    let world = if bytes.starts_with(&LJCA_MAGIC) {
        let options = like.map_or_else(WorldOptions::default, |world| *world.options());
        let materials = like.map(|world| world.materials().clone()).unwrap_or_default();
        World::load_ljca(bytes, options, LoadOptions::default().with_materials(materials))
    } else {
        World::load(bytes)
    };
    LiteSand::of_world(world.map_err(bad_save)?, BodiesOptions::default())
}

/// Saves the cells, options, materials and bodies.
#[unsafe(no_mangle)]
extern "C" fn lite_sand_save(sand: Option<&LiteSand>, out: Option<&mut *mut LiteBytes>) -> LiteStatus {
    guard(|| hand_over(out, || Ok(LiteBytes(given(sand, "sand")?.game.save(STATE_VERSION)?))))
}

/// Makes a world from what `lite_sand_save`, `lite sand --save` or LittleAutomata wrote.
#[unsafe(no_mangle)]
unsafe extern "C" fn lite_sand_load(bytes: *const u8, length: usize, out: Option<&mut *mut LiteSand>) -> LiteStatus {
    // SAFETY: the caller promises this length.
    guard(|| hand_over(out, || load(unsafe { slice(bytes, length, "bytes") }?, None)))
}

/// Hashes the world and its bodies.
#[unsafe(no_mangle)]
extern "C" fn lite_sand_hashes(sand: Option<&mut LiteSand>, out: Option<&mut LiteHashes>) -> LiteStatus {
    guard(|| {
        let game = &mut given(sand, "sand")?.game;
        let all = game.state_hash()?;
        *given(out, "out")? = LiteHashes { all, cells: game.world.state_hash(), bodies: game.bodies.state_hash() };
        Ok(())
    })
}

/// Makes a snapshot of this moment. Make as many as you need up front, and reuse them.
#[unsafe(no_mangle)]
extern "C" fn lite_snapshot_new(sand: Option<&LiteSand>, out: Option<&mut *mut LiteSnapshot>) -> LiteStatus {
    guard(|| hand_over(out, || Ok(LiteSnapshot(given(sand, "sand")?.game.snapshot()))))
}

/// Frees a snapshot.
#[unsafe(no_mangle)]
extern "C" fn lite_snapshot_free(snapshot: Option<Box<LiteSnapshot>>) {
    drop(snapshot);
}

/// Overwrites a snapshot with this moment, copying only the chunks that have changed.
#[unsafe(no_mangle)]
extern "C" fn lite_sand_take_snapshot(sand: Option<&LiteSand>, snapshot: Option<&mut LiteSnapshot>) -> LiteStatus {
    guard(|| Ok(given(sand, "sand")?.game.take_snapshot(&mut given(snapshot, "snapshot")?.0)?))
}

/// Goes back to a snapshot.
#[unsafe(no_mangle)]
extern "C" fn lite_sand_restore(sand: Option<&mut LiteSand>, snapshot: Option<&LiteSnapshot>) -> LiteStatus {
    guard(|| Ok(given(sand, "sand")?.game.restore(&given(snapshot, "snapshot")?.0)?))
}
