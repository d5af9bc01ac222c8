//! A game as bytes: the library's save, and the checks that one is of this game.

use anyhow::{Context, Result, ensure};
use lite_automata::{LoadOptions, MaterialId, standard};
use lite_automata_physics::{GAME_MAGIC, GameError};

use super::ground::Ground;
use super::old_save::{self, CORRUPT};
use super::{GRID, Game, MAX_DISTANCE, Parts};

const STATE_VERSION: u32 = 1;
pub(crate) const MAX_SAVE_BYTES: u64 = 256 << 20;
const MAX_CELLS: u64 = GRID[0] as u64 * GRID[1] as u64;
/// So many bytes of a file are enough for [`is_save`].
pub(crate) const MAGIC_BYTES: usize = GAME_MAGIC.len();

/// Whether a file that starts with these bytes is meant as a save, of either format.
pub(crate) fn is_save(start: &[u8]) -> bool {
    start.starts_with(&GAME_MAGIC) || start.starts_with(old_save::MAGIC)
}

fn load_parts(bytes: &[u8]) -> Result<Parts> {
    ensure!(bytes.len() as u64 <= MAX_SAVE_BYTES, "a save has at most 256 MiB; check the name");
    let options = LoadOptions::default().with_max_cells(MAX_CELLS);
    if let Some(rest) = bytes.strip_prefix(old_save::MAGIC) {
        return old_save::load(rest, options);
    }
    Parts::load_with(bytes, STATE_VERSION, options).map_err(|error| match error {
        GameError::StateVersion { .. } | GameError::StateMismatch | GameError::NeedsRapier => {
            anyhow::anyhow!("the save is of another game or a newer sandbox; check the name, or update the sandbox")
        }
        other => other.into(),
    })
}

impl Game {
    pub(crate) fn save(&self) -> Result<Vec<u8>> {
        let bytes = self.parts.save(STATE_VERSION)?;
        ensure!(bytes.len() as u64 <= MAX_SAVE_BYTES, "the save would pass 256 MiB; start a new world");
        Ok(bytes)
    }

    pub(crate) fn load(bytes: &[u8]) -> Result<Self> {
        // 1. The parts must be what this game makes, because the views and the tools rely on that without checking.
        let parts = load_parts(bytes)?;
        let Parts { world, bodies, state, .. } = &parts;
        let mut materials = world.materials().clone();
        let ground = Ground::new(state.edition, world.options(), &mut materials)?;
        let has_materials = materials == *world.materials()
            && (0..=standard::TORCH.0).all(|id| materials.get(MaterialId(id)).is_some());
        // A game that was begun before a lifelike part existed goes on without it.
        let saved = *world.options();
        let expected = super::options(saved.seed).with_waves(saved.waves).with_air(saved.air);
        let has_options =
            saved == expected.with_electricity(saved.electricity).with_shielded_blasts(saved.shielded_blasts);
        ensure!(has_materials && has_options && world.size() == GRID && bodies.get(state.hero).is_some(), CORRUPT);

        // 2. The whole must be playable: in reach of the view, and able to take a step.
        let game = Self::of(parts, ground)?;
        let places = game.bodies.iter().flat_map(|(_, body)| game.middle_of(body)).chain(game.corner());
        ensure!(places.map(f64::abs).all(|cells| cells < 2.0 * MAX_DISTANCE), CORRUPT);
        game.bodies.clone().step(&mut game.world.clone()).context(CORRUPT)?;
        Ok(game)
    }
}
