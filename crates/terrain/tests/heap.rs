//! The heap budget: a reader keeps to its limit, and a long walk takes nothing more.
//!
//! dhat counts the whole process, so this is a program of its own, without the test harness. On a busy machine the
//! harness's own thread can still be allocating after a test has begun.

use lite_terrain::{Config, Landscape, Terrain};

#[global_allocator]
static ALLOCATOR: dhat::Alloc = dhat::Alloc;

fn main() {
    let original = serde_json::from_str(include_str!("../../../goldens/terrain/fixtures/betterterrain.json")).unwrap();
    let second = Config::default().with_model(Landscape::second());
    for (config, most, tiles) in
        [(Config::default(), 2 << 20, 1_000_000), (original, 2 << 20, 1_000_000), (second, 6 << 20, 100_000)]
    {
        let mut sizes = Vec::new();
        for limit in [1 << 16, 3 << 20] {
            let terrain = Terrain::new(&config.clone().with_chunk_size(16).with_cache_bytes(limit)).unwrap();
            let _profiler = dhat::Profiler::builder().testing().build();
            let mut reader = terrain.reader();
            let built = dhat::HeapStats::get();
            let climbed: f32 = (0..tiles).map(|x| reader.tile([x - 500_000, 77]).height.abs()).sum();
            assert!(climbed > 0.0 && !reader.is_loaded([-500_000, 77]));
            assert_eq!(dhat::HeapStats::get().total_blocks, built.total_blocks);
            sizes.push(built.max_bytes as i64 - limit as i64);
        }
        // The working memory is fixed, and the cache is its limit to within a chunk.
        assert!(
            sizes.iter().all(|&working| working < most) && (sizes[0] - sizes[1]).abs() < 16 * 16 * 24 + 4096,
            "{sizes:?}"
        );
    }
}
