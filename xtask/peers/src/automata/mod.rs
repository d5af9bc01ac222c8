mod classic;
#[path = "../../../../crates/automata/benches/step/scenes.rs"]
mod scenes;

use classic::Classic;
use lite_automata::{ThreadPool, WorldOptions};
use lite_bench::{Case, Peer, Rounds, Unit};
use scenes::{BURNING, MIXED, RAIN, RAIN_4096, RAIN_IN_A_CORNER, SETTLED, SORTING, STEPS, Scene, WATER};

fn ours(scene: Scene, threads: usize) -> impl FnOnce(Rounds) {
    move |rounds| {
        let mut start = scene.world(WorldOptions::default());
        start.set_thread_pool(Some(&ThreadPool::new(threads).unwrap()));
        rounds.fresh(|| start.clone(), scenes::run);
    }
}

fn classic(scene: Scene) -> Peer {
    Peer::native("classic engine", move |rounds| {
        let mut start = Classic::new(scene.size, scene.cells());
        start.step();
        rounds.fresh(|| start.clone(), |world| (0..STEPS).for_each(|_| world.step()));
    })
}

fn sandspiel() -> Peer {
    Peer::external("Sandspiel", "LITE_SANDSPIEL")
}

fn case(scene: Scene) -> Case {
    Case::new(scene.name, Unit::milliseconds("step", STEPS), ours(scene, 1))
}

fn on_two_threads(scene: Scene) -> Case {
    Case::new(format!("{}, 2 threads", scene.name), Unit::milliseconds("step", STEPS), ours(scene, 2))
        .beside(Peer::ours("one thread", ours(scene, 1)).target(1.7))
}

pub(crate) fn cases() -> Vec<Case> {
    vec![
        case(RAIN).beside(classic(RAIN).target(5.0)).beside(sandspiel().target(15.0)),
        case(MIXED).beside(classic(MIXED).target(5.0)).beside(sandspiel()),
        case(WATER).beside(sandspiel().target(10.0)),
        case(SORTING).beside(classic(SORTING)),
        case(BURNING).beside(classic(BURNING)),
        case(SETTLED).beside(Peer::ours("mixed", ours(MIXED, 1)).target(100.0)),
        case(RAIN_IN_A_CORNER).beside(Peer::ours("rain", ours(RAIN, 1))),
        case(RAIN_4096).beside(Peer::ours("rain", ours(RAIN, 1))),
        on_two_threads(RAIN),
        on_two_threads(MIXED),
        on_two_threads(SORTING),
    ]
}
