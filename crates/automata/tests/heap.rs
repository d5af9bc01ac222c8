//! The heap budget. It has a binary to itself, because dhat counts the whole process.

use lite_automata::{MaterialId, Shape, ThreadPool, World, WorldOptions};

#[global_allocator]
static ALLOCATOR: dhat::Alloc = dhat::Alloc;

#[test]
fn a_world_takes_at_most_nine_bytes_a_cell_and_a_step_takes_none() {
    let pool = ThreadPool::new(2).unwrap();
    for size in [[1024, 1024], [1000, 700], [256, 256]] {
        let _profiler = dhat::Profiler::builder().testing().build();
        let mut world = World::new(size, WorldOptions::default()).unwrap();
        world.set_thread_pool(Some(&pool));
        let built = dhat::HeapStats::get();
        let cells = (size[0] * size[1]) as usize;
        assert!((4 * cells..=9 * cells).contains(&built.max_bytes), "{} bytes for {cells} cells", built.max_bytes);

        for (x, material) in
            [(50, MaterialId::SAND), (100, MaterialId::WATER), (150, MaterialId::OIL), (200, MaterialId::FIRE)]
        {
            world.paint(Shape::circle([x, 100], 70), material).unwrap();
        }
        (0..200).for_each(|_| world.step());
        assert_eq!(dhat::HeapStats::get().total_blocks, built.total_blocks);
    }
}
