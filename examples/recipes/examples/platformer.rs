//! A character crosses hills, is buried by a fall of sand, digs out, and swims a lake in which crates splash down.
//! `cargo run --release -p lite-recipes --example platformer [OUT.gif]`

use std::path::Path;

use anyhow::{Context, Result, ensure};
use lite_automata::{MaterialId, Materials, Rect, Shape, World, WorldOptions};
use lite_automata_physics::{Bodies, BodiesOptions, Body, BodyId, BodyOptions, BodyShape, CharacterOptions, Controls};
use lite_kit::movie::Movie;
use lite_kit::picture::over;

const SIZE: [u32; 2] = [320, 120];
/// How many times larger the GIF is.
const ZOOM: u32 = 2;
const STEPS: u32 = 540;
const STEPS_PER_FRAME: u32 = 3;

/// The ground's height every [`SPACING`] columns: hills, a hollow, and a lake with a steep far bank.
const GROUND: [i32; 17] = [34, 34, 46, 50, 30, 24, 40, 48, 42, 16, 8, 6, 8, 12, 46, 48, 44];
const SPACING: i32 = 20;
/// Where the hero waits for the sand, and where the walk ends. Bodies measure in the world's units, not in cells.
const HOLLOW_X: f32 = 5.9;
const GOAL_X: f32 = 19.0;
const WAIT_UNTIL_STEP: u32 = 190;

/// Densities. What is lighter than water floats.
const WATER: f32 = 1000.0;
const WOOD: f32 = 400.0;
const CONCRETE: f32 = 2500.0;

const SKY_COLOR: [u8; 3] = [22, 26, 38];

fn landscape() -> Result<World> {
    let mut world = World::with_materials(SIZE, WorldOptions::default(), Materials::standard())?;
    // The water goes in first, and the ground is painted over it.
    world.paint(Shape::rect(Rect::new([150, 0], [135, 40])), MaterialId::WATER)?;
    for x in 0..SIZE[0] as i32 {
        let left = GROUND[(x / SPACING) as usize];
        let right = GROUND[(x / SPACING) as usize + 1];
        let height = left + (right - left) * (x % SPACING) / SPACING;
        world.paint(Shape::rect(Rect::new([x, 0], [1, height as u32])), MaterialId::STONE)?;
    }
    Ok(world)
}

/// Stands in for a player, who waits in the hollow, then holds right, and jumps when something is in the way.
fn controls(hero: &Body, step: u32) -> Controls {
    let [x, _] = hero.position();
    let is_waiting = step < WAIT_UNTIL_STEP && x > HOLLOW_X;
    if is_waiting || x > GOAL_X {
        return Controls::default();
    }
    let is_blocked = hero.contacts().is_buried || hero.contacts().wall.is_some();
    // Letting go of the button would cut a jump short.
    let is_rising = hero.velocity()[1] > 3.0;
    Controls::default().with_walk(1.0).with_jump(is_blocked || is_rising)
}

fn hero_color(hero: &Body, [x, y]: [i32; 2]) -> [u8; 3] {
    let [left, bottom] = hero.bounds().origin;
    match [x - left, y - bottom] {
        [4, 11] => [30, 30, 40],       // Eye
        [_, 9..13] => [250, 208, 168], // Face
        [_, 0..4] => [240, 240, 245],  // Boots
        _ => [226, 60, 60],            // Suit
    }
}

/// Grey for what sinks and brown for what floats, with a darker rim.
fn prop_color(prop: &Body, [x, y]: [i32; 2]) -> [u8; 3] {
    let is_rim = [[1, 0], [-1, 0], [0, 1], [0, -1]].iter().any(|[dx, dy]| !prop.covers([x + dx, y + dy]));
    let sinks = prop.options().density > WATER;
    match (sinks, is_rim) {
        (true, false) => [170, 180, 192],
        (true, true) => [96, 106, 120],
        (false, false) => [200, 146, 82],
        (false, true) => [128, 84, 44],
    }
}

/// The cells that bodies hold are clear. A game would draw sprites over them; this colours them one by one.
fn draw(world: &mut World, bodies: &Bodies, hero: BodyId, rgba: &mut [[u8; 4]]) -> Result<Vec<[u8; 3]>> {
    world.render_dirty(rgba)?;
    let mut frame: Vec<_> = rgba.iter().map(|&pixel| over(pixel, SKY_COLOR)).collect();
    for (id, body) in bodies.iter() {
        let is_shown = |&place: &[i32; 2]| body.covers(place) && world.bounds().contains(place);
        for [x, y] in body.bounds().places().filter(is_shown) {
            // The world counts rows from the bottom, and a picture from the top.
            let pixel = (SIZE[1] - 1 - y as u32) * SIZE[0] + x as u32;
            frame[pixel as usize] = if id == hero { hero_color(body, [x, y]) } else { prop_color(body, [x, y]) };
        }
    }
    Ok(frame)
}

fn play(out: &Path) -> Result<()> {
    let mut world = landscape()?;
    let mut bodies = Bodies::new(&mut world, BodiesOptions::default())?;
    let hero = bodies.add_character([0.8, 3.0], CharacterOptions::default().with_walk_speed(3.0))?;
    let ball = BodyOptions::new(BodyShape::Circle(0.3)).with_density(WOOD).with_bounce(0.4);
    let block = BodyOptions::new(BodyShape::Box([0.9, 0.9])).with_density(CONCRETE);
    let raft = BodyOptions::new(BodyShape::Box([1.6, 0.6])).with_density(WOOD);

    let mut movie = Movie::create(out, SIZE, ZOOM)?;
    let mut rgba = vec![[0; 4]; (SIZE[0] * SIZE[1]) as usize];
    let mut was_buried = false;
    let mut has_swum = false;
    for step in 0..STEPS {
        // 1. Things fall from the sky: bodies over the lake, and sand over the hollow.
        match step {
            1 => _ = bodies.add([10.0, 6.0], ball)?,
            30 => _ = bodies.add([14.6, 7.0], block)?,
            90 => _ = world.paint(Shape::circle([96, 98], 19), MaterialId::SAND)?,
            130 => _ = bodies.add([12.6, 7.0], raft)?,
            _ => {}
        }

        // 2. Read the player's input.
        let body = bodies.get_mut(hero).context("the hero is never removed")?;
        body.set_controls(controls(body, step))?;
        was_buried |= body.contacts().is_buried;
        has_swum |= body.submerged() > 0.6;

        // 3. Move the cells, and then the bodies among them.
        world.update();
        bodies.step(&mut world)?;

        if step % STEPS_PER_FRAME == 0 {
            movie.push(&draw(&mut world, &bodies, hero, &mut rgba)?)?;
        }
    }
    movie.finish()?;

    let end = bodies.get(hero).context("the hero is never removed")?.position();
    ensure!(was_buried && has_swum && end[0] > GOAL_X, "buried: {was_buried}, swum: {has_swum}, ended at {end:?}");
    Ok(())
}

fn main() -> Result<()> {
    play(Path::new(&std::env::args_os().nth(1).unwrap_or("platformer.gif".into())))
}

#[test]
fn the_hero_gets_across() {
    play(&tempfile::tempdir().unwrap().path().join("platformer.gif")).unwrap();
}
