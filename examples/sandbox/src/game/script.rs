//! A fixed game, to compare machines by.

use anyhow::Result;
use lite_automata::{Brush, Explosion, MaterialId, Shape, standard};
use lite_automata_physics::Controls;

use super::{Edit, Game, Prop};

/// The hero runs east and back through pours, blasts and props. Returns the hash at the end.
pub(crate) fn play_script(seed: u64) -> Result<u64> {
    let mut game = Game::new(seed)?;
    (0..900).try_for_each(|tick| play_tick(&mut game, tick))?;
    Ok(game.state_hash()?)
}

pub(super) fn play_tick(game: &mut Game, tick: usize) -> Result<()> {
    const POURS: [MaterialId; 5] =
        [MaterialId::SAND, MaterialId::OIL, standard::LAVA, MaterialId::WATER, MaterialId::ACID];
    let [x, y] = game.hero().bounds().origin;
    let heading = if tick < 600 { 1 } else { -1 };
    match tick % 60 {
        0 => {
            let brush = Brush::new(POURS[tick / 60 % POURS.len()]).only_replacing(MaterialId::AIR);
            game.apply(Edit::Paint(Shape::circle([x - 30 * heading, y + 60], 10), brush))?;
        }
        20 => game.drop_prop([Prop::Crate, Prop::Ball][tick / 60 % 2], [x - 20 * heading, y + 40])?,
        40 => game.apply(Edit::Explode(Explosion::new([x + 24 * heading, y + 14], 18).with_power(2.0)))?,
        _ => {}
    }
    game.step(Controls::default().with_walk(heading as f32).with_jump(tick % 40 < 25))?;
    game.follow(game.middle_of(game.hero()))
}
