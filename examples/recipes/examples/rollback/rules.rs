//! The game that the peers share: two players walk through endless land, and shoot down the planks in its sky, some
//! of which carry kegs.

use anyhow::{Context, Result};
use lite_automata::{Event, MaterialId, Rect, Streamer, World, lifelike, standard};
use lite_automata_physics::rapier::BridgeOptions;
use lite_automata_physics::{Bodies, BodiesOptions, BodyId, CharacterOptions, Controls, Game};
use serde::{Deserialize, Serialize};

/// How far a player may get from the point between the two, in world units. The grid reaches 8 units each way from its
/// middle, which lags up to 3 behind that point.
const LEASH: f32 = 4.0;
/// The planks float this high, with one in each stretch of so many cells.
const PLANK_ROW: i32 = 36;
const STRETCH: i32 = 64;

/// What one player does in one frame.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Input {
    /// -1, 0 or 1.
    pub(crate) walk: i8,
    pub(crate) jump: bool,
    pub(crate) shoot: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct State {
    players: [BodyId; 2],
    /// The cells that each has blown away.
    pub(crate) scores: [u64; 2],
    /// The cells of kegs that have gone off.
    pub(crate) keg_blasts: u32,
}

/// A stone floor with puddles, under floating planks. Every other plank has a keg in it.
fn land(region: Rect, materials: &mut [MaterialId]) {
    for ([x, y], material) in region.places().zip(materials) {
        *material = match [x.rem_euclid(STRETCH), y] {
            [40..56, -2..0] => MaterialId::WATER,
            [_, ..0] => MaterialId::STONE,
            [16..32, PLANK_ROW] if x.div_euclid(STRETCH) % 2 != 0 => lifelike::KEG,
            [8..40, y] if y.abs_diff(PLANK_ROW) < 2 => standard::WOOD,
            _ => MaterialId::AIR,
        };
    }
}

pub(crate) fn start() -> Result<Game<State>> {
    let mut world = World::lifelike([256, 128])?;
    let streamer = Streamer::new(&mut world, land, [0.0, 0.0])?;
    let mut bodies = Bodies::new(&mut world, BodiesOptions::default())?;
    let runner = CharacterOptions::default().with_walk_speed(6.0);
    let players = [bodies.add_character([1.0, 0.5], runner)?, bodies.add_character([-1.0, 0.5], runner)?];
    let game = Game::new(world, bodies, State { players, scores: [0; 2], keg_blasts: 0 });
    Ok(game.with_streamer(streamer).with_rapier(BridgeOptions::default())?)
}

/// One frame. It depends on the game and the inputs alone, which is what makes a replay exact.
pub(crate) fn play(game: &mut Game<State>, inputs: [Input; 2]) -> Result<()> {
    // 1. Where the grid lies is part of the game. So it follows the players, and not either peer's camera.
    let x_of = |id| game.bodies.get(id).map(|body| body.position()[0]).context("a player is never removed");
    let places = [x_of(game.state.players[0])?, x_of(game.state.players[1])?];
    let middle = places[0].midpoint(places[1]);
    game.follow([middle, 0.0])?;

    for (player, input) in inputs.into_iter().enumerate() {
        // 2. A player who strains at the leash stands still, and so never walks off the grid.
        let walk = f32::from(input.walk);
        let is_held_back = (places[player] - middle) * walk > LEASH;
        let controls = Controls::default().with_walk(if is_held_back { 0.0 } else { walk }).with_jump(input.jump);
        game.bodies.get_mut(game.state.players[player]).context("a player is never removed")?.set_controls(controls)?;

        // 3. A shot bursts among the planks behind the player. What is left of one falls as pieces.
        if input.shoot {
            let target = [places[player] - 1.5, PLANK_ROW as f32 / game.world.options().cells_per_unit];
            let blast = game.explode(game.world.units().explosion(target, 0.3)?.with_power(2.0))?;
            game.state.scores[player] += u64::from(blast.carved);
        }
    }

    // 4. Kegs go off inside the step, which throws the bodies near them. Events are used in the frame that makes them,
    //    so a snapshot need not hold any: a replay of this frame makes the same ones again.
    game.step()?;
    let is_keg = |event: &&Event| matches!(event, Event::Explosion(blast) if blast.cause == Some(lifelike::BIG_BLAST));
    game.state.keg_blasts += game.world.events().iter().filter(is_keg).count() as u32;
    Ok(())
}
