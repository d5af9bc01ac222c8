//! Times the whole life of each scene, and saving and loading some. For the ratios to other engines, run `cargo xtask bench automata`.

mod scenes;

use criterion::{BatchSize, Criterion, Throughput};
use lite_automata::{ThreadPool, World, WorldOptions};
use scenes::{
    BURNING, FALLING_4096, INERT, LANDED_4096, MIXED, MIXED_HOT, MIXED_WITH_HEAT, PACK, PACK_IN_CHAOS, RAIN,
    RAIN_IN_A_CORNER, SETTLED, SORTING, STEPS, WATER,
};

fn main() {
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    let mut group = criterion.benchmark_group("step");
    let alone = [
        RAIN,
        MIXED,
        BURNING,
        SETTLED,
        WATER,
        SORTING,
        RAIN_IN_A_CORNER,
        MIXED_WITH_HEAT,
        MIXED_HOT,
        PACK,
        PACK_IN_CHAOS,
        INERT,
    ]
    .map(|scene| (scene, 1));
    for (scene, threads) in alone.into_iter().chain([(RAIN, 2), (MIXED, 2), (FALLING_4096, 2), (LANDED_4096, 2)]) {
        let name = if threads == 1 { scene.name.into() } else { format!("{}, {threads} threads", scene.name) };
        group.throughput(Throughput::Elements((scene.stretches * STEPS) as u64));
        group.bench_function(name, |bencher| {
            let mut start = scene.world(WorldOptions::default());
            start.set_thread_pool(Some(&ThreadPool::new(threads).unwrap()));
            let life = |world: &mut World| (0..scene.stretches).for_each(|_| scenes::run(world));
            bencher.iter_batched_ref(|| start.clone(), life, BatchSize::PerIteration);
        });
    }
    group.finish();
    time_saves(&mut criterion);
    criterion.final_summary();
}

fn time_saves(criterion: &mut Criterion) {
    for scene in [SETTLED, MIXED, MIXED_WITH_HEAT, MIXED_HOT] {
        let mut world = scene.world(WorldOptions::default());
        scenes::run(&mut world);
        let bytes = world.save();
        criterion.bench_function(&format!("save/{}", scene.name), |bencher| bencher.iter(|| world.save()));
        criterion.bench_function(&format!("load/{}", scene.name), |bencher| bencher.iter(|| World::load(&bytes)));
    }
}
