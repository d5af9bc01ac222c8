//! The game that `docs/tutorials/digging-game.md` builds, in the order of its steps. A test holds the two together.
//! `cargo run --release -p lite-recipes --example digging_game`

use anyhow::{Context, Result};
use lite_automata::{Archetype, Material, MaterialId, Palette, Rect, Shape, World};
use lite_automata_physics::{Bodies, BodiesOptions, BodyId, CharacterOptions, Game};

#[derive(serde::Serialize, serde::Deserialize)]
struct State {
    hero: BodyId,
    score: usize,
}

fn new_game() -> Result<Game<State>> {
    let mut world = World::lifelike([256, 192])?;
    world.paint(Shape::rect(Rect::new([0, 0], [256, 130])), MaterialId::STONE)?;
    world.paint(Shape::line([60, 28], [200, 20], 12), MaterialId::AIR)?; // a cave
    world.paint(Shape::circle([40, 70], 16), MaterialId::SAND)?;
    world.paint(Shape::circle([180, 128], 50), MaterialId::AIR)?; // the lake's bed
    world.paint(Shape::circle([170, 155], 30), MaterialId::WATER)?;

    let yellow = Palette::from_rgba([0xFFD84AFF, 0xD8A020FF]);
    let gold = world.add_material(Material::new("gold", Archetype::Solid).with_palette(yellow))?;
    for place in [[100, 100], [180, 66], [228, 20], [24, 24]] {
        world.paint(Shape::circle(place, 6), gold)?;
    }

    // Bodies are placed in world units, of 16 cells each.
    let mut bodies = Bodies::new(&mut world, BodiesOptions::default())?;
    let hero = bodies.add_character([4.0, 9.0], CharacterOptions::default())?;
    Ok(Game::new(world, bodies, State { hero, score: 0 }))
}

use macroquad::prelude as mq;

/// The world is 16 units wide and 12 high.
fn pixels_per_unit() -> f32 {
    mq::screen_height() / 12.0
}

fn draw(game: &Game<State>, cells: &mq::Texture2D) -> Result<()> {
    let scale = pixels_per_unit();
    let dest_size = Some(mq::vec2(16.0, 12.0) * scale);
    mq::clear_background(mq::Color::from_hex(0x161A26));
    mq::draw_texture_ex(cells, 0.0, 0.0, mq::WHITE, mq::DrawTextureParams { dest_size, ..Default::default() });

    // A body's position is its centre. The world's y points up, and the screen's down.
    let [x, y] = game.bodies.get(game.state.hero).context("no hero")?.position();
    let size = mq::vec2(0.375, 0.875) * scale;
    let corner = mq::vec2(x, 12.0 - y) * scale - size / 2.0;
    mq::draw_rectangle(corner.x, corner.y, size.x, size.y, mq::RED);
    mq::draw_text(format!("Gold: {}", game.state.score), 16.0, 32.0, 32.0, mq::GOLD);
    Ok(())
}

#[macroquad::main("Dig")]
async fn main() -> Result<()> {
    let mut game = new_game()?;
    let mut image = mq::Image::gen_image_color(256, 192, mq::BLANK);
    let cells = mq::Texture2D::from_image(&image);
    cells.set_filter(mq::FilterMode::Nearest);
    let mut steps_due = 0.0;
    loop {
        // Step by the clock, so that the game is as fast on any screen.
        steps_due = (steps_due + 60.0 * mq::get_frame_time()).min(4.0);
        while steps_due >= 1.0 {
            // Play here.
            play(&mut game)?;
            game.step()?;
            steps_due -= 1.0;
        }
        // Save and load here.
        if mq::is_key_pressed(KeyCode::F5) {
            std::fs::write("dig.save", game.save(STATE_VERSION)?)?;
        }
        if mq::is_key_pressed(KeyCode::F9) {
            match load() {
                Ok(loaded) => game = loaded,
                Err(error) => eprintln!("cannot load dig.save: {error}"),
            }
        }

        game.world.render_dirty(image.get_image_data_mut())?;
        cells.update(&image);
        draw(&game, &cells)?;
        mq::next_frame().await;
    }
}

use lite_automata::{Brush, Filter};
use lite_automata_physics::Controls;
use macroquad::input::{KeyCode, MouseButton};

fn dig(game: &mut Game<State>, target: mq::Vec2) -> Result<()> {
    let hero = mq::Vec2::from(game.bodies.get(game.state.hero).context("no hero")?.position());
    let center = hero + (target - hero).clamp_length_max(0.4);
    let hole = game.world.units().circle(center.into(), 0.6)?;

    let gold = game.world.materials().id_of("gold").context("no gold")?;
    game.state.score += game.world.paint(hole, Brush::ERASE.only_replacing(gold))?;
    let ground = Filter::from(MaterialId::STONE) | MaterialId::SAND;
    game.world.paint(hole, Brush::ERASE.only_replacing(ground))?;
    Ok(())
}

fn play(game: &mut Game<State>) -> Result<()> {
    let controls = Controls::default()
        .with_walk(f32::from(mq::is_key_down(KeyCode::D)) - f32::from(mq::is_key_down(KeyCode::A)))
        .with_jump(mq::is_key_down(KeyCode::W))
        .with_dive(mq::is_key_down(KeyCode::S));
    game.bodies.get_mut(game.state.hero).context("no hero")?.set_controls(controls)?;
    // One stroke of the pick every tenth step.
    if mq::is_mouse_button_down(MouseButton::Left) && game.world.tick().is_multiple_of(10) {
        let mouse = mq::Vec2::from(mq::mouse_position()) / pixels_per_unit();
        dig(game, mq::vec2(mouse.x, 12.0 - mouse.y))?;
    }
    Ok(())
}

/// Raise this whenever `State` changes.
const STATE_VERSION: u32 = 1;

fn load() -> Result<Game<State>> {
    Ok(Game::load(&std::fs::read("dig.save")?, STATE_VERSION)?)
}

#[cfg(test)]
mod tests;
