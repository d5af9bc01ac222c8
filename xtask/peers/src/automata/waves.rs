//! Lifelike liquids.

use lite_automata::{MaterialId, Rect, Shape, ThreadPool, World, WorldOptions};
use lite_bench::{Case, Peer, Rounds};

use super::{per_step, sandspiel, scenes};

const SIZE: [u32; 2] = [1024; 2];
/// The block of water, in the bottom left corner.
const BLOCK: [u32; 2] = [400, 800];
/// Long enough for it to hit the far wall and come back.
const STRETCHES: usize = 8;

fn lifelike() -> World {
    World::lifelike(SIZE).unwrap()
}

fn classic() -> World {
    World::new(SIZE, WorldOptions::default()).unwrap()
}

fn dam(empty: fn() -> World, threads: usize) -> impl FnOnce(Rounds) {
    move |rounds| {
        let mut start = empty();
        start.paint(Shape::rect(Rect::new([0, 0], BLOCK)), MaterialId::WATER).unwrap();
        start.set_thread_pool(Some(&ThreadPool::new(threads).unwrap()));
        // In the first step, every cell counts as just edited.
        start.step();
        rounds.in_stretches(STRETCHES, || start.clone(), scenes::run);
    }
}

pub(super) fn cases() -> Vec<Case> {
    let case = |name, threads| Case::new(name, per_step(STRETCHES), dam(lifelike, threads));
    vec![
        case("dam", 1).beside(sandspiel().target(3.0)).beside(Peer::ours("classic rules", dam(classic, 1))),
        case("dam, 2 threads", 2).beside(Peer::ours("one thread", dam(lifelike, 1)).target(1.6)),
    ]
}
