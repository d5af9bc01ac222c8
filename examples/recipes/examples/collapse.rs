//! With rapier2d: a blast breaks a crag off a cliff, a burning tree comes down, and a plank rights itself in the lake.
//! `cargo run --release -p lite-recipes --example collapse [OUT.gif]`

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use lite_automata::standard::{EMBER, WOOD};
use lite_automata::{Explosion, MaterialId, Materials, Rect, Shape, World, WorldOptions};
use lite_automata_physics::rapier::BridgeOptions;
use lite_automata_physics::rapier::rapier2d::prelude::{ColliderBuilder, RigidBodyBuilder, RigidBodyHandle, Vector};
use lite_automata_physics::{Bodies, BodiesOptions, Game, Rapier};
use lite_kit::movie::Movie;
use lite_kit::picture::over;

const SIZE: [u32; 2] = [288, 144];
/// How many times larger the GIF is.
const ZOOM: u32 = 2;
const STEPS: u32 = 372;
const STEPS_PER_FRAME: u32 = 4;

/// Thick lines: from, to and the radius, in cells. The cliff is a pillar, a thin neck and the crag at its end.
const CLIFF: [([i32; 2], [i32; 2], u32); 3] =
    [([0, 60], [4, 118], 12), ([10, 112], [40, 114], 4), ([48, 114], [66, 118], 11)];
/// A trunk and three branches.
const TREE: [([i32; 2], [i32; 2], u32); 4] =
    [([252, 42], [246, 98], 2), ([249, 76], [228, 96], 2), ([247, 92], [258, 112], 1), ([246, 98], [236, 116], 1)];

const SKY_COLOR: [u8; 3] = [22, 26, 38];
const PLANK_COLOR: [u8; 3] = [222, 178, 108];
const BALL_COLOR: [u8; 3] = [226, 60, 60];

fn landscape() -> Result<World> {
    let mut world = World::with_materials(SIZE, WorldOptions::default(), Materials::standard())?;
    // The water goes in first, and the ground is painted over it.
    world.paint(Shape::rect(Rect::new([0, 0], [220, 36])), MaterialId::WATER)?;
    for x in 0..SIZE[0] as i32 {
        let left_slope = 70 - x;
        let right_bank = (x - 175).min(42);
        let lake_bed = 6;
        let height = left_slope.max(lake_bed).max(right_bank);
        world.paint(Shape::rect(Rect::new([x, 0], [1, height as u32])), MaterialId::STONE)?;
    }
    for (from, to, radius) in CLIFF {
        world.paint(Shape::line(from, to, radius), MaterialId::STONE)?;
    }
    for (from, to, radius) in TREE {
        world.paint(Shape::line(from, to, radius), WOOD)?;
    }
    Ok(world)
}

/// Pieces are drawn with the world. Other bodies hold clear cells, over which a game draws its sprites.
fn draw(game: &mut Game, plank: RigidBodyHandle, rgba: &mut [[u8; 4]]) -> Result<Vec<[u8; 3]>> {
    let Game { world, rapier: Some(Rapier { bridge, .. }), .. } = game else { bail!("the game has rapier") };
    world.render_dirty(rgba)?;
    let mut frame: Vec<_> = rgba.iter().map(|&pixel| over(pixel, SKY_COLOR)).collect();
    for ([x, y], cell) in world.bounds().places().zip(world.cells()) {
        if cell.material == bridge.material() {
            // The world counts rows from the bottom, and a picture from the top.
            let pixel = (SIZE[1] - 1 - y as u32) * SIZE[0] + x as u32;
            frame[pixel as usize] = if bridge.body_at([x, y]) == Some(plank) { PLANK_COLOR } else { BALL_COLOR };
        }
    }
    Ok(frame)
}

fn rapier(game: &mut Game) -> Result<&mut Rapier> {
    game.rapier.as_mut().context("the game has rapier")
}

fn play(out: &Path) -> Result<()> {
    let mut world = landscape()?;
    let bodies = Bodies::new(&mut world, BodiesOptions::default().with_gravity(20.0))?;
    let mut game = Game::new(world, bodies, ()).with_rapier(BridgeOptions::default())?;

    // Bodies are added to rapier's world as usual. Rapier measures in the world's units, not in cells.
    let physics = &mut rapier(&mut game)?.physics;
    let body_at = |x, y| RigidBodyBuilder::dynamic().translation(Vector::new(x, y));
    // Both are lighter than water. The plank starts nearly on end.
    let (plank, _) =
        physics.insert(body_at(8.6, 6.5).rotation(1.45), ColliderBuilder::cuboid(1.2, 0.18).density(500.0));
    physics.insert(body_at(1.6, 4.5), ColliderBuilder::ball(0.35).density(300.0));

    let mut movie = Movie::create(out, SIZE, ZOOM)?;
    let mut rgba = vec![[0; 4]; (SIZE[0] * SIZE[1]) as usize];
    let mut most_pieces = 0;
    for step in 0..STEPS {
        match step {
            // A blast breaks the cliff's neck.
            80 => _ = game.explode(Explosion::new([27, 113], 8).with_power(2.0))?,
            // A branch catches fire.
            100 => _ = game.world.paint(Shape::circle([230, 95], 2), EMBER)?,
            // An axe cuts through the trunk.
            170 => _ = game.world.paint(Shape::line([240, 47], [260, 55], 1), MaterialId::AIR)?,
            _ => {}
        }
        game.step()?;
        most_pieces = most_pieces.max(rapier(&mut game)?.bridge.pieces().count());

        if step % STEPS_PER_FRAME == 0 {
            movie.push(&draw(&mut game, plank, &mut rgba)?)?;
        }
    }
    movie.finish()?;

    // The crag and the tree have come loose, and the plank lies flat on the water.
    let tilt = rapier(&mut game)?.physics.bodies[plank].rotation().sin();
    ensure!(most_pieces >= 2 && tilt.abs() < 0.3, "{most_pieces} pieces, and the plank tilts by {tilt}");
    Ok(())
}

fn main() -> Result<()> {
    play(Path::new(&std::env::args_os().nth(1).unwrap_or("collapse.gif".into())))
}

#[test]
fn the_crag_and_the_tree_come_down() {
    play(&tempfile::tempdir().unwrap().path().join("collapse.gif")).unwrap();
}
