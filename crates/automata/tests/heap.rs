//! The heap budgets.
//!
//! dhat counts the whole process, so this is a program of its own, without the test harness. On a busy machine the
//! harness's own thread can still be allocating after a test has begun.

use lite_automata::{LoadError, MaterialId, Shape, ThreadPool, World, WorldOptions};

#[global_allocator]
static ALLOCATOR: dhat::Alloc = dhat::Alloc;

fn main() {
    a_world_takes_at_most_nine_bytes_a_cell_and_a_step_takes_none();
    waves_take_at_most_ten_more_and_none_in_a_step();
    a_save_that_claims_more_than_it_holds_gets_no_memory_for_it();
}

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

fn waves_take_at_most_ten_more_and_none_in_a_step() {
    let pool = ThreadPool::new(2).unwrap();
    for size in [[1024, 1024], [256, 256]] {
        let _profiler = dhat::Profiler::builder().testing().build();
        let options = WorldOptions::lifelike();
        let _without = World::new(size, options.with_waves(false)).unwrap();
        let without = dhat::HeapStats::get().curr_bytes;
        let mut world = World::new(size, options).unwrap();
        world.set_thread_pool(Some(&pool));
        let built = dhat::HeapStats::get();
        let more = built.curr_bytes - 2 * without;
        assert!(more <= 10 * (size[0] * size[1]) as usize, "{more} more bytes for {size:?}");

        for (x, material) in [(50, MaterialId::WATER), (120, MaterialId::OIL), (200, MaterialId::SAND)] {
            world.paint(Shape::circle([x, 100], 70), material).unwrap();
        }
        (0..150).for_each(|_| world.step());
        assert_eq!(dhat::HeapStats::get().total_blocks, built.total_blocks);
    }
}

fn a_save_that_claims_more_than_it_holds_gets_no_memory_for_it() {
    let good = World::new([8, 8], WorldOptions::default()).unwrap().save();
    for (section, claim) in
        [("world.size", &[16_384_u32, 16_384][..]), ("debris.count", &[4096]), ("materials.count", &[9999])]
    {
        let mut bytes = good.clone();
        // The contents follow the name and the length.
        let at = bytes.windows(section.len()).position(|name| name == section.as_bytes()).unwrap() + section.len() + 4;
        bytes[at..at + size_of_val(claim)].copy_from_slice(bytemuck::cast_slice(claim));
        let checksum = crc32fast::hash(&bytes[16..]);
        bytes[12..16].copy_from_slice(&checksum.to_le_bytes());

        let _profiler = dhat::Profiler::builder().testing().build();
        assert_eq!(World::load(&bytes).err(), Some(LoadError::Corrupt));
        let taken = dhat::HeapStats::get().max_bytes;
        assert!(taken < 32 << 10, "{taken} bytes for {section}");
    }
}
