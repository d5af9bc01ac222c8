//! Fire and wind.

use lite_automata::lifelike::LEAVES;
use lite_automata::standard::WOOD;
use lite_automata::{Brush, Edge, Edges, MaterialId, Materials, Rect, Shape, ThreadPool, World, WorldOptions};
use lite_bench::{Case, Peer, Rounds};

use super::{per_step, sandspiel, scenes};

const SIZE: [u32; 2] = [1024; 2];
const TREES: i32 = 21;
const GROUND: i32 = 200;
/// The stretches from the first flame until the last crown has caught, if the fire must spread and if it starts everywhere.
const WHILE_SPREADING: usize = 90;
const WHILE_ABLAZE: usize = 15;

fn windy_sky() -> World {
    let options = WorldOptions::lifelike().with_edges(Edges { bottom: Edge::Wall, ..Edges::OPEN });
    let mut world = World::with_materials(SIZE, options, Materials::lifelike()).unwrap();
    world.set_prevailing_wind(0.4).unwrap();
    world
}

/// Trees up to 290 cells tall, from side to side. One in `lit_every` is set alight, from the windward end.
fn forest(lit_every: i32) -> World {
    let mut world = windy_sky();
    let mut paint = |shape, material| _ = world.paint(shape, material).unwrap();
    paint(Shape::rect(Rect::new([0, 0], [SIZE[0], GROUND as u32])), MaterialId::STONE);
    for tree in 0..TREES {
        let x = 20 + 49 * tree;
        let top = GROUND + 150 + 37 * tree % 90;
        paint(Shape::rect(Rect::new([x - 3, GROUND], [7, (top - GROUND) as u32])), WOOD);
        for clump in 0..60 {
            // Large primes scatter the clumps through the crown.
            let scatter = 7919 * clump + 104_729 * tree;
            paint(Shape::circle([x - 25 + scatter % 51, top - 60 + scatter / 53 % 110], 5), LEAVES);
        }
        if tree % lit_every == 0 {
            paint(Shape::circle([x - 10, top - 50], 8), MaterialId::FIRE);
        }
    }
    world
}

fn steps(world: impl FnOnce() -> World, count: usize, threads: usize) -> impl FnOnce(Rounds) {
    move |rounds| {
        let mut start = world();
        start.set_thread_pool(Some(&ThreadPool::new(threads).unwrap()));
        // The wind takes this long to come down from the sky.
        (0..70).for_each(|_| start.step());
        rounds.in_stretches(count, || start.clone(), scenes::run);
    }
}

fn calm_forest() -> World {
    let mut world = forest(TREES);
    world.set_prevailing_wind(0.0).unwrap();
    let air = Brush::new(MaterialId::AIR).only_replacing(MaterialId::FIRE);
    world.paint(Shape::rect(world.bounds()), air).unwrap();
    world
}

pub(super) fn cases() -> Vec<Case> {
    let case =
        |name, world: fn() -> World, count, threads| Case::new(name, per_step(count), steps(world, count, threads));
    let ablaze = || Peer::ours("lit everywhere", steps(|| forest(1), WHILE_ABLAZE, 1));
    let wind_alone = Peer::ours("wind alone", steps(windy_sky, WHILE_SPREADING, 1));
    vec![
        case("forest, lit at one end", || forest(TREES), WHILE_SPREADING, 1).beside(wind_alone),
        case("forest, all alight", || forest(1), WHILE_ABLAZE, 1).beside(sandspiel()),
        case("forest, lit everywhere, 2 threads", || forest(1), WHILE_ABLAZE, 2).beside(ablaze()),
        case("forest at rest", calm_forest, WHILE_ABLAZE, 1).beside(ablaze().target(100.0)),
    ]
}
