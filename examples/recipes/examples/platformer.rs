//! A character crosses hills, is buried by a fall of sand, digs out, and swims a lake in which crates splash down.
//! `cargo run --release -p lite-recipes --example platformer [OUT.gif]`

use std::path::Path;

use anyhow::{Context, Result, ensure};
use lite_automata::{MaterialId as M, Materials, Rect, Shape, World, WorldOptions};
use lite_automata_physics::{Bodies, BodiesOptions, Body, BodyOptions, BodyShape, CharacterOptions, Controls};
use lite_kit::movie::Movie;
use lite_kit::picture::over;

const SIZE: [u32; 2] = [320, 120];
/// The ground's height at every twentieth column: hills, a hollow, and a lake with a steep far bank.
const GROUND: [i32; 17] = [34, 34, 46, 50, 30, 24, 40, 48, 42, 16, 8, 6, 8, 12, 46, 48, 44];

fn landscape() -> Result<World> {
    let mut world = World::with_materials(SIZE, WorldOptions::default(), Materials::standard())?;
    world.paint(Shape::rect(Rect::new([150, 0], [135, 40])), M::WATER)?;
    for x in 0..SIZE[0] as i32 {
        let [left, right] = [0, 1].map(|next| GROUND[x as usize / 20 + next]);
        world.paint(Shape::rect(Rect::new([x, 0], [1, (left + (right - left) * (x % 20) / 20) as u32])), M::STONE)?;
    }
    Ok(world)
}

/// A game would draw sprites. The cells that bodies hold are clear.
fn color(body: &Body, [x, y]: [i32; 2], is_hero: bool) -> [u8; 3] {
    let is_rim = [[1, 0], [-1, 0], [0, 1], [0, -1]].iter().any(|[dx, dy]| !body.covers([x + dx, y + dy]));
    match (is_hero, [x - body.bounds().origin[0], y - body.bounds().origin[1]]) {
        (true, [4, 11]) => [30, 30, 40],
        (true, [_, 9..13]) => [250, 208, 168],
        (true, [_, 0..4]) => [240, 240, 245],
        (true, _) => [226, 60, 60],
        _ if body.options().density > 1000.0 => [[170, 180, 192], [96, 106, 120]][usize::from(is_rim)],
        _ => [[200, 146, 82], [128, 84, 44]][usize::from(is_rim)],
    }
}

fn play(out: &Path) -> Result<()> {
    let mut world = landscape()?;
    let mut bodies = Bodies::new(&mut world, BodiesOptions::default())?;
    let hero = bodies.add_character([0.8, 3.0], CharacterOptions::default().with_walk_speed(3.0))?;
    let (mut movie, mut rgba) = (Movie::create(out, SIZE, 2)?, vec![[0; 4]; (SIZE[0] * SIZE[1]) as usize]);
    let (mut was_buried, mut has_swum) = (false, false);

    for step in 0..540 {
        let drop = |shape, density| BodyOptions::new(shape).with_density(density);
        match step {
            1 => _ = bodies.add([10.0, 6.0], drop(BodyShape::Circle(0.3), 400.0).with_bounce(0.4))?,
            30 => _ = bodies.add([14.6, 7.0], drop(BodyShape::Box([0.9, 0.9]), 2500.0))?,
            90 => _ = world.paint(Shape::circle([96, 98], 19), M::SAND)?,
            130 => _ = bodies.add([12.6, 7.0], drop(BodyShape::Box([1.6, 0.6]), 400.0))?,
            _ => {}
        }
        // The player waits in the hollow, then holds right, and jumps when something is in the way.
        let body = bodies.get_mut(hero).context("the hero is never removed")?;
        let (contacts, waits) = (*body.contacts(), step < 190 && body.position()[0] > 5.9);
        let controls = Controls::default()
            .with_walk(1.0)
            .with_jump(contacts.is_buried || contacts.wall.is_some() || body.velocity()[1] > 3.0);
        body.set_controls(if waits || body.position()[0] > 19.0 { Controls::default() } else { controls })?;
        (was_buried, has_swum) = (was_buried || contacts.is_buried, has_swum || body.submerged() > 0.6);

        world.update();
        bodies.step(&mut world)?;

        if step % 3 == 0 {
            world.render_dirty(&mut rgba)?;
            let mut frame: Vec<_> = rgba.iter().map(|&pixel| over(pixel, [22, 26, 38])).collect();
            for (id, body) in bodies.iter() {
                for place @ [x, y] in
                    body.bounds().places().filter(|&it| body.covers(it) && world.bounds().contains(it))
                {
                    frame[((SIZE[1] - 1 - y as u32) * SIZE[0] + x as u32) as usize] = color(body, place, id == hero);
                }
            }
            movie.push(&frame)?;
        }
    }
    movie.finish()?;
    let end = bodies.get(hero).context("the hero is never removed")?.position();
    ensure!(was_buried && has_swum && end[0] > 19.0, "buried: {was_buried}, swum: {has_swum}, ended at {end:?}");
    Ok(())
}

fn main() -> Result<()> {
    play(Path::new(&std::env::args_os().nth(1).unwrap_or("platformer.gif".into())))
}

#[test]
fn the_hero_gets_across() {
    play(&tempfile::tempdir().unwrap().path().join("platformer.gif")).unwrap();
}
