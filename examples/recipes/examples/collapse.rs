//! With rapier2d: a blast breaks a crag off a cliff, a burning tree comes down, and a plank rights itself in the lake.
//! `cargo run --release -p lite-recipes --example collapse [OUT.gif]`

use std::path::Path;

use anyhow::{Context, Result, ensure};
use lite_automata::standard::{EMBER, WOOD};
use lite_automata::{Explosion, MaterialId as M, Materials, Rect, Shape, World, WorldOptions};
use lite_automata_physics::rapier::rapier2d::prelude::{ColliderBuilder, PhysicsWorld, RigidBodyBuilder, Vector};
use lite_automata_physics::rapier::{Bridge, BridgeOptions};
use lite_kit::movie::Movie;
use lite_kit::picture::over;

const SIZE: [u32; 2] = [288, 144];

fn landscape() -> Result<World> {
    let mut world = World::with_materials(SIZE, WorldOptions::default(), Materials::standard())?;
    world.paint(Shape::rect(Rect::new([0, 0], [220, 36])), M::WATER)?;
    for x in 0..SIZE[0] as i32 {
        let height = (70 - x).max(6).max((x - 175).min(42));
        world.paint(Shape::rect(Rect::new([x, 0], [1, height as u32])), M::STONE)?;
    }
    let cliff = [([0, 60], [4, 118], 12), ([10, 112], [40, 114], 4), ([48, 114], [66, 118], 11)];
    let tree =
        [([252, 42], [246, 98], 2), ([249, 76], [228, 96], 2), ([247, 92], [258, 112], 1), ([246, 98], [236, 116], 1)];
    for (material, strokes) in [(M::STONE, &cliff[..]), (WOOD, &tree[..])] {
        for &(from, to, radius) in strokes {
            world.paint(Shape::line(from, to, radius), material)?;
        }
    }
    Ok(world)
}

fn play(out: &Path) -> Result<()> {
    let mut world = landscape()?;
    let (mut bridge, mut physics) = (Bridge::new(&mut world, BridgeOptions::default())?, PhysicsWorld::new());
    physics.gravity = Vector::new(0.0, -20.0);
    let at = |x, y| RigidBodyBuilder::dynamic().translation(Vector::new(x, y));
    let (plank, _) = physics.insert(at(8.6, 6.5).rotation(1.45), ColliderBuilder::cuboid(1.2, 0.18).density(500.0));
    physics.insert(at(1.6, 4.5), ColliderBuilder::ball(0.35).density(300.0));
    let (mut movie, mut rgba) = (Movie::create(out, SIZE, 2)?, vec![[0; 4]; (SIZE[0] * SIZE[1]) as usize]);
    let mut most_pieces = 0;

    for step in 0..372 {
        match step {
            80 => {
                let blast = world.explode(Explosion::new([27, 113], 8).with_power(2.0))?;
                bridge.apply_blast(&mut world, &mut physics, &blast)?;
            }
            100 => _ = world.paint(Shape::circle([230, 95], 2), EMBER)?,
            // An axe.
            170 => _ = world.paint(Shape::line([240, 47], [260, 55], 1), M::AIR)?,
            _ => {}
        }
        world.update();
        bridge.step(&mut world, &mut physics)?;
        most_pieces = most_pieces.max(bridge.pieces().count());

        if step % 4 == 0 {
            // Pieces are drawn with the world. Other bodies hold clear cells, over which a game draws its sprites.
            world.render_dirty(&mut rgba)?;
            let mut frame: Vec<_> = rgba.iter().map(|&pixel| over(pixel, [22, 26, 38])).collect();
            for (place @ [x, y], _) in
                world.bounds().places().zip(world.cells()).filter(|it| it.1.material == bridge.material())
            {
                let color = if bridge.body_at(place) == Some(plank) { [222, 178, 108] } else { [226, 60, 60] };
                frame[((SIZE[1] - 1 - y as u32) * SIZE[0] + x as u32) as usize] = color;
            }
            movie.push(&frame)?;
        }
    }
    movie.finish()?;
    let tilt = physics.bodies.get(plank).context("the plank is never removed")?.rotation().sin();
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
