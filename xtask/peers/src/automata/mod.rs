mod classic;
mod fire;
mod saves;
#[path = "../../../../crates/automata/benches/step/scenes.rs"]
mod scenes;
mod streaming;
mod waves;

use std::hint::black_box;

use classic::Classic;
use lite_automata::{MaterialId, Snapshot, ThreadPool, WorldOptions};
use lite_bench::{Case, Peer, Rounds, Unit};
use scenes::{
    BURNING, FALLING_4096, INERT, LANDED_4096, MIXED, MIXED_HOT, MIXED_WITH_HEAT, PACK, PACK_IN_CHAOS, RAIN,
    RAIN_IN_A_CORNER, SETTLED, SORTING, STEPS, Scene, WATER,
};

fn ours(scene: Scene, threads: usize) -> impl FnOnce(Rounds) {
    move |rounds| {
        let mut start = scene.world(WorldOptions::default());
        start.set_thread_pool(Some(&ThreadPool::new(threads).unwrap()));
        rounds.in_stretches(scene.stretches, || start.clone(), scenes::run);
    }
}

fn classic(scene: Scene) -> Peer {
    Peer::native("classic engine", move |rounds| {
        let mut start = Classic::new(scene.size, scene.cells());
        start.step();
        rounds.in_stretches(scene.stretches, || start.clone(), |world| (0..STEPS).for_each(|_| world.step()));
    })
}

fn sandspiel() -> Peer {
    Peer::external("Sandspiel", "LITE_SANDSPIEL")
}

fn per_step(stretches: usize) -> Unit {
    Unit::milliseconds("step", stretches * STEPS)
}

fn case(scene: Scene) -> Case {
    Case::new(scene.name, per_step(scene.stretches), ours(scene, 1))
}

fn on_two_threads(scene: Scene) -> Case {
    Case::new(format!("{}, 2 threads", scene.name), per_step(scene.stretches), ours(scene, 2))
        .beside(Peer::ours("one thread", ours(scene, 1)).target(1.7))
}

fn beside_mixed(scene: Scene, times: f64) -> Case {
    case(scene).beside(Peer::ours("mixed", ours(MIXED, 1)).target(1.0 / times))
}

/// Both the picture and the grid of 1024 x 1024 cells are this long.
const BYTES: usize = 4 << 20;

fn copy() -> Peer {
    Peer::plain("one copy", |rounds| {
        let (from, mut to) = (vec![1_u8; BYTES], vec![2_u8; BYTES]);
        rounds.repeat(|| black_box(&mut to).copy_from_slice(black_box(&from)));
    })
}

fn redraw(rounds: Rounds) {
    let (world, mut rgba) = (MIXED.world(WorldOptions::default()), vec![[0; 4]; BYTES / 4]);
    rounds.repeat(|| world.render(black_box(&mut rgba)).unwrap());
}

/// 26 of the 256 chunks change before the snapshot, and again before the restore.
fn snapshot_and_restore(rounds: Rounds) {
    let mut world = SETTLED.world(WorldOptions::default());
    let mut snapshot = Snapshot::new(&world);
    let disturb = |world: &mut lite_automata::World, material| {
        (0..26).for_each(|chunk| world.set([chunk % 13 * 64, chunk / 13 * 64], material).unwrap());
    };
    rounds.repeat(|| {
        disturb(&mut world, MaterialId::WATER);
        world.take_snapshot(&mut snapshot).unwrap();
        disturb(&mut world, MaterialId::OIL);
        world.restore(&snapshot).unwrap();
    });
}

pub(crate) fn cases() -> Vec<Case> {
    let mut cases = vec![
        case(RAIN).beside(classic(RAIN).target(5.0)).beside(sandspiel().target(15.0)),
        case(MIXED).beside(classic(MIXED).target(5.0)).beside(sandspiel().target(50.0).dearest_target(25.0)),
        case(WATER).beside(sandspiel().target(10.0)),
        case(SORTING).beside(classic(SORTING).target(5.0).dearest_target(5.0)),
        case(BURNING).beside(classic(BURNING)),
        case(SETTLED).beside(Peer::ours("mixed", ours(MIXED, 1)).target(100.0)),
        case(RAIN_IN_A_CORNER).beside(Peer::ours("rain", ours(RAIN, 1))),
        beside_mixed(MIXED_WITH_HEAT, 2.5),
        case(MIXED_HOT).beside(Peer::ours("mixed", ours(MIXED, 1))),
        beside_mixed(PACK, 2.5),
        case(PACK_IN_CHAOS).beside(Peer::ours("mixed", ours(MIXED, 1))),
        beside_mixed(INERT, 2.0),
        Case::new("redraw", Unit::milliseconds("picture", 1), redraw).beside(copy().target(1.0 / 3.0)),
        Case::new("snapshot and restore", Unit::milliseconds("pair", 1), snapshot_and_restore)
            .beside(copy().target(1.0)),
        on_two_threads(RAIN),
        on_two_threads(MIXED),
        on_two_threads(SORTING),
        on_two_threads(FALLING_4096),
        on_two_threads(LANDED_4096),
    ];
    cases.extend(waves::cases());
    cases.extend(fire::cases());
    cases.extend(saves::cases());
    cases.extend(streaming::cases());
    cases
}
