//! A tile depends on config, seed and place alone.

use lite_terrain::{
    Biome, ChunkId, Config, InstructionSet, Landscape, Planes, Region, Scatter, Shape, Structure, TerrainError,
    ThreadPool, Tile, fill_parallel,
};

use crate::support::{build, original, random, square, tiles};

/// Both models, with structures of several kinds that compete for room.
fn crowded() -> [Config; 2] {
    let mut landscape = Config::default().with_model(Landscape::default().with_land(0.5).with_mountains(0.3));
    for share in landscape.biomes.values_mut().flat_map(|biome| &mut biome.structures) {
        share.chance *= 100.0;
    }
    let wall = Structure::new(Shape::from_text(["#".repeat(70)], &[])).with_rotate(true).with_required_distance(1);
    let sea = Biome::default().with_structure("wall", 0.01).with_structure("reef", 0.3).with_structure("raft", 1.0);
    let formula = original()
        .with_biome("X", sea.with_scatter(Scatter::new("fish", 3)).with_child_tile("W", 0.1))
        .with_structure("wall", wall)
        .with_structure("raft", Structure::new(Shape::from_text(["==", "=="], &[])).with_max_slope(0.2))
        .with_structure("reef", Structure::new(Shape::from_text(["r.r.r", ".r.r."], &[])).with_allow_overlap(true));
    [landscape, formula]
}

#[test]
fn any_window_and_stride_gives_the_same_tiles() {
    for config in crowded() {
        let terrain = build(&config);
        let mut random = random(1);
        let whole = tiles(&terrain, square([-400, -400], 800));
        assert!(whole.iter().filter(|tile| tile.item.is_some()).count() > 2000);
        let mut reader = terrain.reader();
        for round in 0..150 {
            let stride = [1, 1, 1, 2, 3, 5, 17, 64, 150, 460][round % 10];
            let start = [0; 2].map(|_| random.below(330));
            let size = start.map(|at| 1 + random.below(((799 - at) / stride + 1).min(300)));
            let region = Region::new(start.map(|at| at as i32 - 400), size).with_stride(stride);
            let mut part = vec![Tile::default(); region.count() as usize];
            reader.fill(region, Planes::default().with_tiles(&mut part)).unwrap();
            for ([x, y], tile) in region.places().zip(part) {
                assert_eq!(tile, whole[((y + 400) * 800 + x + 400) as usize], "{x}, {y} of {region:?}");
            }
        }
    }
}

#[test]
fn any_order_chunk_size_and_cache_limit_gives_the_same_tiles() {
    for config in crowded() {
        let region = square([-70, -70], 140);
        let whole: Vec<_> = region.places().zip(tiles(&build(&config), region)).collect();
        for (chunk_size, chunks) in [(1, 9), (7, 1), (32, 3), (300, 4)] {
            let bytes = chunks * (24 * u64::from(chunk_size * chunk_size) + 48);
            let mut reader = build(&config.clone().with_chunk_size(chunk_size).with_cache_bytes(bytes)).reader();
            let mut random = random(2);
            let shuffled = (0..1000).map(|_| &whole[random.below(140 * 140) as usize]);
            for (place, tile) in whole.iter().rev().step_by(3).chain(shuffled) {
                assert_eq!(reader.tile(*place), *tile, "{place:?} in chunks of {chunk_size}");
            }
        }
    }
}

#[test]
fn any_thread_count_and_instruction_set_gives_the_same_tiles() {
    for config in crowded() {
        let terrain = build(&config);
        let region = Region::new([-90, 1000], [301, 203]);
        let whole = tiles(&terrain, region);
        for threads in [1, 2, 5] {
            let pool = ThreadPool::new(threads).unwrap();
            let mut shared = vec![Tile::default(); whole.len()];
            let mut readers: Vec<_> = (0..threads).map(|_| terrain.reader()).collect();
            fill_parallel(&pool, &mut readers, region, Planes::default().with_tiles(&mut shared)).unwrap();
            assert!(shared == whole, "{threads} threads");
        }
        InstructionSet::with_each(|set| assert!(tiles(&terrain, region) == whole, "{set}"));
    }
}

#[test]
fn each_plane_alone_is_that_part_of_the_tiles() {
    for config in crowded() {
        let terrain = build(&config);
        let region = Region::new([5, -200], [300, 150]);
        let whole = tiles(&terrain, region);
        let mut reader = terrain.reader();
        macro_rules! check {
            ($($setter:ident $field:ident),*) => {$(
                let mut plane = vec![Tile::default().$field; whole.len()];
                reader.fill(region, Planes::default().$setter(&mut plane)).unwrap();
                assert!(whole.iter().map(|tile| tile.$field).eq(plane), stringify!($field));
            )*};
        }
        check!(with_height height, with_moisture moisture, with_temperature temperature, with_water_level water_level);
        check!(with_biome biome, with_item item, with_structure structure, with_entity entity);
    }
}

#[test]
fn nothing_overflows_in_the_corners_of_the_world() {
    for config in crowded() {
        let terrain = build(&config.with_chunk_size(37));
        let mut reader = terrain.reader();
        let ends = Region::new([i32::MIN; 2], [2; 2]).with_stride(u32::MAX);
        for (corner, tile) in ends.places().zip(tiles(&terrain, ends)) {
            let region = square(corner.map(|at| at.min(i32::MAX - 99)), 100);
            assert!(region.places().map(|place| reader.tile(place)).eq(tiles(&terrain, region)));
            assert!(reader.tile(corner) == tile && tile.height.abs() <= 1.0);
            assert_eq!(reader.surface(corner.map(f64::from)).unwrap().height, tile.height);
            reader.rivers(region, |reach| assert!(reach.width > 0.0)).unwrap();
            reader.nearest_structure(terrain.id("house").unwrap(), corner, 200).unwrap();
            assert_eq!(reader.nearest_biome(tile.biome.unwrap(), corner, 200, 1), Ok(Some(corner)));
        }
        assert!(reader.chunk(ChunkId(u64::MAX)).is_err());
    }
}

#[test]
fn chunk_ids_are_the_originals_and_have_an_inverse() {
    let terrain = build(&Config::default());
    assert_eq!(terrain.chunk_id([300, 663]), ChunkId(1618));
    assert_eq!(terrain.chunk_region(ChunkId(23)), Ok(square([64, -64], 32)));
    let mut random = random(3);
    let limits = [[i32::MIN; 2], [i32::MAX; 2], [i32::MIN, i32::MAX], [0, -1]];
    for coordinates in (0..5000).map(|_| [0; 2].map(|_| random.next_u32() as i32 >> random.below(32))).chain(limits) {
        assert_eq!(ChunkId::from_coordinates(coordinates).coordinates(), coordinates);
    }
}

#[test]
fn a_chunk_is_loaded_from_its_first_tile_until_it_makes_room() {
    let mut reader = build(&original().with_chunk_size(8).with_cache_bytes(4 * (24 * 64 + 48))).reader();
    assert!(!reader.is_loaded([0, 0]));
    reader.tile([3, 3]);
    assert_eq!([[0, 0], [7, 7], [8, 0], [-1, 0]].map(|place| reader.is_loaded(place)), [true, true, false, false]);
    (1..50).for_each(|n| _ = reader.tile([8 * n, 0]));
    assert_eq!(Vec::from_iter((0..50).filter(|n| reader.is_loaded([8 * n, 0]))), [46, 47, 48, 49]);
    reader.clear_cache();
    assert!(!reader.is_loaded([8 * 49, 0]));
}

#[test]
fn a_bad_request_writes_nothing() {
    let terrain = build(&original());
    let mut heights = [9.0; 4];
    let mut reader = terrain.reader();
    let mut fill = |region| reader.fill(region, Planes::default().with_height(&mut heights)).unwrap_err().to_string();
    assert_eq!(fill(square([0, 0], 3)), "`height` holds 4 values; resize it to 9");
    assert_eq!(fill(square([0, 0], 2).with_stride(0)), "the stride is 0; use 1 to 4294967295");
    assert!(fill(square([0, i32::MAX], 2)).starts_with("the region's last y is 2147483648"));
    assert_eq!(heights, [9.0; 4]);
    assert_eq!(reader.fill(Region::new([0, 0], [0, u32::MAX >> 1]), Planes::default().with_height(&mut [])), Ok(()));
    assert!(reader.surface([f64::NAN, 0.0]).is_err());
    let pool = ThreadPool::new(1).unwrap();
    let mut strangers = [reader, build(&original()).reader()];
    assert_eq!(fill_parallel(&pool, &mut strangers, square([0, 0], 2), Planes::default()), Err(TerrainError::Readers));
}

#[test]
fn a_surface_across_more_chunks_than_the_cache_holds_evicts_none() {
    let mut reader = build(&Config::default().with_cache_bytes(3 * (24 * 32 * 32 + 48))).reader();
    reader.tile([500, 500]);
    assert_eq!(reader.surface([-0.5, -0.25]), build(&Config::default()).reader().surface([-0.5, -0.25]));
    assert!(reader.is_loaded([500, 500]));
}

#[test]
fn a_region_converts_into_the_same_samples_of_noise() {
    let converted = lite_noise::Region::from(Region::new([-3, 5], [7, 2]).with_stride(4));
    assert_eq!((converted.origin, converted.size, converted.stride), ([-3, 5], [7, 2], 4));
}
