//! The standard pack at work, in twelve small scenes with heat on. Each is checked for what it should make, and all
//! are written to `standard-pack.gif`, or to the path given.

use std::path::Path;

use anyhow::{Result, ensure};
use lite_automata::standard::*;
use lite_automata::{MaterialId as M, Materials, Rect, Shape, World, WorldOptions};
use lite_kit::movie::Movie;
use lite_kit::picture::over;

/// A material, and the left, bottom, width and height of a block of it.
type Block = (M, [u32; 4]);

/// The cells along a scene, with its walls.
const SIDE: u32 = 64;
const COLUMNS: u32 = 4;
const ROWS: u32 = 3;
const STEPS: u32 = 900;
const STEPS_PER_FRAME: u32 = 6;
/// How many times larger the GIF is.
const ZOOM: u32 = 3;
const SKY_COLOR: [u8; 3] = [22, 26, 38];
/// The new cells of a material that count as having made it. One or two could be chance.
const ENOUGH: usize = 5;

/// What each scene starts with, and what must come of it.
const SCENES: [(&[Block], &[M]); 12] = [
    // A hut burns down.
    (
        &[
            (WOOD, [12, 0, 40, 30]),
            (M::AIR, [16, 0, 32, 26]),
            (SAWDUST, [16, 0, 12, 6]),
            (TORCH, [30, 0, 2, 3]),
            (WOOD, [8, 30, 48, 4]),
        ],
        &[EMBER, ASH],
    ),
    // Lava meets the sea.
    (&[(M::WATER, [22, 0, 40, 16]), (M::STONE, [0, 0, 22, 24]), (LAVA, [0, 30, 20, 28])], &[OBSIDIAN, STEAM]),
    // A kettle boils, and rains under a lid of ice.
    (
        &[(TORCH, [18, 0, 26, 2]), (METAL, [14, 2, 34, 14]), (M::WATER, [16, 4, 30, 12]), (ICE, [0, 56, 62, 6])],
        &[STEAM],
    ),
    // A hot rod melts through snow.
    (&[(SNOW, [12, 0, 50, 30]), (METAL, [3, 8, 50, 3]), (TORCH, [0, 6, 3, 7])], &[M::WATER]),
    // Drops freeze on ice.
    (&[(ICE, [0, 0, 62, 20]), (M::WATER, [26, 40, 10, 6]), (SNOW, [0, 30, 14, 20])], &[ICE]),
    // Gravel melts on a burner.
    (&[(TORCH, [14, 30, 34, 2]), (GRAVEL, [18, 32, 26, 3]), (M::WATER, [0, 0, 62, 8])], &[LAVA]),
    // Metal is cast in a mould.
    (
        &[
            (M::STONE, [10, 0, 42, 18]),
            (M::AIR, [28, 2, 6, 16]),
            (M::AIR, [18, 10, 26, 8]),
            (MOLTEN_METAL, [24, 40, 14, 16]),
        ],
        &[METAL],
    ),
    // A fuse runs to a keg, which lights the coal.
    (
        &[(TORCH, [0, 0, 2, 3]), (GUNPOWDER, [2, 0, 40, 2]), (GUNPOWDER, [36, 2, 20, 22]), (COAL, [38, 24, 16, 10])],
        &[M::FIRE, EMBER],
    ),
    // Salt makes brine, which rusts a post.
    (&[(M::WATER, [0, 0, 62, 22]), (METAL, [44, 0, 4, 36]), (SALT, [14, 34, 20, 24])], &[BRINE, RUST]),
    // Rain on soil sprouts seeds.
    (
        &[(DIRT, [0, 0, 62, 10]), (SEED, [8, 10, 2, 2]), (SEED, [48, 10, 2, 2]), (M::WATER, [14, 36, 34, 20])],
        &[MUD, PLANT],
    ),
    // Acid in a glass eats metal, and the gas finds a flame.
    (
        &[(GLASS, [12, 0, 38, 30]), (M::ACID, [14, 2, 34, 28]), (METAL, [24, 2, 14, 14]), (TORCH, [0, 58, 2, 4])],
        &[METHANE, M::FIRE],
    ),
    // Sand melts, drips, and sets as glass.
    (&[(TORCH, [16, 30, 30, 2]), (M::SAND, [19, 32, 24, 5]), (M::WATER, [0, 0, 62, 8])], &[MOLTEN_GLASS, GLASS]),
];

/// A scene's box, inside walls of bedrock.
fn room(number: usize) -> Rect {
    let column = number as u32 % COLUMNS;
    // The first scene is at the top, and the world counts rows from the bottom.
    let row = ROWS - 1 - number as u32 / COLUMNS;
    Rect::new([column, row].map(|at| (at * SIDE + 1) as i32), [SIDE - 2; 2])
}

fn count(world: &World, number: usize, material: M) -> usize {
    room(number).places().filter(|&place| world.cell(place).is_some_and(|cell| cell.material == material)).count()
}

fn show(out: &Path) -> Result<()> {
    let size = [COLUMNS * SIDE, ROWS * SIDE];
    let mut world = World::with_materials(size, WorldOptions::default().with_heat(true), Materials::standard())?;
    // The rooms are cut out of solid bedrock, which leaves the walls between them.
    world.paint(Shape::rect(world.bounds()), M::BEDROCK)?;
    // Each scene and product that is still to appear, with the count of cells that it must reach.
    let mut awaited = Vec::new();
    for (number, (blocks, products)) in SCENES.into_iter().enumerate() {
        let [left, bottom] = room(number).origin;
        world.paint(Shape::rect(room(number)), M::AIR)?;
        for &(material, [x, y, width, height]) in blocks {
            world.paint(Shape::rect(Rect::new([left + x as i32, bottom + y as i32], [width, height])), material)?;
        }
        awaited.extend(products.iter().map(|&product| (number, product, count(&world, number, product) + ENOUGH)));
    }

    let mut movie = Movie::create(out, size, ZOOM)?;
    let mut rgba = vec![[0; 4]; (size[0] * size[1]) as usize];
    for step in 0..STEPS {
        if step % STEPS_PER_FRAME == 0 {
            world.render_dirty(&mut rgba)?;
            movie.push(&rgba.iter().map(|&pixel| over(pixel, SKY_COLOR)).collect::<Vec<_>>())?;
        }
        world.step();
        // This is checked at every step, since fire and steam do not last until the end.
        awaited.retain(|&(number, product, least)| count(&world, number, product) < least);
    }
    movie.finish()?;
    ensure!(awaited.is_empty(), "these scenes did not make these materials: {awaited:?}");
    Ok(())
}

fn main() -> Result<()> {
    show(Path::new(&std::env::args_os().nth(1).unwrap_or("standard-pack.gif".into())))
}

#[test]
fn each_scene_makes_what_it_should() {
    show(&tempfile::tempdir().unwrap().path().join("pack.gif")).unwrap();
}
